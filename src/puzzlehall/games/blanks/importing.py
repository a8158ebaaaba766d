"""Checks an exercise from a work file.

The engines run an exercise's code outside the sandbox. So a file only names an exercise, and all
that is stored comes from this hall's own catalog.
"""

from puzzlehall.blanks.examples import BlanksError, Draft, Example
from puzzlehall.blanks.game import GAME, LEVELS, hidden_in, seed_hiding
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.blanks import catalog_store, exercises, set_work
from puzzlehall.hall.models import Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt


def own_copy_of(task: Task) -> Task:
    """Returns the hall's own task with the same code, level and blanks, or raises a Refusal."""
    filed = GAME.read_settings(task.settings)
    level, seed = filed.level, task.seed
    if level not in LEVELS:
        raise BlanksError("level", _("There is no level “{name}”.").format(name=excerpt(level)))
    example, hidden = _own_example(filed.example), hidden_in(filed.example, level, seed)
    if unfit := [name for name in hidden if name not in example.sharp_names]:
        message = _("This hall cannot make a fair blank of “{name}” in that code.")
        raise BlanksError("blank", message.format(name=excerpt(unfit[0])))
    if set(hidden_in(example, level, seed)) != set(hidden):  # Other engines find other blanks.
        seed = seed_hiding(example, level, hidden)
    # Halls may group their exercises differently, so a topic that lacks this one gives way.
    category = task.pool[0] if task.pool else ""
    is_in_it = example.id in catalog_store.catalog().ids(example.track, category)
    dealt = Deal(exercises.settings_for(example, level), seed)
    return set_work.task_of(dealt, category if is_in_it else "")


def _own_example(filed: Example) -> Example:
    if filed.track not in TRACKS:
        message = _("This hall has no language “{name}”.")
        raise BlanksError("track", message.format(name=excerpt(filed.track)))
    catalog = catalog_store.catalog()
    if example := catalog.example(Draft(filed.track, "", "", filed.code).id):
        return example
    if not catalog.progress(filed.track).is_complete:
        message = _("This hall is still checking its exercises. Try again in a few minutes.")
        raise BlanksError("building", message)
    message = _(
        "Its code, “{code}”, is not among this hall's exercises, so the hall will not run it. "
        "If it came from a pack, ask your host to add that pack."
    )
    raise BlanksError("unknown", message.format(code=excerpt(" ".join(filed.code.split()))))

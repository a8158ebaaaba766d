"""The plugins through which the hall learns of its games, and the registry that finds them.

An installed Django app is a plugin if it has a module `plugin` with an instance named `plugin`.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib import import_module
from typing import Any, Generic, NamedTuple, TypeVar

from django.apps import apps
from django.core.signals import setting_changed
from django.dispatch import receiver
from django.utils.module_loading import module_has_submodule

from puzzlehall import chance
from puzzlehall.hall.live.rounds import Round
from puzzlehall.hall.models import Assignment, Play, Player, Task
from puzzlehall.i18n import Text
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Json, Refusal
from puzzlehall.rules import AnyGame, JsonGame

Settings = TypeVar("Settings")
Settings_co = TypeVar("Settings_co", covariant=True)


class UnknownRules(Refusal):
    """A stored row names a game, or a version of its rules, that is not installed."""

    def __init__(self) -> None:
        message = _("That game was saved by a newer Puzzlehall: upgrade to open it.")
        super().__init__("newer", message)


class Deal(NamedTuple, Generic[Settings_co]):
    """The settings and the seed that together fix one puzzle."""

    settings: Settings_co
    seed: int


class Plugin:
    """The hooks of any part of the hall, whether or not it is a game. Each is optional."""

    name: str  # This is its app's label, its URL namespace and its templates' folder.
    title: Text

    def warm_up(self) -> None:
        """Loads whatever the first visitors would otherwise wait for, as a server starts."""

    def background_jobs(self) -> Sequence[Callable[[], object]]:
        """Returns functions for each server process to call every few seconds."""
        return ()

    def self_checks(self) -> Mapping[str, Callable[[], str]]:
        """Returns the doctor's checks, by subject. `hall.checks` says what a check does."""
        return {}

    def has_faulty_lines(self, name: str, text: str) -> bool:
        """Returns whether one of the host's files is this plugin's, and has lines it cannot use."""
        return False

    def merge_guest(self, guest: Player, account: Player) -> None:
        """Moves a guest's rows, other than plays, to the account that they have signed in to."""

    def export(self, player: Player) -> Json:
        """Returns a player's rows, other than plays, as further keys of their download."""
        return {}


class GamePlugin(Plugin, Generic[Settings]):
    """A game's hooks. A game needs only `versions` and `default_settings`."""

    versions: Sequence[JsonGame[Settings, Any, Any, Any, Any]]  # These are oldest first.
    default_settings: Settings  # The default daily puzzle and assignment form deal with these.
    daily_size = 1  # With 0, the game has no daily puzzle.
    has_retries = True  # In practice work, a pupil who fails a task may then play a variant of it.

    def rules(self, version: int | None = None) -> JsonGame[Settings, Any, Any, Any, Any]:
        """Returns the rules with this version, or else the newest, which new plays follow."""
        for game in self.versions[::-1]:
            if version in (None, game.version):
                return game
        raise UnknownRules

    def settings_of(self, row: Play | Task) -> Settings:
        return self.rules(row.rules_version).read_settings(row.settings)

    def draw_daily(self) -> list[Deal[Settings]]:
        """Draws a day's puzzles, of which there must be `daily_size`."""
        return [Deal(self.default_settings, chance.new_seed(self.rules().seeds))]

    def draw_variant(self, task: Task, met: Sequence[Play], player: Player) -> Deal[Settings]:
        """Draws a puzzle as hard as a task's own, for a pupil who has already met these plays."""
        return Deal(self.settings_of(task), chance.new_seed(self.rules(task.rules_version).seeds))

    def count_variants(self, task: Task) -> int | None:
        """Returns how many different puzzles `draw_variant` can give, or None for very many."""
        return None

    def draw_replacement(self, task: Task, others: Sequence[Task]) -> Deal[Settings]:
        """Draws a puzzle to take a task's place in a draft, or raises a Refusal if there is none.

        `others` are all the draft's tasks of this game, including this one.
        """
        return Deal(self.settings_of(task), chance.new_seed(self.rules(task.rules_version).seeds))

    def topic_of(self, task: Task) -> str:
        """Returns a short code for what a task practises, by which the gradebook adds up marks."""
        return ""

    def check_imported(self, task: Task, teacher: Player) -> Task:
        """Returns the task to store for one from a file, or raises a Refusal.

        The file may have been edited, so nothing in it is trusted. Its settings do have this
        game's type, and the hall deals the returned task once to see that it works.
        """
        return task

    def live_tasks(self, task: Task) -> list[Task]:
        """Returns new tasks, in which a live game plays this one. If it cannot, there are none."""
        return []

    def live_round(self, task: Task, memory: Json) -> Round:
        """Returns the rules of a live task's next round.

        `memory` is what its last round concluded, or at first the live game's options.
        """
        raise NotImplementedError

    def live_title(self, options: Json) -> str:
        """Returns the title of a live game with these options, or "" if it is not its own."""
        return ""

    def settings_in_a_test(self, settings: Settings) -> Settings:
        return settings

    def validate_task(self, assignment: Assignment, task: Task) -> None:
        """Raises a Refusal if this task, which is not yet stored, does not suit the assignment."""

    def credit(self, task: Task, play: Play) -> float:
        """Returns the share of a task's marks, from 0 to 1, that one play has earned.

        The play's settings and moves are not loaded.
        """
        return float(play.status == Play.Status.WON)

    def keys_with_same_answer(self, play: Play) -> tuple[str, ...]:
        """Returns the keys of all the puzzles whose answer this play would give away."""
        return (play.puzzle_key,)


@cache
def installed() -> dict[str, Plugin]:
    """Returns every plugin by name, in the order of INSTALLED_APPS."""
    return {label: each for label in apps.app_configs if (each := _plugin_of(label))}


def games() -> dict[str, GamePlugin[Any]]:
    return {name: each for name, each in installed().items() if isinstance(each, GamePlugin)}


def game(name: str) -> GamePlugin[Any]:
    """Returns one game's plugin, without loading the others. Raises UnknownRules."""
    if not isinstance(plugin := _plugin_of(name), GamePlugin):
        raise UnknownRules
    return plugin


def rules_of(play: Play) -> AnyGame:
    return game(play.game).rules(play.rules_version)


def all_boards() -> dict[str, Board]:
    return {board.key: board for each in games().values() for board in each.rules().boards}


@cache
def _plugin_of(label: str) -> Plugin | None:
    app = apps.app_configs.get(label)
    if not app or not module_has_submodule(app.module, "plugin"):
        return None
    plugin: Plugin = import_module(f"{app.name}.plugin").plugin
    return plugin


@receiver(setting_changed)
def _forget_plugins(setting: str, **_signal: object) -> None:
    if setting == "INSTALLED_APPS":
        installed.cache_clear()
        _plugin_of.cache_clear()

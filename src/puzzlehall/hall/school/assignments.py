"""Creating and changing assignments, and starting pupils' plays of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime

from django.db import transaction
from django.utils import timezone

from puzzlehall.hall import deletion, names, plays, plugins
from puzzlehall.hall.database import atomic_with_retries
from puzzlehall.hall.models import Assignment, Attempt, Class, Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.prepared import Listing, Lookup
from puzzlehall.hall.school import announcements, marks
from puzzlehall.hall.school.deadlines import deadline_of, is_past
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.rules import as_json

MOST_TASKS, MOST_MINUTES = 30, 600
LONGEST_INSTRUCTIONS = 2000
LISTED = 30  # A pupil's home page lists this many assignments.

_AFTERWARDS = 20 * 60  # The projector shows final standings for this many seconds.
_attempt_at = Lookup(Attempt.objects.all(), "assignment", "player")
_locked_attempt_at = Lookup(Attempt.objects.select_for_update(), "assignment", "player")
_task_at = Lookup(Task.objects.all(), "assignment", "place")
_plays_in = Listing(Play.objects.order_by("pk"), "attempt")
_goes_at = Listing(Play.objects.order_by("pk"), "attempt", "place")
_PUBLISHED = Assignment.objects.filter(is_draft=False).order_by("-opens_at", "pk")
latest_in = Listing(_PUBLISHED, "klass", most=LISTED)


def new_task(game: str, deal: Deal[object], pool: Sequence[str] = ()) -> Task:
    """Returns a task for `create` to store, under the game's newest rules."""
    rules, settings = plugins.game(game).rules(), as_json(deal.settings)
    return Task(
        game=game,
        rules_version=rules.version,
        settings=settings,
        seed=deal.seed,
        puzzle_key=rules.identify(settings, deal.seed),
        pool=list(pool),
    )


@transaction.atomic
def create(assignment: Assignment, tasks: Sequence[Task]) -> None:
    """Stores a new assignment with these tasks, in this order, or raises a Refusal."""
    if not assignment.is_piece:
        _check_settable(assignment, tasks)
    save(assignment)
    store_tasks(assignment, tasks)


def store_tasks(assignment: Assignment, tasks: Sequence[Task], first_place: int = 0) -> None:
    """Stores new tasks in this order, or raises a Refusal if the assignment would be too long."""
    if (count := first_place + len(tasks)) > MOST_TASKS:
        raise _wrong_size(count)
    for place, task in enumerate(tasks, start=first_place):
        task.assignment, task.place = assignment, place
        task.topic = plugins.game(task.game).topic_of(task)
    Task.objects.bulk_create(tasks)


def check_not_archived(klass: Class | None) -> None:
    if klass and klass.is_archived:
        message = _("“{name}” is archived. Bring it back first, under its Settings.")
        raise Refusal("archived", message.format(name=klass.name))


def save(assignment: Assignment) -> None:
    assignment.title = names.title(assignment.title)
    assignment.instructions = names.prose(assignment.instructions)
    if assignment.due_at and assignment.due_at <= assignment.opens_at:
        raise Refusal("due_at", _("It must be due after it opens."))
    if assignment.closes_at and assignment.closes_at <= assignment.opens_at:
        raise Refusal("closes_at", _("It must close after it opens."))
    if assignment.is_released and not is_past(assignment.closes_at):
        # If the clock was set back, the stored closing time may be in the future.
        unchanged = Assignment.objects.filter(pk=assignment.pk, closes_at=assignment.closes_at)
        if not unchanged.exists():
            raise Refusal("closes_at", _("Its answers are out, so it cannot open again."))
    sat = assignment.pk and assignment.attempts.filter(is_trial=False)
    if assignment.phase == "coming" and sat and sat.exists():
        raise Refusal(
            "opens_at", _("Pupils have begun, so it cannot open later. Close it instead.")
        )
    # Saving must not recreate a deleted assignment.
    assignment.save(force_update=bool(assignment.pk))
    announcements.class_changed(assignment.klass_id)


@contextmanager
def editing(assignment: Assignment) -> Iterator[None]:
    """Reloads and locks the assignment for the block, so that no colleague's edit is lost."""
    with transaction.atomic():
        assignment.refresh_from_db(from_queryset=Assignment.objects.select_for_update(no_key=True))
        counted_best = assignment.counts_best
        yield
        if assignment.counts_best != counted_best:
            marks.fill_in(list(assignment.attempts.values_list("pk", flat=True)))


def delete(assignment: Assignment) -> None:
    deletion.delete_assignments(Assignment.objects.filter(pk=assignment.pk))
    announcements.class_changed(assignment.klass_id)


def publish(assignment: Assignment) -> None:
    """Shows a draft to its class, from now or from its opening time. Raises a Refusal."""
    with editing(assignment):
        if assignment.is_draft:
            _check_settable(assignment, list(assignment.tasks.all()))
            _change(assignment, is_draft=False, opens_at=max(assignment.opens_at, timezone.now()))


def open_now(assignment: Assignment) -> None:
    """Opens an assignment now, publishing a draft or reopening a closed one if need be."""
    with editing(assignment):
        check_not_archived(assignment.klass)
        publish(assignment)
        if assignment.phase == "closed":
            assignment.closes_at = None
        assignment.opens_at = min(assignment.opens_at, timezone.now())
        save(assignment)


def close(assignment: Assignment) -> None:
    with editing(assignment):
        if assignment.phase != "closed":
            now = timezone.now()
            opens_at = min(assignment.opens_at, now)
            _change(assignment, is_draft=False, opens_at=opens_at, closes_at=now)


@transaction.atomic
def release(assignment: Assignment) -> None:
    """Releases an assignment's answers, and closes it for anyone who is still working."""
    close(assignment)
    _change(assignment, is_released=True)


def current_in(klass: Class) -> Assignment | None:
    """Returns the class's latest open assignment, or else one that has just closed, or None."""
    fresh = [
        each
        for each in latest_in(klass.pk)
        if each.phase != "coming" and not is_past(each.closes_at, _AFTERWARDS)
    ]
    return min(fresh, key=lambda each: each.phase != "open", default=None)


def task_of(assignment: Assignment, place: int) -> Task | None:
    if place < MOST_TASKS and (task := _task_at(assignment.pk, place)):
        task.assignment = assignment
        return task
    return None


def attempt_of(player: Player, assignment: Assignment) -> Attempt | None:
    if attempt := _attempt_at(assignment.pk, player.pk):
        attempt.assignment, attempt.player = assignment, player
    return attempt


@atomic_with_retries
def begin_trial(teacher: Player, assignment: Assignment) -> None:
    """Starts a teacher's trial attempt, deleting their last. Trials are left out of results."""
    deletion.delete_attempts(assignment.attempts.filter(player=teacher, is_trial=True))
    assignment.attempts.get_or_create(player=teacher, defaults={"is_trial": True})


def goes_in(attempt: Attempt | None) -> dict[int, list[Play]]:
    """Returns the attempt's plays of each task, oldest first, by the task's place."""
    goes = defaultdict(list)
    for play in _plays_of(attempt):
        goes[play.place].append(play)
    return goes


def may_retry(play: Play, assignment: Assignment) -> bool:
    if assignment.is_test:
        return False
    if play.status == Play.Status.LOST:
        return plugins.game(play.game).has_retries
    return play.status == Play.Status.SET_ASIDE


def start_or_resume(player: Player, task: Task) -> Play:
    """Returns the player's play of a task, dealing it if need be. The first starts the clock."""
    assignment = task.assignment
    attempt = attempt_of(player, assignment)
    if not (attempt and attempt.is_trial) and assignment.phase != "open":
        raise Refusal("closed", _("This assignment is not open."))
    if attempt and is_past(deadline_of(attempt)):
        raise plays.TimeUp("time-up", _("Your time is up."))
    met = _plays_of(attempt)
    tries = [play for play in met if play.place == task.place]
    if tries and not may_retry(tries[-1], assignment):
        return tries[-1]
    plugin = plugins.game(task.game)
    deal = Deal(plugin.settings_of(task), task.seed)
    if assignment.is_varied or tries:  # A retry needs a variant, since the answer was seen.
        deal = plugin.draw_variant(task, [play for play in met if play.game == task.game], player)
    settings = plugin.settings_in_a_test(deal.settings) if assignment.is_test else deal.settings
    with transaction.atomic():
        attempt = _lock_attempt(player, assignment)
        if rivals := _goes_at(attempt.pk, task.place)[len(tries) :]:
            return rivals[0]  # A double click or another tab has started it first.
        play = plays.start(
            player,
            task.game,
            settings,
            ranked=False,
            seed=deal.seed,
            version=task.rules_version,
            attempt=attempt,
            place=task.place,
        )
        if tries:  # Where the latest go counts, this one now does.
            marks.update(attempt, task.place)
        else:
            announcements.progressed(assignment)
        return play


def _plays_of(attempt: Attempt | None) -> list[Play]:
    found = _plays_in(attempt.pk) if attempt else []
    for play in found:
        play.attempt = attempt
    return found


def _lock_attempt(player: Player, assignment: Assignment) -> Attempt:
    """Returns the player's attempt, which is made if need be, locked until the transaction ends."""
    if not (attempt := _locked_attempt_at(assignment.pk, player.pk)):
        unmarked = {"marks": [marks.Mark()] * assignment.tasks.count()}
        locked = Attempt.objects.select_for_update()
        attempt, _is_new = locked.get_or_create(unmarked, assignment=assignment, player=player)
    attempt.assignment = assignment
    return attempt


def _check_settable(assignment: Assignment, tasks: Sequence[Task]) -> None:
    check_not_archived(assignment.klass)
    if not 0 < len(tasks) <= MOST_TASKS:
        raise _wrong_size(len(tasks))
    for task in tasks:
        plugins.game(task.game).validate_task(assignment, task)
    if is_past(assignment.closes_at):
        raise Refusal("closes_at", _("Its closing time has passed. Choose a later one, or none."))
    if is_past(assignment.due_at):
        raise Refusal("due_at", _("Its due time has passed. Choose a later one, or none."))


def _wrong_size(count: int) -> Refusal:
    message = _("An assignment has from 1 to {most} puzzles, and this has {count}.")
    return Refusal("puzzles", message.format(most=MOST_TASKS, count=count))


def _change(assignment: Assignment, **fields: bool | datetime) -> None:
    for name, value in fields.items():
        setattr(assignment, name, value)
    assignment.save(update_fields=fields)
    announcements.class_changed(assignment.klass_id)

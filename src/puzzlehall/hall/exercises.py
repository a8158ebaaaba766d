"""A player's way through Complete the Expression: what comes next, and what has been learnt."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import asdict
from datetime import date
from itertools import accumulate

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from puzzlehall import chance
from puzzlehall.blanks import review
from puzzlehall.blanks.examples import BlanksError, Example
from puzzlehall.blanks.game import LEVELS, Blanks, hidden_in, key_of
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.hall import plays, shelves
from puzzlehall.hall.models import Assignment, Daily, Play, Player
from puzzlehall.hall.school import seals
from puzzlehall.hall.terms import FREE
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json

_LEVEL_OF_REVIEWS = "medium"
_IN_A_SEALED_TEST = Q(attempt__assignment__is_test=True, attempt__assignment__is_released=False)


def draw(player: Player | None, track: str, category: str, level: str) -> tuple[Json, int]:
    """An exercise's settings and seed: one that the player has not finished, while any remains."""
    ids = shelves.catalog().ids(track, category, LEVELS[level].blanks)
    example = _freshest(player, ids, level)
    return _left_open(player, example, level) or (settings_for(example, level), _new_seed())


def draw_review(player: Player, track: str) -> tuple[Json, int]:
    """An exercise that hides the most overdue symbol."""
    for name in due(player, track):
        if ids := sorted(set(shelves.catalog().ids_hiding(track, name)) - _not_drawn_for(player)):
            example, level = _freshest(player, ids, _LEVEL_OF_REVIEWS), _LEVEL_OF_REVIEWS
            if left := _left_open(player, example, level):
                return left
            seeds = iter(_new_seed, None)
            seed = next(each for each in seeds if hidden_in(example, level, each) == [name])
            return settings_for(example, level), seed
    raise BlanksError("review", _("Nothing is due for review."))


def draw_sharp(track: str, category: str, level: str, besides: Iterable[str]) -> tuple[Json, int]:
    """An exercise that few wrong symbols would pass, and that is none of these examples."""
    ids = set(shelves.catalog().ids(track, category, LEVELS[level].blanks)).difference(besides)
    for each in chance.Stream(chance.new_seed(), "example").sample(sorted(ids), len(ids)):
        example = shelves.catalog().example(each)
        sharp = (
            {name for name, blank in example.blanks.items() if blank.sharp} if example else set()
        )
        if example and len(sharp) >= LEVELS[level].blanks:
            seeds = iter(_new_seed, None)
            seed = next(n for n in seeds if sharp.issuperset(hidden_in(example, level, n)))
            return settings_for(example, level), seed
    message = _("{track} has too few such exercises. A new hall takes a few minutes to check them.")
    raise BlanksError("none", message.format(track=TRACKS[track].title))


def draw_for_class(
    assignment: Assignment,
    choice: tuple[str, str, str],
    besides: Collection[str],
    player: Player | None = None,
) -> tuple[Json, int]:
    """As `draw_sharp` for a track, category and level, but keeps tests and practice apart."""
    barred, unwanted = map(_ids_in, seals.overlap_for(assignment, Blanks.name, player))
    if assignment.is_test:
        unwanted |= _in_todays_daily()
    for avoided in (unwanted, barred):
        with suppress(BlanksError):
            return draw_sharp(*choice, avoided.union(besides))
    draw_sharp(*choice, besides)  # if there are too few in any case, this says so
    message = _(
        "This class's tests and practice never share an exercise, and too few of these are left. "
        "Choose another topic, or close old practice and release old tests."
    )
    raise BlanksError("none", message)


def settings_for(example: Example, level: str) -> Json:
    """All that a play needs, so that it outlives the catalog."""
    symbols = shelves.catalog().symbols(example.track)
    by_title, notes = {symbol.title: symbol for symbol in symbols}, {}
    for name, blank in example.blanks.items():
        own = by_title.get(blank.title)
        others = {each.name: each.category for each in symbols if each.name not in example.blanks}
        shuffled = chance.Stream(int(example.id, 16), name).sample(others, len(others))
        # The earlier hints must not single the answer out: its rivals are alike in those ways.
        kin = {each.name for each in symbols if own and each.category == own.category}
        shuffled.sort(
            key=lambda each: (each[0] != name[0], each not in kin, abs(len(each) - len(name)))
        )
        notes[name] = {"summary": own.summary if own else "", "rivals": shuffled[:3]}
    return {"level": level, "example": asdict(example), "notes": notes}


def settings_at(example_id: str, level: str, seed: int) -> Json | None:
    """For a link: as it was first played, or else from the catalog."""
    played = Play.objects.filter(puzzle_key=key_of(example_id, level), seed=seed, game=Blanks.name)
    if play := played.order_by("pk").first():
        settings: Json = play.settings
        return settings
    example = shelves.catalog().example(example_id)
    is_playable = example and len(example.blanks) >= LEVELS[level].blanks
    return settings_for(example, level) if example and is_playable else None


def own_play(player: Player, example_id: str, level: str, seed: int) -> Play | None:
    mine = _free_plays_of(player).filter(puzzle_key=key_of(example_id, level), seed=seed)
    return mine.order_by("pk").first()


@transaction.atomic
def begin(player: Player, settings: Json, seed: int) -> Play:
    """The player's one play of this exercise. It is for points unless they have had help."""
    example_id, level = settings["example"]["id"], settings["level"]
    Player.lock(player.pk)
    if play := own_play(player, example_id, level, seed):
        return play
    earlier = _of_example(player, example_id).filter(move_count__gt=0)
    is_spent = any(
        play.status == Play.Status.LOST or play.puzzle_key == key_of(example_id, level)
        for play in earlier
    )
    return plays.start(player, Blanks.name, settings, ranked=not is_spent, seed=seed)


def move(play: Play, number: int, sent: Json) -> None:
    # Before the answer is shown, so that no other play of the example can collect after it.
    if sent["kind"] == "reveal" and number == play.move_count and play.status == Play.Status.OPEN:
        others = _of_example(play.player, play.settings["example"]["id"]).exclude(pk=play.pk)
        others.filter(finished_at=None).update(ranked=False)
    plays.move(play, number, sent)


def keys_at_any_level(play: Play) -> tuple[str, ...]:
    """The keys of the puzzles that have this play's answers: for other games, just its own."""
    if play.game != Blanks.name:
        return (play.puzzle_key,)
    return tuple(key_of(each, level) for each in _ids_in([play.puzzle_key]) for level in LEVELS)


def open_code(player: Player | None) -> list[str]:
    """The code of the exercises whose answers the player has yet to be shown."""
    left = _plays_of(player).filter(Q(status=Play.Status.OPEN) | _IN_A_SEALED_TEST)
    return list(left.values_list("settings__example__code", flat=True))


def sealed_from(player: Player | None) -> set[str]:
    """The examples in a pupil's own tests, which they may meet nowhere else for now."""
    return _ids_in(seals.sealed_from(player, Blanks.name))


def withheld_from(player: Player | None) -> set[str]:
    """The examples that free play and the reference must not give away."""
    return _in_todays_daily() | in_open_tests() | sealed_from(player)


def in_open_tests() -> set[str]:
    """The examples in the tests that any class is sitting."""
    return _ids_in(seals.sealed_from_all(Blanks.name))


def due(player: Player | None, track: str) -> list[str]:
    """The symbols to review now, the most overdue first."""
    tried = _plays_of(player).filter(puzzle__track=track, move_count__gt=0)
    # A review of a symbol would tell what is still hidden there.
    tried = tried.filter(FREE | ~Q(status=Play.Status.OPEN)).exclude(_IN_A_SEALED_TEST)
    rows = tried.values_list("puzzle__hidden", "finished_at", "started_at", "status", "move_count")
    meetings = (
        review.Meeting(each["name"], finished or started, status == Play.Status.WON and moves == 1)
        for hidden, finished, started, status, moves in rows
        for each in hidden
    )
    return [name for name, time in review.due_times(meetings).items() if time <= timezone.now()]


def points_by_day(player: Player) -> dict[date, int]:
    """The running total, on each day that it rose."""
    days: Counter[date] = Counter()
    won = _free_plays_of(player).filter(status=Play.Status.WON, ranked=True).order_by("finished_at")
    zone = timezone.get_current_timezone()
    for moment, score in won.values_list("finished_at", "score"):
        days[timezone.localdate(moment, zone)] += score
    return dict(zip(days, accumulate(days.values()), strict=True))


def progress(player: Player | None, track: str) -> dict[str, tuple[int, int]]:
    """For each category, how many of its examples are solved, and how many there are."""
    solved = _ids_in(
        _plays_of(player).filter(status=Play.Status.WON).values_list("puzzle_key", flat=True)
    )
    catalog = shelves.catalog()
    own = catalog.counts(track, solved) if solved else {}
    return {name: (own.get(name, 0), count) for name, count in catalog.counts(track).items()}


def _in_todays_daily() -> set[str]:
    todays = Daily.objects.filter(day=timezone.localdate(), game=Blanks.name)
    return {settings["example"]["id"] for each in todays for settings, _seed in each.puzzles}


def _not_drawn_for(player: Player | None) -> set[str]:
    """Nobody can tell what a draw passes over, so it also spares the tests that are to come."""
    coming = _ids_in(seals.in_store_for(player, Blanks.name))
    return _in_todays_daily() | in_open_tests() | coming


def _plays_of(player: Player | None) -> QuerySet[Play]:
    return player.plays.filter(game=Blanks.name) if player else Play.objects.none()


def _free_plays_of(player: Player | None) -> QuerySet[Play]:
    return _plays_of(player).filter(FREE)


def _left_open(player: Player | None, example: Example, level: str) -> tuple[Json, int] | None:
    """It goes on, with its points."""
    left = _free_plays_of(player).filter(status=Play.Status.OPEN)
    return left.filter(puzzle_key=key_of(example.id, level)).values_list("settings", "seed").first()


def _new_seed() -> int:
    return chance.new_seed(Blanks.seeds)


def _of_example(player: Player, example_id: str) -> QuerySet[Play]:
    return _plays_of(player).filter(puzzle_key__in=[key_of(example_id, level) for level in LEVELS])


def _ids_in(keys: Iterable[str]) -> set[str]:
    return {key.partition("-")[0] for key in keys}


def _freshest(player: Player | None, ids: list[str], level: str) -> Example:
    withheld = _not_drawn_for(player)
    ids = [each for each in ids if each not in withheld]
    statuses = list(_plays_of(player).values_list("puzzle_key", "status"))
    met = _ids_in(key for key, _status in statuses)
    won = {key for key, status in statuses if status == Play.Status.WON}
    solved = _ids_in(won)
    candidates = (
        [each for each in ids if each not in met]
        or [each for each in ids if each not in solved]
        or [each for each in ids if key_of(each, level) not in won]
        or ids
    )
    stream = chance.Stream(chance.new_seed(), "example")
    if not (example := candidates and shelves.catalog().example(stream.pick(candidates))):
        raise BlanksError("none", _("That category has no exercise at that level yet."))
    return example

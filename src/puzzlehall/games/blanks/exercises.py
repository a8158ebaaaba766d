"""Draws exercises, starts plays of them, and reports a player's progress."""

from collections import Counter
from collections.abc import Collection, Iterable
from contextlib import suppress
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from puzzlehall import chance
from puzzlehall.blanks import hints, review, taught
from puzzlehall.blanks.catalog import BASICS
from puzzlehall.blanks.examples import BlanksError, Example, Symbol, uses_numpy
from puzzlehall.blanks.game import GAME, LEVELS, Blanks, Notes, Settings, key_of, seed_hiding
from puzzlehall.blanks.rarity import Rarity
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.games.blanks import catalog_store
from puzzlehall.hall import plays
from puzzlehall.hall.contexts import FREE
from puzzlehall.hall.models import Assignment, Daily, Play, Player, Task
from puzzlehall.hall.plugins import Deal
from puzzlehall.hall.school import embargo
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json

DAILY = (  # Each is a track, a category and a level.
    ("python", BASICS, "easy"),
    ("wolfram", BASICS, "easy"),
    ("python", "", "medium"),
    ("wolfram", BASICS, "medium"),
    ("python", "", "hard"),
)

_LEVEL_OF_REVIEWS = "medium"
_IN_AN_UNRELEASED_TEST = Q(
    attempt__assignment__is_test=True, attempt__assignment__is_released=False
)


class Rank(NamedTuple):
    """Set work is dealt the examples of the lowest rank, for as long as there are any."""

    is_unsuited: bool  # It is too hard for Easy.
    is_rare: bool


def ids_at(track: str, category: str, level: str) -> list[str]:
    """Returns the examples that can be dealt at a level."""
    return catalog_store.catalog().ids(track, category, LEVELS[level].blanks, level == "easy")


def draw(player: Player | None, track: str, category: str, level: str) -> Deal[Settings]:
    """Draws an exercise that the player has not finished, with the commonest symbols first."""
    example = _freshest(player, track, ids_at(track, category, level), level)
    return _left_open(player, example, level) or Deal(settings_for(example, level), _new_seed())


def draw_review(player: Player, track: str, *, numpy: bool = False) -> Deal[Settings]:
    """Draws an exercise that hides the most overdue symbol."""
    for name, hiding in _due_with_examples(player, track, numpy).items():
        if ids := sorted(set(hiding) - _not_drawn_for(player)):
            example, level = _freshest(player, track, ids, _LEVEL_OF_REVIEWS), _LEVEL_OF_REVIEWS
            if left := _left_open(player, example, level):
                return left
            return deal_hiding(example, level, [name])
    raise BlanksError("review", _("Nothing is due for review."))


def ranks_at(track: str, category: str, level: str) -> dict[str, Rank]:
    """Ranks the examples that set work may have. At Easy, only a named topic has unsuited ones."""
    catalog, suited = catalog_store.catalog(), set(ids_at(track, category, level))
    ids = catalog.ids(track, category, LEVELS[level].blanks) if category else sorted(suited)
    rarities = catalog.rarities(track)
    return {each: Rank(each not in suited, rarities.get(each) == Rarity.RARE) for each in ids}


def draw_sharp(track: str, category: str, level: str, besides: Iterable[str]) -> Deal[Settings]:
    """Draws an exercise that few wrong symbols would pass, from an example not in `besides`."""
    ranks = ranks_at(track, category, level)
    left = sorted(ranks.keys() - besides)
    shuffled = chance.shuffled(left)
    for each in sorted(shuffled, key=ranks.__getitem__):
        example = catalog_store.catalog().example(each)
        if example and len(example.sharp_names) >= LEVELS[level].blanks:
            return deal_hiding(example, level, example.sharp_names)
    message = _("{track} has too few such exercises. A new hall takes a few minutes to check them.")
    raise BlanksError("none", message.format(track=TRACKS[track].title))


def overlap_for(assignment: Assignment, player: Player | None = None) -> embargo.Overlap:
    """Returns the ids of the examples to avoid in an assignment, or in a player's variants."""
    barred, unwanted = map(_ids_in, embargo.overlap_for(assignment, Blanks.name, player))
    daily = _in_todays_daily() if assignment.is_test else set()
    return embargo.Overlap(barred, unwanted | daily)


def draw_for_class(
    assignment: Assignment,
    choice: tuple[str, str, str],
    besides: Collection[str],
    player: Player | None = None,
) -> Deal[Settings]:
    """Calls `draw_sharp` with `choice`, keeping the class's tests and practice apart."""
    barred, unwanted = overlap_for(assignment, player)
    for avoided in (unwanted, barred):
        with suppress(BlanksError):
            return draw_sharp(*choice, avoided.union(besides))
    draw_sharp(*choice, besides)  # If there are too few in any case, this raises that instead.
    message = _(
        "This class's tests and practice never share an exercise, and too few of these are left. "
        "Choose another topic, or close old practice and release old tests."
    )
    raise BlanksError("none", message)


def draw_daily() -> list[Deal[Settings]]:
    drawn: list[Deal[Settings]] = []
    tested = in_open_tests()
    for choice in DAILY:
        besides = [deal.settings.example.id for deal in drawn]
        try:
            drawn.append(draw_sharp(*choice, [*besides, *tested]))
        except BlanksError:  # A large school's tests may hold them all.
            drawn.append(draw_sharp(*choice, besides))
    return drawn


def symbols_of(track: str) -> list[Symbol]:
    """Returns the catalog's symbols, and whatever else the course teaches."""
    return taught.with_taught(track, catalog_store.catalog().symbols(track))


def settings_for(example: Example, level: str) -> Settings:
    """Returns an exercise's settings, with the notes that its hints are made from."""
    symbols = symbols_of(example.track)
    by_title = {symbol.title: symbol for symbol in symbols}
    notes = {
        name: Notes(
            hints.summary_of(by_title.get(blank.title), example.blanks),
            hints.rivals_of(example, name, symbols),
        )
        for name, blank in example.blanks.items()
    }
    return Settings(level, example, notes)


def deal_hiding(example: Example, level: str, names: Collection[str]) -> Deal[Settings]:
    return Deal(settings_for(example, level), seed_hiding(example, level, names))


def settings_at(example_id: str, level: str, seed: int) -> Settings | None:
    """Returns the settings that a link names: as first played, or else from the catalog."""
    played = Play.objects.filter(puzzle_key=key_of(example_id, level), seed=seed, game=Blanks.name)
    if play := played.order_by("pk").first():
        return GAME.read_settings(play.settings)
    example = catalog_store.catalog().example(example_id)
    is_playable = example and len(example.blanks) >= LEVELS[level].blanks
    return settings_for(example, level) if example and is_playable else None


def own_play(player: Player, example_id: str, level: str, seed: int) -> Play | None:
    mine = _free_plays_of(player).filter(puzzle_key=key_of(example_id, level), seed=seed)
    return mine.order_by("pk").first()


@transaction.atomic
def begin(player: Player, settings: Settings, seed: int) -> Play:
    """Returns the player's one play of this exercise. It earns points unless they have had help."""
    example_id, level = settings.example.id, settings.level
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
    """Calls `plays.move`. A reveal first unranks the player's other open plays of the example."""
    if sent["kind"] == "reveal" and number == play.move_count and play.status == Play.Status.OPEN:
        others = _of_example(play.player, example_id_of(play)).exclude(pk=play.pk)
        others.filter(finished_at=None).update(ranked=False)
    plays.move(play, number, sent)


def example_id_of(row: Play | Task) -> str:
    return _id_in(row.puzzle_key)


def open_code(player: Player | None) -> list[str]:
    """Returns the code of the exercises whose answers the player has yet to be shown."""
    left = _plays_of(player).filter(Q(status=Play.Status.OPEN) | _IN_AN_UNRELEASED_TEST)
    return list(left.values_list("settings__example__code", flat=True))


def embargoed_for(player: Player | None) -> set[str]:
    """Returns the examples in a pupil's own tests, which they may meet nowhere else for now."""
    return _ids_in(embargo.embargoed_for(player, Blanks.name))


def withheld_from(player: Player | None) -> set[str]:
    """Returns the examples that free play and the reference must not give away."""
    return _in_todays_daily() | in_open_tests() | embargoed_for(player)


def in_open_tests() -> set[str]:
    """Returns the examples in the tests that are open now, in any class."""
    return _ids_in(embargo.embargoed_for_all(Blanks.name))


def due(player: Player | None, track: str, *, numpy: bool = False) -> list[str]:
    """Returns the symbols to review now, the most overdue first. NumPy's are kept apart."""
    return list(_due_with_examples(player, track, numpy))


def _due_with_examples(player: Player | None, track: str, numpy: bool) -> dict[str, list[str]]:
    tried = _plays_of(player).filter(puzzle__track=track, move_count__gt=0)
    # A review of a symbol would tell what is still hidden there.
    tried = tried.filter(FREE | ~Q(status=Play.Status.OPEN)).exclude(_IN_AN_UNRELEASED_TEST)
    rows = tried.values_list(
        "settings__example__code",
        "puzzle__hidden",
        "finished_at",
        "started_at",
        "status",
        "move_count",
    )
    meetings = (
        review.Meeting(each["name"], finished or started, status == Play.Status.WON and moves == 1)
        for code, hidden, finished, started, status, moves in rows
        if uses_numpy(track, str(code)) == numpy
        for each in hidden
    )
    names = [name for name, time in review.due_times(meetings).items() if time <= timezone.now()]
    hiding = catalog_store.catalog().hiding(track, names, numpy) if names else {}
    return {name: hiding[name] for name in names if name in hiding}


def points_by_day(player: Player) -> dict[date, int]:
    """Returns the player's total of points, on each day that it rose."""
    days: Counter[date] = Counter()
    won = _free_plays_of(player).filter(status=Play.Status.WON, ranked=True).order_by("finished_at")
    zone = timezone.get_current_timezone()
    for moment, score in won.values_list("finished_at", "score"):
        days[timezone.localdate(moment, zone)] += score
    return dict(zip(days, accumulate(days.values()), strict=True))


def progress(player: Player | None, track: str) -> dict[str, tuple[int, int]]:
    """Returns, for each category, how many examples are solved and how many there are."""
    solved = _ids_in(
        _plays_of(player).filter(status=Play.Status.WON).values_list("puzzle_key", flat=True)
    )
    catalog = catalog_store.catalog()
    own = catalog.counts(track, solved) if solved else {}
    return {name: (own.get(name, 0), count) for name, count in catalog.counts(track).items()}


def has_played(player: Player | None) -> bool:
    return _free_plays_of(player).exists()


def _in_todays_daily() -> set[str]:
    todays = Daily.objects.filter(day=timezone.localdate(), game=Blanks.name)
    drawn = (settings for each in todays for settings, _seed in each.puzzles)
    return {GAME.read_settings(settings).example.id for settings in drawn}


def _not_drawn_for(player: Player | None) -> set[str]:
    """Returns the examples that draws skip. Skips are invisible, so future tests are included."""
    coming = _ids_in(embargo.upcoming_for(player, Blanks.name))
    return _in_todays_daily() | in_open_tests() | coming


def _plays_of(player: Player | None) -> QuerySet[Play]:
    return player.plays.filter(game=Blanks.name) if player else Play.objects.none()


def _free_plays_of(player: Player | None) -> QuerySet[Play]:
    return _plays_of(player).filter(FREE)


def _left_open(player: Player | None, example: Example, level: str) -> Deal[Settings] | None:
    """Returns the player's open play of this exercise, so that they do not lose its points."""
    left = _free_plays_of(player).filter(status=Play.Status.OPEN)
    play = left.filter(puzzle_key=key_of(example.id, level)).first()
    return Deal(GAME.read_settings(play.settings), play.seed) if play else None


def _new_seed() -> int:
    return chance.new_seed(Blanks.seeds)


def _of_example(player: Player, example_id: str) -> QuerySet[Play]:
    return _plays_of(player).filter(puzzle_key__in=[key_of(example_id, level) for level in LEVELS])


def _ids_in(keys: Iterable[str]) -> set[str]:
    return set(map(_id_in, keys))


def _id_in(key: str) -> str:
    return key.partition("-")[0]


def _freshest(player: Player | None, track: str, ids: list[str], level: str) -> Example:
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
    rarities = catalog_store.catalog().rarities(track)
    commonest = min((rarities.get(each, 0) for each in candidates), default=0)
    candidates = [each for each in candidates if rarities.get(each, 0) == commonest]
    stream = chance.Stream(chance.new_seed(), "example")
    if not (example := candidates and catalog_store.catalog().example(stream.pick(candidates))):
        raise BlanksError("none", _("That category has no exercise at that level yet."))
    return example

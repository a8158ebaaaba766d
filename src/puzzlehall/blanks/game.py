"""The game's rules: levels, hints, points and moves."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from msgspec import Struct, convert

from puzzlehall import chance
from puzzlehall.blanks import judge
from puzzlehall.blanks.examples import BlanksError, Example, Places, Result, masked, pieces_of
from puzzlehall.blanks.hints import says_enough
from puzzlehall.blanks.tracks import TRACKS, runner_of
from puzzlehall.i18n import Text, gettext_lazy
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board, Json, Outcome
from puzzlehall.rules import JsonGame, Rules

Phase = Literal["open", "won", "revealed"]


class Level(NamedTuple):
    title: Text
    explanation: Text
    blanks: int
    points: int


LEVELS = {
    "easy": Level(gettext_lazy("Easy"), gettext_lazy("One blank, and its length"), 1, 10),
    "medium": Level(gettext_lazy("Medium"), gettext_lazy("One blank"), 1, 15),
    "hard": Level(gettext_lazy("Hard"), gettext_lazy("Two blanks"), 2, 35),
}
# These are the percentages of the points left after 0 to 3 hints. The hints are the summary, the
# first letter and four choices, in that order.
PERCENT_AFTER_HINTS = (100, 80, 60, 30)
MOST_TRIES = 50


@dataclass(frozen=True)
class Hidden:
    name: str
    title: str
    summary: str
    choices: Sequence[str]


@dataclass(frozen=True)
class Notes:
    """What the hints for one blank are made from."""

    summary: str
    rivals: Sequence[str]  # These are the wrong ones among its four choices.


class Settings(Struct, frozen=True, omit_defaults=True):
    """All that a play needs, so that it outlives the catalog that its example came from."""

    level: str
    example: Example
    notes: Mapping[str, Notes]  # There are notes for each of the example's blanks, by name.
    tries: int | None = None  # After this many wrong answers, the exercise is lost.


@dataclass(frozen=True)
class Puzzle:
    track: str
    category: str
    hidden: Sequence[Hidden]


class Hint(Struct, tag_field="kind", tag="hint"):
    pass


class Reveal(Struct, tag_field="kind", tag="reveal"):
    pass


class Unjudged(Struct, tag_field="kind", tag="answer"):
    """An answer as a player sends it, with a name for each blank."""

    answers: list[str]


class Answer(Struct, tag_field="kind", tag="answer"):
    """An answer as it is stored, with the fields of its `judge.Verdict`."""

    answers: list[str]
    verdict: Literal["right", "wrong"]
    reason: str  # This is the verdict's code.
    gave: Result | None


Move = Hint | Reveal | Answer


@dataclass(frozen=True)
class Try:
    answers: Sequence[str]
    reason: str
    gave: Result | None


@dataclass(frozen=True)
class State:
    level: str
    example: Example
    hidden: tuple[Hidden, ...]  # These are in order of first appearance.
    phase: Phase = "open"
    hints: int = 0
    tries: tuple[Try, ...] = ()
    most_tries: int | None = None  # After this many wrong answers, the exercise is lost.

    @property
    def places(self) -> Places:
        return {each.name: self.example.blanks[each.name].places for each in self.hidden}

    def points(self, hints: int) -> int:
        return LEVELS[self.level].points * PERCENT_AFTER_HINTS[hints] // 100


@dataclass(frozen=True)
class Help:
    """What is known of one blank."""

    length: int | None
    summary: str | None
    first_letter: str | None
    choices: Sequence[str]
    last_letter: str | None = None


@dataclass(frozen=True)
class View:
    track: str
    category: str
    level: str
    caption: str
    # Each is a stretch of code, and the index of the blank that follows it.
    pieces: list[tuple[str, int | None]]
    wanted: Result
    helps: list[Help]
    hints: int
    points: int
    points_after_hint: int | None
    tries: tuple[Try, ...]
    tries_left: int | None
    phase: Phase
    solution: tuple[Hidden, ...] | None  # This is None while the answer is withheld.


def hidden_in(example: Example, level: str, seed: int) -> list[str]:
    """Returns the symbols to hide, in the code's order. The example's subject is the likeliest."""
    stream, left = chance.Stream(seed, "blanks"), sorted(example.blanks)
    if len(left) < LEVELS[level].blanks:
        raise BlanksError("level", _("That example has too few symbols for that level."))
    chosen = [
        left.pop(stream.weighted([6 if name == example.subject else 1 for name in left]))
        for _blank in range(LEVELS[level].blanks)
    ]
    return sorted(chosen, key=lambda name: example.blanks[name].places[0])


def seed_hiding(example: Example, level: str, names: Collection[str]) -> int:
    """Returns a new seed with which only symbols among `names` are hidden."""
    assert len(example.blanks.keys() & names) >= LEVELS[level].blanks
    seeds = iter(lambda: chance.new_seed(Blanks.seeds), None)
    return next(each for each in seeds if set(hidden_in(example, level, each)).issubset(names))


def next_level(view: View) -> str:
    """Returns the next level: up after a win without hints, and down after seeing the answer."""
    step = -1 if view.phase == "revealed" else int(not view.hints)
    names = list(LEVELS)
    return names[max(0, min(names.index(view.level) + step, len(names) - 1))]


def key_of(example_id: str, level: str) -> str:
    """Returns a play's puzzle key. A player earns points once for each key."""
    return f"{example_id}-{level}"


class Blanks(Rules[Settings, Puzzle, Move, State, View]):
    name = "blanks"
    version = 1
    seeds = 10**6

    def boards(self) -> tuple[Board, ...]:
        return tuple(
            Board(f"blanks-{name}", track.title, {"score": _("Points")}, cumulative=True)
            for name, track in TRACKS.items()
        )

    def deal(self, settings: Settings, seed: int) -> Puzzle:
        example, stream = settings.example, chance.Stream(seed, "choices")
        hidden = []
        for name in hidden_in(example, settings.level, seed):
            notes = settings.notes[name]
            choices = stream.sample([name, *notes.rivals], 1 + len(notes.rivals))
            hidden.append(Hidden(name, example.blanks[name].title, notes.summary, choices))
        return Puzzle(example.track, example.category, hidden)

    def identify(self, settings: Settings, seed: int) -> str:
        return key_of(settings.example.id, settings.level)

    def start(self, settings: Settings, puzzle: Puzzle) -> State:
        hidden = tuple(puzzle.hidden)
        return State(settings.level, settings.example, hidden, most_tries=settings.tries)

    def admit(self, state: State, sent: Json, millis: int) -> Move:
        if not isinstance(move := read_move(sent), Unjudged):
            return move
        if len(move.answers) != len(state.hidden):
            raise no_move()
        return self._judged(state, dict(zip(state.places, move.answers, strict=True)))

    def apply(self, state: State, move: Move) -> State:
        if state.phase != "open":
            raise BlanksError("phase", _("This exercise is over."))
        match move:
            case Hint() if state.hints + 1 < len(PERCENT_AFTER_HINTS):
                return replace(state, hints=state.hints + 1)
            case Reveal():
                return replace(state, phase="revealed")
            case Answer(answers, verdict, code, gave):
                made = Try(answers, judge.Verdict(verdict, code, gave).reason, gave)
                is_last = len(state.tries) + 1 == state.most_tries
                phase: Phase = "won" if verdict == "right" else "revealed" if is_last else "open"
                return replace(state, tries=(*state.tries, made), phase=phase)
        raise no_move()

    def view(self, state: State, answer: bool | None = None) -> View:
        example, names, hints = state.example, list(state.places), state.hints
        is_shown = state.phase != "open" if answer is None else answer
        has_hint = hints + 1 < len(PERCENT_AFTER_HINTS)
        helps = [_help_with(each, state) for each in state.hidden]
        pieces = pieces_of(example.code, state.places)
        return View(
            track=example.track,
            category=example.category,
            level=state.level,
            caption=example.caption if is_shown else masked(example.caption, names),
            pieces=[(text, names.index(name) if name else None) for text, name in pieces],
            wanted=replace(example.result, digest=""),
            helps=helps,
            hints=hints,
            points=0 if state.phase == "revealed" else state.points(hints),
            points_after_hint=state.points(hints + 1) if has_hint else None,
            tries=state.tries,
            tries_left=state.most_tries and state.most_tries - len(state.tries),
            phase=state.phase,
            solution=state.hidden if is_shown else None,
        )

    def outcome(self, state: State) -> Outcome | None:
        if state.phase == "open":
            return None
        won = state.phase == "won"
        return Outcome(
            won=won,
            score=state.points(state.hints) if won else 0,
            figures={"hints": state.hints, "tries": len(state.tries)},
            board=f"blanks-{state.example.track}" if won else None,
        )

    def _judged(self, state: State, typed: Mapping[str, str]) -> Answer:
        track = runner_of(state.example)
        answers = [judge.name_in(track, answer) for answer in typed.values()]
        if any(list(each.answers) == answers for each in state.tries):
            raise BlanksError("repeat", _("You have already tried that."))
        if len(state.tries) >= MOST_TRIES:
            raise BlanksError("tries", _("That is enough tries: have a look at the answer."))
        verdict = judge.judge(track, state.example.code, typed, state.places)
        return Answer(answers, verdict.verdict, verdict.code, verdict.gave)


def _help_with(hidden: Hidden, state: State) -> Help:
    """If masking leaves nothing of the summary, the first hint gives the name's shape."""
    summary = masked(hidden.summary, state.places) if state.hints >= 1 else None
    is_empty = summary is not None and not says_enough(summary)
    return Help(
        length=len(hidden.name) if state.level == "easy" or is_empty else None,
        summary=None if is_empty else summary,
        first_letter=hidden.name[0] if state.hints >= 2 else None,
        choices=hidden.choices if state.hints >= 3 else [],
        last_letter=hidden.name[-1] if is_empty else None,
    )


def read_move(sent: Json) -> Hint | Reveal | Unjudged:
    try:
        move: Hint | Reveal | Unjudged = convert(sent, Hint | Reveal | Unjudged)
    except ValueError:
        raise no_move() from None
    return move


def no_move() -> BlanksError:
    return BlanksError("move", _("That is not a move in this exercise."))


GAME = JsonGame(Blanks())
RULES = (GAME,)  # These are all its versions, oldest first.

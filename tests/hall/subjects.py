"""For each game, what the conformance suite needs in order to play it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.algeble.settings import settings_for
from puzzlehall.blanks import game as blanks
from puzzlehall.blanks.course import game as learn
from puzzlehall.blanks.course.lessons import Exercise
from puzzlehall.blanks.examples import Blank, Example, Result
from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.factorise import falling, levels
from puzzlehall.divisor.world import Settings
from puzzlehall.rules import as_json
from tests.algeble.support import entry_for
from tests.divisor.support import calm_moves


@dataclass
class Subject:
    settings: dict
    moves: Callable  # of a whole winning game, from its stored play
    secrets: Callable  # texts that its player must not see while it is open


def algeble_moves(play):
    targets, result = play.puzzle["targets"], play.puzzle["result"]
    return [
        *({"kind": "entry", "text": entry_for(target, 9)} for target in targets[:2]),
        {"kind": "begin-guessing"},
        {"kind": "guess", "text": str(targets[0])},
        {"kind": "guess", "text": str(result)},
    ]


def junior_moves(play):
    entry = {"kind": "entry", "text": entry_for(play.puzzle["targets"][0], 5)}
    return [
        entry,
        {"kind": "begin-guessing"},
        {"kind": "guess", "text": str(play.puzzle["result"])},
    ]


SORTED = Example(
    *("0" * 12, "python", "Lists and tuples", "The numbers, sorted.", "sorted([3, 1, 2])", ""),
    Result("[1, 2, 3]"),
    {"sorted": Blank("sorted", [0], sharp=True)},
)
NOTES = {"sorted": {"summary": "Gives a sorted list.", "rivals": ["sum", "set", "str"]}}


def exercise_at(level):
    return blanks.GAME.read_settings(SUBJECTS["blanks"].settings | {"level": level})


def right_answer_to(play):
    """Returns what a page sends to win a course's exercise."""
    exercise, order = learn.GAME.read_settings(play.settings).exercise, play.puzzle["order"]
    places = [str(order.index(at)) for at in range(len(order))]
    kinds = {"predict": places[:1], "order": places, "write": [exercise.whole]}
    return kinds.get(exercise.kind, exercise.answers)


COUNTING = Exercise("Put them in order.", "print(«sorted»([3, 1, 2]))")

SUBJECTS = {
    "learn": Subject(
        settings=as_json(
            learn.Settings("python", "lists", COUNTING, [learn.Help("Sorts.", ["sum"])])
        ),
        moves=lambda _play: [
            {"kind": "hint"},
            {"kind": "answer", "answers": ["max"]},
            {"kind": "answer", "answers": ["sorted"]},
        ],
        secrets=lambda _play: ["sorted"],
    ),
    # Its page runs the game, so the seed is no secret.
    "divisor": Subject(
        settings=asdict(Settings(numbers=(2,))),
        moves=lambda play: [replay_by_bot(Settings(**play.settings), play.seed).as_json()],
        secrets=lambda _play: [],
    ),
    "factorise": Subject(
        settings=asdict(ONE_NUMBER := levels.FallingSettings(numbers=((66,),))),
        moves=lambda play: [falling.replay_by_bot(ONE_NUMBER, play.seed).as_json()],
        secrets=lambda _play: [],
    ),
    "calm": Subject(asdict(levels.Settings(7)), calm_moves, lambda play: [str(play.seed)]),
    "blanks": Subject(
        settings={"level": "easy", "example": asdict(SORTED), "notes": NOTES},
        moves=lambda _play: [
            {"kind": "hint"},
            {"kind": "answer", "answers": ["max"]},
            {"kind": "hint"},
            {"kind": "answer", "answers": ["sorted"]},
        ],
        secrets=lambda _play: ["sorted"],
    ),
    "equation": Subject(
        settings={"length": 8, "mode": "classic", "commuting": True},
        moves=lambda play: [
            {"kind": "entry", "text": text} for text in ("10+0=5+5", play.puzzle["secret"])
        ],
        secrets=lambda play: [play.puzzle["secret"], play.puzzle_key, str(play.seed)],
    ),
    "junior": Subject(
        settings=asdict(JuniorSettings()),
        moves=junior_moves,
        secrets=lambda play: [play.puzzle["secret"], play.puzzle_key, str(play.seed)],
    ),
    "algeble": Subject(
        settings=asdict(settings_for("variant", 9)),
        moves=algeble_moves,
        secrets=lambda play: [
            *(play.puzzle["secret"], play.puzzle_key, str(play.seed)),
            *(f": {number}," for number in (play.puzzle["result"], *play.puzzle["targets"][3:])),
            f": {play.puzzle['result']}}}",
        ],
    ),
}

"""For each game, what the conformance suite needs in order to play it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass

from puzzlehall.algeble.settings import settings_for
from tests.algeble.support import entry_for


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


SUBJECTS = {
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

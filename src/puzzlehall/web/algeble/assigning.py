"""Algeble in an assignment."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from puzzlehall import chance
from puzzlehall.algeble import wording
from puzzlehall.algeble.clues import marks_for
from puzzlehall.algeble.game import View
from puzzlehall.algeble.gameseed import SEEDS
from puzzlehall.algeble.puzzles import from_list
from puzzlehall.algeble.settings import RANGES, Settings
from puzzlehall.hall.models import Play
from puzzlehall.hall.school.assignments import MOST_TASKS, Puzzle
from puzzlehall.hall.school.results import Try
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext
from puzzlehall.protocol import Refusal
from puzzlehall.web.algeble import tiles
from puzzlehall.web.algeble.forms import CustomGame
from puzzlehall.web.assigning import Assigning, Part

_POOL = 200  # of the teacher's equations, for a puzzle's variants
_REFUSALS = {
    "value": _("Does not equal the target"),
    "length": _("Wrong length"),
    "redundancy": _("A redundant part, such as +0 or *1"),
    "operator": _("A misplaced or missing operator"),
    "leading-zero": _("A leading zero"),
    "division-by-zero": _("Division by zero"),
    "character": _("A character that is not in the game"),
    "guess": _("A guess that is not from 100 to 999"),
    "repeated-guess": _("A repeated guess"),
}


class AlgeblePart(CustomGame, Part):
    folded = (
        "pasted",
        "file",
        *(name for name in wording.SETTINGS if name not in RANGES),
    )
    folded_title = gettext_lazy("Your own equations, and more settings")

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request, Settings(), **options)
        del self.fields["source"]  # pupils can play the hall's own lists, so those are no secret
        for name in RANGES:
            self.fields[name].help_text = ""
        self.fields["count"] = forms.IntegerField(
            label=_("Puzzles"),
            min_value=1,
            max_value=MOST_TASKS,
            required=False,
            widget=forms.NumberInput({"placeholder": 1}),
        )
        self.fields["pasted"].label = _("Your own equations")
        self.fields["pasted"].help_text = _(
            "One a line, such as 3+807-45 = 765. All are set, unless you ask for fewer puzzles."
        )

    def puzzles(self, earlier: Sequence[Puzzle]) -> list[Puzzle]:
        own = self._own_secrets()
        count = self.cleaned_data["count"] or min(len(own), MOST_TASKS + 1) or 1
        if not own:
            return [_puzzle(self.settings, chance.new_seed(SEEDS)) for _each in range(count)]
        if len(own) < count:
            message = _("You ask for {count} puzzles, and your list has only {own}.")
            raise Refusal("count", message.format(count=count, own=len(own)))
        return [
            _puzzle(
                *from_list(replace(self.settings, length=len(secret)), [secret], chance.new_seed()),
                [each for each in own if len(each) == len(secret)][:_POOL],
            )
            for secret in own[:count]
        ]

    def keep_uploads(self) -> None:
        if self.is_bound:
            self.full_clean()
            with self.showing_refusals("file"):
                self.text_of_list("own")

    def _own_secrets(self) -> list[str]:
        try:
            found = self.equations("own")
        except Refusal as refusal:
            raise Refusal("file", refusal.message) from None
        if found.rejected:
            raise Refusal("pasted", " ".join(map(str, found.rejected[:5])))
        return found.accepted


def _puzzle(settings: Settings, seed: int, pool: Sequence[str] = ()) -> Puzzle:
    return Puzzle("algeble", wording.title_of(settings), asdict(settings), seed, pool)


class AlgebleAssigning(Assigning):
    part = AlgeblePart
    mistakes_title = _("Refused entries")

    def mark(self, latest: Try) -> str:
        if not latest.figures:
            moves = ngettext("{count} move", "{count} moves", latest.move_count)
            return moves.format(count=latest.move_count)
        words = [wording.rounds(latest.figures["rounds"])]
        words += [wording.guesses(latest.figures["guesses"])] * (latest.figures["guesses"] > 1)
        return ", ".join(words + [_("hint")] * ("hint" in latest.slips))

    def mistakes(self, tried: Try) -> Counter[str]:
        return Counter({_REFUSALS[code]: n for code, n in tried.slips.items() if code in _REFUSALS})

    def moves(self, play: Play) -> Iterator[tuple[int, str, str]]:
        for made in play.moves:
            match made["move"]:
                case {"kind": "entry", "text": text}:
                    yield made["millis"], text, marks_for(play.puzzle["secret"], text)
                case {"kind": "guess", "text": text}:
                    is_right = int(text) == play.puzzle["result"]
                    yield made["millis"], text, _("right") if is_right else _("wrong")
                case {"kind": "surrender"}:
                    yield made["millis"], "", _("gave up")

    def record(self, play: Play, view: View) -> dict[str, Any]:
        return {"secret": tiles.secret_of(view), "rows": list(map(tiles.row_of, view.clues))}

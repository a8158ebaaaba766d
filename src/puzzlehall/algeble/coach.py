"""The coach: a review of a finished game, and hints for an open one. A worker does the sums."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from puzzlehall.algeble.game import View
from puzzlehall.chance import Stream
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext
from puzzlehall.protocol import Json, Refusal
from puzzlehall.workers import Pool

HINTS = {
    "results": _("How many results are left?"),
    "entry": _("Suggest an entry"),
    "recipe": _("Help me make the target"),
}
SCORES_EXPLAINED = _(
    "Skill is how much an entry was expected to tell, where the solver's scores 100. Luck is how "
    "kind its marks were, where 50 is the usual."
)

SECONDS = 60  # for one job
_pool = Pool("puzzlehall.algeble.coach_jobs", queue=19, nice=10, reserved=1)


@dataclass(frozen=True)
class Round:
    """What a round left. Once the result is certain, there is nothing to suggest or score."""

    secrets: int
    results: int
    suggestion: str | None = None
    skill: int | None = None  # what the entry was expected to tell, in percent of the solver's
    luck: int | None = None  # the percentage of secrets against which it would have told less


@dataclass(frozen=True)
class Review:
    secrets: int  # before any clue
    results: int
    rounds: Sequence[Round]
    odds: float  # that the true result had, after the last clue

    @classmethod
    def of(cls, fields: Json) -> "Review":
        nested: Json = {"rounds": [Round(**each) for each in fields["rounds"]]}
        return cls(**fields | nested)

    @property
    def certain_at(self) -> int | None:
        """The round, from 1, after which one result was left."""
        return next((n for n, each in enumerate(self.rounds, 1) if each.results == 1), None)

    @property
    def skill(self) -> int | None:
        return _mean([each.skill for each in self.rounds if each.skill is not None])

    @property
    def luck(self) -> int | None:
        return _mean([each.luck for each in self.rounds if each.luck is not None])

    @property
    def verdict(self) -> str:
        if not self.certain_at:
            sentence = _(
                "Your clues left {results} results, and the true one had {odds} of the odds."
            )
            left = self.rounds[-1].results if self.rounds else self.results
            return sentence.format(results=left, odds=f"{100 * self.odds:.3g}%")
        if spare := len(self.rounds) - self.certain_at:
            sentence = ngettext(
                "The result was certain after round {round}, and you played one more.",
                "The result was certain after round {round}, and you played {spare} more.",
                spare,
            )
        else:
            sentence = _("The result was certain after round {round}, which is where you stopped.")
        return sentence.format(round=self.certain_at, spare=spare)


def review(view: View) -> Review:
    return Review.of(_ask("review", view, secret=view.secret, result=view.result))


def hints_for(view: View) -> dict[str, str]:
    """The kinds of hint that make sense now."""
    return {kind: label for kind, label in HINTS.items() if view.target or kind == "results"}


def hint(kind: str, view: View) -> tuple[str, str]:
    """A sentence, and the entry that it names, if any."""
    if kind not in hints_for(view):
        raise Refusal("hint", _("There is no such hint now."))
    if kind == "recipe":
        assert view.target
        return recipe_for(view.target, view.settings.length)
    if kind == "entry":
        entry = _ask("entry", view, target=view.target)
        return _("Try {entry}.").format(entry=entry), entry
    count = len(set(_ask("results", view, target=view.target)) - set(view.guesses))
    sentence = ngettext(
        "Only one result still fits: you can work it out.", "{count} results still fit.", count
    )
    return sentence.format(count=count), ""


def recipe_for(target: int, length: int) -> tuple[str, str]:
    """A way to make any target, which a young player can use again."""
    stream = Stream(target, "recipe")
    # The total must have four digits.
    numbers = [
        stream.pick(range(1000, 9000) if length == 9 else range(max(100, 1000 - target), 1000))
    ]
    numbers += [2 + stream.below(8)] * (length == 10)
    total = target + sum(numbers)
    entry = "-".join(map(str, [total, *numbers]))
    sentence = _(
        "Add to the target, then take the same away. {addition} is {total}, so try {entry}."
    )
    addition = " + ".join(map(str, [target, *numbers]))
    return sentence.format(addition=addition, total=total, entry=entry), entry


def _ask(task: str, view: View, **arguments: object) -> Any:
    job = {"task": task, "settings": asdict(view.settings), "clues": view.clues, **arguments}
    return _pool.run(job, seconds=SECONDS, megabytes=500, patience=5)


def _mean(scores: list[int]) -> int | None:
    return round(sum(scores) / len(scores)) if scores else None

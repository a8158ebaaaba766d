"""The coach: a review of a finished game, and hints for an open one. A worker does the sums."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from puzzlehall.algeble.clues import Clue
from puzzlehall.algeble.game import View
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.algeble.settings import Settings
from puzzlehall.chance import Stream
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy, ngettext, number, percent
from puzzlehall.protocol import Refusal
from puzzlehall.workers import Job, Pool

Result = TypeVar("Result")

HINTS = {
    "results": gettext_lazy("How many results are left?"),
    "entry": gettext_lazy("Suggest an entry"),
    "recipe": gettext_lazy("Help me make the target"),
}
SCORES_EXPLAINED = gettext_lazy(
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
            return sentence.format(results=left, odds=percent(number(100 * self.odds, ".3g")))
        if spare := len(self.rounds) - self.certain_at:
            sentence = ngettext(
                "The result was certain after round {round}, and you played one more.",
                "The result was certain after round {round}, and you played {spare} more.",
                spare,
            )
        else:
            sentence = _("The result was certain after round {round}, which is where you stopped.")
        return sentence.format(round=self.certain_at, spare=spare)


class ReviewGame(Job[Review]):
    settings: Settings
    clues: Sequence[Clue]
    secret: str
    result: int


class SuggestEntry(Job[str]):
    settings: Settings
    clues: Sequence[Clue]
    target: int


class ListResults(Job[list[int]]):
    """Lists the results that fit the clues, and the current target if there is one."""

    settings: Settings
    clues: Sequence[Clue]
    target: int | None


@dataclass(frozen=True)
class JuniorAdvice:
    results: list[int]
    entry: str = ""  # This and the easy entry are for the current target, if there is one.
    easy_entry: str = ""


class AdviseJunior(Job[JuniorAdvice]):
    settings: JuniorSettings
    clues: Sequence[Clue]
    target: int | None


class ReviewJunior(Job[Review]):
    settings: JuniorSettings
    clues: Sequence[Clue]
    result: int


def review(view: View) -> Review:
    """Reviews a game whose secret has been shown."""
    assert view.secret
    assert view.result
    if isinstance(view.settings, JuniorSettings):
        return call(ReviewJunior(view.settings, view.clues, view.result))
    return call(ReviewGame(view.settings, view.clues, view.secret, view.result))


def hints_for(view: View) -> dict[str, str]:
    """Returns the label of each kind of hint that makes sense now."""
    return {kind: str(label) for kind, label in HINTS.items() if view.target or kind == "results"}


def hint(kind: str, view: View) -> tuple[str, str]:
    """Returns a hint's sentence, and the entry that it names or else "". Raises a Refusal."""
    if kind not in hints_for(view):
        raise Refusal("hint", _("There is no such hint now."))
    if kind == "results":
        count = len(set(_results_in(view)) - set(view.guesses))
        sentence = ngettext(
            "Only one result still fits: you can work it out.", "{count} results still fit.", count
        )
        return sentence.format(count=count), ""
    settings, clues, target = view.settings, view.clues, view.target
    assert target
    if not isinstance(settings, JuniorSettings):
        if kind == "recipe":
            return recipe_for(target, settings.length)
        return suggesting(call(SuggestEntry(settings, clues, target)))
    advice = call(AdviseJunior(settings, clues, target))
    if kind == "recipe":
        sentence = _("One way to make {target} is {entry}.")
        return sentence.format(target=target, entry=advice.easy_entry), advice.easy_entry
    return suggesting(advice.entry)


def suggesting(entry: str) -> tuple[str, str]:
    return _("Try {entry}.").format(entry=entry), entry


def _results_in(view: View) -> list[int]:
    if isinstance(view.settings, JuniorSettings):
        return call(AdviseJunior(view.settings, view.clues, view.target)).results
    return call(ListResults(view.settings, view.clues, view.target))


def skill_of(bits: float, best: float) -> int:
    """Returns what an entry tells, in percent of the best. Only one as good as that gets 100."""
    return 100 if bits >= best else min(99, round(100 * bits / best)) if bits > 0 else 0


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


def call(job: Job[Result]) -> Result:
    """Has the coach's worker do a job."""
    return _pool.call(job, seconds=SECONDS, megabytes=500, patience=5)


def _mean(scores: list[int]) -> int | None:
    return round(sum(scores) / len(scores)) if scores else None

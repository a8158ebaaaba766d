"""Turns drafts into examples, by running them on the engines that must vouch for them."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from puzzlehall.blanks import fairness
from puzzlehall.blanks.examples import Draft
from puzzlehall.blanks.jobs import Claim, Confirm, ListNames, Verified, Verify
from puzzlehall.blanks.tracks import SECONDS, TRACKS, WOXI
from puzzlehall.i18n import gettext as _
from puzzlehall.workers import Job, Pool, Stopped

Item = TypeVar("Item")
Answer = TypeVar("Answer")


def verify(draft: Draft, pool: Pool) -> Verified:
    return next(verify_all([draft], pool))


def verify_all(drafts: list[Draft], pool: Pool, woxi: Pool | None = None) -> Iterator[Verified]:
    """Yields the outcome of each draft, in order. They must be of one track, whose pool this is.

    Wolfram Language runs on Woxi. Mathics3 must agree with a harvested example's result, and runs a
    pack's example by itself if Woxi cannot.
    """
    if drafts[0].track == "python":
        outcomes = _run(drafts, pool)
    else:
        outcomes = _seconded(drafts, _run(drafts, woxi or WOXI.pool, SECONDS), pool)
    for draft, outcome in zip(drafts, outcomes, strict=True):
        if draft.subject and outcome.example:
            if fairness.is_showable(outcome.example, outcome.titles.values(), outcome.value):
                yield replace(outcome, example=fairness.made_fair(outcome.example))
            else:
                yield Verified(fault=_("It has no result that can be shown in a few lines."))
        else:
            yield outcome


def _run(drafts: list[Draft], pool: Pool, seconds: float = 2 * SECONDS) -> list[Verified]:
    def faulty(stopped: Stopped) -> Verified:
        return Verified(fault=_("It is too slow.") if stopped.code == "time" else stopped.message)

    return list(_answers(Verify, drafts, pool, TRACKS[drafts[0].track].megabytes, seconds, faulty))


def _seconded(drafts: list[Draft], outcomes: list[Verified], mathics: Pool) -> list[Verified]:
    pairs = list(zip(drafts, outcomes, strict=True))
    claims = [
        Claim(draft.code, each.value) for draft, each in pairs if draft.subject and each.example
    ]
    agreed = _answers(Confirm, claims, mathics, WOXI.megabytes, 2 * SECONDS, lambda _stopped: False)
    seconded = []
    for draft, outcome in pairs:
        if not draft.subject:
            seconded.append(_from_either(draft, outcome, mathics))
        elif not outcome.example or next(agreed):
            seconded.append(outcome)
        else:
            seconded.append(Verified(fault=_("The two engines give different results.")))
    return seconded


def _from_either(draft: Draft, on_woxi: Verified, mathics: Pool) -> Verified:
    """Returns the outcome of a pack's example: Woxi's, unless only Mathics3 makes it playable."""
    if (on_woxi.example and on_woxi.example.blanks) or on_woxi.fault == _("It is too slow."):
        return on_woxi
    called = set(re.findall(r"(\w+)\[", draft.code)) & WOXI.call(ListNames()).allowed
    [on_mathics] = _run([draft], mathics)
    if not on_mathics.example:
        return on_woxi if on_woxi.example else on_mathics
    # Mathics3 would leave a function that it lacks unevaluated, and so give a false result.
    is_whole = called <= on_mathics.titles.keys()
    return on_mathics if is_whole and (on_mathics.example.blanks or on_woxi.fault) else on_woxi


def _answers(
    job_for: Callable[[list[Item]], Job[list[Answer]]],
    items: Sequence[Item],
    pool: Pool,
    megabytes: int,
    seconds: float,
    after: Callable[[Stopped], Answer],
) -> Iterator[Answer]:
    """Yields an answer for each item, from a job that may answer only the first few."""
    while items:
        try:
            job = job_for(list(items))
            answers = pool.call(job, seconds=seconds, megabytes=megabytes, patience=600)
        except Stopped as stopped:
            if len(items) > 1:  # Any of them may be the cause, so each is retried alone.
                for item in items:
                    yield from _answers(job_for, [item], pool, megabytes, seconds, after)
                return
            answers = [after(stopped)]
        yield from answers
        items = items[len(answers) :]

"""The small interface of a language, and the tasks that a worker does with any language."""

import hashlib
import re
import signal
import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import Protocol

from puzzlehall.blanks.engines.guard import install_audit_hook
from puzzlehall.blanks.examples import (
    MASK,
    NOTICES,
    Blank,
    BlanksError,
    Draft,
    Example,
    Result,
    Symbol,
    filled,
    mentions,
)
from puzzlehall.blanks.jobs import (
    Claim,
    Confirm,
    Documentation,
    Evaluate,
    FindPlaces,
    Harvest,
    LanguageJob,
    ListNames,
    Names,
    Verified,
    Verify,
)
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json
from puzzlehall.text import excerpt
from puzzlehall.workers import job_handler

SEED = 2017
LONGEST_CODE, LONGEST_TEXT, LARGEST_PICTURE = 2000, 400, 120_000
QUICK_SECONDS = 1.0  # This is CPU time, well within the deadline even on a busy machine.
BATCH_SECONDS = 0.5  # This is below QUICK_SECONDS, so a batch ends after an interrupted example.

_COMMONPLACE = re.compile(
    r"True|False|\{\}|\[\]|Indeterminate|[01](\.0?)?|np\.(True_|False_|\w+\([01](\.0)?\))"
)


@dataclass
class Reading:
    """What parsing finds, without evaluating anything."""

    # This maps every name, as it is written, to its offsets in the code.
    places: dict[str, list[int]] = field(default_factory=dict)
    # This maps the allowed symbols' names to their titles.
    titles: dict[str, str] = field(default_factory=dict)
    protected: set[str] = field(default_factory=set)  # These names are never blanked.


class Runner(Protocol):
    """What it takes to verify an example."""

    idle: str  # This names a function that returns its argument.

    def read(self, code: str) -> Reading:
        """Parses the code. Raises a BlanksError if it is malformed or has an impure symbol."""

    def evaluate(self, code: str, *, shown: bool = True) -> Result:
        """Returns the code's result, from a fixed seed and with no earlier definitions.

        With `shown=False` only the digest is needed, which saves drawing a picture.
        """

    def titles_in(self, code: str, reading: Reading) -> dict[str, str]:
        """Returns the reading's titles, with whatever only running the code can tell."""


class Language(Runner, Protocol):
    names: Names

    def harvest(self) -> tuple[Iterable[Symbol], Iterable[Draft]]: ...


def result_of(
    text: str, canonical: str, picture: str = "", largest: int = LARGEST_PICTURE
) -> Result:
    digest = hashlib.sha256(canonical.encode(errors="replace")).hexdigest()[:24]
    if len(picture) > largest:
        text, picture = NOTICES["picture"], ""
    return Result(
        "\n".join(excerpt(line, 2000) for line in text[:2000].split("\n")), picture, digest
    )


def failure(cause: str) -> Result:
    return Result(excerpt(" ".join(cause.split()), 300))


def handler_for(
    language: Language, confirms: Callable[[Claim], bool] = lambda _claim: False
) -> Callable[[Json], Json]:
    """Returns the `work` function of a language's worker module."""

    @job_handler
    def work(job: LanguageJob) -> object:
        install_audit_hook()
        match job:
            case ListNames():
                return language.names
            case Harvest():
                symbols, drafts = language.harvest()
                return Documentation(list(symbols), list(drafts))
            case Verify(drafts):
                return list(batch_of(language, drafts))
            case Confirm(claims):
                return list(_confirmed(confirms, claims))
            case FindPlaces(code):
                return reading_of(language, code).places
            case Evaluate(code):
                reading_of(language, code)
                return language.evaluate(code)

    return work


def reading_of(language: Runner, code: str) -> Reading:
    if len(code) > LONGEST_CODE:
        raise BlanksError(
            "code", _("The code is over {limit:,} characters.").format(limit=LONGEST_CODE)
        )
    return language.read(code)


def _quick_result(language: Runner, code: str, *, shown: bool = True) -> Result:
    """Returns the code's result, or raises a BlanksError after QUICK_SECONDS of CPU time.

    Without the limit, a few slow examples would take a fifth of the catalog's build time.
    """
    began = time.process_time()
    with suppress(_Overrun), _alarm_after(QUICK_SECONDS):
        result = language.evaluate(code, shown=shown)
        if time.process_time() - began <= QUICK_SECONDS:
            return result
    raise BlanksError("code", _("It is too slow."))


class _Overrun(BaseException):
    """Interrupts slow code. An engine would catch an Exception as the code's own failure."""


@contextmanager
def _alarm_after(seconds: float) -> Iterator[None]:
    def ring(*_arguments: object) -> None:
        raise _Overrun

    if sys.platform == "win32":
        yield
        return
    signal.signal(signal.SIGPROF, ring)
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def batch_of(language: Runner, drafts: Iterable[Draft]) -> Iterator[Verified]:
    """Yields drafts' outcomes for BATCH_SECONDS. A fork for each would cost more than most do."""
    began = time.process_time()
    for draft in drafts:
        try:
            yield _verified(language, draft)
        except BlanksError as error:
            yield Verified(fault=error.message)
        if time.process_time() - began > BATCH_SECONDS:
            return


def _confirmed(confirms: Callable[[Claim], bool], claims: Iterable[Claim]) -> Iterator[bool]:
    """Yields for BATCH_SECONDS whether each claim holds. One that is slow to check does not."""
    began = time.process_time()
    for claim in claims:
        holds = False
        with suppress(_Overrun, BlanksError), _alarm_after(QUICK_SECONDS):
            holds = confirms(claim)
        yield holds
        if time.process_time() - began > BATCH_SECONDS:
            return


def _verified(language: Runner, draft: Draft) -> Verified:
    reading, result = reading_of(language, draft.code), _quick_result(language, draft.code)
    if not result.digest:
        raise BlanksError("code", _("It fails: {cause}").format(cause=result.shown_text))
    is_notice = result.text == NOTICES["picture"] or "-Graphics" in result.text
    if is_notice or not (result.picture or 0 < len(result.text) <= LONGEST_TEXT):
        raise BlanksError("code", _("It has no result that can be shown in a few lines."))

    def gives_the_same(code: str) -> bool:
        return _quick_result(language, code, shown=False).digest == result.digest

    def passes(name: str, answer: str) -> bool:
        return gives_the_same(filled(draft.code, reading.places, {name: answer}))

    if not gives_the_same(draft.code):
        raise BlanksError("code", _("Its result changes from run to run."))
    blanks, titles = {}, language.titles_in(draft.code, reading)
    for name, title in titles.items():
        shown = filled(draft.code, reading.places, {name: MASK}) + "\n" + result.text
        if name in reading.protected or mentions(shown, name) or passes(name, "nothingAtAll"):
            continue
        is_blunt = _COMMONPLACE.fullmatch(result.text) or passes(name, language.idle)
        blanks[name] = Blank(title, reading.places[name], sharp=not is_blunt)
    fields = draft.track, draft.category, draft.caption, draft.code, draft.subject
    return Verified(Example(draft.id, *fields, result, blanks), titles)

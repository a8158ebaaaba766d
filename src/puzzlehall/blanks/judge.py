"""Judges answers by running the code with them filled in."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Literal
from unicodedata import normalize

from puzzlehall.blanks.examples import (
    NOTICES,
    BlanksError,
    Places,
    Result,
    filled,
    impure,
    uses_numpy,
)
from puzzlehall.blanks.jobs import Evaluate, FindPlaces, ListNames, Names
from puzzlehall.blanks.tracks import TRACKS, WOXI, Track
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import gettext_lazy
from puzzlehall.text import excerpt, without_invisibles
from puzzlehall.workers import Busy, Stopped

LONGEST_NAME = 60

_MATHICS = TRACKS["wolfram"]
_REASONS = {
    "hidden": gettext_lazy("That is the hidden symbol."),
    "same": gettext_lazy("That gives the same result."),
    "different": gettext_lazy("That gives a different result."),
}


@dataclass(frozen=True)
class Verdict:
    verdict: Literal["right", "wrong"]
    code: str  # This is a key of _REASONS, or "failed".
    gave: Result | None = None  # This is None for the hidden symbols, which are not run.

    @property
    def reason(self) -> str:
        if self.code == "failed" and self.gave:
            return self.gave.shown_text
        return str(_REASONS.get(self.code, self.code))  # Format 1 stored the sentence itself.


def name_in(track: Track, typed: str) -> str:
    name = normalize("NFKC", without_invisibles(typed[:1000])).strip()
    if len(typed) > 1000 or len(name) > LONGEST_NAME or not re.fullmatch(track.name_pattern, name):
        raise BlanksError("not-a-name", _("Type one name in each blank, and nothing else."))
    return name


def judge(
    track: Track, code: str, typed: Mapping[str, str], places: Places | None = None
) -> Verdict:
    """Returns the verdict on `typed`, which maps each hidden symbol to its answer.

    An answer that cannot be evaluated raises a Refusal. Without `places`, the code is not from the
    catalog, so it is parsed and checked first. Both versions always run on the same engine.
    """
    answers = {hidden: name_in(track, answer) for hidden, answer in typed.items()}
    runners = [track, WOXI] if track == _MATHICS else [track]
    if places is None:
        if track == _MATHICS and _runs_on_woxi(code):
            runners.reverse()
        places = _places_in(runners[0], code, answers)
    if all(hidden == answer for hidden, answer in answers.items()):
        return Verdict("right", "hidden")
    others = [answer for hidden, answer in answers.items() if answer != hidden]
    track = _first_to_know(runners, code, others)
    wanted = _wanted(track, code)
    try:
        gave = _evaluated(track, filled(code, places, answers))
    except Stopped as stopped:
        if stopped.code == "time":
            # If the original is now too slow as well, the server is at fault, and this raises.
            _own_result(track, code)
        gave = result_after(stopped)
    if not gave.digest:
        return Verdict("wrong", "failed", gave)
    if gave.digest == wanted.digest:
        return Verdict("right", "same", gave)
    return Verdict("wrong", "different", gave)


def _places_in(track: Track, code: str, answers: Mapping[str, str]) -> Places:
    places = track.call(FindPlaces(code))
    for hidden in answers:
        if hidden not in places:
            message = _("The code has no symbol “{name}” to hide.")
            raise BlanksError("code", message.format(name=excerpt(hidden)))
    return places


def _runs_on_woxi(code: str) -> bool:
    try:
        _wanted(WOXI, code)
    except BlanksError:
        return False
    return True


def _first_to_know(runners: Sequence[Track], code: str, answers: Sequence[str]) -> Track:
    """Returns the first engine that can try these answers in this code, or raises a refusal."""
    for runner in runners:
        if _names_of(runner).allowed.issuperset(answers):
            if runner == WOXI != runners[0] and not _runs_on_woxi(code):
                break
            return runner
    for answer in answers:
        _require_allowed(list(map(_names_of, runners)), answer, uses_numpy(runners[0].name, code))
    message = _("This exercise runs on an engine that cannot try {names} in it.")
    raise BlanksError("unknown", message.format(names=", ".join(answers)))


def _require_allowed(engines: Sequence[Names], name: str, with_numpy: bool) -> None:
    if any(name in each.allowed for each in engines):
        return
    if any(name in each.forbidden for each in engines) or name.startswith("_"):
        raise impure(name)
    offered = (each.allowed if with_numpy else each.allowed - each.numpy for each in engines)
    folded = {each.lower(): each for each in sorted(frozenset[str]().union(*offered))}
    close = get_close_matches(name.lower(), folded, n=1, cutoff=0.75)
    message = _("{name} is unknown to this engine.").format(name=name)
    if close:
        message += " " + _("Did you mean {name}?").format(name=folded[close[0]])
    raise BlanksError("unknown", message)


@cache
def _names_of(track: Track) -> Names:
    try:
        return track.call(ListNames())
    except Stopped:
        raise Busy from None


def _own_result(track: Track, code: str) -> Result:
    """Returns the unblanked code's result, afresh, since the engine may have been upgraded."""
    try:
        wanted = _evaluated(track, code)
    except Stopped as stopped:
        wanted = result_after(stopped)
    if not wanted.digest:
        message = _(
            "The exercise's own code did not run, so this was not judged. {cause} Try again."
        )
        raise BlanksError("code", message.format(cause=wanted.shown_text))
    return wanted


_wanted = lru_cache(256)(_own_result)


def _evaluated(track: Track, code: str) -> Result:
    return track.call(Evaluate(code))


def result_after(stopped: Stopped) -> Result:
    """Returns what is shown for code whose worker was stopped."""
    return Result(NOTICES.get(stopped.code, stopped.message))

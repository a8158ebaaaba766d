"""Whether answers are right."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import Any, Literal
from unicodedata import normalize

from puzzlehall.blanks.examples import BlanksError, Places, Result, filled, impure
from puzzlehall.blanks.tracks import Track
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt, without_invisibles
from puzzlehall.workers import Busy, Stopped

LONGEST_NAME = 60


@dataclass(frozen=True)
class Verdict:
    verdict: Literal["right", "wrong"]
    reason: str
    gave: Result | None = None  # if the answers were evaluated


def name_in(track: Track, typed: str) -> str:
    name = normalize("NFKC", without_invisibles(typed[:1000])).strip()
    if len(typed) > 1000 or len(name) > LONGEST_NAME or not re.fullmatch(track.name_pattern, name):
        raise BlanksError("not-a-name", _("Type one name in each blank, and nothing else."))
    return name


def judge(
    track: Track, code: str, typed: Mapping[str, str], places: Places | None = None
) -> Verdict:
    """`typed` has an answer for each hidden symbol. What is not evaluated raises a Refusal.

    Without `places`, the code is not from the catalog, so it is parsed and checked first.
    """
    answers = {hidden: name_in(track, answer) for hidden, answer in typed.items()}
    if places is None:
        places = _places_in(track, code, answers)
    if all(hidden == answer for hidden, answer in answers.items()):
        return Verdict("right", _("That is the hidden symbol."))
    for hidden, answer in answers.items():
        if answer != hidden:
            _require_allowed(track, answer)
    wanted = _wanted(track, code)
    try:
        gave = _evaluated(track, filled(code, places, answers))
    except Stopped as stopped:
        if stopped.code == "time":
            _own_result(track, code)  # if that is too slow now as well, the server is to blame
        gave = Result(stopped.message)
    if not gave.digest:
        return Verdict("wrong", gave.text, gave)
    if gave.digest == wanted.digest:
        return Verdict("right", _("That gives the same result."), gave)
    return Verdict("wrong", _("That gives a different result."), gave)


def _places_in(track: Track, code: str, answers: Mapping[str, str]) -> Places:
    places: Places = _answer_to(track, "places", code)
    for hidden in answers:
        if hidden not in places:
            message = _("The code has no symbol “{name}” to hide.")
            raise BlanksError("code", message.format(name=excerpt(hidden)))
    return places


def _require_allowed(track: Track, name: str) -> None:
    allowed, forbidden = _names_of(track)
    if name in allowed:
        return
    if name in forbidden or name.startswith("_"):
        raise impure(name)
    folded = {each.lower(): each for each in sorted(allowed)}
    close = get_close_matches(name.lower(), folded, n=1, cutoff=0.75)
    message = _("{name} is unknown to this engine.").format(name=name)
    if close:
        message += " " + _("Did you mean {name}?").format(name=folded[close[0]])
    raise BlanksError("unknown", message)


@cache
def _names_of(track: Track) -> tuple[frozenset[str], frozenset[str]]:
    try:
        allowed, forbidden = track.ask("names")
    except Stopped:
        raise Busy from None
    return frozenset(allowed), frozenset(forbidden)


def _own_result(track: Track, code: str) -> Result:
    """From today's engine, which may not be the one that the exercise was made with."""
    try:
        wanted = _evaluated(track, code)
    except Stopped as stopped:
        wanted = Result(stopped.message)
    if not wanted.digest:
        message = _(
            "The exercise's own code did not run, so this was not judged. {cause} Try again."
        )
        raise BlanksError("code", message.format(cause=wanted.text))
    return wanted


_wanted = lru_cache(256)(_own_result)


def _evaluated(track: Track, code: str) -> Result:
    return Result(**_answer_to(track, "evaluate", code))


def _answer_to(track: Track, task: str, code: str) -> dict[str, Any]:
    answer = track.ask(task, code=code)
    if "fault" in answer:
        raise BlanksError("code", answer["fault"])
    found: dict[str, Any] = answer[task]
    return found

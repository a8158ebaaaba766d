"""Runs a course's code: Wolfram Language on Woxi, and Python in the sandbox."""

import re
from functools import lru_cache

from puzzlehall.blanks import sandbox
from puzzlehall.blanks.course.lessons import Exercise
from puzzlehall.blanks.examples import Result
from puzzlehall.blanks.jobs import Evaluate
from puzzlehall.blanks.judge import result_after
from puzzlehall.blanks.tracks import SECONDS, WOXI
from puzzlehall.workers import Busy, Stopped


def run(
    track: str, code: str, before: str = "", after: str = "", *, strict: bool = False
) -> Result:
    """Returns the code's result, which has no digest after an error. It may raise Busy.

    With `strict` it has a third of the time, and Python is told another date.
    """
    if track == "python":
        return sandbox.run(code, before=before, after=after, strict=strict)
    try:
        return WOXI.call(Evaluate(code), SECONDS / 3 if strict else SECONDS)
    except Stopped as stopped:
        return result_after(stopped)


@lru_cache(512)
def result_of(track: str, code: str, before: str = "", after: str = "") -> Result:
    """As `run`, for code that is known to work. If it fails, the server is to blame: Busy."""
    result = run(track, code, before, after)
    if not result.digest:
        raise Busy
    return result


def wanted_by(track: str, exercise: Exercise, case: int = 0) -> Result:
    """Returns what an exercise's right code gives. An error is given by its name alone."""
    if not exercise.fails:
        return result_of(track, exercise.whole, *exercise.cases[case])
    *printed, error = run(track, exercise.whole).text.split("\n")
    if not (name := re.search(r"\w+Error", error)):
        raise Busy
    return Result("\n".join([*printed, name[0]]))


def options_of(track: str, exercise: Exercise) -> list[Result]:
    """Returns a prediction's options, with the right one first.

    In Wolfram Language the wrong ones are code too, so that they can be pictures.
    """
    wrong = (
        Result(each.strip("\n")) if track == "python" else result_of(track, each)
        for each in exercise.wrong
    )
    return [wanted_by(track, exercise), *wrong]

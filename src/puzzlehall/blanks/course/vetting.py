"""Runs an exercise that a teacher has written, to find out whether pupils can be given it."""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from puzzlehall.blanks import sandbox_errors
from puzzlehall.blanks.course import running, writing
from puzzlehall.blanks.course.dealing import may_stand_for
from puzzlehall.blanks.course.lessons import Exercise
from puzzlehall.blanks.examples import NOTICES, BlanksError, Result
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt

LONGEST_RESULT, MOST_RESULT_LINES = 1000, 40


class Findings(NamedTuple):
    faults: Sequence[str]  # It may be stored only if there are none.
    result: Result | None = None  # This is what its code gave, which may be an error.
    warnings: Sequence[str] = ()


def vet(track: str, exercise: Exercise) -> Findings:
    """Checks an exercise from `writing.tidied`. It raises Busy if the engine is."""
    if fatal := list(writing.fatal_faults(exercise)):
        return Findings(fatal)
    faults, results = list(writing.faults_of_form(track, exercise)), []
    for number, case in enumerate(exercise.cases, start=1):
        try:
            results.append(result := running.run(track, exercise.whole, *case))
            fault = _fault_of_result(track, result) or _unsteadiness(
                result, running.run(track, exercise.whole, *case, strict=True)
            )
        except BlanksError as error:
            return Findings([error.message, *_open_marks(exercise), *faults])
        if fault:
            if len(exercise.cases) > 1:
                fault = _("Case {number}: {fault}").format(number=number, fault=fault)
            return Findings([fault, *_open_marks(exercise), *faults], result)
    # One is enough, and each further run could take its whole time limit.
    faults = faults or list(islice(_faults_of_wrong_answers(track, exercise, results[0]), 1))
    warnings = list(writing.warnings_about(track, exercise))
    if exercise.kind == "write" and len({each.digest for each in results}) < 2:
        warnings.append(
            _("A pupil could just print the result. Add cases that give different results.")
        )
    return Findings(faults, results[0], warnings)


def _fault_of_result(track: str, result: Result) -> str:
    if not result.digest:
        return _("The code does not run. {cause}").format(
            cause=sandbox_errors.translated(result.shown_text).rpartition("\n")[2]
        )
    if not result.text and not result.picture:
        if track == "python":
            return _("The code prints nothing. Answers are judged by what it prints, so add print.")
        return _("The code gives nothing to show. Does it end in a semicolon?")
    if track == "wolfram" and ("-Graphics" in result.text or result.text == NOTICES["picture"]):
        return _("Its result cannot be shown. It may be one picture, if that is not too large.")
    if len(result.text) > LONGEST_RESULT or result.text.count("\n") >= MOST_RESULT_LINES:
        message = _("Its result may have up to {lines} lines and {size:,} characters.")
        return message.format(lines=MOST_RESULT_LINES, size=LONGEST_RESULT)
    return ""


def _unsteadiness(result: Result, strictly: Result) -> str:
    if not strictly.digest:
        return _("The code is too slow for a whole class to run, or relies on today's date.")
    if strictly.digest != result.digest:
        return _("Its result changes from run to run, or with the date, so it cannot be judged.")
    return ""


def _open_marks(exercise: Exercise) -> Iterator[str]:
    for number, line in enumerate(exercise.whole.split("\n"), start=1):
        if "??" in line and exercise.kind != "blank":
            yield _("This kind of exercise has no blanks. Take the marks out of the code.")
            return
        if "??" in line:
            message = _("Line {line} has a stray ??. A blank needs one on each side.")
            yield message.format(line=number)


def _faults_of_wrong_answers(track: str, exercise: Exercise, wanted: Result) -> Iterator[str]:
    """Yields a sentence for each answer that is meant to be wrong, and would pass."""

    def passes(code: str) -> bool:
        try:
            return running.run(track, code, strict=True).digest == wanted.digest
        except BlanksError:
            return False

    for answer in exercise.answers:
        if passes(_with(exercise, "nothingAtAll", answer)):
            message = _("Any name would pass for “{text}”, since it does not change the result.")
            yield message.format(text=answer)
    if exercise.kind == "blank":
        yield from _faults_of_choices(track, exercise, wanted)
    elif exercise.kind == "predict":
        yield from _faults_of_options(track, exercise, wanted)
    elif exercise.kind == "order":
        lines = exercise.whole.split("\n")
        if lines != lines[::-1] and passes("\n".join(reversed(lines))):
            yield _("The lines give the same result backwards, so their order hardly matters.")


def _faults_of_choices(track: str, exercise: Exercise, wanted: Result) -> Iterator[str]:
    for choice, answer in product(exercise.wrong, exercise.answers):
        if not may_stand_for(track, choice, answer):
            continue
        try:
            gave = running.run(track, _with(exercise, choice, answer), strict=True)
        except BlanksError as error:
            if error.code == "impure":
                yield error.message
        else:
            if gave.digest == wanted.digest:
                yield _("The wrong choice “{text}” gives the right result.").format(text=choice)


def _with(exercise: Exercise, other: str, answer: str) -> str:
    """Returns the code with something else in place of one answer."""
    return exercise.filled([other if each == answer else each for each in exercise.answers])


def _faults_of_options(track: str, exercise: Exercise, wanted: Result) -> Iterator[str]:
    shown = {wanted.picture or wanted.text}
    for option in exercise.wrong:
        try:
            result = (
                Result(option) if track == "python" else running.run(track, option, strict=True)
            )
            fault = "" if track == "python" else _fault_of_result(track, result)
        except BlanksError as error:
            fault = error.message
        if fault:
            yield _("The wrong result “{text}”: {fault}").format(text=excerpt(option), fault=fault)
        elif (result.picture or result.text) in shown:
            message = _("The wrong result “{text}” is the same as the right one, or as another.")
            yield message.format(text=excerpt(option))
        else:
            shown.add(result.picture or result.text)

"""Finds what is wrong with an exercise or a course, by running all of its code."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

from puzzlehall.blanks.course import running
from puzzlehall.blanks.course.lessons import Exercise, Lesson
from puzzlehall.blanks.course.terms import is_operator, terms_in
from puzzlehall.blanks.examples import BlanksError, mentions
from puzzlehall.protocol import Refusal

# These suit a phone's screen.
WIDEST_LINE, MOST_LINES, LONGEST_RESULT, MOST_RESULT_LINES = 60, 14, 240, 12


def faults_of_lesson(track: str, lesson: Lesson, earlier: Sequence[Lesson]) -> Iterator[str]:
    """Yields a sentence for each fault. A term counts as taught once an example has shown it."""
    taught = {term for each in earlier for term in each.teaches}
    yield from (f"{term} is taught twice." for term in taught.intersection(lesson.teaches))
    for part in lesson.parts:
        for example in part.examples:
            if bool(running.run(track, example.code).digest) == example.fails:
                yield f"{example.code}: it gives {running.run(track, example.code).text}"
            with suppress(SyntaxError):  # An example may be there to show one.
                terms = terms_in(track, example.code)
                taught |= terms.intersection(lesson.teaches)
                yield from (f"{example.code}: {term} is untaught." for term in terms - taught)
        for exercise in part.exercises:
            faults = list(faults_of(track, exercise))
            if not faults:
                faults = [f"{term} is untaught." for term in _terms_of(track, exercise) - taught]
            yield from (f"{exercise.code}: {fault}" for fault in faults)
    yield from (f"No example shows {term}." for term in lesson.teaches.keys() - taught)
    if 2 * Counter(each.kind for each in lesson.exercises)["blank"] < len(lesson.exercises):
        yield "Fewer than half of its exercises are blanks."


def faults_of(track: str, exercise: Exercise) -> Iterator[str]:
    try:
        results = [running.run(track, exercise.whole, *case) for case in exercise.cases]
    except (Refusal, ValueError) as error:
        yield str(error)
        return
    if failed := [each for each in results if bool(each.digest) == exercise.fails]:
        yield f"It gives {failed[0].text}"
        return
    shown, lines = results[0], exercise.whole.split("\n")
    if not (shown.picture or shown.text) or "-Graphics" in shown.text:
        yield "It has no result that can be shown."
    if len(shown.text) > LONGEST_RESULT or shown.text.count("\n") >= MOST_RESULT_LINES:
        yield "Its result is too long."
    if len(lines) > MOST_LINES or max(map(len, lines)) > WIDEST_LINE:
        yield f"It is over {MOST_LINES} lines of {WIDEST_LINE} characters."
    if bool(exercise.answers) != (exercise.kind == "blank"):
        yield "Only a blank exercise has «marks», and it must."
    match exercise.kind:
        case "blank":
            yield from _faults_of_blanks(track, exercise)
        case "predict":
            options = {each.picture or each.text for each in running.options_of(track, exercise)}
            if not 3 <= len(options) == len(exercise.wrong) + 1 <= 4:
                yield "It needs two or three wrong options, all different from the right one."
        case "order":
            if not 3 <= len(lines) <= 7 or not all(lines):
                yield "It needs from 3 to 7 lines, with no empty one."
        case "write":
            if track != "python" or len({each.digest for each in results}) < 2:
                yield "It must be in Python, with cases that give different results."
            if not exercise.hint:
                yield "It needs a hint."


def _faults_of_blanks(track: str, exercise: Exercise) -> Iterator[str]:
    wanted, answers = running.wanted_by(track, exercise), exercise.answers
    rest = re.sub(r'"[^"]*"', "", " ".join(text for text, _blank in exercise.pieces))
    if len(answers) > 3:
        yield "It has over three blanks."
    for at, answer in enumerate(answers):
        if is_operator(track, answer):
            continue
        if not answer.isidentifier():
            yield f"{answer} is neither a name nor an operator."
        is_built_in = answer in terms_in(track, exercise.whole)
        is_named = f"`{answer}" in exercise.caption or (
            answer[0].isupper() and mentions(f"{exercise.caption[1:]} {wanted.text}", answer)
        )
        if is_built_in and (is_named or mentions(rest, answer)):
            yield f"{answer} is given away."
        nonsense = exercise.filled([*answers[:at], "nothingAtAll", *answers[at + 1 :]])
        if running.run(track, nonsense).digest == wanted.digest:
            yield f"{answer} has no effect on the result."
    for other in exercise.wrong if len(answers) == 1 else ():
        try:
            if running.run(track, exercise.filled([other])).digest == wanted.digest:
                yield f"{other} is right too."
        except BlanksError as error:
            yield f"{other} cannot be run: {error.message}"


def _terms_of(track: str, exercise: Exercise) -> set[str]:
    wholes = ("\n".join([before, exercise.whole, after]) for before, after in exercise.cases)
    return {term for code in wholes for term in terms_in(track, code)}

"""Prints a course's faults, for whoever is writing it.

Usage: python -m scripts.check_course TRACK [SLUG...]. Lessons that are named are also printed, with
the results that the engine gives.
"""

import contextlib
import io
import sys
from collections.abc import Iterator

from puzzlehall.blanks.course import running
from puzzlehall.blanks.course.lessons import Lesson, course
from scripts.course_faults import faults_of_lesson


def programs_in(lesson: Lesson) -> Iterator[tuple[str, str, str]]:
    """Yields each piece of code that a lesson runs, with the lines before and after it."""
    for part in lesson.parts:
        yield from ((example.code, "", "") for example in part.examples)
        yield from ((each.whole, *case) for each in part.exercises for case in each.cases)


def differences_from_cpython(lesson: Lesson) -> Iterator[str]:
    """The course's code is the project's own, so it may run in this process."""
    for code, before, after in programs_in(lesson):
        printed, error = io.StringIO(), ""
        with contextlib.redirect_stdout(printed):
            try:
                exec("\n".join([before, code, after]), {"__name__": "__main__"})
            except Exception as raised:
                error = "SyntaxError" if isinstance(raised, SyntaxError) else type(raised).__name__
        wanted = "\n".join(map(str.rstrip, printed.getvalue().expandtabs().split("\n"))).rstrip()
        gave = running.run("python", code, before, after).text
        output, _newline, last = gave.rpartition("\n")
        if not (output == wanted and f" {error}" in f" {last}" if error else gave == wanted):
            yield f"{code}: CPython gives {wanted!r} {error}, and the sandbox {gave!r}."


def faults_in(track: str, lesson: Lesson) -> list[str]:
    lessons = course(track)
    faults = list(faults_of_lesson(track, lesson, lessons[: lessons.index(lesson)]))
    return faults + list(differences_from_cpython(lesson) if track == "python" else ())


if __name__ == "__main__":
    track, *slugs = sys.argv[1:]
    for lesson in (each for each in course(track) if each.slug in slugs or not slugs):
        print(f"== {lesson.slug}: {len(lesson.exercises)} exercises")
        for code, before, after in programs_in(lesson) if slugs else ():
            result = running.run(track, code, before, after)
            shown = "(a picture)" if result.picture else result.text
            print(repr("\n".join(filter(None, [before, code, after]))), "→", repr(shown))
        for fault in faults_in(track, lesson):
            print("FAULT", fault.replace("\n", "⏎"))

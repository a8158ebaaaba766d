"""Joins what the courses teach to the symbols of the engines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from puzzlehall.blanks.course import lessons
from puzzlehall.blanks.course.lessons import Example, Lesson
from puzzlehall.blanks.course.terms import terms_in
from puzzlehall.blanks.examples import NUMPY, Symbol
from puzzlehall.blanks.rarity import rarity_of


def with_taught(track: str, symbols: Sequence[Symbol]) -> list[Symbol]:
    """Returns the symbols, with the course's summaries, and with an entry for each other term.

    A method that several common types have, such as `index`, gets an entry of its own. The course's
    summary may be about any of them, so it replaces none of theirs.
    """
    summaries = lessons.summaries(track)
    namesakes = defaultdict(list)
    for each in symbols:
        if is_taught(track, each):
            namesakes[each.name].append(each.title)
    matched = {title: name for name in namesakes if (title := _meant(track, name, namesakes[name]))}
    units = {term: lesson.unit for lesson in lessons.course(track) for term in lesson.teaches}
    joined = [
        replace(each, summary=summaries[each.name], category=each.category or units[each.name])
        if each.title in matched
        else each
        for each in symbols
    ]
    left = summaries.keys() - matched.values()
    return joined + [
        Symbol(term, term, "", summaries[term], "") for term in summaries if term in left
    ]


def _meant(track: str, name: str, titles: Sequence[str]) -> str | None:
    """Returns the title that a course means by a name: the name, or its commonest owner's."""
    if name in titles:
        return name
    least = min(rarity_of(track, [title]) for title in titles)
    commonest = [title for title in titles if rarity_of(track, [title]) == least]
    is_module = f"{name}.{name}" in titles  # A course's `random` is not `random.random`.
    return commonest[0] if len(commonest) == 1 and not is_module else None


def is_taught(track: str, symbol: Symbol) -> bool:
    return symbol.name in lessons.summaries(track) and not symbol.category.startswith(NUMPY)


def lesson_on(track: str, symbol: Symbol) -> Lesson | None:
    """Returns the lesson that teaches the symbol, if one does."""
    if not is_taught(track, symbol):
        return None
    return next(each for each in lessons.course(track) if symbol.name in each.teaches)


def examples_of(track: str, lesson: Lesson, term: str) -> Iterator[Example]:
    """Yields the lesson's worked examples that use the term, and that are meant to work."""
    for part in lesson.parts:
        yield from (
            each for each in part.examples if not each.fails and term in terms_in(track, each.code)
        )

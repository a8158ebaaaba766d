"""Finds what there is to translate: the messages in the source, and the courses' prose."""

import ast
import io
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

import puzzlehall
from puzzlehall.blanks import building, catalog, pack_files
from puzzlehall.blanks.course import lessons
from puzzlehall.blanks.course.translating import DOMAINS, paragraphs_of
from puzzlehall.blanks.engines.wolfram_chapters import CHAPTERS

SOURCE = Path(puzzlehall.__file__).parent
_KEYWORDS = {
    **DEFAULT_KEYWORDS,
    "gettext_lazy": None,
    "gettext_noop": None,
    "pgettext_lazy": DEFAULT_KEYWORDS["pgettext"],
}


def all_messages() -> Catalog:
    found = Catalog()
    for path in sorted([*SOURCE.rglob("*.py"), *SOURCE.rglob("*.html")], key=Path.as_posix):
        place = [(path.relative_to(SOURCE).as_posix(), 0)]
        for _line, message, comments, context in _messages_in(path):
            note = [" ".join(comments)] if comments else []
            found.add(message, locations=place, auto_comments=note, context=context)
    for topic, place in _topics():
        found.add(topic, locations=[(place, 0)], context="topic")
    return found


def course_messages() -> dict[str, Catalog]:
    """Returns each course's prose, by its domain. A text that both have goes with the first."""
    found: dict[str, Catalog] = {}
    for track, domain in DOMAINS.items():
        own = Catalog()
        for lesson in lessons.course(track):
            for text, note in _prose_of(lesson):
                for each in paragraphs_of(text):
                    if not any(each in earlier for earlier in (*found.values(), own)):
                        own.add(each, "", [(lesson.slug, 0)], ["prose"], [note])
        found[domain] = own
    return found


def _messages_in(path: Path) -> list:
    code = path.read_text(encoding="utf-8")
    if path.suffix == ".html":  # Django turns a template into Python, with stray indents.
        return _extracted("\n".join(map(str.lstrip, templatize(code).splitlines())))
    found = _extracted(code)
    # Before Python 3.12, Babel does not look inside f-strings.
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.FormattedValue):
            found += [(node.lineno, *rest) for _line, *rest in _extracted(ast.unparse(node.value))]
    return sorted(found, key=lambda each: (each[0], str(each[1])))


def _extracted(code: str) -> list:
    if not re.search(r"(gettext\w*|\b_)\(", code):
        return []
    file = io.BytesIO(code.encode())
    return list(extract("python", file, _KEYWORDS, ["Translators:"], strip_comment_tags=True))


def _topics() -> Iterator[tuple[str, str]]:
    """Yields the names that `topic_title` translates, each with where it is from."""
    for track in DOMAINS:
        for lesson in lessons.course(track):
            yield from ((each, f"blanks/course/{track}") for each in (lesson.unit, lesson.title))
    numpy = (SOURCE / "blanks/engines/python_docs.py").read_text(encoding="utf-8")
    pack = (SOURCE / "blanks/packs/python.txt").read_text(encoding="utf-8")
    for category in (
        *(catalog.BASICS, building.OTHERS, pack_files.HOSTS_CATEGORY, "Built-ins", *CHAPTERS),
        *re.findall(r'"(NumPy: [^"]+)"', numpy),
        *(draft.category for draft in pack_files.read_pack(pack)[0]),
    ):
        yield category, "blanks/catalog.py"


def _prose_of(lesson: lessons.Lesson) -> Iterator[tuple[str, str]]:
    """Yields each text, with a note that tells a translator what it is about."""

    def in_brief(code: str) -> str:
        return " ⏎ ".join(map(str.strip, code.strip().splitlines()))[:200]

    for term, summary in lesson.teaches.items():
        yield summary, f"summary of {term}"
    for part in lesson.parts:
        yield part.text, "lesson"
        for example in part.examples:
            yield example.note, f"note on: {in_brief(example.code)}"
        for exercise in part.exercises:
            yield exercise.caption, f"caption of: {in_brief(exercise.code)}"
            yield exercise.hint, "hint"
            yield exercise.why, "explanation"

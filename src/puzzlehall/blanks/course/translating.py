"""The courses' prose in the current language.

Each course has a gettext catalog, whose keys are its English paragraphs. So a play, which keeps a
copy of its exercise, is read in any language, and a text that has changed falls back to English.
"""

from puzzlehall import i18n
from puzzlehall.blanks.course.lessons import course
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.blanks.wording import topic_title

DOMAINS = {track: f"course-{track}" for track in sorted(TRACKS)}


def paragraphs_of(text: str) -> list[str]:
    return [each.replace("\n", " ") for each in text.strip().split("\n\n") if each]


def translation_of(paragraph: str) -> str | None:
    """Returns None if neither course has it in the current language."""
    key = paragraph.strip().replace("\n", " ")
    found = (i18n.lookup(domain, key) for domain in DOMAINS.values() if key)
    return next(filter(None, found), None)


def translated(paragraph: str) -> str:
    return translation_of(paragraph) or paragraph


def units() -> dict[str, str]:
    """Maps the title of each unit, in the current language, to the name by which it is stored."""
    return {topic_title(each.unit): each.unit for track in DOMAINS for each in course(track)}

"""Reads packs, which are plain text files of exercises. docs/blanks.md describes the format."""

import re
from itertools import groupby
from textwrap import dedent
from typing import NamedTuple

from puzzlehall.blanks.examples import Draft
from puzzlehall.blanks.tracks import TRACKS
from puzzlehall.i18n import gettext as _
from puzzlehall.text import excerpt, lines_of, without_invisibles

_SETTING = re.compile(r"\s*(track|category)\s*:(?!=)\s*(.*?)\s*", re.IGNORECASE)
_LONGEST_CATEGORY = 40

HOSTS_CATEGORY = "From the host"


class Fault(NamedTuple):
    line: int
    cause: str

    def __str__(self) -> str:
        return _("Line {line}: {cause}").format(line=self.line, cause=excerpt(self.cause, 300))


def read_pack(text: str) -> tuple[list[Draft], list[Fault]]:
    lines = [without_invisibles(line).replace("\xa0", " ").rstrip() for line in lines_of(text)]
    drafts, faults = [], []
    track, category = "", HOSTS_CATEGORY

    def is_code(numbered: tuple[int, str]) -> bool:
        line = numbered[1]
        return bool(line) and not _SETTING.fullmatch(line) and not line.startswith("```")

    for in_example, group in groupby(enumerate(lines, start=1), is_code):
        block = list(group)
        if in_example:
            draft = _draft_of(block, track, category)
            if draft.code and not track:
                faults.append(
                    Fault(draft.line, _("It needs “track: wolfram” or “track: python” above it."))
                )
            elif draft.code:
                drafts.append(draft)
            continue
        for number, line in block:
            if not (setting := _SETTING.fullmatch(line)):
                continue
            value = setting[2].strip("\"'")
            if setting[1].lower() == "track":
                track = next((name for name in TRACKS if value.lower().startswith(name)), "")
                if not track:
                    faults.append(Fault(number, _("The track is wolfram or python.")))
            elif value and value.isprintable() and len(value) <= _LONGEST_CATEGORY:
                category = value
            else:
                faults.append(Fault(number, _("A category has 1 to 40 printable characters.")))
    return drafts, faults


def _draft_of(block: list[tuple[int, str]], track: str, category: str) -> Draft:
    caption = []
    # Wolfram Language code can also start with #, so a caption needs a word or a space after it.
    while block and re.match(r"\s*#+(\s*$|\s*[^\W\d]|\s+[\d\"“])", block[0][1]):
        caption.append(block.pop(0)[1].strip().lstrip("#").strip())
    code = dedent("\n".join(line for _number, line in block))
    return Draft(track, category, " ".join(caption), code, line=block[0][0] if block else 0)

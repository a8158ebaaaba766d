"""Extracts usage texts and examples from the installed Mathics3's documentation."""

import re
from collections.abc import Collection, Iterator

from mathics.doc import doc_entries

from puzzlehall.blanks.engines.setting_up import Line, with_set_up

_USAGE = re.compile(r"(?s)<(d[td])>(.*?)(?=</?d[tdl]>)")
_NAME = re.compile(r"[A-Za-z$][A-Za-z0-9$]*")
_STRING = re.compile(r'"(?:\\.|[^"\\])*"')
_CHANGES = re.compile(
    r"(?<![=!<>])=(?![=!])|\+\+|--|\b(?:Set\w*|Clear\w*|\w+To|Unset|Protect|SeedRandom)\["
)


def prose(marked_up: str) -> str:
    text = re.sub(r"(?s)<url>\s*:(.*?):.*?</url>", r"\1", marked_up)
    text = re.sub(r"</?[a-z]+>|\\\n|(?<!\\)\$|(?<![a-z\\])'|(?<!\\)'(?![a-z])", "", text)
    text = re.sub(r"_\{(\w+)\}|(?<=[a-z])_(?=[0-9a-z])", r"\1", text)
    return " ".join(text.replace("\\dots", "…").replace("\\ldots", "…").replace("\\", "").split())


def usage_in(doc: str) -> str:
    return "\n".join("    " * (tag == "dd") + prose(text) for tag, text in _USAGE.findall(doc))


def examples_in(doc: str, built_in: Collection[str]) -> Iterator[tuple[str, str]]:
    """Yields each example's caption, and its code with the earlier lines that it needs."""
    items = doc_entries.parse_docstring_to_DocumentationEntry_items(
        doc, doc_entries.DocTests, doc_entries.DocTest, doc_entries.DocText
    )
    earlier: list[Line] = []
    caption = ""
    for item in items:
        if isinstance(item, doc_entries.DocText):
            paragraph = re.split(r"</dl>|\n\s*\n", item.text)[-1]
            caption = prose(paragraph).rstrip(":") if "reference.wolfram" not in paragraph else ""
            continue
        for test in item.tests:
            bare = _STRING.sub('""', test.test)
            variables = {name for name in _NAME.findall(bare) if name not in built_in}
            # The name on the left of `x = …` is set, not read.
            right_side = re.sub(r"^\w+ *:?=(?![=!.])", "", bare)
            reads = variables & set(_NAME.findall(right_side))
            if not (test.private or test.ignore or test.test.endswith(";")):
                is_apt = len(caption) < 160 and caption[:1].isupper()
                yield caption * is_apt, with_set_up(test.test, reads, earlier)
            if re.search(r"=\s*\.|\bClear", bare) and ";" not in bare.rstrip(";"):
                earlier = [each for each in earlier if not each.sets & variables]
            elif _CHANGES.search(bare) and not re.match(r"(Block|Module|With)\[", bare):
                assigned = {
                    name for name in _NAME.findall(bare.partition("=")[0]) if name in variables
                }
                earlier.append(Line(test.test, assigned, reads))
            if not test.test.endswith(";"):
                caption = ""

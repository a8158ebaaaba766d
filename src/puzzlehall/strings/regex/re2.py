"""Reads a pattern as RE2 does. Go, Kubernetes and Envoy use this syntax."""

import re
from math import inf

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.regex import mistakes, parsing, tree, unicode
from puzzlehall.strings.regex.classes import EVERYTHING, POSIX, posix
from puzzlehall.strings.regex.tree import Node

MOST_TURNS = 1000

_CONTROLS = {**parsing.CONTROLS, "a": "\a"}
_NAME_CATEGORIES = ("L", "Nl", "Mn", "Mc", "Nd", "Pc")
_FLAGS = re.compile(r"\(\?([imsU]*)(?:-([imsU]+))?([:)])")
_NAMED = re.compile(r"\(\?(?:P<|<(?![=!]))([^>]*)>")
_QUOTED = re.compile(r"\\Q(.*?)(?:\\E|\Z)", re.DOTALL)
_ANCHOR = re.compile(r"\\([AzbB])")
_SHORTHAND = re.compile(r"\\([dswDSW])")
_PROPERTY = re.compile(r"\\([pP])(?:\{(\^?)([^}]*)\}|([^{]))")
_POSIX = re.compile(r"\[:(\^?)(.*?):\]", re.DOTALL)
_OCTAL = re.compile(r"\\(0[0-7]{0,2}|[1-7][0-7]{1,2})")
_HEX = re.compile(r"\\x(?:([0-9A-Fa-f]{2})|\{([0-9A-Fa-f]+)\})")


class Parser(parsing.Parser):
    # RE2 reads a count with a leading zero, or with ten digits, as plain text.
    COUNTS = re.compile(r"\{(0|[1-9][0-9]{0,8})(?:(,)(0|[1-9][0-9]{0,8})?)?\}")
    LINE_ENDS = chars_in("\n")
    folding = "re2"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self._last_posix_end = text.rfind(":]")

    def group(self) -> list[Node]:
        start = self.at
        if found := self.match(_FLAGS):
            added, removed = found[1], found[2] or ""
            if found[3] == ":":
                return [self.body(start, added, removed)]
            self.flags = self.flags.union(added).difference(removed)
            return []
        if found := self.match(_NAMED):
            if not (found[1] and all(map(_suits_name, found[1]))):
                raise self.bad_part(_("bad group name in {written}"), start)
        elif self.text.startswith("(?", start):
            raise self.bad_group(start)
        else:
            self.at += 1
        return [self.body(start)]

    def escape(self) -> list[Node]:
        if found := self.match(_QUOTED):
            return [self.literal(char) for char in found[1]]
        if found := self.match(_ANCHOR):
            if found[1] in "Az":
                return [parsing.edge(EVERYTHING, start=found[1] == "A")]
            return [parsing.boundary(posix("word"), differ=found[1] == "b")]
        if self.text.startswith(r"\C", self.at):
            raise self.bad(_(r"\C matches one byte, and strings are made of characters"), self.at)
        chars = self._escaped_class(False)
        return [self.literal(self._char()) if chars is None else tree.Letter(chars)]

    def members(self, start: int, negated: bool) -> list[Chars]:
        members: list[Chars] = []
        while self.next_in_class(start) != "]" or not members:
            at = self.at
            chars = self._posix_class() or self._escaped_class(negated)
            if chars is None:
                first = last = self._char()
                if self.takes_hyphen():
                    self.next_in_class(start)
                    last = self._char()
                chars = self.span(first, last, at, negated)
            members.append(chars)
        self.at += 1
        return members

    def repeated(self, body: Node, fewest: int, most: float, start: int) -> Node:
        node = super().repeated(body, fewest, most, start)
        if (fewest > 1 or 1 < most < inf) and _turns(node) > MOST_TURNS:
            cause = _("RE2 allows at most {limit:,} turns, multiplied over nested repeats")
            raise self.bad(cause.format(limit=MOST_TURNS), start)
        return node

    def _posix_class(self) -> Chars | None:
        start = self.at
        if start >= self._last_posix_end or not (found := self.match(_POSIX)):
            return None
        if found[2] not in POSIX:
            raise self.bad_part(_("there is no POSIX class {written}"), start)
        return self._signed(posix(found[2]), bool(found[1]))

    def _escaped_class(self, negated: bool) -> Chars | None:
        """Reads an escape such as \\d or \\pL, if one comes next."""
        if found := self.match(_SHORTHAND):
            chars = {"d": posix("digit"), "s": chars_in("\t\n\f\r "), "w": posix("word")}
            return self._signed(chars[found[1].lower()], found[1].isupper())
        if not (found := self.match(_PROPERTY)):
            return None
        name, opposite = found[4] or found[3], (found[1] == "P") != bool(found[2])
        script = unicode.lookup("re2_scripts", name)
        if script and not (negated or opposite) and unicode.is_named_by(name):
            self.scripts.add(script)
        members = EVERYTHING if name == "Any" else script or unicode.lookup("re2_categories", name)
        if members is None:
            raise mistakes.unknown_property(found[0], found.start())
        return self._signed(members, opposite)

    def _signed(self, chars: Chars, opposite: bool) -> Chars:
        return parsing.all_but(self.cased(chars)) if opposite else self.cased(chars)

    def _char(self) -> str:
        """Reads one character, which may be written as an escape."""
        start = self.at
        if found := self.match(_OCTAL):
            return chr(int(found[1], 8))
        if (found := self.match(_HEX)) and (code := int(found[1] or found[2], 16)) < 0x110000:
            return chr(code)
        if self.text[start] != "\\":
            self.at += 1
            return self.text[start]
        char, self.at = self.text[start + 1 : start + 2], start + 2
        if char in _CONTROLS or (char and char.isascii() and not char.isalnum()):
            return _CONTROLS.get(char, char)
        raise self.bad_escape(start)


def _turns(node: Node) -> float:
    """Returns the greatest product of the counts of repeats that lie within one another."""
    within = max(map(_turns, node.parts), default=1)
    if isinstance(node, tree.Repeat):
        return within * max(1, node.fewest if node.most == inf else node.most)
    return within


def _suits_name(char: str) -> bool:
    if char.isascii():
        return char in posix("word")
    return any(char in (unicode.lookup("re2_categories", each) or "") for each in _NAME_CATEGORIES)

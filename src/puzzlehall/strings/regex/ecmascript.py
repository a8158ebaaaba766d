"""Reads a pattern as JavaScript does: with the u flag if it can, and otherwise by Annex B."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from math import inf

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.limits import Meter, StringsError
from puzzlehall.strings.regex import mistakes, parsing, tree, unicode, utf16
from puzzlehall.strings.regex.classes import posix
from puzzlehall.strings.regex.tree import Node
from puzzlehall.text import excerpt

_SPACES = chars_in("\t\n\v\f\r \xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff") | Chars(
    [(0x2000, 0x200B)]
)
_TABLES: dict[str, unicode.Table] = {
    "General_Category": "categories",
    "gc": "categories",
    "Script": "scripts",
    "sc": "scripts",
    "Script_Extensions": "extensions",
    "scx": "extensions",
}
# This finds the groups that capture. Its one group is "" for those that have no name.
_OPENING = re.compile(r"\\.|\[(?:\\.|[^]\\])*\]?|\((?:(?!\?)|\?<(?![=!]))((?<=<)[^>]*|)", re.DOTALL)
_LOOK = re.compile(r"\(\?(<?)([=!])")
_MODIFIERS = re.compile(r"\(\?([ims]*)(-[ims]*)?:")
_NAMED = re.compile(r"\(\?<([^>]*)>")
_ASCII_NAME = re.compile(r"[A-Za-z_$][A-Za-z0-9_$]*")
_NUMBERED_REFERENCE = re.compile(r"\\([1-9][0-9]*)")
_NAMED_REFERENCE = re.compile(r"\\k<([^>]*)>")
_SHORTHAND = re.compile(r"\\([dswDSW])")
_CONTROL = re.compile(r"\\c([A-Za-z])")
_HEX = re.compile(r"\\x([0-9A-Fa-f]{2})|\\u([0-9A-Fa-f]{4})|\\(0)(?![0-9])")
_PAIR = re.compile(r"\\u([dD][89abAB][0-9A-Fa-f]{2})\\u([dD][c-fC-F][0-9A-Fa-f]{2})")
_CODE_POINT = re.compile(r"\\u\{0*((?:10|[0-9A-Fa-f])?[0-9A-Fa-f]{1,4})\}")
_OCTAL = re.compile(r"\\([0-3][0-7]{0,2}|[4-7][0-7]?)")
_CLASS_CONTROL = re.compile(r"\\c([0-9_])")


def parsed(text: str) -> "Parser":
    strict = Parser(text)
    try:
        return strict.parse()
    except StringsError as error:
        if error.code != "pattern":
            raise
        refusal = error
    legacy = LegacyParser(text, strict.fault)
    try:
        return legacy.parse()
    except StringsError as error:
        # The reading that got further is more likely the one that was meant.
        raise (error if legacy.position(legacy.at) > strict.at else refusal) from None


class Parser(parsing.Parser):
    """Reads a pattern with the u flag."""

    COUNTS = re.compile(r"\{([0-9]+)(?:(,)([0-9]+)?)?\}")
    LINE_ENDS = chars_in("\n\r\u2028\u2029")
    ASSERTIONS: tuple[str, ...] = ("^", "$", r"\b", r"\B", "(?<=", "(?<!", "(?=", "(?!")
    folding: unicode.Folding = "unicode"

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.fault = 0  # This is where the pattern was refused, if it was.
        # A reference may come before its group, so the groups are counted first.
        names = [found[1] for found in _OPENING.finditer(text) if found[1] is not None]
        self.groups = len(names)
        self.numbers: dict[str, list[int]] = defaultdict(list)
        for number, name in enumerate(names, 1):
            if name:
                self.numbers[_unescaped(name)].append(number)
        self._opened = 0
        self._closed: set[int] = set()
        self._paths: dict[str, list[tuple[int, int]]] = {}  # These lead to each name's last group.
        self._looks: list[str] = []  # Each open lookaround is here as "=", "<!" or the like.
        self._meter = Meter(_("Expanding the backreferences"))

    def bad(self, cause: str, start: int) -> StringsError:
        self.fault = start
        return super().bad(cause, start)

    def can_repeat(self, start: int) -> bool:
        return not self.text.startswith(self.ASSERTIONS, start)

    def plain(self) -> Node:
        if not self.in_utf16 and self.text[self.at] in "]{}":
            raise self.bad_part(_("{written} needs a backslash before it"), self.at, 1)
        return super().plain()

    def group(self) -> list[Node]:
        start = self.at
        if found := self.match(_LOOK):
            self._looks.append(found[1] + found[2])
            body = self.body(start)
            self._looks.pop()
            return [tree.look(body, behind=bool(found[1]), positive=found[2] == "=")]
        if found := self.match(_MODIFIERS):
            flags = found[1] + (found[2] or "")
            if flags == "-" or len(set(flags)) < len(flags):
                raise self.bad_part(_("bad flags in {written}"), start)
            return [self.body(start, found[1], found[2] or "")]
        if found := self.match(_NAMED):
            self._declare(_unescaped(found[1]), start)
        elif self.text.startswith("(?", start):
            raise self.bad_group(start)
        else:
            self.at += 1
        self._opened = number = self._opened + 1
        body = self.body(start)
        self._closed.add(number)
        return [tree.Group(number, parts=(body,))]

    def escape(self) -> list[Node]:
        start = self.at
        if self.take(r"\b") or self.take(r"\B"):
            return [parsing.boundary(self.cased(posix("word")), differ=self.text[start + 1] == "b")]
        found = _NUMBERED_REFERENCE.match(self.text, start)
        if found and parsing.number(found[1]) <= self.groups:
            self.at = found.end()
            return [self._reference(int(found[1]))]
        if self.numbers and (found := self.match(_NAMED_REFERENCE)):
            if (name := _unescaped(found[1])) not in self.numbers:
                raise self.bad_part(_("{written} refers to no group"), start)
            # At most one group with this name has matched, and the others stand for nothing.
            return [tree.sequence(map(self._reference, self.numbers[name]))]
        member = self._member(negated=False, in_class=False)
        return [
            self.literal(member) if isinstance(member, str) else tree.Letter(self.cased(member))
        ]

    def members(self, start: int, negated: bool) -> list[Chars]:
        members = []
        while self.next_in_class(start) != "]":
            at = self.at
            ends = [self._member(negated=negated, in_class=True)]
            if self.takes_hyphen():
                self.next_in_class(start)
                ends.append(self._member(negated=negated, in_class=True))
            first, last = ends[0], ends[-1]
            if isinstance(first, str) and isinstance(last, str):
                members.append(self.span(first, last, at, negated))
                continue
            if len(ends) == 2 and not self.in_utf16:
                raise self.bad_part(_("the range {written} has a class at one end"), at)
            for each in ends + ["-"] * (len(ends) - 1):
                members.append(
                    self.span(each, each, at, negated) if isinstance(each, str) else each
                )
        self.at += 1
        return members

    def rare_escape(self, *, negated: bool, in_class: bool) -> str | Chars:
        """Reads one of the escapes whose meaning depends on the u flag."""
        start = self.at
        if found := self.match(mistakes.PROPERTY):
            chars, is_script = self.lookup(found)
            if found[0][1] == "P":
                return parsing.all_but(chars)
            if is_script and not negated and not any("!" in look for look in self._looks):
                self.scripts.add(chars)
            return chars
        if found := self.match(_CODE_POINT):
            return chr(int(found[1], 16))
        char = self.text[start + 1 : start + 2]
        if not char or char not in r"^$\.*+?()[]{}|/" + "-" * in_class:
            raise self.bad_escape(start)
        self.at += 2
        return char

    def lookup(self, found: re.Match[str]) -> tuple[Chars, bool]:
        """Returns the characters of a \\p{…}, and whether it is a script that names them."""
        kind, equals, name = found[1].rpartition("=")
        table = _TABLES.get(kind)
        if equals:
            chars = unicode.lookup(table, name) if table else None
        else:
            chars = unicode.lookup("categories", name) or unicode.lookup("binary", name)
        if chars is None:
            is_script = not equals and name in unicode.names_in("scripts")
            advice = _(r"Write \p{{Script={name}}} for the script.").format(name=name)
            position = self.position(found.start())
            raise mistakes.unknown_property(found[0], position, advice * is_script)
        return chars, table in ("scripts", "extensions") and unicode.is_named_by(name)

    def _member(self, *, negated: bool, in_class: bool) -> str | Chars:
        """Reads one character, or an escape that stands for a class of them."""
        start = self.at
        if self.text[start] != "\\":
            self.at += 1
            return self.text[start]
        if found := self.match(_SHORTHAND):
            kind = found[1].lower()
            chars = self.cased(
                _SPACES if kind == "s" else posix("digit" if kind == "d" else "word")
            )
            return parsing.all_but(chars) if found[1].isupper() else chars
        if not self.in_utf16 and (found := self.match(_PAIR)):
            return _paired(found)
        if found := self.match(_HEX):
            return chr(int(found[1] or found[2] or found[3], 16))
        if found := self.match(_CONTROL):
            return chr(ord(found[1]) % 32)
        if (char := self.text[start + 1 : start + 2]) in parsing.CONTROLS or char == "b":
            self.at += 2
            return parsing.CONTROLS.get(char, "\b")
        return self.rare_escape(negated=negated, in_class=in_class)

    def _declare(self, name: str, start: int) -> None:
        if not _is_identifier(name):
            raise self.bad_part(_("bad group name in {written}"), start)
        if name in self._paths:
            steps = zip(self._paths[name], self.path, strict=False)
            if not any(old[0] == new[0] and old[1] != new[1] for old, new in steps):
                raise self.bad_part(_("the name in {written} is already in use"), start)
        self._paths[name] = list(self.path)

    def _reference(self, number: int) -> Node:
        self._meter.spend()
        # A group that is not yet closed holds no text, except that a lookbehind runs backwards.
        if number not in self._closed and not any("<" in look for look in self._looks):
            return tree.EMPTY
        self.read.add(number)
        return tree.Reference(number, self._alike if "i" in self.flags else None, (0, inf), True)

    def _alike(self, char: str) -> Chars:
        return unicode.in_any_case(chars_in(char), self.folding)


class LegacyParser(Parser):
    """Reads a pattern without the u flag, given the position at which it is invalid with it."""

    ASSERTIONS = Parser.ASSERTIONS[:-2]  # A lookahead may be repeated.
    folding = "legacy"
    in_utf16 = True

    def __init__(self, text: str, reason: int) -> None:
        super().__init__(utf16.split(text))
        self._reason = reason
        self._seconds = [found.end() for found in utf16.PAIR.finditer(self.text)]

    def position(self, at: int) -> int:
        return at - bisect_right(self._seconds, at)

    @property
    def named(self) -> Chars:
        singles = "".join(chr(start) for start, stop in self.spans if stop == start + 1)
        return super().named | chars_in(utf16.joined(singles))

    def matcher(self, root: Node, search: bool) -> Callable[[str], object]:
        matches = super().matcher(root, search)
        return lambda text: matches(utf16.split(text))

    def members(self, start: int, negated: bool) -> list[Chars]:
        members = super().members(start, negated)
        if found := utf16.PAIR.search(self.text, start, self.at):
            self._warn_of_halves(found)
        return members

    def repeated(self, body: Node, fewest: int, most: float, start: int) -> Node:
        if found := utf16.PAIR.match(self.text, max(0, start - 2), start):
            self._warn_of_halves(found)
        return super().repeated(body, fewest, most, start)

    def rare_escape(self, *, negated: bool, in_class: bool) -> str:
        start = self.at
        char = self.text[start + 1 : start + 2]
        if not char or (char == "k" and self.numbers):
            raise self.bad_escape(start)
        if found := mistakes.PROPERTY.match(self.text, start):
            self.lookup(found)  # Nobody means \p{Punct} as plain text, so it is refused.
        if in_class and (found := self.match(_CLASS_CONTROL)):
            return chr(ord(found[1]) % 32)
        if found := self.match(_OCTAL):
            meaning = chr(int(found[1], 8))
            if in_class or char == "0":  # These could not be taken for a backreference.
                return meaning
        else:
            meaning = "\\" if char == "c" else char
            self.at += 1 if char == "c" else 2
        if char.isascii() and char.isalnum():
            message = _(
                "{written} at position {position} is read as the plain text “{meaning}”, because "
                "ECMAScript's u flag does not allow what is at position {reason}."
            )
            written = found[0] if found else "\\" + char
            self._warn(message, start, written, meaning=written if char == "c" else meaning)
        return meaning

    def _warn_of_halves(self, found: re.Match[str]) -> None:
        message = _(
            "{written} at position {position} is read as two halves, because ECMAScript's u flag "
            "does not allow what is at position {reason}."
        )
        self._warn(message, found.start(), utf16.joined(found[0]))

    def _warn(self, message: str, start: int, written: str, meaning: str = "") -> None:
        self.warn(
            message.format(
                written=excerpt(written),
                position=self.position(start),
                meaning=excerpt(meaning),
                reason=self._reason,
            )
        )


def _paired(found: re.Match[str]) -> str:
    return utf16.joined(chr(int(found[1], 16)) + chr(int(found[2], 16)))


def _unescaped(name: str) -> str:
    """Returns a group's name with its \\u escapes read."""
    if name.isascii() and "\\" not in name:
        return name
    escape = rf"{_CODE_POINT.pattern}|\\u([0-9A-Fa-f]{{4}})"
    return utf16.joined(re.sub(escape, lambda found: chr(int(found[1] or found[2], 16)), name))


def _is_identifier(name: str) -> bool:
    if name.isascii():
        return bool(_ASCII_NAME.fullmatch(name))
    first, rest = (unicode.lookup("binary", each) or "" for each in ("ID_Start", "ID_Continue"))
    return (name[0] in first or name[0] in "$_") and all(
        char in rest or char == "$" for char in name[1:]
    )

"""A pattern in any dialect, to be matched whole or searched for."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Protocol, get_args

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars
from puzzlehall.strings.limits import StringsError, too_deep
from puzzlehall.strings.regex import ecmascript, mistakes, python, re2
from puzzlehall.strings.regex.parsing import LONGEST
from puzzlehall.strings.regex.tree import Node
from puzzlehall.text import excerpt

Dialect = Literal["python", "ecmascript", "re2"]
DIALECTS: tuple[Dialect, ...] = get_args(Dialect)


class Reading(Protocol):
    """What one dialect makes of a pattern."""

    warnings: list[str]
    in_utf16: bool  # If true, its tree matches UTF-16 code units, and not characters.

    @property
    def named(self) -> Chars: ...

    def tree(self, alphabet: Chars, search: bool) -> Node: ...

    def matcher(self, root: Node, search: bool) -> Callable[[str], object]: ...


class Pattern:
    """A parsed regular expression. Making one raises StringsError if it is bad or too large.

    `flags` are those of a compiled `re.Pattern`. `warnings` describe the parts that probably do not
    mean what their writer meant.
    """

    def __init__(
        self, text: str, flags: int = 0, dialect: Dialect = "python", search: bool = False
    ) -> None:
        _check_arguments(text, flags, dialect)
        self.text, self.dialect, self.search = text, dialect, search
        try:
            self._reading = _read(text, flags, dialect)
        except StringsError as error:
            if error.code != "pattern":
                raise
            raise StringsError("pattern", error.message + self._other_dialects()) from None
        advice = self._other_dialects() if self._reading.warnings else ""
        self.warnings = tuple(warning + advice for warning in self._reading.warnings)
        if dialect != "re2":
            self.warnings += mistakes.posix_warnings(text)
        self.in_utf16 = self._reading.in_utf16

    @property
    def named(self) -> Chars:
        """The characters that the pattern names, other than in a negated class."""
        return self._reading.named

    def tree(self, alphabet: Chars) -> Node:
        """Returns the tree that matches the whole of each string that the pattern accepts."""
        return self._reading.tree(alphabet, self.search)

    def matcher(self, root: Node) -> Callable[[str], object]:
        """Returns a test of whether the pattern accepts a text in the alphabet of its tree."""
        return self._reading.matcher(root, self.search)

    def _other_dialects(self) -> str:
        """Returns a sentence to append that names the dialects which suit the pattern, if any."""
        others = []
        for dialect in DIALECTS:
            with suppress(StringsError):
                if dialect != self.dialect and not _read(self.text, 0, dialect).warnings:
                    others.append(dialect)
        if "re2" in others and mistakes.posix_warnings(self.text):
            others = ["re2"]
        if len(others) == 2:
            message = _("To use this syntax, choose the dialect “{one}” or “{other}”.")
            return " " + message.format(one=others[0], other=others[1])
        message = _("To use this syntax, choose the dialect “{dialect}”.")
        return " " + message.format(dialect=others[0]) if others else ""


def _check_arguments(text: str, flags: int, dialect: Dialect) -> None:
    if dialect not in DIALECTS:
        message = _("There is no dialect “{dialect}”. Choose one of these: {dialects}.")
        raise StringsError(
            "argument", message.format(dialect=excerpt(str(dialect)), dialects=", ".join(DIALECTS))
        )
    if flags and dialect != "python":
        message = _(
            "A compiled pattern is always in the dialect “python”. For “{dialect}”, give the "
            "pattern as text."
        )
        raise StringsError("argument", message.format(dialect=dialect))
    if len(text) > LONGEST:
        message = _("A pattern has at most {limit:,} characters.")
        raise StringsError("limit", message.format(limit=LONGEST))


def _read(text: str, flags: int, dialect: Dialect) -> Reading:
    try:
        if dialect == "python":
            return python.Parsed(text, flags)
        return ecmascript.parsed(text) if dialect == "ecmascript" else re2.Parser(text).parse()
    except RecursionError:
        raise too_deep() from None

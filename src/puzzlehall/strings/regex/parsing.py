"""The grammar that ECMAScript and RE2 share. Each of them adds its own groups and escapes.

A parser builds a tree over every character. `tree` then narrows that to an alphabet.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import inf
from typing import Self

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, Span, chars_in
from puzzlehall.strings.limits import StringsError, too_deep
from puzzlehall.strings.regex import backtracking, mistakes, placing, tree, unicode
from puzzlehall.strings.regex.classes import EVERYTHING
from puzzlehall.strings.regex.tree import Node

LONGEST = 100_000
DEEPEST = 100

CONTROLS = {"f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}

# A property has hundreds of ranges, and a pattern may use it thousands of times.
all_but = lru_cache(1024)(Chars.__invert__)
_common = lru_cache(1024)(Chars.__and__)

_MOST_WARNINGS = 5
_REPEATS = {"*": (0, inf), "+": (1, inf), "?": (0, 1)}
_NO_MINIMUM = re.compile(r"\{,[0-9]{1,9}\}")


class Parser(ABC):
    """Reads `text` from the position `at` onwards."""

    COUNTS: re.Pattern[str]  # This matches {2,5}. Its groups are the 2, the comma and the 5.
    LINE_ENDS: Chars
    folding: unicode.Folding
    in_utf16 = False

    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0
        self.flags: frozenset[str] = frozenset()
        self.warnings: list[str] = []
        self.spans: list[Span] = []  # These are the characters that the pattern names.
        self.scripts: set[Chars] = set()  # So are these.
        self.read: set[int] = set()  # These are the groups that it refers to.
        # This holds the start of each open group, and the number of its current branch.
        self.path: list[tuple[int, int]] = []
        self._stacked = 0

    @abstractmethod
    def group(self) -> list[Node]:
        """Reads what starts with an opening parenthesis."""

    @abstractmethod
    def escape(self) -> list[Node]:
        """Reads what starts with a backslash, outside a class."""

    @abstractmethod
    def members(self, start: int, negated: bool) -> list[Chars]:
        """Reads the inside of the class that opened at `start`, and its closing bracket."""

    def can_repeat(self, start: int) -> bool:
        """Returns whether a repeat may follow the term that starts at this position."""
        return True

    def repeated(self, body: Node, fewest: int, most: float, start: int) -> Node:
        if fewest > most:
            raise self.bad(_("the repeat's minimum is more than its maximum"), start)
        return tree.Repeat(fewest, most, self.take("?"), parts=(body,))

    def plain(self) -> Node:
        """Reads a character that stands for itself."""
        if found := _NO_MINIMUM.match(self.text, self.at):
            message = _("{written} at position {position} is read as plain text, not as a repeat.")
            self.warn(message.format(written=found[0], position=self.position(self.at)))
        self.at += 1
        return self.literal(self.text[self.at - 1])

    def position(self, at: int) -> int:
        """Returns the position to show for an index into `text`."""
        return at

    def parse(self) -> Self:
        self.root = self._branches()
        if self.at < len(self.text):
            raise self.bad(_("this ) closes no group"), self.at)
        return self

    @property
    def named(self) -> Chars:
        return Chars(self.spans + [span for script in self.scripts for span in script.spans])

    def tree(self, alphabet: Chars, search: bool) -> Node:
        root = _narrowed(self.root, alphabet, self.read)
        return placing.anywhere(root, alphabet) if search else placing.whole(root)

    def matcher(self, root: Node, search: bool) -> Callable[[str], object]:
        return partial(backtracking.matches, root)

    def body(self, start: int, added: str = "", removed: str = "") -> Node:
        """Reads the rest of the group that opened at `start`, with these flags changed."""
        outside = self.flags
        self.flags = outside.union(added).difference(removed)
        body = self._branches()
        if not self.take(")"):
            raise self.bad(_("this group has no closing )"), start)
        self.flags = outside
        return body

    def literal(self, char: str) -> Node:
        self.spans.append((ord(char), ord(char) + 1))
        return tree.Letter(self.cased(chars_in(char)))

    def span(self, first: str, last: str, start: int, negated: bool) -> Chars:
        """Returns the range of a class that was written from `start` up to here."""
        if first > last:
            raise self.bad_part(_("the range {written} is out of order"), start)
        span = ord(first), ord(last) + 1
        if not negated:
            self.spans.append(span)
        return Chars([span])

    def cased(self, chars: Chars) -> Chars:
        return unicode.in_any_case(chars, self.folding) if "i" in self.flags else chars

    def next_in_class(self, start: int) -> str:
        if self.at >= len(self.text):
            raise self.bad(_("this class has no closing ]"), start)
        return self.text[self.at]

    def takes_hyphen(self) -> bool:
        """Reads a hyphen, if one comes next and is not the last member of its class."""
        return not self.text.startswith("-]", self.at) and self.take("-")

    def take(self, text: str) -> bool:
        found = self.text.startswith(text, self.at)
        self.at += found * len(text)
        return found

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.at):
            self.at = found.end()
        return found

    def warn(self, message: str) -> None:
        if len(self.warnings) < _MOST_WARNINGS:
            self.warnings.append(message)

    def bad(self, cause: str, start: int) -> StringsError:
        return mistakes.bad(cause, self.position(start))

    def bad_part(self, cause: str, start: int, length: int = 0) -> StringsError:
        """Returns a refusal that quotes `length` characters from `start`, or all up to here."""
        written = self.text[start : start + length if length else self.at]
        return self.bad(cause.format(written=written), start)

    def bad_escape(self, start: int) -> StringsError:
        return self.bad_part(_("bad escape {written}"), start, 2)

    def bad_group(self, start: int) -> StringsError:
        length = 4 if self.text.startswith(("(?<", "(?P"), start) else 3
        return self.bad_part(_("this dialect has no group that starts {written}"), start, length)

    def _branches(self) -> Node:
        if len(self.path) > DEEPEST:
            raise too_deep()
        start = self.at
        branches: list[Node] = []
        while not branches or self.take("|"):
            self.path.append((start, len(branches)))
            branches.append(self._terms())
            self.path.pop()
        return tree.choice(branches)

    def _terms(self) -> Node:
        terms: list[Node] = []
        latest: list[Node] = []
        repeatable = False
        while (start := self.at) < len(self.text) and self.text[start] not in "|)":
            counts = self._counts()
            if counts is None:
                terms += (latest := self._atoms())
                repeatable = self.can_repeat(start)
                continue
            if not (terms and repeatable):
                raise self.bad(_("nothing to repeat"), start)
            # RE2's a*(?i)* nests repeats without nesting groups.
            self._stacked += not latest and isinstance(terms[-1], tree.Repeat)
            if self._stacked > DEEPEST:
                raise too_deep()
            terms[-1], repeatable = self.repeated(terms[-1], *counts, start), False
        return tree.sequence(terms)

    def _counts(self) -> tuple[int, float] | None:
        char = self.text[self.at]
        if char in _REPEATS:
            self.at += 1
            return _REPEATS[char]
        if char == "{" and (found := self.match(self.COUNTS)):
            most = found[3] if found[2] else found[1]
            return number(found[1]), number(most) if most else inf
        return None

    def _atoms(self) -> list[Node]:
        start, char = self.at, self.text[self.at]
        if char == "(":
            return self.group()
        if char == "\\":
            return self.escape()
        if char not in "[.^$":
            return [self.plain()]
        self.at += 1
        if char == "[":
            negated = self.take("^")
            members = set(self.members(start, negated))
            chars = self.cased(Chars(span for each in members for span in each.spans))
            return [tree.Letter(~chars if negated else chars)]
        if char == ".":
            return [tree.Letter(EVERYTHING if "s" in self.flags else ~self.LINE_ENDS)]
        return [edge(~self.LINE_ENDS if "m" in self.flags else EVERYTHING, start=char == "^")]


def number(digits: str) -> int:
    """Reads a count. All that have over 18 digits are alike, since no string is that long."""
    digits = digits.lstrip("0")
    return int(digits or 0) if len(digits) <= 18 else 10**18


@cache
def edge(stopper: Chars, *, start: bool) -> Node:
    """Returns the anchor that holds where no `stopper` comes before it, or else after it."""
    return tree.look(tree.Letter(stopper), behind=start, positive=False)


@cache
def boundary(word: Chars, *, differ: bool) -> Node:
    return tree.boundary(tree.Letter(word), differ=differ)


def _narrowed(root: Node, alphabet: Chars, read: set[int]) -> Node:
    """Returns the tree with only the alphabet's characters, and only the groups that are `read`."""

    @cache  # Anchors of one kind stay one node, so that a walk keeps one history for them all.
    def narrow(node: Node) -> Node:
        if isinstance(node, tree.Letter):
            return tree.letter(_common(node.chars, alphabet))
        parts = tuple(map(narrow, node.parts))
        match node:
            case tree.Choice():
                return tree.choice(parts)
            case tree.Repeat():
                within = parts[0].descendants() if read else ()
                groups = frozenset(each.number for each in within if isinstance(each, tree.Group))
                return tree.repeat(parts[0], node.fewest, node.most, node.lazy, forgets=groups)
            case tree.Look():
                return tree.look(parts[0], behind=node.behind, positive=node.positive)
            case tree.Group() if node.number in read and parts[0] is not tree.NOTHING:
                return tree.Group(node.number, parts=parts)
            case tree.Reference():
                return node
        return tree.sequence(parts)

    return narrow(root)

"""Reads a pattern with `re`'s own parser. That parser is private, so only this module uses it."""

import re
import sys
import warnings
from array import array
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from importlib import import_module
from math import inf
from threading import Lock
from typing import Any

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars, chars_in
from puzzlehall.strings.limits import too_deep
from puzzlehall.strings.regex import mistakes, placing, tree
from puzzlehall.strings.regex.mistakes import bad
from puzzlehall.strings.regex.parsing import DEEPEST, LONGEST
from puzzlehall.strings.regex.tree import EMPTY, NOTHING, Node

_parser, _compiler = import_module("re._parser"), import_module("re._compiler")
_NO_BOUNDARY_IN_EMPTY = re.fullmatch(r"\B", "") is not None  # This changed in Python 3.14.
_LOOKBEHIND = re.compile(r"\\.|\[\^?\]?(?:\\.|[^]\\])*\]|(\(\?<[=!])", re.DOTALL)
_HUGE_COUNT = re.compile(r"\{(?:[0-9]*,)?[0-9]{10}")
# Two threads in `catch_warnings` at once can leave every warning off for good.
_WARNINGS_LOCK = Lock()


class Parsed:
    """A pattern in Python's dialect. Making one raises StringsError if it is bad."""

    in_utf16 = False

    def __init__(self, text: str, flags: int) -> None:
        self.warnings: list[str] = []
        self.text = text
        try:
            with _WARNINGS_LOCK, warnings.catch_warnings(action="ignore"):
                self._parsed = _parser.parse(text, flags)
        except re.error as error:
            if found := mistakes.PROPERTY.match(text, error.pos or 0):
                raise mistakes.unknown_property(found[0], found.start()) from None
            raise bad(error.msg, error.pos or 0) from None
        except (OverflowError, ValueError) as error:
            huge = _HUGE_COUNT.search(text)
            raise bad(str(error), huge.start() if huge else 0) from None
        self._items = list(_items_in(self._parsed, 0))
        self._check_lookbehinds()

    @property
    def named(self) -> Chars:
        members = [item for item in self._items if item[0].name == "LITERAL"]
        for kind, value in self._items:
            if kind.name == "IN" and value[0][0].name != "NEGATE":
                members += value
        return _named_in(members)

    def tree(self, alphabet: Chars, search: bool) -> Node:
        read = {value for kind, value in self._items if kind.name == "GROUPREF"}
        read |= {value[0] for kind, value in self._items if kind.name == "GROUPREF_EXISTS"}
        reader, flags = _Reader(self._parsed.state, alphabet, read), self._parsed.state.flags
        if search:
            return placing.anywhere(reader.sequence(self._parsed, flags), alphabet)
        return reader.sequence(self._parsed, flags, first=True, last=True)

    def matcher(self, root: Node, search: bool) -> Callable[[str], object]:
        compiled: re.Pattern[str] = _compiler.compile(self._parsed)
        return compiled.search if search else compiled.fullmatch

    def _check_lookbehinds(self) -> None:
        asserts = (value for kind, value in self._items if kind.name in ("ASSERT", "ASSERT_NOT"))
        widths = [body.getwidth() for direction, body in asserts if direction < 0]
        for index, (fewest, most) in enumerate(widths):
            if fewest != most or most > LONGEST:
                places = [each.start() for each in _LOOKBEHIND.finditer(self.text) if each[1]]
                raise bad(_("a lookbehind needs a fixed width"), (*places[index:], 0)[0])


def _items_in(items: Any, depth: int) -> Iterator[Any]:
    if depth > DEEPEST:
        raise too_deep()
    for kind, value in items:
        yield kind, value
        within = value[1] if kind.name == "BRANCH" else value if type(value) is tuple else [value]
        for each in within:
            if isinstance(each, _parser.SubPattern):
                yield from _items_in(each, depth + 1)


def _named_in(members: Any) -> Chars:
    spans = [(value, value + 1) for kind, value in members if kind.name == "LITERAL"]
    return Chars(
        spans + [(value[0], value[1] + 1) for kind, value in members if kind.name == "RANGE"]
    )


class _Reader:
    """Turns the parser's items into tree nodes. `read` holds the groups that are referred to."""

    def __init__(self, state: Any, alphabet: Chars, read: set[int]) -> None:
        self.state, self.alphabet, self.read = state, alphabet, read
        self.any = tree.letter(alphabet)
        self.letters: dict[object, Node] = {}
        self.anchors: dict[object, Node] = {}
        self.foldings: dict[int, Callable[[str], Chars]] = {}

    def sequence(self, items: Any, flags: int, *, first: bool = False, last: bool = False) -> Node:
        """Returns the node for a run of items.

        `first` and `last` say that the run touches that end of the string, so ^ or $ holds there.
        """
        end = len(items) - 1
        return tree.sequence(
            [
                self.item(kind, value, flags, first and place == 0, last and place == end)
                for place, (kind, value) in enumerate(items)
            ]
        )

    def item(self, kind: Any, value: Any, flags: int, first: bool, last: bool) -> Node:
        match kind.name:
            case "LITERAL" | "NOT_LITERAL" | "ANY" | "IN":
                return self.letter(kind, value, flags)
            case "BRANCH":
                return tree.choice(
                    [self.sequence(each, flags, first=first, last=last) for each in value[1]]
                )
            case "SUBPATTERN":
                number, added, removed, items = value
                flags = _compiler._combine_flags(flags, added, removed)
                body = self.sequence(items, flags, first=first, last=last)
                is_read = number in self.read and body is not NOTHING
                return tree.Group(number, parts=(body,)) if is_read else body
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                fewest, most, items = value
                most = inf if most is _parser.MAXREPEAT else most
                body = self.sequence(items, flags)
                if kind.name == "POSSESSIVE_REPEAT":  # `re` also makes each turn of it atomic.
                    return _atomic(tree.repeat(_atomic(body), fewest, most))
                return tree.repeat(body, fewest, most, lazy=kind.name == "MIN_REPEAT")
            case "ATOMIC_GROUP":
                return _atomic(self.sequence(value, flags))
            case "ASSERT" | "ASSERT_NOT":
                body = self.sequence(value[1], flags)
                return tree.look(body, behind=value[0] < 0, positive=kind.name == "ASSERT")
            case "AT":
                if (first and "BEGINNING" in value.name) or (last and "END" in value.name):
                    return EMPTY
                return self.anchors.setdefault((value, flags), self.anchor(value.name, flags))
            case "GROUPREF":
                fewest, most = self.state.groupwidths[value]
                folding = self.foldings.setdefault(flags, partial(self.alike, flags))
                alike = folding if flags & re.IGNORECASE else None
                return tree.Reference(value, alike, (fewest, most if most < LONGEST else inf))
            case "GROUPREF_EXISTS":
                parts = tuple(self.sequence(each or [], flags) for each in value[1:])
                return tree.Conditional(value[0], parts=parts)
            case "FAILURE":
                return NOTHING
        raise bad(_("{name} is not supported").format(name=kind.name), 0)

    def anchor(self, name: str, flags: int) -> Node:
        """Returns the lookarounds that are equivalent to an anchor or a word boundary."""

        def before(node: Node, positive: bool = True) -> Node:
            return tree.look(node, behind=True, positive=positive)

        def after(node: Node, positive: bool = True) -> Node:
            return tree.look(node, positive=positive)

        newline = self.letter(_parser.LITERAL, ord("\n"), 0)
        stopper = self.any
        if flags & re.MULTILINE and "STRING" not in name:
            stopper = self.letter(_parser.NOT_LITERAL, ord("\n"), 0)
        if "BEGINNING" in name:
            return before(stopper, False)
        if "END" in name:
            end = after(stopper, False)
            if name == "AT_END" and not flags & re.MULTILINE and newline is not NOTHING:
                return after(tree.choice([end, tree.sequence([newline, end])]))
            return end
        category = [(_parser.CATEGORY, _parser.CATEGORY_WORD)]
        word = self.letter(_parser.IN, category, flags & ~re.IGNORECASE)
        differ = name == "AT_BOUNDARY"
        sides = tree.boundary(word, differ=differ)
        if differ or _NO_BOUNDARY_IN_EMPTY:
            return sides
        return tree.sequence([sides, after(tree.choice([before(self.any), self.any]))])

    def letter(self, kind: Any, value: Any, flags: int) -> Node:
        key = kind, tuple(value) if isinstance(value, list) else value, flags
        if key not in self.letters:
            members = value if kind.name == "IN" else [(kind, value)]
            if flags & re.IGNORECASE or {each.name for each, _ in members} - {"LITERAL", "RANGE"}:
                chars = self.matching(kind, value, flags)
            else:
                chars = _named_in(members) & self.alphabet
            self.letters[key] = tree.letter(chars)
        return self.letters[key]

    def matching(self, kind: Any, value: Any, flags: int) -> Chars:
        """Returns the alphabet's characters that match one item.

        It asks `re` itself, whose rules for letter case and categories have many special cases.
        """
        state = _parser.State()
        state.flags = flags
        one = _parser.SubPattern(state, [(kind, value)])
        run = _parser.SubPattern(state, [(_parser.MAX_REPEAT, (1, _parser.MAXREPEAT, one))])
        finder = _compiler.compile(run)
        return Chars(
            (start + found.start(), start + found.end())
            for start, text in self.texts
            for found in finder.finditer(text)
        )

    def alike(self, flags: int, char: str) -> Chars:
        """Returns the characters that a backreference which ignores case accepts for this one."""
        twins = re.compile(r"(?s)(.)\1", flags & (re.IGNORECASE | re.ASCII))
        similar = re.findall(re.escape(char), self.spelt_out, re.IGNORECASE)
        return chars_in("".join(each for each in similar if twins.match(char + each)))

    @cached_property
    def spelt_out(self) -> str:
        return "".join(self.alphabet)

    @cached_property
    def texts(self) -> list[tuple[int, str]]:
        codec = "utf-32-le" if sys.byteorder == "little" else "utf-32-be"
        return [
            (start, array("I", range(start, stop)).tobytes().decode(codec, "surrogatepass"))
            for start, stop in self.alphabet.spans
        ]


def _atomic(body: Node) -> Node:
    has_choices = any(
        isinstance(node, tree.Choice | tree.Repeat) and node.parts for node in body.descendants()
    )
    return tree.Atomic(parts=(body,)) if has_choices else body

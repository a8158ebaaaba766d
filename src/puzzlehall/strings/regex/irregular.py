"""Samples patterns that cannot be compiled exactly.

A looser pattern proposes strings, and a backtracking matcher decides which of them match.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import NamedTuple

from puzzlehall.chance import Stream
from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import Chars
from puzzlehall.strings.graph import END, State
from puzzlehall.strings.limits import Meter, StringsError
from puzzlehall.strings.regex import tree
from puzzlehall.strings.regex.tree import EMPTY, Node

TRIES = 10_000  # This many walks are tried for each sample.
SPARE = 12  # `re` can backtrack quickly over this many characters beyond the shortest match.


class _Edge(NamedTuple):
    """A tag that marks the start or the end of a group, or of a reference to that group."""

    number: int
    opens: bool
    reference: bool


def has_quirks(root: Node) -> bool:
    """Returns whether what the pattern matches may depend on the order in which `re` backtracks.

    Ordinary atomic groups do not count, because they are compiled exactly.
    """
    homes: dict[int, tuple[Node, ...]] = {}
    readers = []
    for node, around in _with_ancestors(root, ()):
        looks = tuple(each for each in around if isinstance(each, tree.Look))
        if isinstance(node, tree.Group):
            homes[node.number] = looks
        if isinstance(node, tree.Reference | tree.Conditional):
            readers.append((node.number, looks))
            inside = any(type(each) is tree.Group and each.number == node.number for each in around)
            if inside or any(look.behind for look in looks):
                return True
        if _may_idle(node):
            captures = any(isinstance(each, tree.Group) for each in node.descendants())
            if captures or any(isinstance(each, tree.Atomic) for each in around):
                return True
    return any(not set(homes.get(number, ())) <= set(looks) for number, looks in readers)


def safe_length(root: Node, shortest: int) -> int | None:
    """Returns the longest text that is safe to give to `re`, or None if no limit is needed.

    Where one long repeat contains another, `re` can take time exponential in the text's length.
    """
    repeats = (node for node in root.descendants() if isinstance(node, tree.Repeat))
    return shortest + SPARE if any(node.nests and node.most > SPARE for node in repeats) else None


def _may_idle(node: Node) -> bool:
    """Returns whether the node is a repeat with an optional turn that can match nothing.

    That matters because `re` ends a repeat after such a turn.
    """
    return isinstance(node, tree.Repeat) and node.most > max(1, node.fewest) and not node.body.least


def _with_ancestors(
    node: Node, around: tuple[Node, ...]
) -> Iterator[tuple[Node, tuple[Node, ...]]]:
    yield node, around
    for part in node.parts:
        yield from _with_ancestors(part, (*around, node))


def loosened(root: Node, alphabet: Chars) -> Node:
    """Returns a regular pattern that matches everything that `root` does, and possibly more."""
    groups = {each.number: each for each in root.descendants() if isinstance(each, tree.Group)}
    meter = Meter(_("Expanding the backreferences"))

    def marked(body: Node, number: int, reference: bool) -> Node:
        opening, closing = (tree.Mark(_Edge(number, opens, reference)) for opens in (True, False))
        return tree.sequence([opening, body, closing])

    def loosen(node: Node, copying: bool) -> Node:
        meter.spend()
        match node:
            case tree.Look() | tree.Atomic() if not copying and not _is_doubtful(node):
                return node
            case tree.Padding():
                return node
            case tree.Look() if copying or node.behind or not node.positive:
                return EMPTY
            case tree.Reference() if node.number not in groups:
                return EMPTY if node.optional else tree.NOTHING
            case tree.Reference():
                # In an ECMAScript lookbehind, two groups may refer to each other.
                if node.alike or (copying and node.optional):
                    body = tree.repeat(tree.letter(alphabet), *node.width)
                else:
                    body = loosen(groups[node.number].body, True)
                    body = tree.choice([body, EMPTY]) if node.optional else body
                return body if copying else marked(body, node.number, True)
        parts = tuple(loosen(part, copying) for part in node.parts)
        match node:
            case tree.Group() if not copying:
                return marked(parts[0], node.number, False)
            case tree.Choice():
                return tree.choice(parts)
            case tree.Repeat():
                return tree.repeat(parts[0], node.fewest, node.most)
            case tree.Look() | tree.Letter():
                return replace(node, parts=parts)
        return tree.sequence(parts)

    return loosen(root, False)


def _is_doubtful(node: Node) -> bool:
    """Returns whether the node has a group, reference, conditional or possibly empty turn in it."""
    kinds = tree.Reference | tree.Conditional | tree.Group
    return any(isinstance(each, kinds) or _may_idle(each) for each in node.descendants())


@dataclass(frozen=True)
class Checker:
    """Decides which strings match a pattern that has no exact graph."""

    matches: Callable[[str], object]
    alphabet: Chars
    min_length: int
    max_length: int | None

    def accepts(self, text: str) -> bool:
        if len(text) < self.min_length:
            return False
        if self.max_length is not None and len(text) > self.max_length:
            return False
        try:
            return all(char in self.alphabet for char in text) and bool(self.matches(text))
        except SystemError:  # `re` raises this for some groups within possessive repeats.
            return False

    def samples(self, loose: State, seed: int) -> Iterator[str]:
        """Yields walks of the looser graph that match, and raises if TRIES in a row do not."""
        stream = Stream(seed, "checked strings")
        while True:
            meter = Meter(_("Finding a match"))
            walks = (_proposals(loose, self.min_length, stream, meter) for _try in range(TRIES))
            proposals = chain.from_iterable(walks)
            if (text := next(filter(self.accepts, proposals), None)) is None:
                message = _(
                    "{tries:,} tries found no match: this may match nothing, or very little."
                )
                raise StringsError("empty", message.format(tries=TRIES))
            yield text


def _proposals(state: State, min_length: int, stream: Stream, meter: Meter) -> tuple[str, str]:
    """Takes one walk, and returns two candidate strings.

    In the first, each backreference is replaced by its group's text. The second is as walked.
    """
    walked = mended = copied = dropped = ""
    # A mark between the two halves of a surrogate pair is lost, so a start may be missing.
    starts: dict[tuple[int, bool], int] = defaultdict(int)
    captured: dict[int, str] = {}
    while state is not END:
        meter.spend()
        ticket = stream.below(sum(arc.weight for arc in state.arcs))
        ends = accumulate(arc.weight for arc in state.arcs)
        arc, end = next(each for each in zip(state.arcs, ends, strict=True) if ticket < each[1])
        text = arc.output if isinstance(arc.output, str) else arc.output[ticket - end + arc.weight]
        walked, mended, state = walked + text, mended + text, arc.target
        if isinstance(arc.tag, _Edge):
            number, opens, reference = arc.tag
            if opens:
                starts[number, reference] = len(mended)
            elif not reference:
                captured[number] = mended[starts[number, False] :]
            elif number in captured:
                copied, dropped = captured[number], mended[starts[number, True] :]
                mended = mended[: starts[number, True]] + copied
    # The walk may have made up its length in a reference, so the group is lengthened instead.
    if copied and len(mended) < min_length:
        more = -(-(min_length - len(mended)) // mended.count(copied))
        mended = mended.replace(copied, copied + dropped[:more])
    return mended, walked

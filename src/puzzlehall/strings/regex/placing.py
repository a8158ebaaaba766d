"""Places a pattern in a string: over the whole of it, or anywhere within it.

Either way, an anchor at an end of the pattern is dropped, so that it costs no lookaround.
"""

from math import inf

from puzzlehall.strings.chars import Chars
from puzzlehall.strings.regex import tree
from puzzlehall.strings.regex.tree import EMPTY, Node

_START, _END = 0, -1  # These are the indexes of a sequence's two ends.


def whole(root: Node) -> Node:
    return _trimmed(_trimmed(root, _START), _END)


def anywhere(root: Node, alphabet: Chars) -> Node:
    """Returns the tree for the strings in which a search for `root` finds a match."""
    if not alphabet:
        return root
    return _padded(_padded(root, _START, alphabet), _END, alphabet)


def _trimmed(node: Node, side: int) -> Node:
    """Returns the node without its anchors on a side where it touches the end of the string."""
    if _is_anchor(node, side):
        return EMPTY
    if type(node) is tree.Sequence and node.parts:
        return _with_end(node, side, _trimmed(node.parts[side], side))
    if type(node) is tree.Choice:
        return tree.choice([_trimmed(part, side) for part in node.parts])
    if isinstance(node, tree.Group):
        return tree.Group(node.number, parts=(_trimmed(node.body, side),))
    return node


def _padded(node: Node, side: int, alphabet: Chars) -> Node:
    """Returns the node, along with whatever may lie between it and one end of the string."""
    if _is_pinned(node, side, alphabet):
        return _trimmed(node, side)
    if _may_be_pinned(node, side, alphabet):
        if isinstance(node, tree.Look):  # A final (?=…$) is the same as …$, and so is Python's $.
            return _trimmed(node.body, side)
        if isinstance(node, tree.Choice):
            return tree.choice([_padded(part, side, alphabet) for part in node.parts])
        return _with_end(node, side, _padded(node.parts[side], side, alphabet))
    padding = tree.Padding(0, inf, False, parts=(tree.Letter(alphabet),))
    return tree.sequence([padding, node] if side == _START else [node, padding])


def _with_end(sequence: Node, side: int, end: Node) -> Node:
    parts = list(sequence.parts)
    parts[side] = end
    return tree.sequence(parts)


def _is_anchor(node: Node, side: int) -> bool:
    """Returns whether the node only forbids some characters on that side of it."""
    if not isinstance(node, tree.Look) or node.positive:
        return False
    return node.behind == (side == _START) and isinstance(node.body, tree.Letter)


def _is_pinned(node: Node, side: int, alphabet: Chars) -> bool:
    """Returns whether every match of the node touches that end of the string."""
    if isinstance(node, tree.Look):
        body = node.body
        return _is_anchor(node, side) and isinstance(body, tree.Letter) and body.chars == alphabet
    if isinstance(node, tree.Repeat) and not node.fewest:
        return False
    parts = (_is_pinned(part, side, alphabet) for part in node.parts)
    return all(parts) if isinstance(node, tree.Choice) else any(parts)


def _may_be_pinned(node: Node, side: int, alphabet: Chars) -> bool:
    """Returns whether some branch at that end of the node can do without padding."""
    if _is_pinned(node, side, alphabet):
        return True
    if isinstance(node, tree.Look):
        is_final = side == _END and node.positive and not node.behind
        return is_final and _is_pinned(node.body, side, alphabet)
    if type(node) is tree.Choice:
        return any(_may_be_pinned(part, side, alphabet) for part in node.parts)
    if type(node) is tree.Sequence and node.parts:
        return _may_be_pinned(node.parts[side], side, alphabet)
    return False

"""Chooses a pattern's alphabet, and whether it is compiled exactly or checked by a matcher."""

from contextlib import suppress
from itertools import islice
from math import inf
from typing import NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.chars import PRINTABLE, UNICODE, Chars
from puzzlehall.strings.graph import END, Arc, State, states_from
from puzzlehall.strings.language import Language
from puzzlehall.strings.limits import Meter, StringsError, budget, matches_nothing, too_deep
from puzzlehall.strings.regex import irregular, mistakes, tree, utf16
from puzzlehall.strings.regex.irregular import Checker
from puzzlehall.strings.regex.lookarounds import graph_of
from puzzlehall.strings.regex.pattern import Pattern
from puzzlehall.strings.steering import at_least, distance, steered

UNROLLED = 100_000  # A match may be forced through at most this many characters or turns.
# These limits count arcs and strings, never time, so that a seed gives the same strings on every
# computer.
EXPANDED_ARCS = 60_000
CAPTURED_TEXTS = 10_000
FILTERED_STRINGS = 5000


class Compiled(NamedTuple):
    """A pattern's graph. If it has a checker, the graph also makes strings that do not match."""

    start: State
    checker: Checker | None
    alphabet: Chars


def compiled(
    pattern: Pattern, alphabet: Chars | None, min_length: int, max_length: int | None
) -> Compiled:
    """Compiles the pattern, or raises StringsError if it matches nothing.

    The default alphabet is printable ASCII and the characters that the pattern names. If nothing
    matches in that alphabet, all of Unicode is tried.
    """
    try:
        if alphabet is None:
            try:
                return _over(pattern, (PRINTABLE | pattern.named) & UNICODE, min_length, max_length)
            except StringsError as error:
                if error.code != "empty":
                    raise
        return _over(pattern, UNICODE if alphabet is None else alphabet, min_length, max_length)
    except StringsError as error:
        if error.code != "empty":
            raise
        # A warning may well be the cause, and there will be no machine to carry it.
        explained = StringsError("empty", " ".join([error.message, *pattern.warnings[:1]]))
        raise mistakes.slashes(pattern.text) or explained from None
    except RecursionError:
        raise too_deep() from None


def _over(pattern: Pattern, alphabet: Chars, min_length: int, max_length: int | None) -> Compiled:
    letters = utf16.units_of(alphabet) if pattern.in_utf16 else alphabet
    root = pattern.tree(letters)
    if _unrolled(root) > UNROLLED or UNROLLED < root.least < inf:
        message = _("Its repeats come to over {limit:,} characters or turns.")
        raise StringsError("limit", message.format(limit=UNROLLED))
    exact = None if irregular.has_quirks(root) else _expanded(root, letters)
    start = exact or graph_of(irregular.loosened(root, letters), letters)
    if letters != alphabet:
        start = utf16.in_characters(start, alphabet)
    start = at_least(start, min_length)
    shortest = distance(start)
    if shortest == inf or (max_length is not None and shortest > max_length):
        raise matches_nothing()
    if exact:
        return Compiled(start, None, alphabet)

    checker = Checker(pattern.matcher(root), alphabet, min_length, max_length)
    candidates = _all_of(start, max_length)
    if candidates is None:
        if safe := irregular.safe_length(root, int(shortest)):
            start = steered(start, min(safe, max_length or safe))
        # Taking one sample now refuses a pattern for which no match can be found.
        next(checker.samples(steered(start, max_length), 0))
        return Compiled(start, checker, alphabet)
    arcs = [Arc(1, text, END) for text in candidates if checker.accepts(text)]
    if not arcs:
        raise matches_nothing()
    return Compiled(State(lambda: arcs, clear=True), None, alphabet)


def _expanded(root: tree.Node, alphabet: Chars) -> State | None:
    """Returns the exact graph, or None if expanding the backreferences would make it too large."""
    nodes = list(root.descendants())
    copied = {node.number for node in nodes if isinstance(node, tree.Reference)}
    groups = [node for node in nodes if isinstance(node, tree.Group) and node.number in copied]
    if any(_texts(group) > CAPTURED_TEXTS for group in groups):
        return None
    start = graph_of(root, alphabet)
    if not copied:
        return start
    with suppress(StringsError), budget(states=EXPANDED_ARCS, seconds=inf):
        meter = Meter("")
        for state in states_from(start, meter):
            # Lookarounds may have tested each character of an arc, so such arcs cost double.
            meter.spend(0 if state.clear else len(state.arcs))
        return start
    return None


def _all_of(start: State, max_length: int | None) -> list[str] | None:
    """Returns all the graph's strings, or None if there are more than FILTERED_STRINGS."""
    with suppress(StringsError), budget(states=FILTERED_STRINGS, seconds=inf):
        language = Language(start, max_length)
        if language.count <= FILTERED_STRINGS:
            return list(islice(language, FILTERED_STRINGS))
    return None


def _unrolled(node: tree.Node) -> int:
    """Returns roughly how many parts the node has once its compulsory turns are written out."""
    sizes = [_unrolled(part) for part in node.parts] or [1]
    if isinstance(node, tree.Repeat):
        return sizes[0] * max(1, node.fewest)
    return max(sizes) if isinstance(node, tree.Choice) else sum(sizes)


def _texts(node: tree.Node) -> float:
    """Estimates how many texts the node matches, well enough to compare with CAPTURED_TEXTS."""
    match node:
        case tree.Letter():
            return node.chars.size
        case tree.Look():
            return 1
        case tree.Choice():
            return sum(map(_texts, node.parts))
        case tree.Repeat():
            each = min(_texts(node.body), CAPTURED_TEXTS + 1)
            return max(each ** min(node.most, 20), node.most - node.fewest)
    texts: float = 1
    for part in node.parts:
        texts = min(texts * _texts(part), CAPTURED_TEXTS + 1)
    return texts

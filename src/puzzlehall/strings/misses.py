"""Finds near misses: strings that do not match, each one edit from a string that does.

An edit removes, adds or replaces one character.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, cycle, groupby, islice
from math import inf

from puzzlehall.chance import Stream
from puzzlehall.strings import edges, sets
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.chars import PRINTABLE, Chars, chars_in
from puzzlehall.strings.graph import END, Arc, State
from puzzlehall.strings.limits import StringsError, budget
from puzzlehall.strings.sampling import drawing

# These are written only where printable ASCII makes too few misses, as for the pattern ".+".
UNUSUAL = chars_in("\n\t\ré")

_EDGES, _SAMPLES = 20, 200  # The edits are made to this many edge cases and samples.
_PATIENCE = 300  # After this many random edits in a row give nothing new, another way is tried.
_LONGEST_EDITED = 10_000  # Longer strings are slow to check, so only their length is varied.


def near_misses(automaton: Automaton, seed: int) -> Iterator[str]:
    """Yields different near misses, starting with those that are too short and too long."""
    # A character outside a pattern's alphabet may still match, so the judge has them all.
    judge = automaton.widened(PRINTABLE | UNUSUAL) if automaton.widened else automaton
    stream, seen = Stream(seed, "near misses"), set[str]()

    def misses_among(candidates: Iterator[str]) -> Iterator[str]:
        failures = 0
        for text in candidates:
            failures += 1
            if text not in seen and text not in judge:
                failures = 0
                seen.add(text)
                yield text
            elif failures > _PATIENCE:
                return

    cases = [] if automaton.checker else list(islice(edges.edge_cases(automaton), _EDGES))
    if cases:
        yield from misses_among(
            iter([_stretched(cases[0], -1), _stretched(max(cases, key=len), 1)])
        )
    samples = chain.from_iterable(drawing.batches(automaton, _SAMPLES, seed, False, False))
    matches = stream.sample([*cases, *samples], len(cases) + _SAMPLES)
    matches = [text for text in matches if len(text) <= _LONGEST_EDITED] or matches
    for chars in (PRINTABLE, UNUSUAL):
        yield from misses_among(_edited(text, chars, stream) for text in cycle(matches))
        # Random edits seldom find the misses of a pattern such as (?!.*admin).*, but this does.
        with suppress(StringsError):
            with budget(states=30_000, seconds=inf):
                exact = sets.difference(Automaton(_with_an_edit(automaton.graph, chars)), judge)
            drawn = chain.from_iterable(drawing.batches(exact, inf, seed, False, True))
            yield from misses_among(text for text in drawn if text not in seen)


def _stretched(text: str, change: int) -> str:
    """Returns the text with its longest run of one character made longer or shorter."""
    longest = max(("".join(run) for _char, run in groupby(text)), key=len, default="")
    return text.replace(longest, longest[:1] * (len(longest) + change), 1)


def _edited(text: str, chars: Chars, stream: Stream) -> str:
    """Returns the text after a random edit, which favours its ends and its own characters."""
    place = stream.pick([0, len(text), *(stream.below(len(text) + 1) for _twice in range(2))])
    char = chars[stream.below(chars.size)]
    if text and stream.below(2):
        own = stream.pick(text)
        alike = [own, own.swapcase(), chr(max(ord(own) - 1, 0)), chr(min(ord(own) + 1, 0x7E))]
        char = stream.pick([each for each in alike if len(each) == 1 and each in chars] or [char])
    removed, added = stream.pick([(0, char), (1, char), (1, "")])
    place = max(0, min(place, len(text) - removed))
    return text[:place] + added + text[place + removed :]


def _with_an_edit(start: State, chars: Chars) -> State:
    """Returns the graph of the strings that are one edit from a string of this graph."""

    @cache
    def before(state: State) -> State:
        return State(partial(arcs, state))

    def writing(output: Chars, target: State) -> State:
        return State([Arc(output.size, output, target)].copy)

    def arcs(state: State) -> Iterator[Arc]:
        if state is END or any(arc.output for arc in state.letters):
            yield Arc(1, "", writing(chars, state))
        for weight, output, target, _tag in state.letters:
            if isinstance(output, Chars):
                yield Arc(1, "", target)
                yield Arc(1, "", writing(chars, target))
                yield Arc(8, "", writing(output, before(target)))
            else:
                yield Arc(weight, "", before(target))

    return before(start)

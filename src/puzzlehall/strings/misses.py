"""Finds near misses: strings that do not match, each one edit from a string that does.

An edit removes, adds or replaces one character.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import chain, cycle, islice, zip_longest
from math import inf

from puzzlehall.chance import Stream
from puzzlehall.strings import edges, sets
from puzzlehall.strings.automaton import Automaton
from puzzlehall.strings.chars import PRINTABLE, Chars, chars_in
from puzzlehall.strings.graph import END, Arc, State
from puzzlehall.strings.limits import StringsError, budget
from puzzlehall.strings.regex.irregular import SPARE
from puzzlehall.strings.sampling import drawing

# These are written only where printable ASCII makes too few misses, as for the pattern ".+".
UNUSUAL = chars_in("\n\t\ré")

_EDGES, _SAMPLES = 20, 200  # The edits are made to this many edge cases and samples.
_RUNS = 3
_PATIENCE = 300  # After this many random edits in a row give nothing new, another way is tried.
_LONGEST_EDITED = 10_000  # Longer strings are slow to check, so only their length is varied.


def near_misses(automaton: Automaton, seed: int) -> Iterator[str]:
    """Yields different near misses, starting with those that are too short and too long."""
    # A character outside a pattern's alphabet may still match, so the judge has them all.
    judge = automaton.widened(PRINTABLE | UNUSUAL, always=True)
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
    samples = [*chain.from_iterable(drawing.batches(automaton, _SAMPLES, seed, False, False))]
    if judge.checker and cases:  # Widening has made it inexact, and `re` may be slow on long texts.
        cases = samples = [text for text in cases + samples if len(text) <= len(cases[0]) + SPARE]
    if cases:
        pairs = zip_longest(_stretched(cases[0], -1), _stretched(max(cases, key=len), 1))
        yield from misses_among(text for pair in pairs for text in pair if text is not None)
    cases = [text for text in cases if len(text) <= _LONGEST_EDITED] or samples
    matches = [stream.pick(cases if turn % 3 == 2 else samples) for turn in range(2 * _SAMPLES)]
    for chars in (PRINTABLE, UNUSUAL):
        yield from misses_among(_edited(text, chars, stream) for text in cycle(matches))
        # Random edits seldom find the misses of a pattern such as (?!.*admin).*, but this does.
        with suppress(StringsError):
            with budget(states=30_000, seconds=inf):
                exact = sets.difference(Automaton(_with_an_edit(automaton.graph, chars)), judge)
            drawn = chain.from_iterable(drawing.batches(exact, inf, seed, False, True))
            yield from misses_among(text for text in drawn if text not in seen)


def _stretched(text: str, change: int) -> list[str]:
    """Returns the text with each of its longest runs of one character made longer or shorter.

    In an edge case, such a run is usually a repeat at its limit.
    """
    runs = sorted(re.finditer(r"(?s)(.)\1*", text), key=lambda run: -len(run[0]))[:_RUNS]
    return [
        text[: run.start()] + run[1] * (len(run[0]) + change) + text[run.end() :] for run in runs
    ]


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

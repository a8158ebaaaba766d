"""Tests whether samples come up as often as a machine's weights say that they should."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile
from math import erfc, exp, lgamma, log, sqrt
from typing import NamedTuple

from puzzlehall.i18n import gettext as _
from puzzlehall.strings import ranking
from puzzlehall.strings.chars import label_of
from puzzlehall.strings.language import Language
from puzzlehall.strings.limits import Meter, StringsError
from puzzlehall.strings.odds import Odds, Prefix
from puzzlehall.strings.sampling import walking
from puzzlehall.strings.sampling.steps import Steps, Taken
from puzzlehall.text import excerpt

# The audit makes one run of walks for each of these sizes.
WALKS = (1500, 5000, 50_000)
FALSE_ALARMS = 0.001  # A correct sampler fails at most about this share of audits.
# A cell must expect this many samples, or chi-square is unsound at such small p-values.
_FEWEST = 20
_LIKELIEST = 200


class Cell(NamedTuple):
    """One outcome in a test, with how often it was seen and how often it was expected."""

    label: str
    seen: int
    expected: float


@dataclass(frozen=True)
class Test:
    """One chi-square test, with its cells and its p-value."""

    kind: str  # It tests a state's "arcs", the "letters" after a prefix, or whole "strings".
    walks: int
    subject: str
    cells: list[Cell]
    p: float


@dataclass(frozen=True)
class Audit:
    tests: list[Test]
    strangers: list[str]  # These are the samples that the machine cannot make.

    @property
    def p(self) -> float:
        """The smallest p-value, multiplied by the number of tests (Bonferroni)."""
        return min([1.0, *(test.p * len(self.tests) for test in self.tests)])

    @property
    def passed(self) -> bool:
        return not self.strangers and self.p >= FALSE_ALARMS

    @property
    def worst(self) -> Test | None:
        return min(self.tests, key=lambda test: test.p, default=None)


def of_walks(steps: Steps, odds: Odds, seed: int) -> Audit:
    """Audits the machine's own sampler, by testing the arcs, letters and strings of its walks."""
    walks, tests = walking.traced(steps, seed), []
    for size in WALKS:
        texts: Counter[str] = Counter()
        arcs: Counter[Taken] = Counter()
        meter = Meter(_("The audit"))
        for text, path in islice(walks, size):
            meter.spend(0)
            texts[text] += 1
            arcs.update(path)
        tests += [*_arc_tests(arcs, size), *_letter_tests(odds, texts), *_string_tests(odds, texts)]
    return Audit(tests, [])


def of_samples(samples: Iterable[str], language: Language, odds: Odds) -> Audit:
    """Audits samples made elsewhere. Raises StringsError if they are too few to test."""
    texts = Counter(samples)
    strangers = [text for text in texts if text not in language]
    for text in strangers:
        del texts[text]
    tests = [*_letter_tests(odds, texts), *_string_tests(odds, texts)]
    if not tests and not strangers and (not texts or language.count > 1):
        raise StringsError("too-few", _("Those are too few samples to test anything."))
    return Audit(tests, strangers)


def chi_square_tail(statistic: float, freedom: int) -> float:
    """Returns the chance of a chi-square statistic at least this large."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = freedom % 2
    powers = (index + odd / 2 for index in range(freedom // 2))
    terms = (exp(power * log(half) - half - lgamma(power + 1)) for power in powers)
    return min(1.0, odd * erfc(sqrt(half)) + sum(terms))


def _tested(kind: str, walks: int, subject: str, cells: Sequence[Cell]) -> Iterator[Test]:
    """Yields one test of the cells, with the rare ones pooled, or none if only one cell is left."""
    kept = sorted((cell for cell in cells if cell.expected >= _FEWEST), key=lambda c: -c.expected)
    rare = [cell for cell in cells if 0 < cell.expected < _FEWEST]
    if rare and kept and sum(cell.expected for cell in rare) < _FEWEST:
        rare.append(kept.pop())
    if rare:
        kept.append(Cell(_("others"), sum(c.seen for c in rare), sum(c.expected for c in rare)))
    if len(kept) > 1:
        statistic = sum((cell.seen - cell.expected) ** 2 / cell.expected for cell in kept)
        yield Test(kind, walks, subject, kept, chi_square_tail(statistic, len(kept) - 1))


def _arc_tests(arcs: Counter[Taken], walks: int) -> Iterator[Test]:
    for number, state in enumerate(dict.fromkeys(state for state, _index in arcs)):
        seen = [arcs[state, index] for index in range(len(state.arcs))]
        visits, total = sum(seen), sum(arc.weight for arc in state.arcs)
        cells = [
            Cell(label_of(arc.output), count, visits * arc.weight / total)
            for arc, count in zip(state.arcs, seen, strict=True)
        ]
        yield from _tested("arcs", walks, _("state {number}").format(number=number), cells)


def _letter_tests(odds: Odds, texts: Counter[str]) -> Iterator[Test]:
    """Tests the character after each common prefix, which needs no record of the arcs taken."""
    tallies: dict[Prefix, Counter[str]] = defaultdict(Counter)
    examples: dict[Prefix, str] = {}
    groups, place = {odds.root: list(texts.items())}, 0
    while groups:
        before, groups = groups, defaultdict(list)
        for prefix, members in before.items():
            if sum(count for _text, count in members) < 2 * _FEWEST:
                continue
            examples.setdefault(prefix, members[0][0][:place])
            by_letter = defaultdict(list)
            for member in members:
                by_letter[member[0][place : place + 1]].append(member)
            for char, alike in by_letter.items():
                tallies[prefix][char] += sum(count for _text, count in alike)
                if char:
                    groups[next(to for chars, _p, to in prefix.branches if char in chars)] += alike
        place += 1
    for prefix, tally in tallies.items():
        subject = _("after “{text}”").format(text=excerpt(examples[prefix]))
        yield from _tested("letters", texts.total(), subject, _letter_cells(prefix, tally))


def _letter_cells(prefix: Prefix, tally: Counter[str]) -> list[Cell]:
    visits = tally.total()
    cells = [Cell(_("the end"), tally[""], float(visits * prefix.stop))]
    for chars, chance, _following in prefix.branches:
        expected = float(visits * chance)
        # A wide class is cut into runs of characters that are each expected often enough.
        runs = max(1, min(chars.size, int(expected * chars.size / _FEWEST / 2), 256))
        runs = chars.size if expected >= _FEWEST else runs
        starts = [chars.size * run // runs for run in range(runs + 1)]
        firsts, seen = [chars[start] for start in starts[:-1]], [0] * runs
        for char, count in tally.items():
            if char and char in chars:
                seen[bisect_right(firsts, char) - 1] += count
        sizes = [stop - start for start, stop in pairwise(starts)]
        for first, count, size in zip(firsts, seen, sizes, strict=True):
            cells.append(Cell(excerpt(first) + "…" * (size > 1), count, expected * size))
    return cells


def _string_tests(odds: Odds, texts: Counter[str]) -> Iterator[Test]:
    """Tests how often each of the likeliest strings came up, with all the others as one cell."""
    walks = texts.total()
    likely = islice(ranking.likeliest(odds), _LIKELIEST)
    cells = [
        Cell(excerpt(text), texts[text], float(walks * chance))
        for text, chance in takewhile(lambda each: walks * each[1] >= _FEWEST, likely)
    ]
    seen, expected = sum(cell.seen for cell in cells), sum(cell.expected for cell in cells)
    rest = Cell(_("others"), walks - seen, max(0.0, walks - expected))
    yield from _tested("strings", walks, _("the likeliest strings"), [*cells, rest])

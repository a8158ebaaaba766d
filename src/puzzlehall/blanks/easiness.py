"""Decides whether an example suits a beginner: it briefly shows what a common symbol is for."""

import re
from collections.abc import Iterable, Iterator

from puzzlehall.blanks.examples import Example
from puzzlehall.blanks.rarity import Rarity, rarity_of

_LONGEST_CODE, _LONGEST_RESULT, _MOST_LINES = 80, 80, 3

# These mark an example that explores a corner of its symbol.
_CORNERS = {
    "wolfram": re.compile(
        r"""Infinity | Indeterminate | \bI\b | \*\^ | ` | \^\ ?-?\d\d  # odd numbers
        | Sum\[i,.*\d\.\d
        | :: | /: | \^:?= | ' | \\ | \+\+ | \#[#0] | ___ | N\[[^]]*\]\s*:?=  # advanced syntax
        | \]\[(?!\[) | Equal\[  # operator forms and long forms
        | \[\{\} | ^\{\{\}\}$ | ,\s*0\]$ | \{\{\{  # empty or deep lists
        | \[\{?[fgx]\[[a-z],\ ?[a-z] | \bx\[ | \b[fg]\[\] | Solve\[f  # heads other than List
        | (First|Last|Most|Rest|Join|Apply|Thread)\[(\w+,\ |f\[)?(a\ [+*]|\d)
        # The rest are functions with arguments of a kind that they are not meant for.
        | (Keys|Values|Union)\[\{(<\||a\ ->\ b) | (Complement|Intersection)\[\{[^{}]*\}\]
        | (Expand|LetterNumber)\[\{ | Rotate\w+\[\{\{ | \bD\[.*\{\{ | Quantity\[\d+,\ \d
        | FromDigits\["[a-z] | Mod\[- | (Binomial|Sin|Cos|Exp|Log10)\[\{?\d+\. | Length\[Exp
        | \d{4}\]\] | Round\[(Pi,|\d+,\ Pi) | StringDrop\[.*\{\d,\ ?\d\} | N\[f\[ | \bD\[.*\{t,
        | IntegerDigits\[25,""",
        re.VERBOSE | re.MULTILINE,
    ),
    "python": re.compile(
        r"""dtype | nan | inf\b | \d[jJ]\b | \de[-+]?\d | \d{9} | \[\[\[ | \#
        | \b(out|where|initial|order|keepdims|retstep)= | \n\w+\n(?=array) | \)\.shape""",
        re.VERBOSE,
    ),
}
# A Wolfram Language function's later arguments are mostly levels and special cases. So a beginner
# meets at most two, or the number that is given here.
_ARGUMENTS = {
    name: most
    for most, names in {
        1: """AnglePath DeleteDuplicates Equal Expand Fibonacci First Flatten Floor Inverse Last
            FromCharacterCode IntegerReverse NextPrime Norm Reverse ReverseSort Thread
            ToCharacterCode Total""",
        9: """Disk Fold FoldList GCD If Insert Join LCM Max Min Nest NestList Outer Partition Plus
            Range RGBColor StringInsert StringJoin Sum Switch Table Which""",
    }.items()
    for name in names.split()
}
_TOKEN = re.compile(r'"[^"]*"|\w*\[|<\||\|>|[]{}(),]')


def is_easy(example: Example, titles: Iterable[str]) -> bool:
    """Returns whether a beginner can learn from an example that uses these symbols."""
    if rarity_of(example.track, titles) == Rarity.RARE:
        return False
    if not example.subject:  # It was written for this game.
        return True
    code, result = example.code.removeprefix("import numpy as np\n"), example.result.text
    if (
        len(code) > _LONGEST_CODE
        or code.count("\n") >= _MOST_LINES
        or len(result) > _LONGEST_RESULT
    ):
        return False
    if _CORNERS[example.track].search(f"{code}\n{result}"):
        return False
    return example.track == "python" or _is_plain_wolfram(example)


def _is_plain_wolfram(example: Example) -> bool:
    code = example.code
    defined = re.findall(r"(?m)^(\w+)\[.*:=", code)
    return (
        all(code.count(f"{name}[") > 1 for name in defined)
        and all(
            count <= _ARGUMENTS.get(name, 2)
            for name, count in _calls_in(code)
            if name[:1].isupper()
        )
        and rarity_of("wolfram", re.findall(r"\b([A-Z]\w+)\[", example.result.text)) != Rarity.RARE
        and code not in example.blanks  # A lone colour asks only for its name.
        and example.blanks.keys().isdisjoint({"True", "False", "All", "Integer"})
        # Where a shape's frame is the only blank, the rest of the code is just to be read.
        and not (code.startswith("Graphics") and len(code) > _LONGEST_CODE // 2)
    )


def _calls_in(code: str) -> Iterator[tuple[str, int]]:
    """Yields each call's head, and how many arguments it has."""
    opened: list[tuple[str, int]] = []
    for token in _TOKEN.findall(code):
        if token in ("]", "}", ")", "|>") and opened:
            yield opened.pop()
        elif token == "," and opened:
            name, count = opened.pop()
            opened.append((name, count + 1))
        elif token[-1] in "[{(|":
            opened.append((token[:-1], 1))

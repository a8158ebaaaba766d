"""Takes out of a harvested example whatever would be unfair to a player who sees it alone."""

import re
from collections.abc import Iterable
from dataclasses import replace

from puzzlehall.blanks.examples import Example, mentions
from puzzlehall.blanks.rarity import Rarity, rarity_of

# Such a caption leans on the page that it came from, or is about the engine.
_ORPHAN = re.compile(
    r"""^(But|And|Or|So|Then|Now|Here|This|That|These|Those|It|Its|They|Thus|Hence|Let|Check|Verify
    |Compare|Notice|Note|Other|Another|Alternative\w*|Equivalent\w*|Finally|Next|We|See)\b
    | \b(above|below|previous\w*|earlier|last\ example|same|again|instead|however|otherwise|also
    |too|as\ well|though|therefore|following|former|latter|other\ hand|for\ example|as\ before
    |just\ return|he\ used|the\ the|of\ of|similar\w*
    |Mathics3?|WMA|Mathematica|SymPy|mpmath|implemented)\b
    | [\\{}]|\w_\w*\^|:\w+:|,\ so$|(?-i:([A-Z]\w+\ ){4})""",
    re.VERBOSE | re.IGNORECASE,
)
_ESCAPE = re.compile(r"\\(\[\w+\]|:[0-9a-fA-F]{4}|[.x][0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|[0-7]{3}|!)")
# These are random drawings, several solids in one call, odd pies and ragged grids. Woxi also
# chooses its own bins for a histogram, and its own white for an array.
_MISDRAWN = re.compile(
    r"""Random | Sphere\[\{\{ | (Cone|Cylinder)\[\{(\{[^{}]*\},\ ?){2} | PieChart\[\{(\{|.*-)
    | Grid\[\{([^{]|.*\{\w\}) | Histogram | ArrayPlot""",
    re.VERBOSE,
)
_DECIMALS = re.compile(r"[-+*^ I\d.]*\.[-+*^ I\d.]*")


def is_showable(example: Example, titles: Iterable[str], value: str) -> bool:
    """Returns whether a harvested example is free of raw escapes and of doubtful pictures.

    Two engines' drawings cannot be compared, and Woxi misdraws some rare functions and options. So
    a drawing is kept only if it is a plain use of common symbols.
    """
    if _ESCAPE.search(f"{example.code}\n{example.result.text}"):
        return False
    if not example.result.picture:
        return True
    is_rare = rarity_of(example.track, titles) == Rarity.RARE
    return not (_MISDRAWN.search(example.code) or ("Graphics" in value and is_rare))


def made_fair(example: Example) -> Example:
    """Returns the example without an orphaned caption, and without blanks that are pure guesses."""
    caption = example.caption if _has_own_caption(example) else ""
    is_test = example.result.text in ("True", "False")
    is_bare_number = not caption and _DECIMALS.fullmatch(example.result.text)
    blanks = {
        name: blank
        for name, blank in example.blanks.items()
        if (blank.sharp or (caption and is_test and name == example.subject))
        and not (is_bare_number and rarity_of(example.track, [blank.title]) == Rarity.RARE)
    }
    return replace(example, caption=caption, blanks=blanks)


def _has_own_caption(example: Example) -> bool:
    """Returns whether the caption is about this code, and does not spell out a blank.

    A caption often comes before a line that only sets things up for the next.
    """
    last_line = example.code.rpartition("\n")[2]
    is_about_it = mentions(last_line, example.subject) and not re.search(r"\w = [^;]*$", last_line)
    spells_out = any(
        re.search(rf"(?i)\b{name}(imum|inant)", example.caption) for name in example.blanks
    )
    return is_about_it and not spells_out and not _ORPHAN.search(example.caption)

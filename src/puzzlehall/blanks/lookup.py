"""Searches the reference, and keeps open exercises out of it."""

import re
from collections.abc import Iterable, Mapping
from math import log1p

from puzzlehall.blanks.course.terms import is_operator
from puzzlehall.blanks.course.translating import translation_of
from puzzlehall.blanks.examples import NUMPY, Example, Symbol
from puzzlehall.blanks.rarity import Rarity, rarity_of
from puzzlehall.blanks.taught import is_taught

_FILLERS = frozenset(["a", "an", "and", "how", "in", "of", "the", "to", "up", "with"])
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]|[0-9]+")
# Each of Wolfram Language's operators is short for a symbol.
_PAIRS = """
    + Plus  - Subtract  * Times  / Divide  ^ Power  == Equal  != Unequal  < Less  > Greater
    <= LessEqual  >= GreaterEqual  === SameQ  =!= UnsameQ  && And  || Or  ! Not  = Set
    := SetDelayed  += AddTo  ++ Increment  -> Rule  :> RuleDelayed  /. ReplaceAll
    //. ReplaceRepeated  /@ Map  @@ Apply  @@@ MapApply  # Slot  ## SlotSequence  & Function
    _ Blank  __ BlankSequence  ___ BlankNullSequence  /; Condition  ? PatternTest  | Alternatives
    .. Repeated  <> StringJoin  ~~ StringExpression  ;; Span  ; CompoundExpression  . Dot
    [[ Part  { List  <| Association  ' Derivative  @ Prefix  // Postfix
""".split()  # noqa: SIM905
_LONG_FORMS = dict(zip(_PAIRS[::2], _PAIRS[1::2], strict=True))


def found_by(
    query: str, track: str, symbols: Iterable[Symbol], uses: Mapping[str, int], *, numpy: bool
) -> list[Symbol]:
    """Returns the symbols that match the query, best first.

    A word scores most in a symbol's name. Of two that match as well, a taught one comes first, and
    then the commoner. Without `numpy`, NumPy's are found only by its name or by their own.
    """
    words = set(re.findall(r"[^\W_]+", query.lower())[:10])
    numpy = numpy or not words.isdisjoint({"numpy", "np"})
    words = without_fillers(words)
    stems = list(map(stem_of, words))
    signs = re.findall(r"(?:[^\w\s]|(?<![^\W_])_)+", query)[:10]
    long_forms = {_LONG_FORMS.get(each) for each in signs} if track == "wolfram" else set()

    def is_named(symbol: Symbol) -> bool:
        spellings = (symbol.name, symbol.title)
        return any(_squeezed(query) == _squeezed(each) for each in spellings)

    def score(symbol: Symbol) -> float:
        name, owner = symbol.name.lower(), symbol.title.removesuffix(symbol.name)
        places = (
            (2.5, with_its_words(symbol.name)),
            (2, symbol.summary),
            (2, translation_of(symbol.summary) or ""),
            (0.7, symbol.usage),
            (0.7, owner),
        )
        found = []
        for stem in stems:
            starts = re.compile(rf"\b{re.escape(stem)}", re.IGNORECASE)
            is_short_for = len(name) >= 3 and stem.startswith(name)  # So "length" finds `len`.
            best = max(weight * bool(starts.search(text)) for weight, text in places)
            found.append(best + 4 * is_short_for)
        share = sum(map(bool, found)) / max(len(found), 1)  # Matching every word counts for most.
        points = (sum(found) + 3 * (name in words)) * share + 6 * (symbol.name in long_forms)
        for sign in signs:  # A bracket finds a form such as x[i], but + does not find +=.
            is_part = sign[0] in symbol.name and not is_operator(track, symbol.name)
            points += 10 * (sign in symbol.name.split()) or 2 * is_part
        if not points:
            return 0
        weight = 2.0 if is_taught(track, symbol) else 1.0
        weight += (Rarity.RARE - rarity_of(track, [symbol.title])) / 10
        return points * (weight + log1p(uses.get(symbol.title, 0)) / 12) + 40 * is_named(symbol)

    listed = [each for each in symbols if query and (each.category or is_taught(track, each))]
    if not numpy:
        plain = [each for each in listed if not each.category.startswith(NUMPY)]
        listed = plain if any(map(is_named, plain)) else [*plain, *filter(is_named, listed)]
    scores = {symbol: score(symbol) for symbol in listed}
    return sorted(filter(scores.get, scores), key=lambda each: (-scores[each], len(each.title)))


def without_fillers(words: set[str]) -> set[str]:
    return words - _FILLERS or words


def stem_of(word: str) -> str:
    return re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word)


def with_its_words(name: str) -> str:
    """Returns a name followed by its parts, so that "join" can find StringJoin."""
    return " ".join([name, *_WORD.findall(name)])


def _squeezed(text: str) -> str:
    return text.lower().replace(" ", "")


def without_open(examples: Iterable[Example], open_code: Iterable[str]) -> list[Example]:
    """Returns the examples that share no line, other than an import, with any open exercise."""
    lines = {
        line for code in open_code for line in code.split("\n") if not line.startswith("import ")
    }
    return [each for each in examples if lines.isdisjoint(each.code.split("\n"))]

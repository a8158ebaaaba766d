"""From settings and a seed to a secret and its targets."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations

from puzzlehall.algeble.errors import AlgebleError
from puzzlehall.algeble.expressions import RESULTS, check_secret
from puzzlehall.algeble.gameseed import SEEDS
from puzzlehall.algeble.settings import Settings
from puzzlehall.algeble.shapes import Shape, alphabets_of, shape_of, shapes_of
from puzzlehall.chance import Stream
from puzzlehall.i18n import gettext as _


@dataclass(frozen=True)
class Puzzle:
    secret: str
    result: int
    targets: Sequence[int]  # one for each round


def generate(length: int, seed: int, *, redundant: bool = False) -> Iterator[str]:
    """Balanced secrets without end. The first is the secret of a game with this seed."""
    from puzzlehall.algeble import generator  # NumPy is slow to load

    Settings(length=length)  # refuses any other length
    return generator.draw_secrets(length, seed, redundant, generator.weights_for(length, redundant))


def shape_for(length: int, seed: int) -> Shape:
    """The shape of the secret that a seed gives, which is known before the secret is drawn."""
    return Stream(seed, "shape").pick(shapes_of(length))


def puzzle_for(settings: Settings, seed: int) -> Puzzle:
    if settings.listed:
        secret = _secret_in(seed, settings)
    else:
        secret = next(generate(settings.length, seed, redundant=settings.redundant_secret))
    result = int(check_secret(secret, allow_redundancy=True).value)
    allowed = [target for target in RESULTS if may_be_target(target, result, settings.extra_logic)]
    return Puzzle(secret, result, Stream(seed, "targets").sample(allowed, settings.rounds))


def may_be_target(target: int, result: int, extra_logic: bool) -> bool:
    if extra_logic:
        return _pairs_in(target).isdisjoint(_pairs_in(result))
    return target != result


@cache
def _pairs_in(number: int) -> frozenset[tuple[str, str]]:
    """Two numbers share two digits, counting repeats, just when they share one of these."""
    return frozenset(combinations(sorted(str(number)), 2))


def from_list(settings: Settings, secrets: Sequence[str], seed: int) -> tuple[Settings, int]:
    """The settings and seed of a game on one of these secrets; the generator's, if none fits.

    The seed spells the secret out, so that its gameseed works for someone who lacks the list.
    """
    fitting = [secret for secret in secrets if len(secret) == settings.length]
    if not fitting:
        return replace(settings, listed=False), seed
    stream = Stream(seed, "list")
    secret = check_secret(stream.pick(fitting), allow_redundancy=settings.redundant_secret).text
    shapes = shapes_of(settings.length)
    earlier = sum(_count(alphabets_of(shape)) for shape in shapes[: shapes.index(shape_of(secret))])
    within = 0
    for char, alphabet in zip(secret, alphabets_of(shape_of(secret)), strict=True):
        within = within * len(alphabet) + alphabet.index(char)
    # What room is left in the seed varies the targets.
    texts = _texts(settings.length)
    return replace(settings, listed=True), earlier + within + texts * stream.below(SEEDS // texts)


def _secret_in(seed: int, settings: Settings) -> str:
    number = seed % _texts(settings.length)
    for shape in shapes_of(settings.length):
        alphabets = alphabets_of(shape)
        if number < _count(alphabets):
            break
        number -= _count(alphabets)
    text = ""
    for alphabet in reversed(alphabets):
        number, index = divmod(number, len(alphabet))
        text = alphabet[index] + text
    try:
        return check_secret(text, allow_redundancy=settings.redundant_secret).text
    except AlgebleError:
        message = _("That gameseed holds no secret: check each character.")
        raise AlgebleError("gameseed", message) from None


def _count(alphabets: list[str]) -> int:
    return math.prod(map(len, alphabets))


def _texts(length: int) -> int:
    """How many texts have the shape of a secret, whatever their value."""
    return sum(_count(alphabets_of(shape)) for shape in shapes_of(length))

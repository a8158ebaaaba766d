"""Makes a game's secret and targets from its settings and its seed."""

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
    targets: Sequence[int]  # There is one for each round.


def generate(length: int, seed: int, *, redundant: bool = False) -> Iterator[str]:
    """Yields secrets endlessly. The first is the secret of the game that has this seed."""
    from puzzlehall.algeble import generator  # NumPy is slow to load.

    Settings(length=length)  # This raises if no game has that length.
    return generator.draw_secrets(length, seed, redundant, generator.weights_for(length, redundant))


def shape_for(length: int, seed: int) -> Shape:
    """Returns the shape of the seed's secret, without the cost of drawing the secret."""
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
    """Returns the number's pairs of digits. Two numbers share two digits if they share a pair."""
    return frozenset(combinations(sorted(str(number)), 2))


def fitted_to(secrets: Sequence[str], settings: Settings, seed: int) -> Settings:
    """Returns the settings with one of the list's lengths, if it has no secret of theirs."""
    lengths = [len(secret) for secret in secrets]
    if not lengths or settings.length in lengths:
        return settings
    return replace(settings, length=Stream(seed, "length").pick(lengths))


def from_list(settings: Settings, secrets: Sequence[str], seed: int) -> tuple[Settings, int]:
    """Picks one of the secrets, and returns the settings and the seed of a game with it.

    The new seed encodes the secret, so its gameseed works for someone who lacks the list. If no
    secret has the right length, the game uses the generator instead.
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
    # The rest of the seed's range is used to vary the targets.
    texts = _texts(settings.length)
    return replace(settings, listed=True), earlier + within + texts * stream.below(SEEDS // texts)


def _secret_in(seed: int, settings: Settings) -> str:
    """Returns the secret that `from_list` encoded in the seed."""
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
    """Returns how many texts of this length have the shape of a secret, whatever their value."""
    return sum(_count(alphabets_of(shape)) for shape in shapes_of(length))

"""Makes a Junior game's secret and targets from its settings and its seed."""

from collections.abc import Sequence
from dataclasses import replace

from puzzlehall import chance
from puzzlehall.algeble import tables
from puzzlehall.algeble.expressions import OPERATORS, check
from puzzlehall.algeble.junior.secrets import all_secrets, draw_secrets, results_of
from puzzlehall.algeble.junior.settings import JuniorSettings
from puzzlehall.algeble.puzzles import Puzzle, may_be_target


def puzzle_for(settings: JuniorSettings, seed: int) -> Puzzle:
    if settings.listed:
        secrets = all_secrets(settings.length, settings.operators)
        secret = tables.text_at(secrets.table, seed % secrets.secrets)
    else:
        secret = next(draw_secrets(settings, seed))
    result = int(check(secret).value)
    allowed = targets_for(result, results_of(settings), settings)
    stream = chance.Stream(seed, "targets")
    targets: list[int] = []
    while len(targets) < settings.rounds:  # A target comes again only once all have been used.
        targets += stream.sample(allowed, len(allowed))
    return Puzzle(secret, result, targets[: settings.rounds])


def targets_for(result: int, results: Sequence[int], settings: JuniorSettings) -> list[int]:
    return [each for each in results if may_be_target(each, result, settings.extra_logic)]


def from_list(
    settings: JuniorSettings, secrets: Sequence[str], seed: int
) -> tuple[JuniorSettings, int]:
    """Picks one of the secrets, and returns the settings and the seed of a game with it.

    The game takes the secret's length, and allows every operator that the list uses.
    """
    stream = chance.Stream(seed, "list")
    secret, used = stream.pick(secrets), settings.operators + "".join(secrets)
    operators = "".join(sign for sign in OPERATORS if sign in used)
    settings = replace(settings, listed=True, length=len(secret), operators=operators)
    known = all_secrets(settings.length, operators)
    # All these seeds give that secret, each with its own targets.
    seeds = range(tables.index_of(known.table, secret), chance.SEEDS, known.secrets)
    return settings, stream.pick(seeds)

"""The `puzzlehall algeble solve` command."""

import gc
import json
import os

import click

from puzzlehall import algeble
from puzzlehall.algeble.expressions import LENGTHS, RESULTS
from puzzlehall.cli import options
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import number, pgettext
from puzzlehall.protocol import Json
from puzzlehall.text import excerpt

_LIKELIEST = 8


@click.command()
@click.argument("clues", metavar="[ENTRY:MARKS]...", nargs=-1)
@click.option(
    "--length",
    type=click.IntRange(LENGTHS[0], LENGTHS[-1]),
    metavar="N",
    help="The secret's length.  [default: that of the marks, or 8]",
)
@click.option(
    "--target",
    type=click.IntRange(RESULTS[0], RESULTS[-1]),
    metavar="T",
    help="Suggest an entry that equals this.",
)
@options.as_json
@click.pass_context
def solve(
    context: click.Context,
    clues: tuple[str, ...],
    length: int | None,
    target: int | None,
    as_json: bool,
) -> None:
    """Count the secrets and results that fit the clues of a standard game.

    Quote each clue, as in '7+299-38:#X#XXO#X'. The exit status is 1 if they contradict each other.
    """
    # Most of the time goes on loading NumPy, which is quicker without extra threads or garbage
    # collection.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.disable()
    pairs = list(map(_pair_of, clues))
    if length is None:
        length = len(pairs[0][1]) if pairs and len(pairs[0][1]) in LENGTHS else LENGTHS[0]
    try:
        solution = algeble.solve(length, pairs)
    except algeble.Contradiction as error:
        if as_json:
            nothing = {"expressions": 0, "results": 0, "suggestion": None}
            print(json.dumps(nothing | {"contradiction": error.round, "reason": error.message}))
        click.echo(error.message, err=True)
        context.exit(1)
    found: Json = {"expressions": solution.expressions, "results": solution.results}
    found["suggestion"] = target and solution.suggestion(target)
    if solution.result:
        found["result"] = solution.result
    found |= {"examples": solution.examples, "odds": solution.odds}
    print(json.dumps(found) if as_json else _as_text(found, target))


def _pair_of(clue: str) -> tuple[str, str]:
    entry, colon, marks = clue.rpartition(":")
    if not colon:
        message = _("“{clue}” is not ENTRY:MARKS, such as '7+299-38:#X#XXO#X'.")
        raise click.UsageError(message.format(clue=excerpt(clue)))
    return entry, marks


def _as_text(found: Json, target: int | None) -> str:
    from rich.cells import cell_len, set_cell_size  # Rich is slow to load, and --json needs none.

    likeliest = list(found["odds"].items())[:_LIKELIEST]
    lines = {
        _("Secrets that fit"): number(found["expressions"]),
        _("Results that fit"): found["results"],
        _("The result"): found.get("result"),
        _("Likeliest"): "result" not in found
        and ", ".join(f"{n} ({number(p, '.1%')})" for n, p in likeliest),
        _("For example"): "  ".join(found["examples"]),
        pgettext("verb", "Try"): target and f"{found['suggestion']} = {target}",
    }
    width = max(map(cell_len, lines)) + 2
    return "\n".join(
        f"{set_cell_size(f'{label}:', width)}{value}" for label, value in lines.items() if value
    )

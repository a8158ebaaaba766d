"""The `puzzlehall squigby` command."""

import json
import time

import click

from puzzlehall import strings
from puzzlehall.cli.strings import output
from puzzlehall.cli.strings.verbs import COUNT


@click.command()
@click.option("-n", type=COUNT, metavar="N", help="How many.  [default: 1; endless with --every]")
@click.option(
    "--every", type=click.FloatRange(0, 10**6), metavar="SECONDS", help="Pause between them."
)
@click.option("--seed", type=int, metavar="INT", help="The same seed gives the same spellings.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each one's probability.")
def squigby(n: int | None, every: float | None, seed: int | None, as_json: bool) -> None:
    """Spell the name afresh."""
    machine = strings.squigby()
    spellings = machine.stream(1 if n is None and every is None else n, seed)
    if every is None and not as_json:
        output.write(spellings, n or 1, as_json=False)
        return
    for place, text in enumerate(spellings):
        if place and every and every > 0:
            time.sleep(every)
        line = {"string": text, "probability": str(machine.probability(text))}
        print(json.dumps(line) if as_json else text, flush=True)

"""The commands for scripts: check, clue, generate and equations."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice

import click

from puzzlehall import algeble, chance
from puzzlehall.algeble.expressions import LENGTHS
from puzzlehall.cli import files, options
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json
from puzzlehall.text import excerpt, lines_of

_redundancy = click.option("--allow-redundancy", is_flag=True, help="Allow +0, *1 and the like.")


# An expression such as -5+3 must be checked, and not taken for an unknown option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("expressions", metavar="EXPRESSION...", nargs=-1, required=True)
@click.option("--length", type=click.IntRange(min=1), metavar="N", help="Require this length.")
@_redundancy
@options.as_json
@click.pass_context
def check(
    context: click.Context,
    expressions: tuple[str, ...],
    length: int | None,
    allow_redundancy: bool,
    as_json: bool,
) -> None:
    """Say whether expressions are valid, and give their values.

    "-" reads one a line from standard input. The exit status is 1 if any is not valid.
    """
    for argument in expressions:
        if re.match("--[a-z]", argument):
            raise click.NoSuchOption(argument)
    all_valid = True
    for typed in _each_of(expressions):
        verdict = _verdict_on(typed, length, allow_redundancy)
        all_valid &= verdict["valid"]
        if as_json:
            print(json.dumps(verdict))
        elif verdict["valid"]:
            print(f"{verdict['expression']} = {verdict['value']}")
        else:
            print(f"{excerpt(typed)}: {verdict['reason']}")
    context.exit(0 if all_valid else 1)


def _each_of(arguments: Iterable[str]) -> Iterator[str]:
    for argument in arguments:
        if argument == "-":
            yield from filter(str.strip, lines_of(files.text_in("-")))
        else:
            yield argument


def _verdict_on(typed: str, length: int | None, allow_redundancy: bool) -> Json:
    try:
        text, value = algeble.check(typed, length=length, allow_redundancy=allow_redundancy)
    except algeble.AlgebleError as error:
        refused = {"reason": error.message, "code": error.code}
        return {"expression": typed, "valid": False, "value": None, **refused}
    return {"expression": text, "valid": True, "value": str(value), "reason": None, "code": None}


@click.command()
@click.argument("secret")
@click.argument("entry")
@options.as_json
def clue(secret: str, entry: str, as_json: bool) -> None:
    """Print the marks that ENTRY gets against SECRET."""
    marks = algeble.clue(secret, entry)
    print(json.dumps({"marks": marks}) if as_json else marks)


@click.command()
@click.option(
    "--length",
    type=click.IntRange(LENGTHS[0], LENGTHS[-1]),
    default=8,
    metavar="N",
    show_default=True,
)
@click.option("--count", type=click.IntRange(0, 10**9), default=1, metavar="K", show_default=True)
@click.option("--seed", type=int, metavar="INT", help="The same seed gives the same secrets.")
@_redundancy
@options.as_json
def generate(
    length: int, count: int, seed: int | None, allow_redundancy: bool, as_json: bool
) -> None:
    """Print secrets, one a line, drawn as games draw them."""
    seed = chance.new_seed() if seed is None else seed
    secrets = islice(algeble.generate(length, seed, redundant=allow_redundancy), count)
    lines = (json.dumps({"secret": secret}) for secret in secrets) if as_json else secrets
    sys.stdout.writelines(f"{line}\n" for line in lines)


@click.command()
@click.argument("file")
@_redundancy
@options.as_json
@click.pass_context
def equations(context: click.Context, file: str, allow_redundancy: bool, as_json: bool) -> None:
    """Show how a list of equations is read.

    The exit status is 1 if it has no secret at all.
    """
    found = algeble.read_equations(files.text_in(file), allow_redundancy=allow_redundancy)
    if as_json:
        rejected = [rejection._asdict() for rejection in found.rejected]
        print(json.dumps({"accepted": found.accepted, "rejected": rejected}))
    else:
        sys.stdout.writelines(f"{secret}\n" for secret in found.accepted)
        for rejection in found.rejected:
            click.echo(str(rejection), err=True)
        totals = _("{accepted} accepted, {rejected} rejected")
        click.echo(
            totals.format(accepted=len(found.accepted), rejected=len(found.rejected)), err=True
        )
    context.exit(0 if found.accepted else 1)

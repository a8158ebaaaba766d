"""The commands for scripts: check, clue, generate and equations."""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import islice

import click

from puzzlehall import algeble, chance
from puzzlehall.algeble.expressions import LENGTHS, OPERATORS
from puzzlehall.algeble.junior import settings as junior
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
    type=click.IntRange(junior.LENGTHS[0], LENGTHS[-1]),
    default=8,
    metavar="N",
    show_default=True,
    help="Lengths 5 to 7 give Junior secrets.",
)
@click.option("--operators", metavar="SIGNS", help="Junior's operators.  [default: +-*/]")
@click.option("--equation", is_flag=True, help="Print secrets of Equation, such as 48-32=16.")
@click.option("--all", "every", is_flag=True, help="With --equation, print every secret once.")
@click.option("--count", type=click.IntRange(0, 10**9), metavar="K", help="[default: 1]")
@click.option("--seed", type=int, metavar="INT", help="The same seed gives the same secrets.")
@_redundancy
@options.as_json
def generate(
    *,
    length: int,
    operators: str | None,
    equation: bool,
    every: bool,
    count: int | None,
    seed: int | None,
    allow_redundancy: bool,
    as_json: bool,
) -> None:
    """Print secrets, one a line, drawn as games draw them."""
    is_junior = length in junior.LENGTHS and not equation
    if operators is not None and not is_junior:
        raise click.UsageError(_("--operators is for Junior: lengths 5 to 7, without --equation."))
    if allow_redundancy and (is_junior or equation):
        raise click.UsageError(_("--allow-redundancy is for lengths 8 to 10, without --equation."))
    if every and (not equation or count is not None or seed is not None):
        raise click.UsageError(_("--all needs --equation, and cannot go with --count or --seed."))
    seed = chance.new_seed() if seed is None else seed
    if equation:
        from puzzlehall.algeble.equation import secrets as whole  # NumPy is slow to load.

        drawn = whole.each_secret(length) if every else whole.draw_secrets(length, seed)
    elif is_junior:
        from puzzlehall.algeble.junior.secrets import draw_secrets

        signs = OPERATORS if operators is None else junior.operators_in(operators)
        drawn = draw_secrets(junior.JuniorSettings(length, operators=signs), seed)
    else:
        drawn = algeble.generate(length, seed, redundant=allow_redundancy)
    secrets = drawn if every else islice(drawn, 1 if count is None else count)
    lines = (json.dumps({"secret": secret}) for secret in secrets) if as_json else secrets
    sys.stdout.writelines(f"{line}\n" for line in lines)


@click.command()
@click.argument("file")
@click.option("--junior", "is_junior", is_flag=True, help="Read it as a list for Junior.")
@_redundancy
@options.as_json
@click.pass_context
def equations(
    context: click.Context, file: str, is_junior: bool, allow_redundancy: bool, as_json: bool
) -> None:
    """Show how a list of equations is read.

    The exit status is 1 if it has no secret at all.
    """
    found = algeble.read_equations(
        files.text_in(file), allow_redundancy=allow_redundancy, junior=is_junior
    )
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

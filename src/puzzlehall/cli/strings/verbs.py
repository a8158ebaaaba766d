"""The pattern or table argument, and the options, that all `puzzlehall strings` commands share."""

import json
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from puzzlehall import strings
from puzzlehall.cli import files
from puzzlehall.i18n import gettext as _
from puzzlehall.strings import limits, making
from puzzlehall.text import excerpt

COUNT = click.IntRange(0, 10**18)


@dataclass(frozen=True)
class Call:
    """What a command is given: the machine, the arguments after the pattern, and `--json`."""

    machine: strings.Machine
    operands: list[str]
    as_json: bool

    def answer(self, data: Mapping[str, object], text: str) -> None:
        print(json.dumps(data) if self.as_json else text)


def verb(
    group: click.Group, name: str | None = None, operand: str = ""
) -> Callable[[Callable[..., None]], click.Command]:
    """Returns a decorator that adds a function to `group` as a command that receives a Call.

    `operand` describes the arguments after the pattern: "NAME..." means one or more, and "[NAME]"
    means one or none.
    """

    def register(function: Callable[..., None]) -> click.Command:
        @group.command(name)
        @click.argument("words", nargs=-1, metavar=f"(PATTERN | --table FILE) {operand}".strip())
        @click.option("--table", metavar="FILE", help="A TSV or CSV table, or TOML slots.")
        @click.option("--alphabet", metavar="CHARS", help="The only characters allowed.")
        @click.option("--max-length", type=COUNT, metavar="N", help="Leave out longer strings.")
        @click.option(
            "--budget",
            type=click.IntRange(1, 10**6),
            default=1,
            metavar="TIMES",
            help="Allow so many times the usual time and states.",
        )
        @click.option("--json", "as_json", is_flag=True, help="Print JSON, a line for each result.")
        @wraps(function)
        def command(
            words: tuple[str, ...],
            table: str | None,
            alphabet: str | None,
            max_length: int | None,
            budget: int,
            as_json: bool,
            **options: Any,
        ) -> None:
            if not words and table is None:
                raise click.UsageError(_("Give a pattern, or --table FILE."))
            operands = list(words[table is None :])
            _check_operands(operands, operand)
            sys.set_int_max_str_digits(0)  # Counts can have many thousands of digits.
            with strings.budget(states=limits.STATES * budget, seconds=limits.SECONDS * budget):
                if table is None:
                    machine = strings.from_regex(_pattern_in(words[0]), alphabet, max_length)
                elif table == "-":
                    machine = making.from_text(files.text_in("-"), alphabet, max_length)
                else:
                    machine = making.from_file(table, alphabet, max_length)
                for warning in machine.warnings:
                    click.echo(f"puzzlehall: {warning}", err=True)
                function(Call(machine, operands, as_json), **options)

        return command

    return register


def _pattern_in(word: str) -> str:
    return files.text_in("-").removesuffix("\n").removesuffix("\r") if word == "-" else word


def _check_operands(operands: list[str], form: str) -> None:
    if form.endswith("...") and not operands:
        raise click.UsageError(_("Missing argument {name}.").format(name=form.rstrip(".")))
    if not form.endswith("...") and (extra := operands[bool(form) :]):
        message = _("Unexpected argument “{word}”. Give one pattern, in quotes, or one table.")
        raise click.UsageError(message.format(word=excerpt(extra[0])))

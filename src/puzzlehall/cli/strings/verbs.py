"""The pattern, table or schema, and the options, that all `puzzlehall strings` commands share."""

import json
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import Any, get_args

import click

from puzzlehall import strings
from puzzlehall.cli import files
from puzzlehall.i18n import gettext as _
from puzzlehall.strings import limits, making, patterns, schemas
from puzzlehall.strings.chars import Chars, with_ranges
from puzzlehall.strings.regex import Dialect
from puzzlehall.text import excerpt

COUNT = click.IntRange(0, 10**18)

_SOURCES = "(PATTERN | --table FILE | --schema FILE)"


@dataclass(frozen=True)
class Reading:
    """The options that say how to read a pattern, a table or a schema."""

    alphabet: Iterable[str] | None
    min_length: int
    max_length: int | None
    dialect: Dialect | None
    search: bool

    def pattern(self, word: str) -> strings.Machine:
        text = files.text_in("-").removesuffix("\n").removesuffix("\r") if word == "-" else word
        dialect = self.dialect or "python"
        return patterns.from_pattern(text, *self._bounds, dialect, self.search)

    def table(self, word: str) -> strings.Machine:
        if self.dialect or self.search:
            raise click.UsageError(_("--dialect and --search do not apply to a table."))
        if word == "-":
            return making.from_text(files.text_in("-"), *self._bounds)
        return making.from_file(word, *self._bounds)

    def schema(self, word: str) -> strings.Machine:
        schema = schemas.parsed(files.text_in(word))
        return schemas.from_keywords(schema, self.dialect or "ecmascript", *self._bounds)

    @property
    def _bounds(self) -> tuple[Iterable[str] | None, int | None, int]:
        return self.alphabet, self.max_length, self.min_length


@dataclass(frozen=True)
class Call:
    """What a command is given: the machine, the arguments after the pattern, and the options."""

    machine: strings.Machine
    operands: list[str]
    read: Callable[[str], strings.Machine]  # This reads another source of the same kind.
    as_json: bool

    def answer(self, data: Mapping[str, object], text: str) -> None:
        print(json.dumps(data) if self.as_json else text)


def verb(
    group: click.Group,
    name: str | None = None,
    operand: str = "",
    default_alphabet: Chars | None = None,
) -> Callable[[Callable[..., None]], click.Command]:
    """Returns a decorator that adds a function to `group` as a command that receives a Call.

    `operand` describes the arguments after the pattern: "NAME" means one, "NAME..." one or more,
    and "[NAME]" one or none.
    """

    def register(function: Callable[..., None]) -> click.Command:
        @group.command(name)
        @click.argument("words", nargs=-1, metavar=f"{_SOURCES} {operand}".strip())
        @click.option("--table", metavar="FILE", help="A TSV or CSV table, or TOML slots.")
        @click.option("--schema", metavar="FILE", help="The JSON Schema of a string.")
        @click.option("--alphabet", metavar="CHARS", help="The only characters allowed.")
        @click.option(
            "--min-length", type=COUNT, default=0, metavar="N", help="Leave out shorter strings."
        )
        @click.option("--max-length", type=COUNT, metavar="N", help="Leave out longer strings.")
        @click.option(
            "--dialect",
            type=click.Choice(get_args(Dialect), case_sensitive=False),
            help="The default is python, or ecmascript for a schema.",
        )
        @click.option("--search", is_flag=True, help="Let the pattern match anywhere in a string.")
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
            schema: str | None,
            alphabet: str | None,
            budget: int,
            as_json: bool,
            **options: Any,
        ) -> None:
            has_pattern = table is None and schema is None
            if (has_pattern and not words) or None not in (table, schema):
                raise click.UsageError(_("Give a pattern, or --table FILE, or --schema FILE."))
            operands = list(words[has_pattern:])
            _check_operands(operands, operand)
            if alphabet and with_ranges(alphabet) != alphabet:
                warn([_("--alphabet has no ranges: a hyphen in it stands for itself.")])
            reading = Reading(
                default_alphabet if alphabet is None else alphabet,
                *map(options.pop, ("min_length", "max_length", "dialect", "search")),
            )
            sys.set_int_max_str_digits(0)  # Counts can have many thousands of digits.
            with strings.budget(states=limits.STATES * budget, seconds=limits.SECONDS * budget):
                if table is not None:
                    read, source = reading.table, table
                elif schema is not None:
                    read, source = reading.schema, schema
                else:
                    read, source = reading.pattern, words[0]
                machine = read(source)
                warn(machine.warnings)
                function(Call(machine, operands, read, as_json), **options)

        return command

    return register


def warn(messages: Iterable[str]) -> None:
    for message in messages:
        click.echo(f"puzzlehall: {message}", err=True)


def _check_operands(operands: list[str], form: str) -> None:
    if form[:1].isalpha() and not operands:
        raise click.UsageError(_("Missing argument {name}.").format(name=form.rstrip(".")))
    if not form.endswith("...") and (extra := operands[bool(form) :]):
        message = _("Unexpected argument “{word}”. Give one pattern, in quotes, or one table.")
        raise click.UsageError(message.format(word=excerpt(extra[0])))

"""The `puzzlehall strings` commands."""

import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice
from math import inf

import click

from puzzlehall.cli import files
from puzzlehall.cli.strings import output
from puzzlehall.cli.strings.verbs import COUNT, Call, verb, warn
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import ngettext
from puzzlehall.strings import UNICODE, StringsError, wording
from puzzlehall.strings.exports import WRITERS
from puzzlehall.text import excerpt, lines_of


@click.group()
def strings() -> None:
    """Generate, count and rank the strings of a regex, a JSON Schema or a weighted table."""


_seed = click.option(
    "--seed", type=int, metavar="INT", help="The same seed gives the same strings."
)
_n = click.option(
    "-n", type=COUNT, default=20, show_default=True, metavar="N", help="At most so many."
)
_uniform = click.option("--uniform", is_flag=True, help="Make every string as likely as the next.")
_k = click.option("-k", type=COUNT, default=10, show_default=True, metavar="K", help="How many.")


@verb(strings)
@click.option("-n", type=COUNT, default=1, show_default=True, metavar="N", help="How many.")
@_seed
@_uniform
@click.option("--unique", is_flag=True, help="Give no string twice.")
def sample(call: Call, n: int, seed: int | None, uniform: bool, unique: bool) -> None:
    """Print random strings."""
    batches = call.machine.batches(n, seed, uniform, unique)
    output.write(chain.from_iterable(batches), n, call.as_json)


@verb(strings)
@_n
def edges(call: Call, n: int) -> None:
    """Print edge cases: the shortest, the longest, each branch, and the ends of each class."""
    output.write(iter(call.machine.edge_cases(n)), n, call.as_json)


@verb(strings)
@_n
@_seed
def misses(call: Call, n: int, seed: int | None) -> None:
    """Print near misses: strings that do not match, each one edit from one that does."""
    found = call.machine.near_misses(n, seed)
    output.write(iter(found), n, call.as_json)
    if len(found) < n:
        warn([_("No more near misses were found.")])


@verb(strings, operand="OTHER", default_alphabet=UNICODE)
def compare(call: Call) -> None:
    """Say whether OTHER has the same strings. The exit status is 1 if not.

    OTHER is a pattern, table or schema, as the first is. Both are read over all of Unicode, unless
    --alphabet is given.
    """
    try:
        first, second = call.machine, call.read(call.operands[0])
    except StringsError as error:
        message = _("The second pattern: {cause}").format(cause=error)
        raise StringsError(error.code, message) from None
    warn(second.warnings)
    only_first, only_second = first.shortest_outside(second), second.shortest_outside(first)
    found = [(_("only the first"), only_first), (_("only the second"), only_second)]
    lines = [f"{which}\t{text!r}" for which, text in found if text is not None]
    call.answer(
        {"same": not lines, "only_first": only_first, "only_second": only_second},
        "\n".join(lines) or _("the same strings"),
    )
    click.get_current_context().exit(1 if lines else 0)


@verb(strings)
@click.option("--by-length", is_flag=True, help="Count the strings of each length.")
def count(call: Call, by_length: bool) -> None:
    """Print how many distinct strings there are, or "inf"."""
    if by_length:
        counts = call.machine.count_by_length()
        call.answer({"by_length": counts}, "\n".join(f"{n}\t{each}" for n, each in counts.items()))
        return
    size = call.machine.count()
    call.answer({"count": None if size == inf else size, "infinite": size == inf}, str(size))


@verb(strings)
def describe(call: Call) -> None:
    """Print the count, the shortest and longest lengths, and the entropy in bits."""
    machine = call.machine
    facts = {"count": machine.count(), "shortest": machine.shortest(), "longest": machine.longest()}
    facts["entropy"] = machine.entropy()
    call.answer(
        {name: None if value == inf else value for name, value in facts.items()},
        "\n".join(f"{name}\t{value}" for name, value in facts.items()),
    )


@verb(strings, name="list")
@click.option("-n", type=COUNT, metavar="N", help="Stop after so many.")
def list_(call: Call, n: int | None) -> None:
    """Print the strings: shortest first, then by code point."""
    output.write(islice(call.machine, n), n, call.as_json)


@verb(strings)
@_k
def top(call: Call, k: int) -> None:
    """Print the likeliest strings, with their probabilities."""
    _print_chances(call, call.machine.most_likely(k))


@verb(strings)
@_k
def rarest(call: Call, k: int) -> None:
    """Print the rarest strings, with their probabilities."""
    _print_chances(call, call.machine.least_likely(k))


@verb(strings, operand="STRING...")
def probability(call: Call) -> None:
    """Print each string's exact probability. The exit status is 1 if any is 0."""
    chances = [(text, call.machine.probability(text)) for text in call.operands]
    for text, chance in chances:
        call.answer(_chance_of(text, chance), str(chance))
    click.get_current_context().exit(0 if all(chance for _text, chance in chances) else 1)


@verb(strings, operand="STRING...")
def rank(call: Call) -> None:
    """Print each string's place in the list, from 0. If one has none: "-", and status 1."""
    places = [call.machine.rank(text) if text in call.machine else None for text in call.operands]
    for text, place in zip(call.operands, places, strict=True):
        call.answer({"string": text, "rank": place}, "-" if place is None else str(place))
    click.get_current_context().exit(1 if None in places else 0)


@verb(strings, operand="RANK...")
def nth(call: Call) -> None:
    """Print the string at each place in the list, from 0."""
    for typed in call.operands:
        if not typed.strip().isdecimal():
            message = _("A rank is a whole number from 0, which “{text}” is not.")
            raise click.UsageError(message.format(text=excerpt(typed)))
        text = call.machine.nth(int(typed))
        call.answer({"string": text, "rank": int(typed)}, output.shown(text))


@verb(strings, operand="[SAMPLES]")
@_seed
@click.option("--samples", metavar="FILE", help="Judge this file of samples, one a line.")
def audit(call: Call, seed: int | None, samples: str | None) -> None:
    """Test that strings come up as often as the weights say. The exit status is 1 if not."""
    file = samples or next(iter(call.operands), None)
    result = call.machine.audit(_samples_in(file, call) if file else None, seed)
    worst = result.worst
    lines = [_("passed") if result.passed else _("failed")]
    if result.strangers:
        found = ngettext(
            "{count:,} sample cannot be made at all: “{text}”",
            "{count:,} samples cannot be made at all, such as “{text}”",
            len(result.strangers),
        )
        lines.append(found.format(count=len(result.strangers), text=excerpt(result.strangers[0])))
    if worst:
        tested = _(
            "{count} tests; p = {p:.3g} after correction; least even: {subject}, in {walks:,} walks"
        )
        lines.append(tested.format(count=len(result.tests), **vars(worst) | {"p": result.p}))
    facts = {"passed": result.passed, "p": result.p, "tests": len(result.tests)}
    call.answer(
        facts | {"strangers": result.strangers[:100], "worst": worst and vars(worst)},
        "\n".join(lines),
    )
    click.get_current_context().exit(0 if result.passed else 1)


@verb(strings)
@click.option("--to", type=click.Choice(list(WRITERS)), required=True)
@_uniform
def export(call: Call, to: str, uniform: bool) -> None:
    """Print the machine for another program."""
    text = call.machine.export(to, uniform)
    if call.as_json:
        print(json.dumps({"format": to, "text": text}))
    else:
        sys.stdout.buffer.write(output.shown(text, keep="\r\n\t").encode(errors="backslashreplace"))


def _chance_of(text: str, chance: Fraction) -> dict[str, object]:
    return {"string": text, "probability": str(chance), "approximately": float(chance)}


def _print_chances(call: Call, chances: Iterable[tuple[str, Fraction]]) -> None:
    for text, chance in chances:
        line = f"{output.shown(text)}\t{chance}\t{wording.decimal(chance)}"
        call.answer(_chance_of(text, chance), line)


def _samples_in(file: str, call: Call) -> list[str]:
    """Reads the samples in a file, which has one on each line, as plain text or as JSON."""
    lines = lines_of(files.text_in(file))
    if not lines[-1]:
        lines.pop()
    # The lines may be JSON, as `sample --json` writes it.
    with suppress(ValueError, LookupError, TypeError, RecursionError):
        if lines and lines[0] not in call.machine:
            return [str(json.loads(line)["string"]) for line in lines]
    return lines if "" in call.machine else [line for line in lines if line]

"""Reads slots: a sequence of named parts, each a set of weighted alternatives or a pattern."""

import json
import re
import tomllib
from collections.abc import Callable, Mapping
from copy import copy
from decimal import Decimal
from fractions import Fraction

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.combining import Part, followed, one_of
from puzzlehall.strings.graph import END, State
from puzzlehall.strings.limits import StringsError, too_deep
from puzzlehall.text import excerpt, lines_of

Slots = Mapping[str, object]

# This finds a heading or a key that has no quotation marks, but has a character that needs them.
_UNQUOTED = re.compile(
    r"""(\s*+\[?+\s*+)(?![A-Za-z0-9_-]+\s*[]=])([^]="'#\s](?:[^]=]*[^]=\s])?)\s*[]=]"""
)


def parsed(text: str) -> Slots:
    try:
        return tomllib.loads("\n".join(lines_of(text)), parse_float=Decimal)
    except RecursionError:
        raise too_deep() from None
    except (ValueError, ArithmeticError) as error:
        place = re.search(r"at line (\d+)", str(error))
        line = lines_of(text)[int(place[1]) - 1] if place else ""
        if bare := _UNQUOTED.match(line):
            message = _(
                "“{text}” needs quotation marks, as does any text that is not only plain letters, "
                "digits and hyphens. Write {line}"
            )
            mended = f"{bare[1]}{json.dumps(bare[2], ensure_ascii=False)}{line[bare.end(2) :]}"
            message = message.format(text=excerpt(bare[2]), line=excerpt(mended.strip(), 100))
            raise StringsError("slots", message) from None
        message = _("The slots are not valid TOML: {cause}.")
        raise StringsError("slots", message.format(cause=excerpt(str(error), 200))) from None


def copied(slots: Slots) -> Slots:
    """Returns the slots as plain dicts, which can be pickled and which no caller can change."""
    return {
        name: dict(slot) if isinstance(slot, Mapping) else copy(slot)
        for name, slot in slots.items()
    }


def graph_of(slots: Slots, compile_pattern: Callable[[str], State]) -> State:
    if not slots:
        raise StringsError("slots", _("There is no slot. Start one with a line such as [opening]."))
    graphs = []
    for name, slot in slots.items():
        try:
            graphs.append((Part(str(name)), _graph_of_slot(slot, compile_pattern)))
        except StringsError as error:
            message = _("Slot “{name}”: {cause}").format(name=excerpt(str(name)), cause=error)
            raise StringsError(error.code, message) from None
    start = END
    for part, graph in reversed(graphs):
        start = followed(graph, start, part)
    return start


def weight_of(text: object, weight: object) -> Fraction:
    """Returns the weight of the alternative `text` as a fraction, or raises if it is not positive.

    A float is taken as it was written, so 0.1 is exactly a tenth.
    """
    if isinstance(weight, float):
        weight = Decimal(repr(weight))
    if isinstance(weight, Decimal) and weight.is_finite() and abs(weight.adjusted()) < 1000:
        weight = Fraction(weight)
    if isinstance(weight, int | Fraction) and not isinstance(weight, bool) and weight > 0:
        return Fraction(weight)
    message = _("The weight of “{text}” is not a positive number.")
    if isinstance(weight, Mapping):
        message = _("An alternative with a dot, after “{text}”, needs quotation marks.")
    raise StringsError("weight", message.format(text=excerpt(str(text))))


def _graph_of_slot(slot: object, compile_pattern: Callable[[str], State]) -> State:
    match slot:
        case str(pattern):
            return compile_pattern(pattern)
        case {"pattern": str(pattern), **others} if not others:
            return compile_pattern(pattern)
        case [_, *_] if all(isinstance(text, str) for text in slot):
            return one_of([(str(text), Fraction(1)) for text in slot])
        case Mapping() if slot:
            return one_of([(str(text), weight_of(text, weight)) for text, weight in slot.items()])
        case int() | Decimal():
            raise StringsError("slots", _("A weight needs a heading above it, such as [opening]."))
    raise StringsError("slots", _("It needs weighted alternatives, a list of texts or a pattern."))

"""Makes a machine from the JSON Schema of a string."""

import json
import warnings
from collections.abc import Mapping

from puzzlehall.i18n import gettext as _
from puzzlehall.strings.bounds import Alphabet
from puzzlehall.strings.limits import StringsError, matches_nothing, too_deep
from puzzlehall.strings.machine import Machine
from puzzlehall.strings.making import choice
from puzzlehall.strings.patterns import PatternWarning, from_pattern
from puzzlehall.strings.regex import Dialect
from puzzlehall.text import excerpt

Schema = Mapping[str, object]

_ANYTHING = r"^[\s\S]*$"
# These can rule out strings, so to ignore them would give wrong ones.
_UNSUPPORTED = ("$ref", "$dynamicRef", "$recursiveRef", "allOf", "anyOf", "oneOf", "not", "if")


def from_schema(
    schema: Schema, dialect: Dialect = "ecmascript", *, alphabet: Alphabet = None
) -> Machine:
    """Returns a machine for the strings that are valid under a JSON Schema.

    It reads `pattern`, `minLength`, `maxLength`, `enum` and `const`. As JSON Schema says, a pattern
    may match anywhere in the string. Kubernetes' schemas need the dialect "re2".
    """
    machine = from_keywords(schema, dialect, alphabet)
    for message in machine.warnings:
        warnings.warn(message, PatternWarning, stacklevel=2)
    return machine


def from_keywords(
    schema: object,
    dialect: Dialect,
    alphabet: Alphabet,
    max_length: int | None = None,
    min_length: int = 0,
) -> Machine:
    """Does what `from_schema` does within further lengths, and leaves the caller to warn."""
    schema = _checked(schema)
    pattern = _ANYTHING if schema.get("pattern") is None else schema["pattern"]
    if not isinstance(pattern, str):
        raise _fault(_("“{keyword}” must be a string."), "pattern")
    min_length = max(min_length, _length(schema, "minLength") or 0)
    maxima = [each for each in (max_length, _length(schema, "maxLength")) if each is not None]
    listed = _listed(schema)
    if listed and alphabet is None:
        alphabet = "".join(listed)
    machine = from_pattern(pattern, alphabet, min(maxima, default=None), min_length, dialect, True)
    if listed is not None:
        if not (valid := [text for text in listed if text in machine]):
            raise matches_nothing()
        return choice(valid)
    is_shaped = pattern is not _ANYTHING and pattern.startswith("^") and pattern.endswith("$")
    if "format" in schema and not is_shaped:
        message = _("The format “{name}” is ignored. Add a pattern to shape the strings.")
        machine.warnings += (message.format(name=excerpt(str(schema["format"]))),)
    return machine


def parsed(text: str) -> object:
    try:
        return json.loads(text)
    except RecursionError:
        raise too_deep() from None
    except ValueError as error:
        message = _("The schema is not valid JSON: {cause}.")
        raise StringsError("schema", message.format(cause=excerpt(str(error), 200))) from None


def _checked(schema: object) -> Schema:
    if not isinstance(schema, Mapping):
        raise StringsError("schema", _("A schema must be a JSON object."))
    for keyword in _UNSUPPORTED:
        if keyword in schema:
            message = _("“{keyword}” is not supported. Give the schema of one string.")
            raise _fault(message, keyword)
    kinds = schema.get("type", "object" if "properties" in schema else "string")
    if "string" not in (kinds if isinstance(kinds, list) else [kinds]):
        message = _("The type is “{kind}”, not “string”. Give the schema of one string.")
        raise StringsError("schema", message.format(kind=excerpt(str(kinds))))
    return schema


def _length(schema: Schema, keyword: str) -> int | None:
    match schema.get(keyword):
        case None:
            return None
        case bool():
            pass
        case int(length) | float(length) if length >= 0 and length % 1 == 0:
            return int(length)
    raise _fault(_("“{keyword}” must be a whole number from 0."), keyword)


def _listed(schema: Schema) -> list[str] | None:
    """Returns the strings that `enum` and `const` allow, or None if there is neither."""
    if "enum" not in schema and "const" not in schema:
        return None
    values = schema.get("enum", [schema.get("const")])
    if not isinstance(values, list | tuple):
        raise _fault(_("“{keyword}” must be a list."), "enum")
    return [each for each in values if isinstance(each, str) and each == schema.get("const", each)]


def _fault(message: str, keyword: str) -> StringsError:
    return StringsError("schema", message.format(keyword=keyword))

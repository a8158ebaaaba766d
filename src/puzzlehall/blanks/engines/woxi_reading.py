"""Reads Wolfram Language without running it, and refuses what Woxi must not be given."""

import re
from collections.abc import Iterator

import woxi

from puzzlehall.blanks.engines.tasks import Reading
from puzzlehall.blanks.engines.wolfram_names import ALLOWED, NEVER_BLANKED, OPAQUE
from puzzlehall.blanks.examples import BlanksError, impure
from puzzlehall.i18n import gettext as _

BUILT_IN = frozenset(woxi.interpret('StringRiffle[Names["System`*"], " "]').split())

STRING = r'"(?:\\.|[^"\\])*"'
_TOKEN = re.compile(
    rf"""{STRING} | \(\*(?:(?!\(\*)[^"])*?\*\) | \\\[[A-Za-z]+\] | \#[A-Za-z0-9]+
    | \d+\^\^[0-9A-Za-z.]+ | [\d.][\d.`]*
    | (?P<name>(?:[^\W\d_]|[$`])(?:[^\W_]|[$`])*) | (?P<bracket>[][])
    # Escapes and boxes can spell any name, and quotes in a comment make it unclear where code is.
    | (?P<unclear>["\\\uf7c0-\uf7cf]|\(\*)""",
    re.VERBOSE | re.DOTALL,
)


def require_pure(code: str) -> None:
    """Raises a BlanksError unless the code is well-formed, and names only what is allowed.

    Any other name must start with a small letter, or be a single letter. So nothing depends on
    Woxi's own list of its symbols being complete.
    """
    for token in _TOKEN.finditer(code):
        if token["unclear"]:
            raise _malformed()
        name = token["name"]
        if name and name not in ALLOWED and not _is_free(name):
            raise impure(name)
    # The tree also has the symbols that operators stand for, such as Get for <<.
    for name in sorted(BUILT_IN.intersection(_names_in(tree_of(code))) - ALLOWED):
        raise impure(name)


def read(code: str) -> Reading:
    require_pure(code)
    reading, last = Reading(protected=set(NEVER_BLANKED)), ""
    heads: list[str] = []
    for token in _TOKEN.finditer(code):
        if name := token["name"]:
            reading.places.setdefault(name, []).append(token.start())
            if name in ALLOWED:
                reading.titles[name] = name
            if any(map(OPAQUE.fullmatch, heads)):
                reading.protected.add(name)
        elif token["bracket"]:
            heads = [*heads, last] if token[0] == "[" else heads[:-1]
        last = name or ""
    return reading


def held(code: str) -> str:
    """Returns code that gives this code's tree inside HoldComplete."""
    quoted = code.replace("\\", "\\\\").replace('"', '\\"')
    return f'ToExpression["{quoted}", InputForm, HoldComplete]'


def tree_of(code: str) -> str:
    """Returns the code's FullForm, with each string emptied."""
    emptied = _TOKEN.sub(lambda token: '""' if token[0][0] == '"' else token[0], code)
    try:
        tree = woxi.evaluate(f"ToString[FullForm[{held(emptied)}]]").result
    except woxi.WolframError:
        tree = ""
    if not tree.startswith("HoldComplete["):
        raise _malformed()
    return tree.replace('\\"', '"')


def _names_in(tree: str) -> Iterator[str]:
    return (token["name"] for token in _TOKEN.finditer(tree) if token["name"])


def _is_free(name: str) -> bool:
    """Returns whether code may use this name for something of its own."""
    is_plain = name not in BUILT_IN and "`" not in name and "$" not in name
    return is_plain and (len(name) == 1 or not name[0].isupper())


def _malformed() -> BlanksError:
    return BlanksError("code", _("That is not well-formed Wolfram Language."))

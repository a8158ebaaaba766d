"""Syntax highlighting of code, and the template context for results."""

import base64
from collections.abc import Sequence
from typing import NamedTuple

from pygments.lexers import get_lexer_by_name
from pygments.token import Token, is_token_subtype

from puzzlehall.blanks import sandbox_errors
from puzzlehall.blanks.examples import Result

_LEXERS = {"wolfram": "mathematica", "python": "python"}
_STYLES = (
    (Token.Comment, "comment"),
    (Token.String, "string"),
    (Token.Number, "number"),
    (Token.Keyword, "keyword"),
    (Token.Operator.Word, "keyword"),
    (Token.Name.Builtin, "symbol"),
)


class Span(NamedTuple):
    text: str
    style: str = ""
    blank: int | None = None  # Blanks are numbered from 1.
    is_first: bool = False  # A blank's first occurrence has the input, and the others mirror it.


def spans_of(track: str, pieces: Sequence[tuple[str, int | None]]) -> list[Span]:
    code, blanks = "", {}
    for text, blank in pieces:
        code += text
        if blank is not None:
            blanks[len(code)] = blank + 1
            code += "q"  # A placeholder name lets the lexer read the rest as usual.
    spans: list[Span] = []
    for start, kind, text in get_lexer_by_name(_LEXERS[track]).get_tokens_unprocessed(code):
        style = next((style for token, style in _STYLES if is_token_subtype(kind, token)), "")
        if track == "wolfram" and is_token_subtype(kind, Token.Name) and text[:1].isupper():
            style = "symbol"
        done = 0
        for place in (place - start for place in blanks if start <= place < start + len(text)):
            number = blanks[start + place]
            is_first = all(span.blank != number for span in spans)
            spans += [Span(text[done:place], style), Span("", "", number, is_first)]
            done = place + 1
        spans.append(Span(text[done:], style))
    return [span for span in spans if span.text or span.blank]


def shown(result: Result | None) -> dict[str, str]:
    """Returns what result.html shows. A picture goes in an <img>, where nothing in it can run."""
    if not result:
        return {}
    encoded = base64.b64encode(result.picture.encode(errors="replace")).decode()
    return {
        "text": result.shown_text
        if result.digest
        else sandbox_errors.translated(result.shown_text),
        "picture": encoded and f"data:image/svg+xml;base64,{encoded}",
    }

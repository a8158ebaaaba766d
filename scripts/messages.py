"""Finds every message that the source marks for translation, in Python and in templates."""

import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.utils.translation.template import templatize

import puzzlehall

SOURCE = Path(puzzlehall.__file__).parent
_KEYWORDS = {**DEFAULT_KEYWORDS, "gettext_lazy": None, "gettext_noop": None}


def all_messages() -> Catalog:
    catalog = Catalog()
    for path in sorted([*SOURCE.rglob("*.py"), *SOURCE.rglob("*.html")]):
        code = path.read_text(encoding="utf-8")
        if path.suffix == ".html":  # Django turns a template into Python, with stray indents.
            code = "\n".join(map(str.lstrip, templatize(code).splitlines()))
        for _line, message, _comments, context in extract(
            "python", io.BytesIO(code.encode()), _KEYWORDS
        ):
            catalog.add(
                message, locations=[(path.relative_to(SOURCE).as_posix(), 0)], context=context
            )
    return catalog

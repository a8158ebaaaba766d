"""Compiles the catalogs with Babel, so that no machine needs gettext's own programs."""

from pathlib import Path

from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po


def compile_all(folder: Path) -> None:
    """Writes each .mo file beside its .po file. Fuzzy translations are left out."""
    for compiled in folder.glob("*/LC_MESSAGES/*.mo"):
        if not compiled.with_suffix(".po").exists():
            compiled.unlink()
    for path in folder.glob("*/LC_MESSAGES/*.po"):
        with path.open("rb") as file:
            catalog = read_po(file, abort_invalid=True)
        for message in list(catalog)[1:]:
            # Babel would fill in an empty plural from the English, but by this language's rules.
            if message.pluralizable and not all(message.string):
                catalog.delete(message.id, message.context)
        with path.with_suffix(".mo").open("wb") as file:
            write_mo(file, catalog)

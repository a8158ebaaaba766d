"""Made-up languages, in which each English letter is swapped for another script's."""

import re
import string

from babel.messages.mofile import write_mo

from scripts import catalogs
from scripts.catalogs import forms_of, messages_of

WIDE = str.maketrans({letter: chr(ord(letter) + 0xFEE0) for letter in string.ascii_letters})
HEBREW = str.maketrans(string.ascii_letters, "".join(chr(0x5D0 + at) for at in range(26)) * 2)

_NOT_PROSE = re.compile(r"(\{[^}]*\}|%\(\w+\)\w|%\w|<[^>]*>|&\w+;)")


def respelt(message, letters=WIDE):
    """Returns the message in other letters, with its placeholders and tags as they were."""
    parts = _NOT_PROSE.split(message)
    return "".join(part if at % 2 else part.translate(letters) for at, part in enumerate(parts))


def compile_into(folder, locale, letters, domains=("django",)):
    (folder / locale / "LC_MESSAGES").mkdir(parents=True)
    for domain in domains:
        catalog = catalogs.new(locale)
        for english in messages_of(catalogs.sources()[domain]):
            forms = tuple(respelt(form, letters) for form in forms_of(english.id))
            own = {"date format": english.id, "number format": "1.234,5"}.get(english.context)
            translation = own or (forms if english.pluralizable else forms[0])
            catalog.add(english.id, translation, context=english.context)
        with (folder / locale / f"LC_MESSAGES/{domain}.mo").open("wb") as file:
            write_mo(file, catalog)

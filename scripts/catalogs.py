"""The .po files: reading them, bringing them up to date, and finding their faults."""

import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from string import Formatter

from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import read_po, write_po

from puzzlehall import i18n
from scripts.messages import all_messages, course_messages

# These languages must have the whole of both courses. Any other may have as much as it likes.
WITH_WHOLE_COURSES = ("es",)

_PERCENT_FIELD = re.compile(r"%\(\w+\)\w")
_TAG = re.compile(r"</?[a-z][^<>]*>|&\w+;")
_NEVER = datetime(2000, 1, 1, tzinfo=UTC)  # A real date would change the file at every update.


@cache
def sources() -> dict[str, Catalog]:
    """Returns the English of each domain."""
    return {i18n.DOMAIN: all_messages(), **course_messages()}


def path_of(locale: str, domain: str) -> Path:
    return i18n.LOCALE_FOLDER / locale / "LC_MESSAGES" / f"{domain}.po"


def existing() -> list[tuple[str, str]]:
    """Returns the locale and the domain of each catalog."""
    paths = i18n.LOCALE_FOLDER.glob("*/LC_MESSAGES/*.po")
    return sorted((path.parents[1].name, path.stem) for path in paths)


def read(locale: str, domain: str) -> Catalog:
    with path_of(locale, domain).open("rb") as file:
        return read_po(file, abort_invalid=True)


def write(catalog: Catalog, locale: str, domain: str) -> None:
    for message in messages_of(catalog):
        message.flags &= {"fuzzy"}  # Babel guesses the others, and wrongly for "Score (%)".
    path_of(locale, domain).parent.mkdir(parents=True, exist_ok=True)
    with path_of(locale, domain).open("wb") as file:
        write_po(file, catalog, width=0, ignore_obsolete=True, include_lineno=False)


def new(locale: str) -> Catalog:
    return Catalog(
        locale,
        header_comment="# docs/languages.md says how to correct this catalog.",
        project="Puzzlehall",
        version="1",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        creation_date=_NEVER,
        revision_date=_NEVER,
        fuzzy=False,
    )


def update(catalog: Catalog, domain: str) -> Catalog:
    """Follows the English. A message that has changed keeps its old translation, as fuzzy."""
    catalog.update(sources()[domain], update_creation_date=False)
    for message in messages_of(catalog):
        if not any(forms_of(message.string)):
            message.flags.discard("fuzzy")
    return catalog


def messages_of(catalog: Catalog) -> list[Message]:
    return [message for message in catalog if message.id]


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def is_required(locale: str, domain: str) -> bool:
    return domain == i18n.DOMAIN or locale in WITH_WHOLE_COURSES


def faults_in(catalog: Catalog, source: Catalog, *, must_be_whole: bool) -> Iterator[str]:
    def key_of(message: Message) -> tuple[str | None, ...]:
        return message.context, *forms_of(message.id)

    own = {key_of(message): message for message in messages_of(catalog)}
    forms = get_plural(catalog.locale).num_plurals
    if catalog.num_plurals != forms:
        yield f"Its header has {catalog.num_plurals} plural forms, and the language has {forms}."
    for english in messages_of(source):
        message = own.pop(key_of(english), None)
        if not message or not any(forms_of(message.string)):
            fault = "missing" if must_be_whole else ""
        else:
            fault = "fuzzy" if message.fuzzy else fault_in(english, message.string, forms)
        if fault:
            yield f"{fault}: {forms_of(english.id)[0]}"
    for message in (*own.values(), *catalog.obsolete.values()):
        yield f"obsolete: {forms_of(message.id)[0]}"


def fault_in(english: Message, translation: str | tuple[str, ...], plural_forms: int) -> str:
    """Returns what is wrong with a translation, or ""."""
    originals, forms = forms_of(english.id), forms_of(translation)
    wanted = plural_forms if english.pluralizable else 1
    if len(forms) != wanted or not all(forms):
        return f"it needs {wanted} form(s)"
    if english.context == "number format" and not re.fullmatch(r"1\D?234\D5", forms[0]):
        return "it must be the same number"
    parts_of = _code_in if "prose" in english.flags else _placeholders_in
    first, last = parts_of(originals[0]), parts_of(originals[-1])
    # A singular may spell its number out, so only what both English forms have is needed in it.
    for form, needed in zip(forms, [*[first & last] * (wanted - 1), last], strict=True):
        if lost := needed - parts_of(form):
            return f"it lacks {' '.join(lost)}"
        if added := parts_of(form) - (first | last):
            return f"it must not have {' '.join(added)}"
    if any(place.endswith(".html") for place, _line in english.locations):
        # A template does not escape a translation, and formats it with %.
        signs = [set(re.findall('["<>&%]', _bare(each))) for each in (originals, forms)]
        if stray := signs[1] - signs[0]:
            return f'it must not have {" ".join(sorted(stray))} (write % as %%, and " as “ or «)'
    return ""


def _code_in(prose: str) -> Counter[str]:
    return Counter({*re.findall("`[^`]*`|`", prose)})


def _placeholders_in(message: str) -> Counter[str]:
    try:
        fields = [each[1:] for each in Formatter().parse(message) if each[1] is not None]
    except ValueError:
        return Counter(["an unmatched brace"])
    braces = [
        "{" + name + (f"!{conversion}" if conversion else "") + (spec and f":{spec}") + "}"
        for name, spec, conversion in fields
    ]
    named = {*braces, *_PERCENT_FIELD.findall(message)} - {"{}"}  # These may be used twice.
    return Counter([*named, *["{}"] * braces.count("{}"), *_TAG.findall(message)])


def _bare(forms: list[str]) -> str:
    return _TAG.sub("", _PERCENT_FIELD.sub("", " ".join(forms).replace("%%", "")))

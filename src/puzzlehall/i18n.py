"""The one gettext that all of Puzzlehall's Python uses, with or without Django.

A message is looked up at each call, in the language of the request that is being served. Pages'
templates read the same catalogs. Text that is defined at import must use `gettext_lazy`.

In a message, a field with a format, such as `{count:,}` or `{bits:.1f}`, gets the language's own
separators. A field without one, such as `{target}`, stays as it is.
"""

import gettext as stdlib_gettext
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:  # Django takes any object with __str__ for a label, but its stubs name this one.
    from django_stubs_ext import StrPromise
else:
    StrPromise = object

LOCALE_FOLDER = Path(__file__).with_name("locale")
DOMAIN = "django"

_FORMATTED_FIELD = re.compile(r"\{\w*:")

_get_locale: Callable[[], str | None] = lambda: None  # noqa: E731


def follow(get_locale: Callable[[], str | None]) -> None:
    """Sets the function that names the current locale, such as "zh_Hans".

    Django's start-up calls this, and so do the command and a worker for each job. Until then, and
    while the function returns None, messages are in English.
    """
    global _get_locale
    _get_locale = get_locale


def current_locale() -> str | None:
    return _get_locale()


def locales() -> list[str]:
    """Returns the locales that have a compiled catalog."""
    return sorted(path.parents[1].name for path in LOCALE_FOLDER.glob(f"*/*/{DOMAIN}.mo"))


def load_catalogs() -> None:
    """Reads every language's messages now, for a process that will not be able to open files."""
    for locale in locales():
        _catalog_for(locale, LOCALE_FOLDER, DOMAIN)


def gettext(message: str) -> str:
    return _with_numbers(_catalog(DOMAIN).gettext(message))


def pgettext(context: str, message: str) -> str:
    """The context tells a translator which meaning of a short message is meant."""
    return _with_numbers(_catalog(DOMAIN).pgettext(context, message))


def ngettext(singular: str, plural: str, count: int) -> str:
    return _with_numbers(_catalog(DOMAIN).ngettext(singular, plural, count))


def lookup(domain: str, text: str) -> str | None:
    """Returns a text's translation in another catalog, such as a course's, or None."""
    translation = _catalog(domain).gettext(text)
    return None if translation is text else translation


def number(value: float, spec: str = ",") -> str:
    """Does what `format` does, with the current language's separators."""
    # Translators: Write this number with your own thousands separator and decimal mark.
    model = pgettext("number format", "1,234.5")
    separators = {ord(","): model[1 : model.index("2")], ord("."): model[-2]}
    return format(value, spec).translate(separators)


def percent(value: int | str) -> str:
    return pgettext("percentage", "{number}%").format(number=value)


class LazyText(StrPromise):
    """A message that is translated whenever it is turned into a `str` or formatted."""

    def __init__(self, message: str, context: str = "") -> None:
        self.message, self.context = message, context

    def __str__(self) -> str:
        return pgettext(self.context, self.message) if self.context else gettext(self.message)

    def format(self, *args: object, **kwargs: object) -> str:
        return self.__str__().format(*args, **kwargs)


Text = str | LazyText


def gettext_lazy(message: str) -> LazyText:
    return LazyText(message)


def pgettext_lazy(context: str, message: str) -> LazyText:
    return LazyText(message, context)


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogs, and returns it untranslated."""
    return message


class _NumberFormatter(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        return number(value, format_spec) if format_spec else format(value)


class _WithNumbers(str):
    def format(self, *args: object, **kwargs: object) -> str:
        return _NumberFormatter().vformat(self, args, kwargs)


def _with_numbers(message: str) -> str:
    return _WithNumbers(message) if _FORMATTED_FIELD.search(message) else message


def _catalog(domain: str) -> stdlib_gettext.NullTranslations:
    return _catalog_for(_get_locale(), LOCALE_FOLDER, domain)


@cache
def _catalog_for(locale: str | None, folder: Path, domain: str) -> stdlib_gettext.NullTranslations:
    return stdlib_gettext.translation(domain, folder, [locale] if locale else [], fallback=True)

"""The one gettext that all of Puzzlehall's Python uses, with or without Django.

A message is looked up at each call, in the language of the request that is being served. Pages'
templates read the same catalogs. Text that is defined at import must use `gettext_lazy`.
"""

import gettext as stdlib_gettext
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Django takes any object with __str__ for a label, but its stubs name this one.
    from django_stubs_ext import StrPromise
else:
    StrPromise = object

LOCALE_FOLDER = Path(__file__).with_name("locale")

_get_locale: Callable[[], str | None] = lambda: None  # noqa: E731


def follow(get_locale: Callable[[], str | None]) -> None:
    """Sets the function that names the current locale, such as "zh_Hans".

    Django's start-up calls this, and so does a worker for each job. Until then, and while the
    function returns None, the environment's LANGUAGE and LANG decide.
    """
    global _get_locale
    _get_locale = get_locale


def current_locale() -> str | None:
    return _get_locale()


def gettext(message: str) -> str:
    return _catalog_for(_get_locale(), LOCALE_FOLDER).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalog_for(_get_locale(), LOCALE_FOLDER).ngettext(singular, plural, count)


class LazyText(StrPromise):
    """A message that is translated whenever it is turned into a `str` or formatted."""

    def __init__(self, message: str) -> None:
        self.message = message

    def __str__(self) -> str:
        return gettext(self.message)

    def format(self, *args: object, **kwargs: object) -> str:
        return str(self).format(*args, **kwargs)


Text = str | LazyText


def gettext_lazy(message: str) -> LazyText:
    return LazyText(message)


def gettext_noop(message: str) -> str:
    """Marks a message for the catalogs, and returns it untranslated."""
    return message


@cache
def _catalog_for(locale: str | None, folder: Path) -> stdlib_gettext.NullTranslations:
    return stdlib_gettext.translation("django", folder, [locale] if locale else None, fallback=True)

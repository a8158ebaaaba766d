"""The languages that players and classes choose. A stored choice of "" means none."""

from contextlib import AbstractContextManager
from functools import cache
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from puzzlehall.hall.models import Class, Player
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import pgettext
from puzzlehall.protocol import Refusal


class Language(NamedTuple):
    code: str
    name: str  # This is in the language itself.


def all_languages() -> list[Language]:
    return [_language_of(code) for code, _locale in settings.LANGUAGES]


def if_offered(code: str) -> str:
    """Returns the code, or "" if the hall lacks that language, as it may after a restore."""
    return code if code in dict(settings.LANGUAGES) else ""


def checked(code: str) -> str:
    if code != if_offered(code):
        raise Refusal("language", _("The hall does not have that language."))
    return code


def choose(chooser: Player | Class, code: str) -> None:
    chooser.language = checked(code)
    chooser.save(update_fields=["language"])


def speaking(code: str) -> AbstractContextManager[None]:
    """Switches to a chosen language for a while. Without a choice, the current one stays."""
    return translation.override(if_offered(code) or translation.get_language())


@cache
def _language_of(code: str) -> Language:
    with translation.override(code):
        # Translators: This is the name of your own language, and not its word for English.
        return Language(code, pgettext("name of this language", "English"))

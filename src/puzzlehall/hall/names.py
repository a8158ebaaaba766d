"""Makes up players' names, checks the ones that people choose, and compares them."""

import unicodedata
from typing import Literal

from puzzlehall import chance
from puzzlehall.i18n import gettext as _
from puzzlehall.i18n import pgettext_lazy
from puzzlehall.protocol import Refusal
from puzzlehall.text import without_controls, without_invisibles

LONGEST, LONGEST_LABEL = 24, 80

# Translators: Do not translate these. List 30 or more kind adjectives, with spaces between them.
# Each must suit every animal, so choose those that do not change with gender.
ADJECTIVES = pgettext_lazy(
    "made-up names",
    "Agile Amber Bold Brave Bright Brisk Calm Clever Cosmic Cubic Curious Dapper Daring Eager "
    "Exact Fleet Gentle Golden Happy Jolly Keen Kind Lively Lucky Lunar Merry Mighty Nimble Noble "
    "Plucky Polar Prime Quick Quiet Radiant Sharp Silver Solar Steady Sunny Swift Vivid Wise Zesty",
)
# Translators: Do not translate these. List 30 or more animals that are no insult to a child.
ANIMALS = pgettext_lazy(
    "made-up names",
    "Alpaca Badger Bison Condor Coyote Crane Dolphin Eagle Egret Falcon Finch Gazelle Gecko Heron "
    "Ibex Jaguar Koala Lemur Lynx Marmot Marten Moose Narwhal Newt Ocelot Orca Osprey Otter Owl "
    "Panda Pelican Penguin Puffin Puma Quokka Raven Robin Salmon Seal Tapir Tiger Toucan Wren "
    "Zebra",
)
PATTERN = pgettext_lazy("made-up names", "{adjective} {animal} {number}")
_NUMBERS = [number for number in range(10, 60) if number != 38]  # It is an insult in Chinese.
# These are invisible, but are part of the spelling in Persian, Indic scripts and emoji.
_JOINERS = "\u200c\u200d"
_BLANK_LETTERS = "\u115f\u1160"


def generated() -> str:
    """Returns a name in the current language. It is then a name, and is never translated."""
    stream = chance.Stream(chance.new_seed(), "name")
    adjective, animal = (stream.pick(str(words).split()) for words in (ADJECTIVES, ANIMALS))
    return PATTERN.format(adjective=adjective, animal=animal, number=stream.pick(_NUMBERS))


def checked(typed: str, longest: int = LONGEST, form: Literal["NFKC", "NFC"] = "NFKC") -> str:
    """Returns the name tidied for storing and showing, or raises a Refusal if it is not allowed."""
    name = unicodedata.normalize(form, typed)
    name = "".join(char if char in _JOINERS else without_invisibles(char) for char in name)
    name = " ".join(name.split())
    if len(name) > longest:
        raise Refusal("name", _("A name has at most {count} characters.").format(count=longest))
    if any(unicodedata.category(char) in ("Cc", "Cs") or char == "\ufffd" for char in name):
        raise Refusal("name", _("A name cannot contain control characters."))
    if not any(char.isalnum() and char not in _BLANK_LETTERS for char in name):
        raise Refusal("name", _("A name needs a letter or a digit."))
    return name


def label(typed: str) -> str:
    """Does what `checked` does, with a longer limit, for real names and classes."""
    return checked(typed, LONGEST_LABEL)


def title(typed: str) -> str:
    """Does what `label` does, but keeps forms such as the ² of x² and Chinese punctuation."""
    return checked(typed, LONGEST_LABEL, "NFC")


def prose(typed: str) -> str:
    """Returns text such as instructions, with its lines but without any control character."""
    return without_controls("\n".join(typed.expandtabs(4).strip().splitlines()))


def collated(name: str) -> str:
    """Returns the `folded` name without accents, for sorting and for matching typed names."""
    letters = unicodedata.normalize("NFKD", folded(name))
    return "".join(char for char in letters if not unicodedata.combining(char))


def are_alike(one: str, other: str) -> bool:
    """Returns whether two names differ only in case, accents, punctuation, spaces or word order."""
    first, second = words_of(one), words_of(other)
    return "".join(first) == "".join(second) or sorted(first) == sorted(second)


def folded(name: str) -> str:
    """Returns the name with its case, spacing and invisible marks normalised, for comparing."""
    return " ".join(without_invisibles(unicodedata.normalize("NFKC", name)).casefold().split())


def words_of(name: str) -> list[str]:
    """Returns the words of the `collated` name, without punctuation."""
    spaced = (" " if unicodedata.category(char)[0] == "P" else char for char in collated(name))
    return "".join(spaced).split()

"""Works on the catalogs in src/puzzlehall/locale. docs/languages.md describes the commands."""

import hashlib
import sys
from collections import defaultdict
from typing import TextIO

import click
from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message

from puzzlehall import i18n
from puzzlehall.blanks.course.translating import DOMAINS
from scripts import catalogs
from scripts.catalogs import forms_of, messages_of
from scripts.compiling import compile_all

_FAULTS_SHOWN = 20

course_option = click.option(
    "--course",
    "domain",
    type=click.Choice(list(DOMAINS)),
    callback=lambda _context, _option, track: DOMAINS.get(track, i18n.DOMAIN),
    help="Work on this course's prose, and not on the hall's messages.",
)


@click.group(help=__doc__)
def translate() -> None:
    pass


@translate.command()
def update() -> None:
    """Bring every catalog up to date with the English, and compile them."""
    for locale, domain in catalogs.existing():
        catalogs.write(catalogs.update(catalogs.read(locale, domain), domain), locale, domain)
    compile_all(i18n.LOCALE_FOLDER)


@translate.command()
@click.argument("locale")
@course_option
def start(locale: str, domain: str) -> None:
    """Make an empty catalog for a locale such as de, pt_BR or zh_Hant."""
    try:
        Locale.parse(locale)
    except (ValueError, UnknownLocaleError):
        raise click.UsageError(f"“{locale}” is not a locale such as de or pt_BR.") from None
    if (path := catalogs.path_of(locale, domain)).exists():
        raise click.UsageError(f"{path} is there already.")
    catalogs.write(catalogs.update(catalogs.new(locale), domain), locale, domain)
    click.echo(path)


@translate.command()
@click.argument("locale")
@course_option
@click.option("--limit", type=click.IntRange(1), help="List only so many.")
def todo(locale: str, domain: str, limit: int | None) -> None:
    """List the messages that are missing or fuzzy, each after its id. A plural has two lines."""
    catalog, last_place = _up_to_date(locale, domain), ""
    left = [each for each in messages_of(catalog) if _is_to_do(each)]
    for message in left[:limit]:
        places = [place.rpartition("templates/")[2] for place, _line in message.locations]
        if places[0] != last_place:
            click.echo(f"\n## {(last_place := places[0])}")
        notes = [*message.auto_comments, *message.user_comments]
        notes += [f"context: {message.context}"] * bool(message.context)
        notes += [f"also in {', '.join(places[1:4])}"] * (len(places) > 1)
        notes += [f"plural: give {catalog.num_plurals} line(s)"] * message.pluralizable
        notes += [f"was: {' | '.join(forms_of(message.string))}"] * message.fuzzy
        if notes:
            click.echo(f"# {'; '.join(notes)}")
        for form in forms_of(message.id):
            click.echo(f"{_id_of(message)} {form}")
    click.echo(f"{len(left)} to do.", err=True)


@translate.command()
@click.argument("locale")
@click.argument("file", type=click.File(encoding="utf-8-sig"))
@course_option
def fill(locale: str, file: TextIO, domain: str) -> None:
    """Store translations from lines of "ID text", with a line for each form of a plural."""
    catalog, given = _up_to_date(locale, domain), defaultdict(list)
    for line in filter(None, map(str.strip, file)):
        if not line.startswith("#"):
            key, _space, text = line.replace("\t", " ", 1).partition(" ")
            given[key].append(text.strip(" "))
    by_id, refused = {_id_of(each): each for each in messages_of(catalog)}, 0
    for key, forms in given.items():
        message = by_id.get(key)
        fault = message and catalogs.fault_in(message, tuple(forms), catalog.num_plurals)
        if not message or fault:
            click.echo(f"{key}: {fault or 'no message has this id'}", err=True)
            refused += 1
            continue
        end = " " * forms_of(message.id)[0].endswith(" ")  # A prompt ends in a space.
        message.string = tuple(forms) if message.pluralizable else forms[0] + end
        message.flags.discard("fuzzy")
    catalogs.write(catalog, locale, domain)
    compile_all(i18n.LOCALE_FOLDER)
    left = sum(map(_is_to_do, messages_of(catalog)))
    click.echo(f"{len(given) - refused} stored, {refused} refused, {left} to do.", err=True)
    sys.exit(bool(refused))


@translate.command()
@click.argument("locale", required=False)
def check(locale: str | None) -> None:
    """List what the tests would fail on, in one language or in all."""
    is_faulty = False
    for own, domain in catalogs.existing():
        if locale in (None, own):
            catalog, source = catalogs.read(own, domain), catalogs.sources()[domain]
            is_whole = catalogs.is_required(own, domain)
            faults = list(catalogs.faults_in(catalog, source, must_be_whole=is_whole))
            click.echo("\n  ".join([f"{own} {domain}: {len(faults)}", *faults[:_FAULTS_SHOWN]]))
            is_faulty |= bool(faults)
    sys.exit(is_faulty)


def _up_to_date(locale: str, domain: str) -> Catalog:
    if not (path := catalogs.path_of(locale, domain)).exists():
        raise click.UsageError(f"There is no {path}. The command “start” makes it.")
    return catalogs.update(catalogs.read(locale, domain), domain)


def _is_to_do(message: Message) -> bool:
    return message.fuzzy or not all(forms_of(message.string))


def _id_of(message: Message) -> str:
    """An id depends only on the English, so a list stays good while other messages change."""
    return hashlib.sha256(f"{message.context}\n{forms_of(message.id)}".encode()).hexdigest()[:7]


if __name__ == "__main__":
    sys.stdout.reconfigure(encoding="utf-8")
    translate()

"""`puzzlehall blanks`."""

import json
import os
import sys
from collections.abc import Iterable
from functools import partial

import click

from puzzlehall.blanks import building
from puzzlehall.blanks.catalog import Catalog
from puzzlehall.blanks.examples import MASK
from puzzlehall.blanks.judge import judge as judged
from puzzlehall.blanks.listing import listed
from puzzlehall.blanks.tracks import TRACKS, Track
from puzzlehall.cli import files, options
from puzzlehall.cli.blanks_course import course
from puzzlehall.games.blanks import catalog_store
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal
from puzzlehall.text import lines_of
from puzzlehall.workers import Busy


@click.group(commands=[course])
def blanks() -> None:
    """Complete the Expression's courses, catalog, judge and packs. Play it in the browser."""


@blanks.command()
@options.as_json
def catalog(as_json: bool) -> None:
    """Verify what is not yet verified, and count the playable examples."""
    catalog = _built(TRACKS.values())
    counts = {name: catalog.counts(name) for name in TRACKS}
    if as_json:
        print(json.dumps(counts))
        return
    for name, categories in counts.items():
        print(f"{TRACKS[name].title}: {len(catalog.rarities(name)):,}")
        print(*(f"{count:7,}  {category}" for category, count in categories.items()), sep="\n")


@blanks.command("list")
@click.option("--track", type=click.Choice(list(TRACKS)), required=True)
@options.as_json
def list_exercises(track: str, as_json: bool) -> None:
    """Print every exercise that can be dealt, in the course or in free play.

    It finishes the track's catalog first. With --json, each exercise is a line of JSON.
    """
    for each in listed(track, _built([TRACKS[track]])):
        if as_json:
            print(json.dumps(each._asdict()))
        else:
            print(each.code, f"→ {each.result or _('a picture')}", sep="\n")
            print(f"{MASK} {', '.join(each.answers)}\n" if each.answers else "")


def _built(tracks: Iterable[Track]) -> Catalog:
    """Returns the catalog, once these tracks' examples have all been verified."""
    from rich.console import Console
    from rich.progress import Progress

    def build(track: Track) -> None:
        bar = bars.add_task(track.title, total=None)

        def show() -> None:
            done, total = catalog.progress(track.name)
            bars.update(bar, completed=done, total=total or None)

        with catalog_store.build_lock(track, while_waiting=show):
            packs, workers = catalog_store.packs(), min(4, os.cpu_count() or 1)
            building.prepare(catalog, track, packs)
            track.pool.close()
            show()
            advance = partial(bars.advance, bar)
            building.build(catalog, track, packs, workers=workers, on_progress=advance)

    bars = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    with catalog_store.opened() as catalog, bars:
        for track in tracks:
            build(track)
    return catalog


@blanks.command()
@click.option("--track", type=click.Choice(list(TRACKS)), required=True)
@click.argument("file")
@options.as_json
@click.pass_context
def judge(context: click.Context, track: str, file: str, as_json: bool) -> None:
    """Judge each line of FILE, such as {"code": "Sort[{3,1,2}]", "answers": {"Sort": "Union"}}.

    "-" reads standard input, and answers each line as it comes. The output is always JSON.
    """
    all_judged = True
    for number, line in enumerate(sys.stdin if file == "-" else lines_of(files.text_in(file)), 1):
        if line.strip():
            try:
                verdict = _verdict_on(TRACKS[track], line.removeprefix("\ufeff"))
            except Refusal as refusal:
                verdict, all_judged = {"verdict": "refused", "reason": refusal.message}, False
                click.echo(f"puzzlehall: {_('Line {n}').format(n=number)}: {refusal}", err=True)
            print(json.dumps(verdict), flush=True)
    context.exit(0 if all_judged else 2)


def _verdict_on(track: Track, line: str) -> Json:
    """Raises a Refusal if the line could not be judged."""
    try:
        asked = json.loads(line)
    except (ValueError, RecursionError):
        asked = None
    match asked:
        case {"code": str(code), "answers": dict(answers)} if answers:
            # A Python symbol may be given with its owner, as in math.floor.
            typed = {
                name.rpartition(".")[2]: each if type(each) is str else ""
                for name, each in answers.items()
            }
            try:
                verdict = judged(track, code, typed)
            except Busy:
                raise
            except Refusal as refusal:
                return {"verdict": "refused", "reason": refusal.message}
            return {"verdict": verdict.verdict, "reason": verdict.reason}
    raise Refusal("line", _('It must be JSON with "code" and "answers".'))


@blanks.command()
@click.argument("file")
@options.as_json
@click.pass_context
def pack(context: click.Context, file: str, as_json: bool) -> None:
    """Check a file of your own exercises, and add the sound ones.

    The exit status is 1 if any is faulty.
    """
    added, faults = catalog_store.add_pack("pack" if file == "-" else file, files.text_in(file))
    if not added and not faults:
        raise Refusal("pack", _("That file has no exercise."))
    if as_json:
        print(json.dumps({"added": added, "faults": [fault._asdict() for fault in faults]}))
    else:
        print(
            *faults,
            _("{added} added, {faulty} faulty").format(added=added, faulty=len(faults)),
            sep="\n",
        )
    context.exit(1 if faults else 0)

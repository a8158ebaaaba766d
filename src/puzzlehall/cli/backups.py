"""`puzzlehall backup` and `puzzlehall restore`."""

import os
import shutil
import sys
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path

import click

from puzzlehall.cli import files
from puzzlehall.hall import home
from puzzlehall.hall.backups import archive
from puzzlehall.hall.database import configuration, description
from puzzlehall.i18n import gettext as _
from puzzlehall.project import startup
from puzzlehall.protocol import Refusal
from puzzlehall.text import excerpt


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Write all that the hall stores to FILE. It is safe while the hall serves.

    The file holds the secret key and pupils' names: keep it private. "-" is standard output.
    """
    startup.set_up_to_read()
    from django.db import connection

    from puzzlehall.hall import database
    from puzzlehall.hall.backups import copying, operations

    path = None if file == "-" else _destination(file, connection.settings_dict["NAME"])
    scratch = _roomiest(home.folder(), path.parent if path else _temporary_folder())
    try:
        with database.errors_as_refusals(), copying.readable(scratch):
            _check_the_hall(is_replacing=bool(path and path.exists()))
            with home.replacing(path) if path else nullcontext(sys.stdout.buffer) as opened:
                summary = operations.write_backup(opened, scratch)
    except OSError as error:
        if not path:
            raise
        message = _("Cannot write {name}: {cause}.")
        raise Refusal(
            "file", message.format(name=excerpt(file, 200), cause=error.strerror)
        ) from None
    click.echo(
        _("Backed up {database} ({summary}).").format(
            database=database.description(), summary=summary
        ),
        err=True,
    )


def _check_the_hall(is_replacing: bool) -> None:
    from django.db import connection

    from puzzlehall.hall import database, file_sync

    if not database.is_in_use():
        nothing = _("There is no hall in {database} yet.").format(database=database.description())
        if is_replacing:  # The settings may be wrong, and the file may be the last good backup.
            raise Refusal("empty", f"{nothing} {_('The file is left as it is.')}")
        click.echo(nothing, err=True)
        with startup.startup_lock():
            database.migrate(connection)
    if file_sync.KEY in file_sync.disagreements():
        message = _("This is not the hall's secret key. Set PUZZLEHALL_SECRET_KEY to that.")
        raise Refusal("key", message)


def _roomiest(*folders: Path) -> Path:
    """Returns the writable folder with the most free space."""
    return max(
        folders, key=lambda each: shutil.disk_usage(each).free if os.access(each, os.W_OK) else -1
    )


def _temporary_folder() -> Path:
    """Returns TMPDIR, or else /var/tmp, since the system's default may be in memory."""
    roomy = "/var/tmp" if os.access("/var/tmp", os.W_OK) else None
    return Path(os.environ.get("TMPDIR") or roomy or tempfile.gettempdir())


def _destination(name: str, database_file: Path) -> Path:
    path = Path(os.path.expanduser(name)).resolve()  # noqa: PTH111 (never raises)
    is_inside = (
        path.is_relative_to(home.folder().resolve()) and path.suffix != ".zip" and path.exists()
    )
    if is_inside or str(path).removesuffix("-wal") == str(Path(database_file).resolve()):
        raise Refusal("file", _("That file is part of the hall itself. Choose another name."))
    if path.exists() and not path.is_file():
        raise Refusal("file", _("{name} is not a plain file.").format(name=excerpt(name, 200)))
    return path


@click.command()
@click.argument("file")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@click.pass_context
def restore(context: click.Context, file: str, yes: bool) -> None:
    """Replace all that the hall stores with the backup in FILE, on either kind of database.

    The backup is checked first, and what it replaces is itself backed up. "-" is standard input.
    """
    with tempfile.TemporaryDirectory(prefix="puzzlehall-", dir=_temporary_folder()) as scratch:
        if file == "-":
            if not yes:
                raise click.UsageError(_("A backup on standard input needs --yes."))
            with Path(file := f"{scratch}/input").open("wb") as copy:
                shutil.copyfileobj(sys.stdin.buffer, copy)
        contents = files.read(file, partial(archive.read, scratch=Path(scratch)))
        click.echo(_("The backup is sound ({summary}).").format(summary=contents.summary), err=True)
        if not yes and not _is_confirmed():
            click.echo(_("Nothing was changed. --yes restores without asking."), err=True)
            context.exit(1)
        _restore(contents)


def _is_confirmed() -> bool:
    # Translators: The keys y and N are the same in every language.
    question = _("Replace all that is in {database}? [y/N] ")
    click.echo(question.format(database=description(configuration())), nl=False, err=True)
    return sys.stdin.readline(100).strip().lower() in ("y", "yes")


def _restore(contents: archive.Contents) -> None:
    startup.set_up(restoring=True)
    from puzzlehall.hall import database
    from puzzlehall.hall.backups import operations

    old_key = home.secret_key()
    with startup.startup_lock(), database.errors_as_refusals():
        kept = operations.restore(contents)
    click.echo(_("Restored to {database}.").format(database=database.description()), err=True)
    if kept:
        click.echo(_("What it held before is in {path}").format(path=kept), err=True)
    if home.secret_key() != contents.key:
        advice = _(
            "PUZZLEHALL_SECRET_KEY is not the backup's key, which is now in {path}. "
            "Use that one, or everyone is signed out."
        )
        click.echo(advice.format(path=home.key_file()), err=True)
    elif old_key != contents.key and database.is_shared():
        advice = _("The secret key is now that in {path}. Any other machine needs it too.")
        click.echo(advice.format(path=home.key_file()), err=True)

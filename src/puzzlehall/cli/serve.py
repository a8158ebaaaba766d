"""`puzzlehall serve`."""

import io
import logging
import os
import sys
import webbrowser
from threading import Thread
from urllib.parse import urlsplit

import click

from puzzlehall import __version__
from puzzlehall.i18n import gettext as _
from puzzlehall.project import server
from puzzlehall.project.site_url import site_url
from puzzlehall.project.startup import open_hall

_BLACK, _WHITE = 16, 231  # Themes change the first 16 of a terminal's colours, but not these.
_log = logging.getLogger(__name__)


@click.command()
@click.option("--host", metavar="H", help="The address to listen on.  [default: 127.0.0.1]")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="P",
    help="0 takes any free port.",
)
@click.option("--lan", is_flag=True, help="Let in other devices, and print a QR code for them.")
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    default=1,
    show_default=True,
    metavar="N",
    help="Server processes; one a core is plenty.",
)
@click.option("--no-browser", is_flag=True, help="Do not open a browser.")
def serve(host: str | None, port: int, lan: bool, workers: int, no_browser: bool) -> None:
    """Serve the hall, until Ctrl+C."""
    if workers > 1 and sys.platform == "win32":
        click.echo(
            _("On Windows the hall has one server process, whatever --workers says."), err=True
        )
        workers = 1
    address = server.check_address(host or ("0.0.0.0" if lan else "127.0.0.1"), port)
    site, lan_url = site_url(), address.lan_url()
    # With PUZZLEHALL_SITE_URL set, the only allowed hosts are that name and this machine.
    own = urlsplit(lan_url or address.url()).netloc.rpartition(":")[0]
    open_hall(own if site.origin else address.allowed_host, lan_url or "")
    from django.urls import reverse

    from puzzlehall.hall import database, file_sync, players

    with database.errors_as_refusals():
        token, is_like_the_others = players.invite_host(), not file_sync.disagreements()
        file_sync.note_settings()
        file_sync.sync()
    origin = site.origin or address.url("")

    def announce() -> None:
        click.echo(_("Puzzlehall is open at {url}").format(url=origin + site.path))
        if site.origin:
            click.echo(_("It listens at {url}").format(url=address.url(site.path)))
        if token:
            invitation = origin + reverse("accounts:invitation", args=[token])
            click.echo(_("Make the host's account, once, at {url}").format(url=invitation))
        if lan:
            _announce_to_phones(origin + site.path if site.origin else lan_url)
        click.echo(_("Ctrl+C stops it."), err=True)
        _log.info("Puzzlehall %s has started, on %s", __version__, database.description())
        if not is_like_the_others:
            _log.warning("The last server to start on this database had another key or time zone")
        if not no_browser and _has_screen():
            Thread(target=webbrowser.open, args=[origin + site.path], daemon=True).start()

    server.run(address, workers, on_ready=announce)
    database.checkpoint_wal()
    _log.info("Stopped")


def _announce_to_phones(url: str | None) -> None:
    import segno

    if url is None:
        click.echo(_("No other device can reach it: it is on no network."), err=True)
        return
    click.echo(_("Other devices on this network: {url}").format(url=url))
    drawn = io.StringIO()
    segno.make(url, micro=False).terminal(drawn, compact=True, border=2)
    for line in drawn.getvalue().splitlines():
        # The QR code's blocks are its light parts, so a light theme would invert it.
        click.secho(line, fg=_WHITE, bg=_BLACK)


def _has_screen() -> bool:
    """Returns whether there is a display. Without one, `webbrowser` would start a text browser."""
    graphical = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    return sys.platform in ("darwin", "win32") or any(map(os.environ.get, graphical))

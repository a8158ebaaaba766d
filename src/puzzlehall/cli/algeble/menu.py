"""The main menu."""

from collections.abc import Callable
from functools import partial

from django.db import DatabaseError
from django.utils import timezone

from puzzlehall.algeble import wording
from puzzlehall.algeble.settings import Settings
from puzzlehall.cli.algeble import leaderboards, new_game
from puzzlehall.cli.algeble.loops import play_through
from puzzlehall.cli.terminal import Back, Terminal
from puzzlehall.hall import plays
from puzzlehall.hall.models import Player
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal

_GAMES = ("algeble", "junior", "equation")


def run(*, plain: bool, seeded: tuple[Settings, int] | None, file: str | None) -> None:
    terminal = Terminal(plain=plain)
    # A gameseed that holds no secret is bad input to the command, so it is not caught here.
    first = new_game.start(*seeded) if seeded else None
    try:
        if first:
            _visit(terminal, lambda: play_through(terminal, first))
        elif file is not None:
            _visit(terminal, lambda: play_through(terminal, new_game.ask_custom(terminal, file)))
        while True:
            _visit(terminal, partial(_menu, terminal))
    except EOFError:
        terminal.say()


def _visit(terminal: Terminal, room: Callable[[], None]) -> None:
    """Runs one screen, and returns to the menu on Back, a Refusal or a database error."""
    try:
        room()
    except Back:
        pass
    except Refusal as refusal:
        terminal.warn(refusal.message)
    except DatabaseError as error:
        terminal.warn(_("The data folder could not be used ({cause}).").format(cause=error))


def _menu(terminal: Terminal) -> None:
    rooms: list[tuple[str, str, Callable[[Terminal], None]]] = [
        (_("New game"), _("Standard, Junior, Equation, a guided first game, and more."), _new),
        (_("Continue"), _("Go on with a game that you left."), _continue),
        (_("Leaderboards"), _("The top five of each kind of game."), leaderboards.browse),
        (_("Display mode"), _("Detailed, or simple."), _display_mode),
        (_("Quit"), _("Every move is already saved."), _quit),
    ]
    choice = terminal.choose("Algeble", [room[:2] for room in rooms], back=False)
    rooms[choice][2](terminal)


def _new(terminal: Terminal) -> None:
    play_through(terminal, new_game.ask(terminal))


def _continue(terminal: Terminal) -> None:
    saved, options = [], []
    left = plays.open_plays().filter(game__in=_GAMES, player__role=Player.Role.TERMINAL)
    for play, current in plays.resume_all(left):
        if isinstance(current, Refusal):
            terminal.warn(current.message)
            continue
        view, began = current.view, timezone.localtime(play.started_at)
        game = "" if play.game == "algeble" else f"{wording.game_of(view.settings)}, "
        label = f"{game}{wording.title_of(view.settings)}: {wording.progress_of(view)}"
        saved.append(play)
        options.append((label, f"{began:%Y-%m-%d %H:%M}"))
    if not saved:
        terminal.say(_("There is no game to continue."))
        return
    terminal.explain(_("A continued game shows N/A for its time, and loses ties on time."))
    play = saved[terminal.choose(_("Continue"), options)]
    plays.interrupt(play)
    play_through(terminal, play)


def _display_mode(terminal: Terminal) -> None:
    options = [(_("Detailed"), _("Explains each prompt.")), (_("Simple"), _("Just the prompts."))]
    terminal.preferences.detailed = terminal.choose(_("Display mode"), options) == 0
    terminal.preferences.save()


def _quit(terminal: Terminal) -> None:
    raise EOFError

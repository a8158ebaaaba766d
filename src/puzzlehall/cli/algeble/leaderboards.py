"""The top five of each board."""

from contextlib import suppress

from django.utils import timezone
from rich.text import Text

from puzzlehall.algeble import wording
from puzzlehall.cli.terminal import Back, Terminal
from puzzlehall.hall import boards, players, plugins
from puzzlehall.hall.models import Play
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Board
from puzzlehall.web.rooms import boards_by_room

PLACES = 5

_OTHER_GAMES = {"junior": wording.JUNIOR, "equation": wording.EQUATION}


def browse(terminal: Terminal) -> None:
    """Shows boards until the player steps back."""
    six = plugins.game("algeble").rules().boards
    options = [(board.title, "") for board in six]
    options.append((_("Reset the boards"), _("Empties all six, in the browser too.")))
    options += [(str(term.label), "") for term in _OTHER_GAMES.values()]
    while True:
        choice = terminal.choose(_("Leaderboards"), options)
        if choice < len(six):
            show(terminal, six[choice])
            continue
        with suppress(Back):
            if choice > len(six):
                _browse_game(terminal, list(_OTHER_GAMES)[choice - len(six) - 1])
            elif terminal.confirm(_("Empty all six boards? The plays stay.")):
                boards.reset(board.key for board in six)
                terminal.say(_("The boards are empty."))


def _browse_game(terminal: Terminal, game: str) -> None:
    its_boards, title = plugins.game(game).rules().boards, str(_OTHER_GAMES[game].label)
    while True:
        choice = terminal.choose(title, [(board.title, "") for board in its_boards])
        show(terminal, its_boards[choice])


def show(terminal: Terminal, board: Board) -> None:
    terminal.heading(board.title)
    rows = boards.top(board, boards.ALL_TIME, PLACES)
    if not rows:
        terminal.say(_("Nobody is on this board yet."))
        return
    terminal.explain(next(room.ranking for room, its in boards_by_room() if board in its))
    terminal.say(_line("", _("Name"), [*board.columns.values(), _("Time")], _("Date")), "bold")
    for row in rows:
        figures = [*map(str, row.figures), boards.clock(row.seconds)]
        date = timezone.localdate(row.achieved_at).isoformat()
        terminal.say(_line(str(row.rank), row.player.public_name, figures, date))


def offer_place(terminal: Terminal, play: Play) -> None:
    """Shows a finished play's rank and board, and asks for a name if it is in the top five."""
    play.refresh_from_db()
    rank = boards.ranks_of(play).get(boards.ALL_TIME)
    if rank is None:
        return
    terminal.say(_("That is number {rank} on the leaderboard.").format(rank=rank), "bold")
    if rank <= PLACES:
        preferences = terminal.preferences
        default = preferences.name or play.player.name
        with suppress(Back):
            terminal.ask(
                f"{_('Your name')} [{default}]",
                lambda typed: players.rename(play.player, typed or default),
            )
            preferences.name = play.player.name
            preferences.save()
    show(terminal, plugins.all_boards()[play.board])


def _line(rank: str, name: str, figures: list[str], date: str) -> Text:
    padded = Text(name)
    padded.align("left", max(25, padded.cell_len))
    return Text.assemble(f"{rank:>3}  ", padded, *(f"{each:>9}" for each in figures), f"  {date}")

"""The questions that lead to a new game."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction

from puzzlehall import chance
from puzzlehall.algeble import gameseed, wording
from puzzlehall.algeble.equations import Equations, read_equations
from puzzlehall.algeble.puzzles import from_list
from puzzlehall.algeble.settings import RANGES, Settings, settings_for
from puzzlehall.cli import files
from puzzlehall.cli.terminal import Back, Terminal, in_steps
from puzzlehall.games.algeble import equation_lists
from puzzlehall.hall import players, plays
from puzzlehall.hall.models import Play, Player
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


def start(settings: Settings, seed: int | None = None) -> Play:
    """Starts a play for a new terminal player. It is unranked if a seed is given."""
    with transaction.atomic():
        player = players.new_guest(Player.Role.TERMINAL)
        return plays.start(player, "algeble", settings, ranked=seed is None, seed=seed)


def ask(terminal: Terminal) -> Play:
    ways = (
        (wording.MODES["standard"], partial(_ask_length, mode="standard")),
        (wording.MODES["variant"], partial(_ask_length, mode="variant")),
        ((_("Custom"), _("Choose all nine settings. Unranked.")), ask_custom),
        ((_("Gameseed"), _("Play the same game as someone else. Unranked.")), _ask_gameseed),
    )
    while True:
        choice = terminal.choose(
            _("New game"), [(str(label), str(text)) for (label, text), _way in ways]
        )
        with suppress(Back):
            return ways[choice][1](terminal)


def ask_custom(terminal: Terminal, file: str | None = None) -> Play:
    """Asks for each setting and starts the game. A `file` skips the question about the source."""
    questions = _Questions(terminal, file)
    terminal.heading(_("Custom game"))
    terminal.explain(_("Enter keeps the answer in brackets, and b goes back a question."))
    names = [name for name in wording.SETTINGS if name != "listed" or file is None]
    in_steps([partial(questions.ask, name) for name in names])
    settings, seed = questions.settings, chance.new_seed(gameseed.SEEDS)
    if questions.source is not None:
        found = _report_on(terminal, questions.source, settings)
        settings, seed = from_list(settings, found.accepted, seed)
        if not terminal.plain:  # The game clears the screen, which would hide the report.
            terminal.ask(_("Press Enter to begin"), str)
    return start(settings, seed)


class _Questions:
    """A custom game's answers so far. Each is the default when its question is asked again."""

    def __init__(self, terminal: Terminal, file: str | None) -> None:
        self.terminal = terminal
        self.settings = Settings()
        self.source: str | Path | None = file

    def ask(self, name: str) -> None:
        terminal, (label, explanation) = self.terminal, wording.SETTINGS[name]
        terminal.explain(explanation)
        if name == "listed":
            self._ask_source(str(label))
            return
        held = getattr(self.settings, name)
        answer: Any = (
            terminal.number(label, RANGES[name], held)
            if name in RANGES
            else terminal.confirm(label, default=held)
        )
        self.settings = replace(self.settings, **{name: answer})

    def _ask_source(self, label: str) -> None:
        slots = {str(slot): equation_lists.slot_file(slot) for slot in equation_lists.SLOTS}
        where = _("Lists 1 to 9 are the files 1.txt to 9.txt in {folder}.")
        self.terminal.explain(where.format(folder=slots["1"].parent))
        answer = self.terminal.ask(f"{label}: {_('1-9 or a file name [generator]')}", str)
        if answer.lower() in ("", "g", "generator"):
            self.source = None
        else:
            self.source = slots.get(answer) or Path(answer.strip("\"'"))


def _report_on(terminal: Terminal, source: str | Path, settings: Settings) -> Equations:
    try:
        found = read_equations(files.text_in(source), allow_redundancy=settings.redundant_secret)
    except Refusal as refusal:
        terminal.warn(f"{refusal.message} {_('The generator makes the secret instead.')}")
        return Equations()
    for rejection in found.rejected:
        terminal.warn(str(rejection))
    terminal.say(wording.summary_of(found, settings.length))
    return found


def _ask_length(terminal: Terminal, mode: str) -> Play:
    label, explanation = wording.SETTINGS["length"]
    terminal.explain(explanation)
    return start(settings_for(mode, terminal.number(label, RANGES["length"], 8)))


def _ask_gameseed(terminal: Terminal) -> Play:
    terminal.explain(_("Every finished game shows its gameseed: 13 letters and digits."))
    return terminal.ask(_("Gameseed"), lambda typed: start(*gameseed.read_gameseed(typed)))

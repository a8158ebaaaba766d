"""The questions that lead to a new game."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from django.db import transaction

from puzzlehall import chance
from puzzlehall.algeble import gameseed, guide, wording
from puzzlehall.algeble.equation import settings as equation
from puzzlehall.algeble.equation.settings import EquationSettings
from puzzlehall.algeble.equations import Equations, read_equations
from puzzlehall.algeble.junior import settings as junior
from puzzlehall.algeble.puzzles import fitted_to, from_list
from puzzlehall.algeble.settings import RANGES, Settings, settings_for
from puzzlehall.cli import files
from puzzlehall.cli.terminal import Back, Terminal, in_steps
from puzzlehall.games.algeble import equation_lists, guided
from puzzlehall.games.algeble.junior.deals import listed_deal
from puzzlehall.hall import players, plays
from puzzlehall.hall.models import Play, Player
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal


def start(
    settings: Settings | EquationSettings, seed: int | None = None, game: str = "algeble"
) -> Play:
    """Starts a play for a new terminal player. It is unranked if a seed is given."""
    with transaction.atomic():
        player = players.new_guest(Player.Role.TERMINAL)
        return plays.start(player, game, settings, ranked=seed is None, seed=seed)


def ask(terminal: Terminal) -> Play:
    ways = (
        (wording.MODES["standard"], partial(_ask_length, mode="standard")),
        (wording.MODES["variant"], partial(_ask_length, mode="variant")),
        ((_("Custom"), _("Choose all nine settings. Unranked.")), ask_custom),
        ((_("Gameseed"), _("Play the same game as someone else. Unranked.")), _ask_gameseed),
        (wording.JUNIOR, _ask_junior),
        (wording.EQUATION, _ask_equation),
        (wording.GUIDE, _start_guide),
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
        read = partial(read_equations, allow_redundancy=settings.redundant_secret)
        if found := _report_on(terminal, questions.source, read):
            settings = fitted_to(found.accepted, settings, seed)
            terminal.say(wording.summary_of(found, settings.length))
            settings, seed = from_list(settings, found.accepted, seed)
        _pause(terminal)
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


def _report_on(
    terminal: Terminal, source: str | Path, read: Callable[[str], Equations]
) -> Equations | None:
    """Reads a list and shows its faulty lines. It returns None if the file cannot be read."""
    try:
        found = read(files.text_in(source))
    except Refusal as refusal:
        terminal.warn(f"{refusal.message} {_('The generator makes the secret instead.')}")
        return None
    for rejection in found.rejected:
        terminal.warn(str(rejection))
    return found


def _pause(terminal: Terminal) -> None:
    if not terminal.plain:  # The game clears the screen, which would hide a report.
        terminal.ask(_("Press Enter to begin"), str)


def _ask_junior(terminal: Terminal) -> Play:
    answers: dict[str, Any] = {}

    def ask_length() -> None:
        answers["length"] = terminal.number(_("Length"), junior.LENGTHS, junior.LENGTHS[0])

    def ask_operators() -> None:
        terminal.explain(_("Games with + and -, or with all four, are ranked."))
        prompt = f"{_('Operators, from + - * /')} [+-]"
        answers["operators"] = terminal.ask(
            prompt, lambda typed: junior.operators_in(typed or "+-")
        )

    def ask_file() -> None:
        answers["file"] = terminal.ask(_("A file of your own sums [none]"), str).strip("\"'")

    in_steps([ask_length, ask_operators, ask_file])
    settings = junior.JuniorSettings(answers["length"], operators=answers["operators"])
    seed = chance.new_seed() if settings.mode == "custom" else None
    if answers["file"]:
        found = _report_on(terminal, Path(answers["file"]), partial(read_equations, junior=True))
        if found and found.accepted:
            settings, seed = listed_deal(settings, found.accepted)
        elif found:
            terminal.say(wording.summary_of(found, settings.length))
        _pause(terminal)
    return start(settings, seed, "junior")


def _ask_equation(terminal: Terminal) -> Play:
    answers: dict[str, Any] = {}

    def ask_mode() -> None:
        modes = equation.MODES
        options = [(str(modes[mode]), str(wording.EQUATION_MODES[mode])) for mode in modes]
        answers["mode"] = list(modes)[terminal.choose(str(wording.EQUATION.label), options)]

    def ask_length() -> None:
        answers["length"] = terminal.number(_("Length"), equation.LENGTHS, 6)

    def ask_commuting() -> None:
        terminal.explain(wording.COMMUTING.explanation)
        answers["commuting"] = terminal.confirm(wording.COMMUTING.label, default=True)

    in_steps([ask_mode, ask_length, ask_commuting])
    return start(EquationSettings(**answers), game="equation")


def _start_guide(terminal: Terminal) -> Play:
    with transaction.atomic():
        return guided.start(players.new_guest(Player.Role.TERMINAL), guide.PARTS[0])


def _ask_length(terminal: Terminal, mode: str) -> Play:
    label, explanation = wording.SETTINGS["length"]
    terminal.explain(explanation)
    return start(settings_for(mode, terminal.number(label, RANGES["length"], 8)))


def _ask_gameseed(terminal: Terminal) -> Play:
    terminal.explain(_("Every finished game shows its gameseed: 13 letters and digits."))
    return terminal.ask(_("Gameseed"), lambda typed: start(*gameseed.read_gameseed(typed)))

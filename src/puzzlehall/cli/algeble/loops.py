"""The terminal's two kinds of game: Algeble and Junior have rounds, and Equation has tries."""

from puzzlehall.algeble import wording
from puzzlehall.algeble.equation.game import EquationView
from puzzlehall.algeble.game import View
from puzzlehall.cli.algeble import drawing
from puzzlehall.cli.algeble.playing import Command, PlayLoop
from puzzlehall.cli.terminal import Terminal
from puzzlehall.games.algeble import guided
from puzzlehall.hall.models import Play
from puzzlehall.i18n import gettext as _


def play_through(terminal: Terminal, play: Play) -> None:
    """Runs a play. A part of the guided first game then offers the next part."""
    loop = (TriesLoop if play.game == "equation" else RoundsLoop)(terminal, play)
    loop.run()
    following = loop.part.following if loop.part and loop.current.outcome else None
    if following and terminal.confirm(_("Go on to the next part?"), default=True):
        play_through(terminal, guided.start(play.player, following))


class RoundsLoop(PlayLoop[View]):
    def request(self) -> str:
        if self.view.phase != "clues":
            return _("the result")
        request = _("make {target} in {length} characters")
        return request.format(target=self.view.target, length=self.view.settings.length)

    def wanted(self) -> tuple[str, str]:
        if self.view.phase == "clues":
            return "entry", _("an expression")
        return "guess", _("a number")

    def own_commands(self) -> list[Command]:
        if self.view.phase == "guesses":
            return [Command("past", _("past guesses"), self._show_guesses)]
        return [Command("guess", _("guess the result"), self._begin_guessing)]

    def explain_phase(self) -> None:
        terminal, settings = self.terminal, self.view.settings
        if self.view.phase != "clues":
            terminal.say(_("The guess phase has begun."))
            terminal.explain(wording.guess_advice(settings))
            return
        advice = _("Type an expression that equals the target, using digits and {operators}.")
        terminal.explain(advice.format(operators=" ".join(settings.allowed_operators)))
        terminal.explain(_("Its marks compare it with the secret, whose result you must name."))
        if settings.extra_logic:
            terminal.explain(wording.SETTINGS["extra_logic"].explanation)

    def explain_marks(self) -> None:
        terminal = self.terminal
        if self.play.game == "junior":
            super().explain_marks()
            return
        terminal.say(_("Say the secret is {secret}:").format(secret=wording.EXAMPLE_SECRET))
        drawing.show_clues(terminal, [wording.EXAMPLE, wording.REPEATS_EXAMPLE])
        drawing.show_legend(terminal)
        terminal.say()
        terminal.say(wording.REPEATS_EXPLAINED)

    def show_secret(self) -> None:
        assert self.view.secret
        drawing.show_secret(self.terminal, self.view.secret, self.view.result)

    def _begin_guessing(self) -> None:
        left = wording.guesses(self.view.guesses_left)
        self.terminal.explain(_("You will have {guesses}, and no more clues.").format(guesses=left))
        if self.terminal.confirm(_("Leave the clue phase for good?")):
            self.make_move({"kind": "begin-guessing"})

    def _show_guesses(self) -> None:
        guesses = " ".join(map(str, self.view.guesses)) or _("none")
        self.terminal.say(_("Past guesses: {guesses}").format(guesses=guesses))


class TriesLoop(PlayLoop[EquationView]):
    def request(self) -> str:
        return _("a true equation of {length} characters").format(length=self.view.settings.length)

    def wanted(self) -> tuple[str, str]:
        return "entry", _("an equation")

    def explain_phase(self) -> None:
        self.terminal.explain(wording.EQUATION_GOAL)
        self.terminal.explain(wording.EQUATION_MODES[self.view.settings.mode])

    def show_secret(self) -> None:
        assert self.view.secret
        drawing.show_secret(self.terminal, self.view.secret, None)

"""One game, from its first prompt to its ending."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from django.db import DatabaseError

from puzzlehall.algeble import wording
from puzzlehall.algeble.game import View
from puzzlehall.cli.algeble import coaching, drawing, leaderboards
from puzzlehall.cli.terminal import Back, Terminal
from puzzlehall.hall import boards, plays
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import PlayView
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal


class _Command(NamedTuple):
    word: str  # Typing its first letter is enough.
    label: str
    act: Callable[[], None]


class PlayLoop:
    """Runs one play in the terminal: draws it, prompts, and makes the moves."""

    def __init__(self, terminal: Terminal, play: Play) -> None:
        self.terminal = terminal
        self.play = play
        self.current: PlayView[View] = plays.resume(play)

    @property
    def view(self) -> View:
        return self.current.view

    def run(self) -> None:
        """Plays to the end, or until the player steps back to the menu."""
        self._draw()
        try:
            while not self.current.outcome:
                self.terminal.ask(self._prompt(), self._answer)
        except Back:
            self.terminal.say(_("The game is saved: Continue brings it back."))
            return
        self._show_ending()

    def _prompt(self) -> str:
        progress = wording.progress_of(self.view)
        if self.view.phase == "clues":
            target = _("make {target} in {length} characters")
            length = self.view.settings.length
            return f"{progress}: {target.format(target=self.view.target, length=length)}"
        return f"{progress}: {_('the result')}"

    def _commands(self) -> list[_Command]:
        guessing = self.view.phase == "guesses"
        return [
            _Command("past", _("past guesses"), self._show_guesses)
            if guessing
            else _Command("guess", _("guess the result"), self._begin_guessing),
            _Command("clues", _("clues"), self._show_clues),
            _Command("layout", _("layout"), self._switch_layout),
            _Command("analysis", _("analysis"), self._show_analysis),
            _Command("tip", _("hint"), self._give_hint),  # The letter h is taken by "help".
            _Command("surrender", _("surrender"), self._surrender),
            _Command("help", _("help"), self._show_help),
            _Command("quit", _("quit"), _quit),
        ]

    def _answer(self, typed: str) -> None:
        word = "help" if typed == "?" else typed.lower()
        for command in self._commands():
            if word in (command.word, command.word[0], command.label):
                with suppress(Back):  # Going back from a confirmation returns to this prompt.
                    command.act()
                return
        if not typed or typed.isalpha():
            what = _("an expression") if self.view.phase == "clues" else _("a number")
            message = _("Type {what}, or a letter: {commands}.")
            raise Refusal("answer", message.format(what=what, commands=self._list_commands()))
        self._move({"kind": "entry" if self.view.phase == "clues" else "guess", "text": typed})

    def _move(self, move: Json) -> None:
        before = self.view
        try:
            self.play.refresh_from_db()
            self.current = plays.move(self.play, self.current.number, move)
        except DatabaseError as error:
            message = _("That move could not be saved ({cause}). Try it again.")
            raise Refusal("storage", message.format(cause=error)) from None
        except Refusal as refusal:
            if refusal.code == "out-of-turn":
                self.current = plays.resume(self.play)
                self._draw()
            raise
        self._show_change(before, move)

    def _begin_guessing(self) -> None:
        left = wording.guesses(self.view.guesses_left)
        self.terminal.explain(_("You will have {guesses}, and no more clues.").format(guesses=left))
        if self.terminal.confirm(_("Leave the clue phase for good?")):
            self._move({"kind": "begin-guessing"})

    def _surrender(self) -> None:
        if self.terminal.confirm(_("Surrender, and see the secret?")):
            self._move({"kind": "surrender"})

    def _give_hint(self) -> None:
        coaching.give_hint(self.terminal, self.play, self.view)
        self.current = plays.resume(self.play)

    def _switch_layout(self) -> None:
        preferences = self.terminal.preferences
        preferences.marks_beside = not preferences.marks_beside
        preferences.save()
        self._draw()

    def _draw(self) -> None:
        terminal, view = self.terminal, self.view
        terminal.clear()
        terminal.heading(f"Algeble · {wording.title_of(view.settings)}")
        if self.current.puzzle_key and not self.current.outcome:
            terminal.say(_("Unranked. Gameseed {key}").format(key=self.current.puzzle_key))
        terminal.say()
        if view.clues:
            drawing.show_clues(terminal, view.clues)
            terminal.say()
        if not self.current.number and terminal.preferences.detailed:
            example = _("An example, from a game whose secret was {secret}:")
            terminal.explain(example.format(secret=wording.EXAMPLE_SECRET))
            drawing.show_clues(terminal, [wording.EXAMPLE])
            terminal.say()
        if not self.current.outcome:
            if view.analysis and view.clues:
                drawing.show_analysis(terminal, view.analysis)
                terminal.say()
            self._explain_phase()

    def _show_change(self, before: View, move: Json) -> None:
        view = self.view
        if not self.terminal.plain:
            self._draw()
        elif move["kind"] == "entry":
            drawing.show_clues(self.terminal, view.clues[-1:], first=len(view.clues))
        if self.terminal.plain and view.phase == "guesses" != before.phase:
            self._explain_phase()
        if move["kind"] == "guess" and view.phase != "won":
            guess = self.play.moves[-1]["move"]["text"]
            self.terminal.say(_("{guess} is not the result.").format(guess=guess), "bold")

    def _explain_phase(self) -> None:
        terminal = self.terminal
        if self.view.phase == "clues":
            terminal.explain(
                _("Type an expression that equals the target, using digits and + - * /.")
            )
            terminal.explain(_("Its marks compare it with the secret, whose result you must name."))
        else:
            terminal.say(_("The guess phase has begun."))
            terminal.explain(_("Name the secret's result, from 100 to 999. A miss gets no hint."))
        if self.view.phase == "clues" and self.view.settings.extra_logic:
            terminal.explain(wording.SETTINGS["extra_logic"].explanation)
        if terminal.preferences.detailed:
            drawing.show_legend(terminal)
            terminal.explain(self._list_commands())

    def _list_commands(self) -> str:
        commands = [f"{command.word[0]}:{command.label}" for command in self._commands()]
        return "  ".join([*commands, f"b:{_('back')}"])

    def _show_clues(self) -> None:
        drawing.show_clues(self.terminal, self.view.clues)
        if not self.view.clues:
            self.terminal.say(_("No clues yet."))

    def _show_analysis(self) -> None:
        if not self.view.analysis:
            raise Refusal("analysis", _("Clue analysis is off in this game."))
        drawing.show_analysis(self.terminal, self.view.analysis)

    def _show_guesses(self) -> None:
        guesses = " ".join(map(str, self.view.guesses)) or _("none")
        self.terminal.say(_("Past guesses: {guesses}").format(guesses=guesses))

    def _show_help(self) -> None:
        terminal = self.terminal
        terminal.heading(_("How to play"))
        terminal.say(wording.GOAL)
        terminal.say()
        terminal.say(_("Say the secret is {secret}:").format(secret=wording.EXAMPLE_SECRET))
        drawing.show_clues(terminal, [wording.EXAMPLE, wording.REPEATS_EXAMPLE])
        drawing.show_legend(terminal)
        terminal.say()
        terminal.say(wording.REPEATS_EXPLAINED)
        terminal.say()
        terminal.say(wording.ARITHMETIC)
        terminal.say()
        terminal.say(self._list_commands())

    def _show_ending(self) -> None:
        terminal, view = self.terminal, self.view
        assert view.secret is not None
        assert view.result is not None
        terminal.say(
            f"{wording.progress_of(view)}.", "bold green" if view.phase == "won" else "bold"
        )
        drawing.show_secret(terminal, view.secret, view.result)
        terminal.say(_("Time: {time}").format(time=boards.clock(self.current.seconds)))
        terminal.say(_("Gameseed: {key}").format(key=self.current.puzzle_key))
        terminal.explain(_("Anyone can play this very game from that gameseed."))
        leaderboards.offer_place(terminal, self.play)
        coaching.offer_review(terminal, self.play, view)


def _quit() -> None:
    raise EOFError

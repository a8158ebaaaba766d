"""One game, from its first prompt to its ending. A subclass has what is particular to its game."""

from collections.abc import Callable
from contextlib import suppress
from typing import Generic, NamedTuple, TypeVar

from django.db import DatabaseError

from puzzlehall.algeble import pencil, wording
from puzzlehall.algeble.wording import AnyView
from puzzlehall.cli.algeble import coaching, drawing, leaderboards
from puzzlehall.cli.terminal import Back, Terminal
from puzzlehall.games.algeble import guided
from puzzlehall.hall import boards, plays
from puzzlehall.hall.models import Play
from puzzlehall.hall.plays import PlayView
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Json, Refusal

GameView = TypeVar("GameView", bound=AnyView)


class Command(NamedTuple):
    word: str  # Typing its first letter is enough.
    label: str
    act: Callable[[], None]


class PlayLoop(Generic[GameView]):
    """Runs one play in the terminal: draws it, prompts, and makes the moves."""

    def __init__(self, terminal: Terminal, play: Play) -> None:
        self.terminal = terminal
        self.play = play
        self.part = guided.part_of(play)
        self.current: PlayView[GameView] = plays.resume(play)

    @property
    def view(self) -> GameView:
        return self.current.view

    @property
    def gameseed(self) -> str | None:
        return self.current.puzzle_key if self.play.game == "algeble" and not self.part else None

    def run(self) -> None:
        """Plays to the end, or until the player steps back to the menu."""
        self._draw()
        try:
            while not self.current.outcome:
                if self.part:
                    self.terminal.say(str(self.part.step_at(self.view)), "bold cyan")
                prompt = f"{wording.progress_of(self.view)}: {self.request()}"
                self.terminal.ask(prompt, self._answer)
        except Back:
            self.terminal.say(_("The game is saved: Continue brings it back."))
            return
        self._show_ending()

    def request(self) -> str:
        """Returns what the prompt asks for."""
        raise NotImplementedError

    def wanted(self) -> tuple[str, str]:
        """Returns the kind of move that typed text is now, and a few words for such text."""
        raise NotImplementedError

    def explain_phase(self) -> None:
        raise NotImplementedError

    def show_secret(self) -> None:
        raise NotImplementedError

    def own_commands(self) -> list[Command]:
        return []

    def explain_marks(self) -> None:
        example = wording.example_for(self.view.settings)
        self.terminal.say(_("Say the secret is {secret}:").format(secret=example.secret))
        drawing.show_clues(self.terminal, [example.clue])
        drawing.show_legend(self.terminal)

    def make_move(self, move: Json) -> None:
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

    def _commands(self) -> list[Command]:
        return [
            *self.own_commands(),
            Command("clues", _("clues"), self._show_clues),
            Command("layout", _("layout"), self._switch_layout),
            Command("analysis", _("analysis"), self._show_analysis),
            Command("write", _("pencil"), self._pencil_in),  # The letter p is taken by "past".
            Command("tip", _("hint"), self._give_hint),  # The letter h is taken by "help".
            Command("surrender", _("surrender"), self._surrender),
            Command("help", _("help"), self._show_help),
            Command("quit", _("quit"), _quit),
        ]

    def _answer(self, typed: str) -> None:
        word = "help" if typed == "?" else typed.lower()
        for command in self._commands():
            if word in (command.word, command.word[0], command.label):
                with suppress(Back):  # Going back from a confirmation returns to this prompt.
                    command.act()
                return
        kind, what = self.wanted()
        if not typed or typed.isalpha():
            message = _("Type {what}, or a letter: {commands}.")
            raise Refusal("answer", message.format(what=what, commands=self._list_commands()))
        self.make_move({"kind": kind, "text": typed})

    def _pencil_in(self) -> None:
        self.terminal.say(self.terminal.ask(_("What do you think the secret is?"), pencil.value_of))

    def _surrender(self) -> None:
        if self.terminal.confirm(_("Surrender, and see the secret?")):
            self.make_move({"kind": "surrender"})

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
        title = self.part.title if self.part else wording.title_of(view.settings)
        terminal.heading(f"{wording.game_of(view.settings)} · {title}")
        if self.gameseed and not self.current.outcome:
            terminal.say(_("Unranked. Gameseed {key}").format(key=self.gameseed))
        terminal.say()
        if view.clues:
            drawing.show_clues(terminal, view.clues)
            terminal.say()
        if not (self.current.number or view.clues or self.part) and terminal.preferences.detailed:
            example = wording.example_for(view.settings)
            caption = _("An example, from a game whose secret was {secret}:")
            terminal.explain(caption.format(secret=example.secret))
            drawing.show_clues(terminal, [example.clue])
            terminal.say()
        if not self.current.outcome:
            if view.analysis and view.clues:
                drawing.show_analysis(terminal, view.analysis)
                terminal.say()
            self._explain_phase()

    def _show_change(self, before: GameView, move: Json) -> None:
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
        self.explain_phase()
        if self.terminal.preferences.detailed:
            drawing.show_legend(self.terminal)
            self.terminal.explain(self._list_commands())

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

    def _show_help(self) -> None:
        terminal = self.terminal
        terminal.heading(_("How to play"))
        terminal.say(wording.goal_of(self.view.settings))
        terminal.say()
        self.explain_marks()
        terminal.say()
        terminal.say(wording.arithmetic_of(self.view.settings))
        terminal.say()
        terminal.say(self._list_commands())

    def _show_ending(self) -> None:
        terminal, view = self.terminal, self.view
        terminal.say(
            f"{wording.progress_of(view)}.", "bold green" if view.phase == "won" else "bold"
        )
        self.show_secret()
        if self.part:
            terminal.say(self.part.lesson, "bold cyan")
            return
        terminal.say(_("Time: {time}").format(time=boards.clock(self.current.seconds)))
        if self.gameseed:
            terminal.say(_("Gameseed: {key}").format(key=self.gameseed))
            terminal.explain(_("Anyone can play this very game from that gameseed."))
        leaderboards.offer_place(terminal, self.play)
        coaching.offer_review(terminal, self.play, view)


def _quit() -> None:
    raise EOFError

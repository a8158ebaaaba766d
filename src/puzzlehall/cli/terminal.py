"""Prompts and output for the terminal, in colour or as plain lines."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from puzzlehall.cli.preferences import Preferences
from puzzlehall.i18n import LazyText
from puzzlehall.i18n import gettext as _
from puzzlehall.protocol import Refusal
from puzzlehall.text import without_invisibles

T = TypeVar("T")

_LONGEST_LINE = 20_000


class Back(Exception):
    """Raised when the player types "b" or "back" to return to the previous question."""


class Terminal:
    def __init__(self, *, plain: bool) -> None:
        self.typing = sys.stdin.isatty() and sys.stdout.isatty()
        self.preferences = Preferences.load()
        self._console = Console(markup=False, highlight=False, emoji=False)
        self.plain = plain or not self.typing or self._console.is_dumb_terminal
        self.coloured = not self.plain and not self._console.no_color
        if not self.plain:
            with suppress(ImportError):  # Importing readline makes the arrow keys work in `input`.
                import readline  # noqa: F401

    def say(self, text: str | LazyText | Text = "", style: str = "") -> None:
        if self.plain:
            print(text, flush=True)
        else:
            self._console.print(text if isinstance(text, Text) else str(text), style=style)

    def explain(self, text: str | LazyText | Text) -> None:
        """Prints the text only if the display is set to detailed."""
        if self.preferences.detailed:
            self.say(text, "dim")

    def warn(self, text: str) -> None:
        self.say(f"! {text}", "bold red")

    def heading(self, title: str) -> None:
        self.say()
        if self.plain:
            self.say(f"== {title} ==")
        else:
            self._console.rule(Text(title, "bold"), align="left", style="dim")

    def clear(self) -> None:
        if not self.plain:
            self._console.clear()

    def ask(self, prompt: str, read: Callable[[str], T]) -> T:
        """Returns `read(answer)`, asking again whenever that raises a Refusal.

        Raises Back if the player steps back, and EOFError if the input ends.
        """
        while True:
            answer = without_invisibles(self._line(f"{prompt} > ")).strip()
            if answer.lower() in ("b", "back"):
                raise Back
            try:
                return read(answer)
            except Refusal as refusal:
                self.warn(refusal.message)

    def choose(self, title: str, options: Sequence[tuple[str, str]], *, back: bool = True) -> int:
        """Shows a menu of (label, explanation) pairs, and returns the index of the chosen one."""
        self.heading(title)
        width = max(cell_len(label) for label, _explanation in options)
        for number, (label, explanation) in enumerate(options, start=1):
            line = Text.assemble((f"{number:>3}", "bold cyan"), "  ", label)
            if explanation and self.preferences.detailed:
                line.append(" " * (width - cell_len(label) + 2) + explanation, "dim")
            self.say(line)
        if back:
            self.say(Text.assemble(("  b", "bold cyan"), "  ", _("Back")))
        labels = [label.lower() for label, _explanation in options]

        def read(answer: str) -> int:
            named = [at for at, label in enumerate(labels) if label.startswith(answer.lower())]
            if answer.isalpha() and len(named) == 1:
                return named[0]
            return _number_in(range(1, len(options) + 1), answer) - 1

        return self.ask(_("Choose"), read)

    def number(self, prompt: str | LazyText, allowed: range, default: int) -> int:
        return self.ask(
            f"{prompt}, {allowed[0]}-{allowed[-1]} [{default}]",
            lambda answer: _number_in(allowed, answer) if answer else default,
        )

    def confirm(self, prompt: str | LazyText, *, default: bool = False) -> bool:
        answers = {"": default, "y": True, "yes": True, "on": True}
        answers |= {"n": False, "no": False, "off": False}

        def read(answer: str) -> bool:
            if answer.lower() not in answers:
                # Translators: The keys y, n and b are the same in every language.
                raise Refusal("answer", _("Type y or n, or b to go back."))
            return answers[answer.lower()]

        return self.ask(f"{prompt} [{'Y/n' if default else 'y/N'}]", read)

    def _line(self, prompt: str) -> str:
        if self.typing:
            return input(prompt)[:_LONGEST_LINE]
        print(prompt, flush=True)
        line = rest = sys.stdin.readline(_LONGEST_LINE)
        if not line:
            raise EOFError
        # The rest of a long line is discarded, so that it cannot fill the memory.
        while rest and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST_LINE)
        return line


def in_steps(steps: Sequence[Callable[[], object]]) -> None:
    """Runs the steps in turn. Back repeats the previous step, or is raised again from the first."""
    at = 0
    while at < len(steps):
        try:
            steps[at]()
            at += 1
        except Back:
            if at == 0:
                raise
            at -= 1


def _number_in(allowed: range, answer: str) -> int:
    if len(answer) < 10 and answer.isdecimal() and int(answer) in allowed:
        return int(answer)
    message = _("Type a number from {low} to {high}.")
    raise Refusal("answer", message.format(low=allowed[0], high=allowed[-1]))

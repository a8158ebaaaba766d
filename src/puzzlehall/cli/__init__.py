"""The `puzzlehall` command. A subcommand's module loads only when it is used."""

import gc
import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from puzzlehall import __version__
from puzzlehall.cli import language

# Each name maps to (module, function, summary). The summaries are here so that --help imports
# nothing.
_COMMANDS = {
    "serve": ("serve", "serve", "Open the hall in the browser."),
    "algeble": ("algeble", "algeble", "Play Algeble in the terminal, or use its tools."),
    "blanks": ("blanks", "blanks", "Manage the exercises of Complete the Expression."),
    "divisor": ("divisor", "divisor", "Run LuckyDivisor's bot, or verify a replay."),
    "squigby": ("squigby", "squigby", "Spell Squigby! in one of billions of ways."),
    "strings": ("strings", "strings", "Generate, count and rank the strings of a regex or table."),
    "roster": ("roster", "roster", "Show how a class list is read."),
    "backup": ("backups", "backup", "Write all that the hall stores to one file."),
    "restore": ("backups", "restore", "Replace all that the hall stores with a backup."),
    "doctor": ("doctor", "doctor", "Check the data folder, settings, database and engines."),
    "reset-password": ("accounts", "reset_password", "Give an account a new password."),
}
_BAD_INPUT = 2
_INTERRUPTED = 130


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module, function, _summary = _COMMANDS[cmd_name]
        command: click.Command = getattr(import_module(f"{__name__}.{module}"), function)
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(name, entry[2]) for name, entry in _COMMANDS.items()])


@click.group(
    cls=_LazyGroup,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(__version__, prog_name="puzzlehall")
@click.pass_context
def puzzlehall(context: click.Context) -> None:
    """A self-hosted hall of maths and code puzzles."""
    if context.invoked_subcommand is None:
        click.echo(context.get_help())


def main() -> NoReturn:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # The process was started with this stream closed.
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115, PTH123
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "backslashreplace")):
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe gets every character exactly, whatever the locale.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors=errors)
    language.follow_environment()
    try:
        status = _run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = _INTERRUPTED
    except OSError as error:
        # Python flushes again as it exits, and would complain of the same closed or full file.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 0 if isinstance(error, BrokenPipeError) else _fail(str(error))
    gc.freeze()  # This skips the final collection, a fifth of a short command's time.
    sys.exit(status)


def _run(arguments: list[str]) -> int:
    try:
        with puzzlehall.make_context("puzzlehall", arguments) as context:
            puzzlehall.invoke(context)
    except click.exceptions.Exit as done:
        return done.exit_code
    except click.ClickException as error:
        return _fail(error.format_message())
    except ValueError as error:
        from puzzlehall.protocol import Refusal

        if not isinstance(error, Refusal):
            raise
        return _fail(error.message)
    return 0


def _fail(message: str) -> int:
    from puzzlehall.text import excerpt

    click.echo("puzzlehall: " + excerpt(" ".join(message.split()), 500), err=True)
    return _BAD_INPUT

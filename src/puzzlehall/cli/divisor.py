"""`puzzlehall divisor`."""

import json
from typing import TextIO

import click

from puzzlehall import chance
from puzzlehall.cli import files, options
from puzzlehall.divisor import replay
from puzzlehall.divisor.bot import replay_by_bot
from puzzlehall.divisor.factorise import falling
from puzzlehall.divisor.factorise.answers import finished
from puzzlehall.divisor.factorise.levels import FallingSettings
from puzzlehall.divisor.world import LEVELS, MODES, Settings
from puzzlehall.i18n import gettext as _


@click.group()
def divisor() -> None:
    """LuckyDivisor's bot and replays. The game itself is in the browser."""


@divisor.command()
@click.option(
    "--mode", type=click.Choice([*MODES, falling.MODE]), default="classic", show_default=True
)
@click.option(
    "--level",
    type=click.IntRange(1, LEVELS[-1]),
    default=1,
    help="The level of Journey or Factorise.",
)
@click.option("--seed", type=click.IntRange(0, chance.SEEDS - 1), metavar="INT")
@click.option("--out", type=click.File("w"), default="-", metavar="FILE", help="For the replay.")
def bot(mode: str, level: int, seed: int | None, out: TextIO) -> None:
    """Play a game to its end, and write its replay."""
    seed = chance.new_seed() if seed is None else seed
    if mode == falling.MODE:
        played = falling.replay_by_bot(FallingSettings(level), seed).as_json()
    else:
        played = replay_by_bot(Settings(mode, level if mode == "journey" else 1), seed).as_json()
    out.write(json.dumps(played, separators=(",", ":")) + "\n")
    out.flush()


@divisor.command()
@click.argument("file")
@options.as_json
@click.pass_context
def verify(context: click.Context, file: str, as_json: bool) -> None:
    """Replay a game. The exit status is 1 if its claim is false."""
    data = replay.parsed(files.text_in(file))
    if isinstance(settings := data.get("settings"), dict) and settings.get("mode") == falling.MODE:
        run, fault = falling.verify(replay.replay_with(FallingSettings, data))
        facts = {"score": run.score, "plays": finished(run.answers), "ticks": run.ticks}
    else:
        summary, fault = replay.verify(replay.replay_in(data))
        facts = {"score": summary.score, "plays": len(summary.solved), "ticks": summary.ticks}
    if as_json:
        print(json.dumps({"valid": not fault, **facts, "reason": fault}))
    else:
        print(fault or _("Valid: {score} points, {plays} plays, {ticks} ticks.").format(**facts))
    context.exit(1 if fault else 0)

"""`puzzlehall algeble`: the game, and its tools."""

import click

from puzzlehall.algeble.gameseed import read_gameseed
from puzzlehall.cli.algeble import tools
from puzzlehall.cli.algeble.solve import solve


@click.group(
    invoke_without_command=True,
    commands=[tools.check, tools.clue, tools.generate, tools.equations, solve],
)
@click.option("--seed", "gameseed", metavar="GAMESEED", help="Start with this gameseed's game.")
@click.option("--plain", is_flag=True, help="Plain lines of text, with no colour or redrawing.")
@click.option("--equations", "file", metavar="FILE", help="Start with a custom game on this list.")
@click.pass_context
def algeble(context: click.Context, gameseed: str | None, plain: bool, file: str | None) -> None:
    """Play Algeble: deduce the result of a hidden expression."""
    if context.invoked_subcommand:
        if gameseed is not None or file is not None:
            raise click.UsageError("--seed and --equations go with the game, not with a tool.")
        return
    if gameseed is not None and file is not None:
        raise click.UsageError("A gameseed fixes the secret, so it cannot go with --equations.")
    seeded = None if gameseed is None else read_gameseed(gameseed)

    from puzzlehall.project.startup import open_hall

    open_hall()
    from puzzlehall.cli.algeble import menu

    menu.run(plain=plain, seeded=seeded, file=file)

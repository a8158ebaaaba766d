"""The `puzzlehall reset-password` command, for a host who has forgotten their own password."""

import click

from puzzlehall.project.startup import open_hall


@click.command()
@click.argument("name")
def reset_password(name: str) -> None:
    """Give the account NAME a new password, and print it."""
    open_hall()
    from puzzlehall.hall import players

    name = name.encode(errors="replace").decode()
    click.echo(players.reset_password(players.account_named(name)))

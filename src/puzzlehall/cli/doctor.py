"""`puzzlehall doctor`."""

import json

import click

from puzzlehall.cli import options
from puzzlehall.project.doctor import findings
from puzzlehall.text import excerpt


@click.command()
@options.as_json
@click.pass_context
def doctor(context: click.Context, as_json: bool) -> None:
    """Check the data folder, the settings, the database and the engines.

    It changes no data. The exit status is 1 if anything has a fault.
    """
    found = []
    for finding in findings():
        found.append(finding)
        if not as_json:
            click.echo(f"{finding.verdict:6}{finding.subject}: {excerpt(finding.detail, 500)}")
    is_well = all(finding.verdict != "fault" for finding in found)
    if as_json:
        print(json.dumps({"ok": is_well, "checks": [finding._asdict() for finding in found]}))
    context.exit(0 if is_well else 1)

"""Commands that work on files and store nothing."""

import sys
from functools import partial
from pathlib import Path

import click

from replays.audit import audit as audit_file
from replays.notation.reader import read_game
from replays.notation.spelling import decoded


@click.command()
@click.argument("files", nargs=-1, required=True)
def audit(files: tuple[str, ...]) -> None:
    """Referees .game files and stores nothing."""
    worst = 0
    for name in files:
        report = audit_file(partial(read_game, decoded(Path(name).read_bytes())))
        for finding in report.findings:
            click.echo(
                f"{name}:{finding.line}: {finding.kind} [{finding.rule}] {finding.text} {finding.instead}"
            )
        click.echo(f"{name}: {report.entries} entries, winners {report.winners}")
        worst = max(worst, report.exit_code)
    sys.exit(worst)

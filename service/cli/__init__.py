"""The `tablescribe` command."""

import click

from service.cli import files


@click.group()
@click.version_option(package_name="tablescribe")
def main() -> None:
    """Records tabletop games move by move, audits them and replays them."""


main.add_command(files.audit)

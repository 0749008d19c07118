"""The `tablescribe` command."""

import click

from tablescribe.service.cli import (
    events,
    files,
    imports,
    notices,
    people,
    plugins,
    proof,
    records,
    reviewing,
    serving,
    statistics,
    upkeep,
)
from tablescribe.service.cli.terminal import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="tablescribe")
def main() -> None:
    """Records tabletop games move by move, audits disputed rulings and replays games."""


for _command in (
    serving.demo,
    serving.serve,
    files.audit,
    files.simulate,
    files.edition,
    plugins.new_game,
    plugins.check_game,
    imports.import_,
    imports.imports,
    records.export,
    records.replay,
    reviewing.review,
    records.links,
    records.withdraw,
    proof.verify,
    proof.close,
    proof.reopen,
    proof.remove_name,
    proof.key,
    statistics.records,
    statistics.scoreboard,
    statistics.conflicts,
    statistics.disputes,
    statistics.leaderboard,
    statistics.results,
    statistics.players,
    statistics.player,
    statistics.merge,
    statistics.rebuild,
    people.person,
    notices.webhook,
    notices.outbox,
    notices.test_mail,
    events.event,
    upkeep.migrate,
    upkeep.backup,
    upkeep.restore,
):
    main.add_command(_command)

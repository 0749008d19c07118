"""Commands for those who write a game."""

import sys
from pathlib import Path

import click

from tablescribe.domain.wording import counted
from tablescribe.service.cli.terminal import say, write_json
from tablescribe.service.scaffold import write_plugin


@click.command("new-game")
@click.argument("name")
def new_game(name: str) -> None:
    """Write an installable plugin in the folder NAME. Its game has the id NAME, and works as it stands."""
    folder = write_plugin(name, Path())
    say(f"Wrote {folder}, a small card game to change into your own. Next:\n")
    say(f"    pip install -e ./{folder}\n    tablescribe check-game {name}")


@click.command("check-game")
@click.argument("game")
@click.option("--seed", type=int, default=1, show_default=True, help="Another seed plays other games.")
@click.option("--json", "as_json", is_flag=True, help="One JSON object, with every check.")
def check_game(game: str, seed: int, as_json: bool) -> None:
    """Run the conformance checks on an installed game. Exits with 0 if all hold, and 1 if not."""
    # Imported late, so that other commands start quickly.
    from tablescribe.replays.conformance.checking import checks_of

    checks = []
    for one in checks_of(game, seed):
        checks.append(one)
        if not as_json:
            say(f"{'FAILED' if one.failure else 'ok':6}  {one.check}", colour="red" if one.failure else None)
            for detail in filter(None, (one.failure, one.replay and f"The game: {one.replay}")):
                say(f"{'':8}{detail}")
    failed = sum(bool(one.failure) for one in checks)
    if as_json:
        write_json({"game": game, "ok": not failed, "checks": checks})
    else:
        say(
            f"{game}: {counted(len(checks), 'check')}, {failed or 'none'} failed",
            colour=None if failed else "green",
        )
    sys.exit(bool(failed))

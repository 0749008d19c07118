"""Commands that store nothing."""

import sys
from collections import Counter
from collections.abc import Iterator
from functools import partial

import click
import msgspec

from tablescribe.domain.bots import opponent
from tablescribe.domain.errors import Malformed, unknown_word
from tablescribe.domain.kit.formats import File
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import WAY_ON, Referee
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.wording import counted, listed, safe
from tablescribe.replays import audit as auditing
from tablescribe.replays.formats.reading import game_of, games_in
from tablescribe.replays.notation.writer import write_game
from tablescribe.service.cli import stored_audit
from tablescribe.service.cli.terminal import (
    encoding_option,
    names_a_record,
    read_edition_file,
    read_file,
    say,
    say_warnings,
    with_progress,
    write_json,
    write_out,
)

_COLOURS = {"illegal": "red", "unreadable": "red", "check": "yellow", "unverified": "cyan"}


@click.command()
@click.argument("files", nargs=-1, required=True, metavar="FILE_OR_ID...")
@click.option("--json", "as_json", is_flag=True, help="One JSON object a game, one a line.")
@click.option("--edition", "edition_file", metavar="FILE", help="Audit stored records under these values.")
@encoding_option
def audit(files: tuple[str, ...], as_json: bool, edition_file: str | None, encoding: str) -> None:
    """Referee each game in some files, or stored records again under today's rules. Nothing is stored.

    Exits with 0 if nothing is illegal and no check fails, 1 if something is or does, and 2 if a file
    cannot be read. A stored record exits with 1 only if today's answer differs from the stored one.
    """
    if edition_file and not all(map(names_a_record, files)):
        raise click.UsageError("--edition is for stored records. A file names its edition in its header.")
    changes = read_edition_file(edition_file)
    worst = 0
    for name in with_progress(files, "Auditing"):
        if names_a_record(name):
            worst = max(worst, stored_audit.audit_record(name, changes, as_json))
            continue
        for report in _audits(name, encoding):
            worst = max(worst, report.exit_code)
            if as_json:
                write_json({"file": safe(name), **msgspec.to_builtins(report)})
            else:
                _show_audit(name, report)
    sys.exit(worst)


def _audits(name: str, encoding: str) -> Iterator[auditing.Audit]:
    try:
        file = read_file(name, encoding)
    except Malformed as error:
        yield auditing.audit(partial(game_of, File(name, b""), error))
        return
    for found in games_in(file):
        say_warnings(file)
        yield auditing.audit(partial(game_of, file, found))


def _show_audit(name: str, report: auditing.Audit) -> None:
    for finding in report.findings:
        place = f"{name}:{finding.line}:" if finding.line else f"{name}:"
        kind = f"{finding.kind} [{finding.rule}]:" if finding.rule else f"{finding.kind}:"
        label = click.style(kind, fg=_COLOURS[finding.kind], bold=True)
        click.echo(f"{click.style(safe(place), bold=True)} {label} {safe(finding.text)}")
        for index, line in enumerate(finding.instead):
            say(f"    {'       ' if index else 'legal: '}{line}")
    if any(finding.stops and finding.kind == "illegal" for finding in report.findings):
        say(f"    This cannot be carried out, so the audit stops here. {WAY_ON}")
    kinds = Counter(finding.kind for finding in report.findings)
    found = ", ".join(_tally(kind, count) for kind, count in kinds.items()) or "nothing illegal"
    result = f"; won by {listed(report.winners)}" if report.winners else ""
    entries = counted(report.entries, "entry", "entries")
    say(f"{name}: {entries}, {found}{result}", colour=None if report.exit_code else "green")


def _tally(kind: str, count: int) -> str:
    return counted(count, "failed check") if kind == "check" else f"{count:,} {kind}"


@click.command()
@click.argument("game")
@click.option("--seed", type=int, default=1, show_default=True, help="The same seed plays the same game.")
@click.option("--seats", type=int, help="How many seats play.  [default: the fewest]")
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="One of the game's options.")
@click.option("--edition", "edition_file", metavar="FILE", help="A TOML file of printed values.")
@click.option(
    "--bot", "bots", multiple=True, metavar="SEAT=LEVEL", help="A seat that plays random, easy or strong."
)
@click.option(
    "--think",
    type=click.IntRange(0, 60_000),
    default=opponent.THINK,
    show_default=True,
    metavar="MS",
    help="The most that a bot thinks about a move.",
)
def simulate(
    game: str,
    seed: int,
    seats: int | None,
    options: tuple[str, ...],
    edition_file: str | None,
    bots: tuple[str, ...],
    think: int,
) -> None:
    """Play a legal game by machine, and write its notation."""
    rules = game_named(game)
    counts = [count for count in rules.seat_counts if count <= len(rules.seat_ids)]
    if seats is not None and seats not in counts:
        raise Malformed(
            "seats.count", f"{rules.title} is simulated with {listed(map(str, counts), 'or')} seats."
        )
    chosen = {key: value for key, _, value in (option.partition("=") for option in options)}
    changes = read_edition_file(edition_file)
    setup = rules.new_setup(rules.seat_ids[: seats or counts[0]], chosen, changes, referee="enforce")
    referee = Referee(setup, rules)
    entries = (entry for entry, _ in opponent.play(referee, seed, _levels(referee, bots), think))
    captions = Captions(f"Machine-played, seed {seed}")
    write_out(write_game(setup, captions, entries, Viewpoint(ALL), Texts(dict)))


def _levels(referee: Referee, bots: tuple[str, ...]) -> dict[str, opponent.Level]:
    levels: dict[str, opponent.Level] = {}
    for seat, is_given, word in (bot.lower().partition("=") for bot in bots):
        if not is_given:
            raise click.UsageError(f"Write --bot SEAT=LEVEL, as in --bot {referee.setup.seats[0]}=strong.")
        referee.setup.require_seats(seat)
        if not (level := next((level for level in opponent.LEVELS if level == word), None)):
            raise unknown_word("level", word, opponent.LEVELS)
        if level != "random" and not opponent.has_evaluation(referee.game):
            click.echo(f"{referee.game.title} has no evaluation, so {seat} plays at random.", err=True)
        levels[seat] = level
    return levels


@click.command()
@click.argument("game")
def edition(game: str) -> None:
    """Write a game's printed values as commented TOML, to correct against your box."""
    write_out(game_named(game).edition_text)

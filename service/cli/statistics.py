"""Commands that read the projections. They see private records too, unless given --public."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click
from msgspec import Struct
from msgspec.structs import astuple

from tablescribe.domain.errors import Malformed
from tablescribe.domain.table.points import Points
from tablescribe.replays.notation.dates import read_date
from tablescribe.service.cli.terminal import (
    application,
    catch_up,
    progress_bar,
    record_id,
    say,
    show_table,
    write_json,
    write_out,
)

if TYPE_CHECKING:
    from tablescribe.projections.catalogue import Search
    from tablescribe.service.app.application import Tablescribe
    from tablescribe.service.app.reports import Report, Reports

# The projections are imported inside each command, so that the other commands start quickly.

S = TypeVar("S", bound=Struct)
Decorator = Callable[[Callable[..., None]], Callable[..., None]]


def _options(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _filters(*names: str) -> Decorator:
    return _options(*(click.option(f"--{name}", default="", metavar=name.upper()) for name in names))


output = _options(
    click.option(
        "--limit", type=click.IntRange(1, 10**6), default=50, show_default=True, help="Rows to show."
    ),
    click.option("--json", "form", flag_value="json", help="As the API gives it."),
    click.option("--csv", "form", flag_value="csv", help="Every row, for a spreadsheet."),
)
public = click.option("--public", is_flag=True, help="Leave out private records.")
days = _options(*(click.option(name, default="", metavar="DAY") for name in ("--since", "--until")))
searching = _options(
    _filters("game", "player", "event"),
    click.option(
        "--status",
        type=click.Choice(["playing", "finished", "unfinished", "annulled", "withdrawn"]),
        help="The record's.",
    ),
    days,
    public,
    output,
)


@click.command()
@click.argument("words", nargs=-1)
@searching
def records(words: tuple[str, ...], **options: Any) -> None:
    """Search the stored records."""
    search = _search(options, " ".join(words))
    with _caught_up() as app:
        _show(_reports(app, options).records(search), "record day game title players status winners", options)


@click.command()
@click.argument("record", metavar="ID")
@click.option("--at", type=click.IntRange(0), help="After this many entries.  [default: all]")
@_filters("track", "seat", "source")
@output
def scoreboard(record: str, at: int | None, track: str, seat: str, source: str, **options: Any) -> None:
    """Show a record's standings, and where every point came from."""
    from tablescribe.projections.scoreboards import PointFilter

    points = PointFilter(track.lower(), seat.lower(), source)
    with _caught_up() as app:
        report = _reports(app, options).scoreboard(app.store.history(record_id(app, record)), at, points)
        board = _show(report, "entry chapter track seat amount total why", options)
    if board:
        headings = ["place", "seat", "player", "outcome", *(one.name for one in board.tracks)]
        show_table(
            headings,
            (
                [
                    one.place,
                    one.seat,
                    one.player,
                    one.outcome,
                    *map(_sum, one.scores.values(), one.parts.values()),
                ]
                for one in board.standings
            ),
        )
        say(board.result.reason if board.result else f"After {board.frame} of {board.length} entries.")


@click.command()
@click.argument("record", metavar="[ID]", required=False)
@_filters("kind", "place", "outcome", "seat")
@searching
def conflicts(record: str | None, kind: str, place: str, outcome: str, seat: str, **options: Any) -> None:
    """List the contests of one record, or of all."""
    from tablescribe.projections.conflicts import ConflictFilter

    search, wanted = _search(options), ConflictFilter(kind, place, outcome, seat.lower())
    if record is not None and any(search._replace(player="")):
        raise Malformed("options.clash", "With a record's id, leave out the options that choose records.")
    columns = "entry chapter kind place sides hits outcome winners"
    with _caught_up() as app:
        reports = _reports(app, options)
        if record is None:
            _show(reports.conflicts(search, wanted), f"record {columns}", options)
        else:
            history = app.store.history(record_id(app, record))
            _show(reports.conflicts_in(history, search.player, wanted), columns, options)


@click.command()
@_filters("rule", "remedy", "state")
@searching
def disputes(rule: str, remedy: str, state: str, **options: Any) -> None:
    """Find precedent, and the rules most often disputed and broken."""
    from tablescribe.projections.disputes import DisputeFilter

    search, wanted = _search(options), DisputeFilter(rule, remedy.lower(), state.lower())
    columns = "record game entry rule against status ruling reason"
    with _caught_up() as app:
        reports = _reports(app, options)
        if not _show(reports.disputes(search, wanted), columns, options):
            return
        counts = reports.counts(search.game)
    for heading, rules in (("disputed", counts.disputed), ("broken", counts.broken)):
        if rules:
            show_table(
                ["game", "rule", heading], ([one.game_title, one.rule, one.count] for one in rules[:10])
            )


@click.command()
@_filters("game", "event")
@days
@public
@output
def leaderboard(**options: Any) -> None:
    """Rank the players of each game, or of one game or event."""
    columns = (
        f"{'event' if options['event'] else 'game'} position player plays wins draws losses best mean rating"
    )
    with _caught_up() as app:
        search = _search({"player": "", "status": "", **options})
        boards = _show(_reports(app, options).leaderboards(search), columns, options)
    if boards and boards.private:
        say("Private records count too. --public leaves them out.", err=True)


@click.command()
@click.argument("words", nargs=-1)
@click.option("--alike", is_flag=True, help="Only those whose names look like another's.")
@public
@output
def players(words: tuple[str, ...], alike: bool, **options: Any) -> None:
    """List the players, and the names that may be one person's."""
    with _caught_up() as app:
        _show(_reports(app, options).players(" ".join(words), alike), "player records alike", options)


@click.command()
@_filters("game", "player", "event")
@days
@public
@output
def results(**options: Any) -> None:
    """List finished games with a row for each player. With --csv, it is a file that imports back."""
    search = _search(options | {"status": ""})
    with _caught_up() as app:
        _show(_reports(app, options).results(search), "date game player score place team outcome", options)


@click.command()
@click.argument("name")
@_filters("game")
@public
@output
def player(name: str, game: str, **options: Any) -> None:
    """Show a player's head-to-head results and ratings."""
    with _caught_up() as app:
        report = _reports(app, options).player(name, game)
        found = _show(report, report.sheet.columns, options)
    if found:
        figures = ["records", "plays", "wins", "draws", "losses", "best", "mean", "rating"]
        rows = ([one.game_title, *(getattr(one, name) for name in figures)] for one in found.games)
        show_table(["game", *figures], rows)
        if parts := [(one.game_title, *astuple(part)) for one in found.games for part in one.categories]:
            show_table(["game", "category", "plays", "best", "mean"], parts)


@click.command()
@click.argument("name")
@click.argument("into", required=False)
@click.option("--undo", is_flag=True, help="Count NAME as itself again.")
@click.option("--game", "is_game", is_flag=True, help="They are two titles of a game.")
def merge(name: str, into: str | None, undo: bool, is_game: bool) -> None:
    """Count NAME as the player or game INTO, in past and future records."""
    if undo == (into is not None):
        raise click.UsageError("Give either INTO or --undo.")
    with _caught_up() as app:
        (app.statistics.merge_game if is_game else app.statistics.merge)(name, into)
        catch_up(app)
    say(f"{name} now counts as {into or ('a game of its own' if is_game else 'a player of their own')}.")


@click.command()
def rebuild() -> None:
    """Rebuild the statistics from the log. A running server goes on answering."""
    with application() as app:
        with progress_bar("Rebuilding") as on_progress:
            app.statistics.rebuild(on_progress)
        failed = app.statistics.reports().failures()
    for one in failed:
        say(f"{one.record}: left out ({one.reason})", err=True)
    say("The statistics are rebuilt.")
    sys.exit(1 if failed else 0)


def _search(options: dict[str, Any], words: str = "") -> "Search":
    from tablescribe.projections.catalogue import Search

    span = (options[name] and read_date(options[name]) for name in ("since", "until"))
    return Search(words, options["game"], options["player"], options["event"], options["status"] or "", *span)


@contextmanager
def _caught_up() -> Iterator["Tablescribe"]:
    with application() as app:
        catch_up(app)
        yield app


def _reports(app: "Tablescribe", options: dict[str, Any]) -> "Reports":
    return app.statistics.reports(private_too=not options.get("public"))


def _show(report: "Report[S]", columns: str, options: dict[str, Any]) -> S | None:
    """Prints a report in the form asked for. It gives the answer if that was a table for a person."""
    from tablescribe.projections.catalogue import Page

    if options["form"] == "csv":
        for line in report.csv():
            write_out(line)
        return None
    sheet, answer = report.sheet, report.page(Page(options["limit"]))
    if options["form"] == "json":
        write_json(answer)
        return None
    places = [sheet.columns.split().index(name) for name in columns.split()]
    show_table(columns.split(), ([cells[place] for place in places] for cells in sheet.rows(answer)))
    if getattr(answer, "next", None):
        say("There are more: raise --limit, or use --csv.", err=True)
    return answer


def _sum(score: Points | None, parts: dict[str, Points]) -> str:
    detail = f" ({', '.join(f'{name} {n}' for name, n in parts.items())})" if len(parts) > 1 else ""
    return "" if score is None else f"{score}{detail}"

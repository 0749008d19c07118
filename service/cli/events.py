"""The `event` commands. Whoever can open the database is every event's organiser."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, get_args

import click

from tablescribe.domain.errors import NotFound
from tablescribe.domain.events.competition import Competition
from tablescribe.domain.events.terms import MAX_MINUTES, MAX_ROUNDS, Bye, System
from tablescribe.domain.record.delay import MOST_ENTRIES, MOST_MINUTES, Delay
from tablescribe.domain.table.points import WRITTEN, Points, exact, figure
from tablescribe.domain.wording import listed, quoted
from tablescribe.replays.notation.spelling import plain_text
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.cli.terminal import (
    application,
    encoding_option,
    json_option,
    read_file,
    say,
    say_warnings,
    show_table,
    write_json,
    write_out,
)

if TYPE_CHECKING:
    from tablescribe.service.app.application import Tablescribe
    from tablescribe.service.app.events.editing import Caller

# The use cases are imported inside each command, so that the other commands start quickly.

Command = Callable[..., None]
BYES: dict[str, Bye | None] = {"half": "half-bye", "zero": "zero-bye", "full": "full-bye", "none": None}
SHORTEST_ID = 4
event_id = click.argument("event", metavar="ID")
in_round = click.option("--round", "number", type=click.IntRange(1), help="[default: the current one]")


class _ManyValues(click.Command):
    """Reads `--player A B` as `--player A --player B`, for every option that can be repeated."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        many = {flag for one in self.params if one.multiple for flag in one.opts}
        repeated, flag = list[str](), ""
        for arg in args:
            if arg.startswith("--"):
                flag = arg if arg in many else ""
            elif flag and repeated[-1] != flag:
                repeated.append(flag)
            repeated.append(arg)
        # What follows the last value may be an argument, as in `new --player A --player B NAME`.
        needed = sum(isinstance(one, click.Argument) for one in self.params)
        is_in_front = all(not arg.startswith("-") for arg in args[:needed])
        return super().parse_args(ctx, repeated if is_in_front else args)


def _numbers(_: click.Context, __: click.Parameter, text: str | None) -> tuple[Points, ...]:
    words = (text or "").replace(",", " ").split()
    if not all(WRITTEN.fullmatch(word) for word in words):
        raise click.BadParameter("give numbers with commas between, such as 3,1,0")
    return tuple(map(exact, words))


def _delay(old: Delay, options: dict[str, Any]) -> Delay:
    """Takes its two options out of the rest."""
    entries, minutes = options.pop("delay_entries"), options.pop("delay_minutes")
    return Delay(old.entries if entries is None else entries, old.minutes if minutes is None else minutes)


def _changeable(command: Command) -> Command:
    for option in (
        click.option("--delay-minutes", type=click.IntRange(0, MOST_MINUTES), help="Keep spectators behind."),
        click.option("--delay-entries", type=click.IntRange(0, MOST_ENTRIES), help="Keep spectators behind."),
        click.option("--listed/--private", default=None, help="Let anyone find it and watch its games."),
        click.option("--minutes", type=click.IntRange(0, MAX_MINUTES), help="On each round's clock."),
        click.option("--tie-break", "tie_breaks", multiple=True, metavar="NAME...", help="In their order."),
        click.option("--rounds", type=click.IntRange(0, MAX_ROUNDS), help="[default: as the system needs]"),
    ):
        command = option(command)
    return command


@click.group()
def event() -> None:
    """Run a tournament or a league. A player is given by name or by number."""


@event.command(cls=_ManyValues)
@click.argument("name")
@click.option("--game", default="", metavar="GAME", help="Only a league can do without.")
@click.option("--system", type=click.Choice(get_args(System)), default="swiss", show_default=True)
@click.option("--table-size", type=click.IntRange(2), help="[default: the fewest that the game takes]")
@click.option(
    "--player", "players", multiple=True, metavar="NAME...", help="Numbered from 1, top seed first."
)
@click.option("--option", "options", multiple=True, metavar="NAME=VALUE", help="One of the game's.")
@click.option("--online", is_flag=True, help="The server rolls the dice and refuses illegal moves.")
@click.option("--points", callback=_numbers, metavar="WIN,DRAW,LOSS", help="[default: 1,0.5,0]")
@click.option("--place-points", callback=_numbers, metavar="N,N...", help="For each place at a table.")
@click.option("--bye-points", type=click.FloatRange(0, 10**6), help="[default: as a win]")
@click.option("--since", default="", metavar="DAY", help="The first of a league's season.")
@click.option("--until", default="", metavar="DAY", help="The last of a league's season.")
@click.option("--league", metavar="ID", help="Make it an evening of this league.")
@_changeable
def new(name: str, options: tuple[str, ...], league: str | None, **terms: Any) -> None:
    """Start an event, and print its id."""
    from tablescribe.service.app.events import founding

    chosen = {key.strip().lower(): value for key, _, value in (one.partition("=") for one in options)}
    terms["delay"] = _delay(Delay(), terms)
    given = {key: value for key, value in terms.items() if value is not None}
    with application() as app:
        founder = founding.Founder(app, league=_find(app, league) if league else None)
        started = founding.found(founder, founding.NewEvent(plain_text(name), options=chosen, **given))
        say(str(started.event.id))


@event.command("import")
@click.argument("file", metavar="FILE.trf")
@click.option("--game", default="", metavar="GAME", help="[default: chess]")
@click.option("--listed", is_flag=True, help="Let anyone find it and watch its games.")
@encoding_option
def import_(file: str, game: str, listed: bool, encoding: str) -> None:
    """Start an event from a TRF file, with the rounds played so far, and print its id."""
    from tablescribe.service.app.events import founding

    source = read_file(file, encoding)
    with application() as app:
        say(str(founding.import_trf(founding.Founder(app), source, game, listed).event.id))
    say_warnings(source)


@event.command()
@event_id
@click.option(
    "--format", "form", type=click.Choice(["trf", "csv", "pairings"]), default="trf", show_default=True
)
def export(event: str, form: str) -> None:
    """Write an event to standard output: as TRF, or its standings or its pairings as CSV."""
    with _organiser(event) as caller:
        _export(caller, form)


@event.command("list")
@json_option
def list_(as_json: bool) -> None:
    """List the events, latest first."""
    from tablescribe.service.app.events import views

    with application() as app:
        cards = [views.card_of(app.events.store.get(one)) for one in app.events.store.ids()]
    if as_json:
        write_json({"events": cards})
    else:
        rows = ((one.id, one.name, one.game_title, one.system, one.players, one.round) for one in cards)
        show_table(["id", "name", "game", "system", "players", "round"], rows)


@event.command("set", cls=_ManyValues)
@event_id
@_changeable
def set_(event: str, tie_breaks: tuple[str, ...], **terms: Any) -> None:
    """Change an event's terms."""
    from tablescribe.service.app.events import founding

    with _organiser(event) as caller:
        delay = _delay(caller.event.terms.delay, terms)
        founding.amend(caller, founding.NewTerms(tie_breaks=tie_breaks or None, delay=delay, **terms))


@event.command()
@event_id
@click.argument("holder", required=False, metavar="[organiser|judge|spectator|players|PLAYER]")
@click.option("--revoke", is_flag=True, help="Stop their earlier links from working.")
def links(event: str, holder: str | None, revoke: bool) -> None:
    """Issue fresh links. A player's opens their seat at every table."""
    from tablescribe.service.app.events import founding

    with _organiser(event) as caller:
        site = caller.app.settings.site
        for one in founding.issue_links(caller, holder, revoke):
            url = founding.event_url(site, caller.event.id, one)
            say(f"{founding.holder_of(caller.event, one):<10} {url}")


@event.command()
@event_id
@click.argument("names", nargs=-1, required=True, metavar="NAME...")
def enter(event: str, names: tuple[str, ...]) -> None:
    """Enter players, before the start or late."""
    from tablescribe.service.app.events import entrants

    with _organiser(event) as caller:
        for entrant in list(entrants.enter(caller, names).entrants.values())[-len(names) :]:
            say(f"{entrant.name} is number {entrant.number}.")


@event.command()
@event_id
@click.argument("player")
@click.option("--undo", is_flag=True, help="Bring them back.")
def withdraw(event: str, player: str, undo: bool) -> None:
    """Leave a player out of every later round."""
    from tablescribe.service.app.events import entrants

    with _organiser(event) as caller:
        entrants.withdraw(caller, player, back=undo)


@event.command()
@event_id
@click.argument("player")
@click.option(
    "--worth", type=click.Choice(list(BYES)), default="half", show_default=True, help="none cancels it."
)
@click.option("--round", "number", type=click.IntRange(1), help="[default: the next one]")
def bye(event: str, player: str, worth: str, number: int | None) -> None:
    """Let a player sit out one round."""
    from tablescribe.service.app.events import entrants

    with _organiser(event) as caller:
        entrants.excuse(caller, player, BYES[worth], number)


@event.command()
@event_id
@click.argument("player")
@click.argument("name", required=False)
@click.option("--remove", is_flag=True, help="Erase their name instead.")
def rename(event: str, player: str, name: str | None, remove: bool) -> None:
    """Change a player's name, in their games too."""
    from tablescribe.service.app.events import entrants

    if remove == bool(name):
        raise click.UsageError("Give the new NAME, or else --remove.")
    with _organiser(event) as caller:
        if name:
            entrants.rename(caller, player, name)
        else:
            entrants.forget(caller, player)


@event.command()
@event_id
@click.argument("player")
@click.argument("name")
@json_option
def substitute(event: str, player: str, name: str, as_json: bool) -> None:
    """Let NAME take over a player's seat in the current round."""
    from tablescribe.service.app.events import entrants

    with _organiser(event) as caller:
        _show_round(caller.app, entrants.substitute(caller, player, name), as_json)


@event.command()
@event_id
@json_option
def pair(event: str, as_json: bool) -> None:
    """Pair the next round, and make its records."""
    from tablescribe.service.app.events import rounds

    with _organiser(event) as caller:
        _show_round(caller.app, rounds.pair(caller), as_json)


@event.command()
@event_id
def unpair(event: str) -> None:
    """Take the current round back, if none of its games has begun."""
    from tablescribe.service.app.events import rounds

    with _organiser(event) as caller:
        rounds.unpair(caller)
        say(f"Round {len(caller.event.rounds)} is taken back.")


@event.command()
@event_id
@click.argument("players", nargs=2, metavar="PLAYER PLAYER")
@json_option
def swap(event: str, players: tuple[str, str], as_json: bool) -> None:
    """Let two players change places in the current round."""
    from tablescribe.service.app.events import rounds

    with _organiser(event) as caller:
        _show_round(caller.app, rounds.swap(caller, *players), as_json)


@event.command()
@event_id
@click.argument("players", nargs=-1, required=True, metavar="PLAYER...")
@json_option
def seat(event: str, players: tuple[str, ...], as_json: bool) -> None:
    """Put these players at one table of the current round, in this order."""
    from tablescribe.service.app.events import rounds

    with _organiser(event) as caller:
        _show_round(caller.app, rounds.seat(caller, players), as_json)


@event.command()
@event_id
@in_round
@json_option
def pairings(event: str, number: int | None, as_json: bool) -> None:
    """Show a round, with its results so far."""
    with _organiser(event) as caller:
        _show_round(caller.app, caller.event, as_json, number)


@event.command(cls=_ManyValues)
@event_id
@click.argument("table", type=click.IntRange(1))
@click.option("--winner", "winners", multiple=True, metavar="NAME...", help="Several share the win.")
@click.option("--place", "places", multiple=True, metavar="NAME...", help='Best first. " + " joins a tie.')
@click.option("--draw", is_flag=True)
@click.option("--forfeit", "absent", multiple=True, metavar="NAME...", help="Those who did not come.")
@click.option("--undo", is_flag=True, help="Take a bare result or a forfeit back.")
@in_round
@json_option
def result(event: str, table: int, number: int | None, undo: bool, as_json: bool, **given: Any) -> None:
    """Enter a bare result at a table."""
    from tablescribe.service.app.events import results, views

    places = [given["winners"], *(re.split(r"\s+\+\s+", level) for level in given["places"])]
    with _organiser(event) as caller:
        if undo:
            changed = results.take_back(caller, number, table)
        else:
            changed = results.give(
                caller, number, table, results.BareResult(places, given["absent"], given["draw"])
            )
        round_ = views.round_in(views.scene_for(caller.app, changed, OPERATOR), number)
        shown = next(one for one in round_.tables if one.table == table)
        if as_json:
            write_json(shown)
        else:
            say(f"Round {round_.round}, table {table}: {shown.result or 'no result'}.")


@event.command()
@event_id
@json_option
@click.option("--csv", "as_csv", is_flag=True, help="For a spreadsheet.")
def standings(event: str, as_json: bool, as_csv: bool) -> None:
    """Show the standings, with their tie-breaks and any result that has changed."""
    from tablescribe.service.app.events import views

    with _organiser(event) as caller:
        if as_csv:
            return _export(caller, "csv")
        found = views.standings_in(views.scene_for(caller.app, caller.event, OPERATOR))
    if as_json:
        return write_json(found)
    rows = (
        (one.place, one.name, *map(figure, (one.points, *one.tie_breaks.values()))) for one in found.standings
    )
    show_table(["place", "name", "points", *(one.title for one in found.tie_breaks)], rows)
    for one in found.revised:
        where = f"Round {one.round}, table {one.table}" if one.round else listed(one.players)
        say(f"{where}: {one.now} (was: {one.was}). {one.why} {one.warning}".rstrip(), colour="yellow")
    return None


@contextmanager
def _organiser(event: str) -> Iterator["Caller"]:
    from tablescribe.service.app.events.editing import Caller

    with application() as app:
        yield Caller(app, _find(app, event), OPERATOR)


def _find(app: "Tablescribe", text: str) -> Competition:
    """By its id, or by at least the first four digits of it."""
    digits = text.strip().replace("-", "").lower()
    found = [
        one for one in app.events.store.ids() if len(digits) >= SHORTEST_ID and one.hex.startswith(digits)
    ]
    if len(found) != 1:
        raise NotFound("event.unknown", f"{quoted(text)} is not one event's id. `event list` shows them.")
    return app.events.store.get(found[0])


def _export(caller: "Caller", form: str) -> None:
    from tablescribe.service.app.events import views
    from tablescribe.service.app.events.exports import EXPORTS

    write_out(EXPORTS[form].write(views.scene_for(caller.app, caller.event, OPERATOR)))


def _show_round(app: "Tablescribe", event: Competition, as_json: bool, number: int | None = None) -> None:
    from tablescribe.service.app.events import views

    round_ = views.round_in(views.scene_for(app, event, OPERATOR), number)
    if as_json:
        return write_json(round_)
    say(f"Round {round_.round}", bold=True)
    seats = event.terms.seats
    rows = (
        (
            one.table,
            *(p.name for p in one.players),
            *[""] * (len(seats) - len(one.players)),
            one.result,
            one.record,
        )
        for one in round_.tables
    )
    show_table(["table", *seats, "result", "record"], rows)
    for label, players in (("Bye", round_.byes), ("Not playing", round_.absent)):
        if players:
            say(f"{label}: {listed(one.name for one in players)}")
    if round_.warning:
        say(round_.warning, colour="yellow")
    return None

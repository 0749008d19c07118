"""An event as its pages and commands show it.

It tells nothing of a game in play but that it has begun, and a delay ends with the result, so none is broken.
"""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Literal, NamedTuple
from uuid import UUID

from eventsourcing.application import LRUCache
from msgspec import Struct

from tablescribe.domain.events.cards import cards_of
from tablescribe.domain.events.competition import Competition, Match, Places, Round
from tablescribe.domain.events.pairing.systems import is_over
from tablescribe.domain.events.reports import Reports, result_of
from tablescribe.domain.events.revisions import RevisedResult, revisions, worded
from tablescribe.domain.events.standings import EventStanding, standings_of
from tablescribe.domain.events.terms import Bye, Mark, System
from tablescribe.domain.events.tie_breaks import TIE_BREAKS
from tablescribe.domain.record.delay import Delay
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.table.points import Points
from tablescribe.service.app.access import JUDGES, Link, Role
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.events.calls import TableCall, call_at
from tablescribe.service.app.events.league import LeagueGame, games_of, league_revisions, league_standings


class EventPlayer(Struct):
    number: int
    name: str


class PendingResult(Struct):
    """It counts once every player there has `agreed`."""

    places: Places
    result: str
    agreed: tuple[int, ...]


class EventTable(Struct):
    """`players` are in seat order, and so are their `places`, where 0 is a forfeit.

    A game that came in a file has no `record`. Only its players and the officials see a `claim`.
    """

    table: int
    record: UUID | None
    players: list[EventPlayer]
    state: Literal["waiting", "playing", "finished"]
    places: Places | None
    result: str
    claim: PendingResult | None


class EventRound(Struct):
    """`byes` are those that the pairing gave. Anyone else who is still in but has no table is `absent`."""

    round: int
    tables: list[EventTable]
    byes: list[EventPlayer]
    absent: list[EventPlayer]
    warning: str


class TieBreakName(Struct):
    id: str
    title: str
    about: str


class EventStandings(Struct):
    """`tie_breaks` are in the order that they apply. `revised` are results that have changed since."""

    standings: list[EventStanding]
    tie_breaks: list[TieBreakName]
    revised: list[RevisedResult]
    over: bool


class EventEntrant(Struct):
    """`next_bye` is the one that they have asked for in the next round."""

    number: int
    name: str
    withdrawn: bool
    next_bye: Bye | None


class RoundClock(Struct):
    """`seconds` are those left as this is sent, and fewer than none in overtime."""

    seconds: float
    running: bool


class EventCard(Struct, kw_only=True):
    """`round` is the last that was paired, of `rounds`, which is 0 where no number is fixed."""

    id: UUID
    name: str
    game: str
    game_title: str
    system: System
    players: int
    round: int
    rounds: int
    listed: bool


class EventCaller(Struct):
    """For a player: their number, their table in the current round, and that table's call for a judge.

    For an official: how many calls and disputes are `queued` with no judge yet.
    """

    role: Role
    entrant: int | None = None
    table: EventTable | None = None
    call: TableCall | None = None
    queued: int = 0


class EventDetail(EventCard, kw_only=True):
    """`pairings` are those of the current round. An evening has its `league`, and a league its `evenings`."""

    seats: tuple[str, ...]
    online: bool
    points: dict[Mark, Points]
    place_points: tuple[Points, ...]
    minutes: int
    delay: Delay
    since: str
    until: str
    league: UUID | None
    evenings: list[EventCard]
    entrants: list[EventEntrant]
    pairings: EventRound | None
    results: EventStandings
    clock: RoundClock | None
    you: EventCaller


class Scene(NamedTuple):
    """All that one kind of viewer knows of an event. While it is equal, so is all that they are shown."""

    event: Competition
    reports: Reports
    games: tuple[LeagueGame, ...]
    is_official: bool


_standings: LRUCache[UUID, tuple[object, EventStandings]] = LRUCache(64)


def scene_for(app: Tablescribe, event: Competition, link: Link) -> Scene:
    games = games_of(app, event) if event.terms.system == "league" else ()
    return Scene(event, app.events.reports(event), games, link.role in JUDGES)


def standings_in(scene: Scene) -> EventStandings:
    """A hall full of phones asks at once, so the last answer is kept."""
    event, reports, games, _ = scene
    with suppress(KeyError):
        known, answer = _standings.get(event.id)
        if known == scene[:3]:
            return answer
    if event.terms.system == "league":
        rows = league_standings(event, reports, games)
    else:
        rows = standings_of(event, cards_of(event, reports), reports)
    revised = [*revisions(event, reports), *league_revisions(games)]
    answer = EventStandings(rows, named(event.terms.tie_breaks), revised, is_over(event, reports))
    _standings.put(event.id, (scene[:3], answer))
    return answer


def named(tie_breaks: Iterable[str]) -> list[TieBreakName]:
    return [TieBreakName(one, *TIE_BREAKS[one][:2]) for one in tie_breaks]


def round_in(scene: Scene, number: int | None = None) -> EventRound:
    event, round_ = scene.event, scene.event.round(number)
    tables = [_table(event, match, scene.reports, scene.is_official) for match in round_.matches]
    byes = tuple(player for player, bye in round_.byes.items() if bye == "bye")
    absent = _absent(event, round_, byes)
    return EventRound(round_.number, tables, _players(event, byes), _players(event, absent), round_.warning)


def card_of(event: Competition) -> EventCard:
    terms, game = event.terms, find_game(event.terms.game) if event.terms.game else None
    usual = {option.name: option.default for option in game.options} if game else {}
    return EventCard(
        id=event.id,
        name=terms.name,
        game=terms.game,
        game_title=game.titled(usual | terms.options) if game else terms.game,
        system=terms.system,
        players=sum(not one.withdrawn for one in event.entrants.values()),
        round=len(event.rounds),
        rounds=event.planned_rounds,
        listed=terms.listed,
    )


def caller_in(event: Competition, reports: Reports, link: Link) -> EventCaller:
    if link.role in JUDGES:
        calls = sum(one.state == "waiting" for one in event.calls)
        return EventCaller(link.role, queued=calls + sum(len(one.unsettled) for one in reports.values()))
    if link.role != "seat":
        return EventCaller(link.role)
    match = event.round().match_of(int(link.seat)) if event.rounds else None
    if not match:
        return EventCaller(link.role, int(link.seat))
    table = _table(event, match, reports, with_claim=True)
    return EventCaller(
        link.role, int(link.seat), table, call_at(event, match.record) if match.record else None
    )


def evenings_of(app: Tablescribe, league: Competition, link: Link) -> list[EventCard]:
    store = app.events.store
    evenings = map(store.get, store.evenings_of(league.id) if league.terms.system == "league" else ())
    return [card_of(one) for one in evenings if one.terms.listed or link.role in JUDGES]


def detail_of(app: Tablescribe, event: Competition, link: Link) -> EventDetail:
    scene, terms, card, clock = scene_for(app, event, link), event.terms, card_of(event), event.clock
    return EventDetail(
        **{name: getattr(card, name) for name in EventCard.__struct_fields__},
        seats=terms.seats,
        online=terms.online,
        points=terms.points,
        place_points=terms.place_points,
        minutes=terms.minutes,
        delay=terms.delay,
        since=terms.since,
        until=terms.until,
        league=event.league,
        evenings=evenings_of(app, event, link),
        entrants=[
            EventEntrant(one.number, one.name, one.withdrawn, one.byes.get(len(event.rounds) + 1))
            for one in event.entrants.values()
        ],
        pairings=round_in(scene) if event.rounds else None,
        results=standings_in(scene),
        clock=RoundClock(round(clock.left(datetime.now(UTC)), 1), bool(clock.since)) if clock else None,
        you=caller_in(event, scene.reports, link),
    )


def _table(event: Competition, match: Match, reports: Reports, with_claim: bool) -> EventTable:
    places, names = result_of(match, reports), event.names(match.players)
    claim = match.claim if with_claim and not places else None
    return EventTable(
        match.table,
        match.record,
        _players(event, match.players),
        "finished" if places else "playing" if reports[match.record].has_begun else "waiting",
        places,
        worded(places, names) if places else "",
        PendingResult(claim.places, worded(claim.places, names), claim.agreed) if claim else None,
    )


def _absent(event: Competition, round_: Round, byes: tuple[int, ...]) -> tuple[int, ...]:
    """Those who are out of a knock-out are not missed."""
    placed = {*byes, *(player for match in round_.matches for player in match.players)}
    is_missed = round_.number == 1 or event.terms.system != "knockout"
    still_in = (one.number for one in event.entrants.values() if not one.withdrawn and is_missed)
    return tuple(number for number in still_in if number not in placed)


def _players(event: Competition, numbers: tuple[int, ...]) -> list[EventPlayer]:
    return [EventPlayer(number, event.entrants[number].name) for number in numbers]

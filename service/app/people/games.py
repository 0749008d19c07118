"""My games: what waits for a person, and then their games, lessons and figures."""

from collections import defaultdict
from datetime import datetime
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.people.waiting import to_move
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.viewpoint import SeenResult
from tablescribe.replays.viewing.heading import Seat
from tablescribe.service.app.access import Link, by_usefulness, link_of
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.notices.waiting import Notice
from tablescribe.service.storage.grants import Grant
from tablescribe.service.storage.people import Person

EVENTS_SHOWN = 5


class MyGame(Struct, kw_only=True):
    """`links` are those that the person holds, the most useful first. An `invited` seat is not taken up."""

    id: UUID
    game: str
    game_title: str
    title: str
    event: str
    seats: list[Seat]
    links: list[Link]
    invited: bool
    to_move: tuple[str, ...]
    result: SeenResult | None
    closed: bool
    updated: datetime


class MyLesson(Struct):
    id: UUID
    title: str
    is_author: bool


class MyEvent(Struct):
    """`round` is the last that was paired, or 0."""

    id: UUID
    name: str
    round: int
    links: list[Link]


class Figures(Struct):
    """Of the finished games in which the person holds a seat."""

    game_title: str
    won: int = 0
    drawn: int = 0
    lost: int = 0


class MyGames(Struct):
    """Paging applies to `games`, which has those in play first. `next` is the following page's `start`."""

    waiting: list[Notice]
    games: list[MyGame]
    next: int | None
    events: list[MyEvent]
    lessons: list[MyLesson]
    figures: list[Figures]


def my_games(app: Tablescribe, person: Person, start: int, limit: int) -> MyGames:
    app.notices.catch_up()
    grants, held = app.people.grants, defaultdict[UUID, list[Grant]](list)
    record_ids = grants.records_of(person.id, start, limit + 1)
    for grant in grants.to(record_ids):
        if grant.person == person.id:
            held[grant.opened].append(grant)
    games = [_game(app, one, held[one]) for one in record_ids[:limit]]
    following = start + limit if len(record_ids) > limit else None
    rest = _events(app, person), _lessons(app, person), _figures(app, person)
    return MyGames(app.notices.of(person.id), games, following, *rest)


def _game(app: Tablescribe, record_id: UUID, grants: list[Grant]) -> MyGame:
    history = app.store.glance(record_id)
    record, captions, result = history.record, history.captions, history.record.table.result
    return MyGame(
        id=record_id,
        game=record.setup.game,
        game_title=game_title(record.setup),
        title=captions.title,
        event=captions.event,
        seats=[Seat(seat, captions.players.get(seat, "")) for seat in record.setup.seats],
        links=by_usefulness(map(link_of, grants)),
        invited=any(one.invited and one.seat not in record.takings for one in grants)
        and not any(one.role == "owner" for one in grants),
        to_move=to_move(record),
        result=SeenResult.of(result, history.texts.fill) if result else None,
        closed=record.closed,
        updated=record.modified_on,
    )


def _events(app: Tablescribe, person: Person) -> list[MyEvent]:
    """The latest few."""
    held = app.people.links_held(person, "event")
    latest = [one for one in app.events.store.ids() if one in held][:EVENTS_SHOWN] if held else []
    events = map(app.events.store.get, latest)
    return [MyEvent(one.id, one.terms.name, len(one.rounds), by_usefulness(held[one.id])) for one in events]


def _lessons(app: Tablescribe, person: Person) -> list[MyLesson]:
    grants = app.people.grants.held(person.id, "lesson")
    authored = {one.opened for one in grants if one.role == "owner"}
    lessons = filter(None, map(app.lessons.store.find, {one.opened for one in grants}))
    found = (MyLesson(one.id, one.script.title, one.id in authored) for one in lessons)
    return sorted(found, key=lambda one: (one.title.casefold(), one.id))


def _figures(app: Tablescribe, person: Person) -> list[Figures]:
    counts = defaultdict[str, dict[str, int]](dict)
    for game, outcome, count in app.people.grants.outcomes(person.id):
        counts[game][outcome] = count
    most_played = sorted(counts, key=lambda game: (-sum(counts[game].values()), game))
    return [Figures(game, **counts[game]) for game in most_played]

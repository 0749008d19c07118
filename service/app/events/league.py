"""A league's season: its own rounds, its evenings' games, and any others that count for it."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from tablescribe.domain.events.cards import cards_of, showings
from tablescribe.domain.events.competition import Competition, Entrant, Places
from tablescribe.domain.events.reports import Report, Reports, result_of
from tablescribe.domain.events.revisions import RevisedResult, overturned
from tablescribe.domain.events.standings import EventStanding, ranked
from tablescribe.domain.people.names import folded
from tablescribe.domain.record.texts import REMOVED
from tablescribe.domain.referee.plugins import find_game
from tablescribe.service.app.application import Tablescribe


class LeagueGame(NamedTuple):
    record: UUID | None
    names: tuple[str, ...]
    places: Places
    report: Report


def games_of(app: Tablescribe, league: Competition) -> tuple[LeagueGame, ...]:
    """All but those of its own rounds."""
    evenings = list(map(app.events.store.get, app.events.store.evenings_of(league.id)))
    games = [game for one in evenings for game in _played(one, app.events.reports(one))]
    paired = {match.record for event in (league, *evenings) for _, match in event.matches()}
    others = {record: rows for record, rows in _recorded(app, league) if record not in paired}
    reports = app.events.reports_on(others)
    games += [LeagueGame(one, *rows, reports[one]) for one, rows in others.items() if reports[one].places]
    return tuple(games)


def league_standings(
    league: Competition, reports: Reports, games: tuple[LeagueGame, ...]
) -> list[EventStanding]:
    """Whoever played in a game that counts has a row, entered or not."""
    entrants, cards = dict(league.entrants), cards_of(league, reports)
    numbers = {folded(one.name): one.number for one in entrants.values()}
    for name in (name for game in games for name in game.names if name not in ("", REMOVED)):
        if folded(name) not in numbers:
            numbers[folded(name)] = number = len(entrants) + 1
            entrants[number], cards[number] = Entrant(number, name), []
    for game in games:
        players = [0 if name == REMOVED else numbers.get(folded(name), 0) for name in game.names]
        for player, showing in showings(league.terms, 0, players, game.places):
            if player:
                cards[player].append(showing._replace(opponents=tuple(filter(None, showing.opponents))))
    return ranked(league.terms, entrants, cards)


def league_revisions(games: tuple[LeagueGame, ...]) -> Iterator[RevisedResult]:
    """A private game gives the league its result, and keeps its judge's words."""
    for record, names, _, report in games:
        if len(names) == len(report.places or ()):
            unsaid = tuple(replace(one, reason="") for one in report.overturns)
            yield from overturned(
                record, names, report if report.listed else replace(report, overturns=unsaid)
            )


def _played(evening: Competition, reports: Reports) -> Iterator[LeagueGame]:
    for _, match in evening.matches():
        if not match.is_walkover and (places := result_of(match, reports)):
            yield LeagueGame(match.record, tuple(evening.names(match.players)), places, reports[match.record])


def _recorded(app: Tablescribe, league: Competition) -> Iterator[tuple[UUID, tuple[tuple[str, ...], Places]]]:
    """The season's games that name the league as their event.

    Once the season has a first day, so do all between two of its players, or all if it names none.
    """
    # Late: the projections would slow every command that has no use for them.
    from tablescribe.projections.catalogue import Search

    terms, members = league.terms, {folded(one.name) for one in league.entrants.values()}
    game = find_game(terms.game) if terms.game else None
    title = game.titled(terms.options) if game and terms.options.get("name") else terms.game
    search = Search(game=title, event="" if terms.since else terms.name, since=terms.since, until=terms.until)
    for page in app.statistics.reports(league.trusted).results(search).pages():
        for record, found in groupby(page.results, lambda row: row.play):
            rows = list(found)
            is_ours = folded(rows[0].event) == folded(terms.name) or not members
            counts = is_ours or sum(folded(one.player) in members for one in rows) > 1
            if counts and rows[0].rated and rows[1:]:
                yield record, (tuple(row.player for row in rows), tuple(row.place for row in rows))

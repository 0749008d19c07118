"""Writing an event as a TRF file, which rating officers and other pairing programs read."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablescribe.domain.errors import Conflict
from tablescribe.domain.events.cards import Cards, Showing, cards_of
from tablescribe.domain.events.competition import Competition, Entrant, Round
from tablescribe.domain.events.reports import Reports
from tablescribe.domain.events.standings import EventStanding, standings_of
from tablescribe.domain.events.terms import points_for
from tablescribe.domain.table.points import Points, figure
from tablescribe.replays.trf.reader import BYES, GAMES, SCORE_CODES, UNRATED

_KINDS = {"swiss": "Swiss-System", "round-robin": "Round-Robin", "knockout": "Knock-out", "league": "League"}
_LETTERS = {mark: letter for letter, mark in (*GAMES.items(), *BYES.items())}
_UNRATED_LETTERS = {mark: letter for letter, mark in UNRATED.items()}


def write_trf(competition: Competition, reports: Reports, with_particulars: bool = True) -> str:
    """The particulars that a file brought include dates of birth, which are not for spectators."""
    if competition.terms.table_size != 2:
        raise Conflict(
            "trf.table-size", "TRF holds only two-player games. Take the standings as CSV instead."
        )
    cards = cards_of(competition, reports)
    standings = {one.number: one for one in standings_of(competition, cards, reports)}
    players = (
        _player(competition, one if with_particulars else replace(one, particulars=""), cards, standings)
        for one in map(competition.entrants.__getitem__, competition.seeding)
    )
    return "".join(f"{line.rstrip()}\r\n" for line in (*_heading(competition), *players))


def _heading(competition: Competition) -> Iterator[str]:
    terms, entrants = competition.terms, competition.entrants.values()
    yield from sorted(
        [
            f"012 {terms.name}",
            f"062 {len(entrants)}",
            f"072 {sum(bool(one.rating) for one in entrants)}",
            f"092 Individual: {_KINDS[terms.system]}",
            *competition.heading.splitlines(),
        ],
        key=lambda line: line[:3],
    )
    if competition.planned_rounds:
        yield f"XXR {competition.planned_rounds}"
    yield f"XXC {'white1' if terms.dutch.top_sits_first else 'black1'}{' rank' * bool(terms.dutch.seeding)}"
    if terms.points != points_for():
        yield "XXS " + " ".join(
            f"{code}={_score(terms.points[mark])}" for code, (mark,) in SCORE_CODES.items()
        )
    if gone := [str(one.number) for one in entrants if one.withdrawn]:
        yield f"XXZ {' '.join(gone)}"
    for player, by_round in terms.dutch.accelerated.items():
        yield f"XXA {player:4}" + "".join(f" {_score(points):>4}" for points in by_round)
    yield from (f"XXP {' '.join(map(str, group))}" for group in terms.dutch.apart)


def _player(competition: Competition, entrant: Entrant, cards: Cards, rows: dict[int, EventStanding]) -> str:
    showings, standing = {one.round: one for one in cards[entrant.number]}, rows[entrant.number]
    details = entrant.particulars
    cells = [_cell(entrant.number, round_, showings.get(round_.number)) for round_ in competition.rounds]
    for number in range(len(cells) + 1, max(entrant.byes, default=0) + 1):
        cells.append(f"0000 - {_LETTERS[entrant.byes[number]]}" if number in entrant.byes else " " * 8)
    who = f"{entrant.number:4} {details[:4]:4} {entrant.name[:33]:33} {entrant.rating or '':>4}"
    return "  ".join([f"001 {who} {details[4:]:26} {_score(standing.points):>4} {standing.place:4}", *cells])


def _cell(player: int, round_: Round, showing: Showing | None) -> str:
    letter = _LETTERS[showing.mark] if showing else " "
    if not (match := round_.match_of(player)):
        return f"0000 - {letter}"
    if showing and match.unrated:
        letter = _UNRATED_LETTERS.get(showing.mark, letter)
    seat = match.players.index(player)
    return f"{match.players[1 - seat]:4} {'wb'[seat]} {letter}"


def _score(points: Points) -> str:
    """With a decimal, where its four columns have room for one."""
    return f"{points}.0" if isinstance(points, int) and points < 100 else figure(points)[:4].rstrip(".")

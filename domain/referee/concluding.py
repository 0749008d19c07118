"""The lines that end any game, and the recount that follows a change of score once it is over."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit import endings
from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.objections import cannot_repair
from tablescribe.domain.table.facts import Scored
from tablescribe.domain.table.points import WRITTEN, Points, exact, figure
from tablescribe.domain.table.position import Result, Table
from tablescribe.domain.table.results import ANNULLED, Sides, ending_of
from tablescribe.domain.wording import listed

WINNER = "winner"
THEN = "then"
SHEET = "sheet"
"""The source of the points that `set scores` gives under no category."""


def resign(game: AnyGame, table: Draft[Any], seat: str) -> None:
    """A seat resigns for its whole team."""
    sides = Sides.of(table.setup)
    leaving = [one for one in sides.with_partners([seat]) if one not in table.state.eliminated]
    if len(sides.still_in((*table.state.eliminated, *leaving))) > 1 and game.go_on_without(table, leaving):
        return
    for one in reversed(leaving):
        table.eliminate(one)
    endings.end(table, endings.by_resignation(table))


def recount(game: AnyGame, table: Draft[Any], before: Table) -> None:
    """If the scores decided a finished game and a line has changed them, they decide it again."""
    result, setup = before.result, table.setup
    if result is None or endings.main_scores(setup, before) == endings.main_scores(setup, table.state):
        return
    ending, winners = ending_of(result), tuple[str, ...]()
    if ending == "resignation" and set(endings.leaders(table)) != set(result.winners):
        table.end(endings.by_resignation(table))
    elif ending == "scores":
        winners = endings.leaders(table)
    elif ending == "rules" and result.winners:
        then = game.winners_on_points(type(table)(before, setup, table.box))
        if set(result.winners) <= set(then):
            now = game.winners_on_points(table)
            # The game may have had a tie-break of its own, which holds while the same seats are level.
            winners = result.winners if now == then else tuple(now)
    if winners:
        table.end(endings.on_points(table, winners, ending))


def _set_winner(table: Draft[Any], words: Sequence[str]) -> None:
    table.setup.require_seats(*words)
    winners = Sides.of(table.setup).with_partners(words)
    if not winners:
        result = Result((), ANNULLED, "annulled")
    elif table.state.result:
        result = Result(winners, f"The game is awarded to {endings.names(table, winners)}.", "stated")
    else:
        result = Result(winners, f"{endings.winning(table, winners)}.", "stated")
    endings.end(table, result)


def _set_draw(table: Draft[Any], words: Sequence[str]) -> None:
    if words:
        raise Malformed("line.shape", "Write `set draw` alone. For a tie among some, write `set places`.")
    endings.end(table, Result((), "The game is drawn.", "draw"))


def _set_places(table: Draft[Any], words: Sequence[str]) -> None:
    sides = Sides.of(table.setup)
    if not words:
        if sides.scoring == "none" or not endings.main_scores(table.setup, table.state):
            raise cannot_repair("There is no score to place the seats by. Name them, best first.")
        endings.end(table, endings.on_points(table, endings.leaders(table), "scores"))
        return
    typed = [tied.split("+") for tied in " ".join(words).replace(" +", "+").replace("+ ", "+").split()]
    table.setup.require_seats(*(seat for tied in typed for seat in tied))
    places = tuple(map(sides.with_partners, typed))
    seats = [seat for tied in places for seat in tied]
    if twice := next((seat for seat in seats if seats.count(seat) > 1), None):
        raise Malformed("places.repeated", f"{twice} is given two places. Partners share one.")
    if len(places[0]) == len(table.seats) and len(sides.teams) > 1:
        _set_draw(table, ())
        return
    rest = "".join(f", then {endings.names(table, tied)}" for tied in places[1:])
    endings.end(table, Result(places[0], f"{endings.winning(table, places[0])}{rest}.", "stated", places))


def _set_scores(table: Draft[Any], words: Sequence[str]) -> None:
    """A whole score sheet: each seat that it names ends with the sum of its cells.

    The result may follow on the same line: `set scores a 87 b 77 then winner a`.
    """
    for index, word in enumerate(words[:-1]):
        if word == THEN and words[index + 1] in SETTERS.keys() - {"scores", *table.seats}:
            _set_scores(table, words[:index])
            SETTERS[words[index + 1]](table, words[index + 2 :])
            return
    if not table.setup.tracks:
        raise cannot_repair("This game keeps no score.")
    track, cells = table.setup.tracks[0], list(_cells(table, words))
    sums: dict[str, Points] = {}
    for _, seat, points in cells:
        sums[seat] = exact(sums.get(seat, 0) + points)
    for seat in sums:
        table.score(track, seat, -table.state.points(track, seat), SHEET, "Replaced by the score sheet")
    for category, seat, points in cells:
        table.emit(Scored(track, seat, points, category.replace("-", " ") or SHEET, ""))
    table.tell(f"The scores: {listed(f'{table.who(seat)} {figure(total)}' for seat, total in sums.items())}.")


def _cells(table: Draft[Any], words: Sequence[str]) -> Iterator[tuple[str, str, Points]]:
    """A word before a number is a seat, and any other begins a category."""
    shape = f"Write each seat and its score, after any category: `set scores birds {table.seats[0]} 35`."
    category, is_empty, rest = "", False, list(reversed(words))
    while rest:
        word = rest.pop()
        if rest and WRITTEN.fullmatch(rest[-1]):
            table.setup.require_seats(word)
            yield category, word, exact(rest.pop())
            is_empty = False
        elif is_empty or WRITTEN.fullmatch(word):
            raise Malformed("line.shape", shape)
        else:
            category, is_empty = word, True
    if is_empty or not words:
        raise Malformed("line.shape", shape)


SETTERS: dict[str, Callable[[Draft[Any], Sequence[str]], None]] = {
    WINNER: _set_winner,
    "draw": _set_draw,
    "places": _set_places,
    "scores": _set_scores,
}
"""What `set` takes besides the game's zones and counters."""

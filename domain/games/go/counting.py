"""G8: the count."""

from collections import Counter
from collections.abc import Iterator

from tablescribe.kit import title

from .goban import BLACK, OTHER, WHITE
from .table import Table


def points_of(table: Table, colour: str) -> Iterator[tuple[float, str, str]]:
    """Each part of one side's score, with its source and its reason."""
    live = table.goban.without(table.dead)
    yield len(list(live.territory(colour))), "territory", "Empty points surrounded"
    if table.rules.counting == "area":
        yield Counter(live.stones.values())[colour], "stones", "Live stones"
    else:
        yield table.prisoners[colour], "prisoners", "Stones taken in play"
        yield sum(table.goban[point] == OTHER[colour] for point in table.dead), "prisoners", "Dead stones"
    if colour == WHITE:
        yield table.komi, "komi", "Komi"
        if table.handicap > 1 and table.rules.handicap != "nothing":
            yield table.handicap - (table.rules.handicap == "after-first"), "handicap", "For Black's handicap"


def count(table: Table) -> None:
    for colour in (BLACK, WHITE):
        for part in points_of(table, colour):
            table.points.score(colour, *part)
    if lead := table.points[BLACK] - table.points[WHITE]:
        winner = BLACK if lead > 0 else WHITE
        table.finish([winner], f"{title(winner)} wins by {abs(lead):g} point{'' if abs(lead) == 1 else 's'}.")
    else:
        table.finish_drawn("The count is level, so the game is a jigo.")

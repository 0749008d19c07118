"""A seeded knock-out. A winner takes over the best seed of their table, so the bracket keeps its shape."""

from collections.abc import Collection
from fractions import Fraction

from tablescribe.domain.errors import Conflict
from tablescribe.domain.events.competition import Competition, Match, Places
from tablescribe.domain.events.pairing.seating import Seating, table_sizes
from tablescribe.domain.events.reports import Reports, result_of


def knockout(competition: Competition, reports: Reports, present: Collection[int], fewest: int) -> Seating:
    """Whoever is still in but not `present` gives their opponent a bye."""
    require_decided(competition, reports)
    still_in, size = survivors(competition, reports), competition.terms.table_size
    if size > 2 or not competition.rounds:
        still_in = [player for player in still_in if player in present]
    if size == 2:
        # The best seeds have byes, until a power of two is left.
        lines = [*still_in, *[0] * ((1 << (len(still_in) - 1).bit_length()) - len(still_in))]
        pairs = zip(lines[: len(lines) // 2], reversed(lines), strict=False)
        tables = [tuple(player for player in pair if player in present) for pair in pairs]
        return Seating([one for one in tables if one[1:]], [one[0] for one in tables if len(one) == 1])
    sizes = table_sizes(len(still_in), size, fewest)
    byes, count = len(still_in) - sum(sizes), len(sizes)
    # Seeds are dealt to the tables there and back again.
    snake = [*range(count), *reversed(range(count))]
    dealt = [(snake[index % len(snake)], player) for index, player in enumerate(still_in[byes:])]
    tables = [tuple(player for at, player in dealt if at == table) for table in range(count)]
    return Seating(tables, still_in[:byes])


def survivors(competition: Competition, reports: Reports) -> list[int]:
    """Best seed first. Those at a table with no winner yet are all still in."""
    seeds = {number: number for number in competition.entrants}
    still_in = sorted(seeds)
    for round_ in competition.rounds:
        still_in = [player for player, bye in round_.byes.items() if bye == "bye"]
        is_final = len(round_.matches) == 1 and not still_in
        for match in round_.matches:
            through = _through(match, result_of(match, reports), is_final)
            # A substitute has the seed of whoever they stand in for.
            lines = sorted(seeds[match.holder(seat, 0)] for seat in range(len(match.players)))
            seeds |= dict(zip(through, lines, strict=False))
            still_in += through
    return sorted(still_in, key=seeds.__getitem__)


def require_decided(competition: Competition, reports: Reports) -> None:
    for match in competition.round().matches if competition.rounds else ():
        if not match.is_walkover and set(result_of(match, reports) or ()) - {0} == {1}:
            text = f"Table {match.table} is drawn, and a knock-out needs a winner. Enter who won the decider."
            raise Conflict("round.undecided", text)


def progress(competition: Competition, reports: Reports) -> dict[int, Fraction]:
    """The last round that each player was in, and more for a better place in it."""
    reached = dict.fromkeys(competition.entrants, Fraction())
    for round_, match in competition.matches():
        places = result_of(match, reports) or (1,) * len(match.players)
        for player, place in zip(match.players, places, strict=True):
            reached[player] = round_.number + Fraction(1, (place or len(places)) + 1)
    return reached | dict.fromkeys(survivors(competition, reports), Fraction(len(competition.rounds) + 1))


def _through(match: Match, places: Places | None, is_final: bool) -> list[int]:
    """The better half, best first. A tie across the cut goes through only if it is for first place."""
    if places is None:
        return list(match.players)
    room = 1 if is_final else len(places) // 2
    placed = sorted((place, player) for place, player in zip(places, match.players, strict=True) if place)
    return [
        player
        for place, player in placed
        if place == 1 or (1 in places and sum(other <= place for other, _ in placed) <= room)
    ]

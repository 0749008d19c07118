"""L9: final scoring."""

from collections.abc import Mapping, Sequence

from tablescribe.kit import EVERYONE, Step, listed

from .colours import who
from .goods import EXTENSIONS, NOBLEMEN, POINTS, SCREENED, counted
from .realm import Realm

SOURCE = "final bonus"


class FinalScoring(Step[Realm], tag="final-scoring"):
    def run(self, table: Realm) -> None:
        table.begin(0, "Final scoring")
        table.phase = "final"
        for key in list(table.state.conflicts):
            table.settle_conflict(key, "unrecorded", (), "Its end went unrecorded.")
        _lift_screens(table)
        _score_knights(table)
        _score_castles(table)
        _score_noblemen(table)
        finish(table)


def finish(table: Realm) -> None:
    best = max(table.points[seat] for seat in table.seats)
    winners = [seat for seat in table.seats if table.points[seat] == best]
    wins = "wins" if len(winners) == 1 else "share the win"
    table.finish(winners, f"{listed(map(who, winners))} {wins} with {counted(best, POINTS)}.")


def _lift_screens(table: Realm) -> None:
    for seat in table.seats:
        for kind in SCREENED:
            table.set_count(kind, seat, table.count(kind, seat), EVERYONE)
        held = listed(counted(table.count(kind, seat), kind) for kind in SCREENED)
        table.tell(f"{who(seat)} ends with {held}.")


def _prizes(standings: Mapping[str, tuple[int, int]], prizes: Sequence[int]) -> dict[str, int]:
    """L9.3: a player's rank is the number of players who are ahead."""
    ranks = {seat: sum(other > own for other in standings.values()) for seat, own in standings.items()}
    return {
        seat: prizes[ranks[seat]]
        for seat in sorted(ranks, key=ranks.__getitem__)
        if ranks[seat] < len(prizes)
    }


def _award(table: Realm, seat: str, points: int, why: str, reason: str) -> None:
    if points:
        table.points.score(seat, points, SOURCE, why)
        table.tell(f"{who(seat)} scores {counted(points, POINTS)} for {reason}.")


def _score_knights(table: Realm) -> None:
    strength = {seat: sum(one.strength for _, one in table.in_play(seat)) for seat in table.seats}
    standings = {seat: (strength[seat], table.squires[seat]) for seat in table.seats}
    for seat, points in _prizes(standings, table.box.final.knights).items():
        _award(table, seat, points, "Knights", f"knights of total strength {strength[seat]}")


def _score_castles(table: Realm) -> None:
    standings = {seat: (len(table.extensions[seat]), table.gold[seat]) for seat in table.seats}
    for seat, points in _prizes(standings, table.box.final.castle).items():
        _award(table, seat, points, "Castle", f"a castle with {counted(standings[seat][0], EXTENSIONS)}")


def _score_noblemen(table: Realm) -> None:
    for seat in table.seats:
        different = len(set(table.noblemen[seat].faces))
        _award(table, seat, table.box.final.noblemen[different], "Noblemen", counted(different, NOBLEMEN))

"""What an organiser chooses for an event. Field names are a stored format."""

from typing import Literal

from msgspec import Struct

from tablescribe.domain.record.delay import Delay
from tablescribe.domain.table.points import Points, exact

System = Literal["swiss", "round-robin", "knockout", "league"]
Played = Literal["won", "drawn", "lost"]
Bye = Literal["bye", "full-bye", "half-bye", "zero-bye"]
"""The first is given by the pairing. The others are asked for, and whoever just is not there has the last."""
Mark = Played | Bye | Literal["forfeit-won", "forfeit-lost"]
MAX_ENTRANTS = 1_000
MAX_ROUNDS = 200
MAX_MINUTES = 100_000
LONGEST_NAME = 200


def points_for(win: Points = 1, draw: Points = 0.5, loss: Points = 0) -> dict[Mark, Points]:
    return {
        **dict.fromkeys(("won", "forfeit-won", "bye", "full-bye"), exact(win)),
        **dict.fromkeys(("drawn", "half-bye"), exact(draw)),
        **dict.fromkeys(("forfeit-lost", "zero-bye"), 0),
        "lost": exact(loss),
    }


class Dutch(Struct, frozen=True, omit_defaults=True):
    """What a TRF file can add to a two-player Swiss.

    `accelerated` has an entrant's virtual points for each round. Those in a group of `apart` never meet.
    `seeding` is the entrants' order, where it is not that of their numbers.
    """

    top_sits_first: bool = True
    accelerated: dict[int, tuple[Points, ...]] = {}
    apart: tuple[tuple[int, ...], ...] = ()
    seeding: tuple[int, ...] = ()


class Terms(Struct, frozen=True, kw_only=True):
    """`seats` are those of a full table. With 0 `rounds`, there are as many as the system needs or allows.

    `place_points` are for each place at a table, in place of the `points` for a win, a draw and a loss.
    A league with no `game` counts every game. `since` and `until` are the ISO days of its season.
    """

    name: str
    game: str
    system: System
    seats: tuple[str, ...]
    points: dict[Mark, Points]
    tie_breaks: tuple[str, ...]
    options: dict[str, str] = {}
    online: bool = False
    rounds: int = 0
    place_points: tuple[Points, ...] = ()
    minutes: int = 0
    listed: bool = False
    delay: Delay = Delay()
    since: str = ""
    until: str = ""
    dutch: Dutch = Dutch()

    @property
    def table_size(self) -> int:
        return len(self.seats)

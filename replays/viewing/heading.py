"""What a board needs to know of a game, for pages that have no record to ask."""

from typing import Any

from msgspec import Struct

from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import game_title


class Seat(Struct):
    id: str
    player: str


class Heading(Struct):
    game: str
    game_title: str
    title: str
    seats: list[Seat]
    options: dict[str, str]
    edition: dict[str, Any]
    tracks: tuple[str, ...]


def heading_of(history: History) -> Heading:
    setup, captions = history.record.setup, history.captions
    return Heading(
        setup.game,
        game_title(setup),
        captions.title,
        [Seat(seat, captions.players.get(seat, "")) for seat in setup.seats],
        setup.options,
        setup.edition,
        setup.tracks,
    )

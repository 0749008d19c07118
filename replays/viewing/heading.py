"""What a board needs to know of a game, for pages that have no record to ask."""

import logging
from typing import Any

from msgspec import Struct

from tablescribe.domain.kit.boards import Board
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.referee.plugins import find_game, game_title, luck_unit
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.setup import Setup

log = logging.getLogger(__name__)


class Seat(Struct):
    id: str
    player: str


class Heading(Struct):
    """`aim` says how the game is won."""

    game: str
    game_title: str
    title: str
    seats: list[Seat]
    options: dict[str, str]
    edition: dict[str, Any]
    tracks: tuple[str, ...]
    board: Board
    luck_in: str
    aim: str
    track_meanings: dict[str, str]


def heading_of(setup: Setup, captions: Captions) -> Heading:
    game = find_game(setup.game)
    return Heading(
        setup.game,
        game_title(setup),
        captions.title,
        [Seat(seat, captions.players.get(seat, "")) for seat in setup.seats],
        setup.options,
        setup.edition,
        setup.tracks,
        board_of(setup),
        luck_unit(setup.game),
        game.aim if game else "",
        game.track_meanings if game else {},
    )


def board_of(setup: Setup) -> Board:
    """No parts if the game's plugin is gone or fails: the record must still open, and is drawn as piles."""
    if game := find_game(setup.game):
        try:
            return Referee(setup, game).board()
        except Exception:
            log.exception("The board of %s cannot be drawn.", setup.game)
    return ()

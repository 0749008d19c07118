"""What is fixed when a record is created."""

from typing import Any, Literal

from msgspec import Struct

from tablescribe.domain.errors import unknown_word

RefereeMode = Literal["enforce", "flag"]
ChanceMode = Literal["server", "table"]


class Setup(Struct, frozen=True, omit_defaults=True):
    """`edition` is the record's own copy of the printed values. `tracks` are its scores, main one first.

    `by_name` has the story call seats by their players' names, where their ids mean nothing in the game.
    """

    game: str
    seats: tuple[str, ...]
    options: dict[str, str]
    edition: dict[str, Any]
    tracks: tuple[str, ...]
    referee: RefereeMode
    chance: ChanceMode
    by_name: bool = False

    def require_seats(self, *seats: str) -> None:
        for seat in seats:
            if seat not in self.seats:
                raise unknown_word("seat", seat, self.seats)

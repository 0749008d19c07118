"""Any other game: recorded in the scribe's own words, with no referee."""

from collections.abc import Iterable, Mapping, Sequence

from tablescribe.kit import BoardPart, Game

from .board import board_named
from .notebook import Notebook
from .pieces import NotedZone
from .sequence import Anything


class Freeform(Game[Notebook]):
    id = "freeform"
    title = "Any other game"
    seat_ids = ("north", "east", "south", "west")
    any_seat_id = True
    has_turns = False
    seat_counts = range(1, 31)
    unlimited_kinds = ("*",)

    def titled(self, options: Mapping[str, str]) -> str:
        return options.get("name") or self.title

    def validate(self, table: Notebook) -> None:
        board_named(table.board)

    def board(self, table: Notebook) -> Iterable[BoardPart]:
        return filter(None, [board_named(table.board)])

    def set_up(self, table: Notebook) -> None:
        table.then(Anything())

    def go_on_without(self, table: Notebook, seats: Sequence[str]) -> bool:
        for seat in seats:
            table.eliminate(seat)
            table.tell(f"{table.who(seat)} resigns.")
        return True

    def zone(self, table: Notebook, name: str) -> NotedZone | None:
        return NotedZone(table, name) if table.keeper[name] else None

    def checkable(self, table: Notebook) -> Iterable[str]:
        return [*super().checkable(table), *table.zone_names]


GAME = Freeform()

"""The markers that count down to the Vikings (O14.2)."""

from tablescribe.kit import EVERYONE, Piece

from .components import MARKER
from .realm import TIMER, Realm

BLACK, WHITE = (Piece(MARKER, colour, seen_by=EVERYONE) for colour in ("black", "white"))


def note_attack(table: Realm) -> None:
    if WHITE not in table.pieces(TIMER):
        table.add(TIMER, WHITE)


def advance(table: Realm) -> bool:
    """Begins a round, and says whether the Vikings' time has come."""
    if WHITE in table.pieces(TIMER):
        table.remove(TIMER, WHITE)
        table.tell("There was fighting last round, so the Viking timer stands still.")
        return False
    table.add(TIMER, BLACK)
    count, needed = len(table.pieces(TIMER)), table.box.vikings.markers
    table.tell(f"The Viking timer moves to {count} of {needed}.")
    return count >= needed


def clear(table: Realm) -> None:
    for marker in table.pieces(TIMER):
        table.remove(TIMER, marker)

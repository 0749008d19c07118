"""The battlefield: who is fighting, and the public account of the battle in progress."""

from tablescribe.kit import Beat, Piece, Side

from .pieces import RESERVE
from .realm import Realm

BATTLE = "battle"


def is_fighting(_area: str, block: Piece) -> bool:
    return RESERVE not in block.tags


def fighting(table: Realm, area: str, side: str) -> list[Piece]:
    return [block for block in table.pieces(area) if block.owner == side and RESERVE not in block.tags]


def strength(table: Realm, area: str, side: str) -> int:
    return sum(block.strength for block in fighting(table, area, side))


def report(
    table: Realm, side: str, text: str, hits: int = 0, dice: tuple[int, ...] = (), expected: float = 0.0
) -> None:
    table.tell(text)
    chronicle(table, side, text, hits, dice, expected)


def chronicle(
    table: Realm, side: str, text: str, hits: int = 0, dice: tuple[int, ...] = (), expected: float = 0.0
) -> None:
    """Adds to the battle's account, but not to the story."""
    table.advance_conflict(BATTLE, Beat(side, text, table.battle_round, hits, dice, expected))


def settle(table: Realm, outcome: str, winner: str, text: str) -> None:
    """A side's strength is the steps that it showed, so reserves that never joined stay secret."""
    names = (side.name for side in table.state.conflicts[BATTLE].sides)
    sides = (Side(name, (name,), table.steps_shown[name], table.steps_lost[name]) for name in names)
    table.settle_conflict(BATTLE, outcome, (winner,) if winner else (), text, *sides)

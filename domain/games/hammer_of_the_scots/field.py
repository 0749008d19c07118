"""The battlefield: who is fighting, and the public account of the battle in progress."""

from tablescribe.kit import Beat, Piece, Side

from .realm import RESERVE, Realm

BATTLE = "battle"


def is_fighting(_area: str, block: Piece) -> bool:
    return RESERVE not in block.tags


def fighting(table: Realm, area: str, side: str) -> list[Piece]:
    return [block for block in table.pieces(area) if block.owner == side and RESERVE not in block.tags]


def attacker(table: Realm) -> str:
    return table.word("battle.attacker")


def report(
    table: Realm, side: str, text: str, hits: int = 0, dice: tuple[int, ...] = (), expected: float = 0.0
) -> None:
    table.tell(text)
    chronicle(table, side, text, hits, dice, expected)


def chronicle(
    table: Realm, side: str, text: str, hits: int = 0, dice: tuple[int, ...] = (), expected: float = 0.0
) -> None:
    """Adds to the battle's account, but not to the story."""
    table.advance_conflict(BATTLE, Beat(side, text, table.number("battle.round"), hits, dice, expected))


def count_losses(table: Realm, side: str, steps: int) -> None:
    table.keep(f"battle.losses.{side}", table.number(f"battle.losses.{side}") + steps)


def settle(table: Realm, outcome: str, winner: str, text: str) -> None:
    """A side's strength is the steps that it showed, so reserves that never joined stay secret."""
    sides = (
        Side(name, (name,), table.number(f"battle.strength.{name}"), table.number(f"battle.losses.{name}"))
        for name in (side.name for side in table.state.conflicts[BATTLE].sides)
    )
    table.settle_conflict(BATTLE, outcome, (winner,) if winner else (), text, *sides)

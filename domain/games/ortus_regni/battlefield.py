"""The battle in progress, kept in public values so that a board can draw it."""

from tablescribe.kit import Beat, Side, title

from .forces import Force, fielded
from .realm import ATTACKING, Realm

CONFLICT = "battle"


class Battlefield:
    """A side is ATTACKING or DEFENDING. When the Vikings attack, `attacker` is the Earl who directs them."""

    def __init__(self, table: Realm) -> None:
        self.table = table
        self.attacker, self.defender, self.aim, self.target = table.words("battle")
        self.by_vikings = table.word("turn") == "vikings"

    def seat(self, side: str) -> str:
        return self.attacker if side == ATTACKING else self.defender

    def party(self, side: str) -> str:
        return "vikings" if self.by_vikings and side == ATTACKING else self.seat(side)

    def name(self, side: str) -> str:
        return "The horde" if self.party(side) == "vikings" else title(self.seat(side))

    def forces(self, side: str) -> list[Force]:
        return fielded(self.table, self.seat(side), side)

    def total(self, side: str) -> int:
        """As it was when the side took the field."""
        return self.table.number(f"battle.{side}")

    def count_losses(self, side: str, cards: int) -> None:
        self.table.show(f"battle.{side}-losses", self.table.number(f"battle.{side}-losses") + cards)

    def side(self, side: str) -> Side:
        seats = () if self.party(side) == "vikings" else (self.seat(side),)
        return Side(self.party(side), seats, self.total(side), self.table.number(f"battle.{side}-losses"))

    def report(self, side: str, text: str, amount: int = 0) -> None:
        self.table.tell(text)
        self.table.advance_conflict(CONFLICT, Beat(self.party(side), text, amount=amount))

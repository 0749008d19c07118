"""The battle in progress, kept in public values so that a board can draw it."""

from collections.abc import Sequence

from tablescribe.kit import Side, title

from . import forces
from .components import VIKINGS
from .names import cards
from .realm import ATTACKING, DEFENDING, Placed, Realm

CONFLICT = "battle"


class Battlefield:
    """A side is ATTACKING or DEFENDING. When the Vikings attack, `attacker` is the Earl who directs them."""

    def __init__(self, table: Realm) -> None:
        self.table, self.by_vikings = table, table.turn == VIKINGS
        self.attacker, self.defender, self.aim, self.target = table.battle
        self.seat = {ATTACKING: self.attacker, DEFENDING: self.defender}
        self.party = {ATTACKING: VIKINGS if self.by_vikings else self.attacker, DEFENDING: self.defender}

    def name(self, side: str) -> str:
        return "The horde" if self.party[side] == VIKINGS else title(self.seat[side])

    def host(self, side: str) -> list[tuple[str, Placed]]:
        """The cards on one side, which is the tag that they bear, each after its word."""
        table, seat = self.table, self.seat[side]
        return [(forces.force_word(table, seat, *force), force) for force in table.tagged(side)]

    def take(self, side: str, words: Sequence[str]) -> str:
        """A side takes the field. Gives the words for its host."""
        for word in words:
            forces.field(self.table, self.seat[side], word, side)
        faces = [card.face for _, card in self.table.tagged(side)]
        strength = sum(forces.fighting_strength(self.table, face) for face in faces)
        self.table.battle_strength[side] = strength
        return f"{cards(faces)}, for a strength of {strength}"

    @property
    def sides(self) -> list[Side]:
        strength, losses = self.table.battle_strength, self.table.battle_losses
        return [
            Side(party, () if party == VIKINGS else (party,), strength[side], losses[side])
            for side, party in self.party.items()
        ]

    def report(self, side: str, text: str, amount: int = 0) -> None:
        self.table.report(CONFLICT, self.party[side], text, amount)

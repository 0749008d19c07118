"""Capture and ransom (O8)."""

from collections.abc import Iterator
from itertools import chain, combinations
from typing import Annotated, Self

from tablescribe.kit import After, Ask, Move, Objection, Step, openly, title

from . import spoils
from .battlefield import Battlefield
from .components import EARL_CARDS, VIKINGS
from .earldom import kill_lord, no_such_fief
from .names import card_id, cards, counted, full_id, owner_and_face, place_name, short_id
from .realm import ATTACKING, CAPTIVE, DEFENDING, Realm
from .words import Fief, Held, Place


class Ransom(Move, rule="O8.2", public=True):
    """Ransoms the first Fief's Lord."""

    home: Fief
    place: Annotated[Place, After("with")]
    card: Held
    more: tuple[Fief | Held, ...] = ()

    def payments(self) -> dict[str, list[str]]:
        """`palace land church castle-1 land` as the Properties paid from each Fief."""
        paid, fief = dict[str, list[str]](), full_id(self.place, self.seat)
        for word in (self.card, *self.more):
            if owner_and_face(word, self.seat)[1] in EARL_CARDS:
                paid.setdefault(fief, []).append(word)
            else:
                fief = full_id(word, self.seat)
        return paid

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        estate = [(short_id(fief, seat), card_id(card, seat)) for fief, card in table.estate(seat)]
        for home, _ in table.tagged(CAPTIVE):
            for first, *more in dict.fromkeys(combinations(estate, table.box.ransom.properties)):
                yield cls(seat, short_id(home, seat), *first, tuple(chain(*more)))

    def objections(self, table: Realm) -> Iterator[Objection]:
        seat, paid = self.seat, self.payments()
        yield from table.variant_objections(self)
        if full_id(self.home, seat) not in dict(table.tagged(CAPTIVE)):
            yield openly.impossible("ransom.no-captive", "O8.2", f"No Lord of {self.home} is held captive.")
        for fief, words in paid.items():
            missing = list(no_such_fief(table, seat, short_id(fief, seat), "O8.2"))
            yield from missing or spoils.absent(table.properties(fief), words, seat, fief, "O8.2")
        if sum(map(len, paid.values())) != (price := table.box.ransom.properties):
            text = f"The ransom of a Lord is {counted(price, 'Property')}."
            yield openly.illegal("ransom.price", "O8.2", text, key="ransom.properties")


class OfferRansom(Step[Realm, Ransom], tag="battle.ransom"):
    side: str
    decline_weight = 0.2

    def _captor(self, table: Realm) -> str:
        return Battlefield(table).party[DEFENDING if self.side == ATTACKING else ATTACKING]

    def ask(self, table: Realm) -> Ask | None:
        payer, price = Battlefield(table).seat[self.side], counted(table.box.ransom.properties, "Property")
        if self._captor(table) == VIKINGS or not any(table.tagged(CAPTIVE)) or not table.estate(payer):
            return None
        return Ask(payer, f"Ransom a captured Lord for {price}, or lose him.", optional=True)

    def run(self, table: Realm) -> None:
        table.then(spoils.AttachSpoils(self._captor(table), "O8.5"))

    def decline(self, table: Realm, seat: str) -> None:
        self.run(table)

    def resolve(self, table: Realm, move: Ransom) -> None:
        seat, home, faces = move.seat, full_id(move.home, move.seat), []
        for fief, words in move.payments().items():
            for card in spoils.find(table.properties(fief), words, seat):
                spoils.seize(table, self._captor(table), fief, card)
                faces.append(card.face)
        lord = table.untag(home, dict(table.tagged(CAPTIVE))[home], CAPTIVE)
        text = f"{title(seat)} pays {cards(faces)} to ransom the {title(lord.face)} of {place_name(home)}."
        Battlefield(table).report(self.side, text)
        table.then(self)


class KillCaptives(Step[Realm], tag="battle.captives"):
    side: str

    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        for fief, lord in table.tagged(CAPTIVE):
            text = f"The {title(lord.face)} of {place_name(fief)} is not ransomed, and is killed."
            battle.report(self.side, text)
            table.battle_losses[self.side] += 1
            kill_lord(table, battle.seat[self.side], fief, table.box.fief_falls.unransomed, "ransom")

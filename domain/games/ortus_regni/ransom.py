"""Capture and ransom (O8)."""

from collections.abc import Iterator, Sequence
from itertools import chain, combinations

from tablescribe.kit import DONE, Action, Objection, Question, title

from . import spoils
from .battlefield import Battlefield
from .components import EARL_CARDS
from .earldom import kill_lord, no_such_fief
from .names import card_id, cards, counted, full_id, owner_and_face, place_name, short_id
from .realm import ATTACKING, CAPTIVE, DEFENDING, Realm, RealmStep, broken, impossible


def _payments(seat: str, words: Sequence[str]) -> dict[str, list[str]]:
    """`palace land church castle-1 land` as the Properties paid from each Fief."""
    paid: dict[str, list[str]] = {}
    fief = ""
    for word in words:
        if owner_and_face(word, seat)[1] in EARL_CARDS:
            paid.setdefault(fief, []).append(word)
        else:
            fief = full_id(word, seat)
    return paid


class Ransom(RealmStep, frozen=True, tag="battle.ransom"):
    side: str

    def _captor(self, table: Realm) -> str:
        return Battlefield(table).party(DEFENDING if self.side == ATTACKING else ATTACKING)

    def ask(self, table: Realm) -> Question | None:
        payer = Battlefield(table).seat(self.side)
        if self._captor(table) == "vikings" or not any(table.tagged(CAPTIVE)) or not table.estate(payer):
            return None
        prompt = (
            f"Ransom a captured Lord for {counted(table.box.ransom.properties, 'Property')}, or lose him."
        )
        return Question((payer,), ("ransom",), prompt, "O8.2", optional=True)

    def run(self, table: Realm) -> None:
        table.then(spoils.AttachSpoils(self._captor(table), "O8.5"))

    def decline(self, table: Realm, seat: str) -> None:
        self.run(table)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        estate = [(short_id(fief, seat), card_id(card, seat)) for fief, card in table.estate(seat)]
        for home, _ in table.tagged(CAPTIVE):
            for payment in dict.fromkeys(combinations(estate, table.box.ransom.properties)):
                yield Action(seat, "ransom", (short_id(home, seat), "with", *chain(*payment)))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        seat, paid = action.seat, _payments(action.seat, action.args[2:])
        yield from table.variant.objections(table, action)
        if full_id(action.args[0], seat) not in dict(table.tagged(CAPTIVE)):
            yield impossible("ransom.no-captive", "O8.2", f"No Lord of {action.args[0]} is held captive.")
        for fief, words in paid.items():
            missing = list(no_such_fief(table, seat, short_id(fief, seat), "O8.2"))
            yield from missing or spoils.absent(table.properties(fief), words, seat, fief, "O8.2")
        if sum(map(len, paid.values())) != (price := table.box.ransom.properties):
            text = f"The ransom of a Lord is {counted(price, 'Property')}."
            yield broken("ransom.price", "O8.2", text, key="ransom.properties")

    def resolve(self, table: Realm, action: Action) -> None:
        seat, home, faces = action.seat, full_id(action.args[0], action.seat), []
        for fief, words in _payments(seat, action.args[2:]).items():
            for card in spoils.find(table.properties(fief), words, seat) or ():
                spoils.seize(table, self._captor(table), fief, card)
                faces.append(card.face)
        lord = table.untag(home, dict(table.tagged(CAPTIVE))[home], CAPTIVE)
        text = f"{title(seat)} pays {cards(faces)} to ransom the {title(lord.face)} of {place_name(home)}."
        Battlefield(table).report(self.side, text)
        table.then(self)

    def weight(self, table: Realm, action: Action) -> float:
        return 0.2 if action.verb == DONE else 1


class KillCaptives(RealmStep, frozen=True, tag="battle.captives"):
    side: str

    def run(self, table: Realm) -> None:
        battle = Battlefield(table)
        for fief, lord in table.tagged(CAPTIVE):
            battle.report(
                self.side, f"The {title(lord.face)} of {place_name(fief)} is not ransomed, and is killed."
            )
            battle.count_losses(self.side, 1)
            kill_lord(table, battle.seat(self.side), fief, table.box.fief_falls.unransomed, "ransom")

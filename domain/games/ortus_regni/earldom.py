"""Building an Earldom (O3.4, O4), and how a Lord or a Fief is lost."""

from collections.abc import Collection, Iterator
from typing import Annotated, Self

from tablescribe.kit import UNKNOWN, Draw, Move, Objection, Unknown, listed, openly, title

from . import hidden
from .armies import Enlisting
from .components import ARMY, LORDS, PALACE
from .names import cards, faces_of, full_id, place_name, short_id
from .realm import LORD, Realm
from .words import Card, Fief


def no_such_fief(table: Realm, seat: str, word: str, rule: str) -> Iterator[Objection]:
    if full_id(word, seat) not in table.fiefs[seat]:
        held = listed(short_id(fief, seat) for fief in table.fiefs[seat]) or "none"
        text = f"{title(seat)} has no Fief {word}. Their Fiefs: {held}."
        yield openly.impossible("fief.not-held", rule, text)


def fell(table: Realm, seat: str, fief: str, source: str) -> None:
    """A Fief falls (O4.6)."""
    table.tell(f"{title(seat)} loses {place_name(fief)}, discarding {cards(table.faces(fief))}.")
    table.discard_all(fief)
    table.lose_fief(seat, fief, source, f"{title(fief)} fell")


def kill_lord(table: Realm, seat: str, fief: str, fatal_for: Collection[str], source: str) -> None:
    if lord := table.lord(fief):
        table.discard(fief, lord)
        if lord.face in fatal_for:
            fell(table, seat, fief, source)


def hand_over(table: Realm, fief: str, loser: str, taker: str, source: str) -> None:
    """A Fief changes hands with its Properties, and without its Lord and Garrison (O7.8)."""
    if household := [card for card in (table.lord(fief), *table.garrison(fief)) if card]:
        table.tell(f"{title(loser)} discards {cards(faces_of(household))} from it.")
    for card in household:
        table.discard(fief, card)
    table.lose_fief(loser, fief, source, f"Lost {place_name(fief)} to {title(taker)}")
    table.hold_fief(taker, fief, source, f"Took {place_name(fief)} from {title(loser)}")


class Laying(Move):
    """Lays the card that its verb names, in a new place of its own."""

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> list[Self]:
        return [cls(seat)] if hidden.choices(table.hand[seat], [cls.verb]) else []

    def objections(self, table: Realm) -> Iterator[Objection]:
        return hidden.not_in_hand(table, self.seat, self.verb)

    def lay(self, table: Realm) -> str:
        post = full_id(f"{self.verb}-{table.next_number(self.seat, self.verb)}", self.seat)
        hidden.play(table, self.seat, self.verb, post)
        return post


class Castle(Laying, rule="O4.1", public=True, weight=6):
    """Founds a Fief."""

    def resolve(self, table: Realm) -> None:
        table.hold_fief(self.seat, fief := self.lay(table), "castle", f"Founded {place_name(fief)}")
        table.tell(f"{title(self.seat)} founds a new Fief, {place_name(fief)}.")


class Palace(Move, rule="O3.10", public=True, weight=6):
    """Founds a Fief with a Palace that was drawn again."""

    def objections(self, table: Realm) -> Iterator[Objection]:
        if PALACE not in hidden.earl_faces(table, self.seat):
            yield openly.impossible(
                "palace.not-held", "O3.10", f"{title(self.seat)}'s Palace is not in hand."
            )
        else:
            yield from hidden.not_in_hand(table, self.seat, PALACE)

    def resolve(self, table: Realm) -> None:
        hidden.play(table, self.seat, PALACE, fief := full_id(PALACE, self.seat))
        table.hold_fief(self.seat, fief, "castle", f"Rebuilt {place_name(fief)}")
        table.tell(f"{title(self.seat)} rebuilds {place_name(fief)}.")


class Mercenary(Laying, rule="O4.7", public=True, weight=3):
    """Lays a Mercenary."""

    def resolve(self, table: Realm) -> None:
        table.mercenaries[self.seat] += (self.lay(table),)
        table.tell(f"{title(self.seat)} hires a Mercenary.")


class Attaching(Move):
    """Attaches the Property that its verb names."""

    fief: Annotated[Fief, "at {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        if hidden.choices(table.hand[seat], [cls.verb]):
            yield from (cls(seat, short_id(fief, seat)) for fief in table.fiefs[seat])

    def objections(self, table: Realm) -> Iterator[Objection]:
        yield from no_such_fief(table, self.seat, self.fief, "O4.2")
        if isinstance(self, Cathedral) and any(table.holds(seat, "cathedral") for seat in table.living):
            text = "There is a Cathedral on the table already, and there may be only one."
            yield openly.illegal("cathedral.second", "O12.2", text, default=True)
        yield from hidden.not_in_hand(table, self.seat, self.verb)

    def resolve(self, table: Realm) -> None:
        hidden.play(table, self.seat, self.verb, fief := full_id(self.fief, self.seat))
        table.tell(f"{title(self.seat)} attaches {cards([self.verb])} to {place_name(fief)}.")

    def weight(self, table: Realm) -> float:
        return 5 / len(table.fiefs[self.seat])


class Land(Enlisting, Attaching, rule="O4.2"):
    """Attaches a Land, and draws its Army card."""

    def draws(self, table: Realm) -> list[Draw]:
        count = table.box.armies.drawn_with_land
        return hidden.table_draws(table, ARMY, count, "O5.1", "armies.drawn_with_land", hidden=True)

    def resolve(self, table: Realm) -> None:
        super().resolve(table)
        if self.drawn:
            self.enlist(table, f"The Land brings {{}} to {title(self.seat)}'s Pool.")
        else:
            table.announce()


class MarketTown(Attaching, rule="O4.2", public=True):
    """Attaches a Market Town."""


class Church(Attaching, rule="O4.2", public=True):
    """Attaches a Church."""


class Cathedral(Attaching, rule="O12.2", public=True):
    """Attaches the Cathedral."""


class Lord(Move, rule="O4.3", public=True):
    """Seats a Lord."""

    fief: Annotated[Fief, "of {}"]
    card: Annotated[Card, "({})"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        for face in hidden.choices(table.hand[seat], LORDS):
            yield from (cls(seat, short_id(fief, seat), face) for fief in table.fiefs[seat])

    def objections(self, table: Realm) -> Iterator[Objection]:
        seat, face = self.seat, self.card
        yield from no_such_fief(table, seat, self.fief, "O4.3")
        if face not in LORDS:
            text = f"{title(face)} cannot be a Lord. Seat a Prince, Vassal, Champion or Monk."
            yield openly.illegal("lord.unfit", "O4.3", text, default=face == "mercenary")
        elsewhere = [fief for fief, _ in table.lords(seat, "prince") if fief != full_id(self.fief, seat)]
        if face == "prince" and elsewhere:
            text = f"{title(seat)} has a Prince Lord in {place_name(elsewhere[0])}. Only one is allowed."
            yield openly.illegal("lord.second-prince", "O4.5", text)
        yield from hidden.not_in_hand(table, seat, face)

    def resolve(self, table: Realm) -> None:
        fief, rank = full_id(self.fief, self.seat), "Abbot" if self.card == "monk" else "Lord"
        table.tell(f"{title(self.seat)} seats {cards([self.card])} as {rank} of {place_name(fief)}.")
        if displaced := table.lord(fief):
            table.discard(fief, displaced)
            table.tell(f"The {title(displaced.face)} who sat there is discarded.")
        hidden.play(table, self.seat, self.card, fief, LORD)

    def weight(self, table: Realm) -> float:
        return 0.05 if table.lord(full_id(self.fief, self.seat)) else 5 if self.card == "prince" else 1.5


class Tower(Move, rule="O3.4"):
    """Lays Towers. Not an Action."""

    faces: tuple[Card | Unknown, ...]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        faces = (UNKNOWN, *hidden.earl_faces(table, seat))
        return (cls(seat, (face,)) for face in hidden.choices(table.hand[seat], faces))

    def objections(self, table: Realm) -> Iterator[Objection]:
        return hidden.not_in_hand(table, self.seat, *self.faces)

    def resolve(self, table: Realm) -> None:
        seat, hand = self.seat, table.hand[self.seat]
        numbers = [table.next_number(seat, "tower") for _ in self.faces]
        for index, face in hidden.named_first(self.faces):
            card = hidden.pick_out(table, hand, face)
            table.move(card, hand, table.towers[seat], card.but(slot=numbers[index]))
        towers = "a Tower" if len(numbers) == 1 else "Towers"
        hidden.tell_privately(table, (seat,), f"{title(seat)} lays {{}} face down as {towers}.", self.faces)

    def weight(self, table: Realm) -> float:
        return 0.015 * len(table.hand[self.seat])

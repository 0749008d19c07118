"""The crown, the Royal Army and Bequeathing (O11)."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from tablescribe.kit import EVERYONE, UNKNOWN, Ask, Move, Objection, Step, Unknown, openly, title

from . import hidden
from .armies import ARMY_WORDS, no_such_post, not_in_pool
from .names import counted, full_id, place_name, short_id
from .realm import Realm, without
from .words import ArmyCard, Place


class Claim(Move, rule="O11.1", public=True):
    """Lays a Banner as a claim to the crown."""

    def objections(self, table: Realm) -> Iterator[Objection]:
        if king := table.king:
            text = f"{title(king)} is King, and the crown cannot be claimed until {title(king)} is out."
            yield openly.illegal("claim.king-lives", "O11.4", text)
        yield from hidden.not_in_hand(table, self.seat, "banner")

    def resolve(self, table: Realm) -> None:
        hidden.play(table, self.seat, "banner", table.claims[self.seat])
        banners = counted(len(table.claims[self.seat]), "Banner")
        table.tell(f"{title(self.seat)} lays claim to the crown, and now shows {banners}.")

    def weight(self, table: Realm) -> float:
        return 4 if table.claims[self.seat] else 1


def crown_if_due(table: Realm) -> None:
    claims = {seat: len(table.claims[seat]) for seat in table.living}
    if (king := table.leader(claims, by=table.box.crown.lead)) and not table.king:
        table.tell(f"{title(king)} is crowned King, and every claim Banner is discarded.")
        table.crown.score(king, 1, "crown", "Crowned King")
        for seat in table.living:
            table.discard_all(table.claims[seat])
        table.then(RoyalLevy(king, tuple(table.rivals(king))))


class Give(Move, rule="O11.3"):
    """Gives an Army card to the Royal Army."""

    place: Place | None
    card: ArmyCard | Unknown

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        yield from (cls(seat, None, face) for face in hidden.choices(table.pool[seat], ARMY_WORDS))
        for post in table.posts(seat):
            for face in hidden.choices(table.garrison(post), ARMY_WORDS):
                yield cls(seat, short_id(post, seat), face)

    def objections(self, table: Realm) -> Iterator[Objection]:
        if not self.place:
            yield from not_in_pool(table, self.seat, self.card, "O11.3")
        elif missing := list(no_such_post(table, self.seat, self.place, "O11.3")):
            yield from missing
        else:
            if table.pool[self.seat]:
                text = "A Garrison is given only when the Pool is empty. Give a card from the Pool."
                yield openly.illegal("levy.garrison", "O11.3", text, default=True)
            where = f"The Garrison of {place_name(post := full_id(self.place, self.seat))}"
            yield from hidden.lacking(table, table.garrison(post), [self.card], where, "O11.3")


class RoyalLevy(Step[Realm, Give], tag="crown.levy"):
    king: str
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Ask | None:
        owing = [seat for seat in self.seats if any(Give.candidates(table, seat))]
        return Ask(owing, f"Give an Army card to {title(self.king)}'s Royal Army.") if owing else None

    def resolve(self, table: Realm, move: Give) -> None:
        seat, both = move.seat, (move.seat, self.king)
        zone = full_id(move.place, seat) if move.place else table.pool[seat].name
        card = hidden.pick_out(table, zone, move.card, table.garrison(zone))
        seen_by = EVERYONE if card.seen_by == EVERYONE else both
        table.move(card, zone, table.royal_army[self.king], card.but(seen_by=seen_by))
        table.veil(both, replace(move, card=UNKNOWN))
        sentence = f"{title(seat)} gives {{}} to the Royal Army."
        hidden.tell_privately(table, both, sentence, [move.card], "Army card")
        table.then(RoyalLevy(self.king, without(self.seats, seat)))


class Bequeath(Move, rule="O11.6", public=True):
    """Plays a Banner on the Prince Lord, for a new deck."""

    def objections(self, table: Realm) -> Iterator[Objection]:
        seat, who = self.seat, title(self.seat)
        if not table.lords(seat, "prince"):
            yield openly.illegal("bequeath.no-prince", "O11.6", f"{who} needs a Prince Lord to Bequeath.")
        rival = next((rival for rival in table.rivals(seat) if table.holds(rival, "cathedral")), None)
        if rival and not table.holds(seat, "church"):
            text = f"{title(rival)} holds the Cathedral, so {who} needs a Church to Bequeath."
            yield openly.illegal("bequeath.no-church", "O11.7", text)
        yield from hidden.not_in_hand(table, seat, "banner")

    def resolve(self, table: Realm) -> None:
        seat = self.seat
        hidden.spend(table, seat, "banner")
        for fief, prince in table.lords(seat, "prince")[:1]:
            table.discard(fief, prince)
        hidden.remember(table, seat)
        hidden.shuffle_in(table, table.discards[seat])
        deck = counted(len(table.deck[seat]), "card")
        table.tell(f"{title(seat)} Bequeaths the Earldom to the Prince, and shuffles a new deck of {deck}.")

    def weight(self, table: Realm) -> float:
        return 30 if len(table.deck[self.seat]) < 5 else 0.05

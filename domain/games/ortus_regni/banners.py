"""The crown, the Royal Army and Bequeathing (O11)."""

from collections.abc import Iterator

from tablescribe.kit import EVERYONE, UNKNOWN, Action, Objection, Question, title

from . import hidden
from .armies import ARMY_WORDS, no_such_post, not_in_pool
from .names import counted, full_id, place_name, short_id
from .realm import Realm, RealmStep, broken


class Claim(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "claim")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if king := table.king:
            text = f"{title(king)} is King, and the crown cannot be claimed until {title(king)} is out."
            yield broken("claim.king-lives", "O11.4", text)
        yield from hidden.not_in_hand(table, action.seat, "banner")

    def resolve(self, table: Realm, action: Action) -> None:
        hidden.play(table, action.seat, "banner", f"{action.seat}-claims")
        banners = counted(len(table.pile(action.seat, "claims")), "Banner")
        table.tell(f"{title(action.seat)} lays claim to the crown, and now shows {banners}.")

    def weight(self, table: Realm, action: Action) -> float:
        return 4 if table.pile(action.seat, "claims") else 1


def crown_if_due(table: Realm) -> None:
    claims = {seat: len(table.pile(seat, "claims")) for seat in table.living}
    if table.king or not (king := table.leader(claims, by=table.box.crown.lead)):
        return
    table.tell(f"{title(king)} is crowned King, and every claim Banner is discarded.")
    table.score("crown", king, 1, "crown", "Crowned King")
    for seat in table.living:
        table.discard_all(f"{seat}-claims")
    table.then(RoyalLevy(king, tuple(table.rivals(king))))


class RoyalLevy(RealmStep, frozen=True, tag="crown.levy"):
    king: str
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Question | None:
        owing = tuple(
            seat
            for seat in self.seats
            if table.pile(seat, "pool") or any(map(table.garrison, table.posts(seat)))
        )
        prompt = f"Give an Army card to {title(self.king)}'s Royal Army."
        return Question(owing, ("give",), prompt, "O11.3") if owing else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for face in hidden.choices(table.pile(seat, "pool"), ARMY_WORDS):
            yield Action(seat, "give", (face,))
        for post in table.posts(seat):
            for face in hidden.choices(table.garrison(post), ARMY_WORDS):
                yield Action(seat, "give", (short_id(post, seat), face))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        seat, (*place, face) = action.seat, action.args
        if not place:
            yield from not_in_pool(table, seat, face, "O11.3")
        elif missing := list(no_such_post(table, seat, place[0], "O11.3")):
            yield from missing
        else:
            if table.pile(seat, "pool"):
                text = "A Garrison is given only when the Pool is empty. Give a card from the Pool."
                yield broken("levy.garrison", "O11.3", text, default=True)
            post = full_id(place[0], seat)
            where = f"The Garrison of {place_name(post)}"
            yield from hidden.lacking(table, table.garrison(post), [face], where, "O11.3")

    def resolve(self, table: Realm, action: Action) -> None:
        seat, (*place, face) = action.seat, action.args
        zone, both = full_id(place[0] if place else "pool", seat), (seat, self.king)
        card = hidden.pick_out(table, zone, face, table.garrison(zone))
        seen_by = EVERYONE if card.seen_by == EVERYONE else both
        table.move(card, zone, f"{self.king}-royal", card.but(seen_by=seen_by))
        table.veil(action, both, (*place, UNKNOWN))
        hidden.tell_privately(
            table, both, f"{title(seat)} gives {{}} to the Royal Army.", [face], "Army card"
        )
        table.then(RoyalLevy(self.king, tuple(other for other in self.seats if other != seat)))


class Bequeath(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "bequeath")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        seat = action.seat
        if not table.lords(seat, "prince"):
            yield broken("bequeath.no-prince", "O11.6", f"{title(seat)} needs a Prince Lord to Bequeath.")
        rival = next((rival for rival in table.rivals(seat) if table.holds(rival, "cathedral")), None)
        if rival and not table.holds(seat, "church"):
            text = f"{title(rival)} holds the Cathedral, so {title(seat)} needs a Church to Bequeath."
            yield broken("bequeath.no-church", "O11.7", text)
        yield from hidden.not_in_hand(table, seat, "banner")

    def resolve(self, table: Realm, action: Action) -> None:
        seat = action.seat
        hidden.spend(table, seat, "banner")
        for fief, prince in table.lords(seat, "prince")[:1]:
            table.discard(fief, prince)
        hidden.remember(table, seat)
        hidden.shuffle_in(table, f"{seat}-discards")
        deck = counted(len(table.pile(seat, "deck")), "card")
        table.tell(f"{title(seat)} Bequeaths the Earldom to the Prince, and shuffles a new deck of {deck}.")

    def weight(self, table: Realm, action: Action) -> float:
        return 30 if len(table.pile(action.seat, "deck")) < 5 else 0.05

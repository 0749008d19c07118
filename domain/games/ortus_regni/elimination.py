"""Elimination and victory (O15)."""

from collections.abc import Iterator

from tablescribe.kit import EVERYONE, Action, title

from .banners import crown_if_due
from .realm import Realm, RealmStep, face_up


def depart(table: Realm, seat: str, why: str) -> None:
    """An Earl goes out (O15.4). Their own cards leave the game as they lie, so unseen ones stay so."""
    who = title(seat)
    table.tell(f"{who} {why}, and is out of the game.")
    table.eliminate(seat)
    piles = ("hand", "deck", "towers", "discards", "claims", "emissaries", *table.variant.places.values())
    for zone in (f"{seat}-{name}" for name in piles):
        for card in table.pieces(zone):
            if card.owner == seat:
                table.move(card, zone, f"{seat}-out", card.but(slot=0))
            else:
                table.discard(zone, card)
    for zone in (*table.posts(seat), f"{seat}-pool", f"{seat}-royal"):
        table.discard_all(zone)
    for fief in table.fiefs(seat):
        table.lose_fief(seat, fief, "elimination", f"{who} went out")
    table.show(f"{seat}-mercenaries", ())
    table.set_count("cubes", seat, 0)
    if table.king == seat:
        table.score("crown", seat, -1, "elimination", f"{who} went out")
        table.tell("The crown is free to be claimed again.")
    table.variant.take_stock(table, "elimination", f"{who} went out")


class Reckon(RealmStep, frozen=True, tag="reckon"):
    """What is tested once an Action is wholly resolved, in the order of O15.6."""

    def run(self, table: Realm) -> None:
        for seat in table.living:
            if not table.fiefs(seat):
                depart(table, seat, "has no Castle or Palace left")
        if len(table.living) > 1:
            crown_if_due(table)
            return
        _open_the_decks(table)
        if table.living:
            table.finish(table.living, f"{title(table.living[0])} is the last Earl left, and wins.")
        else:
            table.finish((), "The last Earls fall together, and nobody wins.")


def _open_the_decks(table: Realm) -> None:
    for seat in table.seats:
        table.show(f"{seat}-list", table.words(f"{seat}-list"))
        for card in table.pile(seat, "out"):
            if card.seen_by != EVERYONE:
                table.change(f"{seat}-out", card, face_up(card))


class Concede(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "concede")

    def resolve(self, table: Realm, action: Action) -> None:
        depart(table, action.seat, "concedes")

    def weight(self, table: Realm, action: Action) -> float:
        return 0

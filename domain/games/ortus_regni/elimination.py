"""Elimination and victory (O15)."""

from tablescribe.kit import EVERYONE, Move, Step, title

from .banners import crown_if_due
from .realm import Realm, face_up


def depart(table: Realm, seat: str, why: str) -> None:
    """An Earl goes out (O15.4). Their own cards leave the game as they lie, so unseen ones stay so."""
    table.tell(f"{title(seat)} {why}, and is out of the game.")
    table.eliminate(seat)
    piles = (table.hand, table.deck, table.towers, table.discards, table.claims, table.emissaries)
    for pile in (*(one[seat] for one in piles), *table.variant_places(seat).values()):
        for card in pile:
            if card.owner == seat:
                table.move(card, pile, table.out[seat], card.but(slot=0))
            else:
                table.discard(pile, card)
    for zone in (*table.posts(seat), table.pool[seat].name, table.royal_army[seat].name):
        table.discard_all(zone)
    cause = "elimination", f"{title(seat)} went out"
    for fief in table.fiefs[seat]:
        table.lose_fief(seat, fief, *cause)
    table.fief_count.score(seat, -table.fief_count[seat], *cause)  # A standing may have run ahead.
    del table.mercenaries[seat]
    table.cubes[seat] = 0
    if table.king == seat:
        table.crown.score(seat, -1, *cause)
        table.tell("The crown is free to be claimed again.")
    table.take_stock(*cause)


def let_resigners_go(table: Realm) -> None:
    for seat in (seat for seat in table.resigning if seat in table.living):
        depart(table, seat, "resigns")
    table.resigning = ()


class Reckon(Step[Realm], tag="reckon"):
    """What is tested once an Action is wholly resolved, in the order of O15.6."""

    def run(self, table: Realm) -> None:
        let_resigners_go(table)
        for seat in table.living:
            if not table.fiefs[seat]:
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
        table.deck_list.put(seat, table.deck_list[seat], EVERYONE)
        for card in table.out[seat]:
            if card.seen_by != EVERYONE:
                table.change(table.out[seat], card, face_up(card))


class Concede(Move, rule="O15.3", public=True, final=True, weight=0):
    """Leaves the game."""

    def resolve(self, table: Realm) -> None:
        depart(table, self.seat, "concedes")

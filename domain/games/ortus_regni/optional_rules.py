"""The makers' optional rules: the tournament (OT1, OT2) and the mulligan (OM1)."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tablescribe.kit import UNKNOWN, Ask, Draw, Form, Objection, Pick, Step, openly, privately, title

from . import hidden
from .components import EARL_CARDS
from .earldom import Tower
from .hand import Drawing
from .names import cards, counted
from .realm import Realm, without


def lay_extra_towers(table: Realm) -> None:
    """Their faces are named once the decks are built."""
    for towers in table.towers:
        for _ in range(table.starting_towers):
            table.add(towers, towers.piece().but(slot=table.next_number(towers.key, "tower")))


def breach_of_peace(table: Realm) -> Iterator[Objection]:
    """Objects to an attack or a plot in a tournament's first rounds."""
    if table.tournament == "yes" and table.round < (first := table.box.tournament.peaceful_rounds + 1):
        text = f"In a tournament, attacks and plots begin in round {first}."
        yield openly.illegal("tournament.peace", "OT2", text)


def _unused(table: Realm, seat: str) -> Counter[str]:
    return Counter(EARL_CARDS * table.box.earl_deck.copies) - Counter(table.deck_list[seat])


class PickTowers(Step[Realm, Tower], tag="setup.towers"):
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Ask | None:
        seats = [seat for seat in self.seats if table.starting_towers and table.towers[seat]]
        prompt = "Pick the starting Towers in secret, from the cards left out of the deck."
        return Ask(seats, prompt, "OT1") if seats else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Tower | Form[Tower]]:
        count, unused = len(table.towers[seat]), _unused(table, seat)
        if (table.setup.referee, table.setup.chance) == ("flag", "table"):
            yield Tower(seat, (UNKNOWN,) * count)
        words = tuple(face for face in EARL_CARDS for _ in range(min(count, unused[face])))
        yield Tower(seat, ()).picking(Pick("Your Towers", words, count, count))

    def objections(self, table: Realm, move: Tower) -> Iterator[Objection]:
        if len(move.faces) != (count := len(table.towers[move.seat])):
            text = f"{title(move.seat)} starts with {counted(count, 'Tower')}. Name each, or write `?`."
            yield openly.impossible("towers.count", "OT1", text)
        if UNKNOWN in move.faces and table.setup.chance == "server":
            text = "The server turns these Towers over, so name them."
            yield openly.impossible("card.unnamed", "OT1", text)
        if lacking := Counter(without(move.faces, UNKNOWN)) - _unused(table, move.seat):
            text = f"The cards left out of the deck lack {cards(lacking.elements())}."
            yield privately.illegal("towers.not-unused", "OT1", text)

    def resolve(self, table: Realm, move: Tower) -> None:
        seat, towers = move.seat, table.towers[move.seat]
        for tower, face in zip(sorted(towers, key=lambda tower: tower.slot), move.faces, strict=True):
            table.change(towers, tower, tower.but(face=face))
        table.deck_list[seat] = tuple(sorted(table.deck_list[seat] + without(move.faces, UNKNOWN)))
        hidden.tell_privately(table, (seat,), f"{title(seat)} starts with {{}} as Towers.", move.faces)
        table.then(PickTowers(without(self.seats, seat)))

    def weight(self, table: Realm, move: Tower) -> float:
        return 0 if UNKNOWN in move.faces else 1


class Mulligan(Drawing, rule="OM1"):
    """Redraws the first hand, if the mulligan is played."""

    def draws(self, table: Realm) -> list[Draw]:
        shuffled = self._shuffle_back(table.trial())
        return hidden.earl_draws(shuffled, self.seat, table.box.earl_deck.hand, "OM1")

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        return super().outcome_objections(self._shuffle_back(table.trial()), draws)

    def resolve(self, table: Realm) -> None:
        self.take(self._shuffle_back(table), "shuffles the hand back, and draws {}")

    def _shuffle_back(self, table: Realm) -> Realm:
        hidden.remember(table, self.seat)
        hidden.shuffle_in(table, table.hand[self.seat])
        return table


class OfferMulligan(Step[Realm, Mulligan], tag="setup.mulligan"):
    seat: str

    def ask(self, table: Realm) -> Ask | None:
        ask = Ask(self.seat, "Redraw the hand, or keep it.", optional=True)
        return ask if table.mulligan == "yes" else None

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{title(seat)} keeps the hand.")

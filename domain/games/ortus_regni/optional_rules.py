"""The makers' optional rules: the tournament (OT1, OT2) and the mulligan (OM1)."""

from collections import Counter
from collections.abc import Iterator

from tablescribe.kit import UNKNOWN, Action, Draw, Form, Objection, Pick, Piece, Question, title

from . import hidden
from .components import EARL, EARL_CARDS
from .names import cards, counted
from .realm import Realm, RealmStep, broken, impossible

TOURNAMENT, MULLIGAN = "tournament", "mulligan"


def lay_extra_towers(table: Realm) -> None:
    """Their faces are named once the decks are built."""
    for seat in table.seats:
        for _ in range(_extra_towers(table)):
            slot = table.next_number(seat, "tower")
            table.add(f"{seat}-towers", Piece(EARL, owner=seat, seen_by=(seat,), slot=slot))


def _extra_towers(table: Realm) -> int:
    return table.box.tournament.towers if table.plays_with(TOURNAMENT) else 0


def breach_of_peace(table: Realm) -> Iterator[Objection]:
    """Objects to an attack or a plot in a tournament's first rounds."""
    first = table.box.tournament.peaceful_rounds + 1
    if table.plays_with(TOURNAMENT) and table.number("round") < first:
        yield broken("tournament.peace", "OT2", f"In a tournament, attacks and plots begin in round {first}.")


class PickTowers(RealmStep, frozen=True, tag="setup.towers"):
    seats: tuple[str, ...]

    def ask(self, table: Realm) -> Question | None:
        seats = tuple(seat for seat in self.seats if _extra_towers(table) and table.pile(seat, "towers"))
        prompt = "Pick the starting Towers in secret, from the cards left out of the deck."
        return Question(seats, ("tower",), prompt, "OT1") if seats else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        count = len(table.pile(seat, "towers"))
        if (table.setup.referee, table.setup.chance) == ("flag", "table"):
            yield Action(seat, "tower", (UNKNOWN,) * count)
        unused = _unused(table, seat)
        words = tuple(face for face in EARL_CARDS for _ in range(min(count, unused[face])))
        yield Form(Action(seat, "tower"), (Pick("Your Towers", words, count, count),))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if len(action.args) != (count := len(table.pile(action.seat, "towers"))):
            text = f"{title(action.seat)} starts with {counted(count, 'Tower')}. Name each, or write `?`."
            yield impossible("towers.count", "OT1", text)
        if UNKNOWN in action.args and table.setup.chance == "server":
            yield impossible("card.unnamed", "OT1", "The server turns these Towers over, so name them.")
        if lacking := Counter(_named(action)) - _unused(table, action.seat):
            text = f"The cards left out of the deck lack {cards(lacking.elements())}."
            yield Objection("towers.not-unused", "OT1", text)

    def resolve(self, table: Realm, action: Action) -> None:
        seat = action.seat
        towers = sorted(table.pile(seat, "towers"), key=lambda tower: tower.slot)
        for tower, face in zip(towers, action.args, strict=True):
            table.change(f"{seat}-towers", tower, tower.but(face=face))
        if named := _named(action):
            table.put(f"{seat}-list", tuple(sorted((*table.words(f"{seat}-list"), *named))), (seat,))
        hidden.tell_privately(
            table, (seat,), f"{title(seat)} starts with {{}} as Towers.", action.args, "card"
        )
        table.then(PickTowers(tuple(other for other in self.seats if other != seat)))

    def weight(self, table: Realm, action: Action) -> float:
        return 0 if UNKNOWN in action.args else 1


def _named(action: Action) -> list[str]:
    return [face for face in action.args if face != UNKNOWN]


def _unused(table: Realm, seat: str) -> Counter[str]:
    return Counter(EARL_CARDS * table.box.earl_deck.copies) - Counter(table.words(f"{seat}-list"))


class Mulligan(RealmStep, frozen=True, tag="setup.mulligan"):
    seat: str

    def ask(self, table: Realm) -> Question | None:
        question = Question((self.seat,), (MULLIGAN,), "Redraw the hand, or keep it.", "OM1", optional=True)
        return question if table.plays_with(MULLIGAN) else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, MULLIGAN)

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [hidden.earl_draw(self._shuffled(table), self.seat, table.box.earl_deck.hand, "OM1")]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        (draw,) = self.draws(table, action)
        return hidden.earl_draw_objections(self._shuffled(table), self.seat, draw, action.outcome)

    def resolve(self, table: Realm, action: Action) -> None:
        self._shuffle_back(table)
        hidden.draw_to_hand(table, self.seat, action.outcome)
        hidden.veil_outcome(table, action, self.seat)
        sentence = f"{title(self.seat)} shuffles the hand back, and draws {{}}."
        hidden.tell_privately(table, (self.seat,), sentence, action.outcome, "card")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{title(seat)} keeps the hand.")

    def _shuffle_back(self, table: Realm) -> None:
        hidden.remember(table, self.seat)
        hidden.shuffle_in(table, f"{self.seat}-hand")

    def _shuffled(self, table: Realm) -> Realm:
        """A copy of the table, as it will be when the new hand is drawn."""
        trial = table.trial()
        self._shuffle_back(trial)
        return trial

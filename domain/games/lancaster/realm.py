"""The table in Lancaster's words.

A *colour* owns knights: it is a seat ("red") or, with two players, that seat's ally ("red-ally").
"""

from collections.abc import Iterable, Iterator

from tablescribe.kit import EVERYONE, Action, Draft, Objection, Piece, Step, title

from .components import CONFLICTS, LETTERS, SPACES, Box, Card
from .goods import Amounts

ALLY = "-ally"
LAWS, PROPOSED, LAW_DECK, LAW_DISCARD = "laws", "proposed", "law-deck", "law-discard"
CONFLICT_DECK, CONFLICT_DISCARD = "conflict-deck", "conflict-discard"
FAVOURS, USED_FAVOURS = "favours", "used-favours"
OUT_OF_PLAY = "out-of-play"


def is_ally(colour: str) -> bool:
    return colour.endswith(ALLY)


def seat_of(colour: str) -> str:
    return colour.removesuffix(ALLY)


def colour_of(action: Action) -> str:
    return action.seat + ALLY if action.verb.startswith("ally ") else action.seat


def plain_verb(action: Action) -> str:
    return action.verb.removeprefix("ally ")


def verb_for(colour: str, verb: str) -> str:
    return f"ally {verb}" if is_ally(colour) else verb


def line(colour: str, verb: str, *args: str) -> Action:
    return Action(seat_of(colour), verb_for(colour, verb), args)


def who(colour: str) -> str:
    return f"{title(seat_of(colour))}'s ally" if is_ally(colour) else title(colour)


def court(colour: str) -> str:
    return f"{colour}-court"


def reserve(colour: str) -> str:
    return f"{colour}-reserve"


def castle(colour: str) -> str:
    """Each knight in it is tagged with its space."""
    return f"{colour}-castle"


def county(letter: str) -> str:
    """Its knight is tagged with the squires beside it, as "+2"."""
    return f"county-{letter}"


def pile(letter: str) -> str:
    return f"noblemen-{letter}"


def card_at(conflict: str) -> str:
    return f"{conflict}-card"


def face_up(kind: str, face: str, slot: int = 0) -> Piece:
    return Piece(kind, face, seen_by=EVERYONE, slot=slot)


def knight(colour: str, strength: int) -> Piece:
    return Piece("knight", "knight", colour, EVERYONE, strength)


def squires_with(piece: Piece) -> int:
    return int(piece.tags[0]) if piece.tags else 0


def fault(
    code: str, rule: str, text: str, *, key: str = "", default: bool = False, impossible: bool = False
) -> Objection:
    """An objection that everyone may read, as nearly all are in this game."""
    return Objection(code, rule, text, impossible=impossible, public=True, key=key, default=default)


class Realm(Draft[Box]):
    # Players

    @property
    def has_allies(self) -> bool:
        return len(self.seats) == 2

    def colours_of(self, seat: str) -> tuple[str, ...]:
        return (seat, seat + ALLY) if self.has_allies else (seat,)

    @property
    def colours(self) -> list[str]:
        return [colour for seat in self.seats for colour in self.colours_of(seat)]

    @property
    def round(self) -> int:
        return self.number("round")

    @property
    def start_player(self) -> str:
        return self.word("start") or self.seats[0]

    @property
    def turn_order(self) -> tuple[str, ...]:
        first = self.seats.index(self.start_player)
        return self.seats[first:] + self.seats[:first]

    def left_of(self, seat: str) -> str:
        return self.seats[(self.seats.index(seat) + 1) % len(self.seats)]

    def publish(self, key: str, value: int | str | tuple[str, ...] | None) -> None:
        self.put(key, value, EVERYONE)

    # Goods

    def can_pay(self, seat: str, price: Amounts) -> bool:
        return all(self.count(kind, seat) >= amount for kind, amount in price.items())

    def pay(self, seat: str, price: Amounts) -> None:
        """A real table that paid more than we counted is left with nothing, not with a debt."""
        for kind, amount in price.items():
            self.set_count(kind, seat, max(0, self.count(kind, seat) - amount))

    # Knights

    def find_knight(self, zone: str, colour: str, strength: int) -> Piece | None:
        return next(
            (one for one in self.pieces(zone) if (one.owner, one.strength) == (colour, strength)), None
        )

    def strengths(self, zone: str) -> list[int]:
        return [one.strength for one in self.pieces(zone)]

    def deployed(self, colour: str) -> Iterator[tuple[str, Piece]]:
        for zone in (*map(county, LETTERS), castle(colour), *CONFLICTS):
            yield from ((zone, one) for one in self.pieces(zone) if one.owner == colour)

    def in_play(self, colour: str) -> list[tuple[str, Piece]]:
        return [*((court(colour), one) for one in self.pieces(court(colour))), *self.deployed(colour)]

    def send_to_court(self, zone: str, knights: Iterable[Piece] | None = None) -> None:
        """These knights, or all in the zone, go home without their squires."""
        for one in self.pieces(zone) if knights is None else knights:
            self.move(one, zone, court(one.owner), knight(one.owner, one.strength))

    def send_to_reserve(self, zone: str, one: Piece) -> None:
        self.move(one, zone, reserve(one.owner), knight(one.owner, one.strength))

    # Counties and castles

    def county_name(self, letter: str) -> str:
        return title(self.box.counties[letter].name)

    def holder(self, letter: str) -> Piece | None:
        return next(iter(self.pieces(county(letter))), None)

    def noblemen(self, seat: str) -> list[str]:
        return self.faces(f"{seat}-noblemen")

    def extensions(self, colour: str) -> list[str]:
        return self.faces(f"{colour}-extensions")

    def unbuilt(self, seat: str) -> list[str]:
        return [space for space in SPACES if space not in self.extensions(seat)]

    def knights_on(self, colour: str, space: str) -> list[Piece]:
        return [one for one in self.pieces(castle(colour)) if one.tags == (space,)]

    # Conflicts and cards

    def card(self, conflict: str) -> Card | None:
        return next((Card.read(one.face) for one in self.pieces(card_at(conflict))), None)

    def spaces_taken(self, conflict: str) -> dict[str, int]:
        """Each colour in a conflict with its space, from the top."""
        return {one.owner: one.slot for one in sorted(self.pieces(conflict), key=lambda one: one.slot)}

    def row(self, zone: str) -> list[Piece]:
        """A row of parliament, from the left."""
        return sorted(self.pieces(zone), key=lambda one: one.slot)

    def faces(self, zone: str) -> list[str]:
        return [one.face for one in self.pieces(zone)]


class LancasterStep(Step[Realm], frozen=True):
    pass

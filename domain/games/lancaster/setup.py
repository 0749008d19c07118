"""L1: laying out the table."""

from collections.abc import Iterator

from tablescribe.kit import CHANCE, EVERYONE, Action, Draw, Question

from .components import LETTERS, SPACES
from .dealing import FACE_DOWN_CARD, DealConflicts, DealLaws
from .gains import Build
from .goods import GOODS, SCREENED, amounts
from .realm import (
    CONFLICT_DECK,
    FAVOURS,
    LAW_DECK,
    LancasterStep,
    Realm,
    court,
    face_up,
    is_ally,
    knight,
    pile,
    reserve,
    who,
)
from .sequence import Round


def set_up(table: Realm) -> None:
    box, players = table.box, len(table.seats)
    table.begin(0, "Setup")
    table.publish("phase", "setup")
    for colour in table.colours:
        _equip(table, colour)
    for letter in LETTERS:
        table.add(pile(letter), *[face_up("nobleman", letter)] * box.setup.noblemen[str(players)])
    table.add(
        FAVOURS, *(face_up("favour", tile) for tile, one in box.favours.items() for _ in range(one.copies))
    )
    # Anyone can tell which laws are still to come, and a zone keeps no order.
    table.add(LAW_DECK, *(face_up("law", name) for name in box.laws))
    table.add(CONFLICT_DECK, *[FACE_DOWN_CARD] * len(box.conflict_deck(players)))
    table.then(DealLaws(0), DealLaws(1), DealConflicts(), PickStartPlayer(), Round(1))


def _equip(table: Realm, colour: str) -> None:
    start = table.box.setup
    at_court, spare = (
        (start.ally_court, start.ally_reserve) if is_ally(colour) else (start.court, start.reserve)
    )
    table.add(court(colour), *(knight(colour, strength) for strength in at_court))
    table.add(reserve(colour), *(knight(colour, strength) for strength in spare))
    if is_ally(colour):
        return
    table.add(f"{colour}-unbuilt", *(face_up("extension", space) for space in SPACES))
    for kind in GOODS:
        is_secret = kind in SCREENED and not table.has_allies  # L10.1
        table.set_count(kind, colour, amounts(start.goods).get(kind, 0), (colour,) if is_secret else EVERYONE)


class PickStartPlayer(LancasterStep, frozen=True, tag="setup.start"):
    def ask(self, table: Realm) -> Question:
        return Question((CHANCE,), ("start",), "Pick the start player.", "L1.8")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "start")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [Draw("L1.8", table.seats, 1, table.seats)]

    def resolve(self, table: Realm, action: Action) -> None:
        table.publish("start", action.outcome[0])
        table.tell(f"{who(action.outcome[0])} is the start player.")
        table.then(*(Build(seat, "L1.4") for seat in table.turn_order))

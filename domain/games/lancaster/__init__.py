"""Lancaster, by Matthias Cramer: the base game, for two to five players."""

from collections.abc import Iterable, Mapping, Sequence

from tablescribe.kit import Action, Game, Malformed, Objection, Setup, Unasked, Words, cannot_repair

from . import repairs, strays
from .components import Box, check_box
from .goods import GOODS, POINTS
from .realm import ALLY, LancasterStep, Realm, is_ally
from .setup import set_up
from .verbs import VERBS, vocabulary

MOST_GOODS = 999


class Lancaster(Game[Box, Realm]):
    id = "lancaster"
    title = "Lancaster"
    seat_ids = ("red", "blue", "green", "yellow", "purple")
    any_seat_id = True
    seat_counts = range(2, 6)
    verbs = VERBS
    box_type = Box
    table_type = Realm
    base_step = LancasterStep

    def vocabulary(self, box: Box, seats: tuple[str, ...]) -> Mapping[str, Words]:
        return vocabulary(box)

    def tracks(self, options: Mapping[str, str]) -> tuple[str, ...]:
        return (POINTS,)

    def validate(self, setup: Setup, box: Box) -> None:
        if any(map(is_ally, setup.seats)):
            raise Malformed(
                "seats.id", f"A seat's id cannot end in {ALLY}: allies have no seat of their own."
            )
        check_box(box, len(setup.seats))

    def set_up(self, table: Realm) -> None:
        set_up(table)

    def out_of_turn(self, table: Realm, action: Action) -> Objection | None:
        return strays.out_of_turn(table, action)

    def ending_rule(self, table: Realm) -> str:
        return "L2.1"

    def unasked(self, table: Realm, action: Action) -> Unasked[Realm] | None:
        return strays.unasked(table, action)

    def zone(self, table: Realm, name: str) -> Sequence[str] | None:
        zone = repairs.zones(table).get(name)
        return zone(table).read() if zone else None

    def zone_word(self, table: Realm, zone: str, word: str) -> str:
        return repairs.zones(table)[zone](table).spell(word)

    def is_open(self, table: Realm, zone: str) -> bool:
        return True

    def checkable(self, table: Realm) -> Iterable[str]:
        return (POINTS, *GOODS, *repairs.zones(table))

    def set_counter(self, table: Realm, name: str, seat: str, value: int) -> None:
        if name in GOODS and not 0 <= value <= MOST_GOODS:
            raise cannot_repair(f"A player holds from 0 to {MOST_GOODS} {name}.")
        super().set_counter(table, name, seat, value)

    def set_zone(self, table: Realm, name: str, words: Sequence[str]) -> None:
        repairs.zones(table)[name](table).write(words)

    def resume(self, table: Realm, point: Sequence[str]) -> None:
        repairs.resume(table, point)


GAME = Lancaster()

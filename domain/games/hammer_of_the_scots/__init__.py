"""Hammer of the Scots (Columbia Games), rules 3.0."""

from collections.abc import Iterable, Mapping, Sequence

from tablescribe.kit import Action, Game, Objection, Option, Setup, Unasked, Words, cannot_repair

from . import components, repairs, setup, verbs, victory
from .cards import CARD_ZONES
from .components import EDWARD, ENGLAND, SIDES, Box
from .realm import MOVES, NOBLES, HammerStep, Realm
from .reveals import REVEAL, Reveal


class HammerOfTheScots(Game[Box, Realm]):
    id = "hammer-of-the-scots"
    title = "Hammer of the Scots"
    seat_ids = SIDES
    seat_counts = range(2, 3)
    options = (
        Option("scenario", "The years to play, and their set-up.", "braveheart", tuple(setup.SCENARIOS)),
        Option(
            "schiltroms", "Scottish infantry fire better where England has no archers.", "no", ("no", "yes")
        ),
    )
    verbs = verbs.VERBS
    box_type = Box
    table_type = Realm
    base_step = HammerStep

    def vocabulary(self, box: Box, seats: tuple[str, ...]) -> Mapping[str, Words]:
        return verbs.vocabulary(box)

    def tracks(self, options: Mapping[str, str]) -> tuple[str, ...]:
        return (NOBLES,)

    def set_up(self, table: Realm) -> None:
        setup.set_up(table)

    def validate(self, setup: Setup, box: Box) -> None:
        components.validate(box, self.box(self.edition))

    def out_of_turn(self, table: Realm, action: Action) -> Objection | None:
        return verbs.out_of_turn(table, action)

    def ending_rule(self, table: Realm) -> str:
        return victory.rule_won_by(table)

    def unasked(self, table: Realm, action: Action) -> Unasked[Realm] | None:
        return Unasked(Reveal(), ()) if action.verb == REVEAL and not table.deals_itself else None

    def is_open(self, table: Realm, zone: str) -> bool:
        return zone in repairs.OPEN_ZONES

    def seen_from_outside(self, table: Realm, zone: str) -> Sequence[str] | None:
        # A "?" among blocks would not say whose it is, or where it came from.
        return super().seen_from_outside(table, zone) if zone in CARD_ZONES else None

    def is_open_counter(self, table: Realm, name: str, seat: str) -> bool:
        return True

    def counter(self, table: Realm, name: str) -> Mapping[str, int] | None:
        return {ENGLAND: table.number(EDWARD)} if name == EDWARD else super().counter(table, name)

    def zone(self, table: Realm, name: str) -> Sequence[str] | None:
        return repairs.zone(table, name)

    def zone_word(self, table: Realm, zone: str, word: str) -> str:
        return repairs.zone_word(table, zone, word)

    def checkable(self, table: Realm) -> Iterable[str]:
        return [NOBLES, MOVES, EDWARD, *table.box.areas, *repairs.OTHER_ZONES]

    def set_counter(self, table: Realm, name: str, seat: str, value: int) -> None:
        if name == MOVES:
            table.set_count(name, seat, value)
        elif name == NOBLES:
            raise cannot_repair("The count follows from the blocks. Write `set england-nobles NOBLE...`.")
        elif seat == ENGLAND and value in (1, 2):
            table.keep(EDWARD, value)
        else:
            raise cannot_repair("Write `set edward england 1` for Edward I, or `2` for Edward II.")

    def set_zone(self, table: Realm, name: str, words: Sequence[str]) -> None:
        repairs.set_zone(table, name, words)

    def resume(self, table: Realm, point: Sequence[str]) -> None:
        repairs.resume(table, point)


GAME = HammerOfTheScots()

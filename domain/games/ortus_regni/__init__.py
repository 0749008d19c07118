"""Ortus Regni (Jon Sudbury Games, 2014), and its variants."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar

from tablescribe.kit import Action, Game, Objection, Option, Setup, Unasked, Words, editions, unknown_word

from . import readings, repairs, timing, verbs
from .components import ARMY, BATTLE, COLOURS, EARL_CARDS, JOUST, MARKER, VIKING, Box
from .optional_rules import MULLIGAN, TOURNAMENT
from .realm import Realm, RealmStep
from .setup import lay_out
from .variant import Variant
from .winchester import BoxWithCity, Winchester

VARIANTS = {"none": Variant(), "winchester": Winchester()}
_VERBS = (*verbs.VERBS, *(verb for variant in VARIANTS.values() for verb in variant.verbs))


class RealmWithVariants(Realm):
    variants: ClassVar[Mapping[str, Variant]] = VARIANTS


class OrtusRegni(Game[Box, Realm]):
    id = "ortus-regni"
    title = "Ortus Regni"
    seat_ids = COLOURS
    seat_counts = range(2, 7)
    options = (
        Option("variant", "Winchester adds a contested capital, for 2 to 4 Earls.", "none", tuple(VARIANTS)),
        Option(TOURNAMENT, "Extra Towers, and no attacks or politics at first.", "no", ("no", "yes")),
        Option(MULLIGAN, "Each Earl may redraw the first hand once.", "no", ("no", "yes")),
    )
    verbs = tuple({(verb.chance, verb.name): verb for verb in _VERBS}.values())
    unlimited_kinds = (MARKER,)
    box_type = BoxWithCity
    table_type = RealmWithVariants
    base_step = RealmStep

    def vocabulary(self, box: Box, seats: tuple[str, ...]) -> Mapping[str, Words]:
        return verbs.vocabulary(seats, (word for variant in VARIANTS.values() for word in variant.places))

    def tracks(self, options: Mapping[str, str]) -> tuple[str, ...]:
        return ("fiefs", "crown", *VARIANTS[options["variant"]].tracks)

    def set_up(self, table: Realm) -> None:
        lay_out(table)

    def validate(self, setup: Setup, box: Box) -> None:
        VARIANTS[setup.options["variant"]].validate(setup)
        keys = dict(editions.flattened(self.edition))
        for key, _ in editions.flattened(setup.edition):
            if key not in keys:
                raise editions.bad_edition(key, unknown_word("key", key, keys).text)
        for kind in (ARMY, VIKING, BATTLE, JOUST):
            if not any(box.split(kind, len(setup.seats)).values()):
                raise editions.bad_edition(f"{kind}_deck", "the deck needs at least one card.")
        if box.earl_deck.size > (whole_set := box.earl_deck.copies * len(EARL_CARDS)):
            raise editions.bad_edition(
                "earl_deck.size", f"an Earl has only {whole_set} cards to build it from."
            )
        if setup.options[TOURNAMENT] == "yes" and box.earl_deck.size + box.tournament.towers > whole_set:
            raise editions.bad_edition("tournament.towers", "the deck leaves too few cards unused.")

    def out_of_turn(self, table: Realm, action: Action) -> Objection | None:
        return timing.out_of_turn(table, action)

    def ending_rule(self, table: Realm) -> str:
        return "O15.5"

    def unasked(self, table: Realm, action: Action) -> Unasked[Realm] | None:
        return timing.unasked(table, action)

    def counter(self, table: Realm, name: str) -> Mapping[str, int] | None:
        return readings.counter(table, name)

    def zone(self, table: Realm, name: str) -> Sequence[str] | None:
        return readings.zone(table, name)

    def zone_word(self, table: Realm, zone: str, word: str) -> str:
        return readings.zone_word(table, zone, word)

    def is_open(self, table: Realm, zone: str) -> bool:
        return readings.is_open(zone)

    def is_open_counter(self, table: Realm, name: str, seat: str) -> bool:
        return True

    def checkable(self, table: Realm) -> Iterable[str]:
        return readings.checkable(table)

    def set_counter(self, table: Realm, name: str, seat: str, value: int) -> None:
        repairs.set_counter(table, name, seat, value)

    def set_zone(self, table: Realm, name: str, words: Sequence[str]) -> None:
        repairs.set_zone(table, name, words)

    def resume(self, table: Realm, point: Sequence[str]) -> None:
        repairs.resume(table, point)


GAME = OrtusRegni()

"""Winchester (W1 to W18): only what differs from the base game.

Influence and control are tracks, worked out from the courtiers whenever the base rules take stock.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from tablescribe.kit import Action, Malformed, Objection, Setup, Side, Verb, title

from . import hidden
from .components import Box, Some, Worth
from .hand import Banquet
from .names import cards, counted, faces_of
from .realm import Realm, RealmStep, broken
from .variant import Variant

CITY, COURTIER = "winchester", "courtier"
COURTIERS = ("vassal", "monk")
MOST_EARLS = 4


class City(Worth, frozen=True):
    slots: Some


class BoxWithCity(Box, frozen=True):
    winchester: City


def city(table: Realm) -> City:
    assert isinstance(table.box, BoxWithCity)
    return table.box.winchester


def controller(table: Realm) -> str | None:
    return next((seat for seat in table.seats if table.count("control", seat)), None)


class PlaceCourtier(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (Action(seat, COURTIER, (face,)) for face in COURTIERS)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args[0] not in COURTIERS:
            yield broken("courtier.unfit", "W3", "Only a Vassal or a Monk can be placed in Winchester.")
        if len(table.pile(action.seat, "courtiers")) >= (slots := city(table).slots):
            text = (
                f"{title(action.seat)} has filled {counted(slots, 'slot')}, and no courtier can be replaced."
            )
            yield broken("courtier.no-slot", "W7", text)
        yield from hidden.not_in_hand(table, action.seat, *action.args)

    def resolve(self, table: Realm, action: Action) -> None:
        hidden.play(table, action.seat, action.args[0], f"{action.seat}-courtiers")
        table.tell(f"{title(action.seat)} places {cards(action.args)} in Winchester.")
        table.variant.take_stock(
            table, COURTIER, f"{title(action.seat)}'s {title(action.args[0])} came to court"
        )

    def weight(self, table: Realm, action: Action) -> float:
        return 0.5 if controller(table) == action.seat else 4


class BanquetAtWill(Banquet, frozen=True):
    """W10: `banquet winchester` needs no card. Plain `banquet` is unchanged."""

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield from super().candidates(table, seat)
        yield Action(seat, "banquet", (CITY,))

    def right_to_hold(self, table: Realm, action: Action) -> Iterator[Objection]:
        if not action.args:
            yield from super().right_to_hold(table, action)
        elif (holder := controller(table)) != action.seat:
            text = f"A Banquet without a card needs Winchester, and {title(holder or '') or 'nobody'}"
            yield broken("banquet.no-control", "W10", f"{text} controls it.")

    def pay(self, table: Realm, action: Action) -> str:
        return "a Banquet in Winchester" if action.args else super().pay(table, action)


class Winchester(Variant):
    verbs = (
        Verb(COURTIER, "CARD", "W3", "Places a courtier in Winchester.", public=True),
        Verb(
            "banquet",
            f"[{CITY}] = CARD|?...",
            "O10.1",
            f"Plays a Banquet card; or, with `{CITY}`, Banquets without one as the city's controller.",
        ),
    )
    actions: ClassVar[Mapping[str, RealmStep]] = {COURTIER: PlaceCourtier(), "banquet": BanquetAtWill()}
    places: ClassVar[Mapping[str, str]] = {COURTIER: "courtiers"}
    tracks = ("influence", "control")

    def validate(self, setup: Setup) -> None:
        if len(setup.seats) > MOST_EARLS:
            raise Malformed(
                "seats.count", f"Winchester has 2 to {MOST_EARLS} seats, not {len(setup.seats)} (W1)."
            )

    def treachery_targets(self, table: Realm, victim: str) -> Iterator[tuple[str, ...]]:
        return ((COURTIER, face) for face in dict.fromkeys(faces_of(table.pile(victim, "courtiers"))))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        names_courtier = any(word.partition(":")[0] == COURTIER for word in action.args)
        if action.verb not in ("treachery", "intrigue"):
            if names_courtier:
                text = "Courtiers stay in the city. They are not Lords: they never fight or join a Struggle."
                yield broken("courtier.not-a-lord", "W11", text, default=action.verb in ("ante", "ransom"))
        elif not names_courtier:
            if action.seat != action.args[0] == controller(table):
                text = (
                    f"{title(action.args[0])} controls Winchester, so their Earldom and hand are immune to"
                    " politics. Only their courtiers are open to Treachery."
                )
                yield broken("plot.immune", "W8", text)
        elif action.verb == "intrigue":
            yield broken("courtier.intrigue", "W15", "Only Treachery can be played on a courtier.")
        elif action.seat == action.args[0]:
            yield broken("courtier.own", "W12", "Only an opponent's courtier can be assassinated.")

    def take_stock(self, table: Realm, source: str, why: str) -> None:
        worth = city(table)
        influence = {
            seat: sum(map(worth.of, faces_of(table.pile(seat, "courtiers")))) for seat in table.seats
        }
        for seat, points in influence.items():
            table.score("influence", seat, points - table.count("influence", seat), source, why)
        before, after = controller(table), table.leader(influence)
        if before != after:
            _change_control(table, before, after, source, why)


def _change_control(table: Realm, before: str | None, after: str | None, source: str, why: str) -> None:
    if before:
        table.score("control", before, -1, source, why)
    if after:
        table.score("control", after, 1, source, why)
        text = f"{title(after)} takes control of Winchester{f' from {title(before)}' if before else ''}"
        text += f", with {table.count('influence', after)} influence."
    else:
        text = (
            f"{title(before or '')} loses control of Winchester: nobody has more influence than all the rest."
        )
    table.tell(text)
    sides = (
        Side(seat, (seat,), table.count("influence", seat))
        for seat in table.seats
        if seat in (*table.living, before)
    )
    table.open_conflict(CITY, "control", CITY, *sides)
    outcome = "lost" if not after else "wrested" if before else "taken"
    table.settle_conflict(CITY, outcome, [after] if after else [], text)

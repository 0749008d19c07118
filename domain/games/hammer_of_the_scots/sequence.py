"""The order of play (H2)."""

from . import cards, movement
from .battle import Battles
from .components import ENEMY, ENGLAND, EVENTS, SCOTLAND, SIDES
from .events import EVENT_STEPS
from .homecoming import EdwardWinters, KingWinters, MorayWinters, NoblesGoHome, WallaceRests, WallaceWinters
from .kings import succeed_edward
from .raids import Raid
from .realm import HammerStep, Realm
from .replacements import Build, FrenchArrive, Levy
from .victory import AllNobles, MostNobles
from .winter import ArmyGoesHome, Disband

WINTER = "Winter"


def begin_year(table: Realm, year: int) -> None:
    table.keep("year", year)
    table.begin(0, str(year))


def begin_turn(table: Realm, number: int) -> None:
    table.keep("turn", number)
    table.begin(1, f"Turn {number}")


def begin_winter(table: Realm) -> None:
    table.keep("turn", None)
    table.begin(1, WINTER)


def is_winter(table: Realm) -> bool:
    return WINTER in table.state.chapter


def is_last_turn(table: Realm) -> bool:
    """H2.3."""
    were_both_events = all(table.word(f"turn.card.{side}") in EVENTS for side in SIDES)
    return were_both_events or table.number("turn") >= table.box.numbers.hand


class Year(HammerStep, frozen=True, tag="year"):
    def run(self, table: Realm) -> None:
        cards.gather(table)
        table.then(cards.Deal(ENGLAND), cards.Deal(SCOTLAND), Turn(1))


class Turn(HammerStep, frozen=True, tag="turn"):
    number: int

    def run(self, table: Realm) -> None:
        begin_turn(table, self.number)
        table.then(cards.ChooseCards(), UseCard(is_first=True), UseCard(is_first=False), EndPhases())


class UseCard(HammerStep, frozen=True, tag="turn.card"):
    is_first: bool

    def run(self, table: Realm) -> None:
        side = table.first_player if self.is_first else ENEMY[table.first_player]
        card = table.word(f"turn.card.{side}")
        if card in EVENTS:
            table.then(EVENT_STEPS[card](side))
        else:
            movement.begin(table, side, int(card))


class EndPhases(HammerStep, frozen=True, tag="turn.battles"):
    def run(self, table: Realm) -> None:
        table.then(Battles(), Raid(), AllNobles(), EndTurn())


class EndTurn(HammerStep, frozen=True, tag="turn.end"):
    def run(self, table: Realm) -> None:
        table.then(Winter() if is_last_turn(table) else Turn(table.number("turn") + 1))
        table.drop_values("turn.")


class Winter(HammerStep, frozen=True, tag="winter"):
    def run(self, table: Realm) -> None:
        begin_winter(table)
        table.tell(f"The winter of {table.year} sets in.")
        table.then(NoblesGoHome(ENGLAND), NoblesGoHome(SCOTLAND), MorayWinters(), KingWinters())
        table.then(EdwardWinters(), ArmyGoesHome(), Disband(ENGLAND))
        table.then(WallaceWinters(), WallaceRests(), Disband(SCOTLAND), Replacements())


class Replacements(HammerStep, frozen=True, tag="winter.replacements"):
    def run(self, table: Realm) -> None:
        table.then(FrenchArrive(), Build(SCOTLAND), Build(ENGLAND), Levy(), AllNobles(), EndYear())


class EndYear(HammerStep, frozen=True, tag="year.end"):
    def run(self, table: Realm) -> None:
        table.drop_values("winter.")
        if table.year == table.box.numbers.edward_dies:
            succeed_edward(table)
        if table.year >= table.number("last-year"):
            table.then(MostNobles())
        else:
            begin_year(table, table.year + 1)
            table.then(Year())

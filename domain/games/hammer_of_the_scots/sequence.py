"""The order of play (H2)."""

from tablescribe.kit import Step

from . import cards
from .battle import Battles
from .components import ENEMY, ENGLAND, EVENTS, SCOTLAND, SIDES
from .events import EVENT_STEPS
from .homecoming import EdwardWinters, KingWinters, MorayWinters, NoblesGoHome, WallaceRests, WallaceWinters
from .kings import succeed_edward
from .movement import Moving
from .raids import Raid
from .realm import Realm
from .replacements import Building, FrenchArrive, Levying
from .victory import AllNobles, MostNobles
from .winter import ArmyGoesHome, Disbanding

WINTER = "Winter"


def begin_year(table: Realm, year: int) -> None:
    table.year = year
    table.begin(0, str(year))


def begin_turn(table: Realm, number: int) -> None:
    table.turn = number
    table.begin(1, f"Turn {number}")


def begin_winter(table: Realm) -> None:
    table.turn = 0
    table.begin(1, WINTER)


def is_winter(table: Realm) -> bool:
    return WINTER in table.state.chapter


def is_last_turn(table: Realm) -> bool:
    """H2.3."""
    were_both_events = all(table.card[side] in EVENTS for side in SIDES)
    return were_both_events or table.turn >= table.box.numbers.hand


class Year(Step[Realm], tag="year"):
    def run(self, table: Realm) -> None:
        cards.gather(table)
        table.then(cards.Dealing(ENGLAND), cards.Dealing(SCOTLAND), Turn(1))


class Turn(Step[Realm], tag="turn"):
    number: int

    def run(self, table: Realm) -> None:
        begin_turn(table, self.number)
        table.then(cards.ChooseCards(), UseCard(is_first=True), UseCard(is_first=False), EndPhases())


class UseCard(Step[Realm], tag="turn.card"):
    is_first: bool

    def run(self, table: Realm) -> None:
        side = table.first_player if self.is_first else ENEMY[table.first_player]
        card = table.card[side]
        if card in EVENTS:
            table.then(EVENT_STEPS[card](side))
        else:
            table.move_points[side] = int(card)
            table.then(Moving(side))


class EndPhases(Step[Realm], tag="turn.battles"):
    def run(self, table: Realm) -> None:
        table.then(Battles(), Raid(), AllNobles(), EndTurn())


class EndTurn(Step[Realm], tag="turn.end"):
    def run(self, table: Realm) -> None:
        table.then(Winter() if is_last_turn(table) else Turn(table.turn + 1))
        table.this_turn.clear()


class Winter(Step[Realm], tag="winter"):
    def run(self, table: Realm) -> None:
        begin_winter(table)
        table.tell(f"The winter of {table.year} sets in.")
        table.then(NoblesGoHome(ENGLAND), NoblesGoHome(SCOTLAND), MorayWinters(), KingWinters())
        table.then(EdwardWinters(), ArmyGoesHome(), Disbanding(ENGLAND))
        table.then(WallaceWinters(), WallaceRests(), Disbanding(SCOTLAND), Replacements())


class Replacements(Step[Realm], tag="winter.replacements"):
    def run(self, table: Realm) -> None:
        table.then(FrenchArrive(), Building(SCOTLAND), Building(ENGLAND), Levying(), AllNobles(), EndYear())


class EndYear(Step[Realm], tag="year.end"):
    def run(self, table: Realm) -> None:
        table.this_winter.clear()
        if table.year == table.box.numbers.edward_dies:
            succeed_edward(table)
        if table.year >= table.last_year:
            table.then(MostNobles())
        else:
            begin_year(table, table.year + 1)
            table.then(Year())

"""What a worker is asked about one position. It is handed a `Known`, which holds no secret from the seat."""

from random import Random
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.kit.endings import DeclineDraw
from tablescribe.domain.kit.game import AnyGame, Game
from tablescribe.domain.kit.odds import Odds
from tablescribe.domain.record.tutoring import HintKind
from tablescribe.domain.referee.random_play import random_answer, redealt
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import Viewpoint

LEVELS = ("random", "easy", "strong")
DEALS_FOR_ODDS = 40


class Known(NamedTuple):
    """A position as one seat knows it, under a referee that allows only legal moves."""

    seat: str
    setup: Setup
    table: Table

    @classmethod
    def to(cls, seat: str, setup: Setup, table: Table) -> Self:
        return cls(seat, replace(setup, referee="enforce"), Viewpoint(seat).known(table))


class Advice(Struct, frozen=True):
    """A move, the seat's `chance` to win after it, and a sentence on what it does."""

    line: str
    chance: float
    reason: str


def levels_of(game: AnyGame) -> tuple[str, ...]:
    return LEVELS[:1]


def hint_kinds(game: AnyGame) -> list[HintKind]:
    return ["odds"] if type(game).odds is not Game.odds else []


def any_move(referee: Referee, table: Table, seat: str, seed: int) -> Action:
    random = Random(seed)
    return replace(
        random_answer(referee, table, random, Dice(random.randbytes(32)), seat).entry.action, outcome=()
    )


def move_for(known: Known, level: str, think_ms: int, seed: int) -> Action:
    referee = Referee(known.setup)
    return any_move(referee, redealt(referee, known.table, known.seat, Random(seed)), known.seat, seed)


def answer_to_a_draw(known: Known, seed: int) -> Action:
    return DeclineDraw(known.seat).action


def advice_for(known: Known, think_ms: int, seed: int) -> list[Advice]:
    return []


def odds_for(known: Known, seed: int) -> list[Odds]:
    """The likeliest first."""
    referee, random = Referee(known.setup), Random(seed)
    deals = [referee.draft(redealt(referee, known.table, known.seat, random)) for _ in range(DEALS_FOR_ODDS)]
    return sorted(referee.game.odds(deals, known.seat, random), key=lambda one: -one.chance)

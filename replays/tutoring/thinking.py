"""What a worker is asked about one position. It is handed a `Known`, which holds no secret from the seat."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.bots import opponent
from tablescribe.domain.bots.estimates import chances
from tablescribe.domain.bots.opponent import LEVELS, Level, Ranked, has_evaluation
from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.endings import AcceptDraw, DeclineDraw
from tablescribe.domain.kit.game import AnyGame, Game
from tablescribe.domain.kit.odds import Odds
from tablescribe.domain.record.tutoring import HintKind
from tablescribe.domain.referee.random_play import redealt
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import Viewpoint

DEALS_FOR_ODDS = 40
MOVES_ADVISED = 3
DRAWS_BELOW = 0.7
"""Of an even chance."""


class Known(NamedTuple):
    """A position as one seat knows it, under a referee that allows only legal moves."""

    seat: str
    setup: Setup
    table: Table

    @classmethod
    def to(cls, seat: str, setup: Setup, table: Table) -> Self:
        return cls(seat, replace(setup, referee="enforce"), Viewpoint(seat).known(table))


class Advice(Struct, frozen=True):
    """A move, the lines that are meant to follow it, the seat's `chance` to win after them, and why."""

    line: str
    sequel: tuple[str, ...]
    chance: float
    reason: str

    @classmethod
    def of(cls, referee: Referee, table: Table, ranked: Ranked, reasons: Sequence[str]) -> Self:
        sequel = tuple(map(str, _playable_sequel(referee, table, ranked))) if ranked.sequel else ()
        return cls(str(ranked.action), sequel, round(ranked.chance, 4), " ".join(reasons))


def _playable_sequel(referee: Referee, table: Table, ranked: Ranked) -> Iterator[Action]:
    """A plan may name more moves than the rules leave room for. The search, too, stops at the first such."""
    table, dice = redealt(referee, table, ranked.action.seat, Random(0)), Dice(bytes(32))
    with suppress(Refused, Malformed):
        table = referee.decide(table, ranked.action, dice).table
        for action in ranked.sequel:
            table = referee.decide(table, action, dice).table
            yield action


def levels_of(game: AnyGame) -> tuple[Level, ...]:
    """None in a game with no turns, where it would never stop moving."""
    return () if not game.has_turns else LEVELS if has_evaluation(game) else ("random",)


def hint_kinds(game: AnyGame) -> list[HintKind]:
    offered: dict[HintKind, bool] = {"move": has_evaluation(game), "odds": type(game).odds is not Game.odds}
    return [kind for kind, is_offered in offered.items() if is_offered]


def move_for(known: Known, level: str, think_ms: int, seed: int) -> Action:
    """A level that the game no longer has, as when its engine is gone, plays at random."""
    referee, table = Referee(known.setup), known.table
    played: Level = next((one for one in levels_of(referee.game) if one == level), "random")
    if played == "random":  # It tries its move out, which takes a whole position.
        table = redealt(referee, table, known.seat, Random(seed))
    return opponent.choose(referee, table, known.seat, played, think_ms, seed)


def answer_to_a_draw(known: Known) -> Action:
    """It accepts only if it thinks that it is losing."""
    referee, seat = Referee(known.setup), known.seat
    even = 1 / (len(known.setup.seats) - len(known.table.eliminated))
    is_losing = (
        has_evaluation(referee.game) and chances(referee, known.table, seat)[seat] < DRAWS_BELOW * even
    )
    return (AcceptDraw if is_losing else DeclineDraw)(seat).action


def advice_for(known: Known, think_ms: int, seed: int) -> list[Advice]:
    referee, table = Referee(known.setup), known.table
    ranked = opponent.rank(referee, table, known.seat, think_ms, seed)
    unexplained = (
        "No other move does better." if ranked[1:] else "It is the only move that the machine weighed."
    )
    return [
        Advice.of(referee, table, one, one.reasons or [unexplained] * (one is ranked[0]))
        for one in ranked[:MOVES_ADVISED]
    ]


def odds_for(known: Known, seed: int) -> list[Odds]:
    """The likeliest first."""
    referee, random = Referee(known.setup), Random(seed)
    deals = [referee.draft(redealt(referee, known.table, known.seat, random)) for _ in range(DEALS_FOR_ODDS)]
    return sorted(referee.game.odds(deals, known.seat, random), key=lambda one: -one.chance)

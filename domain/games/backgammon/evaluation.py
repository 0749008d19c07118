"""How a match stands, for the opponent. The features give the game; `equity` gives the match."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from tablescribe import kit
from tablescribe.kit import Done, Move, Step

from . import shape
from .equity import Outlook, Score, match_chance
from .match import Beaver, BetweenGames, Double, Doubled, Moving, Roll, Stop, Turn
from .notation import written
from .plays import Play, dice_of
from .position import BAR, Position, legal_plays
from .table import BLACK, OTHER, WHITE, Table

MOST_PLAYS = 20
SESSION = 10
"""In money play the opponent stops once either side has so many points."""


class Evaluation(kit.Evaluation[Table]):
    foreseen = (Roll,)

    def features(self, table: Table) -> dict[str, dict[str, float]]:
        roller, position, (cube, owner) = _roller(table), table.position(WHITE), _cube(table)
        is_over = not roller and position.pips and position.turned.pips
        return {
            seat: ({} if is_over else shape.features(side, seat == roller))
            | {
                "score": table.points[seat],
                "cube": owner != OTHER[seat],
                "stake": cube * (owner == OTHER[seat]),
            }
            for seat, side in ((WHITE, position), (BLACK, position.turned))
        }

    def chances(self, table: Table, merits: Mapping[str, float]) -> dict[str, float]:
        seat = _roller(table) or WHITE
        chance = _match_chance(table, seat, shape.logistic(merits[seat] - merits[OTHER[seat]]))
        return {seat: chance, OTHER[seat]: 1 - chance}

    def is_quiet(self, table: Table, step: Step[Table, Any]) -> bool:
        return True

    def plans(self, table: Table, seat: str, legal: Iterator[Move]) -> Iterable[Move]:
        if table.waits_on(BetweenGames):
            return [Stop(seat) if max(table.points[one] for one in OTHER) >= SESSION else Done(seat)]
        if table.waits_on(Moving):
            return _likely_plays(table, seat)
        if table.waits_on(Turn) and not _score(table, seat).can_use(table.cube, is_own=True):
            return [Roll(seat)]
        return sorted(
            (move for move in legal if not isinstance(move, Beaver)), key=lambda one: type(one) is Double
        )


def _likely_plays(table: Table, seat: str) -> Iterator[Play]:
    position = table.position(seat)
    plays = legal_plays(position, dice_of(table, seat))
    for after in sorted(plays, key=_at_a_glance, reverse=True)[:MOST_PLAYS]:
        yield Play(seat, written(position, plays[after][0]))


def _at_a_glance(position: Position) -> float:
    """A beginner's eye: hit, make points, leave few blots, and bear off."""
    own = shape.shape_of(position.own)
    if shape.is_a_race(position):
        return -own.wasted - own.pips
    made = own.structure["home"] + own.structure["anchor"] + 0.5 * own.structure["outfield"]
    return made + position.other[BAR] - 0.3 * own.turned_blots.bit_count() - 0.3 * own.structure["buried"]


def _roller(table: Table) -> str:
    """Whose roll it is. Between games it is nobody's."""
    for pending in reversed(table.stack):
        if pending.step in (Turn.tag, Moving.tag, Doubled.tag):
            return str(pending.args.get("doubler") or pending.args["seat"])
    return ""


def _cube(table: Table) -> tuple[int, str]:
    """Its value and owner, once any double is taken."""
    if table.waits_on(Doubled):
        offer = table.stack[-1].args
        return int(str(offer["stake"])), OTHER[str(offer["doubler"])]
    return table.cube, table.cube_owner


def _score(table: Table, seat: str) -> Score:
    is_late = bool(table.crawford_game) or table.crawford_rule == "no"
    return Score(int(table.points[seat]), int(table.points[OTHER[seat]]), table.length, is_late)


def _match_chance(table: Table, seat: str, wins: float) -> float:
    score = _score(table, seat)
    if not _roller(table):
        return score.after(0)
    position, (cube, owner), is_open = table.position(seat), _cube(table), table.crawford_game != table.game
    game = Outlook(wins, shape.gammon_share(position, True), shape.gammon_share(position.turned, False))
    chance = match_chance(score, game, cube, is_open and owner != OTHER[seat], is_open and owner != seat)
    return min(chance, score.after(table.cube)) if table.waits_on(Doubled) else chance


EVALUATION = Evaluation()

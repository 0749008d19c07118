"""From the chance to win one game to the chance to win the match, with the cube."""

from itertools import pairwise
from math import sqrt, tanh
from statistics import NormalDist
from typing import NamedTuple

CUBE_EFFICIENCY = 0.68
"""Janowski's: how far the cube is from dead, towards one that is always turned at the best moment."""
_NORMAL = NormalDist()


class Score(NamedTuple):
    """From one side. A length of 0 is money play. `is_late` is true from the Crawford game on."""

    own: int
    other: int
    length: int
    is_late: bool

    def after(self, points: int) -> float:
        """The chance to win the match after winning so many points, or losing them if it is negative."""
        own, other = self.own + max(0, points), self.other + max(0, -points)
        if not self.length:
            return 0.5 + 0.5 * tanh((own - other) / 16)
        away, theirs = self.length - own, self.length - other
        if min(away, theirs) <= 0:
            return float(away <= 0)
        if min(away, theirs) > 1:
            return _NORMAL.cdf((theirs - away) / sqrt(3.2 * (away + theirs)))
        if self.is_late:  # The trailer doubles at once, so each game is worth two.
            away, theirs = (away + 1) // 2, (theirs + 1) // 2
        return _NORMAL.cdf((theirs - away) / sqrt(3.9 * (away + theirs) - 7))

    def can_use(self, cube: int, is_own: bool) -> bool:
        """Whether a side has anything to gain by turning it."""
        return not self.length or (self.own if is_own else self.other) + cube < self.length


class Outlook(NamedTuple):
    """One side's chance to win the game, and the shares of its wins and its losses that are gammons."""

    wins: float
    gammons: float
    gammoned: float


def match_chance(score: Score, game: Outlook, cube: int, may_double: bool, may_be_doubled: bool) -> float:
    won, lost = _stakes(score, game, cube)
    dead = lost + game.wins * (won - lost)
    # A live cube ends the game where the other side would drop, so the chance runs straight between there.
    twice_won, twice_lost = _stakes(score, game, 2 * cube)
    corners, span = [(0.0, lost), (1.0, won)], max(1e-9, twice_won - twice_lost)
    if may_be_doubled and score.can_use(cube, is_own=False):
        drop = score.after(-cube)
        corners.insert(1, ((drop - twice_lost) / span * (0.8 if score.can_use(2 * cube, True) else 1), drop))
    if may_double and score.can_use(cube, is_own=True):
        cash = score.after(cube)
        corners.insert(
            -1, (1 - (twice_won - cash) / span * (0.8 if score.can_use(2 * cube, False) else 1), cash)
        )
    for (left, low), (right, high) in pairwise(corners):
        if left <= game.wins <= right and left < right:
            live = low + (game.wins - left) / (right - left) * (high - low)
            return dead + CUBE_EFFICIENCY * (live - dead)
    return dead


def _stakes(score: Score, game: Outlook, cube: int) -> tuple[float, float]:
    """The chance to win the match after an average win, and after an average loss."""
    won = score.after(cube) * (1 - game.gammons) + score.after(2 * cube) * game.gammons
    return won, score.after(-cube) * (1 - game.gammoned) + score.after(-2 * cube) * game.gammoned

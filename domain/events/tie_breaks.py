"""Tie-breaks, after FIDE's regulations of 2023, whose articles are cited, but for tables of any size.

At a table of three or more, "the opponent" is the mean of the others.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import groupby, takewhile
from typing import NamedTuple

from tablescribe.domain.errors import unknown_word
from tablescribe.domain.events.cards import Cards, Showing, total
from tablescribe.domain.events.terms import System, Terms

_NOT_AVAILABLE = ("half-bye", "zero-bye", "forfeit-lost")


class Field:
    """Everyone's cards, from which each tie-break is worked out for one player among those `level` so far."""

    def __init__(self, terms: Terms, cards: Cards, ratings: Mapping[int, int]) -> None:
        self._terms, self._cards, self._ratings = terms, cards, ratings
        self.points = {player: total(card) for player, card in cards.items()}
        self._tiers: dict[tuple[int, ...], list[tuple[int, ...]]] = {}

    def buchholz(self, player: int, level: Collection[int]) -> Fraction:
        return sum((strength for _, strength in self._opposition(player)), Fraction())

    def buchholz_cut_1(self, player: int, level: Collection[int]) -> Fraction:
        # 16.5: a round that the player chose to miss is cut before any other.
        rounds = [(one.mark not in _NOT_AVAILABLE, strength) for one, strength in self._opposition(player)]
        return sum((strength for _, strength in sorted(rounds)[1:]), Fraction())

    def sonneborn_berger(self, player: int, level: Collection[int]) -> Fraction:
        return sum((one.points * strength for one, strength in self._opposition(player)), Fraction())

    def direct_encounter(self, player: int, level: Collection[int]) -> Fraction:
        """The player's place among those who are level, or 0 if their games do not part them."""
        if (key := tuple(level)) not in self._tiers:
            self._tiers[key] = self._parted(key) if self._have_all_met(level) else [key]
        tiers = self._tiers[key]
        ahead = takewhile(lambda tier: player not in tier, tiers)
        return Fraction(1 + sum(map(len, ahead)) if tiers[1:] else 0)

    def wins(self, player: int, level: Collection[int]) -> Fraction:
        return Fraction(sum(one.mark == "won" for one in self._cards[player]))

    def wins_with_black(self, player: int, level: Collection[int]) -> Fraction:
        return Fraction(sum(one.mark == "won" and one.seat > 0 for one in self._cards[player]))

    def koya(self, player: int, level: Collection[int]) -> Fraction:
        half = self._most_games * Fraction(str(self._terms.points["won"])) / 2
        scores = self._earned if self._terms.system == "round-robin" else self.points
        return total([one for one in self._games[player] if _mean(scores, one.opponents) >= half])

    def opponents_rating_cut_1(self, player: int, level: Collection[int]) -> Fraction:
        others = (other for one in self._cards[player] if one.was_played for other in one.opponents)
        ratings = sorted(filter(None, map(self._ratings.get, others)))
        counted = ratings[1:] or ratings
        # 10.1: a half is rounded up.
        return Fraction(int(Fraction(sum(counted), len(counted) or 1) + Fraction(1, 2)))

    def points_per_game(self, player: int, level: Collection[int]) -> Fraction:
        return total(self._games[player]) / (len(self._games[player]) or 1)

    def _opposition(self, player: int) -> list[tuple[Showing, Fraction]]:
        if self._terms.system != "swiss":
            return [(one, _mean(self._earned, one.opponents)) for one in self._games[player]]
        # 16.4: a round that was not played counts as against someone who ends level with the player.
        return [
            (one, _mean(self._adjusted, one.opponents) if one.was_played else self.points[player])
            for one in self._cards[player]
        ]

    def _parted(self, level: tuple[int, ...]) -> list[tuple[int, ...]]:
        def among_them(player: int) -> Fraction:
            meetings = ([one for one in self._games[player] if other in one.opponents] for other in level)
            # 6.1.2: those who met more than once take the mean.
            return sum((total(games) / len(games) for games in meetings if games), Fraction())

        # 6.2: it is applied again to any who are still level.
        tiers = split(level, among_them)
        return [part for tier in tiers for part in self._parted(tier)] if tiers[1:] else tiers

    def _have_all_met(self, level: Collection[int]) -> bool:
        return all(self._met[player].issuperset(level) for player in level)

    @cached_property
    def _games(self) -> Cards:
        """15.2: where the pairings were fixed beforehand, a forfeit counts as a game."""
        is_fixed = self._terms.system == "round-robin"
        return {
            player: [one for one in card if one.was_played or (is_fixed and one.opponents)]
            for player, card in self._cards.items()
        }

    @cached_property
    def _most_games(self) -> int:
        return max(map(len, self._games.values()))

    @cached_property
    def _met(self) -> dict[int, set[int]]:
        return {
            player: {player, *(other for one in games for other in one.opponents)}
            for player, games in self._games.items()
        }

    @cached_property
    def _earned(self) -> dict[int, Fraction]:
        """Without byes, which in a round robin everyone has alike."""
        return {player: total(games) for player, games in self._games.items()}

    @cached_property
    def _adjusted(self) -> dict[int, Fraction]:
        """16.3: for a player's opponents, the byes that they took and never came back from are draws."""
        draw, adjusted = Fraction(str(self._terms.points["drawn"])), dict(self.points)
        for player, card in self._cards.items():
            for showing in reversed(card):
                if showing.mark not in _NOT_AVAILABLE:
                    break
                adjusted[player] += 0 if showing.mark == "forfeit-lost" else draw - showing.points
        return adjusted


def split(players: Iterable[int], merit: Callable[[int], Fraction]) -> list[tuple[int, ...]]:
    """Into those who are level, best first."""
    return [tuple(level) for _, level in groupby(sorted(players, key=merit, reverse=True), merit)]


def _mean(scores: Mapping[int, Fraction], players: tuple[int, ...]) -> Fraction:
    if len(players) == 1:
        return scores[players[0]]
    return sum((scores[player] for player in players), Fraction()) / (len(players) or 1)


class TieBreak(NamedTuple):
    title: str
    about: str
    of: Callable[[Field, int, Collection[int]], Fraction]
    lowest_first: bool = False


TIE_BREAKS = {
    "buchholz-cut-1": TieBreak("Buchholz cut 1", "Buchholz without the weakest round", Field.buchholz_cut_1),
    "buchholz": TieBreak("Buchholz", "The opponents' points, added up", Field.buchholz),
    "sonneborn-berger": TieBreak(
        "Sonneborn-Berger", "Each opponent's points, times those won against them", Field.sonneborn_berger
    ),
    "direct-encounter": TieBreak(
        "Direct encounter",
        "Place by the games among those level, if all have met",
        Field.direct_encounter,
        True,
    ),
    "wins": TieBreak("Wins", "Games won at the table", Field.wins),
    "wins-with-black": TieBreak("Wins with Black", "Games won from a later seat", Field.wins_with_black),
    "koya": TieBreak("Koya", "Points against those who scored at least half", Field.koya),
    "opponents-rating-cut-1": TieBreak(
        "Opponents' rating", "Their mean rating, without the lowest", Field.opponents_rating_cut_1
    ),
    "points-per-game": TieBreak("Points a game", "Points over games played", Field.points_per_game),
}
_USUAL: dict[System, tuple[str, ...]] = {
    "swiss": ("buchholz-cut-1", "buchholz", "sonneborn-berger"),
    "round-robin": ("direct-encounter", "sonneborn-berger", "wins"),
    "knockout": (),
    "league": ("points-per-game", "wins"),
}


def chosen_tie_breaks(system: System, names: Collection[str]) -> tuple[str, ...]:
    """Those named, or else the system's usual ones."""
    ids = ["-".join(name.lower().split()) for name in names]
    if stranger := next((one for one in ids if one not in TIE_BREAKS), None):
        raise unknown_word("tie-break", stranger, TIE_BREAKS)
    return tuple(dict.fromkeys(ids)) or _USUAL[system]

"""The result of a play, from what its file says: its winners, or else its places, or else its scores."""

from collections.abc import Callable
from itertools import groupby

from tablescribe.domain.kit.formats import Play
from tablescribe.domain.people.names import folded
from tablescribe.domain.table.points import figure
from tablescribe.domain.table.results import Sides, Team
from tablescribe.domain.wording import listed

SEATS = tuple(f"p{number}" for number in range(1, 31))
ALL_LOST = ("lost",)
_LAST = float("inf")


class Verdict:
    """`ending` is what follows `set`, or `ALL_LOST`, or nothing if the result is not known.

    `usual` is how the game has been scored in other records. Doubts go to the play's `warnings`.
    """

    def __init__(self, play: Play, usual: Sides) -> None:
        self._play, self.players = play, dict(zip(SEATS, play.players, strict=False))
        self.scoring = play.scoring or usual.scoring
        self._has_teams = has_teams = any(player.team for player in play.players)
        self.sides = self._sides()
        winners, losers = self._with("won"), self._with("lost")
        is_contest = bool(winners) and len(winners) < len(self.sides)
        is_shared = len(self.sides) == 1 if has_teams else not is_contest
        self.cooperative = is_shared and (
            play.cooperative or usual.cooperative or bool(has_teams and play.players[1:])
        )
        if self.cooperative:
            self.sides = [tuple(self.players)]
            winners, losers = self._with("won"), self._with("lost")
        self.ending = self._ending(winners, losers)

    def _sides(self) -> list[Team]:
        alone: list[Team] = [(seat,) for seat in self.players]
        if not self._has_teams:
            return alone
        teams: dict[str, list[str]] = {}
        for seat, player in self.players.items():
            teams.setdefault(f"team {folded(player.team)}" if player.team else seat, []).append(seat)
        if any({"won", "lost"} <= {self.players[seat].outcome for seat in team} for team in teams.values()):
            self._play.warnings.append("Partners have different results, so each is recorded alone.")
            return alone
        return list(map(tuple, teams.values()))

    def _with(self, outcome: str) -> list[Team]:
        seats = {seat for seat, player in self.players.items() if player.outcome == outcome}
        return [side for side in self.sides if not seats.isdisjoint(side)] if seats else []

    def _ending(self, winners: list[Team], losers: list[Team]) -> tuple[str, ...]:
        if self._with("drawn") and not winners:
            return ("draw",)
        if losers and len(losers) == len(self.sides):
            return ALL_LOST
        is_placed = any(player.place for player in self._play.players)
        places, by_score = self._ranked(self._place) if is_placed else [], self._ranked(self._merit)
        if winners:
            return self._as_stated(winners, places, by_score)
        if not self._play.finished or len(self.sides) < 2:
            return ()
        order = places or (by_score if self.scoring != "none" else [])
        if losers and (not order or {*order[0]} & {*losers}):
            return self._as_stated([side for side in self.sides if side not in losers], places, by_score)
        if order is by_score and order and len(self.sides) == len(self.players):
            return ("places",)
        return _as_places(order) if order else ()

    def _as_stated(
        self, winners: list[Team], places: list[list[Team]], by_score: list[list[Team]]
    ) -> tuple[str, ...]:
        if by_score and self.scoring != "none" and not {*winners} <= {*by_score[0]}:
            best = "lowest" if self.scoring == "low" else "highest"
            self._play.warnings.append(
                f"The file's winner stands, though the scores disagree: {self._named(winners)} won,"
                f" but the {best} score is that of {self._named(by_score[0])}."
            )
        if places and {*winners} <= {*places[0]}:
            level = [side for side in places[0] if side not in winners]
            if len(winners) + 1 < len(self.sides):
                return _as_places([tied for tied in (winners, level, *places[1:]) if tied])
        elif places:
            self._play.warnings.append("Its places do not put the winner first, so they are left out.")
        return "winner", *(side[0] for side in winners)

    def _ranked(self, worth: Callable[[Team], float]) -> list[list[Team]]:
        """The sides that are level, best first. Nothing, unless the figures can tell sides apart."""
        figures = {side: worth(side) for side in self.sides}
        known = [one for one in figures.values() if one != _LAST]
        if len(known) < 2 and not (worth == self._place and known == [1] and len(figures) > 1):
            return []
        return [list(tied) for _, tied in groupby(sorted(figures, key=figures.__getitem__), figures.get)]

    def _place(self, side: Team) -> float:
        return min((self.players[seat].place for seat in side if self.players[seat].place > 0), default=_LAST)

    def _merit(self, side: Team) -> float:
        score = self._score(side)
        return _LAST if score is None else score if self.scoring == "low" else -score

    def _score(self, side: Team) -> float | None:
        """Partners who all show one score are showing the team's."""
        own = [score for seat in side if (score := self.players[seat].score) is not None]
        return None if not own else own[0] if len(set(own)) == 1 else sum(own)

    def _named(self, sides: list[Team]) -> str:
        def named(side: Team) -> str:
            names, score = listed(self.players[seat].name or "a guest" for seat in side), self._score(side)
            return names if score is None else f"{names} ({figure(score)})"

        return listed(map(named, sides))


def _as_places(order: list[list[Team]]) -> tuple[str, ...]:
    return "places", *("+".join(side[0] for side in tied) for tied in order)

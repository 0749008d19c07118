"""Who won, lost and drew, and in which place. Whatever shows or counts a result asks `placings`."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from tablescribe.domain.errors import Malformed, unknown_word
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.table.position import Ending, Result
from tablescribe.domain.table.setup import Setup

Outcome = Literal["won", "lost", "drawn"]
Team = tuple[str, ...]
Scores = Mapping[str, Points]
"""By seat. A seat whose score nobody recorded is absent."""
SCORING, COOPERATIVE, TEAM = "scoring", "cooperative", "team"
"""The options that bear on a result, in any game that has them."""
ANNULLED = "The game ends with no winner."
_AWARDED = "The game is awarded to "


class Placing(Struct, frozen=True):
    """Until there is a result, `place` is by score and there is no `outcome`. Teams count from 1."""

    outcome: Outcome | None
    place: int
    team: int | None
    score: Points | None


class Sides(Struct, frozen=True):
    """Who plays with whom, and which way a score counts. A seat with no partner is a team by itself.

    `scoring` is "high", "low", "none", or empty where the record does not say.
    """

    teams: tuple[Team, ...]
    scoring: str = "high"
    cooperative: bool = False

    @staticmethod
    def of(setup: Setup) -> "Sides":
        options = setup.options
        scoring = options.get(SCORING, "high") if setup.tracks else "none"
        return _sides(setup.seats, options.get(TEAM, ""), scoring, options.get(COOPERATIVE) == "yes")

    def with_partners(self, seats: Collection[str]) -> tuple[str, ...]:
        """These seats as given, and then the rest of their teams."""
        partners = (seat for team in self.teams if _meets(team, seats) for seat in team)
        return tuple(dict.fromkeys((*seats, *partners)))

    def still_in(self, out: Collection[str]) -> list[Team]:
        return [team for team in self.teams if not out or any(seat not in out for seat in team)]

    def leaders(self, scores: Scores, out: Collection[str] = ()) -> tuple[str, ...]:
        """The seats of the teams that are still in and have the best score."""
        sign = {"low": -1, "none": 0}.get(self.scoring, 1)
        merits = {team: _merit(team, scores, sign) for team in self.still_in(out)}
        return tuple(seat for team in merits if merits[team] == max(merits.values()) for seat in team)


@lru_cache(256)
def _sides(seats: Team, teams: str, scoring: str, is_cooperative: bool) -> Sides:
    partners = [seats] if is_cooperative else teams_in(teams)
    found = (next((team for team in partners if seat in team), (seat,)) for seat in seats)
    return Sides(tuple(dict.fromkeys(found)), scoring, is_cooperative)


def teams_in(option: str) -> list[Team]:
    """The option's value is "a b, c d"."""
    return [team for words in option.lower().split(",") if (team := tuple(words.replace("+", " ").split()))]


def players_at(setup: Setup, seat: str, name: str) -> list[str]:
    """A seat that is a team by itself is played by several people, whose names have commas between."""
    is_shared = "," in name and (seat,) in teams_in(setup.options.get(TEAM, ""))
    return list(filter(None, map(str.strip, name.split(",")))) if is_shared else [name]


def require_teams(setup: Setup) -> None:
    seats = [seat for team in teams_in(setup.options.get(TEAM, "")) for seat in team]
    if stranger := next((seat for seat in seats if seat not in setup.seats), None):
        raise Malformed("team.unknown", unknown_word("seat", stranger, setup.seats).text)
    if twice := next((seat for seat in seats if seats.count(seat) > 1), None):
        raise Malformed("team.repeated", f"The seat {twice} is given a team twice.")


def ending_of(result: Result) -> Ending:
    """Release 0.1.0 stored only the sentence, which for a `set winner` line was one of two."""
    if result.ending == "rules" and result.reason == ANNULLED:
        return "annulled"
    return "stated" if result.ending == "rules" and result.reason.startswith(_AWARDED) else result.ending


def team_score(team: Team, scores: Scores) -> Points | None:
    if len(team) == 1:
        return scores.get(team[0])
    own = [scores[seat] for seat in team if seat in scores]
    return exact(sum(own)) if own else None


def placings(
    sides: Sides, result: Result | None, scores: Scores, out: Mapping[str, int]
) -> dict[str, Placing]:
    """Winners come first, then the others by score, then those who went `out`, the latest first.

    Partners and equals share a place. Places that were typed stand as typed.
    """
    if result and ending_of(result) == "annulled":
        result = None
    winners, typed = (result.winners, result.places) if result else ((), ())
    still_in, sign = sides.still_in(out), direction(sides, result, scores, out)
    is_draw = result is not None and result.is_draw

    def merit(team: Team) -> tuple[float, ...]:
        if typed:
            return (-next((n for n, tied in enumerate(typed) if _meets(team, tied)), len(typed)),)
        if _meets(team, winners) or (is_draw and team in still_in):
            return (2,)
        return (1, _merit(team, scores, sign)) if team in still_in else (0, max(out[seat] for seat in team))

    merits, placed = {team: merit(team) for team in sides.teams}, {}
    best_first, has_teams = sorted(merits.values(), reverse=True), max(map(len, sides.teams)) > 1
    for number, team in enumerate(sides.teams, start=1):
        place = 1 + best_first.index(merits[team])
        outcome: Outcome | None = None
        if result:
            outcome = "won" if _meets(team, winners) else "drawn" if is_draw and place == 1 else "lost"
        for seat in team:
            # Where all lose, the game itself has come first.
            own_place = max(place, 2) if outcome == "lost" else place
            placed[seat] = Placing(outcome, own_place, number if has_teams else None, scores.get(seat))
    return placed


def direction(sides: Sides, result: Result | None, scores: Scores, out: Collection[str]) -> int:
    """1 if the higher score is better, -1 if the lower, and 0 if scores rank nobody.

    Where the record does not say, scores count in the direction that agrees with who won.
    """
    if sides.scoring or result is None:
        return {"low": -1, "none": 0}.get(sides.scoring, 1)
    won = [team for team in sides.teams if _meets(team, result.winners)]
    lost = [team for team in sides.still_in(out) if team not in won]
    for sign in (1, -1) if won and lost else ():
        worst = min([_merit(team, scores, sign) for team in won])
        if worst >= max([_merit(team, scores, sign) for team in lost]):
            return sign
    return 0


def _merit(team: Team, scores: Scores, sign: int) -> float:
    score = team_score(team, scores)
    return 0 if not sign else float("-inf") if score is None else sign * score


def _meets(team: Team, seats: Collection[str]) -> bool:
    return team[0] in seats if len(team) == 1 else any(seat in seats for seat in team)

"""How any game can end outside its own rules: by resigning, by a draw, or on the scores alone."""

from collections.abc import Iterator, Sequence
from typing import Any

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.moves import Move
from tablescribe.domain.kit.objections import openly
from tablescribe.domain.table.actions import Objection
from tablescribe.domain.table.facts import ValueSet
from tablescribe.domain.table.points import scored
from tablescribe.domain.table.position import EVERYONE, Ending, Result, Table
from tablescribe.domain.table.results import Scores, Sides, team_score
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.wording import listed

DRAW_OFFER = "draw.offered"
"""The value that holds the seats that are for a draw."""


def main_scores(setup: Setup, table: Table) -> Scores:
    """Every seat's, or none if no seat has scored."""
    if not setup.tracks or setup.tracks[0] not in table.counters:
        return {}
    return {seat: table.points(setup.tracks[0], seat) for seat in setup.seats}


def leaders(table: Draft[Any]) -> tuple[str, ...]:
    return Sides.of(table.setup).leaders(main_scores(table.setup, table.state), table.state.eliminated)


def names(table: Draft[Any], seats: Sequence[str]) -> str:
    return listed(map(table.who, seats))


def winning(table: Draft[Any], winners: Sequence[str]) -> str:
    """The start of a sentence: "Ada wins"."""
    return f"{names(table, winners)} {'win' if len(winners) > 1 else 'wins'}"


def end(table: Draft[Any], result: Result) -> None:
    """Ends the game wherever play stands."""
    for key in list(table.state.conflicts):
        table.settle_conflict(key, "unfinished", (), "The game ended first.")
    withdraw_offer(table)
    table.end(result)


def on_points(table: Draft[Any], winners: tuple[str, ...], ending: Ending) -> Result:
    """The result when the scores give these winners. Unless the game's rules said so, all level is a draw."""
    sides, scores = Sides.of(table.setup), main_scores(table.setup, table.state)
    teams = [team for team in sides.teams if team[0] in winners]
    score = scored(team_score(teams[0], scores) or 0, table.setup.tracks[0])
    if ending == "scores" and len(teams) == len(sides.teams) > 1:
        return Result((), f"The game is drawn at {score}.", ending)
    wins = f"{names(table, winners)} share the win" if len(teams) > 1 else winning(table, winners)
    return Result(winners, f"{wins} with {score}.", ending)


def by_resignation(table: Draft[Any]) -> Result:
    """The best placed of those who are left win."""
    winners, resigner = leaders(table), table.who(table.state.eliminated[-1])
    sequel = winning(table, winners) if winners else "the game is lost"
    return Result(winners, f"{resigner} resigns, and {sequel}.", "resignation")


def for_a_draw(table: Table) -> tuple[str, ...]:
    held = table.values.get(DRAW_OFFER)
    return held.value if held and isinstance(held.value, tuple) else ()


def withdraw_offer(table: Draft[Any]) -> None:
    if for_a_draw(table.state):
        table.emit(ValueSet(DRAW_OFFER))


class AtAnyTime(Move, public=True, aside=True):
    """No question asks for it. Every game has those below, unless it has a verb of the same name."""

    def objections(self, table: Any) -> Iterator[Objection]:
        if self.seat in table.state.eliminated:
            yield openly.impossible("seat.out", "", f"{self.seat.title()} is already out of the game.")


class Resign(AtAnyTime, rule="", final=True):
    """Gives the game up, whoever's turn it is."""


class OfferDraw(AtAnyTime, rule=""):
    """Offers a draw. It stands until another seat declines it or plays on."""

    def objections(self, table: Draft[Any]) -> Iterator[Objection]:
        yield from super().objections(table)
        if len(Sides.of(table.setup).teams) < 2:
            yield openly.impossible("draw.alone", "", "There is no other side to draw with.")
        if self.seat in for_a_draw(table.state):
            yield openly.impossible("draw.offered", "", "The draw is offered. It waits for the others.")

    def resolve(self, table: Draft[Any]) -> None:
        earlier = for_a_draw(table.state)
        table.tell(f"{table.who(self.seat)} {'accepts the' if earlier else 'offers a'} draw.")
        if {*earlier, self.seat, *table.state.eliminated} == set(table.seats):
            end(table, Result((), "The game is drawn by agreement.", "draw"))
        else:
            table.emit(ValueSet(DRAW_OFFER, (*earlier, self.seat), EVERYONE))


class AcceptDraw(OfferDraw, rule="", final=True):
    """Accepts the draw that is offered. The game ends when every seat has."""

    def objections(self, table: Draft[Any]) -> Iterator[Objection]:
        yield from super().objections(table)
        yield from _unless_offered(table)


class DeclineDraw(AtAnyTime, rule=""):
    """Declines the draw that is offered, or withdraws one's own offer."""

    def objections(self, table: Draft[Any]) -> Iterator[Objection]:
        yield from super().objections(table)
        yield from _unless_offered(table)

    def resolve(self, table: Draft[Any]) -> None:
        is_own = self.seat in for_a_draw(table.state)
        table.tell(f"{table.who(self.seat)} {'withdraws the offer of a' if is_own else 'declines the'} draw.")
        withdraw_offer(table)


COMMON_MOVES: tuple[type[AtAnyTime], ...] = (Resign, OfferDraw, AcceptDraw, DeclineDraw)


def _unless_offered(table: Draft[Any]) -> Iterator[Objection]:
    if not for_a_draw(table.state):
        yield openly.impossible("draw.not-offered", "", "No draw is on offer. An offer lapses with play.")

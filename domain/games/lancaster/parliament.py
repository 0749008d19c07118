"""L4.1 to L4.6: the votes."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from tablescribe.kit import (
    CHANCE,
    Ask,
    Beat,
    Objection,
    Piece,
    Pile,
    Shortcut,
    Side,
    Step,
    listed,
    openly,
    title,
)

from .colours import Order, who, with_ally_form
from .components import LAWS_IN_A_ROW
from .goods import MARKERS, counted
from .realm import Count, Realm, Words, in_order


def discard_law(table: Realm, row: Pile[Realm], law: Piece) -> None:
    table.move(law, row, table.law_discard, law.but(slot=0))


@with_ally_form(barred=("L10.8", "Allies do not vote."))
class Vote(Order, rule="L4.2", public=False):
    """Votes in secret on the next proposed law, with N markers."""

    side: Literal["yes", "no"]
    markers: Annotated[Count, "with # marker(s)"] = 0

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Vote"]:
        return (Vote(seat, side, n) for side in ("yes", "no") for n in range(table.markers[seat] + 1))

    def objections(self, table: Realm) -> Iterator[Objection]:
        if self.markers > (held := table.markers[self.seat]):
            text = f"{who(self.seat)} commits {counted(self.markers, MARKERS)} but has {held}. "
            text += "The voting tile is free, and is not counted in the line."
            yield openly.illegal(
                "vote.too-many-markers", "L4.2", text, key="income" if table.round > 1 else ""
            )

    def weight(self, table: Realm) -> float:
        return 1.2 if self.side == "yes" else 1

    @property
    def votes(self) -> int:
        return 1 + self.markers

    @property
    def ballot(self) -> str:
        return f"{self.side} with {counted(self.markers, MARKERS)}" if self.markers else self.side


class Voting(Step[Realm, Vote], tag="vote"):
    def ask(self, table: Realm) -> Ask | None:
        if not table.proposed:
            return None
        prompt = f"Everyone votes yes or no on {title(in_order(table.proposed)[0].face)}, with any markers."
        return Ask(table.seats, prompt, sealed=True, moves=[Vote])

    def run(self, table: Realm) -> None:
        unspent = {seat: count for seat in table.turn_order if (count := table.markers[seat])}
        for seat in unspent:
            table.markers[seat] = 0
        if losses := listed(f"{count} from {who(seat)}" for seat, count in unspent.items()):
            table.tell(f"Unspent markers go back to the supply: {losses}.")

    def seal(self, table: Realm, move: Vote) -> None:
        name = who(move.seat)
        table.confide((move.seat,), f"{name} secretly chooses {move.ballot}.", f"{name} has voted.")

    def reveal(self, table: Realm, answers: Mapping[str, Vote]) -> None:
        law, votes = in_order(table.proposed)[0], answers.values()
        yes, no = _side("yes", answers), _side("no", answers)
        table.open_conflict("vote", "vote", law.face, yes, no)
        for vote in votes:
            table.pay(vote.seat, {MARKERS: vote.markers})
            table.advance_conflict(
                "vote", Beat(vote.side, f"{who(vote.seat)} votes {vote.ballot}.", 1, vote.votes)
            )
        table.tell(f"The votes are revealed: {'; '.join(f'{who(one.seat)} {one.ballot}' for one in votes)}.")

        passes = yes.strength >= no.strength
        outcome = "passed" if passes else "rejected"
        text = f"{title(law.face)} is {outcome}, with {yes.strength} for and {no.strength} against"
        text += ": a tie passes a law." if yes.strength == no.strength else "."
        table.tell(text)
        table.settle_conflict("vote", outcome, (yes if passes else no).seats, text)
        _dispose(table, law, outcome, *(f"{one.seat} {one.side} {one.votes}" for one in votes))


class Division(Shortcut, verb="vote", rule="L4.2", chance=True, reads="The law is"):
    """Gives the outcome of a vote whose ballots are not recorded."""

    outcome: Literal["passed", "rejected"]
    instead_of = (Vote,)

    @classmethod
    def speakers(cls, table: Realm) -> Words:
        return (CHANCE,) if table.waits_on(Voting) else ()

    def resolve(self, table: Realm) -> None:
        """Nobody's markers are spent, and all of them go back once parliament rises."""
        law = in_order(table.proposed)[0]
        table.tell(text := f"{title(law.face)} is {self.outcome}. The votes went unrecorded.")
        table.open_conflict("vote", "vote", law.face, Side("yes"), Side("no"))
        table.settle_conflict("vote", self.outcome, (), text)
        table.drop_question()
        _dispose(table, law, self.outcome)


def _dispose(table: Realm, law: Piece, outcome: str, *ballots: str) -> None:
    table.vote[law.slot] = (law.face, outcome, *ballots)
    if outcome == "passed":
        _enact(table, law)
    else:
        discard_law(table, table.proposed, law)
    table.then(Voting())


def _side(name: str, answers: Mapping[str, Vote]) -> Side:
    votes = [vote for vote in answers.values() if vote.side == name]
    return Side(name, tuple(vote.seat for vote in votes), sum(vote.votes for vote in votes))


def _enact(table: Realm, law: Piece) -> None:
    staying = in_order(table.laws)
    if len(staying) == LAWS_IN_A_ROW:
        oldest = staying.pop(0)
        discard_law(table, table.laws, oldest)
        table.tell(f"It pushes {title(oldest.face)} out of force.")
    for slot, one in enumerate(staying, start=1):
        table.change(table.laws, one, one.but(slot=slot))
    table.move(law, table.proposed, table.laws, law.but(slot=len(staying) + 1))

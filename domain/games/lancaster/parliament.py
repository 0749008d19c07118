"""L4.1 to L4.6: the votes."""

from collections.abc import Iterator, Mapping

from tablescribe.kit import Action, Beat, Objection, Piece, Question, Side, listed, title

from .components import LAWS_IN_A_ROW
from .goods import MARKERS, counted
from .realm import LAW_DISCARD, LAWS, PROPOSED, LancasterStep, Realm, fault, line, who

VOTES = "vote."
"""With a slot's number, the key of its vote: the law, the outcome, then "red yes 2" for each seat."""


def discard_law(table: Realm, zone: str, law: Piece) -> None:
    table.move(law, zone, LAW_DISCARD, law.but(slot=0))


class Vote(LancasterStep, frozen=True, tag="vote"):
    def ask(self, table: Realm) -> Question | None:
        if not (proposed := table.row(PROPOSED)):
            return None
        prompt = f"Everyone votes yes or no on {title(proposed[0].face)}, with any markers."
        return Question(table.seats, ("vote",), prompt, "L4.2", sealed=True)

    def run(self, table: Realm) -> None:
        unspent = {seat: count for seat in table.turn_order if (count := table.count(MARKERS, seat))}
        for seat in unspent:
            table.set_count(MARKERS, seat, 0)
        if unspent:
            losses = listed(f"{count} from {who(seat)}" for seat, count in unspent.items())
            table.tell(f"Unspent markers go back to the supply: {losses}.")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for side in ("yes", "no"):
            yield line(seat, "vote", side)
            yield from (line(seat, "vote", side, str(n + 1)) for n in range(table.count(MARKERS, seat)))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if (committed := _markers(action)) > (held := table.count(MARKERS, action.seat)):
            text = f"{who(action.seat)} commits {counted(committed, MARKERS)} but has {held}. "
            text += "The voting tile is free, and is not counted in the line."
            yield fault("vote.too-many-markers", "L4.2", text, key="income" if table.round > 1 else "")

    def seal(self, table: Realm, action: Action) -> None:
        name = who(action.seat)
        table.confide((action.seat,), f"{name} secretly chooses {_ballot(action)}.", f"{name} has voted.")

    def reveal(self, table: Realm, answers: Mapping[str, Action]) -> None:
        law = table.row(PROPOSED)[0]
        yes, no = _side("yes", answers), _side("no", answers)
        table.open_conflict("vote", "vote", law.face, yes, no)
        for seat, answer in answers.items():
            table.pay(seat, {MARKERS: _markers(answer)})
            beat = Beat(answer.args[0], f"{who(seat)} votes {_ballot(answer)}.", amount=_votes(answer))
            table.advance_conflict("vote", beat)
        ballots = "; ".join(f"{who(seat)} {_ballot(answer)}" for seat, answer in answers.items())
        table.tell(f"The votes are revealed: {ballots}.")

        passes = yes.strength >= no.strength
        outcome = "passed" if passes else "rejected"
        text = f"{title(law.face)} is {outcome}, with {yes.strength} for and {no.strength} against"
        text += ": a tie passes a law." if yes.strength == no.strength else "."
        table.tell(text)
        table.settle_conflict("vote", outcome, (yes if passes else no).seats, text)
        cast = (f"{seat} {answer.args[0]} {_votes(answer)}" for seat, answer in answers.items())
        table.publish(f"{VOTES}{law.slot}", (law.face, outcome, *cast))
        if passes:
            _enact(table, law)
        else:
            discard_law(table, PROPOSED, law)
        table.then(self)

    def weight(self, table: Realm, action: Action) -> float:
        return 1.2 if action.args[0] == "yes" else 1


def _markers(vote: Action) -> int:
    return int(vote.args[1]) if len(vote.args) > 1 else 0


def _votes(vote: Action) -> int:
    return 1 + _markers(vote)


def _ballot(vote: Action) -> str:
    return f"{vote.args[0]} with {counted(_markers(vote), MARKERS)}" if _markers(vote) else vote.args[0]


def _side(name: str, answers: Mapping[str, Action]) -> Side:
    votes = [answer for answer in answers.values() if answer.args[0] == name]
    return Side(name, tuple(vote.seat for vote in votes), sum(map(_votes, votes)))


def _enact(table: Realm, law: Piece) -> None:
    staying = table.row(LAWS)
    if len(staying) == LAWS_IN_A_ROW:
        oldest = staying.pop(0)
        discard_law(table, LAWS, oldest)
        table.tell(f"It pushes {title(oldest.face)} out of force.")
    for slot, one in enumerate(staying, start=1):
        table.change(LAWS, one, one.but(slot=slot))
    table.move(law, PROPOSED, LAWS, law.but(slot=len(staying) + 1))

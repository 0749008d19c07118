"""L2.1 and L8: the order of play."""

from .castles import Collect, MarkerIncome
from .components import CONFLICTS, LAWS_IN_A_ROW, ROUNDS
from .counties import Claim
from .dealing import DealConflicts, DealLaws
from .france import Battle
from .laws import ApplyLaw
from .parliament import Vote
from .placement import Turn
from .realm import LancasterStep, Realm, who
from .scoring import FinalScoring

PHASES = ("placement", "parliament", "laws", "counties", "castles", "conflicts")


def begin_round(table: Realm, number: int) -> None:
    table.publish("round", number)
    table.drop_values("this-round.")
    table.begin(0, f"Round {number}")


class Round(LancasterStep, frozen=True, tag="round"):
    number: int

    def run(self, table: Realm) -> None:
        begin_round(table, self.number)
        if named := table.word("next-start"):  # L8.3
            table.publish("start", named)
            table.publish("next-start", None)
        table.tell(f"{who(table.start_player)} starts round {self.number}.")
        table.then(Phase(PHASES[0]))


class Phase(LancasterStep, frozen=True, tag="phase"):
    """`first` is the seat with which placement resumes after a gap."""

    name: str
    first: str = ""

    def run(self, table: Realm) -> None:
        table.publish("phase", self.name)
        table.begin(1, self.name.capitalize())
        table.then(*self._steps(table))
        later = PHASES[PHASES.index(self.name) + 1 :]
        table.then(Phase(later[0]) if later else EndRound())

    def _steps(self, table: Realm) -> list[LancasterStep]:
        match self.name:
            case "placement":
                return [Turn(self.first or table.start_player)]
            case "parliament":
                return [Vote()]
            case "laws":
                return [ApplyLaw(slot + 1) for slot in range(LAWS_IN_A_ROW)]
            case "counties":
                return [Claim()]
            case "castles":
                return [*map(Collect, table.turn_order), MarkerIncome()]
            case _:
                return [*map(Battle, CONFLICTS)]


class EndRound(LancasterStep, frozen=True, tag="round.end"):
    def run(self, table: Realm) -> None:
        if table.round == ROUNDS:
            table.then(FinalScoring())
            return
        table.publish("phase", "end")
        table.begin(1, "End of the round")
        table.then(DealConflicts(), DealLaws(table.round + 1), Round(table.round + 1))

"""L2.1 and L8: the order of play."""

from tablescribe.kit import Step

from .castles import Collect, MarkerIncome
from .colours import who
from .components import CONFLICTS, LAWS_IN_A_ROW, ROUNDS
from .counties import Claim
from .dealing import DealConflicts, DealLaws
from .france import Battle
from .laws import ApplyLaw
from .parliament import Voting
from .placement import Turn
from .realm import Realm
from .scoring import FinalScoring
from .screens import LiftScreens

PHASES = ("placement", "parliament", "laws", "counties", "castles", "conflicts")


def begin_round(table: Realm, number: int) -> None:
    table.round = number
    table.this_round.clear()
    table.begin(0, f"Round {number}")


class Round(Step[Realm], tag="round"):
    number: int

    def run(self, table: Realm) -> None:
        begin_round(table, self.number)
        if table.next_start:  # L8.3
            table.start, table.next_start = table.next_start, ""
        table.tell(f"{who(table.turn_order[0])} starts round {self.number}.")
        table.then(Phase(PHASES[0]))


class Phase(Step[Realm], tag="phase"):
    """`first` is the seat with which placement resumes after a gap."""

    name: str
    first: str = ""

    def run(self, table: Realm) -> None:
        table.phase = self.name
        table.begin(1, self.name.capitalize())
        match self.name:
            case "placement":
                table.then(Turn(self.first or table.turn_order[0]))
            case "parliament":
                table.then(Voting())
            case "laws":
                table.then(*(ApplyLaw(slot + 1) for slot in range(LAWS_IN_A_ROW)))
            case "counties":
                table.then(Claim())
            case "castles":
                table.then(*map(Collect, table.turn_order), MarkerIncome())
            case "conflicts":
                table.then(*map(Battle, CONFLICTS))
        later = PHASES[PHASES.index(self.name) + 1 :]
        table.then(Phase(later[0]) if later else EndRound())


class EndRound(Step[Realm], tag="round.end"):
    def run(self, table: Realm) -> None:
        if table.round == ROUNDS:
            table.then(LiftScreens(), FinalScoring())
            return
        table.phase = "end"
        table.begin(1, "End of the round")
        table.then(DealConflicts(), DealLaws(table.round + 1), Round(table.round + 1))

"""Hammer of the Scots (Columbia Games), rules 3.0."""

from collections.abc import Iterable, Sequence

from tablescribe.kit import Counts, Evaluation, Game, Listing, Move, Objection, Unasked

from . import components, gaps, odds, repairs, setup, timing, victory
from .battle import Loyalty
from .evaluation import EVALUATION
from .mirroring import FOLLOWINGS
from .outcomes import Win
from .realm import Realm
from .retreat import Arrive
from .reveals import Reveal


class HammerOfTheScots(Game[Realm]):
    id = "hammer-of-the-scots"
    title = "Hammer of the Scots"
    aim = (
        "The side that has more nobles on the map when the scenario ends wins. A side wins sooner by holding"
        " every noble, or by killing the Scottish King or Edward II in battle."
    )
    rules_version = 2
    seat_ids = components.SIDES
    seat_counts = range(2, 3)
    shortcuts = (Win,)
    listings = dict.fromkeys((Realm.hand, Realm.played), repairs.Cards)

    def set_up(self, table: Realm) -> None:
        setup.set_up(table)

    def validate(self, table: Realm) -> None:
        components.validate(table.box, self.box(self.edition))

    def evaluation(self) -> Evaluation[Realm]:
        return EVALUATION

    def out_of_turn(self, table: Realm, move: Move) -> Objection | None:
        return timing.out_of_turn(table, move)

    def ending_rule(self, table: Realm) -> str:
        return victory.rule_won_by(table)

    def winners_on_points(self, table: Realm) -> Sequence[str]:
        return victory.by_count(table) if victory.rule_won_by(table) == "H11.3" else ()

    def unasked(self, table: Realm, move: Move) -> Unasked | None:
        if isinstance(move, Loyalty) and move.names_a_block(table):
            return Unasked()
        return Unasked() if isinstance(move, Reveal | Arrive) and not table.deals_itself else None

    def zone(self, table: Realm, name: str) -> Listing[Realm] | None:
        return repairs.zone(table, name) or super().zone(table, name)

    def counter(self, table: Realm, name: str) -> Counts[Realm] | None:
        special = repairs.COUNTS.get(name)
        return special(table, name) if special else super().counter(table, name)

    def checkable(self, table: Realm) -> Iterable[str]:
        return [*super().checkable(table), *repairs.COUNTS, *FOLLOWINGS, repairs.WINTERED, *table.box.areas]

    odds = staticmethod(odds.odds)
    resume = staticmethod(gaps.resume)
    points = staticmethod(gaps.points)
    survey = staticmethod(gaps.survey)
    end_round = staticmethod(gaps.end_year)

    def forget(self, table: Realm) -> None:
        gaps.clear_the_map(table)
        super().forget(table)
        repairs.account_for_nobles(table)

    def round_in_play(self, table: Realm) -> str:
        return str(table.year)


GAME = HammerOfTheScots()

"""Lancaster, by Matthias Cramer: the base game, for two to five players."""

from collections.abc import Iterable
from random import Random

from tablescribe.kit import Evaluation, Game, Listing, Malformed, Move, Objection, Unasked

from . import gaps, repairs, strays
from .colours import ALLY, is_ally
from .components import check_box
from .evaluation import EVALUATION
from .parliament import Division
from .realm import Realm
from .setup import set_up


class Lancaster(Game[Realm]):
    id = "lancaster"
    title = "Lancaster"
    aim = (
        "The most points after five rounds win. Knights earn them by fighting in France and by meeting the"
        " laws that parliament passes, and a final count rewards knights, castles and noblemen."
    )
    rules_version = 2
    seat_ids = ("red", "blue", "green", "yellow", "purple")
    any_seat_id = True
    seat_counts = range(2, 6)
    shortcuts = (Division,)
    listings = repairs.LISTINGS

    def validate(self, table: Realm) -> None:
        if any(map(is_ally, table.seats)):
            raise Malformed(
                "seats.id", f"A seat's id cannot end in {ALLY}: allies have no seat of their own."
            )
        check_box(table.box, len(table.seats))

    def set_up(self, table: Realm) -> None:
        set_up(table)

    def evaluation(self) -> Evaluation[Realm]:
        return EVALUATION

    def out_of_turn(self, table: Realm, move: Move) -> Objection | None:
        return strays.out_of_turn(table, move)

    def ending_rule(self, table: Realm) -> str:
        return "L2.1"

    def unasked(self, table: Realm, move: Move) -> Unasked | None:
        return strays.unasked(table, move)

    def redeal(self, table: Realm, seat: str, random: Random) -> None:
        for other in table.seats if not table.has_allies else ():
            if other != seat:
                table.gold[other], table.squires[other] = random.randrange(7), random.randrange(7)

    def zone(self, table: Realm, name: str) -> Listing[Realm] | None:
        if name in ("start", "next-start"):
            return (repairs.StartPlayer if name == "start" else repairs.NextStartPlayer)(table, name)
        letter = table.box.county_words().get(name)
        return super().zone(table, table.county[letter].name if letter else name)

    def checkable(self, table: Realm) -> Iterable[str]:
        return (*super().checkable(table), "start", "next-start", *table.box.county_words())

    resume = staticmethod(gaps.resume)
    points = staticmethod(gaps.points)
    survey = staticmethod(gaps.survey)
    end_round = staticmethod(gaps.end_round)

    def forget(self, table: Realm) -> None:
        gaps.clear_the_table(table)
        super().forget(table)

    def round_in_play(self, table: Realm) -> str:
        return f"Round {gaps.round_in_play(table)}"


GAME = Lancaster()

"""Victory by nobles (H11). The death of a king is in `casualties`."""

from tablescribe.kit import Step

from .components import EDWARD, ENEMY, ENGLAND, KING, SCOTLAND, SIDES, WALLACE
from .realm import Realm, named
from .reveals import Locate


def rule_won_by(table: Realm) -> str:
    if KING in table.dead.faces or EDWARD in table.dead.faces:
        return "H11.2"
    return "H11.3" if all(table.nobles[side] for side in SIDES) else "H11.1"


def by_count(table: Realm) -> tuple[str]:
    """H11.3: the side with more nobles, or in a tie Scotland if Wallace is on the map."""
    favoured = SCOTLAND if table.area_of(WALLACE) else ENGLAND
    return (max(SIDES, key=lambda side: (table.noble_count[side], side == favoured)),)


class AllNobles(Step[Realm], tag="victory.all-nobles"):
    def run(self, table: Realm) -> None:
        for side in SIDES:
            if table.nobles[side] and not table.nobles[ENEMY[side]]:
                table.finish((side,), f"{named(side)} wins with every noble on the map.")


class MostNobles(Step[Realm], tag="victory.most-nobles"):
    def run(self, table: Realm) -> None:
        fewer, more = sorted(table.noble_count[side] for side in SIDES)
        if fewer == more:
            table.then(Locate(SCOTLAND, (WALLACE,)), TieBreak())
        else:
            winner = max(SIDES, key=lambda side: table.noble_count[side])
            table.finish((winner,), f"{named(winner)} wins by {more} nobles to {fewer}.")


class TieBreak(Step[Realm], tag="victory.tie"):
    def run(self, table: Realm) -> None:
        if table.area_of(WALLACE):
            table.finish((SCOTLAND,), "The nobles are tied, and Scotland wins since Wallace is on the map.")
        else:
            table.finish((ENGLAND,), "The nobles are tied, and England wins since Wallace is off the map.")

"""Kings: the death of Edward I, and Scotland's one coronation (H12)."""

from collections.abc import Iterator
from typing import Literal

from tablescribe.kit import Move, Objection, Piece, Step, openly, privately

from .components import FRENCH, KING, SCOTLAND, WALLACE
from .hidden import unaccounted
from .nobles import defect
from .pieces import BLOCK
from .realm import Realm, named
from .reveals import Locate

SCONE = "fife"


def succeed_edward(table: Realm) -> None:
    if not table.is_edward_second:
        table.edward = 2
        table.tell("Edward I is dead, and Edward II is king of England.")


def is_throne_empty(table: Realm) -> bool:
    return KING in table.waiting.faces


class Crown(Move, rule="H12.2", public=True, weight=10):
    """Crowns a king in place of an event."""

    claimant: Literal["bruce", "comyn", "balliol"]

    def objections(self, table: Realm) -> Iterator[Objection]:
        if not is_throne_empty(table):
            yield openly.impossible("crown.spent", "H12.2", "Scotland has had its one coronation.")
        elif self.claimant == "balliol":
            if table.year < (first := table.box.numbers.balliol_year):
                text = f"Balliol cannot be crowned before {first}."
                yield openly.illegal("crown.too-early", "H12.4", text, key="numbers.balliol_year")
            if not table.area_of(FRENCH) and FRENCH not in unaccounted(table, SCOTLAND):
                text = "Balliol needs the French Knights on the map."
                yield privately.impossible("crown.no-french", "H12.4", text)
        else:
            if WALLACE not in table.dead.faces:
                text = f"{named(self.claimant)} cannot be crowned while Wallace lives, even in the pool."
                yield openly.illegal("crown.wallace-lives", "H12.3", text)
            is_lost, at_scone = self.claimant in unaccounted(table, SCOTLAND), table.blocks(SCONE, SCOTLAND)
            if not any(one.face == self.claimant or (is_lost and not one.is_known) for one in at_scone):
                text = f"To be crowned, {named(self.claimant)} must be in Fife and on Scotland's side."
                yield privately.illegal("crown.not-in-fife", "H12.3", text)

    def resolve(self, table: Realm) -> None:
        rivals = "comyn" if self.claimant == "bruce" else "bruce"
        deserters = tuple(face for face in table.nobles[SCOTLAND] if table.box.blocks[face].faction == rivals)
        host = FRENCH if self.claimant == "balliol" else self.claimant
        hosts = (host,) if host == FRENCH or table.area_of(host) in ("", SCONE) else ()
        table.then(Locate(SCOTLAND, (*hosts, *deserters)), Coronation(self.claimant, deserters))


class Coronation(Step[Realm], tag="coronation"):
    claimant: str
    deserters: tuple[str, ...]

    def run(self, table: Realm) -> None:
        place = (table.area_of(FRENCH) if self.claimant == "balliol" else "") or SCONE
        if is_throne_empty(table) and (found := table.locate(KING)):
            king = Piece(BLOCK.name, KING, SCOTLAND, (SCOTLAND,), table.box.blocks[KING].steps)
            table.move(found[1], table.waiting, place, king)
        table.king = self.claimant
        table.tell(f"{named(self.claimant)} is crowned King of Scots in {named(place)}.")
        for face in self.deserters:
            if table.side_of(face) == SCOTLAND and (found := table.locate(face)):
                defect(table, *found, "coronation", f"refusing {named(self.claimant)} as king")

"""Kings: the death of Edward I, and Scotland's one coronation (H12)."""

from collections.abc import Iterator

from tablescribe.kit import Objection, Piece

from .components import EDWARD, FRENCH, KING, SCOTLAND, WAITING, WALLACE
from .hidden import unaccounted
from .nobles import defect
from .realm import BLOCK, HammerStep, Realm, fault, impossible, named
from .reveals import Locate

CLAIMANTS = ("bruce", "comyn", "balliol")
SCONE = "fife"


def succeed_edward(table: Realm) -> None:
    if not table.is_edward_second:
        table.keep(EDWARD, 2)
        table.tell("Edward I is dead, and Edward II is king of England.")


def is_throne_empty(table: Realm) -> bool:
    return table.lies_in(WAITING, KING)


def crown_objections(table: Realm, claimant: str) -> Iterator[Objection]:
    if not is_throne_empty(table):
        yield impossible("crown.spent", "H12.2", "Scotland has had its one coronation.", public=True)
    elif claimant == "balliol":
        if table.year < (first := table.box.numbers.balliol_year):
            text = f"Balliol cannot be crowned before {first}."
            yield fault("crown.too-early", "H12.4", text, public=True, key="numbers.balliol_year")
        if not table.area_of(FRENCH) and FRENCH not in unaccounted(table, SCOTLAND):
            yield impossible("crown.no-french", "H12.4", "Balliol needs the French Knights on the map.")
    else:
        if not table.is_dead(WALLACE):
            text = f"{named(claimant)} cannot be crowned while Wallace lives, even in the pool."
            yield fault("crown.wallace-lives", "H12.3", text, public=True)
        is_lost = claimant in unaccounted(table, SCOTLAND)
        if not any(
            block.face == claimant or (is_lost and not block.is_known)
            for block in table.blocks(SCONE, SCOTLAND)
        ):
            text = f"To be crowned, {named(claimant)} must be in Fife and on Scotland's side."
            yield fault("crown.not-in-fife", "H12.3", text)


def crown(table: Realm, claimant: str) -> None:
    rivals = "comyn" if claimant == "bruce" else "bruce"
    deserters = tuple(face for face in table.nobles(SCOTLAND) if table.box.blocks[face].faction == rivals)
    host = FRENCH if claimant == "balliol" else claimant
    hosts = (host,) if host == FRENCH or table.area_of(host) in ("", SCONE) else ()
    table.then(Locate(SCOTLAND, (*hosts, *deserters)), Coronation(claimant, deserters))


class Coronation(HammerStep, frozen=True, tag="coronation"):
    claimant: str
    deserters: tuple[str, ...]

    def run(self, table: Realm) -> None:
        place = (table.area_of(FRENCH) if self.claimant == "balliol" else "") or SCONE
        if is_throne_empty(table) and (found := table.locate(KING)):
            king = Piece(BLOCK, KING, SCOTLAND, (SCOTLAND,), table.box.blocks[KING].steps)
            table.move(found[1], WAITING, place, king)
        table.keep(KING, self.claimant)
        table.tell(f"{named(self.claimant)} is crowned King of Scots in {named(place)}.")
        for face in self.deserters:
            if table.side_of(face) == SCOTLAND and (found := table.locate(face)):
                defect(table, *found, "coronation", f"refusing {named(self.claimant)} as king")

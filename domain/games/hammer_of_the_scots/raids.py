"""Border raids (H8)."""

from collections.abc import Iterator

from tablescribe.kit import Ask, Beat, Objection, Side, Step, openly, privately

from .components import ENGLAND, SCOTLAND
from .hidden import claim, find
from .realm import Realm, named
from .winter import Disband, send_to_pool

RAID = "raid"


class Raid(Step[Realm, Disband], tag="raid"):
    def ask(self, table: Realm) -> Ask | None:
        if table.holds(SCOTLAND, ENGLAND) and len(table.on_map(ENGLAND)) > len(table.nobles[ENGLAND]):
            prompt = "Scots are raiding England, which must disband a block that is not a noble."
            return Ask(ENGLAND, prompt, "H8.1")
        return None

    def run(self, table: Realm) -> None:
        if table.holds(SCOTLAND, ENGLAND):
            text = "The Scots raid England, which has only nobles on the map and loses nothing."
            table.tell(text)
            _chronicle(table, text, losses=0)

    def omission(self, table: Realm) -> Objection:
        return openly.illegal("raid.unpaid", "H8.1", "England must first disband a block for the raid.")

    def objections(self, table: Realm, move: Disband) -> Iterator[Objection]:
        if (face := find(table, ENGLAND, move.block, "H8.1").block.face) in table.box.nobles:
            text = f"{named(face)} is a noble. A raid takes any other block."
            yield privately.illegal("raid.noble", "H8.1", text)

    def resolve(self, table: Realm, move: Disband) -> None:
        area, block = claim(table, find(table, ENGLAND, move.block, "H8.1"))
        table.tell("The Scots raid England.")
        send_to_pool(table, area, block)
        _chronicle(table, f"The raid costs England a block in {named(area)}.", losses=1)


def _chronicle(table: Realm, text: str, losses: int) -> None:
    """A raid is counted in blocks, since their strengths are secret."""
    raiders = Side(SCOTLAND, (SCOTLAND,), len(table.blocks(ENGLAND, SCOTLAND)))
    table.open_conflict(RAID, RAID, ENGLAND, raiders, Side(ENGLAND, (ENGLAND,)))
    table.advance_conflict(RAID, Beat(SCOTLAND, text, amount=losses))
    outcome, winners = ("raided", (SCOTLAND,)) if losses else ("nothing-taken", ())
    table.settle_conflict(RAID, outcome, winners, text, raiders, Side(ENGLAND, (ENGLAND,), losses=losses))

"""Laying out a scenario."""

from tablescribe.kit import EVERYONE, Piece

from .components import SCENARIOS, SIDES
from .pieces import BLOCK
from .realm import Realm, named
from .replacements import Levying
from .sequence import Year, begin_year


def set_up(table: Realm) -> None:
    box, name = table.box, table.scenario
    scenario = box.scenarios["bruce" if name == "bruce" else "braveheart"]
    begin_year(table, scenario.first_year)
    table.last_year = box.numbers.campaign_ends if name == "campaign" else scenario.last_year
    table.edward = 2 if scenario.first_year > box.numbers.edward_dies else 1
    table.deck.fill()

    unplaced = dict(box.blocks)
    for side, area, face in scenario.placements():
        table.add(area, Piece(BLOCK.name, face, side, (side,), unplaced.pop(face).steps))
        if face in box.nobles:
            table.enlist(face, side, "set-up", f"{named(face)} starts on {named(side)}'s side")
    for zone, faces in ((table.waiting, scenario.waiting), (table.dead, scenario.dead)):
        table.add(zone, *(Piece(BLOCK.name, face, unplaced.pop(face).side, EVERYONE) for face in faces))
    for side in SIDES:
        table.pool[side].add(*(face for face, block in unplaced.items() if block.side == side))
        table.move_points[side] = 0

    english, scottish = (len(table.nobles[side]) for side in SIDES)
    table.tell(
        f"{SCENARIOS[name]} begins in {scenario.first_year}, with {english} nobles for England "
        f"and {scottish} for Scotland."
    )
    table.then(Levying(scenario.levy), Year())

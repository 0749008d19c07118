"""Laying out a scenario."""

from tablescribe.kit import EVERYONE, Piece

from .cards import UNDEALT
from .components import DEAD, DECK, EDWARD, SIDES, WAITING
from .realm import BLOCK, MOVES, Realm, named, pool
from .replacements import Levy
from .sequence import Year, begin_year

SCENARIOS = {"braveheart": "Braveheart", "bruce": "The Bruce", "campaign": "The campaign"}


def set_up(table: Realm) -> None:
    box, name = table.box, table.options["scenario"]
    scenario = box.scenarios["bruce" if name == "bruce" else "braveheart"]
    last_year = box.numbers.campaign_ends if name == "campaign" else scenario.last_year
    begin_year(table, scenario.first_year)
    table.keep("last-year", last_year)
    table.keep(EDWARD, 2 if scenario.first_year > box.numbers.edward_dies else 1)
    table.add(DECK, *[UNDEALT] * sum(box.cards.values()))

    unplaced = dict(box.blocks)
    for side, area, face in scenario.placements():
        table.add(area, Piece(BLOCK, face, side, (side,), unplaced.pop(face).steps))
        if face in box.nobles:
            table.enlist(face, side, "set-up", f"{named(face)} starts on {named(side)}'s side")
    for zone, faces in ((WAITING, scenario.waiting), (DEAD, scenario.dead)):
        table.add(zone, *(Piece(BLOCK, face, unplaced.pop(face).side, EVERYONE) for face in faces))
    for side in SIDES:
        pooled = (face for face, block in unplaced.items() if block.side == side)
        table.add(pool(side), *(Piece(BLOCK, face, side, (side,)) for face in pooled))
        table.set_count(MOVES, side, 0, EVERYONE)

    english, scottish = (len(table.nobles(side)) for side in SIDES)
    table.tell(
        f"{SCENARIOS[name]} begins in {scenario.first_year}, with {english} nobles for England "
        f"and {scottish} for Scotland."
    )
    table.then(Levy(scenario.levy), Year())

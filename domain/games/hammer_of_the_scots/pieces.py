"""Blocks and cards, and the words that a line names them by."""

import re
from random import Random
from typing import Annotated, Any

from tablescribe.kit import Kind, Piece, Word

from .components import NORSE, POOL, RETREATING, Box

MOVED, RESERVE = "moved", "reserve"
"""A block's tags."""
AREA_NAMES = {"stirling": "mentieth", "sterling": "mentieth", "menteith": "mentieth", "steward": "lanark"}
BLOCK_NAMES = {"vikings": NORSE, "viking": NORSE, "menteith": "mentieth", "ettrick": "etterick"}
"""What people also call them."""


class Blocks(Kind):
    def dealt(self, table: Any, zone: str, back: Piece, face: str, random: Random) -> Piece | None:
        """Everyone knows which nobles each side has on the map."""
        printed, is_on_map = table.box.blocks[face], zone in table.box.areas or zone == RETREATING
        is_enlisted = is_on_map and printed.type == "noble"
        if (table.side_of(face) if is_enlisted else printed.side) != back.owner:
            return None
        if is_on_map:
            return back.but(face=face, strength=random.randint(1, printed.steps))
        return None if table.side_of(face) else back.but(face=face)


BLOCK = Blocks("block", lambda table: dict.fromkeys(table.box.blocks, 1), owned=True)
CARD = Kind("card", lambda table: table.box.cards, owned=True)


def _vague_blocks(box: Box) -> re.Pattern[str]:
    return re.compile(rf"(\?|{'|'.join(box.blocks)})(@({'|'.join((*box.areas, POOL))}))?(:[1-9])?")


Area = Annotated[str, Word("AREA", lambda table: table.box.areas, lambda _: AREA_NAMES)]
Card = Annotated[str, Word("CARD", CARD.supply)]
Name = Annotated[str, Word("BLOCK", BLOCK.supply, lambda _: BLOCK_NAMES)]
Block = Name | Annotated[str, Word("HIDDEN", lambda table: _vague_blocks(table.box))]
"""`NAME[@AREA][:STRENGTH]`, where NAME may be `?`."""

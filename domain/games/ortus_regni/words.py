"""The words of a line: wider than the rules allow, so that `lord palace mercenary` cites its rule."""

import re
from typing import Annotated

from tablescribe.kit import Seat, Word

from .components import ARMY, BATTLE, COLOURS, EARL_CARDS, FACES, JOUST, PALACE, VIKING, VIKINGS

NUMBER = "[1-9][0-9]{0,3}"
_COLOUR = f"(?:(?:{'|'.join(COLOURS)})-)?"
FIEF = re.compile(f"{_COLOUR}(?:palace|castle-{NUMBER})")
MERCENARY = re.compile(f"{_COLOUR}mercenary-{NUMBER}")
_PLACE = f"{FIEF.pattern}|{MERCENARY.pattern}|courtier"
_SOLDIER = f"(?:(?:{_PLACE}|royal):)?(?:{'|'.join((*EARL_CARDS, *FACES[ARMY]))})"
_FORCE = "|".join((_SOLDIER, MERCENARY.pattern, *FACES[VIKING], VIKINGS))


def _held(seats: tuple[str, ...]) -> tuple[str, ...]:
    return (*EARL_CARDS, *(f"{seat}-{face}" for seat in seats for face in EARL_CARDS))


Card = Annotated[str, Word("CARD", (*EARL_CARDS, PALACE))]
Copies = Annotated[str, Word("COPIES", re.compile(f"(?:{'|'.join(EARL_CARDS)})(?::[0-9]{{1,2}})?"))]
Held = Annotated[str, Word("HELD", lambda table: _held(table.seats))]
ArmyCard = Annotated[str, Word("ARMY", FACES[ARMY])]
VikingCard = Annotated[str, Word("VIKING", FACES[VIKING])]
Result = Annotated[str, Word("RESULT", FACES[BATTLE])]
JoustCard = Annotated[str, Word("JOUST", FACES[JOUST])]
Fief = Annotated[str, Word("FIEF", FIEF)]
Place = Annotated[str, Word("PLACE", re.compile(_PLACE))]
TowerId = Annotated[str, Word("TOWER", re.compile(f"tower-{NUMBER}"))]
Forces = tuple[Annotated[str, Word("FORCE", re.compile(_FORCE))], ...]
Rival = Annotated[Seat, "on {}\N{RIGHT SINGLE QUOTATION MARK}s"]

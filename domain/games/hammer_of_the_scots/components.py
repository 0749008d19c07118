"""The box: the map, blocks, cards and set-ups of an edition, and what follows from them."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from tablescribe.kit import bad_edition

ENGLAND, SCOTLAND = SIDES = ("england", "scotland")
ENEMY = {ENGLAND: SCOTLAND, SCOTLAND: ENGLAND}
EDWARD, WALLACE, KING, MORAY, NORSE, FRENCH = "edward", "wallace", "king", "moray", "norse", "french-knights"
EVENTS = ("herald", "pillage", "sea-move", "truce", "victuals")
POOL, DEAD, WAITING, DECK, RETREATING = "pool", "dead", "waiting", "deck", "retreating"
SCENARIOS = {"braveheart": "Braveheart", "bruce": "The Bruce", "campaign": "The campaign"}

_Id = Annotated[str, Meta(pattern=r"^[a-z][a-z-]{0,30}[a-z]\Z")]
_Card = Annotated[str, Meta(pattern=rf"^([1-9]|{'|'.join(EVENTS)})\Z")]
_Few = Annotated[int, Meta(ge=0, le=30)]
_Some = Annotated[int, Meta(ge=1, le=9)]
_Roll = Annotated[int, Meta(ge=0, le=6)]
_Year = Annotated[int, Meta(ge=1200, le=1500)]


class _Printed(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Numbers(_Printed, frozen=True):
    hand: _Some
    green_border: _Few
    red_border: _Few
    cathedral: _Few
    herald: _Roll
    pillage: _Some
    sea_move: _Some
    victuals: _Some
    rounds: _Some
    loyalty: _Roll
    home_fire: _Roll
    selkirk_steps: _Few
    french_nobles: _Few
    balliol_year: _Year
    edward_dies: _Year
    campaign_ends: _Year


class Area(_Printed, frozen=True):
    limit: _Few
    cathedral: bool
    coastal: bool


class Borders(_Printed, frozen=True):
    green: tuple[str, ...] = ()
    red: tuple[str, ...] = ()


class Block(_Printed, frozen=True):
    side: Literal["england", "scotland", "either"]
    type: Literal["leader", "noble", "knights", "archers", "infantry", "hobelars", "cavalry", "norse"]
    move: Annotated[int, Meta(ge=0, le=4)]
    combat: Annotated[str, Meta(pattern=r"^[A-D][1-6]\Z")]
    steps: _Some
    cross: bool = False
    celtic: bool = False
    faction: Literal["bruce", "comyn", ""] = ""
    homes: tuple[str, ...] = ()


class Scenario(_Printed, frozen=True):
    first_year: _Year
    last_year: _Year
    levy: _Few
    waiting: tuple[str, ...]
    dead: tuple[str, ...]
    england: dict[str, tuple[str, ...]]
    scotland: dict[str, tuple[str, ...]]

    def placements(self) -> Iterator[tuple[str, str, str]]:
        """The side, area and face of each block that starts on the map."""
        for side, areas in ((ENGLAND, self.england), (SCOTLAND, self.scotland)):
            yield from ((side, area, face) for area, faces in areas.items() for face in faces)


class Box(Struct, forbid_unknown_fields=True, dict=True):
    numbers: Numbers
    cards: dict[_Card, _Few]
    areas: Annotated[dict[_Id, Area], Meta(max_length=40)]
    borders: dict[str, Borders]
    blocks: Annotated[dict[_Id, Block], Meta(max_length=80)]
    scenarios: dict[Literal["braveheart", "bruce"], Scenario]

    @cached_property
    def neighbours(self) -> dict[str, dict[str, str]]:
        """For each area, the colour of its border with each neighbour."""
        found: dict[str, dict[str, str]] = {area: {} for area in self.areas}
        for area, borders in self.borders.items():
            for colour, others in (("green", borders.green), ("red", borders.red)):
                for other in others:
                    found[area][other] = found[other][area] = colour
        return found

    @cached_property
    def nobles(self) -> tuple[str, ...]:
        return tuple(sorted(face for face, block in self.blocks.items() if block.type == "noble"))

    @cached_property
    def turncoats(self) -> frozenset[str]:
        """The nobles who can change side: all but Moray."""
        return frozenset(face for face, block in self.blocks.items() if block.side == "either")

    @cached_property
    def celts(self) -> tuple[str, ...]:
        """In the order in which they roll (H6.3)."""
        return tuple(sorted(face for face, block in self.blocks.items() if block.celtic))

    @cached_property
    def norse_ports(self) -> tuple[str, ...]:
        return tuple(name for name, area in self.areas.items() if area.coastal and name != ENGLAND)

    def border_limit(self, colour: str) -> int:
        return self.numbers.red_border if colour == "red" else self.numbers.green_border

    def limit(self, name: str, side: str) -> int:
        """H1.4."""
        area = self.areas[name]
        return area.limit + (self.numbers.cathedral if area.cathedral and side == SCOTLAND else 0)


def validate(box: Box, shipped: Box) -> None:
    """Refuses an edition whose parts do not fit together."""
    if sum(box.cards.values()) < 2 * box.numbers.hand:
        raise bad_edition("cards", "there are too few to deal two hands.")
    for name in box.areas:
        if name in (POOL, DEAD, WAITING, DECK, "nobles", "moves", "winner", EDWARD) or name.startswith(
            (f"{ENGLAND}-", SCOTLAND)
        ):
            raise bad_edition(f"areas.{name}", "that name is taken.")
    for area, borders in box.borders.items():
        others = (*borders.green, *borders.red)
        _require_areas(box, f"borders.{area}", area, *others)
        if area in others:
            raise bad_edition(f"borders.{area}", "an area cannot border itself.")
    for face, block in box.blocks.items():
        _require_areas(box, f"blocks.{face}.homes", *block.homes)
        _validate_block(f"blocks.{face}", block, shipped.blocks.get(face))
    for name, scenario in box.scenarios.items():
        _validate_scenario(box, f"scenarios.{name}", scenario)


def _require_areas(box: Box, key: str, *names: str) -> None:
    for name in names:
        if name not in box.areas:
            raise bad_edition(key, f"there is no area {name!r}.")


def _validate_block(key: str, block: Block, printed: Block | None) -> None:
    if printed and (block.side, block.type == "noble") != (printed.side, printed.type == "noble"):
        raise bad_edition(key, "a block keeps its side, and a noble stays a noble.")
    if not printed and (block.side == "either") != (block.type == "noble"):
        raise bad_edition(key, 'a new noble, and only a noble, has the side "either".')
    if (block.type == "noble") != bool(block.homes):
        raise bad_edition(f"{key}.homes", "a noble needs a home, and no other block has one.")


def _validate_scenario(box: Box, key: str, scenario: Scenario) -> None:
    if scenario.last_year < scenario.first_year:
        raise bad_edition(f"{key}.last_year", "it is before the first year.")
    for side, area, face in scenario.placements():
        _require_areas(box, f"{key}.{side}.{area}", area)
        if face not in box.blocks or box.blocks[face].side == ENEMY[side]:
            raise bad_edition(f"{key}.{side}.{area}", f"{side} has no block {face!r}.")
        if scenario.england.get(area) and scenario.scotland.get(area):
            raise bad_edition(f"{key}.{side}.{area}", "both sides start in this area.")
    for zone, faces in ((WAITING, scenario.waiting), (DEAD, scenario.dead)):
        for face in faces:
            if face not in box.blocks or face in box.turncoats:
                raise bad_edition(f"{key}.{zone}", f"{face!r} is not a block that belongs to one side.")
    used = Counter([*(face for _, _, face in scenario.placements()), *scenario.waiting, *scenario.dead])
    for face in box.blocks:
        if used[face] > 1:
            raise bad_edition(key, f"{face} is placed twice.")
        if face in box.turncoats and not used[face]:
            raise bad_edition(key, f"the noble {face} is not placed.")

"""Movement (H5)."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Annotated

from msgspec import Meta

from tablescribe.kit import (
    UNKNOWN,
    Ask,
    Move,
    Objection,
    Piece,
    Step,
    listed,
    openly,
    per_position,
    privately,
)

from .components import ENEMY, ENGLAND, NORSE, SCOTLAND
from .hidden import UNVERIFIED, Found, claim, find
from .pieces import MOVED, RESERVE, Area, Block
from .realm import Names, Realm, counted, named, sentence

SEA = "sea"
_ROLES = {"": "", "attack": ", attacking", RESERVE: ", as a reserve"}
_COSTS = {
    "H5.1": "Another group needs a move point",
    "H5.5": "Each block that crosses the Anglo-Scottish border needs a move point of its own",
    "H5.9": "The Norse need a move point of their own",
}


class March(Move, verb="move", rule="H5.1"):
    """Moves one block along its whole path."""

    block: Block
    path: Annotated[tuple[Area, ...], Meta(min_length=2), "from {}", "...by way of {}", "to {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["March"]:
        movers = {(area, block.face) for area, block in table.on_map(seat) if MOVED not in block.tags}
        has_points, paths = _has_points(table, seat), dict[tuple[str, int], list[Names]]()
        for area, face in sorted(movers):
            if face == NORSE:
                yield from (March(seat, face, (area, port)) for port in table.box.norse_ports if has_points)
            elif has_points or area in table.groups:
                if (key := (area, _rating(table, face))) not in paths:
                    paths[key] = _paths(table, seat, (area,), key[1])
                yield from [March(seat, face, path) for path in paths[key]]

    def objections(self, table: Realm) -> Iterator[Objection]:
        path = self.path
        block = _marcher(table, self.seat, self.block, path[0]).block
        if MOVED in block.tags:
            text = f"A block moves once in a game turn, and {table.name(block.face)} already did."
            yield (privately if block.is_known else openly).illegal("move.again", "H5.2", text)
        if block.face != NORSE:
            if len(path) > (rating := _rating(table, block.face)):
                yield from _range_objections(table, block, len(path) - 1, rating)
            yield from _way_objections(table, self.seat, path)
        elif len(path) != 2 or path[1] == path[0] or path[1] not in table.box.norse_ports:
            text = "The Norse go by sea to another coastal area, never England. Write just where from and to."
            yield openly.illegal("move.norse", "H5.9", text)
        if not _has_points(table, self.seat) and (rule := _paid_under(table, block, path)):
            text = f"{_COSTS[rule]}, and {named(self.seat)} has none left."
            if table.groups:
                text += f" Blocks in {listed(map(named, table.groups))} may still move within Scotland."
            yield openly.illegal("move.no-points", rule, text)
        if table.is_contested(path[0]) and MOVED not in block.tags:
            yield from _pinning_objections(table, block, path)
        if table.truce:
            yield from _truce_objections(table, self.seat, path)

    def resolve(self, table: Realm) -> None:
        side, path = self.seat, self.path
        origin, block = claim(table, _marcher(table, side, self.block, path[0]))
        by_sea, target = block.face == NORSE, path[-1]
        if rule := _paid_under(table, block, path):
            table.move_points[side] -= 1
        if rule == "H5.1":
            table.groups += (origin,)
        if not by_sea:
            table.borders_crossed += tuple(_border(*step) for step in pairwise(path))
        role = _join_battle(table, side, origin, SEA if by_sea else path[-2], target)
        table.move(block, origin, target, block.but(tags=(MOVED, RESERVE) if role == RESERVE else (MOVED,)))

        way = f" by way of {listed(map(named, path[1:-1]))}" if len(path) > 2 else ""
        route = f"from {named(origin)} to {named(target)}{way}{_ROLES[role]}."
        if by_sea:
            table.announce()
            table.tell(f"The Norse sail {route}")
        else:
            table.veil((side,), March(side, UNKNOWN, path))
            moves = f"{named(side)} moves"
            table.confide((side,), f"{moves} {table.name(block.face)} {route}", f"{moves} a block {route}")
        table.then(Moving(side))

    def weight(self, table: Realm) -> float:
        """Attacks with a strong group, and follows an attack up."""
        origin, target = self.path[0], self.path[-1]
        if not table.holds(ENEMY[self.seat], target):
            return 1.0 if origin == ENGLAND else 0.1
        if table.holds(self.seat, target):
            return 20.0
        enemies = len(table.blocks(target, ENEMY[self.seat]))
        return (sum([block.strength for block in table.blocks(origin, self.seat)]) / (4 * enemies)) ** 3


class Moving(Step[Realm, March], tag="move"):
    """It is asked until the side stops, so that a real table's move too many can be recorded."""

    side: str
    decline_weight = 0.5

    def ask(self, table: Realm) -> Ask:
        points = counted(max(0, table.move_points[self.side]), "move point")
        return Ask(self.side, f"{named(self.side)} moves, with {points} left.", optional=True)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} ends its moves.")
        table.move_points[seat] = 0
        table.this_move.clear()
        for area in {area: None for area, block in table.on_map(seat) if block.tags}:
            table.untag_all(area, MOVED)


@per_position
def _marcher(table: Realm, side: str, word: str, origin: str) -> Found:
    return find(table, side, word, "H5.1", origin, _could_march)


@per_position
def _has_points(table: Realm, side: str) -> bool:
    return table.move_points[side] > 0


def _could_march(_area: str, block: Piece) -> bool:
    return MOVED not in block.tags and block.face != NORSE


def _border(one: str, other: str) -> str:
    return f"{one}/{other}" if one < other else f"{other}/{one}"


def _rating(table: Realm, face: str) -> int:
    blocks = table.box.blocks
    return max(block.move for block in blocks.values()) if face == UNKNOWN else blocks[face].move


def _paths(table: Realm, side: str, path: Names, borders: int) -> list[Names]:
    paths: list[Names] = []
    for area in table.box.neighbours[path[-1]] if borders else ():
        if path[-2:-1] == (area,):  # H5.2
            continue
        paths.append((*path, area))
        if borders > 1 and not _why_stop(table, side, path[-1], area):
            paths += _paths(table, side, paths[-1], borders - 1)
    return paths


def _why_stop(table: Realm, side: str, source: str, area: str) -> str:
    """H5.3."""
    if table.box.neighbours[source].get(area) == "red":
        return "it has crossed a red border"
    if table.holds(ENEMY[side], area):
        return "enemy blocks are there"
    return "it has entered England" if area == ENGLAND else ""


def _range_objections(table: Realm, block: Piece, borders: int, rating: int) -> Iterator[Objection]:
    if borders > rating:
        text = sentence(
            f"{table.name(block.face)} may cross {counted(rating, 'border')} at most, not {borders}."
        )
        key = f"blocks.{block.face}.move" if block.is_known else ""
        yield privately.illegal("move.too-far", "H5.2", text, key=key)
    elif borders == rating and not block.is_known:
        text = f"Only some blocks may cross {borders} borders, and this one is not named."
        yield privately.unverified(UNVERIFIED, "H5.2", text)


@per_position
def _way_objections(table: Realm, side: str, path: Names) -> Iterator[Objection]:
    borders, crossed = len(path) - 1, list(table.borders_crossed)
    for index, (source, area) in enumerate(pairwise(path)):
        colour = table.box.neighbours[source].get(area)
        if colour is None:
            neighbours = listed(map(named, table.box.neighbours[source]))
            text = f"{named(source)} does not border {named(area)}, but {neighbours}. Write the whole path."
            yield openly.illegal("move.not-adjacent", "H5.2", text)
            continue
        if index and area == path[index - 1]:
            text = f"A block may not step straight back to {named(area)}."
            yield openly.illegal("move.back", "H5.2", text)
        if crossed.count(border := _border(source, area)) >= (limit := table.box.border_limit(colour)):
            text = f"The {colour} border of {named(source)} and {named(area)} has already passed its "
            text += f"{counted(limit, 'block')}. Go another way."
            yield openly.illegal("move.border-full", "H5.4", text, key=f"numbers.{colour}_border")
        crossed.append(border)
        if index + 1 < borders and (why := _why_stop(table, side, source, area)):
            yield openly.illegal("move.must-stop", "H5.3", f"The block must stop in {named(area)}: {why}.")


def _paid_under(table: Realm, block: Piece, path: Names) -> str:
    """The rule under which a move costs a point, if it does."""
    if block.face == NORSE:
        return "H5.9"
    if ENGLAND in path:
        return "H5.5"
    return "" if path[0] in table.groups else "H5.1"


def _pinning_objections(table: Realm, block: Piece, path: Names) -> Iterator[Objection]:
    area, enemy = path[0], ENEMY[block.owner]
    attackers = len(table.blocks(area, enemy))
    if sum(MOVED not in one.tags for one in table.blocks(area, block.owner)) <= attackers:
        text = (
            f"The attack on {named(area)} pins {counted(attackers, 'block')}, and only a surplus may leave."
        )
        yield openly.illegal("move.pinned", "H5.8", text)
    if block.face != NORSE and path[1] in table.entered_from[area, enemy]:
        text = f"The attacker came into {named(area)} from {named(path[1])}, so no block may leave that way."
        yield openly.illegal("move.past-attacker", "H5.8", text)


def _truce_objections(table: Realm, side: str, path: Names) -> Iterator[Objection]:
    for area in path[1:]:
        if side == SCOTLAND and area == ENGLAND:
            text = "No Scottish block may enter England during the Truce."
            yield openly.illegal("truce.england", "H4.4", text)
        elif side != table.truce and table.holds(table.truce, area):
            text = f"The Truce bars an attack on {named(area)}. Move to friendly or empty areas."
            yield openly.illegal("truce.attack", "H4.4", text)


def _join_battle(table: Realm, side: str, origin: str, gate: str, area: str) -> str:
    """Notes a block's arrival among enemies, and gives its part in the battle (H5.6, H5.7)."""
    if not table.holds(ENEMY[side], area):
        return ""
    attack = (side, origin, gate)
    if not table.holds(side, area):
        table.main_attack[area] = attack
    if gate != SEA and gate not in table.entered_from[area, side]:
        table.entered_from[area, side] += (gate,)
    return "attack" if table.main_attack[area] == attack else RESERVE

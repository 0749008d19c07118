"""Movement (H5)."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from tablescribe.kit import EVERYONE, UNKNOWN, Action, Objection, Piece, Question, listed

from .components import ENEMY, ENGLAND, NORSE, SCOTLAND
from .hidden import Found, claim, find
from .realm import MOVED, MOVES, RESERVE, HammerStep, Realm, counted, fault, named, unverified

SEA = "sea"
Path = Sequence[str]


def begin(table: Realm, side: str, points: int) -> None:
    table.set_count(MOVES, side, points, EVERYONE)
    table.then(Move(side))


def attacker_of(table: Realm, area: str) -> str:
    """A battle that a `set` line made has Player 1 for its attacker."""
    attack = table.words(f"attack.{area}")
    return attack[0] if attack else table.first_player


def entered_from(table: Realm, area: str, side: str) -> tuple[str, ...]:
    """The neighbours through which a side came into a battle."""
    return table.words(f"attack.{area}.{side}")


class Move(HammerStep, frozen=True, tag="move"):
    """It is asked until the side stops, so that a real table's move too many can be recorded."""

    side: str

    def ask(self, table: Realm) -> Question:
        points = counted(max(0, table.count(MOVES, self.side)), "move point")
        return Question(
            (self.side,), ("move",), f"{named(self.side)} moves, with {points} left.", "H5.1", True
        )

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        has_points, groups = table.count(MOVES, seat) > 0, table.words("move.groups")
        movers = {(area, block.face) for area, block in table.on_map(seat) if MOVED not in block.tags}
        for area, face in sorted(movers):
            if face == NORSE:
                yield from (Action(seat, "move", (face, area, port)) for port in table.box.norse_ports)
            elif has_points or area in groups:
                for path in _paths(table, seat, (area,), _rating(table, face)):
                    yield Action(seat, "move", (face, *path))

    def _find(self, table: Realm, action: Action) -> Found | Objection:
        word, origin = action.args[:2]
        return find(table, self.side, word, "H5.1", origin, _could_march)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        found, path = self._find(table, action), action.args[1:]
        if isinstance(found, Objection):
            yield found
            return
        block = found.block
        if MOVED in block.tags:
            text = f"A block moves once in a game turn, and {table.name(block.face)} already did."
            yield fault("move.again", "H5.2", text, public=block.face == UNKNOWN)
        if block.face == NORSE:
            yield from _voyage_objections(table, path)
        else:
            yield from _march_objections(table, block, path)
        yield from _cost_objections(table, block, path)
        if table.is_contested(path[0]):
            yield from _pinning_objections(table, block, path)
        if truce := table.word("turn.truce"):
            yield from _truce_objections(table, self.side, truce, path)

    def resolve(self, table: Realm, action: Action) -> None:
        side, path = self.side, action.args[1:]
        origin, block = claim(table, self._find(table, action))
        by_sea, target = block.face == NORSE, path[-1]
        rule = _paid_under(table, block, path)
        if rule:
            table.gain(MOVES, side, -1)
        if rule == "H5.1":
            table.append("move.groups", origin)
        if not by_sea:
            table.append("move.borders", *(_border(*step) for step in pairwise(path)))
        role = _join_battle(table, side, origin, SEA if by_sea else path[-2], target)
        table.move(block, origin, target, block.but(tags=(MOVED, RESERVE) if role == RESERVE else (MOVED,)))

        way = f" by way of {listed(map(named, path[1:-1]))}" if len(path) > 2 else ""
        route = f"from {named(origin)} to {named(target)}{way}{_ROLES[role]}."
        if by_sea:
            table.announce()
            table.tell(f"The Norse sail {route}")
        else:
            table.veil(action, (side,), (UNKNOWN, *path))
            who = named(side)
            table.confide(
                (side,), f"{who} moves {table.name(block.face)} {route}", f"{who} moves a block {route}"
            )
        table.then(self)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} ends its moves.")
        table.set_count(MOVES, seat, 0, EVERYONE)
        table.drop_values("move.")
        for area in {area: None for area, block in table.on_map(seat) if block.tags}:
            table.untag(area, MOVED)

    def weight(self, table: Realm, action: Action) -> float:
        """Attacks with a strong group, and follows an attack up."""
        if action.verb != "move":
            return 0.5
        origin, target = action.args[1], action.args[-1]
        enemies, friends = (len(table.blocks(target, side)) for side in (ENEMY[self.side], self.side))
        if not enemies:
            return 1.0 if origin == ENGLAND else 0.1
        if friends:
            return 20.0
        strength = sum(block.strength for block in table.blocks(origin, self.side))
        return (strength / (4 * enemies)) ** 3


_ROLES = {"": "", "attack": ", attacking", RESERVE: ", as a reserve"}


def _could_march(_area: str, block: Piece) -> bool:
    return MOVED not in block.tags and block.face != NORSE


def _border(one: str, other: str) -> str:
    return f"{one}/{other}" if one < other else f"{other}/{one}"


def _rating(table: Realm, face: str) -> int:
    blocks = table.box.blocks
    return max(block.move for block in blocks.values()) if face == UNKNOWN else blocks[face].move


def _paths(table: Realm, side: str, path: tuple[str, ...], borders: int) -> Iterator[tuple[str, ...]]:
    for area in table.box.neighbours[path[-1]] if borders else ():
        yield (*path, area)
        if not _why_stop(table, side, path[-1], area):
            yield from _paths(table, side, (*path, area), borders - 1)


def _why_stop(table: Realm, side: str, source: str, area: str) -> str:
    """H5.3."""
    if table.box.neighbours[source].get(area) == "red":
        return "it has crossed a red border"
    if table.holds(ENEMY[side], area):
        return "enemy blocks are there"
    return "it has entered England" if area == ENGLAND else ""


def _march_objections(table: Realm, block: Piece, path: Path) -> Iterator[Objection]:
    borders, rating = len(path) - 1, _rating(table, block.face)
    if borders > rating:
        text = f"{table.name(block.face)} may cross {counted(rating, 'border')} at most, not {borders}."
        yield fault("move.too-far", "H5.2", text, key=f"blocks.{block.face}.move" if block.is_known else "")
    elif borders == rating and not block.is_known:
        yield unverified("H5.2", f"Only some blocks may cross {borders} borders, and this one is not named.")
    crossed = list(table.words("move.borders"))
    for index, (source, area) in enumerate(pairwise(path)):
        colour = table.box.neighbours[source].get(area)
        if colour is None:
            neighbours = listed(map(named, table.box.neighbours[source]))
            text = f"{named(source)} does not border {named(area)}, but {neighbours}. Write the whole path."
            yield fault("move.not-adjacent", "H5.2", text, public=True)
            continue
        if index and area == path[index - 1]:
            text = f"A block may not step straight back to {named(area)}."
            yield fault("move.back", "H5.2", text, public=True)
        if crossed.count(_border(source, area)) >= (limit := table.box.border_limit(colour)):
            text = f"The {colour} border of {named(source)} and {named(area)} has already passed its "
            text += f"{counted(limit, 'block')}. Go another way."
            yield fault("move.border-full", "H5.4", text, public=True, key=f"numbers.{colour}_border")
        crossed.append(_border(source, area))
        if index + 1 < borders and (why := _why_stop(table, block.owner, source, area)):
            yield fault(
                "move.must-stop", "H5.3", f"The block must stop in {named(area)}: {why}.", public=True
            )


def _voyage_objections(table: Realm, path: Path) -> Iterator[Objection]:
    if len(path) != 2 or path[1] == path[0] or path[1] not in table.box.norse_ports:
        text = "The Norse go by sea to another coastal area, never England. Write just where from and to."
        yield fault("move.norse", "H5.9", text, public=True)


def _paid_under(table: Realm, block: Piece, path: Path) -> str:
    """The rule under which a move costs a point, if it does."""
    if block.face == NORSE:
        return "H5.9"
    if ENGLAND in path:
        return "H5.5"
    return "" if path[0] in table.words("move.groups") else "H5.1"


_COSTS = {
    "H5.1": "Another group needs a move point",
    "H5.5": "Each block that crosses the Anglo-Scottish border needs a move point of its own",
    "H5.9": "The Norse need a move point of their own",
}


def _cost_objections(table: Realm, block: Piece, path: Path) -> Iterator[Objection]:
    if table.count(MOVES, block.owner) <= 0 and (rule := _paid_under(table, block, path)):
        text = f"{_COSTS[rule]}, and {named(block.owner)} has none left."
        if groups := table.words("move.groups"):
            text += f" Blocks in {listed(map(named, groups))} may still move within Scotland."
        yield fault("move.no-points", rule, text, public=True)


def _pinning_objections(table: Realm, block: Piece, path: Path) -> Iterator[Objection]:
    area, enemy = path[0], ENEMY[block.owner]
    if MOVED in block.tags:
        return
    attackers = len(table.blocks(area, enemy))
    if sum(MOVED not in one.tags for one in table.blocks(area, block.owner)) <= attackers:
        text = (
            f"The attack on {named(area)} pins {counted(attackers, 'block')}, and only a surplus may leave."
        )
        yield fault("move.pinned", "H5.8", text, public=True)
    if block.face != NORSE and path[1] in entered_from(table, area, enemy):
        text = f"The attacker came into {named(area)} from {named(path[1])}, so no block may leave that way."
        yield fault("move.past-attacker", "H5.8", text, public=True)


def _truce_objections(table: Realm, side: str, caller: str, path: Path) -> Iterator[Objection]:
    for area in path[1:]:
        if side == SCOTLAND and area == ENGLAND:
            yield fault(
                "truce.england", "H4.4", "No Scottish block may enter England during the Truce.", True
            )
        elif side != caller and table.holds(caller, area):
            text = f"The Truce bars an attack on {named(area)}. Move to friendly or empty areas."
            yield fault("truce.attack", "H4.4", text, public=True)


def _join_battle(table: Realm, side: str, origin: str, gate: str, area: str) -> str:
    """Notes a block's arrival among enemies, and gives its part in the battle (H5.6, H5.7)."""
    if not table.holds(ENEMY[side], area):
        return ""
    attack = (side, origin, gate)
    if not table.holds(side, area):
        table.keep(f"attack.{area}", attack)
    if gate != SEA and gate not in entered_from(table, area, side):
        table.append(f"attack.{area}.{side}", gate)
    return "attack" if table.words(f"attack.{area}") == attack else RESERVE

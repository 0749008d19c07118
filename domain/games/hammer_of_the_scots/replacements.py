"""Winter: the French, replacement points and the feudal levy (H10)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from tablescribe import kit
from tablescribe.kit import (
    CHANCE,
    UNKNOWN,
    Ask,
    Draw,
    Move,
    Objection,
    Piece,
    Step,
    listed,
    openly,
    privately,
)

from . import hidden
from .components import ENGLAND, FRENCH, NORSE, SCOTLAND
from .hidden import Found, claim, find
from .pieces import Area, Block, Name
from .realm import Realm, a_block, counted, named, sentence
from .winter import WINTERING_TYPES

_SPENDING_RULE = {SCOTLAND: "H10.3", ENGLAND: "H10.4"}
SEAFARERS = (NORSE, FRENCH)


class FrenchArrive(Step[Realm], tag="winter.french"):
    def run(self, table: Realm) -> None:
        if len(table.nobles[SCOTLAND]) >= table.box.numbers.french_nobles and FRENCH in table.waiting.faces:
            table.waiting.give(FRENCH, to=table.pool[SCOTLAND])
            table.tell("France comes to Scotland's aid: the French Knights enter its pool.")


def _pool_faces(table: Realm, side: str) -> list[str]:
    """Every block that a draw could show."""
    faces = table.pool[side].faces
    if UNKNOWN not in faces:
        return faces
    lost = (face for face in hidden.unaccounted(table, side) if face not in table.box.nobles)
    return [*(face for face in faces if face != UNKNOWN), *lost]


def _draw(table: Realm, side: str, rule: str, candidates: list[str], count: int) -> Draw:
    faces = tuple(face for face, block in table.box.blocks.items() if block.side == side)
    return Draw(rule, tuple(candidates), count, faces, hidden=True, unique=True)


def _find_in_pool(table: Realm, side: str, face: str, rule: str) -> Found:
    try:
        # A noble who comes back is always named, as he changes the public count.
        return find(
            table, side, face, rule, table.pool[side].name, lambda _, one: one.face not in table.box.nobles
        )
    except kit.Refused:
        text = f"{named(side)}'s pool has no {'block' if face == UNKNOWN else named(face)} left to draw."
        raise hidden.refusal("chance.unavailable", rule, text) from None


def _bring_on(table: Realm, found: Found, area: str, at_full_strength: bool) -> Piece:
    zone, block = claim(table, found)
    if not at_full_strength:
        fresh = block.but(strength=1)
    elif block.is_known:
        fresh = block.but(strength=table.box.blocks[block.face].steps)
    else:
        fresh = block.but(secrets=(hidden.FULL,))
    if block.face in table.box.nobles:
        table.enlist(block.face, block.owner, "recruiting", f"{named(block.face)} returns from the pool")
    return table.move(block, zone, area, fresh)


def _points_left(table: Realm, area: str, side: str) -> int:
    return table.box.limit(area, side) - table.points_spent_in.count(area)


def _overspending(table: Realm, area: str, side: str) -> Iterator[Objection]:
    if _points_left(table, area, side) <= 0:
        points = counted(table.box.limit(area, side), "replacement point")
        text = f"{named(area)} yields {points} and has none left. Points are spent where they are raised."
        yield openly.illegal("build.no-points", "H10.2", text, key=f"areas.{area}")


class Build(Move, rule="H10.2", reads="Build up"):
    """Spends a replacement point on one step."""

    block: Block

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Build"]:
        return (Build(seat, word) for word in hidden.words_on_map(table, seat))

    def objections(self, table: Realm) -> Iterator[Objection]:
        (area, block, _), rule = self._find(table), _SPENDING_RULE[self.seat]
        yield from _overspending(table, area, self.seat)
        if (
            self.seat == ENGLAND
            and block.is_known
            and table.box.blocks[block.face].type not in WINTERING_TYPES
        ):
            text = f"England builds up only infantry and nobles, not {table.name(block.face)}."
            yield privately.illegal("build.type", rule, text)
        yield from hidden.overfed(table, block, rule)
        if not hidden.is_full(table, block) and not hidden.is_plain(block):
            text = "The record does not know whether this block can take another step."
            yield privately.unverified(hidden.UNVERIFIED, rule, text)

    def resolve(self, table: Realm) -> None:
        side, found = self.seat, self._find(table)
        block, where = hidden.change_strength(table, found, 1), named(found.area)
        gain = f"{table.does(block.face, 'rise')} to {block.strength}" if block.strength else ""
        text = f"{gain or table.does(block.face, 'gain') + ' a step'} in {where}."
        table.confide((side,), text, f"{sentence(a_block(side))} gains a step in {where}.")
        table.veil((side,), Build(side, hidden.somebody_in(found.area)))
        table.points_spent_in += (found.area,)

    def _find(self, table: Realm) -> Found:
        side, rule = self.seat, _SPENDING_RULE[self.seat]
        return find(table, side, self.block, rule, prefer=lambda area, _: _points_left(table, area, side) > 0)


class Recruit(Move, rule="H10.3"):
    """Spends a replacement point on a draw from the pool."""

    area: Annotated[Area, "in {}"]
    drawn: kit.Outcome[Name | kit.Unknown] = ""

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> list["Recruit"]:
        return [Recruit(seat, area) for area in table.box.areas if table.is_friendly(area, SCOTLAND)]

    def objections(self, table: Realm) -> Iterator[Objection]:
        area = self.area
        if not table.is_friendly(area, SCOTLAND):
            text = f"Only an area that Scottish blocks hold yields points, and {named(area)} is not one."
            yield openly.illegal("recruit.not-friendly", "H10.2", text)
        else:
            yield from _overspending(table, area, SCOTLAND)
            if len(table.pieces(area)) >= (limit := table.box.limit(area, SCOTLAND)):
                text = (
                    f"{named(area)} is at its limit of {counted(limit, 'block')}, so none can be drawn there."
                )
                yield openly.illegal("recruit.full", "H10.3", text, key=f"areas.{area}")
        if not table.pool[SCOTLAND]:
            yield openly.impossible("recruit.empty", "H10.3", "Scotland's pool is empty.")
        elif not self._drawable(table):
            text = f"The pool holds only blocks that come by sea, and {named(area)} is inland."
            yield privately.illegal("recruit.inland", "H10.3", text)

    def draws(self, table: Realm) -> list[Draw]:
        return [_draw(table, SCOTLAND, "H10.3", self._drawable(table) or _pool_faces(table, SCOTLAND), 1)]

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if not self.drawn:
            raise hidden.refusal(
                "chance.count", "H10.3", "Write the block that was drawn: `= BLOCK`, or `= ?`."
            )
        _find_in_pool(table, SCOTLAND, self.drawn, "H10.3")
        if self.drawn in SEAFARERS and not table.box.areas[self.area].coastal:
            text = f"{sentence(table.name(self.drawn))} cannot be drawn inland, in {named(self.area)}."
            yield privately.illegal("recruit.seafarer", "H10.3", f"{text} Draw among the others.")

    def resolve(self, table: Realm) -> None:
        block = _bring_on(table, _find_in_pool(table, SCOTLAND, self.drawn, "H10.3"), self.area, False)
        text = f"Scotland recruits {table.name(block.face)} in {named(self.area)}."
        if block.face in table.box.nobles:
            table.announce()
            table.tell(text)
        else:
            table.veil((SCOTLAND,), Recruit(SCOTLAND, self.area, UNKNOWN))
            table.confide((SCOTLAND,), text, f"Scotland recruits a block in {named(self.area)}.")
        table.points_spent_in += (self.area,)

    def _drawable(self, table: Realm) -> list[str]:
        is_coastal = table.box.areas[self.area].coastal
        return [face for face in _pool_faces(table, SCOTLAND) if is_coastal or face not in SEAFARERS]


class Building(Step[Realm, Build | Recruit], tag="winter.build"):
    side: str
    decline_weight = 0.01

    def ask(self, table: Realm) -> Ask:
        prompt = f"{named(self.side)} spends its replacement points."
        moves = (Build, Recruit) if self.side == SCOTLAND else (Build,)
        return Ask(self.side, prompt, _SPENDING_RULE[self.side], optional=True, moves=moves)

    def resolve(self, table: Realm, move: Build | Recruit) -> None:
        move.resolve(table)
        table.then(self)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} ends its replacements.")
        table.points_spent_in = ()


class Levy(Move, rule="H10.5", chance=True):
    """Draws English blocks into England."""

    blocks: kit.Outcome[tuple[Name | kit.Unknown, ...]] = ()

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if len(self.blocks) != (size := draws[0].count):
            text = f"This levy is {counted(size, 'block')}, not {len(self.blocks)}."
            yield openly.illegal("levy.count", "H10.5", text)
        yield from self._raise(table.trial())

    def resolve(self, table: Realm) -> None:
        self._raise(table)
        table.veil((ENGLAND,), Levy(CHANCE, (UNKNOWN,) * len(self.blocks)))
        plain = f"England levies {counted(len(self.blocks), 'block')}."
        names = f"England levies {listed(map(table.name, self.blocks))}."
        table.confide((ENGLAND,), plain if set(self.blocks) <= {UNKNOWN} else names, plain)

    def _raise(self, table: Realm) -> list[Objection]:
        """Draws the blocks, named ones first, and gives what is wrong with any."""
        objections: list[Objection] = []
        for face in sorted(self.blocks, reverse=True):
            with hidden.noting(objections):
                _bring_on(table, _find_in_pool(table, ENGLAND, face, "H10.5"), ENGLAND, at_full_strength=True)
        return objections


class Levying(Step[Realm, Levy], tag="levy"):
    """The set-up says how many come in the first levy. Later ones take half the pool."""

    opening: int | None = None

    def _size(self, table: Realm) -> int:
        pooled = len(table.pool[ENGLAND])
        return (pooled + 1) // 2 if self.opening is None else min(pooled, self.opening)

    def ask(self, table: Realm) -> Ask | None:
        if table.edwards_camp or not (size := self._size(table)):
            return None
        return Ask(CHANCE, f"Draw {counted(size, 'block')} from England's pool.")

    def run(self, table: Realm) -> None:
        if table.edwards_camp:
            table.tell("With Edward in Scotland, there is no feudal levy.")

    def draws(self, table: Realm, move: Levy) -> list[Draw]:
        return [_draw(table, ENGLAND, "H10.5", _pool_faces(table, ENGLAND), self._size(table))]

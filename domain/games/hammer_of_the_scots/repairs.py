"""What `check` and `set` lines can name and do, beyond what the table's declarations give."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain

from tablescribe import kit
from tablescribe.kit import (
    CORRECTION,
    EVERYONE,
    UNKNOWN,
    Counts,
    Listing,
    Piece,
    Pile,
    Refused,
    cannot_repair,
)

from . import retreat
from .components import DEAD, EDWARD, ENEMY, ENGLAND, SIDES, WAITING
from .hidden import claim, find, unaccounted
from .mirroring import FOLLOWINGS, mirrored
from .pieces import AREA_NAMES, BLOCK_NAMES
from .realm import Realm, named
from .sequence import is_winter

UNSEEN = {f"{side}{UNKNOWN}": side for side in SIDES}
"""The word for an unknown block of each side."""
WINTERED = "edward-wintered"


class Cards(Pile[Realm]):
    """Any card can be set, even one too many. Those that were played lie in the order of the turns."""

    def most(self) -> int | None:
        return None if self.is_open else len(self)

    def correct(self, words: Sequence[str]) -> None:
        deck = self.table.deck
        self.give_all(to=deck)
        if len(words) > len(deck):
            raise cannot_repair("The deck does not have so many cards.")
        for turn, face in enumerate(words, 1):
            self.table.move(deck.piece(), deck, self, self.piece(face).but(slot=turn if self.is_open else 0))


class NobleCount(Counts[Realm]):
    def correct(self, seat: str, value: int) -> None:
        raise cannot_repair("The count follows from the blocks. Write `set england-nobles NOBLE...`.")


class Edward(Counts[Realm]):
    def __iter__(self) -> Iterator[str]:
        yield ENGLAND

    def __getitem__(self, seat: str) -> int:
        return self.table.edward if seat == ENGLAND else 0

    def correct(self, seat: str, value: int) -> None:
        if seat != ENGLAND or value not in (1, 2):
            raise cannot_repair("Write `set edward england 1` for Edward I, or `2` for Edward II.")
        self.table.edward = value


COUNTS: dict[str, type[Counts[Realm]]] = {"nobles": NobleCount, EDWARD: Edward}


def zone(table: Realm, name: str) -> Listing[Realm] | None:
    name = name if name in table.box.areas else AREA_NAMES.get(name, name)
    if name in table.box.areas or name in (DEAD, WAITING) or _pool_of(table, name):
        return Blocks(table, name)
    if name == WINTERED:
        return Wintered(table, name)
    return Following(table, name) if name in FOLLOWINGS else None


def _pool_of(table: Realm, zone: str) -> str:
    return next((pool.key for pool in table.pool if pool.name == zone), "")


class Wintered(Listing[Realm]):
    """The last year in which Edward I wintered in Scotland."""

    def read(self) -> Sequence[str]:
        return [year for year in self.choices() if int(year) == self.table.edwards_last_winter]

    def choices(self) -> Iterable[str]:
        return [str(self.table.year - 1), *([str(self.table.year)] if is_winter(self.table) else [])]

    def most(self) -> int:
        return 1

    def correct(self, words: Sequence[str]) -> None:
        table = self.table
        if len(words) > 1 or not set(words) <= set(self.choices()):
            raise cannot_repair(f"Write {kit.listed([*self.choices(), 'no year'], 'or')}: no other matters.")
        table.edwards_last_winter = int(words[0]) if words else 0
        table.edwards_camp = UNKNOWN if table.edwards_last_winter == table.year else ""


class Blocks(Listing[Realm]):
    """An area, a pool, or the dead or waiting blocks."""

    @property
    def is_open(self) -> bool:
        return self.name in (DEAD, WAITING, *FOLLOWINGS)

    @property
    def is_on_map(self) -> bool:
        return self.name in self.table.box.areas

    def seen_from_outside(self) -> None:
        """One line would not say where a block came from, so `mirrored` gives all that it takes."""

    def read(self) -> Sequence[str]:
        blocks = [*self.table.pieces(self.name), *retreat.on_the_way(self.table, self.name)]
        return [self._word(block) for block in blocks]

    def _word(self, block: Piece) -> str:
        if not self.is_on_map:
            return block.face
        face = block.face if block.is_known else block.owner + UNKNOWN
        return f"{face}:{block.strength}" if block.strength else face

    def choices(self) -> Iterable[str]:
        table, printed = self.table, self.table.box.blocks
        if not self.is_on_map:
            is_dead = self.name == DEAD
            return [
                face for face, one in printed.items() if (one.cross and is_dead) or face in table.late_comers
            ]
        sides = sorted(SIDES, key=lambda side: not any(one.is_known for _, one in table.on_map(side)))
        free = (sorted((*unaccounted(table, side), *table.pool[side].faces)) for side in sides)
        faces = [face for face in chain(table.faces(self.name), *free) if face != UNKNOWN]
        strengths = (f"{face}:{n}" for face in faces for n in (*range(printed[face].steps, 0, -1), UNKNOWN))
        return [*UNSEEN, *strengths]

    def spell(self, word: str) -> str:
        face, colon, strength = word.partition(":")
        blocks = self.table.box.blocks
        face = face if face in blocks else BLOCK_NAMES.get(face, face)
        if face not in (UNKNOWN, *UNSEEN, *blocks):
            raise kit.unknown_word("block", face, [*blocks, *UNSEEN])
        if colon and (len(strength) != 1 or strength not in "123456789?"):
            text = f"{kit.quoted(word)} needs a strength from 1 to 9, as in `{face}:2`."
            raise kit.Malformed("line.shape", text)
        return face + colon + strength

    def correct(self, words: Sequence[str]) -> None:
        faces = Counter(word.partition(":")[0] for word in words)
        if twice := next((face for face, n in faces.items() if n > 1 and not face.endswith(UNKNOWN)), ""):
            raise cannot_repair(f"There is only one {named(twice)}.")
        retreat.arrive(self.table)
        with mirrored(self.table, self.name):
            self._restate([(face, strength) for face, _, strength in (word.partition(":") for word in words)])

    def _restate(self, blocks: Sequence[tuple[str, str]]) -> None:
        """A block that is pushed out goes to its pool. A noble waits off the map until he is placed."""
        table, name = self.table, self.name
        placed = [self._fetch(face, strength) for face, strength in blocks if not face.endswith(UNKNOWN)]
        others = list((Counter(table.pieces(name)) - Counter(placed)).elements())
        unnamed = [(face, strength) for face, strength in blocks if face.endswith(UNKNOWN)]
        if unnamed and name in (DEAD, WAITING):
            raise cannot_repair("Everyone sees these blocks, so name them.")
        owners = [UNSEEN.get(face) or self._whose(placed, others, len(unnamed)) for face, _ in unnamed]
        # An unknown block may be any that was here or in the pool, at any strength.
        others = [_forget(table, name, one) if one.owner in owners else one for one in others]
        for side in dict.fromkeys(owners) if self.is_on_map else ():
            for block in table.pool[side]:
                _forget(table, table.pool[side].name, block)
        for side, (_, strength) in zip(owners, unnamed, strict=True):
            here = [one for one in others if one.owner == side and not one.is_known]
            block = others.pop(others.index(here[0])) if here else self._fetch_unknown(side)
            table.change(name, block, block.but(strength=_steps(strength) if self.is_on_map else 0))
        for block in others:
            self._push_out(block)

    def _whose(self, placed: Sequence[Piece], others: Sequence[Piece], count: int) -> str:
        """The side that a bare "?" means, by the best evidence that there is."""
        evidence = (
            [side] if (side := _pool_of(self.table, self.name)) else [],
            [block.owner for block in placed],
            [block.owner for block in others if not block.is_known],
            [side for side in SIDES if self.table.is_unseen(side)],
            [block.owner for block in others if len(others) >= count],
        )
        if sides := next((sides for sides in evidence if len(set(sides)) == 1), None):
            return sides[0]
        raise cannot_repair(
            f"Whose blocks are in {named(self.name)}? Write `england?` or `scotland?` for each."
        )

    def _push_out(self, block: Piece) -> None:
        table, name = self.table, self.name
        if block.face in table.box.turncoats and self.is_on_map and table.is_unseen(block.owner):
            block = _forget(table, name, block)  # He may be any unknown block, here or yet to be set.
        if not _pool_of(table, name) and block.face not in table.box.turncoats:
            _place(table, name, block, table.pool[block.owner].name)
        elif name != WAITING:
            _place(table, name, block, WAITING)

    def _fetch_unknown(self, side: str) -> Piece:
        pool = self.table.pool[side]
        if self.name == pool.name or UNKNOWN not in pool.faces:
            text = f"{named(side)} has no block to spare. First set its nobles, or take a block off the map."
            raise cannot_repair(text)
        return _place(self.table, pool.name, next(one for one in pool if not one.is_known), self.name)

    def _fetch(self, face: str, strength: str) -> Piece:
        table, name, printed = self.table, self.name, self.table.box.blocks[face]
        if _steps(strength) > printed.steps:
            raise cannot_repair(f"{named(face)} has {printed.steps} steps at most.")
        source, block = table.locate(face) or self._identify(face)
        if (side := _pool_of(table, name)) and (block.owner != side or face in table.box.turncoats):
            raise cannot_repair(
                f"{named(face)} does not belong in {named(block.owner)}'s pool, or any other."
            )
        if source != name:
            block = _place(table, source, block, name)
        if not self.is_on_map:
            return block
        before = block.strength if source in table.box.areas else printed.steps
        return table.change(name, block, block.but(strength=_steps(strength) if strength else before))

    def _identify(self, face: str) -> tuple[str, Piece]:
        """An unknown block becomes this one: here if it can, or else in the pool, or where it must be."""
        table = self.table
        side = table.side_of(face) or table.box.blocks[face].side
        for place in (self.name, table.pool[side].name, ""):
            with suppress(Refused):
                return claim(table, find(table, side, face, "", place))
        raise cannot_repair(f"The record does not know where {named(face)} is. Set the area that holds it.")


class Following(Blocks):
    """A side's nobles."""

    def read(self) -> Sequence[str]:
        return self.table.nobles[FOLLOWINGS[self.name]]

    def choices(self) -> Iterable[str]:
        box, enemy = self.table.box, ENEMY[FOLLOWINGS[self.name]]
        return [face for face in box.nobles if box.blocks[face].side != enemy]

    def _restate(self, blocks: Sequence[tuple[str, str]]) -> None:
        """The nobles named join this side where they stand, and its others join the enemy."""
        table, side, faces = self.table, FOLLOWINGS[self.name], [face for face, _ in blocks]
        for face in faces:
            if face not in self.choices() or face in table.dead.faces:
                raise cannot_repair(f"{named(face)} cannot be made one of {named(side)}'s nobles.")
        for face in self.choices():
            before = table.side_of(face)
            if face not in table.box.turncoats:
                self._count(face, side if face in faces else "")
            elif (owner := side if face in faces else ENEMY[side] if before == side else before) != before:
                place, noble = table.locate(face) or self._identify(face)
                face_kept = noble.face if place != table.pool[before].name else UNKNOWN
                seen_by = noble.seen_by if noble.seen_by == EVERYONE else (owner,)
                turned = table.change(place, noble, noble.but(face=face_kept, owner=owner, seen_by=seen_by))
                if _pool_of(table, place):
                    table.move(turned, place, table.pool[owner])
                table.enlist(face, owner if before else "", *CORRECTION)
        for one in SIDES:  # After a standing, the count has run ahead of the names.
            table.noble_count.score(one, len(table.nobles[one]) - table.noble_count[one], *CORRECTION)

    def _count(self, face: str, side: str) -> None:
        """Moray is on the map or in the pool as this line says, unless the record has him on the map."""
        table = self.table
        if side and (found := table.locate(face)) and _pool_of(table, found[0]):
            table.change(*found, found[1].but(face=UNKNOWN))
        if not table.locate(face):
            table.enlist(face, side, *CORRECTION)
            account_for_nobles(table)


def account_for_nobles(table: Realm) -> None:
    """A noble who is on neither side, and is not dead, can only be in his pool."""
    for face in table.box.nobles:
        if not table.side_of(face) and not table.locate(face):
            pool = table.pool[table.box.blocks[face].side]
            if UNKNOWN in pool.faces:
                table.change(pool, pool.piece(), pool.piece(face))


def _steps(strength: str) -> int:
    return int(strength) if strength.isdigit() else 0


def _forget(table: Realm, zone: str, block: Piece) -> Piece:
    """A noble in a pool stays known, since he came there in the open."""
    is_public = block.face in table.box.nobles and _pool_of(table, zone)
    return block if is_public else table.change(zone, block, block.back)


def _place(table: Realm, source: str, block: Piece, target: str) -> Piece:
    is_on_map, is_open = target in table.box.areas, target in (DEAD, WAITING, table.battlefield)
    hidden = block if is_open else table.hide(source, block)
    placed = hidden.but(seen_by=EVERYONE if is_open else hidden.seen_by, tags=())
    if block.face in table.box.nobles:
        table.enlist(block.face, block.owner if is_on_map else "", *CORRECTION)
    return table.move(hidden, source, target, placed if is_on_map else placed.but(strength=0, secrets=()))

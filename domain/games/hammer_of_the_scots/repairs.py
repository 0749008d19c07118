"""What `check`, `set` and `gap` lines can name and do, beyond what the table's declarations give."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress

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

from . import cards, retreat, sequence
from .components import DEAD, EDWARD, ENEMY, ENGLAND, SIDES, WAITING
from .hidden import claim, find, mention
from .realm import Realm, named

FOLLOWINGS = {f"{side}-nobles": side for side in SIDES}


class Cards(Pile[Realm]):
    """Any card can be set, even one too many. Those that were played lie in the order of the turns."""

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
    if name in table.box.areas or name in (DEAD, WAITING) or _pool_of(table, name):
        return Blocks(table, name)
    return Following(table, name) if name in FOLLOWINGS else None


def _pool_of(table: Realm, zone: str) -> str:
    return next((pool.key for pool in table.pool if pool.name == zone), "")


class Blocks(Listing[Realm]):
    """An area, a pool, or the dead or waiting blocks."""

    @property
    def is_open(self) -> bool:
        return self.name in (DEAD, WAITING, *FOLLOWINGS)

    def seen_from_outside(self) -> None:
        """A "?" among blocks would not say whose it is, or where it came from."""

    def read(self) -> Sequence[str]:
        blocks = [*self.table.pieces(self.name), *retreat.on_the_way(self.table, self.name)]
        is_on_map = self.name in self.table.box.areas
        return [f"{one.face}:{one.strength}" if one.strength and is_on_map else one.face for one in blocks]

    def spell(self, word: str) -> str:
        face, colon, strength = word.partition(":")
        if face != UNKNOWN and face not in self.table.box.blocks:
            raise kit.unknown_word("block", face, self.table.box.blocks)
        if colon and (len(strength) != 1 or strength not in "123456789?"):
            text = f"{kit.quoted(word)} needs a strength from 1 to 9, as in `{face}:2`."
            raise kit.Malformed("line.shape", text)
        return face if strength == UNKNOWN else word

    def correct(self, words: Sequence[str]) -> None:
        """A block that is pushed out goes to its pool. A noble waits off the map until he is placed."""
        table, name, mentions = self.table, self.name, [mention(word) for word in _once_each(words)]
        placed = [self._fetch(face, strength) for face, _, strength in mentions if face != UNKNOWN]
        others = list((Counter(table.pieces(name)) - Counter(placed)).elements())
        side = _pool_of(table, name) or next((block.owner for block in (*placed, *others)), "")
        unnamed = [strength for face, _, strength in mentions if face == UNKNOWN]
        if unnamed and (not side or name in (DEAD, WAITING)):
            raise cannot_repair("Name a block here, so that the record knows whose these are.")
        others.sort(key=lambda block: block.is_known)
        for strength in unnamed:
            block = others.pop(0) if others else self._fetch_unknown(side)
            table.change(name, block, block.but(strength=strength or block.strength))
        for block in others:
            if not _pool_of(table, name) and block.face not in table.box.turncoats:
                _place(table, name, block, table.pool[block.owner].name)
            elif name != WAITING:
                _place(table, name, block, WAITING)

    def _fetch_unknown(self, side: str) -> Piece:
        table, pool = self.table, self.table.pool[side]
        if self.name == pool.name or not pool:
            raise cannot_repair(f"{named(side)} has no unknown block to spare. Take one off the map first.")
        found = find(table, side, UNKNOWN, "", pool.name, lambda _, block: block.face not in table.box.nobles)
        return _place(table, *claim(table, found), self.name)

    def _fetch(self, face: str, strength: int) -> Piece:
        table, name, printed = self.table, self.name, self.table.box.blocks[face]
        if strength > printed.steps:
            raise cannot_repair(f"{named(face)} has {printed.steps} steps at most.")
        source, block = table.locate(face) or self._identify(face)
        if (side := _pool_of(table, name)) and (block.owner != side or face in table.box.turncoats):
            raise cannot_repair(
                f"{named(face)} does not belong in {named(block.owner)}'s pool, or any other."
            )
        if source != name:
            block = _place(table, source, block, name)
        if name not in table.box.areas:
            return block
        before = block.strength if source in table.box.areas else printed.steps
        return table.change(name, block, block.but(strength=strength or before))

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

    def correct(self, words: Sequence[str]) -> None:
        """The nobles named join this side where they stand, and its others join the enemy."""
        table, side, faces = (
            self.table,
            FOLLOWINGS[self.name],
            [mention(word).face for word in _once_each(words)],
        )
        for face in faces:
            if face not in table.nobles[side] and face not in table.box.turncoats:
                raise cannot_repair(f"{named(face)} cannot be made one of {named(side)}'s nobles.")
        for face in sorted(table.box.turncoats):
            found, before = table.locate(face), table.side_of(face)
            owner = side if face in faces else ENEMY[side] if before == side else ""
            if owner in ("", before):
                continue
            if not found:
                raise cannot_repair(f"The record does not know where {named(face)} is. Set his area first.")
            place, noble = found
            seen_by = noble.seen_by if noble.seen_by == EVERYONE else (owner,)
            table.change(place, noble, noble.but(owner=owner, seen_by=seen_by))
            table.enlist(face, owner if before else "", *CORRECTION)


def _once_each(words: Sequence[str]) -> Sequence[str]:
    for face, count in Counter(mention(word).face for word in words).items():
        if count > 1 and face != UNKNOWN:
            raise cannot_repair(f"There is only one {named(face)}.")
    return words


def _place(table: Realm, source: str, block: Piece, target: str) -> Piece:
    is_on_map, is_open = target in table.box.areas, target in (DEAD, WAITING, table.battlefield)
    hidden = block if is_open else table.hide(source, block)
    placed = hidden.but(seen_by=EVERYONE if is_open else hidden.seen_by, tags=())
    if block.face in table.box.nobles:
        table.enlist(block.face, block.owner if is_on_map else "", *CORRECTION)
    return table.move(hidden, source, target, placed if is_on_map else placed.but(strength=0, secrets=()))


class Resume(kit.Step[Realm], tag="gap"):
    """Holds play while the `set` lines after a gap are written."""

    def ask(self, table: Realm) -> kit.Ask:
        return kit.Ask(ENGLAND, "Set the position, then go on.", "H2.2", optional=True)


_POINT = re.compile(
    r"(?:(1[2-4][0-9][0-9]) )?(deal|winter|builds|(turn|battles) ([1-9]) ?(england|scotland)?)"
)


def resume(table: Realm, point: Sequence[str]) -> None:
    match = _POINT.fullmatch(" ".join(point))
    if not match or int(match[4] or 0) > table.box.numbers.hand or (match[3] == "battles") != bool(match[5]):
        raise cannot_repair(
            "Write `gap [YEAR] POINT`. POINT is `deal`, `turn N`, `battles N PLAYER-1`, `winter` or `builds`."
        )
    year, name, phase, turn, first = match.groups()
    _abandon_the_turn(table)
    if year and int(year) != table.year:
        sequence.begin_year(table, int(year))
        table.edwards_camp = ""
        if table.year > table.box.numbers.edward_dies:
            table.edward = 2
    if name != "builds":
        table.edwards_camp = ""
    if phase == "turn":
        _deal_unknown_hands(table, played=int(turn) - 1)
        table.then(sequence.Turn(int(turn)))
    elif phase == "battles":
        _deal_unknown_hands(table, played=int(turn))
        sequence.begin_turn(table, int(turn))
        table.initiative = first
        table.then(Resume(), sequence.EndPhases())
    elif name == "builds":
        sequence.begin_winter(table)
        table.then(Resume(), sequence.Replacements())
    else:
        table.begin(1)
        table.turn = 0
        table.then(*([sequence.Year()] if name == "deal" else [Resume(), sequence.Winter()]))


def _abandon_the_turn(table: Realm) -> None:
    retreat.arrive(table)
    for scope in (table.this_turn, table.this_move, table.attacks, table.this_battle):
        scope.clear()
    table.settled = table.points_spent_in = ()
    for side in SIDES:
        table.move_points[side] = 0
        for area, block in table.on_map(side):
            table.change(area, block, block.but(seen_by=(side,), tags=()))


def _deal_unknown_hands(table: Realm, played: int) -> None:
    cards.gather(table)
    for side in SIDES:
        cards.give(table, side, [UNKNOWN] * (table.box.numbers.hand - played))

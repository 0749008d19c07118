"""Kinds of piece, and the zones that they lie in."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Self, TypeVar, overload

from msgspec import Struct

from tablescribe.domain.errors import unknown_word
from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.objections import cannot_repair
from tablescribe.domain.kit.unknowns import named, unaccounted
from tablescribe.domain.kit.values import ReadOnly, audience
from tablescribe.domain.table.actions import UNKNOWN
from tablescribe.domain.table.chance import Draw
from tablescribe.domain.table.position import EVERYONE, NOBODY, Audience, Piece

T = TypeVar("T", bound=Draft[Any])


@dataclass(frozen=True)
class Kind:
    """A kind of piece. `supply` gives, from the table, how many copies of each face the box has.

    Without one, its pieces may have any face, and are not re-dealt.
    One that is `owned` has the seat for its owner while it lies in that seat's zone.
    """

    name: str
    supply: Callable[[Any], Mapping[str, int]] = lambda _: {}
    owned: bool = False

    def unseen(self, table: Draft[Any]) -> tuple[str, ...]:
        """The faces that no known piece accounts for: all that an unknown one could be."""
        pieces = [piece for zone in table.state.zones.values() for piece in zone if piece.kind == self.name]
        return unaccounted(self.supply(table), pieces)

    def draw(self, table: Draft[Any], rule: str, count: int, hidden: bool = True) -> Draw:
        """A draw from the face-down ones. If it is `hidden`, a scribe may write "?" for it."""
        left = self.unseen(table)
        return Draw(rule, left, min(count, len(left)), tuple(self.supply(table)), hidden=hidden)

    def dealt(self, table: Any, zone: str, back: Piece, face: str, random: Random) -> Piece | None:
        """For re-dealing: a hidden piece with this face, or None if the rules would not let it lie there."""
        return back.but(face=face)


class Listing(Generic[T]):
    """Part of the table, as `check` reads it and `set` corrects it. Subclass it for what no `Zone` covers."""

    def __init__(self, table: T, name: str) -> None:
        self.table, self.name = table, name

    @property
    def is_open(self) -> bool:
        """Whether everyone sees all of it, so that a `set` of it is no secret."""
        return True

    def read(self) -> Sequence[str]:
        """Its pieces as `check` writes them: "face", "face:3" or "?"."""
        return self.table.faces(self.name)

    def spell(self, word: str) -> str:
        """The plain spelling of one word of a `check` or `set`. It may raise `unknown_word`."""
        return word

    def choices(self) -> Iterable[str]:
        """The words that a page offers for a `set` of it. With none, they are typed."""
        return ()

    def most(self) -> int | None:
        """How many words it takes at most, if that is fixed."""
        return None

    def correct(self, words: Sequence[str]) -> None:
        """Makes it hold exactly these, taking them from wherever they are."""
        raise cannot_repair(f"{self.name} cannot be set in this game.")

    def seen_from_outside(self) -> Sequence[str] | None:
        """The words of a `set` that gives just what everyone sees of it, or None if none can."""
        return [UNKNOWN] * len(self.read())


class Pile(Listing[T]):
    """A declared zone on one table. It iterates over its pieces, and stands for its name in `table.move`.

    `key` is the seat or other word that fills its name.
    """

    def __init__(self, table: T, zone: "Declared", key: str = "") -> None:
        self.table, self.zone, self.key = table, zone, key
        self.name = zone.name.format(key)

    def __str__(self) -> str:
        return self.name

    def __iter__(self) -> Iterator[Piece]:
        return iter(self.table.state.zones.get(self.name, ()))

    def __len__(self) -> int:
        return len(self.table.state.zones.get(self.name, ()))

    @property
    def faces(self) -> list[str]:
        return [piece.face for piece in self]

    @property
    def seen_by(self) -> Audience:
        return audience(self.zone.seen_by, self.key)

    @property
    def is_open(self) -> bool:
        return self.seen_by == EVERYONE

    def piece(self, face: str = UNKNOWN) -> Piece:
        """A piece as it would lie here. In a zone that nobody sees, the record keeps no face."""
        kind, seen_by = self.zone.of, self.seen_by
        face = UNKNOWN if seen_by == NOBODY else face
        return Piece(kind.name, face, self.key if kind.owned else "", seen_by)

    def find(self, face: str) -> Piece | None:
        """The piece that a line means: one known to have this face, or else an unknown one that could."""
        is_vague = face not in self.faces and UNKNOWN in self.faces
        return named(self, face, self.zone.of.unseen(self.table) if is_vague else ())

    def add(self, *faces: str) -> None:
        """Brings new pieces to the table."""
        self.table.add(self, *map(self.piece, faces))

    def fill(self) -> None:
        """Brings the whole supply of its kind to the table."""
        self.add(*Counter(self.zone.of.supply(self.table)).elements())

    def give(self, face: str, to: "Pile[Any]") -> Piece:
        """Moves the piece that has this face, or else an unknown one, which is taken to have it."""
        if face == UNKNOWN and face not in self.faces:
            self.table.forget(self)
        piece = named(self, face, (face,))
        assert piece is not None, f"{self} has no {face}, so the move should have been impossible"
        return self.table.move(piece, self, to, to.piece(face))

    def give_all(self, to: "Pile[Any]") -> None:
        for piece in self:
            self.table.move(piece, self, to, to.piece(piece.face))

    def choices(self) -> Iterable[str]:
        faces = self.zone.of.supply(self.table)
        return [*([UNKNOWN] if faces and not self.is_open else []), *faces]

    def spell(self, word: str) -> str:
        faces = self.zone.of.supply(self.table)
        if faces and word not in faces and word != UNKNOWN:
            raise unknown_word(self.zone.of.name, word, faces)
        return word

    def correct(self, words: Sequence[str]) -> None:
        held, wanted = Counter(self.faces), Counter(words)
        for face in (held - wanted).elements():
            self.give(face, self.spare(face))
        for face in (wanted - held).elements():
            if not (source := self.source(face)).find(face):
                text = f"No {self.zone.of.name} {face} is free for {self}. First `set` the zone that has it."
                raise cannot_repair(text)
            source.give(face, self)

    def spare(self, face: str) -> "Pile[Any]":
        """Where a `set` puts a piece that it takes away."""
        if self.zone.spare is None:
            raise cannot_repair(f"{self} cannot be set in this game. Correct the move that went wrong.")
        return self.zone.spare.pile(self.table, self.key)

    def source(self, face: str) -> "Pile[Any]":
        """Where a `set` finds a piece that it adds."""
        return self.spare(face)


@dataclass(frozen=True)
class Declared(ReadOnly):
    name: str
    of: Kind
    seen_by: Audience
    spare: "Declared | None" = None

    def pile(self, table: Draft[Any], key: str = "") -> Pile[Any]:
        return Pile(table, self, key if "{}" in self.name else "")

    def piles(self, table: Draft[Any]) -> list[Pile[Any]]:
        return [self.pile(table)]

    def named(self, table: Draft[Any], name: str) -> Pile[Any] | None:
        before, _, after = self.name.partition("{}")
        is_alike = name.startswith(before) and name.endswith(after)
        return next((pile for pile in self.piles(table) if pile.name == name), None) if is_alike else None


@dataclass(frozen=True)
class Zone(Declared):
    """A place for pieces, as in `deck = Zone("deck", CARD, NOBODY)`.

    With a `spare` zone to trade pieces with, a `set` line can correct it.
    """

    @overload
    def __get__(self, table: None, owner: type) -> Self: ...
    @overload
    def __get__(self, table: Draft[Any], owner: type) -> Pile[Any]: ...
    def __get__(self, table: Draft[Any] | None, owner: type) -> Self | Pile[Any]:
        return self if table is None else Pile(table, self)


@dataclass(frozen=True)
class ZoneBy(Declared):
    """A zone for each seat, as in `hand = ZoneBy("{}-hand", CARD, OWNER, spare=deck)`, or each of `keys`."""

    keys: Callable[[Any], Iterable[str]] | None = None

    @overload
    def __get__(self, table: None, owner: type) -> Self: ...
    @overload
    def __get__(self, table: Draft[Any], owner: type) -> "Piles": ...
    def __get__(self, table: Draft[Any] | None, owner: type) -> "Self | Piles":
        return self if table is None else Piles(table, self)

    def piles(self, table: Draft[Any]) -> list[Pile[Any]]:
        return [Pile(table, self, key) for key in (self.keys(table) if self.keys else table.seats)]


class Piles(Struct):
    _table: Draft[Any]
    _zone: Any  # A `ZoneBy`, which a type checker would take for a descriptor of this class.

    def __getitem__(self, key: str) -> Pile[Any]:
        return Pile(self._table, self._zone, key)

    def __iter__(self) -> Iterator[Pile[Any]]:
        zone: ZoneBy = self._zone
        return iter(zone.piles(self._table))

"""Lines about pieces in zones (F2, F3)."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Literal

from tablescribe import kit
from tablescribe.kit import (
    EVERYONE,
    NOBODY,
    UNKNOWN,
    Audience,
    Move,
    Objection,
    Outcome,
    Word,
    listed,
    openly,
    title,
)

from .notebook import LABEL, NAME, Notebook

MOST_NAMED_IN_A_SENTENCE = 8
_FACE = re.compile(rf"\?|{NAME}")
Place = Annotated[str, Word("ZONE", LABEL)]
Faces = tuple[Annotated[str, Word("PIECE", _FACE)], ...]


class Zone(Move, rule="F2", public=True, reads="Set who sees"):
    """Says who sees a zone from now on."""

    zone: Annotated[Place, "{}:"]
    sight: Literal["open", "private", "face-down"]

    def objections(self, table: Notebook) -> Iterator[Objection]:
        if table.audience(self.zone) not in (EVERYONE, NOBODY, (self.seat,)):
            yield openly.impossible("zone.not-yours", "F3", f"{title(self.zone)} is another seat's to show.")
        elif table.audience(self.zone) == NOBODY and self.sight == "private" and table.pieces(self.zone):
            yield openly.impossible("zone.face-down", "F3", f"{title(self.zone)} is face down. Use `draw`.")

    def resolve(self, table: Notebook) -> None:
        table.declare(self.zone, {"open": EVERYONE, "private": (self.seat,), "face-down": NOBODY}[self.sight])
        how = {
            "open": "open to all",
            "private": f"private to {table.who(self.seat)}",
            "face-down": "face down",
        }
        table.tell(f"{title(self.zone)} is {how[self.sight]}.")


class Put(Move, rule="F2"):
    """Brings new pieces into a zone."""

    zone: Annotated[Place, "in {}:"]
    faces: Faces

    def resolve(self, table: Notebook) -> None:
        table.lay(self.zone, self.faces)
        veiled, watchers = (
            Put(self.seat, self.zone, _blanks(self.faces)),
            _watchers(table, self.seat, self.zone),
        )
        _report(table, veiled, watchers, self.faces, f"puts {{}} in {title(self.zone)}")


class Shift(Move, rule="F2", weight=0.3):
    """Moves pieces from one zone to another."""

    source: Annotated[Place, "from {}"]
    target: Annotated[Place, "to {}:"]
    faces: Faces

    def objections(self, table: Notebook) -> Iterable[Objection]:
        return _out_of_reach(table, self.seat, self.source, self.faces)

    def resolve(self, table: Notebook) -> None:
        table.shift(self.source, self.target, self.faces)
        veiled = Shift(self.seat, self.source, self.target, _blanks(self.faces))
        doing = f"moves {{}} from {title(self.source)} to {title(self.target)}"
        _report(table, veiled, _watchers(table, self.seat, self.source, self.target), self.faces, doing)


class Remove(Move, rule="F2"):
    """Takes pieces out of the game."""

    zone: Annotated[Place, "from {}:"]
    faces: Faces

    def objections(self, table: Notebook) -> Iterable[Objection]:
        return _out_of_reach(table, self.seat, self.zone, self.faces)

    def resolve(self, table: Notebook) -> None:
        table.shift(self.zone, None, self.faces)
        veiled, watchers = (
            Remove(self.seat, self.zone, _blanks(self.faces)),
            _watchers(table, self.seat, self.zone),
        )
        _report(table, veiled, watchers, self.faces, f"removes {{}} from {title(self.zone)}")


class Draw(Move, rule="F3"):
    """Draws at random from one zone to another."""

    source: Annotated[Place, "from {}"]
    target: Annotated[Place, "to {}:"]
    count: Annotated[int, Word("COUNT", re.compile("[1-9][0-9]?"))]
    faces: Outcome[Faces] = ()

    def objections(self, table: Notebook) -> Iterator[Objection]:
        if self.count > (held := len(table.pieces(self.source))):
            yield openly.impossible("draw.short", "F2", f"{title(self.source)} holds only {held}.")

    def draws(self, table: Notebook) -> list[kit.Draw]:
        faces = table.faces(self.source)
        public = sorted(set(faces)) if table.audience(self.source) == EVERYONE else ()
        return [kit.Draw("F2", tuple(faces), self.count, tuple(public), hidden=True)]

    def outcome_objections(self, table: Notebook, draws: Sequence[kit.Draw]) -> Iterable[Objection]:
        if len(self.faces) == self.count:
            return _absent(table, self.source, self.faces)
        return super().outcome_objections(table, draws)

    def resolve(self, table: Notebook) -> None:
        table.shift(self.source, self.target, self.faces)
        veiled = Draw(self.seat, self.source, self.target, self.count, _blanks(self.faces))
        doing = f"draws {{}} from {title(self.source)} to {title(self.target)}"
        _report(table, veiled, _watchers(table, None, self.source, self.target), self.faces, doing)


class NotedZone(kit.Listing[Notebook]):
    @property
    def is_open(self) -> bool:
        return self.table.audience(self.name) == EVERYONE

    def spell(self, word: str) -> str:
        if not _FACE.fullmatch(word):
            text = f"{kit.quoted(word)} cannot name a piece. Use a short word with no colon."
            raise kit.Malformed("word.unknown", text)
        return word

    def correct(self, words: Sequence[str]) -> None:
        for piece in self.table.pieces(self.name):
            self.table.remove(self.name, piece)
        self.table.lay(self.name, words)


def usual_lines(table: Notebook, seat: str) -> Iterator[Zone | Put | Draw | Shift]:
    hand = f"{seat}-hand"
    if not table.keeper[hand]:
        yield Zone(seat, hand, "private")
    elif not table.pieces(hand):
        yield from (Put(seat, hand, faces) for faces in (("a", "b"), ("c", "d")))
    for source in sorted(table.zone_names):
        if not table.can_see(seat, source):
            yield Draw(seat, source, hand, 1)
        elif source != "table":
            yield from (Shift(seat, source, "table", (face,)) for face in sorted(set(table.faces(source))))


def _out_of_reach(table: Notebook, seat: str, zone: str, faces: Sequence[str]) -> Iterable[Objection]:
    if table.can_see(seat, zone):
        return _absent(table, zone, faces)
    return [openly.impossible("zone.unseen", "F3", f"{title(seat)} cannot see {title(zone)}. Use `draw`.")]


def _absent(table: Notebook, zone: str, faces: Sequence[str]) -> Iterator[Objection]:
    if table.missing(zone, faces):
        text = f"{title(zone)} does not hold {listed(faces)}. A new piece comes in with `put`."
        yield kit.privately.impossible("piece.absent", "F2", text)


def _blanks(faces: Sequence[str]) -> Faces:
    return (UNKNOWN,) * len(faces)


def _watchers(table: Notebook, chooser: str | None, *zones: str) -> Audience:
    seats = {seat for name in zones for seat in table.audience(name)} | ({chooser} if chooser else set())
    return EVERYONE if EVERYONE[0] in seats else tuple(sorted(seats))


def _report(table: Notebook, veiled: Move, seen_by: Audience, faces: Sequence[str], doing: str) -> None:
    counted = "a piece" if len(faces) == 1 else f"{len(faces)} pieces"
    is_counted = UNKNOWN in faces or len(faces) > MOST_NAMED_IN_A_SENTENCE
    named, who = counted if is_counted else listed(map(title, faces)), table.who(veiled.seat)
    table.confide(seen_by, f"{who} {doing.format(named)}.", f"{who} {doing.format(counted)}.")
    if seen_by == EVERYONE:
        table.announce()
    else:
        table.veil(seen_by, veiled)

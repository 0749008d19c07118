"""The table of a game with no rules: whatever zones and counters its scribe names."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct

from tablescribe.kit import (
    EVERYONE,
    NOBODY,
    UNKNOWN,
    Audience,
    Draft,
    Kept,
    KeptBy,
    Option,
    Piece,
    Scope,
    ScoreTrack,
)

NAME = r"[^\s:?{}=#,;]{1,40}"
LABEL = re.compile(rf"(?!winner$){NAME}")
POINTS = "points"
SCORINGS = ("high", "low", "none")
_FACE_DOWN = "face down"
_OPEN = "open"


class Box(Struct, forbid_unknown_fields=True):
    pass


class Notebook(Draft[Box]):
    name = Option("name", "The game's real title, such as Catan.", "")
    scoring = Option(
        "scoring", "Which score is best. Left out, it is whichever agrees with who won.", "", SCORINGS
    )
    cooperative = Option("cooperative", "Whether all win or lose together.", "", ("yes", "no"))
    team = Option("team", "Seats that play together, such as `north south, east west`.", "")
    board = Option("board", "A grid or track to draw, such as `8x8`, `hexes 5x5` or `track 40`.", "")
    points = ScoreTrack(POINTS)
    round = Kept("round", 0, EVERYONE)
    keeper = KeptBy[str, str]("zone {}", "", EVERYONE)
    zone_names = Scope("zone ")

    def audience(self, zone: str) -> Audience:
        keeper = self.keeper[zone]
        return EVERYONE if keeper in ("", _OPEN) else NOBODY if keeper == _FACE_DOWN else (keeper,)

    def can_see(self, seat: str, zone: str) -> bool:
        return self.audience(zone) in (EVERYONE, (seat,))

    def declare(self, zone: str, audience: Audience) -> None:
        self.keeper[zone] = _OPEN if audience == EVERYONE else audience[0] if audience else _FACE_DOWN
        for piece in self.pieces(zone):
            self.change(zone, piece, piece.but(seen_by=audience))

    def lay(self, zone: str, faces: Iterable[str]) -> None:
        self._mention(zone)
        self.add(zone, *(Piece("piece", face, seen_by=self.audience(zone)) for face in faces))

    def missing(self, zone: str, faces: Sequence[str]) -> bool:
        """Whether no assignment of faces to the zone's unknown pieces would give it all of these."""
        held = self.faces(zone)
        if len(faces) > len(held):
            return True
        for face in faces:
            if face != UNKNOWN:
                if face not in held and UNKNOWN not in held:
                    return True
                held.remove(face if face in held else UNKNOWN)
        return False

    def shift(self, source: str, target: str | None, faces: Sequence[str]) -> None:
        """Moves pieces, or with no target takes them off the table."""
        for face in sorted(faces, key=lambda face: face == UNKNOWN):
            piece = self._find(source, face)
            if target is None:
                self.remove(source, piece)
            else:
                self._mention(target)
                self.move(piece, source, target, piece.but(seen_by=self.audience(target)))

    def _find(self, zone: str, face: str) -> Piece:
        held = self.pieces(zone)
        if face == UNKNOWN:
            if all(piece.face == held[0].face for piece in held):
                return held[0]
            # Any of them may be the one that leaves, so none is known to stay.
            self.forget(zone)
            return self.pieces(zone)[0]
        if known := next((piece for piece in held if piece.face == face), None):
            return known
        unknown = next(piece for piece in held if not piece.is_known)
        return self.change(zone, unknown, unknown.but(face=face))

    def _mention(self, zone: str) -> None:
        if not self.keeper[zone]:
            self.declare(zone, EVERYONE)

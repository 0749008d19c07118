"""Reasoning about pieces that nobody has named. It only counts, and never guesses which was which."""

from collections.abc import Iterable, Mapping

from tablescribe.domain.table.actions import UNKNOWN
from tablescribe.domain.table.position import Piece


def unaccounted(supply: Mapping[str, int], pieces: Iterable[Piece]) -> tuple[str, ...]:
    """The faces in `supply` that no known piece accounts for: all that an unknown one could be."""
    left = dict(supply)
    for piece in pieces:
        if piece.face in left and piece.face != UNKNOWN:
            left[piece.face] -= 1
    return tuple([face for face, count in left.items() for _ in range(count)])


def named(pieces: Iterable[Piece], face: str, could_be: Iterable[str]) -> Piece | None:
    """The piece that a line means by `face`: one known to be it, or else an unknown one that could be.

    None means that no assignment of faces fits.
    """
    unknown = None
    for piece in pieces:
        if piece.face == face:
            return piece
        if unknown is None and piece.face == UNKNOWN:
            unknown = piece
    return unknown if unknown and face in could_be else None

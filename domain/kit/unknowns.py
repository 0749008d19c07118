"""Reasoning about pieces that nobody has named. It only counts, and never guesses which was which."""

from collections import Counter
from collections.abc import Iterable, Mapping

from tablescribe.domain.table.position import Piece


def unaccounted(supply: Mapping[str, int], pieces: Iterable[Piece]) -> tuple[str, ...]:
    """The faces in `supply` that no known piece accounts for: all that an unknown one could be."""
    left = Counter(supply)
    left.subtract(piece.face for piece in pieces if piece.is_known)
    return tuple(left.elements())


def named(pieces: Iterable[Piece], face: str, could_be: Iterable[str]) -> Piece | None:
    """The piece that a line means by `face`: one known to be it, or else an unknown one that could be.

    None means that no assignment of faces fits.
    """
    unknown = None
    for piece in pieces:
        if piece.face == face:
            return piece
        if unknown is None and not piece.is_known:
            unknown = piece
    return unknown if unknown and face in could_be else None

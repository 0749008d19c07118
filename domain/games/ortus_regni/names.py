"""How things are named: as zones, in the notation, and in the story."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from tablescribe.kit import UNKNOWN, Piece, listed, title

from .components import COLOURS

_PLURALS = {
    "church": "Churches",
    "mercenary": "Mercenaries",
    "treachery": "Treacheries",
    "property": "Properties",
    UNKNOWN: "unnamed cards",
}
_UNCOUNTED = ("infantry", "allies", "no-luck")


def full_id(word: str, holder: str) -> str:
    """An id with its owner's colour in front. One without is of its holder's colour."""
    return word if word.partition("-")[0] in COLOURS else f"{holder}-{word}"


def short_id(word: str, holder: str) -> str:
    return word.removeprefix(f"{holder}-")


def card_id(card: Piece, holder: str) -> str:
    return card.face if card.owner in ("", holder) else f"{card.owner}-{card.face}"


def owner_and_face(word: str, holder: str) -> tuple[str, str]:
    owner, _, face = full_id(word, holder).partition("-")
    return owner, face


def place_name(zone: str) -> str:
    """ "the Red Palace" or "Red Castle 2"."""
    return title(zone) if zone[-1].isdigit() else f"the {title(zone)}"


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {_PLURALS.get(noun.lower(), noun + 's')}"


def cards(faces: Iterable[str]) -> str:
    """ "a Knight and 2 Infantry", in an order that says nothing of where they came from."""
    return _worded(*sorted(faces))


@lru_cache(maxsize=2048)
def _worded(*faces: str) -> str:
    return listed(_copies(face, count) for face, count in Counter(faces).items()) or "nothing"


def faces_of(pieces: Iterable[Piece]) -> list[str]:
    return [piece.face for piece in pieces]


def _copies(face: str, count: int) -> str:
    name = "unnamed card" if face == UNKNOWN else title(face)
    if count > 1:
        return f"{count} {name}" if face in _UNCOUNTED else counted(count, name)
    if face in _UNCOUNTED:
        name += " card"
    return f"an {name}" if name[0] in "AEIOUu" else f"a {name}"

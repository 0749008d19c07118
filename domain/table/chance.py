"""Chance: what a rule asks to be drawn, and the server's way of drawing it."""

import hashlib
import hmac
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Self

from msgspec import Struct

from tablescribe.domain.table.actions import CHANCE, UNKNOWN, Action, Objection
from tablescribe.domain.wording import counted, listed, quoted


class Draw(Struct, frozen=True):
    """`count` words out of `candidates`, which lists a word once for each copy that could come up.

    Candidates may be secret, as a deck's are; `faces` is the public list of what such a draw can show.
    A `hidden` draw may be written "?". `key` is the edition value that the candidates rest on.
    If the faces are `unique`, everyone knows that none can come up twice.
    """

    rule: str
    candidates: tuple[str, ...]
    count: int
    faces: tuple[str, ...]
    replace: bool = False
    hidden: bool = False
    key: str = ""
    unique: bool = False

    @classmethod
    def dice(cls, rule: str, count: int, sides: int = 6) -> Self:
        faces = _SIX_FACES if sides == 6 else tuple(str(face) for face in range(1, sides + 1))
        return cls(rule, faces, count, faces, replace=True)


_SIX_FACES = ("1", "2", "3", "4", "5", "6")


class Drawn(Struct, frozen=True, array_like=True):
    """Server draws number `first` onwards, with all that is needed to check them without the rules.

    A record can hold the same one again: in a revision's tail, or in a later entry after a rewind that
    kept the dice. Check it against the seed in force where its `first` is first met; any repeat must
    be equal in every field, and must not be on one main line twice.
    """

    first: int
    candidates: tuple[str, ...]
    replace: bool
    results: tuple[str, ...]


class Kept(Struct, frozen=True, array_like=True):
    """A struck draw, saved for the next like one with the same `purpose`."""

    purpose: str
    drawn: Drawn

    def fits(self, draw: Draw, action: Action) -> bool:
        drawn = self.drawn
        return (self.purpose, len(drawn.results), drawn.replace, drawn.candidates) == (
            purpose_of(action),
            draw.count,
            draw.replace,
            tuple(sorted(draw.candidates)),
        )


def purpose_of(action: Action) -> str:
    """Whose draw it is and what for, so that a kept hand never goes to another seat."""
    return " ".join((action.seat, action.verb, *(action.args if action.seat == CHANCE else ())))


def commitment_to(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()


def mixed_key(seed: bytes, randomness: Iterable[str]) -> bytes:
    """What draws come from: the seed, hashed in turn with each seat's randomness, given in hex."""
    for one in randomness:
        seed = hashlib.sha256(seed + bytes.fromhex(one)).digest()
    return seed


def draw_from(seed: bytes, first: int, candidates: Sequence[str], count: int, replace: bool) -> Iterator[str]:
    """Draw `k` takes the candidate at HMAC-SHA256(seed, k as 8 bytes) modulo how many are left."""
    left = list(candidates)
    for k in range(first, first + count):
        index = int.from_bytes(hmac.digest(seed, k.to_bytes(8), "sha256")) % len(left)
        yield left[index] if replace else left.pop(index)


class Dice:
    """The server's source of chance for one record. No draw number is used for a second draw."""

    def __init__(self, seed: bytes, next_draw: int = 0, kept: Iterable[Kept] = ()) -> None:
        self._seed = seed
        self.next_draw = next_draw
        self._kept = list(kept)

    def roll(self, draw: Draw, action: Action) -> Drawn:
        for index, kept in enumerate(self._kept):
            if kept.fits(draw, action):
                return self._kept.pop(index).drawn
        return self.roll_afresh(draw)

    def roll_afresh(self, draw: Draw) -> Drawn:
        candidates = tuple(sorted(draw.candidates))
        first, self.next_draw = self.next_draw, self.next_draw + draw.count
        results = tuple(draw_from(self._seed, first, candidates, draw.count, draw.replace))
        return Drawn(first, candidates, draw.replace, results)


def outcome_objections(draws: Sequence[Draw], outcome: Sequence[str], rule: str) -> Iterable[Objection]:
    """What is wrong with an outcome that a scribe typed for these draws."""
    wanted = sum(draw.count for draw in draws)
    if len(outcome) != wanted:
        text = f"This calls for {counted(wanted, 'roll or draw', 'rolls or draws')}, not {len(outcome)}."
        text += "" if outcome else " Write what came up after `=`."
        # A count that rests on an edition value may be right for the table's own box.
        key = next((draw.key for draw in draws if draw.key), "")
        yield Objection("chance.count", draws[0].rule if draws else rule, text, impossible=not key, key=key)
        return
    start = 0
    for draw in draws:
        words = outcome[start : start + draw.count]
        start += draw.count
        if UNKNOWN in words and not draw.hidden:
            text = "This is rolled or drawn in the open, so write what came up."
            yield Objection("chance.unnamed", draw.rule, text, impossible=True)
        elif strays := _not_among(draw, words):
            text = f"{listed(map(quoted, strays))} cannot have come up: none is left to roll or draw."
            yield Objection("chance.unavailable", draw.rule, text, impossible=not draw.key, key=draw.key)


def _not_among(draw: Draw, words: Sequence[str]) -> list[str]:
    if draw.replace:
        return [word for word in words if word not in draw.candidates and word != UNKNOWN]
    return list(Counter(word for word in words if word != UNKNOWN) - Counter(draw.candidates))

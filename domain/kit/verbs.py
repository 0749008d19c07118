"""A game's verbs, as they follow from its moves: for the reader, the API, the docs and the buttons."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from msgspec import Struct

from tablescribe.domain.kit.endings import COMMON_MOVES
from tablescribe.domain.kit.moves import Done, Move, NotDrawn, is_by_chance
from tablescribe.domain.kit.usage import AS_IT_IS, Shape, fields_of, readings_of, shapes_of
from tablescribe.domain.kit.words import SEAT, Word

Key = tuple[bool, str]
"""Whether chance speaks a verb, and its name."""


class Verb(Struct, frozen=True):
    """A line that a game understands.

    `usage` follows the verb, as in "BLOCK AREA... = DIE...". Capitals name a class of words, and lower
    case stands for itself; `a|B` is either, `X...` one or more, and `[X]` or `[X...]` optional. `TEXT` is
    the rest of the line, and " / " separates whole alternatives.
    Only the acting seat sees the arguments, unless the verb is `public` or its rules say otherwise.
    An `aside` only tells the record something, so it never implies that a seat declined.
    A `final` verb ends the seat's game, so a page asks before it sends one.
    """

    name: str
    usage: str
    rule: str
    summary: str
    public: bool = False
    chance: bool = False
    aside: bool = False
    final: bool = False


class Written(NamedTuple):
    kind: type[Move]
    shape: Shape


class Syntax:
    """`readings` word a verb's button: a pattern for the verb, then one for each argument."""

    def __init__(self, moves: Iterable[type[Move]]) -> None:
        self.forms: dict[Key, list[Written]] = {}
        self._words: dict[str, Word] = {SEAT.name: SEAT}
        kinds: list[type[Move]] = [*moves, Done, NotDrawn]
        self.common = {
            kind.verb: kind for kind in COMMON_MOVES if all(own.verb != kind.verb for own in kinds)
        }
        kinds += self.common.values()
        for kind in kinds:
            by_chance = is_by_chance(kind)
            forms = self.forms.setdefault((by_chance, kind.verb), [])
            forms += (Written(kind, shape) for shape in shapes_of(kind, by_chance))
            for word in (one for field in fields_of(kind) for one in field.choices if isinstance(one, Word)):
                if self._words.setdefault(word.name, word) is not word:
                    raise TypeError(f"Two classes of words are named {word.name}.")
        self.or_seat = {name for name, word in self._words.items() if word.or_seat}
        self.verbs = {key: _verb(forms) for key, forms in self.forms.items()}
        self.readings = {key: _readings(forms[0].kind) for key, forms in self.forms.items()}

    def reveals(self, by_chance: bool, verb: str) -> bool:
        return any(kind._manner.get("reveals") for kind, _ in self.forms[by_chance, verb])

    def vocabulary(self, table: object) -> dict[str, dict[str, str] | re.Pattern[str]]:
        return {name: _spelt(word, table) for name, word in self._words.items()}


def _verb(forms: list[Written]) -> Verb:
    kind, usage = forms[0].kind, " / ".join(str(shape) for _, shape in forms)
    flags = {name: bool(value) for name, value in kind._manner.items() if name in Verb.__struct_fields__}
    return Verb(kind.verb, usage, kind.rule, kind._summary, **flags)


def _readings(kind: type[Move]) -> tuple[str, ...]:
    patterns = (kind._manner.get("reads", AS_IT_IS), *readings_of(kind))
    return () if set(patterns) == {AS_IT_IS} else patterns


def _spelt(word: Word, table: object) -> dict[str, str] | re.Pattern[str]:
    words = word.on(table)
    if isinstance(words, re.Pattern):
        return words
    return {**{one: one for one in words}, **(word.spellings(table) if word.spellings else {})}

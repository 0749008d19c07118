"""What a game of Go is set up with, and what it keeps."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct

from tablescribe import kit
from tablescribe.kit import EVERYONE, Malformed, Option, Piece, quoted

from .goban import BLACK, OTHER, SIZES, WHITE, Goban, Shape, shape_of

RULE_SETS = ("japanese", "korean", "chinese", "aga", "new-zealand", "tromp-taylor", "ing")
HANDICAP_KOMI = 0.5
DEAD = "dead"
_SIZE = re.compile(r"(\d{1,3})(?: ?[x:\u00d7] ?(\d{1,3}))?", re.ASCII)
_KOMI = re.compile(r"[+-]?\d{1,3}([.,]\d{1,6})?", re.ASCII)

Point = Annotated[str, kit.Word("POINT", lambda table: table.shape.around)]


class RuleSet(Struct, forbid_unknown_fields=True):
    counting: Literal["territory", "area"]
    ko: Literal["simple", "positional", "situational"]
    suicide: bool
    komi: float
    handicap: Literal["nothing", "each", "after-first"]


class Box(Struct, forbid_unknown_fields=True):
    rules: dict[str, RuleSet]


def shape_named(size: str) -> Shape:
    found = _SIZE.fullmatch(size.lower())
    sides = [int(found[1]), int(found[2] or found[1])] if found else [0]
    if not all(side in SIZES for side in sides):
        raise Malformed(
            "option.invalid", f"A board's size is from {SIZES[0]} to {SIZES[-1]}, not {quoted(size)}."
        )
    return shape_of(*sides)


class Table(kit.Draft[Box]):
    size = Option("size", "Lines along a side, from 2 to 25, or across and down, as in 9x13.", "19")
    rule_set = Option("rules", "Decides ko, suicide and counting.", "japanese", RULE_SETS)
    given_komi = Option("komi", "White's points. By default the rule set's, or 0.5 with a handicap.", "")
    given_handicap = Option("handicap", "How many stones Black starts with.", "0")
    placement = Option(
        "placement", "Whether Black chooses where a handicap goes.", "fixed", ("fixed", "free")
    )
    given_stones = Option(
        "stones", "A position to start from, as in: black d4 q16 white c3.", "", longest=3_000
    )
    first = Option("first", "Who begins.", "usual", ("usual", BLACK, WHITE))

    points = kit.ScoreTrack("points")
    prisoners = kit.Tally("prisoners", EVERYONE, range(1_000_000))
    ko = kit.Kept("_ko", "", EVERYONE)
    first_left = kit.KeptBy[str, int]("_left.{}", -1, EVERYONE)
    """By `Table.repetition`: the number of the move that first left that board."""

    @property
    def shape(self) -> Shape:
        return shape_named(self.size)

    @property
    def rules(self) -> RuleSet:
        return self.box.rules[self.rule_set]

    @property
    def handicap(self) -> int:
        if not (self.given_handicap.isascii() and self.given_handicap.isdigit()):
            raise Malformed(
                "option.invalid", f"A handicap is a number of stones, not {quoted(self.given_handicap)}."
            )
        return int(self.given_handicap)

    @property
    def komi(self) -> float:
        if not self.given_komi:
            return HANDICAP_KOMI if self.handicap else self.rules.komi
        if not _KOMI.fullmatch(self.given_komi):
            raise Malformed("option.invalid", f"Komi is a number such as 6.5, not {quoted(self.given_komi)}.")
        return float(self.given_komi.replace(",", "."))

    @property
    def starting_stones(self) -> dict[str, str]:
        """G6: those that are given, or else a fixed handicap."""
        stones, colour = {}, ""
        for word in self.given_stones.lower().replace(",", " ").split():
            if word in OTHER:
                colour = word
            elif colour and word in self.shape.around:
                stones[word] = colour
            else:
                raise kit.unknown_word(
                    "point" if colour else "colour", word, self.shape.around if colour else OTHER
                )
        if stones or self.placement == "free":
            return stones
        return dict.fromkeys(self.shape.handicap(self.handicap), BLACK)

    @cached_property
    def goban(self) -> Goban:
        """The stones as they lay before this entry."""
        return Goban(self.shape, {point: stone.owner for point, (stone,) in self.state.zones.items()})

    @property
    def dead(self) -> set[str]:
        return {point for point, (stone,) in self.state.zones.items() if DEAD in stone.tags}

    def put(self, colour: str, points: Iterable[str]) -> None:
        for point in points:
            self.lift([point])
            self.add(point, Piece("stone", colour, colour, EVERYONE))

    def lift(self, points: Iterable[str]) -> None:
        for point in sorted(points):
            for stone in self.pieces(point):
                self.remove(point, stone)

    def repetition(self, mover: str, fingerprint: int) -> str:
        """G5: what two boards have in common if one repeats the other."""
        return f"{fingerprint:x}{mover[0] if self.rules.ko == 'situational' else ''}"

    def remember(self, mover: str, fingerprint: int, number: int) -> None:
        if self.rules.ko != "simple" and self.first_left[key := self.repetition(mover, fingerprint)] < 0:
            self.first_left[key] = number


class Stones(kit.Listing[Table]):
    """`check black d4 q16`: every stone of one colour."""

    def read(self) -> list[str]:
        return [point for point, colour in self.table.goban.stones.items() if colour == self.name]

    def spell(self, word: str) -> str:
        if word not in self.table.shape.around:
            raise kit.unknown_word("point", word, self.table.shape.around)
        return word

    def correct(self, words: Sequence[str]) -> None:
        held = set(self.read())
        self.table.lift(held.difference(words))
        self.table.put(self.name, sorted(set(words) - held))
        self.table.ko = ""


class OnePoint(kit.Listing[Table]):
    """`set d4 white`, or `set d4` to empty it."""

    def spell(self, word: str) -> str:
        if word not in OTHER:
            raise kit.unknown_word("colour", word, OTHER)
        return word

    def correct(self, words: Sequence[str]) -> None:
        if words[1:]:
            raise kit.cannot_repair("A point holds one stone at most.")
        self.table.lift([self.name])
        for colour in words:
            self.table.put(colour, [self.name])
        self.table.ko = ""

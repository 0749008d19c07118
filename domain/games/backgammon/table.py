"""What a match is set up with, and where its checkers, dice and cube lie."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from operator import mul

from msgspec import Struct

from tablescribe import kit
from tablescribe.kit import EVERYONE, Malformed, Option, Piece, quoted

from .notation import NUMBERS, name_of
from .position import BAR, CHECKERS, OFF, Hop, Position

WHITE, BLACK = "white", "black"
OTHER = {WHITE: BLACK, BLACK: WHITE}
MONEY = "money"
CENTRE = "cube"
_YES_NO = ("yes", "no")
_HEAP = re.compile(r"(\w+)(?::([0-9]{1,2}))?")


class Box(Struct, forbid_unknown_fields=True):
    worth: dict[str, int]


def zone_of(seat: str, point: int) -> str:
    """A point's zone has White's number for it."""
    if point in (OFF, BAR):
        return f"{seat}-{name_of(point)}"
    return f"point-{point if seat == WHITE else BAR - point}"


_ZONES = {seat: [zone_of(seat, point) for point in range(BAR + 1)] for seat in OTHER}


class Table(kit.Draft[Box]):
    given_length = Option("length", "The points that win the match, or `money`.", "5")
    crawford_rule = Option("crawford", "Whether a match has a Crawford game.", "yes", _YES_NO)
    jacoby_rule = Option("jacoby", "In money play, whether gammons need a turned cube.", "no", _YES_NO)
    beaver_rule = Option("beavers", "In money play, whether a taker may redouble at once.", "no", _YES_NO)

    points = kit.ScoreTrack(
        "points", "A game gives the cube's value: double for a gammon, triple for a backgammon."
    )
    pips = kit.Tally("pips", EVERYONE)
    rolled = kit.KeptBy[str, str]("_rolled.{}", "", EVERYONE)
    game = kit.Kept("_game", 0, EVERYONE)
    crawford_game = kit.Kept("_crawford", 0, EVERYONE)

    @property
    def length(self) -> int:
        """0 in money play."""
        given = self.given_length.lower().removesuffix("s").removesuffix(" point")
        if not (given == MONEY or re.fullmatch("[0-9]{1,3}", given)):
            text = f"A match's length is a number of points or `money`, not {quoted(self.given_length)}."
            raise Malformed("option.invalid", text)
        return 0 if given == MONEY else int(given)

    def position(self, seat: str) -> Position:
        return Position(self._checkers(seat), self._checkers(OTHER[seat]))

    def _checkers(self, seat: str) -> tuple[int, ...]:
        heaps = map(self.state.zones.get, _ZONES[seat])
        return tuple([len(heap) if heap and heap[0].owner == seat else 0 for heap in heaps])

    def hop(self, seat: str, hops: Iterable[Hop]) -> None:
        """Hops are made as soon as they have a checker, so they may be written in any order."""
        waiting = list(hops)
        while hop := next((one for one in waiting if self._checkers(seat)[one[0]]), None):
            waiting.remove(hop)
            start, end = (zone_of(seat, point) for point in hop)
            if self.pieces(end) == (blot := _checker(OTHER[seat]),):
                self.move(blot, end, zone_of(OTHER[seat], BAR))
            self.move(_checker(seat), start, end)
        self._count_pips()

    def lay_out(self, sides: Mapping[str, Mapping[int, int]]) -> None:
        """Puts these sides' checkers on these points. The rest go off, as do any that are in their way."""
        wanted = {
            zone_of(seat, point): (seat, count) for seat in sides for point, count in sides[seat].items()
        }
        for seat in OTHER:
            for zone, count in zip(_ZONES[seat][1:], self._checkers(seat)[1:], strict=True):
                if seat not in sides and zone not in wanted and count:
                    wanted[zone] = seat, count
            in_play = sum(count for owner, count in wanted.values() if owner == seat)
            wanted[zone_of(seat, OFF)] = seat, CHECKERS - in_play
        for zone in sorted({*_ZONES[WHITE], *_ZONES[BLACK]}):
            owner, count = wanted.get(zone, ("", 0))
            held, due = Counter(self.pieces(zone)), Counter({_checker(owner): count})
            for piece in (held - due).elements():
                self.remove(zone, piece)
            self.add(zone, *(due - held).elements())
        self._count_pips()

    def _count_pips(self) -> None:
        for seat in OTHER:
            self.pips[seat] = sum(map(mul, self._checkers(seat), range(BAR + 1)))

    def show_dice(self, seat: str = "", dice: Iterable[int] = ()) -> None:
        for zone in (f"{one}-dice" for one in OTHER):
            for die in self.pieces(zone):
                self.remove(zone, die)
        self.add(f"{seat}-dice", *(Piece("die", str(die), seen_by=EVERYONE) for die in dice))

    @property
    def cube_owner(self) -> str:
        return next((seat for seat in OTHER if self.pieces(f"{seat}-cube")), "")

    @property
    def cube(self) -> int:
        return int(self.faces(_cube_zone(self.cube_owner))[0])

    def turn_cube(self, value: int, owner: str = "") -> None:
        source, cube = _cube_zone(self.cube_owner), Piece("cube", str(value), seen_by=EVERYONE)
        if not self.pieces(source):
            self.add(source, cube)
        elif source == _cube_zone(owner):
            self.change(source, self.pieces(source)[0], cube)
        else:
            self.move(self.pieces(source)[0], source, _cube_zone(owner), cube)


def _checker(seat: str) -> Piece:
    return Piece("checker", seat, seat, EVERYONE)


def _cube_zone(owner: str) -> str:
    return f"{owner}-cube" if owner else CENTRE


class Checkers(kit.Listing[Table]):
    """`check white 24:2 13:5 8:3 6:5`: one side's checkers by its own numbers, but for those that are off."""

    def read(self) -> list[str]:
        own = self.table.position(self.name).own
        return [f"{name_of(point)}:{own[point]}" for point in range(BAR, OFF, -1) if own[point]]

    def spell(self, word: str) -> str:
        found = _HEAP.fullmatch(word)
        if not (found and NUMBERS.get(found[1])):
            raise Malformed(
                "word.unknown", f"Write a point and its checkers, as in 13:5 or bar:1, not {quoted(word)}."
            )
        return f"{name_of(NUMBERS[found[1]])}:{int(found[2] or 1)}"

    def correct(self, words: Sequence[str]) -> None:
        counts = Counter[int]()
        for point, _, count in (word.partition(":") for word in words):
            counts[NUMBERS[point]] += int(count)
        if not 0 < counts.total() <= CHECKERS:
            raise kit.cannot_repair(
                f"A side has from 1 to {CHECKERS} checkers in play, not {counts.total()}."
            )
        self.table.lay_out({self.name: counts})


class Cube(kit.Listing[Table]):
    """`set cube 2 black`, or `set cube 1` for the middle."""

    def read(self) -> list[str]:
        return f"{self.table.cube} {self.table.cube_owner}".split()

    def correct(self, words: Sequence[str]) -> None:
        values = [word for word in words if word not in OTHER]
        if len(values) != 1 or words[2:] or values[0] not in (str(2**power) for power in range(20)):
            raise kit.cannot_repair("Give the cube's value, and its owner if it has one: `set cube 2 black`.")
        self.table.turn_cube(int(values[0]), next((word for word in words if word in OTHER), ""))

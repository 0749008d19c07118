"""What the readers of match files share. Files give a game's points, and not how it ended."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from tablescribe.kit import Line, Malformed, Transcript, quoted

from .notation import hops_in
from .position import BAR, CHECKERS, OFF, START, Position, side_of
from .table import BLACK, MONEY, OTHER, WHITE

LOSSES = ("single", "gammon", "backgammon")
USED_TAGS = ("Event", "EventDate", "Player 1", "Player 2")
_SWITCHES = {"crawford": "Crawford", "jacoby": "Jacoby", "beavers": "Beaver"}


class Transcriber:
    """Takes a match's events in order. `at` is the line of the file that is being read."""

    def __init__(self, at: int, length: int, tags: Mapping[str, str]) -> None:
        self.at = self._first = at
        self.players = dict.fromkeys(OTHER, "")
        self._length, self._tags = length, tags
        self._lines = [Line(at, "", kept=[tag for tag in tags.items() if tag[0] not in USED_TAGS])]
        self._score = dict.fromkeys(OTHER, 0)
        self._winners: tuple[str, ...] | None = None
        self._games, self._has_beavers, self._is_in_play = 0, False, False
        self._begin()

    def _begin(self) -> None:
        self._sides = dict.fromkeys(OTHER, side_of(START))
        self._cube, self._offered, self._asked = 1, 0, ""
        self._is_dropped = self._has_begun = False

    def say(self, text: str) -> None:
        self._lines.append(Line(self.at, text))

    def comment(self, text: str) -> None:
        if text:
            self._lines.append(Line(self.at, "", text))

    def game(self, score: Mapping[str, int]) -> None:
        self._games += 1
        if score != self._score or self._is_in_play:
            self.say(f"set points {_pairs(score)}")
            self.say(f"gap game {self._games}")
        self._score, self._is_in_play = dict(score), True
        self._begin()

    def roll(self, seat: str, dice: str, checkers: Sequence[str] | None) -> None:
        """With no `checkers`, the game stopped before the roll was played."""
        if self._asked:
            self.take(self._asked)
        self._has_begun = True
        self.say(f"{seat} roll = {' '.join(dice)}")
        if checkers is not None:
            self.say(f"{seat} move {' '.join(checkers)}" if checkers else f"{seat} done")
            self._sides[seat], self._sides[OTHER[seat]] = self._position(seat).after(hops_in(checkers))

    def misplay(self, seat: str, dice: str, reached: Position) -> None:
        """A play that is known only by the position that it left, which may be seen from either side."""
        before = self._position(seat)
        reached = min(reached, reached.turned, key=lambda one: len(_gone(before.other, one.other)))
        hops = zip(_gone(before.own, reached.own), _gone(reached.own, before.own), strict=False)
        made = [(start, end) for start, end in hops if start != OFF and end != BAR and before.facing(end) < 2]
        self.roll(seat, dice, [f"{start}/{end}" for start, end in made[:4]])
        if self._position(seat) != reached:
            for one, side in zip((seat, OTHER[seat]), reached, strict=True):
                self.checkers(one, {point: count for point, count in enumerate(side) if point and count})

    def _position(self, seat: str) -> Position:
        return Position(self._sides[seat], self._sides[OTHER[seat]])

    def double(self, seat: str) -> None:
        """One that answers another is a beaver."""
        self.say(f"{seat} {'beaver' if self._asked else 'double'}")
        self._has_beavers |= bool(self._asked)
        self._cube = self._offered if self._asked else self._cube
        self._offered, self._asked = self._cube * 2, OTHER[seat]

    def take(self, seat: str) -> None:
        self.say(f"{seat} take")
        self._cube, self._asked = self._offered, ""

    def drop(self, seat: str) -> None:
        self.say(f"{seat} drop")
        self._asked, self._is_dropped = "", True

    def checkers(self, seat: str, counts: Mapping[int, int]) -> None:
        if not self._has_begun and self._games > 1:
            self.say(f"gap game {self._games}")
        self._has_begun = True
        self.say(f"set {seat} {' '.join(f'{point}:{count}' for point, count in counts.items())}")
        self._sides[seat] = side_of(counts)

    def cube(self, value: int | None, owner: str) -> None:
        self._cube = value or self._cube
        self.say(f"set cube {self._cube} {owner}")

    def won(self, seat: str, points: int, is_the_match: bool = False) -> None:
        loser = OTHER[seat]
        if self._is_dropped or self._sides[seat][OFF] == CHECKERS:
            worths: tuple[int, ...] = (1,) if self._is_dropped or self._sides[loser][OFF] else (2, 3)
        elif not self._has_begun:
            worths = ()
        else:
            worths = (min(max(-(-points // self._cube), 1), len(LOSSES)),)
            # A last roll that was not played reads as one that could not be.
            if self._lines[-1].text.endswith(" done"):
                self._lines.pop()
            self.say(f"{loser} concede {LOSSES[worths[0] - 1]}")
            self.say(f"{seat} accept")
        self._score[seat] += points
        self._is_in_play = False
        if is_the_match or 0 < self._length <= self._score[seat]:
            self._winners = (seat,)
        elif points not in (worth * self._cube for worth in (*worths, *([1] if self._is_jacoby else []))):
            if self._has_begun:
                self.say(f"check points {_pairs(self._score)}")
            self.say(f"set points {_pairs(self._score)}")

    @property
    def _is_jacoby(self) -> bool:
        return not self._length and self._cube == 1 and self._is_on("jacoby")

    def _is_on(self, option: str) -> bool:
        return self._tags.get(_SWITCHES[option], "on" if option == "crawford" else "").lower() in (
            "on",
            "yes",
        )

    def transcript(self) -> Transcript:
        if (variation := self._tags.get("Variation", "backgammon")).lower() not in ("backgammon", "standard"):
            text = f"This is a match of {quoted(variation)}. Only standard backgammon is refereed."
            raise Malformed("variant.unknown", text, self._first)
        if not self._length and self._has_begun and not self._is_in_play:
            self.say(f"{WHITE} stop")
        options = {option: "yes" if self._is_on(option) else "no" for option in _SWITCHES}
        options |= {"length": str(self._length or MONEY)} | ({"beavers": "yes"} if self._has_beavers else {})
        day = re.fullmatch(r"[0-9]{4}([-./][0-9?]{2}){0,2}", self._tags.get("EventDate", ""))
        return Transcript(
            line=self._first,
            game="backgammon",
            lines=self._lines,
            players=self.players,
            options=options,
            event=self._tags.get("Event", ""),
            played=day[0] if day else "",
            winners=self._winners,
        )


def _gone(before: Sequence[int], after: Sequence[int]) -> list[int]:
    """The point of each checker that has left it, from the back."""
    left = Counter({point: before[point] - after[point] for point in range(BAR, -1, -1)})
    return list(left.elements())


def _pairs(score: Mapping[str, int]) -> str:
    return f"{WHITE} {score[WHITE]} {BLACK} {score[BLACK]}"

"""GNU Backgammon's opinion of a roll, as an outside check on the opponent."""

import base64
import re
import shutil
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple, cast

from bench.figures import require
from tablescribe.domain.games.backgammon.notation import hops_in
from tablescribe.domain.games.backgammon.plays import Dice, Play, dice_of
from tablescribe.domain.games.backgammon.position import Position, legal_plays
from tablescribe.domain.games.backgammon.table import Table
from tablescribe.domain.referee.referee import Decided, Referee

PROGRAM = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
_HINT = re.compile(r"^ +(\d+)\. Cube\w+ \d-ply +(.+?) *(?:Eq\.|MWC):", re.MULTILINE)


class Choice(NamedTuple):
    """A roll, how many plays it allowed, and where the one that was chosen led."""

    position: Position
    dice: Dice
    plays: int
    reached: Position


def choices_in(referee: Referee, match: Iterable[Decided]) -> Iterator[Choice]:
    """Those with more than three plays, since any of three is among the best three."""
    for (_, before), (entry, _) in pairwise(match):
        if entry.action.verb == Play.verb:
            table, seat = cast("Table", referee.draft(before)), entry.action.seat
            position, dice = table.position(seat), dice_of(table, seat)
            if (plays := len(legal_plays(position, dice))) > 3:
                yield Choice(position, dice, plays, position.after(hops_in(entry.action.args)))


def best_plays(rolls: Sequence[Choice], plies: int) -> list[list[Position]]:
    """For each roll in a match to 1 point, where its best three plays lead, best first."""
    require(PROGRAM, "GNU Backgammon is not installed.")
    script = ["set player 0 human", "set threads 1", f"set evaluation chequerplay evaluation plies {plies}"]
    script += ["new match 1", "set turn 1"]
    for position, dice, _, _ in rolls:
        script += [f"set board {_position_id(position)}", f"set dice {dice[0]} {dice[1]}", "hint 3"]
    said = subprocess.run(
        [str(PROGRAM), "--tty", "--quiet", "--no-rc"],
        input="\n".join([*script, ""]),
        capture_output=True,
        text=True,
        check=True,
    )
    hints: list[list[str]] = []
    for place, play in _HINT.findall(said.stdout):
        hints += [[]] if place == "1" else []
        hints[-1].append(play)
    require(len(hints) == len(rolls), f"gnubg gave {len(hints)} hints for {len(rolls)} rolls.")
    return [
        [roll.position.after(hops_in(play.split())) for play in plays]
        for roll, plays in zip(rolls, hints, strict=True)
    ]


def _position_id(position: Position) -> str:
    """A 1 for each checker and a 0 after each point, with the side that is not on roll first."""
    bits = "".join("1" * count + "0" for side in position.turned for count in side[1:])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode().rstrip("=")

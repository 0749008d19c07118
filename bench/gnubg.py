"""GNU Backgammon's opinion of a roll, as an outside check on the opponent."""

import base64
import re
import shutil
import subprocess
from collections.abc import Sequence

from bench.figures import require
from tablescribe.domain.games.backgammon.notation import hops_in
from tablescribe.domain.games.backgammon.position import Position

PROGRAM = shutil.which("gnubg") or shutil.which("/usr/games/gnubg")
_HINT = re.compile(r"^ +(\d+)\. Cube\w+ \d-ply +(.+?) *(?:Eq\.|MWC):", re.MULTILINE)


def best_plays(
    rolls: Sequence[tuple[Position, Sequence[int]]], plies: int, most: int = 3
) -> list[list[Position]]:
    """For each roll in a match to 1 point, where its best plays lead, best first."""
    require(PROGRAM, "GNU Backgammon is not installed.")
    script = ["set player 0 human", "set threads 1", f"set evaluation chequerplay evaluation plies {plies}"]
    script += ["new match 1", "set turn 1"]
    for position, dice in rolls:
        script += [f"set board {_position_id(position)}", f"set dice {dice[0]} {dice[1]}", f"hint {most}"]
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
        [position.after(hops_in(play.split())) for play in plays]
        for (position, _), plays in zip(rolls, hints, strict=True)
    ]


def _position_id(position: Position) -> str:
    """A 1 for each checker and a 0 after each point, with the side that is not on roll first."""
    bits = "".join("1" * count + "0" for side in position.turned for count in side[1:])
    return base64.b64encode(int(bits[::-1], 2).to_bytes(10, "little")).decode().rstrip("=")

"""The grid or track that a record's header asks for."""

import re
from string import ascii_lowercase
from typing import Literal

from tablescribe.kit import BoardTrack, Grid, Hexes, Malformed, quoted

MOST_SPACES = 200
_STYLES: dict[str, Literal["squares", "chequered", "lines"]] = {
    "chequered": "chequered",
    "checkered": "chequered",
    "lines": "lines",
}
_GRID = re.compile(
    r"(?:(grid|squares|chequered|checkered|lines|hexes) )?([0-9]{1,2}) ?[x\u00d7] ?([0-9]{1,2})"
)
_TRACK = re.compile(r"(track|loop) ([0-9]{1,3})")


def board_named(words: str) -> Grid | Hexes | BoardTrack | None:
    if not words:
        return None
    if (track := _TRACK.fullmatch(words.lower())) and 1 < int(track[2]) <= MOST_SPACES:
        return BoardTrack([str(space + 1) for space in range(int(track[2]))], loop=track[1] == "loop")
    grid = _GRID.fullmatch(words.lower())
    if not grid or not all(0 < int(side) <= len(ascii_lowercase) for side in (grid[2], grid[3])):
        text = f"{quoted(words)} is no board. Write one as `8x8`, `hexes 5x5` or `track 40`, "
        raise Malformed("option.invalid", f"{text}with at most 26 to a side or {MOST_SPACES} on a track.")
    rows = [
        [f"{file}{rank}" for file in ascii_lowercase[: int(grid[2])]] for rank in range(int(grid[3]), 0, -1)
    ]
    return Hexes(rows) if grid[1] == "hexes" else Grid(rows, _STYLES.get(grid[1], "squares"))

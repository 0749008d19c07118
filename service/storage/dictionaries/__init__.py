"""Preset dictionaries for zlib. A stored row names the one that it needs by its number.

Each file here is `NUMBER.PURPOSE.txt`, made by `tools/dictionary.py`. What it packed can be read only with
those very bytes, so a better one for the same purpose gets a new number, and the old one stays.
"""

import zlib
from functools import cached_property
from pathlib import Path

FOLDER = Path(__file__).parent
_RAW_DEFLATE = -15


class Dictionary:
    def __init__(self, path: Path) -> None:
        number, self.purpose = path.stem.split(".", 1)
        self.number, self._path = bytes([int(number)]), path

    def deflate(self, data: bytes) -> bytes:
        compressor = self._primed.copy()
        return compressor.compress(data) + compressor.flush()

    def inflate(self, data: bytes) -> bytes:
        return zlib.decompressobj(_RAW_DEFLATE, self._words).decompress(data)

    @cached_property
    def _words(self) -> bytes:
        return self._path.read_bytes()

    @cached_property
    def _primed(self) -> "zlib._Compress":
        """Copying it is quicker than priming another, and the smaller its window the quicker."""
        if self.purpose == "results":
            return zlib.compressobj(wbits=-12, memLevel=5, strategy=zlib.Z_FILTERED, zdict=self._words)
        return zlib.compressobj(wbits=_RAW_DEFLATE, memLevel=6, zdict=self._words)


BY_NUMBER = {one.number: one for one in map(Dictionary, FOLDER.glob("*.txt"))}
_NEWEST = {one.purpose: one for _, one in sorted(BY_NUMBER.items())}
ANY, RESULTS = _NEWEST["any"], _NEWEST["results"]


def for_moves(game: str) -> Dictionary:
    return _NEWEST.get(f"moves.{game}", ANY)


def for_positions(game: str) -> Dictionary:
    return _NEWEST.get(f"positions.{game}", ANY)

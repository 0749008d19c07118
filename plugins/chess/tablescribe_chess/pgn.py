"""PGN, in and out. python-chess's own reader gives no line numbers, and stops at an illegal move."""

import re
from collections.abc import Iterator

from tablescribe import kit
from tablescribe.kit import File, Malformed, Transcript

from .pgn_reading import games_in
from .pgn_writing import written
from .table import Table

_START = re.compile(
    r'(^|[\r\n])\s*\[\s*(Event|Site|White|Black|Result|Date|Round|FEN)\s+"|^\s*1\.\s*[a-hN][a-h1-8]'
)


class Pgn(kit.Format):
    id = "pgn"
    title = "PGN"
    suffixes = (".pgn",)
    writes = "chess"

    def recognises(self, file: File) -> bool:
        return bool(_START.search(file.head))

    def read(self, file: File) -> Iterator[Transcript | Malformed]:
        return games_in(re.sub(r"\r\r\n|\r\n?", "\n", file.text()))

    def write(self, game: Transcript, table: Table) -> str:
        return written(game, table)


FORMAT = Pgn()

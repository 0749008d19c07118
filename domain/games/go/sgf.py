"""SGF files of Go, in and out."""

from collections.abc import Iterator

from tablescribe import kit
from tablescribe.kit import File, Malformed, Transcript

from .sgf_reading import transcript_of
from .sgf_writing import main_line
from .table import Table

BACKGAMMON = 6
"""It has a reader of its own. This one refuses any other game by its number."""


class Sgf(kit.Format):
    id = "sgf"
    title = "SGF"
    suffixes = (".sgf",)
    writes = "go"

    def recognises(self, file: File) -> bool:
        return kit.sgf_game(file) not in (None, BACKGAMMON)

    def read(self, file: File) -> Iterator[Transcript | Malformed]:
        return kit.read_sgf(file, transcript_of)

    def write(self, game: Transcript, table: Table) -> str:
        return kit.write_sgf(main_line(game, table))


FORMAT = Sgf()

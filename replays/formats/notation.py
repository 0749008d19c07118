"""Our own format: one game in a `.game` file."""

import re
from collections.abc import Iterator

from tablescribe.domain.kit.formats import File, Format, Notation
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES

_GAME_LINE = re.compile(r"(^|\r)[\d.): \t]*game[ \t]*:", re.IGNORECASE | re.MULTILINE)


class GameNotation(Format):
    id = "game"
    title = "Tablescribe's notation"
    suffixes = (".game", ".txt", "")
    max_bytes = MAX_FILE_BYTES

    def recognises(self, file: File) -> bool:
        return bool(_GAME_LINE.search(file.head))

    def read(self, file: File) -> Iterator[Notation]:
        yield Notation(file.text())


NOTATION = GameNotation()

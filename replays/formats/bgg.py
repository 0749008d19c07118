"""BoardGameGeek's plays XML: one page of `/xmlapi2/plays`, or several pasted into one file."""

import re
from collections.abc import Iterator
from xml.parsers import expat

from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.formats import File, Format, Play, Player
from tablescribe.domain.wording import quoted
from tablescribe.replays.formats.scores import score_in

MAX_QUANTITY = 1_000
MAX_DEPTH = 20
CHARACTERS_AT_ONCE = 64_000
_PLAYS = re.compile(r"<(!DOCTYPE\s+)?plays[\s>/\[]")
_DECLARATION = re.compile(r"<\?xml [^>\n]{0,200}>")
_ENCODING = re.compile(r"""<\?xml [^>]{0,50}encoding=["'](?!utf)([\w-]+)""", re.IGNORECASE)
_COUNT = re.compile(r"[0-9]{1,9}")


class BoardGameGeek(Format):
    id = "bgg"
    title = "BoardGameGeek"
    suffixes = (".xml",)

    def recognises(self, file: File) -> bool:
        return file.head.lstrip().startswith("<") and bool(_PLAYS.search(file.head))

    def read(self, file: File) -> Iterator[Play | Malformed]:
        declared = _ENCODING.match(file.head)
        text = file.text(declared[1] if declared else "")
        if "<!DOCTYPE" in text or "<!ENTITY" in text:
            raise Malformed(
                "xml.entities", "XML with a DOCTYPE or entities is not read. Save the plain page."
            )
        pages = _Pages()
        # Within one more element, several documents read as one, and each keeps its line numbers.
        whole = f"<pages>{_DECLARATION.sub('', text).rstrip(chr(0x1A))}</pages>"
        for start in range(0, len(whole), CHARACTERS_AT_ONCE):
            yield from pages.read(whole[start : start + CHARACTERS_AT_ONCE])
        yield from pages.read("")
        if pages.total > pages.seen:
            file.warnings.append(
                f"This holds {pages.seen:,} of the {pages.total:,} entries that BoardGameGeek has."
                " Import the other pages too."
            )


class _Pages:
    """`total` is the number of entries on all pages, and `seen` of those in this file."""

    def __init__(self) -> None:
        self.total = self.seen = self._depth = 0
        self._found: list[tuple[Play, str]] = []
        self._play: Play | None = None
        self._quantity = ""
        self._players: list[Player] = []
        self._characters: list[str] = []
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end
        self._parser.CharacterDataHandler = self._characters.append

    def read(self, text: str) -> Iterator[Play | Malformed]:
        """The plays that end in this stretch. An empty one ends the file."""
        fault = None
        try:
            self._parser.Parse(text, not text)
        except expat.ExpatError as error:
            cause = f"The XML is broken here ({expat.ErrorString(error.code)}), so nothing after it is read."
            fault = Malformed("xml.unreadable", cause, error.lineno)
        while self._found:
            yield from _repeated(*self._found.pop(0))
        if fault:
            raise fault

    def _start(self, tag: str, values: dict[str, str]) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise Malformed(
                "xml.unreadable", "This XML is nested too deeply.", self._parser.CurrentLineNumber
            )
        self._characters.clear()
        if tag == "plays" and _COUNT.fullmatch(values.get("total", "")):
            self.total = max(self.total, int(values["total"]))
        elif tag == "play":
            self._players, self._quantity, day = [], values.get("quantity", ""), values.get("date", "")
            self._play = Play(
                line=self._parser.CurrentLineNumber,
                game="",
                players=self._players,
                played="" if day.startswith("0000") else day,
                location=values.get("location", ""),
                finished=values.get("incomplete") != "1",
                rated=values.get("nowinstats") != "1",
                # A small number alone is too easily another file's as well.
                identity=f"{values['id']} {day}" if values.get("id") else "",
            )
        elif tag == "item" and self._play:
            self._play.game = values.get("name", "")
            self._play.identity = self._play.identity and f"{self._play.identity} {self._play.game}"
        elif tag == "player":
            self._players.append(_player(values))

    def _end(self, tag: str) -> None:
        self._depth -= 1
        if tag == "comments" and self._play:
            self._play.comment = "".join(self._characters)
        elif tag == "play" and self._play:
            self._found.append((self._play, self._quantity.strip() or "1"))
            self._play, self.seen = None, self.seen + 1


def _player(values: dict[str, str]) -> Player:
    written = values.get("score", "").strip()
    name, score = values.get("name", "").strip() or values.get("username", ""), score_in(written)
    return Player(
        name="" if name.casefold() == "anonymous player" else name,
        score=score,
        outcome="won" if values.get("win") == "1" else None,
        remark=", ".join(filter(None, (values.get("color", "").strip(), written if score is None else ""))),
    )


def _repeated(play: Play, quantity: str) -> Iterator[Play | Malformed]:
    """An entry with a quantity stands for that many plays."""
    if not _COUNT.fullmatch(quantity) or int(quantity) > MAX_QUANTITY:
        text = f"Its quantity is {quoted(quantity)}, and must be a number up to {MAX_QUANTITY:,}."
        yield Malformed("bgg.quantity", text, play.line)
        return
    more = int(quantity) - 1
    told = [f"Its quantity is {quantity}, so it counts as that many plays."] if more > 0 else []
    yield replace(play, warnings=told)
    yield from (replace(play, warnings=[]) for _ in range(more))


FORMAT = BoardGameGeek()

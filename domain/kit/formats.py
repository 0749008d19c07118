"""What a file format is written with. A plugin names one in the entry point group `tablescribe.formats`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath
from typing import Any, ClassVar, Literal, Self

from msgspec import Struct

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.lines import Line
from tablescribe.domain.wording import quoted

HEAD_BYTES = 16_000
NOT_UNICODE = "This file is not Unicode"
# Among more, a file with one accented letter could as well be Turkish or Czech.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")


class Hints(Struct, frozen=True):
    """What the user has said of a spreadsheet: the order of its dates, its game, and what headings mean."""

    dates: Literal["dmy", "mdy"] | None = None
    game: str = ""
    columns: Mapping[str, str] = {}

    @classmethod
    def of(cls, dates: Literal["dmy", "mdy"] | None, game: str, columns: Iterable[str]) -> Self:
        """Each of the `columns` is HEADING=MEANING."""
        pairs = [column.rpartition("=") for column in columns]
        if lone := next((pair[2] for pair in pairs if not pair[0]), None):
            raise Malformed("sheet.column", f"Write {quoted(lone)} as HEADING=MEANING, such as Spiel=game.")
        return cls(dates, game, {heading: meaning for heading, _, meaning in pairs})


@dataclass
class File:
    """A file as it was given. `encoding` is the user's choice, if they made one.

    `beside` gives the text of another file that this one names. Add to `warnings` whatever the user should
    know of the file as a whole. `columns` is what each of a spreadsheet's headings was taken to mean.
    """

    name: str
    data: bytes
    encoding: str = ""
    beside: Callable[[str], str] | None = None
    hints: Hints = field(default_factory=Hints)
    warnings: list[str] = field(default_factory=list)
    columns: dict[str, str] = field(default_factory=dict)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def head(self) -> str:
        """The ASCII in its first bytes, whatever their encoding: enough to recognise a format by."""
        return self.data[:HEAD_BYTES].replace(b"\0", b"").decode("ascii", "ignore")

    def text(self, declared: str = "", also: Sequence[str] = ()) -> str:
        """In the user's encoding; or else as it looks, if that is Unicode or the file has `declared` none.

        It may look like Unicode, Windows-1252 or any of `also`.
        """
        encoding = self.encoding or self._apparent_encoding(also)
        declared = (
            "" if self.encoding or encoding.startswith("utf") or "utf" in declared.lower() else declared
        )
        encoding = declared or encoding
        try:
            text = self.data.decode(encoding).removeprefix("\ufeff")
        except UnicodeError:
            named = encoding if self.encoding or declared else "UTF-8, UTF-16 or Windows-1252"
            advice = "Name its encoding, as with `--encoding gbk`."
            raise Malformed("file.encoding", f"This is not text in {named}. {advice}") from None
        except (LookupError, ValueError):
            advice = "Use a name such as utf-8, cp1251, gbk or shift-jis."
            raise Malformed("file.encoding", f"Unknown encoding {quoted(encoding)}. {advice}") from None
        if not (self.encoding or declared or encoding.startswith("utf") or text.isascii()):
            named = "Windows-1252 (cp1252)" if encoding in ("cp1252", "windows-1252") else encoding
            advice = "If its names look wrong, name its encoding, as with `--encoding gbk`."
            self.warnings.append(f"{NOT_UNICODE}, so it was read as {named}. {advice}")
        return text

    def _apparent_encoding(self, also: Sequence[str]) -> str:
        import chardet  # Late, since it is slow to import and most commands read no file.

        found = chardet.detect(
            self.data, max_bytes=len(self.data) or 1, include_encodings=(*_ENCODINGS, *also)
        )
        # It names no encoding for control characters, which are refused later, with their line.
        return (found["encoding"] or "cp1252").lower()


class Transcript(Struct, kw_only=True):
    """A game and its moves. It starts on `line` of its file, and the rest is as in a `.game` header.

    `lines` are each a `Line`, or just its number and text. `winners` are the written result: none for a draw.
    `players` has every seat, in order, with its player's name or "".
    """

    line: int
    game: str
    lines: Iterable[Line | tuple[int, str]]
    players: Mapping[str, str] = {}
    options: Mapping[str, str] = {}
    title: str = ""
    event: str = ""
    played: str = ""
    location: str = ""
    winners: tuple[str, ...] | None = None


class Player(Struct):
    """One seat of a play. Whatever the file does not say is left out. Partners have the same `team`.

    `categories` are the parts of the score. `remark` is kept in words: a role, or a score that is no number.
    """

    name: str = ""
    score: float | None = None
    outcome: Literal["won", "lost", "drawn"] | None = None
    place: int = 0
    team: str = ""
    categories: Mapping[str, float] = {}
    remark: str = ""


class Play(Struct, kw_only=True):
    """A result with no moves. `game` is the title of any game at all.

    `identity` is its id in the program that wrote the file. `warnings` say what could not be kept as it was.
    """

    line: int
    game: str
    players: Sequence[Player] = ()
    played: str = ""
    title: str = ""
    event: str = ""
    location: str = ""
    comment: str = ""
    scoring: Literal["high", "low", "none", ""] = ""
    cooperative: bool = False
    finished: bool = True
    rated: bool = True
    identity: str = ""
    warnings: list[str] = []


class Notation(Struct):
    """A whole game as `.game` text, header and all."""

    text: str
    line: int = 1


Found = Transcript | Play | Notation | Malformed


class Format(ABC):
    """A kind of file that holds games. `unit` is what its line numbers count, and `writes` a game's id."""

    id: ClassVar[str]
    title: ClassVar[str]
    suffixes: ClassVar[tuple[str, ...]]
    unit: ClassVar[str] = "line"
    writes: ClassVar[str] = ""
    max_bytes: ClassVar[int] = 64_000_000

    @abstractmethod
    def recognises(self, file: File) -> bool:
        """Quickly, by its content. The formats that have the file's suffix are asked first."""

    @abstractmethod
    def read(self, file: File) -> Iterable[Found]:
        """Yields each game in turn, or a `Malformed` in place of one. Raising it gives up on the rest."""

    def write(self, game: Transcript, table: Any) -> str:
        """A record of the game that it `writes`, which ends at `table`. The first line has no text."""
        raise NotImplementedError(f"{self.title} is only read.")

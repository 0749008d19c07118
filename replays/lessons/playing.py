"""One of a lesson's games, played line by line: by the referee, or again from its rehearsal."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from functools import cached_property
from uuid import uuid4

from msgspec.structs import replace

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import Created, Played
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.actions import SCRIBE
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import Fact
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.teaching.lesson import Rehearsal
from tablescribe.replays.lessons.examining import StrictReferee
from tablescribe.replays.notation.reader import LineReader, at_line, read_game, read_without_rules
from tablescribe.replays.notation.spelling import numbered_lines


class LessonGame(ABC):
    """Only `strict` and `reader` are sure to need the game's plugin."""

    def __init__(self, setup: Setup, opening: tuple[Fact, ...], text: str) -> None:
        self.setup, self._opening = setup, opening
        self.captions, lines = read_without_rules(text, setup)
        self.writing = Writing()
        self.writing.begin(Created(uuid4(), setup, Captions(), opening, 0, "", listed=False))
        self._lines: list[tuple[Entry, ...]] = []
        for number, line in lines:
            with at_line(number):
                self.enter(line)

    @cached_property
    def strict(self) -> StrictReferee:
        return StrictReferee(self.setup)

    @cached_property
    def reader(self) -> LineReader:
        return LineReader(self.strict.grammar, self.captions.players)

    @property
    def length(self) -> int:
        return self.writing.record.length

    def enter(self, line: str) -> None:
        self._lines.append(tuple(self._entries_of(line)))
        for entry in self._lines[-1]:
            self.writing.append(Played(replace(entry, id=self.writing.record.next_entry, by=SCRIBE)))

    def play(self, text: str) -> Iterator[tuple[str, int]]:
        for number, line in numbered_lines(text):
            with at_line(number):
                self.enter(line)
            yield line, self.length

    def rehearsal(self) -> Rehearsal:
        return Rehearsal(self.setup, self._opening, tuple(self._lines))

    @abstractmethod
    def _entries_of(self, line: str) -> Iterable[Entry]: ...


class RefereedGame(LessonGame):
    """It is read as a real table's: a lesson may show an illegal move."""

    def __init__(self, text: str) -> None:
        self._referee = read_game(text).referee
        super().__init__(self._referee.setup, self._referee.opening(), text)

    def _entries_of(self, line: str) -> Iterable[Entry]:
        decided = self._referee.follow(self.writing.record.table, self.reader.action(line), self.setup.seats)
        return (entry for entry, _ in decided)


class RehearsedGame(LessonGame):
    def __init__(self, text: str, rehearsal: Rehearsal) -> None:
        self._rehearsed = iter(rehearsal.lines)
        super().__init__(rehearsal.setup, rehearsal.opening, text)

    def _entries_of(self, line: str) -> Iterable[Entry]:
        return next(self._rehearsed)

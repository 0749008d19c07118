"""One of a lesson's games, played line by line: by the referee, or again from its rehearsal."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablescribe.domain.record.events import Played
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import Fact
from tablescribe.domain.teaching.lesson import Rehearsal
from tablescribe.replays.lessons.examining import StrictReferee
from tablescribe.replays.notation.reader import LineReader, at_line, read_game
from tablescribe.replays.notation.spelling import numbered_lines


class LessonGame:
    """It is read as a real table's: a lesson may show an illegal move."""

    def __init__(self, text: str, rehearsal: Rehearsal | None) -> None:
        file = read_game(text)
        self.referee = _SetUpAsRehearsed(rehearsal) if rehearsal else file.referee
        self.strict = StrictReferee(self.referee.setup)
        self.reader = LineReader(self.referee.grammar, file.captions.players)
        self.writing = Writing.create(self.referee, file.captions)
        self._rehearsal = rehearsal
        self._lines: list[tuple[Entry, ...]] = []
        for number, action in file.lines:
            with at_line(number):
                self.enter(action)

    @property
    def is_rehearsed(self) -> bool:
        return self._rehearsal is not None

    @property
    def length(self) -> int:
        return self.writing.record.length

    def enter(self, action: Action) -> None:
        if self._rehearsal:
            entries = self._rehearsal.lines[len(self._lines)]
        else:
            decided = self.referee.follow(self.writing.record.table, action, self.referee.setup.seats)
            entries = tuple(entry for entry, _ in decided)
        self._lines.append(entries)
        for entry in entries:
            self.writing.append(Played(replace(entry, id=self.writing.record.next_entry, by=SCRIBE)))

    def play(self, text: str) -> Iterator[tuple[str, int]]:
        for number, line in numbered_lines(text):
            with at_line(number):
                self.enter(self.reader.action(line))
            yield line, self.length

    def rehearsal(self) -> Rehearsal:
        return Rehearsal(self.referee.setup, self.referee.opening(), tuple(self._lines))


class _SetUpAsRehearsed(Referee):
    def __init__(self, rehearsal: Rehearsal) -> None:
        super().__init__(rehearsal.setup)
        self._opening = rehearsal.opening

    def opening(self) -> tuple[Fact, ...]:
        return self._opening

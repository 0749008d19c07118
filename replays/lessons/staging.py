"""Plays a lesson's script out under the referee. A learner is given only what comes out of here."""

from collections.abc import Iterator
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from domain.actions import SCRIBE, Action
from domain.errors import Malformed, TablescribeError
from domain.game import Rule
from domain.lesson import LessonChapter, LessonStep, Script
from domain.record.history import unsaved
from domain.record.writing import Writing
from domain.viewpoint import Viewpoint
from replays.frames import Frame, frames
from replays.heading import Heading, heading_of
from replays.lessons.examining import Examiner, StrictReferee
from replays.markdown import Prose, prose
from replays.notation.reader import LineReader, at_line, read_game
from replays.notation.spelling import numbered_lines
from replays.offers import Offer
from replays.phrasebook import Phrasebook, phrasebook


class ShownQuestion(Struct):
    """`offers` may hold illegal moves that the author expects. The answer leads to frame `after`."""

    seat: str
    offers: list[Offer]
    hints: list[Prose]
    answer: str
    success: Prose
    after: int


class ShownStep(Struct):
    at: int
    text: Prose
    arrows: tuple[tuple[str, str], ...]
    highlights: tuple[str, ...]
    question: ShownQuestion | None


class ShownChapter(Struct):
    """Its frames are numbered from 0. The first is whole, and tells nothing of how play got there."""

    title: str
    record: Heading
    viewpoint: str
    phrasebook: Phrasebook
    frames: list[Frame]
    steps: list[ShownStep]


class Cue(Struct):
    """A line of a step's `play`, as it is written, and the frame that it leads to."""

    line: str
    frame: int


class Staged:
    """`examiners` are by the indexes of chapter and step. `cues` hold secrets, and are for the author."""

    def __init__(self, script: Script) -> None:
        self.chapters: list[ShownChapter] = []
        self.cues: list[list[list[Cue]]] = []
        self.examiners: dict[tuple[int, int], Examiner] = {}
        self.rules: dict[str, dict[str, Rule]] = {}
        game = None
        for number, chapter in enumerate(script.chapters, start=1):
            with _blaming(f"Chapter {number}"):
                game = _Game(chapter.game) if chapter.game else game
                if game is None:
                    raise Malformed("lesson.game", "The first chapter needs a `game`.")
                sight = Viewpoint.among(game.referee.setup.seats, chapter.viewpoint)
            self._stage(chapter, game, sight)

    def _stage(self, chapter: LessonChapter, game: "_Game", sight: Viewpoint) -> None:
        here, start, steps = len(self.chapters), game.length, []
        self.cues.append([])
        for index, step in enumerate(chapter.steps or [LessonStep()]):
            with _blaming(f"Chapter {here + 1}, step {index + 1}"):
                self.cues[here].append([Cue(line, frame - start) for line, frame in game.play(step.play)])
                question = self._ask((here, index), step, game, sight, start) if step.answer else None
            at = game.length - start - bool(question)
            steps.append(ShownStep(at, prose(step.text), step.arrows, step.highlights, question))
        history = unsaved(game.writing)
        first, *rest = frames(history, start, game.length, sight)
        shown = [Frame(0, None, [], [], [], [], first.table, patch=False)]
        shown += [replace(frame, n=frame.n - start) for frame in rest]
        self.rules[game.referee.setup.game] = game.referee.game.rules
        self.chapters.append(
            ShownChapter(
                chapter.title, heading_of(history), sight.name, phrasebook(game.strict), shown, steps
            )
        )

    def _ask(
        self, place: tuple[int, int], step: LessonStep, game: "_Game", sight: Viewpoint, start: int
    ) -> ShownQuestion:
        action = game.reader.action(step.answer)
        game.enter(action)
        before = unsaved(game.writing).table(game.length - 1)
        examiner = self.examiners[place] = Examiner(game.strict, game.reader, before, step)
        if not sight.sees((action.seat,)):
            text = (
                f"To ask for a move by {action.seat}, the chapter's viewpoint must be {action.seat} or all."
            )
            raise Malformed("lesson.viewpoint", text)
        hints, after = [prose(hint) for hint in step.hints], game.length - start
        return ShownQuestion(
            action.seat, examiner.offers(), hints, str(examiner.answer), prose(step.success), after
        )


class _Game:
    """A game in progress, read as a real table's: a lesson may show an illegal move."""

    def __init__(self, text: str) -> None:
        file = read_game(text)
        self.referee, self.strict = file.referee, StrictReferee(file.referee.setup)
        self.reader = LineReader(file.referee.grammar, file.captions.players)
        self.writing = Writing.create(file.referee, file.captions)
        for number, action in file.lines:
            with at_line(number):
                self.enter(action)

    @property
    def length(self) -> int:
        return self.writing.record.length

    def enter(self, action: Action) -> None:
        self.writing.enter(self.referee, action, SCRIBE, silent=self.referee.setup.seats)

    def play(self, text: str) -> Iterator[tuple[str, int]]:
        for number, line in numbered_lines(text):
            with at_line(number):
                self.enter(self.reader.action(line))
            yield line, self.length


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except TablescribeError as error:
        where = f"{part}, line {error.line}" if error.line else part
        raise Malformed("lesson.unplayable", f"{where}: {error.text}") from None

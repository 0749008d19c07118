"""Plays a lesson's script out under the referee. A learner is given only what comes out of here."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed, TablescribeError
from tablescribe.domain.kit.game import Rule
from tablescribe.domain.record.history import unsaved
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.domain.teaching.lesson import LessonChapter, LessonStep, Rehearsal, Script
from tablescribe.replays.lessons.examining import Examiner
from tablescribe.replays.lessons.playing import LessonGame, RefereedGame, RehearsedGame
from tablescribe.replays.viewing.frames import Frame, frames
from tablescribe.replays.viewing.heading import Heading, heading_of
from tablescribe.replays.viewing.markdown import Prose, prose
from tablescribe.replays.viewing.offers import Offer
from tablescribe.replays.viewing.phrasebook import Phrasebook, phrasebook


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
    """`examiners` are by the indexes of chapter and step. `cues` hold secrets, and are for the author.

    The moves are refereed, unless the script's `rehearsals` are given. Those play without the game's
    plugin too, but nothing can then judge a try, so each question is shown with its answer.
    """

    def __init__(self, script: Script, rehearsals: Sequence[Rehearsal] = ()) -> None:
        self.chapters: list[ShownChapter] = []
        self.cues: list[list[list[Cue]]] = []
        self.examiners: dict[tuple[int, int], Examiner] = {}
        self.rules: dict[str, dict[str, Rule]] = {}
        games: list[LessonGame] = []
        for number, chapter in enumerate(script.chapters, start=1):
            with _blaming(f"Chapter {number}"):
                if chapter.game and rehearsals:
                    games.append(RehearsedGame(chapter.game, rehearsals[len(games)]))
                elif chapter.game:
                    games.append(RefereedGame(chapter.game))
                if not games:
                    raise Malformed("lesson.game", "The first chapter needs a `game`.")
                sight = Viewpoint.among(games[-1].setup.seats, chapter.viewpoint)
            self._stage(chapter, games[-1], sight)
        self.rehearsals = tuple(game.rehearsal() for game in games)

    def _stage(self, chapter: LessonChapter, game: LessonGame, sight: Viewpoint) -> None:
        here, start, steps = len(self.chapters), game.length, []
        rules = find_game(game.setup.game)
        self.cues.append([])
        for index, step in enumerate(chapter.steps or [LessonStep()]):
            with _blaming(f"Chapter {here + 1}, step {index + 1}"):
                self.cues[here].append([Cue(line, frame - start) for line, frame in game.play(step.play)])
                if step.answer:
                    game.enter(step.answer)
                asks = step.answer and rules
                question = self._ask((here, index), step, game, sight, start) if asks else None
            at = game.length - start - bool(question)
            text = _answered(step) if step.answer and not question else step.text
            steps.append(ShownStep(at, prose(text), step.arrows, step.highlights, question))
        history = unsaved(game.writing)
        first, *rest = frames(history, start, game.length, sight)
        shown = [Frame(0, None, [], [], [], [], first.table, patch=False)]
        shown += [replace(frame, n=frame.n - start) for frame in rest]
        self.rules[game.setup.game] = rules.rules if rules else {}
        phrases = phrasebook(game.strict) if rules else Phrasebook([], {}, (), types_chance=False)
        heading = heading_of(game.setup, game.captions)
        self.chapters.append(ShownChapter(chapter.title, heading, sight.name, phrases, shown, steps))

    def _ask(
        self, place: tuple[int, int], step: LessonStep, game: LessonGame, sight: Viewpoint, start: int
    ) -> ShownQuestion:
        before = unsaved(game.writing).table(game.length - 1)
        examiner = self.examiners[place] = Examiner(game.strict, game.reader, before, step)
        if isinstance(game, RefereedGame):
            examiner.require_legal_answers()
        seat = examiner.seat
        if not sight.sees((seat,)):
            text = f"To ask for a move by {seat}, the chapter's viewpoint must be {seat} or all."
            raise Malformed("lesson.viewpoint", text)
        hints, after = [prose(hint) for hint in step.hints], game.length - start
        return ShownQuestion(seat, examiner.offers(), hints, str(examiner.answer), prose(step.success), after)


def _answered(step: LessonStep) -> str:
    note = "The game's plugin is not installed, so here is the answer"
    return f"{step.text}\n\n{note}: `{step.answer}`\n\n{step.success}"


@contextmanager
def _blaming(part: str) -> Iterator[None]:
    try:
        yield
    except TablescribeError as error:
        where = f"{part}, line {error.line}" if error.line else part
        raise Malformed("lesson.unplayable", f"{where}: {error.text}") from None

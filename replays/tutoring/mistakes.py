"""A lesson of one seat's turning points. Each is a question, seen as that seat saw it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tablescribe.domain.errors import Conflict
from tablescribe.domain.record.history import History
from tablescribe.domain.table.actions import DONE, Action
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.domain.teaching.lesson import LessonChapter, LessonStep, Script
from tablescribe.domain.wording import title
from tablescribe.replays.lessons.examining import StrictReferee
from tablescribe.replays.lessons.excerpts import chapter_of
from tablescribe.replays.notation.reader import read_lines
from tablescribe.replays.tutoring.review import TurningPoint
from tablescribe.replays.viewing.frames import frame_at

SUMMARY = "Made from a review. The better moves are a modest program's estimates."


def lesson_of_mistakes(history: History, points: Sequence[TurningPoint], seat: str) -> Script:
    own = [point for point in points if point.seat == seat]
    if not own:
        raise Conflict("review.no-mistakes", f"The review found no turning point in {title(seat)}'s play.")
    referee = StrictReferee(history.record.setup)
    heading = f"{title(seat)}'s turning points in {referee.game.titled(history.record.setup.options)}"
    return Script(heading[:200], SUMMARY, tuple(_chapter(history, referee, point) for point in own))


def _as_played(history: History, point: TurningPoint) -> str:
    """The move's first sentence in the story, as its seat read it. In Markdown a star must be escaped."""
    story = frame_at(history, point.frame, Viewpoint(point.seat)).story
    return "".join(f"It went: “{one.text}” " for one in story[:1]).replace("*", r"\*")


def _chapter(history: History, referee: StrictReferee, point: TurningPoint) -> LessonChapter:
    played, better, frame = point.played, point.better, point.frame - 1
    before = next(history.entries(frame - 1, frame)).entry.id if frame else 0
    table = history.table(frame)

    def with_its_roll(line: str) -> str:
        """A lesson's lines are a real table's."""
        ((_, action),) = read_lines(line, referee.grammar, {})
        return str(referee.decide(table, action, Dice(bytes(32))).entry.action)

    # The moves of a plan, such as the blocks of one attack, can often be made in any order.
    legal = {str(one) for one in referee.legal(table, point.seat) if isinstance(one, Action)}
    also = dict.fromkeys(
        (
            *point.also,
            *(
                line
                for line in better.sequel
                if line in legal - {played.line} and not line.endswith(f" {DONE}")
            ),
        )
    )
    stakes = f"about {better.chance:.0%} to win, against {played.chance:.0%}"
    question = LessonStep(
        text=f"The game turned here. {_as_played(history, point)}Find a better move.",
        answer=with_its_roll(better.line),
        also=tuple(also),
        hints=(better.reason,) if better.reason else (),
        success=f"{better.reason} That gives {stakes} after the move that you played.".strip(),
        otherwise="That may be playable, but the machine liked another move best.",
        comments={played.line: f"That is what you played. {played.reason}".strip()},
    )
    chapter = chapter_of(history, before, before, Viewpoint(point.seat))
    return replace(chapter, steps=(question,))

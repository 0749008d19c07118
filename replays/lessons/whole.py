"""A whole annotated game as a lesson: its notes are the steps, and its best moves the questions."""

from collections.abc import Iterator

from msgspec.structs import replace

from tablescribe.domain.kit.lines import Line
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remarks import line_of
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.teaching.lesson import MAX_STEPS, MAX_TEXT_CHARACTERS, LessonStep, Script
from tablescribe.domain.wording import listed, title
from tablescribe.replays.lessons.excerpts import chapter_of

MOST_QUESTIONS = 30
PRAISE = {"!", "!!"}


def script_of_record(history: History, sight: Viewpoint) -> Script:
    questions = dict(_questions(history, sight))
    whole = chapter_of(history, 0, None, sight, dict(list(questions.items())[:MOST_QUESTIONS]))
    parts = [whole.steps[start : start + MAX_STEPS] for start in range(0, len(whole.steps) or 1, MAX_STEPS)]
    chapters = [
        replace(
            whole,
            title=f"Part {number}" if parts[1:] else "The game",
            game=whole.game * (number == 1),
            steps=steps,
        )
        for number, steps in enumerate(parts, start=1)
    ]
    captions = history.captions
    named = captions.title or captions.event or listed(captions.players.values(), "against")
    return Script((named or game_title(history.record.setup))[:200], chapters=tuple(chapters))


def _questions(history: History, sight: Viewpoint) -> Iterator[tuple[int, LessonStep]]:
    """By frame: a move that its file praises, or sets beside other moves that it has words for."""
    said = {margin.entry: line_of(margin, history.texts.fill) for margin in history.margins}
    before = 0
    for frame, entry, _, _ in history.entries():
        labels, tries = set(said.get(entry.id, Line(0, "")).labels), said.get(before, Line(0, "")).variations
        comments = {
            lines[1].text: lines[1].comment[:MAX_TEXT_CHARACTERS]
            for lines in tries[:20]
            if lines[1:]
            and lines[1].text.startswith(f"{entry.action.seat} ")
            and _has_words(lines[1].comment)
        }
        comments.pop(str(entry.action), None)
        if _can_be_asked(history, entry, sight) and (
            labels & PRAISE or (comments and not any("?" in one for one in labels))
        ):
            yield (
                frame,
                LessonStep(
                    text=f"Find {title(entry.action.seat)}'s move.",
                    answer=str(entry.action),
                    comments=comments,
                ),
            )
        before = entry.id


def _has_words(comment: str) -> bool:
    """An engine's comments are only figures."""
    return " " in comment and any(map(str.isalpha, comment))


def _can_be_asked(history: History, entry: Entry, sight: Viewpoint) -> bool:
    seat = entry.action.seat
    return seat in history.record.setup.seats and sight.name in (ALL, seat) and not entry.objections

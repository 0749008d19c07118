"""A whole annotated game as a lesson: its notes are the steps, and its best moves the questions."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tablescribe.domain.kit.lines import Line
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remarks import line_of
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.domain.teaching.lesson import MAX_STEPS, MAX_TEXT_CHARACTERS, LessonStep, Script
from tablescribe.domain.wording import listed, title
from tablescribe.replays.lessons.excerpts import chapter_of
from tablescribe.replays.viewing.notes import seen_notes

MOST_QUESTIONS = 30
PRAISE = {"!", "!!"}
_ASKS = re.compile(r"[^\W\d]{2} ?[?\uff1f](?![?!])")
"""A question mark after a word, and not after a move."""


def script_of_record(history: History, sight: Viewpoint) -> Script:
    questions = dict(_questions(history, sight))
    whole = chapter_of(history, 0, None, sight, dict(list(questions.items())[:MOST_QUESTIONS]))
    # A spectator makes no move. The lesson holds only lines that the viewpoint may read, so nothing leaks.
    whole = replace(whole, viewpoint=ALL) if questions and sight.name == PUBLIC else whole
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
    """By frame: a move that a note asks for, or that is praised, or whose alternatives have comments."""
    said = {margin.entry: line_of(margin, history.texts.fill) for margin in history.margins}
    asked = {note.frame for note in seen_notes(history, sight) if _ASKS.search(note.text)}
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
            labels & PRAISE or ((comments or frame - 1 in asked) and not any("?" in one for one in labels))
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
    is_seen = sight.name in (ALL, seat) or (sight.name == PUBLIC and sight.action(entry) == entry.action)
    return seat in history.record.setup.seats and is_seen and not entry.objections

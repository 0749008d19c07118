"""Part of a record, copied out as a variation or as a lesson's chapter. Only what may be seen is copied."""

from collections.abc import Collection
from functools import cache
from secrets import token_bytes

import msgspec
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, Malformed, TablescribeError
from tablescribe.domain.record.aggregate import Parent
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import Played
from tablescribe.domain.record.history import History, unsaved
from tablescribe.domain.record.texts import REFERENCE
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.setup import ChanceMode
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.teaching.lesson import LessonChapter, LessonStep
from tablescribe.replays.notation.reader import read_lines
from tablescribe.replays.notation.writer import header_lines, lines_by_entry
from tablescribe.replays.viewing.notes import seen_notes

INHERITED = "parent"


def variation_of(
    history: History, entry: int, sight: Viewpoint, by: str, title: str, chance: ChanceMode
) -> Writing:
    """A new record that stands where the old one did after `entry`, and has a seed of its own."""
    record, frame, seed = history.record, _frame_of(history, entry), token_bytes(32)
    referee = Referee(replace(record.setup, referee="enforce", chance=chance), record.require_game())
    source = history if sight.name == ALL else _as_seen(history, frame, sight)
    entries = [placed.entry for placed in source.entries(0, frame if source is history else None)]
    parent = Parent(record.id, entry, len(entries), sight.name, by)
    writing = Writing.create(referee, Captions(title), seed=seed, parent=parent)
    if writing.record.table != source.table(0):
        raise Conflict("variation.rules", "Today's rules set this game up differently, so it cannot branch.")
    for number, one in enumerate(_with_own_texts(entries, source, writing), start=1):
        writing.append(Played(replace(one, id=number, by=INHERITED, draws=(), at=None)))
    if chance == "server":
        writing.roll_on(referee, Dice(seed))
    return writing


def chapter_of(history: History, first: int, last: int | None, sight: Viewpoint) -> LessonChapter:
    """Play from the position after entry `first` to the one after `last`, with a step for each note."""
    record = history.record
    record.require_game()
    start, stop = _frame_of(history, first), record.length if last is None else _frame_of(history, last)
    if stop < start:
        raise Malformed("chapter.backwards", "A chapter cannot end before it starts.")
    noted = [(one.frame, one) for one in seen_notes(history, sight) if one.frame is not None]
    noted = sorted((pair for pair in noted if start <= pair[0] <= stop), key=lambda pair: pair[0])
    known = Viewpoint(ALL) if record.closed else sight
    lines = _lines(history, stop, known, {start, stop, *(frame for frame, _ in noted)})

    def between(since: int, until: int) -> str:
        return "".join(f"{line}\n" for some in lines[since:until] for line in some if line[:1] not in "#")

    steps, reached = [], start
    for frame, note in noted:
        steps.append(
            LessonStep(between(reached, frame), note.text, tuple(note.arrows), tuple(note.highlights))
        )
        reached = frame
    if rest := between(reached, stop):
        steps.append(LessonStep(rest))
    header = "\n".join(header_lines(record.setup, Captions()))
    title = ", ".join(map(history.texts.fill, history.table(start).chapter))[:200] or "The opening"
    return LessonChapter(title, sight.name, f"{header}\n\n{between(0, start)}", tuple(steps))


def _frame_of(history: History, entry: int) -> int:
    return history.frame_of(entry) if entry else 0


def _lines(history: History, frame: int, sight: Viewpoint, stops: Collection[int]) -> list[list[str]]:
    """Each entry's notation, without checks. A declining is written if no later move implies it."""
    entries, is_at_stop = [placed.entry for placed in history.entries(0, frame)], False
    for index, entry in reversed(list(enumerate(entries))):
        is_at_stop = is_at_stop or index + 1 in stops or entry.action.seat == SCRIBE
        if entry.implied and is_at_stop:
            entries[index] = replace(entry, implied=False)
        elif entry.action.seat != SCRIBE:
            is_at_stop = False
    written = lines_by_entry(entries, sight, history.texts)
    return [[line for line in lines if not line.startswith("check ")] for lines in written]


def _as_seen(history: History, frame: int, sight: Viewpoint) -> History:
    """The game decided again from the lines that a viewpoint may read, so that it can hold no secret."""
    referee = Referee(replace(history.record.setup, referee="flag", chance="table"))
    text = "\n".join(line for lines in _lines(history, frame, sight, {frame}) for line in lines)
    writing = Writing.create(referee, Captions())
    try:
        for _, action in read_lines(text, referee.grammar, {}):
            writing.enter(referee, action, INHERITED, silent=referee.setup.seats)
    except TablescribeError as error:
        text = f"This position cannot be rebuilt from what {sight.name} knows. {error.text}"
        raise Conflict("variation.unknowable", text) from None
    return unsaved(writing)


def _with_own_texts(entries: list[Entry], source: History, writing: Writing) -> list[Entry]:
    """Every record salts its texts for itself."""
    own = cache(lambda reference: writing.text(source.texts.fill(reference)))
    encoded = REFERENCE.sub(lambda found: own(found[0]), msgspec.json.encode(entries).decode())
    return msgspec.json.decode(encoded, type=list[Entry])

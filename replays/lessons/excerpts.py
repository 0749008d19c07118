"""Part of a record, copied out as a variation or as a lesson's chapter. Only what may be seen is copied."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from secrets import token_bytes
from uuid import UUID

import msgspec
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, Malformed, TablescribeError
from tablescribe.domain.kit.lines import Line, gathered
from tablescribe.domain.record.aggregate import Parent
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import Played
from tablescribe.domain.record.history import History, unsaved
from tablescribe.domain.record.margins import IMPORT, Margin
from tablescribe.domain.record.remarks import keep_remarks, line_of
from tablescribe.domain.record.texts import REFERENCE
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.setup import ChanceMode, RefereeMode
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.teaching.lesson import MAX_MARKS, MAX_TEXT_CHARACTERS, LessonChapter, LessonStep
from tablescribe.replays.notation.reader import read_lines
from tablescribe.replays.notation.writer import header_lines, lines_by_entry
from tablescribe.replays.viewing.notes import seen_notes

INHERITED = "parent"
MOVES_IN_A_TITLE = 4


def variation_of(
    history: History,
    entry: int,
    sight: Viewpoint,
    by: str,
    title: str,
    chance: ChanceMode,
    as_id: UUID | None = None,
) -> Writing:
    """A new record that stands where the old one did after `entry`, and has a seed of its own."""
    record, frame, seed = history.record, _frame_of(history, entry), token_bytes(32)
    mode: RefereeMode = "flag" if by == IMPORT else "enforce"
    referee = Referee(replace(record.setup, referee=mode, chance=chance), record.require_game())
    source = history if sight.name == ALL else _as_seen(history, frame, sight)
    entries = [placed.entry for placed in source.entries(0, frame if source is history else None)]
    parent = Parent(record.id, entry, len(entries), sight.name, by)
    writing = Writing.create(referee, Captions(title), seed=seed, parent=parent, record_id=as_id)
    if writing.record.table != source.table(0):
        raise Conflict("variation.rules", "Today's rules set this game up differently, so it cannot branch.")
    for number, one in enumerate(_with_own_texts(entries, source, writing), start=1):
        writing.append(Played(replace(one, id=number, by=INHERITED, draws=(), at=None)))
    if chance == "server":
        writing.roll_on(referee, Dice(seed))
    return writing


def unfolded(history: History, entry: int, as_id: UUID, margins: Sequence[Margin]) -> Writing:
    """One of a file's variations as a record. If a line of it cannot be played, a note says so there."""
    opening, *lines = (line_of(margin, history.texts.fill) for margin in margins)
    writing = variation_of(history, entry, Viewpoint(ALL), IMPORT, variation_title(margins), "table", as_id)
    referee, said = Referee(writing.record.setup), {writing.record.length: opening}
    for index, line in enumerate(lines):
        try:
            for _, action in read_lines(line.text, referee.grammar, {}):
                writing.enter(referee, action, IMPORT, silent=referee.setup.seats)
        except TablescribeError as error:
            text = f"The rest cannot be played: {', '.join(one.text for one in lines[index:])}. {error.text}"
            said[writing.record.length] = gathered([said[max(said)], Line(0, "", text)])[-1]
            break
        said[writing.record.length] = line
    keep_remarks(writing, said)
    return writing


def variation_title(margins: Sequence[Margin]) -> str:
    """The words of its first moves."""
    moves = [margin.text.split() for margin in margins if margin.text]
    shown = ", ".join(" ".join(words[2:] or words[1:]) for words in moves[:MOVES_IN_A_TITLE])
    return (shown + ", ..." * bool(moves[MOVES_IN_A_TITLE:]))[:200]


def chapter_of(
    history: History, first: int, last: int | None, sight: Viewpoint, questions: Mapping[int, LessonStep] = {}
) -> LessonChapter:
    """Play from the position after entry `first` to the one after `last`, with a step for each note.

    `questions` ask for the moves that lead to their frames.
    """
    record = history.record
    record.require_game()
    start, stop = _frame_of(history, first), record.length if last is None else _frame_of(history, last)
    if stop < start:
        raise Malformed("chapter.backwards", "A chapter cannot end before it starts.")
    noted = [(one.frame, one) for one in seen_notes(history, sight) if one.frame is not None]
    noted = sorted((pair for pair in noted if start <= pair[0] <= stop), key=lambda pair: pair[0])
    known = Viewpoint(ALL) if record.closed else sight
    lines = _lines(
        history, stop, known, {start, stop, *(frame for frame, _ in noted), *(n - 1 for n in questions)}
    )

    def between(since: int, until: int) -> str:
        return "".join(f"{line}\n" for some in lines[since:until] for line in some if line[:1] not in "#")

    steps, reached = [], start
    told = (
        (
            frame,
            LessonStep(
                "",
                note.text[:MAX_TEXT_CHARACTERS],
                tuple(note.arrows[:MAX_MARKS]),
                tuple(note.highlights[:MAX_MARKS]),
            ),
        )
        for frame, note in noted
    )
    for frame, step in sorted([*questions.items(), *told], key=lambda pair: pair[0]):
        steps.append(replace(step, play=between(reached, frame - bool(step.answer))))
        reached = frame
    if rest := between(reached, stop):
        steps.append(LessonStep(rest))
    header = "\n".join(header_lines(record.setup, Captions()))
    title = ", ".join(map(history.texts.fill, history.table(start).chapter))[:200] or "The opening"
    return LessonChapter(title, sight.name, f"{header}\n\n{between(0, start)}", tuple(steps), record.id)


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

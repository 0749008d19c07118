"""The difference between two versions of a record: a preview before a write, and its account after."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.judging.revising import rulings_undone, shared_frames
from tablescribe.domain.record.events import Revised
from tablescribe.domain.record.history import History
from tablescribe.domain.table.actions import Objection
from tablescribe.domain.table.points import Points
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.domain.wording import listed, title
from tablescribe.replays.judging.trail import Trace, trail
from tablescribe.replays.viewing.frames import Frame, SeenEntry, frame_at


class Misfitting(Struct):
    """A later entry that stops making sense, and is struck."""

    entry: SeenEntry
    objections: tuple[Objection, ...]


class Redecided(Struct):
    """An entry that stays, with another line, verdict or story."""

    before: Trace
    after: Trace


class ScoreChange(Struct):
    track: str
    seat: str
    before: Points
    after: Points


class Changes(Struct):
    """What a correction or ruling does to the record at `version`. Nothing changes up to frame `fork`.

    `struck` leave the main line, and their `learnt` is what cannot be unseen. `misfits` are those of them
    that nobody asked to strike. `frame` is the position afterwards.
    """

    version: int
    fork: int
    struck: list[Trace]
    misfits: list[Misfitting]
    added: list[Trace]
    redecided: list[Redecided]
    unchanged: int
    scores: list[ScoreChange]
    warnings: list[str]
    frame: Frame


def changes(before: History, after: History, sight: Viewpoint) -> Changes:
    fork = shared_frames(before, after)
    old, new = ({one.entry.id: one for one in trail(history, fork, sight)} for history in (before, after))
    both = [Redecided(old[key], new[key]) for key in new if key in old]
    redecided = [pair for pair in both if _gist(pair.before) != _gist(pair.after)]
    struck = [trace for key, trace in old.items() if key not in new]
    stored = {placed.entry.id: placed.entry for placed in before.entries(fork)}
    misfits = [
        Misfitting(old[key].entry, sight.objections(replace(stored[key], objections=objections)))
        for key, objections in misfits_since(after, before.record.version).items()
        if key in old
    ]
    scores = list(_score_changes(before, after))
    warnings = [
        *_unseen_warning(struck),
        *_dice_warning(before, struck),
        *_rulings_warning(before, after),
        *_rewind_warning(before, after),
        *_result_warning(before, after, scores),
    ]
    return Changes(
        before.record.version,
        fork,
        struck,
        misfits,
        [trace for key, trace in new.items() if key not in old],
        redecided,
        len(both) - len(redecided),
        scores,
        warnings,
        frame_at(after, after.record.length, sight),
    )


def misfits_since(history: History, version: int) -> dict[int, tuple[Objection, ...]]:
    revisions = (one.event for one in history.events(version) if isinstance(one.event, Revised))
    return {misfit.entry: misfit.objections for revision in revisions for misfit in revision.misfits}


def _gist(trace: Trace) -> object:
    return trace.entry.line, trace.entry.objections, trace.story


def _score_changes(before: History, after: History) -> Iterator[ScoreChange]:
    setup = before.record.setup
    for track in setup.tracks:
        for seat in setup.seats:
            was, now = (history.record.table.points(track, seat) for history in (before, after))
            if was != now:
                yield ScoreChange(track, seat, was, now)


def _unseen_warning(struck: list[Trace]) -> Iterator[str]:
    if seats := sorted({seat for trace in struck for learnt in trace.learnt for seat in learnt.seats}):
        yield f"{listed(map(title, seats))} cannot unsee what the struck entries rolled, drew or revealed."


def _dice_warning(before: History, struck: list[Trace]) -> Iterator[str]:
    if before.record.setup.chance == "table" and any(trace.entry.outcome for trace in struck):
        yield "The dice were rolled at the table. To keep them, type the same outcomes again."


def _rulings_warning(before: History, after: History) -> Iterator[str]:
    for number in sorted({dispute.id for dispute, _ in rulings_undone(before.record, after.record)}):
        yield f"Lines of the earlier ruling in dispute {number} are struck."


def _rewind_warning(before: History, after: History) -> Iterator[str]:
    for event in (one.event for one in after.events(before.record.version)):
        if isinstance(event, Revised) and event.kind == "appeal" and event.reverses:
            yield "The earlier ruling's rewind is undone. To keep it, uphold that ruling or order it again."


def _result_warning(before: History, after: History, scores: list[ScoreChange]) -> Iterator[str]:
    was, now = before.record.table.result, after.record.table.result
    if was and not now:
        yield "The game is no longer over."
    elif was and now and (was.winners, was.is_draw) != (now.winners, now.is_draw):
        yield "The result changes."
    elif was == now and was and scores:
        yield "The scores change, but the result stands. Award the game if it should change too."

"""Frames: a record's positions and story, as one viewpoint sees them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.table import facts
from tablescribe.domain.table.actions import Objection
from tablescribe.domain.table.entries import Verdict, verdict_of
from tablescribe.domain.table.points import Points
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import SeenConflict, SeenMove, SeenTable, Viewpoint, seen_conflict


class SeenEntry(Struct, omit_defaults=True):
    """`line` is its notation, and `by` the link that entered it. `chance` is its outcome's source."""

    id: int
    frame: int
    version: int
    at: datetime
    by: str
    seat: str
    verb: str
    args: tuple[str, ...]
    outcome: tuple[str, ...]
    line: str
    verdict: Verdict
    objections: tuple[Objection, ...] = ()
    text: str = ""
    implied: bool = False
    corrected: bool = False
    chance: Literal["server", "table"] | None = None


class Sentence(Struct):
    text: str
    chapter: tuple[str, ...]


class Score(Struct):
    track: str
    seat: str
    amount: Points
    source: str
    why: str


class Frame(Struct):
    """The position after `n` entries, and what the last of them did. `settled` are the conflicts it ended.

    In a `patch`, `table.zones` has only the zones that changed since frame `n - 1`.
    """

    n: int
    entry: SeenEntry | None
    story: list[Sentence]
    moves: list[SeenMove]
    scores: list[Score]
    settled: list[SeenConflict]
    table: SeenTable
    patch: bool


def frame_at(history: History, n: int, sight: Viewpoint) -> Frame:
    return next(frames(history, n, n, sight))


def frames(history: History, first: int, last: int, sight: Viewpoint, lean: bool = False) -> Iterator[Frame]:
    """Frames `first` to `last`. The first is whole and the rest are patches.

    A `lean` patch also has only the values that changed, with None for one that is gone.
    """
    history.require_frame(first)
    table = history.table(first - 1).copy() if first else Table()
    if first == 0:
        yield _frame(0, None, table, history.creation().facts, sight, history.texts, patch=False)
    for placed in history.entries(max(first - 1, 0), last):
        entry, is_patch = seen_entry(placed, sight, history.texts), placed.frame > first
        yield _frame(placed.frame, entry, table, placed.entry.facts, sight, history.texts, is_patch, lean)


def next_frame(before: Table, placed: Placed, sight: Viewpoint, texts: Texts) -> Frame:
    entry = seen_entry(placed, sight, texts)
    return _frame(placed.frame, entry, before.copy(), placed.entry.facts, sight, texts, patch=True)


def seen_entry(placed: Placed, sight: Viewpoint, texts: Texts) -> SeenEntry:
    entry = placed.entry
    action, objections = texts.action(sight.action(entry)), sight.objections(entry)
    return SeenEntry(
        entry.id,
        placed.frame,
        placed.version,
        placed.at,
        entry.by,
        action.seat,
        action.verb,
        action.args,
        action.outcome,
        str(action),
        verdict_of(objections),
        objections,
        action.text,
        entry.implied,
        entry.corrected,
        ("server" if entry.draws else "table") if action.outcome else None,
    )


def seen_table(table: Table, sight: Viewpoint, texts: Texts, zones: Iterable[str] | None = None) -> SeenTable:
    """`sight.table`, with free text put back wherever a game may have quoted it."""
    seen = sight.table(table, zones)
    seen.chapter = tuple(map(texts.fill, seen.chapter))
    seen.conflicts = [with_texts(conflict, texts) for conflict in seen.conflicts]
    if seen.result:
        seen.result.reason = texts.fill(seen.result.reason)
    if seen.question:
        seen.question.prompt = texts.fill(seen.question.prompt)
        if sealed := seen.question.sealed:
            seen.question.sealed = {seat: line and texts.fill(line) for seat, line in sealed.items()}
    return seen


def with_texts(conflict: SeenConflict, texts: Texts) -> SeenConflict:
    beats = tuple(replace(beat, text=texts.fill(beat.text)) for beat in conflict.beats)
    return replace(conflict, text=texts.fill(conflict.text), beats=beats)


def _frame(
    n: int,
    entry: SeenEntry | None,
    table: Table,
    happened: Sequence[facts.Fact],
    sight: Viewpoint,
    texts: Texts,
    patch: bool,
    lean: bool = False,
) -> Frame:
    """It moves `table` on by what happened, in time that does not grow with the table."""
    zones = {name: table.zones.get(name, ()) for fact in happened for name in _zones_in(fact)}
    values = {one.key: table.values.get(one.key) for one in happened if isinstance(one, facts.ValueSet)}
    story, scores, settled = [], [], []
    for fact in happened:
        if isinstance(fact, facts.Told):
            if sentence := sight.sentence(fact):
                story.append(Sentence(texts.fill(sentence), tuple(map(texts.fill, table.chapter))))
        elif isinstance(fact, facts.Scored):
            scores.append(Score(fact.track, fact.seat, fact.amount, fact.source, texts.fill(fact.why)))
        elif isinstance(fact, facts.ConflictSettled):
            settled.append(with_texts(seen_conflict(fact.key, table.conflicts[fact.key], fact), texts))
        fact.apply(table)
    # What changed unseen is left out, or its presence would give the change away.
    changed = (
        name for name, old in zones.items() if sight.zone(old) != sight.zone(table.zones.get(name, ()))
    )
    is_lean = patch and lean
    seen = seen_table(
        replace(table, values={}) if is_lean else table, sight, texts, changed if patch else None
    )
    if is_lean:
        now = {key: sight.value(table.values.get(key)) for key in sorted(values)}
        seen.values = {key: value for key, value in now.items() if value != sight.value(values[key])}
    return Frame(n, entry, story, sight.moves(happened) if n else [], scores, settled, seen, patch)


def _zones_in(fact: facts.Fact) -> tuple[str, ...]:
    if isinstance(fact, facts.PieceMoved):
        return fact.source, fact.target
    return (
        (fact.zone,) if isinstance(fact, facts.PiecesAdded | facts.PieceRemoved | facts.PieceChanged) else ()
    )

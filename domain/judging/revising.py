"""Changing the main line: slips, rewinds and reversals. Each is one `Revised` event."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, Malformed, NotFound, TablescribeError
from tablescribe.domain.judging.appeals import appeal_since
from tablescribe.domain.judging.redeciding import KeptDice, Tail, carried, draws_of
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.disputes import Dispute, Ruling
from tablescribe.domain.record.events import Misfit, Revised, RevisionKind
from tablescribe.domain.record.history import History, Log, PendingLog
from tablescribe.domain.record.main_line import frame_of
from tablescribe.domain.record.remedies import Annul, Award, Penalise, Warn
from tablescribe.domain.record.writing import MAX_ENTRIES, Writing, record_full
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action, Objection
from tablescribe.domain.table.chance import Kept
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import GameEnded, ResultReached
from tablescribe.domain.table.position import Table

Slip = Literal["amend", "insert", "remove"]
_AFTER_THE_REWIND = Objection(
    "appeal.after-rewind", "", "It follows a rewind that the appeal undoes.", impossible=True, public=True
)


class Author(NamedTuple):
    """Who revises and why. `reason` is a text's reference, and `dispute` the one that it settles."""

    by: str
    reason: str = ""
    dispute: int = 0


class Reviser:
    """Revises the record that a writing holds. `log` is where its earlier events are stored."""

    def __init__(self, writing: Writing, log: Log, referee: Referee) -> None:
        self.writing = writing
        self.referee = referee
        self._log = PendingLog(log, writing)

    @property
    def history(self) -> History:
        return History(self.writing.record, self._log)

    def correct(
        self, kind: Slip, entry_id: int, lines: Sequence[tuple[int, Action]], author: Author, through: int = 0
    ) -> None:
        """Puts numbered lines in an entry's place or before it, or removes it. Later entries are redone.

        A removal goes on as far as the entry `through`, if one is given.
        """
        if (kind == "remove") == bool(lines):
            wanted = "takes no lines" if lines else "needs the lines to write"
            raise Malformed("correction.lines", f"To {kind} {wanted}.")
        fork, old = self._from(entry_id)
        index = next(index for index, entry in enumerate(old) if entry.id == entry_id)
        stop = self.history.frame_of(through) - fork if through else index + (kind != "insert")
        if through and (kind != "remove" or stop <= index):
            raise Malformed("correction.through", "`through` is the last entry of a stretch to remove.")
        ruled = _ruled_lines(self.writing.record)
        if any(entry.id in ruled for entry in old[index:stop]):
            raise Conflict("correction.ruling", "That line is part of a ruling. Appeal to change it.")
        if kind == "remove" and old[index].implied:
            text = f"Nobody wrote entry {entry_id}: the next line implies it. Amend it, or that line."
            raise Conflict("correction.implied", text)
        tail = Tail(self.referee, self.history.table(fork), self.writing.record.next_entry)
        for decline in old[:index]:
            tail.redo(decline)
        self._write(tail, lines, author.by, old[index] if kind == "amend" else None)
        if kind == "remove":
            tail.strike()
        for entry in old[stop:]:
            tail.redo(entry)
        self._replace(fork, old, tail, kind, author, entry_id)
        self.recount(author)

    def recount(self, author: Author) -> None:
        """Puts right what 0.1.0 made of a score that changed after the end: it named the winner in a line.

        Such lines go, and all since the end is decided again. A later release's record is left as it is.
        """
        record = self.writing.record
        if record.closed or record.refereed_by or not record.table.result:
            return
        end = next(one.frame for one in self.history.entries() if _ends_the_game(one.entry))
        old, named = list(map(carried, self.history.entries(end))), _recounts(record)
        tail = Tail(self.referee, self.history.table(end), record.next_entry)
        for entry in old:
            if entry.id not in named:
                tail.redo(entry)
        if tail.table != record.table:
            self._replace(end, old, tail, "recount", author, 0)

    def lift(self, entry_ids: Collection[int], author: Author) -> None:
        """Removes those of a superseded ruling's lines that are still on the main line."""
        first = next((one.entry.id for one in self.history.entries() if one.entry.id in entry_ids), None)
        if first is None:
            return
        fork, old = self._from(first)
        tail = Tail(self.referee, self.history.table(fork), self.writing.record.next_entry)
        for entry in old:
            if entry.id in entry_ids:
                tail.strike()
            else:
                tail.redo(entry)
        self._replace(fork, old, tail, "appeal", author, first)

    def rewind(self, entry_id: int, keep_dice: bool, author: Author, kind: RevisionKind = "rewind") -> None:
        """Strikes an entry and all that follows it, except penalties: they are for conduct, not for play."""
        fork, old = self._from(entry_id)
        base, record = self.history.table(fork), self.writing.record
        tail = self._sanctions_among(old, base, but_entry=entry_id)
        kept = (*draws_of(old), *record.kept) if keep_dice else ()
        self._append(Revised(fork, base, tail, kind, entry=entry_id, kept=kept), author)

    def reverse(self, version: int, author: Author) -> None:
        """Restores the main line of just before a revision, as it was stored. Play since is struck."""
        reversal = self._reversal(version)
        if number := appeal_since(self.writing.record, version):
            text = f"That would undo the appeal in dispute {number}. Appeal there again to change its ruling."
            raise Conflict("ruling.binding", text)
        self._append(reversal, author)

    def undo_on_appeal(self, version: int, author: Author) -> None:
        """A reversal that nobody ordered, so penalties stay and the moves that it strikes are misfits."""
        now, reversal = self.history, self._reversal(version)
        restored = {entry.id for entry in reversal.tail}
        struck = [carried(one) for one in now.entries(reversal.fork) if one.entry.id not in restored]
        tail = reversal.tail + self._sanctions_among(struck, reversal.table_after(len(reversal.tail)))
        ruled = _ruled_lines(now.record)
        misfits = tuple(Misfit(entry.id, (_AFTER_THE_REWIND,)) for entry in struck if entry.id not in ruled)
        self._append(replace(reversal, kind="appeal", tail=tail, misfits=misfits), author)

    def _reversal(self, version: int) -> Revised:
        now = self.history
        found = now.events(version - 1, version) if 1 <= version <= now.record.version else ()
        if not any(isinstance(recorded.event, Revised) for recorded in found):
            text = "That is not a rewind, take-back or correction of this record."
            raise NotFound("revision.unknown", text)
        then = now.as_of(version - 1)
        fork = shared_frames(then, now)
        tail = tuple(map(carried, then.entries(fork)))
        kept = _kept_on_reversal(now, fork, tail, then.record.kept)
        return Revised(fork, then.table(fork), tail, "reversal", reverses=version, kept=kept)

    def _sanctions_among(
        self, struck: Sequence[Entry], table: Table, but_entry: int = 0
    ) -> tuple[Entry, ...]:
        """The warnings and penalties among struck entries, decided again on another table."""
        record = self.writing.record
        tail, sanctions = Tail(self.referee, table, record.next_entry), _sanctions(record, but_entry)
        for entry in struck:
            if entry.id in sanctions and entry.action.verb in ("ruling", "penalty"):
                tail.redo(entry)
        return tuple(tail.entries)

    def _from(self, entry_id: int) -> tuple[int, list[Entry]]:
        """The fork before an entry, and all entries since."""
        history = self.history
        fork = fork_before(history, history.frame_of(entry_id))
        return fork, list(map(carried, history.entries(fork)))

    def _write(self, tail: Tail, lines: Sequence[tuple[int, Action]], by: str, amended: Entry | None) -> None:
        by_server = self.referee.setup.chance == "server"
        dice = KeptDice(draws_of([amended] if amended else [])) if by_server else None
        entry_id = amended.id if amended else 0
        for number, action in lines:
            try:
                tail.write(replace(action, text=self.writing.text(action.text)), by, dice, entry_id)
            except TablescribeError as error:
                error.line = number
                raise
            entry_id = 0

    def _replace(
        self, fork: int, old: list[Entry], tail: Tail, kind: RevisionKind, author: Author, entry_id: int
    ) -> None:
        if any(entry.id > MAX_ENTRIES for entry in tail.entries):
            raise record_full()
        # Struck draws are saved, so that a correction is no way to roll again.
        kept = (*_unused(old, tail.entries), *self.writing.record.kept)
        revised = partial(Revised, fork, self.history.table(fork), tuple(tail.entries), kind)
        self._append(revised(entry=entry_id, misfits=tuple(tail.misfits), kept=kept), author)

    def _append(self, revised: Revised, author: Author) -> None:
        require_open(self.writing)
        self.writing.append(replace(revised, by=author.by, reason=author.reason, dispute=author.dispute))


def require_open(writing: Writing) -> None:
    if writing.record.closed:
        raise Conflict("record.closed", "This record is closed. Reopen it before changing its play.")


def fork_before(history: History, frame: int) -> int:
    """The frame before the entry that leads to `frame`, and before the declining that it implied."""
    fork = frame - 1
    while fork and next(history.entries(fork - 1, fork)).entry.implied:
        fork -= 1
    return fork


def shared_frames(one: History, other: History) -> int:
    """How many entries two versions of a record have in common at the start of their main lines."""
    pairs = zip(_places(one), _places(other), strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))


def _ruled_lines(record: Record) -> set[int]:
    return {entry for dispute in record.disputes for ruling in dispute.rulings for entry in ruling.lines}


def _recounts(record: Record) -> set[int]:
    return {ruling.recount for dispute in record.disputes for ruling in dispute.rulings}


def _ends_the_game(entry: Entry) -> bool:
    return any(isinstance(fact, GameEnded | ResultReached) for fact in entry.facts)


def _sanctions(record: Record, but_entry: int) -> set[int]:
    """The lines of the rulings that warn or penalise, unless that entry is one of them."""
    return {
        entry
        for dispute in record.disputes
        for ruling in dispute.unsuperseded
        if but_entry not in ruling.entries
        and any(isinstance(one, Warn | Penalise) for one in ruling.remedies)
        for entry in ruling.entries
    }


def rulings_undone(before: Record, after: Record) -> list[tuple[Dispute, Ruling]]:
    """The rulings that were in force and have lost a line from the main line."""
    return [
        (dispute, ruling)
        for dispute in before.disputes
        for ruling in dispute.unsuperseded
        if any(frame_of(before.line, entry) and not frame_of(after.line, entry) for entry in ruling.entries)
    ]


def keep_ruled_result(before: Record, after: Record) -> None:
    """For anyone but a judge: refuses to replace a result that a judge awarded or annulled."""
    for dispute in before.disputes if after.table.result != before.table.result else ():
        for ruling in dispute.unsuperseded:
            is_on_the_line = any(frame_of(before.line, entry) for entry in ruling.entries)
            set_the_result = any(isinstance(one, Award | Annul) for one in ruling.remedies)
            if set_the_result and is_on_the_line and not ruling.agreed:
                text = f"A judge settled the result in dispute {dispute.id}. Appeal there to change it."
                raise Conflict("ruling.binding", text)


def _places(history: History) -> Iterator[tuple[int, int | None]]:
    return (span.place(index) for span in history.record.line for index in range(span.count))


def _unused(old: Sequence[Entry], new: Sequence[Entry]) -> Iterator[Kept]:
    used = {drawn for entry in new for drawn in entry.draws}
    return (kept for kept in draws_of(old) if kept.drawn not in used)


def _kept_on_reversal(
    now: History, fork: int, tail: Sequence[Entry], kept: Sequence[Kept]
) -> tuple[Kept, ...]:
    """The draws that a reversal strikes are saved, so that it is no way to roll again.

    But if it brings back draws that were thrown away, the struck ones only stood in for those.
    """
    present = (*draws_of(placed.entry for placed in now.entries(fork)), *now.record.kept)
    restored = {one.drawn for one in (*draws_of(tail), *kept)}
    if restored - {one.drawn for one in present}:
        return tuple(kept)
    return (*kept, *(one for one in present if one.drawn not in restored))

"""Deciding stored entries again on a changed table, with their dice and draws kept."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from msgspec.structs import replace

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.record.events import Misfit
from tablescribe.domain.record.history import Placed
from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.actions import SCRIBE, Action, Objection, Refused
from tablescribe.domain.table.chance import Dice, Draw, Drawn, Kept, purpose_of
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.position import Table


def draws_of(entries: Iterable[Entry]) -> Iterator[Kept]:
    return (Kept(purpose_of(entry.action), drawn) for entry in entries for drawn in entry.draws)


def is_note(entry: Entry) -> bool:
    return (entry.action.seat, entry.action.verb) == (SCRIBE, "note")


def carried(placed: Placed) -> Entry:
    """An entry as a revision holds it, with the time that it was first entered."""
    return replace(placed.entry, at=placed.at)


def objections_in(error: TablescribeError) -> tuple[Objection, ...]:
    return error.objections if isinstance(error, Refused) else (Objection(error.code, "", error.text),)


class KeptDice(Dice):
    """Only draws already made. A new one in the past would let a preview show the future."""

    def __init__(self, kept: Iterable[Kept]) -> None:
        super().__init__(b"", kept=kept)

    def roll_afresh(self, draw: Draw) -> Drawn:
        text = "This calls for a roll or draw that the server never made. A rewind lets it be played again."
        raise Refused(Objection("correction.new-draw", "", text, impossible=True, public=True))


class Tail:
    """The entries that follow a fork, as they are decided one by one."""

    def __init__(self, referee: Referee, base: Table, next_entry: int) -> None:
        self.entries: list[Entry] = []
        self.misfits: list[Misfit] = []
        self._referee = referee
        self.table = base
        self._new_ids = count(next_entry)
        self._declines: list[Entry] = []
        self._last_was_struck = False

    def write(self, action: Action, by: str, dice: Dice | None, entry_id: int = 0) -> None:
        """Adds a line that puts a slip right, or raises the referee's refusal."""
        entry = self._advance(self._referee.follow(self.table, action, self._referee.setup.seats, dice), by)
        self.entries.append(replace(entry, id=entry_id or next(self._new_ids), by=by, corrected=True))

    def strike(self) -> None:
        """An entry is left out here, and so are the notes on it."""
        self._last_was_struck = True

    def redo(self, old: Entry) -> None:
        """Adds an entry again if it still makes sense. Implied declining is worked out afresh."""
        if old.implied:
            self._declines.append(old)
        elif not (self._last_was_struck and is_note(old)):
            try:
                decided = self._referee.follow(self.table, old.action, self._referee.setup.seats)
            except TablescribeError as error:
                self.misfits.append(Misfit(old.id, objections_in(error)))
                self.strike()
            else:
                new = self._advance(decided, old.by)
                self.entries.append(replace(_as(old, new), draws=old.draws, corrected=old.corrected))
            self._declines.clear()

    def _advance(self, decided: Sequence[Decided], by: str) -> Entry:
        """Adds the declining that a line implies, under its old ids where it is the same. Gives the line."""
        for entry, _ in decided[:-1]:
            if old := next((one for one in self._declines if one.action == entry.action), None):
                self._declines.remove(old)
                self.entries.append(_as(old, entry))
            else:
                self.entries.append(replace(entry, id=next(self._new_ids), by=by))
        self.table, self._last_was_struck = decided[-1].table, False
        return decided[-1].entry


def _as(old: Entry, new: Entry) -> Entry:
    return replace(new, id=old.id, by=old.by, at=old.at)

"""The full history: every event, with who caused it and when, whether or not it still counts."""

from collections.abc import Iterator
from datetime import datetime
from typing import Literal

from msgspec import Struct

from tablescribe.domain.judging.appeals import appeal_since
from tablescribe.domain.judging.revising import shared_frames
from tablescribe.domain.record import events
from tablescribe.domain.record.dispute_events import Agreed, Disputed, Proposed, Remarked, Ruled
from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.record.tutoring import Automated, Hinted, HintsAgreed
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.wording import listed
from tablescribe.replays.judging.docket import seen_remark
from tablescribe.replays.judging.trail import story_of
from tablescribe.replays.viewing.frames import SeenEntry, seen_entry

_REVISIONS: dict[events.RevisionKind, str] = {
    "amend": "A slip in entry {entry} is amended.",
    "insert": "A missed line is inserted before entry {entry}.",
    "remove": "Entry {entry} is removed as a slip.",
    "take-back": "Entry {entry} is taken back.",
    "rewind": "Play is rewound to before entry {entry}.",
    "appeal": "The lines of a superseded ruling are lifted.",
    "recount": "The result is worked out again from the scores.",
}
_REVERSED: dict[events.RevisionKind, str] = {
    "amend": "The amendment of entry {entry}",
    "insert": "The insertion before entry {entry}",
    "remove": "The removal of entry {entry}",
    "take-back": "The take-back of entry {entry}",
    "rewind": "The rewind to before entry {entry}",
    "reversal": "An earlier reversal",
    "appeal": "What an appeal undid",
    "recount": "A recount",
}
_REMARKS = {
    "statement": "A statement in dispute {}.",
    "appeal": "The ruling in dispute {} is appealed.",
    "decline": "The proposal in dispute {} is declined.",
    "withdrawal": "A withdrawal in dispute {}.",
}
_OTHERS = {
    "recaptioned": "The record's details are changed.",
    "delayed": "The spectators' delay is changed.",
    "withdrawn": "The record is withdrawn from lists and statistics.",
    "restored": "The record is restored to lists and statistics.",
    "seat-taken": "A player takes their seat.",
    "mixed": "A seat mixes its own randomness into the dice.",
    "dice-started": "The dice stop waiting for the seats.",
    "signed-off": "A seat signs the result off.",
    "annotated": "A note is written.",
    "transcribed": "The file's tags, clocks and variations are kept.",
    "note-removed": "A note is removed.",
    "photographed": "A photograph is attached.",
    "photograph-removed": "A photograph is removed.",
    "name-removed": "A name is removed.",
}


class PastEntry(Struct):
    """An entry as one event wrote it. `frame` is its place on today's main line, if it has one."""

    entry: SeenEntry
    story: list[str]
    fate: Literal["counts", "amended", "struck"]
    frame: int | None


class Happening(Struct, omit_defaults=True):
    """One event. `kind` is its name, or for a revision its kind; `said` is its author's own words.

    `entries` are those that it added or amended, and `struck` those that it took off the main line.
    A `revision` is `reversible` unless that would undo an appeal.
    """

    version: int
    at: datetime
    by: str
    kind: str
    text: str = ""
    said: str = ""
    dispute: int = 0
    revision: bool = False
    reversible: bool = False
    entries: tuple[PastEntry, ...] = ()
    struck: tuple[SeenEntry, ...] = ()


class FullHistory:
    def __init__(self, history: History, sight: Viewpoint) -> None:
        self._history, self._sight, self._texts = history, sight, history.texts
        self._counting = {placed.entry.id: placed for placed in history.entries()}

    def between(self, after: int, until: int) -> Iterator[Happening]:
        """The events that follow version `after`, up to version `until`."""
        record = self._history.as_of(after).record if after else None
        for recorded in self._history.events(after, until):
            before, record, event = record, events.evolve(record, recorded), recorded.event
            kind = str(event.__struct_config__.tag)
            one = Happening(record.version, recorded.timestamp, getattr(event, "by", ""), kind)
            one.dispute = getattr(event, "dispute", 0)
            if isinstance(event, events.Played):
                one.by, placed = event.entry.by, Placed(record.length, event.entry, one.version, one.at)
                one.entries = (self._past(placed),)
            elif isinstance(event, events.Revised) and before:
                self._revision(
                    one, event, History(before, self._history.log), History(record, self._history.log)
                )
            else:
                one.text, one.said = self._words(event, one.version)
            yield one

    def _revision(self, one: Happening, event: events.Revised, before: History, after: History) -> None:
        one.kind, one.revision, one.said = event.kind, True, self._texts.fill(event.reason)
        one.text, one.reversible = self._revising(event), not appeal_since(self._history.record, one.version)
        fork = shared_frames(before, after)
        old, new = ({placed.entry.id: placed for placed in line.entries(fork)} for line in (before, after))
        one.struck = tuple(self._seen(placed) for key, placed in old.items() if key not in new)
        one.entries = tuple(
            self._past(placed)
            for key, placed in new.items()
            if key not in old or self._differ(placed, old[key])
        )

    def _revising(self, event: events.Revised) -> str:
        if not event.reverses:
            return _REVISIONS[event.kind].format(entry=event.entry)
        (undone,) = (one.event for one in self._history.events(event.reverses - 1, event.reverses))
        assert isinstance(undone, events.Revised)
        return f"{_REVERSED[undone.kind].format(entry=undone.entry)} is reversed."

    def _past(self, placed: Placed) -> PastEntry:
        seen, story = self._seen(placed), story_of(placed.entry, self._sight, self._texts)
        now = self._counting.get(seen.id)
        if now is None:
            return PastEntry(seen, story, "struck", None)
        return PastEntry(seen, story, "amended" if self._differ(placed, now) else "counts", now.frame)

    def _differ(self, one: Placed, other: Placed) -> bool:
        """By what the viewer can see, so that the answer tells nothing of a secret."""
        first, second = (
            (self._sight.action(placed.entry), placed.entry.corrected) for placed in (one, other)
        )
        return first != second

    def _seen(self, placed: Placed) -> SeenEntry:
        return seen_entry(placed, self._sight, self._texts)

    def _words(self, event: events.Event, version: int) -> tuple[str, str]:
        match event:
            case Disputed():
                what = "is asked to be taken back" if event.take_back else "is disputed"
                return f"Dispute {event.dispute}: entry {event.entry} {what}.", self._said(
                    event.dispute, version
                )
            case Remarked():
                return _REMARKS[event.kind].format(event.dispute), self._said(event.dispute, version)
            case Proposed() | Ruled():
                what = "Proposed" if isinstance(event, Proposed) else "Agreed" if event.agreed else "Ruled"
                orders = listed(self._history.orders(event.remedies))
                return f"{what} in dispute {event.dispute}: {orders}.", self._texts.fill(event.reason)
            case Agreed():
                seats = listed(map(self._history.who, event.seats))
                return f"The proposal in dispute {event.dispute} is accepted by {seats}.", ""
            case Automated():
                seats = listed(f"{self._history.who(seat)} ({level})" for seat, level in event.levels.items())
                return f"The machine plays {seats}.", ""
            case HintsAgreed():
                seats = listed(map(self._history.who, event.seats))
                return f"Hints are {'accepted' if event.agreed else 'refused'} by {seats}.", ""
            case Hinted():
                what = "a hint" if event.kind == "move" else "the odds of battle"
                return f"{self._history.who(event.seat)} is given {what}, after entry {event.entry}.", ""
            case events.SecretsSeen():
                whose = "every seat" if event.viewpoint == ALL else self._history.who(event.viewpoint)
                return f"A look at the secrets of {whose}.", ""
        tag = str(event.__struct_config__.tag)
        return _OTHERS.get(tag, f"The record is {tag.replace('-', ' ')}."), ""

    def _said(self, dispute_id: int, version: int) -> str:
        remarks = self._history.record.disputes[dispute_id - 1].remarks
        return next(
            seen_remark(self._history, one, self._sight).text for one in remarks if one.version == version
        )

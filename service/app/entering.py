"""What a record waits for, and adding entries to it on a link's behalf."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, Forbidden, Malformed, TooLarge
from tablescribe.domain.judging.exposure import exposures
from tablescribe.domain.judging.revising import keep_ruled_result
from tablescribe.domain.kit.grammar import Grammar
from tablescribe.domain.record.aggregate import Record, look_key
from tablescribe.domain.record.events import Played, Recorded
from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.turns import seated
from tablescribe.domain.table.actions import SCRIBE, Action, Refused
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, SeenQuestion, Viewpoint
from tablescribe.replays.archive.receipts import Receipt, receipt_for
from tablescribe.replays.notation.reader import Line, at_line, read_lines
from tablescribe.replays.viewing.frames import SeenEntry, seen_entry, seen_table
from tablescribe.replays.viewing.offers import Offer, offers_seen, unasked_offers
from tablescribe.replays.viewing.survey import Lighter, lighter
from tablescribe.service.app.access import JUDGES, OFFICIALS, Link
from tablescribe.service.app.application import Retryable, Tablescribe, Written, note_look

MAX_BATCH = 10_000
MAX_WORDS = 200
PAST_REVEAL = "An earlier line rolls or reveals something. Send the lines before this one first."


class Entered(Struct):
    """`entries` are all that the write added, with implied declining and the server's own draws."""

    version: int
    length: int
    entries: list[SeenEntry]
    receipt: Receipt


class Questions(Struct):
    """`legal` lists the actions of the awaited seats that this viewpoint may see.

    `anytime` lists what those seats may do unasked: resign, and offer or answer a draw.
    """

    version: int
    length: int
    question: SeenQuestion | None
    legal: list[Offer]
    anytime: list[Offer]
    lighter: Lighter


def open_questions(app: Tablescribe, history: History, sight: Viewpoint) -> Questions:
    record = history.record
    legal = [] if record.closed else offers_seen(app.referee(record), record.table, sight)
    anytime = [] if record.closed else unasked_offers(app.referee(record), record.table, sight)
    less = Lighter() if record.closed else lighter(app.referee(record), record.table, sight)
    question = seen_table(record.table, sight, history.texts, zones=()).question
    return Questions(record.version, record.length, question, legal, anytime, less)


def require_fresh(record: Record, version: int | None) -> None:
    """Others' sealed answers, checks and notes do not make a write stale."""
    if version is not None and not record.asked_at <= version <= record.version:
        raise Conflict("write.stale", "The game has moved on since you last saw it. Look again, and retry.")


def enter(
    app: Tablescribe,
    history: History,
    link: Link,
    given: str | Sequence[Action],
    version: int | None = None,
    once: Retryable | None = None,
) -> Entered:
    """Adds notation lines or actions, all or none. Only lines can imply declining."""
    entering = Entering(app, history, link, given, version)
    return entering.answer(app.write(history.record.id, entering.add_to, once, seen=history.record))


class Entering:
    """What a link has sent, read and ready to be added to the record as it will then be."""

    def __init__(
        self,
        app: Tablescribe,
        history: History,
        link: Link,
        given: str | Sequence[Action],
        version: int | None,
    ) -> None:
        link.require(*OFFICIALS, "seat")
        record = history.record
        self._app, self._link, self._version, self._referee = app, link, version, app.referee(record)
        self._lines = _lines(given, self._referee.grammar, history)
        self._members = app.people.online_beyond(history, link)
        may_decline = link.acts_for(record) if isinstance(given, str) else ()
        self._silent = [seat for seat in may_decline if seat not in self._members]
        self._sight = Viewpoint(link.seat or (ALL if _types_the_secrets(link, record) else PUBLIC))

    def add_to(self, writing: Writing) -> None:
        link, at_first, has_learnt = self._link, writing.record, False
        require_fresh(at_first, self._version)
        dice = self._app.dice(at_first)
        for number, action in self._lines:
            before, start = writing.record.table, len(writing.events)
            with at_line(number):
                link.require_may_enter(at_first, action := seated(action, before))
                if member := self._members.get(action.seat):
                    raise Forbidden("link.seat", f"Online, only {member.name} can move for {action.seat}.")
                if has_learnt and (action.seat, action.verb) not in ((SCRIBE, "note"), (SCRIBE, "check")):
                    raise Conflict("entries.past-reveal", PAST_REVEAL)
                try:
                    writing.enter(self._referee, action, link.id, self._silent, dice)
                except Refused as refusal:
                    raise refusal if self._sight.name != PUBLIC else _public_part(refusal) from None
            if len(self._lines) > 1:
                has_learnt = has_learnt or _tells(link.seat, before, writing.events[start:])
        if link.role not in JUDGES:
            keep_ruled_result(at_first, writing.record)
        if look_key(link.id, ALL) not in writing.record.looks:
            note_look(writing, link, self._sight)

    def answer(self, written: Written) -> Entered:
        record, texts = written.history.record, written.history.texts
        entries = [seen_entry(placed, self._sight, texts) for placed in _added(written)]
        return Entered(record.version, record.length, entries, receipt_for(record))


def _lines(given: str | Sequence[Action], grammar: Grammar, history: History) -> Sequence[Line]:
    if isinstance(given, str):
        lines = read_lines(given, grammar, history.captions.players)
    else:
        lines = [Line(number, grammar.folded(one)) for number, one in enumerate(given, start=1)]
    if not lines:
        raise Malformed("entries.none", "There is no entry here to add.")
    if len(lines) > MAX_BATCH:
        raise TooLarge("entries.too-many", f"A batch holds at most {MAX_BATCH:,} lines.")
    for number, action in lines:
        if action.args[MAX_WORDS:] or action.outcome[MAX_WORDS:]:
            raise TooLarge("entries.too-long", f"A line holds at most {MAX_WORDS} words.", number)
    return lines


def _tells(seat: str, before: Table, events: Sequence[Recorded]) -> bool:
    """Whether these events hold news, which a refusal could tell with nothing stored.

    A link with no seat may look at any secret, but not even it may foresee the server's dice.
    """
    entries = [one.event.entry for one in events if isinstance(one.event, Played)]
    return any(entry.draws for entry in entries) or any(
        shown.kind != "roll" and not (shown.piece and shown.piece.owner == seat)
        for entry in entries
        if seat
        for shown in exposures(before, entry, (seat,))
    )


def _types_the_secrets(link: Link, record: Record) -> bool:
    """A scribe is told every verdict, and so is the owner of a real table's record."""
    return link.role == "scribe" or (link.role == "owner" and record.setup.chance == "table")


def _public_part(refusal: Refused) -> Refused:
    withheld = "The reason depends on that seat's secrets; its own link is told it."
    return Refused(
        *(one if one.public or not one.rule else replace(one, text=withheld) for one in refusal.objections)
    )


def _added(written: Written) -> list[Placed]:
    played = [(one, one.event.entry) for one in written.events if isinstance(one.event, Played)]
    first = written.history.record.length - len(played) + 1
    return [
        Placed(frame, entry, one.originator_version, one.timestamp)
        for frame, (one, entry) in enumerate(played, start=first)
    ]

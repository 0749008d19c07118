"""New events for one record, gathered so that they are stored together or not at all."""

from collections.abc import Collection
from datetime import UTC, datetime
from secrets import token_bytes
from typing import Self
from uuid import UUID, uuid4

from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, TooLarge
from tablescribe.domain.record import chain
from tablescribe.domain.record.aggregate import Parent, Record
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import (
    Body,
    Created,
    Event,
    Played,
    Recorded,
    Revised,
    canonical,
    evolve,
)
from tablescribe.domain.record.photographs import Picture
from tablescribe.domain.record.texts import Text
from tablescribe.domain.referee.plugins import plugin_of
from tablescribe.domain.referee.random_play import stand_in
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.chance import Dice, commitment_to
from tablescribe.domain.table.entries import Entry

MAX_ENTRIES = 100_000
SNAPSHOT_EVERY = 24
USUAL_PARTS = 256
SERVER = "server"


def record_full() -> TooLarge:
    return TooLarge("record.full", f"A record holds at most {MAX_ENTRIES:,} entries.")


def _is_due_a_snapshot(record: Record, event: Event) -> bool:
    """A large record has them further apart, or their sum would grow with the square of its length."""
    if isinstance(event, Revised) and len(event.tail) > SNAPSHOT_EVERY:
        return True
    if record.version % SNAPSHOT_EVERY:
        return False
    parts = len(record.table.zones) + len(record.table.values) + len(record.line) + len(record.notes)
    return record.version % (SNAPSHOT_EVERY << (parts // USUAL_PARTS).bit_length()) == 0


class Writing:
    """`record` is the aggregate with the new events applied. Dropping the writing undoes them all.

    `erased` are the references whose stored texts go, before `texts` are stored. `pictures` and
    `erased_pictures` go by their commitments.
    """

    record: Record

    def __init__(self, record: Record | None = None) -> None:
        if record is not None:
            self.record = record
        self.started_from = record
        self.events: list[Recorded] = []
        self.texts: dict[str, Text] = {}
        self.erased: set[str] = set()
        self.pictures: dict[str, Picture] = {}
        self.erased_pictures: set[str] = set()
        self.seeds: dict[str, bytes] = {}
        self.snapshots: list[Record] = []
        # Events that are written together have one time, by which Undo knows the lines of one position.
        now = datetime.now(UTC)
        self._at = now.replace(microsecond=now.microsecond // 1000 * 1000)

    @classmethod
    def create(
        cls,
        referee: Referee,
        captions: Captions,
        listed: bool = False,
        seed: bytes | None = None,
        await_seats: bool = False,
        parent: Parent | None = None,
        record_id: UUID | None = None,
    ) -> Self:
        """A new record, up to the first question that the server cannot answer itself.

        With `await_seats`, the server draws nothing until every seat has mixed in its randomness.
        With a `parent` it draws nothing yet either, since the inherited entries come first.
        """
        writing, seed = cls(), seed or token_bytes(32)
        by_server = referee.setup.chance == "server"
        created = Created(
            record_id or uuid4(),
            referee.setup,
            captions.with_texts(writing.text),
            referee.opening(),
            referee.game.rules_version,
            writing.commit_seed(seed) if by_server else "",
            listed,
            referee.setup.seats if by_server and await_seats else (),
            parent,
            plugin_of(referee.setup.game),
        )
        writing.begin(created)
        if by_server and not parent:
            writing.roll_on(referee, Dice(seed))
        return writing

    def begin(self, created: Created) -> None:
        self._link(None, created.id, created)

    def append(self, event: Event) -> Recorded:
        return self._link(self.record, self.record.id, event)

    def adopt(self, recorded: Recorded) -> None:
        """Adds the next event of a chain that is already linked."""
        self.record = evolve(self.record if self.events else self.started_from, recorded)
        self.events.append(recorded)
        if _is_due_a_snapshot(self.record, recorded.event):
            self.snapshots.append(self.record)

    def text(self, text: str) -> str:
        """Keeps a text outside the chain, and gives the reference that an event holds instead."""
        if not text:
            return ""
        salted = Text.salted(text)
        self.texts[reference := salted.reference] = salted
        return reference

    def commit_seed(self, seed: bytes) -> str:
        self.seeds[commitment_to(seed)] = seed
        return commitment_to(seed)

    def enter(
        self,
        referee: Referee,
        action: Action,
        by: str,
        silent: Collection[str] = (),
        dice: Dice | None = None,
    ) -> None:
        """Referees one action and adds it, after any declining that it implies for `silent` seats."""
        if self.record.closed:
            raise Conflict("record.closed", "This record is closed, so it takes no more entries.")
        if awaited := self.record.dice_await:
            text = (
                f"The dice wait for randomness from {', '.join(awaited)}. The owner can start them without."
            )
            raise Conflict("dice.waiting", text)
        if action.text:
            action = replace(action, text=self.text(action.text))
        for entry, _ in referee.follow(self.record.table, action, silent, dice):
            self._play(entry, by)
        if dice:
            self.roll_on(referee, dice)

    def roll_on(self, referee: Referee, dice: Dice) -> None:
        """Answers for chance, and for any seat that has resigned, until a player is asked."""
        while not self.record.dice_await:
            for entry, _ in referee.roll_on(self.record.table, dice):
                self._play(entry, SERVER)
            if not (decided := stand_in(referee, self.record.table, self.record.version, dice)):
                return
            self._play(decided.entry, SERVER)

    def _play(self, entry: Entry, by: str) -> None:
        if self.record.next_entry > MAX_ENTRIES:
            raise record_full()
        self.append(Played(replace(entry, id=self.record.next_entry, by=by)))

    def _link(self, record: Record | None, record_id: UUID, event: Event) -> Recorded:
        at = self._at
        body, salt = canonical(Body(at, event)), token_bytes(chain.SALT_BYTES)
        link = chain.next_link(record.head if record else chain.START, salt, body)
        recorded = Recorded(record_id, record.version + 1 if record else 1, at, event, body, salt, link)
        self.adopt(recorded)
        return recorded

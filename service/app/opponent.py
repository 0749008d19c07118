"""Plays the machine's seats. It keeps nothing that matters: the database says which records wait for it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import islice
from secrets import token_hex
from threading import Timer
from typing import NamedTuple
from uuid import UUID

from eventsourcing.persistence import PersistenceError

from tablescribe.domain.bots.opponent import choose
from tablescribe.domain.errors import Malformed, TablescribeError, Unavailable
from tablescribe.domain.judging.hearing import Hearing
from tablescribe.domain.judging.revising import Reviser
from tablescribe.domain.kit.endings import DeclineDraw
from tablescribe.domain.record import proof
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.tutoring import Duty, duties
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.actions import Action, Refused
from tablescribe.replays.notation.reader import read_lines
from tablescribe.replays.tutoring import thinking
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.background import Background
from tablescribe.service.storage.machine_turns import waiting_records

MACHINE = "machine"
"""In the place of a link's id, as the author of all that it does."""
TRIES_AT_A_MOVE = 3
LEAST_PAUSE = 0.4
"""Of the time to think, before any move: so that a run of them can be followed, and floods no server."""
log = logging.getLogger(__name__)


class Turn(NamedTuple):
    """A duty that takes thought, and the record as it was when the thinking began."""

    record: Record
    duty: Duty
    tries: int = 1


class Opponent:
    """The node that writes to a record goes on with it at once, and any node takes up one left waiting.

    Two may then think about the same turn, but only the first move is stored. One thread does all but think.
    """

    def __init__(self, app: Tablescribe) -> None:
        self._app = app
        self._thread = ThreadPoolExecutor(1, "opponent")
        self._rounds = Background()
        self._thinking: set[UUID] = set()
        self._waiting: set[tuple[UUID, int]] = set()
        self._passed: set[tuple[UUID, int]] = set()

    def start(self) -> None:
        self._app.store.listeners.append(self._notice)
        self._rounds.start("opponent", self._take_up_waiting)

    def close(self) -> None:
        self._rounds.close()
        self._thread.shutdown(cancel_futures=True)

    def _notice(self, record_id: UUID) -> None:
        record = self._app.store.cached(record_id)
        if record and any(duties(record)):
            self._soon(record, self._attend, record_id)

    def _take_up_waiting(self, _on_progress: object) -> None:
        """Takes up each record that has not changed since the round before."""
        before, self._waiting = self._waiting, waiting_records(self._app.database)
        self._passed &= self._waiting
        for record_id, _ in (before & self._waiting) - self._passed:
            if record_id not in self._thinking:
                self._soon(self._app.store.record(record_id), self._attend, record_id)

    def _soon(self, record: Record, step: Callable[..., None], *arguments: object) -> None:
        """After a fault that will not pass by itself, the record is left until it changes."""

        def take_step() -> None:
            try:
                step(*arguments)
            except (PersistenceError, Unavailable) as error:
                log.warning("The machine will try record %s again: %s", record.id, error)
            except Exception:
                self._passed.add((record.id, record.version))
                log.exception("The machine cannot go on with record %s", record.id)

        with suppress(RuntimeError):  # The server is stopping.
            self._thread.submit(take_step)

    def _attend(self, record_id: UUID) -> None:
        record = self._app.store.record(record_id)
        if (duty := self._next_duty(record)) is None:
            self._passed.add((record.id, record.version))
        elif duty.kind not in ("move", "draw"):
            self._app.write(record_id, partial(self._oblige, duty))
        elif record_id not in self._thinking:
            self._think(Turn(record, duty))

    def _next_duty(self, record: Record) -> Duty | None:
        """Where pieces are unknown, a question can go to several seats of which only some can answer."""
        for duty in duties(record):
            is_shared = duty.kind == "move" and len(record.table.awaited) > 1
            if not is_shared or list(
                islice(self._app.referee(record).legal_moves(record.table, duty.seat), 1)
            ):
                return duty
        return None

    def _oblige(self, duty: Duty, writing: Writing) -> None:
        """It takes no side: it signs any result, and agrees to whatever a person at the table proposes."""
        record, referee = writing.record, self._app.referee(writing.record)
        if duty not in duties(record):
            return
        if duty.kind == "sign":
            proof.sign_off(writing, MACHINE, duty.seat)
        elif duty.kind == "mix":
            proof.mix(writing, MACHINE, duty.seat, token_hex())
        else:
            self._answer_proposal(duty, writing)
        if dice := self._app.dice(writing.record):
            writing.roll_on(referee, dice)

    def _answer_proposal(self, duty: Duty, writing: Writing) -> None:
        record, referee = writing.record, self._app.referee(writing.record)
        proposal = record.disputes[duty.dispute - 1].proposal
        assert proposal

        def hearing(of: Writing) -> Hearing:
            return Hearing(
                Reviser(of, self._app.store, referee),
                MACHINE,
                lambda text: [line.action for line in read_lines(text, referee.grammar, {})],
            )

        try:
            hearing(Writing(record)).agree(duty.dispute, [duty.seat], proposal.version)
        except TablescribeError:
            hearing(writing).remark(duty.dispute, "decline", duty.seat, "That cannot be carried out.")
        else:
            hearing(writing).agree(duty.dispute, [duty.seat], proposal.version)

    def _think(self, turn: Turn) -> None:
        """With more tables than workers, each gets less thought and no longer wait."""
        record, workers = turn.record, self._app.workers
        known = thinking.Known.to(turn.duty.seat, record.setup, record.table)
        think_ms = self._app.settings.think_ms * workers.size // max(len(self._thinking) + 1, workers.size)
        level, seed = record.machines[known.seat], record.id.int + record.version
        if turn.duty.kind == "draw":
            thought = workers.submit(partial(thinking.answer_to_a_draw, known))
        else:
            thought = workers.submit(partial(thinking.move_for, known, level, think_ms, seed))
        self._thinking.add(record.id)
        done = partial(self._soon, record, self._conclude, turn)
        Timer(self._app.settings.think_ms * LEAST_PAUSE / 1000, thought.add_done_callback, [done]).start()

    def _conclude(self, turn: Turn, thought: Future[Action]) -> None:
        """If thinking fails again and again, any legal move is better than a game that never goes on."""
        record_id, error = turn.record.id, thought.exception()
        self._thinking.discard(record_id)
        if error and turn.tries < TRIES_AT_A_MOVE:
            self._think(turn._replace(tries=turn.tries + 1))
            return
        if error:
            log.error("The machine plays at random in record %s: %s", record_id, error)
        action = None if error else thought.result()
        if not self._app.write(record_id, partial(self._play, turn, action)).events:
            self._attend(record_id)

    def _play(self, turn: Turn, action: Action | None, writing: Writing) -> None:
        record, seat, referee = writing.record, turn.duty.seat, self._app.referee(writing.record)
        is_as_it_was = record.asked_at <= turn.record.version
        if not (is_as_it_was and self._next_duty(record) == turn.duty):
            return
        if action is not None:
            # A guess at pieces that the record does not know can suggest a move that the real table refuses.
            with suppress(Refused, Malformed):
                writing.enter(referee, action, MACHINE, dice=self._app.dice(record))
                return
        if turn.duty.kind == "draw":
            action = DeclineDraw(seat).action
        else:
            action = choose(referee, record.table, seat, "random", seed=record.version)
        writing.enter(referee, action, MACHINE, dice=self._app.dice(record))

"""Corrections, take-backs and disputes on a link's behalf: who may do what, and what they are told."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, Forbidden, Malformed, TablescribeError
from tablescribe.domain.judging.hearing import Hearing, Terms, dispute_in
from tablescribe.domain.judging.revising import Author, Reviser, Slip, keep_ruled_result, rulings_undone
from tablescribe.domain.judging.take_backs import last_action
from tablescribe.domain.kit.editions import read_edition
from tablescribe.domain.record import remedies
from tablescribe.domain.record.dispute_events import Disputed
from tablescribe.domain.record.disputes import RemarkKind
from tablescribe.domain.record.history import History
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.domain.wording import listed
from tablescribe.replays.archive.receipts import Receipt, receipt_for
from tablescribe.replays.judging.changes import Changes, changes, misfits_since
from tablescribe.replays.judging.desk import Desk, desk
from tablescribe.replays.judging.docket import SeenDispute, seen_dispute
from tablescribe.replays.judging.stored_audit import StoredAudit, audit_stored
from tablescribe.replays.notation.reader import Line, read_lines
from tablescribe.replays.viewing.frames import SeenEntry, seen_entry
from tablescribe.service.app.access import JUDGES, OFFICIALS, PLAYERS, Link
from tablescribe.service.app.application import Retryable, Tablescribe, Written
from tablescribe.service.app.entering import require_fresh

Change = Callable[[Reviser], object]


class Correction(NamedTuple):
    """`target` is an entry's id, or for a `kind` of None the version of the revision to reverse."""

    kind: Slip | None
    target: int
    text: str = ""
    reason: str = ""
    through: int = 0


class Corrected(Struct):
    changes: Changes
    receipt: Receipt


class LastAction(Struct):
    """With no `obstacle`, the seat can take it back alone."""

    version: int
    entry: SeenEntry
    obstacle: str


class TakenBack(Struct):
    """If it is not `done`, it waits for the other seats or a judge as that `dispute`."""

    done: bool
    dispute: int | None
    receipt: Receipt


class Heard(Struct):
    dispute: SeenDispute
    receipt: Receipt


def audit_again(app: Tablescribe, history: History, link: Link, edition: str | None = None) -> StoredAudit:
    """`edition` is TOML, with the values that differ from ours."""
    app.look(history, link, ALL)
    return audit_stored(history, None if edition is None else read_edition(edition))


def case_of(history: History, dispute: int, sight: Viewpoint) -> Desk:
    return desk(history, dispute_in(history.record, dispute), sight)


class Clerk:
    """Turns what one link asks of one record into a `Change`, to preview or to apply."""

    def __init__(self, app: Tablescribe, history: History, link: Link) -> None:
        self.app, self.history, self.link = app, history, link
        # What it can be told without a recorded look.
        self._own_sight = Viewpoint(link.seat or PUBLIC)

    @property
    def _referee(self) -> Referee:
        return self.app.referee(self.history.record)

    def preview(self, change: Change, sight: Viewpoint) -> Changes:
        """What a change would do, as if the record were open. It rolls nothing and stores nothing."""
        before = self.app.store.history(self.history.record.id)
        reviser = Reviser(Writing(replace(before.record, closed=False)), self.app.store, self._referee)
        change(reviser)
        return changes(before, reviser.history, sight)

    def apply(
        self, change: Change, version: int | None = None, strike: bool = False, once: Retryable | None = None
    ) -> Written:
        """Stores a change whole. Without `strike`, it is refused if a later entry stops making sense."""

        def write(writing: Writing) -> None:
            before = writing.record
            require_fresh(before, version)
            reviser = Reviser(writing, self.app.store, self._referee)
            change(reviser)
            if not strike and (misfits := misfits_since(reviser.history, before.version)):
                text = f"These later entries would stop making sense: {listed(map(str, misfits))}."
                raise Conflict("correction.misfits", f"{text} Preview it, and choose to strike them.")
            if writing.record.line != before.line and (dice := self.app.dice(writing.record)):
                writing.roll_on(self._referee, dice)

        return self.app.write(self.history.record.id, write, once)

    def hear(
        self, change: Change, dispute: int | None, version: int | None, strike: bool, once: Retryable | None
    ) -> Heard:
        """Applies a change to a dispute, or one that opens a new dispute."""
        history = self.apply(change, version, strike, once).history
        heard = dispute_in(history.record, dispute or len(history.record.disputes))
        return Heard(seen_dispute(history, heard, self._own_sight), receipt_for(history.record))

    def judges_desk(self, dispute: int) -> Desk:
        found = dispute_in(self.history.record, dispute)
        return desk(self.history, found, self.look_at_secrets())

    def look_at_secrets(self) -> Viewpoint:
        """Whether an entry still fits depends on secrets, so even a refusal counts as a look."""
        return self.app.look(self.history, self.link, ALL)

    def correction(self, correction: Correction) -> Change:
        self.link.require(*OFFICIALS)
        lines = self._lines(correction.text)

        def change(reviser: Reviser) -> None:
            record = reviser.writing.record
            author = Author(self.link.id, reviser.writing.text(correction.reason))
            if correction.kind is None:
                reviser.reverse(correction.target, author)
            else:
                reviser.correct(correction.kind, correction.target, lines, author, correction.through)
            if self.link.role in JUDGES:
                return
            if rulings_undone(record, reviser.writing.record):
                raise Forbidden("link.role", "This would undo a ruling, which only the judge or owner may.")
            keep_ruled_result(record, reviser.writing.record)

        return change

    def preview_correction(self, correction: Correction) -> Changes:
        return self.preview(self.correction(correction), self.look_at_secrets())

    def correct(
        self, correction: Correction, version: int | None, strike: bool, once: Retryable | None
    ) -> Corrected:
        change, sight = self.correction(correction), self.look_at_secrets()
        after, events = self.apply(change, version, strike, once)
        before = after.as_of(events[0].originator_version - 1)
        return Corrected(changes(before, after, sight), receipt_for(after.record))

    def own_last_action(self, seat: str) -> LastAction:
        placed, obstacle = last_action(self.history, self._acting_seat(seat))
        entry = seen_entry(placed, self._own_sight, self.history.texts)
        return LastAction(self.history.record.version, entry, obstacle)

    def apply_take_back(self, change: Change, version: int | None, once: Retryable | None) -> TakenBack:
        history, events = self.apply(change, version, once=once)
        asked = next((one.event.dispute for one in events if isinstance(one.event, Disputed)), None)
        is_done = asked is None or not history.record.disputes[asked - 1].is_open
        return TakenBack(is_done, asked, receipt_for(history.record))

    def take_back(self, seat: str, reason: str, ask: bool, keep_dice: bool) -> Change:
        """Takes a seat's last action back; or, with `ask`, puts that to the others if it needs them."""
        seat = self._acting_seat(seat)

        def change(reviser: Reviser) -> None:
            placed, obstacle = last_action(reviser.history, seat)
            entry = placed.entry.id
            if not obstacle:
                reviser.rewind(entry, True, Author(self.link.id, reviser.writing.text(reason)), "take-back")
            elif not ask:
                raise Conflict(
                    "take-back.needs-consent", f"{obstacle} The other seats or a judge must agree."
                )
            elif any(
                one.take_back and one.is_open and one.entry == entry
                for one in reviser.writing.record.disputes
            ):
                raise Conflict("take-back.pending", "This take-back has already been asked for.")
            else:
                hearing = self._hearing(reviser)
                number = hearing.open(entry, seat, reason, take_back=True)
                hearing.propose(number, (seat,), Terms(reason, "", (remedies.Rewind(entry, keep_dice),)))

        return change

    def dispute(self, entry: int, seat: str, claim: str, rule: str = "", private: bool = False) -> Change:
        seat = self._speaking_seat(seat)
        return lambda reviser: self._hearing(reviser).open(entry, seat, claim, rule, private=private)

    def remark(self, dispute: int, kind: RemarkKind, seat: str, text: str, private: bool = False) -> Change:
        seat = self._speaking_seat(seat)
        if kind == "decline":
            self.link.require(*PLAYERS)

        def change(reviser: Reviser) -> None:
            if kind == "withdrawal":
                self._require_may_withdraw(reviser.writing, dispute)
            self._hearing(reviser).remark(dispute, kind, seat, text, private)

        return change

    def proposal(self, dispute: int, seats: Sequence[str], terms: Terms) -> Change:
        seats = self._consenting(seats)

        def change(reviser: Reviser) -> None:
            with self._without_secrets(dispute, reviser):
                self._hearing(reviser).propose(dispute, seats, terms)

        return change

    def agreement(self, dispute: int, seats: Sequence[str], proposal: int) -> Change:
        seats = self._consenting(seats)
        if not seats:
            raise Malformed("seat.missing", "Choose the seats that agree.")

        def change(reviser: Reviser) -> None:
            with self._without_secrets(dispute, reviser):
                self._hearing(reviser).agree(dispute, seats, proposal)

        return change

    def ruling(self, dispute: int, terms: Terms) -> Change:
        self.link.require(*JUDGES)
        if self._turns_on_secrets(dispute, terms):
            self.look_at_secrets()
        return lambda reviser: self._hearing(reviser).rule(dispute, terms)

    def preview_ruling(self, dispute: int, terms: Terms) -> Changes:
        """A seat may preview only what tells it nothing new."""
        self.link.require(*OFFICIALS, "seat")
        if self.link.role != "seat" or self.history.record.closed:
            sight = self.look_at_secrets()
        elif self._turns_on_secrets(dispute, terms) or any(one.kind == "reveal" for one in terms.remedies):
            raise Forbidden("link.viewpoint", "This preview would show secrets, so only a judge can see it.")
        else:
            sight = Viewpoint(self.link.seat)
        return self.preview(lambda reviser: self._hearing(reviser).rule(dispute, terms), sight)

    def _turns_on_secrets(self, dispute: int, terms: Terms) -> bool:
        earlier = dispute_in(self.history.record, dispute).remedies
        return any(remedy.kind == "correct" for remedy in (*terms.remedies, *earlier))

    @contextmanager
    def _without_secrets(self, dispute: int, reviser: Reviser) -> Iterator[None]:
        """Why an agreed line cannot be carried out may be a secret of the position."""
        version = reviser.writing.record.version
        try:
            yield
        except TablescribeError as error:
            if reviser.writing.record.version == version or isinstance(error, Conflict):
                raise
            text = f"What is proposed in dispute {dispute} cannot be carried out. A judge can see why."
            raise Conflict("proposal.impossible", text) from None

    def _hearing(self, reviser: Reviser) -> Hearing:
        return Hearing(reviser, self.link.id, self._actions)

    def _lines(self, text: str) -> list[Line]:
        return read_lines(text, self._referee.grammar, self.history.captions.players)

    def _actions(self, text: str) -> list[Action]:
        return [line.action for line in self._lines(text)]

    def _speaking_seat(self, seat: str) -> str:
        """A seat speaks for itself. A scribe or owner speaks for the seat that they name, if any."""
        self.link.require(*OFFICIALS, "seat")
        if seat:
            self.link.require_acts_for(self.history.record, seat)
        if member := seat and self.app.people.online_beyond(self.history, self.link).get(seat):
            raise Forbidden("link.seat", f"Online, only {member.name} can speak for {seat}.")
        return seat or self.link.seat

    def _acting_seat(self, seat: str) -> str:
        self.link.require(*PLAYERS)
        if acting := self._speaking_seat(seat):
            return acting
        raise Malformed("seat.missing", "This link acts for every seat, so choose one.")

    def _consenting(self, seats: Sequence[str]) -> tuple[str, ...]:
        self.link.require(*PLAYERS)
        return tuple(dict.fromkeys(filter(None, map(self._speaking_seat, seats or [""]))))

    def _require_may_withdraw(self, writing: Writing, dispute: int) -> None:
        remarks = dispute_in(writing.record, dispute).remarks
        raised = next(one for one in reversed(remarks) if one.kind in ("claim", "appeal"))
        # A link's id starts with its seat or role, which outlives a link that is issued again.
        is_same_party = raised.by.partition(".")[0] == self.link.id.partition(".")[0]
        if not is_same_party and raised.seat not in self.link.acts_for(writing.record):
            raise Forbidden(
                "dispute.not-yours", "Only whoever raised it can withdraw it. A judge can rule on it."
            )

"""A dispute from its claim to its ruling. Who may do what is the caller's business."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, Malformed, NotFound, TooLarge
from tablescribe.domain.judging.appeals import standing_rewind, superseded_lines
from tablescribe.domain.judging.revising import (
    Author,
    Reviser,
    keep_ruled_result,
    require_open,
    rulings_undone,
)
from tablescribe.domain.record import remedies as orders
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.dispute_events import Agreed, Disputed, Proposed, Remarked, Ruled
from tablescribe.domain.record.disputes import Dispute, RemarkKind
from tablescribe.domain.record.events import RevisionKind
from tablescribe.domain.record.main_line import frame_of
from tablescribe.domain.record.remedies import Remedy
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.table.points import figure
from tablescribe.domain.table.viewpoint import PUBLIC, Viewpoint
from tablescribe.domain.wording import listed

MAX_DISPUTES = 200
KEPT_FOR_OFFICIALS = 20
"""Of a record's disputes, so that no seat can use them all up and leave the judge unable to rule."""
MAX_REMARKS = 100
LineReader = Callable[[str], Sequence[Action]]


class Terms(NamedTuple):
    """What a ruling or a proposal says, in plain text."""

    reason: str
    rule: str
    remedies: tuple[Remedy, ...]


def dispute_in(record: Record, dispute_id: int) -> Dispute:
    if not 1 <= dispute_id <= len(record.disputes):
        raise NotFound("dispute.unknown", f"This record has no dispute {dispute_id}.")
    return record.disputes[dispute_id - 1]


class Hearing:
    """Acts for the link `by`. `read` turns the notation in a remedy into actions."""

    def __init__(self, reviser: Reviser, by: str, read: LineReader) -> None:
        self._reviser = reviser
        self._writing = reviser.writing
        self._by = by
        self._read = read

    def open(
        self,
        entry_id: int,
        seat: str,
        claim: str,
        rule: str = "",
        take_back: bool = False,
        private: bool = False,
    ) -> int:
        """Disputes an entry, and gives the dispute's id. With no rule, it cites the referee's public one."""
        history = self._reviser.history
        if len(history.record.disputes) >= MAX_DISPUTES - (KEPT_FOR_OFFICIALS if seat else 0):
            text = f"A record holds at most {MAX_DISPUTES} disputes, and the last {KEPT_FOR_OFFICIALS}"
            raise TooLarge("dispute.too-many", f"{text} are kept for its judge, scribe and owner.")
        entry = history.entry(entry_id).placed.entry
        flagged = (one.rule for one in Viewpoint(PUBLIC).objections(entry) if one.kind == "illegal")
        rule = self._rule(rule) or ("" if take_back else next(flagged, ""))
        number, text = len(history.record.disputes) + 1, self._writing.text(claim)
        self._writing.append(
            Disputed(number, entry_id, entry.action.seat, self._by, seat, text, rule, take_back, private)
        )
        return number

    def remark(self, dispute_id: int, kind: RemarkKind, seat: str, text: str, private: bool = False) -> None:
        dispute = dispute_in(self._writing.record, dispute_id)
        if kind == "appeal" and (dispute.is_open or not dispute.rulings):
            raise Conflict(
                "dispute.not-ruled",
                f"Dispute {dispute_id} is {dispute.state}: there is no ruling to appeal.",
            )
        if kind == "decline" and dispute.proposal is None:
            raise Conflict("proposal.none", f"Nothing is proposed in dispute {dispute_id}.")
        if kind == "withdrawal":
            self._pending(dispute_id)
        elif sum(remark.by == self._by for remark in dispute.remarks) >= MAX_REMARKS:
            raise TooLarge("dispute.full", f"A link makes at most {MAX_REMARKS} statements in a dispute.")
        self._writing.append(Remarked(dispute_id, self._by, kind, seat, self._writing.text(text), private))

    def propose(self, dispute_id: int, seats: Sequence[str], terms: Terms) -> None:
        """Puts a settlement to the seats. Its lines are tried on the table only once all have agreed."""
        dispute = self._pending(dispute_id)
        if any(not ruling.agreed for ruling in dispute.unsuperseded):
            raise Conflict("ruling.binding", "A judge has ruled on this, so a judge must hear the appeal.")
        terms = self._checked(dispute, terms)
        reason, stored = self._writing.text(terms.reason), self._stored(terms.remedies)
        self._writing.append(Proposed(dispute_id, self._by, tuple(seats), reason, terms.rule, stored))
        self._settle_if_agreed(dispute_id)

    def agree(self, dispute_id: int, seats: Sequence[str], proposal_version: int) -> None:
        proposal = self._pending(dispute_id).proposal
        if proposal is None or proposal.version != proposal_version:
            raise Conflict(
                "proposal.changed", "That proposal was declined or replaced. Read the dispute again."
            )
        agreed = proposal.consent(self._writing.record.asked_at)
        if joining := tuple(seat for seat in seats if seat not in agreed):
            self._writing.append(Agreed(dispute_id, self._by, joining))
            self._settle_if_agreed(dispute_id)

    def rule(self, dispute_id: int, terms: Terms, agreed: bool = False) -> None:
        """Carries a ruling out. On appeal, the earlier one is undone unless it is upheld."""
        dispute, writing = self._pending(dispute_id), self._writing
        terms = self._checked(dispute, terms)
        since, author = writing.record.version, Author(self._by, writing.text(terms.reason), dispute_id)
        self._go_back(dispute, terms.remedies, author)
        self._reviser.recount(author)
        first = writing.record.next_entry
        lines = [line for remedy in terms.remedies for line in self._lines(remedy)]
        if lines:
            require_open(writing)
        if not writing.record.closed:
            minute = _minute(dispute_id, terms, self._reviser.history.orders(terms.remedies), agreed)
            for line in (Action(SCRIBE, "ruling", text=minute), *lines):
                writing.enter(self._reviser.referee, line, self._by)
        entries, stored = tuple(range(first, writing.record.next_entry)), self._stored(terms.remedies)
        writing.append(Ruled(dispute_id, self._by, author.reason, terms.rule, stored, agreed, entries, since))

    def _go_back(self, dispute: Dispute, remedies: Sequence[Remedy], author: Author) -> None:
        record, is_upheld = self._writing.record, orders.Uphold() in remedies
        ordered = next((one for one in remedies if isinstance(one, orders.Rewind | orders.Reverse)), None)
        lifted = {entry for ruling in dispute.unsuperseded for entry in ruling.lines}
        if rewound := standing_rewind(self._reviser.history, dispute):
            if ordered in record.remedies_in_force(dispute):
                ordered = None
            elif not (is_upheld or _starts_from_present_play(record, ordered)):
                self._reviser.undo_on_appeal(rewound, author)
                lifted |= superseded_lines(record)
        if isinstance(ordered, orders.Reverse):
            self._reviser.reverse(ordered.version, author)
        elif ordered:
            kind: RevisionKind = "take-back" if dispute.take_back else "rewind"
            self._reviser.rewind(ordered.entry, ordered.keep_dice, author, kind)
        # A closed record keeps its lines, so only a ruling that changed play needs it reopened.
        changed_play = any(not isinstance(one, orders.Stand | orders.Warn) for one in dispute.remedies)
        if not is_upheld and (changed_play or not record.closed):
            self._reviser.lift(lifted, author)
        if not record.closed:
            # Release 0.1.0 let a reversal bring such lines back.
            self._reviser.lift(superseded_lines(record), author)

    def _lines(self, remedy: Remedy) -> Sequence[Action]:
        match remedy:
            case orders.Correct(lines):
                return self._read(lines)
            case orders.Reveal(seat, what):
                return [Action(SCRIBE, "show", (seat, what))]
            case orders.Penalise(seat, points):
                return [Action(SCRIBE, "penalty", (seat, figure(points)))]
            case orders.Award(winners):
                return [Action(SCRIBE, "set", ("winner", *winners))]
            case orders.Annul():
                return [Action(SCRIBE, "set", ("winner",))]
        return ()

    def _settle_if_agreed(self, dispute_id: int) -> None:
        record = self._writing.record
        proposal = dispute_in(record, dispute_id).proposal
        if proposal and set(proposal.consent(record.asked_at)) == set(record.setup.seats):
            fill = self._reviser.history.texts.fill
            remedies = tuple(with_lines(remedy, fill) for remedy in proposal.remedies)
            self.rule(dispute_id, Terms(fill(proposal.reason), proposal.rule, remedies), agreed=True)
            for dispute, ruling in rulings_undone(record, self._writing.record):
                if not ruling.agreed:
                    text = f"This undoes the ruling in dispute {dispute.id}, so a judge must order it."
                    raise Conflict("ruling.binding", text)
            keep_ruled_result(record, self._writing.record)

    def _pending(self, dispute_id: int) -> Dispute:
        dispute = dispute_in(self._writing.record, dispute_id)
        if not dispute.is_open and dispute.state != "declined":
            way_on = "Appeal to have it heard again." if dispute.rulings else "Dispute the entry again."
            raise Conflict("dispute.settled", f"Dispute {dispute_id} is already {dispute.status}. {way_on}")
        return dispute

    def _checked(self, dispute: Dispute, terms: Terms) -> Terms:
        """The terms with their defaults filled in. Nothing that it checks depends on a secret."""
        kinds = [remedy.kind for remedy in terms.remedies]
        if not kinds:
            raise Malformed("remedy.none", "Choose at least one remedy, if only to let play stand.")
        for rivals in (("stand", "rewind", "reverse"), ("award", "annul")):
            if len(clash := [kind for kind in kinds if kind in rivals]) > 1:
                raise Malformed("remedy.clash", f"One ruling cannot order {listed(clash)} together.")
        if "uphold" in kinds and not self._writing.record.remedies_in_force(dispute):
            raise Conflict("dispute.not-ruled", "There is no earlier ruling in force to uphold.")
        remedies = tuple(self._checked_remedy(remedy, dispute) for remedy in terms.remedies)
        return Terms(terms.reason, self._rule(terms.rule) or dispute.rule, remedies)

    def _checked_remedy(self, remedy: Remedy, dispute: Dispute) -> Remedy:
        self._writing.record.setup.require_seats(*_seats_in(remedy))
        if isinstance(remedy, orders.Correct):
            lines = self._read(remedy.lines)
            if not lines or any(line.seat != SCRIBE or line.verb not in ("set", "gap") for line in lines):
                raise Malformed("remedy.lines", "A position is corrected with `set` and `gap` lines alone.")
            remedy = orders.Correct("\n".join(map(str, lines)))
        if isinstance(remedy, orders.Rewind):
            remedy = replace(remedy, entry=remedy.entry or dispute.entry)
            if not dispute.rulings:
                self._reviser.history.frame_of(remedy.entry)
        return remedy

    def _rule(self, cited: str) -> str:
        """A rule of the game in its own spelling. Any other, such as an event's own, is taken as typed."""
        return next(
            (rule for rule in self._reviser.referee.game.rules if rule.lower() == cited.lower()), cited
        )

    def _stored(self, remedies: Sequence[Remedy]) -> tuple[Remedy, ...]:
        return tuple(with_lines(remedy, self._writing.text) for remedy in remedies)


def with_lines(remedy: Remedy, change: Callable[[str], str]) -> Remedy:
    """The remedy with its free text, if it has any, passed through `change`."""
    return replace(remedy, lines=change(remedy.lines)) if isinstance(remedy, orders.Correct) else remedy


def _starts_from_present_play(record: Record, ordered: orders.Rewind | orders.Reverse | None) -> bool:
    if isinstance(ordered, orders.Rewind):
        return frame_of(record.line, ordered.entry) is not None
    return ordered is not None


def _seats_in(remedy: Remedy) -> Iterator[str]:
    if isinstance(remedy, orders.Reveal | orders.Warn | orders.Penalise):
        yield remedy.seat
    elif isinstance(remedy, orders.Award):
        yield from remedy.winners


def _minute(dispute_id: int, terms: Terms, clauses: Sequence[str], agreed: bool) -> str:
    """The words of the `ruling` line. They are public, and all that a `.game` file keeps of the dispute."""
    heading = (
        f"Dispute {dispute_id}{f' ({terms.rule})' if terms.rule else ''}{', by agreement' if agreed else ''}"
    )
    return f"{heading}: {listed(clauses)}. {terms.reason}".strip()

"""The events of a dispute. Tags and field names are a stored format."""

from msgspec.structs import replace

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.base_event import BaseEvent
from tablescribe.domain.record.disputes import Dispute, Proposal, Remark, RemarkKind, Ruling
from tablescribe.domain.record.remedies import Remedy, Uphold


class Disputed(BaseEvent, frozen=True, tag="disputed"):
    """`seat` is the seat that raised it, if one did. `against` is the seat that made the entry."""

    dispute: int
    entry: int
    against: str
    by: str
    seat: str
    claim: str
    rule: str
    take_back: bool = False
    private: bool = False

    def apply(self, record: Record) -> Record:
        claim = Remark(
            "claim", self.by, self.seat, self.claim, self.private, record.version, record.modified_on
        )
        opened = Dispute(self.dispute, self.entry, self.against, self.rule, self.take_back, (claim,))
        return replace(record, disputes=(*record.disputes, opened))


class DisputeEvent(BaseEvent, frozen=True):
    """Something said or decided in a dispute that exists."""

    dispute: int
    by: str

    def apply(self, record: Record) -> Record:
        disputes = (self.change(one, record) if one.id == self.dispute else one for one in record.disputes)
        return replace(record, disputes=tuple(disputes))

    def change(self, dispute: Dispute, record: Record) -> Dispute:
        raise NotImplementedError


class Remarked(DisputeEvent, frozen=True, tag="remarked"):
    """A statement, an appeal, the refusal of a proposal, or the withdrawal of a claim or an appeal."""

    kind: RemarkKind
    seat: str
    text: str
    private: bool = False

    def change(self, dispute: Dispute, record: Record) -> Dispute:
        remark = Remark(
            self.kind, self.by, self.seat, self.text, self.private, record.version, record.modified_on
        )
        dispute = replace(dispute, remarks=(*dispute.remarks, remark))
        match self.kind:
            case "appeal":
                return replace(dispute, status="appealed")
            case "decline":
                return replace(dispute, proposal=None)
            case "withdrawal":
                return replace(dispute, status=dispute.settled_as, proposal=None)
        return dispute


class Proposed(DisputeEvent, frozen=True, tag="proposed"):
    """A settlement is put to the seats, in place of any earlier one. `seats` agree to it already."""

    seats: tuple[str, ...]
    reason: str
    rule: str
    remedies: tuple[Remedy, ...]

    def change(self, dispute: Dispute, record: Record) -> Dispute:
        when = (record.version, record.modified_on)
        supersedes = bool(dispute.rulings) and Uphold() not in self.remedies
        proposal = Proposal(
            self.by, self.reason, self.rule, self.remedies, self.seats, *when, supersedes=supersedes
        )
        return replace(dispute, proposal=proposal)


class Agreed(DisputeEvent, frozen=True, tag="agreed"):
    seats: tuple[str, ...]

    def change(self, dispute: Dispute, record: Record) -> Dispute:
        assert dispute.proposal is not None
        agreed = dispute.proposal.consent(record.asked_at) + self.seats
        lapsed = tuple(sorted({*dispute.proposal.lapsed, *dispute.proposal.agreed} - set(agreed)))
        proposal = replace(dispute.proposal, agreed=agreed, agreed_at=record.version, lapsed=lapsed)
        return replace(dispute, proposal=proposal)


class Ruled(DisputeEvent, frozen=True, tag="ruled"):
    """It comes after its effects, in the same write. The fields are those of `Ruling`."""

    reason: str
    rule: str
    remedies: tuple[Remedy, ...]
    agreed: bool
    entries: tuple[int, ...]
    since: int
    recount: int = 0

    def change(self, dispute: Dispute, record: Record) -> Dispute:
        terms = (self.by, self.reason, self.rule, self.remedies, self.agreed)
        ruling = Ruling(*terms, self.entries, self.since, record.version, record.modified_on, self.recount)
        dispute = replace(dispute, rulings=(*dispute.rulings, ruling), proposal=None)
        return replace(dispute, status=dispute.settled_as)

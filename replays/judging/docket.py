"""Disputes as a viewpoint sees them."""

from datetime import datetime

from msgspec import Struct

from tablescribe.domain.judging.hearing import with_lines
from tablescribe.domain.record import main_line
from tablescribe.domain.record.disputes import (
    Dispute,
    Proposal,
    Remark,
    RemarkKind,
    Ruling,
    RulingState,
    Status,
)
from tablescribe.domain.record.events import Played, Revised
from tablescribe.domain.record.history import History
from tablescribe.domain.record.remedies import Remedy
from tablescribe.domain.table.position import EVERYONE, NOBODY, Audience
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.judging.trail import story_of
from tablescribe.replays.viewing.frames import SeenEntry, seen_entry


class SeenRemark(Struct):
    """The `text` of a `private` one is empty, except to its seat and to `all`."""

    kind: RemarkKind
    by: str
    seat: str
    text: str
    private: bool
    version: int
    at: datetime


class SeenProposal(Struct):
    """`orders` has a clause for each remedy. Agree to it by its `version`.

    `lapsed` are the awaited seats that had agreed, before play moved on.
    """

    by: str
    reason: str
    rule: str
    remedies: list[Remedy]
    orders: list[str]
    agreed: tuple[str, ...]
    awaited: list[str]
    lapsed: list[str]
    version: int
    at: datetime


class SeenRuling(Struct):
    """`effects` tells what it did. `revisions` are the versions at which it changed the main line."""

    by: str
    reason: str
    rule: str
    remedies: list[Remedy]
    orders: list[str]
    agreed: bool
    in_force: bool
    state: RulingState
    effects: list[str]
    revisions: list[int]
    version: int
    at: datetime


class SeenDispute(Struct):
    """`entry` is as it last counted. If `struck`, that was at version `as_of`, which its `frame` is of."""

    id: int
    status: Status
    take_back: bool
    rule: str
    entry: SeenEntry
    story: list[str]
    struck: bool
    as_of: int
    remarks: list[SeenRemark]
    proposal: SeenProposal | None
    rulings: list[SeenRuling]


def seen_dispute(history: History, dispute: Dispute, sight: Viewpoint) -> SeenDispute:
    then, placed = history.entry(dispute.entry)
    return SeenDispute(
        dispute.id,
        dispute.state,
        dispute.take_back,
        dispute.rule,
        seen_entry(placed, sight, history.texts),
        story_of(placed.entry, sight, history.texts),
        main_line.frame_of(history.record.line, dispute.entry) is None,
        then.record.version,
        [seen_remark(history, remark, sight) for remark in dispute.remarks],
        _proposal(history, dispute.proposal, sight) if dispute.proposal else None,
        [
            _ruling(history, ruling, history.record.state_of(dispute, ruling), sight)
            for ruling in dispute.rulings
        ],
    )


def seen_remark(history: History, remark: Remark, sight: Viewpoint) -> SeenRemark:
    is_shown = sight.sees((remark.seat,) if remark.private else EVERYONE)
    text = history.texts.fill(remark.text) if is_shown else ""
    return SeenRemark(remark.kind, remark.by, remark.seat, text, remark.private, remark.version, remark.at)


def _proposal(history: History, proposal: Proposal, sight: Viewpoint) -> SeenProposal:
    seats, agreed = history.record.setup.seats, proposal.consent(history.record.asked_at)
    return SeenProposal(
        proposal.by,
        history.texts.fill(proposal.reason),
        proposal.rule,
        _remedies(history, proposal.remedies, sight, seats),
        history.orders(proposal.remedies),
        agreed,
        [seat for seat in seats if seat not in agreed],
        [seat for seat in seats if seat not in agreed and seat in (*proposal.agreed, *proposal.lapsed)],
        proposal.version,
        proposal.at,
    )


def _ruling(history: History, ruling: Ruling, state: RulingState, sight: Viewpoint) -> SeenRuling:
    events = list(history.events(ruling.since, ruling.version - 1))
    # The first line only repeats the ruling's words.
    lines = [one.event.entry for one in events if isinstance(one.event, Played)][1:]
    return SeenRuling(
        ruling.by,
        history.texts.fill(ruling.reason),
        ruling.rule,
        _remedies(history, ruling.remedies, sight, history.record.setup.seats if ruling.agreed else NOBODY),
        history.orders(ruling.remedies),
        ruling.agreed,
        state == "in force",
        state,
        [sentence for entry in lines for sentence in story_of(entry, sight, history.texts)],
        [one.originator_version for one in events if isinstance(one.event, Revised)],
        ruling.version,
        ruling.at,
    )


def _remedies(
    history: History, remedies: tuple[Remedy, ...], sight: Viewpoint, readers: Audience
) -> list[Remedy]:
    """The lines of a correction may name secrets, so they are only for `readers`."""
    return [with_lines(one, history.texts.fill if sight.sees(readers) else lambda _: "") for one in remedies]

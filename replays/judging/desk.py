"""Everything that a judge needs in order to rule on one dispute."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from itertools import islice

from msgspec import Struct

from tablescribe.domain.errors import Conflict
from tablescribe.domain.kit import editions
from tablescribe.domain.kit.game import Rule
from tablescribe.domain.record.disputes import Dispute
from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE, UNKNOWN, Action
from tablescribe.domain.table.position import EVERYONE, Table
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.domain.wording import listed, title
from tablescribe.replays.judging.docket import SeenDispute, seen_dispute
from tablescribe.replays.judging.full_history import FullHistory, Happening
from tablescribe.replays.judging.trail import Trace, trail
from tablescribe.replays.viewing.frames import Frame, frame_at

MOST_ALTERNATIVES = 60
MOST_SINCE = 2_000


class Knowledge(Struct):
    """The position before the entry as one seat saw it, and what it saw that was not public."""

    seat: str
    secrets: list[str]
    frame: Frame


class EarlierRuling(Struct):
    dispute: int
    against: str
    rule: str
    orders: list[str]
    reason: str
    at: datetime


class Desk(Struct, kw_only=True):
    """`instead` has the legal lines most like the entry. `since` starts with the entry itself.

    `provenance` are the events that wrote, amended or struck it, and `revisions` all that can be reversed.
    `precedents` are this record's other rulings on the rule, and `offences` those against the same seat.
    `edition` has the values in which the record departs from ours. `names` are its zones and counters.
    """

    version: int
    viewpoint: str
    dispute: SeenDispute
    before: Frame
    after: Frame
    rules: dict[str, Rule]
    rules_version: int
    edition: editions.Values
    instead: tuple[str, ...]
    knew: list[Knowledge]
    since: list[Trace]
    entries_since: int
    provenance: list[Happening]
    revisions: list[Happening]
    precedents: list[EarlierRuling]
    offences: list[EarlierRuling]
    names: list[str]


def desk(history: History, dispute: Dispute, sight: Viewpoint) -> Desk:
    """Without the game's plugin, it lacks what only the rules can tell."""
    record, game = history.record, find_game(history.record.setup.game)
    referee = game and Referee(record.setup, game)
    then, placed = history.entry(dispute.entry)
    seen, frame = seen_dispute(history, dispute, sight), placed.frame
    cited = [dispute.rule, dispute.cited, *(objection.rule for objection in seen.entry.objections)]
    table = then.table(frame - 1)
    happenings = list(FullHistory(history, sight).between(0, record.version))
    earlier = list(_other_rulings(history, dispute))
    return Desk(
        version=record.version,
        viewpoint=sight.name,
        dispute=seen,
        before=frame_at(then, frame - 1, sight),
        after=frame_at(then, frame, sight),
        rules={
            rule: game.rules[rule]
            for rule in [*filter(None, cited)] or _asked_under(table)
            if game and rule in game.rules
        },
        rules_version=placed.entry.rules,
        edition=editions.differences(record.setup.edition, game.edition) if game else {},
        instead=_instead(referee, table, placed.entry.action, sight) if referee else (),
        knew=[
            Knowledge(seat, list(_secrets(table, seat)), frame_at(then, frame - 1, Viewpoint(seat)))
            for seat in record.setup.seats
            if sight.sees((seat,))
        ],
        since=list(islice(trail(then, frame - 1, sight), MOST_SINCE)),
        entries_since=then.record.length - frame,
        provenance=[one for one in happenings if _touches(one, dispute.entry)],
        revisions=[one for one in happenings if one.reversible],
        precedents=[one for one in earlier if one.rule and one.rule == dispute.rule],
        offences=[one for one in earlier if one.against == dispute.against],
        names=_names(referee, record.table) if referee and sight.sees(()) else [],
    )


def _names(referee: Referee, table: Table) -> list[str]:
    return sorted(set(referee.game.checkable(referee.draft(table))))


def _asked_under(table: Table) -> list[str]:
    return [table.question.rule] if table.question else []


def _instead(referee: Referee, table: Table, action: Action, sight: Viewpoint) -> tuple[str, ...]:
    if action.seat != SCRIBE and sight.sees((action.seat,)):
        # Today's rules may not know the step that an old record was at.
        with suppress(Conflict):
            return referee.instead_of(table, action, MOST_ALTERNATIVES)
    return ()


def _secrets(table: Table, seat: str) -> Iterator[str]:
    sight = Viewpoint(seat)
    for zone, pieces in sorted(table.zones.items()):
        own = [
            f"{title(piece.face)}{f' ({piece.strength})' if piece.strength else ''}"
            if piece.face != UNKNOWN
            else UNKNOWN
            for piece in sight.zone(
                one for one in pieces if one.seen_by != EVERYONE and sight.sees(one.seen_by)
            )
        ]
        if own:
            yield f"{title(zone)}: {listed(own)}"
    for name, counters in sorted(table.counters.items()):
        for holder, counter in sorted(counters.items()):
            if counter.seen_by != EVERYONE and sight.sees(counter.seen_by):
                yield f"{title(name)}{'' if holder == seat else f' of {title(holder)}'}: {counter.value}"


def _touches(happening: Happening, entry_id: int) -> bool:
    return any(one.id == entry_id for one in (*happening.struck, *(past.entry for past in happening.entries)))


def _other_rulings(history: History, dispute: Dispute) -> Iterator[EarlierRuling]:
    for other in history.record.disputes:
        remedies = history.record.remedies_in_force(other)
        if other.id != dispute.id and remedies and not other.take_back:
            last, orders = other.rulings[-1], history.orders(remedies)
            yield EarlierRuling(
                other.id, other.against, other.rule, orders, history.texts.fill(last.reason), last.at
            )

"""What in a record waits for the holder of a link. None of it follows from a secret."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.disputes import Dispute
from tablescribe.domain.referee.plugins import find_game

News = Literal["", "invitation", "pairing", "declined"]
"""What a person has yet to look at: why they have a seat, or that a guest of theirs has given one up."""
WaitKind = Literal[
    "call", "pairing", "bye", "dispute", "result", "invitation", "move", "declined", "sign-off"
]
"""The most pressing comes first."""


class Wait(Struct, frozen=True, array_like=True):
    """`since` is the version that asked, so the same thing asked again is another wait.

    In an event it is the round, and an official's has a `table`. `number` is that of a dispute or a call.
    """

    kind: WaitKind
    since: int = 0
    number: int = 0
    table: int = 0


def waits_for(record: Record, role: str, seat: str, news: News) -> Iterator[Wait]:
    if record.closed or record.withdrawn or record.origin:
        return
    is_over = record.table.result is not None
    for dispute in record.disputes:
        if dispute.is_open and (since := _asks(dispute, record, role, seat)):
            yield Wait("dispute", since, dispute.id)
    if news == "declined":
        yield Wait(news)
    if role != "seat":
        return
    if is_over:
        if seat not in record.signed_off and not any(one.is_open for one in record.disputes):
            yield Wait("sign-off", record.asked_at)
    elif news:
        yield Wait(news)
    elif seat in to_move(record):
        yield Wait("move", record.asked_at)


def to_move(record: Record) -> tuple[str, ...]:
    """Nobody in a game with no turns, or at a real table whose moves are not being recorded."""
    question, seats = record.table.question, record.setup.seats
    if record.dice_await or question is None:
        return record.dice_await
    if record.setup.chance == "table" and not record.length:
        return ()
    game = find_game(record.setup.game)
    if game is None or not (game.has_turns or question.sealed):
        return ()
    return tuple(seat for seat in record.table.awaited if seat in seats)


def _asks(dispute: Dispute, record: Record, role: str, seat: str) -> int:
    """The version at which an open dispute asked this holder for something, or 0."""
    raised = [one for one in dispute.remarks if one.kind in ("claim", "appeal")][-1].version
    if role != "seat":
        return raised if role in ("owner", "judge") and not dispute.take_back else 0
    if proposal := dispute.proposal:
        return 0 if seat in proposal.consent(record.asked_at) else proposal.version
    return 0 if any(one.seat == seat and one.version >= raised for one in dispute.remarks) else raised

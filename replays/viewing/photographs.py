"""A record's photographs, as one viewpoint sees them."""

from collections.abc import Iterator
from datetime import datetime

from msgspec import Struct

from tablescribe.domain.errors import NotFound
from tablescribe.domain.record import main_line
from tablescribe.domain.record.history import History
from tablescribe.domain.record.photographs import Photographed
from tablescribe.domain.table.viewpoint import PUBLIC, Viewpoint


class SeenPhotograph(Struct):
    """It goes with the `statement` of that version in a `dispute`, or else with `entry`.

    `frame` is where that entry now stands. It is None for a statement's, and while the entry is struck.
    """

    id: int
    entry: int
    frame: int | None
    dispute: int
    statement: int
    by: str
    at: datetime
    viewpoint: str
    commitment: str


def seen_photographs(history: History, sight: Viewpoint) -> Iterator[SeenPhotograph]:
    photographs = (photograph_of(history, one) for one in history.record.photographs)
    return (one for one in photographs if is_for(one, sight))


def is_for(photograph: SeenPhotograph, sight: Viewpoint) -> bool:
    return photograph.viewpoint == PUBLIC or sight.sees((photograph.viewpoint,))


def photograph_of(history: History, photograph_id: int) -> SeenPhotograph:
    if photograph_id not in history.record.photographs:
        raise no_such_photograph(photograph_id)
    (recorded,) = history.events(photograph_id - 1, photograph_id)
    event = recorded.event
    assert isinstance(event, Photographed)
    frame = main_line.frame_of(history.record.line, event.entry) if event.entry else 0
    return SeenPhotograph(
        photograph_id,
        event.entry,
        None if event.statement else frame,
        event.dispute,
        event.statement,
        event.by,
        recorded.timestamp,
        event.viewpoint,
        event.commitment,
    )


def no_such_photograph(photograph_id: int) -> NotFound:
    return NotFound("photograph.unknown", f"This record has no photograph {photograph_id} to show you.")

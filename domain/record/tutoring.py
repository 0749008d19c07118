"""The seats that the machine plays, and hints. Tags and field names are a stored format."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tablescribe.domain.kit.endings import for_a_draw
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.base_event import BaseEvent

HintKind = Literal["move", "odds"]


class Automated(BaseEvent, frozen=True, tag="automated"):
    """The machine plays these seats from now on, each at its level."""

    by: str
    levels: dict[str, str]

    def apply(self, record: Record) -> Record:
        return replace(record, machines={**record.machines, **self.levels})


class HintsAgreed(BaseEvent, frozen=True, tag="hints-agreed"):
    """These seats let every seat have hints. A refusal undoes every agreement so far."""

    by: str
    seats: tuple[str, ...]
    agreed: bool

    def apply(self, record: Record) -> Record:
        seats = dict.fromkeys((*record.for_hints, *self.seats)) if self.agreed else ()
        return replace(record, for_hints=tuple(seats))


class Hinted(BaseEvent, frozen=True, tag="hinted"):
    """A seat was advised, after that `entry`. What it was told rests on its secrets, and is not kept."""

    by: str
    seat: str
    kind: HintKind
    entry: int

    def apply(self, record: Record) -> Record:
        return replace(record, hints={**record.hints, self.seat: record.hints.get(self.seat, 0) + 1})


class Duty(NamedTuple):
    """Something that a record waits for from a seat that the machine plays."""

    kind: Literal["mix", "agree", "sign", "draw", "move"]
    seat: str
    dispute: int = 0


def people_of(record: Record) -> tuple[str, ...]:
    return tuple(seat for seat in record.setup.seats if seat not in record.machines)


def allows_hints(record: Record) -> bool:
    people = people_of(record)
    return len(people) < 2 or record.parent is not None or set(people) <= set(record.for_hints)


def duties(record: Record) -> Iterator[Duty]:
    """The most pressing first: a move would lapse the others' consent to a take-back."""
    if not record.machines or record.closed or record.origin or record.withdrawn:
        return
    machines, table = record.machines, record.table
    yield from (Duty("mix", seat) for seat in record.dice_await if seat in machines)
    for dispute in record.disputes:
        agreed = dispute.proposal.consent(record.asked_at) if dispute.proposal and dispute.is_open else ()
        if any(seat not in machines for seat in agreed):
            yield from (Duty("agree", seat, dispute.id) for seat in machines if seat not in agreed)
    if table.result:
        yield from (Duty("sign", seat) for seat in machines if seat not in record.signed_off)
    elif table.question and not record.dice_await:
        if offered := for_a_draw(table):
            yield from (Duty("draw", seat) for seat in machines if seat not in (*offered, *table.eliminated))
        # Where one answer may close an offer to all, such as to stop playing, people have the first word.
        is_open_to_all = table.question.optional and not table.question.sealed
        if not (is_open_to_all and any(seat not in machines for seat in table.awaited)):
            yield from (Duty("move", seat) for seat in table.awaited if seat in machines)

"""Taking a seat in an online game. The tag and field names are a stored format."""

from msgspec.structs import replace

from tablescribe.domain.record.aggregate import Record, Taking
from tablescribe.domain.record.base_event import BaseEvent


class SeatTaken(BaseEvent, frozen=True, tag="seat-taken"):
    """The seat is now the link `by`'s. The other fields are those of `Taking`."""

    by: str
    seat: str
    earlier: tuple[str, ...]
    used_before: bool

    def apply(self, record: Record) -> Record:
        taking = Taking(self.by, self.earlier, self.used_before)
        return replace(record, takings={**record.takings, self.seat: taking})

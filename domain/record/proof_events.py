"""The events that make a record provable. Tags and field names are a stored format."""

from msgspec.structs import replace

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.base_event import BaseEvent
from tablescribe.domain.record.signatures import Signature


class Mixed(BaseEvent, frozen=True, tag="mixed"):
    """A seat added its own randomness, a SHA-256 digest in hex, to every later draw from this seed."""

    by: str
    seat: str
    randomness: str

    def apply(self, record: Record) -> Record:
        awaited = tuple(seat for seat in record.dice_await if seat != self.seat)
        return replace(record, mixes=(*record.mixes, (self.seat, self.randomness)), dice_await=awaited)


class DiceStarted(BaseEvent, frozen=True, tag="dice-started"):
    """The dice stopped waiting for seats that had not mixed in their randomness."""

    by: str

    def apply(self, record: Record) -> Record:
        return replace(record, dice_await=())


class SignedOff(BaseEvent, frozen=True, tag="signed-off"):
    """A seat accepted the result as it then stood."""

    by: str
    seat: str

    def apply(self, record: Record) -> Record:
        return replace(record, sign_offs={**record.sign_offs, self.seat: record.version})


class Sealed(BaseEvent, frozen=True, tag="sealed"):
    """The server's signature over the chain up to the event before this one."""

    seal: Signature

    def apply(self, record: Record) -> Record:
        return replace(record, seal=self.seal)


class Reopened(BaseEvent, frozen=True, tag="reopened"):
    """The old seed is public by now, so later draws come from a new one."""

    by: str
    seed_commitment: str = ""
    dice_await: tuple[str, ...] = ()

    def apply(self, record: Record) -> Record:
        return replace(
            record,
            closed=False,
            seal=None,
            opened_seed="",
            seed_commitment=self.seed_commitment,
            mixes=(),
            dice_await=self.dice_await,
        )


class NameRemoved(BaseEvent, frozen=True, tag="name-removed"):
    """Texts outside the chain were erased, so whatever was made from them must be made again.

    `removed` are references whose text is gone. `redacted` gives, for each reference whose text lost
    only the name, the reference of what is left.
    """

    by: str
    removed: tuple[str, ...]
    redacted: dict[str, str]


class Imported(BaseEvent, frozen=True, tag="imported"):
    """The events before this one came in an archive with this signature, and the record is a copy.

    `outline` is the signature of the archive's outline, if it had one. This event and any after it are this
    server's own, and go into no archive.
    """

    origin: Signature
    listed: bool
    outline: str = ""

    def apply(self, record: Record) -> Record:
        return replace(record, origin=self.origin, listed=self.listed)

"""What every event has: a stored tag, and its effect on the record."""

from msgspec import Struct

from tablescribe.domain.record.aggregate import Record


# "$" sorts before every letter, so a reader of canonical JSON meets the tag first.
class BaseEvent(Struct, frozen=True, tag_field="$type", omit_defaults=True):
    def apply(self, record: Record) -> Record:
        """The record after this event. The one given already has this event's version."""
        return record

    @classmethod
    def topic(cls) -> str:
        return f"record.{cls.__struct_config__.tag}"

"""Keeping spectators behind the table, so that nobody can coach a player from a screen."""

from msgspec import Struct
from msgspec.structs import replace

MOST_ENTRIES = 200
MOST_MINUTES = 24 * 60


class Delay(Struct, frozen=True):
    """Spectators see an entry once both so many later `entries` and so many `minutes` have followed it."""

    entries: int = 0
    minutes: int = 0


class Holding(Struct, frozen=True):
    """A delay that has been in force `since` a version. `held` are those of the entries that it counts."""

    delay: Delay
    since: int
    held: tuple[int, ...] = ()

    def after_entry(self, version: int) -> "Holding":
        return replace(self, held=_last(self.delay.entries, (*self.held, version)))

    def changed_to(self, delay: Delay) -> "Holding":
        """What is held stays held, unless the new delay is too short for it."""
        return Holding(delay, self.since, _last(delay.entries, self.held))


def _last(count: int, versions: tuple[int, ...]) -> tuple[int, ...]:
    return versions[-count:] if count else ()

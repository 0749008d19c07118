"""What verifying can find wrong, and how it names the place."""

from typing import Literal

from msgspec import Struct

FaultKind = Literal[
    "unreadable",
    "changed",
    "dropped",
    "added",
    "reordered",
    "inconsistent",
    "signature",
    "key",
    "dice",
    "receipt",
]


class Fault(Struct, frozen=True):
    """`version` numbers the event and `entry` the entry that it holds. Each is 0 if none can be named."""

    kind: FaultKind
    text: str
    version: int = 0
    entry: int = 0


class Unproven(Exception):
    """Ends a verification at its first fault, past which nothing can be trusted."""

    def __init__(self, kind: FaultKind, text: str, version: int = 0, entry: int = 0) -> None:
        super().__init__(text)
        self.fault = Fault(kind, text, version, entry)


def fault_at(kind: FaultKind, version: int, entry: int, predicate: str) -> Unproven:
    place = f"Entry {entry} (event {version})" if entry else f"Event {version}"
    return Unproven(kind, f"{place} {predicate}.", version, entry)

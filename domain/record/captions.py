"""What people call a record and its seats. None of it affects play, and any of it can be removed."""

from msgspec import Struct


class Captions(Struct, frozen=True):
    """`played` is an ISO day, month or year, or empty. `players` has each seat whose player is known."""

    title: str = ""
    event: str = ""
    played: str = ""
    players: dict[str, str] = {}

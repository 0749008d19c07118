"""What people call a record and its seats. None of it affects play, and any of it can be removed."""

from collections.abc import Callable

from msgspec import Struct


class Captions(Struct, frozen=True):
    """`played` is an ISO day, month or year, or empty. `players` has each seat whose player is known.

    `source` says where a result was imported from. A record that is not `rated` is in no leaderboard.
    """

    title: str = ""
    event: str = ""
    played: str = ""
    players: dict[str, str] = {}
    location: str = ""
    source: str = ""
    rated: bool = True

    def with_texts(self, change: Callable[[str], str]) -> "Captions":
        """Each of its texts changed. A player whose name comes out empty is left out."""
        players = {seat: changed for seat, name in self.players.items() if (changed := change(name))}
        title, event, location, source = map(change, (self.title, self.event, self.location, self.source))
        return Captions(title, event, self.played, players, location, source, self.rated)

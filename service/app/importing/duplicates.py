"""Telling which of a file's games are stored already. Each stored game stands for at most one of them."""

from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import NamedTuple
from uuid import UUID

from msgspec.json import encode

from tablescribe.domain.kit.formats import Play
from tablescribe.domain.people.names import folded
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.points import figure
from tablescribe.domain.table.setup import Setup
from tablescribe.service.storage.imports import Fingerprint, ImportStore


class Marks(NamedTuple):
    """A game's fingerprint before it has a record. These hashes are stored, so their recipes are fixed."""

    content: int
    origin: int | None = None


def marks_of_play(play: Play, day: str, format: str) -> Marks:
    """Only what every format holds, so that a play is known again in another program's file."""
    has_scores = any(player.score is not None for player in play.players)
    seats = sorted(
        (folded(one.name), "" if one.score is None else figure(one.score))
        if has_scores
        else (folded(one.name), "won" * (one.outcome == "won" or (one.outcome is None and one.place == 1)))
        for one in play.players
    )
    return Marks(
        _hash(folded(play.game), day, seats), _hash(format, play.identity) if play.identity else None
    )


def marks_of_game(setup: Setup, captions: Captions, actions: Iterable[Action]) -> Marks:
    players = [folded(captions.players.get(seat, "")) for seat in setup.seats]
    options = sorted(pair for pair in setup.options.items() if pair[1])
    return Marks(_hash(setup.game, options, captions.played, players, list(map(str, actions))))


def _hash(*parts: object) -> int:
    return int.from_bytes(blake2b(encode(parts), digest_size=8).digest(), signed=True)


class Duplicates:
    """For one file. It asks for each mark once, so it never meets what this import has stored."""

    def __init__(self, store: ImportStore, format: str) -> None:
        self._store, self._format = store, format
        self._by_content: defaultdict[int, deque[Fingerprint]] = defaultdict(deque)
        self._by_origin: defaultdict[int, deque[Fingerprint]] = defaultdict(deque)
        self._copies: dict[int, int] = {}
        self._origins: set[int] = set()
        self._claimed: set[UUID] = set()

    def look_up(self, marks: Sequence[Marks]) -> None:
        contents = {one.content for one in marks} - self._copies.keys()
        origins = {one.origin for one in marks if one.origin is not None} - self._origins
        self._copies |= dict.fromkeys(contents, 0)
        self._origins |= origins
        has_ids = bool(self._origins)
        for stored in self._store.with_content(contents):
            self._copies[stored.content] = stored.copy
            # Two games that one program has given different ids are two games, however alike.
            if not (has_ids and stored.origin is not None and stored.format == self._format):
                self._by_content[stored.content].append(stored)
        for stored in self._store.with_origin(origins):
            self._by_origin[stored.origin or 0].append(stored)

    def claim(self, marks: Marks) -> Fingerprint | None:
        """The stored game that this one is, if any. Its marks must have been looked up."""
        for candidates in (self._by_origin.get(marks.origin or 0), self._by_content.get(marks.content)):
            while candidates:
                if (stored := candidates.popleft()).record not in self._claimed:
                    self._claimed.add(stored.record)
                    return stored
        return None

    def fingerprint(self, marks: Marks, record_id: UUID) -> Fingerprint:
        self._copies[marks.content] += 1
        return Fingerprint(marks.content, self._copies[marks.content], marks.origin, record_id, self._format)

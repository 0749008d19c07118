"""A record's share in what spans records: the terms that find it, its totals and its results.

Each is worked out from the digest alone, so a change is the new share less the old.
"""

from collections.abc import Iterator
from hashlib import blake2b
from itertools import permutations
from typing import Literal, NamedTuple

from msgspec import Struct

from tablescribe.domain.people.names import search_words
from tablescribe.domain.table.points import Points
from tablescribe.domain.table.results import Outcome
from tablescribe.projections.digest.names import name_id, player_id, slug
from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.digest.rows import Listing

Scope = Literal["public", "all"]
LONGEST_PREFIX = 12
EVERY_RECORD = ("record", "")
PARTS_OF_A_HIT = 1_000_000


class Total(NamedTuple):
    """Names a number. Its `subject` is a game, a player, or empty for the whole club."""

    subject: str
    facet: str
    scope: Scope
    value: str


class Board(NamedTuple):
    """A leaderboard of a game, of an event, or of a game at an event."""

    scope: Scope
    game: str
    event: str

    @property
    def id(self) -> str:
        return f"{self.scope} {self.event} {self.game}"


class Placing(Struct, array_like=True):
    """`player` is empty for a seat whose player was not named. A game is rated if it has several `side`s."""

    player: str
    place: int
    outcome: Outcome | None
    side: int
    score: Points | None
    low_wins: bool
    categories: dict[str, Points]


class Share(NamedTuple):
    """`terms` has each term's label: the name as this record spells it, where the term is a name's."""

    terms: dict[tuple[int, str], str]
    totals: dict[Total, int]
    results: dict[tuple[str, str], list[Placing]]


def term(scope: Scope, facet: str, value: str) -> int:
    """A hash, which keeps the index small whatever people type. Its two scopes are neighbours there."""
    digest = blake2b(f"{facet} {value}".encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True) & ~1 | (scope == "all")


def share_of(digest: Digest | None) -> Share:
    share = Share({}, {}, {})
    if digest is None or digest.is_variation:
        return share
    listing, rank = digest.listing, digest.listing.rank
    if listing.status == "withdrawn":
        share.terms[term("all", "status", listing.status), rank] = ""
        return share
    terms, totals, placings = list(_terms(digest)), list(_totals(digest)), _placings(digest)
    game, event = listing.game_key, name_id(listing.event)
    scopes: tuple[Scope, ...] = ("all", "public") if listing.listed else ("all",)
    for scope in scopes:
        share.terms.update({(term(scope, facet, value), rank): label for facet, value, label in terms})
        for facet, subject, value, amount in totals:
            total = Total(subject, facet, scope, value)
            share.totals[total] = share.totals.get(total, 0) + amount
        for board in {(game, ""), (game, event), ("", event)} - {("", "")} if placings else ():
            share.results[Board(scope, *board).id, rank] = placings
    return share


def _terms(digest: Digest) -> Iterator[tuple[str, str, str]]:
    listing = digest.listing
    yield *EVERY_RECORD, ""
    yield "game", listing.game, ""
    yield "game", listing.game_key, ""
    yield "title", digest.own_key, listing.game_title
    yield "status", listing.status, ""
    if listing.event:
        yield "event", name_id(listing.event), listing.event
    for _, person in listing.people():
        yield "player", person.player_id, person.player
        yield "name", player_id(person.player), person.player
    if digest.conflicts:
        yield "has", "conflicts", ""
    if "dispute" in digest.counts:
        yield "has", "disputes", ""
    for facet, values in digest.counts.items():
        yield from ((facet, slug(value), "") for value in values)
    for word in set(search_words(searchable(listing))):
        for length in range(1, min(len(word), LONGEST_PREFIX) + 1):
            yield "word", word[:length], ""


def searchable(listing: Listing) -> str:
    return " ".join([listing.game_title, listing.title, listing.event, *(s.player for s in listing.seats)])


def _totals(digest: Digest) -> Iterator[tuple[str, str, str, int]]:
    listing, game = digest.listing, digest.listing.game_key
    yield "game", "", game, 1
    for subject in ("", game):
        if listing.event:
            yield "event", subject, name_id(listing.event), 1
        for facet, values in digest.counts.items():
            for value, amount in values.items():
                # Each game numbers its own rules.
                is_rule = facet in ("broken", "disputed")
                yield facet, subject, f"{game} {value}" if is_rule else value, amount
    for seat, person in listing.people():
        yield "player", "", person.player_id, 1
        yield "plays", person.player_id, game, 1
        if luck := digest.luck.get(seat.id):
            yield "luck", person.player_id, f"{game} dice", luck.dice
            yield "luck", person.player_id, f"{game} hits", luck.hits
            yield "luck", person.player_id, f"{game} expected", round(luck.expected * PARTS_OF_A_HIT)
    for one, other in permutations([one for one in _placings(digest) if one.player], 2):
        if one.side != other.side or (one.side, one.outcome) == (0, "won"):
            verdict = "ahead" if one.place < other.place else "behind" if one.place > other.place else "level"
            yield "versus", one.player, f"{game} {other.player} {verdict}", 1


def _placings(digest: Digest) -> list[Placing]:
    """Nothing for a game that is not finished or not rated, or in which someone played against themselves."""
    listing = digest.listing
    if listing.status != "finished" or not listing.rated:
        return []
    # Where all won or all lost with no score between them, there is nothing to rate.
    alike = len({(seat.outcome, seat.place) for seat in listing.seats}) == 1
    together = (
        alike and listing.seats[0].outcome != "drawn" and (not digest.scorers or listing.seats[0].place > 1)
    )
    placings: dict[str, Placing] = {}
    for number, seat in enumerate(listing.seats, start=1):
        side, categories = seat.team or (0 if together else number), digest.categories.get(seat.id, {})
        for player in [one.player_id for one in seat.shared_by] or [seat.player_id]:
            one = Placing(player, seat.place, seat.outcome, side, seat.score, digest.low_wins, categories)
            if placings.setdefault(player or seat.id, one).side != side:
                return []
    return list(placings.values()) if any(one.player for one in placings.values()) else []

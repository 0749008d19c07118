"""A record's share in what spans records: the terms that find it, its totals and its results.

Each is worked out from the digest alone, so a change is the new share less the old.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import blake2b
from typing import Literal, NamedTuple

from msgspec import Struct

from tablescribe.domain.people.names import search_words
from tablescribe.domain.table.points import Points
from tablescribe.domain.table.results import Outcome
from tablescribe.projections.digest.names import NAMES_KEPT, first_player_id, name_id, player_id, slug
from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.digest.rows import ListedSeat, Listing, Person

Scope = Literal["public", "all"]
LONGEST_PREFIX = 12
CURLY = "curly"
"""The facet of a name that has an id of release 0.1.0 besides its own."""
PARTS_OF_A_HIT = 1_000_000


Total = tuple[str, str, Scope, str]
"""Names a number by its subject, facet, scope and value. The subject is a game, a player, or empty."""


class Spelling(NamedTuple):
    """How a record spells a term's name. It `is_own` unless it is another, that was merged into that one."""

    term: int
    scope: Scope
    label: str
    is_own: int


class Board(NamedTuple):
    """A leaderboard of a game, of an event, or of a game at an event."""

    scope: Scope
    game: str
    event: str

    @property
    def id(self) -> int:
        return term(self.scope, "board", f"{self.event} {self.game}")


class Placing(Struct, array_like=True, omit_defaults=True):
    """A game is rated if it has several `side`s. `who` is the number in a player's id, which is smaller."""

    who: int
    place: int
    outcome: Outcome | None
    side: int
    score: Points | None
    low_wins: bool = False
    categories: dict[str, Points] = {}

    @property
    def player(self) -> str:
        """Empty for a seat whose player was not named."""
        return f"p-{self.who:016x}" if self.who else ""


class Share(NamedTuple):
    """Each of the `terms` and `results` has the record's `rank`. A total or a spelling may come twice."""

    rank: str
    terms: set[tuple[int, str]]
    spellings: list[Spelling]
    totals: list[tuple[Total, int]]
    results: dict[tuple[int, str], list[Placing]]


@lru_cache(NAMES_KEPT)
def term(scope: Scope, facet: str, value: str) -> int:
    """A hash, which keeps the index small whatever people type. Its two scopes are neighbours there."""
    digest = blake2b(f"{facet} {value}".encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True) & ~1 | (scope == "all")


def career_key(board: int, player: str) -> int:
    return board ^ term("all", "player", player)


def share_of(digest: Digest | None) -> Share:
    share = Share(digest.listing.rank if digest else "", set(), [], [], {})
    if digest is None or digest.is_variation:
        return share
    listing, rank = digest.listing, share.rank
    if listing.status == "withdrawn":
        share.terms.add((term("all", "status", listing.status), rank))
        return share
    game, event, placings = listing.game_key, name_id(listing.event), _placings(digest)
    people = list(listing.people())
    is_public = listing.listed and not digest.delays_spectators
    scopes: tuple[Scope, ...] = ("all", "public") if is_public else ("all",)
    for scope in scopes:
        share.spellings.extend(_spellings(scope, "game", listing.game_title, game, digest.own_key))
        if event:
            share.spellings.extend(_spellings(scope, "event", listing.event, event, event))
        for _, person in people:
            share.spellings.extend(_spellings_of_player(scope, person.player, person.player_id))
        share.terms.update([(term(scope, facet, value), rank) for facet, value in _terms(digest)])
        share.totals.extend(_totals(digest, people, scope))
        for board in {(game, ""), (game, event), ("", event)} - {("", "")} if placings else ():
            share.results[Board(scope, *board).id, rank] = placings
    share.terms.update([(spelling.term, rank) for spelling in share.spellings])
    return share


@lru_cache(NAMES_KEPT)
def _spellings(scope: Scope, facet: str, label: str, counted_as: str, *own: str) -> list[Spelling]:
    values = dict.fromkeys((counted_as, *own))
    return [Spelling(term(scope, facet, value), scope, label, int(value in own)) for value in values]


@lru_cache(NAMES_KEPT)
def _spellings_of_player(scope: Scope, name: str, counted_as: str) -> list[Spelling]:
    own, first = player_id(name), first_player_id(name)
    curly = _spellings(scope, CURLY, name, first) if first != own else []
    return [
        *_spellings(scope, "player", name, counted_as, first if counted_as == first else own, first),
        *curly,
    ]


def _terms(digest: Digest) -> Iterator[tuple[str, str]]:
    """Those that are no name's."""
    listing = digest.listing
    yield from (("game", listing.game), ("status", listing.status))
    if digest.conflicts:
        yield "has", "conflicts"
    if "dispute" in digest.counts:
        yield "has", "disputes"
    for facet, values in digest.counts.items():
        yield from ((facet, slug(value)) for value in values)
    for word in search_words(listing.title) if listing.title else ():
        yield from (("word", word[:length]) for length in range(1, min(len(word), LONGEST_PREFIX) + 1))


def searchable(listing: Listing) -> str:
    return " ".join([listing.game_title, listing.title, listing.event, *(s.player for s in listing.seats)])


def _totals(
    digest: Digest, people: list[tuple[ListedSeat, Person]], scope: Scope
) -> Iterator[tuple[Total, int]]:
    listing, game = digest.listing, digest.listing.game_key
    yield ("", "game", scope, game), 1
    for subject in ("", game):
        if listing.event:
            yield (subject, "event", scope, name_id(listing.event)), 1
        for facet, values in digest.counts.items():
            for value, amount in values.items():
                # Each game numbers its own rules.
                is_rule = facet in ("broken", "disputed")
                yield (subject, facet, scope, f"{game} {value}" if is_rule else value), amount
    for seat, person in people:
        who = person.player_id
        yield ("", "player", scope, who), 1
        yield (who, "plays", scope, game), 1
        if luck := digest.luck.get(seat.id):
            yield (who, "luck", scope, f"{game} dice"), luck.dice
            yield (who, "luck", scope, f"{game} hits"), luck.hits
            yield (who, "luck", scope, f"{game} expected"), round(luck.expected * PARTS_OF_A_HIT)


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
            who = int(player[2:] or "0", 16)
            one = Placing(who, seat.place, seat.outcome, side, seat.score, digest.low_wins, categories)
            if placings.setdefault(player or seat.id, one).side != side:
                return []
    return list(placings.values()) if any(one.who for one in placings.values()) else []

"""What a `check` line can read off the table."""

from collections.abc import Mapping

from tablescribe.kit import UNKNOWN, unknown_word

from .components import ARMY, BATTLE, EARL, FACES, LORDS, MARKER, PROPERTIES, VIKING
from .names import card_id, faces_of, full_id, owner_and_face, short_id
from .realm import HORDE, TIMER, Realm
from .verbs import FIEF, MERCENARY

COUNTED_PILES = {name: name for name in ("hand", "deck", "discards", "towers", "pool", "royal")} | {
    "banners": "claims"
}
COUNTERS = (*COUNTED_PILES, "garrisons", "fiefs", "mercenaries", "crown", "cubes", "out")
HOLDINGS = {"fiefs": FIEF, "mercenaries": MERCENARY}
PRIVATE_PILES = ("hand", "towers", "pool", "royal")
GARRISON = "-garrison"


def counter(table: Realm, name: str) -> dict[str, int] | None:
    if name not in (*COUNTERS, *table.variant.tracks):
        return None
    return {seat: _count(table, name, seat) for seat in table.seats}


def _count(table: Realm, name: str, seat: str) -> int:
    if name in COUNTED_PILES:
        return len(table.pile(seat, COUNTED_PILES[name]))
    if name == "garrisons":
        return sum(len(table.garrison(post)) for post in table.posts(seat))
    if name in HOLDINGS:
        return len(table.words(f"{seat}-{name}"))
    return int(seat not in table.living) if name == "out" else table.count(name, seat)


def piles(table: Realm) -> Mapping[str, str]:
    """The zones that are plain heaps, and the kind of piece in each."""
    own = dict.fromkeys(
        ("hand", "discards", "towers", "claims", "emissaries", *table.variant.places.values()), EARL
    )
    own |= {"pool": ARMY, "royal": ARMY}
    shared = {HORDE: VIKING, TIMER: MARKER} | {f"{kind}-discards": kind for kind in (ARMY, VIKING, BATTLE)}
    return shared | {f"{seat}-{name}": kind for seat in table.seats for name, kind in own.items()}


def holder(table: Realm, post: str) -> str:
    """Who holds a Fief or Mercenary; its owner, if it is not on the table."""
    return next((seat for seat in table.seats if post in table.posts(seat)), post.partition("-")[0])


def zone(table: Realm, name: str) -> list[str] | None:
    seat, _, rest = name.partition("-")
    if name in piles(table):
        return faces_of(table.pieces(name))
    if seat not in table.seats:
        return None
    if rest in HOLDINGS:
        return [short_id(post, seat) for post in table.words(name)]
    if FIEF.fullmatch(name):
        lord = table.lord(name)
        return [
            card_id(card, holder(table, name))
            for card in (*([lord] if lord else []), *table.properties(name))
        ]
    post = name.removesuffix(GARRISON)
    if post != name and any(pattern.fullmatch(post) for pattern in HOLDINGS.values()):
        return faces_of(table.garrison(post))
    return None


def is_open(name: str) -> bool:
    return name.partition("-")[2] not in PRIVATE_PILES and not name.endswith(GARRISON)


def zone_word(table: Realm, name: str, word: str) -> str:
    seat, _, rest = name.partition("-")
    if rest in HOLDINGS:
        if not HOLDINGS[rest].fullmatch(word) or owner_and_face(word, seat)[0] not in table.seats:
            raise unknown_word("id", word, ("palace", "castle-1") if rest == "fiefs" else ("mercenary-1",))
        return short_id(full_id(word, seat), seat)
    if FIEF.fullmatch(name):
        seat = holder(table, name)
        word = short_id(word, seat)
        known = [*LORDS, *PROPERTIES, *(f"{owner}-{face}" for owner in table.seats for face in PROPERTIES)]
    elif name == TIMER:
        known = ["black", "white"]
    else:
        known = [*FACES[piles(table).get(name, ARMY)], *(() if name == HORDE else (UNKNOWN,))]
    if word not in known:
        raise unknown_word("card", word, known)
    return word


def checkable(table: Realm) -> list[str]:
    posts = [post for seat in table.seats for post in table.posts(seat)]
    return [
        *COUNTERS,
        *table.variant.tracks,
        *piles(table),
        *(f"{seat}-{name}" for seat in table.seats for name in HOLDINGS),
        *filter(FIEF.fullmatch, posts),
        *(post + GARRISON for post in posts),
    ]

"""What `check` reads and `set` corrects.

The decks are the remainder: a card that a `set` adds comes from its deck if it can, and one that it takes
away goes back there. So the zones can be stated in any order.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from tablescribe import kit
from tablescribe.kit import CORRECTION, EVERYONE, UNKNOWN, Listing, Piece, Pile, cannot_repair, title

from . import hidden
from .components import (
    ARMY,
    BATTLE,
    BLACK,
    EARL,
    ENVOYS,
    FACES,
    KINDS,
    LORDS,
    MARKER,
    PALACE,
    PROPERTIES,
    VIKING,
    WHITE,
)
from .elimination import Reckon, depart
from .names import card_id, faces_of, full_id, owner_and_face, short_id
from .realm import LORD, Placed, Realm, without
from .sequence import Turn
from .vikings import set_timer
from .words import FIEF, MERCENARY

MOST_CUBES = 99
GARRISON = "-garrison"
SIZES = ("hand", "deck", "discards", "towers", "pool", "royal", "banners")
HOLDINGS = ("fiefs", "mercenaries")
NUMBERED = {f"last-{thing}": thing for thing in ("castle", "mercenary", "tower")}
COUNTERS = (*SIZES, *HOLDINGS, *NUMBERED, "garrisons", "crown", "cubes", "out")
START, ARRIVED = "start", "horde-arrived"


def heaps(table: Realm, seats: Iterable[str]) -> Iterator[Pile[Realm]]:
    """The zones that are plain heaps: the table's, then those of these Earls."""
    yield from (table.horde, table.timer, *(table.discards[kind] for kind in (ARMY, VIKING, BATTLE)))
    for seat in seats:
        for piles in (table.hand, table.discards, table.towers, table.claims, table.emissaries):
            yield piles[seat]
        yield from (*table.variant_places(seat).values(), table.pool[seat], table.royal_army[seat])


def checkable(table: Realm) -> list[str]:
    posts = [post for seat in table.seats for post in table.posts(seat)]
    holdings = (full_id(name, seat) for seat in table.seats for name in HOLDINGS)
    places = (*filter(FIEF.fullmatch, posts), *(post + GARRISON for post in posts))
    return [
        *COUNTERS,
        *table.setup.tracks,
        *map(str, heaps(table, table.seats)),
        *holdings,
        *places,
        START,
        ARRIVED,
    ]


def zone(table: Realm, name: str) -> Listing[Realm] | None:
    (seat, _, rest), post = name.partition("-"), name.removesuffix(GARRISON)
    for pile in heaps(table, {seat} & set(table.seats)):
        if pile.name == name:
            return Heap(table, pile.zone, pile.key)
    if name in (START, ARRIVED):
        return (Starter if name == START else Arrival)(table, name)
    if seat not in table.seats:
        return None
    if rest in HOLDINGS:
        return Holdings(table, name)
    if post != name and (FIEF.fullmatch(post) or MERCENARY.fullmatch(post)):
        return Garrisoned(table, post)
    return Household(table, name) if FIEF.fullmatch(name) else None


def _one_of(word: str, known: Collection[str]) -> str:
    if word not in known:
        raise kit.unknown_word("card", word, known)
    return word


class Starter(Listing[Realm]):
    def read(self) -> Sequence[str]:
        return self.table.starter.split()

    def choices(self) -> Sequence[str]:
        return self.table.seats

    def most(self) -> int:
        return 1

    def correct(self, words: Sequence[str]) -> None:
        if len(words) != 1 or words[0] not in self.choices():
            raise cannot_repair("Name the one Earl who starts each round.")
        self.table.starter = words[0]


class Arrival(Starter):
    """It matters only in that round, when the horde does not grow (O14.4)."""

    def read(self) -> Sequence[str]:
        return self.choices() if self.table.horde_arrived == self.table.round else ()

    def choices(self) -> Sequence[str]:
        return [str(self.table.round)]

    def correct(self, words: Sequence[str]) -> None:
        self.table.horde_arrived = self.table.round if list(words) == self.choices() else 0


class Heap(Pile[Realm]):
    @property
    def kind(self) -> kit.Kind:
        """A table deck's discards are kept under its kind."""
        return KINDS.get(self.key, self.zone.of)

    def choices(self) -> Sequence[str]:
        if self.kind.name != EARL or self.zone in (Realm.hand, Realm.towers, Realm.discards):
            return self._words()
        return ["banner"] if self.zone is Realm.claims else ENVOYS

    def spell(self, word: str) -> str:
        return _one_of(word, self._words())

    def _words(self) -> list[str]:
        faces = self.kind.supply(self.table)
        return [UNKNOWN, *faces, *[PALACE] * self.kind.owned] if self.key else [*faces]

    def correct(self, words: Sequence[str]) -> None:
        if self.kind.name == MARKER:
            set_timer(self.table, *[BLACK.face] * words.count(BLACK.face), *{WHITE.face} & set(words))
            return
        _must_be_in_the_game(self.table, self.key)
        owner = self.key if self.kind.owned else ""
        wanted = [Piece(self.kind.name, face, owner, self.seen_by) for face in words]
        _restock(self.table, self.name, sorted(self, key=lambda card: card.slot), wanted)


class Possession(Listing[Realm]):
    def __init__(self, table: Realm, name: str) -> None:
        super().__init__(table, name)
        self.seat = _holder(table, name)


class Household(Possession):
    """A Fief's Lord and Properties."""

    def present(self) -> list[Piece]:
        return [card for card in (self.table.lord(self.name), *self.table.properties(self.name)) if card]

    def read(self) -> list[str]:
        return [card_id(card, self.seat) for card in self.present()]

    def choices(self) -> list[str]:
        others = (
            full_id(face, owner) for owner in without(self.table.seats, self.seat) for face in PROPERTIES
        )
        return [*LORDS, *PROPERTIES, *others]

    def spell(self, word: str) -> str:
        return _one_of(short_id(word, self.seat), self.choices())

    def correct(self, words: Sequence[str]) -> None:
        _hold(self.table, self.seat, self.name)
        if sum(word in LORDS for word in words) > 1:
            raise cannot_repair("A Fief has one Lord.")
        named = (owner_and_face(word, self.seat) for word in words)
        wanted = [Piece(EARL, face, owner, EVERYONE, tags=(LORD,) * (face in LORDS)) for owner, face in named]
        _restock(self.table, self.name, self.present(), wanted)


class Garrisoned(Possession):
    is_open = False

    def read(self) -> list[str]:
        return faces_of(self.table.garrison(self.name))

    def choices(self) -> list[str]:
        return [UNKNOWN, *FACES[ARMY]]

    def spell(self, word: str) -> str:
        return _one_of(word, self.choices())

    def correct(self, words: Sequence[str]) -> None:
        _hold(self.table, self.seat, self.name)
        wanted = [Piece(ARMY, face, seen_by=(self.seat,)) for face in words]
        _restock(self.table, self.name, self.table.garrison(self.name), wanted)


class Holdings(Possession):
    """An Earl's list of Fiefs, or of Mercenaries."""

    @property
    def of_fiefs(self) -> bool:
        return self.name.endswith("-fiefs")

    def read(self) -> list[str]:
        posts = self.table.fiefs if self.of_fiefs else self.table.mercenaries
        return [short_id(post, self.seat) for post in posts[self.seat]]

    def choices(self) -> Iterator[str]:
        thing = "castle" if self.of_fiefs else "mercenary"
        for owner in self.table.clockwise_from(self.seat):
            numbers = range(1, self.table.last_number[owner, thing] + 5)
            for post in (*[PALACE] * self.of_fiefs, *(f"{thing}-{number}" for number in numbers)):
                yield short_id(full_id(post, owner), self.seat)

    def spell(self, word: str) -> str:
        pattern, usual = (FIEF, ("palace", "castle-1")) if self.of_fiefs else (MERCENARY, ("mercenary-1",))
        if not pattern.fullmatch(word) or owner_and_face(word, self.seat)[0] not in self.table.seats:
            raise kit.unknown_word("id", word, usual)
        return short_id(word, self.seat)

    def correct(self, words: Sequence[str]) -> None:
        for post in (full_id(word, self.seat) for word in self.read() if word not in words):
            _release(self.table, self.seat, post)
            self.table.discard_all(post)
        for word in words:
            _hold(self.table, self.seat, full_id(word, self.seat))
        counted = self.table.fief_count  # After a standing, it has run ahead of the cards.
        counted.score(self.seat, len(self.table.fiefs[self.seat]) - counted[self.seat], *CORRECTION)
        self.table.take_stock(*CORRECTION)


def _holder(table: Realm, post: str) -> str:
    """Who holds a Fief or Mercenary; its owner, if it is not on the table."""
    return next((seat for seat in table.seats if post in table.posts(seat)), post.partition("-")[0])


def _restock(table: Realm, zone: str, present: Sequence[Piece], wanted: list[Piece]) -> None:
    """Turns `present` into `wanted`, leaving alone the cards that are in both."""
    for card in present:
        if same := [one for one in wanted if (one.owner, one.face) == (card.owner, card.face)]:
            wanted.remove(same[0])
        elif card.owner in table.state.eliminated:
            table.discard(zone, card)
        else:
            hidden.return_to_deck(table, zone, card)
    for card in wanted:
        is_tower = zone == table.towers[card.owner].name
        _bring(table, zone, card.but(slot=table.next_number(card.owner, "tower")) if is_tower else card)
    table.take_stock(*CORRECTION)


def _must_be_in_the_game(table: Realm, seat: str) -> None:
    if seat in table.state.eliminated:
        raise cannot_repair(f"{title(seat)} is out of the game.")


def _bring(table: Realm, target: str, wanted: Piece) -> None:
    """Takes the card that it disturbs the position least to take."""
    kind, owner, face = wanted.kind, wanted.owner, wanted.face
    deck = table.deck[owner or kind]
    piles = (deck, table.discards[owner or kind], *heaps(table, table.seats), table.out[owner])
    posts = [post for seat in table.seats for post in table.posts(seat)]
    loose = [Placed(pile.name, card) for pile in piles for card in pile]
    for fief in filter(FIEF.fullmatch, posts):
        loose += [Placed(fief, card) for card in table.pieces(fief) if card != table.stronghold(fief)]
    loose += [Placed(post, card) for post in posts for card in table.garrison(post)]
    loose = [one for one in loose if one.zone != target and (one.card.kind, one.card.owner) == (kind, owner)]
    known = [one for one in loose if one.card.face == face]
    unknown = [one for one in loose if not one.card.is_known]
    could_be_in_deck = face in (UNKNOWN, *hidden.unnamed(table, kind, owner))
    in_deck = [one for one in unknown if one.zone == deck.name and could_be_in_deck]
    if not (found := in_deck or known or unknown or (loose if face == UNKNOWN else [])):
        text = f"No spare {owner or kind} card can be `{face}`. First take one from where it is."
        raise cannot_repair(text)
    source, card = found[0]
    table.move(card, source, target, wanted)
    # An export knows less, and would take it from the deck.
    name = source + GARRISON if source in posts and kind == ARMY else source
    if (listing := zone(table, name)) is not None:
        words = listing.read() if listing.is_open else listing.seen_from_outside()
        table.aside(kit.Action("scribe", "set", (name, *(words or ()))))


def _release(table: Realm, seat: str, post: str) -> None:
    if post in table.fiefs[seat]:
        table.lose_fief(seat, post, *CORRECTION)
    else:
        table.lose_mercenary(seat, post)


def _hold(table: Realm, seat: str, post: str) -> None:
    """Gives an Earl a Fief or Mercenary: from whoever has it, or newly placed."""
    _must_be_in_the_game(table, seat)
    if post in table.posts(seat):
        return
    owner, face, *number = post.split("-")
    if table.pieces(post):
        _release(table, _holder(table, post), post)
        for card in table.garrison(post):
            table.change(post, card, card.but(seen_by=(seat,), tags=()))
        if lord := table.lord(post):
            table.discard(post, lord)
    else:
        _bring(table, post, Piece(EARL, face, owner, EVERYONE))
        table.last_number[owner, face] = max([table.last_number[owner, face], *map(int, number)])
    if FIEF.fullmatch(post):
        table.hold_fief(seat, post, *CORRECTION)
    else:
        table.mercenaries[seat] += (post,)


class Count(kit.Counts[Realm]):
    def _pile(self, seat: str) -> Pile[Realm]:
        table = self.table
        piles = {"hand": table.hand, "deck": table.deck, "discards": table.discards, "towers": table.towers}
        piles |= {"pool": table.pool, "royal": table.royal_army, "banners": table.claims}
        return piles[self.name][seat]

    def __getitem__(self, seat: str) -> int:
        table, name = self.table, self.name
        if name in SIZES:
            return len(self._pile(seat))
        if name in HOLDINGS:
            return len((table.fiefs if name == "fiefs" else table.mercenaries)[seat])
        if name in NUMBERED:
            return table.last_number[seat, NUMBERED[name]]
        if name == "garrisons":
            return sum(len(table.garrison(post)) for post in table.posts(seat))
        return int(seat not in table.living) if name == "out" else table.count(name, seat)

    def most_with_yes(self) -> int | None:
        return {"crown": 1, "out": len(self.table.seats)}.get(self.name)

    def correct(self, seat: str, value: int) -> None:
        table, name = self.table, self.name
        if value == self[seat]:
            return
        _must_be_in_the_game(table, seat)
        if name == "cubes" and 1 <= value <= MOST_CUBES:
            table.cubes[seat] = value
        elif name in NUMBERED and _highest(table, seat, NUMBERED[name]) <= value < MOST_CUBES:
            table.last_number[seat, NUMBERED[name]] = value
        elif name == "crown" and value in (0, 1):
            _set_king(table, seat if value else None)
        elif name == "out" and value == 1:
            _put_out(table, seat)
        elif name in SIZES and 0 <= value <= sum(map(len, table.state.zones.values())):
            _set_size(table, seat, self._pile(seat), value)
        elif name in ("cubes", "crown", "out", *SIZES, *NUMBERED):
            raise cannot_repair(f"{name} cannot be {value}.")
        else:
            raise cannot_repair(f"{name} is worked out from the cards, so `set` the zones that hold them.")
        table.take_stock(*CORRECTION)


def _highest(table: Realm, seat: str, thing: str) -> int:
    """The highest number that one of an Earl's Castles, Mercenaries or Towers bears."""
    posts = (name.rpartition("-") for name in table.state.zones)
    numbers = [int(number) for name, _, number in posts if name == f"{seat}-{thing}"]
    return max([0, *numbers, *(tower.slot for tower in table.towers[seat] if thing == "tower")])


def _set_king(table: Realm, king: str | None) -> None:
    if old := table.king:
        table.crown.score(old, -1, *CORRECTION)
        if king:
            table.royal_army[old].give_all(table.royal_army[king])
        table.discard_all(table.royal_army[old])
    if king:
        table.crown.score(king, 1, *CORRECTION)


def _put_out(table: Realm, seat: str) -> None:
    if not table.waits_on(Turn):
        raise cannot_repair("An Earl can be put out only between Actions. First write `gap turn SEAT`.")
    depart(table, seat, "is put out by a correction")
    table.then(Reckon())


def _set_size(table: Realm, seat: str, pile: Pile[Realm], size: int) -> None:
    """Changes a pile by cards that nobody has named. The deck trades with the discards."""
    if pile.name == table.deck[seat].name:
        if size > (both := len(pile) + len(table.discards[seat])):
            text = f"{title(seat)}'s deck and discards have fewer than {size} cards between them."
            raise cannot_repair(text)
        pile, size = table.discards[seat], both - size
    # Any of them may be the ones that go, so only what must remain is still known.
    known = Counter(pile.faces) - Counter(dict.fromkeys(pile.faces, max(0, len(pile) - size)))
    faces = [*known.elements(), *[UNKNOWN] * (size - known.total())]
    is_claims = pile.name == table.claims[seat].name
    Heap(table, pile.zone, seat).correct(["banner"] * size if is_claims else faces)

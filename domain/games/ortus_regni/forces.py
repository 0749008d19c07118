"""Forces (O6.4, O6.5): what may be fielded, and how each card is written."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from tablescribe.kit import (
    EVERYONE,
    UNKNOWN,
    Form,
    Move,
    Objection,
    Pick,
    Piece,
    openly,
    per_position,
    privately,
    title,
)

from . import hidden
from .components import ARMY, EARL, FACES, FIGHTERS, VIKING, VIKINGS
from .names import cards, counted, faces_of, place_name, short_id
from .realm import LORD, Realm, face_up

M = TypeVar("M", bound=Move)
NORSEMEN = {VIKINGS, *FACES[VIKING]}
_KINDS = {face: kind for kind in (EARL, ARMY, VIKING) for face in FACES[kind]}


def fighting_strength(table: Realm, face: str) -> int:
    return table.box.strength[face] if face in (*FIGHTERS, *FACES[ARMY], *FACES[VIKING]) else 0


def force_word(table: Realm, seat: str, zone: str, card: Piece) -> str:
    """The word that a card was fielded by."""
    if zone in (table.horde.name, table.pool[seat].name, table.field[seat].name):
        return card.face
    if zone in table.mercenaries[seat] and card.kind == EARL:
        return short_id(zone, seat)
    words = {pile.name: word for word, pile in table.variant_places(seat).items()}
    return f"{words.get(zone) or short_id(zone, seat)}:{card.face}"


def _source(table: Realm, seat: str, word: str) -> tuple[str, str]:
    """The zone that a word takes a card from, or "" if the Earl holds no such place; and the card's face."""
    place, _, face = word.rpartition(":")
    if place:
        return table.royal_army[seat].name if place == "royal" else table.place(seat, place), face
    if (kind := _KINDS.get(word)) is None:
        return table.place(seat, word), "mercenary"
    home = table.horde if kind == VIKING else table.hand[seat] if kind == EARL else table.pool[seat]
    return home.name, word


def _ready(table: Realm, zone: str, kind: str) -> list[Piece]:
    """The cards of a zone that can still take the field. Of a Fief's Earl cards, that is its Lord."""
    tags = (LORD,) if kind == EARL and any(zone in table.fiefs[seat] for seat in table.seats) else ()
    return [card for card in table.pieces(zone) if card.kind == kind and card.tags == tags]


@per_position
def force_objections(
    table: Realm, seat: str, words: tuple[str, ...], target: str = ""
) -> Iterator[Objection]:
    """`target` is the zone under attack, if these forces are the defence."""
    wanted: dict[tuple[str, str], list[str]] = defaultdict(list)
    for word in words:
        zone, face = _source(table, seat, word)
        if not zone:
            text = f"{title(seat)} holds nothing called {word}."
            yield openly.impossible("force.no-such-place", "O6.4", text)
            continue
        wanted[zone, _KINDS[face]].append(face)
        if not fighting_strength(table, face):
            text = f"{title(face)} never fights. Field a Prince, Vassal, Champion or Mercenary."
            yield openly.illegal("force.no-fighter", "O6.4", text, default=face == "monk")
    yield from _absentees(table, seat, wanted)
    from_pool, capacity = len(wanted.get((table.pool[seat].name, ARMY), ())), table.capacity(seat)
    if from_pool > capacity:
        text = f"{title(seat)}'s Lands can field {counted(capacity, 'card')} from the Pool, not {from_pool}."
        yield openly.illegal("force.over-capacity", "O6.4", text, key="capacity" if capacity else "")
    for post in table.posts(seat):
        if (post, ARMY) in wanted and (post, EARL) not in wanted and post != target:
            text = f"The Garrison of {place_name(post)} fights only beside its own Lord or Mercenary,"
            text += " or when its own Fief is raided or besieged."
            rule = "O6.5" if target == table.towers[seat].name else "O6.4"
            yield openly.illegal("force.lone-garrison", rule, text, default=True)


def _absentees(table: Realm, seat: str, wanted: dict[tuple[str, str], list[str]]) -> Iterator[Objection]:
    soldiers = []
    for (zone, kind), faces in wanted.items():
        if zone == table.hand[seat].name:
            yield from hidden.not_in_hand(table, seat, *faces)
        elif found := hidden.meant(ready := _ready(table, zone, kind), faces):
            soldiers += hidden.newly_named(found, faces)
        else:
            text = f"{title(seat)} cannot field {cards(faces)} from {place_name(zone)}, which has "
            yield privately.impossible("force.absent", "O6.4", f"{text}{cards(faces_of(ready))} of the kind.")
    yield from hidden.miscounts(table, ARMY, "", soldiers, "O6.4")


def field(table: Realm, seat: str, word: str, side: str) -> None:
    zone, face = _source(table, seat, word)
    card = hidden.pick_out(table, zone, face, _ready(table, zone, _KINDS[face]))
    if zone == table.hand[seat].name:
        table.move(card, zone, table.field[seat], face_up(card, side))
    else:
        table.change(zone, card, card.but(seen_by=EVERYONE, tags=(*card.tags, side)))


class Muster:
    """What one Earl could field, as words. An unknown card is offered as each thing that it could be."""

    def __init__(self, table: Realm, seat: str, target: str = "") -> None:
        capacity, hand = table.capacity(seat), _words(table.hand[seat], FIGHTERS)
        pool = _words(table.pool[seat], FACES[ARMY]) if capacity else []
        pool.sort(key=lambda face: -table.box.strength[face])
        earldom = [f"royal:{face}" for face in _words(table.royal_army[seat], FACES[ARMY])]
        for post in table.posts(seat):
            name, lord = short_id(post, seat), table.lord(post)
            leaders = [f"{name}:{lord.face}"] if lord and lord.face in FIGHTERS else []
            leaders += [name] if post in table.mercenaries[seat] else []
            if leaders or post == target:
                earldom += leaders + [f"{name}:{face}" for face in _words(table.garrison(post), FACES[ARMY])]
        zones = (*table.posts(seat), table.pool[seat].name, table.royal_army[seat].name)
        is_known = all(UNKNOWN not in table.faces(zone) for zone in zones)
        self.everything = (*earldom, *pool[:capacity]) if is_known else ()
        self._table, self._seat, self._most = table, seat, (*earldom, *pool[:capacity], *hand)
        groups = (
            ("From the Earldom", earldom, len(earldom)),
            ("From the Pool", pool, min(capacity, len(pool))),
            ("From hand", hand, len(hand)),
        )
        least = int(sum(bool(words) for _, words, _ in groups) == 1)
        self.picks = [Pick(label, tuple(words), least, most) for label, words, most in groups if words]

    @property
    def strength(self) -> int:
        """Of all that could be fielded at once."""
        table = self._table
        return sum(fighting_strength(table, _source(table, self._seat, word)[1]) for word in self._most)

    def offers(self, fielding: Callable[[tuple[str, ...]], M]) -> Iterator[M | Form[M]]:
        """A form for any force, after one ready-made answer: all that is on the table."""
        if self.everything:
            yield fielding(self.everything)
        if self.picks:
            yield fielding(()).picking(*self.picks)


@per_position
def muster(table: Realm, seat: str) -> Muster:
    """For an attack, which is the same whatever its kind and target."""
    return Muster(table, seat)


def _words(pile: Iterable[Piece], faces: Sequence[str]) -> list[str]:
    held = faces_of(pile)
    return [face for face in faces for one in held if one in (face, UNKNOWN)]

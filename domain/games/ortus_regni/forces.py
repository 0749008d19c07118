"""Forces (O6.4, O6.5): what may be fielded, and how each card is written."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tablescribe.kit import EVERYONE, UNKNOWN, Action, Form, Objection, Pick, Piece, title

from . import hidden
from .components import ARMY, EARL, EARL_CARDS, FACES, FIGHTERS, VIKING
from .names import cards, counted, faces_of, full_id, place_name, short_id
from .realm import HORDE, LORD, Realm, broken, face_up, impossible

WHOLE_HORDE = "vikings"


class Force(NamedTuple):
    """A fielded card, and the word that it was fielded by."""

    word: str
    zone: str
    card: Piece


def fighting_strength(table: Realm, face: str) -> int:
    return table.box.strength[face] if face in (*FIGHTERS, *FACES[ARMY], *FACES[VIKING]) else 0


def fielded(table: Realm, seat: str, side: str) -> list[Force]:
    """The cards on one side of the battle, which is the tag that they bear."""
    places = {zone: word for word, zone in table.variant_places(seat).items()}
    forces = []
    for zone, card in table.tagged(side):
        if zone in (HORDE, f"{seat}-pool", f"{seat}-field"):
            word = card.face
        elif zone in table.mercenaries(seat) and card.kind == EARL:
            word = short_id(zone, seat)
        else:
            word = f"{places.get(zone) or short_id(zone, seat)}:{card.face}"
        forces.append(Force(word, zone, card))
    return forces


def total(table: Realm, forces: Sequence[Force]) -> int:
    return sum(fighting_strength(table, force.card.face) for force in forces)


def _source(table: Realm, seat: str, word: str) -> tuple[str, str]:
    """The zone that a word takes a card from, or "" if the Earl holds no such place; and the card's face."""
    place, _, face = word.rpartition(":")
    if place:
        return f"{seat}-royal" if place == "royal" else table.place(seat, place) or "", face
    if word in FACES[ARMY]:
        return f"{seat}-pool", word
    if word in FACES[VIKING]:
        return HORDE, word
    return (f"{seat}-hand", word) if word in EARL_CARDS else (table.place(seat, word) or "", "mercenary")


def _kind(face: str) -> str:
    return next(kind for kind, faces in FACES.items() if face in faces)


def _ready(table: Realm, zone: str, kind: str) -> list[Piece]:
    """The cards of a zone that can still take the field. Of a Fief's Earl cards, that is its Lord."""
    is_fief = any(zone in table.fiefs(seat) for seat in table.seats)
    tags = (LORD,) if is_fief and kind == EARL else ()
    return [card for card in table.pieces(zone) if card.kind == kind and card.tags == tags]


def force_objections(
    table: Realm, seat: str, words: Sequence[str], defended: str = ""
) -> Iterator[Objection]:
    """`defended` is the zone under attack, if these forces are the defence."""
    wanted: dict[tuple[str, str], list[str]] = defaultdict(list)
    for word in words:
        zone, face = _source(table, seat, word)
        if not zone:
            yield impossible("force.no-such-place", "O6.4", f"{title(seat)} holds nothing called {word}.")
            continue
        wanted[zone, _kind(face)].append(face)
        if _kind(face) == EARL and face not in FIGHTERS:
            text = f"{title(face)} never fights. Field a Prince, Vassal, Champion or Mercenary."
            yield broken("force.no-fighter", "O6.4", text, default=face == "monk")
    yield from _absentees(table, seat, wanted)
    from_pool, capacity = len(wanted.get((f"{seat}-pool", ARMY), ())), table.capacity(seat)
    if from_pool > capacity:
        text = f"{title(seat)}'s Lands can field {counted(capacity, 'card')} from the Pool, not {from_pool}."
        yield broken("force.over-capacity", "O6.4", text, key="capacity" if capacity else "")
    for post in table.posts(seat):
        if (post, ARMY) in wanted and (post, EARL) not in wanted and post != defended:
            text = (
                f"The Garrison of {place_name(post)} fights only beside its own Lord or Mercenary,"
                " or when its own Fief is raided or besieged."
            )
            yield broken(
                "force.lone-garrison", "O6.5" if defended.endswith("towers") else "O6.4", text, default=True
            )


def _absentees(table: Realm, seat: str, wanted: dict[tuple[str, str], list[str]]) -> Iterator[Objection]:
    soldiers = []
    for (zone, kind), faces in wanted.items():
        ready = _ready(table, zone, kind)
        if zone == f"{seat}-hand":
            yield from hidden.not_in_hand(table, seat, *faces)
        elif None in hidden.meant(ready, faces):
            text = f"{title(seat)} cannot field {cards(faces)} from {place_name(zone)}, which has "
            yield Objection(
                "force.absent", "O6.4", f"{text}{cards(faces_of(ready))} of the kind.", impossible=True
            )
        else:
            soldiers += hidden.newly_named(ready, faces)
    yield from hidden.miscounts(table, ARMY, "", soldiers, "O6.4")


def field(table: Realm, seat: str, words: Sequence[str], side: str) -> list[Force]:
    for word in words:
        zone, face = _source(table, seat, word)
        card = hidden.pick_out(table, zone, face, _ready(table, zone, _kind(face)))
        if zone == f"{seat}-hand":
            table.move(card, zone, f"{seat}-field", face_up(card, side))
        else:
            table.change(zone, card, card.but(seen_by=EVERYONE, tags=(*card.tags, side)))
    return fielded(table, seat, side)


def plain_force(seat: str, word: str) -> str:
    """A force's word without its holder's own colour, which may be written."""
    return short_id(full_id(word, seat), seat)


class Muster:
    """What one Earl could field, as words. An unknown card is offered as each thing that it could be."""

    def __init__(self, table: Realm, seat: str, defended: str = "") -> None:
        self.capacity = table.capacity(seat)
        self.pool = _words(table.pile(seat, "pool"), FACES[ARMY]) if self.capacity else []
        self.pool.sort(key=lambda face: -table.box.strength[face])
        self.hand = _words(table.pile(seat, "hand"), FIGHTERS)
        self.earldom = [f"royal:{face}" for face in _words(table.pile(seat, "royal"), FACES[ARMY])]
        for post in table.posts(seat):
            name, lord = short_id(post, seat), table.lord(post)
            leaders = [f"{name}:{lord.face}"] if lord and lord.face in FIGHTERS else []
            leaders += [name] if post in table.mercenaries(seat) else []
            if leaders or post == defended:
                self.earldom += [
                    *leaders,
                    *(f"{name}:{face}" for face in _words(table.garrison(post), FACES[ARMY])),
                ]
        zones = (*table.posts(seat), f"{seat}-pool", f"{seat}-royal")
        self.is_known = all(card.is_known for zone in zones for card in table.pieces(zone))

    def offers(self, lead: Action) -> Iterator[Action | Form]:
        """A form for any force, after one ready-made answer: all that is on the table."""
        everything = (*self.earldom, *self.pool[: self.capacity])
        if everything and self.is_known:
            yield Action(lead.seat, lead.verb, (*lead.args, *everything))
        groups = (
            ("From the Earldom", self.earldom, len(self.earldom)),
            ("From the Pool", self.pool, min(self.capacity, len(self.pool))),
            ("From hand", self.hand, len(self.hand)),
        )
        least = int(sum(bool(words) for _, words, _ in groups) == 1)
        if picks := tuple(Pick(label, tuple(words), least, most) for label, words, most in groups if words):
            yield Form(lead, picks)


def _words(pile: Sequence[Piece], faces: Sequence[str]) -> list[str]:
    return [face for face in faces for card in pile if card.face in (face, UNKNOWN)]

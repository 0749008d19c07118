"""Cards that lie face down: naming them, counting them and drawing them.

Every card in a deck is unknown. What it can be is whatever the known cards leave unaccounted for.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tablescribe.kit import (
    EVERYONE,
    NOBODY,
    UNKNOWN,
    Action,
    Audience,
    Draw,
    Objection,
    Piece,
    title,
    unaccounted,
)

from .components import EARL, EARL_CARDS, FACES
from .names import cards, counted, faces_of
from .realm import Realm, face_up

# Counting


def _all_of(table: Realm, kind: str, owner: str) -> list[Piece]:
    everywhere = (card for zone in table.state.zones.values() for card in zone)
    return [
        card for card in everywhere if card.owner == owner and card.kind == kind and card.face != "palace"
    ]


def _proven(table: Realm, owner: str, owned: Iterable[Piece]) -> Counter[str]:
    """What an Earl's deck list is known to include: all of it, if it was written down."""
    return Counter(table.words(f"{owner}-list")) | Counter(card.face for card in owned if card.is_known)


def unnamed(table: Realm, kind: str, owner: str = "") -> tuple[str, ...]:
    """All that the unknown cards of a table deck, or of an Earl's colour, can be."""
    pieces = _all_of(table, kind, owner)
    if kind != EARL:
        left = unaccounted(table.box.split(kind, len(table.seats)), pieces)
        # A real table's deck that proved larger than its edition says may hold more of anything.
        return left + FACES[kind] * (faces_of(pieces).count(UNKNOWN) - len(left))
    proven, most = _proven(table, owner, pieces), table.box.earl_deck.copies
    room = len(pieces) - proven.total()
    supply = {face: max(proven[face], min(most, proven[face] + room)) for face in EARL_CARDS}
    return unaccounted(supply, pieces)


def remember(table: Realm, owner: str) -> None:
    """Notes what has been seen of a deck list, before named cards become unknown again."""
    owned = _all_of(table, EARL, owner)
    if len(table.words(f"{owner}-list")) < len(owned) and (proven := _proven(table, owner, owned)):
        table.put(f"{owner}-list", tuple(sorted(proven.elements())), (owner,))


def miscounts(table: Realm, kind: str, owner: str, faces: Iterable[str], rule: str) -> Iterator[Objection]:
    """Objects if unknown cards cannot have turned out to be these. It was seen, so play can go on."""
    named = Counter(face for face in faces if face != UNKNOWN)
    for face in named - Counter(unnamed(table, kind, owner) if named else ()):
        if kind != EARL:
            text = f"Every {title(face)} of the {title(kind)} deck is already accounted for."
            yield Objection("card.too-many", rule, text, key=f"{kind}_deck.{face}")
            continue
        most = table.box.earl_deck.copies
        if faces_of(_all_of(table, EARL, owner)).count(face) + named[face] > most:
            text = (
                f"That makes more than {cards([face] * most)} of {title(owner)}'s, the most a deck may hold."
            )
            yield Objection("card.too-many", "O1.2", text)
        else:
            text = f"{title(owner)}'s deck list has no {title(face)} that is not already accounted for."
            yield Objection("card.not-in-deck", rule, text)


# Naming


def meant(among: Iterable[Piece], faces: Sequence[str]) -> list[Piece | None]:
    """The card that each word means: one known to be that, or else an unknown one. "?" is any card."""
    # A card that has been shown comes first, so that naming it again gives no second one away.
    left = sorted(among, key=lambda card: (not card.is_known, card.seen_by != EVERYONE))
    found: list[Piece | None] = [None] * len(faces)
    for index, face in sorted(enumerate(faces), key=lambda word: word[1] == UNKNOWN):
        card = next((one for one in left if face in (one.face, UNKNOWN) or not one.is_known), None)
        if card:
            left.remove(card)
            found[index] = card
    return found


def newly_named(among: Iterable[Piece], faces: Sequence[str]) -> list[str]:
    return [face for face, card in zip(faces, meant(among, faces), strict=True) if card and not card.is_known]


def choices(among: Iterable[Piece], faces: Iterable[str]) -> list[str]:
    """The words, out of `faces`, to offer for one of these cards."""
    held = set(faces_of(among))
    return [face for face in faces if face in held or UNKNOWN in held]


def lacking(
    table: Realm, among: Sequence[Piece], faces: Sequence[str], where: str, rule: str
) -> Iterator[Objection]:
    """Objects unless the words can mean cards among these, which lie in `where`."""
    if None in meant(among, faces):
        text = f"{where} does not have {cards(faces)}. It has {cards(faces_of(among))}."
        yield Objection("card.not-held", rule, text, impossible=True)
    elif UNKNOWN in faces and table.setup.chance == "server" and all(card.is_known for card in among):
        yield Objection("card.unnamed", rule, "The server knows these cards, so name one.", impossible=True)
    elif among:
        yield from miscounts(table, among[0].kind, among[0].owner, newly_named(among, faces), rule)


def not_in_hand(table: Realm, seat: str, *faces: str) -> Iterator[Objection]:
    return lacking(table, table.pile(seat, "hand"), faces, f"{title(seat)}'s hand", "O3.9")


def pick_out(table: Realm, zone: str, face: str, among: Sequence[Piece] | None = None) -> Piece:
    """Makes a card of the zone the one that a word means, and gives it."""
    among = table.pieces(zone) if among is None else among
    if face != UNKNOWN:
        card = meant(among, [face])[0] or among[0]
        return table.change(zone, card, card.but(face=face))
    # Any of them may be the one that leaves, so one copy of each known face is now in doubt.
    if among[0].kind == EARL:
        remember(table, among[0].owner)
    one_of_each = {card.face: card for card in among}
    return [table.change(zone, card, card.but(face=UNKNOWN)) for card in one_of_each.values()][-1]


def pick_all_out(table: Realm, zone: str, faces: Sequence[str]) -> Iterator[tuple[int, Piece]]:
    """Each word's position and card, named ones first. The caller moves each card before the next."""
    for index, face in sorted(enumerate(faces), key=lambda word: word[1] == UNKNOWN):
        yield index, pick_out(table, zone, face)


def play(table: Realm, seat: str, face: str, zone: str, *tags: str) -> Piece:
    """Lays a card from hand face up."""
    card = pick_out(table, f"{seat}-hand", face)
    return table.move(card, f"{seat}-hand", zone, face_up(card, *tags))


def spend(table: Realm, seat: str, face: str) -> None:
    play(table, seat, face, f"{seat}-discards")


# Drawing


def earl_draw(table: Realm, seat: str, count: int, rule: str) -> Draw:
    count = min(count, len(table.pile(seat, "deck")))
    return Draw(rule, unnamed(table, EARL, seat), count, EARL_CARDS, hidden=True)


def earl_draw_objections(table: Realm, seat: str, draw: Draw, faces: Sequence[str]) -> Iterator[Objection]:
    if len(faces) != draw.count:
        left = len(table.pile(seat, "deck"))
        text = (
            f"{title(seat)} draws {counted(draw.count, 'card')}, not {len(faces)}, from a deck of {left}."
            " Write each card drawn, or `?` for one unseen."
        )
        yield Objection("chance.count", draw.rule, text, impossible=not 0 < len(faces) <= left, public=True)
    yield from miscounts(table, EARL, seat, faces, draw.rule)


def draw_to_hand(table: Realm, seat: str, faces: Iterable[str]) -> None:
    for face in faces:
        card = table.pile(seat, "deck")[0]
        table.move(card, f"{seat}-deck", f"{seat}-hand", card.but(face=face, seen_by=(seat,)))


def table_draws(
    table: Realm, kind: str, count: int, rule: str, key: str = "", hidden: bool = False
) -> list[Draw]:
    """Up to `count` cards of a table deck: what it still has, then its discards, shuffled."""
    unseen, discards = unnamed(table, kind), table.pile(kind, "discards")
    first = min(count, len(table.pile(kind, "deck")))
    key = key or f"{kind}_deck"
    draws = [Draw(rule, unseen, first, FACES[kind], hidden=hidden, key=key)]
    if more := min(count - first, len(discards)):
        draws.append(Draw(rule, possible_faces(discards, unseen), more, FACES[kind], hidden=hidden, key=key))
    return draws


def table_draw_objections(
    table: Realm, kind: str, draws: Sequence[Draw], faces: Sequence[str]
) -> Iterator[Objection]:
    """How many are drawn rests on the draws' key, and which can come up on the deck's split."""
    first, wanted = draws[0], sum(draw.count for draw in draws)
    if len(faces) != wanted:
        text = f"This draws {counted(wanted, f'{title(kind)} card')}, not {len(faces)}."
        yield Objection("chance.count", first.rule, text, public=True, key=first.key)
        return
    yield from miscounts(table, kind, "", faces[: first.count], first.rule)
    for face in Counter(faces[first.count :]) - Counter(draws[-1].candidates):
        if face != UNKNOWN:
            text = f"The reshuffled {title(kind)} deck has no further {title(face)}."
            yield Objection("card.too-many", first.rule, text, key=f"{kind}_deck")


def can_draw(table: Realm, kind: str) -> bool:
    return bool(table.pile(kind, "deck") or table.pile(kind, "discards"))


def possible_faces(pile: Sequence[Piece], unseen: Sequence[str]) -> tuple[str, ...]:
    known = tuple(card.face for card in pile if card.is_known)
    return known if len(known) == len(pile) else (*known, *unseen)


def deal(table: Realm, kind: str, faces: Iterable[str], zone: str, seen_by: Audience) -> None:
    """Takes cards from a table deck. A real table's deck may hold more than its edition says."""
    for face in faces:
        card = Piece(kind, face, seen_by=seen_by)
        if not table.pile(kind, "deck") and table.pile(kind, "discards"):
            shuffle_in(table, f"{kind}-discards")
            table.tell(f"The {title(kind)} discards are shuffled into a new deck.")
        if table.pile(kind, "deck"):
            table.move(Piece(kind), f"{kind}-deck", zone, card)
        else:
            table.add(zone, card)


def return_to_deck(table: Realm, zone: str, card: Piece) -> None:
    table.move(card, zone, f"{card.owner or card.kind}-deck", Piece(card.kind, UNKNOWN, card.owner, NOBODY))


def shuffle_in(table: Realm, zone: str) -> None:
    for card in table.pieces(zone):
        return_to_deck(table, zone, card)


# Telling


def veil_outcome(table: Realm, action: Action, seat: str) -> None:
    table.veil(action, (seat,), action.args, [UNKNOWN] * len(action.outcome))


def tell_privately(table: Realm, seen_by: Audience, sentence: str, faces: Sequence[str], noun: str) -> None:
    """Tells a sentence whose "{}" is these cards for some seats, and only their number for the rest."""
    veiled = sentence.format(counted(len(faces), noun))
    table.confide(seen_by, veiled if set(faces) <= {UNKNOWN} else sentence.format(cards(faces)), veiled)

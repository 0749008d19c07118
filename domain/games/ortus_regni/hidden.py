"""Cards that lie face down: naming them, counting them and drawing them.

Every card in a deck is unknown. What it can be is whatever the known cards leave unaccounted for.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from tablescribe import kit
from tablescribe.kit import EVERYONE, UNKNOWN, Draw, Objection, Piece, Pile, openly, privately, title

from .components import EARL, EARL_CARDS, FACES, KINDS, PALACE
from .names import cards, counted, faces_of
from .realm import Realm, Where, face_up

# Counting


@kit.per_position
def all_of(table: Realm, kind: str, owner: str) -> Sequence[Piece]:
    zones = table.state.zones.values()
    return [card for zone in zones for card in zone if card.owner == owner and card.kind == kind]


def earl_faces(table: Realm, owner: str) -> tuple[str, ...]:
    """What anyone can tell that a hidden card may be: the Palace too, once it is shuffled in (O3.10)."""
    is_seen = EVERYONE in [card.seen_by for card in all_of(table, EARL, owner) if card.face == PALACE]
    return EARL_CARDS if is_seen else (*EARL_CARDS, PALACE)


def proven(table: Realm, owner: str, owned: Iterable[Piece]) -> dict[str, int]:
    """What an Earl's deck list is known to include: all of it, if it was written down."""
    listed, seen = table.deck_list[owner], faces_of(owned)
    return {face: max(listed.count(face), seen.count(face)) for face in EARL_CARDS}


def unnamed(table: Realm, kind: str, owner: str = "") -> tuple[str, ...]:
    """All that the unknown cards of a table deck, or of an Earl's colour, can be."""
    pieces = all_of(table, kind, owner)
    if kind != EARL:
        left = kit.unaccounted(KINDS[kind].supply(table), pieces)
        # A real table's deck that proved larger than its edition says may hold more of anything.
        return left + FACES[kind] * (faces_of(pieces).count(UNKNOWN) - len(left))
    known, most = proven(table, owner, pieces), table.box.earl_deck.copies
    if (room := len(pieces) - 1 - sum(known.values())) > 0:
        known = {face: max(count, min(most, count + room)) for face, count in known.items()}
    return kit.unaccounted({**known, PALACE: 1}, pieces)


def possible_faces(pile: Iterable[Piece], unseen: Sequence[str]) -> tuple[str, ...]:
    known = tuple(card.face for card in pile if card.is_known)
    return (*known, *unseen) if UNKNOWN in faces_of(pile) else known


def remember(table: Realm, owner: str) -> None:
    """Notes what has been seen of a deck list, before named cards become unknown again."""
    if len(table.deck_list[owner]) < len(owned := all_of(table, EARL, owner)) - 1:
        table.deck_list[owner] = tuple(sorted(Counter(proven(table, owner, owned)).elements()))


def miscounts(table: Realm, kind: str, owner: str, faces: Iterable[str], rule: str) -> Iterator[Objection]:
    """Objects if unknown cards cannot have turned out to be these. It was seen, so play can go on."""
    if not (faces := [face for face in faces if face != UNKNOWN]):
        return
    named, most = Counter(faces), table.box.earl_deck.copies
    for face in named - Counter(unnamed(table, kind, owner)):
        if kind != EARL:
            text = f"Every {title(face)} of the {title(kind)} deck is already accounted for."
            yield privately.illegal("card.too-many", rule, text, key=f"{kind}_deck.{face}")
        elif faces_of(all_of(table, EARL, owner)).count(face) + named[face] > most:
            text = f"That makes more than {cards([face] * most)} of {title(owner)}'s"
            yield privately.illegal("card.too-many", "O1.2", f"{text}, the most a deck may hold.")
        else:
            text = f"{title(owner)}'s deck list has no {title(face)} that is not already accounted for."
            yield privately.illegal("card.not-in-deck", rule, text)


# Naming


def named_first(faces: Sequence[str]) -> list[tuple[int, str]]:
    """Each word with its position, so ordered that "?" never takes the card that another word names."""
    return sorted(enumerate(faces), key=lambda word: word[1] == UNKNOWN)


def meant(among: Iterable[Piece], faces: Sequence[str]) -> list[Piece] | None:
    """The card that each word means: one known to be that, or else an unknown one. "?" is any card."""
    left, found = list(among), {}
    for index, face in named_first(faces):
        if not (fitting := [one for one in left if face == UNKNOWN or one.face in (face, UNKNOWN)]):
            return None
        # A card that has been shown comes first, so that naming it again gives no second one away.
        found[index] = min(fitting, key=lambda card: (card.face == UNKNOWN, card.seen_by != EVERYONE))
        left.remove(found[index])
    return [found[index] for index in sorted(found)]


def newly_named(found: Iterable[Piece], faces: Sequence[str]) -> list[str]:
    return [face for face, card in zip(faces, found, strict=True) if not card.is_known]


def choices(among: Iterable[Piece], faces: Iterable[str]) -> list[str]:
    """The words, out of `faces`, to offer for one of these cards."""
    held = {card.face for card in among}
    return [face for face in faces if face in held or UNKNOWN in held]


def lacking(
    table: Realm, among: Iterable[Piece], faces: Sequence[str], where: str, rule: str
) -> Iterator[Objection]:
    """Objects unless the words can mean cards among these, which lie in `where`."""
    if (found := meant(among, faces)) is None:
        text = f"{where} does not have {cards(faces)}. It has {cards(faces_of(among))}."
        yield privately.impossible("card.not-held", rule, text)
    elif UNKNOWN in faces and table.setup.chance == "server" and UNKNOWN not in faces_of(among):
        yield privately.impossible("card.unnamed", rule, "The server knows these cards, so name one.")
    elif found:
        yield from miscounts(table, found[0].kind, found[0].owner, newly_named(found, faces), rule)


@kit.per_position
def not_in_hand(table: Realm, seat: str, *faces: str) -> Iterator[Objection]:
    yield from lacking(table, table.hand[seat], faces, f"{title(seat)}'s hand", "O3.9")


def pick_out(table: Realm, zone: Where, face: str, among: Sequence[Piece] = ()) -> Piece:
    """Makes a card of the zone the one that a word means, and gives it."""
    among = among or table.pieces(str(zone))
    if face != UNKNOWN:
        card = (meant(among, [face]) or among)[0]
        return table.change(zone, card, card.but(face=face))
    # Any of them may be the one that leaves, so one copy of each known face is now in doubt.
    if among[0].kind == EARL:
        remember(table, among[0].owner)
    one_of_each = {card.face: card for card in among}
    return [table.change(zone, card, card.but(face=UNKNOWN)) for card in one_of_each.values()][-1]


def play(table: Realm, seat: str, face: str, zone: Where, *tags: str) -> None:
    """Lays a card from hand face up."""
    card = pick_out(table, table.hand[seat], face)
    table.move(card, table.hand[seat], zone, face_up(card, *tags))


def spend(table: Realm, seat: str, face: str) -> None:
    play(table, seat, face, table.discards[seat])


# Drawing


def earl_draws(table: Realm, seat: str, count: int, rule: str) -> list[Draw]:
    count = min(count, len(table.deck[seat]))
    return [Draw(rule, unnamed(table, EARL, seat), count, earl_faces(table, seat), hidden=True)]


def earl_draw_objections(table: Realm, seat: str, draw: Draw, faces: Sequence[str]) -> Iterator[Objection]:
    if len(faces) != draw.count:
        left = len(table.deck[seat])
        text = f"{title(seat)} draws {counted(draw.count, 'card')}, not {len(faces)}, from a deck of {left}."
        objection = openly.illegal if 0 < len(faces) <= left else openly.impossible
        yield objection("chance.count", draw.rule, f"{text} Write each card drawn, or `?` for one unseen.")
    yield from miscounts(table, EARL, seat, faces, draw.rule)


def draw_to_hand(table: Realm, seat: str, faces: Sequence[str], sentence: str) -> None:
    for face, card in zip(faces, table.deck[seat], strict=False):
        table.move(card, table.deck[seat], table.hand[seat], table.hand[seat].piece(face))
    tell_privately(table, (seat,), sentence, faces)


def table_draws(
    table: Realm, kind: str, count: int, rule: str, key: str = "", hidden: bool = False
) -> list[Draw]:
    """Up to `count` cards of a table deck: what it still has, then its discards, shuffled."""
    unseen, discards, key = unnamed(table, kind), table.discards[kind], key or f"{kind}_deck"
    first = min(count, len(table.deck[kind]))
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
        yield openly.illegal("chance.count", first.rule, text, key=first.key)
        return
    yield from miscounts(table, kind, "", faces[: first.count], first.rule)
    for face in Counter(faces[first.count :]) - Counter(draws[-1].candidates):
        if face != UNKNOWN:
            text = f"The reshuffled {title(kind)} deck has no further {title(face)}."
            yield privately.illegal("card.too-many", first.rule, text, key=f"{kind}_deck")


def can_draw(table: Realm, kind: str) -> bool:
    return bool(table.deck[kind] or table.discards[kind])


def deal(table: Realm, kind: str, faces: Iterable[str], pile: Pile[Realm]) -> None:
    """Takes cards from a table deck. A real table's deck may hold more than its edition says."""
    for card in (Piece(kind, face, seen_by=pile.seen_by) for face in faces):
        if not table.deck[kind] and table.discards[kind]:
            shuffle_in(table, table.discards[kind])
            table.tell(f"The {title(kind)} discards are shuffled into a new deck.")
        if table.deck[kind]:
            table.move(Piece(kind), table.deck[kind], pile, card)
        else:
            table.add(pile, card)


def return_to_deck(table: Realm, zone: Where, card: Piece) -> None:
    table.move(card, zone, table.deck[card.owner or card.kind], Piece(card.kind, owner=card.owner))


def shuffle_in(table: Realm, pile: Pile[Realm]) -> None:
    for card in pile:
        return_to_deck(table, pile, card)


# Telling


def blanks(faces: Sequence[str]) -> tuple[str, ...]:
    return (UNKNOWN,) * len(faces)


def tell_privately(
    table: Realm, seen_by: kit.Audience, sentence: str, faces: Sequence[str], noun: str = "card"
) -> None:
    """Tells a sentence whose "{}" is these cards for some seats, and only their number for the rest."""
    veiled = sentence.format(counted(len(faces), noun))
    table.confide(seen_by, veiled if set(faces) <= {UNKNOWN} else sentence.format(cards(faces)), veiled)

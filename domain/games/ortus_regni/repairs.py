"""`set` and `gap` lines.

The decks are the remainder: a card that a `set` adds comes from its deck if it can, and one that it takes
away goes back there. So the zones can be stated in any order.
"""

import re
from collections import Counter
from collections.abc import Sequence

from tablescribe.kit import EVERYONE, UNKNOWN, Piece, cannot_repair, title

from . import battle, hidden, readings, sequence, spoils, timer, vikings
from .components import ARMY, EARL, LORDS
from .elimination import Reckon, depart
from .names import faces_of, full_id, owner_and_face
from .realm import ANTE, CAPTIVE, COMMITTED, LORD, TARGET, TIMER, Placed, Realm
from .verbs import FIEF

SOURCE, WHY = "correction", "Set by the scribe"
MOST_CUBES = 99


def _must_be_in_the_game(table: Realm, seat: str) -> None:
    if seat in table.state.eliminated:
        raise cannot_repair(f"{title(seat)} is out of the game.")


def _spare(table: Realm, kind: str, owner: str, face: str, target: str) -> Placed:
    """The card that it disturbs the position least to take."""
    deck = f"{owner or kind}-deck"
    heaps = [f"{owner or kind}-discards", *readings.piles(table), f"{owner}-out"]
    fiefs = [fief for seat in table.seats for fief in table.fiefs(seat)]
    posts = [post for seat in table.seats for post in table.posts(seat)]
    loose = [Placed(zone, card) for zone in (deck, *heaps) for card in table.pieces(zone)]
    loose += [
        Placed(fief, card) for fief in fiefs for card in table.pieces(fief) if card != table.stronghold(fief)
    ]
    loose += [Placed(post, card) for post in posts for card in table.garrison(post)]
    loose = [one for one in loose if one.zone != target and (one.card.kind, one.card.owner) == (kind, owner)]
    known = [one for one in loose if one.card.face == face]
    unknown = [one for one in loose if not one.card.is_known and face != "palace"]
    in_deck = [
        one for one in unknown if one.zone == deck and face in (UNKNOWN, *hidden.unnamed(table, kind, owner))
    ]
    if found := in_deck or known or unknown or (loose if face == UNKNOWN else []):
        return found[0]
    raise cannot_repair(f"No spare {owner or kind} card can be `{face}`. First take one from where it is.")


def _bring(table: Realm, zone: str, card: Piece) -> None:
    source = _spare(table, card.kind, card.owner, card.face, zone)
    table.move(source.card, source.zone, zone, card)


def _restock(table: Realm, zone: str, present: Sequence[Piece], wanted: Sequence[Piece]) -> None:
    """Turns `present` into `wanted`, leaving alone the cards that are in both."""
    missing = list(wanted)
    for card in present:
        same = next((one for one in missing if (one.owner, one.face) == (card.owner, card.face)), None)
        if same:
            missing.remove(same)
        elif card.owner in table.state.eliminated:
            table.discard(zone, card)
        else:
            hidden.return_to_deck(table, zone, card)
    for card in missing:
        is_tower = zone.endswith("-towers")
        _bring(table, zone, card.but(slot=table.next_number(card.owner, "tower")) if is_tower else card)


def set_zone(table: Realm, name: str, words: Sequence[str]) -> None:
    seat, _, rest = name.partition("-")
    if name == TIMER:
        timer.clear(table)
        table.add(TIMER, *[timer.BLACK] * words.count("black"), *[timer.WHITE] * ("white" in words))
    elif kind := readings.piles(table).get(name):
        _must_be_in_the_game(table, seat)
        seen_by = (seat,) if rest in readings.PRIVATE_PILES else EVERYONE
        wanted = [Piece(kind, face, seat if kind == EARL else "", seen_by) for face in words]
        _restock(table, name, sorted(table.pieces(name), key=lambda card: card.slot), wanted)
    elif rest in readings.HOLDINGS:
        _set_holdings(table, seat, name, [full_id(word, seat) for word in words])
    else:
        _set_post(table, name, words)
    table.variant.take_stock(table, SOURCE, WHY)


def _set_post(table: Realm, name: str, words: Sequence[str]) -> None:
    post = name.removesuffix(readings.GARRISON)
    seat = readings.holder(table, post)
    _hold(table, seat, post)
    if post != name:
        _restock(table, post, table.garrison(post), [Piece(ARMY, face, seen_by=(seat,)) for face in words])
        return
    if sum(word in LORDS for word in words) > 1:
        raise cannot_repair("A Fief has one Lord.")
    named = (owner_and_face(word, seat) for word in words)
    wanted = [Piece(EARL, face, owner, EVERYONE, tags=(LORD,) * (face in LORDS)) for owner, face in named]
    lord = table.lord(post)
    _restock(table, post, [*([lord] if lord else []), *table.properties(post)], wanted)


def _set_holdings(table: Realm, seat: str, name: str, posts: Sequence[str]) -> None:
    for post in table.words(name):
        if post not in posts:
            _release(table, seat, post)
            table.discard_all(post)
    for post in posts:
        _hold(table, seat, post)


def _release(table: Realm, seat: str, post: str) -> None:
    if post in table.fiefs(seat):
        table.lose_fief(seat, post, SOURCE, WHY)
    else:
        table.lose_mercenary(seat, post)


def _hold(table: Realm, seat: str, post: str) -> None:
    """Gives an Earl a Fief or Mercenary: from whoever has it, or newly placed."""
    _must_be_in_the_game(table, seat)
    if post in table.posts(seat):
        return
    owner, face, *number = post.split("-")
    if table.pieces(post):
        _release(table, readings.holder(table, post), post)
        for card in table.garrison(post):
            table.change(post, card, card.but(seen_by=(seat,), tags=()))
        if lord := table.lord(post):
            table.discard(post, lord)
    else:
        _bring(table, post, Piece(EARL, face, owner, EVERYONE))
        if number:
            table.show(f"{owner}-last-{face}", max(int(number[0]), table.number(f"{owner}-last-{face}")))
    if FIEF.fullmatch(post):
        table.hold_fief(seat, post, SOURCE, WHY)
    else:
        table.hold_mercenary(seat, post)


def set_counter(table: Realm, name: str, seat: str, value: int) -> None:
    if value == (readings.counter(table, name) or {})[seat]:
        return
    _must_be_in_the_game(table, seat)
    if name == "cubes" and 1 <= value <= MOST_CUBES:
        table.set_count(name, seat, value)
    elif name == "crown" and value in (0, 1):
        _set_king(table, seat if value else None)
    elif name == "out" and value == 1:
        _put_out(table, seat)
    elif name in readings.COUNTED_PILES and 0 <= value <= sum(map(len, table.state.zones.values())):
        _set_size(table, seat, readings.COUNTED_PILES[name], value)
    elif name in ("cubes", "crown", "out", *readings.COUNTED_PILES):
        raise cannot_repair(f"{name} cannot be {value}.")
    else:
        raise cannot_repair(f"{name} is worked out from the cards, so `set` the zones that hold them.")
    table.variant.take_stock(table, SOURCE, WHY)


def _set_king(table: Realm, king: str | None) -> None:
    if old := table.king:
        table.score("crown", old, -1, SOURCE, WHY)
        for card in table.pile(old, "royal") if king else ():
            table.move(card, f"{old}-royal", f"{king}-royal", card.but(seen_by=(king or "",), tags=()))
        table.discard_all(f"{old}-royal")
    if king:
        table.score("crown", king, 1, SOURCE, WHY)


def _put_out(table: Realm, seat: str) -> None:
    if table.stack[-1].step != sequence.Turn.stored_name():
        raise cannot_repair("An Earl can be put out only between Actions. First write `gap turn SEAT`.")
    depart(table, seat, "is put out by a correction")
    table.then(Reckon())


def _set_size(table: Realm, seat: str, pile: str, size: int) -> None:
    """Changes a pile by cards that nobody has named. The deck trades with the discards."""
    if pile == "deck":
        discards = len(table.pile(seat, "discards")) + len(table.pile(seat, "deck")) - size
        if discards < 0:
            raise cannot_repair(
                f"{title(seat)}'s deck and discards have fewer than {size} cards between them."
            )
        pile, size = "discards", discards
    zone, faces = f"{seat}-{pile}", faces_of(table.pile(seat, pile))
    if pile == "claims":
        faces = ["banner"] * size
    elif size >= len(faces):
        faces += [UNKNOWN] * (size - len(faces))
    else:
        # Any of them may be the ones that go, so only what must remain is still known.
        known = Counter(faces) - Counter(dict.fromkeys(faces, len(faces) - size))
        faces = [*known.elements(), *[UNKNOWN] * (size - known.total())]
    set_zone(table, zone, faces)


def resume(table: Realm, point: Sequence[str]) -> None:
    number, turn = _point(table, point)
    battle.regroup(table)
    table.clear_tags(CAPTIVE, TARGET, COMMITTED, ANTE)
    for seat in table.living:
        spoils.attach_to_first_fief(table, seat)
    for contest in ("battle", "plot", "joust"):
        table.drop_values(contest)
    sequence.clear_away(table)
    if not table.word("starter"):
        table.show("starter", turn if turn in table.seats else table.seats[0])
    table.then(Reckon())
    if not turn:
        table.show("round", number - 1)
        table.then(sequence.NewRound())
        return
    sequence.begin_round(table, number)
    if turn == "vikings":
        table.then(vikings.VikingTurn(), sequence.NewRound())
    else:
        sequence.begin_turn(table, turn)


def _point(table: Realm, point: Sequence[str]) -> tuple[int, str]:
    """The round, and whose turn it is, or "" for the round's start."""
    turns = ([seat] for seat in (*table.living, "vikings"))
    match point:
        case ["turn", *turn] if turn in turns:
            return max(1, table.number("round")), turn[0]
        case ["round", number, *turn] if re.fullmatch("[1-9][0-9]{0,3}", number) and turn in ([], *turns):
            return int(number), "".join(turn)
    raise cannot_repair(
        "Write `gap round N`, `gap round N SEAT` or `gap turn SEAT`, with a living Earl or `vikings`."
    )

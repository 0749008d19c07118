"""What `check`, `set` and `gap` lines can name and do."""

import re
from collections import Counter
from collections.abc import Sequence

from tablescribe.kit import EVERYONE, UNKNOWN, Malformed, Piece, Question, cannot_repair, quoted, unknown_word

from . import cards, sequence
from .components import DEAD, DECK, EDWARD, ENEMY, ENGLAND, SIDES, WAITING
from .hidden import Found, claim, find, mention
from .homecoming import EDWARDS_CAMP, SETTLED
from .realm import CARD, MOVES, NOBLES, HammerStep, Realm, named, pool
from .replacements import SPENT

_POOLS = {pool(side): side for side in SIDES}
_HANDS = {cards.hand(side): side for side in SIDES}
_PLAYED = {cards.played(side): side for side in SIDES}
_FOLLOWINGS = {f"{side}-{NOBLES}": side for side in SIDES}
OPEN_ZONES = (DEAD, WAITING, *_PLAYED, *_FOLLOWINGS)
OTHER_ZONES = (*_POOLS, *_HANDS, *OPEN_ZONES)
_SOURCE, _WHY = "correction", "Set by the scribe"


def zone(table: Realm, name: str) -> Sequence[str] | None:
    if name in table.box.areas:
        return [
            f"{block.face}:{block.strength}" if block.strength else block.face for block in table.pieces(name)
        ]
    if name in _FOLLOWINGS:
        return table.nobles(_FOLLOWINGS[name])
    return [piece.face for piece in table.pieces(name)] if name in OTHER_ZONES else None


def zone_word(table: Realm, name: str, word: str) -> str:
    face, colon, strength = word.partition(":")
    if name in _HANDS or name in _PLAYED:
        if word != UNKNOWN and word not in table.box.cards:
            raise unknown_word("card", word, table.box.cards)
    elif face != UNKNOWN and face not in table.box.blocks:
        raise unknown_word("block", face, table.box.blocks)
    elif colon and (len(strength) != 1 or strength not in "123456789?"):
        raise Malformed("line.shape", f"{quoted(word)} needs a strength from 1 to 9, as in `{face}:2`.")
    return face if strength == UNKNOWN else word


def set_zone(table: Realm, name: str, words: Sequence[str]) -> None:
    if name in _HANDS or name in _PLAYED:
        _set_cards(table, name, words)
        return
    faces = [mention(word).face for word in words]
    if twice := [face for face, count in Counter(faces).items() if count > 1 and face != UNKNOWN]:
        raise cannot_repair(f"There is only one {named(twice[0])}.")
    if name in _FOLLOWINGS:
        _set_following(table, _FOLLOWINGS[name], faces)
    else:
        _set_blocks(table, name, words)


def _set_cards(table: Realm, name: str, faces: Sequence[str]) -> None:
    cards.gather(table, (name,))
    if len(faces) > len(table.pieces(DECK)):
        raise cannot_repair("The deck does not have so many cards.")
    if name in _HANDS:
        cards.give(table, _HANDS[name], faces)
        return
    for turn, face in enumerate(faces, 1):
        table.move(cards.UNDEALT, DECK, name, Piece(CARD, face, _PLAYED[name], EVERYONE, slot=turn))


def _set_following(table: Realm, side: str, faces: Sequence[str]) -> None:
    """The nobles named join this side where they stand, and its others join the enemy."""
    for face in faces:
        if face not in table.nobles(side) and face not in table.box.turncoats:
            raise cannot_repair(f"{named(face)} cannot be made one of {named(side)}'s nobles.")
    for face in sorted(table.box.turncoats):
        found, before = table.locate(face), table.side_of(face)
        owner = side if face in faces else ENEMY[side] if before == side else ""
        if owner in ("", before):
            continue
        if not found:
            raise cannot_repair(f"The record does not know where {named(face)} is. Set his area first.")
        place, noble = found
        seen_by = noble.seen_by if noble.seen_by == EVERYONE else (owner,)
        table.change(place, noble, noble.but(owner=owner, seen_by=seen_by))
        table.enlist(face, owner if before else "", _SOURCE, _WHY)


def _set_blocks(table: Realm, name: str, words: Sequence[str]) -> None:
    """A block that is pushed out goes to its pool. A noble waits off the map, until he is placed again."""
    mentions = [mention(word) for word in words]
    placed = [_fetch(table, name, face, strength) for face, _, strength in mentions if face != UNKNOWN]
    others = list((Counter(table.pieces(name)) - Counter(placed)).elements())
    side = _POOLS.get(name) or next((block.owner for block in (*placed, *others)), "")
    unnamed = [strength for face, _, strength in mentions if face == UNKNOWN]
    if unnamed and (not side or name in (DEAD, WAITING)):
        raise cannot_repair("Name a block here, so that the record knows whose these are.")
    others.sort(key=lambda block: block.is_known)
    for strength in unnamed:
        block = others.pop(0) if others else _fetch_unknown(table, name, side)
        table.change(name, block, block.but(strength=strength or block.strength))
    for block in others:
        if name not in _POOLS and block.face not in table.box.turncoats:
            _place(table, name, block, pool(block.owner))
        elif name != WAITING:
            _place(table, name, block, WAITING)


def _fetch_unknown(table: Realm, name: str, side: str) -> Piece:
    found = find(table, side, UNKNOWN, "", pool(side), lambda _, block: block.face not in table.box.nobles)
    if name in _POOLS or not isinstance(found, Found):
        raise cannot_repair(f"{named(side)} has no unknown block to spare. Take one off the map first.")
    return _place(table, *claim(table, found), name)


def _fetch(table: Realm, name: str, face: str, strength: int) -> Piece:
    printed = table.box.blocks[face]
    if strength > printed.steps:
        raise cannot_repair(f"{named(face)} has {printed.steps} steps at most.")
    source, block = table.locate(face) or _identify(table, name, face)
    if name in _POOLS and (block.owner != _POOLS[name] or face in table.box.turncoats):
        raise cannot_repair(f"{named(face)} does not belong in {named(block.owner)}'s pool, or any other.")
    if source != name:
        block = _place(table, source, block, name)
    if name not in table.box.areas:
        return block
    is_new = source not in table.box.areas
    return table.change(
        name, block, block.but(strength=strength or (printed.steps if is_new else block.strength))
    )


def _identify(table: Realm, name: str, face: str) -> tuple[str, Piece]:
    """An unknown block becomes this one: here if it can, or else in the pool, or else where it must be."""
    side = table.side_of(face) or table.box.blocks[face].side
    for place in (name, pool(side), ""):
        if isinstance(found := find(table, side, face, "", place), Found):
            return claim(table, found)
    raise cannot_repair(f"The record does not know where {named(face)} is. Set the area that holds it.")


def _place(table: Realm, source: str, block: Piece, target: str) -> Piece:
    is_on_map, is_open = target in table.box.areas, target in (DEAD, WAITING, table.word("battle.area"))
    hidden = block if is_open else table.hide(source, block)
    placed = hidden.but(seen_by=EVERYONE if is_open else hidden.seen_by, tags=())
    if block.face in table.box.nobles:
        table.enlist(block.face, block.owner if is_on_map else "", _SOURCE, _WHY)
    return table.move(hidden, source, target, placed if is_on_map else placed.but(strength=0, secrets=()))


class Resume(HammerStep, frozen=True, tag="gap"):
    """Holds play while the `set` lines after a gap are written."""

    def ask(self, table: Realm) -> Question:
        return Question((ENGLAND,), (), "Set the position, then go on.", "H2.2", optional=True)


_POINT = re.compile(
    r"(?:(1[2-4][0-9][0-9]) )?(deal|winter|builds|(turn|battles) ([1-9]) ?(england|scotland)?)"
)


def resume(table: Realm, point: Sequence[str]) -> None:
    match = _POINT.fullmatch(" ".join(point))
    if not match or int(match[4] or 0) > table.box.numbers.hand or (match[3] == "battles") != bool(match[5]):
        raise cannot_repair(
            "Write `gap [YEAR] POINT`. POINT is `deal`, `turn N`, `battles N PLAYER-1`, `winter` or `builds`."
        )
    year, name, phase, turn, first = match.groups()
    _abandon_the_turn(table)
    if year and int(year) != table.year:
        sequence.begin_year(table, int(year))
        table.keep(EDWARDS_CAMP, None)
        if table.year > table.box.numbers.edward_dies:
            table.keep(EDWARD, 2)
    if name != "builds":
        table.keep(EDWARDS_CAMP, None)
    if phase == "turn":
        _deal_unknown_hands(table, played=int(turn) - 1)
        table.then(sequence.Turn(int(turn)))
    elif phase == "battles":
        _deal_unknown_hands(table, played=int(turn))
        sequence.begin_turn(table, int(turn))
        table.keep("turn.first", first)
        table.then(Resume(), sequence.EndPhases())
    elif name == "builds":
        sequence.begin_winter(table)
        table.then(Resume(), sequence.Replacements())
    else:
        table.begin(1)
        table.keep("turn", None)
        table.then(*([sequence.Year()] if name == "deal" else [Resume(), sequence.Winter()]))


def _abandon_the_turn(table: Realm) -> None:
    for prefix in ("turn.", "move.", "attack.", "battle.", SETTLED, SPENT):
        table.drop_values(prefix)
    for side in SIDES:
        table.set_count(MOVES, side, 0)
        for area, block in table.on_map(side):
            table.change(area, block, block.but(seen_by=(side,), tags=()))


def _deal_unknown_hands(table: Realm, played: int) -> None:
    cards.gather(table)
    for side in SIDES:
        cards.give(table, side, [UNKNOWN] * (table.box.numbers.hand - played))

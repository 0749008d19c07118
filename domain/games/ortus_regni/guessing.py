"""A guess at what one Earl cannot see, for a machine player to think with."""

from collections import Counter
from random import Random

from tablescribe.kit import UNKNOWN, Kind, Piece, redeal

from . import hidden
from .components import ARMY, EARL, EARL_CARDS, JOUST, KINDS, PALACE, RIDERS
from .optional_rules import PickTowers
from .realm import Realm, without
from .setup import BuildDecks


class _Listed(Kind):
    """The cards of one Earl's deck list. One added to a Joust is a rider."""

    def dealt(self, table: Realm, zone: str, back: Piece, face: str, random: Random) -> Piece | None:
        return back.but(face=face) if face in RIDERS or zone != table.field[back.owner].name else None


def guess(table: Realm, seat: str, random: Random) -> None:
    for kind in (ARMY, JOUST):
        redeal(table, KINDS[kind], seat, random)
    for rival in without(table.seats, seat):
        _guess_cards(table, rival, seat, random)


def _guess_cards(table: Realm, owner: str, seat: str, random: Random) -> None:
    """First a deck list that has all that has been seen of it, then the hidden cards out of that."""
    is_building, is_awaited = table.waits_on(BuildDecks), owner in table.state.awaited
    if is_building and is_awaited:
        return
    lacks_towers = is_building or (is_awaited and table.waits_on(PickTowers))
    owned = [card for card in hidden.all_of(table, EARL, owner) if not (lacks_towers and card.slot)]
    if not table.deck_list[owner]:
        listed = Counter(hidden.proven(table, owner, owned))
        unused = list((Counter(EARL_CARDS * table.box.earl_deck.copies) - listed).elements())
        random.shuffle(unused)
        if UNKNOWN in table.field[owner].faces:  # Whatever else is hidden, a rider is.
            first = next((at for at, face in enumerate(unused) if face in RIDERS), 0)
            unused = unused[first:] + unused[:first]
        table.deck_list[owner] = tuple(sorted([*listed.elements(), *unused][: len(owned) - 1]))
    if not lacks_towers:
        redeal(
            table, _Listed(EARL, lambda _: Counter((*table.deck_list[owner], PALACE))), seat, random, owner
        )

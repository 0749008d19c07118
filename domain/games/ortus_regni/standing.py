"""For the opponent: what an Earl has to fight with, and how long their deck can last."""

from collections import Counter
from collections.abc import Iterable
from math import exp

from tablescribe.kit import UNKNOWN, Piece

from .components import ARMY, FIGHTERS, PALACE, PROPERTIES
from .realm import LORD, Realm

IN_HAND = {
    "land": 1.6,
    "mercenary": 1.5,
    "champion": 1.5,
    "castle": 1.3,
    PALACE: 1.3,
    "treachery": 1.3,
    "intrigue": 1.3,
    "prince": 1.2,
    "market-town": 1.2,
    "cathedral": 1.2,
    "banner": 1.1,
    "allies": 1.0,
    UNKNOWN: 1.0,
    "vassal": 0.8,
    "church": 0.7,
    "monk": 0.3,
    "banquet": 0.2,
}
UNSEEN_SOLDIER, UNSEEN_CARD = 1.33, 0.5
"""The strength of an Army card, and of a card in hand."""


class Standing:
    """`army` is the strength on the table, `force` has the hand too, and `walls` are the weakest Fief's."""

    def __init__(self, table: Realm, seat: str) -> None:
        self.table, self.seat, strength = table, seat, table.box.strength
        self.fiefs, self.hand = table.fiefs[seat], table.hand[seat].faces
        self.lords, self.properties = Counter[str](), Counter[str]()
        self.army = self._strength(table.royal_army[seat])
        self.reserves, self.capacity = 0.0, table.capacity(seat)
        targets = []
        for post in table.posts(seat):
            cards, leader = table.pieces(post), "" if post in self.fiefs else "mercenary"
            for card in cards:
                if LORD in card.tags:
                    self.lords[leader := card.face] += 1
                elif card.face in PROPERTIES:
                    self.properties[card.face] += 1
            garrison = self._strength(card for card in cards if card.kind == ARMY)
            if leader in FIGHTERS:
                self.army, garrison = self.army + strength[leader] + garrison, 0.0
            self.reserves += garrison
            if post in self.fiefs:
                targets.append(garrison + strength[table.stronghold(post).face])
        self.walls = min(targets, default=0.0)
        pool = sorted([strength.get(face, UNSEEN_SOLDIER) for face in table.pool[seat].faces], reverse=True)
        self.army += sum(pool[: self.capacity])
        self.reserves += sum([one * 0.85**place for place, one in enumerate(pool[self.capacity :])])
        in_hand = (
            UNSEEN_CARD if face == UNKNOWN else strength[face]
            for face in self.hand
            if face in (*FIGHTERS, UNKNOWN)
        )
        self.force = self.army + 0.7 * sum(in_hand)
        self.towers = len(table.towers[seat]) * strength["tower"]

    def _strength(self, soldiers: Iterable[Piece]) -> float:
        return sum([self.table.box.strength.get(card.face, UNSEEN_SOLDIER) for card in soldiers])

    @property
    def hand_worth(self) -> float:
        """One card is played in a turn, so each further one adds less, and more so as the deck runs down."""
        fading = 0.88 if len(self.table.deck[self.seat]) > 4 else 0.75
        worths = sorted([IN_HAND.get(face, 0.0) for face in self.hand], reverse=True)
        return sum([worth * fading**place for place, worth in enumerate(worths)])

    @property
    def betrayable(self) -> float:
        """The share of the Fiefs that would fall with their Lords to Treachery, unless Allies answer it."""
        lords = sum(self.lords[face] for face in self.table.box.fief_falls.treachery)
        return lords / max(1, len(self.fiefs)) ** 2 * (0.3 if "allies" in self.hand else 1.0)

    def turns(self, needs_a_church: bool) -> float:
        """The cards left to draw, with those that a Bequest may bring back (O11.6)."""
        deck, discards = len(self.table.deck[self.seat]), len(self.table.discards[self.seat])
        able = self._can_get("banner", 1.0) * (
            1.0 if self.lords["prince"] else self._can_get("prince", 0.7) * min(1, deck / 2)
        )
        if needs_a_church and not self.properties["church"]:
            able *= 0.1 + self._can_get("church", 0.6) * min(1, deck / 2)
        return deck + 0.7 * able * (2 + discards + 0.3 * deck)

    def _can_get(self, face: str, if_held: float) -> float:
        """The chance of having a card to play in time."""
        table, seat = self.table, self.seat
        if face in self.hand:
            return if_held
        if not (listed := table.deck_list[seat]) or UNKNOWN in self.hand:
            return if_held * (1 - exp(-0.1 * self.hand.count(UNKNOWN) - 0.07 * len(table.deck[seat])))
        seen = [
            card
            for zone in table.state.zones.values()
            for card in zone
            if card.face == face and card.owner == seat
        ]
        return 0.8 * if_held * (1 - 0.25 ** max(0, listed.count(face) - len(seen)))

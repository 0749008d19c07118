"""The table in the rulebook's words.

A Fief or a Mercenary is a zone named for its owner ("red-castle-2") that holds all of its cards, and
each Earl's list of those held is a public value. Cards in a contest stay where they are, with a tag.
"""

from collections.abc import Iterator, Mapping
from typing import ClassVar, NamedTuple

from tablescribe.kit import EVERYONE, Action, Draft, Objection, Piece, Step, listed

from .components import ARMY, EARL, PROPERTIES, STRONGHOLDS, Box
from .names import full_id
from .variant import Variant

LORD = "lord"
ATTACKING, DEFENDING, CAPTIVE = "attacking", "defending", "captive"
TARGET, COMMITTED, ANTE = "target", "committed", "ante"
HORDE, TIMER, TILT = "horde", "timer", "tilt"
ROUND, TURN, CONTEST = range(3)
"""The depths of chapters."""


class Placed(NamedTuple):
    zone: str
    card: Piece


class Realm(Draft[Box]):
    variants: ClassVar[Mapping[str, Variant]]

    @property
    def variant(self) -> Variant:
        return self.variants[self.options["variant"]]

    def plays_with(self, option: str) -> bool:
        return self.options.get(option) == "yes"

    # Earls

    @property
    def living(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.state.eliminated]

    def rivals(self, seat: str) -> list[str]:
        return [other for other in self.living if other != seat]

    def clockwise_from(self, seat: str) -> tuple[str, ...]:
        """Every seat, living or not."""
        start = self.seats.index(seat)
        return self.seats[start:] + self.seats[:start]

    def leader(self, scores: Mapping[str, int], by: int = 1) -> str | None:
        """The Earl who is at least `by` ahead of every other."""
        first, second, *_ = sorted([*scores.values(), 0, 0], reverse=True)
        return max(scores, key=scores.__getitem__) if first - second >= by else None

    @property
    def king(self) -> str | None:
        return next((seat for seat in self.seats if self.count("crown", seat)), None)

    # Earldoms

    def pile(self, seat: str, name: str) -> tuple[Piece, ...]:
        """One of an Earl's own zones, such as "hand", "deck", "towers" or "pool"."""
        return self.pieces(f"{seat}-{name}")

    def fiefs(self, seat: str) -> tuple[str, ...]:
        return self.words(f"{seat}-fiefs")

    def mercenaries(self, seat: str) -> tuple[str, ...]:
        return self.words(f"{seat}-mercenaries")

    def posts(self, seat: str) -> tuple[str, ...]:
        """The places that have a Garrison slot."""
        return self.fiefs(seat) + self.mercenaries(seat)

    def variant_places(self, seat: str) -> dict[str, str]:
        return {word: f"{seat}-{name}" for word, name in self.variant.places.items()}

    def place(self, seat: str, word: str) -> str | None:
        """The zone of the Fief, Mercenary or variant's place that this Earl holds under that id."""
        zone = full_id(word, seat)
        return zone if zone in self.posts(seat) else self.variant_places(seat).get(word)

    def lord(self, fief: str) -> Piece | None:
        return next((card for card in self.pieces(fief) if LORD in card.tags), None)

    def lords(self, seat: str, face: str) -> list[Placed]:
        seated = ((fief, self.lord(fief)) for fief in self.fiefs(seat))
        return [Placed(fief, lord) for fief, lord in seated if lord and lord.face == face]

    def stronghold(self, fief: str) -> Piece:
        return next(card for card in self.pieces(fief) if card.face in STRONGHOLDS and LORD not in card.tags)

    def properties(self, fief: str) -> list[Piece]:
        return [card for card in self.pieces(fief) if card.face in PROPERTIES and LORD not in card.tags]

    def estate(self, seat: str) -> list[Placed]:
        """All of an Earl's attached Properties."""
        return [Placed(fief, card) for fief in self.fiefs(seat) for card in self.properties(fief)]

    def holds(self, seat: str, face: str) -> int:
        return sum(card.face == face for _, card in self.estate(seat))

    def garrison(self, post: str) -> list[Piece]:
        return [card for card in self.pieces(post) if card.kind == ARMY]

    def capacity(self, seat: str) -> int:
        # O5.2
        rates, total = self.box.capacity, 0
        for fief in self.fiefs(seat):
            faces = [card.face for card in self.properties(fief)]
            total += faces.count("land") * (rates.market_town_multiplier if "market-town" in faces else 1)
        return total * rates.per_land

    # Changes

    def show(self, key: str, value: int | str | tuple[str, ...]) -> None:
        """Keeps a public value, or drops it if it is empty."""
        self.put(key, value or None, EVERYONE)

    def next_number(self, seat: str, thing: str) -> int:
        """Castles, Mercenaries and Towers are numbered as they are placed, and no number comes back."""
        number = self.number(f"{seat}-last-{thing}") + 1
        self.show(f"{seat}-last-{thing}", number)
        return number

    def hold_fief(self, seat: str, fief: str, source: str, why: str) -> None:
        self.show(f"{seat}-fiefs", (*self.fiefs(seat), fief))
        self.score("fiefs", seat, 1, source, why)

    def lose_fief(self, seat: str, fief: str, source: str, why: str) -> None:
        self.show(f"{seat}-fiefs", tuple(other for other in self.fiefs(seat) if other != fief))
        self.score("fiefs", seat, -1, source, why)

    def hold_mercenary(self, seat: str, post: str) -> None:
        self.show(f"{seat}-mercenaries", (*self.mercenaries(seat), post))

    def lose_mercenary(self, seat: str, post: str) -> None:
        self.show(f"{seat}-mercenaries", tuple(other for other in self.mercenaries(seat) if other != post))

    def discard(self, zone: str, card: Piece) -> None:
        pile = f"{card.kind}-discards"
        if card.kind == EARL:  # O3.8, O3.10
            is_gone = card.face == "palace" or card.owner in self.state.eliminated
            pile = f"{card.owner}-out" if is_gone else f"{card.owner}-discards"
        self.move(card, zone, pile, face_up(card))

    def discard_all(self, zone: str) -> None:
        for card in self.pieces(zone):
            self.discard(zone, card)

    def tag(self, zone: str, card: Piece, tag: str) -> Piece:
        return self.change(zone, card, card.but(tags=(*card.tags, tag)))

    def untag(self, zone: str, card: Piece, *tags: str) -> Piece:
        return self.change(zone, card, card.but(tags=tuple(tag for tag in card.tags if tag not in tags)))

    def tagged(self, tag: str) -> Iterator[Placed]:
        zones = sorted(self.state.zones.items())
        return (Placed(zone, card) for zone, cards in zones for card in cards if tag in card.tags)

    def clear_tags(self, *tags: str) -> None:
        for tag in tags:
            for zone, card in self.tagged(tag):
                self.untag(zone, card, tag)

    def hide(self, seat: str, name: str) -> None:
        """Turns one of an Earl's piles back so that only they see it."""
        for card in self.pile(seat, name):
            self.change(f"{seat}-{name}", card, card.but(seen_by=(seat,)))


class RealmStep(Step[Realm], frozen=True):
    """With a tag, a step. Without, one verb of a turn, which the turn's step hands its answers to."""


def face_up(card: Piece, *tags: str) -> Piece:
    return Piece(card.kind, card.face, card.owner, EVERYONE, tags=tags)


def broken(code: str, rule: str, text: str, *, default: bool = False, key: str = "") -> Objection:
    """An objection that anyone could raise, to something that a real table can still have done."""
    return Objection(code, rule, text, public=True, default=default, key=key)


def impossible(code: str, rule: str, text: str) -> Objection:
    """An objection that anyone could raise, to something that cannot be carried out."""
    return Objection(code, rule, text, impossible=True, public=True)


def not_a_rival(table: Realm, action: Action, rule: str) -> Iterator[Objection]:
    """Objects unless the action's first word is another Earl who is still in the game."""
    rivals = table.rivals(action.seat)
    if action.args[0] not in rivals:
        text = f"Name another Earl who is still in the game: {listed(rivals, 'or')}."
        yield impossible("target.not-a-rival", rule, text)

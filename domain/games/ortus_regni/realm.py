"""The table in the rulebook's words.

A Fief or a Mercenary is a zone named for its owner ("red-castle-2") that holds all of its cards, and
each Earl's list of those held is a public value. Cards in a contest stay where they are, with a tag.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from tablescribe import kit
from tablescribe.kit import EVERYONE, NOBODY, OWNER, Kept, KeptBy, Move, Option, Piece, Pile, Zone, ZoneBy

from .components import ARMY, EARL, JOUST, KINDS, MARKER, PALACE, PROPERTIES, STRONGHOLDS, VIKING, Box
from .names import full_id

LORD = "lord"
ATTACKING, DEFENDING, CAPTIVE = "attacking", "defending", "captive"
TARGET, COMMITTED, ANTE = "target", "committed", "ante"
ROUND, TURN, CONTEST = range(3)
"""The depths of chapters."""
VARIANTS, NO_OR_YES = ("none", "winchester"), ("no", "yes")
Where = str | Pile["Realm"]


class Placed(NamedTuple):
    zone: str
    card: Piece


class VariantAction(Move):
    """The base of any Action that a variant adds."""


class Realm(kit.Draft[Box]):
    variant = Option("variant", "Winchester adds a contested capital, for 2 to 4 Earls.", "none", VARIANTS)
    tournament = Option("tournament", "Extra Towers, and no attacks or politics at first.", "no", NO_OR_YES)
    mulligan = Option("mulligan", "Each Earl may redraw the first hand once.", "no", NO_OR_YES)

    fief_count = kit.ScoreTrack("fiefs", "An Earl's Castles and Palace. With none left, the Earl is out.")
    crown = kit.ScoreTrack("crown", "1 for the Earl who is King, and 0 for the others.")
    cubes = kit.Tally("cubes", EVERYONE)

    # A table deck also has these first two, under its kind: `deck[ARMY]`.
    deck = ZoneBy("{}-deck", KINDS[EARL], NOBODY)
    discards = ZoneBy("{}-discards", KINDS[EARL], EVERYONE)
    hand = ZoneBy("{}-hand", KINDS[EARL], OWNER)
    towers = ZoneBy("{}-towers", KINDS[EARL], OWNER)
    claims = ZoneBy("{}-claims", KINDS[EARL], EVERYONE)
    emissaries = ZoneBy("{}-emissaries", KINDS[EARL], EVERYONE)
    spoils = ZoneBy("{}-spoils", KINDS[EARL], EVERYONE)
    field = ZoneBy("{}-field", KINDS[EARL], OWNER)  # Played from hand into a battle or a Joust.
    out = ZoneBy("{}-out", KINDS[EARL], OWNER)
    pool = ZoneBy("{}-pool", KINDS[ARMY], OWNER)
    royal_army = ZoneBy("{}-royal", KINDS[ARMY], OWNER)
    joust_cards = ZoneBy("{}-joust", KINDS[JOUST], OWNER)
    tilt = Zone("tilt", KINDS[JOUST], EVERYONE)
    horde = Zone("horde", KINDS[VIKING], EVERYONE)
    timer = Zone("timer", KINDS[MARKER], EVERYONE)

    round = Kept("round", 0, EVERYONE)
    turn = Kept("turn", "", EVERYONE)  # An Earl, or VIKINGS.
    starter = Kept("starter", "", EVERYONE)
    battle_cards_lost = Kept("uncounted-battle-cards", False, EVERYONE)
    horde_arrived = Kept("horde-arrived", 0, EVERYONE)
    deck_list = KeptBy[str, tuple[str, ...]]("{}-list", (), OWNER)
    fiefs = KeptBy[str, tuple[str, ...]]("{}-fiefs", (), EVERYONE)
    mercenaries = KeptBy[str, tuple[str, ...]]("{}-mercenaries", (), EVERYONE)
    last_number = KeptBy[tuple[str, str], int]("{}-last-{}", 0, EVERYONE)

    this_battle = kit.Scope("battle")
    battle = Kept[tuple[str, ...]]("battle", (), EVERYONE)
    battle_strength = KeptBy[str, int]("battle.{}", 0, EVERYONE)  # As it was when the side took the field.
    battle_losses = KeptBy[str, int]("battle.{}-losses", 0, EVERYONE)
    battle_card = Kept("battle.card", "", EVERYONE)
    battle_outcome = Kept[tuple[str, ...]]("battle.outcome", (), EVERYONE)

    this_plot = kit.Scope("plot")
    plot = Kept[tuple[str, ...]]("plot", (), EVERYONE)
    plot_succeeds = Kept("plot.succeeds", False, EVERYONE)
    resigning = Kept[tuple[str, ...]]("resigning", (), EVERYONE)
    plot_result = Kept("plot.result", "", EVERYONE)
    plot_losses = KeptBy[str, int]("plot.{}-losses", 0, EVERYONE)
    lords_committed = KeptBy[str, int]("plot.{}-committed", 0, EVERYONE)
    struggle_loser = Kept("plot.loser", "", EVERYONE)

    this_joust = kit.Scope("joust")
    entrants = Kept[tuple[str, ...]]("joust", (), EVERYONE)
    rider = KeptBy[str, str]("{}-rider", "", EVERYONE)

    # The points at which a variant may change the game

    def variant_actions(self) -> Iterable[type[VariantAction]]:
        return ()

    def variant_places(self, seat: str) -> Mapping[str, Pile["Realm"]]:
        """Further places where an Earl keeps cards face up, by the word for each."""
        return {}

    def variant_objections(self, move: Move) -> Iterable[kit.Objection]:
        """Asked of every Banquet, plot, force, commitment, ante and ransom."""
        return ()

    def take_stock(self, source: str, why: str) -> None:
        """Called whenever a card may have entered or left one of a variant's places."""

    # Earls

    @property
    def living(self) -> list[str]:
        return [seat for seat in self.seats if seat not in self.state.eliminated]

    @kit.per_position
    def rivals(self, seat: str) -> Sequence[str]:
        return [other for other in self.living if other != seat]

    def not_a_rival(self, seat: str, other: str, rule: str) -> Iterator[kit.Objection]:
        if other not in (rivals := self.rivals(seat)):
            text = f"Name another Earl who is still in the game: {kit.listed(rivals, 'or')}."
            yield kit.openly.impossible("target.not-a-rival", rule, text)

    def leader(self, scores: Mapping[str, int], by: int = 1) -> str | None:
        """The Earl who is at least `by` ahead of every other."""
        first, second, *_ = sorted([*scores.values(), 0, 0], reverse=True)
        return max(scores, key=scores.__getitem__) if first - second >= by else None

    @property
    def king(self) -> str | None:
        return next((seat for seat in self.seats if self.crown[seat]), None)

    @property
    def starting_towers(self) -> int:
        return self.box.tournament.towers if self.tournament == "yes" else 0

    # Earldoms

    @kit.per_position
    def posts(self, seat: str) -> tuple[str, ...]:
        """The places that have a Garrison slot."""
        return self.fiefs[seat] + self.mercenaries[seat]

    def place(self, seat: str, word: str) -> str:
        """The zone of the Fief, Mercenary or variant's place that this Earl holds under that id, or ""."""
        zone = full_id(word, seat)
        return zone if zone in self.posts(seat) else str(self.variant_places(seat).get(word, ""))

    def lord(self, fief: str) -> Piece | None:
        return next((card for card in self.pieces(fief) if LORD in card.tags), None)

    def lords(self, seat: str, face: str) -> list[Placed]:
        seated = ((fief, self.lord(fief)) for fief in self.fiefs[seat])
        return [Placed(fief, lord) for fief, lord in seated if lord and lord.face == face]

    def stronghold(self, fief: str) -> Piece:
        return next(card for card in self.pieces(fief) if card.face in STRONGHOLDS and LORD not in card.tags)

    def properties(self, fief: str) -> list[Piece]:
        return [card for card in self.pieces(fief) if card.face in PROPERTIES and LORD not in card.tags]

    @kit.per_position
    def estate(self, seat: str) -> Sequence[Placed]:
        """All of an Earl's attached Properties."""
        return [Placed(fief, card) for fief in self.fiefs[seat] for card in self.properties(fief)]

    def holds(self, seat: str, face: str) -> int:
        return sum(card.face == face for _, card in self.estate(seat))

    def garrison(self, post: str) -> list[Piece]:
        return [card for card in self.pieces(post) if card.kind == ARMY]

    @kit.per_position
    def capacity(self, seat: str) -> int:
        # O5.2
        rates, total = self.box.capacity, 0
        for fief in self.fiefs[seat]:
            faces = [card.face for card in self.properties(fief)]
            total += faces.count("land") * (rates.market_town_multiplier if "market-town" in faces else 1)
        return total * rates.per_land

    # Changes

    def next_number(self, seat: str, thing: str) -> int:
        """Castles, Mercenaries and Towers are numbered as they are placed, and no number comes back."""
        self.last_number[seat, thing] += 1
        return self.last_number[seat, thing]

    def hold_fief(self, seat: str, fief: str, source: str, why: str) -> None:
        self.fiefs[seat] += (fief,)
        self.fief_count.score(seat, 1, source, why)

    def lose_fief(self, seat: str, fief: str, source: str, why: str) -> None:
        self.fiefs[seat] = without(self.fiefs[seat], fief)
        self.fief_count.score(seat, -1, source, why)

    def lose_mercenary(self, seat: str, post: str) -> None:
        self.mercenaries[seat] = without(self.mercenaries[seat], post)

    def discard(self, zone: Where, card: Piece) -> None:
        is_gone = card.face == PALACE and not self.box.palace.discarded  # O3.10
        piles = self.out if is_gone or card.owner in self.state.eliminated else self.discards  # O3.8
        self.move(card, zone, piles[card.owner or card.kind], face_up(card))

    def discard_all(self, zone: Where) -> None:
        for card in self.pieces(str(zone)):
            self.discard(zone, card)

    def show(self, pile: Pile["Realm"], seen_by: kit.Audience) -> None:
        for card in pile:
            if card.seen_by != seen_by:
                self.change(pile, card, card.but(seen_by=seen_by))

    def tagged(self, tag: str) -> Iterator[Placed]:
        zones = self.state.zones
        found = [Placed(zone, card) for zone, cards in zones.items() for card in cards if tag in card.tags]
        return iter(sorted(found, key=lambda placed: placed.zone))

    def clear_tags(self, *tags: str) -> None:
        for tag in tags:
            for zone, card in self.tagged(tag):
                self.untag(zone, card, tag)

    def report(self, conflict: str, party: str, text: str, amount: int = 0) -> None:
        """A sentence of the story that is also a beat of a battle, a plot or a Joust."""
        self.tell(text)
        self.advance_conflict(conflict, kit.Beat(party, text, amount=amount))


def face_up(card: Piece, *tags: str) -> Piece:
    return Piece(card.kind, card.face, card.owner, EVERYONE, tags=tags)


def without(names: tuple[str, ...], name: str) -> tuple[str, ...]:
    return tuple(other for other in names if other != name)

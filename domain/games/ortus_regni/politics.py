"""Treachery and Intrigue (O9.1 to O9.3): what they may be played on, and what they do."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated, ClassVar, Literal, Self

from tablescribe import kit
from tablescribe.kit import CHANCE, EVERYONE, Ask, Draw, Move, Objection, Piece, Step, openly, title

from . import hidden, spoils
from .components import EARL
from .earldom import kill_lord
from .names import card_id, cards, counted, faces_of, full_id, place_name, short_id
from .optional_rules import breach_of_peace
from .realm import CONTEST, LORD, TARGET, Realm, face_up
from .struggle import CONFLICT, EndPlot, OfferAllies, Plot
from .words import Card, Held, Place, Rival, TowerId

HAND = "hand"


def _earl_cards(table: Realm, zone: str) -> list[Piece]:
    return [card for card in table.pieces(zone) if card.kind == EARL]


def _describe(table: Realm, targets: list[Piece]) -> str:
    plot = Plot(table)
    if not targets:
        return f"{title(plot.victim)}'s hand"
    if plot.zone in table.mercenaries[plot.victim]:
        return place_name(plot.zone)
    if LORD in targets[0].tags:
        return f"the {title(targets[0].face)} of {place_name(plot.zone)}"
    where = "in" if plot.zone in table.fiefs[plot.victim] else "among"
    return f"{cards(faces_of(targets))} {where} {place_name(plot.zone)}"


class Discard(Move, rule="O9.2", public=True, chance=True):
    """Takes cards from a struck hand."""

    victim: kit.Seat
    lost: kit.Outcome[tuple[Card, ...]] = ()

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> list[Self]:
        return [cls(CHANCE, Plot(table).victim)]

    def draws(self, table: Realm) -> list[Draw]:
        held = hidden.possible_faces(table.hand[self.victim], hidden.unnamed(table, EARL, self.victim))
        return [Draw("O9.2", held, _discards(table, self.victim), hidden.earl_faces(table, self.victim))]

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if len(self.lost) != draws[0].count:
            text = f"Treachery takes {counted(draws[0].count, 'card')} from this hand, not {len(self.lost)}."
            yield openly.illegal("chance.count", "O9.2", text, key="politics.hand_discards")
        where = f"{title(self.victim)}'s hand"
        yield from hidden.lacking(table, table.hand[self.victim], self.lost, where, "O9.2")

    def resolve(self, table: Realm) -> None:
        for face in self.lost:
            hidden.spend(table, self.victim, face)
        Plot(table).succeed(f"{title(self.victim)} loses {cards(self.lost)} from hand.", len(self.lost))


def _discards(table: Realm, victim: str) -> int:
    return min(table.box.politics.hand_discards, len(table.hand[victim]))


class Strike(Step[Realm, Discard], tag="plot.strike"):
    """Treachery takes effect. Only a hand needs chance."""

    def ask(self, table: Realm) -> Ask | None:
        plot = Plot(table)
        count = _discards(table, plot.victim) if plot.zone == table.hand[plot.victim].name else 0
        prompt = f"Take {counted(count, 'card')} at random from {title(plot.victim)}'s hand."
        return Ask(CHANCE, prompt) if count and table.plot_succeeds else None

    def run(self, table: Realm) -> None:
        plot = Plot(table)
        for zone, card in table.tagged(TARGET):
            plot.succeed(f"{plot.name} kills {_describe(table, [card])}.", 1)
            if LORD in card.tags:
                kill_lord(table, plot.victim, zone, table.box.fief_falls.treachery, "treachery")
            elif zone in table.mercenaries[plot.victim]:
                table.discard_all(zone)
                table.lose_mercenary(plot.victim, zone)
            else:
                table.discard(zone, card)


class Steal(Step[Realm], tag="plot.steal"):
    """Intrigue takes effect."""

    def run(self, table: Realm) -> None:
        plot, targets = Plot(table), [card for _, card in table.tagged(TARGET)]
        if not targets:
            return
        thief, zone = plot.aggressor, plot.zone
        plot.succeed(f"{title(thief)} steals {_describe(table, targets)}.", len(targets))
        if zone in table.mercenaries[plot.victim]:
            table.lose_mercenary(plot.victim, zone)
            table.mercenaries[thief] += (zone,)
            for soldier in table.garrison(zone):
                if soldier.seen_by != EVERYONE and thief not in soldier.seen_by:
                    table.change(zone, soldier, soldier.but(seen_by=(*soldier.seen_by, thief)))
        elif zone in table.fiefs[plot.victim]:
            for card in targets:
                spoils.seize(table, thief, zone, card)
            table.then(spoils.AttachSpoils(thief, "O9.3"))
        else:
            for card in targets:
                table.move(card, zone, full_id(short_id(zone, plot.victim), thief), face_up(card))


class Plotting(Move, public=True):
    """Plays the card that its verb names."""

    victim: Rival
    place: Place | TowerId | Literal["hand"]
    named: Annotated[tuple[Held | Literal["palace"], ...], "({})"] = ()
    effect: ClassVar[Strike | Steal]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        for victim in table.rivals(seat) if hidden.choices(table.hand[seat], [cls.verb]) else ():
            for place, *named in cls.aims(table, victim):
                yield cls(seat, victim, short_id(place, victim), tuple(named))

    @classmethod
    def aims(cls, table: Realm, victim: str) -> Iterator[tuple[str, ...]]:
        """Each target, as its place and then its cards. Either kind of plot can take a Mercenary."""
        return ((post,) for post in table.mercenaries[victim])

    def misaimed(self, table: Realm, targets: list[Piece]) -> Iterator[Objection]:
        """Objects to a target that exists, but is not one for this card."""
        raise NotImplementedError

    def targets(self, table: Realm) -> list[Piece]:
        """The cards that it is aimed at. A Mercenary's place names him too."""
        among = _earl_cards(table, zone := table.place(self.victim, self.place))
        is_mercenary = zone in table.mercenaries[self.victim]
        return among if is_mercenary else spoils.find(among, self.named, self.victim)

    def objections(self, table: Realm) -> Iterator[Objection]:
        victim, place = self.victim, self.place
        yield from breach_of_peace(table)
        yield from table.variant_objections(self)
        if victim == self.seat:
            yield openly.illegal("plot.own", "O9.1", f"{title(self.verb)} is played on another Earl.")
        if victim not in table.living:
            yield openly.impossible("plot.out", "O9.1", f"{title(victim)} is out of the game.")
        elif zone := table.place(victim, place):
            missing = list(spoils.absent(_earl_cards(table, zone), self.named, victim, zone, "O9.1"))
            yield from missing or self.misaimed(table, self.targets(table))
        elif place == HAND or place.startswith("tower"):
            yield from self.misaimed(table, [])
        else:
            text = f"{title(victim)} holds nothing called {place}."
            yield openly.impossible("plot.no-target", "O9.1", text)
        yield from hidden.not_in_hand(table, self.seat, self.verb)

    def resolve(self, table: Realm) -> None:
        hidden.spend(table, self.seat, self.verb)
        zone = table.place(self.victim, self.place) or table.hand[self.victim].name
        targets = [table.tag(zone, card, TARGET) for card in self.targets(table)]
        table.plot = (self.verb, self.seat, self.victim, zone)
        table.begin(CONTEST, f"{title(self.verb)} against {title(self.victim)}")
        table.open_conflict(CONFLICT, self.verb, zone, *Plot(table).sides)
        text = f"{title(self.seat)} plays {title(self.verb)} on {_describe(table, targets)}."
        table.report(CONFLICT, self.seat, text)
        table.then(OfferAllies(), self.effect, EndPlot())

    def weight(self, table: Realm) -> float:
        return 1.2 / len(table.rivals(self.seat))


class Treachery(Plotting, rule="O9.2"):
    """Plays Treachery."""

    effect = Strike()

    @classmethod
    def aims(cls, table: Realm, victim: str) -> Iterator[tuple[str, ...]]:
        yield (HAND,)
        for word, pile in table.variant_places(victim).items():
            yield from ((word, face) for face in dict.fromkeys(pile.faces))
        yield from super().aims(table, victim)
        yield from ((fief, lord.face) for fief in table.fiefs[victim] if (lord := table.lord(fief)))

    def misaimed(self, table: Realm, targets: list[Piece]) -> Iterator[Objection]:
        text = "Treachery is played on one Lord (`FIEF LORD`), one Mercenary, or a hand as a whole."
        in_fief = (fief := full_id(self.place, self.victim)) in table.fiefs[self.victim]
        if self.place == HAND and not self.named:
            if not table.hand[self.victim]:
                text = f"{title(self.victim)}'s hand is empty."
                yield openly.illegal("plot.empty-hand", "O9.1", text, default=True)
        elif len(targets) == 1 and in_fief and targets[0] in table.properties(fief):
            yield openly.illegal("treachery.target", "O9.2", text, default=True)
        elif len(targets) != 1 or (in_fief and LORD not in targets[0].tags):
            yield openly.impossible("treachery.target", "O9.2", text)


class Intrigue(Plotting, rule="O9.3"):
    """Plays Intrigue."""

    effect = Steal()

    @classmethod
    def aims(cls, table: Realm, victim: str) -> Iterator[tuple[str, ...]]:
        yield from super().aims(table, victim)
        for fief in table.fiefs[victim]:
            words = [card_id(card, victim) for card in table.properties(fief)]
            for count in range(1, table.box.politics.stolen_properties + 1):
                yield from ((fief, *chosen) for chosen in dict.fromkeys(combinations(words, count)))

    def misaimed(self, table: Realm, targets: list[Piece]) -> Iterator[Objection]:
        fief, most = full_id(self.place, self.victim), table.box.politics.stolen_properties
        if not targets or (fief in table.fiefs[self.victim] and set(targets) - set(table.properties(fief))):
            text = "Intrigue steals attached Properties (`FIEF PROPERTY...`) or a Mercenary"
            yield openly.impossible("intrigue.target", "O9.3", f"{text}, and nothing else.")
        elif len(targets) > most:
            text = f"One Intrigue steals at most {counted(most, 'Property')}."
            yield openly.illegal("intrigue.too-many", "O9.3", text, key="politics.stolen_properties")

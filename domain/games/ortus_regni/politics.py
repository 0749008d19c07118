"""Treachery and Intrigue (O9.1 to O9.3): what they may be played on, and what they do."""

from collections.abc import Iterator
from itertools import combinations

from tablescribe.kit import CHANCE, EVERYONE, Action, Draw, Objection, Piece, Question, title

from . import hidden, spoils, struggle
from .components import EARL, EARL_CARDS, PROPERTIES
from .earldom import kill_lord
from .names import card_id, cards, counted, faces_of, full_id, place_name, short_id
from .optional_rules import breach_of_peace
from .realm import LORD, TARGET, Realm, RealmStep, broken, face_up, impossible
from .struggle import Plot

HAND = "hand"


def _earl_cards(table: Realm, zone: str) -> list[Piece]:
    return [card for card in table.pieces(zone) if card.kind == EARL]


def _targets(table: Realm, action: Action) -> tuple[str, list[Piece]]:
    """The zone that a plot is aimed at, and the cards in it. A Mercenary's place names him too."""
    victim, place, *words = action.args
    zone = table.place(victim, place) or full_id(place, victim)
    if zone in table.mercenaries(victim):
        return zone, _earl_cards(table, zone)
    return zone, [] if place == HAND else spoils.find(_earl_cards(table, zone), words, victim) or []


class _Plotting(RealmStep, frozen=True):
    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        victim, place, *words = action.args
        yield from breach_of_peace(table)
        yield from table.variant.objections(table, action)
        if victim == action.seat:
            yield broken("plot.own", "O9.1", f"{title(action.verb)} is played on another Earl.")
        if victim not in table.living:
            yield impossible("plot.out", "O9.1", f"{title(victim)} is out of the game.")
        elif place == HAND or place.startswith("tower"):
            yield from self.misaimed(table, action, [])
        elif not (zone := table.place(victim, place)):
            yield impossible("plot.no-target", "O9.1", f"{title(victim)} holds nothing called {place}.")
        else:
            missing = list(spoils.absent(_earl_cards(table, zone), words, victim, zone, "O9.1"))
            yield from missing or self.misaimed(table, action, _targets(table, action)[1])
        yield from hidden.not_in_hand(table, action.seat, action.verb)

    def misaimed(self, table: Realm, action: Action, targets: list[Piece]) -> Iterator[Objection]:
        """Objects to a target that exists, but is not one for this card."""
        raise NotImplementedError

    def resolve(self, table: Realm, action: Action) -> None:
        hidden.spend(table, action.seat, action.verb)
        zone, targets = _targets(table, action)
        for card in targets:
            table.tag(zone, card, TARGET)
        plot = Plot(action.verb, action.seat, action.args[0], zone)
        struggle.begin(
            table, plot, _describe(table, plot, targets), Strike() if action.verb == "treachery" else Steal()
        )

    def weight(self, table: Realm, action: Action) -> float:
        return 1.2 / len(table.rivals(action.seat))


def _describe(table: Realm, plot: Plot, targets: list[Piece]) -> str:
    if not targets:
        return f"{title(plot.victim)}'s hand"
    if plot.zone in table.mercenaries(plot.victim):
        return place_name(plot.zone)
    if LORD in targets[0].tags:
        return f"the {title(targets[0].face)} of {place_name(plot.zone)}"
    where = "in" if plot.zone in table.fiefs(plot.victim) else "among"
    return f"{cards(faces_of(targets))} {where} {place_name(plot.zone)}"


class Treachery(_Plotting, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for victim in table.rivals(seat) if hidden.choices(table.pile(seat, HAND), ["treachery"]) else ():
            targets = [(HAND,), *table.variant.treachery_targets(table, victim)]
            targets += [(short_id(post, victim),) for post in table.mercenaries(victim)]
            for fief in table.fiefs(victim):
                if lord := table.lord(fief):
                    targets.append((short_id(fief, victim), lord.face))
            yield from (Action(seat, "treachery", (victim, *target)) for target in targets)

    def misaimed(self, table: Realm, action: Action, targets: list[Piece]) -> Iterator[Objection]:
        victim, place, *words = action.args
        text = "Treachery is played on one Lord (`FIEF LORD`), one Mercenary, or a hand as a whole."
        if place == HAND and not words:
            if not table.pile(victim, HAND):
                yield broken("plot.empty-hand", "O9.1", f"{title(victim)}'s hand is empty.", default=True)
        elif len(targets) != 1:
            yield impossible("treachery.target", "O9.2", text)
        elif full_id(place, victim) in table.fiefs(victim) and LORD not in targets[0].tags:
            is_property = targets[0].face in PROPERTIES
            yield Objection(
                "treachery.target", "O9.2", text, impossible=not is_property, public=True, default=is_property
            )


class Intrigue(_Plotting, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for victim in table.rivals(seat) if hidden.choices(table.pile(seat, HAND), ["intrigue"]) else ():
            for post in table.mercenaries(victim):
                yield Action(seat, "intrigue", (victim, short_id(post, victim)))
            for fief in table.fiefs(victim):
                words = [card_id(card, victim) for card in table.properties(fief)]
                for count in range(1, table.box.politics.stolen_properties + 1):
                    for chosen in dict.fromkeys(combinations(words, count)):
                        yield Action(seat, "intrigue", (victim, short_id(fief, victim), *chosen))

    def misaimed(self, table: Realm, action: Action, targets: list[Piece]) -> Iterator[Objection]:
        victim, most = action.args[0], table.box.politics.stolen_properties
        fief = full_id(action.args[1], victim)
        if not targets or (fief in table.fiefs(victim) and not set(targets) <= set(table.properties(fief))):
            text = (
                "Intrigue steals attached Properties (`FIEF PROPERTY...`) or a Mercenary, and nothing else."
            )
            yield impossible("intrigue.target", "O9.3", text)
        elif len(targets) > most:
            text = f"One Intrigue steals at most {counted(most, 'Property')}."
            yield broken("intrigue.too-many", "O9.3", text, key="politics.stolen_properties")


class Strike(RealmStep, frozen=True, tag="plot.strike"):
    """Treachery takes effect. Only a hand needs chance."""

    def ask(self, table: Realm) -> Question | None:
        plot = Plot.of(table)
        if (
            not table.value("plot.succeeds")
            or plot.zone != f"{plot.victim}-hand"
            or not table.pieces(plot.zone)
        ):
            return None
        prompt = f"Take {counted(self._count(table), 'card')} at random from {title(plot.victim)}'s hand."
        return Question((CHANCE,), ("discard",), prompt, "O9.2")

    def _count(self, table: Realm) -> int:
        return min(table.box.politics.hand_discards, len(table.pieces(Plot.of(table).zone)))

    def run(self, table: Realm) -> None:
        plot = Plot.of(table)
        for zone, card in table.tagged(TARGET):
            plot.succeed(
                table, f"{title(plot.aggressor)}'s Treachery kills {_describe(table, plot, [card])}.", 1
            )
            if LORD in card.tags:
                kill_lord(table, plot.victim, zone, table.box.fief_falls.treachery, "treachery")
            elif zone in table.mercenaries(plot.victim):
                table.discard_all(zone)
                table.lose_mercenary(plot.victim, zone)
            else:
                table.discard(zone, card)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "discard", (Plot.of(table).victim,))

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        victim = action.args[0]
        held = hidden.possible_faces(table.pile(victim, HAND), hidden.unnamed(table, EARL, victim))
        return [Draw("O9.2", held, self._count(table), EARL_CARDS)]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        victim, count = action.args[0], self._count(table)
        if len(action.outcome) != count:
            text = f"Treachery takes {counted(count, 'card')} from this hand, not {len(action.outcome)}."
            yield broken("chance.count", rule, text, key="politics.hand_discards")
        yield from hidden.lacking(
            table, table.pile(victim, HAND), action.outcome, f"{title(victim)}'s hand", rule
        )

    def resolve(self, table: Realm, action: Action) -> None:
        plot = Plot.of(table)
        for face in action.outcome:
            hidden.spend(table, plot.victim, face)
        plot.succeed(
            table, f"{title(plot.victim)} loses {cards(action.outcome)} from hand.", len(action.outcome)
        )


class Steal(RealmStep, frozen=True, tag="plot.steal"):
    """Intrigue takes effect."""

    def run(self, table: Realm) -> None:
        plot, targets = Plot.of(table), [card for _, card in table.tagged(TARGET)]
        if not targets:
            return
        thief, zone = plot.aggressor, plot.zone
        plot.succeed(table, f"{title(thief)} steals {_describe(table, plot, targets)}.", len(targets))
        if zone in table.mercenaries(plot.victim):
            table.lose_mercenary(plot.victim, zone)
            table.hold_mercenary(thief, zone)
            for soldier in table.garrison(zone):
                if soldier.seen_by != EVERYONE and thief not in soldier.seen_by:
                    table.change(zone, soldier, soldier.but(seen_by=(*soldier.seen_by, thief)))
        elif zone in table.fiefs(plot.victim):
            for card in targets:
                spoils.seize(table, thief, zone, card)
            table.then(spoils.AttachSpoils(thief, "O9.3"))
        else:
            for card in targets:
                table.move(card, zone, f"{thief}-{short_id(zone, plot.victim)}", face_up(card))

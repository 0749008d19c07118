"""Winchester (W1 to W18): only what differs from the base game."""

from collections.abc import Iterator

from tablescribe.kit import EVERYONE, Move, Objection, Pile, ScoreTrack, Side, ZoneBy, openly, title

from . import hidden
from .armies import Garrison
from .attack import Attack
from .banners import Give
from .battle import Field
from .components import EARL, ENVOYS, KINDS
from .hand import Banquet
from .joust import Ante
from .names import cards, counted
from .politics import Intrigue, Plotting
from .ransom import Ransom
from .realm import Realm, VariantAction
from .struggle import Commit
from .vikings import Sending

CITY, COURTIER = "winchester", "courtier"
MOST_EARLS = 4


class RealmWithCity(Realm):
    """Influence and control are worked out from the courtiers whenever the base rules take stock."""

    influence = ScoreTrack("influence", "In Winchester: 1 for each Vassal courtier, and 2 for each Monk.")
    control = ScoreTrack(
        "control", "1 for the Earl with most influence, who banquets freely and is safe from most plots."
    )
    courtiers = ZoneBy("{}-courtiers", KINDS[EARL], EVERYONE)

    @property
    def controller(self) -> str:
        return next((seat for seat in self.seats if self.control[seat]), "")

    def variant_actions(self) -> list[type[VariantAction]]:
        return [Courtier] if self.variant == CITY else []

    def variant_places(self, seat: str) -> dict[str, Pile[Realm]]:
        return {COURTIER: self.courtiers[seat]} if self.variant == CITY else {}

    def variant_objections(self, move: Move) -> Iterator[Objection]:
        if self.variant != CITY:
            return
        if isinstance(move, Plotting):
            yield from self._protections(move)
        elif isinstance(move, Banquet) and move.city and move.seat != self.controller:
            text = f"A Banquet without a card needs Winchester, and {title(self.controller) or 'nobody'}"
            yield openly.illegal("banquet.no-control", "W10", f"{text} controls it.")
        elif _enlists_a_courtier(move):
            text = "Courtiers stay in the city. They are not Lords: they never fight or join a Struggle."
            yield openly.illegal("courtier.not-a-lord", "W11", text, default=isinstance(move, Ante | Ransom))

    def _protections(self, plot: Plotting) -> Iterator[Objection]:
        if plot.place != COURTIER:
            if plot.seat != plot.victim == self.controller:
                text = f"{title(plot.victim)} controls Winchester, so their Earldom and hand are immune to"
                text += " politics. Only their courtiers are open to Treachery."
                yield openly.illegal("plot.immune", "W8", text)
        elif isinstance(plot, Intrigue):
            yield openly.illegal("courtier.intrigue", "W15", "Only Treachery can be played on a courtier.")
        elif plot.seat == plot.victim:
            yield openly.illegal("courtier.own", "W12", "Only an opponent's courtier can be assassinated.")

    def take_stock(self, source: str, why: str) -> None:
        if self.variant != CITY:
            return
        influence = {pile.key: sum(map(self.box.winchester.of, pile.faces)) for pile in self.courtiers}
        for seat, points in influence.items():
            self.influence.score(seat, points - self.influence[seat], source, why)
        if (before := self.controller) != (after := self.leader(influence) or ""):
            self._change_control(before, after, source, why)

    def _change_control(self, before: str, after: str, source: str, why: str) -> None:
        text = f"{title(before)} loses control of Winchester: nobody has more influence than all the rest."
        if before:
            self.control.score(before, -1, source, why)
        if after:
            self.control.score(after, 1, source, why)
            text = f"{title(after)} takes control of Winchester{f' from {title(before)}' if before else ''}"
            text += f", with {self.influence[after]} influence."
        self.tell(text)
        seats = (seat for seat in self.seats if seat in (*self.living, before))
        self.open_conflict(
            CITY, "control", CITY, *(Side(one, (one,), int(self.influence[one])) for one in seats)
        )
        outcome = "lost" if not after else "wrested" if before else "taken"
        self.settle_conflict(CITY, outcome, [after] if after else [], text)


def _enlists_a_courtier(move: Move) -> bool:
    if isinstance(move, Attack | Field):
        return any(force.startswith(f"{COURTIER}:") for force in move.forces)
    return isinstance(move, Garrison | Give | Commit | Ante | Ransom) and move.place == COURTIER


class Courtier(Sending, VariantAction, rule="W3"):
    """Places a courtier in Winchester."""

    def objections(self, table: RealmWithCity) -> Iterator[Objection]:
        if self.card not in ENVOYS:
            text = "Only a Vassal or a Monk can be placed in Winchester."
            yield openly.illegal("courtier.unfit", "W3", text)
        if len(table.courtiers[self.seat]) >= (slots := table.box.winchester.slots):
            text = f"{title(self.seat)} has filled {counted(slots, 'slot')}, and no courtier can be replaced."
            yield openly.illegal("courtier.no-slot", "W7", text)
        yield from hidden.not_in_hand(table, self.seat, self.card)

    def resolve(self, table: RealmWithCity) -> None:
        hidden.play(table, self.seat, self.card, table.courtiers[self.seat])
        table.tell(f"{title(self.seat)} places {cards([self.card])} in Winchester.")
        table.take_stock(COURTIER, f"{title(self.seat)}'s {title(self.card)} came to court")

    def weight(self, table: RealmWithCity) -> float:
        return 0.5 if table.controller == self.seat else 4

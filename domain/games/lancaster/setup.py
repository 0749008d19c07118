"""L1: laying out the table."""

from tablescribe.kit import CHANCE, EVERYONE, UNKNOWN, Ask, Draw, Move, Outcome, Seat, Step

from .colours import is_ally, who
from .dealing import DealConflicts, DealLaws
from .gains import Building
from .goods import GOODS, SCREENED, amounts
from .realm import Realm, knight
from .sequence import Round


def set_up(table: Realm) -> None:
    box, players = table.box, len(table.seats)
    table.begin(0, "Setup")
    table.phase = "setup"
    for colour in table.colours:
        _equip(table, colour)
    for pile in table.noblemen_of:
        pile.add(*[pile.key] * box.setup.noblemen[str(players)])
    table.favours.fill()
    table.law_deck.add(*box.laws)
    table.conflict_deck.add(*[UNKNOWN] * len(box.conflict_deck(players)))
    table.then(DealLaws(0), DealLaws(1), DealConflicts(), PickStartPlayer(), Round(1))


def _equip(table: Realm, colour: str) -> None:
    start = table.box.setup
    knights = (start.ally_court, start.ally_reserve) if is_ally(colour) else (start.court, start.reserve)
    for pile, strengths in zip((table.court[colour], table.reserve[colour]), knights, strict=True):
        table.add(pile, *(knight(colour, strength) for strength in strengths))
    if is_ally(colour):
        return
    table.unbuilt[colour].fill()
    for kind in GOODS:
        is_secret = kind in SCREENED and not table.has_allies  # L10.1
        table.set_count(kind, colour, amounts(start.goods).get(kind, 0), (colour,) if is_secret else EVERYONE)


class FirstStart(Move, verb="start", rule="L1.8", public=True, chance=True):
    """The first start player."""

    player: Outcome[Seat] = ""

    def draws(self, table: Realm) -> list[Draw]:
        return [Draw("L1.8", table.seats, 1, table.seats)]

    def resolve(self, table: Realm) -> None:
        table.start = self.player
        table.tell(f"{who(self.player)} is the start player.")
        table.then(*(Building(seat, "L1.4") for seat in table.turn_order))


class PickStartPlayer(Step[Realm, FirstStart], tag="setup.start"):
    def ask(self, table: Realm) -> Ask:
        return Ask(CHANCE, "Pick the start player.")

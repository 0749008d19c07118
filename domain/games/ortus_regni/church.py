"""Church control and the Monastery (O12)."""

from collections.abc import Iterator

from tablescribe.kit import EVERYONE, Action, Objection, title

from . import hidden
from .names import faces_of
from .realm import Realm, RealmStep, broken, not_a_rival


def church_controller(table: Realm) -> str | None:
    cathedrals = {seat: table.holds(seat, "cathedral") for seat in table.living}
    return table.leader(cathedrals) or table.leader(
        {seat: table.holds(seat, "church") for seat in table.living}
    )


class UseMonastery(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (Action(seat, "monastery", (rival,)) for rival in table.rivals(seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        yield from not_a_rival(table, action, "O12.3")
        if not table.lords(action.seat, "monk"):
            text = f"{title(action.seat)} has no Monastery. Seat a Monk as Abbot of a Fief first."
            yield broken("monastery.none", "O12.3", text)

    def resolve(self, table: Realm, action: Action) -> None:
        seat, other = action.seat, action.args[0]
        seen_by = EVERYONE if table.box.monastery.shown_to == "everyone" else (other, seat)
        for card in table.pile(other, "hand"):
            table.change(f"{other}-hand", card, card.but(seen_by=seen_by))
        sentence = f"{title(seat)}'s Abbot looks at {title(other)}'s hand, and sees {{}}."
        hidden.tell_privately(table, seen_by, sentence, faces_of(table.pile(other, "hand")), "card")

    def weight(self, table: Realm, action: Action) -> float:
        return 0.2

"""Church control and the Monastery (O12)."""

from collections.abc import Iterator

from tablescribe.kit import EVERYONE, Move, Objection, Seat, openly, title

from . import hidden
from .realm import Realm


def church_controller(table: Realm) -> str | None:
    holdings = ({seat: table.holds(seat, face) for seat in table.living} for face in ("cathedral", "church"))
    return next(filter(None, map(table.leader, holdings)), None)


class Monastery(Move, rule="O12.3", public=True, weight=0.2):
    """Looks at an Earl's hand."""

    rival: Seat

    def objections(self, table: Realm) -> Iterator[Objection]:
        yield from table.not_a_rival(self.seat, self.rival, "O12.3")
        if not table.lords(self.seat, "monk"):
            text = f"{title(self.seat)} has no Monastery. Seat a Monk as Abbot of a Fief first."
            yield openly.illegal("monastery.none", "O12.3", text)

    def resolve(self, table: Realm) -> None:
        seen_by = EVERYONE if table.box.monastery.shown_to == "everyone" else (self.rival, self.seat)
        table.show(table.hand[self.rival], seen_by)
        sentence = f"{title(self.seat)}'s Abbot looks at {title(self.rival)}'s hand, and sees {{}}."
        hidden.tell_privately(table, seen_by, sentence, table.hand[self.rival].faces)

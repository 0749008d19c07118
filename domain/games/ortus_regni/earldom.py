"""Building an Earldom (O3.4, O4), and how a Lord or a Fief is lost."""

from collections.abc import Collection, Iterator

from tablescribe.kit import UNKNOWN, Action, Draw, Objection, listed, title

from . import armies, hidden
from .components import ARMY, EARL_CARDS, LORDS
from .names import cards, faces_of, full_id, place_name, short_id
from .realm import LORD, Realm, RealmStep, broken, impossible


def no_such_fief(table: Realm, seat: str, word: str, rule: str) -> Iterator[Objection]:
    if full_id(word, seat) not in table.fiefs(seat):
        held = listed(short_id(fief, seat) for fief in table.fiefs(seat)) or "none"
        yield impossible("fief.not-held", rule, f"{title(seat)} has no Fief {word}. Their Fiefs: {held}.")


def fell(table: Realm, seat: str, fief: str, source: str) -> None:
    """A Fief falls (O4.6)."""
    table.tell(f"{title(seat)} loses {place_name(fief)}, discarding {cards(faces_of(table.pieces(fief)))}.")
    table.discard_all(fief)
    table.lose_fief(seat, fief, source, f"{title(fief)} fell")


def kill_lord(table: Realm, seat: str, fief: str, fatal_for: Collection[str], source: str) -> None:
    if lord := table.lord(fief):
        table.discard(fief, lord)
        if lord.face in fatal_for:
            fell(table, seat, fief, source)


def hand_over(table: Realm, fief: str, loser: str, taker: str, source: str) -> None:
    """A Fief changes hands with its Properties, and without its Lord and Garrison (O7.8)."""
    lord = table.lord(fief)
    if household := [*([lord] if lord else []), *table.garrison(fief)]:
        table.tell(f"{title(loser)} discards {cards(faces_of(household))} from it.")
    for card in household:
        table.discard(fief, card)
    table.lose_fief(loser, fief, source, f"Lost {place_name(fief)} to {title(taker)}")
    table.hold_fief(taker, fief, source, f"Took {place_name(fief)} from {title(loser)}")


class PlaceCastle(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "castle")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        return hidden.not_in_hand(table, action.seat, "castle")

    def resolve(self, table: Realm, action: Action) -> None:
        fief = f"{action.seat}-castle-{table.next_number(action.seat, 'castle')}"
        hidden.play(table, action.seat, "castle", fief)
        table.hold_fief(action.seat, fief, "castle", f"Founded {place_name(fief)}")
        table.tell(f"{title(action.seat)} founds a new Fief, {place_name(fief)}.")

    def weight(self, table: Realm, action: Action) -> float:
        return 6


class AttachProperty(RealmStep, frozen=True):
    face: str

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (Action(seat, self.face, (short_id(fief, seat),)) for fief in table.fiefs(seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        yield from no_such_fief(table, action.seat, action.args[0], "O4.2")
        if self.face == "cathedral" and any(table.holds(seat, "cathedral") for seat in table.living):
            text = "There is a Cathedral on the table already, and there may be only one."
            yield broken("cathedral.second", "O12.2", text, default=True)
        yield from hidden.not_in_hand(table, action.seat, self.face)

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        count, key = table.box.armies.drawn_with_land, "armies.drawn_with_land"
        return hidden.table_draws(table, ARMY, count, "O5.1", key, hidden=True) if self.face == "land" else []

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if draws := self.draws(table, action):
            yield from hidden.table_draw_objections(table, ARMY, draws, action.outcome)

    def resolve(self, table: Realm, action: Action) -> None:
        fief = full_id(action.args[0], action.seat)
        hidden.play(table, action.seat, self.face, fief)
        table.tell(f"{title(action.seat)} attaches {cards([self.face])} to {place_name(fief)}.")
        table.announce()
        if action.outcome:
            armies.enlist(table, action, f"The Land brings {{}} to {title(action.seat)}'s Pool.")

    def weight(self, table: Realm, action: Action) -> float:
        return 5 / len(table.fiefs(action.seat))


class SeatLord(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for face in hidden.choices(table.pile(seat, "hand"), LORDS):
            yield from (Action(seat, "lord", (short_id(fief, seat), face)) for fief in table.fiefs(seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        seat, (word, face) = action.seat, action.args
        yield from no_such_fief(table, seat, word, "O4.3")
        if face not in LORDS:
            text = f"{title(face)} cannot be a Lord. Seat a Prince, Vassal, Champion or Monk."
            yield broken("lord.unfit", "O4.3", text, default=face == "mercenary")
        elsewhere = [fief for fief, _ in table.lords(seat, "prince") if fief != full_id(word, seat)]
        if face == "prince" and elsewhere:
            text = f"{title(seat)} has a Prince Lord in {place_name(elsewhere[0])}. Only one is allowed."
            yield broken("lord.second-prince", "O4.5", text)
        yield from hidden.not_in_hand(table, seat, face)

    def resolve(self, table: Realm, action: Action) -> None:
        fief, face = full_id(action.args[0], action.seat), action.args[1]
        rank = "Abbot" if face == "monk" else "Lord"
        table.tell(f"{title(action.seat)} seats {cards([face])} as {rank} of {place_name(fief)}.")
        if displaced := table.lord(fief):
            table.discard(fief, displaced)
            table.tell(f"The {title(displaced.face)} who sat there is discarded.")
        hidden.play(table, action.seat, face, fief, LORD)

    def weight(self, table: Realm, action: Action) -> float:
        if table.lord(full_id(action.args[0], action.seat)):
            return 0.05
        return 5 if action.args[1] == "prince" else 1.5


class PlaceMercenary(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "mercenary")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        return hidden.not_in_hand(table, action.seat, "mercenary")

    def resolve(self, table: Realm, action: Action) -> None:
        post = f"{action.seat}-mercenary-{table.next_number(action.seat, 'mercenary')}"
        hidden.play(table, action.seat, "mercenary", post)
        table.hold_mercenary(action.seat, post)
        table.tell(f"{title(action.seat)} hires a Mercenary.")

    def weight(self, table: Realm, action: Action) -> float:
        return 3


class LayTowers(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        faces = hidden.choices(table.pile(seat, "hand"), (UNKNOWN, *EARL_CARDS))
        return (Action(seat, "tower", (face,)) for face in faces)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        return hidden.not_in_hand(table, action.seat, *action.args)

    def resolve(self, table: Realm, action: Action) -> None:
        seat = action.seat
        numbers = [table.next_number(seat, "tower") for _ in action.args]
        for index, card in hidden.pick_all_out(table, f"{seat}-hand", action.args):
            table.move(card, f"{seat}-hand", f"{seat}-towers", card.but(slot=numbers[index]))
        towers = "a Tower" if len(numbers) == 1 else "Towers"
        sentence = f"{title(seat)} lays {{}} face down as {towers}."
        hidden.tell_privately(table, (seat,), sentence, action.args, "card")

    def weight(self, table: Realm, action: Action) -> float:
        return 0.015 * len(table.pile(action.seat, "hand"))

"""Recruiting and Garrisons (O3.5, O5)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Annotated, Self

from tablescribe.kit import UNKNOWN, Draw, Move, Objection, Outcome, Unknown, listed, openly, title

from . import hidden
from .components import ARMY, FACES
from .names import full_id, place_name, short_id
from .realm import Realm
from .words import ArmyCard, Place

ARMY_WORDS = (UNKNOWN, *FACES[ARMY])


def not_in_pool(table: Realm, seat: str, face: str, rule: str) -> Iterator[Objection]:
    return hidden.lacking(table, table.pool[seat], [face], f"{title(seat)}'s Pool", rule)


def no_such_post(table: Realm, seat: str, word: str, rule: str) -> Iterator[Objection]:
    if full_id(word, seat) not in table.posts(seat):
        held = listed(short_id(post, seat) for post in table.posts(seat))
        yield openly.impossible("post.not-held", rule, f"{title(seat)} does not hold {word}, only {held}.")


class Enlisting(Move):
    """Draws Army cards to the Pool."""

    drawn: Outcome[tuple[ArmyCard | Unknown, ...]] = ()

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterable[Objection]:
        return hidden.table_draw_objections(table, ARMY, draws, self.drawn)

    def enlist(self, table: Realm, sentence: str) -> None:
        hidden.deal(table, ARMY, self.drawn, table.pool[self.seat])
        table.veil((self.seat,), replace(self, drawn=hidden.blanks(self.drawn)))
        hidden.tell_privately(table, (self.seat,), sentence, self.drawn, "Army card")


class Recruit(Enlisting, rule="O5.3"):
    """Recruits to the Pool."""

    def objections(self, table: Realm) -> Iterator[Objection]:
        if not table.holds(self.seat, "land"):
            yield openly.illegal("recruit.no-land", "O5.3", f"{title(self.seat)} needs a Land to Recruit.")

    def draws(self, table: Realm) -> list[Draw]:
        return hidden.table_draws(table, ARMY, table.capacity(self.seat), "O5.3", "capacity", hidden=True)

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterable[Objection]:
        return super().outcome_objections(table, draws) if table.holds(self.seat, "land") else ()

    def resolve(self, table: Realm) -> None:
        self.enlist(table, f"{title(self.seat)} recruits {{}}.")

    def weight(self, table: Realm) -> float:
        return 3 if len(table.pool[self.seat]) < table.capacity(self.seat) else 0.3


class Garrison(Move, rule="O3.5", weight=0.2):
    """Garrisons a Fief or a Mercenary. Not an Action."""

    place: Place
    card: Annotated[ArmyCard | Unknown, "with {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        for face in hidden.choices(table.pool[seat], ARMY_WORDS):
            yield from (cls(seat, short_id(post, seat), face) for post in table.posts(seat))

    def objections(self, table: Realm) -> Iterator[Objection]:
        yield from no_such_post(table, self.seat, self.place, "O3.5")
        if table.garrison(post := full_id(self.place, self.seat)):
            text = f"The one Garrison slot of {place_name(post)} is taken. Use an empty one."
            yield openly.illegal("garrison.full", "O3.5", text, default=True)
        yield from not_in_pool(table, self.seat, self.card, "O3.5")

    def resolve(self, table: Realm) -> None:
        pool, post = table.pool[self.seat], full_id(self.place, self.seat)
        table.move(hidden.pick_out(table, pool, self.card), pool, post)
        table.veil((self.seat,), replace(self, card=UNKNOWN))
        sentence = f"{title(self.seat)} garrisons {place_name(post)} with {{}}."
        hidden.tell_privately(table, (self.seat,), sentence, [self.card], "Army card")

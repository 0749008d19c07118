"""Recruiting and Garrisons (O3.5, O5)."""

from collections.abc import Iterator

from tablescribe.kit import UNKNOWN, Action, Draw, Objection, listed, title

from . import hidden
from .components import ARMY, FACES
from .names import full_id, place_name, short_id
from .realm import Realm, RealmStep, broken, impossible

ARMY_WORDS = (UNKNOWN, *FACES[ARMY])


def enlist(table: Realm, action: Action, sentence: str) -> None:
    """Puts an action's draw in its Earl's Pool."""
    hidden.deal(table, ARMY, action.outcome, f"{action.seat}-pool", (action.seat,))
    hidden.veil_outcome(table, action, action.seat)
    hidden.tell_privately(table, (action.seat,), sentence, action.outcome, "Army card")


def not_in_pool(table: Realm, seat: str, face: str, rule: str) -> Iterator[Objection]:
    return hidden.lacking(table, table.pile(seat, "pool"), [face], f"{title(seat)}'s Pool", rule)


def no_such_post(table: Realm, seat: str, word: str, rule: str) -> Iterator[Objection]:
    if full_id(word, seat) not in table.posts(seat):
        held = listed(short_id(post, seat) for post in table.posts(seat))
        yield impossible("post.not-held", rule, f"{title(seat)} does not hold {word}, only {held}.")


class Recruit(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "recruit")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if not table.holds(action.seat, "land"):
            yield broken("recruit.no-land", "O5.3", f"{title(action.seat)} needs a Land to Recruit.")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return hidden.table_draws(table, ARMY, table.capacity(action.seat), "O5.3", "capacity", hidden=True)

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if table.holds(action.seat, "land"):
            yield from hidden.table_draw_objections(table, ARMY, self.draws(table, action), action.outcome)

    def resolve(self, table: Realm, action: Action) -> None:
        enlist(table, action, f"{title(action.seat)} recruits {{}}.")

    def weight(self, table: Realm, action: Action) -> float:
        return 3 if len(table.pile(action.seat, "pool")) < table.capacity(action.seat) else 0.3


class Garrison(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for face in hidden.choices(table.pile(seat, "pool"), ARMY_WORDS):
            yield from (Action(seat, "garrison", (short_id(post, seat), face)) for post in table.posts(seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        seat, (word, face) = action.seat, action.args
        yield from no_such_post(table, seat, word, "O3.5")
        if table.garrison(post := full_id(word, seat)):
            text = f"The one Garrison slot of {place_name(post)} is taken. Use an empty one."
            yield broken("garrison.full", "O3.5", text, default=True)
        yield from not_in_pool(table, seat, face, "O3.5")

    def resolve(self, table: Realm, action: Action) -> None:
        seat, (word, face) = action.seat, action.args
        post = full_id(word, seat)
        table.move(hidden.pick_out(table, f"{seat}-pool", face), f"{seat}-pool", post)
        table.veil(action, (seat,), (word, UNKNOWN))
        sentence = f"{title(seat)} garrisons {place_name(post)} with {{}}."
        hidden.tell_privately(table, (seat,), sentence, [face], "Army card")

    def weight(self, table: Realm, action: Action) -> float:
        return 0.2

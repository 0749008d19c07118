"""Emissaries and the Vikings (O14)."""

from collections.abc import Iterator, Sequence

from tablescribe.kit import CHANCE, EVERYONE, Action, Draw, Objection, Question, title

from . import attack, battle, hidden, timer
from .components import VIKING
from .elimination import Reckon
from .forces import WHOLE_HORDE, force_objections
from .names import cards, counted, faces_of
from .realm import HORDE, TURN, Realm, RealmStep, broken, not_a_rival

EMISSARIES = ("vassal", "monk")


class SendEmissary(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (Action(seat, "emissary", (face,)) for face in EMISSARIES)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args[0] not in EMISSARIES:
            yield broken("emissary.unfit", "O14.1", "Only a Vassal or a Monk can be an Emissary.")
        yield from hidden.not_in_hand(table, action.seat, *action.args)

    def resolve(self, table: Realm, action: Action) -> None:
        seat, cubes = action.seat, table.box.emissary_cubes.of(action.args[0])
        hidden.play(table, seat, action.args[0], f"{seat}-emissaries")
        table.gain("cubes", seat, cubes)
        table.tell(
            f"{title(seat)} sends {cards(action.args)} as Emissary, for {counted(cubes, 'cube')} in the bag."
        )

    def weight(self, table: Realm, action: Action) -> float:
        return 1 if table.pieces(HORDE) else 0.3


def cube_draw(table: Realm, rule: str) -> Draw:
    bag = tuple(seat for seat in table.living for _ in range(table.count("cubes", seat)))
    return Draw(rule, bag, 1, table.seats)


def advance_timer(table: Realm) -> None:
    if not table.pieces(HORDE) and timer.advance(table):
        table.show("horde-arrived", table.number("round"))
        table.then(GrowHorde(arriving=True))


class GrowHorde(RealmStep, frozen=True, tag="vikings.horde"):
    arriving: bool

    def _count(self, table: Realm) -> int:
        horde = table.box.vikings
        return horde.per_earl * len(table.living) + horde.extra if self.arriving else horde.growth

    def ask(self, table: Realm) -> Question | None:
        if not self._count(table) or not hidden.can_draw(table, VIKING):
            return None
        prompt = f"Deal {counted(self._count(table), 'Viking card')} to the horde."
        return Question((CHANCE,), ("horde",), prompt, "O14.3" if self.arriving else "O14.4")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "horde")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        rule, key = ("O14.3", "vikings.extra") if self.arriving else ("O14.4", "vikings.growth")
        return hidden.table_draws(table, VIKING, self._count(table), rule, key)

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        return hidden.table_draw_objections(table, VIKING, self.draws(table, action), action.outcome)

    def resolve(self, table: Realm, action: Action) -> None:
        hidden.deal(table, VIKING, action.outcome, HORDE, EVERYONE)
        news = "The Vikings arrive, with" if self.arriving else "The horde is joined by"
        table.tell(f"{news} {cards(action.outcome)}.")

    def omission(self, table: Realm) -> Objection:
        if self.arriving:
            return broken("horde.omitted", "O14.3", "The Vikings are due now.", key="vikings.markers")
        return broken("horde.omitted", "O14.4", "The horde grows before it attacks.", key="vikings.growth")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell("The Vikings do not come yet." if self.arriving else "The horde does not grow.")


class VikingTurn(RealmStep, frozen=True, tag="vikings.turn"):
    def run(self, table: Realm) -> None:
        if not table.pieces(HORDE):
            return
        table.show("turn", "vikings")
        table.begin(TURN, "The Vikings' turn")
        if table.number("horde-arrived") != table.number("round"):
            table.then(GrowHorde(arriving=False))
        table.then(DrawCube(), Withdraw(), Reckon())


class DrawCube(RealmStep, frozen=True, tag="vikings.cube"):
    def ask(self, table: Realm) -> Question:
        return Question((CHANCE,), ("cube",), "Draw a cube to see who directs the Vikings.", "O14.5")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "cube")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [cube_draw(table, "O14.5")]

    def resolve(self, table: Realm, action: Action) -> None:
        who = title(action.outcome[0])
        table.tell(f"{who}'s cube is drawn, so {who} directs the horde.")
        table.then(Direct(action.outcome[0]))


def _sent(table: Realm, words: Sequence[str]) -> list[str]:
    horde = faces_of(table.pieces(HORDE))
    return [one for word in words for one in (horde if word == WHOLE_HORDE else [word])]


class Direct(RealmStep, frozen=True, tag="vikings.direct"):
    seat: str

    def ask(self, table: Realm) -> Question | None:
        if not table.pieces(HORDE) or not any(attack.declarations(table, self.seat, "siege")):
            return None
        return Question((self.seat,), attack.AIMS, "Send the Vikings against another Earl.", "O14.6")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for aim in attack.AIMS:
            for lead in attack.declarations(table, seat, aim):
                yield Action(seat, aim, (*lead.args, WHOLE_HORDE))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args[0] == self.seat:
            yield broken(
                "vikings.own", "O14.6", "The Vikings must be sent against another Earl.", default=True
            )
            yield from attack.target_objections(table, action)
        else:
            yield from list(not_a_rival(table, action, "O14.6")) or attack.target_objections(table, action)
        if sorted(sent := _sent(table, action.args[3:])) != sorted(faces_of(table.pieces(HORDE))):
            text = "The whole horde attacks, and nothing else. Write `with vikings`."
            yield broken("vikings.forces", "O14.6", text, default=True)
            yield from force_objections(table, self.seat, sent)

    def resolve(self, table: Realm, action: Action) -> None:
        battle.begin(table, action, _sent(table, action.args[3:]))


class Withdraw(RealmStep, frozen=True, tag="vikings.withdraw"):
    def run(self, table: Realm) -> None:
        if not table.pieces(HORDE):  # O14.8
            timer.clear(table)
            table.tell("The last Viking has fallen, and the timer starts again.")

"""Battles, round by round (H6)."""

from collections.abc import Iterable, Iterator

from tablescribe.kit import CHANCE, EVERYONE, UNKNOWN, Action, Draw, Objection, Piece, Question, Side, listed

from . import field, retreat
from .casualties import Hits
from .components import ENEMY, ENGLAND, NORSE, SCOTLAND, SIDES
from .field import BATTLE
from .hidden import Found, claim, find, is_plain, mention, unaccounted
from .movement import attacker_of
from .realm import RESERVE, HammerStep, Realm, counted, fault, impossible, named, unverified
from .reveals import Identify, disclose

ACTIONS = ("fire", "pass", "retreat")


class Battles(HammerStep, frozen=True, tag="battles"):
    def ask(self, table: Realm) -> Question | None:
        if not (areas := table.contested_areas()):
            return None
        prompt = f"{named(table.first_player)} picks the next battle: {listed(map(named, areas), 'or')}."
        return Question((table.first_player,), (BATTLE,), prompt, "H6.1")

    def run(self, table: Realm) -> None:
        # An attack is left over only if an illegal move or a repair emptied one side of it.
        for key in table.state.values.copy():
            if key.startswith("attack."):
                table.untag(key.split(".")[1], RESERVE)
        table.drop_values("attack.")

    def candidates(self, table: Realm, seat: str) -> Iterable[Action]:
        return (Action(seat, BATTLE, (area,)) for area in table.contested_areas())

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if not table.is_contested(area := action.args[0]):
            text = (
                f"{named(area)} is not contested. Pick {listed(map(named, table.contested_areas()), 'or')}."
            )
            yield impossible("battle.uncontested", "H6.1", text, public=True)

    def resolve(self, table: Realm, action: Action) -> None:
        area = action.args[0]
        attacker = attacker_of(table, area)
        table.begin(2, f"Battle in {named(area)}")
        table.tell(f"{named(attacker)} attacks {named(area)}.")
        table.keep("battle.area", area)
        table.keep("battle.attacker", attacker)
        sides = (
            Side(side, (side,), sum(block.strength for block in field.fighting(table, area, side)))
            for side in (attacker, ENEMY[attacker])
        )
        table.open_conflict(BATTLE, BATTLE, area, *sides)
        table.then(NextRound(area), self)


class NextRound(HammerStep, frozen=True, tag="battle.next-round"):
    area: str

    def run(self, table: Realm) -> None:
        area, number = self.area, table.number("battle.round") + 1
        table.keep("battle.acted", None)
        table.keep(retreat.CROSSINGS, None)
        if not table.is_contested(area):
            table.then(retreat.Aftermath(area))
        elif number > table.box.numbers.rounds:
            retreat.force(table, area)
        else:
            table.keep("battle.round", number)
            table.tell(f"Round {number}.")
            defender = ENEMY[field.attacker(table)]
            if number == 2 and not field.fighting(table, area, defender):
                table.keep("battle.attacker", defender)
                field.report(
                    table, defender, f"{named(defender)} has lost the field, and now attacks."
                )  # H6.10
            self._reveal(table, number)
            table.then(Round(area))

    def _reveal(self, table: Realm, number: int) -> None:
        """H6.2."""
        area, attacker = self.area, field.attacker(table)
        joining = [block for block in table.pieces(area) if (RESERVE in block.tags) == (number > 1)]
        for side in (ENEMY[attacker], attacker):
            if newcomers := [block for block in joining if block.owner == side]:
                for block in newcomers:
                    table.change(area, block, block.but(seen_by=EVERYONE, tags=()))
                shown = [f"{table.name(block.face)} {block.strength or ''}".strip() for block in newcomers]
                verb = "brings up" if number > 1 else "attacks with" if side == attacker else "defends with"
                table.tell(f"{named(side)} {verb} {listed(shown)}.")
                table.then(
                    Identify(side, area), Muster(area, side, _faces_fighting(table, area, side, newcomers))
                )


def _faces_fighting(table: Realm, area: str, side: str, but: list[Piece]) -> tuple[str, ...]:
    new = {block.face for block in but}
    return tuple(block.face for block in field.fighting(table, area, side) if block.face not in new)


class Muster(HammerStep, frozen=True, tag="battle.muster"):
    """Counts the blocks that have just joined the `veterans`, and tests the Celts among them."""

    area: str
    side: str
    veterans: tuple[str, ...]

    def run(self, table: Realm) -> None:
        blocks = field.fighting(table, self.area, self.side)
        joined = {block.face: block.strength for block in blocks if block.face not in self.veterans}
        key = f"battle.strength.{self.side}"
        table.keep(key, table.number(key) + sum(joined.values()))
        table.then(*(Loyalty(self.area, face) for face in table.box.celts if face in joined))


class Loyalty(HammerStep, frozen=True, tag="battle.loyalty"):
    area: str
    face: str

    def ask(self, table: Realm) -> Question | None:
        if not table.lies_in(self.area, self.face):
            return None
        return Question((CHANCE,), ("loyalty",), f"Roll for the loyalty of {table.name(self.face)}.", "H6.3")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "loyalty", (self.face,))

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [Draw.dice("H6.3", 1)]

    def resolve(self, table: Realm, action: Action) -> None:
        block = next(block for block in table.pieces(self.area) if block.face == self.face)
        deserts = int(action.outcome[0]) > table.box.numbers.loyalty
        result = "and the block deserts" if deserts else "and the block stays"
        field.report(
            table, block.owner, f"{table.does(self.face, 'roll')} {action.outcome[0]} for loyalty, {result}."
        )
        if deserts:
            field.count_losses(table, block.owner, block.strength)
            table.disband(self.area, block)


class Round(HammerStep, frozen=True, tag="battle.round"):
    """Each block acts once. One that the record does not know is named by its action."""

    area: str

    def _waiting(self, table: Realm) -> list[Piece]:
        blocks = [block for block in table.pieces(self.area) if RESERVE not in block.tags]
        if len({block.owner for block in blocks}) < 2:
            return []  # H6.9, H6.11
        acted = table.words("battle.acted")
        return [block for block in blocks if block.face not in acted]

    @staticmethod
    def _next(table: Realm, waiting: list[Piece]) -> list[Piece]:
        """Those of the known blocks whose turn it is (H6.4)."""
        attacker, printed = field.attacker(table), table.box.blocks
        ranked = [
            ((printed[block.face].combat[0], block.owner == attacker), block)
            for block in waiting
            if block.face != UNKNOWN
        ]
        first = min(ranked)[0] if ranked else None
        return [block for rank, block in ranked if rank == first]

    def _may_act(self, table: Realm) -> list[Piece]:
        waiting = self._waiting(table)
        return self._next(table, waiting) + [block for block in waiting if block.face == UNKNOWN]

    def ask(self, table: Realm) -> Question | None:
        if not (blocks := self._may_act(table)):
            return None
        seats = tuple(side for side in SIDES if side in [block.owner for block in blocks])
        names = listed(dict.fromkeys([table.name(block.face) for block in blocks]), "or")
        return Question(seats, ACTIONS, f"Fire, pass or retreat with {names}.", "H6.4")

    def run(self, table: Realm) -> None:
        table.then(NextRound(self.area))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        words: list[str] = []
        for block in self._may_act(table):
            if block.owner == seat:
                words += [block.face] if block.is_known else unaccounted(table, seat)
        for face in dict.fromkeys(words):
            yield from (Action(seat, verb, (face,)) for verb in ("fire", "pass"))
            yield from (
                Action(seat, "retreat", (face, to)) for to in retreat.ways_out(table, self.area, face)
            )

    def _find(self, table: Realm, action: Action) -> Found | Objection:
        def is_yet_to_act(_: str, block: Piece) -> bool:
            return RESERVE not in block.tags and block.face not in (NORSE, *table.words("battle.acted"))

        found = find(table, action.seat, action.args[0], "H6.4", self.area, is_yet_to_act)
        if isinstance(found, Found) and action.outcome and not found.block.strength:
            dice = min(len(action.outcome), 9)
            return Found(found.area, found.block.but(strength=dice), found.among or (found.block,))
        return found

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        found = self._find(table, action)
        if isinstance(found, Objection):
            yield found
        elif mention(action.args[0]).face == UNKNOWN and action.verb != "retreat":
            yield impossible("battle.unnamed", "H6.2", "A block in battle is shown, so write its name.")
        elif RESERVE in found.block.tags:
            yield impossible(
                "battle.reserve", "H6.2", "A reserve cannot act until it joins, in the next round."
            )
        else:
            yield from self._order_objections(table, found.block)
            if action.verb == "retreat":
                yield from retreat.objections(table, self.area, found.block, action.args[1])

    def _order_objections(self, table: Realm, block: Piece) -> Iterator[Objection]:
        waiting, name = self._waiting(table), table.name(block.face)
        if block.face in table.words("battle.acted"):
            yield fault(
                "battle.again", "H6.4", f"A block acts once in a round, and {name} already did.", True
            )
        elif not block.is_known:
            yield unverified("H6.4", "It may not have been this block's turn to act.")
        elif block not in (due := self._next(table, [*waiting, block])):
            names = listed(dict.fromkeys(table.name(one.face) for one in due))
            text = f"{names} must act before {name}: A goes before B before C, and the defender first."
            yield fault("battle.order", "H6.4", text, public=True)
        elif sum(one.face == UNKNOWN for one in waiting) > (not table.lies_in(self.area, block.face)):
            yield unverified("H6.4", f"An unnamed block may have been due to act before {name}.")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        found = self._find(table, action) if action.verb == "fire" else None
        return [Draw.dice("H6.5", found.block.strength or 1)] if isinstance(found, Found) else []

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        for draw in self.draws(table, action):
            if len(action.outcome) != draw.count:
                dice = "1 die" if draw.count == 1 else f"{draw.count} dice"
                text = f"A block rolls one die for each step: {dice} here, not {len(action.outcome)}."
                yield Objection("chance.count", "H6.5", text, impossible=not action.outcome, public=True)

    def resolve(self, table: Realm, action: Action) -> None:
        _, block = claim(table, self._find(table, action))
        if action.verb == "retreat":
            self._retreat(table, action, block)
        else:
            table.append("battle.acted", block.face)
            if action.verb == "fire":
                self._fire(table, block, tuple(map(int, action.outcome)))
            else:
                field.report(table, block.owner, f"{table.does(block.face, 'hold')} back.")
        table.then(self)

    def _retreat(self, table: Realm, action: Action, block: Piece) -> None:
        side, text = block.owner, f"{table.does(block.face, 'retreat')} from the battle."
        field.chronicle(table, side, text)
        retreat.leave(table, action, self.area, block, others_read=text)
        staying = filter(is_plain, field.fighting(table, self.area, side))
        disclose(table, side, (f"{one.face}@{self.area}:{one.strength}" for one in staying))

    def _fire(self, table: Realm, block: Piece, dice: tuple[int, ...]) -> None:
        number = hit_number(table, self.area, block)
        hits = sum([die <= number for die in dice])
        rating = f"{table.box.blocks[block.face].combat[0]}{number}"
        text = f"{table.does(block.face, 'fire')} at {rating}, rolling {', '.join(map(str, dice))}"
        field.report(
            table, block.owner, f"{text} for {counted(hits, 'hit')}.", hits, dice, len(dice) * number / 6
        )
        if hits:
            table.then(Hits(self.area, ENEMY[block.owner], hits))

    def weight(self, table: Realm, action: Action) -> float:
        if action.verb != "retreat":
            return 10.0 if action.verb == "fire" else 0.2
        ours, theirs = (
            sum(block.strength for block in field.fighting(table, self.area, side))
            for side in (action.seat, ENEMY[action.seat])
        )
        return 4.0 if 2 * ours <= theirs else 0.1


def hit_number(table: Realm, area: str, block: Piece) -> int:
    printed = table.box.blocks[block.face]
    if area in printed.homes and block.owner != field.attacker(table):
        return table.box.numbers.home_fire  # H6.6
    number = int(printed.combat[1])
    if printed.type == "infantry" and block.owner == SCOTLAND and table.options["schiltroms"] == "yes":
        english = (table.box.blocks[one.face] for one in field.fighting(table, area, ENGLAND) if one.is_known)
        return min(6, number + all(one.type != "archers" for one in english))  # H6.7
    return number

"""Battles, round by round (H6)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from tablescribe import kit
from tablescribe.kit import (
    CHANCE,
    EVERYONE,
    UNKNOWN,
    Ask,
    Draw,
    Move,
    Objection,
    Piece,
    Step,
    listed,
    openly,
    per_position,
    privately,
)

from . import field, retreat
from .casualties import Hits
from .components import ENEMY, ENGLAND, NORSE, SCOTLAND, SIDES
from .field import BATTLE
from .hidden import UNVERIFIED, Found, claim, find, is_plain, mention, unaccounted
from .pieces import RESERVE, Area, Block, Name
from .realm import Realm, counted, named, sentence
from .retreat import Retreat
from .reveals import Identify, disclose, sighting

RESERVES_WAIT = "A reserve cannot act until it joins, in the next round."


class Battle(Move, rule="H6.1", public=True):
    """Picks the next battle."""

    area: Annotated[Area, "in {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> list["Battle"]:
        return [Battle(seat, area) for area in table.contested_areas()]

    def objections(self, table: Realm) -> Iterator[Objection]:
        if not table.is_contested(self.area):
            text = f"{named(self.area)} is not contested. Pick {_choices(table)}."
            yield openly.impossible("battle.uncontested", "H6.1", text)

    def resolve(self, table: Realm) -> None:
        self.begin(table)
        table.then(NextRound(self.area), Battles())

    def begin(self, table: Realm) -> None:
        area = self.area
        # A battle that a `set` line made has Player 1 for its attacker.
        attacker, *_ = table.main_attack[area] or (table.first_player,)
        table.begin(2, f"Battle in {named(area)}")
        table.tell(f"{named(attacker)} attacks {named(area)}.")
        table.battlefield, table.attacker = area, attacker
        sides = (
            kit.Side(side, (side,), field.strength(table, area, side)) for side in (attacker, ENEMY[attacker])
        )
        table.open_conflict(BATTLE, BATTLE, area, *sides)


def _choices(table: Realm) -> str:
    return listed(map(named, table.contested_areas()), "or")


class Battles(Step[Realm, Battle], tag="battles"):
    def ask(self, table: Realm) -> Ask | None:
        if not (areas := _choices(table)):
            return None
        return Ask(table.first_player, f"{named(table.first_player)} picks the next battle: {areas}.")

    def run(self, table: Realm) -> None:
        # An attack is left over only if an illegal move or a repair emptied one side of it.
        for attack in table.attacks:
            table.untag_all(attack.partition(".")[0], RESERVE)
        table.attacks.clear()


class NextRound(Step[Realm], tag="battle.next-round"):
    area: str

    def run(self, table: Realm) -> None:
        area, number = self.area, table.battle_round + 1
        table.acted = table.left_for = ()
        if not table.is_contested(area):
            table.then(retreat.Aftermath(area))
        elif number > table.box.numbers.rounds:
            retreat.force(table, area)
        else:
            table.battle_round = number
            table.tell(f"Round {number}.")
            defender = ENEMY[table.attacker]
            if number == 2 and not field.fighting(table, area, defender):  # H6.10
                table.attacker = defender
                field.report(table, defender, f"{named(defender)} has lost the field, and now attacks.")
            self._reveal(table, number)
            table.then(Round(area))

    def _reveal(self, table: Realm, number: int) -> None:
        """H6.2."""
        area, attacker = self.area, table.attacker
        joining = [block for block in table.pieces(area) if (RESERVE in block.tags) == (number > 1)]
        for side in (ENEMY[attacker], attacker):
            if newcomers := [block for block in joining if block.owner == side]:
                for block in newcomers:
                    table.change(area, block, block.but(seen_by=EVERYONE, tags=()))
                shown = [f"{table.name(block.face)} {block.strength or ''}".strip() for block in newcomers]
                verb = "brings up" if number > 1 else "attacks with" if side == attacker else "defends with"
                table.tell(f"{named(side)} {verb} {listed(shown)}.")
                new = {block.face for block in newcomers}
                veterans = (
                    block.face for block in field.fighting(table, area, side) if block.face not in new
                )
                table.then(Identify(side, area), Muster(area, side, tuple(veterans)))


class Muster(Step[Realm], tag="battle.muster"):
    """Counts the blocks that have just joined the `veterans`, and tests the Celts among them."""

    area: str
    side: str
    veterans: tuple[str, ...]

    def run(self, table: Realm) -> None:
        blocks = field.fighting(table, self.area, self.side)
        joined = {block.face: block.strength for block in blocks if block.face not in self.veterans}
        table.steps_shown[self.side] += sum(joined.values())
        table.then(
            *(
                LoyaltyTest(self.area, face)
                for face in table.box.celts
                if face in joined and face not in table.tested
            )
        )


class Loyalty(Move, rule="H6.3", public=True, chance=True):
    """Rolls for a Celtic block."""

    celt: Name
    die: kit.Outcome[kit.Die] = 0

    def names_a_block(self, table: Realm) -> bool:
        """Whether it is the first that the record hears of a Celt who is shown in this battle."""
        if self.celt not in table.box.celts or not table.battlefield or table.deals_itself:
            return False
        side = table.box.blocks[self.celt].side
        shown = (one for one in field.fighting(table, table.battlefield, side) if one.seen_by == EVERYONE)
        is_new = self.celt in unaccounted(table, side) and self.celt not in table.tested
        return is_new and any(not block.is_known for block in shown)

    def resolve(self, table: Realm) -> None:
        side, is_new = table.box.blocks[self.celt].side, self.names_a_block(table)
        _, block = claim(table, find(table, side, self.celt, "H6.3", table.battlefield, field.is_fighting))
        if is_new:
            table.tested += (self.celt,)
        deserts = self.die > table.box.numbers.loyalty
        result = "and the block deserts" if deserts else "and the block stays"
        field.report(table, block.owner, f"{table.does(self.celt, 'roll')} {self.die} for loyalty, {result}.")
        if deserts:
            table.steps_lost[block.owner] += block.strength
            table.disband(table.battlefield, block)


class LoyaltyTest(Step[Realm, Loyalty], tag="battle.loyalty"):
    area: str
    face: str

    def ask(self, table: Realm) -> Ask | None:
        is_there = self.face in table.faces(self.area)
        return Ask(CHANCE, f"Roll for the loyalty of {table.name(self.face)}.") if is_there else None

    def candidates(self, table: Realm, seat: str) -> list[Loyalty]:
        return [Loyalty(CHANCE, self.face)]


class Fire(Move, rule="H6.5", public=True, weight=10):
    """Fires, with one die for each step."""

    block: Annotated[Block, "with {}"]
    dice: kit.Outcome[tuple[kit.Die, ...]] = ()

    def draws(self, table: Realm) -> list[Draw]:
        return [Draw.dice("H6.5", _actor(table, self).block.strength or 1)]

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        if len(self.dice) != (due := draws[0].count):
            dice = kit.counted(due, "die", "dice")
            text = f"A block rolls one die for each step: {dice} here, not {len(self.dice)}."
            yield (openly.illegal if self.dice else openly.impossible)("chance.count", "H6.5", text)

    def resolve(self, table: Realm) -> None:
        area, block = claim(table, _actor(table, self))
        table.acted += (block.face,)
        number, dice = hit_number(table, area, block), self.dice
        hits = sum([die <= number for die in dice])
        rating = f"{table.box.blocks[block.face].combat[0]}{number}"
        text = f"{table.does(block.face, 'fire')} at {rating}, rolling {', '.join(map(str, dice))}"
        field.report(
            table, self.seat, f"{text} for {counted(hits, 'hit')}.", hits, dice, len(dice) * number / 6
        )
        if hits:
            table.then(Hits(area, ENEMY[self.seat], hits))


class Pass(Move, rule="H6.5", public=True, weight=0.2):
    """Does nothing with a block this round."""

    block: Annotated[Block, "with {}"]

    def resolve(self, table: Realm) -> None:
        _, block = claim(table, _actor(table, self))
        table.acted += (block.face,)
        field.report(table, self.seat, f"{table.does(block.face, 'hold')} back.")


CombatTurn = Fire | Pass | Retreat


@per_position
def _fighter(table: Realm, side: str, word: str) -> Found:
    def is_yet_to_act(_: str, block: Piece) -> bool:
        return RESERVE not in block.tags and block.face not in (NORSE, *table.acted)

    return find(table, side, word, "H6.4", table.battlefield, is_yet_to_act)


def _actor(table: Realm, move: CombatTurn) -> Found:
    found = _fighter(table, move.seat, move.block)
    if isinstance(move, Fire) and move.dice and not found.block.strength:
        return Found(
            found.area, found.block.but(strength=min(len(move.dice), 9)), found.among or (found.block,)
        )
    return found


class Round(Step[Realm, CombatTurn], tag="battle.round"):
    """Each block acts once. One that the record does not know is named by its action."""

    area: str

    def _may_act(self, table: Realm) -> list[Piece]:
        waiting = _waiting(table, self.area)
        return _next(table, waiting) + [block for block in waiting if block.face == UNKNOWN]

    def ask(self, table: Realm) -> Ask | None:
        if not (blocks := self._may_act(table)):
            return None
        seats = sorted({block.owner for block in blocks}, key=SIDES.index)
        names = listed(dict.fromkeys([table.name(block.face) for block in blocks]), "or")
        return Ask(seats, f"Fire, pass or retreat with {names}.", "H6.4")

    def run(self, table: Realm) -> None:
        table.then(NextRound(self.area))

    def candidates(self, table: Realm, seat: str) -> Iterator[CombatTurn]:
        words: list[str] = []
        for block in self._may_act(table):
            if block.owner == seat:
                words += [block.face] if block.is_known else unaccounted(table, seat)
        for face in dict.fromkeys(words):
            yield from (Fire(seat, face), Pass(seat, face))
            yield from (Retreat(seat, face, to) for to in retreat.ways_out(table, self.area, face))

    def objections(self, table: Realm, move: CombatTurn) -> Iterator[Objection]:
        block = _actor(table, move).block
        if mention(move.block).face == UNKNOWN and not isinstance(move, Retreat):
            yield privately.impossible(
                "battle.unnamed", "H6.2", "A block in battle is shown, so write its name."
            )
        elif RESERVE in block.tags:
            yield privately.impossible("battle.reserve", "H6.2", RESERVES_WAIT)
        else:
            yield from _order_objections(table, self.area, block)
            if isinstance(move, Retreat) and (move.to != UNKNOWN or not _may_go_unseen(table, block)):
                yield from move.way_objections(table, self.area, block)

    def resolve(self, table: Realm, move: CombatTurn) -> None:
        if isinstance(move, Retreat):
            self._retreat(table, move)
        else:
            move.resolve(table)
        table.then(*([Gathering(self.area)] if table.retreating else []), self)

    def goes_on_with(self, table: Realm, side: str, but: Piece | None = None) -> bool:
        """Whether this side has another block to act next."""
        others = [block for block in _waiting(table, self.area) if block != but]
        return any(block.owner == side for block in _next(table, others))

    def _retreat(self, table: Realm, move: Retreat) -> None:
        _, block = claim(table, _actor(table, move))
        text = f"{table.does(block.face, 'retreat')} from the battle."
        field.chronicle(table, move.seat, text)
        has_company = table.retreating or self.goes_on_with(table, move.seat, but=block)
        if move.to == UNKNOWN or (has_company and block.face not in (NORSE, UNKNOWN)):
            move.set_out(table, self.area, block, others_read=text)
        else:
            move.leave(table, self.area, block, others_read=text)
            staying = filter(is_plain, field.fighting(table, self.area, move.seat))
            disclose(table, move.seat, (sighting(self.area, one) for one in staying))

    def weight(self, table: Realm, move: CombatTurn) -> float:
        if not isinstance(move, Retreat):
            return move.weight(table)
        return 4.0 if _is_outmatched(table, self.area, move.seat) else 0.1


def _waiting(table: Realm, area: str) -> list[Piece]:
    blocks = [block for block in table.pieces(area) if RESERVE not in block.tags]
    if len({block.owner for block in blocks}) < 2:
        return []  # H6.9, H6.11
    acted = table.acted
    return [block for block in blocks if block.face not in acted]


def _next(table: Realm, waiting: list[Piece]) -> list[Piece]:
    """Those of the known blocks whose turn it is (H6.4)."""
    attacker, printed = table.attacker, table.box.blocks
    ranked = [
        ((printed[block.face].combat[0], block.owner == attacker), block)
        for block in waiting
        if block.face != UNKNOWN
    ]
    first = min(ranked)[0] if ranked else None
    return [block for rank, block in ranked if rank == first]


@per_position
def _order_objections(table: Realm, area: str, block: Piece) -> Iterator[Objection]:
    waiting, name = _waiting(table, area), table.name(block.face)
    if block.face in table.acted:
        yield openly.illegal("battle.again", "H6.4", f"A block acts once in a round, and {name} already did.")
    elif not block.is_known:
        yield privately.unverified(UNVERIFIED, "H6.4", "It may not have been this block's turn to act.")
    elif block not in (due := _next(table, [*waiting, block])):
        names = sentence(listed(dict.fromkeys(table.name(one.face) for one in due)))
        text = f"{names} must act before {name}: A goes before B before C, and the defender first."
        yield openly.illegal("battle.order", "H6.4", text)
    elif [one.face for one in waiting].count(UNKNOWN) > (block.face not in table.faces(area)):
        text = f"An unnamed block may have been due to act before {name}."
        yield privately.unverified(UNVERIFIED, "H6.4", text)


@per_position
def _is_outmatched(table: Realm, area: str, side: str) -> bool:
    return 2 * field.strength(table, area, side) <= field.strength(table, area, ENEMY[side])


def _may_go_unseen(table: Realm, block: Piece) -> bool:
    return block.face != NORSE and not table.deals_itself


class Gathering(Step[Realm], tag="battle.gathering"):
    """Blocks that retreat in one run of their side's turns arrive when that run ends."""

    area: str

    def run(self, table: Realm) -> None:
        for side in {block.owner for block in table.retreating}:
            if not Round(self.area).goes_on_with(table, side):
                table.then(retreat.Arrivals(side))


def hit_number(table: Realm, area: str, block: Piece) -> int:
    printed = table.box.blocks[block.face]
    if area in printed.homes and block.owner != table.attacker:
        return table.box.numbers.home_fire  # H6.6
    number = int(printed.combat[1])
    if printed.type == "infantry" and block.owner == SCOTLAND and table.schiltroms == "yes":
        english = (table.box.blocks[one.face] for one in field.fighting(table, area, ENGLAND) if one.is_known)
        return min(6, number + all(one.type != "archers" for one in english))  # H6.7
    return number

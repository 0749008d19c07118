"""The odds of a battle, from fighting it many times with nobody retreating (H6).

It is fought here with bare numbers, since the referee would be far too slow. A test compares the two.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from tablescribe.kit import Odds, Piece, listed

from .components import EDWARD, ENEMY, ENGLAND, KING, SCOTLAND, SIDES
from .movement import March, Moving
from .pieces import RESERVE
from .realm import Realm, named

TRIALS = 400
MOST_ATTACKS = 12


@dataclass(eq=False)
class _Block:
    face: str
    side: str
    steps: int
    is_reserve: bool
    is_tested: bool = False


class _Trial:
    def __init__(self, table: Realm, area: str, attacker: str, blocks: Sequence[Piece], dice: Random) -> None:
        self.table, self.area, self.attacker, self.dice = table, area, attacker, dice
        self.blocks = [_Block(one.face, one.owner, one.strength, RESERVE in one.tags) for one in blocks]
        self.lost = dict.fromkeys(SIDES, 0)

    def winner(self) -> str:
        printed = self.table.box.blocks
        for number in range(1, self.table.box.numbers.rounds + 1):
            if len({block.side for block in self.blocks}) < 2:
                break
            self._muster(number)
            waiting = [block for block in self.blocks if not block.is_reserve]
            waiting.sort(key=lambda block: (printed[block.face].combat[0], block.side == self.attacker))
            for block in waiting:
                if block.steps and not block.is_reserve and self._fire(block):
                    return block.side
        sides = {block.side for block in self.blocks}
        return ENEMY[self.attacker] if len(sides) > 1 else "".join(sides)

    def _fighting(self, side: str) -> list[_Block]:
        return [block for block in self.blocks if block.side == side and not block.is_reserve]

    def _muster(self, number: int) -> None:
        if number == 2 and not self._fighting(ENEMY[self.attacker]):  # H6.10
            self.attacker = ENEMY[self.attacker]
        for block in list(self.blocks):
            block.is_reserve = block.is_reserve and number == 1
            if block.face in self.table.box.celts and not (block.is_reserve or block.is_tested):  # H6.3
                block.is_tested = True
                if self.dice.randint(1, 6) > self.table.box.numbers.loyalty:
                    self.lost[block.side] += block.steps
                    self.blocks.remove(block)

    def _fire(self, block: _Block) -> bool:
        """Whether it has killed a king."""
        enemy, chance = ENEMY[block.side], self._hit_number(block) / 6
        for _ in range(sum(self.dice.random() < chance for _ in range(block.steps))):
            if not (targets := self._fighting(enemy)):
                break
            target = max(targets, key=lambda one: one.steps)  # H6.8
            target.steps -= 1
            self.lost[enemy] += 1
            if target.steps:
                continue
            if target.face == KING or (target.face == EDWARD and self.table.is_edward_second):
                return True
            self.blocks.remove(target)
            if target.face in self.table.box.turncoats:  # H6.12
                self.blocks.append(_Block(target.face, block.side, 1, is_reserve=True))
        return False

    def _hit_number(self, block: _Block) -> int:
        box = self.table.box
        printed = box.blocks[block.face]
        if self.area in printed.homes and block.side != self.attacker:  # H6.6
            return box.numbers.home_fire
        is_schiltrom = (
            printed.type == "infantry" and block.side == SCOTLAND and self.table.schiltroms == "yes"
        )
        bonus = is_schiltrom and all(
            box.blocks[one.face].type != "archers" for one in self._fighting(ENGLAND)
        )
        return int(printed.combat[1]) + bonus  # H6.7


def odds(deals: Sequence[Realm], seat: str, random: Random) -> Iterator[Odds]:
    """Of each battle that is still to be fought, and of each attack that the seat could add to them."""
    table = deals[0]
    for area in table.contested_areas():
        if area != table.battlefield:
            yield from _odds_in(area, f"Battle in {named(area)}", table, deals, seat, random)
    for origin, area, after in _attacks(table, seat):
        joined = [one for one in after.blocks(area, seat) if one not in table.blocks(area, seat)]
        deed = "Reinforce" if table.holds(seat, area) else "Attack"
        host = listed(table.name(one.face) for one in joined)
        title = f"{deed} {named(area)} from {named(origin)} with {host}"
        yield from _odds_in(area, title, after, deals, seat, random)


def _attacks(table: Realm, seat: str) -> list[tuple[str, str, Realm]]:
    """For each group and each enemy in its reach, the table once all of it that may has marched there."""
    if not (table.waits_on(Moving) and seat in table.state.awaited):
        return []
    marches = [one for one in March.candidates(table, seat) if table.holds(ENEMY[seat], one.path[-1])]
    steps = {block.face: block.strength for _, block in table.on_map(seat)}
    marches.sort(key=lambda one: (-steps[one.block], len(one.path), one.path))
    found: dict[tuple[str, str], Realm] = {}
    for march in (one for one in marches if one.path[0] != one.path[-1] and steps[one.block]):
        way = (march.path[0], march.path[-1])
        trial = found.get(way) or table.trial()
        if march.block in trial.faces(way[0]) and not any(march.objections(trial)):
            march.resolve(trial)
            found[way] = trial

    def edge(way: tuple[str, str]) -> float:
        ours = sum(block.strength for block in found[way].blocks(way[1], seat))
        return ours / len(table.blocks(way[1], ENEMY[seat]))

    return [(*way, found[way]) for way in sorted(found, key=edge, reverse=True)[:MOST_ATTACKS]]


def _odds_in(
    area: str, title: str, ours: Realm, deals: Sequence[Realm], seat: str, random: Random
) -> Iterator[Odds]:
    enemy = ENEMY[seat]
    attacker, *_ = ours.main_attack[area] or (ours.first_player,)
    fields = [[*ours.blocks(area, seat), *deal.blocks(area, enemy)] for deal in deals]
    fields = [blocks for blocks in fields if all(one.is_known and one.strength for one in blocks)]
    if trials := [_Trial(ours, area, attacker, blocks, random) for blocks in islice(cycle(fields), TRIALS)]:
        chance = sum(trial.winner() == seat for trial in trials) / TRIALS
        own, theirs = (sum(trial.lost[side] for trial in trials) / TRIALS for side in (seat, enemy))
        cost = f"If nobody retreats, you lose about {own:.1f} steps and {named(enemy)} {theirs:.1f}."
        yield Odds(title, chance, f"to {'take' if attacker == seat else 'hold'} {named(area)}", cost)

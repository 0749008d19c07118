"""What the opponent thinks with: the features of `outlook`, and the moves that a player would consider."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from tablescribe import kit
from tablescribe.kit import Done, Form, Move, Step

from .atlas import Atlas
from .battle import Battles, Fire, Round
from .components import EDWARD, ENEMY, ENGLAND, KING
from .events import Event, Reply, SeaMove, Victuals
from .hidden import mention
from .kings import Coronation
from .movement import March, Moving
from .outlook import Outlook
from .pillage import Looting, Suffer
from .realm import Realm
from .replacements import Building
from .retreat import ForcedRetreat, Regrouping, Retreat
from .reveals import Locate
from .winter import Disbanding

Plans = Iterable[Move | Form[Move] | Sequence[Move]]
MOST_ROUTES = 10
EVENT_WORTH = {"herald": 3.2, "pillage": 1.6, "victuals": 1.4, "truce": 0.9, "sea-move": 0.8}
"""In move points."""


class Evaluation(kit.Evaluation[Realm]):
    foreseen = (Fire,)
    _atlas: Atlas | None = None

    def features(self, table: Realm) -> dict[str, dict[str, float]]:
        outlook = self._outlook(table)
        features = {side: outlook.features(side) for side in table.seats}
        for answer in table.state.sealed:
            features[answer.seat]["card"] = _timeliness(table, answer.seat, answer.args[0])
        return features

    def is_quiet(self, table: Realm, step: Step[Realm, Any]) -> bool:
        return not isinstance(step, Locate | Reply | Coronation | Suffer | Looting)

    def plans(self, table: Realm, seat: str, legal: Iterator[Any]) -> Plans:
        stop = [Done(seat)]
        if table.waits_on(Moving):
            return [*stop, *_marches(self._outlook(table), seat, legal)]
        if table.waits_on(Round):
            return _in_battle(self._outlook(table), seat, legal)
        if table.waits_on(Regrouping):
            return [*stop, *_regroupings(table, [move for move in legal if move not in stop])]
        if table.waits_on(ForcedRetreat):
            return _of_one_block(list(legal))
        if table.waits_on(Building):
            return _in_one_area(table, [move for move in legal if move not in stop])
        if table.waits_on(Disbanding):
            return stop if table.state.question and table.state.question.optional else legal
        if table.waits_on(Battles):
            return [next(legal)]
        if any(map(table.waits_on, Event.__subclasses__())):
            return [_filled(table, one) if isinstance(one, Form) else one for one in legal]
        return legal

    def _outlook(self, table: Realm) -> Outlook:
        if (atlas := self._atlas) is None or atlas.box is not table.box:
            atlas = self._atlas = Atlas(table.box)
        return Outlook(table, atlas)


def _timeliness(table: Realm, side: str, card: str) -> float:
    """Strong cards go early, most of all England's, whose levy waits; but one is kept for the last turn."""
    held = table.hand[side].faces
    if card not in held:
        return 0.0
    held.remove(card)
    need = (1.3 if side == ENGLAND else 1.05) if table.turn == 1 else 0.95 - 0.1 * table.turn
    worth = int(card) if card.isdecimal() else EVENT_WORTH.get(card, 1.0)
    return need * worth + min(2, max([int(one) for one in held if one.isdecimal()], default=0))


def _marches(outlook: Outlook, side: str, legal: Iterable[Move]) -> Iterator[Sequence[Move]]:
    """For the most promising routes, the parties that might take each."""
    by_path: dict[tuple[str, ...], list[March]] = defaultdict(list)
    for move in legal:
        if isinstance(move, March) and move.path[0] != move.path[-1]:
            by_path[move.path].append(move)
    table, routes = outlook.table, dict[tuple[str, str], list[March]]()
    for path in sorted(by_path, key=lambda path: (-_capacity(table, path, len(by_path[path])), len(path))):
        routes.setdefault((path[0], path[-1]), by_path[path])
    promise = {ends: _promise(outlook, side, *ends) for ends in routes}
    for origin, target in sorted(routes, key=lambda ends: -promise[ends])[:MOST_ROUTES]:
        if promise[origin, target] > 0:
            yield from _parties(table, origin, target, routes[origin, target])


def _capacity(table: Realm, path: tuple[str, ...], blocks: int) -> int:
    colour = table.box.neighbours[path[-2]].get(path[-1], "green")
    return min(blocks, table.box.border_limit(colour))


def _promise(outlook: Outlook, side: str, origin: str, target: str) -> float:
    """A first glance, which only decides what is looked at properly."""
    own, enemy = outlook.hosts[side], outlook.hosts[ENEMY[side]]
    near, host = outlook.atlas.nearness(outlook.nobles[ENEMY[side]]), own[origin]
    promise = (near[target] - near[origin]) * min(host.blocks, 3) + 0.3 * min(host.blocks, 3)
    if origin in outlook.lords and host.blocks == 1:
        promise -= 1
    if target in own:
        return promise + (2.5 if target in enemy else 0.3 * (target in outlook.lords))
    if target in enemy:
        odds = min(2.2, host.power / enemy[target].power)
        return promise + 2 * (odds - 1) + enemy[target].nobles + (target in outlook.lords)
    if target in outlook.lords:
        return promise + (1.5 if outlook.lords[target] == side else 2.5)
    return promise + 0.2 * outlook.table.box.limit(target, side)


def _parties(table: Realm, origin: str, target: str, moves: Sequence[Any]) -> Iterable[Sequence[Move]]:
    """The whole group, all but a guard, and one block alone."""
    strength = {block.face: block.strength for block in table.pieces(origin)}

    def fitness(move: Any) -> float:
        printed = table.box.blocks.get(move.block)
        if printed is None:
            return 0
        ties = 9 * ((target in printed.homes) - (origin in printed.homes)) - 2 * (printed.type == "noble")
        return strength[move.block] * int(printed.combat[1]) + ties

    party = tuple(sorted(moves, key=fitness, reverse=True))
    is_attack = table.holds(ENEMY[moves[0].seat], target)
    homebound = [move for move in party if target in _homes(table, move.block)]
    scout = homebound or [move for move in party if not _homes(table, move.block)][-1:] or party[:1]
    return filter(None, dict.fromkeys((party, party[:-1], party[:2] if is_attack else tuple(scout))))


def _homes(table: Realm, face: str) -> tuple[str, ...]:
    return table.box.blocks[face].homes if face in table.box.blocks else ()


def _regroupings(table: Realm, moves: Sequence[Any]) -> Iterator[Sequence[Move]]:
    area = str(table.stack[-1].args["area"])
    for target in dict.fromkeys(move.to for move in moves):
        yield from _parties(table, area, target, [move for move in moves if move.to == target])


def _in_battle(outlook: Outlook, side: str, legal: Iterator[Move]) -> Iterator[Move]:
    """A block fires, unless the battle is going badly enough to think of leaving."""
    yield (first := next(legal))
    table = outlook.table
    fate, host = outlook.fate(table.battlefield, side), outlook.hosts[side].get(table.battlefield)
    is_royal = host is not None and not host.faces.isdisjoint((KING, EDWARD))
    if isinstance(first, Fire) and (fate.wiped > (0.005 if is_royal else 0.1) or fate.holds < 0.25):
        yield from (move for move in legal if isinstance(move, Retreat))


def _of_one_block(moves: Sequence[Any]) -> list[Move]:
    return [move for move in moves if move.block == moves[0].block]


def _in_one_area(table: Realm, moves: Sequence[Any]) -> list[Move]:
    """Points are spent where they are raised, so each area is a choice by itself."""
    areas = [
        getattr(move, "area", "") or mention(move.block).area or table.area_of(move.block) for move in moves
    ]
    return [move for move, area in zip(moves, areas, strict=True) if area == areas[0]]


def _filled(table: Realm, form: Form[SeaMove | Victuals]) -> Move:
    """With as many blocks as it takes, and the hardest hitters first."""
    (pick,), blocks = form.picks, table.box.blocks
    best = sorted(pick.among, key=lambda face: blocks[face].combat[1] if face in blocks else "", reverse=True)
    return replace(form.move, blocks=tuple(sorted(best[: pick.most])))


EVALUATION = Evaluation()

"""What the opponent thinks with: how each Earl stands, and the moves to consider."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from math import exp, log
from typing import Any

from tablescribe import kit
from tablescribe.kit import Done, Form, Move, Step

from .attack import Attack, AttackTowers
from .battle import Casualties, ChurchDecides, Defend, Field, Lose
from .battlefield import Battlefield
from .church import Monastery, church_controller
from .components import FIGHTERS
from .earldom import Attaching, Land, MarketTown, Tower
from .elimination import Concede
from .forces import Muster, fighting_strength
from .hand import End
from .plunder import FellTowers
from .realm import ATTACKING
from .sequence import NewRound, NextTurn, Turn
from .setup import BuildDecks, Deck
from .standing import IN_HAND, Standing
from .winchester import RealmWithCity

DECK = (
    "allies:1 banner:2 castle:2 cathedral:1 champion:3 land:5 market-town:1 mercenary:5 prince:2 treachery:2"
)


class Evaluation(kit.Evaluation[RealmWithCity]):
    foreseen = (End,)

    def features(self, table: RealmWithCity) -> dict[str, dict[str, float]]:
        earls = {seat: Standing(table, seat) for seat in table.living}
        order = table.clockwise_from(
            table.turn if table.turn in table.seats else table.starter or table.seats[0]
        )
        church, cubes = church_controller(table), sum(table.cubes[seat] for seat in earls) or 1
        horde = sum(fighting_strength(table, face) for face in table.horde.faces)
        features = {}
        for seat, earl in earls.items():
            rivals = [other for other in earls.values() if other is not earl]
            turns = earl.turns(any(other.properties["cathedral"] for other in rivals))
            say = table.cubes[seat] / cubes
            features[seat] = {
                "deck": log(1.5 + turns + order.index(seat) / len(order)),
                "fiefs": log(len(earl.fiefs) or 0.1),
                "army": earl.army,
                "reserves": earl.reserves,
                "lands": earl.capacity**0.85,
                "towers": earl.towers**0.9,
                "hand": earl.hand_worth,
                "siege": _danger(earl, rivals, horde, 1 - say) * (1.0 if seat == table.turn else 0.7),
                "treachery": earl.betrayable,
                "heir": min(1, earl.lords["prince"]),
                "vassals": earl.lords["vassal"],
                "church": (seat == church)
                + 0.3 * min(1, earl.properties["church"] + earl.properties["cathedral"]),
                "crown": 0.5 * len(table.claims[seat]) + table.crown[seat],
                "vikings": say * (horde or 0.4 * len(table.timer)),
                "winchester": table.control[seat] + 0.25 * table.influence[seat],
            }
        return features

    def is_quiet(self, table: RealmWithCity, step: Step[RealmWithCity, Any]) -> bool:
        return isinstance(step, Turn | NextTurn | NewRound) or not table.round

    def plans(self, table: RealmWithCity, seat: str, legal: Iterator[Any]) -> Iterable[Move | Form[Move]]:
        if table.waits_on(Turn):
            return _in_turn(table, seat, legal)
        if table.waits_on(Defend):
            return _defences(table, seat)
        if table.waits_on(BuildDecks):
            return [Deck(seat, tuple(DECK.split()))]
        if table.waits_on(FellTowers):
            return [next(legal)]
        if table.waits_on(Casualties):
            return sorted(legal, key=lambda one: _dearness(one) if isinstance(one, Lose) else 99)
        if table.waits_on(ChurchDecides):
            battle = Battlefield(table)
            own = {battle.attacker: "attacker-wins", battle.defender: "defender-wins"}.get(seat, "normal")
            return sorted(legal, key=lambda one: one.result != own)
        return legal


def _danger(earl: Standing, rivals: Iterable[Standing], horde: float, against: float) -> float:
    """The chance that a siege would take a Fief, which counts for most when it is the last."""

    def falls(force: float) -> float:
        return 1 / (1 + exp(min(50, 0.9 * (earl.force + earl.towers + earl.walls - 0.5 - force))))

    spared = 1 - falls(max((rival.force for rival in rivals), default=0.0))
    return (1 - spared * (1 - against * falls(horde) * bool(horde))) * (1.0 if len(earl.fiefs) < 2 else 0.55)


def _in_turn(table: RealmWithCity, seat: str, legal: Iterable[Any]) -> Iterator[Move]:
    yield End(seat)
    placed, towers = set[tuple[str, int]](), []
    for one in legal:
        if isinstance(one, Form):
            if isinstance(one.move, Attack):
                yield from _attacks(table, one.move)
        elif isinstance(one, Tower):
            towers.append(one)
        elif isinstance(one, Attaching) and not isinstance(one, Land | MarketTown):
            if (one.verb, 0) not in placed:  # One Fief is as good as another.
                placed.add((one.verb, 0))
                yield one
        elif not isinstance(one, Attack | Concede | End | Monastery):
            yield one
    yield from sorted(towers, key=lambda tower: IN_HAND.get(tower.faces[0], 0.0))[:3]


def _hosts(table: RealmWithCity, seat: str, target: str = "") -> Iterator[tuple[tuple[str, ...], int]]:
    """All that is on the table, and then that with each further fighter from hand, with their strengths."""
    host = Muster(table, seat, target).everything
    fighters = sorted(
        (face for face in table.hand[seat].faces if face in FIGHTERS),
        key=lambda face: -table.box.strength[face],
    )
    for count in range(not host, len(fighters) + 1):
        words = (*host, *fighters[:count])
        yield words, sum([table.box.strength[_face(word)] for word in words])


def _face(word: str) -> str:
    return "mercenary" if "mercenary" in word and ":" not in word else word.rpartition(":")[2]


def _attacks(table: RealmWithCity, attack: Attack) -> Iterator[Attack]:
    """Those that might get through: the least force that should, and the most that there is."""
    enemy = Standing(table, attack.defender)
    needed = enemy.army + (0 if isinstance(attack, AttackTowers) else enemy.towers + (attack.verb == "siege"))
    enough = [words for words, strength in _hosts(table, attack.seat) if strength > needed]
    return (replace(attack, forces=words) for words in dict.fromkeys(enough[:1] + enough[-1:]))


def _defences(table: RealmWithCity, seat: str) -> list[Move]:
    """First the least that saves the target; or nothing, if it is safe as it is."""
    battle = Battlefield(table)
    needed = table.battle_strength[ATTACKING] - (0 if battle.aim == "attack" else len(table.towers[seat]))
    if battle.aim == "siege":
        needed -= table.box.strength[table.stronghold(battle.target).face] - 1
    hosts = sorted(_hosts(table, seat, battle.target), key=lambda host: max(0, needed - host[1]))
    fields = [Field(seat, words) for words, _ in hosts]
    return [*fields, Done(seat)] if needed > 0 else [Done(seat), *fields]


def _dearness(casualties: Lose) -> float:
    """Cards from hand are spent anyway, and soldiers are cheaper than those who lead them."""
    return sum(0 if word in FIGHTERS else 1 if _face(word) not in FIGHTERS else 3 for word in casualties.lost)


EVALUATION = Evaluation()

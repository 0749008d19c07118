"""What the opponent thinks with: how each Earl stands, and the moves to consider."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import exp, log
from typing import Any

from tablescribe import kit
from tablescribe.kit import Done, Form, Move, Step

from .attack import Attack, AttackTowers
from .banners import Bequeath
from .battle import Casualties, ChurchDecides, Defend, Field, Lose
from .battlefield import Battlefield
from .church import Monastery, church_controller
from .components import FIGHTERS
from .earldom import Cathedral, Church, Tower
from .elimination import Concede
from .forces import Muster, fighting_strength
from .hand import End
from .plunder import FellTowers
from .realm import ATTACKING
from .sequence import NewRound, NextTurn, Turn
from .setup import BuildDecks, Deck
from .standing import IN_HAND, Standing
from .winchester import RealmWithCity

DECK = "allies banner:2 castle:2 cathedral champion:3 land:5 market-town mercenary:5 prince:2 treachery:2"
"""If the edition does not allow it, the opponent takes one that is offered."""


class Evaluation(kit.Evaluation[RealmWithCity]):
    foreseen = (End,)

    def features(self, table: RealmWithCity) -> dict[str, dict[str, float]]:
        earls = {seat: Standing(table, seat) for seat in table.living}
        return {
            seat: _features(table, earl, [earls[one] for one in table.rivals(seat)])
            for seat, earl in earls.items()
        }

    def is_quiet(self, table: RealmWithCity, step: Step[RealmWithCity, Any]) -> bool:
        return isinstance(step, Turn | NextTurn | NewRound) or not table.round

    def plans(self, table: RealmWithCity, seat: str, legal: Iterator[Any]) -> Iterable[Move | Form[Move]]:
        if table.waits_on(Turn):
            return _in_turn(table, seat, list(legal))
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


def _features(table: RealmWithCity, earl: Standing, rivals: Sequence[Standing]) -> dict[str, float]:
    seat, horde = earl.seat, sum(fighting_strength(table, face) for face in table.horde.faces)
    say = table.cubes[seat] / (sum(table.cubes[one] for one in table.living) or 1)
    has_a_church = bool(earl.properties["church"] or earl.properties["cathedral"])
    return {
        "deck": log(_lifetime(table, earl, rivals)),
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
        "church": (seat == church_controller(table)) + 0.3 if has_a_church else 0.0,
        "crown": 0.5 * len(table.claims[seat]) + table.crown[seat],
        "vikings": say * (horde or 0.4 * len(table.timer)),
        "winchester": table.control[seat] + 0.25 * table.influence[seat],
    }


def _lifetime(table: RealmWithCity, earl: Standing, rivals: Iterable[Standing]) -> float:
    """O15.2, in rounds and a little more. Of Earls with equal decks, whoever draws first goes out first."""
    if not table.deck[earl.seat] and table.waits_on(Turn(earl.seat, acted=True)):
        return 0.1
    order = table.clockwise_from(table.turn if table.turn in table.seats else table.starter or earl.seat)
    needs_a_church = any(rival.properties["cathedral"] for rival in rivals)
    return 1.5 + earl.turns(needs_a_church) + order.index(earl.seat) / len(order)


def _danger(earl: Standing, rivals: Iterable[Standing], horde: float, against: float) -> float:
    """The chance that a siege would take a Fief, which counts for most when it is the last."""

    def falls(force: float) -> float:
        return 1 / (1 + exp(min(50, 0.9 * (earl.force + earl.towers + earl.walls - 0.5 - force))))

    spared = 1 - falls(max((rival.force for rival in rivals), default=0.0))
    return (1 - spared * (1 - against * falls(horde) * bool(horde))) * (1.0 if len(earl.fiefs) < 2 else 0.55)


def _in_turn(table: RealmWithCity, seat: str, legal: Sequence[Any]) -> list[Move]:
    forms = (one.move for one in legal if isinstance(one, Form))
    attacks = [one for aim in forms if isinstance(aim, Attack) for one in _attacks(table, aim)]
    if not table.deck[seat]:  # To end the turn is to go out.
        return [*(one for one in legal if isinstance(one, Bequeath)), *attacks] or [End(seat)]
    towers = sorted((one for one in legal if isinstance(one, Tower)), key=lambda one: IN_HAND[one.faces[0]])
    # For a Church, one Fief is as good as another.
    churches = {one.verb: one for one in reversed(legal) if isinstance(one, Church | Cathedral)}
    seen_to = (Form, Attack, Tower, Church, Cathedral, End, Concede, Monastery)
    others = (one for one in legal if not isinstance(one, seen_to))
    return [End(seat), *others, *attacks, *churches.values(), *towers[:3]]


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

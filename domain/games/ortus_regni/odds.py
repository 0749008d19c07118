"""The odds of a battle, over every Battle card that may come up (O7)."""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean

from tablescribe.kit import Odds, title

from . import hidden
from .attack import AttackTowers, Raid, Siege, too_early
from .battle import Defend
from .battlefield import Battlefield
from .church import church_controller
from .components import BATTLE, BATTLE_RESULTS
from .forces import Muster
from .names import full_id, place_name
from .realm import ATTACKING, Realm
from .sequence import Turn

_AIMS = {
    Raid: ("Raid", "to destroy a Property"),
    Siege: ("Besiege", "to capture it"),
    AttackTowers: ("Attack", "to bring a Tower down"),
}


def odds(deals: Sequence[Realm], seat: str, random: Random) -> Iterator[Odds]:
    table = deals[0]
    if seat not in table.state.awaited:
        return
    if table.waits_on(Defend):
        yield from _defences(table, seat)
    elif table.waits_on(Turn(seat, acted=False)) and not any(too_early(table)):
        yield from _attacks(deals, seat)


def _defences(table: Realm, seat: str) -> Iterator[Odds]:
    battle, attack = Battlefield(table), table.battle_strength[ATTACKING]
    for strength in sorted({0, Muster(table, seat, battle.target).strength}, reverse=True):
        harm = _chance_of_harm(table, seat, battle.aim, battle.target, attack, strength)
        deed = (
            f"Defend with all that you can field, a strength of {strength}" if strength else "Field nothing"
        )
        meaning = f"that {place_name(battle.target)} comes to no harm"
        yield Odds(deed, 1 - harm, meaning, f"The attack has a strength of {attack}.")


def _attacks(deals: Sequence[Realm], seat: str) -> Iterator[Odds]:
    table = deals[0]
    attack = Muster(table, seat).strength
    for kind, (deed, meaning) in _AIMS.items() if attack else ():
        for rival, word in kind.aims(table, seat):
            target = full_id(word, rival)
            met = [(deal, Muster(deal, rival, target).strength) for deal in deals]
            harm = fmean(_chance_of_harm(deal, rival, kind.verb, target, attack, one) for deal, one in met)
            theirs = fmean(strength for _, strength in met)
            detail = (
                f"If both field all that they can: your {attack} against {title(rival)}'s {theirs:.0f} or so."
            )
            yield Odds(f"{deed} {place_name(target)}", harm, meaning, detail)


def _chance_of_harm(table: Realm, defender: str, aim: str, target: str, attack: int, defence: int) -> float:
    """Only a defence that wins outright changes what gets through, and no defence draws no card."""
    strength = table.box.strength
    if aim == AttackTowers.verb:
        needed = strength["tower"]
    else:
        cards = table.properties(target) if aim == Raid.verb else [table.stronghold(target)]
        weakest = min((strength[card.face] for card in cards), default=attack + 1)
        needed = len(table.towers[defender]) * strength["tower"] + max(weakest, 1)
    if attack - defence < needed:
        return 0
    if not defence:
        return 1
    is_church_theirs = church_controller(table) == defender
    faces = next(draw for draw in hidden.table_draws(table, BATTLE, 1, "O7.2") if draw.count).candidates
    return 1 - fmean(
        face == "defender-wins" if face in BATTLE_RESULTS else is_church_theirs for face in faces
    )

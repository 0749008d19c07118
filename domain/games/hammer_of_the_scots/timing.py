"""Which rule a move breaks when it answers nothing that the game is asking."""

from tablescribe.kit import Move, Objection, openly, privately

from .battle import RESERVES_WAIT, Battle, CombatTurn, Fire, Loyalty, Pass
from .cards import Play
from .casualties import Hit
from .components import EDWARD, ENGLAND, EVENTS, KING, MORAY, WALLACE
from .hidden import mention
from .homecoming import Quarter, why_edward_cannot_winter
from .kings import Crown
from .movement import March
from .pieces import RESERVE
from .pillage import Loot
from .realm import Realm, named
from .replacements import Build, Levy, Recruit
from .retreat import Regroup
from .sequence import is_last_turn, is_winter
from .winter import Disband

Reason = tuple[str, str]
"""A rule, and what it says."""

_WINTER_RULES = {
    "bruce": "H9.3",
    "comyn": "H9.3",
    MORAY: "H9.4",
    KING: "H9.5",
    EDWARD: "H9.6",
    WALLACE: "H9.9",
}
_UNTIMELY: dict[type[Move], Reason] = {
    Battle: ("H6.1", "Player 1 picks a contested area, once both sides have moved."),
    Hit: ("H6.8", "A hit is written only when blocks tie for strongest, or under Pillage."),
    Loyalty: ("H6.3", "A Celtic block rolls once in a battle, when it is revealed."),
    Regroup: ("H7.6", "Only the winner regroups, straight after the battle."),
    Loot: ("H4.2", "Pillagers regain one step for each that the enemy lost."),
    Crown: ("H12.2", "Scotland crowns a king in place of an event of its own."),
    Levy: ("H10.5", "The levy follows England's replacements, unless Edward winters in Scotland."),
    Recruit: ("H10.2", "Points are spent in winter, by Scotland first."),
    Build: ("H10.2", "Points are spent in winter, by Scotland first."),
}
_DUTIES = ("H3.1", "H4.2", "H6.3", "H6.8", "H7.5", "H8.1", "H9.3", "H9.8", "H9.10", "H10.5")
"""Rules whose question, when it must be answered, is broken by a line that passes it by."""


def out_of_turn(table: Realm, move: Move) -> Objection | None:
    asked = table.state.question
    assert asked is not None
    reason = _too_late(table, move, asked.rule)
    if reason is None and not asked.optional and asked.rule in _DUTIES and not isinstance(move, Quarter):
        reason = asked.rule, f"`{move.seat} {move.verb}` answers nothing now."
    reason = reason or _why_not(table, move, asked.rule)
    # Whether a block is a reserve is its owner's secret.
    return reason and (privately if reason[0] == "H6.2" else openly).untimely(table, *reason)


def _too_late(table: Realm, move: Move, asked_under: str) -> Reason | None:
    """One more of something that has just ended. That says more than whatever is asked next."""
    year_is_over = is_winter(table) or (asked_under != "H3.1" and is_last_turn(table))
    if (isinstance(move, Play) and year_is_over) or (isinstance(move, March) and is_winter(table)):
        return "H2.3", "Winter follows the year's last card, or a turn in which both sides play events."
    if isinstance(move, Fire | Pass) and asked_under == "H7.5":
        return "H6.11", "The last round is over, and only the attacker's retreat is left."
    if isinstance(move, Battle | Hit | Regroup | Loot | Levy) and asked_under == "H3.1":
        return _UNTIMELY[type(move)]
    if isinstance(move, Disband) and not year_is_over and asked_under not in ("H4.2", "H6.8"):
        text = "Before winter only England disbands: one block, after a turn in which Scots hold England."
        return "H8.1", text
    return None


def _why_not(table: Realm, move: Move, asked_under: str) -> Reason | None:
    who, card = named(move.seat), table.card[move.seat]
    if isinstance(move, Battle) and table.initiative not in ("", move.seat):
        first = table.initiative
        return "H6.1", f"{named(first)} is Player 1 this turn, so it picks: `{first} battle {move.area}`."
    if isinstance(move, CombatTurn):
        return _why_not_in_battle(table, move, asked_under)
    if isinstance(move, Quarter):
        return _why_not_winter(table, mention(move.block).face, move.seat)
    if isinstance(move, Disband) and is_winter(table):
        rule = "H9.8" if move.seat == ENGLAND else "H9.10"
        return rule, "England disbands, then Scotland, and then points are spent."
    if isinstance(move, Recruit) and move.seat == ENGLAND:
        return "H10.4", "England never draws blocks with its points."
    if isinstance(move, Regroup) and asked_under == "H6.4":
        return "H7.6", "The battle is not over."
    if move.verb in EVENTS and card != move.verb:
        return "H3.3", f"{who} has not played {named(move.verb)} this turn."
    if isinstance(move, March) and card in EVENTS:
        return "H3.3", f"{who} played an event, which gives no move points."
    if (isinstance(move, March) or move.verb in EVENTS) and card:
        if move.seat == table.first_player or asked_under.startswith(("H6", "H7")):
            return "H2.2", f"It is not {who}'s turn to use its card."
        return "H3.2", f"{named(table.first_player)} goes first."
    return _UNTIMELY.get(type(move))


def _why_not_in_battle(table: Realm, move: CombatTurn, asked_under: str) -> Reason:
    if not table.battlefield:
        return (
            ("H6.11", "The battle is over.")
            if asked_under == "H7.6"
            else ("H6.1", "No battle is being fought.")
        )
    face = mention(move.block).face
    if any(one.face == face and RESERVE in one.tags for one in table.blocks(table.battlefield, move.seat)):
        return "H6.2", RESERVES_WAIT
    return "H6.4", "Each block acts once in a round: A before B before C, and the defender first."


def _why_not_winter(table: Realm, face: str, side: str) -> Reason:
    if face == EDWARD and (why := why_edward_cannot_winter(table)):
        return "H9.6", why
    if face in _WINTER_RULES:
        return _WINTER_RULES[face], f"There is no choice to make for {table.name(face)} at this point."
    return "H9.1" if side == ENGLAND else "H9.2", f"Winter gives {table.name(face)} no choice of where to go."

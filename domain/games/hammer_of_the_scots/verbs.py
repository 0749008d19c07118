"""The lines of the notation, and why one that answers nothing is out of turn."""

import re

from tablescribe.kit import OUT_OF_TURN, Action, Objection, Verb, Words, listed

from .battle import ACTIONS
from .components import EDWARD, ENGLAND, EVENTS, KING, MORAY, POOL, WALLACE, Box
from .hidden import mention
from .homecoming import why_edward_cannot_winter
from .realm import RESERVE, Realm, impossible, named
from .sequence import is_last_turn, is_winter

_BLOCK = "BLOCK|HIDDEN"

VERBS = (
    Verb("levy", "BLOCK|?...", "H10.5", "Draws English blocks into England.", chance=True),
    Verb("deal", "SEAT CARD|?...", "H2.1", "Deals a hand.", chance=True),
    Verb("play", "CARD|?", "H3.1", "Plays a card face down."),
    Verb("herald", "BLOCK = DIE", "H4.1", "Tries to win over an enemy noble.", public=True),
    Verb("pillage", "AREA AREA", "H4.2", "Pillages the second area from the first.", public=True),
    Verb("loot", _BLOCK, "H4.2", "Regains one step after pillaging."),
    Verb("sea-move", f"AREA {_BLOCK}...", "H4.3", "Ships blocks to a friendly coastal area."),
    Verb("truce", "", "H4.4", "Calls the Truce.", public=True),
    Verb("victuals", f"AREA {_BLOCK}...", "H4.5", "Adds a step to a block each time it is named."),
    Verb("crown", "bruce|comyn|balliol", "H12.2", "Crowns a king in place of an event.", public=True),
    Verb("move", f"{_BLOCK} AREA AREA...", "H5.1", "Moves one block along its whole path."),
    Verb("battle", "AREA", "H6.1", "Picks the next battle.", public=True),
    Verb("loyalty", "BLOCK DIE", "H6.3", "Rolls for a Celtic block.", public=True, chance=True),
    Verb("fire", f"{_BLOCK} = DIE...", "H6.5", "Fires, with one die for each step.", public=True),
    Verb("pass", _BLOCK, "H6.5", "Does nothing with a block this round.", public=True),
    Verb("retreat", f"{_BLOCK} AREA", "H7.1", "Retreats a block from the battle."),
    Verb("hit", _BLOCK, "H6.8", "Takes a hit on a block.", public=True),
    Verb("regroup", f"{_BLOCK} AREA", "H7.6", "Moves a block of the winner after a battle."),
    Verb("disband", _BLOCK, "H9.8", "Sends a block to the pool, for a raid or in winter."),
    Verb("winter", f"{_BLOCK} AREA|pool", "H9.3", "Says where a noble or leader winters.", public=True),
    Verb("build", _BLOCK, "H10.2", "Spends a replacement point on one step."),
    Verb("recruit", "AREA = BLOCK|?", "H10.3", "Spends a replacement point on a draw from the pool."),
    Verb("reveal", f"{_BLOCK}...", "H6.2", "Names blocks that were unknown.", public=True, aside=True),
    Verb("keep", "AREA COUNT", "H9.7", "Says how many blocks stay when unknown knights leave.", public=True),
)


def vocabulary(box: Box) -> dict[str, Words]:
    faces, places = "|".join(box.blocks), "|".join((*box.areas, POOL))
    return {
        "AREA": box.areas.keys(),
        "BLOCK": box.blocks.keys(),
        "HIDDEN": re.compile(rf"(\?|{faces})(@({places}))?(:[1-9])?"),
        "CARD": box.cards.keys(),
        "COUNT": re.compile("[0-9]{1,2}"),
        "DIE": frozenset("123456"),
    }


_WINTER_RULES = {
    MORAY: "H9.4",
    KING: "H9.5",
    EDWARD: "H9.6",
    WALLACE: "H9.9",
    "bruce": "H9.3",
    "comyn": "H9.3",
}
_UNTIMELY = {
    "battle": ("H6.1", "Player 1 picks a contested area, once both sides have moved."),
    "hit": ("H6.8", "A hit is written only when blocks tie for strongest, or under Pillage."),
    "loyalty": ("H6.3", "A Celtic block rolls once in a battle, when it is revealed."),
    "regroup": ("H7.6", "Only the winner regroups, straight after the battle."),
    "loot": ("H4.2", "Pillagers regain one step for each that the enemy lost."),
    "crown": ("H12.2", "Scotland crowns a king in place of an event of its own."),
    "levy": ("H10.5", "The levy follows England's replacements, unless Edward winters in Scotland."),
    "recruit": ("H10.2", "Points are spent in winter, by Scotland first."),
    "build": ("H10.2", "Points are spent in winter, by Scotland first."),
}
_DUTIES = ("H3.1", "H4.2", "H6.3", "H6.8", "H7.5", "H8.1", "H9.3", "H9.8", "H9.10", "H10.5")
"""Rules whose question, when it must be answered, is broken by a line that passes it by."""


def out_of_turn(table: Realm, action: Action) -> Objection | None:
    asked = table.state.question
    assert asked is not None
    reason = _too_late(table, action, asked.rule)
    if reason is None and not asked.optional and asked.rule in _DUTIES and action.verb != "winter":
        reason = asked.rule, f"`{action.seat} {action.verb}` answers nothing now."
    reason = reason or _why_not(table, action, asked.rule)
    if reason is None:
        return None
    waiting = f"The game waits for {listed(table.state.awaited)}: {asked.prompt}"
    # Whether a block is a reserve is its owner's secret.
    return impossible(OUT_OF_TURN, reason[0], f"{reason[1]} {waiting}", public=reason[0] != "H6.2")


def _too_late(table: Realm, action: Action, asked_under: str) -> tuple[str, str] | None:
    """One more of something that has just ended. That says more than whatever is asked next."""
    verb, year_is_over = action.verb, is_winter(table) or (asked_under != "H3.1" and is_last_turn(table))
    if (verb == "play" and year_is_over) or (verb == "move" and is_winter(table)):
        return "H2.3", "Winter follows the year's last card, or a turn in which both sides play events."
    if verb in ("fire", "pass") and asked_under == "H7.5":
        return "H6.11", "The last round is over, and only the attacker's retreat is left."
    if asked_under == "H3.1" and verb in ("battle", "hit", "regroup", "loot", "levy"):
        return _UNTIMELY[verb]
    if verb == "disband" and not year_is_over and asked_under not in ("H4.2", "H6.8"):
        return (
            "H8.1",
            "Before winter only England disbands: one block, after a turn in which Scots hold England.",
        )
    return None


def _why_not(table: Realm, action: Action, asked_under: str) -> tuple[str, str] | None:
    verb, who = action.verb, named(action.seat)
    card = table.word(f"turn.card.{action.seat}")
    if verb in ACTIONS:
        return _why_not_in_battle(table, action)
    if verb == "winter":
        return _why_not_winter(table, mention(action.args[0]).face, action.seat)
    if verb == "disband" and is_winter(table):
        rule = "H9.8" if action.seat == ENGLAND else "H9.10"
        return rule, "England disbands, then Scotland, and then points are spent."
    if verb == "recruit" and action.seat == ENGLAND:
        return "H10.4", "England never draws blocks with its points."
    if verb == "regroup" and asked_under == "H6.4":
        return "H7.6", "The battle is not over."
    if verb in EVENTS and card != verb:
        return "H3.3", f"{who} has not played {named(verb)} this turn."
    if verb == "move" and card in EVENTS:
        return "H3.3", f"{who} played an event, which gives no move points."
    if (verb == "move" or verb in EVENTS) and card:
        if action.seat == table.first_player or asked_under.startswith(("H6", "H7")):
            return "H2.2", f"It is not {who}'s turn to use its card."
        return "H3.2", f"{named(table.first_player)} goes first."
    return _UNTIMELY.get(verb)


def _why_not_in_battle(table: Realm, action: Action) -> tuple[str, str]:
    area, face = table.word("battle.area"), mention(action.args[0]).face
    if not area:
        if table.state.question and table.state.question.rule == "H7.6":
            return "H6.11", "The battle is over."
        return "H6.1", "No battle is being fought."
    if any(block.face == face and RESERVE in block.tags for block in table.blocks(area, action.seat)):
        return "H6.2", "A reserve cannot act until it joins, in the next round."
    return "H6.4", "Each block acts once in a round: A before B before C, and the defender first."


def _why_not_winter(table: Realm, face: str, side: str) -> tuple[str, str]:
    if face == EDWARD and (why := why_edward_cannot_winter(table)):
        return "H9.6", why
    if face in _WINTER_RULES:
        return _WINTER_RULES[face], f"There is no choice to make for {table.name(face)} at this point."
    return "H9.1" if side == ENGLAND else "H9.2", f"Winter gives {table.name(face)} no choice of where to go."

"""Whose line it is, and what to say of one that answers nothing."""

from typing import Any

from msgspec.structs import replace

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.moves import Move
from tablescribe.domain.kit.objections import openly
from tablescribe.domain.kit.shortcuts import Shortcut, Standings
from tablescribe.domain.table.actions import CHANCE, OUT_OF_TURN, UNKNOWN, Action, Objection, Refused
from tablescribe.domain.table.position import Table
from tablescribe.domain.wording import listed, title


def seated(action: Action, table: Table) -> Action:
    """A move that names no seat is by whoever is asked."""
    if action.seat != UNKNOWN:
        return action
    if len(table.awaited) != 1 or table.awaited == (CHANCE,):
        why = "The game is over." if table.result else "Begin this line with the seat that moves."
        raise Refused(Objection(OUT_OF_TURN, "", why, impossible=True, public=True))
    return replace(action, seat=table.awaited[0])


def out_of_turn(game: AnyGame, draft: Draft[Any], reached: Table, move: Move) -> Objection:
    """`reached` is the table once every question that may be passed by has been."""
    start = draft.state
    if start.question is None:
        rule = game.ending_rule(draft)
        return Objection("game.over", rule, "The game is over.", impossible=True, public=True)
    if isinstance(move, Shortcut):
        text = f"`{move.seat} {move.verb}` gives an outcome at a real table, when there is one to give."
        return openly.untimely(draft, move.rule, text)
    if not draft.waits_on(Standings) and (objection := game.out_of_turn(draft, move)):
        return replace(objection, impossible=True)
    asked = start.question
    text = f"`{move.seat} {move.verb}` answers nothing now. "
    text += f"The game waits for {listed(map(title, start.awaited))}: {asked.prompt}"
    if reached.question and reached.question != asked:
        text += f" After that: {reached.question.prompt}"
    return Objection(OUT_OF_TURN, (reached.question or asked).rule, text, impossible=True, public=True)

"""The rule that a line breaks when it answers nothing that the game is asking."""

from tablescribe.kit import CHANCE, Done, Move, Objection, Step, Unasked, openly, title

from . import banners, battle, joust, politics, setup, spoils, struggle, vikings
from .armies import Garrison
from .attack import Attack
from .components import VIKINGS
from .damage import NOT_MID_ACTION
from .earldom import Palace, Tower
from .elimination import Concede
from .hand import End
from .optional_rules import Mulligan
from .plunder import Destroy, DestroyTowers
from .ransom import Ransom
from .realm import Realm, VariantAction
from .sequence import Turn

_OWN_TURN = "only in the Earl's own turn, and not while an Action is being resolved"
_RULES = {**NOT_MID_ACTION, spoils.Attach: "O4.2"}
_WHEN: dict[type, str] = {
    **dict.fromkeys((setup.Deck, setup.UnseenDeck), "Each Earl builds one deck, before the deal."),
    setup.Deal: "Hands are dealt once, when every deck is built.",
    setup.Start: "The starting cube is drawn once, after the deal.",
    Mulligan: "Each Earl may redraw once, in turn order, before the first turn.",
    Tower: f"Towers are laid {_OWN_TURN}.",
    Garrison: f"Garrisons are placed {_OWN_TURN}.",
    Concede: f"Conceding is allowed {_OWN_TURN}.",
    battle.Field: "Only the defender fields forces, once, straight after the attack.",
    battle.Battle: "One Battle card is drawn, and only if the defender fields something.",
    battle.Decide: "Only the Earl who controls the Church decides, and only on Church Decides.",
    Ransom: "A ransom is paid after a battle, by an Earl with a captured Lord and a Property.",
    struggle.Allies: "Allies is no Action: only the target of a Treachery or Intrigue plays it, once.",
    struggle.Commit: "After Allies the sides take turns to commit Vassal Lords, aggressor first.",
    politics.Discard: "Cards are discarded at random only when Treachery strikes a hand.",
    joust.Ante: "Antes are made clockwise from the caller of a Joust, by those who can.",
    joust.DealJoust: "Joust cards are dealt once every entrant has made an ante.",
    joust.Add: "Each entrant of a Joust may add one card, in order, after the deal.",
    joust.Tilt: "The Tilting cards are turned once every entrant has been dealt cards.",
    joust.Show: "Cards are shown after the Tilting cards, and only if they were written `?`.",
    spoils.Attach: "A Property stays where it is. One just gained is placed only among several Fiefs.",
    banners.Give: "Each other Earl with an Army card gives one, once, when a King is crowned.",
    vikings.Horde: "A horde comes with the last black marker, and grows on each later Viking turn.",
    vikings.Cube: "A cube is drawn at the end of a round, while there is a horde.",
}


class StrayLosses(Step[Realm, battle.Lose | Destroy]):
    """The battle has already been worked out with the edition's strengths, so this only keeps the line."""

    def resolve(self, table: Realm, move: Move) -> None:
        table.tell(f"{title(move.seat)} names losses that are not due, and the position stays as it was.")


def unasked(table: Realm, move: Move) -> Unasked | None:
    """Lines that a box with other strengths, or another timer, could call for when ours does not."""
    if isinstance(move, battle.Lose | Destroy):
        rule = "O7.6" if isinstance(move, DestroyTowers) else move.rule
        text = f"{title(move.seat)} has no losses to choose now. If cards were lost, say so with `set`."
        return Unasked(StrayLosses(), [openly.illegal("damage.not-due", rule, text, key="strength")])
    if isinstance(move, vikings.Horde) and table.setup.chance == "table" and table.turn in table.seats:
        early = openly.illegal("horde.not-due", move.rule, _WHEN[vikings.Horde], key="vikings.markers")
        return Unasked(vikings.GrowHorde(arriving=not table.horde), [early])
    return None


def out_of_turn(table: Realm, move: Move) -> Objection | None:
    if isinstance(move, Done) and (move.seat == CHANCE or not table.waits_on(Turn)):
        return None
    return openly.untimely(table, *_broken_rule(table, move))


def _broken_rule(table: Realm, move: Move) -> tuple[str, str]:
    if move.seat in table.state.eliminated:
        return "O3.9", f"{title(move.seat)} is out of the game."
    for objection in table.variant_objections(move) if type(move) in _WHEN else ():
        return objection.rule, objection.text
    match move:
        case Mulligan() if table.mulligan == "no":
            return "O2.2", "There is no redraw without the option `mulligan: yes`."
        case Palace() if not table.box.palace.discarded:
            return "O3.10", "In this edition a destroyed Palace leaves the game."
        case Ransom() if _vikings_fought_last(table):
            return "O8.4", "The Vikings take no ransom."
        case struggle.Commit() if move.card != "vassal":
            return struggle.NOT_A_VASSAL.rule, struggle.NOT_A_VASSAL.text
        case _ if type(move) in _WHEN:
            return _RULES.get(type(move), move.rule), _WHEN[type(move)]
        case Attack() if VIKINGS in move.forces:
            return "O14.6", "Only the Earl whose cube is drawn directs the Vikings, at the end of the round."
        case VariantAction() if type(move) not in table.variant_actions():
            return "O3.2", f"`{move.verb}` belongs to a variant that is not being played."
        case _ if move.seat != table.turn and move.seat in table.state.awaited:
            return "O3.9", f"That is a move for {title(move.seat)}'s own turn, and this is only a reply."
        case _ if move.seat != table.turn:
            return "O3.9", f"It is not {title(move.seat)}'s turn."
        case Done():
            return "O3.6", "A turn ends with `end` and its draw."
    assert table.state.question is not None
    rule = table.state.question.rule if isinstance(move, End) else "O3.1"
    return rule, "This turn's Action is still being resolved."


def _vikings_fought_last(table: Realm) -> bool:
    """Their battle ends the round, so a line about it arrives as the next round begins."""
    if table.turn == VIKINGS:
        return True
    if not table.horde or table.horde_arrived == table.round:
        return False
    first = next(seat for seat in table.clockwise_from(table.starter) if seat in table.living)
    return table.waits_on(Turn(first))

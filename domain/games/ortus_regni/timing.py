"""The rule that a line breaks when it answers nothing that the game is asking."""

from tablescribe.kit import CHANCE, DONE, OUT_OF_TURN, Action, Objection, Unasked, listed, title

from .attack import AIMS
from .optional_rules import MULLIGAN
from .realm import HORDE, Realm, RealmStep, broken, impossible
from .sequence import ACTIONS, Turn
from .vikings import GrowHorde

_OWN_TURN = "only in the Earl's own turn, and not while an Action is being resolved"
_WHEN = {
    "deck": ("O1.1", "Each Earl builds one deck, before the deal."),
    "deal": ("O2.2", "Hands are dealt once, when every deck is built."),
    "start": ("O2.3", "The starting cube is drawn once, after the deal."),
    "mulligan": ("OM1", "Each Earl may redraw once, in turn order, before the first turn."),
    "tower": ("O3.3", f"Towers are laid {_OWN_TURN}."),
    "garrison": ("O3.3", f"Garrisons are placed {_OWN_TURN}."),
    "concede": ("O15.3", f"Conceding is allowed {_OWN_TURN}."),
    "field": ("O6.3", "Only the defender fields forces, once, straight after the attack."),
    "battle": ("O7.2", "One Battle card is drawn, and only if the defender fields something."),
    "decide": ("O7.3", "Only the Earl who controls the Church decides, and only on Church Decides."),
    "ransom": ("O8.2", "A ransom is paid after a battle, by an Earl with a captured Lord and a Property."),
    "allies": ("O9.4", "Allies is no Action: only the target of a Treachery or Intrigue plays it, once."),
    "commit": ("O9.7", "After Allies the sides take turns to commit Vassal Lords, aggressor first."),
    "discard": ("O9.2", "Cards are discarded at random only when Treachery strikes a hand."),
    "ante": ("O13.2", "Antes are made clockwise from the caller of a Joust, by those who can."),
    "add": ("O13.3", "Each entrant of a Joust may add one card, in order, after the deal."),
    "tilt": ("O13.3", "The Tilting cards are turned once every entrant has been dealt cards."),
    "show": ("O13.3", "Cards are shown after the Tilting cards, and only if they were written `?`."),
    "attach": ("O4.2", "A Property stays where it is. One just gained is placed only among several Fiefs."),
    "give": ("O11.3", "Each other Earl with an Army card gives one, once, when a King is crowned."),
    "horde": ("O14.3", "A horde comes with the last black marker, and grows on each later Viking turn."),
    "cube": ("O14.5", "A cube is drawn at the end of a round, while there is a horde."),
}


class StrayLosses(RealmStep, frozen=True):
    """The battle has already been worked out with the edition's strengths, so this only keeps the line."""

    def resolve(self, table: Realm, action: Action) -> None:
        table.tell(f"{title(action.seat)} names losses that are not due, and the position stays as it was.")


class EarlyHorde(RealmStep, frozen=True):
    def resolve(self, table: Realm, action: Action) -> None:
        is_new = not table.pieces(HORDE)
        if is_new:
            table.show("horde-arrived", table.number("round"))
        GrowHorde(arriving=is_new).resolve(table, Action(CHANCE, action.verb, outcome=action.args))


def unasked(table: Realm, action: Action) -> Unasked[Realm] | None:
    """Lines that a box with other strengths, or another timer, could call for when ours does not."""
    if action.verb in ("lose", "destroy"):
        rule = "O7.4" if action.verb == "lose" else "O7.6" if action.args[0].startswith("tower") else "O7.7"
        text = f"{title(action.seat)} has no losses to choose now. If cards were lost, say so with `set`."
        return Unasked(StrayLosses(), (broken("damage.not-due", rule, text, key="strength"),))
    if action.verb == "horde" and table.setup.chance == "table" and table.word("turn") in table.seats:
        rule, text = _WHEN["horde"]
        return Unasked(EarlyHorde(), (broken("horde.not-due", rule, text, key="vikings.markers"),))
    return None


def out_of_turn(table: Realm, action: Action) -> Objection | None:
    question = table.state.question
    assert question is not None
    if action.verb == DONE and (action.seat == CHANCE or "end" not in question.verbs):
        return None
    waiting = f"The game waits for {listed(table.state.awaited)}: {question.prompt}"
    rule, why = _broken_rule(table, action)
    return impossible(OUT_OF_TURN, rule, f"{why} {waiting}")


def _broken_rule(table: Realm, action: Action) -> tuple[str, str]:
    seat, verb, turn = action.seat, action.verb, table.word("turn")
    if seat in table.state.eliminated:
        return "O3.9", f"{title(seat)} is out of the game."
    if verb in _WHEN and seat != CHANCE and action.args:
        for objection in table.variant.objections(table, action):
            return objection.rule, objection.text
    if verb == MULLIGAN and not table.plays_with(MULLIGAN):
        return "O2.2", "There is no redraw without the option `mulligan: yes`."
    if verb == "ransom" and _vikings_fought_last(table):
        return "O8.4", "The Vikings take no ransom."
    if verb == "commit" and action.args[1] != "vassal":
        return "O9.6", "Only Vassal Lords take part in a Struggle."
    if verb in _WHEN:
        return _WHEN[verb]
    if seat == CHANCE:
        return "O13.3", "Joust cards are dealt once every entrant has made an ante."
    if verb in AIMS and "vikings" in action.args:
        return "O14.6", "Only the Earl whose cube is drawn directs the Vikings, at the end of the round."
    if verb not in (*ACTIONS, *table.variant.actions, "end", DONE):
        return "O3.2", f"`{verb}` belongs to a variant that is not being played."
    if seat != turn:
        return "O3.9", f"It is not {title(seat)}'s turn."
    if verb == DONE:
        return "O3.6", "A turn ends with `end` and its draw."
    assert table.state.question is not None
    return (
        table.state.question.rule if verb == "end" else "O3.1",
        "This turn's Action is still being resolved.",
    )


def _vikings_fought_last(table: Realm) -> bool:
    """Their battle ends the round, so a line about it arrives as the next round begins."""
    if table.word("turn") == "vikings":
        return True
    if not table.pieces(HORDE) or table.number("horde-arrived") == table.number("round"):
        return False
    first = next(seat for seat in table.clockwise_from(table.word("starter")) if seat in table.living)
    return table.stack[-1] == Turn(first).stored()

"""Lines that answer no open question: which rule they break, and how a real table's record goes on.

Most rewards in the shipped edition are ours, so a table may rightly take a gain that we never offered.
"""

from collections.abc import Iterator

from tablescribe.kit import CHANCE, DONE, OUT_OF_TURN, Action, Objection, Unasked, title

from .castles import LateMuster, paying_spaces
from .components import ROUNDS, TRADING_LAWS, UPGRADE
from .counties import last_claim
from .favours import PickFavour
from .france import LateRansom
from .gains import Build, LateUpgrade
from .goods import EXTENSIONS, UPGRADES, amounts, described
from .laws import Trade, rule_of
from .placement import TARGETS, Pass, Place, Turn
from .realm import FAVOURS, LAWS, Realm, colour_of, court, fault, is_ally, plain_verb, who

_AFTER_LAWS = ("counties", "castles", "conflicts", "end")

_WHEN = {
    "build": ("L2.5", "An extension is built at setup, or when a county or a law gives one."),
    "favour": ("L3.14", "A favour is picked straight after sending a knight to a conflict."),
    "upgrade": ("L2.3", "An upgrade needs a favour, law, county or castle space that gives one."),
    "recruit": ("L6.1", "The castle's recruit is bought as that castle pays."),
    "ransom": ("L7.7", "Only knights just captured in a lost lower-row conflict can be ransomed."),
    "take": ("L5.1", "Occupied counties pay their holders in letter order, after the laws."),
    "vote": ("L4.1", "Each player votes once on each proposed law, after all knights are placed."),
    "start": ("L5.5", "Only Surrey's holder names the start player, as Surrey pays."),
    **dict.fromkeys(TARGETS, ("L3.1", "Knights are placed one at a time, in turn order, before parliament.")),
    **{law: (rule_of(law), f"This trade is made once, in turn, as {law} applies.") for law in TRADING_LAWS},
}
_NOT_FOR_ALLIES = {
    "ally build": ("L10.2", "An ally's castle cannot be extended."),
    "ally vote": ("L10.8", "Allies do not vote."),
    "ally recruit": ("L10.10", "An ally's recruit is free, and needs no line."),
    "ally ransom": ("L10.11", "An ally's captured knights go to reserve."),
}


def out_of_turn(table: Realm, action: Action) -> Objection | None:
    question, verb = table.state.question, plain_verb(action)
    assert question is not None
    now = f"Now: {question.prompt}"
    if is_ally(colour_of(action)) and not table.has_allies:
        return fault("ally.none", "L10.2", "Only a two-player game has allies.")
    if action.verb in _NOT_FOR_ALLIES:
        return fault("ally.barred", *_NOT_FOR_ALLIES[action.verb])
    if question.rule == "L3.1":
        now += f" If its court is really empty, write `set {court(question.seats[0])}`."
    if action.seat == CHANCE or verb == DONE:
        return None
    rule, text = _WHEN[verb]
    if question.sealed and verb == "vote":
        rule = "L4.2"
    elif verb == "start" and table.round == ROUNDS:
        rule, text = "L8.4", "Nobody is named start player in the last round."
    elif question.rule == "L1.4":
        rule, text = "L1.4", "Each player first builds one extension, in turn order."
    return fault(OUT_OF_TURN, rule, f"{text} {now}")


def unasked(table: Realm, action: Action) -> Unasked[Realm] | None:
    colour, verb, phase = colour_of(action), plain_verb(action), table.word("phase")
    if colour not in table.colours or phase == "setup" or action.verb in _NOT_FOR_ALLIES:
        return None
    if verb == "build":
        return Unasked(Build(colour, "L2.5"), tuple(_unearned(table, action, EXTENSIONS)))
    muster = LateMuster.of(table, colour)
    if verb in muster.spaces or (verb == "recruit" and phase == "end"):
        text = f"{who(colour)} is not offered the castle's {verb} now."
        is_explained = any(muster.objections(table, action))
        return Unasked(muster, () if is_explained else (fault("turn.not-offered", "L6.1", text),))
    if verb == "upgrade" and not _castle_comes_next(table, colour):
        return Unasked(LateUpgrade(colour, "L2.3"), tuple(_unearned(table, action, UPGRADES)))
    if verb in TRADING_LAWS and verb in table.faces(LAWS) and phase in ("laws", *_AFTER_LAWS):
        return Unasked(Trade(colour, verb), (_untimely(action),))
    if verb == "ransom" and LateRansom.fits(table, action):
        return Unasked(LateRansom(), (_untimely(action),))
    if phase in ("placement", "parliament"):
        return _unasked_in_placement(table, action)
    return None


def _unasked_in_placement(table: Realm, action: Action) -> Unasked[Realm] | None:
    colour, verb = colour_of(action), plain_verb(action)
    if verb == DONE and table.stack[-1].step == Turn.stored_name() and action.seat in table.state.awaited:
        text = f"{who(action.seat)} can place a knight without squires, so must."
        return Unasked(Pass(), (fault("place.pass", "L3.3", text),))
    if verb == "favour" and not table.pieces(FAVOURS):
        return Unasked(PickFavour(colour), ())
    if verb in TARGETS and not any(table.pieces(court(one)) for one in table.colours_of(action.seat)):
        text = f"{who(action.seat)} has an empty court, and is skipped."
        return Unasked(Place(), (fault("place.empty-court", "L3.2", text),))
    return None


def _untimely(action: Action) -> Objection:
    rule, text = _WHEN[plain_verb(action)]
    return fault("turn.not-offered", rule, f"{who(action.seat)} is not offered this now. {text}")


def _castle_comes_next(table: Realm, colour: str) -> bool:
    """Whether an upgrade is better judged as the castle's, once the open question has been declined."""
    question, is_near = table.state.question, table.word("phase") in ("counties", "castles")
    return is_near and bool(question and question.optional) and UPGRADE in paying_spaces(table, colour)


def _unearned(table: Realm, action: Action, kind: str) -> Iterator[Objection]:
    """Why nothing gives this extension or upgrade, for each source in turn, the likeliest first."""
    colour, verb, phase = colour_of(action), plain_verb(action), table.word("phase")
    name, gain, rule = who(colour), described({kind: 1}), _WHEN[verb][0]
    question = table.state.question
    if question and action.seat in question.seats and any(one.endswith(verb) for one in question.verbs):
        text = "A gain goes only to the colour that earned it."
        yield fault("gain.other-colour", "L10.4", text, default=True)
    if letter := last_claim(table, colour):
        reward = described(amounts(table.box.counties[letter].reward))
        text, key = f"{table.county_name(letter)} gives only {reward}.", f"counties.{letter}.reward"
        yield fault("gain.not-the-reward", "L10.9" if is_ally(colour) else "L5.2", text, key=key)
    if phase in ("laws", "counties") and not letter:
        yield from _laws_not_met(table, colour, kind)
    if verb == UPGRADE and phase in _AFTER_LAWS[1:] and not is_ally(colour):
        yield fault("castle.not-offered", "L6.1", f"{name}'s castle has no upgrade on offer.")
    key = "favours" if phase == "placement" else ""
    yield fault("gain.unearned", rule, f"Nothing gives {name} {gain} now.", key=key)


def _laws_not_met(table: Realm, colour: str, kind: str) -> Iterator[Objection]:
    for name in table.faces(LAWS):
        if name in table.box.laws and kind in amounts(table.box.laws[name].reward):
            rule = "L10.8" if is_ally(colour) else rule_of(name)
            yield fault("law.not-met", rule, f"{title(name)} offers {who(colour)} nothing now.")

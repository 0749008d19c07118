"""Lines that answer no open question: which rule they break, and how a real table's record goes on.

Most rewards in the shipped edition are ours, so a table may rightly take a gain that we never offered.
"""

from collections.abc import Iterator

from tablescribe.kit import OUT_OF_TURN, Done, Move, Objection, Unasked, openly, title

from .castles import LateMuster, Recruit, paying_spaces
from .colours import Order, is_ally, who
from .components import ROUNDS, UPGRADE
from .counties import Start, Take
from .favours import Favour
from .france import LateRansoming, Ransom
from .gains import Build, LateUpgrading, Upgrade
from .goods import EXTENSIONS, UPGRADES, amounts, described
from .laws import TRADES, Trade, rule_of
from .parliament import Vote
from .placement import Pass, Placement, Turn
from .realm import Realm
from .screens import Most, Screen

_AFTER_LAWS = ("counties", "castles", "conflicts", "end")
_WHEN: dict[type[Order], tuple[str, str]] = {
    Build: ("L2.5", "An extension is built at setup, or when a county or a law gives one."),
    Favour: ("L3.14", "A favour is picked straight after sending a knight to a conflict."),
    Upgrade: ("L2.3", "An upgrade needs a favour, law, county or castle space that gives one."),
    Recruit: ("L6.1", "The castle's recruit is bought as that castle pays."),
    Ransom: ("L7.7", "Only knights just captured in a lost lower-row conflict can be ransomed."),
    Take: ("L5.1", "Occupied counties pay their holders in letter order, after the laws."),
    Vote: ("L4.1", "Each player votes once on each proposed law, after all knights are placed."),
    Start: ("L5.5", "Only Surrey's holder names the start player, as Surrey pays."),
    Placement: ("L3.1", "Knights are placed one at a time, in turn order, before parliament."),
    **{
        one: (one.rule, f"This trade is made once, in turn, as {law} applies.") for law, one in TRADES.items()
    },
}


def _when(move: Order) -> tuple[str, str]:
    return next(when for kind, when in _WHEN.items() if isinstance(move, kind))


def out_of_turn(table: Realm, move: Move) -> Objection | None:
    question = table.state.question
    if question is None or not isinstance(move, Order):
        return None
    if move.for_ally and not table.has_allies:
        return openly.impossible("ally.none", "L10.2", "Only a two-player game has allies.")
    if move.barred:
        return openly.impossible("ally.barred", *move.barred)
    rule, text = _when(move)
    if question.sealed and isinstance(move, Vote):
        rule = "L4.2"
    elif isinstance(move, Start) and table.round == ROUNDS:
        rule, text = "L8.4", "Nobody is named start player in the last round."
    elif question.rule == "L1.4":
        rule, text = "L1.4", "Each player first builds one extension."
    text += f" Now: {question.prompt}"
    if question.rule == "L3.1":
        text += f" If its court is really empty, write `set {table.court[question.seats[0]]}`."
    return openly.impossible(OUT_OF_TURN, rule, text)


def unasked(table: Realm, move: Move) -> Unasked | None:
    phase = table.phase
    if isinstance(move, Most | Screen):
        return Unasked() if table.setup.referee == "flag" else None
    if isinstance(move, Done) and table.waits_on(Turn) and move.seat in table.state.awaited:
        text = f"{who(move.seat)} can place a knight without squires, so must."
        return Unasked(Pass(), [openly.illegal("place.pass", "L3.3", text)])
    if not isinstance(move, Order) or move.colour not in table.colours or move.barred:
        return None
    if phase == "setup":  # L1.4
        return Unasked() if isinstance(move, Build) and not table.extensions[move.seat] else None
    if isinstance(move, Build):
        return Unasked(objections=_unearned(table, move, EXTENSIONS))
    muster = LateMuster(move.colour, table.unused_spaces[move.colour])
    is_unused = move.verb in muster.spaces or (isinstance(move, Recruit) and phase == "end")
    if isinstance(move, Recruit | Upgrade) and is_unused:
        text = f"{who(move.colour)} is not offered the castle's {move.verb} now."
        is_explained = any(muster.objections(table, move))
        return Unasked(muster, [] if is_explained else [openly.illegal("turn.not-offered", "L6.1", text)])
    if isinstance(move, Upgrade) and not _castle_comes_next(table, move.colour):
        return Unasked(LateUpgrading(move.colour, "L2.3"), _unearned(table, move, UPGRADES))
    if isinstance(move, Trade) and move.verb in table.laws.faces and phase in ("laws", *_AFTER_LAWS):
        return Unasked(objections=[_untimely(move)])
    if isinstance(move, Ransom) and LateRansoming.fits(table, move):
        return Unasked(LateRansoming(), [_untimely(move)])
    return _unasked_in_placement(table, move) if phase in ("placement", "parliament") else None


def _unasked_in_placement(table: Realm, move: Order) -> Unasked | None:
    if isinstance(move, Favour) and not table.favours:
        return Unasked()
    if isinstance(move, Placement) and not any(table.court[one] for one in table.colours_of(move.seat)):
        text = f"{who(move.seat)} has an empty court, and is skipped."
        return Unasked(objections=[openly.illegal("place.empty-court", "L3.2", text)])
    return None


def _untimely(move: Order) -> Objection:
    rule, text = _when(move)
    return openly.illegal("turn.not-offered", rule, f"{who(move.seat)} is not offered this now. {text}")


def _castle_comes_next(table: Realm, colour: str) -> bool:
    """Whether an upgrade is better judged as the castle's, once the open question has been declined."""
    question, is_near = table.state.question, table.phase in ("counties", "castles")
    return is_near and bool(question and question.optional) and UPGRADE in paying_spaces(table, colour)


def _unearned(table: Realm, move: Order, kind: str) -> Iterator[Objection]:
    """Why nothing gives this extension or upgrade, for each source in turn, the likeliest first."""
    colour, phase, question = move.colour, table.phase, table.state.question
    name, gain, (rule, _), verb = who(colour), described({kind: 1}), _when(move), move.verb.split()[-1]
    if question and move.seat in question.seats and any(one.endswith(verb) for one in question.verbs):
        text = "A gain goes only to the colour that earned it."
        yield openly.illegal("gain.other-colour", "L10.4", text, default=True)
    if letter := table.last_claim[colour]:
        reward = described(amounts(table.box.counties[letter].reward))
        text, key = f"{table.county_name(letter)} gives only {reward}.", f"counties.{letter}.reward"
        yield openly.illegal("gain.not-the-reward", "L10.9" if is_ally(colour) else "L5.2", text, key=key)
    if phase in ("laws", "counties") and not letter:
        yield from _laws_not_met(table, colour, kind)
    if isinstance(move, Upgrade) and phase in _AFTER_LAWS[1:] and not is_ally(colour):
        yield openly.illegal("castle.not-offered", "L6.1", f"{name}'s castle has no upgrade on offer.")
    key = "favours" if phase == "placement" else ""
    yield openly.illegal("gain.unearned", rule, f"Nothing gives {name} {gain} now.", key=key)


def _laws_not_met(table: Realm, colour: str, kind: str) -> Iterator[Objection]:
    for name in table.laws.faces:
        if name in table.box.laws and kind in amounts(table.box.laws[name].reward):
            rule = "L10.8" if is_ally(colour) else rule_of(name)
            yield openly.illegal("law.not-met", rule, f"{title(name)} offers {who(colour)} nothing now.")

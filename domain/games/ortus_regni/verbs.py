"""The base game's lines, and the words that they take.

Words are wider than the rules allow, so that `lord palace mercenary` is read and then cites its rule.
"""

import re
from collections.abc import Iterable

from tablescribe.kit import Verb, Words

from .components import ARMY, BATTLE, COLOURS, EARL_CARDS, FACES, JOUST, VIKING

_FORCES = "with [FORCE...]"
_TARGET = "SEAT PLACE|TOWER|hand [HELD|palace...]"

VERBS = (
    Verb("deck", "COPIES... / ?", "O1.1", "Builds a deck: `castle:4 land:5`, or a word for each card."),
    Verb("deal", "SEAT CARD|?...", "O2.2", "Deals an Earl's first hand.", chance=True),
    Verb("start", "SEAT", "O2.3", "Draws the cube that says who starts.", public=True, chance=True),
    Verb("mulligan", "= CARD|?...", "OM1", "Redraws the first hand, if the mulligan is played."),
    Verb("tower", "CARD|?...", "O3.4", "Lays Towers. Not an Action."),
    Verb("garrison", "PLACE ARMY|?", "O3.5", "Garrisons a Fief or a Mercenary. Not an Action."),
    Verb("end", "= CARD|?...", "O3.6", "Ends the turn with a draw. With an empty deck, the Earl is out."),
    Verb("concede", "", "O15.3", "Leaves the game.", public=True, final=True),
    Verb("castle", "", "O4.1", "Founds a Fief.", public=True),
    Verb("land", "FIEF = ARMY|?...", "O4.2", "Attaches a Land, and draws its Army card."),
    Verb("market-town", "FIEF", "O4.2", "Attaches a Market Town.", public=True),
    Verb("church", "FIEF", "O4.2", "Attaches a Church.", public=True),
    Verb("cathedral", "FIEF", "O12.2", "Attaches the Cathedral.", public=True),
    Verb("lord", "FIEF CARD", "O4.3", "Seats a Lord.", public=True),
    Verb("mercenary", "", "O4.7", "Lays a Mercenary.", public=True),
    Verb("recruit", "= ARMY|?...", "O5.3", "Recruits to the Pool."),
    Verb("raid", f"SEAT FIEF {_FORCES} / SEAT FIEF", "O6.2", "Raids a Fief.", public=True),
    Verb("siege", f"SEAT FIEF {_FORCES} / SEAT FIEF", "O6.2", "Besieges a Castle or Palace.", public=True),
    Verb("attack", f"SEAT towers {_FORCES} / SEAT towers", "O6.2", "Attacks the Towers.", public=True),
    Verb("treachery", _TARGET, "O9.2", "Plays Treachery.", public=True),
    Verb("intrigue", _TARGET, "O9.3", "Plays Intrigue.", public=True),
    Verb("banquet", "= CARD|?...", "O10.1", "Plays a Banquet card."),
    Verb("claim", "", "O11.1", "Lays a Banner as a claim to the crown.", public=True),
    Verb("bequeath", "", "O11.6", "Plays a Banner on the Prince Lord, for a new deck.", public=True),
    Verb("joust", "", "O13.1", "Calls a Joust with a Banner.", public=True),
    Verb("monastery", "SEAT", "O12.3", "Looks at an Earl's hand.", public=True),
    Verb("emissary", "CARD", "O14.1", "Sends an Emissary to the Vikings.", public=True),
    Verb("field", "[FORCE...]", "O6.3", "Fields a defence.", public=True),
    Verb("battle", "RESULT", "O7.2", "Draws the Battle card.", public=True, chance=True),
    Verb("decide", "RESULT", "O7.3", "Decides a battle for the Church.", public=True),
    Verb("lose", "FORCE...", "O7.4", "Chooses casualties, where there is a choice.", public=True),
    Verb(
        "destroy",
        "HELD... / TOWER... = CARD...",
        "O7.7",
        "Chooses the Properties that a Raid destroys, where there is a choice; or the Towers that fall.",
        public=True,
    ),
    Verb(
        "ransom", "FIEF with PLACE HELD [FIEF|HELD...]", "O8.2", "Ransoms the first Fief's Lord.", public=True
    ),
    Verb("allies", "", "O9.4", "Answers a plot with Allies.", public=True),
    Verb("commit", "PLACE CARD", "O9.7", "Commits a Vassal Lord to a Struggle.", public=True),
    Verb("discard", "SEAT CARD...", "O9.2", "Takes cards from a struck hand.", public=True, chance=True),
    Verb("ante", "PLACE [HELD]", "O13.2", "Antes a Property, or an empty Fief.", public=True),
    Verb("joust", "SEAT JOUST|?...", "O13.3", "Deals an entrant's Joust cards.", chance=True),
    Verb("add", "CARD|?", "O13.3", "Adds a card from hand to the Joust."),
    Verb(
        "tilt",
        "JOUST... [SEAT|JOUST|CARD...]",
        "O13.3",
        "Turns up the Tilting cards. Entrants' cards may follow, after their seats, in place of `show`.",
        chance=True,
    ),
    Verb("show", "JOUST... [CARD]", "O13.3", "Names Joust cards that were written `?`.", public=True),
    Verb("attach", "FIEF HELD", "O9.3", "Attaches a Property that was won, stolen or paid.", public=True),
    Verb("give", "[PLACE] ARMY|?", "O11.3", "Gives an Army card to the Royal Army."),
    Verb("horde", "VIKING...", "O14.3", "Deals cards to the horde.", public=True, chance=True),
    Verb(
        "cube", "SEAT", "O14.5", "Draws the cube that says who directs the horde.", public=True, chance=True
    ),
)

_COLOUR = f"(?:(?:{'|'.join(COLOURS)})-)?"
_NUMBER = "[1-9][0-9]{0,3}"
FIEF = re.compile(f"{_COLOUR}(?:palace|castle-{_NUMBER})")
MERCENARY = re.compile(f"{_COLOUR}mercenary-{_NUMBER}")


def vocabulary(seats: Iterable[str], variant_places: Iterable[str]) -> dict[str, Words]:
    card = "|".join(EARL_CARDS)
    soldier = "|".join((*EARL_CARDS, *FACES[ARMY]))
    place = "|".join((FIEF.pattern, MERCENARY.pattern, *variant_places))
    horde = "|".join((*FACES[VIKING], "vikings"))
    return {
        "CARD": EARL_CARDS,
        "COPIES": re.compile(f"(?:{card})(?::[0-9]{{1,2}})?"),
        "HELD": (*EARL_CARDS, *(f"{seat}-{face}" for seat in seats for face in EARL_CARDS)),
        "ARMY": FACES[ARMY],
        "VIKING": FACES[VIKING],
        "RESULT": FACES[BATTLE],
        "JOUST": FACES[JOUST],
        "FIEF": FIEF,
        "PLACE": re.compile(place),
        "TOWER": re.compile(f"tower-{_NUMBER}"),
        "FORCE": re.compile(f"(?:(?:{place}|royal):)?(?:{soldier})|{MERCENARY.pattern}|{horde}"),
    }

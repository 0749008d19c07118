"""The lines of a Lancaster record."""

import re

from tablescribe.kit import Verb, Words

from .components import CARD, CONFLICTS, SPACES, STRENGTHS, UNLISTED_LAW, Box


def _verb(name: str, usage: str, rule: str, summary: str, *, chance: bool = False) -> Verb:
    return Verb(name, usage, rule, summary, public=True, chance=chance)


_SHARED_WITH_ALLIES = (
    _verb("county", "COUNTY KNIGHT [+N]", "L3.4", "Places a knight in a county, with N squires."),
    _verb("castle", "SPACE KNIGHT [+N]", "L3.9", "Places a knight on a castle space. Squires are illegal."),
    _verb(
        "conflict", "CONFLICT KNIGHT [+N]", "L3.10", "Joins or reinforces a conflict. Squires are illegal."
    ),
    _verb("favour", "TILE [COUNTY]", "L3.14", "Picks a favour, naming the county of any nobleman."),
    _verb("take", "nobleman|reward|both", "L5.2", "Chooses what the next occupied county pays."),
    _verb(
        "upgrade",
        "court|COUNTY|CONFLICT KNIGHT / castle SPACE KNIGHT",
        "L2.3",
        "Upgrades the knight of that strength that stands there.",
    ),
)

_BARRED_TO_ALLIES = (
    _verb("build", "SPACE", "L2.5", "Builds an extension."),
    Verb("vote", "yes|no [N]", "L4.2", "Votes in secret on the next proposed law, with N markers."),
    _verb("recruit", "", "L6.1", "Pays for the castle's recruit."),
    _verb("ransom", "KNIGHT...", "L7.7", "Buys back these knights from one lost conflict."),
)

VERBS = (
    _verb("laws", "LAW LAW LAW", "L1.6", "The laws first in force, from the left.", chance=True),
    _verb("proposed", "LAW LAW LAW", "L1.6", "The proposed laws, from the left.", chance=True),
    _verb("conflicts", "CARD CARD", "L1.7", "The new conflict cards, left first.", chance=True),
    _verb("start", "SEAT", "L1.8", "The first start player.", chance=True),
    *_SHARED_WITH_ALLIES,
    *_BARRED_TO_ALLIES,
    _verb("buy-markers", "N", "LAW4", "Buys N markers."),
    _verb("sell-pairs", "N", "LAW5", "Trades N pairs of a gold and a squire for points."),
    _verb("buy-points", "N", "LAW16", "Buys N points."),
    _verb("start", "SEAT", "L5.5", "Names the next start player."),
    *(
        _verb(f"ally {one.name}", one.usage, "L10.3", f"`{one.name}`, for the ally.")
        for one in _SHARED_WITH_ALLIES
    ),
    *(_verb(f"ally {one.name}", one.usage, "L10.4", "Always illegal.") for one in _BARRED_TO_ALLIES),
)

SQUIRE_COUNT = re.compile(r"\+[0-9]{1,3}")
_COUNT = re.compile(r"\+?[0-9]{1,3}")


def vocabulary(box: Box) -> dict[str, Words]:
    return {
        "COUNTY": box.county_words(),
        "SPACE": SPACES,
        "CONFLICT": CONFLICTS,
        "TILE": tuple(box.favours),
        "LAW": (*box.laws, UNLISTED_LAW),
        "CARD": CARD,
        "KNIGHT": STRENGTHS,
        "N": _COUNT,
        "+N": SQUIRE_COUNT,
    }

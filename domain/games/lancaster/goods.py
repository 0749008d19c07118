"""Rewards and prices, as an edition writes them: "1 upgrade, 2 markers"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from types import MappingProxyType

from tablescribe.kit import listed, quoted

GOLD, SQUIRES, MARKERS, POINTS = "gold", "squires", "markers", "points"
RECRUITS, UPGRADES, EXTENSIONS, NOBLEMEN = "recruits", "upgrades", "extensions", "noblemen"
SCREENED = (GOLD, SQUIRES)
GOODS = (*SCREENED, MARKERS)

Amounts = Mapping[str, int]

_SINGULAR = {
    GOLD: "gold",
    SQUIRES: "squire",
    MARKERS: "marker",
    POINTS: "point",
    RECRUITS: "recruit",
    UPGRADES: "upgrade",
    EXTENSIONS: "extension",
    NOBLEMEN: "nobleman",
}
_KIND_OF = {word: kind for kind, singular in _SINGULAR.items() for word in (kind, singular)}
_AMOUNT = re.compile(r"([1-9][0-9]?) +([a-z]+)")


@lru_cache(maxsize=512)
def amounts(text: str) -> Amounts:
    """How many of each kind a reward or price names. Raises `ValueError` with the reason."""
    found: dict[str, int] = {}
    for part in map(str.strip, re.split(r",|\band\b", text.lower())):
        match = _AMOUNT.fullmatch(part)
        if match and match[2] in _KIND_OF:
            kind = _KIND_OF[match[2]]
            found[kind] = found.get(kind, 0) + int(match[1])
        elif part not in ("", "nothing"):
            raise ValueError(f"{quoted(part)} is not 1 to 99 {listed(_SINGULAR, 'or')}.")
    return MappingProxyType(found)


def times(count: int, each: Amounts) -> Amounts:
    return {kind: amount * count for kind, amount in each.items()}


def counted(count: float, kind: str) -> str:
    """ "1 squire", "2 squires"."""
    return f"{count} {_SINGULAR[kind] if count == 1 else kind}"


def described(some: Amounts) -> str:
    return listed(counted(count, kind) for kind, count in some.items() if count) or "nothing"

"""Nobles changing side, whatever the cause."""

from tablescribe.kit import EVERYONE, Beat, Piece, Side

from .components import ENEMY
from .pieces import RESERVE
from .realm import Realm, named

DEFECTION = "defection"


def capture(table: Realm, area: str, noble: Piece) -> Piece:
    """H6.12: he loses his last step in battle."""
    side = ENEMY[noble.owner]
    table.enlist(noble.face, side, "battle", f"{named(noble.face)} is captured in {named(area)}")
    shown = table.change(area, noble, noble.but(seen_by=EVERYONE))
    return table.change(area, shown, shown.but(owner=side, strength=1, tags=(RESERVE,)))


def defect(table: Realm, area: str, noble: Piece, source: str, cause: str) -> None:
    """He changes side where he stands, outside a battle, and attacks any former friends there (H4.6)."""
    side = ENEMY[noble.owner]
    text = f"{named(noble.face)} goes over to {named(side)} in {named(area)}, {cause}"
    if DEFECTION not in table.state.conflicts:
        open_defection(table, area, side)
        table.advance_conflict(DEFECTION, Beat(side, f"{text}."))
    table.change(area, noble, noble.but(owner=side, seen_by=(side,)))
    table.enlist(noble.face, side, source, text)
    table.tell(f"{text}.")
    table.settle_conflict(DEFECTION, "defected", (side,), f"{text}.")
    table.main_attack[area] = (side, "", "") if table.is_contested(area) else ()


def open_defection(table: Realm, area: str, suitor: str) -> None:
    sides = (Side(side, (side,)) for side in (suitor, ENEMY[suitor]))
    table.open_conflict(DEFECTION, DEFECTION, area, *sides)

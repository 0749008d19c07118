"""An entry: one action with the referee's verdict and everything that followed from it."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

from tablescribe.domain.table.actions import Action, Objection
from tablescribe.domain.table.chance import Drawn
from tablescribe.domain.table.facts import Fact
from tablescribe.domain.table.position import Audience

Verdict = Literal["legal", "unverified", "illegal", "check"]


class Entry(Struct, frozen=True, omit_defaults=True):
    """Those outside `seen_by` see `veiled` in place of the action.

    `id` is given by the record, and outlives corrections. `by` is the link that it was entered with.
    `implied` marks a `done` that nobody wrote. `draws` are the server's; without them an outcome was
    typed in. `rules` is the version of the game's rules that decided it. `corrected` marks one that
    puts a scribe's slip right. `at` is when it was first entered, once a revision holds it.
    `asides` are public lines that follow it in an export which leaves secrets out, and `whispers` are
    further ones for the exports of some seats only.
    """

    action: Action
    facts: tuple[Fact, ...]
    seen_by: Audience
    rules: int
    veiled: Action | None = None
    objections: tuple[Objection, ...] = ()
    draws: tuple[Drawn, ...] = ()
    implied: bool = False
    id: int = 0
    by: str = ""
    corrected: bool = False
    at: datetime | None = None
    asides: tuple[Action, ...] = ()
    whispers: tuple[tuple[Audience, Action], ...] = ()


def verdict_of(objections: tuple[Objection, ...]) -> Verdict:
    kinds = {objection.kind for objection in objections}
    worst_first: tuple[Verdict, ...] = ("illegal", "check", "unverified")
    return next((kind for kind in worst_first if kind in kinds), "legal")

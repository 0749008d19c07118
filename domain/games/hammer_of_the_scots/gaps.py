"""Catching up with a table: where play resumes, what to forget, and what to ask for."""

import re
from collections.abc import Iterator, Sequence

from tablescribe import kit
from tablescribe.kit import CORRECTION, UNKNOWN, cannot_repair

from . import cards, retreat, sequence
from .components import DEAD, EDWARD, ENEMY, ENGLAND, SIDES, WAITING
from .mirroring import FOLLOWINGS
from .realm import Realm, named
from .repairs import WINTERED


class Resume(kit.Step[Realm], tag="gap"):
    """Holds play while the `set` lines after a gap are written."""

    def ask(self, table: Realm) -> kit.Ask:
        return kit.Ask(ENGLAND, "Set the position, then go on.", "H2.2", optional=True)


_POINT = re.compile(
    r"(?:(1[2-4][0-9][0-9]) )?(deal|winter|builds|(turn|battles) ([1-9]) ?(england|scotland)?)"
)


def resume(table: Realm, point: Sequence[str]) -> None:
    match = _POINT.fullmatch(" ".join(point))
    if not match or int(match[4] or 0) > table.box.numbers.hand or (match[3] == "battles") != bool(match[5]):
        raise cannot_repair(
            "Write `gap [YEAR] POINT`. POINT is `deal`, `turn N`, `battles N PLAYER-1`, `winter` or `builds`."
        )
    year, name, phase, turn, first = match.groups()
    _abandon_the_turn(table)
    if (year := year or str(table.year)) not in table.state.chapter:
        sequence.begin_year(table, int(year))
        table.edwards_camp = ""
        if table.year > table.box.numbers.edward_dies:
            table.edward = 2
    if name != "builds":
        table.edwards_camp = ""
    if phase == "turn":
        _deal_unknown_hands(table, played=int(turn) - 1)
        table.then(sequence.Turn(int(turn)))
    elif phase == "battles":
        _deal_unknown_hands(table, played=int(turn))
        sequence.begin_turn(table, int(turn))
        table.initiative = first
        table.then(Resume(), sequence.EndPhases())
    elif name == "builds":
        sequence.begin_winter(table)
        table.then(Resume(), sequence.Replacements())
    else:
        table.begin(1)
        table.turn = 0
        table.then(*([sequence.Year()] if name == "deal" else [Resume(), sequence.Winter()]))


def _abandon_the_turn(table: Realm) -> None:
    retreat.arrive(table)
    for scope in (table.this_turn, table.this_move, table.attacks, table.this_battle):
        scope.clear()
    table.settled = table.points_spent_in = ()
    for side in SIDES:
        table.move_points[side] = 0
        for area, block in table.on_map(side):
            table.change(area, block, block.but(seen_by=(side,), tags=()))


def _deal_unknown_hands(table: Realm, played: int) -> None:
    cards.gather(table)
    for side in SIDES:
        cards.give(table, side, [UNKNOWN] * (table.box.numbers.hand - played))


def points(table: Realm) -> Iterator[str]:
    turns = range(1, table.box.numbers.hand + 1)
    fights = (f"battles {turn} {side}" for turn in turns for side in SIDES)
    year = ["deal", *(f"turn {turn}" for turn in turns), "winter", "builds", *fights]
    if not sequence.is_winter(table):
        yield year[table.turn + 1] if table.turn else year[0]
    elif table.year < table.last_year:
        yield f"{table.year + 1} deal"
    yield from year
    yield from (f"{later} {point}" for later in range(table.year + 1, table.last_year + 1) for point in year)


def clear_the_map(table: Realm) -> None:
    """Every block waits in its pool, unknown, until it is placed. Nobles keep their sides."""
    retreat.arrive(table)
    strays = [(WAITING, block) for block in table.waiting if block.face in table.box.turncoats]
    for zone, block in (*strays, *(placed for side in SIDES for placed in table.on_map(side))):
        if zone == WAITING:
            table.enlist(block.face, block.owner, *CORRECTION)
        pool = table.pool[block.owner]
        table.move(table.hide(zone, block), zone, pool, pool.piece())


def survey(table: Realm) -> dict[str, str]:
    asked = {DEAD: "Dead blocks", WAITING: "Not yet in play"}
    asked |= {name: f"{named(side)}'s nobles" for name, side in FOLLOWINGS.items()}
    if table.year <= table.box.numbers.edward_dies:
        asked |= {EDWARD: "Edward I or II?", WINTERED: "Edward's last winter in Scotland, if it was just now"}
    asked |= {area: f"Blocks in {named(area)}" for area in table.box.areas}
    return asked | {hand.name: f"{named(hand.key)}'s hand" for hand in table.hand if hand and table.turn}


def end_year(table: Realm) -> None:
    """H11.1, H11.3. In a tie the scribe says who won, since the record has lost Wallace."""
    _abandon_the_turn(table)
    table.turn, table.edwards_camp = 0, ""
    leader = max(SIDES, key=lambda side: table.noble_count[side])
    more, fewer = table.noble_count[leader], table.noble_count[ENEMY[leader]]
    if fewer < 0 or more + fewer > len(table.box.nobles):
        raise cannot_repair(
            f"There are {len(table.box.nobles)} nobles, so they cannot stand {more} to {fewer}."
        )
    if more > fewer and (not fewer or table.year >= table.last_year):
        table.finish((leader,), f"{named(leader)} wins by {more} nobles to {fewer}.")
    elif table.year >= table.last_year:
        table.tell("The nobles are tied, so Wallace decides it: write `set winner` and the side.")
    else:
        table.year += 1
        if table.year > table.box.numbers.edward_dies:
            table.edward = 2

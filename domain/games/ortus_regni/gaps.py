"""Catching up with a table: where play resumes, what to forget, and what to ask for."""

import re
from collections.abc import Iterator, Sequence

from tablescribe.kit import cannot_repair, title

from . import battle, spoils
from .components import VIKINGS
from .elimination import Reckon, depart
from .names import place_name
from .realm import ANTE, CAPTIVE, COMMITTED, TARGET, Realm
from .repairs import ARRIVED, GARRISON, Garrisoned, Heap, Household, heaps
from .sequence import NewRound, begin_round, begin_turn, clear_away
from .words import NUMBER

ROUNDS_OFFERED = 30


def resume(table: Realm, point: Sequence[str]) -> None:
    number, turn = _round_and_turn(table, point)
    _end_contests(table)
    table.starter = table.starter or (turn if turn in table.seats else table.seats[0])
    table.then(Reckon())
    if turn:
        begin_round(table, number)
        begin_turn(table, turn)
    else:
        table.round = number - 1
        table.then(NewRound())


def _end_contests(table: Realm) -> None:
    battle.Regroup().run(table)
    table.clear_tags(CAPTIVE, TARGET, COMMITTED, ANTE)
    for seat in table.living:
        spoils.attach_to_first_fief(table, seat)
    for contest in (table.this_battle, table.this_plot, table.this_joust):
        contest.clear()
    clear_away(table)


def _round_and_turn(table: Realm, point: Sequence[str]) -> tuple[int, str]:
    """The turn is "" for the round's start."""
    turns = [[seat] for seat in (*table.living, VIKINGS)]
    match point:
        case ["turn", *turn] if turn in turns:
            return max(1, table.round), turn[0]
        case ["round", number, *turn] if re.fullmatch(NUMBER, number) and turn in ([], *turns):
            return int(number), "".join(turn)
    raise cannot_repair(
        "Write `gap round N`, `gap round N SEAT` or `gap turn SEAT`, with a living Earl or `vikings`."
    )


def points(table: Realm) -> Iterator[str]:
    now, order = max(1, table.round), table.clockwise_from(table.starter or table.seats[0])
    turns = [
        (number, seat)
        for number in range(now, now + ROUNDS_OFFERED)
        for seat in order
        if seat in table.living
    ]
    start = turns.index((now, table.turn)) + 1 if (now, table.turn) in turns else 0
    return (f"round {number} {seat}" for number, seat in (*turns[start : start + 1], *turns))


def forget(table: Realm) -> None:
    """Every card goes back to its deck, but for the Castles, Palaces and Mercenaries that are held."""
    _end_contests(table)
    for pile in heaps(table, table.living):
        Heap(table, pile.zone, pile.key).correct(())
    for seat in table.living:
        del table.last_number[seat, "tower"]
        for post in table.posts(seat):
            Garrisoned(table, post).correct(())
        for fief in table.fiefs[seat]:
            Household(table, fief).correct(())
    table.battle_cards_lost = False


def survey(table: Realm) -> dict[str, str]:
    asked = {
        "out": "Who is out?",
        "start": "Who starts each round?",
        "crown": "Who is King?",
    }
    asked["cubes"] = "Cubes in the bag"
    for seat in table.living:
        asked |= {f"{seat}-{name}": f"{title(seat)}'s {title(name)}" for name in ("fiefs", "mercenaries")}
    for seat in table.living:
        for post in table.posts(seat):
            if post in table.fiefs[seat]:
                asked[post] = f"The Lord and Properties of {place_name(post)}"
            asked[post + GARRISON] = f"The Garrison of {place_name(post)}"
    for pile in heaps(table, table.living):
        if pile.zone is not Realm.royal_army or pile.key == table.king:
            asked[pile.name] = title(pile.name)
    return asked | ({ARRIVED: "The round in which the horde came, if it was this one"} if table.horde else {})


def end_round(table: Realm) -> None:
    """An Earl whose standing is no Fief is out (O15.1)."""
    for seat in [seat for seat in table.living if not table.fief_count[seat]]:
        depart(table, seat, "has fallen")
    table.round, table.turn = max(1, table.round) + 1, ""
    if len(table.living) < 2:
        Reckon().run(table)

"""Machine-played games, worked out beforehand. With a known seed, the server's dice fall the same way."""

from collections.abc import Iterator
from functools import cache
from itertools import count, islice
from pathlib import Path
from random import Random
from typing import NamedTuple
from uuid import UUID

from msgspec.structs import replace

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.service.app.access import Issued
from tablescribe.service.app.application import Tablescribe

HAMMER, LANCASTER = "hammer-of-the-scots", "lancaster"
RECORDS = Path(__file__).parent.parent / "tests" / "records"
_TABLES = {HAMMER: (2, {"scenario": "campaign"}), LANCASTER: (4, {})}


class Move(NamedTuple):
    """`version` is the record's, once the move and the draws that follow it are stored."""

    action: Action
    version: int


class Script(NamedTuple):
    referee: Referee
    seed: bytes
    moves: list[Move]

    def begin(self) -> Writing:
        players = {seat: f"Machine {seat}" for seat in self.referee.setup.seats}
        return Writing.create(self.referee, Captions("Machine-played", players=players), seed=self.seed)

    def play(self, writing: Writing, action: Action) -> None:
        writing.enter(self.referee, action, action.seat, dice=Dice(self.seed, writing.record.next_draw))


class Seated(NamedTuple):
    """A stored record on which a script is yet to be played. `links` are by seat or role."""

    script: Script
    id: UUID
    version: int
    links: dict[str, Issued]


def seat(app: Tablescribe, script: Script, writing: Writing | None = None) -> Seated:
    writing = writing or script.begin()
    links = {one.link.seat or one.link.role: one for one in app.add(writing)}
    return Seated(script, writing.record.id, writing.record.version, links)


def under_way(app: Tablescribe, script: Script, moves: int) -> Seated:
    writing = script.begin()
    for action, _ in script.moves[:moves]:
        script.play(writing, action)
    return seat(app, script, writing)


def evening(table: int, moves: int) -> list[Script]:
    """A table's games, one after another until it has made that many moves. Odd tables play Lancaster."""
    scripts, numbers = [], count(100 * table)
    while moves:
        scripts.append(scripted((HAMMER, LANCASTER)[table % 2], next(numbers), moves))
        moves -= len(scripts[-1].moves)
    return scripts


def lasting(game: str, moves: int) -> Script:
    """The first game that goes on for that many moves."""
    return next(one for number in range(100) if len((one := scripted(game, number, moves)).moves) == moves)


@cache
def scripted(game: str, number: int, most_moves: int) -> Script:
    rules, (seats, options), random = game_named(game), _TABLES[game], Random(number)
    setup = rules.new_setup(rules.seat_ids[:seats], options, None, referee="enforce", chance="server")
    referee, seed = Referee(setup), random.randbytes(32)
    return Script(referee, seed, list(islice(_moves(referee, Dice(seed), random), most_moves)))


def _moves(referee: Referee, dice: Dice, random: Random) -> Iterator[Move]:
    table, version, action = fold(Table(), referee.opening()), 1, None
    while True:
        for draw in referee.roll_on(table, dice):
            table, version = draw.table, version + 1
        if action:
            yield Move(replace(action, outcome=()), version)
        if table.result:
            return
        entry, table = random_answer(referee, table, random, dice)
        action, version = entry.action, version + 1


def game_files(game: str) -> list[Path]:
    """Whole games as a scribe writes them, played on an engine other than ours."""
    return sorted((RECORDS / game / "legal").glob("*.game"))

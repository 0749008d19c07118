"""The lines of a scribe who did not write everything down: `gap`, `set position ?` and `set standing`."""

from collections.abc import Mapping, Sequence
from typing import Any

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.objections import cannot_repair, openly
from tablescribe.domain.kit.shortcuts import Standings
from tablescribe.domain.table.actions import UNKNOWN, Objection
from tablescribe.domain.table.facts import SealsOpened
from tablescribe.domain.table.points import Points, figure
from tablescribe.domain.wording import listed

POSITION, STANDING = "position", "standing"
UNRECORDED = "unrecorded"
"""The outcome of a conflict whose end was missed, and the source of the points that a standing gives."""


def gap(game: AnyGame, table: Draft[Any], point: Sequence[str]) -> None:
    table.tell("Some play went unrecorded here.")
    if point:
        _abandon(table)
        game.resume(table, point)


def advice(game: AnyGame, table: Draft[Any]) -> str:
    """For a line that cannot be carried out at a real table."""
    points = () if table.state.result else game.points(table)
    point = max(points, key=lambda one: one in table.state.awaited, default=None)
    return f"Did you miss a turn? Write `gap {point}`, then `set` what has changed." if point else ""


def forget(game: AnyGame, table: Draft[Any], words: Sequence[str]) -> None:
    if tuple(words) != (UNKNOWN,):
        raise Malformed("line.shape", "Write `set position ?`, and then a `set` line for each part of it.")
    _require_a_real_table(table)
    if table.state.conflicts or table.state.sealed:
        raise cannot_repair("First say where play resumes, with a `gap` line.")
    game.forget(table)
    table.tell("The position is stated afresh.")


def standing(game: AnyGame, table: Draft[Any], scores: Mapping[str, Points]) -> Objection:
    """Ends the round in play with these scores on the main track, and nothing else known."""
    _require_a_real_table(table)
    if not (round_ := game.round_in_play(table)):
        raise cannot_repair("This game has no rounds to give a standing for. Use `set scores`.")
    _abandon(table)
    if table.state.chapter[:1] != (round_,):
        table.begin(0, round_)
    table.begin(1)
    game.forget(table)
    track = table.setup.tracks[0]
    for seat, points in scores.items():
        table.score(track, seat, points - table.state.points(track, seat), UNRECORDED, f"Play in {round_}")
    figures = listed(f"{table.who(seat)} {figure(points)}" for seat, points in scores.items())
    table.tell(f"{round_} ends with these {track}: {figures}.")
    game.end_round(table)
    if not table.state.result:
        table.then(Standings())
    return openly.unverified("standing.unchecked", "", "The play that led to this standing was not recorded.")


def _require_a_real_table(table: Draft[Any]) -> None:
    if table.setup.chance == "server":
        raise cannot_repair("The server deals in this record, so it never loses the position.")
    if table.state.result:
        raise cannot_repair("The game is over.")


def _abandon(table: Draft[Any]) -> None:
    if table.state.sealed:
        table.emit(SealsOpened(shown=False))
    for key in list(table.state.conflicts):
        table.settle_conflict(key, UNRECORDED, (), "Its end went unrecorded.")
    table.unwind()

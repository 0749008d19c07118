"""A game in memory, and its moves."""

from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.kit.moves import Form
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.referee.plugins import Plugin, require_game
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.actions import CHANCE, Action, Pick
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.replays.notation.reader import read_lines
from tablescribe.replays.notation.writer import write_game
from tablescribe.replays.viewing.frames import seen_table
from tablescribe.service.library.view import View

_IDLE_KEY = bytes(32)
"""Sampling tries a move out, which must neither use up the game's dice nor look at them."""


class Move(Action, frozen=True):
    """It prints as its line. One with `picks` is a form: words chosen from each must follow that line."""

    picks: tuple[Pick, ...] = ()

    def __repr__(self) -> str:
        return f"<Move {self}{' ...' if self.picks else ''}>"


class Source(NamedTuple):
    """What no move changes. A game that `is_read` goes on as a real table's record does."""

    setup: Setup
    captions: Captions
    texts: Texts
    is_read: bool
    refereed_by: Plugin | None = None


class Game:
    """One game, from `new` or `read`. `copy.copy` gives another that goes its own way, with the same dice."""

    def __init__(self, source: Source, entries: tuple[Entry, ...], table: Table, key: bytes) -> None:
        self._source, self._entries, self._table = source, entries, table
        self._key, self._next_draw = key, 0
        self._advance([], Dice(key))

    @property
    def seats(self) -> tuple[str, ...]:
        return self._source.setup.seats

    @property
    def over(self) -> bool:
        return self._table.result is not None

    @property
    def winners(self) -> tuple[str, ...]:
        """Empty until the game is over, and if nobody won."""
        return self._table.result.winners if self._table.result else ()

    def legal(self) -> list[Move]:
        """What may be played now, by every seat that is awaited."""
        if draw := self._draw_due():
            return [draw]
        seats = [seat for seat in self._table.awaited if seat != CHANCE]
        return [_move(one) for seat in seats for one in self._referee.legal(self._table, seat)]

    def sample(self, rng: Random) -> Move:
        """One legal move, with any form filled in. It plays nothing."""
        if self.over:
            raise Conflict("game.over", "The game is over, so there is no move to sample.")
        if draw := self._draw_due():
            return draw
        return _move(random_answer(self._referee, self._table, rng, Dice(_IDLE_KEY)).entry.action)

    def play(self, move: Move | str) -> None:
        """Plays a move or a line, and rolls the dice that it leaves out. If it raises, nothing changed."""
        referee, dice = self._referee, Dice(self._key, self._next_draw)
        if (draw := self._draw_due()) and str(move).strip() == str(draw):
            decided = [next(referee.roll_on(self._table, dice))]
        else:
            action, silent = self._action(move), self.seats if self._source.is_read else ()
            gives_dice = action.outcome or action.seat == CHANCE
            decided = referee.follow(self._table, action, silent, None if gives_dice else dice)
        self._advance(decided, dice)

    def view(self, seat: str = PUBLIC) -> View:
        """The position as a seat sees it, or `"public"`, or `"all"`."""
        source, sight = self._source, Viewpoint.among(self.seats, seat)
        return View(sight.name, seen_table(self._table, sight, source.texts), source.setup, source.captions)

    def text(self) -> str:
        """The game so far as a `.game` file, with every secret."""
        source = self._source
        return write_game(source.setup, source.captions, self._entries, Viewpoint(ALL), source.texts)

    def __repr__(self) -> str:
        return repr(self.view())

    def _repr_html_(self) -> str:
        return self.view()._repr_html_()

    @cached_property
    def _referee(self) -> Referee:
        setup = replace(self._source.setup, referee="enforce")
        return Referee(setup, require_game(setup.game, self._source.refereed_by))

    def _action(self, move: Move | str) -> Action:
        if isinstance(move, Move):
            return Action(move.seat, move.verb, move.args, move.outcome, move.text)
        if not isinstance(move, str):
            raise TypeError(f"play takes a Move or a line of text, not {type(move).__name__}.")
        lines = read_lines(move, self._referee.grammar, self._source.captions.players)
        if len(lines) != 1:
            raise Malformed("line.shape", f"Play one line at a time. This text has {len(lines)}.")
        return lines[0].action

    def _draw_due(self) -> Move | None:
        """Only a game that was read waits for chance."""
        is_due = self._table.awaited == (CHANCE,)
        return _move(next(self._referee.legal(self._table, CHANCE))) if is_due else None

    def _advance(self, decided: list[Decided], dice: Dice) -> None:
        table = decided[-1].table if decided else self._table
        if not self._source.is_read:
            decided = [*decided, *self._referee.roll_on(table, dice)]
        if decided:
            self._entries += tuple(entry for entry, _ in decided)
            self._table, self._next_draw = decided[-1].table, dice.next_draw


def _move(answer: Action | Form[Any]) -> Move:
    action, picks = (answer.action, answer.picks) if isinstance(answer, Form) else (answer, ())
    return Move(action.seat, action.verb, action.args, text=action.text, picks=picks)

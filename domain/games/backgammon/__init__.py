"""Backgammon: a whole match, or a session of money play, as one record."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress

from tablescribe import kit
from tablescribe.kit import Move, Unasked, openly

from .evaluation import EVALUATION
from .match import Begun, Concede, Opening, Roll, Turn, begin_game
from .notation import ROLLED, words_in
from .plays import Play
from .position import BAR, OFF
from .table import BLACK, CENTRE, OTHER, WHITE, Checkers, Cube, Table, zone_of


class Backgammon(kit.Game[Table]):
    id = "backgammon"
    title = "Backgammon"
    aim = (
        "Whoever first brings all fifteen checkers home and bears them off wins a game. The first to the"
        " match's length in points wins the match."
    )
    seat_ids = (WHITE, BLACK)
    seat_counts = range(2, 3)
    unlimited_kinds = ("die",)
    checked_with = ({"length": "3"}, {"length": "money", "jacoby": "yes", "beavers": "yes"}, {"length": "1"})
    luck_in = "pip"
    at_any_time = (Concede,)

    def validate(self, table: Table) -> None:
        _ = table.length

    def set_up(self, table: Table) -> None:
        begin_game(table)
        table.then(Opening())

    def evaluation(self) -> kit.Evaluation[Table]:
        return EVALUATION

    def board(self, table: Table) -> Iterator[kit.BoardPart]:
        def row(seat: str) -> list[str]:
            points = (*range(12, 6, -1), BAR, *range(6, OFF - 1, -1))
            return [f"{seat}-cube", *(zone_of(seat, point) for point in points)]

        # A checker on the bar lies in the half where it must enter.
        far, near = row(BLACK), row(WHITE)
        far[7], near[7] = near[7], far[7]
        between = [CENTRE, f"{BLACK}-dice", "", f"{WHITE}-dice", ""]
        numbers = {zone_of(WHITE, point): str(point) for point in range(OFF + 1, BAR)}
        yield kit.Grid([far, between, near], "points", labels=numbers, nearest=WHITE)

    def spelt(self, seat: str, text: str) -> Sequence[Move]:
        """`white 31: 8/5 6/5`, with or without the roll."""
        text, rolls = text.partition("#")[0], []
        if rolled := ROLLED.match(text):
            text, rolls = text[rolled.end() :], [Roll(seat, (int(rolled[1]), int(rolled[2])))]
        with suppress(kit.Malformed):
            return [*rolls, *([Play(seat, words)] if (words := words_in(text)) else [])]
        return ()

    def unasked(self, table: Table, move: Move) -> Unasked | None:
        step = self.open_step(table)
        if isinstance(move, Roll) and isinstance(step, Opening) and move.dice:
            fault = openly.illegal(
                "open.double", "B1", "A game cannot open with a double: equal dice roll again."
            )
            return Unasked(Begun(step.is_laid_out), [fault] if move.dice[0] == move.dice[1] else [])
        return None

    def zone(self, table: Table, name: str) -> kit.Listing[Table] | None:
        return Checkers(table, name) if name in OTHER else Cube(table, name) if name == CENTRE else None

    def checkable(self, table: Table) -> Iterable[str]:
        return [*table.setup.tracks, *OTHER, CENTRE]

    def points(self, table: Table) -> Iterable[str]:
        return (*OTHER, f"game {table.game + 1}")

    def resume(self, table: Table, point: Sequence[str]) -> None:
        match point:
            case ["game", number] if number.isdecimal() and len(number) < 5 and int(number):
                table.game = int(number) - 1
                begin_game(table)
                table.then(Opening())
            case [seat] if seat in OTHER:
                table.show_dice()
                table.then(Turn(seat))
            case _:
                raise kit.cannot_repair(
                    "Say which game begins, as in `gap game 3`, or who rolls: `gap black`."
                )


GAME = Backgammon()

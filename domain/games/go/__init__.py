"""Go, on any board from 2 to 25 lines, under the usual rule sets."""

from collections.abc import Iterable, Iterator, Sequence

from tablescribe import kit
from tablescribe.kit import Malformed, Move, Unasked, openly, title

from .goban import BLACK, OTHER, WHITE
from .playing import Pass, Play, Settling, Turn, Unbidden, revive
from .table import RULE_SETS, OnePoint, Stones, Table


class Go(kit.Game[Table]):
    id = "go"
    title = "Go"
    aim = (
        "Surround more of the board than the other side. When both have passed, the higher count wins,"
        " with komi added for White."
    )
    seat_ids = (BLACK, WHITE)
    seat_counts = range(2, 3)
    unlimited_kinds = ("stone",)
    checked_with = (
        {"size": "2", "rules": "tromp-taylor"},
        {"size": "4x5", "rules": "aga", "handicap": "2", "placement": "free"},
        *({"size": "3", "rules": rules} for rules in RULE_SETS),
        {"size": "7", "handicap": "3"},
    )

    def validate(self, table: Table) -> None:
        _ = table.komi
        is_placed = table.starting_stones or table.placement == "free" or table.handicap < 2
        if not is_placed or table.handicap >= len(table.shape.around):
            text = f"This board has too few star points for {table.handicap} stones. Place them freely."
            raise Malformed("option.invalid", text)

    def set_up(self, table: Table) -> None:
        stones = table.starting_stones
        for point, colour in stones.items():
            table.put(colour, [point])
        for colour in OTHER:
            table.prisoners[colour] = 0
        first = table.first if table.first in OTHER else WHITE if stones and table.handicap > 1 else BLACK
        table.remember(OTHER[first], table.goban.fingerprint, 0)
        table.then(Turn(first, extra=0 if stones else max(table.handicap - 1, 0)))

    def board(self, table: Table) -> Iterator[kit.BoardPart]:
        yield kit.Grid(
            table.shape.rows, "lines", labels=dict.fromkeys(table.shape.stars, "●"), faint=("dead",)
        )

    def spelt(self, seat: str, text: str) -> Sequence[Move]:
        """`black D4`, and `D4 Q16 pass` with no seat."""
        words = text.partition("#")[0].lower().replace(",", " ").split()
        are_moves = all(word == "pass" or (word[0].isalpha() and word[1:].isdigit()) for word in words)
        return [Pass(seat) if word == "pass" else Play(seat, word) for word in words if are_moves]

    def unasked(self, table: Table, move: Move) -> Unasked | None:
        step = self.open_step(table)
        if not (isinstance(move, Play | Pass) and isinstance(step, Turn | Settling)):
            return None
        if isinstance(step, Settling):
            return Unasked(Unbidden(step.number, has_stopped=True))
        text = f"It is {title(step.seat)}'s turn. If they passed, write `{step.seat} pass` first."
        return Unasked(Unbidden(step.number, False), [openly.illegal(kit.OUT_OF_TURN, "G1", text)])

    def zone(self, table: Table, name: str) -> kit.Listing[Table] | None:
        if name in OTHER:
            return Stones(table, name)
        return OnePoint(table, name) if name in table.shape.around else None

    def checkable(self, table: Table) -> Iterable[str]:
        return [*super().checkable(table), *OTHER]

    def points(self, table: Table) -> Iterable[str]:
        return OTHER

    def resume(self, table: Table, point: Sequence[str]) -> None:
        number = point[1] if point[1:] else "1"
        if point[0] not in OTHER or point[2:] or not (number.isdecimal() and len(number) < 6):
            raise kit.cannot_repair("Say who plays next, and perhaps the move's number: `gap white 41`.")
        revive(table)
        table.ko = ""
        table.then(Turn(point[0], int(number)))


GAME = Go()

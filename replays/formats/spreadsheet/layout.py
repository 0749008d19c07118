"""Finding a sheet's headings, and settling what they mean by what stands beneath them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from tablescribe.domain.errors import Malformed, advice_on
from tablescribe.domain.kit.formats import File
from tablescribe.domain.wording import listed, quoted
from tablescribe.replays.formats.spreadsheet.cells import NOTHING, OUTCOMES, Scores, place_in, undefused
from tablescribe.replays.formats.spreadsheet.grids import ROWS_ABOVE_HEADINGS, Grid, Row
from tablescribe.replays.formats.spreadsheet.headings import (
    NAMED,
    OF_A_SEAT,
    Column,
    column_of,
    is_same,
    recognised,
)

HOW_TO_MAP = 'Say what a heading means, as with `--column "Spiel=game"`.'
# Figures that stand beside players' columns, and are nobody's name.
_NOT_NAMES = re.compile(
    r"\b(duration|length|minutes|mins|hours|time|rounds?|year|month|week|season|session|night|table"
    r"|rating|average|count|margin|players|bgg)\b"
)


def _is_score(cell: str) -> bool:
    return Scores((), ".").read(cell) is not None


class Layout:
    """`at` has the index of each column that is read, and `named` the heading of each that is a player's."""

    def __init__(self, file: File, grid: Grid) -> None:
        self._file, self._grid, hints = file, grid, file.hints
        top = list(islice(grid.rows(), ROWS_ABOVE_HEADINGS)) or [(1, [])]
        self.number, self.headings = max(
            top, key=lambda row: (max(recognised(row[1], hints), 1), min(len(row[1]), 3))
        )
        self._columns = {index: column_of(one, hints) for index, one in enumerate(self.headings) if one}
        self._told = {
            index
            for index in self._columns
            if any(is_same(one, self.headings[index]) for one in hints.columns)
        }
        self._number_repeats()
        self._settle_by_content()
        self.named = {index: self.headings[index] for index in self._indices(NAMED)}
        self.at: dict[Column, int] = {}
        for index, column in self._columns.items():
            if column and (column not in self.at or index in self._told):
                self.at[column] = index
        self._report()

    def rows(self) -> Iterator[Row]:
        """Those beneath the headings, but for any that repeats them."""
        for number, cells in self._grid.rows():
            if number > self.number and cells != self.headings:
                yield number, [*undefused(cells), *[""] * (len(self.headings) - len(cells))]

    def values(self, *indices: int) -> set[str]:
        return set().union(*(self._values[index] for index in indices)) - {""}

    @cached_property
    def _values(self) -> list[set[str]]:
        """The different values in each column."""
        values, rows = [set[str]() for _ in self.headings], self.rows()
        while some := [cells for _, cells in islice(rows, 1_000)]:
            for seen, column in zip(values, zip(*some, strict=False), strict=False):
                seen.update(column)
        return values

    def _indices(self, *meanings: str) -> list[int]:
        return [index for index, column in self._columns.items() if column and column.meaning in meanings]

    def _number_repeats(self) -> None:
        """Player, Score, Player, Score reads as if it were numbered, and so does Player 1, Score."""
        columns, seat = self._columns, 0
        has_seats = len(self._indices("player")) > 1
        for index in self._indices(*OF_A_SEAT) if has_seats else ():
            column = columns[index]
            assert column
            if column.meaning == "player":
                seat = column.seat or seat + 1
            if not column.seat and len(self._indices(column.meaning)) > 1 and column.meaning != "winner":
                columns[index] = column._replace(seat=seat)

    def _settle_by_content(self) -> None:
        columns = self._columns
        for index in {*self._indices("place", "players")} - self._told:
            column, values = columns[index], self.values(index)
            are_numbers = 2 * sum(place_in(value) is not None for value in values) >= len(values)
            if column == Column("place") and not are_numbers:
                columns[index] = Column("location")
            elif column == Column("players") and are_numbers:
                columns[index] = None
        if not (self._indices("game") or self._file.hints.game):
            for index in [*{*self._indices("title")} - self._told][:1]:
                columns[index] = Column("game")
        if not self._indices("score", "place"):
            # Beneath a heading such as Player 1, numbers are that player's scores.
            for index in {*self._indices("player")} - self._told:
                if (values := self.values(index)) and all(map(_is_score, values)):
                    columns[index] = Column(NAMED)
        if not self._indices("player", "players"):
            for index in [index for index, column in columns.items() if column is None]:
                if self._holds_a_players_results(index):
                    columns[index] = Column(NAMED)

    def _holds_a_players_results(self, index: int) -> bool:
        if _NOT_NAMES.search(self.headings[index].casefold()):
            return False
        values = {value.casefold().rstrip("*") for value in self.values(index)} - {*NOTHING}
        results = [one for one in values if one in OUTCOMES or place_in(one) or _is_score(one)]
        return bool(results) and 2 * len(results) >= len(values)

    def _report(self) -> None:
        file, read = self._file, {*self.at.values(), *self.named, *self._indices("ignore")}
        file.columns |= {self.headings[n]: str(its) if n in read else "" for n, its in self._columns.items()}
        for heading in file.hints.columns:
            if not any(is_same(heading, one) for one in self.headings):
                text = f"No column is headed {quoted(heading)}.{advice_on(heading, self.headings)}"
                raise Malformed("sheet.heading", text, self.number)
        found = f"The headings are {listed(quoted(one) for one in self.headings[:12] if one) or 'missing'}."
        if not (self._indices("game") or file.hints.game):
            advice = f"{HOW_TO_MAP} If all are plays of one game, name it, as with `--game Azul`."
            raise Malformed("sheet.no-game", f"No column names the game. {found} {advice}", self.number)
        if self._indices("score", "place") and not self._indices("player", "players", NAMED):
            raise Malformed(
                "sheet.no-player", f"No column names the players. {found} {HOW_TO_MAP}", self.number
            )
        if unread := [quoted(self.headings[n]) for n in self._columns if n not in read and self.values(n)]:
            file.warnings.append(f"These columns are not read: {listed(unread)}. {HOW_TO_MAP}")

"""Finding a sheet's headings, and settling what they mean by what stands beneath them."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from tablescribe.domain.errors import Malformed, advice_on
from tablescribe.domain.kit.formats import File
from tablescribe.domain.wording import listed, quoted
from tablescribe.replays.formats.spreadsheet.cells import (
    DITTO,
    NOTHING,
    OUTCOMES,
    Scores,
    is_ranking,
    place_in,
    undefused,
)
from tablescribe.replays.formats.spreadsheet.grids import ROWS_ABOVE_HEADINGS, Grid, Row
from tablescribe.replays.formats.spreadsheet.headings import (
    NAMED,
    OF_A_SEAT,
    Column,
    column_of,
    is_same,
    recognised,
)

FEWEST_PLACES = 8
"""Fewer figures could be small scores that happen to look like places."""
HOW_TO_MAP = 'Say what a heading means, as with `--column "Spiel=game"`.'
# Figures that stand beside players' columns, and are nobody's name.
_NOT_NAMES = re.compile(
    r"\b(duration|length|minutes|mins|hours|time|rounds?|year|month|week|season|session|night|table"
    r"|rating|average|count|margin|players|plays|bgg|cost|price|fee)\b"
)
_AFTER_A_NAME = re.compile(r"(?:['\u2019]s)? \(?(?:score|points|pts|vp)\)?\Z", re.IGNORECASE)
_SUMMING_UP = re.compile(
    r"(?:(?:grand |sub-?)?totals?(?: wins| points| scores?)?|sum|averages?|avg|mean|wins):?", re.IGNORECASE
)
_SEVERAL_SCORES = re.compile(r"[0-9] ?(?:[-:;/\u2013]|, ) ?[0-9]")
_OPPONENTS = (("white", "black"), ("home", "away"), ("player", "opponent"), ("name", "opponent"))


def _is_score(cell: str) -> bool:
    return Scores((), ".").read(cell) is not None


class Layout:
    """`at` has the index of each column that is read, and `named` the heading of each that is a player's."""

    def __init__(self, file: File, grid: Grid, title: str = "") -> None:
        """`title` is taken for the game's, if there are dates and nothing else names it."""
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
        self._sums: set[int] = set()
        self.is_duel = self._find_opponents()
        self._find_seats()
        self._number_repeats()
        self._settle_by_content()
        self._settle_lone_scores()
        self.named = {index: _AFTER_A_NAME.sub("", self.headings[index]) for index in self.indices(NAMED)}
        self.at: dict[Column, int] = {}
        for index, column in self._columns.items():
            # A form stamps each answer with the time at which it was sent.
            is_better = column in self.at and is_same(self.headings[self.at[column]], "timestamp")
            if column and (column not in self.at or index in self._told or is_better):
                self.at[column] = index
        self.game = hints.game or ("" if self.indices("game") or not self.indices("date") else title)
        self.holds_places = self._holds_places()
        self._report()

    def rows(self) -> Iterator[Row]:
        """Those beneath the headings, but for any that repeats them or sums others up."""
        above = [""] * len(self.headings)
        for number, cells in self._grid.rows():
            if number <= self.number or cells == self.headings:
                continue
            if _SUMMING_UP.fullmatch(next(filter(None, cells))):
                self._sums.add(number)
                continue
            row = [*undefused(cells), *[""] * (len(self.headings) - len(cells))]
            if not DITTO.isdisjoint(row):
                row[: len(above)] = [
                    was if cell in DITTO else cell for was, cell in zip(above, row, strict=False)
                ]
            above = row[: len(above)]
            yield number, row

    def values(self, *indices: int) -> set[str]:
        return set().union(*(self._values[index] for index in indices)) - {""}

    def has_blanks(self, index: int) -> bool:
        return "" in self._values[index]

    @cached_property
    def _values(self) -> list[set[str]]:
        """The different values in each column."""
        values, rows = [set[str]() for _ in self.headings], self.rows()
        while some := [cells for _, cells in islice(rows, 1_000)]:
            for seen, column in zip(values, zip(*some, strict=False), strict=False):
                seen.update(column)
        return values

    def indices(self, *meanings: str) -> list[int]:
        return [index for index, column in self._columns.items() if column and column.meaning in meanings]

    def _find_opponents(self) -> bool:
        """White and Black are two players, unless they hold scores."""
        columns, at = self._columns, {one.casefold(): n for n, one in enumerate(self.headings)}
        for pair in _OPPONENTS:
            found = [at[one] for one in pair if one in at and at[one] not in self._told]
            if len(found) == 2 and not any(map(_is_score, self.values(*found))):
                columns |= {index: Column("player", seat) for seat, index in enumerate(found, start=1)}
                return True
        return False

    def _find_seats(self) -> None:
        """Beside a 2nd, the Winner is the 1st. With no other players, Team 1 and Team 2 hold their names."""
        columns = self._columns
        seats = [columns[index] for index in self.indices("player", "players")]
        if seats and all(one and one.is_place and one.seat > 1 for one in seats):
            for index in self.indices("winner")[:1]:
                columns[index] = Column("player", 1, is_place=True)
        if not seats and len(teams := self.indices("team")) > 1:
            for index in teams:
                columns[index] = (column := columns[index]) and column._replace(meaning="players")

    def _settle_lone_scores(self) -> None:
        """A Score that is no one player's holds everybody's, as 3-5 does, or else the winner's."""
        columns = self._columns
        if Column("player") in columns.values() or not self.indices("player", "players", "winner", NAMED):
            return
        for index in [index for index, column in columns.items() if column == Column("score")]:
            if any(map(_SEVERAL_SCORES.search, self.values(index))):
                columns[index] = Column("scores")
            elif self.indices(NAMED) and index not in self._told:
                columns[index] = None
            else:
                is_losers = columns.get(index - 1) == Column("loser") and len(self.indices("winning score"))
                columns[index] = Column("losing score" if is_losers else "winning score")

    def _holds_places(self) -> bool:
        """Whether the players' own columns rank them in every row, as scores would not."""
        if not self.named or self.indices("scoring"):
            return False
        figures = 0
        for _, cells in self.rows():
            own = [cells[index] for index in self.named if cells[index].casefold() not in NOTHING]
            if own[1:] and not is_ranking(own):
                return False
            figures += sum(map(str.isdigit, own))
        return figures >= FEWEST_PLACES

    def _number_repeats(self) -> None:
        """Player, Score, Player, Score reads as if it were numbered, and so does Player 1, Score."""
        columns, seat = self._columns, 0
        has_seats = len(self.indices("player")) > 1
        for index in self.indices(*OF_A_SEAT) if has_seats else ():
            column = columns[index]
            assert column
            if column.meaning == "player":
                seat = column.seat or seat + 1
            if not column.seat and len(self.indices(column.meaning)) > 1 and column.meaning != "winner":
                columns[index] = column._replace(seat=seat)

    def _settle_by_content(self) -> None:
        columns = self._columns
        if Column("player") not in columns.values():
            columns |= dict.fromkeys({*self.indices("table")} - self._told)
        for index in {*self.indices("place", "players")} - self._told:
            column, values = columns[index], self.values(index)
            are_numbers = 2 * sum(place_in(value) is not None for value in values) >= len(values)
            if column == Column("place") and not are_numbers:
                columns[index] = Column("location")
            elif column == Column("players") and are_numbers:
                columns[index] = None
        if not (self.indices("game") or self._file.hints.game):
            for index in [*{*self.indices("title")} - self._told][:1]:
                columns[index] = Column("game")
        if not self.indices("score", "place"):
            # Beneath a heading such as Player 1, numbers are that player's scores.
            for index in {*self.indices("player")} - self._told:
                if (values := self.values(index)) and all(map(_is_score, values)):
                    columns[index] = Column(NAMED)
        if not self.indices("player", "players"):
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
        file, read = self._file, {*self.at.values(), *self.named, *self.indices("ignore", "table")}
        file.columns |= {self.headings[n]: str(its) if n in read else "" for n, its in self._columns.items()}
        for heading in file.hints.columns:
            if not any(is_same(heading, one) for one in self.headings):
                text = f"No column is headed {quoted(heading)}.{advice_on(heading, self.headings)}"
                raise Malformed("sheet.heading", text, self.number)
        found = f"The headings are {listed(quoted(one) for one in self.headings[:12] if one) or 'missing'}."
        if not (self.indices("game") or self.game):
            advice = f"{HOW_TO_MAP} If all are plays of one game, name it, as with `--game Azul`."
            raise Malformed("sheet.no-game", f"No column names the game. {found} {advice}", self.number)
        if self.indices("score", "place") and not self.indices("player", "players", NAMED):
            raise Malformed(
                "sheet.no-player", f"No column names the players. {found} {HOW_TO_MAP}", self.number
            )
        if self.holds_places:
            text = (
                "The figures under the players' names are taken as places, since every row ranks them from 1."
            )
            file.warnings.append(f"{text} If they are scores, add a Scoring column.")
        if self.values(*read) and self._sums:
            rows = listed(map(str, sorted(self._sums)[:12]))
            file.warnings.append(f"Rows that sum others up are not plays, and are left out: {rows}.")
        if unread := [quoted(self.headings[n]) for n in self._columns if n not in read and self.values(n)]:
            file.warnings.append(f"These columns are not read: {listed(unread)}. {HOW_TO_MAP}")

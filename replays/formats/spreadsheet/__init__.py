"""Results in a spreadsheet, as CSV or xlsx: a row a game, a row a player, or a column a player."""

import re
from collections.abc import Iterator
from typing import TypeVar

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.formats import File, Format, Play
from tablescribe.domain.wording import quoted
from tablescribe.replays.formats.spreadsheet import grids
from tablescribe.replays.formats.spreadsheet.headings import NAMED, recognised
from tablescribe.replays.formats.spreadsheet.layout import Layout
from tablescribe.replays.formats.spreadsheet.sheet import plays_in

F = TypeVar("F", bound=Play | Malformed)
_NO_GAMES_TITLE = re.compile(
    r"\b(sheet ?[0-9]*|20[0-9]{2}|plays|games|results|scores|log|season)\b", re.IGNORECASE
)


class CSV(Format):
    id = "csv"
    title = "CSV"
    suffixes = (".csv", ".tsv")
    unit = "row"

    def recognises(self, file: File) -> bool:
        if file.head.lstrip().startswith(("{", "<", "(;", "PK\x03")):
            return False
        return any(recognised(cells, file.hints) > 1 for _, cells in grids.top_of(file.head, file.hints)[1])

    def read(self, file: File) -> Iterator[Play | Malformed]:
        grid = grids.of_csv(file)
        return plays_in(file, grid, Layout(file, grid))


class Workbook(Format):
    id = "xlsx"
    title = "Excel"
    suffixes = (".xlsx", ".xlsm", ".xls", ".ods")
    unit = "row"

    def recognises(self, file: File) -> bool:
        return file.data.startswith(b"PK\x03\x04")

    def read(self, file: File) -> Iterator[Play | Malformed]:
        sheets = grids.of_workbook(file)
        if len(sheets) == 1:
            yield from plays_in(file, sheets[0], Layout(file, sheets[0]))
            return
        passed_over, was_read = [], False
        for grid in sheets:
            try:
                for found in plays_in(file, grid, _layout_among_others(file, grid)):
                    was_read = True
                    yield _on_sheet(grid.name, found)
            except Malformed as error:
                passed_over.append(_on_sheet(grid.name, error))
        if passed_over and not was_read:
            raise passed_over[0]
        file.warnings += [f"Not read. {error.text}" for error in passed_over]


def _layout_among_others(file: File, grid: grids.Grid) -> Layout:
    """A workbook may have a sheet for each game, and others that list the club's games or its standings."""
    layout = Layout(file, grid, "" if _NO_GAMES_TITLE.search(grid.name) else grid.name)
    if not layout.indices("date", "player", "players", "winner", NAMED):
        raise Malformed("sheet.no-player", "It has neither dates nor players.", layout.number)
    if layout.game and not file.hints.game:
        file.warnings.append(
            f"Sheet {quoted(grid.name)} has no Game column, so its name is taken for the game's."
        )
    return layout


def _on_sheet(name: str, found: F) -> F:
    if isinstance(found, Malformed):
        found.text = f"Sheet {quoted(name)}: {found.text}"
    return found


CSV_FORMAT, XLSX_FORMAT = CSV(), Workbook()

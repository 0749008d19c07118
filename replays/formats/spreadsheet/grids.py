"""A file as numbered rows of text. Empty rows are left out."""

import csv
import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import islice
from typing import NamedTuple
from zipfile import ZipFile

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.kit.formats import HEAD_BYTES, File, Hints
from tablescribe.domain.table.points import figure
from tablescribe.replays.formats.spreadsheet.headings import recognised

ROWS_ABOVE_HEADINGS = 30
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
FEWEST_COLUMNS = 5
"""An empty row counts as this many cells, since it takes as long to pass."""
MAX_UNPACKED_BYTES = 100_000_000
SEPARATORS = ",;\t|"

Row = tuple[int, list[str]]
"""Its number and its cells."""


class Grid(NamedTuple):
    """`rows` starts afresh at each call. `decimal` is the mark to assume if no number shows which it is."""

    rows: Callable[[], Iterator[Row]]
    name: str = ""
    decimal: str = "."


def of_csv(file: File) -> Grid:
    text = file.text().rstrip("\x1a")
    separator, _ = top_of(text[:HEAD_BYTES], file.hints)
    return Grid(partial(_rows, text, separator), decimal="," if separator == ";" else ".")


def top_of(text: str, hints: Hints) -> tuple[str, list[Row]]:
    """The separator that gives the best headings, or else the most columns; and the first rows."""
    tops = {one: list(islice(_rows(text, one, is_whole=False), ROWS_ABOVE_HEADINGS)) for one in SEPARATORS}

    def merit(separator: str) -> tuple[int, int]:
        rows = [cells for _, cells in tops[separator]] or [[]]
        return max(recognised(cells, hints) for cells in rows), sum(len(cells) > 1 for cells in rows)

    best = max(SEPARATORS, key=merit)
    return best, tops[best]


def _rows(text: str, separator: str, is_whole: bool = True) -> Iterator[Row]:
    lines = io.StringIO(text, newline="").readlines()
    read = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    reader, number, start = read(lines), 1, 0
    try:
        for cells in reader:
            if reader.line_num > start + 1:
                # A stray quote is harmless, unless it has swallowed other rows.
                list(read(lines[start : reader.line_num], strict=True))
            if row := _tidied(cells if is_whole else cells[:MAX_COLUMNS], number):
                yield number, row
            number, start = number + 1, reader.line_num
    except csv.Error:
        if is_whole:
            cause = "A quote in this row is never closed, or one of its cells is far too long."
            raise Malformed("csv.quote", cause, number) from None


def _tidied(cells: Iterable[str], number: int) -> list[str]:
    row = list(map(str.strip, cells))
    while row and not row[-1]:
        row.pop()
    if len(row) > MAX_COLUMNS:
        raise TooLarge("sheet.too-wide", f"A row holds at most {MAX_COLUMNS:,} cells.", number)
    return row


def of_workbook(file: File) -> list[Grid]:
    """Its sheets that are not empty. A formula gives the value that was last worked out."""
    from openpyxl import load_workbook  # Late, since it is slow to import.

    with _unpacking():
        if sum(part.file_size for part in ZipFile(io.BytesIO(file.data)).infolist()) > MAX_UNPACKED_BYTES:
            raise _too_large(f"{MAX_UNPACKED_BYTES:,} bytes once unpacked")
        workbook = load_workbook(io.BytesIO(file.data), read_only=True, data_only=True, keep_links=False)
        grids, cells = [], 0
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()
            rows = []
            for number, values in enumerate(sheet.iter_rows(values_only=True), start=1):
                if (cells := cells + max(len(values), FEWEST_COLUMNS)) > MAX_CELLS:
                    raise _too_large(f"{MAX_CELLS:,} cells")
                if row := _tidied(map(_as_text, values), number):
                    rows.append((number, row))
            if rows:
                grids.append(Grid(rows.__iter__, sheet.title, decimal=""))
    return grids


@contextmanager
def _unpacking() -> Iterator[None]:
    """openpyxl passes on whatever a damaged part makes its parsers raise, and warns of styles."""
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Malformed:
        raise
    except Exception as error:
        is_entity = "Forbidden" in repr(error.__cause__ or error)
        cause = "it declares XML entities" if is_entity else "it is damaged, locked or of another kind"
        text = f"This cannot be read as an xlsx workbook: {cause}. Save it again as xlsx or CSV."
        raise Malformed("xlsx.unreadable", text) from None


def _too_large(limit: str) -> TooLarge:
    return TooLarge("xlsx.too-large", f"A workbook holds at most {limit}. Split it, or save it as CSV.")


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return "" if value is None else figure(value) if isinstance(value, float) else str(value)

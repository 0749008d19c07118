"""Reading single cells, in the ways that the rest of their column settles."""

import re
from collections.abc import Iterable
from datetime import date, timedelta
from typing import Literal

from tablescribe.domain.errors import Malformed
from tablescribe.domain.record.texts import normalized
from tablescribe.domain.table.points import exact
from tablescribe.domain.wording import quoted
from tablescribe.replays.formats.scores import score_in
from tablescribe.replays.notation.dates import Order, read_date, readings_of

Outcome = Literal["won", "lost", "drawn"]
_OUTCOMES: dict[Outcome, str] = {
    "won": "won win winner w yes y true x 1 victory \u2713 \u2714",
    "lost": "lost loss lose loser l no n false 0 defeat",
    "drawn": "drawn draw drew tie tied d",
}
OUTCOMES = {word: outcome for outcome, words in _OUTCOMES.items() for word in words.split()}
NOTHING = ("", "-", "--", "\u2013", "\u2014", "n/a", "#n/a", "null", "?", "unknown", "dnp", "absent")
DITTO = frozenset(('"', "\u201d", "\u3003", "ditto"))
_PLACE = re.compile(r"(?:=|t-?|#)?([0-9]{1,3})(?:st|nd|rd|th|\.0*|,0+)?=?", re.IGNORECASE)
_DAY_NUMBER = re.compile(r"([2-7][0-9]{4})([.,][0-9]+)?")
_DAY_NOUGHT = date(1899, 12, 30)
_EITHER_WAY = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}")
_GROUPED = re.compile(r"[+-]?[1-9][0-9]{0,2}([.,'\u2019 \u00a0\u202f])[0-9]{3}(?:\1[0-9]{3})*([.,][0-9]+)?")
_FRACTION = re.compile(r"[+-]?[0-9]*([.,])[0-9]+")
_MATCH_SCORE = re.compile(r"[0-9]+ ?[-/\u2013] ?[0-9]+")
_EXPONENT = re.compile(r"[+-]?[0-9]([.,][0-9]{1,20})?E[+-][0-9]{2}", re.IGNORECASE)
_AS_ACCOUNTS_WRITE_LOSSES = re.compile(r"\A(?:\(([0-9.,]+)\)|([0-9.,]+)-)\Z")
_UNIT = re.compile(r"(?<=[0-9]) ?(?:pts?|points?|vps?)\.?\Z", re.IGNORECASE)
_NAME_AND_SCORE = re.compile(r"(.*[^\s:=]) ?(?:\((-?[0-9.]+)\)|[:=] ?(-?[0-9.]+))")
_DEFUSED = re.compile(r"'(?=\s*[-=+@\uff1d\uff0b\uff0d\uff20])")


class Dates:
    """A column's dates. Those that can be read only one way settle the others."""

    def __init__(self, cells: Iterable[str], order: Order | None) -> None:
        shown = {next(iter(ways)) for cell in cells if len(ways := readings_of(cell)) == 1}
        self._order = order or (shown.pop() if len(shown) == 1 else None)

    def read(self, cell: str) -> str:
        if serial := _DAY_NUMBER.fullmatch(cell):
            return (_DAY_NOUGHT + timedelta(int(serial[1]))).isoformat()
        advice = "Say whether days or months come first, as with `--dates dmy` or `--dates mdy`."
        return "" if cell.casefold() in NOTHING else read_date(cell, self._order, advice)


class Scores:
    """A sheet's scores. `doubtful` is one such as 1,234 that nothing but `usual` mark could settle."""

    def __init__(self, cells: Iterable[str], usual: str) -> None:
        marks, doubtful = set(), ""
        for cell in cells:
            if _EITHER_WAY.fullmatch(cell):
                doubtful = cell
            elif grouped := _GROUPED.fullmatch(cell):
                marks.add(grouped[2][0] if grouped[2] else {".": ",", ",": "."}.get(grouped[1], ""))
            elif fraction := _FRACTION.fullmatch(cell):
                marks.add(fraction[1])
        marks.discard("")
        self.doubtful = doubtful if usual and len(marks) != 1 else ""
        self._decimal = marks.pop() if len(marks) == 1 else usual or "."

    def read(self, cell: str) -> float | None:
        if cell.isascii() and cell.isdigit():
            return score_in(cell)
        cell = _AS_ACCOUNTS_WRITE_LOSSES.sub(r"-\1\2", _UNIT.sub("", normalized(cell, "NFKC")))
        if _MATCH_SCORE.fullmatch(cell):
            return None
        if _EXPONENT.fullmatch(cell):
            return float(cell.replace(",", "."))
        if (grouped := _GROUPED.fullmatch(cell)) and grouped[1] != self._decimal:
            cell = cell.replace(grouped[1], "")
        return score_in(cell)


def place_in(cell: str) -> int | None:
    return int(found[1]) if (found := _PLACE.fullmatch(cell)) else None


def is_ranking(cells: list[str]) -> bool:
    """Whether they are the places of one game, such as 2, 1 and 2."""
    places = sorted(place_in(cell) or 0 for cell in cells)
    return places[:1] == [1] and places[-1] > 1 and all(one <= n for n, one in enumerate(places, start=1))


def name_and_score(cell: str) -> tuple[str, str]:
    """Of `Ada (50)` or `Ada: 50`. A bare name has no score."""
    found = _NAME_AND_SCORE.fullmatch(cell)
    return (found[1], found[2] or found[3]) if found else (cell, "")


def categories_in(cell: str, total: float | None) -> dict[str, float]:
    """Of `birds: 35; eggs: 4`. What they leave of the total is in no category."""
    parts: dict[str, float] = {}
    for part in filter(str.strip, cell.split(";")):
        name, _, written = part.rpartition(":")
        if not name or (points := score_in(written.strip())) is None:
            text = f"{quoted(part.strip())} is not a category's score. Write `birds: 35; eggs: 4`."
            raise Malformed("sheet.categories", text)
        parts[name.strip()] = parts.get(name.strip(), 0) + points
    rest = exact(total - sum(parts.values())) if parts and total is not None else 0
    return {**parts, "": rest} if rest else parts


def is_yes(cell: str, heading: str) -> bool:
    if (outcome := OUTCOMES.get(cell.casefold())) is None:
        raise Malformed("sheet.yes-or-no", f"{heading} is {quoted(cell)}. Write yes or no.")
    return outcome == "won"


def undefused(cells: list[str]) -> list[str]:
    """Without the apostrophes that keep a spreadsheet from taking text for a formula."""
    if "'" not in "".join(cells):
        return cells
    return [cell[1:] if cell[:1] == "'" and _DEFUSED.match(cell) else cell for cell in cells]

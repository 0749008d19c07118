"""Dates as people write them. One that gives only its year, or its year and month, stays partial."""

import re
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import Literal

from dateutil import parser

from tablescribe.domain.errors import Malformed
from tablescribe.domain.wording import quoted

Order = Literal["dmy", "mdy"]
ORDERS: tuple[Order, ...] = ("dmy", "mdy")
LONGEST_DATE = 80
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_YEAR = re.compile(r"\d{4}")
# Other programs write an unknown month or day as 00 or ??.
_YEAR_FIRST = re.compile(
    r"(\d{4})(?:[-./](?:00|\?\?|(\d\d?))(?:[-./](?:00|\?\?|(\d\d?)))?)?(?:[ T]\d\d:\d\d(?::\d\d)?)?"
)
_UNLIKE_DEFAULTS = (datetime(2001, 1, 1), datetime(2002, 3, 3))  # noqa: DTZ001


def read_date(text: str, order: Order | None = None, advice: str = "Write it as year-month-day.") -> str:
    """As 1961-04-12, 1961-04 or 1961. With no `order`, a date that could mean two days is refused."""
    readings = readings_of(text)
    if not readings:
        raise Malformed("date.unreadable", f"{quoted(text)} is not a date. Write it as 2026-03-14.")
    if order and order not in readings:
        part = "day" if order == "dmy" else "month"
        raise Malformed("date.unreadable", f"{quoted(text)} is not a date with its {part} first.")
    days = [readings[order]] if order else sorted(set(readings.values()))
    if len(days) > 1:
        raise Malformed("date.ambiguous", f"{quoted(text)} could be {' or '.join(days)}. {advice}")
    return days[0]


@lru_cache(4_096)
def readings_of(text: str) -> dict[Order, str]:
    """What it means in each order in which it is a date."""
    plain = _DASH.sub("-", text.strip())
    if len(plain) > LONGEST_DATE:
        return {}
    if parts := _YEAR_FIRST.fullmatch(plain):
        day = _iso(int(parts[1]), int(parts[2] or 0), int(parts[3] or 0))
        return dict.fromkeys(ORDERS, day) if day else {}
    found = {order: day for order in ORDERS if (day := _parsed(plain, order))}
    numbers = re.match(r"(\d\d?)[-./ ]+(\d\d?)[-./ ]+\d", plain)
    if numbers and max(int(numbers[1]), int(numbers[2])) > 12 and int(numbers[1]) <= 31:
        # dateutil swaps a day and a month that cannot be as it was told.
        found.pop("mdy" if int(numbers[1]) > 12 else "dmy", None)
    return found


def _parsed(text: str, order: Order) -> str:
    day_first = order == "dmy" and not _YEAR.match(text)
    with suppress(ValueError, ArithmeticError):
        # A part that the text leaves out shows up as a difference.
        one, other = (
            parser.parse(text, default=default, dayfirst=day_first, ignoretz=True)
            for default in _UNLIKE_DEFAULTS
        )
        if one == other:
            return one.date().isoformat()
        if one.year == other.year and one.day != other.day and _YEAR.search(text):
            return _iso(one.year, one.month if one.month == other.month else 0, 0)
    return ""


def _iso(year: int, month: int, day: int) -> str:
    with suppress(ValueError):
        return date(year, month or 1, day or 1).isoformat()[: 10 if month and day else 7 if month else 4]
    return ""

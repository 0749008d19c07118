"""What every way of pairing answers with."""

from typing import NamedTuple

Tables = list[tuple[int, ...]]
"""The players of each table, in seat order."""


class Seating(NamedTuple):
    """`warning` says where the system's own rules could not be kept."""

    tables: Tables
    byes: list[int]
    warning: str = ""


def table_sizes(players: int, most: int, fewest: int) -> list[int]:
    """As few tables as will do, of nearly equal size. Whoever they leave over has a bye."""
    count = min(-(-players // most), players // fewest)
    seated = min(players, count * most)
    return [seated // count + (index < seated % count) for index in range(count)]

"""Scores: whole numbers, or decimals that add up exactly."""

import re

Points = int | float
"""A fraction has at most six places, so rounding each sum keeps it exact, and it is a plain JSON number."""
PLACES = 6
WRITTEN = re.compile(rf"[+-]?[0-9]{{1,9}}(\.[0-9]{{1,{PLACES}}})?")


def exact(points: Points | str) -> Points:
    """A sum or a written number, as an integer if it is whole."""
    if isinstance(points, int):
        return points
    rounded = round(float(points), PLACES)
    return int(rounded) if rounded.is_integer() else rounded


def figure(points: Points) -> str:
    """As the notation writes it."""
    return str(points) if isinstance(points, int) else f"{points:.{PLACES}f}".rstrip("0").rstrip(".")


def scored(points: Points, track: str = "points") -> str:
    """With its track's name: "1 point", "41.5 points"."""
    return f"{figure(points)} {track.removesuffix('s') if points == 1 else track}"

"""What is measured, at what size, and how it is reported."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from msgspec import Struct

from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings

HEADING = "| Work | Figure | Target | Held |\n| --- | --- | --- | --- |"


class Size(NamedTuple):
    """The sizes that the targets name. Rows that compare two sizes use these and ten times these."""

    tables: int = 16
    moves: int = 1_000
    spectators: int = 1_000
    entries: int = 1_000
    files: int = 16
    records: int = 1_000
    repeats: int = 200
    plays: int = 15_000
    entrants: int = 256
    rounds: int = 9
    turns: int = 5
    hall: int = 500


class Figure(NamedTuple):
    """With no target, it is only reported."""

    work: str
    found: str
    target: str = ""
    held: bool = True

    def __str__(self) -> str:
        verdict = "" if not self.target else "yes" if self.held else "**no**"
        return f"| {self.work} | {self.found} | {self.target} | {verdict} |"


class Pace(Struct):
    moves: int
    seconds: float

    @property
    def rate(self) -> float:
        return self.moves / self.seconds


class Turns(NamedTuple):
    """What one measurement gave each time that its turn came."""

    found: list[float]

    @property
    def median(self) -> float:
        return median(self.found)

    def over(self, other: "Turns") -> "Turns":
        """The ratio in each round, whose two measurements met much the same machine."""
        return Turns([ours / theirs for ours, theirs in zip(self.found, other.found, strict=True)])

    def __format__(self, style: str) -> str:
        """As a ratio, with its spread."""
        return f"{self.median:{style}}x ({min(self.found):{style}} to {max(self.found):{style}})"


class Miscount(Exception):
    """The work was not all done, or not done right, so its time means nothing."""


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Miscount(otherwise)


def growth(work: str, small: float, large: float, allowed: float) -> Figure:
    """Compares the seconds that some work takes at two sizes."""
    found = f"{duration(small)}, then {duration(large)}: {large / small:.2f}x"
    return Figure(work, found, f"at most {allowed}x", large / small <= allowed)


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def spread(seconds: list[float]) -> str:
    middle, high, worst = map(duration, (median(seconds), nearly_all(seconds), max(seconds)))
    return f"median {middle}, 99% {high}, worst {worst}"


def nearly_all(seconds: list[float]) -> float:
    """The 99th percentile."""
    return sorted(seconds)[len(seconds) * 99 // 100]


def seconds_for(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def by_turns(rounds: int, *measurements: Callable[[], float]) -> list[Turns]:
    """They take turns, so that a busy machine slows them alike."""
    found = [[measure() for measure in measurements] for _ in range(rounds)]
    return [Turns(list(one)) for one in zip(*found, strict=True)]


def in_turns(repeats: int, *works: Callable[[], object]) -> list[float]:
    """The median seconds of each."""
    return [one.median for one in by_turns(repeats, *(partial(seconds_for, work) for work in works))]


def beside(work: str, ours: Turns, theirs: Turns, whose: str, wanted: float = 0) -> Figure:
    """Compares two rates."""
    ratio = ours.over(theirs)
    found = f"{rate(ours.median)} a second; {whose} {rate(theirs.median)}: {ratio:.2f}"
    return Figure(work, found, f"at least {wanted:.2g}x" if wanted else "", ratio.median >= wanted)


def rate(each_second: float) -> str:
    return f"{each_second:,.0f}" if each_second >= 100 else f"{each_second:.3g}"


def peak_megabytes(process: int | str = "self") -> float:
    """The most memory that a process has had resident. Linux only."""
    (kibibytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process}/status").read_text())
    return int(kibibytes) * 1024 / 1e6


@contextmanager
def scratch_app() -> Iterator[Tablescribe]:
    """The application on an empty SQLite file. TMPDIR chooses the disk."""
    with (
        TemporaryDirectory(prefix="tablescribe-bench-") as folder,
        closing(Tablescribe(Settings(f"sqlite:///{folder}/bench.sqlite3"))) as app,
    ):
        yield app

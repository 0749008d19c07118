"""A club's history as one spreadsheet, beside release 0.1.0 with a `.game` file for each play."""

import csv
import os
import resource
import subprocess
import sys
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench import baseline
from bench.figures import Figure, Size, duration, growth, require

SEATS = 4
MOST_BYTES = 3_000
TODAY = (sys.executable, "-m", "tablescribe")


class Play(NamedTuple):
    day: date
    game: str
    scores: dict[str, int]

    @property
    def winner(self) -> str:
        return max(self.scores, key=self.scores.__getitem__)


class Cost(NamedTuple):
    """Of a whole process: its start, the import, and bringing the statistics up to date."""

    seconds: float
    bytes_each: float


def history(size: Size) -> Iterator[Figure]:
    plays = club(size.plays)
    with TemporaryDirectory(prefix="tablescribe-bench-") as name:
        folder = Path(name)
        first_release = [str(baseline.program("tablescribe"))]
        then = _cost(first_release, _game_files(folder, plays), folder / "then", len(plays))
        few, many = (cost_today(folder, some) for some in (plays[: len(plays) // 10], plays))
    work, ratio = f"Importing {len(plays):,} plays", many.seconds / then.seconds
    found = f"{duration(many.seconds)}; 0.1.0 takes {duration(then.seconds)}: {ratio:.2f}x"
    yield Figure(f"{work}: processor time", found, "at most 0.2x", ratio <= 0.2)
    found = f"{many.bytes_each:,.0f}; 0.1.0 takes {then.bytes_each:,.0f}"
    yield Figure(
        f"{work}: stored bytes a play", found, f"at most {MOST_BYTES:,}", many.bytes_each <= MOST_BYTES
    )
    yield growth(f"Importing {len(plays) // 10:,} and {len(plays):,} plays", few.seconds, many.seconds, 12)


def club(count: int) -> list[Play]:
    """Made-up plays, four a day, of 100 games among 60 players. A few of each are much the commonest."""
    random = Random(1)

    def names(count: int, words: int) -> list[str]:
        def word() -> str:
            return "".join(random.choice("bdklmnrst") + random.choice("aeiou") for _ in range(3)).title()

        return [" ".join(word() for _ in range(words)) for _ in range(count)]

    def pick(among: list[str]) -> str:
        return random.choices(among, [1 / (rank + 5) for rank in range(len(among))])[0]

    games, players, plays = names(100, 2), names(60, 2), []
    for number in range(count):
        scores: dict[str, int] = {}
        while len(scores) < SEATS:
            scores[pick(players)] = random.randrange(20, 120)
        plays.append(Play(date(2015, 1, 1) + timedelta(number // 4), pick(games), scores))
    return plays


def cost_today(folder: Path, plays: list[Play]) -> Cost:
    return _cost(TODAY, [spreadsheet(folder, plays).name], folder / f"today-{len(plays)}", len(plays))


def spreadsheet(folder: Path, plays: list[Play]) -> Path:
    with (folder / "club.csv").open("w", newline="", encoding="utf-8") as file:
        sheet = csv.writer(file)
        seats = (f"{heading} {seat + 1}" for seat in range(SEATS) for heading in ("Player", "Score"))
        sheet.writerow(["Date", "Game", *seats, "Winner"])
        for play in plays:
            sheet.writerow(
                [play.day, play.game, *(cell for pair in play.scores.items() for cell in pair), play.winner]
            )
    return folder / "club.csv"


def _game_files(folder: Path, plays: list[Play]) -> list[str]:
    names = [f"{number}.game" for number in range(len(plays))]
    for name, play in zip(names, plays, strict=True):
        seats = {player: f"p{number}" for number, player in enumerate(play.scores, start=1)}
        lines = ["game: freeform", f"name: {play.game}", f"played: {play.day}"]
        lines += [f"seat: {seat} {player}" for player, seat in seats.items()]
        lines += [f"{seats[player]} score {score}" for player, score in play.scores.items()]
        (folder / name).write_text("\n".join([*lines, f"p1 result {seats[play.winner]}"]), encoding="utf-8")
    return names


def _cost(command: Sequence[str], files: list[str], place: Path, plays: int) -> Cost:
    """The files lie beside the folder `place`, which is to hold nothing but the database."""

    def seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def run(*words: str) -> list[str]:
        settings = os.environ | {"TABLESCRIBE_DATABASE_URL": f"sqlite:///{place}/db"}
        # pip compiles 0.1.0 as it installs it, so today's code may keep its bytecode too.
        settings.pop("PYTHONDONTWRITEBYTECODE", None)
        done = subprocess.run(
            [*command, *words], cwd=place.parent, env=settings, capture_output=True, text=True
        )
        require(not done.returncode, f"`{words[0]}` failed: {done.stderr[-500:]}")
        return done.stdout.splitlines()

    start = seconds()
    ids = set(run("import", *files))
    cost = Cost(seconds() - start, sum(file.stat().st_size for file in place.iterdir()) / plays)
    finished = run("records", "--status", "finished", "--csv")[1:]
    require(len(ids) == len(finished) == plays, f"{len(finished)} of {plays} plays were stored.")
    return cost

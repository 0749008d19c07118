"""`python -m bench.opponent FILE [GAME...]` measures the opponent, and prints docs/opponent.md's tables.

Each game is added to FILE as it ends. A run goes on from what is there, and two can share one file if they
are given different games.
"""

import time
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import sqrt
from pathlib import Path
from statistics import fmean, stdev
from typing import NamedTuple

import click
import msgspec
from msgspec import Struct

from bench import gnubg
from tablescribe.domain.bots import opponent
from tablescribe.domain.bots.estimates import chances
from tablescribe.domain.bots.opponent import THINK, Level
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.position import Table

GAMES = ("hammer-of-the-scots", "lancaster", "ortus-regni", "backgammon")
FIRST_SEED = 1_000_000
"""Fitting and tuning use seeds below this."""
LONGEST = 3_000
"""Entries. A game that is not over by then is not won."""


class Pairing(NamedTuple):
    """`strong` against the other seats. It is played for one seed in `every`, and should win `target`."""

    name: str
    against: Level
    think: int = THINK
    target: float = 0.0
    every: int = 1
    seats: int = 2


RANDOM, EASY = Pairing("random", "random", target=0.9), Pairing("easy", "easy", target=0.65)
ITSELF = Pairing("itself, with `--think 20`", "strong", 20, every=5)
PAIRINGS = (
    RANDOM,
    EASY,
    Pairing("random, with `--think 20`", "random", 20, 0.85),
    ITSELF,
    Pairing("three random seats", "random", every=10, seats=4),
)


class Played(Struct):
    """`forecasts` are each seat's chances a quarter, half and three quarters of the way, and at the end."""

    game: str
    pairing: str
    number: int
    seat: str
    won: bool
    finished: bool
    forecasts: list[list[float]]
    seconds: list[float]


def play(game: str, pairing: Pairing, number: int) -> Played:
    """The seats take turns to be `strong`, and every other round of Ortus Regni has Winchester."""
    rules, (lap, place) = game_named(game), divmod(number, pairing.seats)
    options = {"variant": "winchester"} if game == "ortus-regni" and lap % 2 else {}
    referee = Referee(rules.new_setup(rules.seat_ids[: pairing.seats], options, referee="enforce"))
    seat, seed = referee.setup.seats[place], FIRST_SEED + 10_000 * PAIRINGS.index(pairing) + number
    levels: dict[str, Level] = {
        one: "strong" if one == seat else pairing.against for one in referee.setup.seats
    }
    tables, seconds, before = list[Table](), list[float](), time.process_time()
    for entry, table in islice(opponent.play(referee, seed, levels, pairing.think), LONGEST):
        tables.append(table)
        if entry.action.seat == seat:
            seconds.append(round(time.process_time() - before, 3))
        before = time.process_time()
    quarters = (tables[(len(tables) - 1) * quarter // 4] for quarter in (1, 2, 3, 4))
    forecasts, result = [list(chances(referee, table).values()) for table in quarters], tables[-1].result
    won = result is not None and result.winners == (seat,)
    return Played(game, pairing.name, number, seat, won, result is not None, forecasts, seconds)


def due(games: Sequence[str], each: int) -> Iterator[tuple[str, Pairing, int]]:
    """Seed by seed, so that a run which is cut short is even."""
    for number, pairing, game in ((n, one, game) for n in range(each) for one in PAIRINGS for game in games):
        if number % pairing.every == 0 and pairing.seats in game_named(game).seat_counts:
            yield game, pairing, number // pairing.every


def share(wins: int, games: int) -> str:
    """With Wilson's 95% interval."""
    centre, reach = wins + 1.92, 1.96 * sqrt(wins * (games - wins) / games + 0.96)
    low, high = (100 * max(0, centre + sign * reach) / (games + 3.84) for sign in (-1, 1))
    return f"{wins} of {games}, {wins / games:.0%} ({low:.0f} to {high:.0f})"


def brier(played: Sequence[Played], quarter: int) -> list[float]:
    """For each game, the mean over its seats of the squared miss. Even chances for two seats score 0.25."""
    pairs = (zip(one.forecasts[quarter], one.forecasts[-1], strict=True) for one in played if one.finished)
    return [fmean((said - came) ** 2 for said, came in seats) for seats in pairs]


def strength(played: Sequence[Played]) -> Iterator[str]:
    yield "| Game | `strong` against | Won | By seat | Target | Held |\n| --- | --- | --- | --- | --- | --- |"
    for game, pairing in ((game, one) for game in GAMES for one in PAIRINGS):
        if games := _of(played, game, pairing):
            wins, seats = sum(one.won for one in games), dict.fromkeys(one.seat for one in games)
            by_seat = [(seat, [one.won for one in games if one.seat == seat]) for seat in seats]
            said = "; ".join(
                f"{seat} {share(sum(won), len(won))}" for seat, won in by_seat if pairing.seats == 2
            )
            held = f"{pairing.target:.0%} | {'yes' if wins >= pairing.target * len(games) else '**no**'}"
            row = f"{game_named(game).title} | {pairing.name} | {share(wins, len(games))} | {said}"
            yield f"| {row} | {held if pairing.target else ' | '} |"
    yield f"\nGames that had not ended after {LONGEST:,} entries: {sum(not one.finished for one in played)}."


def calibration(played: Sequence[Played]) -> Iterator[str]:
    yield "| Game | `strong` against | Games | A quarter | Half | Three quarters |\n" + "| --- " * 6 + "|"
    for game, pairing in ((game, one) for game in GAMES for one in (ITSELF, EASY, RANDOM)):
        first, second, third = (brier(_of(played, game, pairing), quarter) for quarter in range(3))
        if third[1:]:
            late = f"{fmean(third):.3f} ± {1.96 * stdev(third) / sqrt(len(third)):.3f}"
            scores = f"{len(third)} | {fmean(first):.3f} | {fmean(second):.3f} | {late}"
            yield f"| {game_named(game).title} | {pairing.name} | {scores} |"


def speed(played: Sequence[Played]) -> Iterator[str]:
    yield "| Game | Moves | Mean | 99% | Slowest |\n" + "| --- " * 5 + "|"
    for game in GAMES:
        games = [one for pairing in PAIRINGS if pairing.think == THINK for one in _of(played, game, pairing)]
        if times := sorted(seconds for one in games for seconds in one.seconds):
            figures = (
                f"{1000 * one:.0f} ms" for one in (fmean(times), times[len(times) * 99 // 100], times[-1])
            )
            yield f"| {game_named(game).title} | {len(times):,} | {' | '.join(figures)} |"


def agreement(rolls: int, plies: int = 2) -> str:
    """Of rolls with more than three plays, in matches to 1 point that `strong` plays against itself."""
    referee = Referee(game_named("backgammon").new_setup((), {"length": "1"}, referee="enforce"))
    levels = dict.fromkeys(referee.setup.seats, opponent.LEVELS[-1])
    matches = (opponent.play(referee, seed, levels) for seed in count(FIRST_SEED))
    choices = list(islice((one for match in matches for one in gnubg.choices_in(referee, match)), rolls))
    bests = list(zip(choices, gnubg.best_plays(choices, plies), strict=True))
    first, among = (sum(one.reached in best[:most] for one, best in bests) for most in (1, 3))
    return (
        f"Among gnubg's best three: {share(among, rolls)}. Its best: {share(first, rolls)}. "
        f"A random play would be among the three {fmean(3 / one.plays for one in choices):.0%} of the time."
    )


def _of(played: Sequence[Played], game: str, pairing: Pairing) -> list[Played]:
    return [one for one in played if (one.game, one.pairing) == (game, pairing.name)]


def _read(file: Path) -> list[Played]:
    return msgspec.json.Decoder(Played).decode_lines(file.read_bytes())


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.argument("games", nargs=-1, type=click.Choice(GAMES))
@click.option("--each", default=200, show_default=True, help="Games for each pairing that has a target.")
@click.option("--rolls", default=500, show_default=True, help="To compare with GNU Backgammon.")
def main(file: Path, games: tuple[str, ...], each: int, rolls: int) -> None:
    """Measure the opponent at these games, or at all four."""
    with file.open("ab", buffering=0) as out:
        done = {(one.game, one.pairing, one.number) for one in _read(file)}
        for game, pairing, number in due(games or GAMES, each):
            if (game, pairing.name, number) not in done:
                out.write(msgspec.json.encode(play(game, pairing, number)) + b"\n")
    for table in (strength, calibration, speed):
        click.echo("\n".join(table(_read(file))) + "\n")
    if rolls and "backgammon" in (games or GAMES):
        click.echo(agreement(rolls))


if __name__ == "__main__":
    main()

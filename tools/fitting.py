"""Fits a game's weights by self-play. docs/opponent.md gives the method, and the runs that gave today's.

python -m tools.fitting play lancaster games.jsonl 300   # Plays until the file holds so many games.
python -m tools.fitting fit lancaster games.jsonl        # Rewrites the game's evaluation.toml.
"""

import json
import re
from itertools import islice
from pathlib import Path

import click
import numpy as np

from tablescribe.domain.bots.estimates import chances, evaluation_of
from tablescribe.domain.bots.opponent import choose
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee

WINCHESTER, BRUCE = {"variant": "winchester"}, {"scenario": "bruce"}
TABLES = {
    "backgammon": [(2, {"length": "1"})],
    "hammer-of-the-scots": [(2, {}), (2, {}), (2, BRUCE)],
    "lancaster": [(2, {}), (2, {}), (3, {}), (2, {}), (4, {})],
    "ortus-regni": [(2, {}), (2, WINCHESTER), (2, {}), (2, WINCHESTER), (3, {})],
}
"""The seats and options that games are played with, in turn."""
THINK = 10
SLIPS = 0.1
"""The share of moves that are made at `easy`, so that poor positions are seen too."""
LONGEST = 2_000
POSITIONS = 60
"""From each game, evenly spaced."""
HORIZON = 0.85
"""TD's lambda, from one position to the next."""
EVIDENCE = 10
"""How many independent observations a game counts as."""
SPREAD = 0.3
"""How far the logarithm of a weight is expected to be from its guess's."""


@click.group()
def main():
    pass


@main.command()
@click.argument("game")
@click.argument("file", type=Path)
@click.argument("games", type=int)
@click.option("--easy", metavar="SEAT", help="A seat to play at `easy`, if it would otherwise always win.")
def play(game, file, games, easy):
    """Seeds count from 0. The benchmark's begin at a million."""
    with file.open("a+") as out:
        out.seek(0)
        for seed in range(len(out.readlines()), games):
            print(json.dumps(self_play(game, seed, easy)), file=out, flush=True)


def self_play(game, seed, easy=None):
    """The features of some positions, and each seat's share of the win, if the game ended."""
    rules, tables = game_named(game), TABLES.get(game, [(0, {})])
    count, options = tables[seed % len(tables)]
    referee = Referee(
        rules.new_setup(rules.seat_ids[: count or rules.seat_counts[0]], options, referee="enforce")
    )

    def answer(referee, table, random, dice, seat):
        level = "easy" if random.random() < SLIPS or seat == easy else "strong"
        return referee.decide(table, choose(referee, table, seat, level, THINK, random.getrandbits(64)), dice)

    *tables, last = (table for _, table in islice(play_randomly(referee, seed, answer=answer), LONGEST))
    spaced = tables[:: max(1, round(len(tables) / POSITIONS)) | 1]
    positions = [evaluation_of(referee).features(referee.draft(table)) for table in spaced]
    return {"shares": chances(referee, last), "positions": positions}


@main.command()
@click.argument("game")
@click.argument("file", type=Path)
def fit(game, file):
    """A feature with no guess keeps its weight."""
    evaluation = game_named(game).evaluation()
    guesses = {name: feature.guess for name, feature in evaluation.weighed.items() if feature.guess}
    games = [json.loads(line) for line in file.read_text().splitlines()]
    text = evaluation.file.read_text(encoding="utf-8")
    for name, weight in fitted(guesses, games).items():
        click.echo(f"{name:12} {guesses[name]:7.3f} -> {weight:7.3f}")
        text = re.sub(rf"(?<=\[{name}\]\nweight = ).*", f"{weight:.4f}", text)
    evaluation.file.write_text(text, encoding="utf-8")


def fitted(guesses, games):
    """Each weight is its guess times a factor, so that none can change its sign on thin evidence.

    The factors make a position's chances agree with those of the positions after it, and so in the end with
    the result. Then all are scaled together to fit the results alone.
    """
    data = Positions(guesses, games)
    logs = np.zeros(len(guesses))
    # Only their differences are held back: the guesses may all be too large, or too small.
    penalty = (np.eye(len(logs)) - 0.999 / len(logs)) / SPREAD**2
    for _ in range(60):
        odds = data.chances(np.exp(logs))
        slope, curvature = data.slopes(np.exp(logs), odds, data.returns(odds, HORIZON))
        logs += np.clip(np.linalg.solve(curvature + penalty, slope - penalty @ logs), -0.3, 0.3)
    for _ in range(20):
        odds = data.chances(np.exp(logs))
        slope, curvature = data.slopes(np.exp(logs), odds, data.returns(odds, 1.0))
        logs += np.clip(slope.sum() / curvature.sum(), -0.3, 0.3)
    return {name: guess * factor for (name, guess), factor in zip(guesses.items(), np.exp(logs), strict=True)}


class Positions:
    """Arrays by game, position and seat, padded to one size. `terms` has a feature times its guess."""

    def __init__(self, guesses, games):
        size = (
            len(games),
            max(len(one["positions"]) for one in games),
            max(len(one["shares"]) for one in games),
        )
        self.terms, self.is_in = np.zeros((*size, len(guesses))), np.zeros(size, bool)
        self.shares = np.zeros((size[0], size[2]))
        for number, game in enumerate(games):
            for place, (seat, share) in enumerate(game["shares"].items()):
                self.shares[number, place] = share
                for at, position in enumerate(game["positions"]):
                    if seat in position:
                        self.is_in[number, at, place] = True
                        self.terms[number, at, place] = [
                            position[seat].get(name, 0) * guess for name, guess in guesses.items()
                        ]
        self.is_played = self.is_in.any(axis=2)
        self.evidence = EVIDENCE * self.is_played / self.is_played.sum(axis=1, keepdims=True)

    def chances(self, factors):
        merits = np.where(self.is_in, self.terms @ factors, -1e9)
        odds = np.exp(merits - merits.max(axis=2, keepdims=True))
        return odds / odds.sum(axis=2, keepdims=True)

    def returns(self, chances, horizon):
        """What each position's chances should have been, by what came after it."""
        targets, later = np.empty_like(chances), self.shares
        for at in reversed(range(chances.shape[1])):
            targets[:, at] = later
            later = np.where(
                self.is_played[:, at, None], horizon * later + (1 - horizon) * chances[:, at], later
            )
        return targets

    def slopes(self, factors, chances, targets):
        """Of the log-likelihood, by the factors' logarithms: its gradient, and Fisher's information."""
        terms = self.terms * factors
        terms -= np.einsum("gps,gpsf->gpf", chances, terms)[:, :, None]
        flat = terms.reshape(-1, len(factors))
        weights = self.evidence[:, :, None]
        return (weights * targets).ravel() @ flat, flat.T @ (flat * (weights * chances).reshape(-1, 1))


if __name__ == "__main__":
    main()

"""The machine-played games that the checks share."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from random import Random
from shlex import quote

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Decided, Referee, TerseReferee
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import RefereeMode

LONGEST_GAME = 20_000


class Failed(Exception):
    """A check does not hold. Its text says where, and what would mend it."""


def require(condition: object, text: str) -> None:
    if not condition:
        raise Failed(text)


@dataclass(frozen=True)
class Case:
    """One seeded game, at one player count and with some options changed."""

    game: AnyGame
    seats: int
    options: tuple[tuple[str, str], ...] = ()
    seed: int = 1

    def __str__(self) -> str:
        return "-".join([self.game.id, f"{self.seats}p", *map("=".join, self.options)])

    @property
    def command(self) -> str:
        """What writes this game out."""
        options = "".join(f" --option {quote(f'{name}={value}')}" for name, value in self.options)
        return f"tablescribe simulate {self.game.id} --seats {self.seats} --seed {self.seed}{options}"

    def referee(self, mode: RefereeMode = "enforce") -> Referee:
        setup = self.game.new_setup(self.game.seat_ids[: self.seats], dict(self.options), referee=mode)
        # The checks are refused thousands of times, and never read what they could have played instead.
        return TerseReferee(setup, self.game)

    @cached_property
    def played(self) -> list[Decided]:
        return list(islice(play_randomly(self.referee(), self.seed), LONGEST_GAME))

    @cached_property
    def tables(self) -> list[Table]:
        """The position before each entry, and then the last."""
        return [fold(Table(), self.referee().opening()), *(decided.table for decided in self.played)]

    def sampled(self, count: int) -> list[Table]:
        """Some of the positions at which a question was open."""
        return Random(self.seed).sample(self.tables[:-1], min(count, len(self.played)))


def cases_of(game: AnyGame, seed: int = 1) -> Iterator[Case]:
    """Every player count, and each with every choice of each option that the game allows there."""
    counts = [count for count in game.seat_counts if count <= len(game.seat_ids)]
    if game.checked_with:
        yield from (Case(game, n, tuple(one.items()), seed) for one in game.checked_with for n in counts)
        return
    yield from (Case(game, count, seed=seed) for count in counts)
    for option in game.options:
        for choice in sorted(set(option.choices) - {option.default}):
            for case in (Case(game, count, ((option.name, choice),), seed) for count in counts):
                with suppress(Malformed):
                    case.referee()
                    yield case

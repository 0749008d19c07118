"""What a game tells the opponent: how a position stands, and which moves are worth a thought."""

import inspect
import math
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic

import msgspec
from msgspec import Struct

from tablescribe.domain.kit.moves import Form, Move
from tablescribe.domain.kit.steps import AnyStep, T

Features = Mapping[str, Mapping[str, float]]
"""By seat, and then by name. One that is left out does not apply, so it is never given as a reason."""


class Feature(Struct, frozen=True, forbid_unknown_fields=True):
    """`more` and `less` each finish "It leaves Red with ...". Fitting starts from `guess`."""

    weight: float
    more: str
    less: str
    guess: float = 0.0


class Evaluation(ABC, Generic[T]):
    """Subclass it beside an `evaluation.toml`, which has a table for each feature.

    A table that it is given may have had all that one seat cannot see taken off it, so any piece may be
    unknown. It may be between two steps, and then `table.stack[-1]` is the next.
    """

    foreseen: ClassVar[tuple[type[Move], ...]] = ()
    """Moves whose outcome the features already expect, such as a roll. Each is judged as things stand."""

    @abstractmethod
    def features(self, table: T) -> Features:
        """What speaks for and against each seat that is still in the game."""

    def chances(self, table: T, merits: Mapping[str, float]) -> Mapping[str, float]:
        """Each seat's chance to win. A merit is the weighted sum of its features: by default, log-odds."""
        best = max(merits.values(), default=0.0)
        odds = {seat: math.exp(merit - best) for seat, merit in merits.items()}
        total = sum(odds.values())
        return {seat: one / total for seat, one in odds.items()}

    def plans(
        self, table: T, seat: str, legal: Iterator[Any]
    ) -> Iterable[Move | Form[Move] | Sequence[Move]]:
        """The moves worth a thought, or runs of moves that only make sense together.

        The first is the obvious one. It wins a tie, and is what a search expects of a seat later in a line.
        `legal` is worked out only as far as it is read. A plan ends at its first illegal move.
        """
        return legal

    def is_quiet(self, table: T, step: AnyStep) -> bool:
        """Whether a position can be judged before this step, or the search must play on through it."""
        return step.ask(table) is not None

    def ranking(
        self, table: T, seat: str, think: int, including: Sequence[Move]
    ) -> Mapping[Move, tuple[float, str]]:
        """For a game with an engine of its own, in place of the search: moves, each with a chance and why."""
        return {}

    # The rest is the same for every game

    @property
    def file(self) -> Path:
        return Path(inspect.getfile(type(self))).with_name("evaluation.toml")

    @cached_property
    def weighed(self) -> dict[str, Feature]:
        return msgspec.convert(tomllib.loads(self.file.read_text(encoding="utf-8")), dict[str, Feature])

    def merits(self, features: Features) -> dict[str, float]:
        return {
            seat: sum([self.weighed[name].weight * value for name, value in own.items()])
            for seat, own in features.items()
        }

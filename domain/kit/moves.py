"""Moves: the lines of a game's notation, as typed values."""

import inspect
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, ClassVar, Generic, Self, TypedDict, TypeVar, Unpack, dataclass_transform

from tablescribe.domain.kit.generics import remembered
from tablescribe.domain.kit.usage import Field, fields_of
from tablescribe.domain.kit.words import DIE, Part
from tablescribe.domain.table.actions import CHANCE, DONE, Action, Objection, Pick
from tablescribe.domain.table.chance import Draw, outcome_objections


class Manner(TypedDict, total=False):
    """A move's class keywords, which its subclasses inherit.

    Only the acting seat sees the arguments, unless the move is `public` or its rules say otherwise.
    An `aside` only tells the record something, so it never implies that a seat declined.
    A `final` move ends the seat's game, so a page asks before it sends one.
    One that `reveals` may tell something of a secret without turning it up, as a shot tells of a hidden ship.
    `reads` is the verb on a button, where "{seat}" is who says it, and
    `weight` is how much a simulated player favours it.
    """

    public: bool
    chance: bool
    aside: bool
    final: bool
    reveals: bool
    reads: str
    weight: float


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Move:
    """A line of the notation: `class SeaMove(Move, rule="H4.3")`, with a field for each part in turn.

    Its verb is its name in lower case with hyphens, unless `verb=` is given, and its docstring is its
    summary. A class with no `rule` is only a base for others. Moves that share a verb are its forms.

    The methods are its rules, which the step that asks for it calls unless it has its own.
    """

    seat: str

    verb: ClassVar[str] = ""
    rule: ClassVar[str] = ""
    _summary: ClassVar[str] = ""
    _manner: ClassVar[Manner] = {}

    def __init_subclass__(cls, *, rule: str | None = None, verb: str = "", **manner: Unpack[Manner]) -> None:
        if unknown := manner.keys() - Manner.__optional_keys__:
            raise TypeError(f"{cls.__name__}: a move has no keyword `{unknown.pop()}`.")
        named = re.sub("(?<!^)(?=[A-Z])", "-", cls.__name__).lower()
        cls.verb, cls.rule = "" if rule is None else verb or named, rule or ""
        cls._summary = " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())
        cls._manner = cls._manner | manner
        dataclass(frozen=True)(cls)

    @classmethod
    def candidates(cls, table: Any, seat: str) -> "Iterable[Self | Form[Self]]":
        """Its possible uses now, without outcomes. The legal list is those that draw no objection.

        By default they are every filling of its fields.
        """
        if not (fields := _chosen_fields(cls)):
            return iter([cls(seat)])
        fillings = product(*[_values(cls, field, table) for field in fields.values()])
        return (cls(seat, **dict(zip(fields, values, strict=True))) for values in fillings)

    def objections(self, table: Any) -> Iterable[Objection]:
        """What is wrong with the decision, asked before any outcome is drawn. Raising `Refused` ends them."""
        return ()

    def draws(self, table: Any) -> Sequence[Draw]:
        """What it calls on chance for. The results reach `resolve` in its `Outcome` fields.

        By default it rolls once for each `Outcome[Die]`.
        """
        return [Draw.dice(self.rule, count) for count in _dice_of(type(self))]

    def outcome_objections(self, table: Any, draws: Sequence[Draw]) -> Iterable[Objection]:
        """What is wrong with an outcome that was typed at a real table."""
        outcome = self.action.outcome
        return outcome_objections(draws, outcome, table.state.question.rule) if draws or outcome else ()

    def resolve(self, table: Any) -> None:
        """Carries it out. At a real table it may be illegal, but never impossible."""
        raise NotImplementedError(f"Neither {type(self).__name__} nor its step has a `resolve`.")

    def weight(self, table: Any) -> float:
        """How much a simulated player favours it here, so that machine-played games get on."""
        return self._manner.get("weight", 1.0)

    def meant(self, table: Any) -> Self:
        """The one spelling that is stored, where the position lets a move be written in several."""
        return self

    def paths(self, table: Any) -> Iterable[Sequence[Sequence[str]]]:
        """Each way to tap it, where its words name no zones: a (from, to) for each piece, in any order."""
        return ()

    def picking(self, *picks: Pick) -> "Form[Self]":
        """A candidate whose remaining words are too many to list."""
        return Form(self, picks)

    @cached_property
    def action(self) -> Action:
        """The form in which it is stored. One that was read from a line keeps that line's words."""
        args, outcome, text = list[str](), list[str](), ""
        for field in fields_of(type(self)):
            value = getattr(self, field.name)
            if field.part is Part.TEXT:
                text = value
                continue
            words = outcome if field.part else args
            if field.after:
                words.append(field.after)
            words += field.words(value)
        return Action(self.seat, self.verb, tuple(args), tuple(outcome), text)

    def __str__(self) -> str:
        return str(self.action)


M = TypeVar("M", bound=Move, covariant=True)


@dataclass(frozen=True)
class Form(Generic[M]):
    """A choice too large to list: `move`, followed by the words chosen for each pick."""

    move: M
    picks: tuple[Pick, ...]

    @property
    def action(self) -> Action:
        return self.move.action


class Done(Move, verb=DONE, rule="", public=True):
    """Declines the open question."""


class NotDrawn(Done, verb=DONE, rule="", chance=True):
    """Says that a real table made no such draw."""


def is_by_chance(kind: type[Move]) -> bool:
    return kind._manner.get("chance", False)


def declining(seat: str) -> Done:
    return (NotDrawn if seat == CHANCE else Done)(seat)


@remembered
def _chosen_fields(move: type[Move]) -> dict[str, Field]:
    return {field.name: field for field in fields_of(move) if field.part is None}


@remembered
def _dice_of(move: type[Move]) -> tuple[int, ...]:
    return tuple(field.least for field in fields_of(move) if field.part and field.choices == (DIE,))


def _values(move: type[Move], field: Field, table: object) -> Iterator[object]:
    if not field.least:
        yield field.absent
    for choice in field.choices:
        words = (choice,) if isinstance(choice, str) else choice.on(table)
        if field.is_tuple or isinstance(words, re.Pattern):
            raise TypeError(f"{move.__name__}.{field.name} cannot be listed, so write its `candidates`.")
        yield from map(field.read, words)

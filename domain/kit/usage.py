"""How a move is written, as it follows from the types of its fields."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from types import NoneType
from typing import Annotated, Any, Literal, NamedTuple, get_args, get_origin, get_type_hints

from msgspec import Meta, Struct

from tablescribe.domain.kit.generics import members, remembered
from tablescribe.domain.kit.words import After, Part, Word

AS_IT_IS = "{}"


class Slot(Struct, frozen=True):
    """One place in a line. Each of `classes` names a `Word`, or else stands for itself."""

    classes: tuple[str, ...]
    optional: bool = False
    repeats: bool = False
    field: "Field | None" = None

    def __str__(self) -> str:
        words = "|".join(self.classes) + "..." * self.repeats
        return f"[{words}]" if self.optional else words


class Field(Struct, frozen=True):
    """It takes from `least` words to `most`, or any number. `absent` is its value when it has none."""

    name: str
    part: Part | None
    choices: tuple[Word | str, ...]
    read: Callable[[str], Any]
    written: str
    is_tuple: bool
    least: int
    most: int | None
    absent: object
    after: str
    readings: tuple[str, ...]

    def slots(self) -> Iterator[Slot]:
        classes = tuple(one if isinstance(one, str) else one.name for one in self.choices)
        count = self.most or max(self.least, 1)
        for index in range(count):
            yield Slot(classes, index >= self.least, self.most is None and index == count - 1, self)

    def value(self, words: Sequence[str]) -> object:
        if not words:
            return self.absent
        return tuple(map(self.read, words)) if self.is_tuple else self.read(words[0])

    def words(self, value: Any) -> tuple[str, ...]:
        if value == self.absent:
            return ()
        return tuple(map(self.written.format, value)) if self.is_tuple else (self.written.format(value),)


@remembered
def fields_of(move: type) -> tuple[Field, ...]:
    hints = get_type_hints(move, include_extras=True)
    declared = (field for field in dataclasses.fields(move) if field.name != "seat")
    return tuple(_field(move, field, hints[field.name]) for field in declared)


def _field(move: type, field: "dataclasses.Field[Any]", annotation: object) -> Field:
    marks: list[object] = []
    kinds = list(_unwrapped(annotation, marks))
    part = next((mark for mark in marks if isinstance(mark, Part)), None)
    choices = tuple(mark for mark in marks if isinstance(mark, Word | _Fixed))
    has_default = field.default is not dataclasses.MISSING
    if part is not Part.TEXT and not choices:
        raise TypeError(f"{move.__name__}.{field.name} needs a Literal, or a type annotated with a Word.")
    if part is Part.OUTCOME and not has_default:
        raise TypeError(f"{move.__name__}.{field.name} is an Outcome, so it needs a default.")

    is_tuple = tuple in kinds
    is_optional = NoneType in kinds or (has_default and part is not Part.OUTCOME)
    length = next((mark for mark in marks if isinstance(mark, Meta)), Meta())
    return Field(
        field.name,
        part,
        tuple(one.word if isinstance(one, _Fixed) else one for one in choices),
        read=next(kind for kind in kinds if kind not in (tuple, NoneType)),
        written=next((one.written for one in choices if isinstance(one, Word)), AS_IT_IS),
        is_tuple=is_tuple,
        least=int(not is_optional) if length.min_length is None else length.min_length,
        most=length.max_length if is_tuple else 1,
        absent=field.default if has_default else () if is_tuple else None,
        after=next((mark.word for mark in marks if isinstance(mark, After)), ""),
        readings=tuple(mark for mark in marks if isinstance(mark, str)),
    )


class _Fixed(NamedTuple):
    word: str


def _unwrapped(annotation: Any, marks: list[object]) -> Iterator[type]:
    """The plain types within an annotation. Its metadata and literal words go to `marks`."""
    for member in members(annotation):
        origin, arguments = get_origin(member), get_args(member)
        if origin is Annotated:
            yield from _unwrapped(arguments[0], marks)
            marks += arguments[1:]
        elif origin is tuple:
            yield tuple
            yield from _unwrapped(arguments[0], marks)
        elif origin is Literal:
            yield type(arguments[0])
            marks += (_Fixed(str(value)) for value in arguments)
        else:
            yield member


class Shape(Struct, frozen=True):
    """One way to write a move. A line of chance has no "=", so its outcome is among its `args`."""

    args: tuple[Slot, ...]
    outcome: tuple[Slot, ...]
    text: Field | None

    def __str__(self) -> str:
        outcome = ("=", *self.outcome) if self.outcome else ()
        return " ".join(map(str, (*self.args, *outcome, *(["TEXT"] if self.text else []))))


def shapes_of(move: type, by_chance: bool) -> Iterator[Shape]:
    """The whole line; then, if its last field is text or has a word before it, the line without that."""
    fields = fields_of(move)
    yield _shape(fields, by_chance)
    if fields and not fields[-1].least and (fields[-1].after or fields[-1].part is Part.TEXT):
        yield _shape(fields[:-1], by_chance)


def _shape(fields: Sequence[Field], by_chance: bool) -> Shape:
    args, outcome, text = list[Slot](), list[Slot](), None
    for field in fields:
        if field.part is Part.TEXT:
            text = field
            continue
        slots = outcome if field.part is Part.OUTCOME and not by_chance else args
        slots += [*([Slot((field.after,))] if field.after else []), *field.slots()]
    return Shape(tuple(args), tuple(outcome), text)


def readings_of(move: type) -> Iterator[str]:
    """How a button words each argument in turn."""
    for field in fields_of(move):
        if field.part is None:
            yield from [field.after] if field.after else []
            yield from field.readings or [AS_IT_IS] * max(field.least, 1)

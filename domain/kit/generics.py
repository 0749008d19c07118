"""Reading back what a game's classes say of each other, so that no list has to say it again."""

from collections.abc import Callable, Iterator
from functools import cache
from types import UnionType
from typing import Any, TypeVar, Union, cast, get_args, get_origin

C = TypeVar("C")
F = TypeVar("F", bound=Callable[..., object])


def remembered(function: F) -> F:
    """`functools.cache`, with the function's own types."""
    return cast("F", cache(function))


def members(annotation: object) -> tuple[Any, ...]:
    """The types of a union, or the one type."""
    return get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)


def descendants(base: type[C]) -> Iterator[type[C]]:
    for child in base.__subclasses__():
        yield child
        yield from descendants(child)


def type_arguments(child: type, generic: Any) -> list[tuple[Any, ...]]:
    """The classes that `child` gives for each parameter of a generic ancestor: a union gives several."""
    return [
        tuple(kind for one in given if isinstance(kind := get_origin(one) or one, type) and one is not Any)
        for given in _arguments(child, generic)
    ]


def _arguments(child: Any, generic: Any) -> list[tuple[Any, ...]]:
    if child is generic:
        return [(parameter,) for parameter in generic.__parameters__]
    bases = vars(child).get("__orig_bases__", child.__bases__)
    base = next(one for one in bases if issubclass(get_origin(one) or one, generic))
    parent = get_origin(base) or base
    given = dict(zip(parent.__parameters__, map(members, get_args(base)), strict=False))
    return [
        tuple(kind for one in argument for kind in given.get(one, (one,)))
        for argument in _arguments(parent, generic)
    ]


def declared_on(owner: type, kind: type[C]) -> list[C]:
    """The attributes of one kind that a class and its ancestors declare, in order."""
    attributes = {name: value for one in reversed(owner.__mro__) for name, value in vars(one).items()}
    return [value for value in attributes.values() if isinstance(value, kind)]

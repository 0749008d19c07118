"""What a table keeps beside its pieces, declared on its class so that a misspelling fails a type check."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Generic, NoReturn, TypeVar

from msgspec import Struct

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.table.facts import ValueSet
from tablescribe.domain.table.position import Audience, Held, Value

V = TypeVar("V", bound=Value)
K = TypeVar("K")

OWNER: Audience = ("{}",)
"""For something that is kept by seat: that seat alone."""


def audience(seen_by: Audience, key: object) -> Audience:
    return (str(key),) if seen_by == OWNER else seen_by


def _keep(table: Draft[Any], key: str, value: Value, default: Value, seen_by: Audience) -> None:
    held = None if value == default else Held(value, seen_by)
    if table.state.values.get(key) != held:
        table.emit(ValueSet(key, None if held is None else value, seen_by))


@dataclass(frozen=True)
class Kept(Generic[V]):
    """One value, as in `truce = Kept("turn.truce", "", EVERYONE)`. Its key is as secret as it is.

    While it equals its default, nothing is stored. If its key begins with "_", a board does not draw it.
    """

    key: str
    default: V
    seen_by: Audience

    def __get__(self, table: Draft[Any], owner: type) -> V:
        held = table.state.values.get(self.key)
        return held.value if held else self.default  # type: ignore[return-value]

    def __set__(self, table: Draft[Any], value: V) -> None:
        _keep(table, self.key, value, self.default, self.seen_by)


class Scoped:
    """The values whose keys begin alike."""

    def __init__(self, table: Draft[Any], prefix: str) -> None:
        self._table, self._prefix = table, prefix

    def __iter__(self) -> Iterator[str]:
        """The rest of each key, oldest first."""
        keys = self._table.state.values
        return iter([key.removeprefix(self._prefix) for key in keys if key.startswith(self._prefix)])

    def clear(self) -> None:
        for rest in self:
            self._table.emit(ValueSet(self._prefix + rest))


class ReadOnly:
    """A declaration that is changed through what it gives, and never replaced."""

    def __set__(self, table: Draft[Any], value: NoReturn) -> None:
        raise AttributeError("This part of the table cannot be assigned to as a whole.")


@dataclass(frozen=True)
class Scope(ReadOnly):
    """Values that end together: with `this_turn = Scope("turn.")`, `table.this_turn.clear()` drops them."""

    prefix: str

    def __get__(self, table: Draft[Any], owner: type) -> Scoped:
        return Scoped(table, self.prefix)


@dataclass(frozen=True)
class KeptBy(ReadOnly, Generic[K, V]):
    """A value for each key, as in `card = KeptBy[str, str]("turn.card.{}", "", EVERYONE)`.

    A key that is a tuple fills several `{}`.
    """

    key: str
    default: V
    seen_by: Audience

    def __get__(self, table: Draft[Any], owner: type) -> "Keyed[K, V]":
        return Keyed(table, self.key, self.default, self.seen_by)


class Keyed(Struct, Generic[K, V]):
    _table: Draft[Any]
    _key: str
    _default: V
    _seen_by: Audience

    def __getitem__(self, key: K) -> V:
        held = self._table.state.values.get(self._stored(key))
        return held.value if held else self._default  # type: ignore[return-value]

    def __setitem__(self, key: K, value: V) -> None:
        self.put(key, value, audience(self._seen_by, key))

    def __delitem__(self, key: K) -> None:
        self[key] = self._default

    def put(self, key: K, value: V, seen_by: Audience) -> None:
        """Keeps a value for another audience than the declared one, as when a secret comes out."""
        _keep(self._table, self._stored(key), value, self._default, seen_by)

    def _stored(self, key: K) -> str:
        return self._key.format(*key) if isinstance(key, tuple) else self._key.format(key)


class Option(Struct, frozen=True):
    """A header key. With no `choices` it takes any text of up to `longest` characters."""

    name: str
    summary: str
    default: str
    choices: tuple[str, ...] = ()
    longest: int = 200

    def __get__(self, table: Draft[Any], owner: type) -> str:
        return table.setup.options.get(self.name, self.default)

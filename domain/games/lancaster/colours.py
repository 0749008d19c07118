"""A *colour* owns knights: it is a seat ("red") or, with two players, that seat's ally ("red-ally").

A player speaks for their ally by putting `ally` before the verb (L10.3).
"""

from collections.abc import Callable
from typing import Any, ClassVar, Self, TypeVar

from tablescribe.kit import Move, title

ALLY = "-ally"


def is_ally(colour: str) -> bool:
    return colour.endswith(ALLY)


def seat_of(colour: str) -> str:
    return colour.removesuffix(ALLY)


def who(colour: str) -> str:
    return f"{title(seat_of(colour))}'s ally" if is_ally(colour) else title(colour)


class Order(Move, public=True):
    """A move of one colour. If an ally may not make it, `barred` has the rule and the reason."""

    for_ally: ClassVar[bool] = False
    barred: ClassVar[tuple[str, str] | None] = None
    ally_form: ClassVar[Any]

    @property
    def colour(self) -> str:
        return self.seat + ALLY if self.for_ally else self.seat

    @classmethod
    def by(cls, colour: str) -> type[Self]:
        return cls.ally_form if is_ally(colour) else cls


K = TypeVar("K", bound=type[Order])


def with_ally_form(barred: tuple[str, str] | None = None) -> Callable[[K], K]:
    """Declares `ally VERB` too, so that even a barred one is read and then cites its rule."""

    def declare(kind: K) -> K:
        rule, summary = ("L10.4", "Always illegal.") if barred else ("L10.3", f"`{kind.verb}`, for the ally.")
        body = {"__doc__": summary, "for_ally": True, "barred": barred}
        manner = {"verb": f"ally {kind.verb}", "rule": rule, "public": True}
        kind.ally_form = type(f"Ally{kind.__name__}", (kind,), body, **manner)
        return kind

    return declare

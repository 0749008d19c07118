"""Shortcuts: lines with which a real table gives an outcome, and leaves out the play that led to it."""

from typing import Any, ClassVar

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.moves import Move
from tablescribe.domain.kit.steps import Ask, Step


class Shortcut(Move, public=True):
    """A move that no question asks for, named in the game's `shortcuts`. It is always marked unverified.

    Its `resolve` finds the open question still on the stack, and drops the steps that it stands for.
    A page that records outcomes offers it in place of the moves in `instead_of`.
    """

    instead_of: ClassVar[tuple[type[Move], ...]] = ()

    @classmethod
    def speakers(cls, table: Any) -> tuple[str, ...]:
        """Who may say it now: seats, or `CHANCE`."""
        raise NotImplementedError


class Standings(Step[Draft[Any]], tag="standings"):
    """Holds a game whose rounds are being recorded by their standings alone."""

    def ask(self, table: Draft[Any]) -> Ask:
        return Ask(table.seats, "Give the next standing, or set the position to go on move by move.")

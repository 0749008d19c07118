"""Objecting: to what a real table could still have played, and to what cannot be carried out."""

from typing import Any, NamedTuple

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.table.actions import OUT_OF_TURN, Objection, Refused
from tablescribe.domain.wording import listed, title


class Objector(NamedTuple):
    """An objection has a stable code, the id of a rule, and a text that says what would work."""

    public: bool

    def illegal(self, code: str, rule: str, text: str, *, key: str = "", default: bool = False) -> Objection:
        """Refused online, and flagged at a real table.

        `key` is the edition value that it rests on, and `default` says that it rests on a reading of ours.
        """
        return Objection(code, rule, text, public=self.public, key=key, default=default)

    def impossible(self, code: str, rule: str, text: str) -> Objection:
        """Refused even at a real table."""
        return Objection(code, rule, text, impossible=True, public=self.public)

    def unverified(self, code: str, rule: str, text: str, *, key: str = "") -> Objection:
        """The record does not know enough to say."""
        return Objection(code, rule, text, "unverified", public=self.public, key=key)

    def untimely(self, table: Draft[Any], rule: str, why: str) -> Objection:
        """The move answers nothing that the game is asking."""
        assert table.state.question is not None
        waiting = (
            f"The game waits for {listed(map(title, table.state.awaited))}: {table.state.question.prompt}"
        )
        return self.impossible(OUT_OF_TURN, rule, f"{why} {waiting}")


openly = Objector(public=True)
"""For objections that rest on public information alone."""
privately = Objector(public=False)
"""For those that only the acting seat may be told."""


def cannot_repair(text: str) -> Refused:
    """The refusal of a `set` or `gap` line that cannot be carried out."""
    return Refused(privately.impossible("repair.impossible", "", text))

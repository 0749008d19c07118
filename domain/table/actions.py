"""The one vocabulary of play: what is asked, what is answered, and what the referee objects to."""

from typing import Literal

from msgspec import Struct

from tablescribe.domain.errors import TablescribeError

UNKNOWN = "?"
DONE = "done"
CHANCE = "chance"
SCRIBE = "scribe"
"""The "seat" of the lines that no player speaks."""
SCRIBE_VERBS = ("check", "set", "gap", "penalty", "show", "note", "ruling")
OUT_OF_TURN, OUT_OF_ORDER = "turn.out-of-turn", "chance.order"
"""The codes of a line that answers nothing now, and of a draw that is not the one due."""


class Action(Struct, frozen=True, omit_defaults=True):
    """One line of a record. `outcome` is what chance gave it; `text` is free text, as in a note.

    In a stored record `text` is a reference (see `record.texts`), so rules may quote it but never read it.
    """

    seat: str
    verb: str
    args: tuple[str, ...] = ()
    outcome: tuple[str, ...] = ()
    text: str = ""

    def __str__(self) -> str:
        words = [self.verb, *self.args] if self.seat == SCRIBE else [self.seat, self.verb, *self.args]
        if self.outcome:
            words += self.outcome if self.seat == CHANCE else ("=", *self.outcome)
        return " ".join([*words, self.text] if self.text else words)


class Question(Struct, frozen=True, array_like=True, omit_defaults=True):
    """What the game waits for. All of it is public; only the legal answers may be secret.

    With several `seats`, any of them may answer next. If it is `sealed`, each answers once and
    no answer is shown until the last. An `optional` question may be declined with `done`.
    """

    seats: tuple[str, ...]
    verbs: tuple[str, ...]
    prompt: str
    rule: str
    optional: bool = False
    sealed: bool = False


class Objection(Struct, frozen=True, omit_defaults=True):
    """One thing wrong with an action. Its `text` says what would work, using only what that seat knows.

    `impossible`: the action cannot be carried out, so even a real table's record refuses it.
    `public`: it rests on public information alone. Otherwise only the acting seat is told.
    `key`: the edition value that it rests on, such as "counties.a.minimum".
    `default`: set by the referee when that value, or the rule, is ours and not the publisher's.
    """

    code: str
    rule: str
    text: str
    kind: Literal["illegal", "unverified", "check"] = "illegal"
    impossible: bool = False
    public: bool = False
    key: str = ""
    default: bool = False


class Pick(Struct, frozen=True):
    """From `least` to `most` words out of `among`, each used no more often than it is listed."""

    label: str
    among: tuple[str, ...]
    least: int
    most: int


class Refused(TablescribeError):
    """An action that was not recorded because of the rules."""

    def __init__(self, *objections: Objection) -> None:
        super().__init__(objections[0].code, " ".join(objection.text for objection in objections))
        self.objections = objections
        self.instead: tuple[str, ...] = ()
        self.advice = ""

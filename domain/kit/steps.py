"""Steps: a game's flow, one small question at a time."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.table.actions import Action, Form, Objection, Question
from tablescribe.domain.table.chance import Draw, outcome_objections
from tablescribe.domain.table.position import Pending
from tablescribe.domain.wording import title

T = TypeVar("T", bound=Draft[Any])


class Step(Struct, Generic[T], frozen=True):
    """One question with its options, checks and effects; or one thing that happens by itself.

    Subclass it with `frozen=True, tag="stored.name"`. Fields must be `Value`s, and a new one needs a
    default. The step has left the stack when `run`, `resolve`, `decline` or `reveal` is called, so to be
    asked again it calls `table.then(self)`. Only those four and `seal` may change the table.
    """

    def ask(self, table: T) -> Question | None:
        """The question to wait on, or None to `run` at once. It must not depend on a secret."""
        return None

    def run(self, table: T) -> None:
        """What happens when there is nothing to ask."""

    def is_answer(self, table: T, action: Action) -> bool:
        """Whether an action with the question's seat and verb is meant for it, legal or not."""
        return True

    def candidates(self, table: T, seat: str) -> Iterable[Action | Form]:
        """Possible answers, without outcomes. The legal list is those that draw no objection.

        For chance, they hold the words before the draw: `chance deal north` without the cards.
        """
        return ()

    def objections(self, table: T, action: Action) -> Iterable[Objection]:
        """What is wrong with the decision itself. It is asked before any outcome is drawn."""
        return ()

    def draws(self, table: T, action: Action) -> Sequence[Draw]:
        """What the action calls on chance for. The results reach `resolve` as `action.outcome`."""
        return ()

    def outcome_objections(self, table: T, action: Action, rule: str) -> Iterable[Objection]:
        """What is wrong with an outcome typed at a real table. `rule` is the question's."""
        return outcome_objections(self.draws(table, action), action.outcome, rule)

    def resolve(self, table: T, action: Action) -> None:
        """Carries the action out. At a real table it may be illegal, but never `impossible`."""
        raise NotImplementedError

    def decline(self, table: T, seat: str) -> None:
        """What follows `done`. Usually nothing: the step is over."""

    def omission(self, table: T) -> Objection | None:
        """What is wrong with declining a question that is not optional, if a real table might do so.

        Its box may differ from the edition. With None, play cannot go on without an answer.
        """
        return None

    def passed_by(self, table: T, line: Action) -> Iterable[Objection]:
        """What is wrong with a real table's `line` that declines this question in silence.

        It is reported before any `omission`.
        """
        return ()

    def seal(self, table: T, action: Action) -> None:
        """Takes one answer to a sealed question, giving nothing of it away."""
        who = title(action.seat)
        choice = " ".join((action.verb, *action.args, action.text)).strip()
        table.confide((action.seat,), f"{who} chooses in secret: {choice}.", f"{who} chooses in secret.")

    def reveal(self, table: T, answers: Mapping[str, Action]) -> None:
        """Carries out a sealed question once the last seat has answered. Answers are in seat order."""
        raise NotImplementedError

    def weight(self, table: T, action: Action) -> float:
        """How much a simulated player favours a legal answer, `done` included, so that games get on."""
        return 1.0

    @classmethod
    def stored_name(cls) -> str:
        return str(cls.__struct_config__.tag)

    def stored(self) -> Pending:
        return Pending(self.stored_name(), asdict(self))


class Unasked(Struct, Generic[T], frozen=True):
    """A step that can carry out an action which nothing called for, and why that is against the rules."""

    step: Step[T]
    objections: tuple[Objection, ...]


def steps_below(base: type[Step[T]]) -> dict[str, type[Step[T]]]:
    """Every tagged descendant of a game's base step, by stored name."""
    found: dict[str, type[Step[T]]] = {}
    for child in base.__subclasses__():
        tagged = {child.stored_name(): child} if child.__struct_config__.tag else {}
        for steps in (tagged, steps_below(child)):
            for name, step in steps.items():
                if found.setdefault(name, step) is not step:
                    raise TypeError(f"Two steps are tagged {name!r}.")
    return found

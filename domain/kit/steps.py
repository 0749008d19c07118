"""Steps: a game's flow, one small question at a time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, ClassVar, NamedTuple, Never, dataclass_transform

from typing_extensions import Generic, TypeVar  # noqa: UP035 - before 3.13, only these take defaults.

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.generics import descendants, remembered, type_arguments
from tablescribe.domain.kit.moves import Form, Move
from tablescribe.domain.table.actions import Objection
from tablescribe.domain.table.chance import Draw
from tablescribe.domain.table.position import Pending
from tablescribe.domain.wording import title

T = TypeVar("T", bound=Draft[Any])
M = TypeVar("M", bound=Move, default=Never)


class Ask(NamedTuple):
    """A question to one seat, to `CHANCE`, or to several seats of which any may answer next. It is public.

    An `optional` one may be declined. If it is `sealed`, each seat answers once and no answer is shown until
    the last. Unless they are given, its `moves` are all of the step's, and its `rule` is the first move's.
    """

    seats: str | Sequence[str]
    prompt: str
    rule: str = ""
    optional: bool = False
    sealed: bool = False
    moves: Sequence[type[Move]] = ()


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Step(Generic[T, M]):
    """One question, as in `class Turn(Step[Realm, March | Pass], tag="turn")`; or a thing that just happens.

    The tag and the fields are stored, so fields must be `Value`s and a new one needs a default. The step has
    left the stack when `run`, `resolve`, `decline` or `reveal` is called, so to be asked again it calls
    `table.then(self)`. Only those four and `seal` may change the table.
    """

    tag: ClassVar[str] = ""
    decline_weight: ClassVar[float] = 1.0
    """How much a simulated player favours declining."""

    def __init_subclass__(cls, *, tag: str = "") -> None:
        super().__init_subclass__()
        cls.tag = tag
        dataclass(frozen=True)(cls)

    def ask(self, table: T) -> Ask | None:
        """The question to wait on, or None to `run` at once. It must not depend on a secret."""
        return None

    def run(self, table: T) -> None:
        """What happens when there is nothing to ask."""

    def is_answer(self, table: T, move: M) -> bool:
        """Whether a move with the question's seat and verb is meant for it, legal or not."""
        return True

    # Each of these is left to the move, unless its rules need the step's own fields.

    def candidates(self, table: T, seat: str) -> Iterable[M | Form[M]]:
        asked = table.state.question.verbs if table.state.question else ()
        kinds: Sequence[Any] = moves_of(type(self))
        return chain.from_iterable(kind.candidates(table, seat) for kind in kinds if kind.verb in asked)

    def objections(self, table: T, move: M) -> Iterable[Objection]:
        return move.objections(table)

    def draws(self, table: T, move: M) -> Sequence[Draw]:
        return move.draws(table)

    def outcome_objections(self, table: T, move: M, draws: Sequence[Draw]) -> Iterable[Objection]:
        return move.outcome_objections(table, draws)

    def resolve(self, table: T, move: M) -> None:
        move.resolve(table)

    def weight(self, table: T, move: M) -> float:
        return move.weight(table)

    # Declining

    def decline(self, table: T, seat: str) -> None:
        """What follows `done`. Usually nothing: the step is over."""

    def omission(self, table: T) -> Objection | None:
        """What is wrong with declining a question that is not optional, if a real table might do so.

        Its box may differ from the edition. With None, play cannot go on without an answer.
        """
        return None

    def passed_by(self, table: T, line: Move | None) -> Iterable[Objection]:
        """What is wrong with a real table's going on to `line` in silence. It comes before any `omission`.

        There is no move if the line is a check of the winner.
        """
        return ()

    # Sealed questions

    def seal(self, table: T, move: M) -> None:
        """Takes one answer, giving nothing of it away."""
        tell_sealed(table, move)

    def reveal(self, table: T, answers: Mapping[str, M]) -> None:
        """Carries out the answers, which are in seat order, once the last is in. Decliners have none."""
        for move in answers.values():
            self.resolve(table, move)

    def stored(self) -> Pending:
        return Pending(self.tag, self.__dict__.copy())


AnyStep = Step[Any, Any]


class Unasked(NamedTuple):
    """A step that can carry out a move which nothing called for, and why that is against the rules.

    With no step, the move is left to its own rules.
    """

    step: AnyStep = Step()
    objections: Iterable[Objection] = ()


def tell_sealed(table: Draft[Any], move: Move) -> None:
    who, action = title(move.seat), move.action
    choice = " ".join((action.verb, *action.args, action.text)).strip()
    table.confide((move.seat,), f"{who} chooses in secret: {choice}.", f"{who} chooses in secret.")


@remembered
def moves_of(step: type[AnyStep]) -> tuple[type[Move], ...]:
    """The moves that a step declares, with their subclasses."""
    declared = type_arguments(step, Step)[1]
    kinds = (kind for one in declared if one is not Move for kind in (one, *descendants(one)))
    return tuple(dict.fromkeys(kind for kind in kinds if kind.verb))


def steps_on(table_type: type[Draft[Any]]) -> list[type[AnyStep]]:
    """Every step that has been declared for this table."""
    return [step for step in descendants(Step) if issubclass(table_type, type_arguments(step, Step)[0])]

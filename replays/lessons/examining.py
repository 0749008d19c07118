"""One "your move" question: the verdict on a try, and the tries worth judging in advance."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, combinations, islice, product
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.moves import Form, Move
from tablescribe.domain.referee.referee import TerseReferee
from tablescribe.domain.table.actions import CHANCE, SCRIBE, Action, Objection, Pick, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.teaching.lesson import LessonStep
from tablescribe.domain.wording import quoted
from tablescribe.replays.notation.reader import LineReader
from tablescribe.replays.notation.spelling import plain_words
from tablescribe.replays.viewing.markdown import Prose, prose
from tablescribe.replays.viewing.offers import Offer, offers
from tablescribe.replays.viewing.phrasebook import phrasebook

ANY_MORE = "..."
MOST_FILLINGS = 300
MOST_NEAR_MISSES = 600
_IDLE_SEED = bytes(32)


class TryVerdict(Struct, omit_defaults=True):
    """`right` is the lesson's own move and `good` another that it accepts. `comment` is the author's."""

    kind: Literal["right", "good", "weaker", "illegal"]
    comment: Prose = []
    objections: tuple[Objection, ...] = ()


class StrictReferee(TerseReferee):
    """Refuses what is illegal, rolls for itself, and does not give the answer away by suggesting moves."""

    def __init__(self, setup: Setup) -> None:
        super().__init__(replace(setup, referee="enforce", chance="server"))


class Examiner:
    """Two lines are the same move if they lead to the same position, however they are spelt.

    The author's own answers count even if the rules have since come to refuse them.
    """

    def __init__(self, referee: StrictReferee, reader: LineReader, table: Table, step: LessonStep) -> None:
        self._referee, self._reader, self._table, self._step = referee, reader, table, step
        self.answer = replace(reader.action(step.answer), outcome=())
        self.seat = self.answer.seat
        if self.seat in (CHANCE, SCRIBE):
            raise Malformed("lesson.answer", "An answer must be a seat's own move.")
        self._right = self._outcome(self.answer)
        self._also = [self._read(line) for line in step.also]
        self._good = [self._outcome(action) for action in self._also]
        self._openings = {
            tuple(plain_words(line.removesuffix(ANY_MORE))): text
            for line, text in step.comments.items()
            if line.endswith(ANY_MORE)
        }
        exact = {
            self._read(line): text for line, text in step.comments.items() if not line.endswith(ANY_MORE)
        }
        self._commented = {action: (self._outcome(action), text) for action, text in exact.items()}

    def require_legal_answers(self) -> None:
        for outcome in (self._right, *self._good):
            if isinstance(outcome, Refused):
                raise outcome

    def judge(self, line: str) -> TryVerdict:
        return self._verdict(self._read(line))

    def offers(self) -> list[Offer]:
        """The legal moves, and among them the illegal ones that the author expects a learner to try."""
        tempting = [
            Offer(action.seat, action.verb, action.args, str(action))
            for action, (outcome, _) in self._commented.items()
            if isinstance(outcome, Refused)
        ]
        legal = list(offers(self._referee, self._table, self.seat))
        if isinstance(self._right, Refused) or not any(self._leads_to_the_answer(offer) for offer in legal):
            tempting.append(Offer(self.seat, self.answer.verb, self.answer.args, str(self.answer)))
        return sorted([*legal, *tempting], key=lambda offer: offer.line) if tempting else legal

    def likely_verdicts(self) -> dict[str, TryVerdict]:
        """By line: the legal moves, a form's shortest fillings, and lines that are one word off."""
        legal = list(self._referee.legal(self._table, self.seat))
        plain = [
            self.answer,
            *self._also,
            *self._commented,
            *(one for one in legal if isinstance(one, Action)),
        ]
        filled = (islice(_fillings(form), MOST_FILLINGS) for form in legal if isinstance(form, Form))
        near = islice(self._near_misses(plain), MOST_NEAR_MISSES)
        verdicts = {}
        for action in dict.fromkeys(chain(plain, *filled, near)):
            with suppress(Malformed):
                verdicts[str(action)] = self._verdict(action)
        return verdicts

    def comments_by_opening(self) -> dict[str, Prose]:
        """The author's words on every try that begins in a certain way."""
        return {" ".join(words): prose(text) for words, text in self._openings.items()}

    def _verdict(self, action: Action) -> TryVerdict:
        outcome = self._outcome(action)
        comment = self._comment(action, outcome)
        if action == self.answer or outcome == self._right:
            return TryVerdict("right")
        if action in self._also or outcome in self._good:
            return TryVerdict("good", prose(self._comment(action, outcome, exactly=True)))
        if isinstance(outcome, Refused):
            return TryVerdict("illegal", prose(comment), outcome.objections)
        return TryVerdict("weaker", prose(comment or self._step.otherwise))

    def _comment(self, action: Action, outcome: Table | Refused, exactly: bool = False) -> str:
        for commented, (its_outcome, text) in self._commented.items():
            if commented == action or its_outcome == outcome:
                return text
        words = tuple(str(action).split())
        openings = (words[:length] for length in range(0 if exactly else len(words), 0, -1))
        return next((self._openings[one] for one in openings if one in self._openings), "")

    def _read(self, line: str) -> Action:
        action = self._reader.action(line)
        if action.seat != self.seat:
            raise Malformed("lesson.seat", f"This question is for {self.seat}, which {quoted(line)} is not.")
        return replace(action, outcome=())

    def _outcome(self, action: Action) -> Table | Refused:
        try:
            return self._referee.decide(self._table, action, Dice(_IDLE_SEED)).table
        except Refused as refusal:
            return refusal

    def _leads_to_the_answer(self, offer: Offer) -> bool:
        if offer.verb != self.answer.verb or offer.picks or offer.text:
            return offer.verb == self.answer.verb
        return self._outcome(Action(offer.seat, offer.verb, offer.args)) == self._right

    def _near_misses(self, actions: list[Action]) -> Iterator[Action]:
        classes = [one.words for one in phrasebook(self._referee).classes.values()]
        seen = set(actions)
        verbs = (verb for by_chance, verb in self._referee.grammar.verbs if not by_chance)
        yield from (Action(self.seat, verb) for verb in verbs if verb not in self._referee.game.syntax.common)
        for action in actions:
            for place, word in enumerate(action.args):
                for other in chain.from_iterable(words for words in classes if word in words):
                    miss = replace(action, args=(*action.args[:place], other, *action.args[place + 1 :]))
                    if miss not in seen:
                        seen.add(miss)
                        yield miss


def _fillings(form: Form[Move]) -> Iterator[Action]:
    for picked in product(*(islice(_choices(pick), MOST_FILLINGS) for pick in form.picks)):
        yield replace(form.action, args=(*form.action.args, *chain.from_iterable(picked)))


def _choices(pick: Pick) -> Iterator[tuple[str, ...]]:
    for count in range(pick.least, pick.most + 1):
        yield from combinations(pick.among, count)

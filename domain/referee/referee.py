"""The referee: from a table and an action to a verdict and facts. It is pure, and knows no game."""

from collections.abc import Collection, Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from tablescribe.domain.kit import endings
from tablescribe.domain.kit.boards import Board, laid_out
from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.grammar import Grammar
from tablescribe.domain.kit.moves import Done, Form, Move, declining
from tablescribe.domain.kit.shortcuts import Shortcut, Standings
from tablescribe.domain.kit.steps import AnyStep, Step, moves_of, tell_sealed
from tablescribe.domain.referee import catching_up, concluding, scribing
from tablescribe.domain.referee.caveats import Caveats
from tablescribe.domain.referee.flow import settle
from tablescribe.domain.referee.legality import as_meant, gathered, is_legal, legal_answers
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.turns import out_of_turn, seated
from tablescribe.domain.table.actions import (
    CHANCE,
    DONE,
    OUT_OF_ORDER,
    SCRIBE,
    UNKNOWN,
    Action,
    Objection,
    Question,
    Refused,
)
from tablescribe.domain.table.chance import Dice, Draw, Drawn
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import AnswerSealed, Fact, SealsOpened
from tablescribe.domain.table.position import EVERYONE, NOBODY, Audience, Table
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.wording import listed

MAX_IMPLIED_DECLINES = 200
WAY_ON = "If it really happened, repair the position with `set` lines or record a ruling."


class Decided(NamedTuple):
    entry: Entry
    table: Table


class Referee:
    """Applies one game's rules under one record's setup."""

    def __init__(self, setup: Setup, game: AnyGame | None = None) -> None:
        self.setup = setup
        self.game = game or game_named(setup.game)
        self.box = self.game.box(setup.edition)
        syntax = self.game.syntax
        self.grammar = Grammar(syntax, syntax.vocabulary(self.draft(Table())), setup.seats, self.game.spelt)
        self._caveats = Caveats(self.game, setup.edition)

    def opening(self) -> tuple[Fact, ...]:
        """The facts that lay out the table and lead to the first question."""
        draft = self.draft(Table())
        self.game.set_up(draft)
        settle(self.game, draft)
        return tuple(draft.facts)

    def board(self) -> Board:
        empty = self.draft(Table())
        return laid_out(self.game.board(empty), self.game.piles(empty))

    def legal(self, table: Table, seat: str) -> Iterator[Action | Form[Move]]:
        """What a seat may answer now. The words picked for a form are judged when they are sent."""
        return (one if isinstance(one, Form) else one.action for one in self.legal_moves(table, seat))

    def legal_moves(self, table: Table, seat: str) -> Iterator[Move | Form[Move]]:
        if table.question is None or seat not in table.awaited:
            return
        draft = self.draft(table)
        yield from legal_answers(self.open_step(draft), draft, seat)

    def at_any_time(self, table: Table, seat: str) -> Iterator[Move]:
        """What a seat may do that nothing asks for: resign, and offer or answer a draw."""
        draft, is_offered = self.draft(table), bool(endings.for_a_draw(table))
        for kind in () if table.result else (*self.game.at_any_time, *self.game.syntax.common.values()):
            for move in () if is_offered and kind is endings.OfferDraw else kind.candidates(draft, seat):
                if isinstance(move, Move) and not any(move.objections(draft)):
                    yield move

    def shortcuts(self, table: Table) -> Iterator[Shortcut | Form[Shortcut]]:
        """The outcomes that a real table may give now, in place of the play that leads to them."""
        draft = self.draft(table)
        for kind in self.game.shortcuts:
            for seat in self._speakers(draft, kind):
                for one in kind.candidates(draft, seat):
                    if isinstance(one, Form) or is_legal(Step(), draft, one):
                        yield one

    def draws(self, draft: Draft[Any], move: Move) -> tuple[Draw, ...]:
        """What a legal move would call on chance for."""
        if isinstance(move, Done | Shortcut):
            return ()
        return tuple(self.open_step(draft).draws(draft, move))

    def decide(self, table: Table, action: Action, dice: Dice | None = None) -> Decided:
        """Decides one action, or raises `Malformed` or `Refused`. With `dice`, they give its outcome."""
        return self.follow(table, action, (), dice)[0]

    def follow(
        self, table: Table, action: Action, silent: Collection[str], dice: Dice | None = None
    ) -> list[Decided]:
        """Decides a line of text: first, `silent` seats decline each optional question that it passes by."""
        if action.seat == SCRIBE:
            passed = self._declines(table, silent, None) if scribing.is_result_check(action) else []
            return [*passed, self._scribe(passed[-1].table if passed else table, action)]
        move, draft = self.grammar.move(seated(action, table)), self.draft(table)
        if isinstance(move, endings.AtAnyTime) and not table.result:
            return [self._interrupt(draft, move)]
        if step := self._step_answered(draft, move):
            return [self._answer(draft, step, move, dice)]
        is_aside = self.grammar.verb(move.seat, move.verb).aside
        passed = [] if is_aside else self._declines(table, silent, move)
        if passed and (step := self._step_answered(draft := self.draft(passed[-1].table), move)):
            return [*passed, self._answer(draft, step, move, dice)]
        if followed := self._follow_unasked(table, passed, move, is_aside):
            return followed
        raise self._untimely(table, passed, move, silent)

    def roll_on(self, table: Table, dice: Dice) -> Iterator[Decided]:
        """The server's answers to chance, until a seat is asked or the game is over."""
        while table.awaited == (CHANCE,):
            draft = self.draft(table)
            step = self.open_step(draft)
            lead = next(legal_answers(step, draft, CHANCE))
            assert isinstance(lead, Move), "chance is never offered a form"
            decided = self._answer(draft, step, lead, dice)
            table = decided.table
            yield decided

    def instead_of(self, table: Table, action: Action, most: int = 6) -> tuple[str, ...]:
        """The acting seat's legal lines that are most like this action."""

        def unlikeness(legal: Action) -> tuple[bool, bool, int]:
            shared = len(set(legal.args) & set(action.args))
            return legal.verb != action.verb, legal.args[:1] != action.args[:1], -shared

        lines = {
            answer.action if isinstance(answer, Form) else answer: isinstance(answer, Form)
            for answer in self.legal(table, action.seat)
        }
        nearest = sorted(lines, key=lambda legal: (unlikeness(legal), str(legal)))[:most]
        return tuple(
            f"{legal} ..." if lines[legal] or legal.seat == CHANCE else str(legal) for legal in nearest
        )

    def draft(self, table: Table) -> Draft[Any]:
        draft: Draft[Any] = self.game.table_type(table, self.setup, self.box)
        return draft

    def open_step(self, draft: Draft[Any]) -> AnyStep:
        return self.game.open_step(draft)

    def carry_out(self, draft: Draft[Any], step: AnyStep, move: Move) -> None:
        """An answer that has been judged, and has its outcome. The steps that follow it are not run."""
        if (question := draft.state.question) and question.sealed:
            self._seal(draft, step, question, move)
            return
        draft.stack.pop()
        if isinstance(move, Done):
            step.decline(draft, move.seat)
        else:
            step.resolve(draft, move)

    def _step_answered(self, draft: Draft[Any], move: Move) -> AnyStep | None:
        """The open step, if the move is meant for it, legal or not."""
        question = draft.state.question
        if question is None or move.seat not in draft.state.awaited:
            return None
        if isinstance(move, Done):
            step = self.open_step(draft)
            return step if question.optional or step.omission(draft) is not None else None
        if move.verb not in question.verbs:
            return None
        step = self.open_step(draft)
        return step if type(move) in moves_of(type(step)) and step.is_answer(draft, move) else None

    def _declines(self, table: Table, silent: Collection[str], line: Move | None) -> list[Decided]:
        """The questions that a line passes by in silence, as far as it can go."""
        decided: list[Decided] = []
        while len(decided) < MAX_IMPLIED_DECLINES:
            draft = self.draft(decided[-1].table if decided else table)
            if (line and self._step_answered(draft, line)) or not (decliner := self._decliner(draft, silent)):
                break
            decided.append(self._imply_decline(draft, decliner, line))
        return decided

    def _decliner(self, draft: Draft[Any], silent: Collection[str]) -> str | None:
        table = draft.state
        if table.question is None or table.awaited[0] not in ((*silent, CHANCE) if silent else ()):
            return None
        is_lenient = self.setup.referee == "flag"
        if table.question.optional or (is_lenient and self.open_step(draft).omission(draft)):
            return table.awaited[0]
        return None

    def _imply_decline(self, draft: Draft[Any], seat: str, line: Move | None) -> Decided:
        step = self.open_step(draft)
        found = step.passed_by(draft, line) if self.setup.referee == "flag" else ()
        faults = tuple(map(self._caveats.added_to, found))
        entry, table = self._answer(draft, step, declining(seat), None)
        return Decided(replace(entry, implied=True, objections=faults + entry.objections), table)

    def _follow_unasked(
        self, start: Table, declines: list[Decided], move: Move, is_aside: bool
    ) -> list[Decided]:
        """Carries out a line that answers nothing, after as few declines as let the game make sense of it."""
        tables = [start, *(decided.table for decided in declines)]
        for count, table in enumerate(tables):
            draft = self.draft(table)
            if isinstance(move, Shortcut) and move.seat in self._speakers(draft, type(move)):
                return [*declines[:count], self._cut_short(draft, move)]
            is_heard = is_aside or (table.question and not table.sealed and not draft.waits_on(Standings))
            if is_heard and (unasked := self.game.unasked(draft, move)):
                move = as_meant(draft, move)
                found = (*unasked.objections, *gathered(unasked.step.objections, draft, move))
                objections = self._judge(draft, move.action, found)
                unasked.step.resolve(draft, move)
                return [*declines[:count], self._conclude(draft, move.action, objections)]
        return []

    def _speakers(self, draft: Draft[Any], kind: type[Shortcut]) -> tuple[str, ...]:
        is_a_real_table = (self.setup.referee, self.setup.chance) == ("flag", "table")
        return kind.speakers(draft) if is_a_real_table and draft.state.question else ()

    def _cut_short(self, draft: Draft[Any], move: Shortcut) -> Decided:
        text = "Only the outcome was recorded, so the play that led to it is not checked."
        unchecked = Objection("outcome.unchecked", move.rule, text, "unverified", public=True)
        objections = self._judge(draft, move.action, gathered(move.objections, draft))
        if draft.state.sealed:
            draft.emit(SealsOpened(shown=False))
        move.resolve(draft)
        return self._conclude(draft, move.action, (*objections, unchecked))

    def _untimely(
        self, start: Table, declines: list[Decided], move: Move, silent: Collection[str]
    ) -> Refused:
        """A writer who speaks for another seat too is told if the line would do as that seat's."""
        reached = declines[-1].table if declines else start
        objection, draft = out_of_turn(self.game, self.draft(start), reached, move), self.draft(reached)
        seats = (seat for seat in reached.awaited if seat in silent and CHANCE not in (seat, move.seat))
        others = (self.grammar.move(replace(move.action, seat=seat)) for seat in seats)
        meant = [
            one for one in others if (step := self._step_answered(draft, one)) and is_legal(step, draft, one)
        ]
        refusal = self._refusal(start, move.action, objection, may_have_missed=not meant)
        if meant and declines:
            refusal.instead = tuple(map(str, meant))
        return refusal

    def _interrupt(self, draft: Draft[Any], move: endings.AtAnyTime) -> Decided:
        if objections := tuple(move.objections(draft)):
            raise Refused(*objections)
        if isinstance(move, endings.Resign):
            endings.withdraw_offer(draft)
            concluding.resign(self.game, draft, move.seat)
        else:
            move.resolve(draft)
        return self._conclude(draft, move.action, ())

    def _answer(self, draft: Draft[Any], step: AnyStep, move: Move, dice: Dice | None) -> Decided:
        question = draft.state.question
        assert question is not None
        objections: tuple[Objection, ...] = ()
        drawn: tuple[Drawn, ...] = ()
        if not isinstance(move, Done):
            if move.seat == CHANCE:
                move = self._split_draw(draft, step, question, move)
            move = as_meant(draft, move)
            if found := gathered(step.objections, draft, move):
                objections = self._judge(draft, move.action, found)
            draws = step.draws(draft, move)
            if dice is None:
                if found := gathered(step.outcome_objections, draft, move, draws):
                    objections += self._judge(draft, move.action, found)
            elif move.action.outcome:
                text = "The server rolls and draws in this record, so leave the outcome out."
                raise Refused(Objection("chance.not-yours", "", text, impossible=True))
            elif draws:
                drawn = tuple([dice.roll(draw, move.action) for draw in draws])
                move = self.grammar.with_outcome(move, sum([one.results for one in drawn], ()))
        elif not question.optional and (omission := step.omission(draft)):
            objections = self._judge(draft, move.action, (omission,))

        self.carry_out(draft, step, move)
        return self._conclude(draft, move.action, objections, drawn)

    def _conclude(
        self,
        draft: Draft[Any],
        action: Action,
        objections: tuple[Objection, ...],
        drawn: tuple[Drawn, ...] = (),
    ) -> Decided:
        seen_by, veiled = draft.disclosure or self._usual_disclosure(action)
        settle(self.game, draft)
        offering = endings.for_a_draw(draft.state)
        if offering and (draft.state.result or action.seat not in (CHANCE, *offering)):
            endings.withdraw_offer(draft)
        facts, rules = tuple(draft.facts), self.game.rules_version
        entry = Entry(
            action,
            facts,
            seen_by,
            rules,
            veiled,
            objections,
            drawn,
            asides=draft.asides,
            whispers=draft.whispers,
        )
        return Decided(entry, draft.state)

    def _split_draw(self, draft: Draft[Any], step: AnyStep, question: Question, move: Move) -> Move:
        """A chance line has no "=": its outcome is whatever follows the words that the step expects."""
        leads, words = (
            [one for one in step.candidates(draft, CHANCE) if isinstance(one, Move)],
            move.action.args,
        )
        for lead in leads:
            if lead.verb == move.verb and words[: (length := len(lead.action.args))] == lead.action.args:
                return self.grammar.with_outcome(lead, words[length:])
        text = f"The game waits for {listed((f'`{lead} ...`' for lead in leads), 'or')}."
        objection = Objection(OUT_OF_ORDER, question.rule, text, impossible=True)
        raise self._refusal(draft.state, move.action, objection)

    def _seal(self, draft: Draft[Any], step: AnyStep, question: Question, move: Move) -> None:
        draft.emit(AnswerSealed(move.action))
        if isinstance(move, Done):
            tell_sealed(draft, move)
        else:
            step.seal(draft, move)
        if not draft.state.awaited:
            given = {one.seat: self.grammar.move(one) for one in draft.state.sealed if one.verb != DONE}
            draft.emit(SealsOpened())
            draft.stack.pop()
            step.reveal(draft, {seat: given[seat] for seat in question.seats if seat in given})
            draft.announce()
        else:
            draft.veil((move.seat,), Action(move.seat, question.verbs[0], (UNKNOWN,)))

    def _usual_disclosure(self, action: Action) -> tuple[Audience, Action | None]:
        if self.grammar.verbs[action.seat == CHANCE, action.verb].public:
            return EVERYONE, None
        veiled = Action(
            action.seat, action.verb, (UNKNOWN,) * len(action.args), (UNKNOWN,) * len(action.outcome)
        )
        return (NOBODY if action.seat == CHANCE else (action.seat,)), veiled

    def _scribe(self, before: Table, action: Action) -> Decided:
        draft = self.draft(before)
        objections = scribing.carry_out(self.game, draft, action)
        concluding.recount(self.game, draft, before)
        if action.verb in ("set", "gap"):
            settle(self.game, draft)
        assert draft.disclosure is not None
        seen_by, veiled = draft.disclosure
        facts, rules = tuple(draft.facts), self.game.rules_version
        entry = Entry(
            action, facts, seen_by, rules, veiled, objections, asides=draft.asides, whispers=draft.whispers
        )
        return Decided(entry, draft.state)

    def _judge(
        self, draft: Draft[Any], action: Action, found: tuple[Objection, ...]
    ) -> tuple[Objection, ...]:
        """The objections to store with an action that may go ahead."""
        if not found:
            return ()
        enforcing = self.setup.referee == "enforce"
        if any(objection.impossible or (enforcing and objection.kind == "illegal") for objection in found):
            raise self._refusal(draft.state, action, *(one for one in found if one.kind == "illegal"))
        return tuple(map(self._caveats.added_to, found))

    def _refusal(
        self, table: Table, action: Action, *objections: Objection, may_have_missed: bool = True
    ) -> Refused:
        refusal = Refused(*map(self._caveats.added_to, objections))
        refusal.instead = self.instead_of(table, action)
        if self.setup.referee == "flag":
            if may_have_missed:
                refusal.advice = catching_up.advice(self.game, self.draft(table))
            refusal.text = " ".join(filter(None, (refusal.text, refusal.advice, WAY_ON)))
        return refusal


class TerseReferee(Referee):
    """Refuses a move without suggesting others."""

    def instead_of(self, table: Table, action: Action, most: int = 0) -> tuple[str, ...]:
        return ()

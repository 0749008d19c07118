"""Twins: two games that part at a move which one viewer is not shown, and then go on with the same moves.

They are chosen by what the rules say that they hide and show, and never by how they look.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.kit.moves import Form
from tablescribe.domain.kit.verbs import Verb
from tablescribe.domain.referee.random_play import filled, random_answer
from tablescribe.domain.referee.referee import Decided
from tablescribe.domain.table import facts
from tablescribe.domain.table.actions import CHANCE, UNKNOWN, Action
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.conformance.cases import Case

POSITIONS_TRIED = 30
MOVES_TRIED = 12
IMPROVISATIONS = 60
PAIRS_TRIED = 4
RUN_ON = 12


class Twins(NamedTuple):
    """Both games from where they part, which is after `fork` entries of the case's own."""

    fork: int
    one: list[Decided]
    other: list[Decided]


class TwinMaker:
    def __init__(self, case: Case, viewer: str) -> None:
        self._case, self._referee = case, case.referee()
        self._sight, self._random = Viewpoint(viewer), Random(1)

    def parting_at(self, verb: Verb) -> Iterator[Twins]:
        """At most one pair for each position, first where this verb was played and then where it could be."""
        case = self._case
        asked = [n for n, table in enumerate(case.tables) if _asks_for(table, verb)]
        self._random.shuffle(asked)
        asked.sort(key=lambda n: case.played[n].entry.action.verb != verb.name)
        for fork in asked[:POSITIONS_TRIED]:
            table, by_shown, pairs = case.tables[fork], dict[bytes, Decided](), list[Twins]()
            for other in self._moves(table, verb):
                one = by_shown.setdefault(self._shown(table, other.entry), other)
                if one.entry.action != other.entry.action:
                    pairs.append(self._run_on(Twins(fork, [one], [other])))
                    if len(pairs) == PAIRS_TRIED or len(pairs[-1].one) > RUN_ON:
                        break
            # Two hands with no card in common part at the first play, and would show no later leak.
            if pairs:
                yield max(pairs, key=lambda pair: len(pair.one))

    def _moves(self, table: Table, verb: Verb) -> Iterator[Decided]:
        if verb.chance:
            yield from (next(self._referee.roll_on(table, self._dice())) for _ in range(MOVES_TRIED))
            return
        legal = (one for seat in table.awaited for one in self._referee.legal(table, seat))
        offered = [one for one in legal if (one.action if isinstance(one, Form) else one).verb == verb.name]
        picked = self._random.choices(offered, k=MOVES_TRIED) if offered else []
        improvised = (self._improvised(table, verb) for _ in range(0 if verb.public else IMPROVISATIONS))
        for answer in chain(picked, improvised):
            action = filled(answer, self._random) if isinstance(answer, Form) else answer
            with suppress(TablescribeError):
                yield self._referee.decide(table, action, self._dice())

    def _improvised(self, table: Table, verb: Verb) -> Action:
        """A move may be legal without being listed. Where any word will do, those of one zone are tried."""
        random, grammar = self._random, self._referee.grammar
        shape = random.choice(grammar.forms[False, verb.name]).shape
        zone = random.choice(sorted(table.zones) or [""])
        pieces = table.zones.get(zone, ())
        at_hand = [*[zone] * len(pieces), *(piece.face for piece in pieces), "1"]
        seat = random.choice(
            [one for one in table.awaited if pieces and one in pieces[0].seen_by] or table.awaited
        )
        words = []
        for name in (random.choice(slot.classes) for slot in shape.args):
            known = grammar.vocabulary.get(name, [name])
            fitting = filter(known.fullmatch, at_hand) if isinstance(known, re.Pattern) else known
            words.append(random.choice([word for word in fitting if word != UNKNOWN] or [""]))
        text = f"words {random.random()}" if shape.text else ""
        return Action(seat, verb.name, tuple(words), text=text)

    def _run_on(self, twins: Twins) -> Twins:
        while len(twins.one) <= RUN_ON and (pair := self._next(twins.one[-1].table, twins.other[-1].table)):
            twins.one.append(pair[0])
            twins.other.append(pair[1])
        return twins

    def _next(self, one: Table, other: Table) -> tuple[Decided, Decided] | None:
        """A move that is legal in both games, and at which the rules show the viewer the same in both."""
        for _ in range(0 if one.result else MOVES_TRIED):
            if one.awaited == (CHANCE,):
                first = next(self._referee.roll_on(one, self._dice()))
            else:
                first = random_answer(self._referee, one, self._random, self._dice())
            with suppress(TablescribeError):
                entry, table = self._referee.decide(other, first.entry.action)
                if self._shown(one, first.entry) == self._shown(other, entry):
                    return first, Decided(replace(entry, draws=first.entry.draws), table)
        return None

    def _shown(self, before: Table, entry: Entry) -> bytes:
        """What an entry shows on purpose: its line, its asides, and whatever it turns up or down."""
        sees = self._sight.sees
        shown: list[object] = [self._sight.action(entry), entry.asides]
        if self._case.game.syntax.reveals(entry.action.seat == CHANCE, entry.action.verb):
            shown.append(entry.facts)
        for fact in entry.facts:
            match fact:
                case facts.SealsOpened():
                    shown.append(before.sealed)
                case facts.PieceMoved() | facts.PieceChanged() if fact.becomes:
                    if sees(fact.becomes.seen_by) != sees(fact.piece.seen_by):
                        shown.append(fact.becomes if sees(fact.becomes.seen_by) else fact.piece)
                case facts.ValueSet(key=key) if key in before.values:
                    if sees(fact.seen_by) and not sees(before.values[key].seen_by):
                        shown.append(fact)
                case facts.CounterSet(name=name, seat=seat) if seat in before.counters.get(name, {}):
                    if sees(fact.seen_by) and not sees(before.counters[name][seat].seen_by):
                        shown.append(fact)
        return msgspec.json.encode(shown)

    def _dice(self) -> Dice:
        return Dice(self._random.randbytes(32))


def _asks_for(table: Table, verb: Verb) -> bool:
    asked = table.question
    return asked is not None and verb.name in asked.verbs and verb.chance == (asked.seats == (CHANCE,))

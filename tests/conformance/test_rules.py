"""What must hold of every game's rules, over seeded random play. It shows consistency, not fidelity."""

from collections import Counter
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit import editions
from tablescribe.domain.referee.plugins import all_games
from tablescribe.domain.table.actions import CHANCE, Action, Form, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import ConflictOpened, ConflictSettled, CounterSet, Told, fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import PUBLIC, Viewpoint
from tests.conformance.games import every_case, opening, played, twins

each_case = pytest.mark.parametrize("case", list(every_case()), ids=str)
each_game = pytest.mark.parametrize("game", all_games().values(), ids=all_games())


def sampled_positions(case, count):
    tables = [decided.table for decided in played(case)[:-1]]
    return Random(1).sample(tables, min(count, len(tables)))


@each_case
def test_the_game_ends_with_a_result_and_no_open_question(case):
    last = played(case)[-1].table
    assert last.result is not None
    assert (last.question, last.stack) == (None, ())


@each_case
def test_every_listed_action_is_accepted(case):
    referee, random = case.referee(), Random(1)
    for table in sampled_positions(case, 60):
        answers = [answer for seat in table.awaited for answer in referee.legal(table, seat)]
        assert answers
        actions = [answer for answer in answers if not isinstance(answer, Form)]
        for action in random.sample(actions, min(len(actions), 8)):
            dice = Dice(b"seed")
            by_chance = table.awaited == (CHANCE,)
            entry, _ = (
                next(referee.roll_on(table, dice)) if by_chance else referee.decide(table, action, dice)
            )
            assert not entry.objections


@each_case
@pytest.mark.parametrize("mode", ["enforce", "flag"])
def test_an_action_from_elsewhere_in_the_game_is_refused_or_stored_and_changes_no_table(case, mode):
    referee, random = case.referee(mode), Random(2)
    actions = [decided.entry.action for decided in played(case)]
    for table in sampled_positions(case, 120):
        before = msgspec.json.encode(table)
        alike = [action for action in actions if action.verb in table.question.verbs]
        for action in [random.choice(actions), *random.sample(alike, min(len(alike), 5))]:
            seat = action.seat if action.seat == CHANCE else random.choice(table.awaited)
            try:
                entry, after = referee.decide(table, replace(action, seat=seat))
            except Malformed:
                continue
            except Refused as refusal:
                objections = refusal.objections
                assert not any(one.impossible and one.key and one.default for one in objections)
            else:
                objections = entry.objections
                assert fold(table, entry.facts) == after
            assert all(one.rule in referee.game.rules for one in objections if one.rule)
        assert msgspec.json.encode(table) == before


@each_case
def test_pieces_are_conserved(case):
    referee = case.referee()
    unlimited = referee.game.unlimited_kinds

    def census(table):
        kinds = (piece.kind for zone in table.zones.values() for piece in zone)
        return Counter(kind for kind in kinds if kind not in unlimited and "*" not in unlimited)

    expected = census(opening(referee))
    assert all(census(decided.table) == expected for decided in played(case))


@each_case
def test_stored_facts_fold_to_the_live_table(case):
    table = opening(case.referee())
    for entry, live in played(case):
        stored = msgspec.json.decode(msgspec.json.encode(entry), type=Entry)
        table = fold(table, stored.facts)
        assert table == live
    assert msgspec.json.decode(msgspec.json.encode(table), type=Table) == table


@each_case
def test_the_written_actions_give_the_same_game(case):
    referee = case.referee()
    table = opening(referee)
    for entry, live in played(case):
        _, table = referee.decide(table, entry.action)
        assert table == live


@each_case
def test_score_tracks_change_only_by_scoring_and_conflicts_are_settled(case):
    referee = case.referee()
    facts = [*referee.opening(), *(fact for entry, _ in played(case) for fact in entry.facts)]
    assert not [fact for fact in facts if isinstance(fact, CounterSet) and fact.name in referee.setup.tracks]
    kinds = Counter(type(fact) for fact in facts)
    assert kinds[ConflictOpened] == kinds[ConflictSettled]


@each_case
def test_games_that_differ_only_in_secrets_read_the_same(case):
    referee = case.referee()
    for viewer in (PUBLIC, referee.setup.seats[0]):
        sight = Viewpoint(viewer)

        def given_to_viewer(decided, sight=sight):
            told = [sight.sentence(fact) for fact in decided.entry.facts if isinstance(fact, Told)]
            legal = list(referee.legal(decided.table, sight.name))
            return (
                sight.table(decided.table),
                list(filter(None, told)),
                sight.objections(decided.entry),
                legal,
            )

        for game, twin in twins(case, viewer, most=15):
            parted = [pair for pair in zip(game, twin, strict=True) if pair[0] is not pair[1]]
            for one, other in parted:
                assert given_to_viewer(one) == given_to_viewer(other), (one.entry.action, other.entry.action)


@each_game
def test_every_printed_value_is_marked_sourced_or_default(game):
    marked = game.edition_marks
    unmarked = [
        key
        for key, _ in editions.flattened(game.edition)
        if not any(key == mark or key.startswith(f"{mark}.") for mark in marked)
    ]
    assert unmarked == []


@each_game
def test_every_verb_cites_a_rule_that_has_a_summary(game):
    assert [verb.name for verb in game.verbs if verb.rule and verb.rule not in game.rules] == []


@each_case
def test_a_seat_that_is_not_asked_has_no_legal_action(case):
    referee = case.referee()
    for table in sampled_positions(case, 20):
        for seat in set(referee.setup.seats) - set(table.awaited):
            assert list(referee.legal(table, seat)) == []
            with pytest.raises(Refused):
                referee.decide(table, Action(seat, "done"))

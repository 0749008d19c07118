"""What each system promises, over whole events with seeded results."""

from collections import Counter, defaultdict
from functools import reduce
from importlib.metadata import requires
from itertools import combinations
from random import Random
from uuid import uuid4

import networkx
import pytest
from gacrux import pairingdutch
from packaging.requirements import Requirement

from tablescribe.domain.events.cards import cards_of
from tablescribe.domain.events.changes import Entered, Founded, Paired, Withdrew, evolve
from tablescribe.domain.events.competition import Match, Round
from tablescribe.domain.events.pairing.seating import table_sizes
from tablescribe.domain.events.pairing.systems import is_over, next_round
from tablescribe.domain.events.reports import Report
from tablescribe.domain.events.standings import standings_of
from tablescribe.domain.events.terms import Terms, points_for
from tablescribe.domain.events.tie_breaks import TIE_BREAKS

PY4SWISS = next(one for one in map(Requirement, requires("tablescribe")) if one.name == "py4swiss")


class Played:
    def __init__(self, system, players, size=2, rounds=0, tie_breaks=()):
        seats = tuple("abcdefgh"[:size])
        terms = Terms(
            name="",
            game="",
            system=system,
            seats=seats,
            points=points_for(),
            tie_breaks=tie_breaks,
            rounds=rounds,
        )
        self.event, self.reports = evolve(None, Founded(uuid4(), terms)), defaultdict(Report)
        self.change(*(Entered(number, f"P{number}", 2000 - 100 * number) for number in range(1, players + 1)))
        self.random, self.warnings = Random(players), []

    def change(self, *changes):
        self.event = reduce(evolve, changes, self.event)

    def round(self, results, byes=None, absent=()):
        """`results` has the places for each table's players."""
        matches = [
            Match(table, players, uuid4(), tuple(one for one in players if one in absent))
            for table, players in enumerate(results, start=1)
        ]
        self.reports |= {match.record: Report(results[match.players]) for match in matches}
        self.change(Paired(Round(len(self.event.rounds) + 1, tuple(matches), byes or {})))

    def play(self, rounds=100, by_seed=False):
        while rounds and not is_over(self.event, self.reports):
            tables, byes, warning = next_round(self.event, self.reports, 2)
            orders = [sorted(one) if by_seed else self.random.sample(one, len(one)) for one in tables]
            places = (
                tuple(order.index(one) + 1 for one in table)
                for table, order in zip(tables, orders, strict=True)
            )
            self.round(dict(zip(tables, places, strict=True)), dict.fromkeys(byes, "bye"))
            self.warnings, rounds = [*self.warnings, warning], rounds - 1
        return self

    @property
    def tables(self):
        return [match.players for _, match in self.event.matches()]

    @property
    def meetings(self):
        return Counter(pair for table in self.tables for pair in combinations(sorted(table), 2))

    @property
    def standings(self):
        return standings_of(self.event, cards_of(self.event, self.reports), self.reports)

    def lean(self, player):
        return sum(1 if table[0] == player else -1 for table in self.tables if player in table)


@pytest.mark.parametrize("players", [9, 16, 21])
def test_a_swiss_repeats_no_game_and_no_bye_and_balances_sides(players):
    played = Played("swiss", players, rounds=5).play()
    byes = [player for round_ in played.event.rounds for player in round_.byes]
    assert (set(played.meetings.values()), len(set(byes))) == ({1}, 5 * (players % 2))
    assert all(abs(played.lean(player)) <= 2 for player in played.event.entrants)


if PY4SWISS.marker.evaluate():

    @pytest.mark.parametrize("players", [7, 12, 25])
    def test_the_quick_matching_gives_the_pairings_of_the_engines_own(players, monkeypatch):
        quick = Played("swiss", players, rounds=6).play().tables
        assert pairingdutch.nx is not networkx
        monkeypatch.setattr(pairingdutch, "nx", networkx)
        assert Played("swiss", players, rounds=6).play().tables == quick

else:

    def test_where_py4swiss_has_no_wheel_the_engine_keeps_its_own_matching():
        assert Played("swiss", 12, rounds=1).play().tables[0] in ((1, 7), (7, 1))
        assert pairingdutch.nx is networkx


def test_a_swiss_with_too_many_rounds_is_still_paired_and_says_so():
    played = Played("swiss", 4, rounds=4).play()
    assert [bool(warning) for warning in played.warnings] == [False, False, False, True]


@pytest.mark.parametrize("players", range(2, 11))
def test_in_a_round_robin_all_meet_once_and_twice_round_from_each_side(players):
    played = Played("round-robin", players).play()
    assert played.meetings == dict.fromkeys(combinations(range(1, players + 1), 2), 1)
    assert all(abs(played.lean(player)) <= 1 for player in played.event.entrants)
    double = Played("round-robin", players, rounds=2 * len(played.event.rounds)).play()
    assert len(set(double.tables)) == players * (players - 1)


def test_a_round_robin_keeps_its_schedule_through_a_late_entry_and_a_withdrawal():
    played = Played("round-robin", 5).play(1)
    played.change(Entered(6, "Late"))
    played.play(1).change(Withdrew(2))
    played.play()
    assert set(played.meetings.values()) == {1}
    assert set(combinations((1, 3, 4, 5), 2)) <= set(played.meetings)


@pytest.mark.parametrize("players", [4, 6])
def test_all_still_meet_once_where_a_late_entrant_makes_the_number_odd(players):
    played = Played("round-robin", players + 1)
    played.change(Withdrew(1))
    played.play(1).change(Entered(players + 2, "Late"))
    assert played.play().meetings == dict.fromkeys(combinations(range(2, players + 3), 2), 1)


@pytest.mark.parametrize(
    ("players", "most", "fewest", "sizes"),
    [(13, 4, 2, [4, 3, 3, 3]), (5, 4, 2, [3, 2]), (5, 4, 3, [4]), (11, 4, 4, [4, 4]), (3, 5, 2, [3])],
)
def test_tables_are_of_nearly_equal_size(players, most, fewest, sizes):
    assert table_sizes(players, most, fewest) == sizes


@pytest.mark.parametrize(
    ("system", "players", "size", "rounds"),
    [("round-robin", 9, 3, 4), ("round-robin", 16, 4, 5), ("swiss", 16, 4, 4), ("swiss", 61, 5, 4)],
)
def test_larger_tables_repeat_no_meeting_where_none_is_needed(system, players, size, rounds):
    assert set(Played(system, players, size, rounds).play().meetings.values()) == {1}


def test_larger_tables_repeat_no_more_than_they_must_and_seat_winners_together():
    played = Played("swiss", 8, 4, rounds=2).play()
    assert (list(played.meetings.values()).count(2), played.warnings[1]) == (
        4,
        "4 pairs of players will meet again.",
    )
    assert sorted(Played("swiss", 16, 4, rounds=2).play(by_seed=True).tables[4]) == [1, 5, 9, 13]


@pytest.mark.parametrize(
    ("players", "size", "rounds"), [(2, 2, 1), (11, 2, 4), (16, 2, 4), (13, 4, 3), (5, 3, 2)]
)
def test_a_knockouts_top_seeds_meet_only_in_the_final(players, size, rounds):
    played = Played("knockout", players, size).play(by_seed=True)
    assert len(played.event.rounds) == rounds
    assert (played.meetings[1, 2], [one.place for one in played.standings[:2]]) == (1, [1, 2])
    assert {1, 2} <= set(played.tables[-1])


def test_tie_breaks_count_unplayed_rounds_as_fide_does():
    """Worked by hand. Player 5 misses the last round, so for opponents their half a point counts as 1."""
    played = Played("swiss", 5, tie_breaks=tuple(TIE_BREAKS))
    played.round({(1, 2): (1, 2), (5, 3): (1, 1)}, {4: "bye"})
    played.round({(4, 1): (1, 1), (2, 5): (1, 2)}, {3: "bye"}, absent=[5])
    played.round({(3, 1): (2, 1), (2, 4): (1, 1)})
    rows = {one.number: one for one in played.standings}
    assert [(one.number, one.points) for one in rows.values()] == [
        (1, 2.5),
        (4, 2),
        (2, 1.5),
        (3, 1.5),
        (5, 0.5),
    ]
    assert rows[3].tie_breaks["buchholz"] == 1 + 1.5 + 2.5
    assert rows[2].tie_breaks["buchholz-cut-1"] == 2.5 + 2
    assert rows[5].tie_breaks["buchholz-cut-1"] == 1.5 + 0.5
    assert rows[1].tie_breaks == {
        "buchholz-cut-1": 2 + 1.5,
        "buchholz": 1.5 + 2 + 1.5,
        "sonneborn-berger": 1.5 + 2 / 2 + 1.5,
        "direct-encounter": 0,
        "wins": 2,
        "wins-with-black": 1,
        "koya": 2.5,
        "opponents-rating-cut-1": 1750,
        "points-per-game": 0.833,
    }


def test_a_direct_encounter_parts_equals_only_if_they_have_all_met():
    played = Played("swiss", 4, tie_breaks=("direct-encounter",))
    played.round({(1, 2): (2, 1), (3, 4): (1, 2)})
    assert [one.place for one in played.standings] == [1, 1, 3, 3]
    played.round({(1, 4): (1, 2), (3, 2): (1, 2)})
    assert [(one.place, one.number) for one in played.standings] == [(1, 3), (2, 2), (3, 1), (4, 4)]

"""The benchmark at a toy size: it must do and count the work. No test here looks at a time."""

import pytest

from bench import baseline, halls, imports, peer
from bench.__main__ import ROWS
from bench.clients import Spectator
from bench.figures import Figure, Miscount, Pace, Size, Turns, beside, growth
from bench.games import evening
from bench.tables import play

TOY = Size(tables=2, moves=12, spectators=3, entries=30, files=1, records=2, repeats=20)


@pytest.mark.parametrize("row", ["seek", "length", "growth", "load", "audit", "playouts"])
def test_a_row_gives_its_figures_with_their_targets(row, monkeypatch):
    monkeypatch.setattr(peer, "fold", lambda step: Pace(step, 1))
    monkeypatch.setattr(baseline, "probe", lambda *_: lambda: 1.0)
    figures = list(ROWS[row](TOY._replace(turns=1)))
    assert figures
    assert all(figure.target and str(figure).count("|") == 5 for figure in figures)


def test_every_move_is_answered_and_every_spectator_gets_every_frame(app):
    run = play(app, TOY, TOY.spectators)

    frames = [
        script.moves[-1].version - script.begin().record.version for n in (0, 1) for script in evening(n, 12)
    ]
    assert run.pace.moves == len(run.answers) == 24
    assert len(run.delays) == 2 * frames[0] + frames[1]


def test_an_events_rounds_are_paired_amid_other_tables_moves():
    paired, moves = ROWS["event"](TOY._replace(entrants=14, moves=60, rounds=2))
    assert ("14 players" in paired.work, "2 rounds" in paired.work, "answered in" in moves.found) == (
        True,
    ) * 3


def test_a_hall_is_played_through_with_its_crowd_and_in_rounds(monkeypatch):
    monkeypatch.setattr(halls, "PAUSE_SECONDS", 0.01)
    hall = TOY._replace(hall=3, turns=1)
    (watched, _), (in_rounds,) = ROWS["hall"](hall), ROWS["open"](hall)
    assert "30 spectators" in watched.work and "none missed" in watched.found
    assert "6 open tables" in in_rounds.work


def test_a_table_plays_on_until_the_heavy_work_is_done():
    (figure,) = ROWS["heavy"](TOY._replace(plays=5))
    assert "alone, median" in figure.found


def test_a_ratio_is_taken_within_each_round_and_shown_with_its_spread():
    figure = beside("Work", Turns([200, 600, 300]), Turns([100, 200, 300]), "another", 2.5)
    assert (figure.found, figure.held) == ("300 a second; another 200: 2.00x (1.00 to 3.00)", False)


def test_a_frame_counts_when_its_last_byte_arrives_and_a_missed_one_spoils_the_run():
    spectator = Spectator(b"", last=9)
    spectator.data_received(
        b"HTTP/1.1 200 OK\r\n\r\nid: 2\nevent: frame\ndata: {}\n\nid: 3\nevent: frame\ndata: {"
    )
    with pytest.raises(Miscount):
        spectator.delays({2: 0, 3: 0})

    spectator.data_received(b"}\n\n")
    assert len(spectator.delays({2: 0, 3: 0})) == 2


def test_an_import_is_counted_and_its_database_is_weighed(tmp_path):
    cost = imports.cost_today(tmp_path, imports.club(5))
    assert cost.bytes_each * 5 == (tmp_path / "today-5/db").stat().st_size


def test_the_followers_are_measured_beside_moves_and_an_import():
    assert len(list(ROWS["notices"](TOY._replace(plays=5)))) == 3


def test_the_table_says_whether_each_target_held():
    assert str(growth("Twice", 1, 2, 1.5)) == "| Twice | 1.0 s, then 2.0 s: 2.00x | at most 1.5x | **no** |"
    assert str(growth("Same", 1, 1, 1.5)).endswith("| yes |")
    assert str(Figure("Aside", "3")) == "| Aside | 3 |  |  |"

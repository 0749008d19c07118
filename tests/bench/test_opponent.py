"""The opponent's benchmark at a toy size."""

from click.testing import CliRunner

from bench import gnubg, opponent
from tablescribe.domain.games.backgammon.position import START, Position, side_of


def test_a_run_goes_on_from_its_file_and_counts_each_game_once(tmp_path, monkeypatch):
    monkeypatch.setattr(opponent, "PAIRINGS", (opponent.RANDOM._replace(think=5),))
    monkeypatch.setattr(opponent, "FIRST_SEED", 0)
    file = tmp_path / "games.jsonl"
    for each in ("1", "2"):
        run = CliRunner().invoke(opponent.main, [str(file), "ortus-regni", "--each", each])
    assert len(file.read_text().splitlines()) == 2
    assert "| Ortus Regni | random | 2 of 2, 100% (34 to 100) | blue 1 of 1" in run.output


def test_an_interval_is_wilsons():
    assert opponent.share(81, 263) == "81 of 263, 31% (26 to 37)"


def test_gnubg_is_asked_about_the_position_from_the_movers_side():
    position = Position(side_of(START), side_of({24: 2, 20: 1, 13: 4, 8: 3, 6: 5}))
    ((best, *others),) = gnubg.best_plays([gnubg.Choice(position, (3, 1), 0, position)], plies=0)
    assert best == position.after([(8, 5), (6, 5)])
    assert best.other[25] == 1
    assert len(others) == 2

"""A scribe who sees one side, misses some play, or writes less, is never told that legal play is illegal."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from tests.abridging import LANCASTER, Written, by_outcomes, by_standings, point_at, restate

RECORDS = Path(__file__).parents[2] / "records"
SAMPLES = [f"{path.parents[1].name}/legal/{path.name}" for path in sorted(RECORDS.glob("*/legal/*.game"))]
CUTS = 3


@cache
def sample(name):
    game = Written.of_file(RECORDS / name)
    if game.game != LANCASTER:
        return game
    # Once a screened count is set, exports say who has the most, as a scribe who lost count would.
    seat = game.referee.setup.seats[0]
    return Written(game.referee, [f"set gold {seat} 2", f"set squires {seat} 2", *game.lines()]).ended()


def cut(game, random):
    """The game as one seat wrote it, having missed a stretch that may be the whole start."""
    seat = random.choice(game.referee.setup.seats)
    resumed = random.choice([at for at in range(len(game.entries)) if point_at(game, at)])
    stopped = random.choice([0, random.randrange(resumed + 1)])
    while game.tables[stopped].sealed:
        stopped -= 1
    record = Written(game.referee, game.lines(seat, stop=stopped))
    restate(record, game, resumed, seat)
    return record.write(*game.lines(seat, start=resumed)).ended()


@pytest.mark.parametrize("name", SAMPLES)
@pytest.mark.parametrize("seed", range(CUTS))
def test_after_a_missed_stretch_and_the_position_as_one_seat_sees_it_the_rest_is_legal(name, seed):
    game = sample(name)
    record = cut(game, Random(f"{name} {seed}"))
    assert (record.faults, record.winners) == ([], game.winners)


@pytest.mark.parametrize("name", SAMPLES)
def test_every_export_of_a_record_with_set_lines_audits(name):
    game, random = sample(name), Random(name)
    resumed = random.choice([at for at in range(len(game.entries)) if point_at(game, at)])
    record = Written(game.referee, game.lines(stop=resumed // 2 - bool(game.tables[resumed // 2].sealed)))
    restate(record, game, resumed, "all")
    record.write(*game.lines(start=resumed)).ended()
    for viewer in (random.choice(game.referee.setup.seats), "public"):
        export = Written(game.referee, record.lines(viewer)).ended()
        assert (export.faults, export.winners) == ([], game.winners)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_game_with_outcomes_alone_has_the_same_end_and_so_have_its_exports(name):
    game = sample(name)
    record = Written(game.referee, by_outcomes(game)).ended()
    assert (record.faults, record.winners) == ([], game.winners)
    assert any(one.code == "outcome.unchecked" for entry in record.entries for one in entry.objections)
    export = Written(game.referee, record.lines(game.referee.setup.seats[0])).ended()
    assert (export.faults, export.winners) == ([], game.winners)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_game_can_begin_by_its_standings_and_go_on_move_by_move(name):
    game = sample(name)
    standings = by_standings(game)
    record = Written(game.referee, standings[:2])
    assert [entry.objections[0].kind for entry in record.entries] == ["unverified"] * 2
    resumed = max(at for at in range(len(game.entries) * 3 // 4) if point_at(game, at))
    restate(record, game, resumed, "all")
    record.write(*game.lines(start=resumed)).ended()
    track, seats = game.referee.setup.tracks[0], game.referee.setup.seats
    assert (record.faults, record.winners) == ([], game.winners)
    assert all(record.tables[-1].count(track, one) == game.tables[-1].count(track, one) for one in seats)

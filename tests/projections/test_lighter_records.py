"""A record with outcomes or standings alone has its replay, scoreboard and conflicts, and no luck."""

from pathlib import Path

import pytest

from tablescribe.domain.record.captions import Captions
from tablescribe.replays.notation.writer import header_lines
from tests.abridging import Written, by_outcomes, by_standings
from tests.callers import ok, problem

RECORDS = Path(__file__).parents[1] / "records"
SAMPLES = (
    "hammer-of-the-scots/legal/bruce-04",
    "lancaster/legal/3p-02",
    "ortus-regni/legal/winchester-2p-03",
)


def stored(api, game, lines):
    return api.create(text="\n".join([*header_lines(game.referee.setup, Captions()), *lines]))


def scores(record):
    return {row["seat"]: next(iter(row["scores"].values())) for row in record.get("/scoreboard")["standings"]}


@pytest.mark.parametrize("name", SAMPLES)
def test_outcomes_give_the_conflicts_and_scores_of_the_full_record_and_no_luck(api, club, name):
    game = Written.of_file(RECORDS / f"{name}.game")
    full, light = (
        stored(api, game, [*lines, f"check winner {game.winners[0]}"])
        for lines in (game.lines(), by_outcomes(game))
    )
    whole, brief = (record.get("/conflicts")["conflicts"] for record in (full, light))
    assert [(one["kind"], one["outcome"]) for one in brief] == [
        (one["kind"], one["outcome"]) for one in whole
    ]
    assert not any(one["luck"] for one in brief if one["kind"] == "battle")
    assert scores(light) == scores(full)


@pytest.mark.parametrize("name", SAMPLES)
def test_standings_give_the_scores_and_a_frame_for_each_round(api, club, name):
    game = Written.of_file(RECORDS / f"{name}.game")
    record = stored(api, game, standings := by_standings(game))
    track = game.referee.setup.tracks[0]
    assert scores(record) == {seat: game.tables[-1].count(track, seat) for seat in game.referee.setup.seats}
    chapters = [record.get(f"/frames/{n + 1}")["table"]["chapter"][0] for n in range(len(standings))]
    assert len(set(chapters)) == len(standings)


def test_a_standing_can_be_undone_and_a_server_dealt_game_has_none(api):
    record = api.create(text="game: hammer-of-the-scots\nset standing england 9 scotland 5")
    entry = record.get("/frames/1")["entry"]["id"]
    ok(record.post("/corrections", "scribe", kind="remove", entry=entry), 201)
    assert record.get("/questions")["lighter"]["round"] == "1297"
    online = api.create(game="hammer-of-the-scots", referee="enforce", chance="server")
    assert problem(online.post("/entries", "owner", text="set position ?"))[1] == "repair.impossible"
    assert problem(online.post("/survey", "owner", text=""))[1] == "survey.server-deals"


def test_a_seat_is_offered_no_outcome_that_names_the_other_sides_blocks(api):
    record = api.create(
        text="game: hammer-of-the-scots\ngap battles 1 england\nset fife wallace edward\nengland done"
    )
    assert {one["seat"] for one in record.get("/questions", "scotland")["lighter"]["outcomes"]} == {
        "scotland"
    }
    assert record.get("/questions", "spectator")["lighter"]["outcomes"] == []

from pathlib import Path
from uuid import UUID

import pytest

from tablescribe.domain.record.remedies import Penalise, Rewind

RECORDS = Path(__file__).parent.parent / "records"
GAME = """north round First
north score 2 a road
east score 2 a road
east score 3 a city
north round Second
north score 4 the longest road
south out
north result north
"""


@pytest.fixture
def record(club):
    return club.game("Ada", "Bo", "Cy", lines=GAME)


def standings(board):
    return [(one["place"], one["seat"], one["scores"]["points"]) for one in board["standings"]]


def test_every_point_has_its_reason_and_its_move(record):
    board = record.get("/scoreboard")
    assert standings(board) == [(1, "north", 6), (2, "east", 5), (3, "south", 0)]
    assert [
        (one["entry"], one["seat"], one["amount"], one["total"], one["why"]) for one in board["points"]
    ] == [
        (2, "north", 2, 2, "a road"),
        (3, "east", 2, 2, "a road"),
        (4, "east", 3, 5, "a city"),
        (6, "north", 4, 6, "the longest road"),
    ]
    assert [one["scores"]["points"]["north"] for one in board["chapters"]] == [2, 6]
    assert [(one["seat"], one["entry"]) for one in board["eliminations"]] == [("south", 7)]


def test_drawing_level_does_not_take_the_lead(record):
    (track,) = record.get("/scoreboard")["tracks"]
    assert [step["took_lead"] for step in track["steps"]] == ["north", "", "east", "north"]


def test_an_earlier_frame_knows_nothing_of_later_ones(record):
    board = record.get("/scoreboard?at=4")
    assert standings(board) == [(1, "east", 5), (2, "north", 2), (3, "south", 0)]
    assert (board["result"], board["eliminations"], len(board["chapters"])) == (None, [], 1)


def test_points_are_filtered_and_paged(club, record):
    pages = club.pages(f"/records/{record.id}/scoreboard", "points", seat="North", limit=1)
    assert [[point["entry"] for point in page] for page in pages] == [[2], [6]]


def test_it_follows_a_rewind_and_a_penalty(club, record):
    record.get("/scoreboard")
    club.dispute(record, 6, Rewind(6, keep_dice=True), Penalise("east", 4))
    board = record.get("/scoreboard")
    assert standings(board) == [(1, "north", 2), (2, "east", 1), (3, "south", 0)]
    assert board["standings"][1]["parts"] == {"points": {"a road": 2, "a city": 3, "penalty": -4}}
    assert board["result"] is None


@pytest.mark.parametrize(
    "path",
    sorted([*RECORDS.glob("*/legal/*.game"), *RECORDS.glob("*/blind/*.game")]),
    ids=lambda path: path.stem,
)
def test_standings_match_every_check_in_a_record(api, app, path):
    record = api.create(text=path.read_text(encoding="utf-8"))
    board, history = record.get("/scoreboard"), app.store.history(UUID(record.id))
    steps = {track["name"]: track["steps"] for track in board["tracks"]}
    checks = [
        (one.frame, *one.entry.action.args) for one in history.entries() if one.entry.action.verb == "check"
    ]

    assert any(name in steps for _, name, *_ in checks)
    for frame, name, *words in checks:
        if name in steps:
            scores = next((step["scores"] for step in reversed(steps[name]) if step["frame"] <= frame), {})
            assert [str(scores.get(seat, 0)) for seat in words[::2]] == words[1::2], (frame, name)
        elif name == "winner":
            assert sorted(one["seat"] for one in board["standings"] if one["place"] == 1) == sorted(words)
    for one in board["standings"]:
        assert one["scores"] == {track: history.record.table.count(track, one["seat"]) for track in steps}

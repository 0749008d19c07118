"""An appeal leaves nothing of the ruling that it supersedes."""

import pytest

from tests.archives import archive_of, play_out, verified
from tests.callers import ok, problem
from tests.judged import (
    appeal,
    at_the_table,
    correct,
    dispute,
    history,
    lines,
    online_after_a_trick,
    points,
    rule,
    table,
)

STAND, REWIND, UPHOLD = {"kind": "stand"}, {"kind": "rewind"}, {"kind": "uphold"}
PENALTY = {"kind": "penalty", "seat": "east", "points": 2}
PLAYED_AGAIN = "north roll = 1"


def play(record):
    return [line for line in lines(record) if not line.startswith("ruling")]


@pytest.fixture
def record(api):
    return at_the_table(api)


@pytest.fixture
def original(record):
    return play(record)


@pytest.fixture
def path(record, original):
    """An appealed ruling that went back to before entry 5 and gave a penalty."""
    path = dispute(record, 5)
    rule(record, path, REWIND, PENALTY)
    appeal(record, path)
    return path


def test_letting_it_stand_on_appeal_brings_back_the_struck_play_and_the_result(record, original, path):
    assert not rule(record, path, STAND)["struck"]
    assert (play(record), record.get()["result"]["winners"]) == (original, ["east"])
    assert sum(one.get("text", "").endswith("is reversed.") for one in history(record)) == 1


def test_play_since_the_rewind_is_named_first_and_struck_only_on_request(record, original, path):
    record.enter(PLAYED_AGAIN)
    preview = ok(record.post(f"{path}/rulings/preview", "judge", remedies=[STAND]))
    assert [one["entry"]["line"] for one in preview["misfits"]] == [PLAYED_AGAIN]
    assert any("rewind is undone" in warning for warning in preview["warnings"])
    refused = record.post(f"{path}/rulings", "judge", remedies=[STAND], reason="It was fine.")
    assert problem(refused) == (409, "correction.misfits")
    rule(record, path, STAND, strike=True)
    assert play(record) == original


@pytest.mark.parametrize(("remedy", "penalties"), [(UPHOLD, ["penalty east 2"]), (REWIND, [])])
def test_a_rewind_that_is_upheld_or_ordered_again_keeps_the_play_since(
    record, original, path, remedy, penalties
):
    record.enter(PLAYED_AGAIN)
    rule(record, path, remedy)
    assert play(record) == [*original[:4], *penalties, PLAYED_AGAIN]
    appeal(record, path)
    rule(record, path, STAND, strike=True)
    assert play(record) == original


@pytest.mark.parametrize("entry", [3, 8])
def test_an_appeal_can_rewind_to_another_entry_even_one_that_was_struck(record, original, path, entry):
    rule(record, path, {**REWIND, "entry": entry})
    assert play(record) == original[: entry - 1]
    appeal(record, path)
    rule(record, path, STAND)
    assert play(record) == original


@pytest.mark.parametrize("by_a_ruling", [False, True])
def test_a_rewind_that_was_already_reversed_is_not_undone_twice(record, original, path, by_a_ruling):
    (version,) = record.get(path)["rulings"][0]["revisions"]
    if by_a_ruling:
        rule(record, path, {"kind": "reverse", "version": version})
        appeal(record, path)
    else:
        ok(record.post("/corrections", "judge", kind="reverse", revision=version), 201)
    record.enter("check points east 2")
    rule(record, path, STAND)
    assert play(record) == [*original, "check points east 2"]


def test_an_appeal_does_not_bring_back_what_another_dispute_struck(record, original, path):
    rule(record, dispute(record, 3), REWIND)
    rule(record, path, STAND)
    assert play(record) == original[:2]


def test_the_penalties_of_other_disputes_are_as_they_were_last_ruled(record):
    lifted, rewound, kept = (dispute(record, entry) for entry in (3, 5, 4))
    rule(record, lifted, {**PENALTY, "seat": "north", "points": 5})
    rule(record, rewound, REWIND)
    rule(record, kept, {**PENALTY, "points": 1})
    for path in (lifted, rewound):
        appeal(record, path)
        rule(record, path, STAND)
    assert points(record) == {"north": 1, "east": 1}


def test_an_appeal_undoes_a_reversal_too(record):
    correct(record, "amend", 5, PLAYED_AGAIN)
    version, amended, path = history(record)[-1]["version"], play(record), dispute(record, 5)
    rule(record, path, {"kind": "reverse", "version": version})
    assert play(record) != amended
    appeal(record, path)
    rule(record, path, STAND)
    assert play(record) == amended


def test_server_dice_that_a_ruling_threw_away_come_back_and_still_verify(api):
    record, _ = online_after_a_trick(api)
    position, path = table(play_out(record)), dispute(record, 1)
    rule(record, path, {**REWIND, "keep_dice": False})
    appeal(play_out(record), path)
    rule(record, path, STAND, strike=True)
    assert table(record) == position
    ok(record.post("/close", "owner"))
    assert verified(archive_of(record)).fault is None


def test_consent_to_undo_an_agreed_rewind_lapses_when_play_moves_on(record):
    path = dispute(record, 5)
    ok(record.post(f"{path}/proposals", "scribe", remedies=[REWIND], seats=["north", "east"]), 201)
    appeal(record, path)
    ok(record.post(f"{path}/proposals", "east", remedies=[STAND]), 201)
    record.enter(PLAYED_AGAIN)
    assert record.get(path)["proposal"]["agreed"] == []

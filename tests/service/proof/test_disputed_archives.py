"""Corrections and rulings keep, strike and repeat draws. The archive has to bear all of it out."""

import json

import pytest

from tests.archives import archive_of, archive_text, forged, play_out, verified
from tests.callers import ADMIN_KEY, OpenRecord, ok, problem


def rewound(record, entry, keep_dice):
    claim = ok(record.post("/disputes", "east", entry=entry, claim="Ada saw my card."), 201)
    remedies = [{"kind": "rewind", "keep_dice": keep_dice}]
    path = f"/disputes/{claim['dispute']['id']}/rulings"
    ok(record.post(path, "judge", remedies=remedies, reason="Ada plays again."), 201)
    return record


@pytest.fixture
def record(api):
    return play_out(api.create(game="high-card", seats=[{"id": "north", "player": "Ada"}, {"id": "east"}]))


def report_on(record):
    ok(play_out(record).post("/close", "judge"))
    report = verified(archive_of(record))
    assert report.fault is None
    return report


def test_dice_kept_by_a_rewind_count_once_even_across_a_new_seed_and_randomness(record):
    for path in ("/close", "/reopen"):
        ok(record.post(path, "judge"))
    ok(record.post("/mix", "east", randomness="kestrel"))
    report = report_on(rewound(record, 3, keep_dice=True))
    assert [seed.draws for seed in report.seeds] == [6, 0]
    assert not any("struck" in line for line in report.unproved)


def test_verify_counts_the_draws_that_a_rewind_rolled_again(record):
    report = report_on(rewound(record, 3, keep_dice=False))
    assert [seed.draws for seed in report.seeds] == [8]
    assert any(line.startswith("Corrections or rewinds struck 2 draws.") for line in report.unproved)


def test_a_tail_that_was_decided_again_verifies(record):
    ok(record.post("/corrections", "scribe", kind="insert", entry=3, text="note Late start."), 201)
    assert [seed.draws for seed in report_on(record).seeds] == [6]


def test_export_import_export_keeps_notes_disputes_and_rulings(record, elsewhere):
    record.enter("note Ada is quick.")
    report_on(rewound(record, 3, keep_dice=True))
    ok(record.post("/disputes", "north", entry=1, claim="A misdeal."), 201)
    text = archive_text(record)
    copy = OpenRecord(elsewhere, ok(elsewhere.call("post", "/archives", ADMIN_KEY, data=text)))
    assert archive_text(copy) == text
    theirs, ours = (
        [(one["remarks"], one["rulings"]) for one in kept.get("/disputes")["disputes"]]
        for kept in (copy, record)
    )
    assert (len(theirs), theirs) == (2, ours)
    assert copy.get("/scoreboard")["standings"] == record.get("/scoreboard")["standings"]
    assert (
        "Beyond the seal, under the archive's signature alone: 1 disputed."
        in verified(json.loads(text)).unproved
    )


@pytest.mark.parametrize(
    ("kind", "made_up"),
    [("disputed", {"dispute": -1}), ("disputed", {"entry": 99}), ("ruled", {"since": 2**70})],
)
def test_an_archive_with_a_made_up_dispute_is_refused(record, elsewhere, kind, made_up):
    def spoil(events):
        next(event for event in events if event["$type"] == kind).update(made_up)

    forgery = forged(archive_of(rewound(record, 3, keep_dice=True)), spoil)
    assert problem(elsewhere.call("post", "/archives", ADMIN_KEY, json=forgery))[0] == 400


def test_a_removed_name_leaves_disputes_and_statistics_too(record, api):
    report_on(rewound(record, 3, keep_dice=True))

    def everything():
        paths = ("/records", "/disputes", "/leaderboards?game=high-card", f"/records/{record.id}/disputes")
        return [json.dumps(ok(api.call("get", path, ADMIN_KEY))) for path in paths] + [archive_text(record)]

    assert all("Ada" in answer for answer in everything())
    ok(record.post("/remove-name", "owner", seat="north"))
    assert not any("Ada" in answer for answer in everything())
    assert verified(archive_of(record)).verified

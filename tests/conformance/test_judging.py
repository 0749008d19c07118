"""Corrections, rulings and audits on every game."""

import re
from itertools import pairwise
from pathlib import Path
from random import Random
from uuid import UUID

import pytest

from tablescribe.domain.judging.exposure import exposures
from tablescribe.domain.judging.hearing import Terms
from tablescribe.domain.record.remedies import Rewind
from tablescribe.domain.table.actions import DONE
from tablescribe.domain.table.viewpoint import PUBLIC
from tablescribe.replays.conformance.cases import Case
from tablescribe.service.api import create_app
from tablescribe.service.app.access import Link
from tablescribe.service.app.judging import Clerk
from tablescribe.service.examples import FOLDER
from tablescribe.service.examples.staging import stage
from tests.archives import archive_of, verified
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok
from tests.conformance.games import CASES_OF, WITH_SECRETS, twins
from tests.conformance.test_storage import INCIDENTAL, LAST_CASE_OF_EACH_GAME, stored
from tests.judged import correct, dispute, entries, rule, table

every_game = pytest.mark.parametrize("case", LAST_CASE_OF_EACH_GAME, ids=str)
JUDGE = Link("judge.test", "judge")


def with_links(app, api, record_id):
    issued = app.issue(app.store.history(record_id))
    links = [{"seat": one.link.seat, "role": one.link.role, "token": one.token} for one in issued]
    return OpenRecord(api, {"id": str(record_id), "links": links})


@every_game
def test_deciding_a_game_again_changes_nothing_and_its_audit_finds_no_difference(case, app, api):
    game = case.played[:300]
    record = with_links(app, api, stored(app, case, game)[0])
    changes = correct(record, "insert", 1, "note Decided again.")
    assert (changes["unchanged"], changes["redecided"], changes["struck"]) == (len(game), [], [])
    assert app.store.record(UUID(record.id)).table == game[-1].table
    assert record.get("/audit", "judge")["differences"] == []


@every_game
def test_any_entry_can_be_removed_disputed_and_restored(case, app, api):
    game = case.played[:80]
    record = with_links(app, api, stored(app, case, game)[0])
    for entry in Random(1).sample(range(1, len(game) + 1), 3):
        correct(record, "remove", entry, strike=True)
        revision = max(
            one["version"] for one in record.get("/history?limit=1000")["happenings"] if "revision" in one
        )
        path = dispute(record, entry, "judge")
        assert record.get(f"{path}/desk", "judge")["dispute"]["struck"]
        assert record.call("get", f"{path}/report", "scribe").status_code == 200
        ok(record.post("/corrections", "judge", kind="reverse", revision=revision), 201)
        assert app.store.record(UUID(record.id)).table == game[-1].table


@pytest.mark.parametrize(
    "case", [one for one in LAST_CASE_OF_EACH_GAME if one.referee().setup.tracks], ids=str
)
def test_a_penalty_lasts_to_the_end_of_play_and_travels_in_a_game_file(case, app, api):
    game, setup = case.played[:300], case.referee().setup
    half, seat, track = len(game) // 4, setup.seats[0], setup.tracks[0]
    record = with_links(app, api, stored(app, case, game)[0])
    correct(record, "insert", half + 1, f"penalty {seat} 1", strike=True)
    rule(record, dispute(record, 1, "judge"), {"kind": "penalty", "seat": seat, "points": 2})
    assert table(record)["counters"][track][seat] == game[-1].table.count(track, seat) - 3
    assert table(api.create(text=record.export())) == table(record)


@every_game
def test_a_rewind_that_keeps_the_dice_repeats_the_game_and_still_verifies(case, api):
    seats = [{"id": seat} for seat in case.referee().setup.seats]
    record = api.create(game=case.game.id, seats=seats, options=dict(case.options))
    random = Random(1)
    while len(entries(record)) < 25 and (legal := record.get("/questions", "scribe")["legal"]):
        offer = random.choice(legal)
        picked = [
            word for pick in offer.get("picks", ()) for word in random.sample(pick["among"], pick["least"])
        ]
        record.post(
            "/entries", "scribe", text=" ".join([offer["line"], *picked, *["words"] * offer.get("text", 0)])
        )
    before, position = entries(record), table(record)
    rule(record, dispute(record, 1, "judge"), {"kind": "rewind", "keep_dice": True})
    for entry in before:
        if entry["seat"] != "chance":
            action = {key: entry[key] for key in ("seat", "verb", "args", "text") if key in entry}
            ok(record.post("/entries", "scribe", actions=[action]), 201)
    assert table(record) == position
    ok(record.post("/close", "owner"))
    assert verified(archive_of(record)).fault is None


def after_a_telling_decline(case):
    """Play up to a `done` that reveals something, and the next action, which reveals nothing."""
    seats = case.referee().setup.seats
    for seed in range(1, 10):
        game = Case(case.game, case.seats, seed=seed).played
        tells = [any(exposures(before.table, one.entry, seats)) for before, one in pairwise(game)]
        for n, (decline, action) in enumerate(pairwise(one.entry.action for one in game[1:]), start=1):
            if decline.verb == DONE != action.verb and action.seat in seats and tells[n - 1] and not tells[n]:
                yield game[:n], action


def test_a_reveal_by_implied_declining_cannot_be_taken_back_alone(app, api):
    case = CASES_OF["hammer-of-the-scots"][0]
    game, action = next(after_a_telling_decline(case))
    record = with_links(app, api, stored(app, case, game)[0])
    assert record.enter(str(action))["entries"][0]["implied"]
    assert record.get("/take-back", action.seat)["obstacle"] == "It revealed something."


def test_a_look_at_a_hand_cannot_be_taken_back_alone(api):
    text = (Path(__file__).parents[1] / "records/ortus-regni/legal/winchester-2p-03.game").read_text()
    look = re.search(r"^(\w+) monastery .*", text, re.MULTILINE)
    record = api.create(text=text[: look.end()])
    assert record.get("/take-back", look[1])["obstacle"] == "It revealed something."


def told_of_a_dispute(app, case, game, viewer, entry):
    """What a viewer is given of a dispute over the entry at which twins part, and of its rewind."""
    record_id, tokens = stored(app, case, game)
    api, answers = Api(create_app(app).test_client()), []
    for deed in (
        lambda clerk: clerk.dispute(entry, "", "That is wrong."),
        lambda clerk: clerk.ruling(1, Terms("Again.", "", (Rewind(entry, True),))),
    ):
        clerk = Clerk(app, app.store.history(record_id), JUDGE)
        clerk.apply(deed(clerk))
        path = f"/records/{record_id}"
        for route in ("/disputes", "/disputes/1/report", f"/history?after={entry}", "/take-back"):
            answers.append(api.call("get", path + route, tokens[viewer]).text)
        preview = {"remedies": [{"kind": "rewind"}]}
        answers.append(
            api.call("post", f"{path}/disputes/1/rulings/preview", tokens[viewer], json=preview).text
        )
    return [re.sub(r"\d\d:\d\d:\d\d", "", INCIDENTAL.sub("", answer)) for answer in answers]


@pytest.mark.parametrize("case", WITH_SECRETS, ids=str)
@pytest.mark.parametrize("is_seat", [True, False], ids=["seat", "spectator"])
def test_a_dispute_and_its_rewind_look_the_same_in_games_that_differ_only_in_secrets(case, is_seat, app):
    viewer = case.referee().setup.seats[0] if is_seat else PUBLIC
    game, twin = twins(case, viewer)[0]
    entry = next(n for n, (one, other) in enumerate(zip(game, twin, strict=True), start=1) if one != other)
    assert told_of_a_dispute(app, case, game, viewer, entry) == told_of_a_dispute(
        app, case, twin, viewer, entry
    )


def test_the_demo_has_a_ruled_dispute_over_an_illegal_move_in_each_refereed_game(app, api):
    for script in FOLDER.glob("disputed/*.toml"):
        stage(script, app)
    records = ok(api.call("get", "/records"))["records"]
    assert sorted(record["game"] for record in records) == ["hammer-of-the-scots", "lancaster", "ortus-regni"]
    for record in records:
        desk = ok(api.call("get", f"/records/{record['id']}/disputes/1/desk", ADMIN_KEY))
        assert (desk["dispute"]["entry"]["verdict"], len(desk["dispute"]["rulings"])) == ("illegal", 1)
        assert "machine-played" in record["title"]

import json
from contextlib import closing
from hashlib import sha256
from uuid import UUID

import pytest

from tablescribe.domain.errors import Malformed
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.archives import archive_of, archive_text, closed_game, play_out, verified
from tests.callers import ok, problem
from tests.judged import at_the_table

FINISHED = """game: high-card
seat: north
seat: east
chance deal north 9 2
chance deal east 5 4
north play 9
east play 4
north play 2
east play 5
check winner north east
"""
EVERYONE = ("owner", "scribe", "judge", "north", "spectator")


def test_server_rolls_verify_against_a_commitment_made_before_play(api):
    record = api.high_card()
    commitment = record.created["seed_commitment"]
    assert play_out(record).get("/proof", "spectator")["seed"] == ""
    seed = ok(record.post("/close", "judge"))["seed"]
    assert sha256(bytes.fromhex(seed)).hexdigest() == commitment
    (report,) = verified(archive_of(record, "spectator")).seeds
    assert (report.commitment, report.seed, report.draws) == (commitment, seed, 6)


def test_each_roll_says_whether_the_server_or_the_table_gave_it(api):
    def sources(record):
        return {entry["chance"] for entry in record.get("/entries")["entries"] if entry["outcome"]}

    typed = api.create(text=FINISHED)
    assert (sources(closed_game(api)), sources(typed)) == ({"server"}, {"table"})
    assert "People typed in 2 rolls or draws." in verified(archive_of(typed)).unproved


def test_an_export_during_play_holds_no_seed_and_no_rival_hand(api, app):
    record = api.high_card()
    seed = app.store.seed(UUID(record.id), record.created["seed_commitment"])
    assert "chance deal east ? ?" in record.export("north")
    for by in ("north", "spectator"):
        assert problem(record.call("get", "/export?format=archive", by)) == (403, "link.viewpoint")
    assert problem(record.call("get", "/export?format=archive&as=north", "judge")) == (403, "link.viewpoint")
    text = archive_text(record, "judge")
    assert seed.hex() not in text
    assert (
        "4 server draws cannot be checked until closing opens the seed."
        in verified(json.loads(text)).unproved
    )


def test_a_judges_archive_of_an_open_record_is_a_recorded_look(api):
    assert '"secrets-seen"' in archive_of(api.high_card(), "judge")["record"]["events"][-1]["body"]


def test_importing_a_finished_game_seals_it_with_the_servers_key(api):
    seal = api.create(text=FINISHED).get("/proof")["seal"]
    assert seal["key"] == ok(api.call("get", "/signing-key"))["key"]


def test_dice_that_await_the_seats_draw_nothing_until_the_last_has_mixed(api):
    record = api.high_card(await_seats=True)
    assert ok(record.post("/mix", "north", randomness="kestrel"))["dice_await"] == ["east"]
    assert problem(record.post("/entries", "scribe", text="north play 9")) == (409, "dice.waiting")
    assert record.get()["length"] == 0
    mixes = ok(record.post("/mix", "east", randomness="marmalade"))["mixes"]
    assert mixes[1] == {"seat": "east", "randomness": sha256(b"marmalade").hexdigest()}
    assert record.get()["length"] == 2


def test_the_owner_can_start_the_dice_without_a_seat_that_never_mixes(api):
    record = api.high_card(await_seats=True)
    assert ok(record.post("/start-dice", "owner"))["dice_await"] == []
    assert record.get()["length"] == 2


def test_verify_says_how_many_draws_came_before_any_seat_mixed(api):
    record = api.high_card()
    ok(record.post("/mix", "north", randomness="late"))
    ok(play_out(record).post("/close", "owner"))
    report = verified(archive_of(record))
    assert report.seeds[0].mixes == {"north": 4}
    assert any(line.startswith("4 draws came before any seat mixed") for line in report.unproved)
    assert not any("before any seat" in line for line in verified(archive_of(closed_game(api))).unproved)


def test_a_seat_mixes_once_for_each_seed_and_may_retry(api):
    record = api.high_card()
    first = ok(record.post("/mix", "north", randomness="one"))
    assert ok(record.post("/mix", "north", randomness="one")) == first
    assert problem(record.post("/mix", "north", randomness="two")) == (409, "dice.mixed")


def test_nothing_is_mixed_into_real_dice_or_an_opened_seed(api):
    assert problem(api.high_card(chance="table").post("/mix", "north", randomness="x")) == (409, "dice.real")
    assert problem(closed_game(api).post("/mix", "north", randomness="x")) == (409, "record.closed")


def test_a_sign_off_needs_a_result_and_lapses_when_the_position_changes(api):
    record = api.high_card()
    assert problem(record.post("/sign-off", "north")) == (409, "result.none")
    seen = play_out(record).version
    assert ok(record.post("/sign-off", "north", version=seen))["signed_off"] == ["north"]
    record.enter("note Well played.")
    assert record.get("/proof")["signed_off"] == ["north"]
    record.enter("set points east 9", "judge")
    assert record.get("/proof")["signed_off"] == []
    assert problem(record.post("/sign-off", "east", version=seen)) == (409, "write.stale")


def test_closing_twice_changes_nothing(api):
    record = api.high_card()
    assert ok(record.call("post", "/close", "owner")) == ok(record.post("/close", "judge"))
    assert problem(record.post("/entries", "scribe", text="note Late.")) == (409, "record.closed")


def test_reopening_commits_a_new_seed_and_both_seeds_verify(api):
    record = api.high_card()
    closed = ok(record.post("/close", "owner"))
    opened = ok(record.post("/reopen", "judge", await_seats=True))
    assert opened["seed_commitment"] != closed["seed_commitment"]
    assert (opened["seed"], opened["seal"], opened["dice_await"]) == ("", None, ["north", "east"])
    assert problem(record.call("get", "/frames/0?as=all", "north")) == (403, "link.viewpoint")
    for seat in ("north", "east"):
        ok(record.post("/mix", seat, randomness=seat))
    ok(play_out(record).post("/close", "owner"))
    assert [(seed.draws, bool(seed.seed)) for seed in verified(archive_of(record)).seeds] == [
        (4, True),
        (2, True),
    ]


def test_verify_says_what_lies_beyond_the_seal(api):
    record = closed_game(api)
    ok(record.post("/sign-off", "east"))
    assert (
        "Beyond the seal, under the archive's signature alone: 1 signed-off."
        in verified(archive_of(record)).unproved
    )


def test_every_write_gives_a_receipt_that_the_archive_bears_out(api):
    record = api.high_card()
    answers = [record.created, ok(record.post("/mix", "east", randomness="x")), record.enter("note Begun.")]
    answers.append(ok(record.call("patch", "", "owner", json={"players": {"north": "Ada"}})))
    answers.append(ok(play_out(record).post("/sign-off", "north")))
    answers += [ok(record.post(path, "owner")) for path in ("/close", "/reopen")]
    answers.append(ok(record.post("/remove-name", "north", seat="north")))
    report = ok(record.post("/verify", "owner", receipts=json.dumps(answers)))
    assert (
        f"8 receipts matched: nothing was rewritten up to event {answers[-1]['receipt']['version']}."
        in report["proved"]
    )


@pytest.mark.parametrize(
    ("path", "body", "allowed"),
    [
        ("/mix", {"randomness": "x"}, {"north"}),
        ("/start-dice", {}, {"owner", "judge"}),
        ("/sign-off", {}, {"north"}),
        ("/close", {}, {"owner", "judge"}),
        ("/reopen", {}, {"owner", "judge"}),
        ("/remove-name", {"seat": "east"}, {"owner"}),
        ("/remove-name", {"name": "Ada"}, {"owner"}),
        ("/verify", {}, {"owner", "scribe", "judge"}),
    ],
)
def test_each_route_refuses_the_links_that_may_not_use_it(api, path, body, allowed):
    record = api.high_card()
    version = record.version
    assert problem(record.post(path, None, **body)) == (401, "token.missing")
    assert {record.post(path, by, **body).status_code for by in EVERYONE if by not in allowed} == {403}
    assert record.version == version
    assert 403 not in {record.post(path, by, **body).status_code for by in allowed}


def test_a_private_records_proof_needs_a_link(api):
    assert problem(api.high_card().call("get", "/proof", None)) == (401, "token.missing")


def test_nodes_on_one_database_share_a_key_unless_a_setting_gives_one(app, database_url):
    # RFC 8032, section 7.1, test 1.
    secret = "9d61b19deffd5a60ba844af492ec2cc44449c5697b326919703bac031cae7f60"
    with closing(Tablescribe(Settings(database_url))) as node:
        assert node.store.signer.public_key == app.store.signer.public_key
    with closing(Tablescribe(Settings(database_url, signing_key=secret))) as node:
        assert node.store.signer.public_key.startswith("d75a980182b10ab7d54bfed3c964073a")
    with pytest.raises(Malformed, match="64 hex digits"):
        Tablescribe(Settings(database_url, signing_key="hunter2"))


def test_a_penalty_makes_a_sign_off_lapse(api):
    record = at_the_table(api)
    seen = record.version
    ok(record.post("/sign-off", "north"))
    record.enter("penalty north 1", "judge")
    assert record.get("/proof")["signed_off"] == []
    assert problem(record.post("/sign-off", "east", version=seen)) == (409, "write.stale")


def test_writing_rewording_and_removing_a_note_each_give_a_receipt(api):
    record = api.high_card()
    note = ok(record.post("/notes", "owner", entry=0, text="Hm."), 201)
    assert note["receipt"] == record.get("/proof")["receipt"]
    for method, body in (("put", {"json": {"text": "Aha."}}), ("delete", {})):
        answer = ok(record.call(method, f"/notes/{note['id']}", "owner", **body))
        assert answer["receipt"] == record.get("/proof")["receipt"]

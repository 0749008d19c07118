"""Webhooks, against a real receiver on loopback. The Standard Webhooks library checks the signatures."""

import json
from contextlib import closing

import pytest
from standardwebhooks import Webhook

from tablescribe.service.app.application import Tablescribe
from tests.callers import ok
from tests.judged import FIRST_TRICK, at_the_table
from tests.receivers import Receiver


@pytest.fixture
def receiver():
    with closing(Receiver()) as receiver:
        yield receiver


def heard(app, receiver, webhook):
    receiver.posts.clear()
    app.webhooks.keep_up()
    return [Webhook(webhook["secret"]).verify(body, headers) for headers, body in receiver.posts]


def test_an_end_and_a_dispute_are_told_signed_and_with_no_secret(app, api, run, receiver):
    at_the_table(api)
    webhook = json.loads(run("webhook", "add", receiver.url, "--json"))
    record = at_the_table(api, FIRST_TRICK)
    assert heard(app, receiver, webhook) == []

    ok(record.post("/disputes", "east", entry=3, claim="Zanzibar"), 201)
    record.enter("north roll = 3\nnorth play 1\neast play 6\neast roll = 6")
    ok(record.post("/disputes/1/rulings", "judge", remedies=[{"kind": "stand"}], reason="Zanzibar"), 201)
    opened, ended, settled = heard(app, receiver, webhook)
    assert [one["type"] for one in (opened, ended, settled)] == [
        "dispute.opened",
        "game.ended",
        "dispute.settled",
    ]
    assert opened["data"]["dispute"] == {"id": 1, "entry": 3, "status": "open"}
    assert (ended["data"]["record"], ended["data"]["result"]["winners"]) == (record.id, ["east"])
    assert not any(
        secret in repr(receiver.posts) for secret in ("Zanzibar", "play 9", *record.tokens.values())
    )

    record.enter("set winner north", "judge")
    ok(record.post("/close", "owner"))
    assert [one["data"]["result"]["winners"] for one in heard(app, receiver, webhook)] == [["north"]]


def test_a_message_outlasts_a_receiver_that_is_down_and_a_restart(app, api, settings, run, receiver):
    webhook = json.loads(run("webhook", "add", receiver.url, "--on", "game.ended", "--json"))
    record = at_the_table(api)
    ok(record.call("patch", "", "owner", json={"players": {"north": "Ada"}}))
    receiver.close()
    assert heard(app, receiver, webhook) == []
    assert "could not be reached" in run("outbox", "--retry")
    assert "could not be reached" in run("webhook", "test", webhook["id"], exit_code=1)
    receiver.start()

    ids = []
    for receiver.status in (302, 500, 200):
        with closing(Tablescribe(settings)) as restarted:
            assert [one["type"] for one in heard(restarted, receiver, webhook)] == ["game.ended"]
            ids.append(receiver.posts[0][0]["webhook-id"])
            assert heard(restarted, receiver, webhook) == []
        waiting = json.loads(run("outbox", "--retry", "--json"))["outbox"]
    assert len(set(ids)) == 1 and waiting == []


def test_one_receiver_that_fails_holds_up_no_other_and_its_removal_empties_the_outbox(
    app, api, run, receiver
):
    with closing(Receiver()) as failing:
        failing.status = 503
        broken, sound = (json.loads(run("webhook", "add", one.url, "--json")) for one in (failing, receiver))
        at_the_table(api), at_the_table(api)
        assert (len(heard(app, receiver, sound)), len(failing.posts)) == (2, 1)
    assert "whsec_" not in run("webhook", "list") + run("webhook", "list", "--json")
    run("webhook", "remove", broken["id"])
    assert app.outbox.parcels() == []


def test_of_two_nodes_only_one_takes_a_message(app, api, run, receiver):
    webhook = json.loads(run("webhook", "add", receiver.url, "--json"))
    at_the_table(api)
    app.webhooks.catch_up()
    parcel = app.outbox.next_due(webhook["id"], 0)
    assert [app.outbox.take(parcel, 60) for _ in range(2)] == [True, False]


def test_imported_results_are_not_told_of_nor_read(app, run, receiver, tmp_path, monkeypatch):
    webhook = json.loads(run("webhook", "add", receiver.url, "--json"))
    (path := tmp_path / "results.csv").write_text("Game,Winner\nAzul,Ada\nGo,Bea")
    assert len(run("import", str(path)).split()) >= 2
    monkeypatch.setattr(app.store, "glance", lambda _: pytest.fail("A record was read."))
    assert heard(app, receiver, webhook) == []


@pytest.mark.parametrize("given", ["bot.example", "ftp://a", "http://a:b", "http://u:p@a", "http://a/b c"])
def test_an_address_that_could_not_be_used_is_refused(app, run, given):
    assert "https://HOST/PATH" in run("webhook", "add", given, exit_code=2)

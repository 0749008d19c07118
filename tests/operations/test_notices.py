"""Notices, mail and webhooks from real processes."""

import json
import time
from contextlib import closing

import httpx

from tests.callers import Api, ok
from tests.members import join
from tests.operations.commands import succeed
from tests.receivers import MailServer, Receiver
from tests.servers import serving


def eventually(found):
    deadline = time.monotonic() + 30
    while not found() and time.monotonic() < deadline:
        time.sleep(0.05)
    return found()


def without_cookies(server):
    server.http.event_hooks["response"].append(lambda _: server.http.cookies.clear())
    return Api(server.http)


def events_of(response):
    lines = response.iter_lines()
    for line in lines:
        if line.startswith("event: "):
            yield line.removeprefix("event: "), json.loads(next(lines).removeprefix("data: "))


def test_a_stream_hears_what_another_node_wrote_and_ends_once_signed_out(database_url):
    with serving(database_url) as one, serving(database_url) as other:
        ada, bea = (join(without_cookies(one), name) for name in ("Ada", "Bea"))
        address, cookie = f"{other.url}/api/v1/me/stream?token=me", {"Cookie": bea.cookie}
        with httpx.stream("GET", address, headers=cookie, timeout=30, trust_env=False) as response:
            heard = events_of(response)
            assert next(heard) == ("waiting", {"waiting": []})
            record = ada.start("Ada", "Bea", game="go", seats=("black", "white"))
            assert [one["kind"] for one in next(heard)[1]["waiting"]] == ["invitation"]
            ok(bea.call("post", f"/me/games/{record.id}/accept"))
            assert next(heard)[1] == {"waiting": []}

            ok(bea.call("delete", f"/me/devices/{bea.device_id}"))
            ok(ada.call("post", f"/records/{record.id}/entries", json={"text": "black pass"}), 201)
            assert list(heard) == [("signed-out", {})]


def test_what_was_owed_when_a_server_was_killed_is_sent_by_the_next(database_url):
    with closing(MailServer()) as smtp, closing(Receiver()) as receiver:
        mail = {
            "TABLESCRIBE_SMTP_URL": f"smtp://127.0.0.1:{smtp.port}",
            "TABLESCRIBE_MAIL_FROM": "a@example.org",
        }
        succeed(database_url, "webhook", "add", receiver.url)
        smtp.close(), receiver.close()
        with serving(database_url, **mail) as server:
            ada = join(without_cookies(server), "Ada")
            ok(ada.call("put", "/me/mail", json={"address": "ada@example.org"}))
            ok(
                ada.call(
                    "post",
                    "/score-sheets",
                    json={"game": "Azul", "players": [{"name": "Ada"}], "winners": [0]},
                ),
                201,
            )
            assert eventually(lambda: succeed(database_url, "outbox", "--json").count("could not be") == 2)
            server.process.kill()
        smtp.start(), receiver.start()
        with serving(database_url, **mail):
            assert eventually(lambda: smtp.mails and receiver.posts)
    assert (len(smtp.mails), len(receiver.posts)) == (1, 1)
    assert json.loads(receiver.posts[0][1])["data"]["seats"] == [{"id": "p1", "player": "Ada"}]

"""Joining, further devices, lost ones, and the cookie."""

import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from tablescribe.service.api import create_app
from tablescribe.service.app.people import devices
from tests.callers import ADMIN_KEY, Api, ok, problem
from tests.members import Device, invitation, sign_in, token_in


def test_a_link_outlasts_being_fetched_and_previewed_and_then_works_once(api):
    url = invitation(api, "Ada")
    for method in ("get", "head"):
        assert getattr(api.client, method)("/join").headers.get("Set-Cookie") is None
    assert ok(api.call("get", "/sign-in", token_in(url)))["person"]["name"] == "Ada"
    assert sign_in(api, url).get("/me")["name"] == "Ada"
    assert problem(api.call("post", "/sign-in", token_in(url))) == (401, "pass.used")


def test_of_devices_that_race_for_one_link_one_gets_in(api):
    token = token_in(invitation(api, "Ada"))
    with ThreadPoolExecutor(4) as threads:
        statuses = threads.map(lambda _: api.call("post", "/sign-in", token).status_code, range(4))
    assert sorted(statuses) == [200, 401, 401, 401]


def test_a_sign_in_whose_answer_was_lost_can_be_repeated_and_is_one_device(api):
    token, key = token_in(invitation(api, "Ada")), {"Idempotency-Key": "a-key"}
    first, second = (Device(api, api.call("post", "/sign-in", token, key)) for _ in range(2))
    assert len(first.get("/me")["devices"]) == len(second.get("/me")["devices"]) == 1
    ok(first.call("delete", f"/me/devices/{first.device_id}"))
    assert problem(second.call("get", "/me")) == (401, "sign-in.needed")
    third = Device(api, api.call("post", "/sign-in", token, key))
    assert problem(third.call("get", "/me")) == (401, "sign-in.needed")


def test_a_repeated_invitation_is_one_person_and_cannot_sign_in_as_them_once_they_have_joined(api, ada):
    def invite():
        return ada.call("post", "/people", headers={"Idempotency-Key": "a-key"}, json={"name": "Cy"})

    ok(invite(), 201)
    sign_in(api, ok(invite(), 201)["url"])
    assert problem(api.call("post", "/sign-in", token_in(ok(invite(), 201)["url"]))) == (401, "pass.used")
    assert [one["name"] for one in ada.get("/people")["people"]] == ["Ada", "Cy"]


def test_an_invitation_lapses_once_its_person_is_in_by_another_link(api, ada):
    invited = ok(ada.call("post", "/people", json={"name": "Cy"}), 201)
    sign_in(
        api, ok(api.call("post", f"/people/{invited['person']['id']}/sign-in-links", ADMIN_KEY), 201)["url"]
    )
    assert problem(api.call("post", "/sign-in", token_in(invited["url"]))) == (401, "pass.unknown")


def test_a_link_expires(api, ada, monkeypatch):
    url, later = ok(ada.call("post", "/me/sign-in-links"), 201)["url"], time.time() + 16 * 60
    monkeypatch.setattr(devices.time, "time", lambda: later)
    assert problem(api.call("post", "/sign-in", token_in(url))) == (401, "pass.expired")


def test_a_device_that_is_signed_out_loses_its_seats_and_the_link_that_it_made(api, ada, bea):
    record, lost = ada.start("Ada", "Bea"), ada.other_device()
    assert lost.get(f"/records/{record.id}")["you"]["seats"] == ["north"]
    spare = ok(lost.call("post", "/me/sign-in-links"), 201)["url"]
    lost_id = lost.device_id
    ok(bea.call("delete", f"/me/devices/{lost_id}"))
    assert len(lost.get("/me")["devices"]) == 2

    ok(ada.call("delete", f"/me/devices/{lost_id}"))
    assert lost.call("get", f"/records/{record.id}").status_code == 401
    assert problem(api.call("post", "/sign-in", token_in(spare))) == (401, "pass.unknown")
    assert [one["is_this"] for one in ada.get("/me")["devices"]] == [True]


def test_the_organiser_lets_a_member_back_in_and_shuts_the_lost_device_out(api, ada):
    record = ada.start("Ada", "")
    link = api.call("post", f"/people/{ada.id}/sign-in-links", ADMIN_KEY, json={"sign_out": True})
    found = sign_in(api, ok(link, 201)["url"])
    assert [game["id"] for game in found.get("/me/games")["games"]] == [record.id]
    assert problem(ada.call("get", "/me")) == (401, "sign-in.needed")


def test_signing_in_as_another_signs_the_first_out_of_that_device(api, ada):
    ok(ada.call("post", "/sign-in", token_in(invitation(api, "Bea"))))
    assert problem(ada.call("get", "/me")) == (401, "sign-in.needed")


@pytest.mark.parametrize("site", ["http://192.168.1.2:8000", "https://games.example"])
def test_the_cookie_is_hidden_from_scripts_and_secure_only_where_that_can_work(app, site):
    app.settings = replace(app.settings, public_url=site)
    api = Api(create_app(app).test_client(use_cookies=False))
    response = api.call("post", "/sign-in", token_in(invitation(api, "Ada")))
    cookie = response.headers["Set-Cookie"]
    assert "; HttpOnly" in cookie and "; SameSite=Strict" in cookie
    assert ("; Secure" in cookie) == cookie.startswith("__Host-") == site.startswith("https")
    assert cookie.partition(";")[0].partition("=")[2] not in response.text
    assert Device(api, response).get("/me")["name"] == "Ada"


def test_the_cookie_opens_nothing_for_a_request_that_another_site_can_make(api, ada):
    record = ada.start("Ada", "")
    refused = [
        ada.call("get", "/me", token=None),
        ada.call("get", f"/records/{record.id}", token=None),
        ada.call("post", "/me/sign-in-links?token=me", token=None),
        ada.call("post", f"/records/{record.id}/withdraw?token=me", token=None),
        ada.call("post", f"/sign-in?token={token_in(invitation(api, 'Eve'))}", token=None),
        ada.call("post", "/me/sign-in-links", headers={"Origin": "http://localhost:9"}),
        ada.call("get", "/me/stream?token=me", token=None, headers={"Sec-Fetch-Site": "same-site"}),
    ]
    assert {response.status_code for response in refused} == {401, 403}
    stream = ada.call("get", "/me/stream?token=me", token=None)
    assert (stream.status_code, stream.headers["Cross-Origin-Resource-Policy"]) == (200, "same-origin")


def test_a_devices_secret_is_never_made_into_a_code(ada):
    record = ada.start("Ada", "")
    assert problem(ada.call("post", f"/records/{record.id}/qr-code")) == (403, "link.role")


@pytest.mark.parametrize("token", ["me:%00", "me:%ED%A0%80", "me:a b", "device ", "device x \x7f"])
def test_an_odd_token_is_only_refused(ada, token):
    assert ada.call("get", f"/records/{ada.start('Ada', '').id}", token).status_code == 401

"""Members on their phones, over plain HTTP as on a room's network."""

import re
import time
from contextlib import closing
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.pages import INSECURE_HOST, assert_accessible, press, visit
from tests.browser.play.tapping import TOUCH
from tests.callers import ADMIN_KEY, ok
from tests.events import new_event
from tests.members import invitation
from tests.receivers import MailServer, free_port
from tests.servers import serving


@pytest.fixture(scope="module")
def smtp():
    with closing(MailServer()) as smtp:
        yield smtp


@pytest.fixture(scope="module")
def server(tmp_path_factory, smtp):
    port = free_port()
    settings = {
        "TABLESCRIBE_PUBLIC_URL": f"http://{INSECURE_HOST}:{port}",
        "TABLESCRIBE_SMTP_URL": f"smtp://127.0.0.1:{smtp.port}",
        "TABLESCRIBE_MAIL_FROM": "club@example.org",
    }
    with serving(
        f"sqlite:///{tmp_path_factory.mktemp('people')}/db", "--port", str(port), **settings
    ) as server:
        server.site = settings["TABLESCRIBE_PUBLIC_URL"]
        yield server


@pytest.fixture
def phone(new_page, server):
    return lambda: new_page(base_url=server.site, **TOUCH)


def signed_in(page, url):
    visit(page, url).get_by_role("button", name="Sign in as").dblclick()
    page.wait_for_url("**/me**")
    page.wait_for_selector("main:not([aria-busy])")
    return page


def shown_link(page):
    url = page.locator("dialog input[readonly]").input_value()
    press(page, "Close")
    return url


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def waiting(page):
    return page.get_by_role("region", name="Waiting for you")


def next_mail(smtp):
    deadline = time.monotonic() + 20
    while not smtp.mails and time.monotonic() < deadline:
        time.sleep(0.05)
    return smtp.mails.pop()


def test_members_are_invited_start_a_game_and_are_told_of_it_and_of_their_turn(server, phone):
    organiser = visit(phone(), f"/people#key={ADMIN_KEY}")
    organiser.get_by_label("Invite someone").fill("Ada")
    press(organiser, "Invite")
    url = shown_link(organiser)
    assert_accessible(organiser)
    scanner = visit(phone(), url)
    expect(scanner.get_by_role("heading", name="Welcome, Ada")).to_be_visible()
    ada, bea = signed_in(phone(), url), signed_in(phone(), invitation(server.api, "Bea"))
    press(scanner, "Sign in as Ada")
    expect(scanner.get_by_role("alert")).to_contain_text("has been used")

    visit(bea, "/lessons")
    follow(ada, "Members")
    follow(ada, "Play Bea")
    ada.get_by_role("radio", name=re.compile("^Go ")).check()
    expect(ada.get_by_text("Bea will find it in My games")).to_be_visible()
    press(ada, "Start the record")
    ada.wait_for_url("**/play")
    expect(bea).to_have_title(re.compile(r"^\(1\) "))
    assert_accessible(bea)
    follow(bea, "You are invited: Go, with Ada")
    expect(bea.get_by_text(re.compile("White.s link"))).to_be_visible()

    visit(bea, "/me")
    expect(waiting(bea)).to_contain_text("Nothing waits for you.")
    press(ada, "Pass")
    expect(waiting(bea)).to_contain_text("Your turn")
    expect(ada).to_have_title(re.compile("^Go"))
    assert_accessible(bea)
    stored = ada.evaluate("JSON.stringify(localStorage) + document.cookie")
    assert all(token.startswith("me:") for token in re.findall(r'token\\+":\\+"([^\\]+)', stored))
    assert "me:black" in stored and "tablescribe=" not in stored


def test_a_player_keeps_a_seat_adds_a_device_and_shuts_a_lost_one_out(server, phone):
    record = server.api.create(game="go", seats=[{"id": "black", "player": "Cy"}, {"id": "white"}])
    link = f"/records/{record.id}/play#token={record.tokens['black']}"
    lost = visit(phone(), link)
    press(lost, "Keep")
    expect(lost.get_by_label("Your name")).to_have_value("Cy")
    lost.route("**/keep", lambda route: (server.http.post(
        f"/api/v1/records/{record.id}/keep", content=route.request.post_data, headers=route.request.headers
    ), route.abort()), times=1)  # fmt: skip
    press(lost, "Keep it")
    expect(lost.get_by_role("alert")).to_contain_text("cannot be reached")
    server.http.cookies.clear()
    press(lost, "Keep it")
    expect(lost.get_by_text("It is kept in My games.")).to_be_visible()
    expect(visit(lost, link).get_by_role("button", name="Pass")).to_be_visible()

    press(visit(lost, "/me/settings"), "Add a device")
    other = signed_in(phone(), shown_link(lost))
    follow(other, "Play")
    expect(other.get_by_role("button", name="Pass")).to_be_visible()
    expect(other.get_by_text("secrets have been seen")).to_have_count(0)

    visit(other, "/me/settings")
    assert_accessible(other)
    other.get_by_role("listitem").filter(has_text="by keeping a seat").get_by_role("button").click()
    other.get_by_role("dialog").get_by_role("button", name="Sign out").click()
    expect(other.get_by_text("by keeping a seat")).to_have_count(0)
    for address in (f"/records/{record.id}/play", link):
        expect(visit(lost, address).locator(".error-page")).to_be_visible()


def test_a_member_gets_back_in_by_mail_and_then_leaves(server, smtp, phone):
    first = visit(signed_in(phone(), invitation(server.api, "Dee")), "/me/settings")
    first.get_by_label("Address").fill("dee@example.org")
    press(first, "Send a code")
    first.get_by_label("The code sent to").fill(next_mail(smtp)["Subject"].split()[-1])
    press(first, "Confirm")
    expect(first.get_by_label("Mail me what waits")).not_to_be_checked()

    second = visit(phone(), "/me")
    assert_accessible(second)
    second.get_by_label("By mail").fill("dee@example.org")
    press(second, "Mail me a link")
    signed_in(second, re.search(r"http\S+", next_mail(smtp).get_content())[0])
    press(second, "Leave…")
    press(second, "Leave")
    for page in (second, visit(first, "/me")):
        expect(page.get_by_role("button", name="Mail me a link")).to_be_visible()


def test_an_events_player_keeps_their_slip_and_hears_of_the_pairing_on_another_page(server, phone):
    event = new_event(server.api, players=0)
    ok(event.call("post", "/entrants", json={"names": ["Fay", "Gus"]}), 201)
    event.issue(holder="players")
    fay = visit(phone(), event.page("Fay"))
    press(fay, "Keep")
    press(fay, "Keep it")
    expect(fay.get_by_text("It is kept in My games.")).to_be_visible()
    assert event.tokens["Fay"] not in fay.evaluate("JSON.stringify([localStorage, sessionStorage])")
    visit(fay, "/lessons")
    event.pair()
    follow(fay, "You are paired: Club night, Round 1, table 1, with Gus")
    expect(fay.get_by_role("button", name="Report the result")).to_be_visible()
    expect(fay).to_have_title(re.compile("^Club night"))


def test_a_page_on_another_port_of_the_same_host_cannot_use_the_cookie(server, phone):
    """The browser counts it as the same site, and so sends the cookie."""

    class Blank(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()

        def log_message(self, *_):
            pass

    page = signed_in(phone(), invitation(server.api, "Eve"))
    with HTTPServer(("127.0.0.1", 0), Blank) as neighbour:
        Thread(target=neighbour.serve_forever, args=(0.01,), daemon=True).start()
        page.goto(f"http://{INSECURE_HOST}:{neighbour.server_port}/")
        with page.expect_response("**/sign-in-links*") as answered:
            form = f"<form method=post action='{server.site}/api/v1/me/sign-in-links?token=me'><button>Go"
            page.set_content(form)
            press(page, "Go")
        neighbour.shutdown()
    assert "tablescribe=" in answered.value.request.header_value("cookie")
    assert answered.value.status == 403

"""Firefox and WebKit as phones in a room: `serve --lan`, at the plain HTTP address that it prints."""

import re
from contextlib import contextmanager

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from tablescribe.service.api.pages import PAGES
from tests.browser.pages import DESKTOP, PHONE, skirmish
from tests.browser.play.test_offline import TABLE, lines_of
from tests.browser.play.test_slips import DEALT
from tests.callers import ADMIN_KEY, OpenRecord, ok
from tests.engines import drivers
from tests.engines.window import Window
from tests.events import new_event
from tests.judged import dispute
from tests.lessons import FIRST_BATTLE, Course
from tests.members import invitation
from tests.pictures import from_a_phone, opened
from tests.servers import serving

# With as long a count as a game has. The controls' width is set, since a window is slow to resize.
COVERED_AT = """const [controls, count, menu] = ["section.controls", ".step-count", ".viewpoint select"].map(
  (selector) => document.querySelector(selector));
count.textContent = "1701 / 1701";
const text = new Range();
text.selectNodeContents(count);
return Array.from({ length: 500 }, (_, more) => 500 + more).filter((width) => {
  controls.style.width = `${width}px`;
  const [one, other] = [text, menu].map((part) => part.getBoundingClientRect());
  return one.right > other.left && one.left < other.right && one.bottom > other.top && one.top < other.bottom;
});"""


@contextmanager
def on_the_network(folder, *arguments):
    with serving(f"sqlite:///{folder}/db", "--lan", *arguments, module="tests.engines.watched") as server:
        if "//127." in server.url:
            pytest.skip("This computer is on no network.")
        yield server


@pytest.fixture(scope="module", params=[drivers.firefox, drivers.webkit], ids=lambda engine: engine.__name__)
def driver(request, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as driver:
        yield driver


@pytest.fixture(scope="module")
def room(driver, tmp_path_factory):
    with on_the_network(tmp_path_factory.mktemp("room")) as server:
        yield server


@pytest.fixture
def phone(driver, room):
    """Any fault of a page fails the test. Each test leaves the browser as it found it."""
    driver.resize(**PHONE)
    yield (phone := Window(driver, room.url))
    driver.get(f"{room.url}/static/icon.svg")
    faults = phone.faults()
    phone.run("localStorage.clear(); sessionStorage.clear()")
    driver.delete_all_cookies()
    assert faults == ""


def asked_after(phone, length):
    phone.find(f'.dock[data-state="asking"][data-length="{length}"]')


def play(phone, record):
    phone.visit(f"/records/{record.id}/play#token={record.tokens['scribe']}")
    asked_after(phone, record.get()["length"])


def expect_step(phone, frame):
    phone.until(lambda: phone.find(".step-count").text.startswith(f"{frame} /"))


def test_an_error_and_a_rejected_promise_are_noticed(phone):
    phone.visit("/new")
    # A module is no classic script, and the page is not on the full screen.
    phone.run("document.head.appendChild(document.createElement('script')).src = '/static/shell/dom.js'")
    assert "SyntaxError" in phone.until(phone.faults)
    phone.run("document.exitFullscreen()")
    assert "TypeError" in phone.until(phone.faults)


def test_a_scribe_starts_a_record_enters_moves_by_taps_and_goes_on_after_a_reload(phone, room):
    phone.visit("/new")
    phone.tap(".tile", "Hammer of the Scots")
    phone.type("[name=player]", "Zoë")
    phone.press("Start the record")
    phone.type("[type=password]", ADMIN_KEY)
    phone.press("Go on")
    phone.press("Record here")
    asked_after(phone, 0)
    record_id = phone.driver.current_url.split("/")[-2]
    links = ok(
        room.api.call("post", f"/records/{record_id}/links", ADMIN_KEY, json={"holder": "scribe"}), 201
    )
    record = OpenRecord(room.api, {"id": record_id, **links})

    phone.press("All 4 unseen")
    for length, hand in enumerate(("1 2 2 3 pillage", "1 2 3 3 herald"), start=1):
        asked_after(phone, length)
        for card in hand.split():
            phone.tap(f'.dock [data-word="{card}"]')
    asked_after(phone, 3)
    phone.tap('.is-offered[data-in="scotland-hand"][data-words="3"]')
    asked_after(phone, 4)

    phone.driver.refresh()
    asked_after(phone, 4)
    phone.tap('.is-offered[data-in="england-hand"][data-words="1"]')
    phone.find(".dock", "Scotland moves")
    assert lines_of(record) == [*DEALT.splitlines()[3:], "scotland play 3", "england play 1"]
    assert record.get(by="scribe")["seats"][0]["player"] == "Zoë"


def test_a_replay_is_stepped_through_and_seen_from_another_seat(phone, room):
    phone.driver.resize(**DESKTOP)
    record = skirmish(room)
    phone.visit(record.page("scribe"))
    phone.tap(".transport button", "Start")
    for step in (1, 2, 3):
        phone.tap(".transport button", "Forward")
        expect_step(phone, step)
    phone.find('.board [data-words="dagger"]')

    phone.choose(".viewpoint select", "south")
    phone.until(lambda: not phone.count('.board [data-words="dagger"]'))
    expect_step(phone, 3)
    phone.tap(".transport button", "End")
    expect_step(phone, 15)
    record.enter("south score 7")
    expect_step(phone, 16)


def test_at_no_width_does_the_viewpoint_menu_cover_the_step_count(phone, room):
    phone.driver.resize(1024, 768)
    phone.visit(skirmish(room).page("scribe"))
    phone.find(".viewpoint select")
    assert phone.run(COVERED_AT) == []


def test_the_cards_that_may_be_tapped_glow(phone, room):
    phone.driver.resize(**DESKTOP)
    play(phone, room.api.create(text=DEALT))
    phone.find('.is-offered[data-in="england-hand"]')
    glowing = phone.picture('[data-zone="england-hand"]')
    phone.run("document.styleSheets[0].insertRule('.is-offered { filter: none !important }')")
    assert phone.picture('[data-zone="england-hand"]') != glowing


def test_every_page_opens(phone, room):
    record, event, lesson = skirmish(room), new_event(room.api), Course(room.api, text=FIRST_BATTLE)
    event.pair()
    dispute(record, 1, by="south")
    named = {"record_id": record.id, "event_id": event.id, "lesson_id": lesson.id}
    named |= {"dispute_id": "1", "player": "Ada"}
    for rule in PAGES:
        phone.visit(re.sub(r"<\w+:(\w+)>", lambda found: named[found[1]], rule) + f"#key={ADMIN_KEY}")
        # This game has no review, and its page says so.
        assert phone.count(".error-page") == rule.endswith("/review"), rule


def test_a_link_is_copied_and_opens_its_seat(phone, room):
    record = room.api.create(**TABLE)
    phone.visit(f"/records/{record.id}/links#token={record.tokens['owner']}")
    phone.tap('[data-holder="east"] button', "Share")
    phone.find(".qr-code")
    phone.press("Copy")

    phone.visit("/new")
    phone.type("[name=player]", Keys.CONTROL, "v")
    link = phone.until(lambda: phone.find("[name=player]").get_property("value"))
    assert link.startswith(f"{room.url}/records/{record.id}")
    phone.visit(link)
    phone.until(
        lambda: Select(phone.find(".record-title select")).first_selected_option.text.startswith("East")
    )


def test_a_moves_receipt_is_kept_and_borne_out(phone, room):
    play(phone, record := room.api.create(**TABLE))
    for length in (1, 2):
        phone.press("Score…")
        phone.press("Score 2")
        asked_after(phone, length)
    phone.visit(f"/records/{record.id}/proof")
    phone.find(".proof", "2 receipts in this browser")
    phone.press("Verify now")
    phone.find(".findings", "2 receipts matched")


def test_a_photograph_is_shrunk_and_turned_upright(phone, room, tmp_path):
    play(phone, record := room.api.create(**TABLE))
    (path := tmp_path / "table.jpg").write_bytes(from_a_phone())
    phone.press("Add a photograph")
    phone.attach(path)
    phone.press("Attach")
    [stored] = phone.until(lambda: record.get("/photographs", "scribe")["photographs"])
    assert opened(record.call("get", f"/photographs/{stored['id']}", "scribe").content).size == (1200, 1600)


def test_a_member_signs_in_and_plays_from_my_games(phone, room):
    phone.visit(invitation(room.api, "Ada"))
    phone.press("Sign in as Ada")
    phone.find("main", "Nothing waits for you.")
    record = room.api.create(game="go", seats=[{"id": "black", "player": "Ada"}, {"id": "white"}])
    phone.tap("main a", "Go")
    phone.press("Pass")
    phone.until(lambda: lines_of(record) == ["black pass"])
    assert phone.driver.get_cookie("tablescribe")["httpOnly"]


def test_entries_made_with_no_signal_outlive_the_page_and_arrive_in_order(driver, tmp_path):
    driver.resize(**PHONE)
    with on_the_network(tmp_path) as room:
        play(phone := Window(driver, room.url), record := room.api.create(**TABLE))
    phone.press("Score…")
    phone.press("Score 2")
    phone.find(".outbox", "1 entry waits")
    phone.press("Type notation")
    phone.type(".dock textarea", "east score 3", Keys.ENTER)
    phone.find(".outbox", "2 entries wait")
    driver.get("about:blank")

    with on_the_network(tmp_path, "--port", room.url.rpartition(":")[2]) as room:
        record.api = room.api
        phone.visit(f"/records/{record.id}/play")
        asked_after(phone, 2)
        assert lines_of(record) == ["north score 2", "east score 3"]
        assert phone.faults() == ""

from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, visit
from tests.browser.play.tapping import TOUCH, Finger
from tests.browser.play.test_playing import type_lines
from tests.servers import serving

TABLE = {"game": "freeform", "seats": [{"id": "north"}, {"id": "east"}], "referee": "flag", "chance": "table"}


def lines_of(record):
    return [entry["line"] for entry in record.get("/entries", "scribe")["entries"]]


def test_entries_made_with_no_signal_outlive_the_page_and_arrive_once_in_order(phone, room):
    record = room.api.create(**TABLE)
    finger = Finger(page := phone(record), record)
    finger.ready()
    page.context.set_offline(True)
    for label in ("Score…", "Score 2", "Out"):
        finger.press(label)
    page.get_by_role("dialog").get_by_role("button", name="Enter it").tap()
    type_lines(page, "east score 5")
    expect(page.locator(".outbox")).to_contain_text("3 entries wait")
    assert_accessible(page)
    assert lines_of(record) == []

    page.goto("about:blank")
    page.context.set_offline(False)
    visit(page, f"/records/{record.id}/play")
    expect(page.locator(".last-word")).to_have_text("East scores 5.")
    assert lines_of(record) == ["north score 2", "north out", "east score 5"]


def test_an_entry_that_waited_has_its_receipt_kept_and_borne_out(phone, room):
    record = room.api.create(**TABLE)
    Finger(page := phone(record), record).ready()
    page.context.set_offline(True)
    type_lines(page, "north score 1")
    page.context.set_offline(False)
    expect(page.locator(".last-word")).to_have_text("North scores 1.")
    expect(page.locator('.dock[data-state="asking"]')).to_be_visible()
    record.enter("east score 2")
    visit(page, f"/records/{record.id}/proof").get_by_role("button", name="Verify now").tap()
    expect(page.get_by_text("2 receipts matched")).to_be_visible()


def test_an_entry_whose_answer_was_lost_is_not_stored_again(phone, room):
    record = room.api.create(**TABLE)
    finger, sent = Finger(page := phone(record), record), []

    def lose_the_answer(route):
        request = route.request
        key = {"Idempotency-Key": request.headers["idempotency-key"]}
        sent.append(record.post("/entries", "scribe", key, **request.post_data_json).status_code)
        route.abort()

    finger.ready()
    page.route("**/entries", lose_the_answer)
    type_lines(page, "north score 1")
    expect(page.locator(".outbox")).to_contain_text("1 entry waits")
    page.unroute("**/entries")
    page.reload()
    finger.ready()
    assert set(sent) == {201}
    assert lines_of(record) == ["north score 1"]


def test_a_scribe_goes_on_while_a_request_hangs(phone, room):
    record = room.api.create(**TABLE)
    finger, hanging = Finger(page := phone(record), record), []
    finger.ready()
    page.route("**/entries/preview", lambda route: hanging.append(route), times=1)
    for label in ("Score…", "Score 2", "Out"):
        finger.press(label)
    page.get_by_role("dialog").get_by_role("button", name="Enter it").tap()
    expect(page.locator(".outbox")).to_contain_text("2 entries wait")
    hanging[0].abort()
    expect(page.locator(".last-word")).to_have_text("North is out of the game.")
    assert lines_of(record) == ["north score 2", "north out"]


def test_an_entry_that_no_longer_fits_is_shown_and_holds_back_those_behind_it(phone, room):
    record = room.api.create(**TABLE)
    finger = Finger(page := phone(record), record)
    finger.ready()
    page.context.set_offline(True)
    type_lines(page, "north score 1")
    type_lines(page, "east score 2")
    record.enter("north sealed")
    page.context.set_offline(False)
    expect(page.locator(".held-entry")).to_contain_text("The game has moved on")
    page.reload()
    finger.press("Send it anyway")
    expect(page.locator(".held-entry")).to_contain_text("north score 1")
    expect(page.locator(".held-entry")).to_contain_text("Rule F4")
    assert lines_of(record) == ["north sealed"]

    finger.press("Change it")
    page.get_by_label("The lines to put right").fill("north choose a\neast choose b\nnorth score 1")
    finger.press("Send")
    expect(page.locator(".last-word")).to_have_text("East scores 2.")
    assert lines_of(record)[-2:] == ["north score 1", "east score 2"]


def test_in_a_secure_context_the_page_reloads_with_the_server_gone(new_page, tmp_path):
    database = f"sqlite:///{tmp_path / 'away.sqlite3'}"
    with serving(database) as server:
        record = server.api.create(**TABLE)
        record.enter("north put table rook")
        page = visit(
            new_page(**TOUCH), f"{server.url}/records/{record.id}/play#token={record.tokens['scribe']}"
        )
        Finger(page, record).ready()
        expect(page.locator("main[data-kept]")).to_be_attached()
    page.reload()
    expect(page.locator('.board [data-in="table"]')).to_be_visible()
    type_lines(page, "north score 3")
    expect(page.locator(".outbox")).to_contain_text("1 entry waits")

    with serving(database, "--port", server.url.rpartition(":")[2]) as server:
        record.api = server.api
        expect(page.locator(".last-word")).to_have_text("North scores 3.")
        assert lines_of(record) == ["north put table rook", "north score 3"]


def test_waiting_entries_are_counted_on_any_page_and_sent_from_there(phone, room):
    record = room.api.create(**TABLE)
    Finger(page := phone(record), record).ready()
    page.route("**/entries/preview", lambda route: route.abort())
    for line in ("north score 1", "east score 2"):
        type_lines(page, line)
    for address in ("/", f"/records/{record.id}/scoreboard"):
        expect(visit(page, address).locator(".waiting")).to_contain_text("2 entries wait on this device.")
    assert_accessible(page)
    page.unroute("**/entries/preview")
    expect(page.locator(".waiting")).to_be_hidden()
    assert lines_of(record) == ["north score 1", "east score 2"]


def test_another_page_leads_to_an_entry_that_needs_a_decision(phone, room):
    record = room.api.create(**TABLE)
    Finger(page := phone(record), record).ready()
    page.context.set_offline(True)
    type_lines(page, "north score 1")
    record.enter("east score 2")
    page.goto("about:blank")
    page.context.set_offline(False)
    expect(visit(page, "/").locator(".waiting")).to_contain_text("One needs a decision.")
    page.get_by_role("link", name="Open Play").tap()
    expect(page.locator(".held-entry")).to_contain_text("The game has moved on")
    expect(page.locator(".waiting")).to_be_hidden()


# The first request for each of two routes hangs until it times out, which WebKit reports as an abort.
STALLS_LIKE_WEBKIT = """
const [send, timeout] = [fetch, AbortSignal.timeout];
window.stalled = new Set();
AbortSignal.timeout = (milliseconds) => timeout.call(AbortSignal, milliseconds / 10);
window.fetch = (url, request) => {
  if (!/entries(.preview)?$/.test(url) || stalled.has(url)) return send(url, request);
  stalled.add(url);
  const aborted = new DOMException("Fetch is aborted", "AbortError");
  return new Promise((_, reject) => request.signal.addEventListener("abort", () => reject(aborted)));
};
"""


def test_an_entry_is_sent_again_after_a_time_out_that_is_reported_as_an_abort(phone, room):
    record = room.api.create(**TABLE)
    page = phone(record, prepare=lambda page: page.add_init_script(STALLS_LIKE_WEBKIT))
    type_lines(page, "north score 1")
    expect(page.locator(".last-word")).to_have_text("North scores 1.")
    assert page.evaluate("stalled.size") == 2
    assert lines_of(record) == ["north score 1"]

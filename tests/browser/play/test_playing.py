import json
from pathlib import Path
from random import Random

from playwright.sync_api import expect

from tablescribe.domain.table.actions import Action
from tests.browser.pages import assert_accessible
from tests.browser.play.tapping import Finger

EXAMPLES = Path(__file__).parents[3] / "service" / "examples"
SCRIPT = "<script>window.ran = 1</script><img src=x onerror='window.ran = 1'>"
SIDES = ("england", "scotland")


def placing(room):
    """Lancaster at a real table, where Green is about to place the first knight."""
    return room.api.create(text=(EXAMPLES / "lancaster.game").read_text().partition("# Round 1")[0])


def last_entry(record):
    return record.get("/entries?limit=1000", "scribe")["entries"][-1]


def type_lines(page, text):
    if not (box := page.get_by_role("textbox", name="Notation")).is_visible():
        page.get_by_role("button", name="Type notation").tap()
    box.fill(text)
    box.press("Enter")


def test_an_illegal_move_shows_its_rule_and_is_stored_only_if_it_really_was_played(phone, room):
    record = placing(room)
    finger, length = Finger(phone(record), record), record.get()["length"]
    for choice in ("My slip", "It really was played"):
        finger.ready()
        for label in ("Something else…", "County", "Somerset", "1", "Finish"):
            finger.press(label)
        expect(finger.page.locator(".held-entry")).to_contain_text("Rule L3.")
        assert record.get()["length"] == length
        if choice == "My slip":
            assert_accessible(finger.page)
        finger.press(choice)
    expect(finger.page.locator(".story .objection")).to_be_visible()
    entry = last_entry(record)
    assert (entry["frame"], entry["line"], entry["verdict"]) == (length + 1, "green county h 1", "illegal")


def test_a_line_is_completed_as_it_is_typed_and_a_pasted_batch_is_stored_whole(phone, room):
    record = placing(room)
    finger = Finger(page := phone(record), record)
    finger.ready()
    finger.press("Type notation")
    for begun in ("g", "cou"):
        page.keyboard.type(begun)
        page.keyboard.press("Tab")
    page.keyboard.type("staf")
    finger.press("stafford")
    finger.press("2")
    expect(page.get_by_role("textbox", name="Notation")).to_have_value("green county stafford 2 ")
    finger.press("Record")
    expect(page.locator(".dock-prompt")).to_contain_text("Blue places")

    type_lines(page, "blue county york 2\nyellow conflict uper-right 1")
    expect(page.locator(".held-entry")).to_contain_text("2. yellow conflict uper-right 1")
    assert last_entry(record)["seat"] == "green"
    finger.press("Change it")
    page.get_by_label("The lines to put right").fill("blue county york 2\nyellow conflict upper-right 1")
    finger.press("Send")
    expect(page.locator(".dock-prompt")).to_contain_text("favours")
    assert_accessible(page)


def test_a_scribe_takes_back_a_move_from_the_play_page(phone, room):
    record = placing(room)
    finger = Finger(page := phone(record), record)
    finger.make(Action("green", "county", ("a", "1")))
    expect(page.locator(".dock-prompt")).to_contain_text("Blue places")
    finger.press("More")
    page.get_by_role("button", name="Take back a move").tap()
    page.get_by_role("button", name="Take it back").tap()
    expect(page.locator(".dock-prompt")).to_contain_text("Green places")
    finger.make(Action("green", "county", ("b", "1")))


def more(finger, deed):
    finger.ready()
    finger.press("More")
    finger.page.get_by_role("button", name=deed).tap()
    return finger.page.get_by_role("dialog")


def test_a_scribe_corrects_disputes_and_marks_a_gap_and_plays_on(phone, room):
    record = placing(room)
    finger = Finger(page := phone(record), record)
    finger.make(Action("green", "county", ("a", "1")))

    dialog = more(finger, "Correct the last entry")
    dialog.get_by_label("What really happened").fill("green county b 1")
    for label in ("Preview", "Apply"):
        dialog.get_by_role("button", name=label).tap()
    expect(page.locator(".last-word")).to_contain_text("Cumberland")

    dialog = more(finger, "Dispute the last entry")
    dialog.get_by_label("Your claim").fill("It was the other knight.")
    dialog.get_by_role("button", name="Open the dispute").tap()
    expect(page.get_by_text("The dispute is open")).to_be_visible()
    assert [one["entry"]["line"] for one in record.get("/disputes")["disputes"]] == ["green county b 1"]

    dialog = more(finger, "mark a gap")
    dialog.get_by_label("The position now").fill("set gold blue 7")
    dialog.get_by_role("button", name="Record the gap").tap()
    expect(page.locator('[data-counter="gold blue"]')).to_contain_text("7")
    finger.make(Action("blue", "county", ("c", "2")))


def test_a_rivals_cards_are_not_offered_for_a_move_that_does_not_name_the_rival(phone, room):
    text = (EXAMPLES / "ortus-regni.game").read_text()
    record = room.api.create(text=text[: text.index("\n", text.index("blue cathedral"))])
    finger = Finger(page := phone(record), record)
    assert {"end", "tower"} <= {offer["verb"] for offer in finger.ready()["legal"]}
    expect(page.locator('[data-zone="blue-deck"].is-offered')).to_have_count(1)
    expect(page.locator('[data-earl]:not([data-earl="blue"]) .is-offered')).to_have_count(0)


def test_markup_in_names_and_notes_stays_text(phone, room):
    seats = [{"id": "north", "player": SCRIPT}, {"id": "east"}]
    record = room.api.create(game="freeform", seats=seats, title=SCRIPT, options={"name": SCRIPT})
    page = phone(record, "north")
    type_lines(page, f"north move {SCRIPT}\nnote {SCRIPT}")
    expect(page.locator(".last-word")).to_contain_text(SCRIPT)
    type_lines(page, SCRIPT)
    expect(page.locator(".held-entry")).to_contain_text(SCRIPT)
    links = phone(f"/records/{record.id}/links#token={record.tokens['owner']}")
    expect(links.locator('[data-holder="north"]')).to_contain_text(SCRIPT)
    for shown in (page, links):
        assert shown.locator("body script, body img[src=x]").count() == 0
        assert shown.evaluate("window.ran") is None


class Wiretap:
    """Everything that the API sends to a page, on its stream too."""

    def __init__(self):
        self.responses, self.events = [], []

    def attach(self, page):
        page.on("requestfinished", lambda request: self.responses.append(request.response()))
        session = page.context.new_cdp_session(page)
        session.on("Network.eventSourceMessageReceived", lambda message: self.events.append(message["data"]))
        session.send("Network.enable")

    def objects(self):
        answers = [one for one in self.responses if "/api/" in one.url and "/stream" not in one.url]
        found = []
        for text in [*self.events, *(answer.text() for answer in answers)]:
            json.loads(text, object_hook=lambda one: found.append(one) or one)
        return found


def test_two_players_play_with_server_dice_and_neither_receives_the_others_secrets(phone, room):
    record = room.api.create(game="hammer-of-the-scots")
    taps = {side: Wiretap() for side in SIDES}
    fingers = {side: Finger(phone(record, side, taps[side].attach), record, side) for side in SIDES}

    def card(side):
        return next(offer["args"][0] for offer in fingers[side].ready()["legal"])

    fingers["england"].make(Action("england", "play", (english := card("england"),)))
    scots = fingers["scotland"].page.locator(".dock-prompt")
    expect(scots).to_contain_text("England has chosen")
    expect(fingers["england"].page.locator(".dock-prompt")).to_contain_text(
        f"You chose: Play {english.replace('-', ' ').title()}"
    )
    for side, other in (SIDES, SIDES[::-1]):
        seen = taps[side].objects()
        pieces = [one for one in seen if "face" in one]
        assert {one["face"] for one in pieces if one.get("owner") == other and not one.get("shown")} == {"?"}
        assert {one["face"] for one in pieces if one.get("owner") == side} - {"?"}
        hands = [
            piece
            for one in seen
            for name, zone in one.items()
            if "hand" in name and other in name
            for piece in zone
        ]
        assert {piece["face"] for piece in hands} == {"?"}
        lines = [one["line"] for one in seen if isinstance(one.get("line"), str)]
        theirs = [line.split()[-1] for line in lines if line.startswith((other, f"chance deal {other}"))]
        assert set(theirs) == {"?"}
    sealed = [one["sealed"] for one in taps["scotland"].objects() if one.get("sealed")]
    assert sealed
    assert all(one == {"england": None} for one in sealed)

    fingers["scotland"].make(Action("scotland", "play", (card("scotland"),)))
    random = Random(1)
    for _ in range(6):
        side = record.get("/questions", "spectator")["question"]["seats"][0]
        offer = random.choice([one for one in fingers[side].ready()["legal"] if "picks" not in one])
        fingers[side].make(Action(side, offer["verb"], tuple(offer["args"])))
    for side, other in (SIDES, SIDES[::-1]):
        fingers[side].ready()
        pieces = [one for one in taps[side].objects() if "face" in one and one.get("owner") == other]
        assert all(one["face"] == "?" or one.get("shown") for one in pieces)
    assert_accessible(fingers["england"].page)


def test_the_server_rolls_for_a_player_online_and_the_other_sees_it(phone, room):
    record = room.api.create(game="freeform", seats=[{"id": "north"}, {"id": "east"}])
    north, east = phone(record, "north"), phone(record, "east")
    assert Finger(north, record, "north").make(Action("north", "roll", ("1d6",))).chance == 0
    entry = last_entry(record)
    assert entry["chance"] == "server"
    expect(east.locator(".last-word")).to_have_text(f"North rolls {entry['outcome'][0]}.")

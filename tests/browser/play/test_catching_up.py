"""A scribe with a phone sets the position, and records less than every move."""

import re

import pytest
from playwright.sync_api import expect

from tablescribe.domain.table.actions import Action
from tests.browser.pages import assert_accessible
from tests.browser.play.tapping import Finger
from tests.pictures import picture


class Walker:
    def __init__(self, finger):
        finger.ready()
        finger.press("More")
        self.finger, self.dialog = finger, finger.page.get_by_role("dialog")
        self.tap("Set the position…")

    def tap(self, *labels):
        for label in labels:
            self.dialog.get_by_role("button", name=label, exact=True).last.tap()

    def answer(self, heading, *labels):
        self.dialog.get_by_role("combobox").select_option(label=heading)
        expect(self.dialog.locator("option[selected]")).to_have_text(heading)
        self.tap(*labels)

    def finish(self):
        self.dialog.get_by_role("combobox").select_option(label="Finish")
        expect(self.dialog.get_by_text("These lines will be recorded")).to_be_visible()
        with self.finger.page.expect_response(re.compile("/entries$")) as stored:
            self.tap("Record the position")
        return [entry["line"] for entry in stored.value.json()["entries"]]


@pytest.fixture
def at_table(phone, room):
    def at_table(game, seats, text=""):
        record = room.api.create(
            text="\n".join([f"game: {game}", *(f"seat: {one}" for one in seats.split()), text])
        )
        return Finger(phone(record), record)

    return at_table


def test_a_scot_starts_in_1300_and_the_walk_survives_a_reload_and_a_lost_signal(at_table):
    finger = at_table("hammer-of-the-scots", "england scotland")
    walk, page = Walker(finger), finger.page
    expect(walk.dialog.get_by_text("Where does play resume?")).to_be_visible()
    walk.tap("1300…", "Turn…", "2", "Wallace", "Next")
    walk.answer("Scotland's nobles", "Mar")
    walk.answer("Blocks in Lothian", "England, unseen", "England, unseen")
    walk.answer("Blocks in Annan", "Bruce…", "Bruce 3")
    assert_accessible(page)
    page.reload()
    walk = Walker(finger)
    walk.tap("Douglas…", "Douglas 4")
    page.context.set_offline(True)
    walk.tap("Next")
    expect(walk.dialog.get_by_role("alert")).to_be_visible()
    page.context.set_offline(False)
    walk.answer("Scotland's hand", "1", "2", "2", "Truce")
    assert walk.finish() == [
        "gap 1300 turn 2",
        "set position ?",
        "set dead wallace",
        "set scotland-nobles bruce galloway moray mar",
        "set lothian england? england?",
        "set annan bruce:3 douglas:4",
        "set scotland-hand 1 2 2 truce",
    ]
    finger.make(Action("scotland", "play", ("2",)))
    finger.make(Action("england", "play", ("3",)))
    finger.make(Action("england", "move", ("?", "lothian", "lanark", "annan")))


def test_the_answers_outlive_a_photograph_and_one_back_too_many(at_table):
    finger = at_table("hammer-of-the-scots", "england scotland")
    Walker(finger).tap("Winter", "Wallace", "Next", "Back")
    assert finger.record.call("post", "/photographs", "england", content=picture()).status_code == 201
    finger.page.reload()
    walk = Walker(finger)
    walk.tap("Back", "Winter")
    assert walk.finish() == ["gap winter", "set position ?", "set dead wallace", "england done"]


def test_a_battle_given_by_its_outcome_is_asked_for_by_name_and_shows_no_round(at_table):
    finger = at_table(
        "hammer-of-the-scots", "england scotland", "set fife wallace edward\ngap battles 1 scotland"
    )
    finger.make(Action("england", "done"))
    finger.choose_level("Outcomes")
    expect(finger.dock).to_contain_text("Fife. Give only the outcome.")
    finger.make(Action("scotland", "win", ("fife",)))
    expect(finger.page.locator(".battle > .note")).to_have_text("Over")


def test_lancaster_is_set_with_a_screen_left_unknown(at_table):
    finger = at_table("lancaster", "red blue green")
    walk = Walker(finger)
    walk.tap("Round…", "3…", "Placement…", "Blue", "Red: one more", "Next")
    expect(walk.dialog.locator("option[selected]")).to_have_text("Gold")
    walk.dialog.get_by_role("spinbutton", name="Red").fill("4")
    walk.answer("Knights at Blue's court", "1", "4", "4", "Next")
    expect(walk.dialog.get_by_role("alert")).to_have_text(
        re.compile("Blue does not have that many 4-knights")
    )
    walk.tap("Remove 4")
    assert walk.finish()[2:] == [
        "set points red 1 blue 0 green 0",
        "set gold red 4 blue ? green ?",
        "set blue-court 1 4",
        "red done",
    ]
    finger.make(Action("blue", "county", ("a", "4", "+3")))


def test_ortus_regni_asks_about_each_fief_that_is_named(at_table):
    finger = at_table("ortus-regni", "blue red")
    walk = Walker(finger)
    walk.tap("Round…", "6…", "Red")
    walk.answer("Red's Fiefs", "Castle 1", "Next")
    walk.answer("The Lord and Properties of Red Castle 1", "Vassal", "Land")
    walk.answer("Red Hand", "Unseen", "Unseen")
    assert walk.finish()[2:] == [
        "set red-fiefs palace castle-1",
        "set red-castle-1 vassal land",
        "set red-hand ? ?",
    ]
    finger.make(Action("red", "church", ("castle-1",)))


def test_a_double_tap_on_next_passes_over_one_part(at_table):
    walk = Walker(at_table("hammer-of-the-scots", "england scotland"))
    walk.tap("Winter")
    expect(walk.dialog.get_by_text(re.compile("^1 of"))).to_be_visible()
    forward = walk.dialog.get_by_role("button", name="Next")
    forward.tap(trial=True)
    # However slow the machine, the second tap comes within the pause.
    walk.finger.page.context.new_cdp_session(walk.finger.page).send(
        "Animation.setPlaybackRate", {"playbackRate": 0}
    )
    box = forward.bounding_box()
    for _ in range(2):
        walk.finger.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(walk.dialog.locator("option[selected]")).to_have_text("Not yet in play")


def test_who_is_out_and_who_is_king_are_chosen_by_name(at_table):
    finger = at_table("ortus-regni", "blue red green")
    walk = Walker(finger)
    walk.tap("Round…", "6…", "Red")
    walk.answer("Who is out?", "Blue", "Green", "Blue")
    expect(walk.dialog.get_by_role("button", pressed=True)).to_have_accessible_name("Green")
    assert_accessible(finger.page)
    walk.answer("Who is King?", "Red", "Blue")
    assert walk.finish()[2:] == ["set out blue 0 red 0 green 1", "set crown blue 1 red 0 green 0"]


def test_one_undo_takes_back_the_whole_position_and_no_line_beside_it(at_table):
    finger = at_table("lancaster", "red blue green", "set gold red 2")
    before, walk = finger.record.export(), Walker(finger)
    walk.tap("Round…", "3…", "Placement…", "Blue", "Red: one more", "Next")
    expect(walk.dialog.locator("option[selected]")).to_have_text("Gold")
    walk.finish()
    positioned = finger.record.export()
    finger.ready()
    expect(finger.dock).to_contain_text("The position is set: gap round 3 placement blue.")
    finger.record.enter("set gold red 5")
    for left in (positioned, before):
        assert finger.record.export() != left
        finger.ready()
        with finger.page.expect_response(re.compile("/corrections$")):
            finger.press("Undo")
        assert finger.record.export() == left


def test_one_game_goes_from_standings_to_outcomes(at_table):
    finger = at_table("hammer-of-the-scots", "england scotland")
    finger.choose_level("Standings")
    assert finger.give_standing({"england": 10, "scotland": 4}).choosing == 3
    expect(finger.dock).to_contain_text("Give the standing at the end of 1298.")
    assert_accessible(finger.page)
    walk = Walker(finger)
    walk.tap("Battles…", "2…", "Scotland")
    walk.answer("Blocks in Fife", "England, unseen", "Wallace…", "Wallace 4", "Douglas…", "Douglas 2")
    walk.finish()
    finger.choose_level("Outcomes")
    finger.ready()
    finger.is_thrifty = True
    assert finger.make(Action("scotland", "win", ("fife", "wallace"))).choosing <= 3
    finger.make(Action("england", "reveal", ("york-knights",)))
    finger.make(Action("england", "retreat", ("york-knights", "angus")))
    finger.ready()
    expect(finger.dock).to_contain_text("Scotland may regroup from Fife.")


def test_a_standing_is_stored_once_for_two_taps_and_waits_for_a_signal(at_table):
    finger = at_table("lancaster", "red blue")
    finger.choose_level("Standings")
    finger.page.context.set_offline(True)
    finger.press("Red: one more")
    finger.press("End Round 1 with these points")
    finger.page.touchscreen.tap(*finger.last_point)
    finger.press("Blue: one more")
    finger.press("End the next round with these points")
    finger.page.context.set_offline(False)
    expect(finger.dock).to_contain_text("Give the standing at the end of Round 3.")
    assert re.findall("set standing (.*)", finger.record.export()) == ["red 1 blue 0", "red 1 blue 1"]

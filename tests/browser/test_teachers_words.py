"""On a phone: a teacher's words are never lost, and a learner is told the truth."""

import re

import pytest
from playwright.sync_api import expect

from tablescribe.service import examples
from tests.browser.pages import assert_accessible, expect_step, press, visit
from tests.browser.play.tapping import TOUCH
from tests.browser.test_teaching import OPENING, choose, says
from tests.callers import ADMIN_KEY, ok
from tests.lessons import FIRST_BATTLE, Course

FREEFORM = "game: freeform\nseat: red\nseat: blue\n"
WALLACE = "scotland move wallace fife mentieth"


@pytest.fixture
def page(new_page):
    return new_page(**TOUCH)


def course_of(server, lines, viewpoint="scotland", **more):
    chapter = {"title": "One", "viewpoint": viewpoint, "game": OPENING.split("england play")[0]}
    script = {"title": "Mine", "chapters": [chapter | {"steps": [{"play": lines}]}]}
    return Course(server.api, script=script, **more)


def steps_of(course):
    return ok(course.call("get", "/draft", "edit"))["script"]["chapters"][0]["steps"]


def test_a_question_survives_a_reload_a_slip_on_cancel_and_leaving_without_saving(page, server):
    course = course_of(server, OPENING[OPENING.index("england play") :])
    visit(page, course.urls["edit"])
    choose(page, "england play 2")
    expect(page.get_by_role("button", name="Ask for this move")).to_have_count(0)
    press(page, "Say something here")
    press(page, "Save")
    choose(page, WALLACE)
    expect(page.locator(".lesson-script [aria-current]")).to_contain_text("Wallace")
    press(page, "Ask for this move")
    press(page, "Cancel")
    expect(page.get_by_role("button", name="Ask for this move")).to_be_visible()
    assert [list(step) for step in steps_of(course)] == [["play"]]

    press(page, "Ask for this move")
    page.get_by_label("What you ask").fill("Attack!")
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport()
    press(page, "Cancel")
    page.locator("dialog").get_by_role("button", name="Cancel").click()
    page.reload()
    expect(page.get_by_label("What you ask")).to_have_value("Attack!")
    page.get_by_role("link", name="Try it").click()
    page.wait_for_url(re.compile("step=1.1"))
    says(page, "Attack!")


def test_a_note_survives_a_second_press_and_a_reload_and_stepping_stops_at_it(page, server):
    record = server.api.create(
        text=f"{FREEFORM}red score 1\ncheck points red 1\ncheck points red 1\nred move on"
    )
    ok(record.post("/notes", "owner", entry=2, text="On a check"), 201)
    visit(page, f"/records/{record.id}?at=3#token={record.tokens['red']}")
    press(page, "Annotate")
    page.get_by_label("Note on step 2").fill("Half a thought")
    expect(page.get_by_role("button", name="Save")).to_be_in_viewport()
    press(page, "Annotate")
    page.reload()
    expect(page.get_by_label("Note on step 2")).to_have_value("Half a thought")
    press(page, "Save")
    expect(page.locator(".note .prose")).to_have_count(2)
    press(page, "Back")
    press(page, "Forward")
    expect_step(page, 2)
    press(page, "Jump to")
    page.get_by_role("button", name=re.compile("^Notes")).click()
    expect(page.locator(".contents")).to_contain_text("On a check")


def test_a_what_if_says_who_sees_it_makes_a_lesson_of_its_own_moves_and_can_be_removed(page, server):
    record = server.api.create(text=f"{FREEFORM}red move first\nset winner red", listed=True)
    what_if = ok(record.post("/variations", "owner", entry=1, title="Otherwise"), 201)["id"]
    body = {"text": "blue move second\nred move third"}
    ok(server.api.call("post", f"/records/{what_if}/entries", ADMIN_KEY, json=body), 201)
    visit(page, f"/records/{what_if}#key={ADMIN_KEY}")
    press(page, "To a lesson")
    expect(page.get_by_label("From step")).to_have_value("1")
    expect(page.get_by_label("To step")).to_have_value("3")

    visit(page, f"/records/{record.id}?at=1")
    press(page, "What if…")
    expect(page.locator("dialog")).to_contain_text("anyone who visits")
    press(page, "Close")
    assert server.api.call("get", f"/records/{what_if}").status_code == 200
    press(page, "Remove")
    page.locator("dialog").get_by_role("button", name="Remove").click()
    expect(page.get_by_role("link", name="Otherwise")).to_have_count(0)
    assert server.api.call("get", f"/records/{what_if}").status_code == 401


def test_a_learner_keeps_their_question_when_a_step_is_added_and_help_is_remembered(page, server):
    course = Course(server.api, text=FIRST_BATTLE, listed=True)
    visit(page, course.urls["learn"])
    press(page, "Next")
    press(page, "Hint")
    press(page, "Previous step")
    press(page, "Next")
    script = ok(course.call("get", "/draft", "edit"))["script"]
    script["chapters"][0]["steps"].insert(0, {"text": "Welcome."})
    ok(course.call("put", "", "edit", json={"script": script}))
    ok(course.call("post", "/links", "edit", json={"revoke": True}), 201)
    page.locator('[data-says="play 2"]').click()
    says(page, "That’s it")  # noqa: RUF001
    page.reload()
    says(page, "step 3 of")
    visit(page, f"/lessons/{course.id}?step=end")
    expect(page.locator(".lesson-finish p")).to_have_text("You solved 1 of 2 questions.")


def test_an_edit_link_is_never_shared_as_a_learners_and_a_withdrawn_lesson_leaves_the_shelf(page, server):
    course = course_of(server, "england play 2")
    visit(page, course.urls["edit"].replace("/edit", ""))
    press(page, "Share and export")
    token = page.get_by_label("Learner’s link").input_value().partition("#token=")[2]  # noqa: RUF001
    assert not ok(server.api.call("get", f"/lessons/{course.id}", token))["may_edit"]
    expect(visit(page, "/lessons").locator("main")).to_contain_text("Mine")
    ok(course.call("delete", "", "edit"))
    expect(visit(page, "/lessons").locator("main")).not_to_contain_text("Mine")


def test_teacher_and_learner_are_both_shown_an_illegal_move_as_such(page, server):
    course = course_of(
        server,
        "england play 2\nscotland play 2\nengland move wales-archers england annan lanark mentieth fife",
    )
    expect(visit(page, course.urls["edit"]).locator(".lesson-card")).to_contain_text("flags 1 move")
    visit(page, course.urls["learn"])
    says(page, "Illegal")
    says(page, "Rule H")


@pytest.fixture
def lancaster(server):
    return server.api.create(
        text=(examples.FOLDER / "lancaster.game").read_text(encoding="utf-8"), listed=True
    )


def test_a_late_step_opens_before_the_earlier_ones_with_its_scores_and_aim_in_reach(page, lancaster):
    last, waiting = lancaster.get()["length"], []
    page.route(re.compile(r"frames\?.*start=0"), lambda route: waiting.append(route))
    visit(page, f"/records/{lancaster.id}?entry={last}")
    expect_step(page, last)
    expect(page.locator(".caption")).to_have_text(re.compile(r"^\w+ wins"))
    expect(page.locator(".score-line")).to_be_in_viewport()
    assert_accessible(page)
    press(page, "Start")
    (held,) = waiting
    held.continue_()
    expect_step(page, 0)
    page.locator(".score-line").click()
    expect(page.locator("dialog")).to_contain_text("The most points after five rounds win")


def test_a_late_step_gets_its_earlier_ones_after_a_lost_signal_and_a_step_back_waits_for_them(
    page, lancaster
):
    last, waiting = lancaster.get()["length"], []
    page.route(re.compile(r"frames\?.*start=0"), lambda route: waiting.append(route), times=1)
    visit(page, f"/records/{lancaster.id}?entry={last}")
    press(page, "Back")
    waiting[0].abort()
    expect_step(page, last - 1)


def test_a_replay_stays_live_when_another_viewpoint_cannot_be_had(page, server):
    record = server.api.create(text=f"{FREEFORM}red move first")
    visit(page, record.page("red"))
    page.route(re.compile(r"frames\?.*as=public"), lambda route: route.abort())
    page.get_by_label("Viewpoint", exact=True).select_option("public")
    expect(page.get_by_label("Viewpoint", exact=True)).to_have_value("red")
    record.enter("blue move second")
    expect_step(page, 2)


def test_a_second_tap_shares_the_answer_to_the_first(page, server):
    course, waiting = course_of(server, "england play 2\nscotland play 2"), []
    visit(page, course.urls["edit"])
    choose(page, "scotland play 2")
    page.route(f"**/api/v1/lessons/{course.id}", lambda route: waiting.append(route))
    for _ in range(2):
        press(page, "Ask for this move")
    (only,) = waiting
    only.continue_()
    expect(page.get_by_label("What you ask")).to_be_visible()


def test_a_war_is_shown_in_france_with_each_seats_own_mark_and_listed_once(page, lancaster):
    visit(page, f"/records/{lancaster.id}?at=74")
    press(page, "Forward")
    expect(page.locator('[data-zone="lower-left"]')).to_be_in_viewport()
    joining = page.locator(".conflict-beat", has_text="Blue joins").last
    expect(joining.locator("[data-colour]")).to_have_attribute("data-colour", "blue")
    expect(page.locator(".step-count")).to_contain_text(f"/ {lancaster.get()['length']}")
    press(page, "Jump to")
    page.locator("dialog .tabs").get_by_role("button", name="Conflicts").click()
    rows = page.locator(".contents li").all_inner_texts()
    assert len(set(rows)) == len(rows) > 3

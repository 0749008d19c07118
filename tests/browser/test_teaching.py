import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, expect_step, press, visit
from tests.callers import ADMIN_KEY, ok
from tests.lessons import FIRST_BATTLE, THE_DEAL, Course

SCRIPT = "</script><script>window.ran = true</script><img src=x onerror='window.ran = true'>"
OPENING = f"""{THE_DEAL}
england play 2
scotland play 2
england move wales-archers england annan
england move york-infantry england annan
scotland move wallace fife mentieth
"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("Blocked", "SecurityError"); } });"""
TEACHING_MARKS = '.board-mark[data-colour="teaching"]'


def tap(page, selector):
    page.locator(f".board {selector}").first.dispatch_event("click")


def move_wallace(page, area):
    tap(page, '.is-offered[data-words~="wallace"]')
    tap(page, f'.is-offered[data-zone="{area}"]')
    if (confirming := page.locator(f'.composer [data-whole][data-says$="fife {area}"]')).count():
        confirming.first.click()


def choose(page, line):
    page.locator(".lesson-script").get_by_title(line).click()


def says(page, text):
    expect(page.locator(".lesson-words")).to_contain_text(text)


def finish_first_battle(page):
    press(page, "Next")
    page.locator('[data-says="play 3"]').click()
    says(page, "against the rules")
    says(page, "Rule H")
    page.locator('[data-says="play 1"]').click()
    says(page, "only one group")
    press(page, "Hint")
    says(page, "that many group moves")
    page.locator('[data-says="play 2"]').click()
    press(page, "Next")
    expect(page.locator(TEACHING_MARKS)).to_have_count(1)
    move_wallace(page, "mentieth")
    press(page, "Finish")
    says(page, "You solved 2 of 2 questions, 1 at the first try")


def downloaded(page, button, path):
    with page.expect_download() as download:
        press(page, button)
    download.value.save_as(path)
    return path


def open_offline(new_page, path, **options):
    page = new_page(offline=True, **options)
    page.goto(path.as_uri())
    return page


@pytest.fixture
def another_site(tmp_path):
    """Serves a folder from an origin that is not ours."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()

        def framing(address):
            frame = f'<iframe src="{address}" width="900" height="640"></iframe>'
            (tmp_path / "index.html").write_text(frame, encoding="utf-8")
            return f"http://localhost:{site.server_port}/"

        yield framing
        site.shutdown()


def test_a_learner_on_a_phone_finishes_a_lesson_and_keeps_their_place(new_page, server):
    course, page = Course(server.api, text=FIRST_BATTLE, listed=True), new_page(viewport=PHONE)
    visit(page, f"/lessons/{course.id}")
    finish_first_battle(page)
    press(page, "Previous step")
    visit(page, "/lessons")
    assert_accessible(page)
    page.get_by_role("link", name="Continue").click()
    says(page, "attack Mentieth")
    assert_accessible(page)


def test_a_lesson_is_finished_in_another_sites_frame_with_no_storage(page, server, another_site):
    course = Course(server.api, text=FIRST_BATTLE)
    page.context.add_init_script(NO_STORAGE)
    page.goto(another_site(course.urls["learn"].replace("#", "?embed#")))
    finish_first_battle(page.frame_locator("iframe"))
    for address, may_be_framed in (("?embed", True), ("", False), ("/edit?embed", False)):
        policy = page.request.get(f"/lessons/{course.id}{address}").headers["content-security-policy"]
        assert ("frame-ancestors" not in policy) == may_be_framed


def test_a_replay_plays_to_its_end_in_another_sites_frame_with_its_notes(page, server, another_site):
    record = server.api.create(text=OPENING, listed=True)
    length = record.get()["length"]
    ok(record.post("/notes", "owner", entry=length, text="The **end**", highlights=["fife"]), 201)
    page.goto(another_site(f"{server.url}/records/{record.id}?embed&at=0"))
    frame = page.frame_locator("iframe")
    frame.locator(".stage").press("End")
    expect(frame.locator(".note strong")).to_have_text("end")
    expect(frame.get_by_role("button", name="Annotate")).to_have_count(0)


def test_a_lesson_is_authored_exported_and_completed_from_the_single_file(page, new_page, server, tmp_path):
    record = server.api.create(text=OPENING.replace("scenario", f"title: {SCRIPT}\nscenario"))
    visit(page, f"/records/{record.id}?at=3#token={record.tokens['scotland']}")
    press(page, "To a lesson")
    press(page, "Add the chapter")

    press(page, "Say something here")
    page.get_by_label("What you say").fill(f"You are **Scotland**. {SCRIPT}")
    press(page, "Highlight")
    tap(page, '[data-zone="fife"]')
    press(page, "Save")
    choose(page, "scotland move wallace fife mentieth")
    assert_accessible(page)
    press(page, "Ask for this move")
    page.get_by_label("What you ask").fill("Attack!")
    page.get_by_label("Hints").fill("Look south of Fife.")
    press(page, "Comment on another move…")
    move_wallace(page, "angus")
    page.get_by_label("After Move Wallace").fill("Angus can wait.")
    assert_accessible(page)
    press(page, "Save")
    expect(page.locator(".lesson-script [aria-current]")).to_contain_text("Attack!")
    press(page, "Share and export")
    file = downloaded(page, "Offline page", tmp_path / "lesson.html")

    offline = open_offline(new_page, file)
    expect(offline.locator("h1")).to_have_text(SCRIPT)
    says(offline, f"You are Scotland. {SCRIPT}")
    expect(offline.locator(TEACHING_MARKS)).to_have_count(1)
    press(offline, "Next")
    offline.reload()
    move_wallace(offline, "angus")
    says(offline, "Angus can wait.")
    for last_area, verdict in (
        ("ross", "against the rules"),
        ("mar ross annan", "not among the legal moves"),
    ):
        press(offline, "Something else…")
        offline.locator('[data-verb="move"]').first.click()
        for word in f"wallace fife {last_area}".split():
            offline.locator(f'[data-word="{word}"]').click()
        offline.locator("[data-onward]").click()
        says(offline, verdict)
        says(offline, "Rule H")
    press(offline, "Hint")
    says(offline, "Look south of Fife.")
    assert_accessible(offline)
    move_wallace(offline, "mentieth")
    press(offline, "Finish")
    says(offline, "You solved 1 of 1 question")
    assert not page.evaluate("window.ran") and not offline.evaluate("window.ran")


def test_the_editor_splits_reorders_and_shortens_chapters_and_the_lesson_still_plays(page, server):
    course = Course(server.api, text=FIRST_BATTLE)
    visit(page, course.urls["edit"])
    choose(page, "england move wales-archers england annan")
    press(page, "Split here")
    page.get_by_role("combobox", name="Chapter").select_option("1")
    choose(page, "england move york-infantry england annan")
    press(page, "Start here")
    press(page, "Shorten")
    expect(page.locator(".lesson-script > li")).to_have_count(2)
    press(page, "Chapter details")
    page.get_by_label("Place in the lesson").select_option("0")
    press(page, "Save")
    expect(page.locator("dialog")).to_have_count(0)
    assert [len(chapter["frames"]) for chapter in course.get()["chapters"]] == [3, 4]
    assert course.judge(1, "scotland move wallace fife mentieth")["kind"] == "right"


def test_a_note_drawn_on_the_board_is_in_the_offline_replay_and_its_picture(page, new_page, server, tmp_path):
    record = server.api.create(
        text=OPENING.replace("scenario", f"seat: england {SCRIPT}\nseat: scotland\nscenario")
    )
    visit(page, f"/records/{record.id}?at=5#token={record.tokens['scotland']}")
    press(page, "Annotate")
    page.get_by_label("Note on step 5").fill(f"*Now* {SCRIPT}")
    press(page, "Arrow")
    tap(page, '[data-words~="wallace"]')
    tap(page, '[data-zone="mentieth"]')
    assert_accessible(page)
    press(page, "Save")
    expect(page.locator(".note .prose")).to_have_text(f"Now {SCRIPT}")
    assert record.get("/notes", "scotland")["notes"][0]["arrows"] == [["fife", "mentieth"]]
    press(page, "Share and export")

    offline = open_offline(new_page, downloaded(page, "Offline page", tmp_path / "replay.html"))
    expect_step(offline, 0)
    assert offline.get_by_label("Viewpoint").locator("option").count() == 2
    for _ in range(5):
        offline.keyboard.press("ArrowRight")
    expect(offline.locator(".note .prose")).to_have_text(f"Now {SCRIPT}")
    expect(offline.locator(".standings")).to_contain_text(SCRIPT)
    assert_accessible(offline)
    picture = ElementTree.parse(downloaded(offline, "Save this position as SVG", tmp_path / "step.svg"))
    assert picture.find('.//*[@data-colour="teaching"]') is not None
    assert picture.find(".//{*}script") is None
    assert not page.evaluate("window.ran") and not offline.evaluate("window.ran")


def test_a_note_saved_again_after_a_lost_answer_is_stored_once(page, server):
    record = server.api.create(text=OPENING)
    visit(page, f"/records/{record.id}?at=5#token={record.tokens['scotland']}")
    press(page, "Annotate")
    page.get_by_label("Note on step 5").fill("Once")
    page.route("**/notes", lambda route: (route.fetch(), route.abort()), times=1)
    press(page, "Save")
    expect(page.get_by_text("The server cannot be reached.")).to_be_visible()
    press(page, "Save")
    expect(page.locator(".note .prose")).to_have_text(["Once"])


def test_a_private_note_goes_as_soon_as_its_viewpoint_does(page, server):
    record = server.api.create(text=OPENING)
    note = {"entry": 0, "text": "My plan"}
    ok(server.api.call("post", f"/records/{record.id}/notes", record.tokens["scotland"], json=note), 201)
    visit(page, f"/records/{record.id}?at=0#token={record.tokens['scotland']}")
    expect(page.locator(".note .prose")).to_have_text("My plan")
    page.route("**/notes?*", lambda route: route.abort())
    page.get_by_label("Viewpoint").select_option("public")
    expect(page.locator(".note .prose")).to_have_count(0)


def test_a_variation_is_branched_played_and_found_again_from_the_original(page, server):
    record = server.api.create(text=OPENING)
    address = f"/records/{record.id}?at=3#token={record.tokens['scribe']}"
    visit(page, address)
    press(page, "What if…")
    page.get_by_label("Title").fill("The Herald instead")
    press(page, "Branch and play")
    page.locator('[data-says="play herald"]').click()
    expect(page.locator('[data-says="play herald"]')).to_have_count(0)
    page.wait_for_function("() => document.querySelector('.story')?.textContent.includes('Herald')")
    visit(page, address)
    variation = page.get_by_role("link", name="The Herald instead")
    assert record.tokens["scribe"] not in variation.get_attribute("href")
    page.evaluate("localStorage.clear(); sessionStorage.clear()")
    variation.click()
    expect(page.get_by_role("link", name="the original game")).to_be_visible()
    assert "england play herald" not in record.export()


def test_offline_a_try_with_no_verdict_still_gets_the_authors_comment(new_page, server, tmp_path):
    course, file = Course(server.api, text=FIRST_BATTLE), tmp_path / "lesson.html"
    file.write_bytes(course.call("get", "/export?format=html", "learn").content)
    page = visit(new_page(offline=True), f"{file.as_uri()}?step=1.3")
    press(page, "Something else…")
    page.locator('[data-verb="move"]').first.click()
    for word in ("wallace", "fife", "mar", "ross", "annan"):
        page.locator(f'[data-word="{word}"]').click()
    press(page, "Finish")
    says(page, "not among the legal moves")
    says(page, "That is the right block")


def test_a_lesson_file_is_imported_whole_from_either_page_in_any_encoding(page, server, tmp_path):
    (file := tmp_path / "lesson.toml").write_text(FIRST_BATTLE, encoding="utf-16", newline="\r\n")
    expected = Course(server.api, text=FIRST_BATTLE).call("get", "/export", "edit").text

    def expect_it_whole():
        press(page, "Share and export")
        assert downloaded(page, "Lesson file", tmp_path / "again.toml").read_text("utf-8") == expected

    visit(page, f"/new#key={ADMIN_KEY}")
    page.locator(".drop-zone input").set_input_files(file)
    press(page, "Store this lesson")
    expect_it_whole()
    visit(page, "/lessons")
    press(page, "New lesson")
    page.get_by_label("Or import a lesson file").set_input_files(file)
    press(page, "Create")
    expect_it_whole()


def test_on_a_phone_a_steps_note_is_in_sight_with_the_board(new_page, server):
    record, page = server.api.create(text=OPENING), new_page(viewport=PHONE)
    ok(record.post("/notes", "owner", entry=5, text="Watch Fife", highlights=["fife"]), 201)
    visit(page, f"/records/{record.id}?at=5#token={record.tokens['scotland']}")
    page.locator('.board [data-zone="england"]').first.scroll_into_view_if_needed()
    expect(page.locator(".note .prose")).to_be_in_viewport()
    assert_accessible(page)

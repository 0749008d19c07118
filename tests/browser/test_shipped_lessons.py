"""A newcomer takes each shipped lesson on a phone, by taps alone."""

import pytest
from playwright.sync_api import expect

from tablescribe.replays.lessons.source import read_lesson
from tests.browser.pages import assert_accessible, visit
from tests.browser.play.tapping import TOUCH, Finger
from tests.callers import ADMIN_KEY, ok
from tests.lessons import SHIPPED

# The composer starts afresh as soon as a try is sent, so only the page itself can say in time that one was.
NOTE_SENDING = """() => {
  const send = fetch;
  window.fetch = (...request) => ((window.hasSent = true), send(...request));
}"""


class Learner(Finger):
    def __init__(self, page, seats=()):
        self.page, self.seats = page, seats
        self.dock, self.count = page.locator(".lesson-card"), 0
        page.evaluate(NOTE_SENDING)

    def play(self, question, line):
        self.page.wait_for_selector(".lesson-card [data-says]")
        self.page.evaluate("window.hasSent = false")
        self._choose(question["offers"], line.split(maxsplit=1)[1])

    def expect_to_read(self, markdown):
        expect(self.dock).to_contain_text(markdown.replace("*", ""))

    def _is_choosing(self):
        return not self.page.evaluate("window.hasSent")


def expect_marks_to_be_drawn(page, step):
    marks = page.locator('.board-mark[data-colour="teaching"]')
    expect(marks).to_have_count(len(step.highlights) + len(step.arrows))


def first_commented_try(step, question):
    offered = {offer["line"] for offer in question["offers"]} - set(step.also)
    return next((line for line in step.comments if line in offered), None)


@pytest.mark.parametrize("path", SHIPPED.values(), ids=SHIPPED)
def test_a_newcomer_errs_is_told_why_and_completes_the_lesson(new_page, server, path):
    text = path.read_text(encoding="utf-8")
    script = read_lesson(text)
    made = ok(server.api.call("post", "/lessons", ADMIN_KEY, json={"text": text}), 201)
    lesson = ok(server.api.call("get", f"/lessons/{made['id']}", made["learn"]["token"]))
    page = visit(new_page(**TOUCH), made["learn"]["url"])
    learner = Learner(page, [seat["id"] for one in lesson["chapters"] for seat in one["record"]["seats"]])
    written = [step for chapter in script.chapters for step in chapter.steps]
    questions = [step["question"] for chapter in lesson["chapters"] for step in chapter["steps"]]
    for step, question in zip(written, questions, strict=True):
        expect_marks_to_be_drawn(page, step)
        if question:
            if mistake := first_commented_try(step, question):
                learner.play(question, mistake)
                learner.expect_to_read(step.comments[mistake])
            learner.play(question, question["answer"])
            learner.expect_to_read(step.success)
        learner.tap(page.locator(".lesson-buttons .primary"))
    expect(page.locator(".lesson-finish")).to_contain_text(f"solved {script.questions} of {script.questions}")
    assert_accessible(page)


@pytest.mark.parametrize("path", SHIPPED.values(), ids=SHIPPED)
def test_a_lessons_offline_page_gives_every_hint_and_answer(new_page, server, path, tmp_path):
    text = path.read_text(encoding="utf-8")
    made = ok(server.api.call("post", "/lessons", ADMIN_KEY, json={"text": text}), 201)
    exported = server.api.call("get", f"/lessons/{made['id']}/export?format=html", made["learn"]["token"])
    (file := tmp_path / "lesson.html").write_bytes(exported.content)
    page = visit(new_page(offline=True, **TOUCH), file.as_uri())
    learner = Learner(page)
    for step in (step for chapter in read_lesson(text).chapters for step in chapter.steps):
        for hint in step.hints:
            learner.press("Hint")
            learner.expect_to_read(hint)
        if step.answer:
            learner.press("Show the answer")
            learner.expect_to_read(step.success)
        learner.tap(page.locator(".lesson-buttons .primary"))
    expect(page.locator(".lesson-finish")).to_contain_text("solved 0 of")

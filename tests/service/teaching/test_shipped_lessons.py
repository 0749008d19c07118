import re

import msgspec
import pytest

from tablescribe.replays.lessons.source import read_lesson
from tablescribe.replays.lessons.staging import Staged
from tests.callers import ADMIN_KEY, ok
from tests.lessons import SHIPPED

each_lesson = pytest.mark.parametrize("path", SHIPPED.values(), ids=SHIPPED)


@each_lesson
def test_a_shipped_lesson_is_legal_play_and_can_be_completed(api, path):
    body = {"text": path.read_text(encoding="utf-8"), "listed": True}
    address = f"/lessons/{ok(api.call('post', '/lessons', ADMIN_KEY, json=body), 201)['id']}"
    chapters = ok(api.call("get", address))["chapters"]
    written = ok(api.call("get", f"{address}/draft", ADMIN_KEY))["script"]["chapters"]
    answered = 0
    for number, (chapter, source) in enumerate(zip(chapters, written, strict=True), start=1):
        entries = [frame["entry"] for frame in chapter["frames"][1:]]
        assert [entry for entry in entries if entry["verdict"] in ("illegal", "check")] == []
        for step, words in enumerate(source["steps"], start=1):

            def verdict(line, place={"chapter": number, "step": step}):  # noqa: B006
                return ok(api.call("post", f"{address}/tries", json=place | {"line": line}))

            if "answer" in words:
                assert words["hints"] and words["success"]
                assert verdict(words["answer"])["kind"] == "right"
                answered += 1
            for line in words.get("also", ()):
                assert verdict(line)["kind"] == "good", line
            for line in words.get("comments", ()):
                assert line.endswith("...") or verdict(line).get("comment"), line
    assert answered > 0


@each_lesson
def test_a_shipped_lesson_is_the_same_from_its_stored_facts_as_from_the_referee(app, path):
    def shown(staged):
        return re.sub(
            rb'"at":"[^"]+"', b"", msgspec.json.encode([staged.chapters, staged.cues], order="sorted")
        )

    lesson, _ = app.lessons.add(read_lesson(path.read_text(encoding="utf-8")), listed=False)
    rehearsals, refereed = app.lessons.store.rehearsals(lesson), Staged(lesson.script)
    assert rehearsals == refereed.rehearsals
    assert shown(Staged(lesson.script, rehearsals)) == shown(refereed)


def test_a_new_server_offers_every_shipped_lesson_until_its_operator_changes_or_withdraws_it(api):
    def shelf():
        return {one["id"]: one["title"] for one in ok(api.call("get", "/lessons"))["lessons"]}

    changed, withdrawn, kept = shelf()
    assert ok(api.call("get", f"/lessons/{kept}"))["chapters"]
    assert api.call("delete", f"/lessons/{withdrawn}").status_code == 403
    ok(api.call("delete", f"/lessons/{withdrawn}", ADMIN_KEY))
    draft = ok(api.call("get", f"/lessons/{changed}/draft", ADMIN_KEY))
    body = {"script": draft["script"] | {"title": "Ours"}, "version": draft["lesson"]["version"]}
    ok(api.call("put", f"/lessons/{changed}", ADMIN_KEY, json=body))
    assert list(shelf()) == [changed, kept] and shelf()[changed] == "Ours"
    assert api.call("get", f"/lessons/{withdrawn}").status_code == 404

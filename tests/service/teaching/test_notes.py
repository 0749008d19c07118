import json

import msgspec
import pytest

from tablescribe.replays.viewing.markdown import MAX_DEPTH, prose
from tests.callers import ok, problem
from tests.judged import FIRST_TRICK


@pytest.fixture
def record(api):
    record = api.high_card(referee="flag", chance="table")
    record.enter(FIRST_TRICK)
    return record


def annotate(record, by="owner", entry=3, **wording):
    return ok(record.post("/notes", by, entry=entry, **wording), 201)


def texts(record, by, query=""):
    return [note["text"] for note in record.get(f"/notes{query}", by)["notes"]]


def tree(markdown):
    return msgspec.to_builtins(prose(markdown))


def test_a_note_keeps_its_markdown_and_marks_outside_the_chain(record):
    annotate(record, text="A **bold** move", arrows=[["deck", "played"]], highlights=["played"])
    (note,) = record.get("/notes", "spectator")["notes"]
    assert note["prose"][0]["children"] == ["A ", {"tag": "strong", "children": ["bold"]}, " move"]
    assert (note["arrows"], note["highlights"]) == ([["deck", "played"]], ["played"])
    assert "bold" not in json.dumps(json.loads(record.export(query="?format=archive"))["record"]["events"])


def test_a_players_note_is_their_secret_until_the_record_closes(record):
    note = annotate(record, "north", text="I am bluffing")
    annotate(record, "north", text="Good luck", viewpoint="public")
    assert texts(record, "north") == ["I am bluffing", "Good luck"]
    for by in ("east", "spectator", "owner"):
        assert texts(record, by) == ["Good luck"]
        assert "bluffing" not in record.call("get", "/history", by).text + record.export(by)
    for by in ("east", "owner"):
        assert problem(record.call("delete", f"/notes/{note['id']}", by)) == (404, "note.unknown")
    assert problem(record.post("/notes", "east", entry=3, text="x", viewpoint="north")) == (
        403,
        "link.viewpoint",
    )
    ok(record.post("/close", "owner"))
    assert texts(record, "east") == ["I am bluffing", "Good luck"]
    assert texts(record, "east", "?as=east") == ["Good luck"]


def test_a_closed_record_takes_notes_and_still_verifies(record):
    ok(record.post("/close", "owner"))
    annotate(record, entry=0, text="The set-up")
    assert texts(record, "spectator") == ["The set-up"]
    assert ok(record.post("/verify", "owner"))["verified"]


def test_only_its_author_or_the_owner_changes_a_note(record):
    address = f"/notes/{annotate(record, 'north', text='First', viewpoint='public')['id']}"
    assert problem(record.call("put", address, "east", json={"text": "Mine"})) == (403, "note.not-yours")
    ok(record.call("put", address, "north", json={"text": "Second"}))
    assert texts(record, "east") == ["Second"]
    ok(record.call("delete", address, "owner"))
    assert texts(record, "north") == []


def test_a_note_stays_with_its_entry_through_corrections(record):
    annotate(record, text="About this card")
    ok(record.post("/corrections", "scribe", kind="insert", entry=3, text="note A pause."), 201)
    (note,) = record.get("/notes")["notes"]
    assert (note["entry"], note["frame"]) == (3, 4)
    assert record.get("/frames/4")["entry"]["id"] == 3


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ({"entry": 3, "text": " "}, (400, "note.empty")),
        ({"entry": 99, "text": "x"}, (404, "entry.unknown")),
        ({"entry": 3, "text": "\0"}, (400, "text.control")),
        ({"entry": 3, "text": "x" * 10_001}, (400, "request.invalid")),
    ],
)
def test_a_bad_note_is_refused_and_nothing_is_stored(record, body, expected):
    version = record.version
    assert problem(record.post("/notes", "owner", **body)) == expected
    assert record.version == version


def test_markdown_gives_no_html_no_image_and_only_web_links():
    (paragraph,) = tree("<script>x</script> ![pic](http://a.test/p) [b](/api) [c](https://a.test)")
    *words, link = paragraph["children"]
    assert "".join(words) == "<script>x</script> pic b "
    assert link == {"tag": "a", "children": ["c"], "href": "https://a.test"}
    assert "href" not in json.dumps(
        tree("[a](javascript:alert(1)) <javascript:alert(1)> [b](data:text/html,x)")
    )


def test_markdown_nested_without_end_stays_shallow():
    assert json.dumps(tree(f"{'*' * 4000}deep{'*' * 4000}")).count("children") <= MAX_DEPTH

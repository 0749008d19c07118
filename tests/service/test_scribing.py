from io import BytesIO
from pathlib import Path

import pytest
import segno

from tablescribe.replays.notation.spelling import MAX_FILE_BYTES
from tests.callers import ADMIN_KEY, ok, problem

LANCASTER = (Path(__file__).parents[2] / "service/examples/lancaster.game").read_text()
OPENING = LANCASTER.partition("# Round 1")[0]
HAMMER = "hammer-of-the-scots"


def preview(record, text, by="scribe", **more):
    return record.post("/entries/preview", by, text=text, **more)


def audit(api, **files):
    return api.call("post", "/audits", data={name: (BytesIO(data), name) for name, data in files.items()})


def test_a_preview_names_each_objection_by_line_and_stores_no_entry(api):
    record = api.create(text=OPENING)
    length = record.get()["length"]
    answer = ok(preview(record, "green county stafford 2\n\nblue county somerset 1"))
    [finding] = answer["findings"]
    assert (answer["judged"], finding["line"], finding["kind"]) == (2, 3, "illegal")
    assert finding["instead"]
    assert record.get()["length"] == length


def test_a_preview_refuses_what_a_write_would(api):
    record = api.create(text=OPENING)
    assert problem(preview(record, "green county narnia 2")) == (400, "word.unknown")
    assert problem(preview(record, "blue county york 2"))[0] == 422
    assert problem(preview(record, "green county york 2", version=1)) == (409, "write.stale")


@pytest.mark.parametrize(
    ("by", "text", "status"),
    [
        *((by, "check points green 0", 403) for by in ("spectator", "judge", "owner", "green")),
        ("blue", "green county york 2", 403),
        (None, "green county york 2", 401),
    ],
)
def test_only_a_scribe_or_the_seat_itself_may_preview(api, by, text, status):
    assert problem(preview(api.create(text=OPENING), text, by))[0] == status


@pytest.mark.parametrize("by", ["scribe", "north"])
def test_a_preview_judges_nothing_that_follows_a_server_roll(api, by):
    record = api.create(game="freeform", seats=[{"id": "north"}])
    record.enter("north put deck a b\nnorth zone deck face-down")
    guesses = [f"north draw deck hand 1\nnorth remove hand {face}" for face in "ab"]
    assert [ok(preview(record, guess, by)) for guess in guesses] == [{"judged": 1, "findings": []}] * 2


def test_a_seat_cannot_try_cards_to_learn_which_are_left(api):
    record = api.create(game=HAMMER, referee="flag", chance="table")
    record.enter("chance levy ? ? ? ?\nchance deal england herald 1 1 2 2")
    guess = "chance deal scotland herald 1 2 2 3"
    assert preview(record, guess).text != preview(record, guess.replace("herald", "truce")).text
    assert (
        preview(record, guess, "scotland").text
        == preview(record, guess.replace("herald", "truce"), "scotland").text
    )


def test_a_seat_cannot_preview_past_its_sealed_answer(api):
    answers = []
    for card in ("1", "3"):
        record = api.create(game=HAMMER, referee="flag", chance="table")
        record.enter("chance levy ? ? ? ?\nchance deal england ? ? ? ? ?\nchance deal scotland ? ? ? ? ?")
        record.enter(f"england play {card}")
        answers.append(ok(preview(record, "scotland play 2\nscotland done", "scotland")))
    assert answers == [{"judged": 1, "findings": []}] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_is_audited_however_it_was_saved(api, encoding):
    text = f"event: Café\r\nedition: box.toml\n{OPENING}green county a 1\n"
    answer = ok(audit(api, file=text.encode(encoding), edition="counties.a.minimum = 2".encode(encoding)))
    assert (answer["game"], answer["text"]) == ("lancaster", text)
    assert [(one["line"], one["kind"]) for one in answer["findings"]] == [(text.count("\n"), "illegal")]
    assert ok(api.call("get", "/records", ADMIN_KEY))["records"] == []


def test_what_is_no_game_file_gets_a_clear_answer(api):
    assert [one["kind"] for one in ok(audit(api, file=b""))["findings"]] == ["unreadable"]
    assert problem(audit(api, file=b"\x81\x8d")) == (400, "file.encoding")
    assert problem(audit(api, file=b"#" * (MAX_FILE_BYTES + 1))) == (413, "file.too-large")
    assert problem(audit(api)) == (400, "request.invalid")


def test_a_code_spells_the_callers_own_link_and_never_the_admin_key(api):
    record = api.high_card(listed=True)
    code = ok(record.post("/qr-code", "north"))
    assert code["url"].endswith(f"/records/{record.id}/play#token={record.tokens['north']}")
    assert [[*map(int, row)] for row in code["rows"]] == [
        *map(list, segno.make_qr(code["url"], error="m").matrix)
    ]
    for token in (ADMIN_KEY, None):
        assert problem(api.call("post", f"/records/{record.id}/qr-code", token)) == (403, "link.role")


def test_an_owner_issues_a_link_for_one_holder(api):
    record = api.high_card()
    assert [link["seat"] for link in ok(record.post("/links", "owner", holder="East"), 201)["links"]] == [
        "east"
    ]
    assert problem(record.post("/links", "owner", holder="west"))[0] == 400
    assert problem(record.post("/links", "east", holder="east")) == (403, "link.role")


def test_the_phrasebook_gives_each_form_and_its_words_to_those_with_a_link(api):
    record = api.create(text=OPENING)
    book = record.get("/phrasebook", "spectator")
    [county] = next(phrase for phrase in book["phrases"] if phrase["verb"] == "county")["forms"]
    assert [(slot["names"], slot["optional"]) for slot in county["args"]][1:] == [
        (["KNIGHT"], False),
        (["+N"], True),
    ]
    assert "stafford" in book["classes"]["COUNTY"]["spellings"]
    assert "+2" in book["classes"]["+N"]["words"]
    assert problem(record.call("get", "/phrasebook", None))[0] == 401


def test_a_seat_cannot_read_a_sealed_answer_from_the_error_of_a_batch_that_fails(api):
    refusals = []
    for card in ("1", "3"):
        record = api.create(game=HAMMER, referee="flag", chance="table")
        record.enter("chance levy ? ? ? ?\nchance deal england ? ? ? ? ?\nchance deal scotland ? ? ? ? ?")
        record.enter(f"england play {card}")
        refusals.append(record.post("/entries", "scotland", text="scotland play 2\nscotland play 2"))
    assert refusals[0].text == refusals[1].text
    assert problem(refusals[0]) == (409, "entries.past-reveal")
    record.enter("scotland play 2\nnote A note may follow.", "scotland")


@pytest.mark.parametrize("by", ["north", "scribe", "owner"])
def test_no_link_can_foresee_the_servers_draw_with_a_batch_that_fails(api, by):
    record = api.create(game="freeform", seats=[{"id": "north"}])
    record.enter("north put deck a b\nnorth zone deck face-down", "north")
    for face in "ab":
        guess = record.post("/entries", by, text=f"north draw deck hand 1\nnorth remove hand {face}")
        assert problem(guess) == (409, "entries.past-reveal")

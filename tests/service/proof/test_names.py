import json

import pytest

from tablescribe.replays.archive.receipts import read_receipts
from tests.archives import archive_of, archive_text, closed_game, verified
from tests.callers import ADMIN_KEY, OpenRecord, ok, problem


def with_players(api, north, east="Brian"):
    return api.create(
        game="high-card", seats=[{"id": "north", "player": north}, {"id": "east", "player": east}]
    )


def stored_texts(app):
    return sorted(text for (text,) in app.database.query("SELECT text FROM tablescribe_texts"))


def test_removing_a_person_leaves_the_record_whole_and_verifiable(api, app):
    record = closed_game(api, title="Ada Lovelace v Zoë")
    before, game = record.get("/proof"), record.export()
    ok(record.post("/remove-name", "north", seat="north"))
    assert stored_texts(app) == ["Zoë", "[removed] deals.", "[removed] v Zoë"]
    assert [seat["player"] for seat in record.get()["seats"]] == ["", "Zoë"]
    assert record.export() == game.replace("north Ada Lovelace", "north").replace(" Lovelace", "").replace(
        "Ada", "[removed]"
    )
    report = verified(
        archive_of(record), keys=[before["seal"]["key"]], receipts=read_receipts(json.dumps(before))
    )
    assert report.verified
    assert any("1 name removed and 2 texts redacted" in line for line in report.unproved)


def test_a_seats_earlier_names_go_too(api, app):
    record = with_players(api, "Augusta King")
    ok(record.call("patch", "", "owner", json={"players": {"north": "Ada"}}))
    ok(record.post("/remove-name", "owner", seat="north"))
    assert stored_texts(app) == ["Brian"]
    assert problem(record.post("/remove-name", "owner", seat="north")) == (404, "name.none")


@pytest.mark.parametrize(
    ("north", "east", "note", "left"),
    [
        ("Ada", "Brian", "ADA's turn; ada is from Canada.", "[removed]'s turn; [removed] is from Canada."),
        ("Will Hunt", "Brian", "Will will hunt Hunt down", "[removed] [removed] [removed] down"),
        ("Will Scarlet", "Brian", "Will says he will.", "[removed] says he will."),
        ("Ada", "Ada Byron", "Ada beat Ada Byron.", "[removed] beat Ada Byron."),
        ("Ann Smith", "Bob Smith", "Ann and Mr Smith", "[removed] and Mr Smith"),
        ("Zoë Müller", "Brian", "Zoe Muller, or Frau Muller", "[removed], or Frau [removed]"),
        ("René", "Rene", "René beat Rene.", "[removed] beat Rene."),
        ("山田", "Brian", "山田さんの番", "[removed]さんの番"),
        ("J. (R) *", "Brian", "Ask J. (R) * first", "Ask [removed] first"),
    ],
)
def test_mentions_go_and_other_words_stay(api, north, east, note, left):
    record = with_players(api, north, east)
    record.enter(f"note {note}")
    ok(record.post("/remove-name", "owner", seat="north"))
    assert record.get("/entries")["entries"][-1]["text"] == left


def test_a_text_redacted_twice_still_verifies_and_cannot_then_be_swapped(api):
    record = with_players(api, "Ada")
    record.enter("note Judge Carol warns Ada.")
    ok(record.post("/remove-name", "owner", name="carol"))
    ok(record.post("/remove-name", "owner", name="Ada"))
    text = archive_text(record)
    assert verified(json.loads(text)).verified
    assert (
        verified(json.loads(text.replace("Judge [removed] warns [removed].", "Judge"))).fault.kind
        == "changed"
    )


def test_a_name_can_be_removed_from_a_read_only_copy(elsewhere, other_app, sound_archive):
    copy = OpenRecord(elsewhere, ok(elsewhere.call("post", "/archives", ADMIN_KEY, data=sound_archive)))
    ok(copy.post("/remove-name", "owner", name="Ada Lovelace"))
    assert stored_texts(other_app) == ["Club night", "Zoë", "[removed] deals."]
    assert (
        "2 texts left out of this archive, with no event to say why." in verified(archive_of(copy)).unproved
    )


@pytest.mark.parametrize("body", [{}, {"name": " "}, {"seat": "north", "name": "Ada"}, {"seat": "west"}])
def test_a_removal_names_exactly_one_person(api, body):
    assert problem(with_players(api, "Ada").post("/remove-name", "owner", **body))[0] == 400


def test_a_name_goes_from_a_spectators_variation_too(api, app):
    record = with_players(api, "Ada")
    entry = record.enter("note Ada deals.")["entries"][-1]["id"]
    ok(record.post("/variations", "spectator", entry=entry), 201)
    ok(record.post("/remove-name", "north", seat="north"))
    assert stored_texts(app) == ["Brian", "[removed] deals.", "[removed] deals."]

import base64
import json
from contextlib import closing
from pathlib import Path

import pytest
from PIL import ExifTags, TiffTags

from tablescribe.service.api import create_app
from tablescribe.service.app import developing, photographing
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.archives import archive_of, verified
from tests.callers import ADMIN_KEY, Api, OpenRecord, ok, problem
from tests.operations.commands import succeed
from tests.pictures import PLACE, attach, from_a_phone, opened, picture, turned_with

HOLDERS = ("owner", "scribe", "judge", "north", "east", "spectator")


@pytest.fixture
def record(api):
    record = api.create(game="freeform", seats=[{"id": "north"}, {"id": "east"}], chance="table")
    record.enter("north score 1\neast score 2")
    return record


@pytest.fixture
def elsewhere(new_database):
    with closing(Tablescribe(Settings(new_database(), admin_key=ADMIN_KEY))) as app:
        yield Api(create_app(app).test_client())


def attached(record, by="scribe", data=None, query=""):
    return ok(attach(record, by, data, query), 201)


def fetch(record, photograph, by="scribe", query=""):
    return record.call("get", f"/photographs/{photograph['id']}{query}", by)


def seers(record, photograph):
    """Those who get the picture with no recorded look. They, and no others, find it listed."""
    fetching = {by for by in HOLDERS if fetch(record, photograph, by).status_code == 200}
    assert fetching == {by for by in HOLDERS if record.get("/photographs", by)["photographs"]}
    return fetching


def test_a_phones_picture_is_stored_upright_and_small_with_nothing_but_its_pixels(record):
    response = fetch(record, attached(record, data=from_a_phone()))
    stored = opened(response.data)
    assert (response.mimetype, stored.size) == ("image/jpeg", (1200, 1600))
    assert stored.getpixel((9, 9)) == pytest.approx((255, 0, 0), abs=3)
    assert PLACE.encode() not in response.data
    assert [name for name, _ in stored.applist] == ["APP0"]


@pytest.mark.parametrize(
    "make",
    [
        lambda: picture(size=(2000, 1500), exif=turned_with(ExifTags.Base.XResolution, TiffTags.ASCII, b"7")),
        lambda: picture(
            size=(2000, 1500), exif=turned_with(ExifTags.Base.ResolutionUnit, TiffTags.SIGNED_BYTE, b"\xff")
        ),
        lambda: from_a_phone(size=(9248, 6936)),
    ],
    ids=["a number as text", "a negative unit", "64 megapixels"],
)
def test_a_picture_as_other_phones_save_it_is_stored_upright_too(record, make):
    stored = opened(fetch(record, attached(record, data=make())).data)
    assert (stored.size, [name for name, _ in stored.applist]) == ((1200, 1600), ["APP0"])


@pytest.mark.parametrize(
    ("kind", "mode", "colour", "shown"),
    [
        ("PNG", "RGBA", (0, 0, 0, 0), (255, 255, 255)),
        ("PNG", "P", (0, 0, 255), (0, 0, 255)),
        ("PNG", "I;16", 128 * 256, (128, 128, 128)),
        ("WEBP", "RGB", "blue", (0, 0, 255)),
        ("JPEG", "CMYK", (255, 0, 255, 0), (0, 255, 0)),
        ("JPEG", "L", 90, (90, 90, 90)),
    ],
)
def test_other_kinds_of_picture_become_a_jpeg(record, kind, mode, colour, shown):
    stored = opened(fetch(record, attached(record, data=picture(colour, kind=kind, mode=mode))).data)
    assert (stored.format, stored.getpixel((9, 9))) == ("JPEG", pytest.approx(shown, abs=4))


@pytest.mark.parametrize(
    ("make", "refusal", "cause"),
    [
        (lambda: b"<svg onload='alert(1)'/>", (400, "photograph.unreadable"), "JPEG, PNG or WebP"),
        (lambda: picture(size=(900, 900))[:2000], (400, "photograph.unreadable"), "whole"),
        (lambda: picture(kind="GIF"), (400, "photograph.unreadable"), "JPEG, PNG or WebP"),
        (lambda: picture(0, (8100, 8100), "PNG", "1"), (413, "photograph.too-many-pixels"), "65 million"),
        (lambda: picture(0, (14000, 14000), "PNG", "1"), (413, "photograph.too-many-pixels"), "65 million"),
        (lambda: picture().ljust(developing.MAX_UPLOAD_BYTES + 1), (413, "photograph.too-large"), "20 MB"),
    ],
)
def test_what_is_no_picture_or_too_large_is_refused_and_stores_nothing(record, make, refusal, cause):
    version = record.version
    response = attach(record, "north", make())
    assert problem(response) == refusal
    assert cause in response.json["detail"]
    assert record.version == version


def test_a_full_record_takes_another_photograph_once_one_is_removed(record, monkeypatch):
    monkeypatch.setattr(photographing, "MAX_BYTES_IN_A_RECORD", 1000)
    first = attached(record)
    assert problem(attach(record, "scribe")) == (413, "photographs.full")
    ok(record.call("delete", f"/photographs/{first['id']}", "scribe"))
    attached(record)


@pytest.mark.parametrize(
    ("by", "query", "expected"),
    [
        ("north", "", {"north", "scribe"}),
        ("scribe", "", {"scribe"}),
        ("owner", "", {"scribe"}),
        ("scribe", "viewpoint=east", {"east", "scribe"}),
        ("north", "viewpoint=public", set(HOLDERS)),
    ],
)
def test_a_photograph_is_secret_unless_it_is_made_public_or_the_record_is_closed(record, by, query, expected):
    photograph = attached(record, by, query=query)
    assert seers(record, photograph) == expected
    ok(record.post("/close", "owner"))
    assert seers(record, photograph) == set(HOLDERS)


def test_a_seat_cannot_take_anothers_viewpoint_and_a_judges_look_is_recorded(record):
    photograph = attached(record, "north")
    assert problem(attach(record, "east", query="viewpoint=north")) == (403, "link.viewpoint")
    assert problem(fetch(record, photograph, "east", "?as=north")) == (403, "link.viewpoint")
    assert fetch(record, photograph, "judge", "?as=all").status_code == 200
    last = record.get("/history", "east")["happenings"][-1]
    assert (last["kind"], last["by"].partition(".")[0]) == ("secrets-seen", "judge")


def test_a_photograph_follows_its_entry_and_makes_no_write_stale(record):
    version = record.version
    taken = [attached(record, query=query) for query in ("", "entry=1", "entry=0")]
    assert [one["entry"] for one in taken] == [2, 1, 0]
    assert problem(attach(record, "scribe", query="entry=9")) == (404, "entry.unknown")
    ok(record.post("/entries", "north", text="north score 3", version=version), 201)
    ok(record.post("/corrections", "scribe", kind="remove", entry=1), 201)
    assert [one["frame"] for one in record.get("/photographs", "scribe")["photographs"]] == [1, None, 0]


def test_a_repeated_upload_is_stored_once(record):
    first, again = (ok(attach(record, "north", **{"Idempotency-Key": "one"}), 201) for _ in range(2))
    assert first == again
    assert len(record.get("/photographs", "north")["photographs"]) == 1


def test_only_its_author_adds_a_photograph_to_a_statement(record):
    claim = ok(record.post("/disputes", "north", entry=2, claim="It was one."), 201)["dispute"]["remarks"][0]
    query = f"statement={claim['version']}"
    assert problem(attach(record, "east", query=query)) == (403, "photograph.not-yours")
    assert problem(attach(record, "north", query="statement=1")) == (404, "statement.unknown")
    photograph = attached(record, "north", query=query)
    assert (photograph["dispute"], photograph["statement"], photograph["frame"]) == (
        1,
        claim["version"],
        None,
    )


@pytest.mark.parametrize("by", ["north", "owner"])
def test_a_photograph_is_erased_from_a_closed_record_which_still_verifies(app, record, by):
    photograph = attached(record, "north", from_a_phone(size=(90, 60)))
    jpeg, path = fetch(record, photograph).data, f"/photographs/{photograph['id']}"
    assert problem(record.call("delete", path, "east")) == (404, "photograph.unknown")
    ok(record.post("/close", "owner"))
    assert problem(record.call("delete", path, "east")) == (403, "photograph.not-yours")

    ok(record.call("delete", path, by))

    assert seers(record, photograph) == set()
    assert app.database.query("SELECT * FROM tablescribe_pictures") == []
    archive = archive_of(record)
    assert archive["record"]["pictures"] == {photograph["commitment"]: None}
    assert "The record tells of 1 photograph removed." in verified(archive).unproved
    app.close()
    if (url := app.settings.database_url).startswith("sqlite"):
        assert jpeg not in Path(url.removeprefix("sqlite:///")).read_bytes()


def test_an_archive_carries_its_photographs_to_a_copy_from_which_they_can_be_removed(record, elsewhere):
    assert archive_of(record)["version"] == 1
    photograph = attached(record)
    archive = archive_of(record)
    assert archive["version"] == 2
    assert "1 photograph matched what the chain committed to." in verified(archive).proved

    copy = OpenRecord(elsewhere, ok(elsewhere.call("post", "/archives", ADMIN_KEY, data=json.dumps(archive))))

    assert fetch(copy, photograph).data == fetch(record, photograph).data
    assert seers(copy, photograph) == {"scribe"}
    assert archive_of(copy) == archive
    assert problem(attach(copy, "scribe")) == (409, "record.read-only")
    ok(copy.call("delete", f"/photographs/{photograph['id']}", "owner"))
    assert (
        "1 photograph left out of this archive, with no event to say why."
        in verified(archive_of(copy)).unproved
    )


def test_a_picture_that_is_swapped_dropped_added_or_put_back_fails_verification(record):
    photograph = attached(record)
    archive, key = archive_of(record), photograph["commitment"]
    genuine = archive["record"]["pictures"][key]
    ok(record.call("delete", f"/photographs/{photograph['id']}", "owner"))

    def fault(archive, pictures):
        return verified({**archive, "record": {**archive["record"], "pictures": pictures}}).fault.kind

    assert fault(archive, {key: {**genuine, "jpeg": base64.b64encode(picture("blue")).decode()}}) == "changed"
    assert fault(archive, {}) == "dropped"
    assert fault(archive, {key: genuine, "0" * 64: genuine}) == "added"
    assert fault(archive_of(record), {key: genuine}) == "added"


def test_a_backup_keeps_photographs(record, database_url, new_database, tmp_path):
    photograph, restored = attached(record), new_database()
    succeed(database_url, "backup", tmp_path / "backup")
    succeed(restored, "restore", tmp_path / "backup")
    with closing(Tablescribe(Settings(restored))) as app:
        again = OpenRecord(Api(create_app(app).test_client()), record.created)
        assert fetch(again, photograph).data == fetch(record, photograph).data

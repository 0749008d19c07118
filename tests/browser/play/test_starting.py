import re
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.pages import INSECURE_HOST, assert_accessible
from tests.callers import ADMIN_KEY, ok

RECORDS = Path(__file__).parents[2] / "records"
DROP = """(files) => {
  const dataTransfer = new DataTransfer();
  for (const [name, bytes] of files) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def drop(page, files):
    page.evaluate(DROP, [[name, list(data)] for name, data in files.items()])


def stored(page, room):
    expect(page.get_by_role("heading", name="Hand out the links")).to_be_visible()
    return ok(room.api.call("get", re.search(r"/records/[^/]+", page.url)[0], ADMIN_KEY))


def test_a_record_is_started_with_an_edition_and_the_key_and_a_player_joins_by_its_code(phone, room):
    page, addresses = phone("/new"), []
    page.on("request", lambda request: addresses.append(request.url))
    page.get_by_label("Lancaster").tap()
    page.get_by_role("button", name="Add a player").tap()
    for index, name in enumerate(("Ada", "Brian", "Zoë")):
        page.get_by_label("Player", exact=True).nth(index).fill(name)
    page.get_by_text("Title, event and edition").tap()
    edition = {
        "name": "box.toml",
        "mimeType": "text/plain",
        "buffer": "counties.a.minimum = 2".encode("utf-16"),
    }
    page.get_by_label("Edition", exact=True).set_input_files(edition)
    assert_accessible(page)
    page.get_by_role("button", name="Start the record").tap()
    for key in ("wrong", ADMIN_KEY):
        page.get_by_label("Admin key").fill(key)
        page.get_by_role("button", name="Go on").tap()
        if key == "wrong":
            expect(page.get_by_text("That is not the key.")).to_be_visible()

    record = stored(page, room)
    assert [seat["player"] for seat in record["seats"]] == ["Ada", "Brian", "Zoë"]
    assert (record["referee"], record["edition"]["counties"]["a"]["minimum"]) == ("flag", 2)
    page.locator('[data-holder="blue"]').get_by_role("button", name="Share").tap()
    expect(page.get_by_role("img", name="QR code")).to_be_visible()
    assert_accessible(page)
    link = page.get_by_role("dialog").get_by_role("textbox").input_value()
    assert INSECURE_HOST in link
    assert not [address for address in addresses if link.partition("#token=")[2] in address]
    blue = phone(link)
    expect(blue.locator(".dock-prompt")).to_contain_text("laws")

    page.get_by_role("button", name="Close").tap()
    page.locator('[data-holder="blue"] summary').tap()
    page.get_by_role("button", name=re.compile("Revoke blue")).tap()
    page.get_by_role("button", name="Revoke", exact=True).tap()
    expect(page.locator('[data-holder="blue"] summary')).to_have_text("No valid link")
    blue.reload()
    expect(blue.get_by_role("heading", name="This needs a link")).to_be_visible()


def test_an_owner_plays_by_a_seats_link_and_can_still_get_back_to_sharing(phone, room):
    record = room.api.create(game="hammer-of-the-scots")
    page = phone(record, "owner")
    assert_accessible(page)
    page.get_by_role("button", name="Scotland").tap()
    expect(page.locator(".dock [data-says]").first).to_be_visible()
    page.get_by_role("link", name="Links").tap()
    expect(page.locator('[data-holder="scotland"] summary')).to_have_text("3 valid links")
    page.locator('[data-holder="scotland"] summary').tap()
    page.get_by_role("button", name="Issue another").tap()
    issued = page.get_by_role("dialog").get_by_role("textbox").input_value()
    expect(phone(issued).get_by_text("Scotland\u2019s link")).to_be_visible()
    # Each browser that takes the seat holds it by a link of its own.
    expect(page.locator('[data-holder="scotland"] summary')).to_have_text("5 valid links")


def test_a_dropped_file_shows_its_audit_line_by_line_before_it_is_stored(phone, room):
    text = (RECORDS / "lancaster/legal/3p-02.game").read_text().partition("# Round 1")[0]
    seat = re.search(r"chance start (\w+)", text)[1]
    text = f"edition: box.toml\nevent: Café\n{text}{seat} county a 1\n"
    page = phone(f"/new#key={ADMIN_KEY}")
    drop(page, {"night.game": text.encode("cp1252")})
    expect(page.locator('[data-line="1"]')).to_contain_text("edition file")
    expect(page.get_by_role("button", name="Store this record")).to_have_count(0)

    drop(page, {"box.toml": "counties.a.minimum = 2".encode("utf-16")})
    found = page.locator(f'.is-found[data-line="{text.count(chr(10))}"]')
    expect(found).to_contain_text(f"{seat} county a 1")
    expect(found).to_contain_text("Rule L3.")
    assert_accessible(page)

    drop(page, {"night (1).game": text.replace("county a 1", "county a 2").encode("cp1252")})
    expect(page.get_by_role("heading", name="night (1).game")).to_be_visible()
    page.get_by_role("button", name="Store this record").tap()
    record = stored(page, room)
    assert (record["event"], record["edition"]["counties"]["a"]["minimum"]) == ("Café", 2)


def test_a_dropped_archive_is_verified_and_stored(phone, room, server):
    record = server.api.create(game="freeform", seats=[{"id": "north"}], title="From afar")
    archive = record.export("owner", "?format=archive").encode()
    page = phone(f"/new#key={ADMIN_KEY}")
    for data, expected in (
        (archive.replace(b"From afar", b"From near"), ".notice.bad"),
        (archive, ".holder"),
    ):
        drop(page, {"game.json": data})
        page.get_by_role("button", name="Verify and store").tap()
        expect(page.locator(expected).first).to_be_visible()
    assert stored(page, room)["title"] == "From afar"


def test_a_new_lesson_asks_for_the_key_too(phone):
    page = phone("/lessons")
    page.get_by_role("button", name="New lesson").tap()
    page.get_by_label("Title").fill("Openings")
    page.get_by_role("button", name="Create").tap()
    page.get_by_label("Admin key").fill(ADMIN_KEY)
    page.get_by_role("button", name="Go on").tap()
    expect(page.get_by_role("heading", name="Openings")).to_be_visible()

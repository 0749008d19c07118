"""A club's spreadsheet, brought in on a phone."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import PHONE, assert_accessible, expect_step, press, visit
from tests.callers import ADMIN_KEY

SHEET = """Datum;Spiel;Ярослав Орлов;Ярослав
03.04.2024;<b>Wyrm</b>;41,5;41
05.04.2024;<b>Wyrm</b>;10;20
bald;<b>Wyrm</b>;1;2
"""
FINISHED = b"game: freeform\nname: Twice Told\nseat: a Ines\nseat: b Otto\n\na result a\n"


@pytest.fixture
def phone(new_page):
    page = new_page(viewport=PHONE, has_touch=True, is_mobile=True)
    return visit(page, f"/new#key={ADMIN_KEY}")


def choose(page, name, data):
    page.locator(".drop-zone input").set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_a_spreadsheet_is_mapped_previewed_imported_merged_and_withdrawn(phone):
    report = phone.locator("section.file-report")
    choose(phone, "verein.csv", SHEET.encode("cp1251"))
    expect(report).to_contain_text("No column names the game")
    phone.get_by_label("Its encoding").select_option("cp1251")
    expect(report).to_contain_text("Ярослав Орлов")
    phone.get_by_label("Spiel").select_option("game")
    expect(report).to_contain_text("3 plays")
    phone.get_by_label("Datum").select_option("date")
    phone.get_by_label("Its dates").select_option("dmy")
    expect(report).to_contain_text("2 new")
    expect(report).to_contain_text("Row 4: 'bald' is not a date")
    expect(report).to_contain_text("Ярослав: like Ярослав Орлов")
    expect(report).to_contain_text("<b>Wyrm</b>")
    assert_accessible(phone)

    phone.context.set_offline(True)
    press(phone, "Import 2 plays")
    expect(report).to_contain_text("nothing is stored twice")
    phone.context.set_offline(False)
    phone.get_by_role("button", name="Import 2 plays").dblclick()
    expect(report).to_contain_text("2 imported")

    phone.get_by_role("link", name="Merge names").tap()
    press(phone, "Merge into Ярослав Орлов")
    assert_accessible(phone)
    press(phone, "Merge")
    expect(phone.get_by_role("button", name="Merge into Ярослав")).to_have_count(0)
    with phone.expect_download() as download:
        press(phone, "Results CSV")
    assert '"<b>Wyrm</b>","2024-04-03","Ярослав Орлов",41.5,1' in download.value.path().read_text("utf-8")

    visit(phone, "/new").get_by_text("Earlier imports").tap()
    row = phone.locator(".row", has_text="verein.csv")
    row.get_by_role("button").tap()
    press(phone, "Withdraw")
    expect(row).to_contain_text("2 records · withdrawn")


def test_the_page_asks_before_it_stores_a_finished_game_twice(phone, server):
    server.api.create(text=FINISHED.decode())
    choose(phone, "again.game", FINISHED)
    press(phone, "Store this record")
    press(phone, "Cancel")
    expect(phone.locator("section.file-report")).to_contain_text("Nothing was stored")
    press(phone, "Store this record")
    press(phone, "Store it again")
    phone.wait_for_url("**/links")


def test_another_programs_record_opens_at_the_start_of_its_replay(phone):
    choose(phone, "a.sgf", b"(;SZ[9]PB[Ines]PW[Otto]RE[B+2];B[cc];W[gg])")
    press(phone, "Import 1 play")
    expect_step(phone, 0)

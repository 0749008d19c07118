import json

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect

from tablescribe.service.cli import main
from tests.browser.pages import PHONE, assert_accessible, press, visit


@pytest.fixture
def record(server):
    seats = [{"id": "red", "player": "Ada <b>Lovelace</b>"}, {"id": "blue", "player": "Brian"}]
    return server.api.create(game="lancaster", title="Club night", seats=seats, await_seats=True)


def proof_page(page, record, by):
    return visit(page, record.page(by).replace("#", "/proof#"))


def saved(page, button):
    with page.expect_download() as download:
        press(page, button)
    return download.value.path()


def test_a_player_mixes_signs_off_and_takes_home_proof_that_verifies(new_page, record):
    player = proof_page(new_page(viewport=PHONE), record, "red")
    owner = proof_page(new_page(), record, "owner")
    expect(player.get_by_role("button", name="Download the archive")).to_have_count(0)
    assert_accessible(player)
    press(player, "Mix it in")
    expect(owner.get_by_text("Randomness mixed in")).to_have_count(1)
    press(owner, "Start without them")
    expect(player.get_by_text("Seed committed")).to_be_visible()

    record.enter("set winner red", "judge")
    press(player, "Sign off")
    expect(owner.get_by_text("1 of 2")).to_be_visible()
    press(owner, "Close the record")
    press(owner, "Close and seal")
    expect(player.get_by_text("Seed opened")).to_be_visible()
    press(player, "Verify now")
    expect(player.get_by_text("No fault was found.")).to_be_visible()
    assert_accessible(player)

    archive, receipts = saved(player, "Download the archive"), saved(player, "Save my receipts")
    result = CliRunner().invoke(main, ["verify", str(archive), "--receipt", str(receipts)])
    assert result.exit_code == 0, result.output
    assert f"{len(json.loads(receipts.read_text()))} receipts matched" in result.output
    assert "sign-off of its result by red" in result.output

    press(owner, "Reopen")
    owner.get_by_role("dialog").get_by_role("button", name="Reopen").click()
    expect(player.get_by_role("button", name="Mix it in")).to_be_visible()


def test_a_receipt_that_the_record_does_not_bear_out_is_shown(page, record):
    proof_page(page, record, "judge")
    page.evaluate(
        'id => localStorage.setItem(`tablescribe.receipts.${id}`, `{"1": "${\'0\'.repeat(64)}"}`)', record.id
    )
    press(page, "Verify now")
    expect(page.get_by_text("The receipt for event 1 does not match")).to_be_visible()


def test_a_seat_removes_its_own_name_only(page, record):
    names = proof_page(page, record, "red").get_by_role("region", name="Names")
    expect(names).to_contain_text("Ada <b>Lovelace</b>")
    press(page, "Remove name")
    expect(page.get_by_role("dialog")).to_contain_text("id, “red”, is in the chain and stays")
    press(page, "Remove for good")
    expect(names).to_have_count(0)
    expect(page.get_by_role("region", name="Dice")).not_to_contain_text("Ada")
    assert [seat["player"] for seat in record.get()["seats"]] == ["", "Brian"]

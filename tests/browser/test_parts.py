"""The parts of a replay, used as other pages use them."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import assert_accessible, expect_step, skirmish, visit

BUILD = """async ([record, frames]) => {
    const { Replay } = await import("/static/replay/replay.js");
    const { inlineSource } = await import("/static/replay/sources.js");
    const { loadBoard } = await import("/static/replay/boards.js");
    const source = inlineSource({ all: frames });
    window.replay = new Replay({ record, board: await loadBoard(record.game), source, viewpoints: ["all"] });
    document.querySelector("main").replaceChildren(document.querySelector("h1"), replay.element);
    await replay.open("all", { at: 6 });
}"""


@pytest.fixture
def offline(page, server):
    record = skirmish(server)
    visit(page, "/").evaluate(BUILD, [record.get(), record.get("/frames", by="scribe")["frames"]])
    page.context.set_offline(True)
    return page


def test_a_replay_plays_from_inline_frames(offline):
    offline.keyboard.press("End")
    expect_step(offline, 15)
    expect(offline.locator('[data-counter="gold north"]')).to_contain_text("4")


def test_overlays_mark_the_zones_that_the_board_draws(offline):
    offline.evaluate("""() => {
        const marks = [{ from: "camp", to: "north-hand" }, { zone: "ford" }];
        marks.push({ zone: "moon" }, { from: "moon", to: "camp" });
        replay.boardView.overlays.push(() => marks.map((mark) => ({ ...mark, colour: "green" })));
        replay.boardView.redraw();
    }""")
    marks = offline.locator('.board-mark[data-colour="green"]')
    expect(marks).to_have_count(2)
    ford = offline.locator('[data-zone="ford"] > [data-outline]').bounding_box()
    assert marks.last.bounding_box() == pytest.approx(ford, abs=6)


def test_offered_things_are_tapped_or_pressed_with_their_words_and_zone(offline):
    offline.evaluate("""() => {
        window.taps = [];
        const accepts = ({ words }) => words.includes("scout") || words.includes("camp");
        replay.boardView.offer(accepts, ({ words, zone }) => taps.push([words, zone]));
    }""")
    offline.get_by_role("button", name="Scout", exact=True).click()
    offline.locator('[data-words="dagger"]').click()
    offline.get_by_role("button", name="Camp", exact=True).press("Space")
    assert offline.evaluate("taps") == [[["scout"], "ford"], [["camp"], "camp"]]
    expect_step(offline, 6)
    assert_accessible(offline)

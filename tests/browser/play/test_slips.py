"""Taps as they happen at a table: twice, on the other hand, with no signal, across a reload."""

import pytest
from playwright.sync_api import expect

from tablescribe.domain.table.actions import Action
from tests.browser.pages import assert_accessible, visit
from tests.browser.play.tapping import TOUCH, Finger
from tests.browser.play.test_offline import TABLE, lines_of
from tests.browser.play.test_playing import EXAMPLES

DEALT = """game: hammer-of-the-scots
seat: england
seat: scotland
chance levy ? ? ? ?
chance deal england 1 2 2 3 pillage
chance deal scotland 1 2 3 3 herald
"""
MOVING = f"{DEALT}england play 1\nscotland play 3\n"


def at(phone, room, text):
    record = room.api.create(text=text)
    finger = Finger(phone(record), record)
    finger.ready()
    return finger


def written(finger):
    finger.ready()
    return lines_of(finger.record)[3:]


def card(finger, zone, face):
    return finger.page.locator(f'[data-in="{zone}"][data-words="{face}"]')


def test_a_tap_on_a_card_plays_it_for_the_side_that_holds_it(phone, room):
    finger = at(phone, room, DEALT)
    finger.tap(card(finger, "scotland-hand", 3))
    expect(finger.dock).to_contain_text("Scotland has chosen")
    finger.ready()
    expect(finger.page.locator('[data-side="scotland"] .is-offered')).to_have_count(0)
    finger.tap(card(finger, "england-hand", 1))
    expect(finger.dock).to_contain_text("Scotland moves")
    assert written(finger) == ["scotland play 3", "england play 1"]


def test_a_second_tap_does_not_fall_through_a_dialog_that_the_first_closed(phone, room):
    finger = at(phone, room, DEALT)
    key = finger.dock.get_by_role("button", name="Play 2").bounding_box()
    finger.press("More")
    finger.page.context.new_cdp_session(finger.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    finger.tap(finger.page.get_by_role("button", name="Close"))
    expect(finger.page.locator("dialog")).to_have_count(0)
    finger.page.touchscreen.tap(key["x"] + 20, key["y"] + 20)
    finger.make(Action("england", "play", ("1",)))
    assert written(finger) == ["england play 1"]


@pytest.mark.parametrize(("text", "label"), [(MOVING, "Done"), (DEALT, "Play 2")])
@pytest.mark.parametrize("gap", [80, 250])
def test_a_double_tap_makes_one_entry(phone, room, text, label, gap):
    finger = at(phone, room, text)
    before = written(finger)
    # The page's clock is stopped and moved by hand, so that a busy machine cannot stretch the gap.
    clock = finger.page.context.new_cdp_session(finger.page)
    clock.send("Animation.setPlaybackRate", {"playbackRate": 0})
    with finger.page.expect_response("**/entries"):
        finger.press(label)
    finger.ready()
    finger.page.evaluate(
        "(gap) => document.getAnimations().forEach((one) => one.onfinish && (one.currentTime = gap))", gap
    )
    again = finger.dock.get_by_role("button", name=label, exact=True).bounding_box()
    for point in (finger.last_point, (again["x"] + 20, again["y"] + 20)):
        finger.page.touchscreen.tap(*point)
    expect(finger.page.locator(".so-far, .outbox")).to_have_count(0)
    assert finger.dock.get_attribute("data-state") == "asking"
    assert len(written(finger)) == len(before) + 1


def test_a_button_names_a_blocks_goal_and_its_way_and_the_half_made_move_survives_a_reload(phone, room):
    finger = at(phone, room, MOVING)
    expect(finger.page.locator('.noble.is-offered, [data-holder="england"].is-offered')).to_have_count(0)
    finger.tap(finger.page.locator('.block[data-words^="fraser"]'))
    finger.page.reload()
    finger.ready()
    expect(finger.page.locator(".so-far")).to_contain_text("Fraser")
    finger.tap(finger.page.locator('[data-zone="buchan"]'))
    finger.press("Move Fraser from Moray to Buchan by way of Strathspey")
    expect(finger.page.locator(".last-word")).to_contain_text("to Buchan by way of Strathspey")


def test_one_tap_undoes_the_last_entry_even_if_it_was_a_deal(phone, room):
    finger = at(phone, room, DEALT)
    finger.make(Action("england", "play", ("2",)))
    for last, left in (("England plays a 2", 3), ("Scotland", 2)):
        finger.ready()
        expect(finger.page.locator(".last-word")).to_contain_text(last)
        with finger.page.expect_response(lambda response: response.status == 201):
            finger.press("Undo")
        assert len(lines_of(finger.record)) == left


def test_a_player_is_offered_undo_only_for_their_own_entry(phone, room):
    record = room.api.create(**TABLE)
    finger = Finger(phone(record, "north"), record, "north")
    finger.make(Action("north", "score", ("1",)))
    expect(finger.dock.get_by_role("button", name="Undo")).to_be_visible()
    record.enter("east score 2", "east")
    expect(finger.page.locator(".last-word")).to_have_text("East scores 2.")
    expect(finger.dock.get_by_role("button", name="Undo")).to_have_count(0)


def test_the_chosen_seat_and_a_half_made_entry_outlast_a_lost_signal(phone, room):
    record = room.api.create(**TABLE)
    finger = Finger(page := phone(record), record)
    finger.ready()
    finger.tap(page.locator('.board [data-words="east"]'))
    page.context.set_offline(True)
    for label in ("Score…", "Score 1", "Score amount", "8", "Score amount", "5", "Undo", "Gain"):
        finger.press(label)
    page.get_by_label("Counter").fill("wool")
    finger.press("Add")
    page.context.set_offline(False)
    expect(page.locator(".last-word")).to_have_text("East scores 8.")
    finger.ready()
    finger.press("4")
    expect(page.locator(".last-word")).to_have_text("East gains 4 wool.")
    assert lines_of(record) == ["east score 1", "east score 8", "east gain wool 4"]

    page.reload()
    finger.ready()
    finger.press("Score…")
    page.get_by_label("Amount").fill("-12")
    finger.press("Add")
    expect(page.locator(".last-word")).to_have_text("East loses 12.")


def test_with_no_signal_the_dice_keys_run_from_one_to_six(phone, room):
    finger = at(phone, room, MOVING)
    finger.page.context.set_offline(True)
    for label in ("Done", "Fire", "Wallace"):
        finger.press(label)
    faces = finger.dock.locator(".dice-pad [data-word]").evaluate_all(
        "(keys) => keys.map((key) => key.dataset.word)"
    )
    assert faces == list("123456")


def test_a_block_that_is_drawn_is_no_longer_on_offer(phone, room):
    finger = at(phone, room, DEALT.partition("chance")[0])
    finger.press("York Knights")
    expect(finger.dock.get_by_role("button", name="York Knights")).to_be_disabled()
    expect(finger.dock).to_contain_text("1 of 4 so far")


@pytest.mark.parametrize(
    ("thing", "label"), [('[data-in="blue-hand"]', "Tower"), ('[data-zone="blue-deck"]', "End turn")]
)
def test_a_card_or_a_deck_that_is_tapped_after_the_action_only_brings_up_a_button(phone, room, thing, label):
    text = (EXAMPLES / "ortus-regni.game").read_text()
    finger = at(phone, room, text[: text.index("\n", text.index("blue cathedral"))])
    before = written(finger)
    finger.tap(finger.page.locator(f"{thing}.is-offered"))
    expect(finger.dock.locator(".keys > .primary")).to_contain_text(label)
    assert written(finger) == before


def test_a_deck_is_built_with_counts_on_a_small_screen_and_stored_only_after_a_look(new_page, server):
    record = server.api.create(game="ortus-regni", seats=[{"id": "blue"}, {"id": "red"}])
    page = new_page(**TOUCH | {"viewport": {"width": 320, "height": 568}})
    finger = Finger(visit(page, f"/records/{record.id}/play#token={record.tokens['blue']}"), record, "blue")
    finger.ready()
    finger.press("Deck…")
    layout = (
        "(keys) => keys.map((key) => [key.dataset.word, key.offsetLeft, key.offsetTop - keys[0].offsetTop])"
    )
    places = page.locator("[data-word]").evaluate_all(layout)
    for face in ["castle", "land", "vassal", "monk"] * 5 + ["castle", "land", "vassal"]:
        finger.tap(page.locator(f'[data-word="{face}"]'))
    page.reload()
    finger.ready()
    expect(finger.dock).to_contain_text("23 of 24")
    expect(finger.dock.get_by_role("button", name="Finish")).to_be_disabled()
    assert page.locator("[data-word]").evaluate_all(layout) == places
    page.evaluate("scrollTo(0, 0)")
    expect(finger.dock).to_be_in_viewport(ratio=0.99)
    assert_accessible(page)
    for label in ("Monk", "6 Land: one fewer", "Prince"):
        finger.press(label)
    assert lines_of(record) == []
    with page.expect_response("**/entries"):
        finger.press("Finish")
    assert sorted(lines_of(record)[0].split()[2:]) == sorted(
        ["castle", "vassal", "monk"] * 6 + ["land"] * 5 + ["prince"]
    )


def test_a_tap_on_an_enemy_block_means_its_area_and_the_battle_opens_in_view(phone, room):
    finger = at(phone, room, MOVING)
    for name in ("wallace", "northumber-infantry"):
        block = finger.page.locator(f'.block[data-words^="{name}"]')
        block.evaluate("(block) => scrollBy(0, block.getBoundingClientRect().y - 150)")
        block.tap()
    expect(finger.page.locator(".last-word")).to_contain_text("Wallace from Fife to Mentieth")
    for side in ("scotland", "england"):
        finger.make(Action(side, "done"))
    finger.ready()
    finger.page.evaluate("scrollTo(0, 900)")
    expect(finger.page.locator(".year")).not_to_be_in_viewport()
    finger.press("Battle in Mentieth")
    expect(finger.page.locator(".battle-name")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("lines", "lit", "unlit"),
    [
        ("england play 2\nscotland play herald", '[data-words^="mar "]', '[data-zone="mar"]'),
        (
            "england play 1\nscotland play 2\nscotland move grant strathspey badenoch mar\n"
            "scotland done\nengland done",
            '[data-zone="mar"]',
            '[data-words^="mar "]',
        ),
    ],
    ids=["herald", "battle"],
)
def test_a_noble_who_is_abroad_and_his_home_do_not_stand_for_each_other(phone, room, lines, lit, unlit):
    page = at(phone, room, f"{DEALT}set angus angus mar\nset mar york-knights\nset badenoch\n{lines}").page
    expect(page.locator(f"{lit}.is-offered")).to_have_count(1)
    expect(page.locator(f"{unlit}.is-offered")).to_have_count(0)

from itertools import takewhile
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.replays.audit import decided_lines
from tablescribe.replays.notation.reader import read_game
from tests.browser.pages import assert_accessible
from tests.browser.play.tapping import Finger

RECORDS = Path(__file__).parents[2] / "records"
AT_A_TABLE = {"referee": "flag", "chance": "table"}
USUAL_TAPS = 3


def actions_until(file, chapter):
    """Every decision and draw of a file, with its declinings spelt out, before a chapter begins."""
    before = takewhile(
        lambda line: not (line[1].chapter and chapter in line[1].chapter[0]), decided_lines(file)
    )
    return [decided.entry.action for _, _, decided in before if decided.entry.action.seat != SCRIBE]


@pytest.mark.parametrize(
    ("name", "chapter"),
    [
        ("hammer-of-the-scots/legal/braveheart-05.game", "1298"),
        ("lancaster/legal/3p-02.game", "Round 2"),
        ("ortus-regni/blind/winchester-4p-01.game", "Round 3"),
    ],
)
def test_a_whole_round_is_recorded_by_taps_and_a_usual_move_takes_three_at_most(phone, room, name, chapter):
    file = read_game((RECORDS / name).read_text())
    setup = file.referee.setup
    seats = [{"id": seat} for seat in setup.seats]
    record = room.api.create(game=setup.game, seats=seats, options=setup.options, **AT_A_TABLE)
    finger = Finger(phone(record), record)

    made = [(action, finger.make(action)) for action in actions_until(file, chapter)]

    frame = record.get(f"/frames/{len(made)}", "scribe")
    assert chapter in frame["table"]["chapter"][0]
    moves = [(str(action), taps) for action, taps in made if action.seat != "chance"]
    longer = [(line, taps.choosing) for line, taps in moves if taps.choosing > USUAL_TAPS]
    assert len(longer) <= len(moves) // 20, longer
    assert sum(taps.on_board > 0 for _, taps in moves) >= len(moves) // 4
    assert all(taps.chance == 1 for action, taps in made if set(action.outcome) == {"?"})
    finger.ready()
    assert_accessible(finger.page)


@pytest.mark.parametrize(
    ("labels", "forces"),
    [
        (["All 4"], "palace:prince palace:infantry castle-1:vassal infantry"),
        (["Palace Prince", "Finish"], "palace:prince"),
        (["Infantry", "Finish"], "infantry"),
        (["Infantry", "Add Palace Prince and finish"], "palace:prince infantry"),
        (["All but Infantry"], "palace:prince palace:infantry castle-1:vassal"),
    ],
)
def test_an_attack_with_any_of_four_cards_takes_three_taps_at_most(phone, room, labels, forces):
    text = (RECORDS / "ortus-regni/legal/winchester-2p-03.game").read_text()
    raid = "green raid orange palace with"
    record = room.api.create(text=text[: text.index(f"{raid} infantry palace:prince palace:infantry")])
    finger = Finger(phone(record), record)
    finger.ready()
    finger.tap(finger.dock.locator('[data-says^="raid"]'))
    with finger.page.expect_response(lambda response: response.url.endswith("/entries")) as stored:
        for label in labels:
            finger.press(label)
    assert stored.value.json()["entries"][0]["line"] == f"{raid} {forces}"


def test_a_round_of_any_other_game_is_recorded_by_taps(phone, room):
    record = room.api.create(game="freeform", seats=[{"id": "north"}, {"id": "east"}], **AT_A_TABLE)
    finger = Finger(phone(record), record)
    round_ = [
        Action("north", "round"),
        Action("north", "zone", ("north-hand", "private")),
        Action("north", "put", ("north-hand", "a", "b")),
        Action("north", "shift", ("north-hand", "table", "b")),
        Action("east", "roll", ("2d6",), ("3", "5")),
        Action("east", "sealed"),
        Action("east", "choose", text="yes"),
        Action("north", "choose", text="no"),
        Action("north", "score", ("2",)),
    ]
    assert max(finger.make(action).choosing for action in round_) <= USUAL_TAPS

    finger.ready()
    for label in ("Something else…", "Score amount", "7"):
        finger.press(label)
    expect(finger.page.locator(".last-word")).to_have_text("North scores 7.")
    assert record.export().count("north score") == 2

    finger.ready()
    finger.press("End the game with a win for North")
    assert record.get()["result"] is None
    finger.page.get_by_role("dialog").get_by_role("button", name="Enter it").tap()
    expect(finger.dock).to_contain_text("North wins the game.")

import msgspec
import pytest

from domain.games import all_games
from domain.random_play import play_randomly
from domain.referee import Referee
from replays.offers import offers
from tests.browser.pages import visit

POSITIONS = 250
LINES_BEHIND_THE_BUTTONS = """async (json) => {
  const { branches, choicesOf } = await import("/static/compose/choices.js");
  const reached = (choices) =>
    branches(choices).flatMap((branch) =>
      branch.choices.length === 1 ? branch.choices[0].words.join(" ") : reached(branch.choices));
  return JSON.parse(json).map((offers) => reached(choicesOf(offers)));
}"""


@pytest.mark.parametrize("name", ["freeform", "hammer-of-the-scots", "lancaster", "ortus-regni"])
def test_every_legal_offer_can_be_reached_through_the_buttons(page, name):
    game = all_games()[name]
    referee = Referee(game.new_setup(game.seat_ids[:2], referee="enforce"), game)
    played = zip(range(POSITIONS), play_randomly(referee, seed=1), strict=False)
    asked = [list(offers(referee, table, seat)) for _, (_, table) in played for seat in table.awaited]

    reached = visit(page, "/new").evaluate(LINES_BEHIND_THE_BUTTONS, msgspec.json.encode(asked).decode())

    assert max(map(len, reached)) > 8
    assert [set(lines) for lines in reached] == [
        {" ".join((one.verb, *one.args)) for one in legal} for legal in asked
    ]

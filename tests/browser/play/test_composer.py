import msgspec
import pytest

from tablescribe.domain.referee.plugins import all_games
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.replays.viewing.offers import offers
from tablescribe.replays.viewing.phrasebook import phrasebook
from tests.browser.pages import visit

POSITIONS = 250
LINES_BEHIND_THE_BUTTONS = """async (json) => {
  const { branches, choicesOf } = await import("/static/compose/choices.js");
  const lines = ({ words, readyMade }) => [words.join(" "), ...(readyMade ? lines(readyMade) : [])];
  const reached = (choices) =>
    branches(choices).flatMap((branch) =>
      branch.choices.length === 1 ? lines(branch.choices[0]) : reached(branch.choices));
  return JSON.parse(json).map((offers) => reached(choicesOf(offers)));
}"""
IN_WORDS = """async ([game, line, phrasebook]) => {
  const { Wording } = await import("/static/compose/wording.js");
  const board = await (await import("/static/replay/boards.js")).loadBoard(game);
  return new Wording({ board, targets: () => [] }).line(line, JSON.parse(phrasebook));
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


@pytest.mark.parametrize(
    ("game", "line", "expected"),
    [
        ("lancaster", "red vote yes 1", "Vote Yes with 1 marker"),
        ("lancaster", "red ally county york 2 +2", "Ally County York with a 2-knight and 2 squires"),
        ("hammer-of-the-scots", "scotland move ? fife angus mar", "Move Unseen from Fife to Angus to Mar"),
        ("ortus-regni", "blue castle", "Castle"),
        ("freeform", "north move e4, I think", "north move e4, I think"),
    ],
)
def test_a_line_is_put_in_the_boards_words(page, game, line, expected):
    rules = all_games()[game]
    book = phrasebook(Referee(rules.new_setup(rules.seat_ids[:2]), rules))
    given = [game, line, msgspec.json.encode(book).decode()]
    assert visit(page, "/new").evaluate(IN_WORDS, given) == expected

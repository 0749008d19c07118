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
IN_WORDS = """async ([line, phrasebook]) => {
  const { Wording } = await import("/static/compose/wording.js");
  return new Wording({ boardView: { targets: () => [] }, phrasebook: JSON.parse(phrasebook) }).line(line);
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
        (
            "hammer-of-the-scots",
            "scotland move ? fife angus mar",
            "Move Unseen from Fife to Mar by way of Angus",
        ),
        ("hammer-of-the-scots", "scotland move bruce fife angus", "Move Bruce from Fife to Angus"),
        (
            "hammer-of-the-scots",
            "england move ? a1 b1 c1 d1",
            "Move Unseen from A1 to D1 by way of B1 and C1",
        ),
        ("freeform", "north zone north-hand private", "Set who sees North Hand: Private"),
        ("freeform", "north conflict duel ford north east", "Open a Duel at Ford: North against East"),
        ("ortus-regni", "blue castle", "Castle"),
        ("freeform", "north move e4, I think", "north move e4, I think"),
    ],
)
def test_a_line_is_put_in_the_boards_words(page, game, line, expected):
    rules = all_games()[game]
    book = phrasebook(Referee(rules.new_setup(rules.seat_ids[:2]), rules))
    given = [line, msgspec.json.encode(book).decode()]
    assert visit(page, "/new").evaluate(IN_WORDS, given) == expected

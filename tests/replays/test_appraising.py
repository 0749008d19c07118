"""A review knows every secret for its graph, and none for its judgement of a move."""

from tablescribe.replays.tutoring.appraising import appraise
from tests.domain.games.hammer_of_the_scots.positions import cards, given

HOST = "angus york-knights wales-archers cumbria-infantry"


def holding_back_from(defender):
    game = given(HOST, f"buchan {defender}").play(cards(2, 1))
    before = game.table
    return appraise(game.referee.setup, before, game.play("england done").entries[-1:], think_ms=20)[-1]


def test_a_move_is_judged_the_same_whatever_its_player_could_not_see():
    weak, strong = holding_back_from("buchan:1"), holding_back_from("buchan:3")
    assert weak.chances["england"] > strong.chances["england"]
    assert weak.regret == strong.regret
    assert weak.regret.better.line.startswith("england move")

"""Positions in which any player knows what to do."""

import pytest

from tablescribe.domain.bots.estimates import chances, reasons
from tablescribe.domain.bots.opponent import choose, play, rank, why
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action
from tablescribe.testing import AtTable
from tests.domain.games.hammer_of_the_scots import positions as hammer
from tests.domain.games.lancaster import positions as lancaster
from tests.domain.games.ortus_regni import positions as ortus

both_levels = pytest.mark.parametrize("level", ["easy", "strong"])


def move(game, level="strong"):
    return str(choose(game.referee, game.table, game.table.awaited[0], level))


def plan(game):
    best = rank(game.referee, game.table, game.table.awaited[0])[0]
    return [str(action) for action in (best.action, *best.sequel)]


def race(white, black, *lines, length="7"):
    game = AtTable("backgammon", length=length).play(f"set white 1\nset black {black}\nset white {white}")
    return game.play("\n".join([*lines, "gap white"]))


@pytest.mark.parametrize("game", ["hammer-of-the-scots", "lancaster", "ortus-regni", "backgammon"])
def test_it_beats_random_play_with_little_thought(game):
    rules = game_named(game)
    referee = Referee(rules.new_setup(rules.seat_ids[:2], referee="enforce"))
    *_, (_, last) = play(referee, 7, {rules.seat_ids[1]: "strong"}, think=10)
    assert last.result.winners == (rules.seat_ids[1],)


@pytest.mark.parametrize(
    ("roll", "book"), [("3 1", "8/5 6/5"), ("4 2", "8/4 6/4"), ("6 1", "13/7 8/7"), ("6 5", "24/13")]
)
def test_it_knows_the_opening_rolls_that_play_themselves(roll, book):
    assert move(AtTable("backgammon").play(f"chance open {roll}")) == f"white move {book}"


def test_the_reason_for_a_play_is_in_a_players_words():
    game, timid = AtTable("backgammon").play("chance open 3 1"), Action("white", "move", ("13/9",))
    best, *others = rank(game.referee, game.table, "white", including=[timid])
    (played,) = (one for one in others if one.action == timid)
    assert why(game.referee, best, played)[0].startswith("It leaves White with a stronger home board")


@pytest.mark.parametrize(("seat", "rival"), [("england", "scotland"), ("scotland", "england")])
def test_what_one_seat_gains_and_the_other_loses_is_said_once(seat, rival):
    better, worse = ({(seat, "nobles"): count, (rival, "nobles"): 14 - count} for count in (8, 7))
    said = reasons(AtTable("hammer-of-the-scots").referee, seat, better, worse)
    assert said == (f"It leaves {seat.title()} with more nobles.",)


@both_levels
@pytest.mark.parametrize(
    ("white", "black", "cube", "answer"),
    [
        ("6:5 8:5 9:5", "6:5 8:5 9:5", "roll", "take"),
        ("6:5 7:5 8:5", "6:5 8:6 9:4", "double", "take"),
        ("4:5 5:5 6:5", "6:5 8:5 9:5", "double", "drop"),
    ],
)
def test_the_cube_follows_the_race(white, black, cube, answer, level):
    game = race(white, black, length="money")
    assert move(game, level) == f"white {cube}"
    assert move(game.play("white double"), level) == f"black {answer}"


@both_levels
def test_it_never_doubles_when_one_game_wins_the_match_and_never_drops_the_match(level):
    assert move(race("4:5 5:5 6:5", "6:5 8:5 9:5", "set points white 6"), level) == "white roll"
    assert (
        move(race("4:5 5:5 6:5", "6:5 8:5 9:5", "set points white 6").play("white double"), level)
        == "black take"
    )


@both_levels
def test_it_bears_off_its_last_checkers_when_it_can(level):
    assert move(race("5 2", "1").play("white roll = 5 2"), level) == "white move 5/off 2/off"


def test_an_attack_is_planned_with_the_whole_group_and_its_first_block_is_no_blunder():
    game = hammer.given("mentieth mentieth:2", "fife douglas:4 barclay:4 fraser:3").play(hammer.cards(1, 2))
    first, *others = plan(game)
    assert others
    assert all(line.endswith("fife mentieth") for line in (first, *others))

    other = Action("scotland", "move", ("fraser", "fife", "mentieth"))
    ranked = rank(game.referee, game.table, "scotland", including=[other])
    assert next(one.chance for one in ranked if one.action == other) > ranked[0].chance - 0.01


def test_an_enemy_nobles_empty_home_is_taken_before_winter():
    game = hammer.given("ross ross angus", "fife barclay:4", at="turn 5").play(hammer.cards(1, 2))
    assert plan(game)[0].endswith("angus")


@both_levels
def test_a_king_who_is_outnumbered_retreats(level):
    english = "mentieth york-knights:4 lancaster-knights:4 york-infantry:4"
    game = hammer.given(english, "fife king:2").play(hammer.cards(2, 1))
    game.play(
        "".join(f"england move {word.partition(':')[0]} mentieth fife\n" for word in english.split()[1:])
    )
    game.play("england battle fife")
    assert chances(game.referee, game.table)["scotland"] < 0.1
    assert move(game, level).startswith("scotland retreat king")


@both_levels
def test_it_disbands_nothing_that_may_stay(level):
    game = hammer.given("mentieth york-infantry:4", at="winter").play("england done\nengland done")
    assert game.table.question.rule == "H9.8"
    assert move(game, level) == "england done"


def test_gold_buys_points_in_the_last_round():
    game = lancaster.at("laws", "laws buy-points", "gold red 6", round=5)
    assert move(game) in ("red buy-points 5", "red buy-points 6")


@both_levels
def test_a_captured_knight_is_ransomed(level):
    game = lancaster.at("conflicts", "lower-left-card 7", "lower-left red:2", "gold red 6", round=2)
    assert move(game, level) == "red ransom 2"


def test_an_open_palace_is_stormed():
    game = ortus.given("blue-hand champion champion mercenary")
    assert move(game).startswith("blue siege red palace")
    assert "a better chance to win at once" in rank(game.referee, game.table, "blue")[0].reasons[0]


@both_levels
def test_the_last_fief_is_defended_from_hand(level):
    game = ortus.given("blue-hand champion champion", "red-hand mercenary land")
    assert move(game.play("blue siege red palace with champion champion"), level) == "red field mercenary"


@both_levels
def test_an_earl_with_no_deck_bequeaths(level):
    game = ortus.given(
        "blue-palace prince", "blue-hand banner land", "blue-discards land vassal", "deck blue 0"
    )
    assert move(game, level) == "blue bequeath"

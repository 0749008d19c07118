"""The odds of a battle agree with what the referee makes of it, and rest on nothing hidden."""

from random import Random

import pytest
from msgspec.structs import replace

from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.facts import ConflictSettled
from tablescribe.replays.notation.reader import read_lines
from tablescribe.replays.tutoring.thinking import Known, odds_for
from tests.domain.games.hammer_of_the_scots import positions as hammer
from tests.domain.games.ortus_regni import positions as ortus

BATTLES = 250
ATTACK = "england move york-knights angus buchan\nengland move wales-archers angus buchan"


def share_won(game, seat, *lines):
    """Of so many battles under the referee, in which each seat takes its first legal answer."""
    referee, won = Referee(replace(game.referee.setup, referee="enforce", chance="server")), 0
    dice, actions = (
        Dice(bytes(32)),
        [line.action for line in read_lines("\n".join(lines), referee.grammar, {})],
    )
    for _ in range(BATTLES):
        table, to_play, settled = game.table, list(actions), []
        while not settled:
            if table.awaited == ("chance",):
                entry, table = next(referee.roll_on(table, dice))
            else:
                action = to_play.pop(0) if to_play else next(referee.legal(table, table.awaited[0]))
                entry, table = referee.decide(table, action, dice)
            settled = [fact for fact in entry.facts if isinstance(fact, ConflictSettled)]
        won += seat in settled[0].winners
    return won / BATTLES


def with_all_known(game, seat):
    return {one.battle: one for one in game.referee.game.odds([game.draft], seat, Random(1))}


def as_known(game, seat):
    return odds_for(Known.to(seat, game.referee.setup, game.table), seed=1)


def before_the_attack(defenders):
    english = "angus york-knights wales-archers; mar hobelars"
    return hammer.given(english, f"buchan {defenders}").play(hammer.cards(2, 1))


@pytest.mark.parametrize("defenders", ["buchan:2 grant:3", "wallace:3 douglas:3"])
def test_hammers_odds_are_the_referees_with_a_celt_a_reserve_and_a_noble_at_home(defenders):
    game = before_the_attack(defenders).play(ATTACK)
    odds = with_all_known(game, "england")["Reinforce Buchan from Mar with Hobelars"]
    lines = ("england move hobelars mar buchan", "england done", "scotland done", "england battle buchan")
    assert 0.5 < odds.chance < 0.9
    assert odds.chance == pytest.approx(share_won(game, "england", *lines), abs=0.09)


def test_hammers_odds_are_the_same_whatever_is_hidden():
    strong, weak = (
        as_known(before_the_attack(two), "england") for two in ("wallace douglas", "grant:1 fraser:1")
    )
    assert strong == weak
    assert {one.meaning for one in strong} == {"to take Buchan"}


def two_earls(hand="?"):
    return ortus.given("blue-hand champion champion vassal prince", f"red-hand {hand}")


def test_ortus_regnis_odds_are_the_referees():
    game = two_earls("vassal")
    attack = "blue siege red palace with champion champion vassal prince"
    odds = with_all_known(game, "blue")["Besiege the Red Palace"]
    assert 0 < odds.chance < 1
    assert odds.chance == pytest.approx(share_won(game, "blue", attack, "red field vassal"), abs=0.07)
    defences = [one.chance for one in with_all_known(game.play(attack), "red").values()]
    assert defences == [pytest.approx(1 - odds.chance), 0]


def test_ortus_regnis_odds_allow_for_what_the_defender_may_hold():
    def siege(game):
        return next(one.chance for one in as_known(game, "blue") if one.battle == "Besiege the Red Palace")

    assert siege(two_earls("? ? ? ? ?")) < siege(two_earls("?")) < 1


def test_an_earl_who_has_had_the_turns_action_is_given_no_odds_of_attack():
    game = ortus.given("blue-hand champion champion castle")
    assert as_known(game, "blue")
    assert as_known(game.play("blue castle"), "blue") == []


def test_ortus_regnis_odds_are_the_same_whatever_is_hidden():
    assert as_known(two_earls("champion champion"), "blue") == as_known(two_earls("land land"), "blue") != []

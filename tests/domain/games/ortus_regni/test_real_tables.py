"""Other boxes, illegal play that goes on, and repairs."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.games.ortus_regni import GAME
from tablescribe.domain.referee.random_play import play_randomly, random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import CHANCE, SCRIBE, Action, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.testing import AtTable
from tests.domain.games.ortus_regni.positions import THREE, TWO, given, in_winchester, settled

OTHER_BOX = {
    "strength": {"knight": 3, "tower": 2, "champion": 1},
    "army_deck": {"infantry": 2, "knight": 1},
    "viking_deck": {"viking": 1, "chieftain": 1},
    "battle_deck": {"normal": 0},
    "joust_deck": {"prince": 1, "vassal": 2, "no-luck": 2},
    "fief_falls": {"battle": ["vassal", "prince"], "struggle": ["vassal"], "treachery": []},
    "ransom": {"properties": 2},
    "banquet": {"short_deck": "harmless"},
    "monastery": {"shown_to": "everyone"},
    "crown": {"lead": 1},
    "vikings": {"markers": 2, "growth": 0},
}


@pytest.mark.parametrize(
    ("edition", "lines"),
    [
        ({"strength": {"palace": 2}}, "blue siege red palace with champion\ncheck winner blue"),
        ({"fief_falls": {"treachery": []}}, "blue treachery red palace vassal\nred done\ncheck fiefs red 1"),
        ({"armies": {"drawn_with_land": 2}}, "blue land palace = knight knight\ncheck pool blue 2"),
        ({"winchester": {"monk": 3}}, "blue courtier monk\ncheck influence blue 3"),
        ({"banquet": {"short_deck": "harmless"}}, "set deck blue 1\nblue banquet = ?\ncheck out blue 0"),
        ({}, "set deck blue 1\nblue banquet = ?\ncheck winner red"),
    ],
)
def test_an_edition_changes_play(edition, lines):
    in_winchester(
        "blue-hand champion treachery land monk banquet", "red-palace vassal", edition=edition
    ).play(lines)


@pytest.mark.parametrize(
    ("edition", "key"),
    [
        ({"strength": {"knight": 0}}, "strength.knight"),
        ({"strength": {"knigt": 2}}, "strength.knigt"),
        ({"army_deck": {"infantry": 0, "knight": 0}}, "army_deck"),
        ({"earl_deck": {"copies": 1}}, "earl_deck.size"),
        ({"fief_falls": {"battle": ["land"]}}, "fief_falls.battle"),
    ],
)
def test_a_bad_edition_is_refused_by_key(edition, key):
    with pytest.raises(Malformed, match=re.escape(f"`{key}`")):
        AtTable("ortus-regni", TWO, edition)


@pytest.mark.parametrize("seed", range(3))
def test_a_very_different_box_plays_to_the_end(seed):
    *_, last = play_randomly(Referee(GAME.new_setup(THREE, edition=OTHER_BOX, referee="enforce")), seed)
    assert last.table.result


BATTLE = "blue siege red palace with champion\nred field knight infantry"


@pytest.mark.parametrize(
    ("before", "line", "key", "after"),
    [
        (
            "set army-discards" + " knight" * 7,
            "blue recruit = knight",
            "army_deck.knight",
            "check blue-pool knight",
        ),
        ("check pool blue 0", "blue recruit = ? ?", "capacity", "check pool blue 2"),
        (
            f"set battle-discards defender-wins defender-wins defender-wins\n{BATTLE}",
            "chance battle defender-wins",
            "battle_deck.defender-wins",
            "check pool red 2",
        ),
        (f"{BATTLE}\nchance battle normal", "red lose knight infantry", "strength", "check pool red 0"),
        (f"{BATTLE}\nchance battle normal", "red done", "strength", "check pool red 2"),
        (f"{BATTLE}\nchance battle defender-wins", "blue lose champion", "strength", "check pool red 2"),
        ("check horde", "chance horde viking", "vikings.markers", "check horde viking"),
    ],
)
def test_a_verdict_on_one_of_our_values_names_its_key_and_stops_nothing(before, line, key, after):
    game = given("blue-hand champion", "blue-palace land", "red-palace land land", "red-pool knight infantry")
    (objection,) = game.play(before).flag(line)
    assert (objection.key, objection.default) == (key, True)
    game.play(f"{after}\nblue end = ?")


def test_a_plot_against_the_controller_is_flagged_and_carried_out():
    game = in_winchester("red-courtiers monk", "red-palace land", "blue-hand intrigue")
    assert [one.rule for one in game.flag("blue intrigue red palace land")] == ["W8"]
    game.play("red done\ncheck blue-palace red-land")


def test_set_moves_a_fief_and_its_score():
    game = given("red-castle-2 land", "blue-fiefs palace red-castle-2", "red-hand castle")
    assert [game.table.count("fiefs", seat) for seat in TWO] == [2, 1]
    game.play("check red-castle-2 red-land\nblue end = ?\nred castle\ncheck red-fiefs palace castle-3")


@pytest.mark.parametrize(
    "line", ["set influence blue 2", "set hand blue 99", "set cubes blue 0", "gap round x"]
)
def test_a_repair_that_cannot_be_made_is_refused(line):
    assert [one.code for one in in_winchester().objections(line)] == ["repair.impossible"]


def test_a_gap_abandons_a_battle():
    game = given("blue-hand champion").play("blue siege red palace with champion\ngap round 5 red")
    assert settled(game)[0].outcome == "unrecorded"
    assert game.table.chapter == ("Round 5", "Red's turn")
    game.play("check blue-discards champion\nred end = ?")


REPAIRS = [
    *(
        f"set {{}}-{zone}"
        for zone in ("hand", "hand ? monk", "pool", "towers", "towers ? land", "royal knight")
    ),
    *(
        f"set {{}}-{zone}"
        for zone in ("fiefs", "fiefs red-palace castle-1", "palace", "castle-1 vassal land")
    ),
    *(f"set {{}}-{zone}" for zone in ("mercenaries", "mercenary-1-garrison ?", "courtiers monk", "discards")),
    *(f"set {name} {{}} 1" for name in ("crown", "deck", "hand", "pool", "banners", "out")),
    *("set horde", "set horde viking", "gap turn {}", "gap turn vikings", "gap round 9"),
]


def earl_cards(table):
    return Counter(card.owner for zone in table.zones.values() for card in zone if card.kind == "earl")


@pytest.mark.parametrize("seed", [*range(5), 38])
def test_no_mix_of_repairs_and_illegal_lines_stalls_a_game_or_loses_a_card(seed):
    edition = OTHER_BOX if seed % 3 == 2 else None
    strict, lenient = (
        Referee(GAME.new_setup(THREE, {"variant": "winchester"}, edition, mode))
        for mode in ("enforce", "flag")
    )
    lines = [decided.entry.action for decided in play_randomly(strict, seed)]
    words = [word for line in lines for word in (*line.args, "?")]
    random, dice, table = Random(seed), Dice(b"seed"), fold(Table(), strict.opening())
    while table.result is None:
        action = random.choice([line for line in lines if line.verb in table.question.verbs] or lines)
        args = tuple(random.choice(words) if random.random() < 0.15 else word for word in action.args)
        action = replace(action, seat=random.choice(table.awaited), args=args)
        if random.random() < 0.1:
            verb, *args = random.choice(REPAIRS).format(random.choice(THREE)).split()
            action = Action(SCRIBE, verb, tuple(args))
        with suppress(Refused, Malformed):
            table = table if action.verb == "deck" else lenient.decide(table, action).table
        if table.awaited == (CHANCE,):
            table = next(strict.roll_on(table, dice)).table
        elif table.awaited:
            table = random_answer(strict, table, random, dice).table
    assert earl_cards(table) == dict.fromkeys(THREE, 25)
    assert [table.count("fiefs", seat) for seat in THREE] == [
        len(strict.draft(table).fiefs[seat]) for seat in THREE
    ]


def test_vikings_that_come_later_than_ours_are_flagged_and_dealt_when_they_come():
    game = given("timer" + " black" * 7).play("blue end = ?\nred end = ?")
    game.flag("blue end = ?")
    (late,) = game.entries[-2].objections
    assert (late.rule, late.key, late.default) == ("O14.3", "vikings.markers", True)
    game.play("red end = ?\nchance horde viking viking chieftain\ncheck horde viking viking chieftain")


def test_a_card_that_is_not_there_is_not_put_down_to_our_reading_of_the_rules():
    (objection,) = given("blue-hand land").objections("blue castle")
    assert (objection.rule, objection.impossible, objection.default) == ("O3.9", True, False)


def test_intrigue_cannot_take_a_palace():
    assert given("blue-hand intrigue").cited("blue intrigue red palace palace") == ["O9.3"]

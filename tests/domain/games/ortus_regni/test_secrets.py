"""Who sees what, and what can be told of cards that nobody named."""

from collections import Counter
from itertools import islice
from random import Random

import pytest

from tablescribe.domain.games.ortus_regni import GAME
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.referee.random_play import play_randomly, redealt
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action, Refused
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.reader import read_game
from tablescribe.replays.notation.writer import write_game
from tablescribe.testing import AtTable
from tests.domain.games.ortus_regni.positions import DECK, THREE, TWO, dealt, faces, given


def test_a_deck_list_hand_and_tower_are_their_earls_alone():
    game = dealt(DECK, "castle monk monk allies prince").play("blue tower prince\nblue end = banner")
    assert faces(game, "blue-towers", "blue") == ["prince"]
    assert set(faces(game, "blue-towers", "red") + faces(game, "blue-hand", "red")) == {"?"}
    assert set(faces(game, "blue-deck", "all")) == {"?"}
    assert "blue-list" not in game.seen_by("red").values
    assert not any(card in " ".join(game.story("red")) for card in ("Prince", "Monk", "Banner"))


def test_a_departed_earls_cards_stay_secret_until_the_game_ends():
    game = given("blue-hand monk", seats=THREE).play("blue concede")
    assert "monk" not in faces(game, "blue-out", "public")
    assert "monk" in faces(game.play("red concede"), "blue-out", "public")


def test_deck_lists_are_shown_when_the_game_ends():
    game = dealt(DECK, "castle monk monk allies prince").play("blue concede")
    assert len(game.seen_by("public").values["blue-list"]) == 24


def test_a_monastery_shows_a_hand_to_one_earl_for_one_turn():
    game = given("blue-palace monk", "red-hand allies", seats=THREE).play("blue monastery red")
    assert [faces(game, "red-hand", seat) for seat in THREE] == [["allies"], ["allies"], ["?"]]
    assert "Allies" in game.story("blue")[-1]
    assert "Allies" not in game.story("green")[-1]
    assert faces(game.play("blue end = ?"), "red-hand", "blue") == ["?"]


def test_a_gift_to_the_royal_army_is_known_to_giver_and_king():
    game = given("banners blue 1", "blue-hand banner", "red-pool knight", "green-pool infantry", seats=THREE)
    game.play("blue claim\ngreen give infantry\nred give knight")
    seen = [faces(game, "blue-royal", seat) for seat in THREE]
    assert seen == [["infantry", "knight"], ["?", "knight"], ["?", "infantry"]]


def test_a_thief_sees_the_stolen_garrison_and_its_old_holder_remembers_it():
    game = given("blue-hand intrigue", "red-mercenary-1-garrison knight", seats=THREE)
    game.play("blue intrigue red mercenary-1\nred done")
    assert ["knight" in faces(game, "red-mercenary-1", seat) for seat in THREE] == [True, True, False]


def test_a_pool_card_is_public_only_while_it_is_fielded():
    game = given("blue-palace land", "blue-pool knight infantry").play("blue siege red palace with knight")
    assert faces(game, "blue-pool", "red") == ["?", "knight"]
    assert faces(game.play("red done"), "blue-pool", "red") == ["?", "?"]


def test_a_target_with_no_cards_is_still_asked_for_allies():
    game = given("blue-hand intrigue", "red-palace land").play("blue intrigue red palace land")
    assert game.legal("red") == ["red done"]


def test_a_repair_is_secret_only_if_it_names_hidden_cards():
    told = given("hand blue 3", "blue-palace land", "red-hand monk").story("public")[-3:]
    assert [sentence.rpartition(": ")[2] for sentence in told] == [
        "hand is now blue 3.",
        "blue-palace is now land.",
        "red-hand.",
    ]


def test_an_unseen_deck_is_unverified():
    assert [one.kind for one in AtTable("ortus-regni", TWO).flag("blue deck ?")] == ["unverified"]


def test_counting_catches_a_seventh_copy_and_the_record_goes_on():
    game = given("blue-discards" + " castle" * 6, "hand blue 2")
    assert [one.rule for one in game.flag("blue castle")] == ["O1.2"]
    game.play("check fiefs blue 2\nblue end = ?")


def test_counting_catches_a_card_that_a_known_deck_list_lacks():
    game = dealt(DECK)
    assert game.cited("blue castle") == []
    assert game.cited("blue mercenary") == ["O3.9"]
    assert game.cited("blue end = land") == ["O3.6"]


def test_cards_seen_before_a_bequest_still_count_after_it():
    seen = " castle" * 6 + " land" * 6 + " monk" * 6 + " vassal" * 4
    game = given(f"blue-discards {seen}", "blue-palace prince", "blue-hand banner").play("blue bequeath")
    assert game.cited("blue end = monk") == []
    assert game.cited("blue end = church") == ["O3.6"]


@pytest.mark.parametrize("forces", ["knight", "palace:prince palace:knight"])
def test_an_unnamed_card_that_leaves_the_pool_may_be_one_named_earlier(forces):
    game = given("blue-palace prince land", "blue-pool knight ?").play("blue garrison palace ?")
    assert game.cited(f"blue siege red palace with {forces}") == []


def test_what_must_remain_of_a_known_hand_is_still_known():
    given("blue-hand monk monk land").play("blue tower ?\ncheck blue-hand monk ?")
    assert given("blue-hand monk monk land").play("blue tower ?").cited("blue tower castle castle") == [
        "O3.9"
    ]


def test_the_server_draws_from_no_unlisted_deck():
    referee = Referee(GAME.new_setup(TWO, referee="enforce", chance="server"))
    with pytest.raises(Refused, match="list its cards"):
        referee.decide(fold(Table(), referee.opening()), Action("blue", "deck", ("?",)))


@pytest.mark.parametrize("seed", range(4))
def test_a_seats_export_of_a_running_game_audits_clean(seed):
    setup = GAME.new_setup(THREE, {"variant": "winchester"}, referee="enforce")
    entries = [decided.entry for decided in islice(play_randomly(Referee(setup), seed), 2000)][:-1]
    for viewer in ("red", "public"):
        text = write_game(setup, Captions(), entries, Viewpoint(viewer), Texts(dict))
        assert "blue deck ?" in text
        assert [
            one for one in audit(lambda text=text: read_game(text)).findings if one.kind != "unverified"
        ] == []


@pytest.mark.parametrize("options", [{}, {"tournament": "yes"}])
def test_a_guessed_deck_list_is_legal_and_has_every_card_on_the_table(options):
    referee = Referee(GAME.new_setup(TWO, options, referee="enforce", chance="server"))
    _, table = next(islice(play_randomly(referee, 3), 40, None))
    for seed in range(10):
        guess = referee.draft(redealt(referee, table, "blue", Random(seed)))
        listed = Counter(guess.deck_list["red"])
        owned = [card for zone in guess.state.zones.values() for card in zone if card.owner == "red"]
        assert listed.total() == len(owned) - 1 == 24 + 2 * bool(options)
        assert max(listed.values()) <= 6
        assert Counter(card.face for card in owned if card.seen_by) - listed == {"palace": 1}

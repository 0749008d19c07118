"""O3.10, as the makers answer it and as release 0.1.0 read it."""

from msgspec.structs import replace

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.referee.referee import Referee
from tablescribe.replays.notation.writer import header_lines
from tablescribe.testing import AtTable

FALL = """gap round 3
    set red-castle-1 prince
    set red-palace vassal
    set hand blue 2 red 2
    blue treachery red palace vassal
    blue end = ?"""


def fallen(**edition):
    return AtTable("ortus-regni", ("blue", "red"), edition).play(FALL)


def test_a_destroyed_palace_is_discarded_and_can_be_drawn_and_laid_again():
    game = fallen().play("check red-discards palace vassal")
    assert game.cited("red palace") == ["O3.10"]
    game.play("red bequeath\nred end = palace\nblue end = ?")
    assert "red palace" in game.legal("red")
    game.play("red palace\ncheck red-fiefs castle-1 palace\ncheck fiefs red 2")


def test_there_is_only_one_palace_to_draw():
    game = fallen().play("red bequeath\nred end = palace\nblue end = ?")
    assert game.cited("red end = palace") == ["O3.6"]
    assert fallen().cited("red end = palace") == ["O3.6"]


def test_an_edition_can_have_the_palace_leave_the_game():
    game = fallen(palace={"discarded": False}).play("check red-discards vassal\nred bequeath")
    assert game.cited("red end = palace") == ["O3.6"]


def test_a_file_played_without_the_palace_is_flagged_and_reaches_its_end():
    game = fallen().play("red bequeath\nset hand red 23")
    (objection,) = game.flag("red end")
    assert (objection.key, game.table.result.winners) == ("palace.discarded", ("blue",))


def test_a_record_stored_without_the_key_goes_on_and_is_exported_as_it_was_played():
    setup = fallen().referee.setup
    stored = replace(setup, edition={key: value for key, value in setup.edition.items() if key != "palace"})
    assert Referee(stored).box.palace.discarded is False
    assert "edition: palace.discarded = false" in header_lines(stored, Captions())

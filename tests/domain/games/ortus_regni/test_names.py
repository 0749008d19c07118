import pytest

from tablescribe.domain.games.ortus_regni.names import cards


@pytest.mark.parametrize(
    ("faces", "said"),
    [
        ("treachery allies", "an Allies card and a Treachery"),
        ("infantry knight", "an Infantry card and a Knight"),
        ("no-luck", "a No Luck card"),
        ("allies allies infantry infantry church church", "2 Allies, 2 Churches and 2 Infantry"),
        ("? ? intrigue", "2 unnamed cards and an Intrigue"),
    ],
)
def test_the_story_names_cards_as_a_player_would(faces, said):
    assert cards(faces.split()) == said

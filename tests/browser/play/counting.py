"""Counts the taps for a whole sample game of each title at each level, on a phone-sized screen.

It takes several minutes, so it is run by name: `pytest -s tests/browser/play/counting.py`.
"""

from pathlib import Path
from statistics import median

import pytest
from msgspec.structs import replace

from tests.abridging import Written, by_outcomes, by_standings
from tests.browser.play.tapping import Finger

RECORDS = Path(__file__).parents[2] / "records"
SAMPLES = (
    "hammer-of-the-scots/legal/bruce-04",
    "lancaster/legal/3p-02",
    "ortus-regni/legal/winchester-2p-03",
)


def as_offered(action):
    """A deck is tapped a card at a time, and Towers an entry at a time."""
    if action.verb == "deck":
        copies = (word.partition(":") for word in action.args)
        return [
            replace(action, args=tuple(face for face, _, count in copies for _ in range(int(count or 1))))
        ]
    return [replace(action, args=(face,)) for face in action.args] if action.verb == "tower" else [action]


@pytest.mark.parametrize("level", ["Standings", "Outcomes", "Every move"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_whole_game_is_recorded_by_taps(phone, room, name, level):
    game = Written.of_file(RECORDS / f"{name}.game")
    setup = game.referee.setup
    seats = [{"id": seat} for seat in setup.seats]
    record = room.api.create(
        game=setup.game, seats=seats, options=setup.options, referee="flag", chance="table"
    )
    finger = Finger(phone(record), record)
    finger.is_thrifty = True
    finger.choose_level(level)
    if level == "Standings":
        lines = (line.split()[2:] for line in by_standings(game))
        made = [finger.give_standing(dict(zip(one[::2], map(int, one[1::2]), strict=True))) for one in lines]
    else:
        written = game if level == "Every move" else Written(game.referee, by_outcomes(game)).ended()
        made = [finger.make(action) for entry in written.entries for action in as_offered(entry.action)]
    taps = [one.choosing + one.chance for one in made]
    print(f"\n{name}, {level}: {len(taps)} entries, {sum(taps)} taps, median {median(taps)}")
    assert record.get()["result"] or level == "Standings"

"""What a club stored while it had Roam installed."""

from types import SimpleNamespace

from tests.callers import ok
from tests.lessons import Course
from tests.plugins.installing import SEATS

HEADER = "game: roam\nseat: white Ada\nseat: black Bea\nboard: squares\nedition: race.moves = 2\n"
LESSON = f'''format = "tablescribe-lesson"
version = 1
title = "Roaming"

[[chapters]]
title = "Two moves"
viewpoint = "black"
game = """
{HEADER}
Ada: move cellar tower
"""

[[chapters.steps]]
text = "Go to the hall."
answer = "black move attic hall"
success = "That wins."
'''


def stored_with_roam(api):
    """A finished record, an open one with a ruled dispute, and a lesson."""
    finished = api.create(text=f"{HEADER}white move cellar tower\nblack move attic hall\n", listed=True)
    disputed = api.create(game="roam", seats=SEATS, listed=True)
    disputed.enter("white move h1 h4")
    ok(disputed.post("/disputes", "black", entry=1, claim="Too far.", rule="R1"), 201)
    ruling = {"remedies": [{"kind": "stand"}], "reason": "Any space will do."}
    ok(disputed.post("/disputes/1/rulings", "judge", **ruling), 201)
    return SimpleNamespace(finished=finished, disputed=disputed, lesson=Course(api, text=LESSON))

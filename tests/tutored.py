"""Playing against the machine through the API."""

from tests.backends import eventually
from tests.callers import ok

BLUNDER = """
chance open 3 1
white move 6/5 6/3
black roll = 6 6
black move 24/18 24/18 13/7 13/7
white resign
"""
"""Of backgammon: White should have made its five point."""


def my_turn(record, seat):
    """Waits until the seat is asked or the game is over, and gives its questions."""

    def questions():
        found = record.get("/questions", seat)
        return (found["legal"] or not found["question"]) and found

    return eventually(questions)


def answer(record, seat):
    """Makes the seat's first legal move that is no form, unless the game is over."""
    if offers := [one for one in my_turn(record, seat)["legal"] if "picks" not in one]:
        return ok(record.post("/entries", seat, text=offers[0]["line"]), 201)
    return None


def entries(record):
    return record.get("/entries?limit=1000&as=public", "spectator")["entries"]


def happenings(record):
    return [one.get("text") for one in record.get("/history?as=public", "spectator")["happenings"]]

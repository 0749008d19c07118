"""Small games, and the calls that tests of corrections and disputes share."""

from tests.callers import ok

FIRST_TRICK = """
chance deal north 1 9
chance deal east 5 6
north play 9
east play 5
"""
WHOLE_GAME = f"""{FIRST_TRICK}
north roll = 3
north play 1
east play 6
east roll = 6
"""
LANCASTER_OPENING = """
chance laws most-gold county-pairs most-squires
chance proposed squire-per-two conflict-extension buy-markers
chance conflicts 3 4
chance start blue
blue build gold
red build squires
blue county stafford 2
red county c 2
blue county a 1
"""
TOO_WEAK_TO_EXPEL = "red county a 1"


def lancaster(api, *more, referee="flag", **settings):
    seats = [{"id": "blue"}, {"id": "red"}]
    record = api.create(game="lancaster", seats=seats, referee=referee, chance="table", **settings)
    record.enter("\n".join([LANCASTER_OPENING, *more]))
    return record


def at_the_table(api, text=WHOLE_GAME):
    record = api.high_card(referee="flag", chance="table")
    record.enter(text)
    return record


def online_after_a_trick(api):
    """A game with server dice, and the seat that may now roll."""
    record = api.high_card()
    for seat in ("north", "east"):
        play_a_card(record, seat)
    return record, record.get("/questions")["question"]["seats"][0]


def play_a_card(record, seat):
    return record.enter(record.get("/questions", seat)["legal"][0]["line"], seat)["entries"][-1]


def entries(record, by="scribe"):
    return record.get("/entries?limit=1000", by)["entries"]


def lines(record, by="scribe"):
    return [entry["line"] for entry in entries(record, by)]


def id_of(record, line):
    return next(entry["id"] for entry in entries(record) if entry["line"].startswith(line))


def table(record, by="scribe"):
    return record.get(f"/frames/{record.get()['length']}", by)["table"]


def points(record):
    return table(record)["counters"].get("points", {})


def history(record, by="scribe"):
    return record.get("/history?limit=1000", by)["happenings"]


def correct(record, kind, entry, text="", by="scribe", **more):
    return ok(record.post("/corrections", by, kind=kind, entry=entry, text=text, **more), 201)["changes"]


def dispute(record, entry, by="east", claim="That is wrong.", **more):
    """The path of the new dispute."""
    opened = ok(record.post("/disputes", by, entry=entry, claim=claim, **more), 201)
    return f"/disputes/{opened['dispute']['id']}"


def appeal(record, path, by="east"):
    ok(record.post(f"{path}/appeals", by, text="I appeal."), 201)


def rule(record, path, *remedies, reason="So it goes.", **more):
    return ok(record.post(f"{path}/rulings", "judge", remedies=remedies, reason=reason, **more), 201)[
        "dispute"
    ]

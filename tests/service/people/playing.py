"""High Card between members."""

from tests.callers import ok


def take_seat(member, record):
    return ok(member.call("post", f"/records/{record.id}/seat", json={}))


def move(member, record):
    """Its first legal move, or none to decline the roll."""
    line = member.get(f"/records/{record.id}/questions")["legal"][0]["line"]
    return ok(member.call("post", f"/records/{record.id}/entries", json={"text": line}), 201)["entries"][0]


def seated(ada, bea, **body):
    record = ada.start(ada.name, bea.name, **body)
    for member in (ada, bea):
        take_seat(member, record)
    return record


def play_out(record, *members):
    while waiting := [member for member in members if "move" in member.waiting]:
        move(waiting[0], record)

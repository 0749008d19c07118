"""Making archives, and tampering with them as someone who knows the format would."""

import json
from hashlib import sha256
from uuid import UUID

import msgspec

from tablescribe.domain.record.signatures import Signer
from tablescribe.replays.archive.format import read_archive
from tablescribe.replays.archive.outline import mark_of, signed_outline
from tablescribe.replays.archive.verifying import verify
from tests.callers import ok

FORGER = Signer(bytes(range(32)))


def play_out(record):
    """Finishes a game with server dice, taking the first legal line each time."""
    while legal := record.get("/questions", "scribe")["legal"]:
        record.enter(legal[0]["line"])
    return record


def closed_game(api, **body):
    """A whole game in which both seats mixed, and with a note."""
    seats = [{"id": "north", "player": "Ada Lovelace"}, {"id": "east", "player": "Zoë"}]
    record = api.create(game="high-card", seats=seats, await_seats=True, **body)
    for seat in ("north", "east"):
        ok(record.post("/mix", seat, randomness=f"{seat}'s own words"))
    record.enter("note Ada deals.")
    ok(play_out(record).post("/close", "owner"))
    return record


def archive_text(record, by="owner"):
    return record.export(by, "?format=archive")


def archive_of(record, by="owner"):
    return json.loads(archive_text(record, by))


def verified(archive, **options):
    return verify(read_archive(json.dumps(archive).encode()).record, **options)


def bodies_of(archive):
    return [json.loads(event["body"]) for event in archive["record"]["events"]]


def relinked(archive):
    """Numbers and links the events again, as they now are."""
    head = bytes(32)
    for version, row in enumerate(archive["record"]["events"], start=1):
        head = sha256(head + sha256(bytes.fromhex(row["salt"]) + row["body"].encode()).digest()).digest()
        row.update(version=version, link=head.hex())
    return archive


def forged(archive, change, signer=FORGER):
    """`change` edits the list of events, which are linked again, and signed unless `signer` is None."""
    events = [body["event"] for body in bodies_of(archive)]
    change(events)
    record, rows, head = archive["record"], [], bytes(32)

    def signature(purpose):
        return msgspec.to_builtins(signer.sign(purpose, UUID(record["id"]), len(rows), head))

    for index, event in enumerate(events):
        if signer and event["$type"] == "sealed":
            event["seal"] = signature("seal")
        old = record["events"][min(index, len(record["events"]) - 1)]
        body = msgspec.json.encode({**json.loads(old["body"]), "event": event}, order="sorted")
        head = sha256(head + sha256(bytes.fromhex(old["salt"]) + body).digest()).digest()
        rows.append({"version": index + 1, "salt": old["salt"], "link": head.hex(), "body": body.decode()})
    record = {**record, "events": rows}
    if signer:
        marks = [mark_of(bytes.fromhex(row["salt"]), row["body"].encode()) for row in rows]
        outline = msgspec.to_builtins(signed_outline(signer, UUID(record["id"]), marks))
        record |= {"signature": signature("archive"), "outline": outline}
    return {**archive, "record": record}

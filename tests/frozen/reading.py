"""What readers are told, in terms that no later release may change. It may add fields, and reword."""

from tests.callers import ADMIN_KEY, ok

_ROUND = "round tables.table tables.record tables.state tables.places tables.players.name byes.name"
FIELDS = {
    "/records/{}": """game title event event_id played location rated seats.id seats.player options listed
        refereed_by referee chance delay closed withdrawn read_only taken bots hints.agreed hints.used
        result.winners result.ending result.drawn version length receipt parent""",
    "/records/{}/proof": "receipt seed_commitment seed mixes dice_await signed_off seal origin",
    "/records/{}/notes?as=all": "notes.id notes.entry notes.text notes.arrows notes.highlights glosses",
    "/records/{}/variations": "variations.id variations.entry variations.viewpoint variations.moves",
    "/records/{}/photographs?as=all": "photographs.id photographs.entry photographs.commitment",
    "/records/{}/disputes?as=all": """disputes.id disputes.status disputes.entry.line disputes.remarks.kind
        disputes.remarks.text disputes.rulings.reason disputes.rulings.remedies disputes.rulings.state""",
    "/lessons/{}/draft": "script listed",
    "/imports": "imports",
    "/results": """results.play results.game results.date results.player results.score results.place
        results.team results.outcome results.categories""",
    "/players": "players.id players.name players.records",
    "/events/{}": """name game system round rounds listed points minutes delay league evenings.id entrants
        clock results.over results.standings.name results.standings.place results.standings.points
        results.revised.record results.revised.paired_on_old""",
    "/events/{}/rounds/1": _ROUND,
    "/events/{}/rounds/2": _ROUND,
    "/events/{}/queue": "queue.kind queue.table queue.state queue.note warned.name warned.warnings.reason",
    "/people": "people",
    "/me": "id name mail wants_mail devices.id devices.label",
    "/me/games": """waiting.kind waiting.of games.id games.links games.invited games.to_move events.id
        lessons.id""",
}


def as_read(api, record_id):
    """The whole of a record's play."""

    def read(path):
        return ok(api.call("get", f"/records/{record_id}{path}", ADMIN_KEY))

    record, frames = read(""), read("/frames?as=all&limit=1000")["frames"]
    last = read(f"/frames/{record['length']}?as=all")["table"]
    return {
        "players": [seat["player"] for seat in record["seats"]],
        "lines": [frame["entry"]["line"] for frame in frames[1:]],
        "story": [sentence["text"] for frame in frames for sentence in frame["story"]],
        "faces": {zone: [piece["face"] for piece in pieces] for zone, pieces in last["zones"].items()},
        "counters": last["counters"],
        "notes": len(read("/notes?as=all")["notes"]),
    }


def told(api, route, subject="", token=ADMIN_KEY, cookie=""):
    """A request, with the `FIELDS` of its answer."""
    request = {"path": route.format(subject), "token": token, "cookie": cookie}
    return request | {"answer": _picked(answer_to(api, request), FIELDS[route].split())}


def answer_to(api, request):
    return ok(api.call("get", request["path"], request["token"], {"Cookie": request["cookie"]}))


def require_the_same(api, requests):
    for request in requests:
        assert _shaped_like(request["answer"], answer_to(api, request)) == request["answer"], request["path"]


def _picked(value, fields):
    if isinstance(value, list):
        return [_picked(one, fields) for one in value]
    if value is None or fields == [""]:
        return value
    inner = {}
    for key, _, rest in (field.partition(".") for field in fields):
        inner.setdefault(key, []).append(rest)
    return {key: _picked(value[key], rests) for key, rests in inner.items() if key in value}


def _shaped_like(frozen, value):
    """Less the fields that were added since."""
    if isinstance(frozen, dict) and isinstance(value, dict) and frozen:
        return {key: _shaped_like(frozen[key], inner) for key, inner in value.items() if key in frozen}
    if isinstance(frozen, list) and isinstance(value, list) and len(frozen) == len(value):
        return list(map(_shaped_like, frozen, value))
    return value

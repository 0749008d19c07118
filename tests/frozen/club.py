"""A club that uses everything that is stored. Its people are made up, and its games machine-played."""

import gzip
from contextlib import closing
from io import BytesIO
from pathlib import Path
from random import Random
from secrets import token_urlsafe

from tablescribe.domain.referee.plugins import game_named
from tablescribe.service import examples
from tablescribe.service.app.opponent import Opponent
from tablescribe.service.examples.staging import stage
from tests.backends import eventually
from tests.callers import ADMIN_KEY, OpenRecord, ok
from tests.events import OpenEvent, new_event
from tests.judged import appeal, dispute, rule
from tests.lessons import SHIPPED, Course
from tests.members import invitation, join
from tests.pictures import attach, picture
from tests.tutored import BLUNDER, answer, my_turn

RUNNING = {
    "hammer-of-the-scots": ["england", "scotland"],
    "lancaster": ["red", "blue", "green"],
    "ortus-regni": ["blue", "red"],
    "freeform": ["north", "east"],
}
WITHOUT_CARDS = {"backgammon": ["white", "black"], "go": ["black", "white"], "chess": ["white", "black"]}
ANN, BOB, CAT, DAN, EVE, FAY = (f"Madeup {one}" for one in ("Ann", "Bob", "Cat", "Dan", "Eve", "Fay"))
FILES = {
    "made-up.pgn": f"""[Event "Made up"]\n[White "{ANN}"]\n[Black "{BOB}"]
        [Date "2020.??.??"]\n[Result "1-0"]

        1. e4 {{[%clk 0:05:00] A made-up comment.}} e5 (1... c5 {{Sharper.}} 2. Nf3 (2. c3) d6)
        2. Bc4 Nc6 3. Qh5 Nf6?? (3... g6! {{This holds.}}) 4. Qxf7# 1-0""",
    "made-up.sgf": f"""(;GM[1]FF[4]SZ[9]PB[{ANN}]PW[{CAT}]KM[6.5]RE[W+R]
        ;B[ee]C[A made-up comment.]TR[ee](;W[cc];B[gc];W[cg])(;W[gg]C[Or here.];B[cg]))""",
    "kept.csv": f"""Date,Game,Player 1,Score 1,Player 2,Score 2,Winner
2024-03-01,Madeup Tiles,{ANN},40,{BOB},31.5,{ANN}
2024-03-08,Madeup Tyles,Madeup Annie,22,{CAT},50,{CAT}""",
    "withdrawn.csv": f"Date,Game,{ANN},{BOB}\n2023-01-01,Madeup Tiles,2nd,1st",
}
SHEET = {
    "game": "Madeup Birds",
    "event": "A made-up league",
    "players": [{"name": ANN}, {"name": BOB}],
    "rows": [{"category": "Eggs", "cells": ["12+7", "20"]}, {"category": "Nests", "cells": ["2.5", ""]}],
}


def play_on(record, moves):
    """Machine-plays from the legal lists, as a program would."""
    random = Random(1)
    for _ in range(moves):
        legal = record.get("/questions", by="scribe")["legal"]
        plain = [one for one in legal if "picks" not in one and one["verb"] not in ("concede", "result")]
        record.enter(random.choice(plain)["line"])


def running_game(api, game, moves=25, **body):
    seats = [{"id": seat, "player": f"Bot {seat}"} for seat in (RUNNING | WITHOUT_CARDS)[game]]
    record = api.create(game=game, seats=seats, title="Machine-played", **body)
    play_on(record, moves)
    return record


def eventful_game(api):
    """Nearly every kind of event that a record can have. It ends sealed."""
    record = running_game(api, "hammer-of-the-scots", moves=0, await_seats=True)
    ok(record.post("/mix", "england", randomness="Made-up words"))
    ok(record.post("/start-dice", "owner"))
    ok(record.post("/seat", "england", token=(token := token_urlsafe(24))))
    record.tokens["england"] = token
    ok(record.call("patch", "", "owner", json={"delay": {"entries": 3}, "location": "Nowhere"}))
    play_on(record, 60)
    ok(record.post("/hints/agreements", "england"))
    ok(record.post("/hints/agreements", "scotland"))
    ok(record.post("/hints", record.get("/questions")["question"]["seats"][0]))

    entry = record.get("/entries?start=50&limit=1")["entries"][0]["id"]
    ok(
        record.post("/notes", "owner", entry=entry, text="A **note** on Bot scotland.", highlights=["fife"]),
        201,
    )
    ok(record.post("/notes", "owner", entry=entry, text="A slip."), 201)
    ok(record.call("delete", f"/notes/{record.get('/notes?as=all')['notes'][-1]['id']}", "owner"))
    ok(record.post("/variations", "owner", entry=entry, title="What if"), 201)
    for colour in ("red", "blue"):
        ok(attach(record, "owner", picture(colour), f"entry={entry}"), 201)
    ok(
        record.call(
            "delete", f"/photographs/{record.get('/photographs?as=all')['photographs'][0]['id']}", "owner"
        )
    )

    path = dispute(record, entry, "england", "Out of order.")
    rule(record, path, {"kind": "rewind", "keep_dice": True}, reason="Upheld.", rule="H6.4")
    play_on(record, 10)
    path = dispute(record, 3, "scotland", "Too slow.")
    ok(record.post(f"{path}/proposals", "scotland", remedies=[{"kind": "stand"}], reason="Let it be."), 201)
    ok(record.post(f"{path}/agreements", "england", proposal=record.version), 201)

    for step in ("/close", "/reopen", "/withdraw", "/restore"):
        ok(record.post(step, "owner"))
    record.enter("england resign", "england")
    ok(record.post("/sign-off", "scotland"))
    ok(record.post("/close", "owner"))
    return record


def lessons(api, record):
    """One from a file, and two from a record that then loses a name. One of those is withdrawn."""
    shipped = Course(api, text=SHIPPED["ortus-regni"].read_text(encoding="utf-8"), listed=True)
    cut, withdrawn = (Course(api, script=record.get("/script?as=all")) for _ in range(2))
    script = cut.get("/draft", "edit")["script"] | {"summary": "A second draft."}
    ok(cut.call("put", "", "edit", json={"script": script}))
    ok(withdrawn.call("delete", "", "edit"))
    ok(record.post("/remove-name", "owner", seat="scotland"))
    return shipped, cut


def other_records(app, api):
    """A disputed game, a copy from an archive, and lighter records from real tables."""
    stage(examples.FOLDER / "disputed/lancaster.toml", app)
    archive = gzip.decompress(Path(__file__).with_name("0.1.0").joinpath("archive.json.gz").read_bytes())
    ok(api.call("post", "/archives", ADMIN_KEY, data=archive, content_type="application/json"))
    light = api.create(game="hammer-of-the-scots", title="Made up", referee="flag", chance="table")
    light.enter("set standing england 9 scotland 5\ngap\nset position ?")
    ok(api.call("post", "/score-sheets", ADMIN_KEY, json=SHEET), 201)


def imports(api):
    """Gives the game of chess, one of whose variations has been opened."""
    match = game_named("backgammon").examples[0]
    for name, text in (FILES | {match.name: match.read_text(encoding="utf-8")}).items():
        report = ok(api.call("post", "/imports", ADMIN_KEY, data={"file": (BytesIO(text.encode()), name)}))
        if name == "withdrawn.csv":
            ok(api.call("post", f"/imports/{report['id']}/withdraw", ADMIN_KEY))
    ok(api.call("post", "/merges", ADMIN_KEY, json={"name": "Madeup Annie", "into": ANN}))
    ok(api.call("post", "/game-merges", ADMIN_KEY, json={"name": "Madeup Tyles", "into": "Madeup Tiles"}))
    (chess,) = ok(api.call("get", "/records?game=chess&status=finished", ADMIN_KEY))["records"]
    chess = OpenRecord(api, chess | ok(api.call("post", f"/records/{chess['id']}/links", ADMIN_KEY), 201))
    ok(api.call("get", f"/records/{chess.get('/variations')['variations'][0]['id']}", ADMIN_KEY))
    return chess


def against_the_machine(app, api):
    """It is left waiting for the machine."""
    with closing(Opponent(app)) as opponent:
        opponent.start()
        record = api.create(game="backgammon", title="Machine-played", bots={"black": "easy"})
        answer(record, "white")
        my_turn(record, "white")
    while "white" in record.get("/questions")["question"]["seats"]:
        answer(record, "white")
    return record


def reviewed_game(api):
    record = api.create(game="backgammon", options={"length": "1"}, referee="flag", chance="table")
    record.enter(BLUNDER)
    turning_points(record)
    return record


def turning_points(record):
    ok(record.post("/review", "owner"))
    review = eventually(lambda: record.get("/review").get("review"))
    return [point["played"]["line"] for point in review["turning_points"]]


def members(app, api, smtp, lesson):
    """Two stay, with a game between them. One has left, and one has yet to use their invitation."""
    ann, bob, leaver = (join(api, name) for name in (ANN, BOB, "Madeup Leaver"))
    ok(ann.call("delete", f"/me/devices/{ann.other_device().device_id}"))
    ok(leaver.call("delete", "/me"))
    invitation(api, "Madeup Newcomer")
    ok(bob.call("put", "/me/mail", json={"address": "madeup@club.example"}))
    app.mailer.keep_up()
    ok(bob.call("post", "/me/mail/code", json={"code": smtp.mails[0]["Subject"].split()[-1]}))
    ok(bob.call("patch", "/me", json={"wants_mail": True}))
    ok(ann.call("post", f"/lessons/{lesson.id}/keep", lesson.tokens["edit"]))

    record = ann.start(ANN, BOB, game="go", seats=("black", "white"))
    ok(ann.call("post", f"/records/{record.id}/seat", json={}))
    ok(ann.call("post", f"/records/{record.id}/entries", json={"text": "black play d4"}), 201)
    return [ann, bob], record


def events(api):
    """A league, and an evening of it whose second round is under way."""
    league = new_event(api, 0, name="A made-up league", game="", system="league", points=[3, 1, 0])
    terms = {"game": "go", "options": {"size": "9"}, "rounds": 3, "minutes": 40, "listed": True}
    terms |= {"name": "A made-up evening", "players": [ANN, CAT, DAN, "Madeup Eev"]}
    event = OpenEvent(api, ok(league.call("post", "/evenings", json=terms), 201))
    ok(event.call("post", "/entrants", json={"names": [FAY, "Madeup Gus", "Madeup Hal"]}), 201)
    ok(event.call("patch", "/entrants/4", json={"name": EVE}))
    ok(event.call("patch", "/entrants/6", json={"next_bye": "half-bye"}))
    ok(event.call("patch", "/entrants/7", json={"withdrawn": True}))
    ok(event.call("delete", "/entrants/7/name"))
    ok(event.call("patch", json={"minutes": 30, "delay": {"entries": 2}}))
    event.issue(holder="players")
    event.pair()
    ok(event.call("delete", "/rounds/1"))

    event.pair()
    ok(event.call("post", "/rounds/1/swaps", json={"players": [1, 2]}))
    first, second = event.seating()
    disputed = event.record(1)
    disputed.enter("black play e5\nwhite play c4\nwhite resign", "organiser")
    path = dispute(disputed, 1, "judge", "The stone was moved.")
    rule(disputed, path, {"kind": "award", "winners": ["white"]})
    ok(event.result(2, second[0]))

    event.pair()
    appeal(disputed, path, next(name for name in first if event.tokens[name]))
    rule(disputed, path, {"kind": "stand"}, {"kind": "warning", "seat": "black"})
    first, second = ([name for name in table if event.tokens[name]] for table in event.seating()[:2])
    ok(event.call("post", f"/entrants/{event.number(first[0])}/substitute", json={"name": "Madeup Ivy"}))
    ok(event.result(2, second[0], by=second[0]))
    ok(event.record(2).post("/judge-call", second[0], note="Whose clock is it?"), 201)
    ok(
        event.call(
            "patch", f"/calls/{event.get('/queue')['queue'][0]['id']}", "judge", json={"state": "taken"}
        )
    )
    ok(event.call("post", "/warnings", "judge", json={"entrant": 1, "reason": "A phone rang."}), 201)
    ok(event.call("post", "/clock", json={"minutes": 25}))
    return league, event

"""A person can be removed for good, and their records stay whole."""

import json
from pathlib import Path

from tests.callers import ADMIN_KEY, ok, problem
from tests.members import join, sign_in
from tests.service.people.playing import play_out, seated

NAME = "Zenobia Quill"


def players(record):
    return [seat["player"] for seat in record.get()["seats"]]


def test_one_who_leaves_is_erased_from_the_files_and_the_game_still_verifies(app, api, bea, database_kind):
    leaver = join(api, NAME)
    record = seated(leaver, bea, title=f"{NAME} against Bea")
    play_out(record, leaver, bea)
    ok(record.post("/close", "owner"))
    result = record.get()["result"]["winners"]
    app.statistics.catch_up()

    assert ok(leaver.call("delete", "/me")) == {"records": 1}
    assert problem(leaver.call("get", "/me")) == (401, "sign-in.needed")
    (game,) = bea.get("/me/games")["games"]
    assert (game["title"], game["result"]["winners"]) == ("[removed] against Bea", result)
    assert ok(record.post("/verify", "judge"))["verified"]
    if database_kind == "sqlite":
        path = Path(app.settings.database_url.removeprefix("sqlite:///"))
        stored = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*")).lower()
        assert b"bea" in stored and b"zenobia" not in stored
    assert join(api, NAME).get("/me/games")["games"] == []


def test_a_member_erases_only_their_own_records_and_the_organiser_all_of_that_name(api):
    def record_of(name):
        return api.create(game="high-card", seats=[{"id": "north", "player": name}, {"id": "east"}])

    earlier = record_of(NAME)
    assert ok(join(api, NAME).call("delete", "/me")) == {"records": 0}
    assert players(earlier) == [NAME, ""]

    member = join(api, NAME)
    own = member.start(NAME, "")
    ok(member.call("patch", "/me", json={"name": "Zen"}))
    under_new_name = record_of("Z EN")
    assert ok(api.call("delete", f"/people/{member.id}", ADMIN_KEY)) == {"records": 2}
    assert players(own) == players(under_new_name) == ["", ""]
    assert ok(api.call("delete", f"/people/{join(api, NAME).id}", ADMIN_KEY)) == {"records": 1}
    assert players(earlier) == ["", ""]


def test_the_seat_of_one_who_has_left_can_be_given_to_another(ada, bea):
    record = seated(ada, bea)
    ok(bea.call("delete", "/me?keep_name=true"))
    assert players(record) == ["Ada", "Bea"]
    assert [link["seat"] for link in ok(record.post("/links", "owner", holder="east"), 201)["links"]] == [
        "east"
    ]


def test_an_organiser_does_it_all_by_commands(api, run):
    urls = [line.split()[0] for line in run("person", "invite", "Ada", "Bea  Smith").splitlines()]
    ada = sign_in(api, urls[0])
    assert "belongs to a member" in run("person", "invite", "ADA", exit_code=1)
    assert "Did you mean Bea Smith?" in run("person", "link", "Bea Smyth", exit_code=1)
    run("person", "rename", "bea smith", "Bea")
    listed = json.loads(run("person", "list", "--json"))["people"]
    assert [(one["name"], one["devices"]) for one in listed] == [("Ada", 1), ("Bea", 0)]

    found = sign_in(api, run("person", "link", "ada", "--sign-out").strip())
    assert ada.call("get", "/me").status_code == 401
    record = found.start("Ada", "Bea")
    assert "from 1 record." in run("person", "remove", "Bea", "--yes")
    assert players(record) == ["Ada", ""]
    assert "Bea" not in run("person", "list")

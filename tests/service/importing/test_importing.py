"""Preview, importing again, withdrawing, names, and the way back out."""

from io import BytesIO

import pytest

from tablescribe.domain.people.names import LookAlikes
from tablescribe.service.app.importing import importer
from tests.callers import ADMIN_KEY, ok, problem

SHEET = """Date,Game,Player 1,Score 1,Player 2,Score 2
2024-03-01,Azul,Ada Smith,40,Bea O'Neil,30
2024-03-01,Azul,Ada Smith,40,Bea O'Neil,30
2024-03-02,Root,Cai,10,Ada Smith,30
"""
FINISHED = "game: freeform\nname: Go\nseat: a Ada\nseat: b Bea\n\na score 3\nb result b\n"


def upload(api, text, query="", token=ADMIN_KEY):
    return api.call("post", f"/imports{query}", token, data={"file": (BytesIO(text.encode()), "club.csv")})


def test_a_dry_run_says_what_is_new_and_stores_nothing(club, app):
    club.take("club.csv", SHEET)
    before = app.database.events.max_notification_id()
    more = "2024-03-03,Azull,Ada Smyth,1,Bea O\u2019Neil,2\nnever,Go,Dov,1,Eve,2\n"
    result = club.run("import", "--dry-run", club.file("club.csv", SHEET + more))
    for said in (
        "row 6: cannot be imported: 'never' is not a date",
        "4 plays, 1 new, 3 stored already and 1 refused.",
        "1 new player: Ada Smyth\n1 new game: Azull\n",
        "Ada Smyth looks like Ada Smith.\nAzull looks like Azul.",
    ):
        assert said in result.stdout
    assert app.database.events.max_notification_id() == before
    assert len(club.json("imports")["imports"]) == 1


def test_importing_again_adds_only_what_is_new_and_prints_the_same_ids(club, monkeypatch):
    monkeypatch.setattr(importer, "GAMES_AT_ONCE", 2)
    first = club.run("import", club.file("club.csv", SHEET)).stdout.split()
    third_alike = SHEET.splitlines()[1]
    again = club.run("import", club.file("later.csv", SHEET + third_alike)).stdout.split()
    assert len(set(first)) == 3
    assert again[:3] == first and again[3] not in first
    assert len(club.plays()) == 4


def test_a_whole_import_is_withdrawn_and_can_then_be_made_again(club):
    kept = club.take("kept.csv", "Game,Winner,Loser\nGo,Dov,Eve")
    report = club.take("club.csv", SHEET)
    assert "3 records" in club.run("withdraw", report["id"][:8]).stdout
    assert [one["id"] for one in club.json("records")["records"]] == [kept["games"][0]["record"]]
    assert [one["name"] for one in club.json("players")["players"]] == ["Dov", "Eve"]
    assert club.json("imports")["imports"][0]["state"] == "withdrawn"
    assert club.take("club.csv", SHEET)["new"] == 3


def test_a_play_that_was_withdrawn_by_itself_does_not_come_back(club):
    club.run("withdraw", club.take("club.csv", SHEET)["games"][2]["record"])
    assert club.take("club.csv", SHEET)["new"] == 0
    assert len(club.plays()) == 2


def test_a_finished_game_file_is_stored_again_with_a_warning(club, api):
    earlier = api.create(text=FINISHED).id
    result = club.run("import", club.file("go.game", FINISHED))
    assert (result.exit_code, len(club.plays())) == (0, 2)
    assert f"stored already, as {earlier}" in result.stderr
    unfinished = club.file("on.game", FINISHED.replace("b result b", ""))
    assert club.run("import", unfinished, unfinished).stderr == ""
    assert club.run("import", club.file("other.game", FINISHED.replace("3", "4"))).stderr == ""


def test_the_results_file_imports_back_to_the_same_statistics(club, other_club, api):
    club.take("club.csv", SHEET + "1961,Azul,=Zed,41.5,Ada S,41.5\n")
    club.run("merge", "Ada S", "Ada Smith")
    seats = "seat: a Ada Smith\nseat: b Cai\nseat: c Dov\nseat: d\n"
    for rest in (
        "name: Bridge\nteam: a c\nteam: b d\nset scores a 9 b 2 then winner a",
        "name: Hearts\nscoring: low\nset scores a 9 b 2 c 5 d 5 then places",
        "name: Pandemic\ncooperative: yes\na result",
        "name: Azul\nrated: no\nset winner b",
        "name: Azul\nset places c a+d b",
        "name: Wingspan\nset scores b 1 birds a 35 b 41 end-goals b 2.5 then places\npenalty b 3",
    ):
        api.create(text=f"game: freeform\n{seats}{rest}")
    api.create(text="game: hammer-of-the-scots\nevent: Cup\nseat: england Cai\nseat: scotland Dov\nset draw")
    results = club.run("results", "--csv").stdout
    assert '"\'=Zed"' in results

    assert other_club.take("results.csv", results)["refusals"] == []
    assert other_club.plays() == club.plays()
    for command in (["leaderboard"], ["leaderboard", "--event", "Cup"]):
        assert other_club.json(*command) == club.json(*command)
    assert other_club.json("player", "Cai")["head_to_head"] == club.json("player", "Cai")["head_to_head"]
    assert '"birds: 41; end goals: 2.5"' in results
    ours, theirs = (one.json("player", "Cai", "--game", "wingspan")["games"][0] for one in (club, other_club))
    assert (theirs["best"], theirs["categories"]) == (41.5, ours["categories"])
    assert club.take("results.csv", results)["new"] == 0


def test_players_are_listed_with_their_look_alikes_and_a_miss_suggests_one(club):
    club.take("club.csv", SHEET + "2024-03-03,Azul,Ada,1,Bea O\u2019Neil,2\n")
    listed = [(one["name"], one["records"], one["alike"]) for one in club.json("players")["players"]]
    assert listed == [
        ("Ada Smith", 3, ["Ada"]),
        ("Bea O'Neil", 3, []),
        ("Ada", 1, ["Ada Smith"]),
        ("Cai", 1, []),
    ]
    assert "Did you mean Ada Smith or Ada?" in club.run("player", "Ada Smit").stderr
    club.run("merge", "Ada", "Ada Smith")
    assert club.json("players", "--alike")["players"] == []


@pytest.mark.parametrize(
    ("name", "other", "is_alike"),
    [
        ("Zoë", "Zoe", True),
        ("Jon", "John", True),
        ("Smith, Ada", "Ada Smith", True),
        ("Ada S.", "Ada Smith", True),
        ("Ada Jones", "Ada Smith", False),
        ("Ada B", "Ada C", False),
        ("Guest 1", "Guest 2", False),
        ("Tom", "Tim", False),
    ],
)
def test_which_names_look_alike(name, other, is_alike):
    assert bool(LookAlikes([other]).of(name)) == bool(LookAlikes([name]).of(other)) == is_alike


def test_a_command_takes_a_unique_prefix_of_an_id(club, monkeypatch):
    ids = iter(f"abcd{n}000-0000-4000-8000-000000000000" for n in range(9))
    monkeypatch.setattr(importer, "uuid4", lambda: importer.UUID(next(ids)))
    club.take("club.csv", SHEET)
    assert "name: Root" in club.text("ABCD3")
    assert "Ada Smith wins" in club.run("replay", "abcd3").stdout
    assert club.run("audit", "abcd3").exit_code == 0
    assert "More than one id begins so" in club.run("scoreboard", "abcd").stderr
    assert "No record's id begins with 'abce'" in club.run("export", "abce").stderr


def test_the_api_previews_imports_and_withdraws(api):
    preview = ok(upload(api, SHEET, "?dry_run=true"))
    assert (preview["id"], preview["new"], preview["columns"]["Score 2"]) == (None, 3, "score 2")
    report = ok(upload(api, SHEET, "?listed=true"))
    assert len(ok(api.call("get", "/results"))["results"]) == 6
    assert ok(api.call("post", f"/imports/{report['id']}/withdraw", ADMIN_KEY))["state"] == "withdrawn"
    assert ok(api.call("get", "/results"))["results"] == []
    assert problem(upload(api, '{"format": "tablescribe-archive"}')) == (400, "import.archive")


def test_a_preview_shows_no_private_name_to_one_without_the_key(api):
    ok(upload(api, SHEET))
    typo = "Game,Winner\nAzul,Ada Smyth"
    assert ok(upload(api, typo, "?dry_run=true"))["alike_players"][0]["like"] == ["Ada Smith"]
    assert "Smith" not in upload(api, typo, "?dry_run=true", token=None).text
    assert "Smith" not in api.call("get", "/players/Ada Smyth").text + api.call("get", "/players").text


def test_two_imports_at_once_cannot_both_store_a_play(club, app, monkeypatch):
    look_up = importer.Duplicates.look_up

    def overtaken(self, marks):
        look_up(self, marks)
        monkeypatch.undo()
        club.take("rival.csv", SHEET)

    monkeypatch.setattr(importer.Duplicates, "look_up", overtaken)
    assert "Another import is storing the same games" in club.run("import", club.file("a.csv", SHEET)).stderr
    assert len(club.plays()) == 3

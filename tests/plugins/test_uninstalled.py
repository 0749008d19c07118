"""Records outlive their game's plugin, whether it was removed or has broken."""

import json
import re
from contextlib import closing

import pytest
from click.testing import CliRunner

import tablescribe
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.cli import main
from tablescribe.service.exports.formats import FORMATS
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, ok, problem
from tests.events import new_event
from tests.plugins.installing import install_roam, on_the_path
from tests.plugins.legacy import stored_with_roam

WHAT_TO_DO = {
    "removed": "Install roam-game 2.5, which refereed this record.",
    "broken": "The game 'roam' of roam-game 2.5 cannot be used: importing roam:GAME raised SyntaxError",
}


def started(database_url):
    return closing(Tablescribe(Settings(database_url, admin_key=ADMIN_KEY)))


@pytest.fixture(params=WHAT_TO_DO)
def club(request, tmp_path, database_url):
    """What was stored with the plugin, as a new process without it finds it."""
    site = install_roam(tmp_path / "site")
    with on_the_path(site), started(database_url) as app:
        api = Api(create_app(app).test_client())
        club = stored_with_roam(api)
        club.frames = club.finished.get("/frames")
        club.lesson_frames = club.lesson.get()["chapters"][0]["frames"]
    club.site, club.advice = site, WHAT_TO_DO[request.param]
    broken = install_roam(tmp_path / "broken")
    (broken / "roam/boards.py").write_text("def (")
    with on_the_path(broken if request.param == "broken" else tmp_path), started(database_url) as app:
        club.flask = create_app(app)
        club.api, api.client = api, club.flask.test_client()
        yield club


def test_every_get_route_answers_but_those_that_need_the_rules(club):
    refused, absent, event = set(), set(), new_event(club.api)
    event.pair()
    for record in (club.finished, club.disputed):
        values = {
            "record_id": record.id,
            "lesson_id": club.lesson.id,
            "event_id": event.id,
            "game_id": "lancaster",
            "player": "ada",
            "name": "ada",
        }
        for rule in club.flask.url_map.iter_rules():
            if "GET" not in rule.methods or rule.endpoint.startswith(("static", "me.", "people.preview")):
                continue
            if "dispute_id" in rule.arguments and record is club.finished:
                continue
            path = re.sub(r"<(?:[^:>]+:)?(\w+)>", lambda found: values.get(found[1], "1"), rule.rule)  # noqa: B023
            query = {"seat": "white"} if path.endswith("take-back") else {}
            response = club.api.client.get(
                path, query_string=query, headers={"Authorization": f"Bearer {ADMIN_KEY}"}
            )
            if response.status_code == 404:
                absent.add(response.json["code"])
            elif response.status_code != 200:
                assert problem(response) == (409, "game.missing"), path
                assert club.advice in response.json["detail"]
                refused.add(path.rpartition("/")[2])
    assert refused == {"audit", "chapter", "phrasebook", "questions", "script", "review", "mistakes"}
    assert absent == {"photograph.unknown"}


def test_what_is_shown_is_what_was_stored(club):
    assert club.finished.get("/frames") == club.frames
    assert [one["game"] for one in ok(club.api.call("get", "/records"))["records"]] == ["roam", "roam"]
    assert "Any space will do." in json.dumps(club.disputed.get("/disputes/1/desk"))

    (chapter,) = club.lesson.get()["chapters"]
    assert [frame["table"] for frame in chapter["frames"]] == [frame["table"] for frame in club.lesson_frames]
    assert [seat["player"] for seat in chapter["record"]["seats"]] == ["Ada", "Bea"]
    assert "black move attic hall" in json.dumps(chapter["steps"][0]["text"])
    assert "white-secret" not in json.dumps(chapter)


def test_a_write_that_needs_the_rules_says_what_to_install_and_stores_nothing(club):
    record, version = club.disputed, club.disputed.version
    for response in (
        record.post("/entries", "black", text="black move h7 h5"),
        record.post("/variations", "owner", entry=1),
        record.post("/corrections", "scribe", kind="remove", entry=1, reason="A slip."),
    ):
        assert problem(response) == (409, "game.missing")
        assert club.advice in response.json["detail"]
    assert record.version == version


def test_every_command_on_a_record_works_but_the_audit(club, database_url, new_database, tmp_path):
    def run(*arguments, database=database_url, exit_code=0):
        result = CliRunner().invoke(main, arguments, env={"TABLESCRIBE_DATABASE_URL": database})
        assert result.exit_code == exit_code, result.output
        return result.output

    for listing in (["records"], ["leaderboard", "--game", "roam"], ["player", "ada"]):
        assert "roam" in run(*listing, "--json")
    assert "Too far." in run("disputes", "--json")
    for record in (club.finished, club.disputed):
        for command in ("replay", "links", "verify", "scoreboard", "conflicts"):
            run(command, record.id)
        assert club.advice in run("audit", record.id, exit_code=1)

        exported = {form: run("export", record.id, "--format", form) for form in FORMATS}
        archive = tmp_path / "archive.json"
        archive.write_text(exported["archive"])
        run("verify", str(archive))
        elsewhere = new_database()
        assert run("import", str(archive), database=elsewhere).strip() == record.id
        assert run("export", record.id, database=elsewhere) == exported["game"]
    for form in FORMATS:
        assert "Roaming" in run("export", club.lesson.id, "--format", form)
    run("close", club.disputed.id)
    run("remove-name", club.disputed.id, "white")
    run("rebuild")
    run("backup", str(tmp_path / "backup"))


def test_an_export_keeps_the_records_own_edition_for_when_the_plugin_is_back(club, tmp_path):
    path = tmp_path / "finished.game"
    path.write_text(club.finished.export())
    with on_the_path(club.site):
        assert tablescribe.read(path)[0].winners == ("black",)


def test_the_library_reads_its_archive_and_refuses_only_to_play_on(club, tmp_path):
    path = tmp_path / "disputed.json"
    path.write_text(club.disputed.export(query="?format=archive"))
    (game,) = tablescribe.read(path)
    assert [piece.face for piece in game.view().zones["h4"]] == ["rook"]
    with pytest.raises(tablescribe.TablescribeError, match=re.escape(club.advice)):
        game.legal()

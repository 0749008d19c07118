import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tablescribe.service.cli import main

GAME = """game: high-card
seat: north
seat: east

chance deal north 9 2
chance deal east 5 4
north play 9
east play 4
"""


@pytest.fixture
def run(tmp_path, database_url, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("good.game").write_text(GAME)
    Path("illegal.game").write_text(GAME.replace("east play 4", "east play 7"))
    Path("garbled.game").write_text(GAME.replace("east play", "east paly"))
    runner = CliRunner(env={"TABLESCRIBE_DATABASE_URL": database_url})
    return lambda *arguments: runner.invoke(main, arguments, catch_exceptions=False)


def test_audit_reads_like_a_compiler(run):
    result = run("audit", "illegal.game")
    assert result.exit_code == 1
    assert result.stdout.splitlines()[:3] == [
        "illegal.game:8: illegal [C2]: Play a card from your hand.",
        "    legal: east play 4",
        "           east play 5",
    ]


def test_audit_ends_with_a_tally(run):
    Path("slip.game").write_text(GAME.partition("chance")[0] + "check points north 5")
    assert run("audit", "slip.game").stdout.splitlines()[-1] == "slip.game: 1 entry, 1 failed check"


def test_audit_gives_one_json_object_a_file_and_the_worst_exit_code(run):
    result = run("audit", "--json", "good.game", "illegal.game", "garbled.game", "absent.game")
    reports = [json.loads(line) for line in result.stdout.splitlines()]
    assert reports[0] == {"file": "good.game", "entries": 4, "winners": [], "findings": []}
    found = [(one["line"], one["kind"], one["rule"]) for report in reports for one in report["findings"]]
    assert found == [(8, "illegal", "C2"), (8, "unreadable", ""), (0, "unreadable", "")]
    assert (result.exit_code, run("audit", "good.game").exit_code) == (2, 0)


def test_import_stores_each_file_whole_or_not_at_all(run, app):
    result = run("import", "illegal.game", "good.game")
    (record_id,) = result.stdout.split()
    assert (result.exit_code, result.stderr[:15]) == (1, "illegal.game:8:")
    assert {str(event.originator_id) for event in app.database.events.select_notifications(None, 99)} == {
        record_id
    }
    assert run("export", record_id).stdout == GAME
    assert "chance deal east ? ?" in run("export", record_id, "--as", "north").stdout


def test_replay_shows_a_file_or_a_stored_record_from_a_viewpoint(run):
    shown = run("replay", "good.game", "--at", "2", "--as", "east").stdout
    assert "East is dealt 5 and 4." in shown
    assert "North is dealt a hand." in shown
    assert (
        run("replay", run("import", "good.game").stdout.strip(), "--at", "2", "--as", "east").stdout == shown
    )
    assert json.loads(run("replay", "good.game", "--json").stdout)["n"] == 4


def test_replay_shows_the_tags_that_pieces_bear(run):
    lines = [
        "game: lancaster",
        "seat: red",
        "seat: blue",
        "seat: green",
        "gap round 1 placement",
        "set a red:2 +3",
    ]
    Path("tagged.game").write_text("\n".join(lines))
    assert "[red] knight:2[+3]" in run("replay", "tagged.game").stdout


def test_a_users_text_cannot_steer_the_terminal(run):
    Path("odd.game").write_text(f"{GAME}note gnp.\u202eexe\n", encoding="utf-8")
    assert "gnp.\\u202eexe" in run("replay", "odd.game").stdout


def test_simulate_plays_the_same_legal_game_for_a_seed(run):
    text = run("simulate", "high-card", "--seed", "7", "--seats", "3").stdout
    assert text == run("simulate", "high-card", "--seed", "7", "--seats", "3").stdout
    assert text != run("simulate", "high-card", "--seed", "8", "--seats", "3").stdout
    Path("played.game").write_text(text)
    report = json.loads(run("audit", "--json", "played.game").stdout)
    assert report["winners"]
    assert not report["findings"]


def test_a_bot_plays_its_seat_and_the_game_audits_clean(run):
    game = ("simulate", "ortus-regni", "--seed", "3")
    Path("played.game").write_text(run(*game, "--bot", "red=strong", "--think", "20").stdout)
    report = json.loads(run("audit", "--json", "played.game").stdout)
    assert (report["winners"], report["findings"]) == (["red"], [])
    assert run(*game, "--bot", "red=random").stdout == run(*game).stdout
    assert "has no evaluation" in run("simulate", "high-card", "--bot", "north=easy").stderr


def test_a_corrected_edition_beside_a_file_changes_the_verdict(run):
    Path("ours.toml").write_text(run("edition", "high-card").stdout.replace("hand = 2", "hand = 3"))
    Path("good.game").write_text(GAME.replace("\n\n", "\nedition: ours.toml\n"))
    assert "calls for 3" in run("audit", "good.game").stdout


def test_links_issues_working_links(run, api):
    record_id = run("import", "good.game").stdout.strip()
    tokens = dict(
        line.split()[:1] + line.split("#token=")[1:] for line in run("links", record_id).stdout.splitlines()
    )
    assert api.call("get", f"/records/{record_id}", tokens["east"]).json["you"]["seats"] == ["east"]
    run("links", record_id, "--revoke")
    assert api.call("get", f"/records/{record_id}", tokens["east"]).status_code == 401


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["export", "nonsense"], "is not a record's id"),
        (["export", "0" * 32], "There is no record"),
        (["simulate", "shogi"], "Unknown game 'shogi'"),
        (["simulate", "lancaster", "--bot", "red"], "Write --bot SEAT=LEVEL"),
        (["simulate", "lancaster", "--bot", "pink=easy"], "Unknown seat 'pink'"),
        (["simulate", "lancaster", "--bot", "red=hard"], "Unknown level 'hard'"),
        (["replay", "good.game", "--at", "99"], "frames 0 to 4"),
        (["replay", "good.game", "--as", "west"], "Unknown viewpoint 'west'"),
    ],
)
def test_a_mistake_gets_a_sentence_and_no_output(run, arguments, says):
    result = run(*arguments)
    assert result.exit_code != 0
    assert says in result.stderr
    assert result.stdout == ""

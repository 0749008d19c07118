import json

import pytest
from click.testing import CliRunner

from tablescribe.domain.record.remedies import Warn
from tablescribe.service.cli import main

GAME = """north score 4 [red]a road
north conflict raid mill north:3 east:2
north settle north
north result north
"""


@pytest.fixture
def run(database_url):
    runner = CliRunner(env={"TABLESCRIBE_DATABASE_URL": database_url})
    return lambda *arguments: runner.invoke(main, arguments, catch_exceptions=False)


def test_each_command_prints_a_table_and_what_its_route_gives(run, club):
    record = club.game("Ada", "Bo", lines=GAME, title="Opener")
    club.dispute(record, 1, Warn("north"), rule="F1")
    for arguments, route, words in [
        (["records", "open"], "/records", f"{record.id} "),
        (["scoreboard", record.id], f"/records/{record.id}/scoreboard", "[red]a road"),
        (["conflicts", record.id], f"/records/{record.id}/conflicts", "north (Ada) 3 v east (Bo) 2"),
        (["conflicts", "--kind", "raid"], "/conflicts", "mill"),
        (["disputes", "--rule", "f1"], "/disputes", "Ada is warned."),
        (["leaderboard"], "/leaderboards", "Catan"),
        (["player", "ADA"], "/players/ada", "Bo"),
    ]:
        assert words in run(*arguments).stdout
        assert json.loads(run(*arguments, "--json").stdout) == club.get(route)
        assert run(*arguments, "--csv").stdout_bytes == club.call(route, format="csv").data


def test_commands_see_private_records_unless_told_not_to(run, club):
    club.win("Ada", "Bo", listed=False)
    assert "Ada" in run("leaderboard").stdout
    assert run("leaderboard", "--public").stdout == "Nothing found.\n"


def test_an_import_leaves_the_server_nothing_to_catch_up_with(run, api, tmp_path):
    (tmp_path / "one.game").write_text(f"game: freeform\nseat: north\nseat: east\n\n{GAME}")
    assert run("import", str(tmp_path / "one.game")).exit_code == 0
    health = api.client.get("/healthz").json["projections"]
    assert health["position"] > 0 and health["lag"] == 0


def test_a_merge_outlives_a_rebuild(run, club):
    club.win("Bob", "Ada")
    club.win("Robert", "Ada")
    assert (run("merge", "Bob", "Robert").exit_code, run("rebuild").exit_code) == (0, 0)
    assert [row[:3] for row in club.ranking()] == [("Robert", 2, 2), ("Ada", 2, 0)]
    assert run("merge", "Bob", "--undo").exit_code == 0
    assert len(club.ranking()) == 3

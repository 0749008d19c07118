"""A plugin's file format is read by the commands and the library like one of ours."""

import json

import pytest

import tablescribe
from tablescribe import kit
from tablescribe.replays.formats.registry import all_formats, format_faults
from tests.operations.commands import run, succeed
from tests.plugins.installing import declare, on_the_path

THREE_GAMES = """HANDS
Zoë Bea: deal north 9 2 / deal east 5 4
nonsense
Cai Dov: deal north 9 2 / deal east 9 4
"""


class Hands(kit.Format):
    id = "hands"
    title = "A list of hands"
    suffixes = (".txt",)

    def recognises(self, file):
        return file.head.startswith("HANDS")

    def read(self, file):
        for number, line in enumerate(file.text().splitlines()[1:], start=2):
            names, colon, deals = line.partition(":")
            if not colon:
                yield kit.Malformed("hands.colon", "A colon is missing.", number)
                continue
            yield kit.Transcript(
                line=number,
                game="high-card",
                players=dict(zip(("north", "east"), names.split(), strict=True)),
                played="1961",
                lines=[(number, f"chance {deal}") for deal in deals.split("/")],
            )


HANDS = Hands()


@pytest.fixture(autouse=True)
def plugin(tmp_path):
    points = f"hands = {__name__}:HANDS\nbroken = no_such_module:FORMAT"
    with on_the_path(declare(tmp_path, points, "hands", "tablescribe.formats")):
        yield


@pytest.fixture
def path(tmp_path):
    (tmp_path / "night.game").write_text(THREE_GAMES, encoding="utf-8")
    return tmp_path / "night.game"


def test_a_broken_format_is_reported_and_stops_no_other():
    (fault,) = format_faults()
    assert "'broken'" in fault and "no_such_module" in fault
    assert {"game", "hands"} <= all_formats().keys()


def test_each_game_gets_an_audit_whose_findings_cite_the_files_own_lines(path, database_url):
    reports = map(json.loads, run(database_url, "audit", "--json", path).stdout.splitlines())
    found = [[(one["line"], one["kind"]) for one in report["findings"]] for report in reports]
    assert found == [[], [(3, "unreadable")], [(4, "illegal")]]
    assert [report.exit_code for report in tablescribe.audit(path)] == [0, 2, 1]


def test_a_game_that_cannot_be_read_keeps_no_other_from_being_imported(path, database_url):
    path.write_text(THREE_GAMES.replace("east 9", "east 6"), encoding="utf-8")
    result = run(database_url, "import", path)
    assert result.exit_code == 2
    assert "night.game:3: not imported: A colon is missing." in result.stderr
    first, second = (succeed(database_url, "export", one) for one in result.stdout.split())
    assert "played: 1961\nseat: north Zoë" in first and "seat: north Cai" in second


def test_replay_shows_the_game_that_is_asked_for(path, database_url):
    assert "Choose another with --number" in run(database_url, "replay", path).stderr
    assert "A colon is missing" in run(database_url, "replay", path, "--number", 2).stderr
    assert "has no game 4" in run(database_url, "replay", path, "--number", 4).stderr


def test_a_file_that_is_not_unicode_says_how_it_was_read_unless_it_is_told(tmp_path, database_url):
    path = tmp_path / "go.game"
    path.write_bytes("game: freeform\nseat: black 张小山\nseat: white 陈大海\n".encode("gbk"))
    assert "read as Windows-1252" in run(database_url, "import", path).stderr
    told = run(database_url, "import", path, "--encoding", "gbk")
    assert told.stderr == ""
    assert "seat: black 张小山" in succeed(database_url, "export", told.stdout.strip())
    assert "陈大海" in tablescribe.read(path, encoding="gbk")[0].text()
    assert "Unknown encoding 'gkb'" in run(database_url, "import", path, "--encoding", "gkb").stderr

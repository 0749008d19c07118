"""A game is found through its entry point, and a broken one stops nothing else."""

import json
import subprocess
import sys
from importlib.metadata import version

import pytest
from click.testing import CliRunner

import tablescribe
from tablescribe.domain.referee.plugins import all_games, plugin_faults
from tablescribe.service.cli import main
from tests.callers import ADMIN_KEY, ok, problem
from tests.plugins.installing import SEATS, declare, install_roam, on_the_path
from tests.servers import serving


def appending(code):
    def spoil(package):
        with (package / "__init__.py").open("a", encoding="utf-8") as file:
            file.write(f"\n{code}\n")

    return spoil


def writing(name, text):
    return lambda package: (package / name).write_text(text)


def removing(name):
    return lambda package: (package / name).unlink()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (appending("import numpy_but_absent"), "ModuleNotFoundError: No module named 'numpy_but_absent'"),
        (writing("boards.py", "def ("), "SyntaxError: invalid syntax (boards.py, line 1)"),
        (appending("raise SystemExit(3)"), "importing roam:GAME raised SystemExit: 3"),
        (appending("del GAME"), "has no attribute 'GAME'"),
        (appending("GAME = Roam"), "roam:GAME is not an instance of tablescribe.kit.Game"),
        (appending("Roam.id = 'ramble'"), "its id is 'ramble', which is not its entry point's name"),
        (appending("del Roam.title"), "has no attribute 'title'"),
        (removing("rules.toml"), "reading rules.toml raised FileNotFoundError"),
        (removing("edition.toml"), "reading edition.toml raised FileNotFoundError"),
        (writing("rules.toml", "R1 = 'Move.'"), "reading rules.toml raised ValidationError"),
        (writing("edition.toml", "[race"), "reading edition.toml raised TOMLDecodeError"),
        (writing("edition.toml", "[race]\nmoves = 'six'"), "Expected `int`, got `str` - at `$.race.moves`"),
    ],
)
def test_a_broken_plugin_is_named_with_its_cause_and_stops_nothing_else(tmp_path, api, spoil, cause):
    working = list(all_games())
    spoil(install_roam(tmp_path) / "roam")
    with on_the_path(tmp_path):
        (fault,) = plugin_faults()
        assert fault.startswith("The game 'roam' of roam-game 2.5 cannot be used: ")
        assert cause in fault

        refusal = api.call("post", "/records", ADMIN_KEY, json={"game": "roam", "seats": SEATS})
        assert (problem(refusal), refusal.json["detail"]) == ((400, "game.broken"), fault)
        assert api.call("get", "/games/roam").json["detail"] == fault
        assert CliRunner().invoke(main, ["simulate", "roam"]).stderr == f"error: {fault}\n"
        assert [game["id"] for game in ok(api.call("get", "/games"))["games"]] == working
        assert api.high_card().version > 0


def test_a_file_of_a_broken_game_does_not_stop_the_audit_of_the_next(tmp_path):
    appending("1 / 0")(install_roam(tmp_path) / "roam")
    (tmp_path / "a.game").write_text("game: roam\n")
    (tmp_path / "b.game").write_text("game: hammer-of-the-scots\n")
    with on_the_path(tmp_path):
        run = CliRunner().invoke(
            main, ["audit", "--json", str(tmp_path / "a.game"), str(tmp_path / "b.game")]
        )
    codes = [[one["code"] for one in json.loads(line)["findings"]] for line in run.stdout.splitlines()]
    assert codes == [["game.broken"], []]


def test_an_id_that_nobody_could_ask_for_is_a_fault(tmp_path):
    appending("Roam.id = 'My_Roam'")(install_roam(tmp_path, "My_Roam = roam:GAME") / "roam")
    with on_the_path(tmp_path), pytest.raises(tablescribe.Malformed, match="such as 'my-roam'"):
        tablescribe.new("My_Roam")


def test_our_game_keeps_its_id_and_the_rival_is_never_imported(tmp_path):
    with on_the_path(install_roam(tmp_path, "lancaster = roam:GAME", "a_rival")):
        assert all_games()["lancaster"].title == "Lancaster"
        assert list(plugin_faults()) == [
            "The game 'lancaster' of a-rival 2.5 cannot be used: "
            f"tablescribe {version('tablescribe')} already has a game with that id."
        ]
        assert "roam" not in sys.modules


def test_asking_for_one_game_loads_no_other():
    program = "import sys, tablescribe; tablescribe.new('lancaster'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    games = {name.split(".")[3] for name in modules if name.startswith("tablescribe.domain.games.")}
    assert games == {"lancaster"}


def test_a_server_with_two_workers_reports_a_broken_plugin_once_and_serves_the_rest(tmp_path):
    declare(install_roam(tmp_path), "ramble = absent:GAME", "ramble")
    log, database = tmp_path / "log", f"sqlite:///{tmp_path / 'db.sqlite3'}"
    with (
        log.open("w") as file,
        serving(database, "--workers", "2", log=file, PYTHONPATH=str(tmp_path)) as server,
    ):
        record = server.api.create(game="roam", seats=SEATS)
        assert record.get()["refereed_by"] == {"distribution": "roam-game", "version": "2.5"}
    assert [line for line in log.read_text().splitlines() if "ramble" in line] == [
        "warning: The game 'ramble' of ramble 2.5 cannot be used: "
        "importing absent:GAME raised ModuleNotFoundError: No module named 'absent'."
    ]


def test_a_record_of_our_own_game_names_us(api):
    refereed_by = api.create(game="hammer-of-the-scots").get()["refereed_by"]
    assert refereed_by == {"distribution": "tablescribe", "version": version("tablescribe")}


@pytest.mark.parametrize(
    ("part", "cause"),
    [
        ("BoardTrack(['a'], colours={'a': 'url(x)'})", "Invalid enum value 'url(x)'"),
        ("Map({'a': (0, 0)}, [('a', 'b')])", "A route ends at 'b'"),
        ("'<svg/>'", "Expected `object`, got `str`"),
    ],
)
def test_a_board_that_belies_its_types_is_logged_and_its_record_still_opens(
    tmp_path, api, caplog, part, cause
):
    code = f"from tablescribe.kit import Map, BoardTrack\nRoam.board = lambda self, table: [{part}]"
    appending(code)(install_roam(tmp_path) / "roam")
    with on_the_path(tmp_path):
        assert api.create(game="roam", seats=SEATS).get()["board"] == []
    assert cause in caplog.text

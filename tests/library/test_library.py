import copy
import doctest
import re
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import tablescribe
from tablescribe import Malformed, Refused, TablescribeError
from tablescribe.domain.referee.plugins import all_games
from tests.callers import ok
from tests.judged import FIRST_TRICK, WHOLE_GAME, at_the_table

ROOT = Path(__file__).parents[2]
GUIDE = ROOT / "docs/library.md"
HEADER = "game: high-card\nseat: north Ada\nseat: east\n"


@pytest.fixture
def saved(tmp_path):
    def saved(text, name="a.game"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return saved


def played_out(game, seed=1):
    rng = Random(seed)
    while not game.over:
        game.play(game.sample(rng))
    return game


def test_the_guides_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(GUIDE), module_relative=False)
    assert (failed, attempted) == (0, GUIDE.read_text(encoding="utf-8").count(">>> "))


def test_the_guide_lists_exactly_the_public_names():
    rows = re.findall(r"^\| (`.*?) \|", GUIDE.read_text(encoding="utf-8"), re.MULTILINE)
    listed = re.findall(r"`(\w+)[(`]", " ".join(rows))
    assert sorted(listed) == sorted(getattr(tablescribe, name).__name__ for name in tablescribe.__all__)


def modules_after(program):
    program = f"import sys, tablescribe; {program}; print(*sys.modules)"
    return set(subprocess.check_output([sys.executable, "-c", program], text=True).split())


def test_importing_the_package_imports_nothing_else_of_ours():
    assert {name for name in modules_after("pass") if name.startswith(("tablescribe.", "msgspec"))} == set()


def test_the_library_needs_no_server_database_or_command_line(api, saved):
    archive = saved(at_the_table(api).export(query="?format=archive"), "a.json")
    modules = modules_after(f"tablescribe.read({str(archive)!r}); tablescribe.new('lancaster')._repr_html_()")
    heavy = {"flask", "marshmallow", "sqlalchemy", "eventsourcing", "sqlite3", "psycopg", "uvicorn", "click"}
    assert "tablescribe.service.library.game" in modules
    assert modules & heavy == set()


@pytest.mark.parametrize("game_id", all_games())
def test_any_game_plays_out_the_same_from_its_lines_and_reads_back(game_id, saved):
    game, by_lines, rng = tablescribe.new(game_id, seed=2), tablescribe.new(game_id, seed=2), Random(1)
    while not game.over:
        move = game.sample(rng)
        game.play(move)
        by_lines.play(str(move))
    assert by_lines.text() == game.text()
    assert game.legal() == []

    (read,) = tablescribe.read(saved(game.text()))
    assert (read.text(), read.winners, read.view("all")) == (game.text(), game.winners, game.view("all"))
    assert [report.findings for report in tablescribe.audit(saved(game.text()))] == [[]]


def test_another_seed_or_none_deals_another_game():
    assert len({tablescribe.new("hammer-of-the-scots", seed=seed).text() for seed in (0, 1, None, None)}) == 4


def test_a_refused_move_a_sample_and_a_copy_change_nothing_not_even_the_dice():
    game, untouched = (tablescribe.new("high-card", seed=3) for _ in range(2))
    held = game.view("east").zones["east-hand"][0].face
    with pytest.raises(Refused, match="Play a card from your hand") as refusal:
        game.play(f"north play {held}")
    assert refusal.value.instead == tuple(str(move) for move in game.legal() if move.seat == "north")
    game.sample(Random(5))
    played_out(copy.copy(game))
    assert played_out(game).text() == played_out(untouched).text()


def test_a_form_is_marked_and_takes_its_picks():
    game = tablescribe.new("ortus-regni", seed=1)
    rng = Random(1)
    while not (forms := [move for move in game.legal() if move.picks]):
        game.play(game.sample(rng))
    assert repr(forms[0]) == f"<Move {forms[0]} ...>"
    words = [word for pick in forms[0].picks for word in pick.among[: pick.least]]
    game.play(line := " ".join([str(forms[0]), *words]))
    assert line in game.text()


@pytest.mark.parametrize(
    ("arguments", "seats"),
    [
        (("high-card",), ("north", "east")),
        (("High Card", 3), ("north", "east", "south")),
        (("high-card", ["south", "north"]), ("south", "north")),
        (("freeform", 5), ("north", "east", "south", "west", "seat-5")),
    ],
)
def test_seats_are_a_count_or_ids(arguments, seats):
    assert tablescribe.new(*arguments).seats == seats


@pytest.mark.parametrize(
    ("attempt", "said"),
    [
        (lambda: tablescribe.new("lancastre"), "Did you mean lancaster?"),
        (lambda: tablescribe.new("high-card", seats=9), "2 to 3 seats, not 9"),
        (lambda: tablescribe.new("hammer-of-the-scots", seats=0), "2 seats, not 0"),
        (lambda: tablescribe.new("high-card", seats="north"), "a number or a list of ids"),
        (
            lambda: tablescribe.new("hammer-of-the-scots", options={"scenario": "bruse"}),
            "Did you mean bruce?",
        ),
        (lambda: tablescribe.new("high-card").view("west"), "Unknown viewpoint 'west'"),
        (lambda: tablescribe.new("high-card").play("north paly 3"), "Did you mean play?"),
        (lambda: tablescribe.new("high-card").play("north play 1\neast play 2"), "one line at a time"),
        (lambda: played_out(tablescribe.new("high-card")).sample(Random(1)), "The game is over"),
        (lambda: tablescribe.read("absent.game"), "Cannot read absent.game"),
        (lambda: tablescribe.audit("absent.game"), "Cannot read absent.game"),
    ],
)
def test_an_error_names_its_cause(attempt, said):
    with pytest.raises(TablescribeError, match=re.escape(said)):
        attempt()


def test_reading_stops_at_an_impossible_line_and_an_audit_reports_it(saved):
    path = saved(HEADER + FIRST_TRICK.replace("east play 5", "east play 7"))
    with pytest.raises(Refused, match=re.escape(f"{path}, line 8: Play a card from your hand.")):
        tablescribe.read(path)
    (report,) = tablescribe.audit(path)
    assert [(one.line, one.rule, one.stops) for one in report.findings] == [(8, "C2", True)]


def test_an_edition_is_found_beside_its_file(saved):
    saved("[deck]\nranks = 20", "box.toml")
    (game,) = tablescribe.read(str(saved(f"{HEADER}edition: box.toml")))
    assert len(game.view().zones["deck"]) == 20


def test_a_game_that_was_read_goes_on_from_a_real_tables_lines(saved):
    (game,) = tablescribe.read(saved(HEADER))
    assert list(map(str, game.legal())) == ["chance deal north"]
    for line in filter(None, WHOLE_GAME.replace("north roll = 3\nnorth", "Ada:").splitlines()):
        game.play(line)
    assert (game.winners, game.view().counters["points"]) == (("east",), {"east": 2, "north": 1})


@pytest.mark.parametrize(
    "path", sorted(ROOT.glob("tests/records/*/blind/*.game")), ids=lambda path: path.name
)
def test_a_record_with_unknown_pieces_is_played_on_with_seeded_dice(path, saved):
    start = "\n".join(path.read_text(encoding="utf-8").splitlines()[:60])
    one, other = (played_out(tablescribe.read(saved(start), seed=1)[0]) for _ in range(2))
    assert one.text() == other.text()
    assert tablescribe.read(saved(one.text()))[0].view("all") == one.view("all")


def test_an_archive_gives_its_record_and_variations_only_if_it_verifies(api, saved):
    record = at_the_table(api, f"{FIRST_TRICK}note Ada hesitates.")
    ok(record.post("/variations", "owner", entry=2), 201)
    archive = record.export("owner", "?format=archive")
    game, variation = tablescribe.read(saved(archive, "a.json"))
    assert game.text() == record.export()
    assert variation.view().awaited == ("north", "east")
    assert played_out(game).winners
    assert [report.entries for report in tablescribe.audit(saved(archive, "a.json"))] == [5, 2]
    with pytest.raises(Malformed, match="fails verification"):
        tablescribe.read(saved(archive.replace("hesitates", "cheats"), "a.json"))


def test_a_position_prints_only_its_viewpoints_secrets(saved):
    (game,) = tablescribe.read(saved(f"{HEADER}chance deal north 1 9\nchance deal east 5 6"))
    assert repr(game.view("north")).splitlines() == [
        "High Card, as seen by north",
        "  deck        ?(x5)",
        "  east-hand   ?(x2)",
        "  north-hand  1 9",
        "Waiting for north and east: Play a card.",
    ]
    assert "  north-hand  ?(x2)" in repr(game)

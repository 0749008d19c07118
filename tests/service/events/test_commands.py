"""The `event` commands, and TRF files through them."""

import json

import pytest

from tests.operations.commands import run, succeed

ROWS = [
    (1, "Åberg, Zoë", 2100, "2.0", "   4 w 1     2 b 1"),
    (2, "Bea", 2000, "1.0", "   5 b 1     1 w 0"),
    (4, "Cy", 1900, "1.0", "   1 b 0  0000 - U"),
    (5, "Dov", 1800, "1.0", "   2 w 0     7 b +"),
    (7, "Eli", 1700, "0.5", "0000 - H     5 w -  0000 - H"),
]


def trf(*more, rows=ROWS):
    players = [
        f"001 {number:4} m    {name:33} {rating:4} SWE     1700001 1990/01/02 {points:>4}       {rounds}"
        for number, name, rating, points, rounds in rows
    ]
    return "\n".join(["012 Spring open", "022 Malmö", "XXR 5", *more, *players, ""])


@pytest.fixture
def event(app, database_url):
    def call(*arguments):
        return succeed(database_url, "event", *arguments)

    call.json = lambda *arguments: json.loads(call(*arguments, "--json"))
    call.points = lambda id_: {one["name"]: one["points"] for one in call.json("standings", id_)["standings"]}
    return call


@pytest.fixture
def imported(event, tmp_path):
    def load(text):
        (tmp_path / "open.trf").write_bytes(text.encode() if isinstance(text, str) else text)
        return event("import", tmp_path / "open.trf").strip()

    return load


def numbers(paired):
    return [[one["number"] for one in table["players"]] for table in paired["tables"]]


def test_an_evening_from_the_command_line(event, database_url):
    id_ = event(
        "new", "Night", "--game", "go", "--rounds", 3, "--player", "Ada", "Bea", "--player", "Cy"
    ).strip()
    paired = event.json("pair", id_)
    assert (paired["round"], numbers(paired), paired["byes"]) == (1, [[1, 2]], [{"number": 3, "name": "Cy"}])
    assert "table 1" in run(database_url, "event", "pair", id_).stderr
    assert "Did you mean Bea?" in run(database_url, "event", "result", id_, 1, "--winner", "Beaa").stderr
    assert event("result", id_[:6], 1, "--winner", "bea") == "Round 1, table 1: Bea wins.\n"
    assert event.points(id_) == {"Bea": 1, "Cy": 1, "Ada": 0}
    assert "set winner white" in succeed(database_url, "export", paired["tables"][0]["record"])

    event("enter", id_, "Dov", "Eli")
    event("bye", id_, "Eli")
    event("withdraw", id_, 3)
    event("set", id_, "--tie-break", "wins", "koya")
    event("pair", id_)
    event("unpair", id_)
    event("pair", id_)
    event("seat", id_, "Ada", "Dov")
    event("swap", id_, "Ada", "Bea")
    event("substitute", id_, "Dov", "Cy")
    event("rename", id_, "Cy", "Cyd")
    event("result", id_, 1, "--place", "Bea + Cyd")
    event("result", id_, 1, "--round", 1, "--forfeit", "Bea")
    assert event.points(id_) == {"Ada": 2, "Cyd": 1.5, "Bea": 0.5, "Eli": 0.5, "Dov": 0}
    assert "Round 2 was paired on the old result." in event("standings", id_)
    assert "Drawn" in event("pairings", id_)
    assert f"/events/{id_}#token=" in event("links", id_, "Ada")
    assert [one["name"] for one in event.json("list")["events"]] == ["Night"]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text,
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", "   \r\n").encode("cp1252"),
        lambda text: text.replace("Zoë  ", "Zoë"),
        lambda text: text.replace("Bea ", "Bea     ").replace("0000 - U", "       U"),
    ],
    ids=["plain", "bare CR", "Windows", "padded by bytes", "a name that overruns"],
)
def test_a_file_keeps_its_numbers_results_and_requests(event, imported, saved):
    id_ = imported(saved(trf()))
    assert event.points(id_) == {"Åberg, Zoë": 2, "Bea": 1, "Cy": 1, "Dov": 1, "Eli": 0.5}
    paired = event.json("pair", id_)
    assert (paired["round"], numbers(paired), paired["byes"]) == (3, [[1, 5], [4, 2]], [])
    assert event.points(id_)["Eli"] == 1


def test_an_export_reads_back_the_same_with_its_games_in_play(event, imported):
    id_ = imported(trf("XXS WW=3 BW=3 WD=1 BD=1 PAB=2 FW=3 HPB=1", "XXP 1 7", "XXA    1  1.0  1.0"))
    event("pair", id_)
    event("result", id_, 1, "--draw")
    exported = event("export", id_)
    assert "022 Malmö" in exported
    assert "2100 SWE     1700001 1990/01/02  7.0    1     4 w 1     2 b 1" in exported
    again = imported(exported)
    assert event("export", again) == exported
    assert [one["state"] for one in event.json("pairings", again)["tables"]] == ["finished", "waiting"]


def test_a_files_other_lines_shape_the_next_round(event, imported):
    assert event.json("pair", imported(trf("XXZ 1 2")))["absent"][0]["number"] == 1
    assert [1, 5] not in numbers(event.json("pair", imported(trf("XXP 1 5"))))
    fresh = [(number, name, rating, "0.0", "") for number, name, rating, *_ in ROWS[:4]]
    assert numbers(event.json("pair", imported(trf("XXC black1", rows=fresh)))) == [[4, 1], [2, 5]]
    assert numbers(event.json("pair", imported(trf("XXC rank", rows=fresh[::-1])))) == [[5, 2], [1, 4]]
    unnumbered = trf(rows=fresh).replace("001    4", "001     ").replace("001    5", "001     ")
    assert numbers(event.json("pair", imported(unnumbered))) == [[1, 3], [4, 2]]


def test_an_imported_result_can_be_corrected(event, imported):
    id_ = imported(trf())
    event("result", id_, 1, "--round", 1, "--winner", "Cy")
    answer = event.json("standings", id_)
    assert (answer["standings"][0]["name"], answer["revised"][0]["paired_on_old"]) == ("Cy", [2])


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("   1 b 0", "   2 b 0", "line 4: In round 1, player 1 meets player 4, whose own line"),
        ("   1 b 0", "   1 b 1", "their results disagree"),
        ("   1 b 0", "   1 w 0", "the same colour"),
        ("   4 w 1", "   9 w 1", "No player has the start number 9"),
        ("   4 w 1", "   4 w x", "line 4: Round 1 reads"),
        ("001    2", "001    1", "given twice"),
        ("001 ", "100 ", "no TRF file"),
    ],
)
def test_a_file_at_odds_with_itself_is_refused_by_its_line(app, database_url, tmp_path, old, new, complaint):
    (tmp_path / "open.trf").write_text(trf().replace(old, new), encoding="utf-8")
    refused = run(database_url, "event", "import", tmp_path / "open.trf")
    assert (refused.exit_code, app.log.head()) == (2, 0)
    assert complaint in refused.stderr

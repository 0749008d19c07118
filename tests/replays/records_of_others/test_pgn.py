import io
import json

import chess.pgn
import pytest

from tests.callers import ADMIN_KEY, ok, problem
from tests.operations.commands import run, succeed

ANNOTATED = """[Event "Club night"]
[Site "The \\"Crown\\""]
[Date "1961.04.??"]
[White "Ada"]
[Black "Bea"]
[Result "1-0"]
[ECO "C20"]

{ Before the start. } 1. e4 { [%clk 0:05:00] } e5 { [%clk 0:04:58] }
2. Qh5?! { [%cal Rh5e5] [%csl Gf7] [%eval -0.3] Ada comes out early. } (2. Nf3 { The usual way. } Nc6
(2... Nf6 $5 { A counter. })) (2. f4) Nc6 3. Bc4 Nf6 $4 4. Qxf7# 1-0
"""
PINNED = """[White "Ada"]
[Black "Bea"]
[Result "0-1"]

1. e4 e5 2. Nf3 Nc6 3. Bb5 d6
4. d4 Nxd4
5. Nxd4 c6 0-1
"""


def tree(node):
    """All that python-chess reads of a game, as plain data."""
    words = sorted(" ".join(getattr(node, "comments", None) or [getattr(node, "comment", "")]).split())
    return node.move, words, node.nags, [tree(child) for child in node.variations]


def read(text):
    game = chess.pgn.read_game(io.StringIO(text))
    assert game.errors == []
    return dict(game.headers), tree(game)


def test_what_comes_in_goes_out_as_python_chess_reads_it_even_once_its_variations_are_opened(club):
    [record] = club.add("a.pgn", ANNOTATED)
    assert read(club.export(record, "pgn")) == read(ANNOTATED)
    for variation in club.get(record, "/variations")["variations"]:
        for inner in club.get(variation["id"], "/variations")["variations"]:
            club.get(inner["id"])
    assert read(club.export(record, "pgn")) == read(ANNOTATED)


def test_comments_are_notes_but_clocks_and_variations_flood_no_list(club):
    [record] = club.add("a.pgn", ANNOTATED)
    said = club.get(record, "/notes")
    assert [(one["entry"], one["text"], one["arrows"], one["highlights"]) for one in said["notes"]] == [
        (0, "Before the start.", [], []),
        (3, "Ada comes out early.", [["h5", "e5"]], ["f7"]),
    ]
    assert [(one["clock"], one["labels"]) for one in said["glosses"]] == [
        ("0:05:00", []),
        ("0:04:58", []),
        ("", ["?!"]),
        ("", ["??"]),
    ]
    variations = club.get(record, "/variations")["variations"]
    assert [(one["entry"], one["title"], one["moves"]) for one in variations] == [
        (2, "Nf3, Nc6", 2),
        (2, "f4", 1),
    ]
    assert [one["text"] for one in club.get(variations[0]["id"], "/notes")["notes"]] == ["The usual way."]
    assert len(succeed(club.url, "records", "--csv").splitlines()) == 2
    assert (club.get(record)["played"], club.get(record)["length"]) == ("1961-04", 7)


def test_a_files_variation_opens_only_to_the_links_of_its_record(club):
    [record] = club.add("a.pgn", ANNOTATED.replace("1-0", "*").replace("4. Qxf7#", ""))
    variation = club.get(record, "/variations")["variations"][0]["id"]
    assert problem(club.api.call("get", f"/records/{variation}"))[0] == 401
    links = club.post(record, "/links")["links"]
    token = next(link["token"] for link in links if link["role"] == "spectator")
    assert ok(club.api.call("get", f"/records/{variation}", token))["you"]["role"] == "spectator"


def test_a_note_and_a_what_if_that_are_added_go_out_too(club):
    [record] = club.add("a.pgn", '[White "Ada"]\n\n1. e4 e5 *')
    club.post(record, "/notes", entry=1, text="Best {by} test.", viewpoint="public", arrows=[["g1", "f3"]])
    for entry, moves in ((1, "c5 Nf3"), (2, "f4")):
        club.post(club.post(record, "/variations", entry=entry)["id"], "/entries", text=moves)
    expected = '[White "Ada"]\n\n1. e4 { [%cal Gg1f3] Best {by) test. } e5 (1... c5 2. Nf3) (1... e5 2. f4) *'
    assert read(club.export(record, "pgn")) == read(expected)


def test_a_variation_that_cannot_be_played_says_so_where_it_stops(club):
    [record] = club.add("a.pgn", "1. e4 (1. d4 d5 2. Qd2 Kd8 3. c4) *")
    [variation] = club.get(record, "/variations")["variations"]
    [note] = club.get(variation["id"], "/notes")["notes"]
    assert (note["entry"], note["text"][:43]) == (3, "The rest cannot be played: black move Kd8, ")


def test_an_illegal_move_is_flagged_with_its_line_and_the_game_reaches_its_result(club):
    assert club.findings("a.pgn", PINNED) == [[(6, "illegal", "C3.9")]]
    [record] = club.add("a.pgn", PINNED)
    assert club.get(record)["result"]["winners"] == ["black"]
    assert "4. d4 Nxd4 5. Nxd4+ c6 0-1" in club.export(record, "pgn")


def test_a_written_result_stands_against_a_mate_and_is_flagged(club):
    [game] = club.audit("a.pgn", '[Result "1-0"]\n\n1. f3 e5 2. g4 Qh4 1-0')
    assert (game["winners"], [one["kind"] for one in game["findings"]]) == (["white"], ["check"])


def test_games_of_headers_alone_are_bare_results(club):
    text = '[White "Ada"]\n[Result "1/2-1/2"]\n\n[White "Bea"]\n[Result "0-1"]\n\n[Event "E"]\n[White "Cy"]\n'
    records = club.add("a.pgn", text)
    assert [club.players(record)["white"] for record in records] == ["Ada", "Bea", "Cy"]
    assert [read(club.export(record, "pgn"))[0]["Result"] for record in records] == ["1/2-1/2", "0-1", "*"]


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ('[Event "?"]\n[Variant "Crazyhouse"]\n\n1. e4 *', "'Crazyhouse'. Only standard chess"),
        ('[Event "?"]\n\n1. e4 Zz9 *', "'Zz9' is not a move"),
        ('[Event "?"]\n\n1. e4 { never closed', "no closing brace"),
        ('[Event "?"]\n\n1. e4 (1. d4', "no closing bracket"),
        ('[Event "?"]\n[FEN "8/8"]\n\n*', "not a position"),
        ('[Event "?"]\n\n1. e4 e5 2. Qd2 *', "cannot take"),
        ('[Event "?"]\n\n1. Nd5 *', "White has no knight that can move to d5"),
        ('[Event "?"]\n\n1. e4 ' + "(1. d4 " * 60 + ")" * 60 + " *", "nested more than 50"),
    ],
)
def test_one_bad_game_is_named_and_the_others_come_in(club, bad, said):
    done = club.run("import", "a.pgn", f'{ANNOTATED}\n{bad}\n\n[Event "Last"]\n{PINNED}')
    assert (done.exit_code != 0, len(done.stdout.split())) == (True, 2)
    assert said in done.stderr


def test_a_set_up_and_chess960_go_out_again(club):
    text = '[Variant "Chess960"]\n[SetUp "1"]\n[FEN "k7/8/8/8/8/8/8/5KR1 b G - 0 30"]\n\n30... Kb8 31. O-O *'
    [record] = club.add("a.pgn", text)
    assert read(club.export(record, "pgn")) == read(text)


@pytest.mark.parametrize("viewpoint", ["all", "public"])
def test_an_annotated_game_is_a_lesson_in_one_step(club, viewpoint):
    text = "1. e4 { Take the centre. } (1. h4 { This does nothing. }) e5 2. Nf3! { It attacks. } *"
    [record] = club.add("a.pgn", text)
    script = club.get(record, f"/script?as={viewpoint}")
    assert [
        (step.get("play", ""), step.get("answer", step["text"])) for step in script["chapters"][0]["steps"]
    ] == [
        ("", "white move e4"),
        ("", "Take the centre."),
        ("black move e5\n", "white move Nf3"),
        ("", "It attacks."),
    ]
    lesson = ok(club.api.call("post", "/lessons", ADMIN_KEY, json={"script": script}), 201)["id"]
    verdict = club.api.call(
        "post", f"/lessons/{lesson}/tries", ADMIN_KEY, json={"chapter": 1, "step": 1, "line": "white h2h4"}
    )
    assert "This does nothing." in verdict.text


def test_an_archive_keeps_it_all_and_a_removed_name_leaves_the_tags_and_variations(club, new_database):
    [record] = club.add(
        "a.pgn", ANNOTATED.replace("C20", "Ada's line").replace("The usual way", "As Ada said")
    )
    succeed(club.url, "remove-name", record, "white")
    assert "Ada" not in club.export(record, "pgn") + club.export(record, "archive")
    other = new_database()
    succeed(other, "import", club.saved("a.json", club.export(record, "archive")))
    assert succeed(other, "export", record, "--format", "pgn") == club.export(record, "pgn")
    assert json.loads(succeed(other, "verify", record, "--json")).get("fault") is None


def test_a_record_is_exported_only_in_its_own_games_formats(club):
    [record] = club.add("a.pgn", PINNED)
    assert "game, archive, html or pgn" in run(club.url, "export", record, "--format", "sgf").stderr


@pytest.mark.parametrize(
    ("awkward", "clean"),
    [
        ("1.e4± e5= 2.Bb5+- c6 ⩱ 1\u20130", "1. e4 $16 e5 $10 2. Bb5 $18 c6 $15 1-0"),
        ("(1. d4 d5) 1. e4 *", "1. e4 (1. d4 d5) *"),
        ('[Result "-/+"]\n\n-/+', "0-1"),
        ('[Result "+--"]\n\n+--', "1-0"),
        ('[Result "0-0"]\n\n1. e4 e5 0-0', "1. e4 e5 *"),
    ],
)
def test_printed_signs_and_forfeits_read_as_the_standard_has_them(club, awkward, clean):
    [record] = club.add("a.pgn", awkward)
    assert read(club.export(record, "pgn")) == read(clean)


def test_a_chess960_start_that_is_given_by_its_number_goes_out_as_a_position(club):
    [record] = club.add("a.game", "game: chess\nvariant: chess960\nfen: 0\n\nNc3")
    assert read(club.export(record, "pgn"))[0]["FEN"].startswith("bbqnnrkr/")


def test_the_gap_that_is_advised_is_for_the_side_to_move(club):
    assert "`gap black`" in club.run("audit", "a.pgn", "1. e4 Ke7 *").stdout


def test_a_note_that_asks_something_makes_the_next_move_a_lessons_question(club):
    [record] = club.add("a.pgn", "1. f3 { Is 1. e4?! better. } e5 2. g4 { Can you see it? Look. } Qh4# 0-1")
    steps = club.get(record, "/script?as=all")["chapters"][0]["steps"]
    assert [step["answer"] for step in steps if "answer" in step] == ["black move Qh4#"]


@pytest.mark.parametrize("name", ["Таль", "侯逸凡"])
def test_a_name_in_any_script_can_be_removed_from_comments_and_tags(club, name):
    text = f'[White "{name}"]\n[Annotator "{name}"]\n\n1. e4 {{ {name}! }} (1. d4 {{ {name}? }}) *'
    [record] = club.add("a.pgn", text)
    assert club.export(record, "pgn").count(name) == 4
    succeed(club.url, "remove-name", record, "white")
    assert name not in club.export(record, "pgn")

import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from openpyxl import Workbook

from tablescribe.replays.formats.scores import score_in

PLAYS = [
    ["Azul", "2024-03-01", ("Zoë", 41.5, 1, "won"), ("Bea", 41, 2, "lost")],
    ["Root", "2024-03-14", ("Zoë", 12, 3, "lost"), ("Bea", 30, 1, "won"), ("Cai", 22, 2, "lost")],
]
A_ROW_A_GAME = """Date,Game,Player 1,Score 1,Player 2,Score 2,Player 3,Score 3,Winner
2024-03-01,Azul,Zoë,41.5,Bea,41,,,Zoë
2024-03-14,Root,Zoë,12,Bea,30,Cai,22,bea
"""
SAME_PLAYS = {
    "a row a game": A_ROW_A_GAME,
    "a row a player": """Play,Date,Game,Player,Score,Place
1,2024-03-01,Azul,Zoë,41.5,1
2,2024-03-14,Root,Zoë,12,3rd
1,2024-03-01,Azul,Bea,41,2
2,2024-03-14,Root,Bea,30,1st
2,2024-03-14,Root,Cai,22,2nd
""",
    "a row a player, with a play's cells given once": """Date,Game,Name,Points,Won
2024-03-01,Azul,Zoë,41.5,yes
,,Bea,41,no
2024-03-14,Root,Zoë,12,
,,Bea,30,x
,,Cai,22,
""",
    "a column a player": "Date,Game,Zoë,Bea,Cai,Minutes\n"
    "2024-03-01,Azul,41.5,41,-,30\n2024-03-14,Root,12,30,22,90",
    "lists in cells": 'Date,Game,Players,Scores\n1 March 2024,Azul,Zoë & Bea,"41.5, 41"\n'
    '14 Mar 2024,Root,"Zoë, Bea, Cai",12/30/22',
    "repeated headings": "Date,Game,Player,Score,Player,Score,Player,Score\n"
    "45352,Azul,Zoë,41.5,Bea,41\n45365,Root,Zoë,12,Bea,20+10,Cai,22",
    "as a German spreadsheet saves it": (
        "Spieleabend 2024;;;\r\n\r\n DATE ;Game;Zoë;Bea;Cai\r\n01.03.2024;Azul;41,5;41;\r\n;;;;\r\n"
        " DATE ;Game;Zoë;Bea;Cai\r\n14.03.2024;Root;12;30;22\r\n"
    ).encode("cp1252"),
    "as Unicode text, with months first": A_ROW_A_GAME.replace(",", "\t")
    .replace("2024-03-01", "3/1/24")
    .replace("2024-03-14", "3/14/24")
    .encode("utf-16"),
}


def refusals(report):
    return [(one["line"], one["code"]) for one in report["refusals"]]


def workbook(**sheets):
    book, file = Workbook(), io.BytesIO()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def repacked(data, change):
    file = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.endswith("sheet2.xml") else old.read(name))
    return file.getvalue()


@pytest.mark.parametrize("layout", SAME_PLAYS)
def test_every_layout_gives_the_same_plays(club, layout):
    assert refusals(club.take("club.txt", SAME_PLAYS[layout])) == []
    assert club.plays() == PLAYS


def test_a_workbook_is_read_sheet_by_sheet(club):
    head = ["Date", "Game", "Zoë", "Bea", "Cai"]
    data = workbook(
        March=[["Our club"], [], head, [date(2024, 3, 1), "Azul", 41.5, 41]],
        Later=[head, [date(2024, 3, 14), "Root", 12, 30, 22], ["soon", "Root", 1, 2]],
        Rules=[["Be kind"]],
    )
    report = club.take("club.xlsx", data)
    assert club.plays() == PLAYS
    assert refusals(report) == [(3, "date.unreadable")]
    assert "Sheet 'Rules'" in report["warnings"][0]["text"]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda xml: b'<!DOCTYPE w [<!ENTITY a "b">]>' + xml, "declares XML entities"),
        (lambda xml: xml + b" " * 100_000_000, "100,000,000 bytes once unpacked"),
        (lambda xml: xml.replace(b'r="2"', b'r="900000000"'), "5,000,000 cells"),
        (lambda xml: xml[:-40], "damaged"),
    ],
)
def test_a_workbook_that_is_unsafe_or_too_large_is_refused(club, change, cause):
    data = repacked(workbook(Plays=[["Game", "Winner"], ["Azul", "Zoë"]]), change)
    (refusal,) = club.take("club.xlsx", data)["refusals"]
    assert cause in refusal["text"]


def test_each_bad_row_is_named_and_the_rest_are_stored(club):
    bad = "soon,Azul,Zoë,1,Bea,2\n\n2024-04-01,,Zoë,1,Bea,2\n2024-04-02,Azul,Zoë,1,Bea,2,,,Bae\n" + "1," * 12
    result = club.run("import", club.file("club.csv", A_ROW_A_GAME + bad))
    assert result.exit_code == 2
    assert len(result.stdout.split()) == 2
    for cause in (
        "row 4: not imported: 'soon' is not a date",
        "row 6: not imported: It names no game.",
        "row 7: not imported: The winner, 'Bae', is not a player here. Did you mean Bea?",
        "row 8: not imported: This row has 12 cells",
    ):
        assert cause in result.stderr


def test_a_quote_that_swallows_other_rows_is_refused(club):
    report = club.take("club.csv", 'Game,Winner,Comment\nAzul,Zoë,"Close\nRoot,Bea,Long\n')
    assert (report["new"], refusals(report)) == (0, [(2, "csv.quote")])


def test_a_date_that_its_column_cannot_settle_waits_to_be_told(club):
    sheet = "Date,Game,Winner\n03/04/2024,Azul,Zoë\n1961,Go,Bea\nMay 1974,Go,Cai\n"
    (refusal,) = club.take("club.csv", sheet)["refusals"]
    assert "2024-03-04 or 2024-04-03" in refusal["text"] and "--dates dmy" in refusal["text"]
    assert club.take("club.csv", sheet, "--dates", "dmy")["new"] == 1
    assert [play[1] for play in club.plays()] == ["1961", "1974-05", "2024-04-03"]
    assert len(club.json("records", "--since", "1961-01-01", "--until", "1974")["records"]) == 2


def test_other_headings_are_mapped_by_an_option(club):
    sheet = "Datum;Spiel;Wer;Punkte;Wetter\n1.3.2024;Azul;Zoë;41,5;gut\n1.3.2024;Azul;Bea;41;gut\n"
    unmapped = club.take("club.csv", sheet)
    assert "--column" in unmapped["refusals"][0]["text"]
    options = [f"--column={one}" for one in ("Datum=date", "spiel=Game", "Wer=player", "Punkte=score")]
    report = club.take("club.csv", sheet, *options, "--dates=dmy")
    assert club.plays() == PLAYS[:1]
    assert "not read: 'Wetter'" in report["warnings"][0]["text"]
    assert "Did you mean Spiel?" in club.take("club.csv", sheet, "--column=Speil=game")["refusals"][0]["text"]


def test_a_sheet_of_one_game_is_told_its_title_and_joins_our_game(club):
    club.take("wars.csv", "Winner,Loser,Place\nZoë,Bea,The Crown\n", "--game", "hammer of the scots")
    (record,) = club.json("records", "--game", "hammer-of-the-scots")["records"]
    assert "location: The Crown\nsource: CSV, row 2 of wars.csv\n" in club.text(record["id"])
    (board,) = club.json("leaderboard", "--game", "hammer-of-the-scots")["leaderboards"]
    assert (board["game_title"], board["players"][0]["player"]) == ("Hammer of the Scots", "Zoë")


@pytest.mark.parametrize(
    ("row", "outcomes"),
    [
        ("5,5,5,", "drawn drawn drawn"),
        ("5,5,1,", "won won lost"),
        ("5,4,1,Tie", "drawn drawn drawn"),
        ("5,4,1,Cai", "lost lost won"),
        ("5,4*,1,", "lost won lost"),
        ("x,x,x,Zoë and Cai", "won lost won"),
        ("x,x,x,Lost", "lost lost lost"),
        ("2nd,1st,3rd,", "lost won lost"),
    ],
)
def test_the_files_own_result_stands_and_failing_that_the_highest_score(club, row, outcomes):
    club.take("club.csv", f"Game,Zoë,Bea,Cai,Winner\nAzul,{row}")
    assert [seat[3] for seat in club.plays()[0][2:]] == outcomes.split()


def test_a_game_that_is_known_to_be_won_by_the_lowest_score_is_won_so(club):
    club.take("first.csv", "Game,Zoë,Bea,Scoring\nHearts,3,9,low")
    club.take("later.csv", "Game,Zoë,Bea\nhearts,70,20")
    assert [[seat[3] for seat in play[2:]] for play in club.plays()] == [["won", "lost"], ["lost", "won"]]


@pytest.mark.parametrize(
    ("cells", "scores", "is_doubted"),
    [
        ('"1,234",2.5', [1234, 2.5], False),
        ('"1,234","2,5"', [1.234, 2.5], False),
        ('"1,234",2', [1234, 2], True),
    ],
)
def test_a_thousands_mark_is_told_from_a_decimal_one_by_the_other_scores(club, cells, scores, is_doubted):
    report = club.take("club.csv", f"Game,Zoë,Bea\nAzul,{cells}")
    assert [seat[1] for seat in club.plays()[0][2:]] == scores
    assert bool(report["warnings"]) == is_doubted


@pytest.mark.parametrize(
    ("written", "score"),
    [
        ("87+77", 164),
        ("5--2-3", 4),
        ("6.+8", 14),
        ("2 + 3*4", 14),
        ("-1,5", -1.5),
        ("1/0", None),
        ("5 stars", None),
    ],
)
def test_a_score_may_be_a_sum(written, score):
    assert score_in(written) == score


def test_scores_are_read_as_spreadsheets_show_them_and_words_get_a_warning(club):
    report = club.take("club.csv", "Game,A,B,C,D,E\nAzul,4.15E+01,\uff14\uff11,(3),3-,1\nAzul,1,2,3,4,DNF")
    assert [seat[1] for seat in club.plays()[0][2:]] == [41.5, 41, -3, -3, 1]
    assert [(one["line"], "'DNF'" in one["text"]) for one in report["warnings"]] == [(3, True)]


def test_scores_with_nobody_to_own_them_are_refused(club):
    assert refusals(club.take("club.csv", "Game,Wer,Score\nAzul,Zoë,3")) == [(1, "sheet.no-player")]


ADA_BEATS_BEA = ["Go", "2024-03-01", ("Ada", 5, 1, "won"), ("Bea", 3, 2, "lost")]
WITHOUT_SCORES = ["Go", "2024-03-01", ("Ada", None, 1, "won"), ("Bea", None, 2, "lost")]


@pytest.mark.parametrize(
    ("headings", "cells", "play"),
    [
        ("Winner,Winner Score,Loser,Loser Score", "Ada,5,Bea,3", ADA_BEATS_BEA),
        ("Winner,Score,Loser,Score", "Ada,5,Bea,3", ADA_BEATS_BEA),
        ("Winner,Loser,Score", "Ada,Bea,5-3", ADA_BEATS_BEA),
        ("Player 1,Player 2,Score", "Ada,Bea,5-3", ADA_BEATS_BEA),
        ("Player A,Player B,Score A,Score B,Winner", "Ada,Bea,5,3,Player 1", ADA_BEATS_BEA),
        ("Ada Score,Bea's points,Cai,Cost", "5 pts,3,DNP,12", ADA_BEATS_BEA),
        ("Who played?,Who won?", '"Ada (5), Bea: 3",Ada won!', ADA_BEATS_BEA),
        ("Winner,Runner-up", "Ada,Bea", WITHOUT_SCORES),
        ("White,Black,Result", "Ada,Bea,1-0", WITHOUT_SCORES),
        ("Player,Opponent,Result", "Ada,Bea,W", WITHOUT_SCORES),
    ],
)
def test_the_ways_in_which_people_write_down_two_players(club, headings, cells, play):
    assert refusals(club.take("club.csv", f"Date,Game,{headings}\n2024-03-01,Go,{cells}")) == []
    assert club.plays() == [play]


def test_teams_a_drawn_game_and_a_loss_together(club):
    club.take("a.csv", "Game,Team 1,Team 2,Score\nBridge,Ada & Bea,Cai & Dov,3-5")
    club.take("b.csv", "Game,White,Black,Result\nDraughts,Ada,Bea,\u00bd-\u00bd")
    report = club.take("c.csv", "Game,Players,Winner\nPandemic,Ada & Bea,N\nAzul,Ada & Nick,N")
    assert refusals(report) == [(3, "sheet.winner")]
    assert [[seat[3] for seat in play[2:]] for play in sorted(club.plays())] == [
        ["lost", "lost", "won", "won"],
        ["drawn", "drawn"],
        ["lost", "lost"],
    ]


def test_a_sheet_of_places_with_an_evenings_date_given_once_and_totals_beneath(club):
    rows = ["2024-03-01,Azul,1,2,3", ",Root,2,1,", ",ditto,3,1,2", "2024-03-08,Go,,2,1", ",Total,6,6,6"]
    report = club.take("club.csv", "\n".join(["Date,Game,Ada,Bea,Cai", *rows]))
    assert (report["new"], len(report["warnings"])) == (4, 3)
    assert [(*play[:2], *(seat[0] for seat in play[2:] if seat[3] == "won")) for play in club.plays()] == [
        ("Azul", "2024-03-01", "Ada"),
        ("Root", "2024-03-01", "Bea"),
        ("Root", "2024-03-01", "Bea"),
        ("Go", "2024-03-08", "Cai"),
    ]


@pytest.mark.parametrize(
    "sheet",
    [
        "Game,Table,Player,Score\nGo,1,Ada,5\nGo,1,Bea,3\nGo,2,Cai,6\nGo,2,Dov,3",
        "Game,Player,Score\nGo,Ada,5\n,Bea,3\nGo,Cai,6\n,Dov,3",
    ],
)
def test_two_tables_of_one_game_are_two_plays(club, sheet):
    assert club.take("club.csv", sheet)["new"] == 2


def test_a_workbook_with_a_sheet_for_each_game_and_a_list_of_the_clubs_games(club):
    plays = [["Date", "Ada", "Bea"], [date(2024, 3, 1), 5, 3]]
    club.take("club.xlsx", workbook(Go=plays, Shelf=[["Game", "Plays"], ["Go", 1]], Results=plays))
    assert club.plays() == [ADA_BEATS_BEA]


def test_a_cell_with_more_names_than_a_play_has_seats_is_refused(club):
    names = " & ".join(f"Guest {number}" for number in range(5_000))
    assert refusals(club.take("club.csv", f"Game,Winner\nGo,{names}")) == [(2, "sheet.names")]

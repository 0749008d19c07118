"""BG Stats and BoardGameGeek, in files written here to the shape of theirs."""

import json

import pytest

NAMES = ["Ada", "Bea", "Cai", "Dov"]
GAMES = [
    {"id": 1, "name": "Azul", "highestWins": True},
    {"id": 2, "name": "Hearts", "highestWins": False},
    {"id": 3, "name": "Pandemic", "cooperative": True, "noPoints": True},
]


def bgstats(*plays):
    people = [{"id": n, "name": name} for n, name in enumerate(NAMES, start=1)]
    people.append({"id": 9, "name": "Anonymous player", "isAnonymous": True})
    tables = {"players": people, "locations": [{"id": 1, "name": "The Crown"}], "games": GAMES}
    return json.dumps(tables | {"plays": plays})


def play(game, *seats, **more):
    scores = [{"playerRefId": n, **seat} for n, seat in enumerate(seats, start=1)]
    return {"gameRefId": game, "playDate": "2024-03-01 20:15:00", "playerScores": scores, **more}


def bgg(*plays, total=0):
    return f'<?xml version="1.0" encoding="utf-8"?>\n<plays total="{total}">\n{"".join(plays)}</plays>\n'


def entry(number, players="", more=""):
    item = '<item name="Azul"/><comments>Close &amp; long</comments>'
    return f'<play id="{number}" date="2024-03-01" {more}>{item}<players>{players}</players></play>\n'


WON = {"winner": True}
TWO = '<player name="Ada" score="164" win="1"/><player username="Bea" score="90" win="0"/>'


@pytest.mark.parametrize(
    ("given", "seats"),
    [
        (play(1, {"score": "87+77"}, {"score": "90.5"}), [(164, 1, "won"), (90.5, 2, "lost")]),
        (
            play(2, {"score": "9"}, {"score": "3"}, {"score": "5"}),
            [(9, 3, "lost"), (3, 1, "won"), (5, 2, "lost")],
        ),
        (play(1, {"score": "9"}, {"score": "3"}, scoringSetting=2), [(9, 2, "lost"), (3, 1, "won")]),
        (play(3, WON, WON), [(None, 1, "won")] * 2),
        (play(3, {}, {}), [(None, 2, "lost")] * 2),
        (play(3, {}, WON), [(None, 2, "lost"), (None, 1, "won")]),
        (
            play(1, {"rank": 3}, {"rank": 1, **WON}, {"rank": 2}),
            [(None, 3, "lost"), (None, 1, "won"), (None, 2, "lost")],
        ),
        (
            play(1, *({"team": team, "score": score} for team, score in ("05", "17", "05")), usesTeams=True),
            [(5, 2, "lost"), (7, 1, "won"), (5, 2, "lost")],
        ),
    ],
    ids=["sum", "lowest", "this play's own", "all won", "all lost", "traitor", "ranks", "unequal teams"],
)
def test_a_bg_stats_play_has_its_true_result(club, given, seats):
    assert club.take("one.bgsplay", bgstats(given))["warnings"] == []
    assert [seat[1:] for seat in club.plays()[0][2:]] == seats


def test_a_record_keeps_all_that_the_play_said_and_reads_back_as_notation(club):
    rows = [
        {"label": "Wall tiles", "scores": {"k1": "50", "k2": "60+3"}},
        {"label": "Floor", "negative": True, "scores": {"k1": "4"}},
    ]
    given = play(
        1,
        {"score": "46", "role": "Blue", "metaData": '{"scoreUuid": "k1"}', **WON},
        {"score": "63", "playerRefId": 9, "metaData": '{"scoreUuid": "k2"}'},
        scoresheet=json.dumps({"groups": [{"rows": rows}]}),
        locationRefId=1,
        comments="Table #2\nwas wobbly",
    )
    report = club.take("night.json", bgstats(given))
    assert "Ada (46) won, but the highest score is that of a guest (63)" in report["warnings"][0]["text"]
    text = club.text(report["games"][0]["record"])
    assert text.splitlines() == [
        "game: freeform",
        "played: 2024-03-01",
        "location: The Crown",
        "source: BG Stats, play 1 of night.json",
        "seat: p1 Ada",
        "seat: p2",
        "name: Azul",
        "scoring: high",
        "",
        "note Table #2 · was wobbly · Ada: Blue",
        "set scores wall-tiles p1 50 p2 63 floor p1 -4 then winner p1",
    ]
    assert club.text(club.take("night.game", text)["games"][0]["record"]) == text
    assert club.run("verify", report["games"][0]["record"]).exit_code == 0


def test_an_ignored_play_keeps_its_result_and_is_in_no_leaderboard(club):
    club.take("all.json", bgstats(play(1, WON, {}, ignored=True)))
    assert club.plays()[0][2] == ("Ada", None, 1, "won")
    assert club.json("leaderboard")["leaderboards"] == []


def test_a_bad_play_stops_no_other(club):
    report = club.take("all.json", bgstats(play(7, WON), {"gameRefId": []}, play(1, WON, {})))
    assert [(one["line"], one["code"]) for one in report["refusals"]] == [
        (1, "bgstats.reference"),
        (2, "bgstats.unreadable"),
    ]
    assert report["new"] == 1


def test_plays_with_their_own_ids_are_told_apart_however_alike(club):
    first, second = (play(1, WON, {}, uuid=uuid) for uuid in ("u1", "u2"))
    club.take("first.bgsplay", bgstats(first))
    assert club.take("second.bgsplay", bgstats(second))["new"] == 1
    report = club.take("all.json", bgstats(second, play(1, {}, WON, uuid="u1")))
    assert (report["new"], report["known"]) == (0, 2)
    assert "changed since it was imported" in report["warnings"][0]["text"]


def test_a_play_is_known_again_in_another_programs_file(club):
    first = club.take("all.json", bgstats(play(1, {"score": "87+77", **WON}, {"score": "90"}, uuid="u1")))
    again = club.take("plays.xml", bgg(entry(1, TWO)))
    assert (again["new"], again["games"][0]["record"]) == (0, first["games"][0]["record"])


def test_board_game_geeks_odd_entries_are_all_kept(club):
    words = '<player name="Ada" score="Decisive" win="1"/><player name="Bea"/>'
    pages = bgg(entry(1), entry(2, TWO, 'quantity="3"'), total=9)
    pages += bgg(entry(3, words), entry(4, TWO.replace('"1"', '"0"'), 'incomplete="1"'), total=9)
    report = club.take("plays.xml", pages)
    assert (report["new"], report["without_result"], len(club.plays())) == (6, 2, 4)
    assert [one["line"] for one in report["games"]] == [3, 4, 4, 4, 8, 9]
    assert "4 of the 9 entries" in report["warnings"][0]["text"]
    assert "note Close & long · Ada: Decisive\nset winner p1" in club.text(report["games"][4]["record"])


def test_xml_with_entities_is_refused_and_broken_xml_keeps_what_came_before(club):
    entities = '<!DOCTYPE plays [<!ENTITY a "b">]><plays>&a;</plays>'
    assert club.take("plays.xml", entities)["refusals"][0]["code"] == "xml.entities"
    report = club.take("plays.xml", bgg(entry(1, TWO), entry(2, TWO))[:-40])
    assert (report["new"], report["refusals"][0]["line"]) == (1, 4)

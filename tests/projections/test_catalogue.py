import csv
import io

import pytest

from tablescribe.projections import sheets
from tests.callers import ADMIN_KEY, ok, problem

ACROSS_RECORDS = ("/records", "/conflicts", "/disputes", "/leaderboards", "/players/ada", "/statistics")


def test_records_are_found_by_game_player_event_date_status_and_words(club):
    club.win("Ada Lovelace", "Bo", title="Opener", event="Spring Cup", played="2026-03-01")
    club.game("Zoë", "Bo", title="Second round", event="spring  CUP", played="2026-03-02", name="Go")
    club.game("Ada Lovelace", "Cy", lines="set winner", title="Friendly", played="2026-04-01")

    assert club.titles() == ["Friendly", "Second round", "Opener"]
    assert club.titles(game="Catan") == ["Friendly", "Opener"]
    assert club.titles(game="freeform", player="BO") == ["Second round", "Opener"]
    assert club.titles(player=" ada  LOVELACE", event="Spring Cup") == ["Opener"]
    assert [club.titles(status=status) for status in ("playing", "finished", "annulled")] == [
        ["Second round"],
        ["Opener"],
        ["Friendly"],
    ]
    assert club.titles(since="2026-03-02", until="2 March 2026") == ["Second round"]
    assert club.titles(q="zoe sec") == ["Second round"]
    assert club.titles(q="lovelaces") == club.titles(player="Ada") == []


def test_pages_hold_each_record_once(club):
    made = [club.game("Ada", played=f"2026-01-0{1 + n // 2}").id for n in range(5)]
    pages = list(club.pages("/records", "records", limit=2))
    assert [len(page) for page in pages] == [2, 2, 1]
    assert [record["id"] for page in pages for record in page] == made[::-1]


def test_a_private_record_changes_no_public_answer(club):
    club.win("Ada", "Bo", event="Cup")
    before = [club.get(path) for path in ACROSS_RECORDS]
    lines = "north conflict raid mill north east\nnorth settle east\nnorth result east"
    hidden = club.game("ADA", "Cy", lines=lines, listed=False, event="CUP", played="2001-01-01")
    club.dispute(hidden, 1, rule="F5")

    assert [club.get(path) for path in ACROSS_RECORDS] == before
    assert [club.get(path, hidden.tokens["owner"]) for path in ACROSS_RECORDS] == before
    assert [club.get(path, ADMIN_KEY, public="true") for path in ACROSS_RECORDS] == before
    assert all(club.get(path, ADMIN_KEY) not in before for path in ACROSS_RECORDS)
    assert problem(club.call("/players/cy")) == (404, "player.unknown")

    ok(hidden.call("patch", "", "owner", json={"listed": True}))
    assert [club.get(path) for path in ACROSS_RECORDS] == [
        club.get(path, ADMIN_KEY) for path in ACROSS_RECORDS
    ]
    ok(hidden.call("patch", "", "owner", json={"listed": False}))
    assert [club.get(path) for path in ACROSS_RECORDS] == before


@pytest.mark.parametrize("route", ["scoreboard", "conflicts", "scoreboard?format=csv"])
def test_a_private_record_s_statistics_need_one_of_its_links(club, route):
    record, other = club.game("Ada", listed=False), club.game("Bo")
    path = f"/records/{record.id}/{route}"
    assert problem(club.api.call("get", path)) == (401, "token.missing")
    assert problem(club.api.call("get", path, other.tokens["owner"])) == (401, "token.invalid")
    assert club.api.call("get", path, record.tokens["spectator"]).status_code == 200


def test_csv_holds_every_page_and_no_formula(club, monkeypatch):
    monkeypatch.setattr(sheets, "ROWS_AT_ONCE", 2)
    titles = ["=1+1", "+1", "-1", "@SUM(A1)", 'a;=1,"b"']
    for day, title in enumerate(titles):
        record = club.game("Ada", title=title, played=f"2026-01-0{9 - day}", lines="north score -3 =A1")

    def rows(path):
        response = club.call(path, format="csv")
        assert response.mimetype == "text/csv"
        return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))

    assert [row["title"] for row in rows("/records")] == ["'=1+1", "'+1", "'-1", "'@SUM(A1)", 'a;=1,"b"']
    assert [(row["amount"], row["why"]) for row in rows(f"/records/{record.id}/scoreboard")] == [
        ("-3", "'=A1")
    ]


def test_a_download_past_the_limit_is_refused_and_not_cut_short(club, monkeypatch):
    monkeypatch.setattr("tablescribe.service.api.statistics.MOST_CSV_ROWS", 1)
    club.game("Ada")
    assert club.call("/records", format="csv").status_code == 200
    club.game("Bo")
    assert problem(club.call("/records", format="csv")) == (413, "csv.too-long")


def test_odd_queries_get_an_answer_or_a_clear_error(club):
    record = club.game("Ada", "Bo", lines="north conflict raid mill north east\nnorth result north")
    club.dispute(record, 1)
    own = (f"/records/{record.id}/scoreboard", f"/records/{record.id}/conflicts")
    names = (
        "after",
        "limit",
        "q",
        "game",
        "event",
        "player",
        "since",
        "seat",
        "at",
        "rule",
        "kind",
        "format",
    )
    for path in (*ACROSS_RECORDS, *own):
        for name in names:
            for value in ("\0", "%'", "9" * 30, "a-", " "):
                assert club.call(path, **{name: value}).status_code in (200, 400), (path, name, value)
    assert problem(club.call(own[0], at=99)) == (404, "frame.unknown")
    assert problem(club.call("/records", since="someday")) == (400, "request.invalid")
    assert problem(club.call("/players/%00")) == (404, "player.unknown")

import pytest
from openskill.models import PlackettLuce

from tablescribe.domain.record.remedies import Annul, Award
from tablescribe.projections.engine import ratings
from tests.callers import ADMIN_KEY, ok, problem


def expected(*games):
    """The leaderboard after these games, each given as its players from first to last."""
    model, skills = PlackettLuce(), {}
    for game in games:
        teams = model.rate([[skills.get(name) or model.rating()] for name in game])
        skills |= {name: team[0] for name, team in zip(game, teams, strict=True)}
    rows = [
        (name, sum(name in game for game in games), sum(name == game[0] for game in games), skill.ordinal())
        for name, skill in skills.items()
    ]
    return [(*row[:3], round(row[3], 2)) for row in sorted(rows, key=lambda row: -row[3])]


def merge(club, name, into, token=ADMIN_KEY):
    return club.api.call("post", "/merges", token, json={"name": name, "into": into})


@pytest.fixture(autouse=True)
def short_stretches(monkeypatch):
    monkeypatch.setattr(ratings, "RESULTS_AT_ONCE", 2)


def test_games_are_rated_in_the_order_of_play_not_of_entry(club):
    games = [("Ada", "Bo"), ("Bo", "Cy"), ("Cy", "Ada"), ("Ada", "Di"), ("Bo", "Ada")]
    for day in (3, 4, 0, 2, 1):
        club.win(*games[day], played=f"2026-01-0{day + 1}")
        club.ranking()
    assert club.ranking() == expected(*games)


def test_losers_are_placed_by_score_and_then_by_how_long_they_lasted(club):
    lines = "north score 9\nnorth out\nwest out\neast score 3\nsouth result south"
    club.game("Ada", "Bo", "Cy", "Di", lines=lines)
    assert club.ranking() == expected(("Cy", "Bo", "Di", "Ada"))


def test_an_annulled_or_corrected_result_counts_as_if_it_had_always_been_so(club):
    first = club.win("Ada", "Di", played="2026-01-01")
    second = club.win("Ada", "Bo", played="2026-01-02")
    club.win("Bo", "Cy", played="2026-01-03")
    assert club.ranking() == expected(("Ada", "Di"), ("Ada", "Bo"), ("Bo", "Cy"))
    club.dispute(first, 1, Annul())
    assert club.ranking() == expected(("Ada", "Bo"), ("Bo", "Cy"))
    club.dispute(second, 1, Award(("east",)))
    assert club.ranking() == expected(("Bo", "Ada"), ("Bo", "Cy"))


def test_each_game_and_each_event_has_its_own_board(club):
    club.win("Ada", "Bo", event="Cup", played="2026-01-01")
    club.win("Bo", "Cy", event="cup", name="Go", played="2026-01-02")
    club.win("Cy", "Ada", played="2026-01-03")
    assert club.ranking(game="Catan") == expected(("Ada", "Bo"), ("Cy", "Ada"))
    assert club.ranking(event="CUP") == expected(("Ada", "Bo"), ("Bo", "Cy"))
    assert club.ranking(event="Cup", game="go") == expected(("Bo", "Cy"))
    pages = club.pages("/leaderboards", "leaderboards", limit=2)
    assert [[(board["game_title"], len(board["players"])) for board in page] for page in pages] == [
        [("Catan", 2), ("Go", 2)],
        [("Catan", 1)],
    ]


def test_unfinished_games_and_games_against_oneself_are_not_rated(club):
    club.game("Ada", "Bo")
    club.win("Ada", "ada")
    assert club.ranking() == []


def test_a_player_is_recognised_despite_case_and_spacing(club):
    club.win("Mary Ann", "Bo", played="2026-01-01")
    club.win("bo", "MARYANN", played="2026-01-02")
    club.game("mary  ann", "BO", lines="north result north east", played="2026-01-03")
    player = club.get("/players/mary ann")
    assert (player["name"], player["games"][0]["plays"], player["games"][0]["wins"]) == ("Mary Ann", 3, 2)
    (rival,) = player["head_to_head"]
    assert (rival["opponent"], rival["ahead"], rival["level"], rival["behind"]) == ("Bo", 1, 1, 1)
    assert club.get(f"/players/{player['id']}") == player


def test_a_merge_covers_past_and_future_records_and_can_be_undone(club, app):
    club.win("Bob", "Ada", played="2026-01-01")
    club.win("Robert", "Cy", played="2026-01-02")
    assert ok(merge(club, "bob", "Robert"))["aliases"] == ["Bob"]
    club.win("Ada", "Bob", played="2026-01-03")
    app.statistics.rebuild()
    assert club.ranking() == expected(("Robert", "Ada"), ("Robert", "Cy"), ("Ada", "Robert"))
    assert len(club.titles(player="Bob")) == 3

    ok(merge(club, "Bob", None))
    assert club.ranking() == expected(("Bob", "Ada"), ("Robert", "Cy"), ("Ada", "Bob"))


def test_merging_needs_the_admin_key_and_known_names(club):
    record = club.win("Ada", "Bo")
    for token in (None, record.tokens["owner"]):
        assert problem(merge(club, "Ada", "Bo", token)) == (401, "key.needed")
    assert problem(merge(club, "Ada", "Nobody")) == (404, "player.unknown")
    assert problem(merge(club, "Ada", None)) == (409, "player.not-merged")
    assert club.ranking() == expected(("Ada", "Bo"))

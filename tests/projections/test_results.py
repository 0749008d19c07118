"""Every kind of result, from a file to the scoreboard and the leaderboard."""

import pytest
from openskill.models import PlackettLuce

from tests.callers import ADMIN_KEY, ok, problem

FOUR = "seat: a Ada\nseat: b Brian\nseat: c Chloe\nseat: d Dev\n"
TWO = "seat: a Ada\nseat: b Brian\n"
HAMMER = "game: hammer-of-the-scots\nseat: england Ada\nseat: scotland Brian\n"
HEARTS = "a score 12\nb score 35\nc score 61\nd score 104\n"


def play(club, text, name="Cards"):
    header = "" if text.startswith("game:") else f"game: freeform\nname: {name}\n"
    return club.api.create(text=header + text, listed=True)


def standings(record):
    rows = record.get("/scoreboard")["standings"]
    return ", ".join(
        " ".join(str(cell) for cell in (one["place"], one["seat"], one["outcome"], *one["scores"].values()))
        for one in rows
    )


def board(club, *figures, **query):
    (found,) = club.get("/leaderboards", **{"game": "cards", **query})["leaderboards"]
    return {one["player"]: tuple(one[name] for name in figures) for one in found["players"]}


@pytest.mark.parametrize(
    ("text", "expected", "sentence"),
    [
        (
            f"{FOUR}{HEARTS}a result a",
            "1 a won 12, 2 b lost 35, 3 c lost 61, 4 d lost 104",
            "Ada wins the game.",
        ),
        (
            f"scoring: low\n{FOUR}{HEARTS}set places\npenalty ada 30",
            "1 b won 35, 2 a lost 42, 3 c lost 61, 4 d lost 104",
            "Brian wins with 35 points.",
        ),
        (
            f"scoring: none\n{FOUR}{HEARTS}a result d",
            "1 d won 104, 2 a lost 12, 2 b lost 35, 2 c lost 61",
            "Dev wins the game.",
        ),
        (
            f"{FOUR}c score 9\nd score 6\na result a c",
            "1 a won 0, 1 c won 9, 3 b lost 0, 3 d lost 6",
            "Ada and Chloe win the game.",
        ),
        (
            f"team: a c\nteam: b, d\n{FOUR}set scores a 3 c 3 b 0 d 5\nset places",
            "1 a won 3, 1 c won 3, 2 b lost 0, 2 d lost 5",
            "Ada and Chloe win with 6 points.",
        ),
        (f"{TWO}a result", "2 a lost None, 2 b lost None", "Nobody wins the game."),
        (f"cooperative: yes\n{TWO}a result b", "1 a won None, 1 b won None", "Ada and Brian win the game."),
        (
            f"cooperative: yes\n{TWO}a resign",
            "2 a lost None, 2 b lost None",
            "Ada resigns, and the game is lost.",
        ),
        (
            f"{TWO}a score 41 territory\nb score 35 territory\nb score 6.5 komi\nset places",
            "1 b won 41.5, 2 a lost 41",
            "Brian wins with 41.5 points.",
        ),
        (
            f"{TWO}a score 0.1\na score 0.2\nb score 0.3\nset places",
            "1 a drawn 0.3, 1 b drawn 0.3",
            "The game is drawn at 0.3 points.",
        ),
        (
            f"{FOUR}set places Chloe a + Dev",
            "1 c won None, 2 a lost None, 2 d lost None, 4 b lost None",
            "Chloe wins, then Ada and Dev.",
        ),
        (f"{TWO}set places a+b", "1 a drawn None, 1 b drawn None", "The game is drawn."),
        (f"{TWO}set scores a 3 b 9\nset winner a", "1 a won 3, 2 b lost 9", "Ada wins."),
        (
            f"{FOUR}a resign\nb score 2\nb resign\nc offer-draw\nd accept-draw",
            "1 c drawn 0, 1 d drawn 0, 3 b lost 2, 4 a lost 0",
            "The game is drawn by agreement.",
        ),
        (f"{HAMMER}set winner scotland", "1 scotland won None, 2 england lost None", "Scotland wins."),
        (
            f"{HAMMER}set winner scotland\npenalty england 1",
            "1 scotland won None, 2 england lost None",
            "Scotland wins.",
        ),
        (f"{HAMMER}set draw", "1 england drawn None, 1 scotland drawn None", "The game is drawn."),
        (
            f"{HAMMER}set scores england 6 scotland 8\nset winner scotland",
            "1 scotland won 8, 2 england lost 6",
            "Scotland wins.",
        ),
        (
            f"{HAMMER}england resign",
            "1 scotland won None, 2 england lost None",
            "England resigns, and Scotland wins.",
        ),
        (f"{HAMMER}set winner", "1 england None None, 1 scotland None None", "The game ends with no winner."),
    ],
)
def test_a_result_has_its_places_scores_and_sentence_and_so_has_its_export(club, text, expected, sentence):
    record = play(club, text)
    again = play(club, record.export())
    for one in (record, again):
        assert (standings(one), one.get()["result"]["reason"]) == (expected, sentence)
    assert again.export() == record.export()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (f"team: a x\n{TWO}", "Unknown seat 'x'"),
        (f"team: a b\nteam: a\n{TWO}", "given a team twice"),
        (f"scoring: lowest\n{TWO}", "Did you mean low?"),
        (f"{TWO}set places a b a", "two places"),
        (f"{TWO}set places", "no score"),
        (f"{TWO}set scores birds", "each seat and its score"),
        (f"{TWO}set scores a 1 2", "each seat and its score"),
        (f"{TWO}a score 0.1234567", "0.1234567"),
        (f"{TWO}a gain gold 1\nset gold a 1.5", "whole numbers"),
        (f"{TWO}a accept-draw", "No draw is on offer"),
        (f"{TWO}a offer-draw\nb move plays on\nb accept-draw", "No draw is on offer"),
        (f"{TWO}a resign\nb resign", "The game is over"),
    ],
)
def test_a_result_that_makes_no_sense_is_refused_with_its_cause(api, text, said):
    response = api.call("post", "/records", ADMIN_KEY, json={"text": f"game: freeform\n{text}"})
    assert response.status_code in (400, 422)
    assert said in response.json["detail"]


def test_a_pile_called_draw_is_still_a_pile(club):
    record = play(club, f"{TWO}a put draw x y\nset draw")
    assert (record.get()["result"], record.get("/frames/2")["table"]["zones"]) == (None, {})


def test_a_word_that_is_also_a_players_name_is_stored_as_typed(club):
    typed = "b gain ruby 2\nb put bag ruby emerald\nset bag ruby\ncheck ruby b 2\nb conflict ruby ruby {0} b"
    record = play(club, "seat: r Ruby Smith\nseat: b Bob\n" + f"{typed}\nset points {{0}} 3".format("ruby"))
    assert record.export().split("\n\n")[1] == f"{typed}\nset points r 3\n".format("r")


def test_a_story_follows_a_players_name_as_it_changes(club):
    record = play(club, f"{TWO}a move plays {{@b}}\na result a")

    def story():
        return [one["text"] for frame in record.get("/frames")["frames"] for one in frame["story"]]

    assert story() == ["Ada: plays {@b}", "Ada wins the game."]
    ok(record.call("patch", "", "owner", json={"players": {"a": "Adele"}}))
    assert story()[-1] == record.get("/scoreboard")["result"]["reason"] == "Adele wins the game."
    assert record.post("/remove-name", "owner", seat="a").status_code < 300
    assert story()[-1] == "A wins the game."


@pytest.mark.parametrize(
    "text",
    [f"team: a c\nteam: b d\n{FOUR}set winner a", "seat: a Ada, Chloe\nseat: b Brian, Dev\nset winner a"],
)
def test_teams_are_rated_as_teams_and_partners_are_no_opponents(club, text):
    play(club, play(club, text).export(), name="Cards")
    model = PlackettLuce()
    won, lost = model.rate(model.rate([[model.rating(), model.rating()] for _ in range(2)]))
    first, last = (1, 2, round(won[0].ordinal(), 2)), (3, 0, round(lost[0].ordinal(), 2))
    assert board(club, "position", "wins", "rating") == {
        "Ada": first,
        "Chloe": first,
        "Brian": last,
        "Dev": last,
    }
    assert {one["opponent"] for one in club.get("/players/Ada")["head_to_head"]} == {"Brian", "Dev"}


def test_a_quoted_name_with_a_comma_is_one_player(club):
    play(club, play(club, 'seat: a "Lovelace, Ada"\nseat: b Brian\nset winner a').export())
    assert board(club, "wins") == {"Lovelace, Ada": (2,), "Brian": (0,)}


def test_cooperative_and_solo_games_have_a_win_rate_and_no_rating(club):
    for text in (f"cooperative: yes\n{TWO}a result a", f"{TWO}a result", "seat: a Ada\na result a"):
        play(club, text)
    assert board(club, "position", "wins", "losses", "win_rate", "rating") == {
        "Ada": (1, 2, 1, 0.6667, None),
        "Brian": (2, 1, 1, 0.5, None),
    }


@pytest.mark.parametrize("days", [{}, {"since": "2000-01-01"}])
def test_equals_share_a_position_even_across_pages(club, days):
    play(club, f"{FOUR}set places a b+c d")
    pages = club.pages("/leaderboards", "leaderboards", game="cards", limit=1, **days)
    assert [page[0]["players"][0]["position"] for page in pages] == [1, 2, 2, 4]


def test_a_board_takes_a_range_of_days(club):
    for day, result in (("01", "winner a"), ("02", "draw"), ("03", "winner b")):
        play(club, f"played: 2026-03-{day}\n{TWO}set {result}")
    figures = ("wins", "draws", "losses")
    assert board(club, *figures)["Ada"] == (1, 1, 1)
    assert board(club, *figures, since="2026-03-02")["Ada"] == (0, 1, 1)
    assert board(club, *figures, since="2026-03-02", until="2026-03-02")["Ada"] == (0, 1, 0)
    assert board(club, "rating", until="2026-12-31") == board(club, "rating")


def test_a_board_says_whether_private_records_count(club):
    club.win("Ada", "Bo")
    assert not club.get("/leaderboards", ADMIN_KEY)["private"]
    club.win("Ada", "Bo", listed=False)
    assert [club.get("/leaderboards", token)["private"] for token in (None, ADMIN_KEY)] == [False, True]


def test_scores_are_kept_by_category_with_each_players_best_and_mean(club):
    first = play(club, f"{TWO}a score 35 birds\na score 9 Bonus cards\nb score 0 birds\na result a")
    play(club, f"{TWO}set scores birds a 1 b 1\nset scores birds a 20 b 41 bonus-cards a 4\nset places")
    play(club, f"{TWO}set winner a")
    assert first.get("/scoreboard")["standings"][0]["parts"] == {"points": {"birds": 35, "bonus cards": 9}}
    assert board(club, "plays", "best", "mean") == {"Ada": (3, 44, 34), "Brian": (3, 41, 20.5)}
    assert club.get("/players/Ada")["games"][0]["categories"] == [
        {"name": "birds", "plays": 2, "best": 35, "mean": 27.5},
        {"name": "bonus cards", "plays": 2, "best": 9, "mean": 6.5},
    ]


def test_the_best_score_is_the_lowest_where_that_wins(club):
    for score in (12, 20):
        play(club, f"scoring: low\n{TWO}set scores a {score} b 30\nset places")
    assert board(club, "best")["Ada"] == (12,)


def test_two_titles_of_a_game_can_be_merged_and_parted(club, app):
    def merge(name, into, token=ADMIN_KEY):
        return club.api.call("post", "/game-merges", token, json={"name": name, "into": into})

    record = play(club, f"{TWO}set winner a", "Card Game")
    play(club, f"{TWO}set winner a")
    assert problem(merge("Card Game", "Cards", record.tokens["owner"])) == (401, "key.needed")
    assert problem(merge("Card Game", "Dice")) == (404, "game.unknown")
    (merged,) = ok(merge("card game", "Cards"))["leaderboards"]
    assert (merged["game_title"], merged["aliases"]) == ("Cards", ["Card Game"])
    play(club, f"{TWO}set winner a", "Card Game")
    app.statistics.rebuild()
    assert board(club, "wins", game="Card Game")["Ada"] == (3,)
    assert [game["title"] for game in club.get("/statistics")["games"]] == ["Cards"]
    ok(merge("Card Game", None))
    assert board(club, "wins")["Ada"] == (1,)


def test_a_withdrawn_record_leaves_lists_and_statistics_until_it_is_restored(club):
    record = play(club, f"title: Twice\n{TWO}set winner a")
    for by in ("scribe", "judge", "a", "spectator", None):
        assert (
            problem(record.post("/withdraw", by))
            == problem(record.post("/restore", by))
            == (403, "link.role")
        )
    assert (
        ok(record.post("/withdraw", "owner"))["version"] == ok(record.post("/withdraw", "owner"))["version"]
    )
    assert (club.titles(ADMIN_KEY), board(club), club.get("/statistics")["games"]) == ([], {}, [])
    assert (club.titles(status="withdrawn"), club.titles(ADMIN_KEY, status="withdrawn")) == ([], ["Twice"])
    assert ok(record.post("/verify", "owner"))["verified"]
    ok(record.post("/restore", "owner"))
    assert (club.titles(), board(club, "wins")["Ada"]) == (["Twice"], (1,))


def test_a_record_closed_with_no_result_is_unfinished(club):
    ok(club.game("Ada", "Bo").post("/close", "owner"))
    assert [one["status"] for one in club.get("/records")["records"]] == ["unfinished"]


def test_conflicts_are_counted_as_they_are_filtered(club):
    fight = "{0} conflict {1} hill {0} b\n{0} settle b\n".format
    play(club, FOUR + fight("a", "raid") + fight("c", "raid") + fight("c", "siege"))
    club.game("Ada", "Bo", lines="north conflict duel hill north east", listed=False)

    def kinds(**query):
        return {one["value"]: one["count"] for one in club.get("/conflicts/counts", **query)["kinds"]}

    assert kinds() == kinds(game="Cards") == {"raid": 2, "siege": 1}
    assert (kinds(player="Ada"), kinds(kind="siege"), kinds(player="Dev")) == ({"raid": 1}, {"siege": 1}, {})

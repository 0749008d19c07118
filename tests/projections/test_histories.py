from uuid import UUID

import pytest

from tablescribe.domain.record.events import Closed, Played
from tablescribe.domain.record.remedies import Correct, Penalise, Rewind, Stand, Warn
from tablescribe.domain.table.actions import Action, Objection
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import ConflictAdvanced, ConflictOpened
from tablescribe.domain.table.position import EVERYONE, Beat, Contest, Side
from tests.callers import ADMIN_KEY, ok
from tests.judged import TOO_WEAK_TO_EXPEL, correct, id_of, lancaster

WARS = """north conflict raid mill north:3 east:2
north roll 2d6 = 6 5
north settle north
east conflict siege keep east:4 south:1
east settle nobody
south conflict raid keep south north
"""


def summary(conflicts):
    return [(one["kind"], one["place"], one["outcome"]) for one in conflicts]


def test_a_contest_has_its_sides_rolls_outcome_and_replay(club):
    record = club.game("Ada", "Bo", "Cy", lines=WARS)
    first, _, unsettled = record.get("/conflicts")["conflicts"]
    assert [(side["name"], side["strength"]) for side in first["sides"]] == [("north", 3), ("east", 2)]
    assert ([beat["dice"] for beat in first["beats"]], first["winners"]) == ([[6, 5]], ["north"])
    assert first["replay"] == f"/records/{record.id}?from=1&to=3"
    assert unsettled["outcome"] == "undecided"

    record.enter("south settle south")
    assert record.get("/conflicts")["counts"]["outcome"] == {"won": 2, "drawn": 1}


def test_conflicts_across_records_are_filtered_and_paged(club):
    club.game("Ada", "Bo", "Cy", lines=WARS, played="2026-01-01")
    club.game("Di", "Ed", "Bo", lines=WARS, played="2026-01-02", name="Risk")
    raid, siege, unsettled = (
        ("raid", "mill", "won"),
        ("siege", "keep", "drawn"),
        ("raid", "keep", "undecided"),
    )

    def found(**query):
        return summary(
            one for page in club.pages("/conflicts", "conflicts", limit=2, **query) for one in page
        )

    assert found() == [unsettled, siege, raid] * 2
    assert found(player="bo") == [unsettled, siege, siege, raid]
    assert found(game="risk", kind="Raid") == [unsettled, raid]
    assert found(place="keep", outcome="drawn") == [siege, siege]
    assert found(kind="siege", place="mill") == []


def test_luck_sets_hits_beside_the_hits_expected(club, app):
    record = club.game("Ada", "Bo")
    volleys = [("north", (1, 2, 6), 2, 1.0), ("east", (5, 6), 0, 1.0), ("north", (3,), 1, 0.5)]
    facts = (
        ConflictOpened(
            "war", Contest("battle", "ford", (Side("north", ("north",)), Side("east", ("east",))))
        ),
        *(ConflictAdvanced("war", Beat(side, "", 1, hits, dice, mean)) for side, dice, hits, mean in volleys),
    )
    entry = Entry(Action("north", "move"), facts, EVERYONE, 1, id=1)
    app.write(UUID(record.id), lambda writing: writing.append(Played(entry)))

    answer = record.get("/conflicts")
    assert (
        answer["luck"]
        == answer["conflicts"][0]["luck"]
        == [
            {"side": "north", "dice": 4, "hits": 3, "expected": 1.5},
            {"side": "east", "dice": 2, "hits": 0, "expected": 1.0},
        ]
    )
    luck = club.get("/players/ada")["games"][0]["luck"]
    assert (luck["dice"], luck["hits"], luck["expected"]) == (4, 3, 1.5)


@pytest.fixture
def disputed(club):
    first = club.game("Ada", "Bo", "Cy", lines="north score 5\nsouth score 1", played="2026-01-01")
    club.dispute(first, 1, Penalise("north", 2), Warn("north"), rule="f1")
    club.dispute(first, 2, Correct("set points south 0"), rule="House rule 3")
    second = club.game("Di", "Ada", lines="north score 5", played="2026-01-02", name="Go")
    club.dispute(second, 1, Stand(), rule="F1")
    club.dispute(second, 1, rule="F1")
    return first


def test_precedent_is_found_by_rule_game_player_and_remedy(club, disputed):
    def found(**query):
        return [
            one["ruling"] for page in club.pages("/disputes", "disputes", limit=1, **query) for one in page
        ]

    penalty, corrected = "Ada loses 2 points and Ada is warned.", "The position is corrected."
    assert found() == ["", "Play stands.", corrected, penalty]
    assert found(rule="f1", state="ruled") == ["Play stands.", penalty]
    assert found(game="catan", player="ada") == found(remedy="warning") == [penalty]
    assert found(player="Cy") == found(rule="house RULE 3") == [corrected]
    most = club.get("/statistics")["disputed"][0]
    assert (most["game_title"], most["rule"], most["count"]) == ("Go", "F1", 2)


def test_a_private_claim_is_kept_back_until_the_record_is_closed(club, app):
    record = club.game("Ada", "Bo", lines="north score 5")
    ok(record.post("/disputes", "east", entry=1, claim="Counted twice."), 201)
    ok(record.post("/disputes", "east", entry=1, claim="I hold the ace.", private=True), 201)

    def claims():
        return [one["claim"] for one in club.get("/disputes", ADMIN_KEY)["disputes"]]

    assert claims() == ["", "Counted twice."]
    app.write(UUID(record.id), lambda writing: writing.append(Closed("owner")))
    assert claims() == ["I hold the ace.", "Counted twice."]


def test_a_broken_rule_that_rests_on_a_secret_is_counted_only_after_closing(club, app):
    record = club.game("Ada", "Bo")
    objections = (Objection("a", "R1", "Too far.", public=True), Objection("b", "R2", "Not in hand."))
    entry = Entry(Action("north", "move"), (), EVERYONE, 1, objections=objections, id=1)
    app.write(UUID(record.id), lambda writing: writing.append(Played(entry)))

    def broken():
        return {one["rule"]: one["count"] for one in club.get("/statistics", game="catan")["broken"]}

    assert broken() == {"R1": 1}
    app.write(UUID(record.id), lambda writing: writing.append(Closed("owner")))
    assert broken() == {"R1": 1, "R2": 1}


def test_an_illegal_move_that_was_rewound_still_broke_its_rule_but_a_slip_did_not(club, api):
    slipped, rewound = (lancaster(api, TOO_WEAK_TO_EXPEL, listed=True) for _ in range(2))
    entry = id_of(rewound, TOO_WEAK_TO_EXPEL)

    def broken():
        return [one["count"] for one in club.get("/statistics", game="lancaster")["broken"]]

    assert broken() == [2]
    club.dispute(rewound, entry, Rewind(entry, True), seat="blue")
    assert broken() == [2]
    correct(slipped, "remove", entry)
    assert broken() == [1]

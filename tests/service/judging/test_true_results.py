"""Whatever is ruled or corrected, everything that shows the result agrees with the rulings in force."""

from pathlib import Path
from random import Random

import pytest

from tests.callers import ADMIN_KEY, ok, problem
from tests.judged import appeal, at_the_table, correct, dispute, entries, history, id_of, points, rule

LANCASTER = (Path(__file__).parents[2] / "records/lancaster/legal/2p-01.game").read_text(encoding="utf-8")
SEATS = ("a", "b", "c")


def penalty(seat, amount):
    return {"kind": "penalty", "seat": seat, "points": amount}


def result(record):
    return record.get()["result"]


def reverse(record, happening):
    return record.post("/corrections", "judge", kind="reverse", revision=happening["version"], strike=True)


def revisions(record):
    return [one for one in history(record) if one.get("revision")]


def lancaster_89_to_86(api):
    lines = (line for line in LANCASTER.splitlines() if not line.startswith("check"))
    record = api.create(text="\n".join(lines).replace("purple buy-points 4", "purple buy-points 1"))
    ok(record.post("/reopen", "owner"))
    return record


def test_a_correction_after_a_penalty_gives_the_game_to_the_higher_score(api):
    record = lancaster_89_to_86(api)
    rule(record, dispute(record, 1, "judge"), penalty("purple", 5))
    assert result(record)["reason"] == "Green wins with 86 points."
    correct(record, "amend", id_of(record, "purple buy-points 1"), "purple buy-points 4")
    assert (result(record)["winners"], result(record)["reason"]) == (
        ["purple"],
        "Purple wins with 87 points.",
    )
    correct(record, "amend", id_of(record, "purple buy-points 4"), "purple buy-points 1")
    assert result(record)["winners"] == ["green"]


def test_an_appeal_cannot_be_reversed_and_is_not_offered_for_it(api):
    record = at_the_table(api)
    path = dispute(record, 8)
    rule(record, path, penalty("east", 10))
    appeal(record, path)
    rule(record, path, penalty("east", 2))
    (lifting,) = revisions(record)
    assert (lifting.get("reversible"), problem(reverse(record, lifting))) == (None, (409, "ruling.binding"))
    assert points(record)["east"] == 0


def test_a_reversed_rewind_is_not_in_force_until_the_reversal_is_reversed(api):
    record = at_the_table(api)
    path = dispute(record, 5)
    rule(record, path, {"kind": "rewind"})
    for state, precedent in (("reversed", []), ("in force", ["rewind"])):
        ok(reverse(record, revisions(record)[-1]), 201)
        assert [one["state"] for one in record.get(path)["rulings"]] == [state]
        assert ok(api.call("get", "/disputes", ADMIN_KEY))["disputes"][0]["remedies"] == precedent
    assert revisions(record)[1]["text"] == "The rewind to before entry 5 is reversed."


class Meddler:
    """Each public method tries one thing, which the server is free to refuse."""

    def __init__(self, record, random):
        self.record, self.random = record, random

    def _post(self, path, by="judge", **body):
        response = self.record.post(path, by, **body)
        assert response.status_code < 500, response.text
        return response.status_code < 300

    def _score(self):
        return f"{self.random.choice(SEATS)} score {self.random.choice(['1', '2', '3', '2.5'])}"

    def _entry(self):
        return self.random.choice(entries(self.record) or [{"id": 1}])["id"]

    def _rule(self, number):
        remedies = [penalty(self.random.choice(SEATS), self.random.randint(1, 4))]
        others = [
            [{"kind": "stand"}],
            [{"kind": "uphold"}],
            [{"kind": "rewind"}],
            [*remedies, {"kind": "rewind"}],
        ]
        others += [[{"kind": "reverse", "version": one["version"]}] for one in revisions(self.record)[-1:]]
        chosen = self.random.choice([remedies] * 6 + others)
        self._post(f"/disputes/{number}/rulings", remedies=chosen, reason="So.", strike=True)

    def penalise(self):
        if self._post("/disputes", entry=self._entry(), claim="No."):
            self._rule(len(self.record.get("/disputes")["disputes"]))

    def appeal(self):
        for one in self.random.sample(docket := self.record.get("/disputes")["disputes"], len(docket[:1])):
            self._post(f"/disputes/{one['id']}/appeals", text="No.")
            self._rule(one["id"])

    def correct(self):
        kind = self.random.choice(["amend", "insert"])
        self._post("/corrections", kind=kind, entry=self._entry(), text=self._score(), strike=True)

    def reverse(self):
        for one in self.random.sample(found := revisions(self.record), len(found[:1])):
            assert (reverse(self.record, one).status_code == 201) == one.get("reversible", False)

    def take_back(self):
        seat = self.random.choice(SEATS)
        if self._post("/take-back", seat, ask=True):
            for one in self.record.get("/disputes")["disputes"][-1:]:
                version = (one["proposal"] or {"version": 1})["version"]
                self._post(f"/disputes/{one['id']}/agreements", "scribe", proposal=version, seats=SEATS)

    def _finish(self):
        if not result(self.record):
            self.record.enter(f"{self._score()}\nset places")


def penalties_in_force(record):
    rulings = (ruling for one in record.get("/disputes")["disputes"] for ruling in one["rulings"])
    remedies = (remedy for ruling in rulings if ruling["in_force"] for remedy in ruling["remedies"])
    return sorted(f"penalty {one['seat']} {one['points']}" for one in remedies if one["kind"] == "penalty")


def assert_all_agree(api, record, sign, event):
    lines = [entry["line"] for entry in entries(record)]
    assert sorted(line for line in lines if line.startswith("penalty")) == penalties_in_force(record)
    scores = dict.fromkeys(SEATS, 0)
    for first, second, amount in (
        line.split() for line in lines if " score " in line or line[:7] == "penalty"
    ):
        scores[second if first == "penalty" else first] += float(amount) * (
            -sign if first == "penalty" else 1
        )
    best = sign * max(sign * score for score in scores.values())
    leaders = [seat for seat in SEATS if scores[seat] == best]
    outcomes = {
        seat: "drawn" if len(leaders) == 3 else "won" if seat in leaders else "lost" for seat in SEATS
    }

    copy = api.create(text=record.export().replace(f"event: {event}", "event: Copies"))
    for one in (record, copy):
        board = one.get("/scoreboard")
        assert board["result"] == result(one) == result(record)
        assert board["result"]["winners"] == [seat for seat in SEATS if outcomes[seat] == "won"]
        assert f" {best:g} point" in board["result"]["reason"]
        standings = {row["seat"]: (row["outcome"], row["scores"]["points"]) for row in board["standings"]}
        assert standings == {seat: (outcomes[seat], scores[seat]) for seat in SEATS}
    (board,) = ok(api.call("get", f"/leaderboards?event={event}", ADMIN_KEY))["leaderboards"]
    counted = {row["player"]: (row["wins"], row["draws"], row["losses"]) for row in board["players"]}
    assert counted == {
        seat.upper(): tuple(int(outcomes[seat] == one) for one in ("won", "drawn", "lost")) for seat in SEATS
    }


@pytest.mark.parametrize("seed", range(6))
def test_after_any_meddling_the_result_the_rulings_the_leaderboard_and_the_export_agree(api, seed):
    random, (scoring, sign) = Random(seed), (("high", 1), ("low", -1))[seed % 2]
    seats = [{"id": seat, "player": seat.upper()} for seat in SEATS]
    settings = {"options": {"scoring": scoring}, "chance": "table", "event": "Cup"}
    record = api.create(game="freeform", seats=seats, **settings)
    record.enter("a score 5\nb score 4\nc score 3\na score 1\nb score 1\nset places")
    meddler = Meddler(record, random)
    for _ in range(20):
        getattr(meddler, random.choice([name for name in vars(Meddler) if not name.startswith("_")]))()
        meddler._finish()
        assert_all_agree(api, record, sign, "Cup")

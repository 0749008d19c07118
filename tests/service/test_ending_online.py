"""How an online game ends, and whose its seats are meanwhile."""

from random import Random

import pytest
from msgspec.structs import replace

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.chance import Dice
from tests.callers import ok, problem
from tests.frozen.club import RUNNING, play_on
from tests.judged import dispute, history, online_after_a_trick, play_a_card, rule

OWN_TOKEN = "a-token-of-my-own-making"


def online(api, game, seats):
    return api.create(game=game, seats=[{"id": seat} for seat in seats])


def anytime(record, seat):
    return [offer["verb"] for offer in record.get("/questions", seat)["anytime"]]


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """With other dice, a game of random moves may be over before anyone can resign."""
    monkeypatch.setattr("tablescribe.domain.record.writing.token_bytes", Random(1).randbytes)


def take(record, by, token=OWN_TOKEN):
    record.tokens[token] = token
    return record.post("/seat", by, token=token)


def seating(record, by):
    return record.get("", by)["you"]["seating"]


@pytest.mark.parametrize("moves", [0, 12])
@pytest.mark.parametrize("game", RUNNING)
def test_any_seat_can_resign_whoevers_turn_it_is(api, game, moves):
    for seat in RUNNING[game]:
        record = online(api, game, RUNNING[game])
        play_on(record, moves)
        assert anytime(record, seat) == ["resign", "offer-draw"]
        record.enter(f"{seat} resign", seat)
        last = record.get("/scoreboard")["standings"][-1]
        assert (last["seat"], last["outcome"], record.get()["result"]["ending"]) == (
            seat,
            "lost",
            "resignation",
        )
        assert api.create(text=record.export()).get()["result"] == record.get()["result"]


@pytest.mark.parametrize("moves", [0, 15, 30])
def test_the_other_earls_play_on_after_one_resigns(api, moves):
    record = online(api, "ortus-regni", ["blue", "red", "green"])
    play_on(record, moves)
    record.enter(f"{(seat := Random(moves).choice(['blue', 'red', 'green']))} resign", seat)
    play_on(record, 25)
    assert (record.get("/scoreboard")["eliminations"][0]["seat"], anytime(record, seat)) == (seat, [])


@pytest.mark.parametrize("seed", range(6))
def test_nobody_waits_for_an_earl_who_resigns_when_an_action_asks_something_of_them(seed):
    game, random, key = game_named("ortus-regni"), Random(seed), bytes([seed] * 32)
    referee = Referee(
        game.new_setup(["blue", "red", "green", "gold"], referee="enforce", chance="server"), game
    )
    writing, dice = Writing.create(referee, Captions(), seed=key), Dice(key)

    def play():
        answer = random_answer(referee, writing.record.table, random, Dice(key))
        writing.enter(referee, replace(answer.entry.action, outcome=()), "test", dice=dice)

    while writing.record.length < 12 * seed or writing.record.table.stack[-1].step == "turn":
        play()
    seat = writing.record.table.awaited[0]
    writing.enter(referee, Action(seat, "resign"), "test", dice=dice)
    while seat not in writing.record.table.eliminated:
        assert seat not in writing.record.table.awaited
        play()


def test_a_draw_is_offered_until_another_seat_declines_plays_on_or_accepts(api):
    record = online(api, "hammer-of-the-scots", RUNNING["hammer-of-the-scots"])
    for answer in ("scotland decline-draw", record.get("/questions", "scotland")["legal"][0]["line"]):
        seen = record.version
        record.enter("england offer-draw", "england")
        assert anytime(record, "england") == ["resign", "decline-draw"]
        assert anytime(record, "scotland") == ["resign", "accept-draw", "decline-draw"]
        ok(record.post("/entries", "scotland", text=answer, version=seen), 201)
        assert (
            problem(record.post("/entries", "scotland", text="scotland accept-draw"))[1] == "draw.not-offered"
        )
    record.enter("england offer-draw", "england")
    assert problem(record.post("/entries", "england", text="scotland accept-draw")) == (403, "link.seat")
    record.enter("scotland accept-draw", "scotland")
    assert [one["outcome"] for one in record.get("/scoreboard")["standings"]] == ["drawn", "drawn"]


def test_the_players_see_everything_and_close_it_once_it_is_over_with_no_dispute_open(api):
    def refused(by="north"):
        return [
            response.status_code
            for response in (record.call("get", "/frames?as=all", by), record.post("/close", by))
        ]

    record = api.high_card()
    assert refused() == [403, 403]
    record.enter("east resign", "east")
    path = dispute(record, 1)
    assert refused() == [403, 403]
    rule(record, path, {"kind": "stand"})
    assert (refused("spectator"), refused()) == ([403, 403], [200, 200])
    assert record.get()["closed"]
    assert "A look at the secrets of every seat." in [one.get("text") for one in history(record)]


def test_a_resignation_is_not_taken_back_alone_since_it_shows_every_secret(api):
    record = api.high_card()
    record.enter("east resign", "east")
    assert problem(record.post("/take-back", "east")) == (409, "take-back.needs-consent")


def test_a_taken_seat_cannot_be_taken_again_and_its_old_link_works_but_shows(api):
    record = api.high_card()
    assert seating(record, "north")["hold"] == "free"
    assert ok(take(record, "north"))["version"] == ok(take(record, "north"))["version"]
    assert seating(record, OWN_TOKEN) == {"hold": "yours", "used_before": False, "looks": []}
    assert seating(record, "north")["hold"] == "taken"
    assert problem(take(record, "north", "another-token-of-my-making")) == (409, "seat.taken")
    record.get("/frames", OWN_TOKEN)
    record.get("/frames?as=east", "owner")
    assert seating(record, OWN_TOKEN)["looks"] == []

    play_a_card(record, "north")
    record.get("/frames?as=north", "owner")
    assert [look["by"].partition(".")[0] for look in seating(record, OWN_TOKEN)["looks"]] == [
        "north",
        "owner",
    ]
    assert problem(record.call("delete", "/seat/other-links", "north")) == (403, "link.role")
    ok(record.call("delete", "/seat/other-links", OWN_TOKEN))
    assert problem(record.call("get", "", "north")) == (401, "token.invalid")
    ok(record.post("/close", "owner"))
    assert ok(record.post("/verify", "owner"))["verified"]


def test_the_taker_is_told_if_the_seats_link_had_been_used(api):
    record = api.high_card()
    record.get("/questions", "north")
    assert ok(take(record, "north"))["you"]["seating"]["used_before"]


def test_a_link_issued_since_takes_the_seat_from_a_lost_phone(api):
    record = api.high_card()
    ok(take(record, "north"))
    record.tokens["fresh"] = ok(record.post("/links", "owner", holder="north"), 201)["links"][0]["token"]
    ok(take(record, "fresh", "another-token-of-my-making"))
    assert seating(record, OWN_TOKEN)["hold"] == "taken"


def test_only_a_seat_of_an_online_game_is_taken_and_not_with_anothers_token(api):
    record = api.high_card()
    for by in ("owner", "scribe", "judge", "spectator"):
        assert problem(take(record, by)) == (403, "link.role")
    assert problem(take(record, "north", record.tokens["east"])) == (409, "seat.taken")
    assert problem(take(api.high_card(chance="table"), "north")) == (409, "seat.not-guarded")


def test_a_declined_take_back_waits_for_nobody_and_can_be_asked_for_again(api):
    record, _ = online_after_a_trick(api)
    ok(record.post("/take-back", "north", ask=True), 201)
    assert ok(record.post("/disputes/1/declines", "east"), 201)["dispute"]["status"] == "declined"
    assert record.get()["open_disputes"] == 0
    assert ok(record.post("/take-back", "north", ask=True), 201)["dispute"] == 2


def test_a_consent_that_lapsed_is_said_to_have(api):
    record, roller = online_after_a_trick(api)
    ok(record.post("/take-back", "north", ask=True), 201)
    play_a_card(record, roller)
    proposal = record.get("/disputes/1")["proposal"]
    ok(record.post("/disputes/1/agreements", "east", proposal=proposal["version"]), 201)
    assert proposal["lapsed"] == record.get("/disputes/1")["proposal"]["lapsed"] == ["north"]


def test_a_refusal_names_no_field_and_no_version(api):
    record = api.high_card()
    path = dispute(record, 1)
    play_a_card(record, "north")
    refusals = [
        record.post(f"{path}/rulings", "judge", reason="So.", remedies=[]),
        record.post(f"{path}/agreements", "scribe", proposal=1),
        record.post("/entries", "north", text="north resign", version=1),
        api.call(
            "post", "/records", json={"game": "high-card", "seats": [{"id": "north", "player": "x" * 201}]}
        ),
    ]
    assert [one.json["detail"] for one in refusals] == [
        "Choose from 1 to 12 remedies.",
        "Choose the seats that agree.",
        "The game has moved on since you last saw it. Look again, and retry.",
        "A player's name may have at most 200 characters.",
    ]
    assert refusals[-1].json["errors"][0].startswith("seats.0.player: ")


def test_the_public_report_is_short_and_plain_before_and_after_closing(api):
    record = online(api, "hammer-of-the-scots", RUNNING["hammer-of-the-scots"])
    play_on(record, 40)
    path = dispute(record, 6, "england", "My hand is weak.", private=True)
    for _ in range(2):
        report = record.call("get", f"{path}/report?as=public", "judge")
        assert report.headers["Content-Disposition"].endswith('"dispute-1-public.html"')
        assert "Only the first 20 are listed" in report.text
        assert [words for words in ("hand is weak", "england.", "objection") if words in report.text] == []
        ok(record.post("/close", "owner"))

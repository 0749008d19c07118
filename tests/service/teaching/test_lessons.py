import base64
import gzip
import json
import re
from contextlib import closing
from uuid import UUID

import pytest
from click.testing import CliRunner

from tablescribe.domain.games.hammer_of_the_scots.cards import ChooseCards
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.table.actions import Objection
from tablescribe.replays.lessons.source import is_lesson, read_lesson
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.cli import main
from tablescribe.service.settings import Settings
from tests.callers import ADMIN_KEY, Api, ok, problem
from tests.lessons import FIRST_BATTLE, SHIPPED, THE_DEAL, Course

HAMMER = "hammer-of-the-scots"


@pytest.fixture
def course(api):
    return Course(api, text=FIRST_BATTLE)


def words(verdict):
    return json.dumps(verdict.get("comment", []))


def without_times(value):
    return re.sub(r'"at": "[^"]+"', "", json.dumps(value))


def packed_in(page):
    return json.loads(gzip.decompress(base64.b64decode(re.search('id="content">(.*?)<', page)[1])))


def test_a_try_is_right_weaker_with_a_comment_or_illegal_with_its_rule(course):
    assert course.judge(2, "Scotland: Play 2")["kind"] == "right"
    weaker, event, illegal = (course.judge(2, f"scotland play {card}") for card in ("1", "victuals", "3"))
    assert weaker["kind"] == event["kind"] == "weaker"
    assert "only one group" in words(weaker) and "an event" in words(event)
    assert illegal["kind"] == "illegal" and "dealt no 3" in words(illegal)
    assert illegal["objections"][0]["rule"] in course.get()["rules"]["hammer-of-the-scots"]
    assert "right block" in words(course.judge(3, "scotland move wallace fife angus"))


def test_a_learner_cannot_try_another_seats_move_to_find_its_cards(course):
    body = {"chapter": 1, "step": 2, "line": "england play herald"}
    assert problem(course.call("post", "/tries", "learn", json=body)) == (400, "lesson.seat")


def test_lessons_that_differ_only_in_what_the_viewpoint_hides_are_the_same_to_a_learner(api, course):
    twin = Course(
        api, text=FIRST_BATTLE.replace("1 2 2 2 herald", "1 2 3 3 truce").replace("hobelars", "york-knights")
    )

    def given(lesson):
        offline = packed_in(lesson.call("get", "/export?format=html", "learn").text)
        return re.sub(r'"(id|at)": "[^"]{20,}"', "", json.dumps([lesson.get(), offline]))

    assert given(course) == given(twin)
    assert problem(course.call("get", "/export", "learn")) == (403, "link.role")


def test_a_chapter_cut_from_a_record_has_its_notes_and_shows_nothing_outside_it(api):
    record = api.create(text=THE_DEAL + "note Before.\nengland play 2\nscotland play 2\nnote After.")
    ok(record.post("/notes", "scotland", entry=5, text="Think first", highlights=["fife"]), 201)
    chapter = record.get("/chapter?from=4&to=6", "scotland")
    assert "chance deal england ? ? ? ? ?" in chapter["game"]
    assert chapter["steps"] == [
        {"play": "england play 2\n", "text": "Think first", "highlights": ["fife"]},
        {"play": "scotland play 2\n"},
    ]
    course = Course(api, script={"title": "Cards", "chapters": [chapter]})
    shown = json.dumps(course.get())
    assert len(course.get()["chapters"][0]["frames"]) == 3
    assert not any(outside in shown for outside in ("Before.", "After.", record.id))
    assert api.call("get", f"/records/{record.id}", course.tokens["learn"]).status_code == 401


def test_the_offline_file_judges_the_likely_tries_as_the_server_does(course):
    verdicts = packed_in(course.call("get", "/export?format=html", "learn").text)["verdicts"]["1.3"]
    offers = course.get()["chapters"][0]["steps"][2]["question"]["offers"]
    assert {offer["line"] for offer in offers} <= verdicts.keys()
    assert verdicts["scotland move wallace fife ross"]["kind"] == "illegal"
    for line in list(verdicts)[::40]:
        assert verdicts[line] == course.judge(3, line)


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('answer = "scotland play 2"', 'answer = "scotland play 3"', "Chapter 1, step 2"),
        ("york-infantry england annan", "york-infantry england anan", "Chapter 1, step 3, line 2"),
        ('viewpoint = "scotland"', 'viewpoint = "public"', "viewpoint must be scotland or all"),
        ("hints =", "hint =", "Chapter 1, step 2: Object contains unknown field `hint`."),
        ('["fife"]', '"fife"', "Chapter 1, step 1, `highlights`: Expected `array`, got `str`."),
        ("version = 1", "version = 2", "newer Tablescribe"),
        ("[[chapters]]", "[[chapters]", "not valid TOML"),
        ("A first taste", "\\u0000", "control characters"),
    ],
)
def test_a_bad_lesson_is_refused_with_its_place_and_nothing_is_stored(app, api, old, new, says):
    response = api.call("post", "/lessons", json={"text": FIRST_BATTLE.replace(old, new, 1)})
    assert response.status_code == 400 and says in response.json["detail"]
    assert not app.database.events.max_notification_id()


def test_a_change_to_a_lesson_that_has_moved_on_is_refused(course):
    ok(course.call("put", "", "edit", json={"script": {"title": "Mine"}, "version": 1}))
    stale = course.call("put", "", "edit", json={"script": {"title": "Yours"}, "version": 1})
    assert problem(stale) == (409, "write.stale")
    assert course.get()["title"] == "Mine"


def test_a_lesson_is_private_until_listed_and_gone_once_withdrawn(api, course):
    def listed():
        return [one["questions"] for one in ok(api.call("get", "/lessons"))["lessons"][: -len(SHIPPED)]]

    assert (listed(), course.call("get", "", None).status_code) == ([], 401)
    ok(course.call("put", "", "edit", json={"text": FIRST_BATTLE, "listed": True}))
    assert (listed(), course.call("get", "", None).status_code) == ([2], 200)
    assert problem(api.call("get", f"/records/{course.id}", ADMIN_KEY)) == (404, "record.unknown")
    ok(course.call("delete", "", "edit"))
    assert (listed(), course.call("get", "", "edit").status_code) == ([], 404)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_commands_export_and_import_a_lesson_whole(course, database_url, tmp_path, encoding):
    def run(*arguments):
        result = CliRunner().invoke(main, arguments, env={"TABLESCRIBE_DATABASE_URL": database_url})
        assert result.exit_code == 0, result.output
        return result.stdout

    exported, file = run("export", course.id), tmp_path / "lesson.toml"
    file.write_text(exported, encoding=encoding, newline="\r\n")
    copy = run("import", str(file)).strip()
    assert run("export", copy, "--format", "archive") == exported
    drafts = [ok(course.api.call("get", f"/lessons/{one}/draft", ADMIN_KEY)) for one in (course.id, copy)]
    assert drafts[0]["script"] == drafts[1]["script"]
    assert f"/lessons/{copy}/edit#token=" in run("links", copy)


@pytest.mark.parametrize(
    "line", ['format\u00a0= "tablescribe-lesson"', "format = \u201ctablescribe-lesson\u201d"]
)
def test_a_lesson_that_a_word_processor_has_touched_is_still_known_for_one(line):
    text = FIRST_BATTLE.replace('format = "tablescribe-lesson"', line)
    assert is_lesson(text.encode())
    assert read_lesson(text) == read_lesson(FIRST_BATTLE)


def tighten_the_rules(monkeypatch):
    """No 2 can be played, and the game is set up otherwise."""
    objections, set_up = ChooseCards.objections, type(game_named(HAMMER)).set_up

    def no_twos(step, table, move):
        if move.action.args == ("2",):
            yield Objection("card.two", "H3.1", "A 2 cannot be played.", impossible=True)
        yield from objections(step, table, move)

    def with_heralds(game, table):
        set_up(game, table)
        table.set_count("heralds", "england", 1)

    monkeypatch.setattr(ChooseCards, "objections", no_twos)
    monkeypatch.setattr(type(game_named(HAMMER)), "set_up", with_heralds)


def test_a_stored_lesson_opens_and_plays_as_it_was_after_the_rules_change(course, database_url, monkeypatch):
    def frames():
        return course.get()["chapters"][0]["frames"]

    reworded = FIRST_BATTLE.replace("Strike back", "Reply")
    ok(course.call("put", "", "edit", json={"text": reworded}))
    before = without_times(frames())
    tighten_the_rules(monkeypatch)
    with closing(Tablescribe(Settings(database_url, admin_key=ADMIN_KEY))) as upgraded:
        course.api = Api(create_app(upgraded).test_client())

        assert without_times(frames()) == before
        question = course.get()["chapters"][0]["steps"][1]["question"]
        assert "scotland play 2" in [offer["line"] for offer in question["offers"]]
        kinds = [course.judge(2, f"scotland play {card}")["kind"] for card in "213"]
        assert kinds == ["right", "weaker", "illegal"]
        assert course.judge(3, "scotland move wallace fife mentieth")["kind"] == "right"
        offline = packed_in(course.call("get", "/export?format=html", "learn").text)
        assert offline["verdicts"]["1.2"]["scotland play 2"] == {"kind": "right"}
        assert course.get("/draft", "edit")["cues"][0][1] == [{"line": "england play 2", "frame": 1}]
        changed = course.call("put", "", "edit", json={"text": FIRST_BATTLE})
        assert changed.json["detail"].startswith("Chapter 1, step 2, line 1: A 2 cannot be played.")


def test_a_draft_stores_the_moves_facts_again_only_if_they_changed(app, course):
    def rehearsed_in(old, new):
        ok(course.call("put", "", "edit", json={"text": FIRST_BATTLE.replace(old, new)}))
        return app.lessons.find(UUID(course.id)).rehearsed_in

    assert rehearsed_in("Strike back", "Reply") == rehearsed_in("Strike back", "Answer") == 1
    assert rehearsed_in("1 2 2 2 herald", "1 2 2 2 truce") == 4

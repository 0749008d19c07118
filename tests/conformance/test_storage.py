"""Every game through the real store and every route."""

import gzip
import re
from base64 import b64decode
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import Played, project
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game
from tablescribe.replays.notation.writer import write_record
from tablescribe.replays.viewing.frames import frame_at, frames
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.settings import Settings
from tests.callers import Api
from tests.conformance.games import CASES, LAST_CASE_OF_EACH_GAME, WITH_SECRETS, twins

# Ids, times and salted hashes rightly differ between any two records.
INCIDENTAL = re.compile(
    r"[0-9a-f]{64}|[0-9a-f]{8}-[0-9a-f-]{27}|\d{4}-\d\d-\d\d[T ][\d:.]+Z?|(?<=\.)[0-9a-f]{6}\b"
)


def stored(app, case, game):
    writing = Writing.create(case.referee(), Captions(), listed=True)
    for number, (entry, _) in enumerate(game, start=1):
        writing.append(Played(replace(entry, id=number)))
    return writing.record.id, {
        one.link.seat or PUBLIC: one.token for one in app.add(writing) if is_viewer(one)
    }


def is_viewer(issued):
    return issued.link.role in ("seat", "spectator")


@pytest.fixture
def new_app(tmp_path_factory):
    return lambda: closing(
        Tablescribe(Settings(f"sqlite:///{tmp_path_factory.mktemp('twin') / 'db.sqlite3'}"))
    )


@pytest.mark.parametrize("case", CASES, ids=str)
def test_the_state_is_the_same_live_folded_without_rules_and_after_a_seek(case, new_app, monkeypatch):
    game = case.played
    with new_app() as first:
        record_id, _ = stored(first, case, game)
    monkeypatch.setattr(Referee, "__init__", None)
    with closing(Tablescribe(first.settings)) as restarted:
        history = restarted.store.history(record_id)
        assert history.record == project(None, history.events())
        table = history.table(0)
        for placed, live in zip(history.entries(), game, strict=True):
            table = fold(table, placed.entry.facts)
            assert table == live.table
        for n in Random(1).sample(range(1, len(game) + 1), min(len(game), 20)):
            assert history.table(n) == game[n - 1].table


@pytest.mark.parametrize("case", LAST_CASE_OF_EACH_GAME, ids=str)
def test_stepping_through_patches_gives_the_same_frames_as_jumping(case, new_app):
    with new_app() as app:
        history = app.store.history(stored(app, case, case.played[:400])[0])
        sight, zones = Viewpoint(history.record.setup.seats[0]), {}
        for frame in frames(history, 0, history.record.length, sight):
            zones = {name: pieces for name, pieces in (zones | frame.table.zones).items() if pieces}
            if frame.n % 7 == 0:
                stepped = replace(frame, table=replace(frame.table, zones=zones), patch=False)
                assert stepped == frame_at(history, frame.n, sight)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_export_import_and_export_again_gives_the_same_text(case, new_app):
    with new_app() as app:
        text = write_record(app.store.history(stored(app, case, case.played[:1500])[0]), Viewpoint(ALL))
        again = record_of(read_game(text))
        app.add(again)
        assert write_record(app.store.history(again.record.id), Viewpoint(ALL)) == text
    assert again.record.table == case.played[:1500][-1].table


@pytest.mark.parametrize("case", LAST_CASE_OF_EACH_GAME, ids=str)
def test_a_seats_export_audits_with_nothing_illegal(case, new_app):
    with new_app() as app:
        history = app.store.history(stored(app, case, case.played[:150])[0])
        text = write_record(history, Viewpoint(history.record.setup.seats[0]))
    assert [one for one in audit(lambda: read_game(text)).findings if one.kind != "unverified"] == []


def unpacked(text):
    """An offline page holds its frames compressed, where their times could not be told from a secret."""
    return re.sub(
        r'(?<=id="content">)[^<]+', lambda found: gzip.decompress(b64decode(found[0])).decode(), text
    )


def everything_given(app, case, game, viewer):
    """The answer of every GET route, present or future, and of some refused writes."""
    record_id, tokens = stored(app, case, game)
    flask = create_app(app)
    api, answers = Api(flask.test_client()), {}
    values = {"record_id": record_id, "game_id": case.game.id}
    for rule in flask.url_map.iter_rules():
        if "GET" in rule.methods and rule.rule.startswith("/api/v1/") and "game_id" not in rule.arguments:
            path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: str(values.get(found[1], len(game))), rule.rule)
            path = path.removeprefix("/api/v1")
            start = max(len(game) - 20, 0)
            for query in ("", f"?start={start}", f"?since={start + 1}", "?format=csv", "?format=html"):
                answers[rule.rule + query] = api.call("get", path + query, tokens[viewer])
    for n, (entry, _) in enumerate(case.played[:200:10]):
        stray = {"seat": viewer, "verb": entry.action.verb, "args": entry.action.args}
        answers[n] = api.call(
            "post", f"/records/{record_id}/entries", tokens[viewer], json={"actions": [stray]}
        )
        if answers[n].status_code == 201:
            # An accepted move may rightly turn a secret up.
            answers.pop(n)
            break
    return {key: (one.status_code, INCIDENTAL.sub("", unpacked(one.text))) for key, one in answers.items()}


@pytest.mark.parametrize("case", WITH_SECRETS, ids=str)
@pytest.mark.parametrize("is_seat", [True, False], ids=["seat", "spectator"])
def test_games_that_differ_only_in_secrets_look_the_same_on_every_route(case, is_seat, new_app):
    viewer = case.referee().setup.seats[0] if is_seat else PUBLIC
    pairs = twins(case, viewer)
    assert pairs
    for game, twin in pairs:
        with new_app() as one, new_app() as other:
            assert everything_given(one, case, game, viewer) == everything_given(other, case, twin, viewer)

"""Damaged files are refused with one of our own errors, or else read as records that work."""

import json
import re
from contextlib import closing
from itertools import islice
from pathlib import Path
from uuid import UUID

import pytest
from hypothesis import given, note
from hypothesis import strategies as st

from tablescribe.domain.errors import Malformed, TablescribeError
from tablescribe.domain.kit.editions import flattened, read_edition
from tablescribe.domain.record.history import unsaved
from tablescribe.domain.referee.plugins import all_games
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game
from tablescribe.replays.notation.spelling import decoded
from tablescribe.replays.notation.writer import write_record
from tablescribe.replays.viewing.frames import frames
from tablescribe.replays.viewing.offers import offers_seen
from tablescribe.service import examples as shipped
from tablescribe.service.api import create_app
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.scaffold import high_card
from tablescribe.service.settings import Settings
from tests.archives import archive_of, forged
from tests.bad_input.budget import examples
from tests.bad_input.test_permissions import SCRIPT
from tests.callers import ADMIN_KEY, Api, ok
from tests.judged import at_the_table, correct, dispute, rule

GAMES = [*sorted(shipped.FOLDER.glob("*.game")), *sorted(Path(__file__).parents[1].glob("records/*/blind/*"))]
LINES_FUZZED = 250
BOXED_GAMES = [game for game in all_games().values() if game.edition and game is not high_card.GAME]
READING_ROUTES = [
    re.sub("<.*?>", "1", rule.rule.partition("<uuid:record_id>")[2])
    for rule in create_app(None).url_map.iter_rules()
    if "GET" in rule.methods and rule.rule.startswith("/api/v1/records/")
]
ODD_WORDS = (
    "?",
    "=",
    "0",
    "-1",
    "99",
    "9" * 30,
    "²",
    "٣",
    ":",
    "a:b",
    "#",
    "{}",
    "{" + "0" * 64 + "}",
    "İ",
    "all",
)
ODD_VALUES = (0, 1, -1, 7, 99, 10**9, 2**70, 0.5, True, "", "moon", "a b", "\0", [], [[]], {}, {"a": 1}, None)
# A seed gives many choices for little of Hypothesis's work, and is all that a failure needs to be repeated.
seeded = st.randoms(use_true_random=True)


def garbled(line, words, chance):
    parts = line.split()
    place = chance.randrange(len(parts))
    word = chance.choice(ODD_WORDS if chance.random() < 0.3 else words)
    match chance.randrange(6):
        case 0 | 1:
            parts[place] = word
        case 2:
            parts.insert(place + 1, chance.choice((word, parts[place])))
        case 3:
            del parts[place]
        case 4:
            parts[0] = chance.choice(words)
        case 5:
            parts = [chance.choice(("set", "check", "gap")), *parts[1:]]
    return " ".join(parts)


def exported(text):
    """Reads a file, shows every frame and the open question, and writes it again."""
    file = read_game(text)
    history = unsaved(record_of(file))
    record = history.record
    for sight in map(Viewpoint, (ALL, PUBLIC)):
        list(frames(history, max(record.length - 20, 0), record.length, sight))
        offers_seen(file.referee, record.table, sight)
    return write_record(history, Viewpoint(ALL))


@pytest.mark.parametrize("path", GAMES, ids=lambda path: path.name)
@examples(15)
@given(chance=seeded)
def test_a_real_game_with_slips_is_refused_at_a_line_or_survives_export(path, chance):
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if line and line[0] != "#"]
    end = chance.randrange(2, min(len(lines), LINES_FUZZED))
    repairs = [line.replace("check", "set", 1) for line in lines if line.startswith("check")] or lines
    for _ in range(chance.randint(1, 3)):
        place = max(end - chance.randint(1, 8), 0)
        other = chance.choice(chance.choice((lines, repairs)))
        slips = ([garbled(lines[place] or other, other.split(), chance)], [], [other], [other, lines[place]])
        lines[place : place + 1] = chance.choices(slips, (5, 1, 1, 2))[0]
    text = "\n".join(lines[:end])

    findings = audit(lambda: read_game(text)).findings

    assert all(1 <= finding.line <= end for finding in findings)
    if not any(finding.stops for finding in findings):
        once = exported(text)
        assert exported(once) == once


@examples(150)
@given(
    st.sampled_from(["", "game: freeform\n", "game: freeform\nseat: red\n"]),
    st.sampled_from(
        ["", "seat: ", "played: ", "edition: ", "title: ", "name: ", "red ", "red move ", "note "]
    ),
    st.binary(max_size=30) | st.text(max_size=30).map(str.encode),
)
def test_any_bytes_are_refused_clearly_or_survive_export(header, start, rest):
    try:
        once = exported(decoded((header + start).encode() + rest))
    except TablescribeError as error:
        assert error.text.encode()
    else:
        assert exported(once) == once


def changed(value, chance):
    """The value with one part of it, at any depth, replaced, dropped or doubled."""
    if isinstance(value, dict | list) and value and chance.random() < 0.9:
        copy = value.copy()
        place = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
        if chance.random() < 0.85:
            copy[place] = changed(copy[place], chance)
        elif isinstance(copy, list) and chance.random() < 0.5:
            copy.append(copy[place])
        else:
            del copy[place]
        return copy
    alike = [odd for odd in ODD_VALUES if type(odd) is type(value)]
    return chance.choice(alike if chance.random() < 0.7 else ODD_VALUES)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {as_toml(one)}" for key, one in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


@pytest.mark.parametrize("game", BOXED_GAMES, ids=lambda one: one.id)
@examples(40)
@given(chance=seeded)
def test_an_edition_with_an_odd_value_is_refused_or_can_be_played(game, chance):
    key, value = chance.choice(list(flattened(game.edition)))
    text = f"{key} = {as_toml(changed(value, chance))}"
    note(text)
    seats = game.seat_ids[: chance.choice(game.seat_counts)]
    options = {option.name: chance.choice(option.choices) for option in game.options if option.choices}
    try:
        setup = game.new_setup(seats, options, read_edition(text), "enforce", "server")
    except Malformed as error:
        assert error.code.startswith(("edition.", "seats.", "option."))
    else:
        assert list(islice(play_randomly(Referee(setup, game), seed=1), 80))


@pytest.mark.parametrize("game", BOXED_GAMES, ids=lambda one: one.id)
@pytest.mark.parametrize(
    "save",
    [
        lambda text: decoded(text.replace("\n", "\r\n").encode("utf-16")),
        lambda text: "\ufeff" + text.replace("\n", "\r"),
        lambda text: re.sub('"(.*?)"', "\u201c\\1\u201d", text).replace(" = ", "\u00a0=\u00a0"),
    ],
    ids=["notepad", "old-line-ends", "word-processor"],
)
def test_an_edition_as_people_save_it_reads_like_the_clean_one(game, save):
    assert read_edition(save(game.edition_text)) == game.edition


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('readers')}/db"
    with closing(Tablescribe(Settings(url, admin_key=ADMIN_KEY))) as app:
        flask = create_app(app)
        flask.testing = True
        yield Api(flask.test_client())


@examples(60)
@given(chance=seeded)
def test_a_lesson_with_an_odd_value_is_refused_or_can_be_taken(api, chance):
    response = api.call("post", "/lessons", ADMIN_KEY, json={"script": changed(SCRIPT, chance)})
    assert response.status_code < 500
    if response.status_code == 201:
        ok(api.call("get", f"/lessons/{response.json['id']}", ADMIN_KEY))


@pytest.fixture(scope="module")
def archive(api):
    record = at_the_table(api)
    correct(record, "amend", 5, "north roll = 4")
    rule(record, dispute(record, 6), {"kind": "rewind"}, {"kind": "penalty", "seat": "north", "points": 1})
    ok(record.post("/close", "owner"))
    return archive_of(record)


@examples(100)
@given(chance=seeded)
def test_a_damaged_archive_is_never_stored(api, archive, chance):
    data = bytearray(json.dumps(changed(archive, chance)).encode())
    if chance.random() < 0.3:
        place = chance.randrange(len(data))
        data[place : place + chance.choice((0, 1, 10**6))] = chance.randbytes(chance.randrange(3))
    response = api.call("post", "/archives", ADMIN_KEY, data=bytes(data))
    assert response.status_code in (400, 409, 413) or not ok(response)["stored"]


@examples(40)
@given(chance=seeded)
def test_made_up_events_with_a_sound_signature_are_refused_or_can_be_read(api, archive, chance):
    record_id = str(UUID(int=chance.getrandbits(128)))

    def make_up(events):
        events[0]["id"] = record_id
        place = chance.randrange(len(events))
        event = changed(events[place], chance)
        events[place] = (
            {**event, "$type": events[place]["$type"]} if isinstance(event, dict) else events[place]
        )
        note(events[place])

    forgery = forged({**archive, "record": {**archive["record"], "id": record_id}}, make_up)
    response = api.call("post", "/archives", ADMIN_KEY, json=forgery)
    assert response.status_code in (200, 400, 409, 413)
    for path in READING_ROUTES if response.status_code == 200 else ():
        assert api.call("get", f"/records/{record_id}{path}", ADMIN_KEY).status_code < 500

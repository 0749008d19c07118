"""The verifier in docs/archive.md shares no code with ours, so it shows that the page is enough."""

import json
import re
from pathlib import Path

import pytest
from cryptography.exceptions import InvalidSignature

from tests.archives import FORGER, archive_of, forged, play_out
from tests.callers import ok
from tests.pictures import attach

PAGE = Path(__file__).parents[3] / "docs" / "archive.md"


@pytest.fixture(scope="module")
def verify():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL)[1], names)
    return names["verify"]


def test_it_accepts_a_record_that_was_mixed_reopened_and_redacted(verify, api):
    record = api.create(game="high-card", seats=[{"id": "north", "player": "Ada"}, {"id": "east"}])
    record.enter("note Ada deals.")
    for path in ("/close", "/reopen"):
        ok(record.post(path, "owner"))
    ok(record.post("/mix", "east", randomness="kestrel"))
    seal = ok(play_out(record).post("/close", "owner"))["seal"]
    ok(record.post("/remove-name", "owner", seat="north"))
    archive = archive_of(record)
    verify(archive, seal["key"])
    with pytest.raises(InvalidSignature):
        verify(archive, FORGER.public_key)


def test_it_refuses_a_draw_that_the_seed_does_not_give(verify, sound_archive):
    def deal_the_other_way(events):
        entry = events[3]["entry"]
        entry["draws"][0][3].reverse()
        entry["action"]["outcome"].reverse()

    archive = json.loads(sound_archive)
    verify(forged(archive, lambda events: None), FORGER.public_key)
    with pytest.raises(AssertionError):
        verify(forged(archive, deal_the_other_way), FORGER.public_key)


def test_it_checks_photographs(verify, api):
    record = api.high_card()
    commitment = ok(attach(record, "north"), 201)["commitment"]
    archive = archive_of(record)
    key = archive["record"]["signature"]["key"]
    verify(archive, key)
    archive["record"]["pictures"][commitment]["jpeg"] = "AAAA"
    with pytest.raises(AssertionError):
        verify(archive, key)

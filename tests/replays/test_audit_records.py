"""Whole games, machine-played on independent implementations, that the referee must agree with."""

import csv
from pathlib import Path

import pytest

from tablescribe.domain.record.history import unsaved
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game
from tablescribe.replays.notation.writer import write_record

RECORDS = Path(__file__).parent.parent / "records"
SOUND = sorted([*RECORDS.glob("*/legal/*.game"), *RECORDS.glob("*/blind/*.game")])
ILLEGAL = [
    (table.with_name(row["file"]), int(row["line"]), row["rule"].split("|"))
    for table in sorted(RECORDS.glob("*/illegal/expected.tsv"))
    for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
]


def name(value):
    return str(value.relative_to(RECORDS)) if isinstance(value, Path) else ""


def exported(text):
    return write_record(unsaved(record_of(read_game(text))), Viewpoint(ALL))


@pytest.mark.parametrize("path", SOUND, ids=name)
def test_a_legal_game_audits_clean_and_has_its_winner(path):
    text = path.read_text()
    report = audit(lambda: read_game(text))
    assert [one for one in report.findings if one.kind != "unverified"] == []
    assert sorted(report.winners) == sorted(text.rpartition("check winner")[2].split())


@pytest.mark.parametrize("path", SOUND, ids=name)
def test_export_import_and_export_again_gives_the_same_text(path):
    once = exported(path.read_text())
    assert exported(once) == once


@pytest.mark.parametrize(("path", "line", "rules"), ILLEGAL, ids=name)
def test_an_illegal_last_line_is_named_with_its_rule(path, line, rules):
    illegal = [one for one in audit(lambda: read_game(path.read_text())).findings if one.kind == "illegal"]
    assert {one.line for one in illegal} == {line}
    assert illegal[0].rule in rules

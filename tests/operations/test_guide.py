"""The operator's guide says what the code does."""

import re
from pathlib import Path

import pytest

from tablescribe.domain.judging import hearing
from tablescribe.domain.kit import editions
from tablescribe.domain.record.writing import MAX_ENTRIES
from tablescribe.domain.teaching import lesson
from tablescribe.replays.archive.format import MAX_ARCHIVE_BYTES
from tablescribe.replays.lessons import source
from tablescribe.replays.notation import reader, spelling
from tablescribe.service import settings
from tablescribe.service.api import MAX_REQUEST_BYTES, bodies, context, disputes, fields, play
from tablescribe.service.app import annotating
from tablescribe.service.monitoring import telemetry
from tablescribe.service.server import bridge, connection
from tests.servers import ROOT

GUIDE = (ROOT / "docs" / "operator.md").read_text(encoding="utf-8")


def test_the_table_of_limits_has_the_figures_in_force():
    rows = re.findall(r"^\| (.+) \| (\d[\d,]*)", GUIDE.partition("## Limits")[2], re.MULTILINE)
    assert {what: int(figure.replace(",", "")) for what, figure in rows}.items() >= {
        "A request's line and headers": connection.MAX_HEAD_BYTES,
        "A request's body": MAX_REQUEST_BYTES,
        "Values in a JSON request": bodies.MAX_VALUES,
        "A pause in sending a body": bridge.SILENT_UPLOAD_SECONDS,
        "An archive": MAX_ARCHIVE_BYTES,
        "A `.game` file": spelling.MAX_FILE_BYTES,
        "A file's header": reader.MAX_HEADER_LINES,
        "A line of notation": spelling.MAX_LINE_CHARACTERS,
        "An edition": editions.MAX_EDITION_CHARACTERS,
        "Nesting of an edition's tables": editions.MAX_EDITION_DEPTH,
        "Entries in a record": MAX_ENTRIES,
        "Notes in a record": annotating.MAX_NOTES,
        "Arrows, and highlights, in a note or a step": lesson.MAX_MARKS,
        "Actions in a batch": play.MAX_BATCH,
        "Words in an action": fields.MAX_WORDS,
        "A name, title or event sent as a field": fields.MAX_NAME_CHARACTERS,
        "An `Idempotency-Key`": context.MAX_KEY_CHARACTERS,
        "Entries or frames in a page": fields.MAX_PAGE,
        "Disputes in a record": hearing.MAX_DISPUTES,
        "Statements by one link in a dispute": hearing.MAX_REMARKS,
        "A claim, statement or reason": fields.MAX_STATEMENT_CHARACTERS,
        "The lines of a correction": fields.MAX_LINES_CHARACTERS,
        "Remedies in a ruling": disputes.MAX_REMEDIES,
        "A lesson": source.MAX_LESSON_CHARACTERS,
        "Steps in a chapter": lesson.MAX_STEPS,
        "The text of a note or a lesson's step": lesson.MAX_TEXT_CHARACTERS,
    }.items()


@pytest.mark.parametrize("name", ["requests_per_second", "max_streams", "think_ms"])
def test_a_settings_default_is_the_one_in_force(name):
    assert f"| `TABLESCRIBE_{name.upper()}` | {getattr(settings.Settings, name)} |" in GUIDE


@pytest.mark.parametrize("module", [settings, telemetry])
def test_every_setting_and_metric_is_described(module):
    names = re.findall(r'"(tablescribe_\w+)"', Path(module.__file__).read_text(), re.IGNORECASE)
    assert names
    assert [name for name in names if f"| `{name}" not in GUIDE] == []

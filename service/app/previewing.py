"""What the referee would say of a file or some lines, with nothing stored and nothing given away."""

from functools import cache
from secrets import token_bytes

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.formats import File, Notation
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import CHANCE, DONE, SCRIBE, Action
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.viewpoint import ALL
from tablescribe.replays.audit import Finding, audit, findings_of
from tablescribe.replays.formats.reading import game_numbered, game_of
from tablescribe.replays.notation.reader import Line, at_line, read_lines
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.entering import require_fresh


class EntriesPreview(Struct):
    """Only the first `judged` lines were judged: the rest turn on chance or on others' secrets."""

    judged: int
    findings: list[Finding]


class FileAudit(Struct):
    """`text` and `edition` are a `.game` file and its edition as they were read, for `POST records`.

    `game` is empty if the file could not be read.
    """

    game: str
    entries: int
    winners: tuple[str, ...]
    findings: list[Finding]
    text: str
    edition: str | None


def audit_of(file: File, edition: str | None, number: int) -> FileAudit:
    found = game_numbered(file, number)
    if isinstance(found, Malformed) and found.code.startswith("file."):
        raise found
    text, read = found.text if isinstance(found, Notation) else "", cache(lambda: game_of(file, found))
    report = audit(read)
    is_readable = all(finding.kind != "unreadable" for finding in report.findings)
    game = read().referee.setup.game if is_readable else ""
    return FileAudit(game, report.entries, report.winners, report.findings, text, edition)


def preview(app: Tablescribe, history: History, link: Link, text: str, version: int | None) -> EntriesPreview:
    link.require("scribe", "seat")
    record, referee = history.record, app.referee(history.record)
    lines = read_lines(text, referee.grammar, history.captions.players)
    for number, action in lines:
        with at_line(number):
            link.require_may_enter(record, action)
    require_fresh(record, version)
    if link.role == "seat":
        return _judge(referee, record, _own_decision(record, lines), silent=(), dice=_idle_dice())
    app.look(history, link, ALL)
    if record.setup.chance == "server":
        return _judge(referee, record, lines[:1], record.setup.seats, _idle_dice())
    return _judge(referee, record, lines, record.setup.seats, None)


def _idle_dice() -> Dice:
    """They are not the record's, and nothing that follows from them is told."""
    return Dice(token_bytes(32))


def _own_decision(record: Record, lines: list[Line]) -> list[Line]:
    """A seat is told only of its first line, without its outcome: trying cards would show which are left."""
    return [
        Line(number, replace(action, outcome=()))
        for number, action in lines[:1]
        if action.seat not in (CHANCE, SCRIBE) and not _implies_declining(record, action)
    ]


def _implies_declining(record: Record, action: Action) -> bool:
    """What a declining leads to, such as a battle's blocks, is not to be seen before it is stored."""
    question = record.table.question
    if question is None or action.seat not in record.table.awaited:
        return False
    return action.verb not in (*question.verbs, DONE)


def _judge(
    referee: Referee, record: Record, lines: list[Line], silent: tuple[str, ...], dice: Dice | None
) -> EntriesPreview:
    table, findings = record.table, list[Finding]()
    for number, action in lines:
        with at_line(number):
            entries = referee.follow(table, action, silent, dice)
        for decided in entries:
            findings += findings_of(referee, number, table, decided.entry)
            table = decided.table
    return EntriesPreview(len(lines), findings)

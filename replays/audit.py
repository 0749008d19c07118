"""Referees a file line by line, as a compiler reads source."""

from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.actions import Objection, Refused
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.replays.notation.reader import GameFile, Unreadable, at_line


class Finding(Struct, frozen=True, omit_defaults=True):
    """`instead` lists legal lines. `default` means that the finding rests on a value or rule of ours."""

    line: int
    kind: Literal["illegal", "check", "unverified", "unreadable"]
    rule: str
    text: str
    code: str = ""
    instead: tuple[str, ...] = ()
    default: bool = False
    key: str = ""
    stops: bool = False


class Audit(Struct):
    """`entries` counts the lines that were recorded."""

    entries: int
    winners: tuple[str, ...]
    findings: list[Finding]

    @property
    def exit_code(self) -> int:
        kinds = {finding.kind for finding in self.findings}
        return 2 if "unreadable" in kinds else 1 if kinds - {"unverified"} else 0


def decided_lines(file: GameFile) -> Iterator[tuple[int, Table, Decided]]:
    """Each entry of a file with its line and the table before it. An error names its line."""
    referee = file.referee
    table = fold(Table(), referee.opening())
    for number, action in file.to_enter(lambda: table.result):  # noqa: B023 - it means the latest table.
        with at_line(number):
            entries = referee.follow(table, action, referee.setup.seats)
        for decided in entries:
            yield number, table, decided
            table = decided.table


def audit(read: Callable[[], GameFile]) -> Audit:
    """Audits the file that `read` gives. Failing to read it is a finding too."""
    report = Audit(0, (), [])
    try:
        file = read()
        for number, before, (entry, table) in decided_lines(file):
            report.entries += not entry.implied
            if entry.objections:
                report.findings += findings_of(file.referee, number, before, entry)
            if table.result:
                report.winners = table.result.winners
    except Refused as refusal:
        line = refusal.line or 0
        report.findings += [_finding(line, one, refusal.instead, stops=True) for one in refusal.objections]
        last = report.findings[-1]
        report.findings[-1] = replace(last, text=f"{last.text} {refusal.advice}".rstrip())
    except Malformed as error:
        report.findings += [
            Finding(one.line or 0, "unreadable", "", one.text, one.code, stops=True)
            for one in (error.errors if isinstance(error, Unreadable) else [error])
        ]
    return report


def findings_of(referee: Referee, line: int, before: Table, entry: Entry) -> Iterator[Finding]:
    for objection in entry.objections:
        instead = referee.instead_of(before, entry.action) if objection.kind == "illegal" else ()
        yield _finding(line, objection, instead)


def _finding(line: int, objection: Objection, instead: tuple[str, ...], stops: bool = False) -> Finding:
    return Finding(
        line,
        objection.kind,
        objection.rule,
        objection.text,
        objection.code,
        instead,
        objection.default,
        objection.key,
        stops,
    )

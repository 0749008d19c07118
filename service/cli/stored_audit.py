"""`tablescribe audit`, for a record that is already stored."""

import msgspec

from tablescribe.domain.kit import editions
from tablescribe.replays.judging.stored_audit import Difference, audit_stored
from tablescribe.service.cli.terminal import application, record_id, say, write_json


def audit_record(name: str, edition: editions.Values | None, as_json: bool) -> int:
    """Prints the audit, and gives the exit code."""
    with application() as app:
        report = audit_stored(app.store.history(record_id(app, name)), edition)
    if as_json:
        write_json({"record": name, **msgspec.to_builtins(report)})
    else:
        for difference in report.differences:
            _show(name, difference)
        count = len(report.differences)
        found = f"{count or 'no'} difference{'' if count == 1 else 's'}"
        flagged = f"; {len(report.flagged)} flagged as before" if report.flagged else ""
        say(f"{name}: {report.entries:,} entries, {found}{flagged}", colour=None if count else "green")
    return 1 if report.differences else 0


def _show(name: str, difference: Difference) -> None:
    if entry := difference.entry:
        now = "cannot be carried out" if difference.kind == "refused" else difference.verdict
        change = "has another effect" if difference.kind == "effect" else f"was {entry.verdict}, now {now}"
        say(f"{name}: entry {entry.id}: `{entry.line}` {change}", bold=True)
    else:
        say(f"{name}: the set-up differs", bold=True)
    for objection in difference.objections:
        say(f"    {f'[{objection.rule}] ' if objection.rule else ''}{objection.text}")
    for effect in difference.effects:
        say(f"    {effect}")

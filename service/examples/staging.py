"""Stages a dispute on a machine-played game, through the same doors as a real one."""

import tomllib
from pathlib import Path
from uuid import UUID

import msgspec
from msgspec import Struct

from tablescribe.domain.judging.hearing import Terms
from tablescribe.domain.record.remedies import Remedy
from tablescribe.replays.notation.reader import read_game
from tablescribe.service.app.access import OFFICIALS, Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.entering import enter
from tablescribe.service.app.judging import Change, Clerk, Correction
from tablescribe.service.app.records import import_game


class Step(Struct, forbid_unknown_fields=True):
    """One deed of a seat or an official. `dispute` and `amend` name an entry by its line."""

    by: str
    say: str = ""
    play: str = ""
    amend: str = ""
    dispute: str = ""
    rule: str = ""
    appeal: bool = False
    remedies: tuple[Remedy, ...] = ()


def stage(script: Path, app: Tablescribe) -> str:
    """Stores the `.game` file beside a script, then acts the script's steps out."""
    file = read_game(script.with_suffix(".game").read_text(encoding="utf-8"))
    record_id = import_game(app, file, listed=True).id
    for step in msgspec.convert(tomllib.loads(script.read_text(encoding="utf-8"))["step"], list[Step]):
        _act(app, record_id, step)
    return f"a staged dispute in {script.stem}"


def _act(app: Tablescribe, record_id: UUID, step: Step) -> None:
    history, name = app.store.history(record_id), f"{step.by}.demo"
    link = next((Link(name, role) for role in OFFICIALS if role == step.by), Link(name, "seat", step.by))
    if step.play and not step.amend:
        enter(app, history, link, step.play)
    else:
        clerk = Clerk(app, history, link)
        clerk.apply(_change(clerk, step))


def _change(clerk: Clerk, step: Step) -> Change:
    latest = len(clerk.history.record.disputes)
    if step.amend:
        return clerk.correction(Correction("amend", _entry_id(clerk, step.amend), step.play, step.say))
    if step.dispute:
        return clerk.dispute(_entry_id(clerk, step.dispute), "", step.say, step.rule)
    if step.remedies:
        return clerk.ruling(latest, Terms(step.say, step.rule, step.remedies))
    return clerk.remark(latest, "appeal" if step.appeal else "statement", "", step.say)


def _entry_id(clerk: Clerk, line: str) -> int:
    return [one.entry.id for one in clerk.history.entries() if str(one.entry.action) == line][-1]

"""Decides every action of a stored record again, and lists where the answer differs. It changes nothing."""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.judging.redeciding import objections_in
from tablescribe.domain.kit import editions
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Objection
from tablescribe.domain.table.entries import Entry, Verdict, verdict_of
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Piece, Table
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.wording import listed
from tablescribe.replays.viewing.frames import SeenEntry, seen_entry

_SIGHT = Viewpoint(ALL)


class Difference(Struct):
    """`entry` has the stored verdict, and is None for the set-up. `verdict` and `objections` are today's.

    `effects` are the ways in which the position after it would differ.
    """

    kind: Literal["set-up", "refused", "verdict", "effect"]
    entry: SeenEntry | None
    verdict: Verdict
    objections: tuple[Objection, ...]
    effects: list[str]


class StoredAudit(Struct):
    """`edition` has the values that were used in place of the record's own.

    `flagged` are the entries that were illegal or failed a check when stored, and still do.
    """

    version: int
    entries: int
    stored_rules: list[int]
    rules: int
    edition: editions.Values
    differences: list[Difference]
    flagged: list[SeenEntry]


def audit_stored(history: History, edition: editions.Values | None = None) -> StoredAudit:
    """Each action is decided on the stored position before it, so one difference does not cause more.

    `edition` holds changes to our values. Without it, the record's own copy is used. It shows secrets.
    """
    setup, created = history.record.setup, history.creation()
    game = history.record.require_game()
    referee = Referee(_setup_under(game, setup, edition), game)
    table, versions = history.table(0), {created.rules}
    differences, flagged = list[Difference](), list[SeenEntry]()
    if effects := list(_effects(table, fold(Table(), referee.opening()))):
        differences.append(Difference("set-up", None, "legal", (), effects))
    for placed in history.entries():
        before, table = table, fold(table, placed.entry.facts)
        versions.add(placed.entry.rules)
        if difference := _difference(referee, before, table, placed, history):
            differences.append(difference)
        elif verdict_of(placed.entry.objections) in ("illegal", "check"):
            flagged.append(seen_entry(placed, _SIGHT, history.texts))
    changed = editions.differences(referee.setup.edition, setup.edition)
    record, rules = history.record, referee.game.rules_version
    return StoredAudit(record.version, record.length, sorted(versions), rules, changed, differences, flagged)


def _setup_under(game: AnyGame, setup: Setup, edition: editions.Values | None) -> Setup:
    """As at a real table, so that an illegal action is judged in full and not just refused."""
    if edition is None:
        return replace(setup, referee="flag")
    return game.new_setup(setup.seats, setup.options, edition, has_players=setup.by_name)


def _difference(
    referee: Referee, before: Table, after: Table, placed: Placed, history: History
) -> Difference | None:
    def seen() -> SeenEntry:
        return seen_entry(placed, _SIGHT, history.texts)

    try:
        entry, table = referee.decide(before, placed.entry.action)
    except TablescribeError as error:
        return Difference("refused", seen(), "illegal", objections_in(error), [])
    except (LookupError, ValueError, StopIteration):
        # The position was reached under other rules or values, so it can hold what these never allow.
        text = "These rules cannot make sense of the stored position here."
        return Difference(
            "refused", seen(), "unverified", (Objection("audit.position", "", text, "unverified"),), []
        )
    effects = [history.texts.fill(effect) for effect in _effects(after, table)]
    if _grounds(entry) != _grounds(placed.entry):
        return Difference("verdict", seen(), verdict_of(entry.objections), entry.objections, effects)
    return (
        Difference("effect", seen(), verdict_of(entry.objections), entry.objections, effects)
        if effects
        else None
    )


def _grounds(entry: Entry) -> set[tuple[str, str]]:
    return {(objection.kind, objection.code) for objection in entry.objections}


def _effects(stored: Table, today: Table) -> Iterator[str]:
    """Wording and the steps' own bookkeeping are no differences of play."""
    if stored == today:
        return
    was, now = _readings(stored), _readings(today)
    for name in sorted(was.keys() | now.keys()):
        if was.get(name) != now.get(name):
            yield f"{name}: {now.get(name, 'nothing')}, where the record has {was.get(name, 'nothing')}."


def _readings(table: Table) -> Mapping[str, str]:
    readings = {
        zone: " ".join(sorted(":".join(filter(None, _marks(piece))) for piece in pieces))
        for zone, pieces in table.zones.items()
    }
    for name, counters in table.counters.items():
        readings |= {f"{name} of {seat}": str(one.value) for seat, one in counters.items() if one.value}
    if table.question:
        readings["Next"] = f"{listed(table.awaited)} to {listed(table.question.verbs, 'or')}"
    if table.result:
        readings["Winner"] = listed(table.result.winners) or "nobody"
    return readings


def _marks(piece: Piece) -> tuple[str, ...]:
    return (piece.owner, piece.face, str(piece.strength or ""), *piece.tags, *piece.secrets)

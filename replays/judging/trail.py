"""Entries with their story and with who learnt what from them."""

from collections.abc import Iterator, Sequence

from msgspec import Struct

from tablescribe.domain.judging.exposure import Exposure, exposures, seats_in
from tablescribe.domain.record.history import History, Placed
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.table.actions import UNKNOWN
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import Told, fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.domain.wording import listed, title
from tablescribe.replays.viewing.frames import SeenEntry, seen_entry


class Learnt(Struct):
    """Something that `seats` came to know, and cannot unsee."""

    seats: tuple[str, ...]
    text: str


class Trace(Struct):
    """`seen_by` are the seats that saw the whole line."""

    entry: SeenEntry
    story: list[str]
    seen_by: tuple[str, ...]
    learnt: list[Learnt]


def story_of(entry: Entry, sight: Viewpoint, texts: Texts) -> list[str]:
    told = (sight.sentence(fact) for fact in entry.facts if isinstance(fact, Told))
    return [texts.fill(sentence) for sentence in told if sentence]


def trail(history: History, start: int, sight: Viewpoint, stop: int | None = None) -> Iterator[Trace]:
    """The main line from frame `start`."""
    table = history.table(start)
    for placed in history.entries(start, stop):
        yield _trace(history, table, placed, sight)
        table = fold(table, placed.entry.facts)


def _trace(history: History, before: Table, placed: Placed, sight: Viewpoint) -> Trace:
    entry, seats = placed.entry, history.record.setup.seats
    seen = seen_entry(placed, sight, history.texts)
    learnt = list(_learnt(list(exposures(before, entry, seats)), seen, sight))
    return Trace(seen, story_of(entry, sight, history.texts), seats_in(entry.seen_by, seats), learnt)


def _learnt(exposed: Sequence[Exposure], entry: SeenEntry, sight: Viewpoint) -> Iterator[Learnt]:
    faces: dict[tuple[tuple[str, ...], str], list[str]] = {}
    for one in exposed:
        if one.piece is None:
            if one.seats:
                yield Learnt(one.seats, _wording(one, entry))
        elif sight.sees(one.piece.seen_by):
            face = title(one.piece.face) if one.piece.is_known else f"an unnamed {one.piece.kind}"
            faces.setdefault((one.seats, one.name), []).append(face)
    for (seats, zone), named in sorted(faces.items()):
        yield Learnt(seats, f"{listed(sorted(named))} in {title(zone)}")


def _wording(exposure: Exposure, entry: SeenEntry) -> str:
    match exposure.kind:
        case "roll" if set(entry.outcome) <= {UNKNOWN}:
            return "a secret draw"
        case "roll":
            return f"what came up: {' '.join(entry.outcome)}"
        case "answers":
            return "every sealed answer"
    return exposure.name

"""A freeform record that gains a zone every 20 entries, at one length and at ten times that."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from uuid import UUID

from msgspec.json import encode

from bench.figures import (
    Figure,
    Size,
    by_turns,
    duration,
    growth,
    in_turns,
    peak_megabytes,
    scratch_app,
    seconds_for,
)
from tablescribe.domain.record.history import History
from tablescribe.domain.record.notes import Annotated
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import read_game
from tablescribe.replays.viewing.frames import frame_at
from tablescribe.replays.viewing.notes import annotations
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.entering import open_questions
from tablescribe.service.app.judging import Clerk, Correction
from tablescribe.service.exports.offline import replay_page
from tablescribe.service.settings import Settings

EVERYTHING = Viewpoint(ALL)
MOST_MEGABYTES, ROUNDS = 300, 3


def growing(size: Size) -> Iterator[Figure]:
    lengths = (2 * size.entries, 20 * size.entries)
    at = f"at {lengths[0]:,} and {lengths[1]:,} entries"
    with scratch_app() as small, scratch_app() as large:
        apps = (small, large)
        histories = [_stored(app, length) for app, length in zip(apps, lengths, strict=True)]
        stored = (app.database.query("SELECT sum(pgsize) FROM dbstat")[0][0] for app in apps)
        yield _sizes(f"The database {at}", *stored)
        by_record = {one.record.id: app for app, one in zip(apps, histories, strict=True)}

        def questions(history: History) -> bytes:
            return encode(open_questions(by_record[history.record.id], history, EVERYTHING))

        yield from _reading(f"`questions` {at}", histories, questions)
        yield from _reading(f"The notes {at}", histories, lambda one: encode(annotations(one, EVERYTHING)))
        yield from _reading(f"An HTML export {at}", histories, lambda one: replay_page(one, EVERYTHING))
        peak = large.workers.submit(
            partial(_peak_of_export, large.settings, histories[1].record.id), seconds=600
        ).result()
        yield Figure(
            "The longer export's peak memory, in a process of its own",
            f"{peak:.0f} MB",
            f"under {MOST_MEGABYTES} MB",
            peak < MOST_MEGABYTES,
        )
        yield _seeking(large, histories[1], size)


def _peak_of_export(settings: Settings, record_id: UUID) -> float:
    replay_page(Tablescribe(settings).store.history(record_id), EVERYTHING)
    return peak_megabytes()


def _stored(app: Tablescribe, entries: int) -> History:
    """It has a note at every tenth entry."""
    lines = ["game: freeform", "seat: red", "seat: blue"]
    for number in range(entries // 20):
        lines += [f"red zone pile{number} open", f"red put pile{number} card{number}", *["blue score 1"] * 18]
    writing = record_of(read_game("\n".join(lines)))
    for entry in range(1, entries, 10):
        words = writing.text(f"A **note** on entry {entry}. " * 30)
        writing.append(Annotated("owner", writing.record.version + 1, entry, ALL, words, (), ()))
    app.store.save(writing)
    return app.store.history(writing.record.id)


def _reading(work: str, histories: list[History], read: Callable[[History], bytes]) -> Iterator[Figure]:
    timings = (partial(seconds_for, partial(read, one), time.process_time) for one in histories)
    yield _sizes(f"{work}: size", *(len(read(one)) for one in histories))
    short, long = by_turns(ROUNDS, *timings)
    ratio = long.over(short)
    found = f"{duration(short.median)}, then {duration(long.median)}: {ratio:.2f}"
    yield Figure(f"{work}: processor time", found, "at most 12x", ratio.median <= 12)


def _sizes(work: str, small: int, large: int) -> Figure:
    found = f"{small / 1000:,.0f} KB, then {large / 1000:,.0f} KB: {large / small:.2f}x"
    return Figure(work, found, "at most 12x", large <= 12 * small)


def _seeking(app: Tablescribe, before: History, size: Size) -> Figure:
    Clerk(app, before, OPERATOR).correct(Correction("amend", 5, "blue score 2"), None, False, None)
    after, random = app.store.history(before.record.id), Random(1)

    def seek(history: History) -> None:
        frame_at(history, random.randint(1, history.record.length), EVERYTHING)

    times = in_turns(size.repeats, partial(seek, before), partial(seek, after))
    return growth(
        "A seek in the longer record, before and after its entry 5 is corrected", times[0], times[1], 1.5
    )

"""Stores the games of a file that are new, a batch to a transaction."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import PurePath
from typing import NamedTuple
from uuid import UUID, uuid4

from eventsourcing.persistence import IntegrityError, PersistenceError

from tablescribe.domain.errors import Conflict, Malformed, TablescribeError, Unavailable
from tablescribe.domain.kit.formats import NOT_UNICODE, File, Found, Notation, Play
from tablescribe.domain.people.names import folded
from tablescribe.domain.record.events import entries_of
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.wording import counted, safe
from tablescribe.projections.digest.names import slug
from tablescribe.replays.formats.plays import title_of
from tablescribe.replays.formats.reading import format_for, game_of, games_in
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import GameFile, Unreadable
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.importing.club import Club
from tablescribe.service.app.importing.duplicates import Duplicates, Marks, marks_of_game, marks_of_play
from tablescribe.service.app.importing.report import ImportedGame, ImportReport, Remark, newcomers
from tablescribe.service.storage.imports import Fingerprint, Import, ImportStore, fingerprint_rows, import_row

GAMES_AT_ONCE = 200
EVENTS_AT_ONCE = 1_000
"""A transaction ends once it has this many, since every table's next move waits for it."""
EVENTS_BESIDE_PLAY = 80
"""The same in a server, where a move should wait a few milliseconds at most."""
MOST_REFUSALS = 10_000


class _Read(NamedTuple):
    found: Found
    game: GameFile
    marks: Marks


class Importer:
    """One file's import. `exit_code` is 2 if a game could not be read, or 1 if the referee refused one."""

    def __init__(
        self,
        app: Tablescribe,
        club: Club,
        file: File,
        listed: bool,
        dry_run: bool,
        new_id: UUID | None = None,
    ) -> None:
        """Given the same `new_id`, which it has then, a `.game` file is stored only once."""
        self._new_id = new_id
        self._app, self._club, self._file, self._listed = app, club, file, listed
        self._form = form = format_for(file)
        self._batch = Import(
            uuid4(), safe(PurePath(file.name).name), form.id, datetime.now(UTC), "partial", 0
        )
        self._duplicates = Duplicates(ImportStore(app.database), form.id)
        self.report = ImportReport(
            file=safe(file.name), format=form.id, format_title=form.title, unit=form.unit, dry_run=dry_run
        )
        self.exit_code = self._events = 0
        self._players: dict[str, None] = {}
        self._titles: dict[str, None] = {}
        self._games: list[ImportedGame] = []
        self._writings: list[Writing] = []
        self._prints: list[Fingerprint] = []

    def run(self, events_at_once: int = EVENTS_AT_ONCE) -> ImportReport:
        deque(self.batches(events_at_once), maxlen=0)
        return self.report

    def batches(self, events_at_once: int = EVENTS_AT_ONCE) -> Iterator[list[ImportedGame]]:
        """The file's games, each batch once it is safely stored. After the last, `report` is whole."""
        games, report = self._read(), self.report
        # Asked now, before the statistics take in this file's own names.
        known = (self._club.players, self._club.games) if report.dry_run or report.format != "game" else None
        while self._batch.state != "done":
            some = list(islice(games, GAMES_AT_ONCE))
            self._duplicates.look_up([one.marks for one in some])
            ours = self._app.store.existing([one for read in some if (one := _as_id(read.found))])
            # Records of one day and one millisecond are rated in the order of their ids.
            for read, record_id in zip(some, sorted(uuid4() for _ in some), strict=True):
                if self._events >= events_at_once:
                    yield self._save()
                with self._refusing(read.found):
                    self._take(read, record_id, ours)
            if len(some) < GAMES_AT_ONCE:
                self._batch.state = "done"
            yield self._save()
        report.warnings[:0] = [
            Remark(0, "file.encoding" if text.startswith(NOT_UNICODE) else "file.warning", text)
            for text in self._file.warnings
        ]
        report.refusals.sort(key=lambda refusal: refusal.line)
        report.columns = self._file.columns
        if known:
            report.new_players, report.alike_players = newcomers(self._players, known[0], folded)
            report.new_games, report.alike_games = newcomers(self._titles, known[1], slug)

    def _read(self) -> Iterator[_Read]:
        for found in _ahead(games_in(self._file)):
            if len(self.report.refusals) >= MOST_REFUSALS:
                text = f"The reading stops here, after {MOST_REFUSALS:,} refusals."
                self.report.refusals.append(Remark(found.line or 0, "import.stopped", text))
                return
            with self._refusing(found):
                if isinstance(found, Play):
                    usual = self._club.usual(title_of(found.game))
                    game = game_of(self._file, found, self._form, usual)
                    marks = marks_of_play(found, game.captions.played, self._form.id)
                else:
                    game = game_of(self._file, found)
                    marks = marks_of_game(
                        game.referee.setup, game.captions, (one.action for one in game.lines)
                    )
                yield _Read(found, game, marks)

    def _take(self, read: _Read, record_id: UUID, ours: set[UUID]) -> None:
        found, game, marks = read
        report, line, own_id = self.report, found.line or 0, _as_id(found)
        stored = self._duplicates.claim(marks)
        earlier = own_id if own_id in ours else stored.record if stored else None
        if earlier and not isinstance(found, Notation):
            if stored and stored.content != marks.content:
                self._warn(line, "It has been changed since it was imported. The record stays as it was.")
            report.known += 1
            self._games.append(ImportedGame(line, earlier, "before"))
            return
        if isinstance(found, Notation) and self._new_id:
            record_id = self._new_id
            if self._app.store.existing([record_id]):
                report.new += 1
                self._games.append(ImportedGame(line, record_id, "now"))
                return
        writing = record_of(game, self._listed, record_id)
        if isinstance(found, Notation) and writing.record.table.result:
            report.copy_of = self._copy_of(game, marks, earlier)
        for warning in found.warnings if isinstance(found, Play) else _flags(found, writing):
            self._warn(line, warning)
        report.new += 1
        report.without_result += not writing.record.table.result
        self._players |= dict.fromkeys(game.captions.players.values())
        self._titles[game_title(game.referee.setup)] = None
        new_id = None if report.dry_run else record_id
        self._games.append(ImportedGame(line, new_id, "again" if report.copy_of else "now"))
        self._writings.append(writing)
        self._events += len(writing.events)
        self._prints.append(self._duplicates.fingerprint(marks, record_id))

    def _copy_of(self, game: GameFile, marks: Marks, imported: UUID | None) -> UUID | None:
        """It is only for a warning, so statistics that are out of order stop no import."""
        if imported and self._app.store.glance(imported).record.withdrawn:
            imported = None
        with suppress(PersistenceError, Unavailable):
            imported = imported or self._club.copy_of(game, marks)
        if imported:
            self._warn(0, f"This game is stored already, as {imported}. A second record counts it twice.")
        return imported

    def _save(self) -> list[ImportedGame]:
        batch, games = self._batch, self._games
        if not self.report.dry_run and (self._writings or (batch.added and batch.state == "done")):
            batch.added += len(self._writings)
            try:
                self._app.store.save_all(
                    self._writings, [import_row(batch), *fingerprint_rows(batch, self._prints)]
                )
            except IntegrityError:
                text = "Another import is storing the same games. Try again when it is done."
                raise Conflict("import.contended", text) from None
            self.report.id = batch.id
        self.report.games += games
        self._games, self._writings, self._prints, self._events = [], [], [], 0
        return games

    def _warn(self, line: int, text: str) -> None:
        self.report.warnings.append(Remark(line, "game.warning", text))

    @contextmanager
    def _refusing(self, found: Found) -> Iterator[None]:
        if threading.current_thread() is not threading.main_thread():
            # In a server, the tables' threads would otherwise wait for the interpreter to give them a turn.
            time.sleep(0)
        try:
            yield
        except Unavailable:
            raise
        except TablescribeError as error:
            self.exit_code = max(self.exit_code, 2 if isinstance(error, Malformed) else 1)
            own_line = 0 if isinstance(found, Notation) else found.line or 0
            for one in error.errors if isinstance(error, Unreadable) else [error]:
                self.report.refusals.append(Remark(one.line or own_line, one.code, one.text))


def _ahead(games: Iterator[Found]) -> Iterator[Found]:
    """Reads some plays at a time, which is quicker than going back and forth between the stages."""
    plays: list[Found] = []
    for found in games:
        plays.append(found)
        if not isinstance(found, Play) or len(plays) == GAMES_AT_ONCE:
            yield from plays
            plays = []
    yield from plays


def _as_id(found: Found) -> UUID | None:
    """Our own results file gives each play the id of its record."""
    with suppress(ValueError):
        return UUID(found.identity) if isinstance(found, Play) and found.identity else None
    return None


def _flags(found: Found, writing: Writing) -> Iterator[str]:
    """A `.game` file has its audit for this."""
    entries = (entry for recorded in writing.events for entry in entries_of(recorded.event))
    flags = [one.text for entry in entries for one in entry.objections if one.kind != "unverified"]
    if flags and not isinstance(found, Notation):
        yield f"The referee flags {counted(len(flags), 'move')}, kept as played. The first: {flags[0]}"

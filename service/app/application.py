"""The application: it loads a record, lets the domain decide, and saves."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from secrets import token_bytes
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple
from uuid import UUID

from eventsourcing.application import LRUCache
from eventsourcing.persistence import IntegrityError, PersistenceError

from tablescribe.domain.errors import Conflict, NotFound, Unauthorized, Unavailable
from tablescribe.domain.record import proof
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.events import Recorded, SecretsSeen
from tablescribe.domain.record.history import History
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.chance import Dice, mixed_key
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.archive.format import ArchivedRecord, archived
from tablescribe.service.app.access import ANYONE, Issued, Link, Links, new_links
from tablescribe.service.app.audience import Audience
from tablescribe.service.app.background import Background
from tablescribe.service.app.claims import People, claimable_names, first_names
from tablescribe.service.app.competitions import Competitions
from tablescribe.service.app.notices.waiting import Notices
from tablescribe.service.app.variations import holder_in_family
from tablescribe.service.settings import Settings
from tablescribe.service.storage.answers import Answers
from tablescribe.service.storage.followers import Followers
from tablescribe.service.storage.grants import GrantStore
from tablescribe.service.storage.links import LinkStore
from tablescribe.service.storage.log import Log
from tablescribe.service.storage.opening import open_database
from tablescribe.service.storage.outbox import OutboxStore
from tablescribe.service.storage.people import PeopleStore
from tablescribe.service.storage.requests import Retryable as Retryable
from tablescribe.service.storage.requests import earlier_write, request_row
from tablescribe.service.storage.requests import key_reused as key_reused
from tablescribe.service.storage.store import CACHED_RECORDS, Alongside, RecordStore
from tablescribe.service.storage.variations import filing, source_of
from tablescribe.service.workers.pool import Workers

if TYPE_CHECKING:
    from tablescribe.service.app.lessons import Lessons
    from tablescribe.service.app.notices.mail import Mailer
    from tablescribe.service.app.notices.webhooks import Webhooks
    from tablescribe.service.app.reviews import Reviews
    from tablescribe.service.app.statistics import Statistics

WRITE_ATTEMPTS = 20
WRITE_LOCKS = 256
CACHED_REFEREES = 256


class Written(NamedTuple):
    """The record as one write left it, and that write's events."""

    history: History
    events: list[Recorded]


class Prepared(NamedTuple):
    """A write that is decided and not yet stored, with the rows that go beside its events."""

    writing: Writing
    rows: Alongside


class Tablescribe:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = open_database(settings.database_url)
        self.log = Log(self.database)
        self.followers = Followers(self.database)
        self.store = RecordStore(self.database, settings.signing_key)
        self.links = Links(LinkStore(self.database), settings.admin_key)
        self.people = People(PeopleStore(self.database), GrantStore(self.database))
        self.outbox = OutboxStore(self.database)
        self.events = Competitions(self.store, self.log, self.links)
        self.notices = Notices(self.store, self.events, self.log, self.followers, self.people)
        self.answers = Answers(self.database)
        self.audience = Audience()
        self.workers = Workers(settings.work_processes)
        self._background = Background()
        self._referees: LRUCache[int, Referee] = LRUCache(CACHED_REFEREES)
        self._note_use = lru_cache(4 * CACHED_RECORDS)(self.links.store.note_use)
        self._write_locks = [Lock() for _ in range(WRITE_LOCKS)]

    @cached_property
    def statistics(self) -> "Statistics":
        # Imported late: SQLAlchemy would slow every command that has no use for it.
        from tablescribe.service.app.statistics import Statistics

        return Statistics(self.store, self.followers)

    @cached_property
    def lessons(self) -> "Lessons":
        from tablescribe.service.app.lessons import Lessons
        from tablescribe.service.storage.lessons import LessonStore

        return Lessons(LessonStore(self.database), self.links)

    @cached_property
    def mailer(self) -> "Mailer | None":
        from tablescribe.service.app.notices.mail import Mailer

        server, site = self.settings.mail, self.settings.site
        return Mailer(server, site, self.people, self.notices, self.outbox) if server else None

    @cached_property
    def webhooks(self) -> "Webhooks":
        from tablescribe.service.app.notices.happenings import Happenings
        from tablescribe.service.app.notices.webhooks import Webhooks

        happenings = Happenings(self.store, self.events.store, self.links.store, self.settings.site)
        return Webhooks(self.log, self.followers, self.outbox, happenings)

    @cached_property
    def reviews(self) -> "Reviews":
        from tablescribe.service.app.reviews import Reviews
        from tablescribe.service.storage.reviews import ReviewStore

        return Reviews(ReviewStore(self.database), self.workers, self.settings.think_ms)

    def start_following(self) -> None:
        """Starts every follower that a server keeps going, until it is closed."""
        url = self.settings.database_url
        self._background.start("statistics", partial(self.statistics.keep_up, self.workers, url))
        self._background.start("notices", self.notices.catch_up)
        self._background.start("webhooks", self.webhooks.keep_up)
        if self.mailer:
            self._background.start("mail", self.mailer.keep_up)

    def close(self) -> None:
        self._background.close()
        self.workers.close()
        if "reviews" in vars(self):
            self.reviews.close()
        if "statistics" in vars(self):
            self.statistics.close()
        self.database.close()

    def scrub(self) -> None:
        """After a name or an address is removed: statistics, kept answers and the files may still hold it."""
        with suppress(PersistenceError, Unavailable):
            self.statistics.catch_up(ratings=False)
        self.answers.forget()
        self.database.scrub()

    def require_trusted(self, token: str | None, why: str) -> None:
        """On loopback every caller is trusted."""
        if self.settings.exposed:
            self.links.require_admin(token, f"This server is open to a network, so {why} its admin key.")

    def require_may_create(self, token: str | None) -> None:
        if not self.people.visitor(token):
            self.require_trusted(token, "creating needs a member who is signed in, or")

    def add(self, writing: Writing, also: Alongside = ()) -> list[Issued]:
        """Stores a new record together with its first links, and gives those that no member is given."""
        record = writing.record
        rows, issued = self.people.hand_out(record.id, first_names(writing), new_links(record))
        self.store.save(writing, [*rows, *also])
        return issued

    def issue(self, history: History, holder: str | None = None, revoke: bool = False) -> list[Issued]:
        """Fresh links for every role and seat, or only for the one named. `revoke` stops all earlier ones."""
        record = history.record
        served = {} if revoke else self.people.at_their_seats(history)
        wanted = [one for one in new_links(record, holder) if one.link.seat not in served]
        rows, issued = self.people.hand_out(record.id, claimable_names(history), wanted)
        self.links.store.add(record.id, rows, revoke)
        return issued

    def open(self, record_id: UUID, token: str | None) -> tuple[History, Link]:
        """Almost any use of a seat's link can tell its secrets, so it is noted for the seat's taker."""
        history, link = self.glance(record_id, token)
        record = history.record
        if link.role == "seat" and record.guards_seats:
            if link.seat in record.takings:
                self.look(history, link, link.seat)
                return (
                    self.store.history(record_id) if record.is_anothers(link.seat, link.id) else history
                ), link
            self._note_use(record_id, link.id)
        return history, link

    def glance(self, record_id: UUID, token: str | None) -> tuple[History, Link]:
        """For a request whose answer holds no secret."""
        try:
            history = self.store.history(record_id)
        except NotFound:
            if not (source := source_of(self.store, record_id)):
                raise
            history = self._unfold(record_id, self.glance(source, token)[0])
        link = self.holder(history.record, token)
        return link.reach(history), link

    def _unfold(self, record_id: UUID, source: History) -> History:
        """Gives one of a file's variations its own record, when it is first opened."""
        from tablescribe.replays.lessons.excerpts import unfolded

        for margin in source.margins:
            if lines := dict(margin.variations_of(source.record.id)).get(record_id):
                writing = unfolded(source, margin.entry, record_id, lines)
                with suppress(IntegrityError):
                    self.store.save(writing, [filing(writing.record)])
        return self.store.history(record_id)

    def holder(self, record: Record, token: str | None) -> Link:
        """The record's own link, or else what one of its parent's or its event's is in it."""
        try:
            link = holder_in_family(self.store, self.links, record, token)
        except Unauthorized:
            if inherited := self.events.link_at_table(record.id, token):
                return inherited
            raise
        return (link is ANYONE and self.events.link_at_table(record.id, token)) or link

    def look(self, history: History, link: Link, viewpoint: str | None) -> Viewpoint:
        """The viewpoint that a link asks for, if it may take it. An official's look is recorded first."""
        sight = link.viewpoint(history.record, viewpoint)
        if link.is_new_look(history.record, sight):
            self.write(history.record.id, lambda writing: note_look(writing, link, sight))
        return sight

    def archived(self, record_id: UUID) -> ArchivedRecord:
        return archived(self.store, record_id, self.store.signer)

    def referee(self, record: Record) -> Referee:
        """By the identity of its setup, which records share and the cached referee keeps alive."""
        with suppress(KeyError):
            return self._referees.get(id(record.setup))
        referee = Referee(record.setup, record.require_game())
        self._referees.put(id(record.setup), referee)
        return referee

    def dice(self, record: Record, unsaved_seed: bytes | None = None) -> Dice | None:
        if record.setup.chance == "table":
            return None
        # A copy has no secret seed, and rolls only in previews.
        seed = token_bytes(32) if record.origin else unsaved_seed
        key = mixed_key(
            seed or self.store.seed(record.id, record.seed_commitment), dict(record.mixes).values()
        )
        return Dice(key, record.next_draw, record.kept)

    def write(
        self,
        record_id: UUID,
        change: Callable[[Writing], object],
        once: Retryable | None = None,
        seen: Record | None = None,
        also: Alongside = (),
    ) -> Written:
        """Stores all the events that `change` appends, or none. It runs again after a lost race.

        Given the record as this request has `seen` it, the first attempt does not read it again.
        """
        with self._write_locks[record_id.int % WRITE_LOCKS]:
            for attempt in range(WRITE_ATTEMPTS):
                # Loaded first: a twin request that lands after the look-up then makes this one lose the race.
                before = (
                    self.store.newest_known(seen) if seen and not attempt else self.store.record(record_id)
                )
                if once and (earlier := self._earlier_write(record_id, once)):
                    return earlier
                prepared = prepare(before, change, once, also)
                with suppress(IntegrityError):
                    return self.write_together([prepared])[0]
        raise Conflict("write.contended", "Too many others are writing to this record. Try again.")

    def write_together(self, writes: Sequence[Prepared]) -> list[Written]:
        """In one commit. It raises `IntegrityError` if any of them has lost a race, or is a repeat."""
        if news := [one for one in writes if one.writing.events]:
            self.store.save_all([one.writing for one in news], [row for one in news for row in one.rows])
        return [Written(History(writing.record, self.store), writing.events) for writing, _ in writes]

    def _earlier_write(self, record_id: UUID, once: Retryable) -> Written | None:
        if not (versions := earlier_write(self.database, record_id, once)):
            return None
        after, until = versions
        history = History(self.store.record(record_id, until), self.store)
        return Written(history, list(history.events(after)))


def prepare(
    before: Record, change: Callable[[Writing], object], once: Retryable | None, also: Alongside = ()
) -> Prepared:
    writing = Writing(before)
    change(writing)
    proof.keep_copy_read_only(before, writing)
    return Prepared(writing, [request_row(once, before, writing.record), *also] if once else also)


def note_look(writing: Writing, link: Link, sight: Viewpoint) -> None:
    if link.is_new_look(writing.record, sight):
        writing.append(SecretsSeen(link.id, sight.name))

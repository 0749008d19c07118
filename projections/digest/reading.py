"""Reads a record's main line into rows. It takes only facts that are public, and knows no rules."""

from collections.abc import Iterable
from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.kit.counters import CORRECTION
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.disputes import Dispute
from tablescribe.domain.record.events import Played, SecretsSeen
from tablescribe.domain.record.history import History
from tablescribe.domain.record.main_line import frame_of
from tablescribe.domain.record.remedies import Remedy, Rewind
from tablescribe.domain.referee.concluding import SHEET
from tablescribe.domain.referee.plugins import find_game, game_title
from tablescribe.domain.table import facts
from tablescribe.domain.table.actions import SCRIBE
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.points import Points, exact
from tablescribe.domain.table.position import EVERYONE, Beat, Result
from tablescribe.domain.table.results import (
    Placing,
    Scores,
    Sides,
    direction,
    ending_of,
    placings,
    players_at,
)
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, SeenResult, Viewpoint
from tablescribe.domain.wording import listed
from tablescribe.projections.digest.names import LONGEST_KEY, slug
from tablescribe.projections.digest.rows import (
    ConflictRow,
    DisputeRow,
    Elimination,
    Heading,
    KeptPoint,
    ListedSeat,
    Listing,
    Luck,
    Moment,
    Person,
    Status,
)

MOST_CATEGORIES = 40
UNCATEGORISED = (SHEET, "play", "penalty", CORRECTION[0])
FIRST_POINTS = 12


class Merges(Protocol):
    def player(self, name: str, /) -> str:
        """The id of the player that a name counts as."""

    def game(self, key: str, /) -> str: ...


class Digest(Struct, omit_defaults=True):
    """Where the reading of one record stands, so that the next move is all that needs reading.

    `counts` has, by facet, how often each value has come up, such as each kind of conflict.
    `scorers` are the seats whose main score was recorded, as against laid out by the set-up, and
    `categories` what it was made of. `own_key` is the game's key before any merge. The `first_points` are
    kept here, since for most records those are all, and the rest have rows.
    """

    listing: Listing
    scores: dict[str, dict[str, Points]]
    sides: Sides
    own_key: str
    is_variation: bool = False
    delays_spectators: bool = False
    scorers: list[str] = []
    categories: dict[str, dict[str, Points]] = {}
    low_wins: bool = False
    results: list[tuple[int, Result]] = []
    version: int = 0
    points: int = 0
    first_points: list[KeptPoint] = []
    conflicts: int = 0
    chapter: str = ""
    headings: list[Heading] = []
    eliminations: list[Elimination] = []
    contests: dict[str, ConflictRow] = {}
    luck: dict[str, Luck] = {}
    counts: dict[str, dict[str, int]] = {}

    def count(self, facet: str, value: str, amount: int = 1) -> None:
        values, key = self.counts.setdefault(facet, {}), value[:LONGEST_KEY]
        values[key] = values.get(key, 0) + amount
        if not values[key] or not key:
            del values[key]

    def result_at(self, frame: int) -> Result | None:
        return next((result for since, result in reversed(self.results) if since <= frame), None)

    def placings_at(self, frame: int, main: Scores) -> dict[str, Placing]:
        """Given the main track at that frame. A result with no score recorded is given none."""
        result = self.result_at(frame)
        seats = (seat.id for seat in self.listing.seats if seat.id in self.scorers or not result)
        out = {one.seat: one.frame for one in self.eliminations if one.frame <= frame}
        return placings(self.sides, result, {seat: main.get(seat, 0) for seat in seats}, out)


class Reading:
    """A digest and the rows that came with it. If `is_whole`, they replace all of the record's rows."""

    def __init__(self, history: History, digest: Digest) -> None:
        self.digest = digest
        self.is_whole = digest.version == 0
        self.points: list[KeptPoint] = []
        self.conflicts: dict[int, ConflictRow] = {}
        self.disputes: list[DisputeRow] = []
        self.entries = 0
        self._fill, self._orders = history.texts.fill, history.orders
        self._sight = Viewpoint(ALL if history.record.closed else PUBLIC)
        self._now = Moment(digest.listing.length, 0)

    @property
    def weight(self) -> int:
        """The entries that were read and the rows that they made."""
        return self.entries + len(self.points) + len(self.conflicts) + len(self.disputes)

    def take_entry(self, entry: Entry) -> None:
        self.entries += 1
        self._now = Moment(self._now.frame + 1, entry.id)
        is_sheet = (entry.action.seat, entry.action.verb, *entry.action.args[:1]) == (SCRIBE, "set", "scores")
        if is_sheet:
            self.digest.categories = {
                seat: own for seat, own in self.digest.categories.items() if seat not in entry.action.args
            }
        self.take_facts(entry.facts)
        if len(self.digest.scorers) < len(self.digest.listing.seats):
            self._note_scorers(entry, is_sheet)
        if entry.objections:
            self.take_offence(entry)

    def take_offence(self, entry: Entry) -> None:
        for rule in {one.rule for one in self._sight.objections(entry) if one.kind == "illegal"}:
            self.digest.count("broken", rule)

    def take_facts(self, happened: Iterable[facts.Fact]) -> None:
        digest, now = self.digest, self._now
        for fact in happened:
            match fact:
                case facts.Scored():
                    self._score(fact)
                case facts.ChapterBegan(depth=0) if fact.title:
                    digest.chapter = self._fill(fact.title)
                    digest.headings.append(Heading(now.frame, digest.chapter, digest.points))
                case facts.ConflictOpened():
                    self._open(fact)
                case facts.ConflictAdvanced():
                    self._advance(self._contest(fact.key), fact.beat)
                case facts.ConflictSettled():
                    self._settle(fact)
                case facts.SeatEliminated():
                    digest.eliminations.append(Elimination(fact.seat, now.frame, now.entry, digest.chapter))
                case facts.GameEnded() | facts.ResultReached():
                    self._end(fact.result)

    def take_dispute(self, dispute: Dispute, in_force: tuple[Remedy, ...]) -> None:
        claim, orders = dispute.remarks[0], listed(self._orders(in_force))
        orders = orders or ("the ruling was reversed" if dispute.rulings else "")
        row = DisputeRow(
            n=dispute.id,
            entry=dispute.entry,
            rule=dispute.rule,
            status=dispute.status,
            against=dispute.against,
            raised_by=claim.seat,
            claim=self._fill(claim.text)
            if self._sight.sees((claim.seat,) if claim.private else EVERYONE)
            else "",
            remedies=list(dict.fromkeys(remedy.kind for remedy in in_force)),
            ruling=orders and f"{orders[0].upper()}{orders[1:]}.",
            reason=self._fill(dispute.rulings[-1].reason) if dispute.rulings else "",
            appeals=sum(remark.kind == "appeal" for remark in dispute.remarks),
        )
        self.disputes.append(row)
        self.digest.count("disputed", row.rule)
        self.digest.count("dispute", row.status)
        for remedy in row.remedies:
            self.digest.count("remedy", remedy)

    def finish(self, record: Record) -> None:
        digest, listing = self.digest, self.digest.listing
        digest.version, listing.length, listing.status = record.version, self._now.frame, _status(record)
        digest.delays_spectators = record.delays_spectators
        placed = digest.placings_at(listing.length, next(iter(digest.scores.values()), {}))
        scores = {seat: own.score for seat, own in placed.items() if own.score is not None}
        out = [one.seat for one in digest.eliminations]
        digest.low_wins = direction(digest.sides, record.table.result, scores, out) < 0
        for seat in listing.seats:
            own = placed[seat.id]
            seat.score, seat.outcome, seat.team = own.score, own.outcome, own.team
            seat.place = own.place if own.outcome else 0

    def _note_scorers(self, entry: Entry, is_sheet: bool) -> None:
        """Once points are scored, a seat with none has nought. A score sheet gives only those it names."""
        digest, main = self.digest, next(iter(self.digest.scores), "")
        seats = {one.seat for one in entry.facts if isinstance(one, facts.Scored) and one.track == main}
        result = digest.result_at(self._now.frame)
        is_played_out = result and ending_of(result) == "rules" and digest.scores.get(main)
        if is_sheet:
            digest.scorers = sorted({*digest.scorers, *seats})
        elif is_played_out or (seats and not (result and entry.action.verb == "penalty")):
            digest.scorers = sorted(seat.id for seat in digest.listing.seats)

    def _score(self, fact: facts.Scored) -> None:
        digest, now = self.digest, self._now
        scores = digest.scores.setdefault(fact.track, {})
        total = scores[fact.seat] = exact(scores.get(fact.seat, 0) + fact.amount)
        digest.points += 1
        why = self._fill(fact.why) or fact.source.capitalize()
        # A freeform score says in its own words what it is for.
        source = why.casefold()[:LONGEST_KEY] if fact.source == "play" and "{" in fact.why else fact.source
        if fact.track == next(iter(digest.scores)) and source not in UNCATEGORISED and now.frame:
            own = digest.categories.setdefault(fact.seat, {})
            if source in own or len(own) < MOST_CATEGORIES:
                own[source] = exact(own.get(source, 0) + fact.amount)
        where = (digest.points, now.frame, now.entry, digest.chapter, fact.track, fact.seat)
        kept = digest.first_points if digest.points <= FIRST_POINTS else self.points
        kept.append(KeptPoint(*where, fact.amount, total, source, why))

    def _open(self, fact: facts.ConflictOpened) -> None:
        digest, contest = self.digest, fact.contest
        digest.conflicts += 1
        row = digest.contests[fact.key] = self.conflicts[digest.conflicts] = ConflictRow(
            n=digest.conflicts,
            kind=contest.kind,
            place=contest.place,
            chapter=digest.chapter,
            opened=self._now,
            until=self._now,
            sides=contest.sides,
        )
        for facet, value in (("kind", row.kind), ("place", row.place), ("outcome", row.outcome)):
            digest.count(facet, slug(value))
        for beat in contest.beats:
            self._advance(row, beat)

    def _contest(self, key: str) -> ConflictRow:
        row = self.digest.contests[key]
        row.until, self.conflicts[row.n] = self._now, row
        return row

    def _advance(self, row: ConflictRow, beat: Beat) -> None:
        row.beats.append(replace(beat, text=self._fill(beat.text)))
        if not (beat.dice and beat.expected):
            return
        if all(luck.side != beat.side for luck in row.luck):
            row.luck.append(Luck(beat.side))
        next(luck for luck in row.luck if luck.side == beat.side).add(beat)
        self.digest.luck.setdefault(beat.side, Luck(beat.side)).add(beat)

    def _settle(self, fact: facts.ConflictSettled) -> None:
        row = self._contest(fact.key)
        del self.digest.contests[fact.key]
        self.digest.count("outcome", row.outcome, -1)
        self.digest.count("outcome", slug(fact.outcome))
        row.outcome, row.winners, row.text = fact.outcome, fact.winners, self._fill(fact.text)
        row.sides = fact.sides or row.sides

    def _end(self, result: Result) -> None:
        self.digest.listing.result = SeenResult.of(result, self._fill)
        self.digest.results.append((self._now.frame, replace(result, reason=self._fill(result.reason))))


def read(history: History, digest: Digest | None, merges: Merges) -> Reading:
    """Carries a digest on to the record's present version. After anything but play, it starts afresh."""
    entries = _played_since(history, digest.version) if digest else None
    if digest is None or entries is None:
        record = history.record
        scores: dict[str, dict[str, Points]] = {track: {} for track in record.setup.tracks}
        listing = _listing(history, merges)
        digest = Digest(listing, scores, Sides.of(record.setup), listing.game_key, bool(record.parent))
        listing.game_key = merges.game(listing.game_key)
        reading = Reading(history, digest)
        reading.take_facts(history.creation().facts)
        for dispute in history.record.disputes:
            if not dispute.take_back:
                reading.take_dispute(dispute, record.remedies_in_force(dispute))
        for entry in _rewound(history):
            reading.take_offence(entry)
        entries = (placed.entry for placed in history.entries())
    else:
        reading = Reading(history, digest)
    for entry in entries:
        reading.take_entry(entry)
    reading.finish(history.record)
    return reading


def _status(record: Record) -> Status:
    if record.withdrawn:
        return "withdrawn"
    if result := record.table.result:
        return "annulled" if ending_of(result) == "annulled" else "finished"
    return "unfinished" if record.closed else "playing"


def _rewound(history: History) -> Iterable[Entry]:
    """The disputed moves that a rewind struck. Unlike a slip, each was played."""
    record = history.record
    ruled = {one.entry for one in record.disputes if any(isinstance(its, Rewind) for its in one.remedies)}
    return (history.entry(one).placed.entry for one in sorted(ruled) if not frame_of(record.line, one))


def _played_since(history: History, version: int) -> Iterable[Entry] | None:
    entries = []
    for recorded in history.events(version):
        if isinstance(recorded.event, Played):
            entries.append(recorded.event.entry)
        elif not isinstance(recorded.event, SecretsSeen):
            return None
    return entries


def _seat(setup: Setup, seat: str, name: str, merges: Merges) -> ListedSeat:
    if len(people := players_at(setup, seat, name)) > 1:
        return ListedSeat(seat, name, "", shared_by=[Person(one, merges.player(one)) for one in people])
    return ListedSeat(seat, name, name and merges.player(name))


def _listing(history: History, merges: Merges) -> Listing:
    record, setup = history.record, history.record.setup
    captions, game = history.captions, find_game(setup.game)
    title = game_title(setup)
    names = {seat: captions.players.get(seat, "") for seat in setup.seats}
    return Listing(
        id=record.id,
        game=setup.game,
        game_key=setup.game if game and title == game.title else slug(title),
        game_title=title,
        title=captions.title,
        event=captions.event,
        played=captions.played,
        day=captions.played or record.created_on.date().isoformat(),
        created=record.created_on,
        seats=[_seat(setup, seat, name, merges) for seat, name in names.items()],
        listed=record.listed,
        closed=record.closed,
        rated=captions.rated,
    )

"""Access by unguessable links: who a token is, and what each role may do."""

import hashlib
import hmac
from collections.abc import Iterable
from secrets import token_hex, token_urlsafe
from typing import Literal, NamedTuple
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.errors import Forbidden, NotFound, Unauthorized, unknown_word
from tablescribe.domain.record.aggregate import Record, look_key
from tablescribe.domain.table.actions import CHANCE, SCRIBE, Action
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.domain.teaching.lesson import Lesson
from tablescribe.domain.wording import listed
from tablescribe.service.storage.database import Database, Statement

Role = Literal["owner", "scribe", "seat", "judge", "spectator"]
JUDGES: tuple[Role, ...] = ("owner", "judge")
OFFICIALS: tuple[Role, ...] = ("owner", "scribe", "judge")


class Link(Struct, frozen=True):
    """Who is calling. `id`, such as "judge.3fa9c1", is public: the record names its authors by it."""

    id: str
    role: Role
    seat: str = ""

    def require(self, *roles: Role) -> None:
        if self.role not in roles:
            raise Forbidden(
                "link.role", f"This needs a link for the {listed(roles, 'or')}, not the {self.role}."
            )

    def acts_for(self, record: Record) -> tuple[str, ...]:
        if self.role in ("owner", "scribe"):
            return record.setup.seats
        return (self.seat,) if self.role == "seat" else ()

    def require_may_enter(self, record: Record, action: Action) -> None:
        if action.seat == SCRIBE:
            # A seat's `check` could be used to guess at the others' secrets.
            self.require(*OFFICIALS, *(("seat",) if action.verb == "note" else ()))
        elif action.seat == CHANCE:
            self.require("owner", "scribe", "seat")
        elif action.seat in record.setup.seats and action.seat not in self.acts_for(record):
            raise Forbidden("link.seat", f"This link may not act for {action.seat}.")

    def viewpoints(self, record: Record) -> tuple[str, ...]:
        if record.closed or self.role in OFFICIALS:
            return (PUBLIC, *record.setup.seats, ALL)
        return (PUBLIC, self.seat) if self.role == "seat" else (PUBLIC,)

    def usual_viewpoint(self, record: Record) -> str:
        """What it sees without asking. For a judge or an owner, that is never a look to be recorded."""
        if record.closed or self.role == "scribe":
            return ALL
        return self.seat or PUBLIC

    def viewpoint(self, record: Record, name: str | None) -> Viewpoint:
        sight = Viewpoint.among(record.setup.seats, name or self.usual_viewpoint(record))
        if sight.name not in (allowed := self.viewpoints(record)):
            text = f"Until the record is closed, this link sees it only as {listed(allowed, 'or')}."
            raise Forbidden("link.viewpoint", text)
        return sight

    def is_new_look(self, record: Record, sight: Viewpoint) -> bool:
        """Whether taking this viewpoint has to be recorded: for a scribe once, else once a position."""
        if record.closed or record.origin or self.role not in OFFICIALS or sight.name == PUBLIC:
            return False
        last = max(record.looks.get(look_key(self.id, name), 0) for name in (sight.name, ALL))
        return not last if self.role == "scribe" else last != record.changed_at


ADMIN = Link("admin", "owner")
OPERATOR = Link("command-line", "owner")
ANYONE = Link("anyone", "spectator")


class Issued(NamedTuple):
    """A new link with its token, which is shown once and stored only as a hash."""

    link: Link
    token: str

    def url(self, site: str, record_id: UUID, page: str = "") -> str:
        """The token is in the fragment, which browsers send to no server and so to no log."""
        return f"{site}/records/{record_id}{page}#token={self.token}"

    def row(self, record_id: UUID) -> Statement:
        row = (record_id.hex, _hashed(self.token), self.link.id, self.link.role, self.link.seat)
        return Statement("INSERT INTO tablescribe_links VALUES (?, ?, ?, ?, ?, 0)", row)


def new_links(seats: Iterable[str]) -> list[Issued]:
    holders: list[tuple[Role, str]] = [("owner", ""), ("scribe", "")]
    holders += [("seat", seat) for seat in seats]
    holders += [("judge", ""), ("spectator", "")]
    return [
        Issued(Link(f"{seat or role}.{token_hex(3)}", role, seat), token_urlsafe(24))
        for role, seat in holders
    ]


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Links:
    def __init__(self, database: Database, admin_key: str) -> None:
        self._database = database
        self._admin_key = admin_key

    def is_admin(self, token: str | None) -> bool:
        return bool(
            token and self._admin_key and hmac.compare_digest(_hashed(token), _hashed(self._admin_key))
        )

    def holder(self, record: Record | Lesson, token: str | None) -> Link:
        what = "lesson" if isinstance(record, Lesson) else "record"
        if not token:
            if record.listed:
                return ANYONE
            raise Unauthorized("token.missing", f"This {what} is private. Open it with one of its links.")
        if self.is_admin(token):
            return ADMIN
        sql = (
            "SELECT id, role, seat FROM tablescribe_links WHERE record = ? AND token_hash = ? AND revoked = 0"
        )
        rows = self._database.query(sql, record.id.hex, _hashed(token))
        if not rows:
            raise Unauthorized(
                "token.invalid", f"This link does not open this {what}. It may have been revoked."
            )
        return Link(*rows[0])

    def issue(self, record: Record, holder: str | None = None) -> list[Issued]:
        """Fresh links for every role and seat, or only for the one named."""
        issued = new_links(record.setup.seats)
        if holder is not None:
            by_holder = {one.link.seat or one.link.role: one for one in issued}
            if holder not in by_holder:
                raise unknown_word("seat or role", holder, by_holder)
            issued = [by_holder[holder]]
        self._database.execute(*(one.row(record.id) for one in issued))
        return issued

    def live(self, record: Record) -> list[Link]:
        sql = "SELECT id, role, seat FROM tablescribe_links WHERE record = ? AND revoked = 0 ORDER BY id"
        return [Link(*row) for row in self._database.query(sql, record.id.hex)]

    def revoke(self, record: Record, link_id: str) -> None:
        if all(link.id != link_id for link in self.live(record)):
            raise NotFound("link.unknown", "This record has no such link.")
        sql = "UPDATE tablescribe_links SET revoked = 1 WHERE record = ? AND id = ?"
        self._database.execute(Statement(sql, (record.id.hex, link_id)))

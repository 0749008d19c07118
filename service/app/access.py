"""Access by unguessable links: who a token is, and what each role may do."""

import hmac
from collections.abc import Iterable
from secrets import token_hex, token_urlsafe
from typing import Literal, NamedTuple, cast
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.errors import Forbidden, NotFound, Unauthorized, unknown_word
from tablescribe.domain.events.competition import Competition
from tablescribe.domain.record.aggregate import Record, look_key
from tablescribe.domain.record.history import History
from tablescribe.domain.table.actions import CHANCE, SCRIBE, Action
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.domain.teaching.lesson import Lesson
from tablescribe.domain.wording import listed
from tablescribe.service.storage.grants import Grant
from tablescribe.service.storage.links import LinkStore, NewLink, hashed, link_rows
from tablescribe.service.storage.links import SignIn as SignIn

Role = Literal["owner", "scribe", "seat", "judge", "spectator"]
JUDGES: tuple[Role, ...] = ("owner", "judge")
OFFICIALS: tuple[Role, ...] = ("owner", "scribe", "judge")
PLAYERS: tuple[Role, ...] = ("owner", "scribe", "seat")
_CALLED = {Record: "record", Lesson: "lesson", Competition: "event"}


class Link(Struct, frozen=True):
    """Who is calling. `id`, such as "judge.3fa9c1", is public: the record names its authors by it."""

    id: str
    role: Role
    seat: str = ""

    @property
    def runs_the_server(self) -> bool:
        """True of the admin key and the command line, which are more than a record's owner."""
        return self in (ADMIN, OPERATOR)

    def require(self, *roles: Role) -> None:
        if self.role not in roles:
            raise Forbidden(
                "link.role", f"This needs a link for the {listed(roles, 'or')}, not the {self.role}."
            )

    def acts_for(self, record: Record) -> tuple[str, ...]:
        if self.role in ("owner", "scribe"):
            return record.setup.seats
        return (self.seat,) if self.role == "seat" else ()

    def require_acts_for(self, record: Record, seat: str) -> None:
        record.setup.require_seats(seat)
        if seat not in self.acts_for(record):
            raise Forbidden("link.seat", f"This link may not act for {seat}.")

    def require_may_enter(self, record: Record, action: Action) -> None:
        if action.seat == SCRIBE:
            # A seat's `check` could be used to guess at the others' secrets.
            self.require(*OFFICIALS, *(("seat",) if action.verb == "note" else ()))
        elif action.seat == CHANCE:
            self.require(*PLAYERS)
        elif action.seat in record.setup.seats:
            self.require_acts_for(record, action.seat)

    def reach(self, history: History) -> History:
        """As much of a record as this link may know of yet."""
        return history.for_spectators() if self.role == "spectator" else history

    def viewpoints(self, record: Record) -> tuple[str, ...]:
        if record.closed or self.role in OFFICIALS or (self.role == "seat" and record.is_played_out):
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
            text = f"While there are secrets to keep, this link sees it only as {listed(allowed, 'or')}."
            raise Forbidden("link.viewpoint", text)
        return sight

    def is_new_look(self, record: Record, sight: Viewpoint) -> bool:
        """Whether taking this viewpoint has to be recorded: for a scribe once, else once a position."""
        is_own = sight.name == self.seat and not (
            record.is_anothers(self.seat, self.id) and record.guards_seats
        )
        if record.closed or record.origin or sight.name == PUBLIC or is_own:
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

    @property
    def stored(self) -> NewLink:
        return self.token, self.link.id, self.link.role, self.link.seat


def is_sign_in(token: str | None) -> bool:
    """Such a token holds a device's secret, so it must never be shown."""
    return SignIn.of(token) is not None


def link_of(grant: Grant) -> Link:
    return Link(grant.link, cast("Role", grant.role), grant.seat)


def by_usefulness(links: Iterable[Link]) -> list[Link]:
    roles = ("seat", "scribe", "owner", "judge", "spectator")
    return sorted(links, key=lambda link: (roles.index(link.role), link.id))


def own_url(site: str, record_id: UUID, link: Link, token: str) -> str:
    """Where a link's holder would go with it on another device."""
    if is_sign_in(token):
        raise Forbidden("link.role", "This link is kept in My games. Sign the other device in from there.")
    if link in (ADMIN, ANYONE):
        raise Forbidden("link.role", "Only one of the record's own links can be made into a code.")
    return Issued(link, token).url(site, record_id, "/play" if link.role in ("scribe", "seat") else "")


def new_links(record: Record | Lesson, only: str | None = None) -> list[Issued]:
    """For every role and seat, or `only` for the one named."""
    holders: list[tuple[Role, str]] = [("owner", "")]
    if isinstance(record, Record):
        holders.append(("scribe", ""))
        holders += [("seat", seat) for seat in record.setup.seats if seat not in record.machines]
        holders.append(("judge", ""))
    holders.append(("spectator", ""))
    if only is not None and only not in (names := [seat or role for role, seat in holders]):
        raise unknown_word("seat or role", only, names)
    return [new_link(role, seat) for role, seat in holders if only in (None, seat or role)]


def new_link(role: Role, seat: str) -> Issued:
    return Issued(Link(f"{seat or role}.{token_hex(3)}", role, seat), token_urlsafe(24))


class Links:
    def __init__(self, store: LinkStore, admin_key: str) -> None:
        self.store = store
        self._admin_key = admin_key

    def is_admin(self, token: str | None) -> bool:
        return bool(token and self._admin_key and hmac.compare_digest(hashed(token), hashed(self._admin_key)))

    def require_admin(self, token: str | None, why: str = "This needs the server's admin key.") -> None:
        if not self.is_admin(token):
            raise Unauthorized("key.needed", why)

    def holder(self, record: Record | Lesson | Competition, token: str | None) -> Link:
        what = _CALLED[type(record)]
        if self.is_admin(token):
            return ADMIN
        if token and (row := self.store.find(record.id, token)):
            return Link(*row)
        # A member who holds no link to it, and has named none, is anyone.
        if token and not ((sign_in := SignIn.of(token)) and not sign_in.link):
            text = f"This link does not open this {what}. It may have been revoked."
            raise Unauthorized("token.invalid", text)
        if record.listed:
            return ANYONE
        raise Unauthorized("token.missing", f"This {what} is private. Open it with one of its links.")

    def issue(self, lesson: Lesson, revoke: bool = False) -> list[Issued]:
        """Fresh links to edit it and to learn from it. `revoke` stops all earlier ones."""
        issued = new_links(lesson)
        self.store.add(lesson.id, link_rows(lesson.id, (one.stored for one in issued)), revoke)
        return issued

    def live(self, record: Record) -> list[Link]:
        return [Link(*row) for row in self.store.live(record.id)]

    def revoke(self, record: Record, link_id: str) -> None:
        if all(link.id != link_id for link in self.live(record)):
            raise NotFound("link.unknown", "This record has no such link.")
        self.store.revoke(record.id, link_id)

"""Who holds which link. A grant is a row, as a link is, so the two commit with whatever they open.

Beside each is what waits for its holder there, which the notices' follower keeps up to date.
"""

from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple
from uuid import UUID

import msgspec

from tablescribe.domain.people.waiting import News, Wait
from tablescribe.service.storage.database import Database, Statement, places

Kind = Literal["record", "lesson", "event"]
_COLUMNS = "person, opened, kind, link, role, seat, news, invited, waits, unmailed"
_LIVE = """EXISTS (SELECT 1 FROM tablescribe_links
    WHERE record = opened AND id = link AND revoked = 0)"""
_ONE = "person = ? AND opened = ? AND link = ?"
_read_waits = msgspec.json.Decoder(tuple[Wait, ...]).decode


class Grant(NamedTuple):
    """`unmailed` is the second since which something has waited that no mail has told of, or 0."""

    person: UUID
    opened: UUID
    kind: Kind
    link: str
    role: str
    seat: str
    news: News
    invited: bool
    waits: tuple[Wait, ...]
    unmailed: int

    @property
    def key(self) -> tuple[str, str, str]:
        return self.person.hex, self.opened.hex, self.link


class Standing(NamedTuple):
    """How things stand for a grant. `active` is the second of the last change, and 0 hides it from lists."""

    waits: tuple[Wait, ...] = ()
    active: int = 0
    game: str = ""
    outcome: str = ""


class GrantStore:
    """Unless it says otherwise, it gives only grants whose links have not been revoked."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def exist(self) -> bool:
        return bool(self._database.query("SELECT 1 FROM tablescribe_grants LIMIT 1"))

    def to(self, opened: Collection[UUID], revoked_too: bool = False) -> list[Grant]:
        where = f"opened IN ({places(opened)})" + ("" if revoked_too else f" AND {_LIVE}")
        return self._grants(where, *(one.hex for one in opened)) if opened else []

    def officiating(self, records: Collection[UUID]) -> list[Grant]:
        """Those of the organisers and judges of the events at which these are played."""
        where = f"""role IN ('owner', 'judge') AND {_LIVE} AND opened IN
            (SELECT competition FROM tablescribe_competition_seats WHERE record IN ({places(records)}))"""
        return self._grants(where, *(one.hex for one in records)) if records else []

    def held(self, person_id: UUID, kind: Kind) -> list[Grant]:
        return self._grants(f"person = ? AND kind = ? AND {_LIVE}", person_id.hex, kind)

    def ever_held(self, person_id: UUID) -> list[Grant]:
        return self._grants("person = ?", person_id.hex)

    def waiting(self, person_id: UUID) -> list[Grant]:
        """The longest wait first."""
        return self._grants(
            f"person = ? AND waits <> '[]' AND {_LIVE} ORDER BY active, opened", person_id.hex
        )

    def records_of(self, person_id: UUID, start: int, limit: int) -> list[UUID]:
        """Games in play come first, and then the latest."""
        sql = f"""SELECT opened FROM tablescribe_grants
            WHERE person = ? AND kind = 'record' AND active > 0 AND {_LIVE} GROUP BY opened
            ORDER BY max(outcome) <> '', max(active) DESC, opened LIMIT ? OFFSET ?"""
        return [UUID(one) for (one,) in self._database.query(sql, person_id.hex, limit, start)]

    def outcomes(self, person_id: UUID) -> list[tuple[str, str, int]]:
        """How many games of each title the person has won, drawn and lost."""
        sql = f"""SELECT game, outcome, count(*) FROM tablescribe_grants
            WHERE person = ? AND outcome IN ('won', 'drawn', 'lost') AND {_LIVE} GROUP BY game, outcome"""
        return self._database.query(sql, person_id.hex)

    def unread(self, limit: int) -> list[Grant]:
        """Those that the follower has yet to look at, revoked or not."""
        return self._grants("turn = 0 LIMIT ?", limit)

    def holders_since(self, turn: int) -> set[UUID]:
        """Those for whom something has changed in a later turn of the follower."""
        sql = "SELECT person FROM tablescribe_grants WHERE turn > ?"
        return {UUID(one) for (one,) in self._database.query(sql, turn)}

    def owed_mail(self, waiting_since: int, mailed_before: int) -> list[UUID]:
        """Those who ask for mail, have something untold, and have no such mail in the outbox."""
        sql = """SELECT id FROM tablescribe_people WHERE wants_mail = 1 AND mail <> '' AND mailed <= ?
            AND EXISTS (SELECT 1 FROM tablescribe_grants WHERE person = id AND unmailed BETWEEN 1 AND ?)
            AND NOT EXISTS (SELECT 1 FROM tablescribe_outbox WHERE target = id AND kind = 'waiting')"""
        return [UUID(one) for (one,) in self._database.query(sql, mailed_before, waiting_since)]

    def _grants(self, where: str, *parameters: str | int) -> list[Grant]:
        rows = self._database.query(f"SELECT {_COLUMNS} FROM tablescribe_grants WHERE {where}", *parameters)
        return [
            Grant(
                UUID(person), UUID(opened), kind, link, role, seat, news, bool(asked), _read_waits(waits), at
            )
            for person, opened, kind, link, role, seat, news, asked, waits, at in rows
        ]


def grant_row(person_id: UUID, opened: UUID, kind: Kind, link: Sequence[str], news: News = "") -> Statement:
    """`link` is an id, a role and a seat. It takes the place of the person's last for that role and seat."""
    link_id, role, seat = link
    sql = """INSERT INTO tablescribe_grants VALUES (?, ?, ?, ?, ?, ?, ?, '[]', '', '', ?, 0, 0, 0)
        ON CONFLICT (person, opened, role, seat)
        DO UPDATE SET link = excluded.link, news = excluded.news, turn = 0"""
    invited = int(news == "invitation")
    return Statement(sql, (person_id.hex, opened.hex, role, seat, link_id, kind, news, invited))


def standing_row(grant: Grant, standing: Standing, turn: int, now: int) -> Statement:
    """It does nothing if the grant has changed since it was read, for it is then read again."""
    waits, active, game, outcome = standing
    unmailed = now if not set(waits) <= set(grant.waits) else None if waits else 0
    sql = f"""UPDATE tablescribe_grants SET waits = ?, active = ?, game = ?, outcome = ?, turn = ?,
        unmailed = coalesce(?, unmailed) WHERE {_ONE} AND news = ?"""
    values = (msgspec.json.encode(waits).decode(), active, game, outcome, turn, unmailed)
    return Statement(sql, (*values, *grant.key, grant.news))


def looking_at(grant: Grant) -> Statement:
    return Statement(f"UPDATE tablescribe_grants SET news = '', turn = 0 WHERE {_ONE}", grant.key)


def telling(event_id: UUID, entrant: int) -> Statement:
    """Has whoever holds that entrant's link told of a pairing that gives them no table."""
    sql = "UPDATE tablescribe_grants SET news = 'pairing', turn = 0 WHERE opened = ? AND seat = ?"
    return Statement(sql, (event_id.hex, str(entrant)))


def telling_host(record_id: UUID) -> Statement:
    sql = "UPDATE tablescribe_grants SET news = 'declined', turn = 0 WHERE opened = ? AND role = 'owner'"
    return Statement(sql, (record_id.hex,))


def told(person_id: UUID, as_of: int, mailed: bool) -> list[Statement]:
    """Whatever waited at that second needs no further mail."""
    grants = "UPDATE tablescribe_grants SET unmailed = 0 WHERE person = ? AND unmailed BETWEEN 1 AND ?"
    person = Statement("UPDATE tablescribe_people SET mailed = ? WHERE id = ?", (as_of, person_id.hex))
    return [Statement(grants, (person_id.hex, as_of)), *([person] if mailed else [])]

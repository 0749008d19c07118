"""One-time links, each of which signs one device in."""

from datetime import UTC, datetime
from secrets import token_urlsafe
from typing import NamedTuple
from uuid import UUID

from tablescribe.domain.people.person import PASS_LASTS, Way
from tablescribe.service.storage.people import Pass, pass_rows
from tablescribe.service.storage.store import Alongside


class OneTimeLink(NamedTuple):
    token: str
    expires: datetime

    def url(self, site: str) -> str:
        """Fetching it uses nothing up, as a mail scanner may: the page asks for a tap."""
        return f"{site}/join#token={self.token}"


def new_pass(person_id: UUID, way: Way) -> tuple[OneTimeLink, Alongside]:
    link = OneTimeLink(token_urlsafe(24), datetime.now(UTC).replace(microsecond=0) + PASS_LASTS[way])
    return link, pass_rows(link.token, Pass(person_id, way, int(link.expires.timestamp())))

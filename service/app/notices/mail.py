"""The three mails: what waits for a person, a code for a new address, and a link for a lost device."""

import re
import secrets
import time
from uuid import UUID

from tablescribe.domain.people.person import PASS_LASTS, Way
from tablescribe.service.app.background import OnProgress
from tablescribe.service.app.claims import People
from tablescribe.service.app.notices.delivery import Undelivered, deliver
from tablescribe.service.app.notices.smtp import send_mail
from tablescribe.service.app.notices.waiting import Notices
from tablescribe.service.app.passes import new_pass
from tablescribe.service.settings import MailServer
from tablescribe.service.storage.grants import told
from tablescribe.service.storage.outbox import OutboxStore, Parcel, posting
from tablescribe.service.storage.people import Pass, Person, pass_rows

WAITING, CODE = "waiting", "code"
RECOVERY: Way = "mail"
CODE_SECONDS = 24 * 3600
CODE_LETTERS = "ACDEFHJKMNPRTWXY3479"
"""None can be mistaken for another."""
MOST_NOTICES = 20


def code_token(person: Person, code: str) -> str:
    """A code confirms only the address that it was sent to. Its case and spacing do not matter."""
    return f"{person.id} {person.new_mail} {re.sub('[^A-Z0-9]', '', code.upper())}"


class Mailer:
    def __init__(
        self, server: MailServer, site: str, people: People, notices: Notices, outbox: OutboxStore
    ) -> None:
        self._server, self._site = server, site
        self._people, self._notices, self._outbox = people, notices, outbox

    def keep_up(self, on_progress: OnProgress = lambda position, head: None) -> None:
        """What is answered soon is never mailed, and one mail tells of all that has waited longer."""
        now, server = int(time.time()), self._server
        if owed := self._people.grants.owed_mail(now - server.wait_seconds, now - server.gap_seconds):
            self._people.store.write(*(posting(one.hex, WAITING) for one in owed))
        deliver(self._outbox, None, self._send, on_progress)

    def _send(self, parcel: Parcel) -> None:
        letters = {WAITING: self._send_waiting, CODE: self._send_code, RECOVERY: self._send_link}
        if person := self._people.store.find(UUID(parcel.target)):
            letters[parcel.kind](person, parcel)

    def _send_waiting(self, person: Person, parcel: Parcel) -> None:
        self._notices.catch_up()
        as_of = int(time.time())
        notices = self._notices.of(person.id) if person.mail and person.wants_mail else []
        if notices:
            first, *others = notices
            subject = f"{first.heading}: {first.about}"[:120] + (
                f", and {len(others)} more" if others else ""
            )
            parts = [f"{one.heading}: {one.about}\n{self._site}{one.page}" for one in notices[:MOST_NOTICES]]
            parts.append(f"All your games: {self._site}/me\nTo stop these mails: {self._site}/me/settings")
            try:
                self._post(person.mail, subject, [f"Hello {person.name},", *parts], parcel.id)
            except Undelivered as failure:
                # A mail that is refused for good counts as sent, or another would be made at once.
                if failure.is_final:
                    self._people.store.write(*told(person.id, as_of, mailed=True))
                raise
        self._people.store.write(*told(person.id, as_of, mailed=bool(notices)))

    def _send_code(self, person: Person, parcel: Parcel) -> None:
        """It goes to an address that may be a stranger's, so it carries nobody's own words."""
        if not person.new_mail:
            return
        code = "-".join("".join(secrets.choice(CODE_LETTERS) for _ in range(4)) for _ in range(2))
        parts = [
            f"To use this address at {self._site}, type this code on the page where you gave it:",
            code,
            "If you did not ask for it, do nothing. No more will be sent.",
        ]
        self._post(
            person.new_mail, f"Your Tablescribe code is {code}", parts, f"{parcel.id}.{parcel.attempts}"
        )
        stored = Pass(person.id, CODE, int(time.time()) + CODE_SECONDS)
        self._people.store.write(*pass_rows(code_token(person, code), stored))

    def _send_link(self, person: Person, parcel: Parcel) -> None:
        if not person.mail:
            return
        link, rows = new_pass(person.id, RECOVERY)
        parts = [
            f"Hello {person.name},",
            f"This link signs one device in, within {PASS_LASTS[RECOVERY].seconds // 60} minutes:",
            link.url(self._site),
            "Then sign any lost device out, under Settings. If you did not ask for it, do nothing.",
        ]
        # Each attempt has a link of its own, which must not be taken for a duplicate.
        self._post(person.mail, "Sign in to Tablescribe", parts, f"{parcel.id}.{parcel.attempts}")
        self._people.store.write(*rows)

    def _post(self, to: str, subject: str, paragraphs: list[str], mail_id: str) -> None:
        # Python would decode an encoded word in a subject, and so let a title bring in a line break.
        subject = " ".join(subject.replace("=?", "= ?").split())
        send_mail(self._server, to, subject, "\n\n".join(paragraphs) + "\n", mail_id)

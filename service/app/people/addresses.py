"""A person's mail address. It is used only once a code that was sent to it has been typed back."""

import re
import time

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.wording import quoted
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.notices.mail import CODE, CODE_SECONDS, RECOVERY, code_token
from tablescribe.service.storage.outbox import posting
from tablescribe.service.storage.people import Person, mail_row, voiding

SECONDS_BETWEEN_CODES = 60
_ATOM = r"[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+"
_ADDRESS = re.compile(rf"(?!.*=\?){_ATOM}(\.{_ATOM})*@[A-Za-z0-9-]+(\.[A-Za-z0-9-]+)*")


def give(app: Tablescribe, person: Person, typed: str) -> None:
    """An earlier address stays in use until this one is confirmed."""
    address, store = mail_address(app, typed), app.people.store
    last = store.unused_pass(person.id, CODE)
    if last and last.expires - CODE_SECONDS + SECONDS_BETWEEN_CODES > time.time():
        if address == person.new_mail:
            return
        raise Conflict("mail.too-soon", "A code was sent a moment ago. Wait a minute before asking again.")
    store.write(mail_row(person._replace(new_mail=address)), posting(person.id.hex, CODE))


def confirm(app: Tablescribe, person: Person, code: str) -> None:
    found = app.people.store.pass_with(code_token(person, code))
    if person.mail and not person.new_mail:
        return
    if found is None or found.expires < time.time():
        raise Malformed("mail.code", "That is not the latest code that was sent, or it has expired.")
    confirmed = person._replace(mail=person.new_mail, new_mail="")
    app.people.store.write(mail_row(confirmed), voiding(person.id, CODE), voiding(person.id, RECOVERY))


def forget(app: Tablescribe, person: Person) -> None:
    app.people.store.write(mail_row(Person(person.id, person.name)), voiding(person.id, RECOVERY))
    app.scrub()


def ask_for_notices(app: Tablescribe, person: Person, wanted: bool) -> None:
    app.people.store.write(mail_row(person._replace(wants_mail=wanted)))


def recover(app: Tablescribe, typed: str) -> None:
    """Anyone may ask, so it never says whose the address is, and sends no link while the last still works."""
    store = app.people.store
    for person in store.at_address(mail_address(app, typed)):
        last = store.unused_pass(person.id, RECOVERY)
        if not last or last.expires < time.time():
            store.write(posting(person.id.hex, RECOVERY))


def mail_address(app: Tablescribe, typed: str) -> str:
    if not app.settings.mail:
        raise Conflict("mail.off", "This server sends no mail. Its organiser can give you a sign-in link.")
    if not _ADDRESS.fullmatch(typed):
        text = f"{quoted(typed)} is not a mail address in plain letters, such as ada@example.org."
        raise Malformed("mail.address", text)
    return typed

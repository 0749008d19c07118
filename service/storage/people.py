"""People. Their sign-ins are events; their names, addresses and secrets are rows, which can be erased."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple, get_args
from uuid import UUID

from tablescribe.domain.people.names import claim_on
from tablescribe.domain.people.person import Account, PersonEvent, evolve
from tablescribe.service.storage.aggregates import Codec, Repository
from tablescribe.service.storage.database import Database, Statement, places
from tablescribe.service.storage.links import hashed

CODEC = Codec[PersonEvent]("person", get_args(PersonEvent))
_PEOPLE = "SELECT id, name, mail, new_mail, wants_mail FROM tablescribe_people"


class Person(NamedTuple):
    """`mail` is an address that they have shown to be theirs, and `new_mail` one that they have yet to."""

    id: UUID
    name: str
    mail: str = ""
    new_mail: str = ""
    wants_mail: bool = False


class Pass(NamedTuple):
    """A one-time link or code. `device` is the one that has used it."""

    person: UUID
    purpose: str
    expires: int
    device: str = ""


class PeopleStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self.accounts = Repository[Account, PersonEvent](database, CODEC, evolve)

    def find(self, person_id: UUID) -> Person | None:
        return next(iter(self._people("WHERE id = ?", person_id.hex)), None)

    def everyone(self) -> list[Person]:
        return self._people("ORDER BY claim")

    def claiming(self, names: Collection[str]) -> list[Person]:
        return self._people(f"WHERE claim IN ({places(names)})", *map(claim_on, names)) if names else []

    def at_address(self, address: str) -> list[Person]:
        """A household may share one."""
        return self._people("WHERE lower(mail) = lower(?)", address)

    def device_with(self, secret: str) -> tuple[UUID, str] | None:
        """Its person's id and its own."""
        sql = "SELECT person, id FROM tablescribe_devices WHERE secret_hash = ?"
        return next(((UUID(person), id) for person, id in self._database.query(sql, hashed(secret))), None)

    def devices(self, person_id: UUID) -> dict[str, tuple[str, str]]:
        """The label of each, and the last day that it was seen."""
        sql = "SELECT id, label, seen FROM tablescribe_devices WHERE person = ?"
        return {id: (label, seen) for id, label, seen in self._database.query(sql, person_id.hex)}

    def device_counts(self) -> dict[UUID, int]:
        sql = "SELECT person, count(DISTINCT id) FROM tablescribe_devices GROUP BY person"
        return {UUID(person): count for person, count in self._database.query(sql)}

    def note_seen(self, person_id: UUID, device: str, day: date) -> None:
        sql = "UPDATE tablescribe_devices SET seen = ? WHERE person = ? AND id = ?"
        self._database.execute(Statement(sql, (day.isoformat(), person_id.hex, device)))

    def pass_with(self, token: str) -> Pass | None:
        return self._pass("token_hash = ?", hashed(token))

    def unused_pass(self, person_id: UUID, purpose: str) -> Pass | None:
        return self._pass("person = ? AND purpose = ? AND device = ''", person_id.hex, purpose)

    def write(self, *rows: Statement) -> None:
        self._database.execute(*rows)

    def _people(self, clause: str, *parameters: str) -> list[Person]:
        rows = self._database.query(f"{_PEOPLE} {clause}", *parameters)
        return [Person(UUID(id), name, mail, new, bool(wants)) for id, name, mail, new, wants in rows]

    def _pass(self, where: str, *parameters: str) -> Pass | None:
        sql = f"SELECT person, purpose, expires, device FROM tablescribe_passes WHERE {where}"
        return next((Pass(UUID(one), *rest) for one, *rest in self._database.query(sql, *parameters)), None)


def person_row(person: Person) -> Statement:
    """It raises `IntegrityError` if the name is claimed, and so does `renaming`."""
    row = (person.id.hex, person.name, claim_on(person.name))
    return Statement("INSERT INTO tablescribe_people VALUES (?, ?, ?, '', '', 0, 0)", row)


def renaming(person_id: UUID, name: str) -> Statement:
    sql = "UPDATE tablescribe_people SET name = ?, claim = ? WHERE id = ?"
    return Statement(sql, (name, claim_on(name), person_id.hex))


def mail_row(person: Person) -> Statement:
    sql = "UPDATE tablescribe_people SET mail = ?, new_mail = ?, wants_mail = ? WHERE id = ?"
    return Statement(sql, (person.mail, person.new_mail, int(person.wants_mail), person.id.hex))


def device_row(person_id: UUID, device: str, secret: str, label: str, day: date) -> Statement:
    """A device whose sign-in was repeated has a row for each secret that it may have been given."""
    row = (hashed(secret), person_id.hex, device, label, day.isoformat())
    return Statement("INSERT INTO tablescribe_devices VALUES (?, ?, ?, ?, ?)", row)


def signing_out(person_id: UUID, devices: Collection[str]) -> list[Statement]:
    """A lost device may have made a link for another, so every link that is still unused goes too."""
    sql = "DELETE FROM tablescribe_devices WHERE person = ? AND id = ?"
    passes = "DELETE FROM tablescribe_passes WHERE person = ? AND purpose <> 'organiser' AND device = ''"
    used = "DELETE FROM tablescribe_passes WHERE person = ? AND device = ?"
    rows = [Statement(one, (person_id.hex, device)) for device in devices for one in (sql, used)]
    return [*rows, Statement(passes, (person_id.hex,))]


def pass_rows(token: str, new: Pass) -> list[Statement]:
    """It takes the place of the person's last one for that purpose."""
    row = (hashed(token), new.person.hex, new.purpose, new.expires)
    return [
        voiding(new.person, new.purpose),
        Statement("INSERT INTO tablescribe_passes VALUES (?, ?, ?, '', ?)", row),
    ]


def voiding(person_id: UUID, purpose: str) -> Statement:
    sql = "DELETE FROM tablescribe_passes WHERE person = ? AND purpose = ?"
    return Statement(sql, (person_id.hex, purpose))


def using_pass(person_id: UUID, token: str, device: str) -> list[Statement]:
    """Whoever invited them has seen the invitation, so it lapses once they are in by any link."""
    lapsing = "DELETE FROM tablescribe_passes WHERE person = ? AND purpose = 'invitation' AND device = ''"
    return [
        Statement("UPDATE tablescribe_passes SET device = ? WHERE token_hash = ?", (device, hashed(token))),
        Statement(lapsing, (person_id.hex,)),
    ]


def erasing(person_id: UUID) -> list[Statement]:
    columns = {
        "people": "id",
        "devices": "person",
        "passes": "person",
        "grants": "person",
        "outbox": "target",
    }
    return [
        Statement(f"DELETE FROM tablescribe_{table} WHERE {column} = ?", (person_id.hex,))
        for table, column in columns.items()
    ]

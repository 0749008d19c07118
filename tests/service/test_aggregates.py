from concurrent.futures import ThreadPoolExecutor
from uuid import UUID, uuid4

import pytest
from eventsourcing.persistence import IntegrityError, StoredEvent
from msgspec import Struct

from tablescribe.domain.errors import Conflict
from tablescribe.service.storage.aggregates import Codec, Repository, last_event
from tablescribe.service.storage.links import link_rows

CLUB = uuid4()


class Joined(Struct, tag="joined"):
    name: str


class Left(Struct, tag="left"):
    name: str


CODEC = Codec("club", [Joined, Left])


def members_after(members, event):
    others = [name for name in members or () if name != event.name]
    return [*others, event.name] if isinstance(event, Joined) else others


@pytest.fixture
def clubs(app):
    return Repository(app.database, CODEC, members_after)


def test_an_aggregate_is_its_events_folded_now_or_as_of_a_version(app, clubs):
    clubs.save(CLUB, 0, [Joined("Ada"), Joined("Bo")])
    clubs.save(CLUB, 2, [Left("Ada")])
    assert (clubs.load(CLUB), clubs.load(CLUB, 2)) == ((3, ["Bo"]), (2, ["Ada", "Bo"]))
    assert [row.topic for row in app.database.events.select_events(CLUB, gt=1)] == [
        "club.joined",
        "club.left",
    ]


def test_an_unknown_id_and_one_of_another_kind_have_no_state(api, clubs):
    assert clubs.load(uuid4()) == clubs.load(UUID(api.high_card().id)) == (0, None)


def test_a_stale_save_stores_neither_its_events_nor_its_rows(app, clubs):
    clubs.save(CLUB, 0, [Joined("Ada")])
    with pytest.raises(IntegrityError):
        clubs.save(CLUB, 0, [Joined("Bo"), Joined("Cy")], link_rows(CLUB, [("token", "id", "owner", "")]))
    assert clubs.load(CLUB) == (1, ["Ada"])
    assert app.database.query("SELECT * FROM tablescribe_links") == []


def test_racing_changes_each_decide_on_the_newest_state(clubs):
    def join_unless_full(name):
        clubs.change(CLUB, lambda members: [Joined(name)] if len(members or ()) < 5 else [])

    with ThreadPoolExecutor(8) as threads:
        list(threads.map(join_unless_full, "abcdefgh"))
    assert clubs.load(CLUB).version == 5


def test_an_aggregate_that_needs_only_its_last_event_reads_no_other(app, clubs):
    app.database.events.insert_events([StoredEvent(CLUB, 1, "club.joined", b"unreadable")])
    clubs.save(CLUB, 1, [Left("Ada")])
    assert Repository(app.database, CODEC, last_event).load(CLUB) == (2, Left("Ada"))


@pytest.mark.parametrize(("topic", "state"), [("club.joined", b"\x02?"), ("club.renamed", b"\x01{}")])
def test_a_newer_format_or_event_asks_for_an_upgrade(app, clubs, topic, state):
    app.database.events.insert_events([StoredEvent(CLUB, 1, topic, state)])
    with pytest.raises(Conflict, match="A newer Tablescribe stored this club"):
        clubs.load(CLUB)

"""A record's variations, and which of its links open them."""

from collections.abc import Iterator
from uuid import UUID

from tablescribe.domain.errors import Unauthorized
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.margins import IMPORT
from tablescribe.domain.table.viewpoint import ALL
from tablescribe.service.app.access import OFFICIALS, Link, Links
from tablescribe.service.storage.store import RecordStore
from tablescribe.service.storage.variations import is_filed_under, variations_of


def descendants_of(store: RecordStore, record_id: UUID) -> Iterator[Record]:
    """Spectators' too. Each comes after its own parent."""
    waiting = [record_id]
    for parent in waiting:
        for variation in variations_of(store, parent) + variations_of(store, parent, onlookers=True):
            waiting.append(variation.id)
            yield variation


def inherited_link(parent: Record, variation: Record, link: Link) -> Link | None:
    """What a parent's link is in a variation. Until the parent closes, a variation is its author's secret.

    Those that came in its file are nobody's. One that is withdrawn is shown to nobody else.
    """
    branching = variation.parent
    assert branching
    if link.id == branching.by or (link.role == "owner" and (parent.closed or parent.origin)):
        return Link(link.id, "owner")
    if branching.by == IMPORT and link.role == "owner":
        return Link(link.id, "owner")
    is_shown = (parent.closed or branching.by == IMPORT) and not variation.withdrawn
    return Link(link.id, "spectator") if is_shown else None


def fully_seen(store: RecordStore, record: Record, link: Link) -> list[tuple[Record, Link]]:
    """A record, then each descendant in which its link may see every secret, with what the link is there."""
    family = [(record, link)]
    for parent, held in family:
        for variation in variations_of(store, parent.id):
            heir = held if _keeps_all(parent, held) else inherited_link(parent, variation, held)
            if heir and ALL in heir.viewpoints(variation):
                family.append((variation, heir))
    return family


def _keeps_all(parent: Record, link: Link) -> bool:
    """True of the operator, of those in charge of a copy, and of a variation's owner for its branches."""
    is_own_variation = parent.parent is not None and link.role == "owner"
    return is_own_variation or link.runs_the_server or (bool(parent.origin) and link.role in OFFICIALS)


def holder_in_family(store: RecordStore, links: Links, record: Record, token: str | None) -> Link:
    """A record's own link, or else what a link of its parent is in it."""
    try:
        return links.holder(record, token)
    except Unauthorized:
        if record.parent and is_filed_under(store, record.parent.record, record.id):
            parent = store.record(record.parent.record)
            if link := inherited_link(parent, record, holder_in_family(store, links, parent, token)):
                return link
        raise

"""Branching variations from a record, and listing them, on a link's behalf."""

from collections.abc import Mapping
from typing import NamedTuple
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.record.history import History
from tablescribe.domain.table.setup import ChanceMode
from tablescribe.domain.table.viewpoint import ALL
from tablescribe.replays.lessons.excerpts import variation_of, variation_title
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.machine_seats import automate, require_no_back_door
from tablescribe.service.app.records import Created, added
from tablescribe.service.app.variations import inherited_link
from tablescribe.service.storage.variations import filing, variations_of


class Branching(NamedTuple):
    """What the `viewpoint` does not see after that `entry` becomes unknown."""

    entry: int
    viewpoint: str | None
    title: str
    chance: ChanceMode
    bots: Mapping[str, str] = {}


class ListedVariation(Struct):
    """It branches after the parent's `entry`, and has `moves` entries of its own.

    One that is `yours` is removed by withdrawing it.
    """

    id: UUID
    title: str
    entry: int
    viewpoint: str
    moves: int
    yours: bool = False


def branch(app: Tablescribe, history: History, link: Link, wanted: Branching, new_id: UUID) -> Created:
    sight = app.look(history, link, wanted.viewpoint)
    writing = variation_of(history, wanted.entry, sight, link.id, wanted.title, wanted.chance, new_id)
    if wanted.bots:
        require_no_back_door(app.store, writing.record)
        automate(writing, wanted.bots)
    return added(app, writing, [filing(writing.record, link.role == "spectator")])


def variations_open_to(app: Tablescribe, history: History, link: Link) -> list[ListedVariation]:
    listed = {
        variation_id: ListedVariation(variation_id, variation_title(lines), margin.entry, ALL, len(lines) - 1)
        for margin in history.margins
        for variation_id, lines in margin.variations_of(history.record.id)
    }
    for one in variations_of(app.store, history.record.id):
        if one.withdrawn:
            listed.pop(one.id, None)
        elif (parent := one.parent) and (heir := inherited_link(history.record, one, link)):
            title = History(one, app.store).texts.fill(one.captions.title)
            moves = max(one.length - parent.inherited, 0)
            listed[one.id] = ListedVariation(
                one.id, title, parent.entry, parent.viewpoint, moves, heir.role == "owner"
            )
    return list(listed.values())

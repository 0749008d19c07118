"""Every player and game that the records name."""

from itertools import islice

from msgspec import Struct
from sqlalchemy import select

from tablescribe.domain.people.merges import GAME
from tablescribe.domain.people.names import LookAlikes, search_words
from tablescribe.projections.catalogue import Page, first_page
from tablescribe.projections.engine.view import View


class ListedPlayer(Struct):
    """`alike` are the players whose names look like this one, and who may be the same person."""

    id: str
    name: str
    records: int
    alike: list[str]


class PlayerList(Struct):
    """Those with most records first."""

    players: list[ListedPlayer]
    next: str | None


def players(view: View, words: str, alike_only: bool, page: Page) -> PlayerList:
    """Each of the `words` must begin a word of the name."""
    records, wanted = view.totals("player", ""), search_words(words)
    names = view.player_names(records)
    index = LookAlikes(names.values())
    found = (
        ListedPlayer(who, names[who], records[who], index.of(names[who]))
        for who in sorted(names, key=lambda who: (-records[who], names[who].casefold()))
        if all(any(own.startswith(word) for own in search_words(names[who])) for word in wanted)
    )
    kept = islice((one for one in found if one.alike or not alike_only), page.number, None)
    shown, has_more = first_page(kept, page)
    return PlayerList(shown, str(page.number + page.limit) if has_more else None)


def all_names(view: View) -> list[str]:
    """Those that were merged into another too."""
    aliases = view.connection.scalars(select(view.tables.aliases.c.alias))
    names = view.player_names(view.totals("player", "")) | view.labels("player", aliases)
    return list(names.values())


def all_titles(view: View) -> list[str]:
    aliases = view.connection.scalars(select(view.tables.aliases.c.alias))
    merged = (alias.removeprefix(GAME) for alias in aliases if alias.startswith(GAME))
    return list(view.labels("game", [*view.totals("game", ""), *merged]).values())

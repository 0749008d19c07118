"""What a new score sheet starts from: how each game was scored when it was last played."""

from msgspec import Struct

from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.engine.view import Ranks, View

GAMES_KEPT = 100


class SheetPlayer(Struct):
    name: str
    team: int | None


class KeptSheet(Struct):
    game: str
    scoring: str
    cooperative: bool
    categories: list[str]
    players: list[SheetPlayer]


class KeptSheets(Struct):
    """The game that was played last comes first."""

    sheets: list[KeptSheet]


def kept(view: View) -> KeptSheets:
    games = list(view.totals("game", "", GAMES_KEPT))
    titles = view.labels("game", games)
    found = (next(view.find([("game", key), ("status", "finished")], Ranks(), 1), None) for key in games)
    latest = sorted(filter(None, found), key=lambda digest: digest.listing.rank, reverse=True)
    return KeptSheets(
        [_sheet(one, titles.get(one.listing.game_key, one.listing.game_title)) for one in latest]
    )


def _sheet(digest: Digest, title: str) -> KeptSheet:
    sides = digest.sides
    categories = dict.fromkeys(name for own in digest.categories.values() for name in own)
    players = [
        SheetPlayer(person.player, None if sides.cooperative else seat.team)
        for seat, person in digest.listing.people()
    ]
    scoring = sides.scoring or ("low" if digest.low_wins else "high")
    return KeptSheet(title, scoring, sides.cooperative, list(categories), players)

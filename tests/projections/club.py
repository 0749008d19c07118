"""A club whose games are recorded in free form, and ways to look at its statistics."""

from urllib.parse import urlencode
from uuid import UUID

from sqlalchemy import select

from tablescribe.domain.judging.hearing import Hearing, Terms
from tablescribe.domain.judging.revising import Reviser
from tablescribe.projections.engine.packing import read_digest
from tablescribe.projections.engine.ratings import read_placings
from tablescribe.replays.notation.reader import read_lines
from tests.callers import ok

SEATS = ("north", "east", "south", "west")


class Club:
    def __init__(self, api, app=None):
        self.api, self.app = api, app

    def game(self, *players, lines="", name="Catan", listed=True, **captions):
        seats = [{"id": seat, "player": player} for seat, player in zip(SEATS, players, strict=False)]
        settings = {"options": {"name": name}, "referee": "flag", "chance": "table", "listed": listed}
        record = self.api.create(game="freeform", seats=seats, **settings, **captions)
        if lines:
            record.enter(lines)
        return record

    def win(self, winner, *losers, **more):
        return self.game(winner, *losers, lines="north result north", **more)

    def call(self, path, token=None, **query):
        return self.api.call("get", f"{path}?{urlencode(query)}", token)

    def get(self, path, token=None, **query):
        return ok(self.call(path, token, **query))

    def pages(self, path, key, **query):
        page = self.get(path, **query)
        yield page[key]
        while page["next"]:
            page = self.get(path, **query, after=page["next"])
            yield page[key]

    def titles(self, token=None, **query):
        return [record["title"] for record in self.get("/records", token, **query)["records"]]

    def ranking(self, token=None, **query):
        (board,) = self.get("/leaderboards", token, **(query or {"game": "catan"}))["leaderboards"]
        return [(one["player"], one["plays"], one["wins"], one["rating"]) for one in board["players"]]

    def revise(self, record, change):
        """Calls `change(reviser)` in a write."""

        def write(writing):
            change(Reviser(writing, self.app.store, self.app.referee(writing.record)))

        self.app.write(UUID(record.id), write)

    def dispute(self, record, entry, *remedies, rule="", seat="east", reason="As I saw it."):
        """Disputes an entry; and given remedies, rules on it."""

        def hear(reviser):
            def read(text):
                return [line.action for line in read_lines(text, reviser.referee.grammar, {})]

            hearing = Hearing(reviser, "judge.000000", read)
            number = hearing.open(entry, seat, "Not so.", rule)
            if remedies:
                hearing.rule(number, Terms(reason, rule, remedies))

        self.revise(record, hear)


def every_row(app):
    """All that the projections hold, once they have caught up."""

    def dump(view):
        tables = view.tables.metadata.sorted_tables
        rows = {table.name.split("_", 2)[2]: sorted(map(tuple, view.rows(select(table)))) for table in tables}
        rows["records"] = [read_digest(digest) for _, _, digest in rows["records"]]
        rows["results"] += [one.player for *_, stored in rows["results"] for one in read_placings(stored)]
        return rows

    return app.statistics.read(dump, "all", ratings=True)

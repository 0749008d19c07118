"""An event, driven through the API as its people would."""

from tests.callers import ADMIN_KEY, OpenRecord, ok

NAMES = ("Ada", "Bea", "Cy", "Dov", "Eli", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lou", "Max")


class OpenEvent:
    """`by` is `organiser`, `judge`, `spectator`, a player's name, or None for no link."""

    def __init__(self, api, created):
        self.api, self.id, self.tokens = api, created["id"], {}
        self._keep(created)
        self.issue(holder="players")

    @classmethod
    def resumed(cls, api, id, tokens):
        """With links that were issued before."""
        event = cls.__new__(cls)
        event.api, event.id, event.tokens = api, id, tokens
        return event

    def issue(self, **body):
        self._keep(ok(self.call("post", "/links", json=body), 201))

    def call(self, method, path="", by="organiser", **more):
        return self.api.call(method, f"/events/{self.id}{path}", by and self.tokens[by], **more)

    def get(self, path="", by="organiser"):
        return ok(self.call("get", path, by))

    def number(self, name):
        return next(one["number"] for one in self.get()["entrants"] if one["name"] == name)

    def pair(self):
        return ok(self.call("post", "/rounds"), 201)

    def seating(self):
        return [[one["name"] for one in table["players"]] for table in self.get()["pairings"]["tables"]]

    def result(self, table, *places, by="organiser", round=None, absent=(), **body):
        """Each place is a name, or several with `+` between."""
        body["places"] = [list(map(self.number, place.split("+"))) for place in places]
        body["absent"] = list(map(self.number, absent))
        path = f"/rounds/{round or self.get()['round']}/tables/{table}/result"
        return self.call("put", path, by, json=body)

    def play_round(self):
        """The best seed wins at every table."""
        paired = self.pair()
        for table in paired["tables"]:
            players = sorted(table["players"], key=lambda one: one["number"])
            ok(self.result(table["table"], *(one["name"] for one in players)))
        return paired

    def points(self, by="organiser"):
        return {one["name"]: one["points"] for one in self.get("/standings", by)["standings"]}

    def record(self, table, round=None):
        """With the event's links as its own."""
        tables = self.get(f"/rounds/{round or self.get()['round']}")["tables"]
        found = next(one for one in tables if one["table"] == table)
        record = OpenRecord(self.api, {"id": found["record"], "links": []})
        record.tokens = self.tokens | {"owner": self.tokens["organiser"]}
        return record

    def page(self, by="organiser", path=""):
        return f"/events/{self.id}{path}#token={self.tokens[by]}"

    def _keep(self, answer):
        self.tokens |= {link["holder"]: link["token"] for link in answer["links"]}


def new_event(api, players=4, **body):
    body = {"name": "Club night", "game": "freeform", "players": list(NAMES[:players])} | body
    return OpenEvent(api, ok(api.call("post", "/events", ADMIN_KEY, json=body), 201))

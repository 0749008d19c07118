"""Members as their browsers call the API: with a cookie, and `Bearer me`."""

from tests.callers import ADMIN_KEY, Api, OpenRecord, ok


class Device(Api):
    """A browser that was given the cookie in `response`. Its client must keep no cookies of its own."""

    def __init__(self, api, response):
        super().__init__(api.client)
        self.api, answer = api, ok(response)
        self.id, self.name = (answer.get("person", answer)[key] for key in ("id", "name"))
        self.cookie = response.headers["Set-Cookie"].partition(";")[0]

    def call(self, method, path, token="me", headers=None, **body):
        return super().call(method, path, token, {"Cookie": self.cookie, **(headers or {})}, **body)

    def get(self, path):
        return ok(self.call("get", path))

    def start(self, *players, game="high-card", seats=("north", "east"), **body):
        seats = [{"id": seat, "player": name} for seat, name in zip(seats, players, strict=True)]
        created = ok(self.call("post", "/records", json={"game": game, "seats": seats, **body}), 201)
        return OpenRecord(self.api, created)

    def other_device(self):
        return sign_in(self.api, ok(self.call("post", "/me/sign-in-links"), 201)["url"])

    @property
    def device_id(self):
        return next(one["id"] for one in self.get("/me")["devices"] if one["is_this"])

    @property
    def waiting(self):
        return [one["kind"] for one in self.get("/me/waiting")["waiting"]]


def token_in(url):
    return url.partition("#token=")[2]


def invitation(api, name):
    return ok(api.call("post", "/people", ADMIN_KEY, json={"name": name}), 201)["url"]


def sign_in(api, url):
    return Device(api, api.call("post", "/sign-in", token_in(url), json={"device": "A phone"}))


def join(api, name):
    return sign_in(api, invitation(api, name))

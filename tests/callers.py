"""Calling the API as a program would: through Flask's test client, or over HTTP."""

import json

ADMIN_KEY = "test-admin-key"


class Api:
    """Wraps a client whose responses have `status_code` and `text`."""

    def __init__(self, client):
        self.client = client

    def call(self, method, path, token=None, headers=None, **body):
        headers = {**({"Authorization": f"Bearer {token}"} if token else {}), **(headers or {})}
        return getattr(self.client, method)(f"/api/v1{path}", headers=headers, **body)

    def create(self, **body):
        return OpenRecord(self, ok(self.call("post", "/records", ADMIN_KEY, json=body), 201))

    def high_card(self, **body):
        return self.create(game="high-card", seats=[{"id": "north"}, {"id": "east"}], **body)


class OpenRecord:
    """One record with all its links. `by` is a role, a seat, or None for no link."""

    def __init__(self, api, created):
        self.api, self.created, self.id = api, created, created["id"]
        self.tokens = {link["seat"] or link["role"]: link["token"] for link in created["links"]}

    def call(self, method, path, by, **more):
        return self.api.call(method, f"/records/{self.id}{path}", by and self.tokens[by], **more)

    def get(self, path="", by="owner"):
        return ok(self.call("get", path, by))

    def post(self, path, by, headers=None, **body):
        return self.call("post", path, by, headers=headers, json=body)

    def enter(self, text, by="scribe"):
        return ok(self.post("/entries", by, text=text), 201)

    def export(self, by="scribe", query=""):
        response = self.call("get", f"/export{query}", by)
        assert response.status_code == 200, response.text
        return response.text

    def page(self, by="owner"):
        return f"/records/{self.id}#token={self.tokens[by]}"

    @property
    def version(self):
        return self.get()["version"]


def ok(response, status=200):
    assert response.status_code == status, response.text
    return json.loads(response.text)


def problem(response):
    """The status and code of an error."""
    assert response.headers["Content-Type"] == "application/problem+json", response.text
    return response.status_code, json.loads(response.text)["code"]

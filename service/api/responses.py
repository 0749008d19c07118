"""Responses are msgspec Structs: one definition gives both the JSON and its OpenAPI schema."""

import gzip
import json
from collections.abc import Callable
from functools import wraps
from http import HTTPStatus
from typing import Any, ParamSpec, cast

import msgspec
from flask import Response, request
from flask_smorest import Api, Blueprint
from marshmallow import Schema
from msgspec import Struct

from tablescribe.service.api import repeats
from tablescribe.service.api.bodies import BoundedParser
from tablescribe.service.api.problems import Problem
from tablescribe.service.live import streams

P = ParamSpec("P")
GZIP_FROM_BYTES = 16_000
_REFERENCE = "#/components/schemas/{name}"
_described: dict[type[Struct], None] = {Problem: None}
_encode = msgspec.json.Encoder().encode


class Routes(Blueprint):  # type: ignore[misc]
    """A flask-smorest blueprint whose routes answer with Structs."""

    ARGUMENTS_PARSER = BoundedParser()

    def arguments(self, schema: type[Schema], **options: object) -> Any:
        """Builds the schema once. Given its class, webargs would build it again for every request."""
        built, parse = schema(), super().arguments

        def decorate(view: Any) -> Any:
            parsing = parse(built, **options)(view)
            if options.get("location") == "query":
                parsing.query_names = {field.data_key or name for name, field in built.fields.items()}
            return parsing

        return decorate

    def answers(
        self, kind: type[Struct], status: int = 200, also: str = ""
    ) -> Callable[[Callable[P, Struct | Response]], Callable[P, Response]]:
        """The view may instead make its own response, of the type `also`."""
        _described[kind] = None
        content: dict[str, object] = {"application/json": {"schema": _schema_of(kind)}} | (
            {also: {"schema": {}}} if also else {}
        )

        def decorate(view: Callable[P, Struct | Response]) -> Callable[P, Response]:
            @wraps(view)
            def respond(*args: P.args, **kwargs: P.kwargs) -> Response:
                answer = view(*args, **kwargs)
                if isinstance(answer, Response):
                    return answer
                return compressed(_encode(answer), "application/json", status)

            return self._documented(respond, status, content)

        return decorate

    def answers_with(self, *mimetypes: str) -> Callable[[Callable[P, Response]], Callable[P, Response]]:
        """For a route that makes its own response, such as a download."""
        return lambda view: self._documented(view, 200, {mimetype: {"schema": {}} for mimetype in mimetypes})

    def _documented(self, view: Callable[P, Response], status: int, content: object) -> Callable[P, Response]:
        failure = {
            "description": "An error",
            "content": {"application/problem+json": {"schema": _schema_of(Problem)}},
        }
        responses = {
            str(status): {"description": HTTPStatus(status).phrase, "content": content},
            "default": failure,
        }
        return cast("Callable[P, Response]", self.doc(responses=responses, operationId=view.__name__)(view))


def compressed(body: bytes, mimetype: str, status: int = 200) -> Response:
    if len(body) < GZIP_FROM_BYTES or not request.accept_encodings["gzip"]:
        return Response(body, status, mimetype=mimetype)
    headers = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(gzip.compress(body, compresslevel=3, mtime=0), status, headers, mimetype)


def event_stream(following: object, first: bytes = b"") -> Response:
    """Under the ASGI front the stream stays open from here; under plain WSGI the browser reconnects."""
    request.environ[streams.READING] = following
    headers = {"X-Accel-Buffering": "no"}
    return Response(iter([streams.OPENING + first]), mimetype="text/event-stream", headers=headers)


def download(body: bytes, mimetype: str, filename: str) -> Response:
    response = compressed(body, mimetype)
    response.headers["Content-Disposition"] = f'attachment; filename="{filename}"'
    return response


def request_schema_name(schema: Schema | type[Schema]) -> str:
    """Keeps what is sent ("SeatInput") apart from what is answered ("Seat")."""
    kind = schema if isinstance(schema, type) else type(schema)
    return f"{kind.__name__.removesuffix('Schema')}Input"


def describe(api: Api) -> None:
    """Adds the schemas of every Struct that a route answers with, and how callers identify themselves."""
    for name, schema in msgspec.json.schema_components(list(_described), ref_template=_REFERENCE)[1].items():
        api.spec.components.schema(name, json.loads(json.dumps(schema), object_hook=_without_false_items))
    api.spec.components.security_scheme("link", {"type": "http", "scheme": "bearer"})
    api.spec.options["security"] = [{"link": []}, {}]
    for address, path in api.spec.to_dict()["paths"].items():
        for method, operation in path.items():
            if isinstance(operation, dict):
                # flask-smorest adds its own shape of error, which this API never sends.
                operation.get("responses", {}).pop("422", None)
                if repeats.is_write(method, address):
                    operation.setdefault("parameters", []).append(repeats.PARAMETER)


def _without_false_items(schema: dict[str, Any]) -> dict[str, Any]:
    """apispec takes a tuple's `"items": false` for a schema's name. Its `maxItems` says the same."""
    return {key: value for key, value in schema.items() if (key, value) != ("items", False)}


def _schema_of(kind: type[Struct]) -> dict[str, Any]:
    return {"$ref": _REFERENCE.format(name=kind.__name__)}

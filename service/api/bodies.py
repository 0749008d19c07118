"""Reading a JSON request."""

from flask import Request
from marshmallow import Schema
from webargs.flaskparser import FlaskParser

from tablescribe.domain.errors import Malformed, TooLarge

MAX_VALUES = 100_000


class BoundedParser(FlaskParser):
    """marshmallow visits every value of a list before it looks at the list's length, so we count first."""

    def load_json(self, req: Request, schema: Schema) -> object:
        try:
            body = super().load_json(req, schema)
        except ValueError:
            raise Malformed("request.invalid", "The body holds a number of thousands of digits.") from None
        values = [body]
        for value in values:
            if isinstance(value, dict | list):
                values.extend(value.values() if isinstance(value, dict) else value)
            if len(values) > MAX_VALUES:
                raise TooLarge("request.too-many-values", f"A request holds at most {MAX_VALUES:,} values.")
        return body

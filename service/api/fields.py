"""Request fields that several routes share."""

from typing import Any

from marshmallow import Schema, ValidationError, fields, post_load, validate

from tablescribe.domain.errors import Malformed
from tablescribe.domain.record.delay import MOST_ENTRIES, MOST_MINUTES, Delay
from tablescribe.domain.table.actions import Action
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, MAX_LINE_CHARACTERS, plain_text
from tablescribe.service.app.entering import MAX_WORDS

MAX_NAME_CHARACTERS = 200
MAX_STATEMENT_CHARACTERS = 1_000
MAX_LINES_CHARACTERS = 20_000
MAX_PAGE = 1_000
LARGEST_NUMBER = 2**31 - 1
_HOW_MANY = "must be from {min} to {max} in number."


def _at_most(characters: int) -> validate.Length:
    """A message that starts in lower case is completed with what people call the field (see `problems`)."""
    return validate.Length(max=characters, error="may have at most {max:,} characters.")


class Words(fields.String):
    """One line of a person's own words."""

    def __init__(self, longest: int = MAX_NAME_CHARACTERS, **kwargs: Any) -> None:
        super().__init__(validate=_at_most(longest), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        try:
            return plain_text(super()._deserialize(value, attr, data, **kwargs))
        except Malformed as error:
            raise ValidationError(error.text) from None


class Word(Words):
    """An id of the notation, in any letter case."""

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> str:
        return super()._deserialize(value, attr, data, **kwargs).lower()


class Several(fields.List[Any]):
    """A list of objects. One that is too long is refused before they are looked at."""

    def __init__(
        self, schema: type[Schema], least: int, most: int, error: str = _HOW_MANY, **kwargs: Any
    ) -> None:
        super().__init__(fields.Nested(schema), validate=validate.Length(least, most, error=error), **kwargs)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> list[Any]:
        if isinstance(value, list):
            self._validate(value)
        return super()._deserialize(value, attr, data, **kwargs)


def own_words(**kwargs: Any) -> Words:
    return Words(MAX_STATEMENT_CHARACTERS, **kwargs)


def few_lines(**kwargs: Any) -> fields.String:
    return fields.String(validate=_at_most(MAX_LINES_CHARACTERS), **kwargs)


def notation(**kwargs: Any) -> fields.String:
    return fields.String(validate=_at_most(MAX_FILE_BYTES), **kwargs)


def whole_number(least: int = 0, most: int = LARGEST_NUMBER, **kwargs: Any) -> fields.Integer:
    wanted = f"must be a whole number from {least:,} to {most:,}."
    within = validate.Range(least, most, error=wanted)
    return fields.Integer(validate=within, error_messages={"invalid": wanted}, **kwargs)


def bots() -> fields.Dict:
    about = "The seats that the machine plays, each with its level: `random`, `easy` or `strong`."
    return fields.Dict(
        keys=Word(), values=Word(), validate=validate.Length(max=50), metadata={"description": about}
    )


class DelaySchema(Schema):
    entries = whole_number(0, MOST_ENTRIES)
    minutes = whole_number(0, MOST_MINUTES)

    @post_load
    def _delay(self, data: dict[str, int], **_: object) -> Delay:
        return Delay(**data)


class ActionSchema(Schema):
    seat = Word(
        required=True, metadata={"description": "A seat, `chance`, or `scribe` for check, set and note."}
    )
    verb = Word(required=True)
    args = fields.List(Words(), validate=validate.Length(max=MAX_WORDS))
    outcome = fields.List(Word(), validate=validate.Length(max=MAX_WORDS))
    text = Words(MAX_LINE_CHARACTERS - 2 * MAX_NAME_CHARACTERS)

    @post_load
    def _action(self, data: dict[str, Any], **_: object) -> Action:
        words = {name: tuple(data.get(name, ())) for name in ("args", "outcome")}
        return Action(data["seat"], data["verb"], words["args"], words["outcome"], data.get("text", ""))


class GuardedSchema(Schema):
    version = whole_number(
        1, load_default=None, metadata={"description": "The preview's. Refused if play has moved on since."}
    )
    strike = fields.Boolean(
        load_default=False, metadata={"description": "Strike the later entries that stop making sense."}
    )


class TokenQuery(Schema):
    token = fields.String(metadata={"description": "The link's token, where a header cannot be set."})


class ViewQuery(TokenQuery):
    viewpoint = Word(data_key="as", load_default=None, metadata={"description": "A seat, `public` or `all`."})


class VersionedViewQuery(ViewQuery):
    version = whole_number(
        1, load_default=None, metadata={"description": "Read the record as of this version."}
    )

"""Editions: a game's printed values as TOML, which the owner of a box can correct.

In a shipped file every value stands on one line, under a `[table]` heading, and its comment begins
with "sourced" or "default". That comment is the one place that says which values are ours.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec import inspect as types

from tablescribe.domain.errors import Malformed, TooLarge, unknown_word
from tablescribe.domain.saved_toml import read_toml
from tablescribe.domain.wording import listed

MAX_EDITION_CHARACTERS = 200_000
MAX_EDITION_DEPTH = 8
Values = dict[str, Any]

_HEADING = re.compile(r"\[([\w.-]+)\]")
_MARKED_VALUE = re.compile(r"([\w.-]+)\s*=.*#\s*(sourced|default)\b")
_NOT_A_CHOICE = "Invalid enum value "


def bad_edition(key: str, reason: str) -> Malformed:
    return Malformed("edition.invalid", f"Edition key `{key}`: {reason}")


def require_size(characters: int) -> None:
    if characters > MAX_EDITION_CHARACTERS:
        raise TooLarge(
            "edition.too-large", f"An edition holds at most {MAX_EDITION_CHARACTERS:,} characters."
        )


def read_edition(text: str) -> Values:
    require_size(len(text))
    try:
        return read_toml(text)
    except ValueError as error:
        raise Malformed("edition.unreadable", f"The edition is not valid TOML: {error}.") from None
    except RecursionError:
        raise TooLarge("edition.too-deep", "The edition is nested too deeply.") from None


def marks_in(text: str) -> dict[str, str]:
    """ "sourced" or "default" for each dotted key of a shipped file."""
    marks, prefix = {}, ""
    for line in text.splitlines():
        if heading := _HEADING.match(line):
            prefix = f"{heading[1]}."
        elif value := _MARKED_VALUE.match(line):
            marks[prefix + value[1]] = value[2]
    return marks


def merged(shipped: Values, changes: Mapping[str, Any], path: tuple[str, ...] = ()) -> Values:
    """The shipped values with a user's on top. Tables merge, so a user's file may be partial."""
    if len(path) > MAX_EDITION_DEPTH:
        raise bad_edition(".".join(path), "it is nested too deeply.")
    values = dict(shipped)
    for key, value in changes.items():
        if isinstance(value, dict):
            base = values.get(key)
            values[key] = merged(base if isinstance(base, dict) else {}, value, (*path, key))
        else:
            values[key] = _cased_like(values.get(key), value)
    return values


def _cased_like(ours: object, theirs: object) -> object:
    """ "Kent" where we have "york", and "b3" where we have "B2"."""
    if isinstance(ours, str) and isinstance(theirs, str):
        return theirs.lower() if ours.islower() else theirs.upper() if ours.isupper() else theirs
    if isinstance(ours, list) and isinstance(theirs, list) and ours and isinstance(ours[0], str):
        return [_cased_like(ours[0], one) for one in theirs]
    return theirs


def flattened(values: Values, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in values.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def differences(values: Values, shipped: Values) -> Values:
    """The dotted keys at which an edition departs from the shipped one, with its values."""
    ours = dict(flattened(shipped))
    return {key: value for key, value in flattened(values) if key not in ours or ours[key] != value}


def _with_value(values: Values, key: str, value: object) -> Values:
    """The values with one dotted key changed."""
    change = value
    for part in reversed(key.split(".")[1:]):
        change = {part: change}
    return merged(values, {key.split(".")[0]: change})


def first_invalid(values: Values, shipped: Values, box_type: type, complaint: str) -> Malformed:
    """Turns the type checker's complaint about an edition into an error that names a key."""
    # The checker's own path hides the keys of maps, so each change is tried alone.
    changes = differences(values, shipped)
    for key, value in changes.items():
        try:
            msgspec.convert(_with_value(shipped, key, value), box_type)
        except msgspec.ValidationError as error:
            return _explained(key, shipped, box_type, str(error))
    return _explained(next(iter(changes), "?"), shipped, box_type, complaint)


def _explained(key: str, shipped: Values, box_type: type, complaint: str) -> Malformed:
    reason, ours = complaint.partition(" - at `")[0], dict(flattened(shipped))
    if key not in ours and ("unknown field" in reason or "missing required" in reason):
        return bad_edition(key, unknown_word("key", key, ours).text)
    if reason.startswith(_NOT_A_CHOICE) and (choices := _choices(types.type_info(box_type), key.split("."))):
        known = listed((f'"{choice}"' for choice in choices), "or")
        reason = f"{reason.removeprefix(_NOT_A_CHOICE)} is not a choice here. Use {known}"
    return bad_edition(key, f"{reason}.")


def _choices(kind: types.Type, path: Sequence[str]) -> Sequence[object]:
    """The only words allowed at the end of a path of keys, or in place of the first key that is wrong."""
    match kind:
        case types.LiteralType():
            return kind.values
        case types.UnionType():
            return [choice for one in kind.types for choice in _choices(one, path)]
        case types.CollectionType():
            return _choices(kind.item_type, path)
        case types.DictType() if path:
            keys = _choices(kind.key_type, ())
            return keys if keys and path[0] not in keys else _choices(kind.value_type, path[1:])
        case types.StructType() if path:
            fields = {field.encode_name: field.type for field in kind.fields}
            return _choices(fields[path[0]], path[1:]) if path[0] in fields else ()
    return ()

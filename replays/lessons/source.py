"""A lesson as a TOML file, which docs/teacher.md describes."""

import re
from collections.abc import Iterator, Mapping

import msgspec
import tomli_w
from msgspec.structs import replace

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.saved_toml import read_toml
from tablescribe.domain.teaching.lesson import Script
from tablescribe.replays.notation.spelling import plain_text

FORMAT = "tablescribe-lesson"
VERSION = 1
MAX_LESSON_CHARACTERS = 1_000_000
_FORMAT_LINE = re.compile(rf"^[^\w#]{{0,40}}format\W{{1,40}}{FORMAT}".encode(), re.MULTILINE)
_NUMBERED_PART = re.compile(r"\.(chapter|step)s\[(\d+)\]")


def is_lesson(data: bytes) -> bool:
    """Whether a file in any encoding says that it is a lesson."""
    return bool(_FORMAT_LINE.search(data.translate(None, b"\0\xef\xbb\xbf\xfe\xff")))


def read_lesson(text: str) -> Script:
    _require_small(len(text) // 2)
    try:
        values = read_toml(text)
    except (ValueError, RecursionError) as error:
        raise Malformed("lesson.unreadable", f"The lesson is not valid TOML: {error!s:.200}.") from None
    form, version = values.pop("format", None), values.pop("version", None)
    if form == FORMAT and isinstance(version, int) and version > VERSION:
        raise Malformed("lesson.newer", "A newer Tablescribe wrote this lesson. Upgrade to read it.")
    if (form, version) != (FORMAT, VERSION):
        raise Malformed("lesson.unknown", f'A lesson begins `format = "{FORMAT}"` and `version = {VERSION}`.')
    return script_of(values)


def script_of(values: Mapping[str, object]) -> Script:
    """Checks the shape alone. Staging it checks the moves."""
    try:
        script = msgspec.convert(values, Script)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed("lesson.unreadable", _misshapen(str(error))) from None
    texts = list(_strings(msgspec.to_builtins(script)))
    _require_small(sum(map(len, texts)))
    for text in texts:
        plain_text(text)
    if not all(map(plain_text, (script.title, *(chapter.title for chapter in script.chapters)))):
        raise Malformed("lesson.unreadable", "The lesson and each of its chapters need a title.")
    return script


def write_lesson(script: Script) -> str:
    """A file names no record, since it is for use on any server."""
    script = replace(script, chapters=tuple(replace(chapter, source=None) for chapter in script.chapters))
    values = {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(script)}
    return tomli_w.dumps(values, multiline_strings=True)


def _misshapen(error: str) -> str:
    """msgspec's complaint, with its path counted as an author counts."""
    fault, _, path = error.partition(" - at `$")
    parts = [f"{kind} {int(index) + 1}" for kind, index in _NUMBERED_PART.findall(path)]
    key = _NUMBERED_PART.sub("", path).strip(".`")
    where = ", ".join([*parts, f"`{key}`"] if key else parts) or "the lesson"
    # An unknown key is quoted, and may hold what no terminal should be sent.
    return f"{where[0].upper()}{where[1:]}: {ascii(fault)[1:-1]:.200}."


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list | tuple):
        for inner in value.items() if isinstance(value, dict) else value:
            yield from _strings(inner)


def _require_small(characters: int) -> None:
    if characters > MAX_LESSON_CHARACTERS:
        raise TooLarge("lesson.too-large", f"A lesson holds at most {MAX_LESSON_CHARACTERS:,} characters.")

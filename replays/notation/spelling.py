"""From text as people save and type it to plain lines."""

import re
from collections.abc import Iterator

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.kit.formats import File
from tablescribe.domain.record.texts import normalized
from tablescribe.domain.wording import NEVER_TEXT

MAX_FILE_BYTES = 4_000_000
MAX_LINE_CHARACTERS = 4_000

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
_QUOTES = "\"'\u2018\u2019\u201c\u201d\u201e\u00ab\u00bb"
_INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b\u2060\u00ad\x1a"))
_PLAIN_WORDS = str.maketrans(
    {**dict.fromkeys(_DASHES, "-"), **dict.fromkeys(_QUOTES, ""), ",": " ", ";": " ", "=": " = "}
)
_CONTROL = re.compile(f"[{NEVER_TEXT}]")
_LINE_BREAK = re.compile(r"\r\r\n|\r\n|[\r\n]")
_LINE_NUMBER = re.compile(r"\d{1,6}[.):]\s*|\d{1,6}\s+")
_DOUBLE_QUOTED = re.compile(r'"([^"]|"")*"')
_PUNCTUATION = (
    (re.compile(r"-?>|\u2192"), " "),
    (re.compile(r" ?: ?"), ":"),
    (re.compile(r"\+ ?"), " +"),
)


def decoded(data: bytes, limit: int = MAX_FILE_BYTES) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    if len(data) > limit:
        raise TooLarge("file.too-large", f"A file holds at most {limit:,} bytes.")
    return File("", data).text()


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line that says something, with its number in the file and without one that was typed."""
    if not text.isascii() or "\x1a" in text:
        text = normalized(text).translate(_INVISIBLE)
    for number, raw in enumerate(_LINE_BREAK.split(text), start=1):
        line = raw.strip()
        if len(line) > MAX_LINE_CHARACTERS:
            raise TooLarge(
                "line.too-long", f"A line holds at most {MAX_LINE_CHARACTERS:,} characters.", number
            )
        if line[:1].isdigit() and (typed := _LINE_NUMBER.match(line)):
            line = line[typed.end() :]
        if line and line[0] != "#":
            if _CONTROL.search(line):
                raise Malformed(
                    "line.control", "This line holds a control character. Is it a text file?", number
                )
            yield number, line


def plain_words(text: str) -> list[str]:
    """Lower-case words up to any comment, with "=" as a word of its own."""
    return text.partition("#")[0].translate(_PLAIN_WORDS).lower().split()


def repunctuated(words: list[str]) -> list[str]:
    """Without arrows or a full stop, and with ":" and "+" spaced as the notation spaces them."""
    text = " ".join(words).removesuffix(".")
    for pattern, plain in _PUNCTUATION:
        text = pattern.sub(plain, text)
    return text.split()


def plain_text(text: str) -> str:
    """Free text as it is stored: one line, evenly spaced."""
    if _CONTROL.search(text):
        raise Malformed("text.control", "Text may not hold control characters.")
    return normalized(" ".join(text.split()))


def unquoted(text: str) -> str:
    inner = text[1:-1]
    if _DOUBLE_QUOTED.fullmatch(text):
        return inner.replace('""', '"')
    is_quoted = len(text) > 1 and text[0] in _QUOTES and text[-1] in _QUOTES
    return inner if is_quoted and not any(mark in inner for mark in (text[0], text[-1])) else text

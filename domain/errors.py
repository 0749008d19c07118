"""The ways a request can fail. Anything else that is raised is our own bug."""

from collections.abc import Iterable
from difflib import get_close_matches

from tablescribe.domain.wording import listed, quoted


class TablescribeError(Exception):
    """A failure with a stable code and a sentence for the user. `line` is set for text input."""

    def __init__(self, code: str, text: str, line: int | None = None) -> None:
        super().__init__(text)
        self.code = code
        self.text = text
        self.line = line

    def __reduce__(self) -> tuple[object, ...]:
        """It is pickled without `__init__`, whose arguments differ from one subclass to another."""
        return Exception.__new__, (type(self), self.text), vars(self)


class Malformed(TablescribeError):
    """Input that cannot be read."""


class TooLarge(Malformed):
    """Input past a stated limit."""


class NotFound(TablescribeError):
    """No such record, entry or frame."""


class Unauthorized(TablescribeError):
    """No token, or one that opens nothing."""


class Forbidden(TablescribeError):
    """A valid link without the right to do this."""


class Conflict(TablescribeError):
    """A request that the record's present state rules out, such as a stale write."""


class Unavailable(TablescribeError):
    """Something that the server cannot give just now."""


def unknown_word(what: str, word: str, known: Iterable[str]) -> Malformed:
    """The error for a word that names no `what`, with the nearest words that do."""
    return Malformed("word.unknown", f"Unknown {what} {quoted(word)}.{advice_on(word, known)}")


def advice_on(word: str, known: Iterable[str], are_all: bool = True) -> str:
    """A sentence to add to an error: the nearest known words, or all of them if they are few."""
    words = sorted(set(known))
    if nearest := get_close_matches(word[:60], words):
        return f" Did you mean {listed(nearest, 'or')}?"
    return f" Use {listed(words, 'or')}." if are_all and 0 < len(words) <= 12 else ""

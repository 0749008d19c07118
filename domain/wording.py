"""Ids, lists and numbers as they read in a sentence."""

from collections.abc import Iterable


def title(word: str) -> str:
    """An id as a name: "york-knights" is "York Knights"."""
    return word.replace("-", " ").title()


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Words as prose: "a, b and c"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(count: int, one: str, many: str = "") -> str:
    """A number with its noun: "1 entry", "1,200 entries"."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def quoted(word: str) -> str:
    """A user's word, cut short and with control characters escaped, fit for a message."""
    return repr(word if len(word) <= 40 else f"{word[:40]}...")

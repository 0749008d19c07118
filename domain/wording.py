"""Ids, lists and numbers as they read in a sentence."""

import re
from collections.abc import Iterable

NEVER_TEXT = r"\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff"
"""For a pattern's character class: halves of surrogate pairs, and the controls that lay no text out."""
CONTROLS = rf"{NEVER_TEXT}\v\f\r\x85"
"""The same, with every other control but the tab and the newline."""
_UNSAFE = re.compile(rf"[{CONTROLS}\u202a-\u202e\u2066-\u2069]")


def title(word: str) -> str:
    """An id as a name: "york-knights" is "York Knights"."""
    return word.replace("-", " ").title()


def player_of(seat: str) -> str:
    """What stands in a stored sentence for a seat's player, whose name may yet be changed or removed."""
    return f"{{@{seat}}}"


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Words as prose: "a, b and c"."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


def counted(count: float, one: str, many: str = "") -> str:
    """A number with its noun: "1 entry", "1,200 entries"."""
    return f"{count:,} {one if count == 1 else many or f'{one}s'}"


def quoted(word: str) -> str:
    """A user's word, cut short and with control characters escaped, fit for a message."""
    return repr(word if len(word) <= 40 else f"{word[:40]}...")


def safe(text: str) -> str:
    """Text that cannot move the cursor or recolour the terminal."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)

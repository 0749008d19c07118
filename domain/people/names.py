"""Recognising one name however it is typed, and names that may be one person's."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from tablescribe.domain.record.texts import normalized, unaccented

MOST_ALIKE = 5
SHORTEST_MISSPELT, LONGEST_MISSPELT = 4, 40
_APOSTROPHES = str.maketrans(dict.fromkeys("\u2018\u2019\u02bc`\u00b4", "'"))
_WORD = re.compile(r"[^\W_]+")


def as_spelt(name: str) -> str:
    """A name without its letter case and spacing. Accents stay, since they tell people apart."""
    return "".join(normalized(name, "NFKC").casefold().split())


@lru_cache(4_096)
def folded(name: str) -> str:
    """As spelt, with curly and straight apostrophes alike."""
    return as_spelt(name.translate(_APOSTROPHES))


def claim_on(name: str) -> str:
    """Folded, and without characters that cannot be seen, with which one name could pass for another."""
    return folded("".join(letter for letter in name if unicodedata.category(letter) != "Cf"))


def search_words(text: str) -> list[str]:
    """The words of a text, without case or accents."""
    return _WORD.findall(unaccented(text).casefold())


class LookAlikes:
    """Finds the names that differ from one by accents, punctuation, order, a slip or a shortened surname.

    Each name is filed under a few keys, so a look-up does not grow with the number of names.
    """

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._filed: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        for key in {*_spellings(name), *_shortenings(name, "short for "), *_as_short(name, "short: ")}:
            self._filed[key].append(name)

    def of(self, name: str) -> list[str]:
        """The likeliest first."""
        keys = (*_spellings(name), *_as_short(name, "short for "), *_shortenings(name, "short: "))
        found = (other for key in keys for other in self._filed.get(key, ())[: MOST_ALIKE + 1])
        return [other for other in dict.fromkeys(found) if other != name][:MOST_ALIKE]


def _spellings(name: str) -> Iterator[str]:
    """Two names share one of these if a letter was added, dropped, changed or swapped. Digits must agree."""
    words = search_words(name)
    letters = "".join(words)
    if letters:
        yield letters
        yield " ".join(sorted(words))
    if SHORTEST_MISSPELT <= len(letters) <= LONGEST_MISSPELT:
        # "Ada B" and "Ada C" are two people.
        spared = len(words[-1]) == 1
        for index, letter in enumerate(letters[:-1] if spared else letters):
            if letter.isalpha():
                yield letters[:index] + letters[index + 1 :]


def _shortenings(name: str, prefix: str) -> Iterator[str]:
    """Ada Smith is also Ada, Ada S and A Smith."""
    first, *rest = search_words(name) or [""]
    if rest and rest[-1].isalpha():
        yield from (prefix + short for short in (first, f"{first} {rest[-1][0]}", f"{first[0]} {rest[-1]}"))


def _as_short(name: str, prefix: str) -> Iterator[str]:
    yield prefix + " ".join(search_words(name))

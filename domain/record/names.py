"""Removing a person's name. Names lie outside the chain, so the record stays whole."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from tablescribe.domain.errors import NotFound
from tablescribe.domain.record.events import Created, Recaptioned
from tablescribe.domain.record.history import History
from tablescribe.domain.record.proof_events import NameRemoved
from tablescribe.domain.record.texts import REMOVED, Text, unaccented
from tablescribe.domain.record.writing import Writing

SHORTEST_PART = 3
_WORD = re.compile(r"[^\W\d_]+")


class Person(NamedTuple):
    """The `names` to erase, and those of the `others` at the table, which stay."""

    names: set[str]
    others: set[str]

    def is_called(self, name: str) -> bool:
        return name.casefold() in {one.casefold() for one in self.names}


def person_in(history: History, seat: str = "", name: str = "") -> Person:
    """Whoever bears `name`, or `seat` under every name that it has gone by."""
    texts = history.log.texts(history.record.id)
    players = [(who, texts[reference].text) for who, reference in _players(history, texts)]
    person = Person({name} if name else {player for who, player in players if who == seat}, set())
    if not person.names:
        raise NotFound("name.none", f"This record holds no name for {seat}.")
    return person._replace(others={player for _, player in players if not person.is_called(player)})


def remove_name(writing: Writing, history: History, by: str, person: Person) -> None:
    """Erases a person from the captions and from all free text, if they are there."""
    texts = history.log.texts(history.record.id)
    players = {reference for _, reference in _players(history, texts)}
    removed = {reference for reference in players if person.is_called(texts[reference].text)}
    redact = redactor(person)
    redacted = {
        reference: Text.salted(rest)
        for reference, text in texts.items()
        if reference not in players and (rest := redact(text.text)) != text.text
    }
    if removed or redacted:
        writing.erased |= removed | redacted.keys()
        writing.texts |= redacted
        replacements = {reference: text.reference for reference, text in redacted.items()}
        writing.append(NameRemoved(by, tuple(sorted(removed)), replacements))


def _players(history: History, texts: Mapping[str, Text]) -> Iterator[tuple[str, str]]:
    """Each seat with the reference of each name that it has ever had and not yet lost."""
    for recorded in history.events():
        if isinstance(recorded.event, Created | Recaptioned):
            yield from (pair for pair in recorded.event.captions.players.items() if pair[1] in texts)


def redactor(person: Person) -> Callable[[str], str]:
    """Finds a whole name in any case, and its parts where they are capitalised, as "Will" but not "will".

    Either may have lost its accents. The names of the `others`, and any part that one shares, are left alone.
    """
    names, others = person
    plain = {unaccented(name).strip() for name in names} - {""}
    names = names | {one for one in plain if one.casefold() not in map(str.casefold, others)}
    shared = {part.casefold() for other in others for part in _WORD.findall(other)}
    parts = {
        part
        for name in names
        for part in _WORD.findall(name)
        if len(part) >= SHORTEST_PART and part.casefold() not in shared
    }
    longest_first = sorted({REMOVED, *names, *others, *parts}, key=len, reverse=True)
    pattern = re.compile("|".join(f"({_as_words(one)})" for one in longest_first), re.IGNORECASE)
    whole = {name.casefold() for name in names}

    def replacement(found: re.Match[str]) -> str:
        sought = longest_first[(found.lastindex or 1) - 1]
        is_name = sought.casefold() in whole or (sought in parts and not found[0].islower())
        return REMOVED if is_name else found[0]

    return lambda text: pattern.sub(replacement, text)


def _as_words(name: str) -> str:
    """A pattern that ends where words do, except in scripts without case, which may have no spaces."""
    before = r"(?<![^\W_])" if _is_cased_or_digit(name[0]) else ""
    after = r"(?![^\W_])" if _is_cased_or_digit(name[-1]) else ""
    return before + r"\s+".join(map(re.escape, name.split())) + after


def _is_cased_or_digit(character: str) -> bool:
    return character.isdigit() or character.lower() != character.upper()

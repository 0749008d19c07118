"""Whether an action is well formed. That is separate from, and comes before, whether it is legal."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from copy import copy
from difflib import get_close_matches
from functools import cached_property
from itertools import chain

from msgspec.structs import replace

from tablescribe.domain.errors import Malformed, advice_on, unknown_word
from tablescribe.domain.kit.moves import Move
from tablescribe.domain.kit.usage import Slot
from tablescribe.domain.kit.verbs import Syntax, Verb, Written
from tablescribe.domain.table.actions import CHANCE, SCRIBE, UNKNOWN, Action
from tablescribe.domain.wording import listed, quoted

Vocabulary = Mapping[str, Mapping[str, str] | re.Pattern[str]]
"""Each class of words: a map from each spelling to the plain one, or a pattern."""
Matched = tuple[tuple[str, ...], ...]
"""The plain words that each slot took."""

_LETTERS = re.compile("[a-z]{2,}")


class Grammar:
    """The verbs of one game, and the words that one record of it can use."""

    def __init__(
        self,
        syntax: Syntax,
        vocabulary: Vocabulary,
        seats: Collection[str],
        spelt: Callable[[str, str], Sequence[Move]],
    ) -> None:
        self.spelt = spelt
        self.verbs, self.forms, self.readings = syntax.verbs, syntax.forms, syntax.readings
        self.verb_prefixes = {name.partition(" ")[0] for _, name in self.verbs if " " in name}
        self.vocabulary = vocabulary
        self.seats = seats
        self._or_seat, self._players = syntax.or_seat, dict[str, str]()

    def with_players(self, seats_by_name: Mapping[str, str]) -> "Grammar":
        """One that reads a player's name as their seat, but only where a seat may stand."""
        grammar = copy(self)
        grammar._players = {name: seat for name, seat in seats_by_name.items() if not self.knows(name)}
        return grammar

    def seat_of(self, name: str) -> str | None:
        return self._players.get(name)

    def could_be_any(self, word: str) -> bool:
        """Whether it fits a class of words that cannot be listed, as a piece in free form does."""
        return any(isinstance(one, re.Pattern) and one.fullmatch(word) for one in self.vocabulary.values())

    def verb(self, seat: str, name: str) -> Verb:
        if seat != CHANCE and seat not in self.seats:
            raise unknown_word("seat", seat, [*self.seats, CHANCE])
        by_chance = seat == CHANCE
        if verb := self.verbs.get((by_chance, name)):
            return verb
        raise unknown_word("verb", name, (known for chance, known in self.verbs if chance == by_chance))

    def words_before_text(self, verb: Verb) -> int | None:
        """How many words come before the verb's free text, if it takes any."""
        shape = self.forms[verb.chance, verb.name][0].shape
        return len(shape.args) if shape.text else None

    def knows(self, word: str) -> bool:
        return any(word in words for words in self.vocabulary.values() if not isinstance(words, re.Pattern))

    def hyphenated(self, words: list[str]) -> list[str]:
        """Joins a name typed with spaces, as "york knights", unless each part is a word by itself."""
        if self._first_parts.isdisjoint(words):
            return words
        joined, start = [], 0
        while start < len(words):
            length = next((n for n in (3, 2) if self._is_one_name(words[start : start + n], n)), 1)
            joined.append("-".join(words[start : start + length]))
            start += length
        return joined

    def _is_one_name(self, parts: list[str], length: int) -> bool:
        name = "-".join(parts).partition(":")[0]
        is_whole = len(parts) == length and name in self._names and ":" not in "".join(parts[:-1])
        return is_whole and not self._names.issuperset(parts)

    @cached_property
    def _names(self) -> set[str]:
        lists = (words for words in self.vocabulary.values() if not isinstance(words, re.Pattern))
        return {name for _, name in self.verbs}.union(*lists)

    @cached_property
    def _first_parts(self) -> set[str]:
        return {name.partition("-")[0] for name in self._names if "-" in name}

    def folded(self, action: Action) -> Action:
        """With its arguments in lower case, unless they are in the game's own spelling."""
        typed = "" if action.seat in (CHANCE, SCRIBE) else " ".join((action.verb, *action.args))
        own = [move.action.args for move in self.spelt(action.seat, typed) if move.verb == action.verb]
        return replace(action, args=own[0] if len(own) == 1 else tuple(map(str.lower, action.args)))

    def read(self, action: Action) -> Action:
        """The action in its plain spelling. An outcome may be absent: the referee knows if one is due."""
        return self._fitted(action)[2]

    def move(self, action: Action) -> Move:
        """The action as a typed move."""
        return _typed(*self._fitted(action))

    def _fitted(self, action: Action) -> tuple[Written, Matched, Action]:
        """The first form that fits. A line of chance is all arguments, since it has no "="."""
        verb = self.verb(action.seat, action.verb)
        written, drawn = (action.args + action.outcome, ()) if verb.chance else (action.args, action.outcome)
        for form in self.forms[verb.chance, verb.name]:
            shape = form.shape
            args = self._match(shape.args, written)
            outcome = self._match(shape.outcome, drawn) if drawn else ()
            if args is not None and outcome is not None and bool(shape.text) == bool(action.text):
                plain = Action(action.seat, action.verb, sum(args, ()), sum(outcome, ()), action.text)
                return form, args + outcome, plain
        raise self._explain(verb, action)

    def with_outcome(self, lead: Move, outcome: tuple[str, ...]) -> Move:
        """A move whose arguments are settled, with what chance gave it, or with nothing yet."""
        action = Action(lead.seat, lead.verb, lead.action.args, outcome, lead.action.text)
        move = self.move(action) if outcome else lead
        vars(move)["action"] = action
        return move

    def _spelling(self, slot: Slot, word: str) -> str | None:
        plain = self._as_typed(slot, word)
        if word in self._players and (plain is None or not self._or_seat.isdisjoint(slot.classes)):
            return self._as_typed(slot, self._players[word]) or plain
        return plain

    def _as_typed(self, slot: Slot, word: str) -> str | None:
        for name in slot.classes:
            words = self.vocabulary.get(name)
            if words is None:
                if word == name:
                    return word
            elif isinstance(words, re.Pattern):
                if words.fullmatch(word):
                    return word
            elif word in words:
                return words[word]
        return None

    def _match(self, slots: tuple[Slot, ...], words: tuple[str, ...]) -> Matched | None:
        spelling = self._spelling if self._players else self._as_typed
        matched: Matched = ()
        for index, slot in enumerate(slots):
            if slot.optional or slot.repeats:
                rest = self._match_loosely(slots[index:], words[index:])
                return None if rest is None else matched + rest
            if index == len(words) or (plain := spelling(slot, words[index])) is None:
                return None
            matched += ((plain,),)
        return matched if len(words) == len(slots) else None

    def _match_loosely(self, slots: tuple[Slot, ...], words: tuple[str, ...]) -> Matched | None:
        """The first slot takes as many words as it can, and still leave the others theirs."""
        spelling = self._spelling if self._players else self._as_typed
        slot = slots[0]
        taken: list[str] = []
        for word in words if slot.repeats else words[:1]:
            if (plain := spelling(slot, word)) is None:
                break
            taken.append(plain)
        for count in range(len(taken), -1 if slot.optional else 0, -1):
            if (rest := self._match(slots[1:], words[count:])) is not None:
                return (tuple(taken[:count]), *rest)
        return None

    def _explain(self, verb: Verb, action: Action) -> Malformed:
        who = CHANCE if verb.chance else "SEAT"
        forms = listed(
            (f"`{who} {verb.name} {usage}".strip() + "`" for usage in verb.usage.split(" / ")), "or"
        )
        shapes = [shape.args + shape.outcome for _, shape in self.forms[verb.chance, verb.name]]
        slots, words = list(chain(*shapes)), action.args + action.outcome
        for index, word in enumerate(words):
            if slots and not any(self._spelling(slot, word) for slot in slots):
                due = [slot for shape in shapes for slot in self._due_after(shape, words[:index])]
                return self._misfit(word, due or slots, forms)
        return Malformed("line.shape", f"This is not how `{verb.name}` is written. Write {forms}.")

    def _due_after(self, slots: tuple[Slot, ...], words: tuple[str, ...]) -> Iterator[Slot]:
        """The slots that could take the next word."""
        for index, slot in enumerate(slots):
            ends = (index, index + 1) if slot.repeats else (index,)
            if any(self._match(slots[:end], words) is not None for end in ends):
                yield slot

    def _misfit(self, word: str, slots: Iterable[Slot], forms: str) -> Malformed:
        classes = [self.vocabulary.get(name, (name,)) for slot in slots for name in slot.classes]
        patterns = [words for words in classes if isinstance(words, re.Pattern)]
        choices = {one for words in classes if not isinstance(words, re.Pattern) for one in words}
        choices.update(*(_respellings(word, pattern) for pattern in patterns))
        advice = f"{advice_on(word, choices, are_all=not patterns)} The form is {forms}."
        if word in (UNKNOWN, "=") or self._spelling(Slot(tuple(self.vocabulary)), word):
            return Malformed("line.shape", f"{quoted(word)} cannot stand here.{advice}")
        return Malformed("word.unknown", f"Unknown word {quoted(word)}.{advice}")


def _typed(form: Written, matched: Matched, plain: Action) -> Move:
    kind, shape = form
    words: dict[str, tuple[str, ...]] = {}
    values: dict[str, object] = {shape.text.name: plain.text} if shape.text else {}
    for slot, taken in zip(shape.args + shape.outcome, matched, strict=False):
        if field := slot.field:
            words[field.name] = taken = words.get(field.name, ()) + taken
            values[field.name] = field.value(taken)
    move = kind(plain.seat, **values)
    # The line's own words are what is stored: `+02` stays so, although it reads as 2.
    vars(move)["action"] = plain
    return move


def _respellings(word: str, pattern: re.Pattern[str]) -> Iterator[str]:
    """Words of a pattern that differ from this one in one run of letters: `castle:4` for `castel:4`."""
    spelt_out = set(_LETTERS.findall(pattern.pattern))
    for run in _LETTERS.finditer(word[:60]):
        for near in get_close_matches(run[0], spelt_out):
            if pattern.fullmatch(respelt := word[: run.start()] + near + word[run.end() :]):
                yield respelt

"""Sharing damage among cards: the same arithmetic for casualties (O7.4) and for a Raid (O7.7)."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tablescribe.kit import Form, Move, Objection, Pick, Step, listed, openly

from .armies import Garrison
from .earldom import Tower
from .elimination import Concede
from .forces import M
from .realm import Realm

MOST_LISTED = 30
NOT_MID_ACTION: dict[type, str] = {Tower: "O3.3", Garrison: "O3.3", Concede: "O15.3"}


class LossStep(Step[Realm, M]):
    """With other strengths than ours there may have been nothing to choose, so the record goes on."""

    def omission(self, table: Realm) -> Objection:
        assert table.state.question is not None
        text = "The losses here had to be chosen and written."
        text += " None is recorded; if cards were lost, use `set`."
        return openly.illegal("damage.unanswered", table.state.question.rule, text, key="strength")

    def passed_by(self, table: Realm, line: Move | None) -> Iterator[Objection]:
        if line and (rule := NOT_MID_ACTION.get(type(line))):
            text = "must wait until the battle is resolved, and its losses are still to choose."
            yield openly.illegal("turn.mid-action", rule, f"`{line.verb}` {text}", key="strength")


class Damage(NamedTuple):
    """`amount` falls on the cards written as `words`. Any choice must leave too little to remove another."""

    amount: int
    words: Sequence[str]
    strength: Mapping[str, int]

    def choices(self, most: int) -> list[tuple[str, ...]]:
        """Up to `most` different sets of words that fit."""
        groups = sorted(Counter(self.words).items(), key=lambda group: (self.strength[group[0]], group[0]))
        return list(islice(self._fits(groups, self.amount, self.amount + 1, set()), most))

    def _fits(
        self, groups: Sequence[tuple[str, int]], left: int, weakest: int, dead_ends: set[tuple[int, int, int]]
    ) -> Iterator[tuple[str, ...]]:
        """`weakest` is the least strength spared so far. Remembering dead ends keeps a huge army quick."""
        if not groups:
            if left < weakest:
                yield ()
            return
        state = (len(groups), left, weakest)
        if state in dead_ends:
            return
        (word, copies), found = groups[0], False
        each = self.strength[word]
        for taken in range(min(copies, left // each) if each else copies, -1, -1):
            spared = weakest if taken == copies else min(weakest, each)
            for rest in self._fits(groups[1:], left - taken * each, spared, dead_ends):
                found = True
                yield (word,) * taken + rest
        if not found:
            dead_ends.add(state)

    @property
    def is_a_choice(self) -> bool:
        return len(self.choices(2)) > 1

    def answers(self, losing: Callable[[tuple[str, ...]], M]) -> Iterator[M | Form[M]]:
        choices, words = self.choices(MOST_LISTED + 1), tuple(self.words)
        yield from map(losing, choices[:MOST_LISTED])
        if len(choices) > MOST_LISTED:
            yield losing(()).picking(Pick(f"Cards for {self.amount} damage", words, 1, len(words)))

    def objections(self, chosen: Sequence[str], rule: str) -> Iterator[Objection]:
        if strays := listed((Counter(chosen) - Counter(self.words)).elements()):
            text = f"The damage cannot fall on {strays}. Choose among {' '.join(self.words)}."
            yield openly.impossible("damage.not-there", rule, text)
        elif (left := self.amount - sum(self.strength[word] for word in chosen)) < 0:
            text = f"That takes {self.amount - left} damage, and there is only {self.amount}."
            yield openly.illegal("damage.too-much", rule, text, key="strength")
        elif weak := [word for word in Counter(self.words) - Counter(chosen) if self.strength[word] <= left]:
            text = f"That leaves {left} of the {self.amount} damage for {listed(weak, 'or')}."
            yield openly.illegal("damage.too-little", rule, text, key="strength")

"""Sharing damage among cards: the same arithmetic for casualties (O7.4) and for a Raid (O7.7)."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from tablescribe.kit import Action, Form, Objection, Pick, listed

from .realm import Realm, RealmStep, broken, impossible

MOST_LISTED = 30


_NOT_MID_ACTION = {"tower": "O3.3", "garrison": "O3.3", "concede": "O15.3"}


class LossStep(RealmStep, frozen=True):
    """With other strengths than ours there may have been nothing to choose, so the record goes on."""

    def omission(self, table: Realm) -> Objection:
        question = self.ask(table)
        assert question is not None
        text = (
            "The losses here had to be chosen and written. None is recorded; if cards were lost, use `set`."
        )
        return broken("damage.unanswered", question.rule, text, key="strength")

    def passed_by(self, table: Realm, line: Action) -> Iterator[Objection]:
        if rule := _NOT_MID_ACTION.get(line.verb):
            text = (
                f"`{line.verb}` must wait until the battle is resolved, and its losses are still to choose."
            )
            yield broken("turn.mid-action", rule, text, key="strength")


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

    def answers(self, seat: str, verb: str) -> Iterator[Action | Form]:
        choices = self.choices(MOST_LISTED + 1)
        yield from (Action(seat, verb, words) for words in choices[:MOST_LISTED])
        if len(choices) > MOST_LISTED:
            pick = Pick(f"Cards for {self.amount} damage", tuple(self.words), 1, len(self.words))
            yield Form(Action(seat, verb), (pick,))

    def objections(self, chosen: Sequence[str], rule: str) -> Iterator[Objection]:
        if strays := Counter(chosen) - Counter(self.words):
            text = (
                f"The damage cannot fall on {listed(strays.elements())}. Choose among {' '.join(self.words)}."
            )
            yield impossible("damage.not-there", rule, text)
            return
        left = self.amount - sum(self.strength[word] for word in chosen)
        within_reach = [word for word in Counter(self.words) - Counter(chosen) if self.strength[word] <= left]
        if left < 0:
            text = f"That takes {self.amount - left} damage, and there is only {self.amount}."
            yield broken("damage.too-much", rule, text, key="strength")
        elif within_reach:
            text = f"That leaves {left} of the {self.amount} damage for {listed(within_reach, 'or')}."
            yield broken("damage.too-little", rule, text, key="strength")

"""How a record's lines are written, for a page that completes them or builds them by taps."""

import re
from collections.abc import Mapping

from msgspec import Struct

from tablescribe.domain.kit.usage import Slot
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE_VERBS, UNKNOWN

_USUAL_WORDS = (
    UNKNOWN,
    *map(str, range(1, 11)),
    *(f"+{number}" for number in range(1, 7)),
    *("1d6", "2d6", "3d6", "1d20"),
)


class PhraseSlot(Struct):
    """One place in a line. Each of `names` is a class of words, or else stands for itself."""

    names: tuple[str, ...]
    optional: bool
    repeats: bool


class PhraseForm(Struct):
    usage: str
    args: list[PhraseSlot]
    outcome: list[PhraseSlot]
    text: bool


class Phrase(Struct):
    """`reads` words its button: a pattern for the verb, then one for each argument. The last repeats."""

    verb: str
    chance: bool
    summary: str
    rule: str
    final: bool
    forms: list[PhraseForm]
    reads: tuple[str, ...]


class WordClass(Struct):
    """If it is `open`, its `words` are only suggestions. `spellings` are other ways to write them."""

    words: list[str]
    spellings: list[str]
    open: bool


class Phrasebook(Struct):
    """It rests on the setup alone, so it holds no secret. With `types_chance`, outcomes are written."""

    phrases: list[Phrase]
    classes: dict[str, WordClass]
    scribe_verbs: tuple[str, ...]
    types_chance: bool
    has_outcomes: bool = False


def phrasebook(referee: Referee) -> Phrasebook:
    grammar = referee.grammar
    phrases = [
        Phrase(
            verb.name,
            verb.chance,
            verb.summary,
            verb.rule,
            verb.final,
            [
                PhraseForm(str(shape), _slots(shape.args), _slots(shape.outcome), bool(shape.text))
                for _, shape in grammar.forms[key]
            ],
            grammar.readings[key],
        )
        for key, verb in grammar.verbs.items()
    ]
    classes = {name: _word_class(words) for name, words in grammar.vocabulary.items()}
    is_typed = referee.setup.chance == "table"
    has_outcomes = is_typed and referee.setup.referee == "flag" and bool(referee.game.shortcuts)
    return Phrasebook(phrases, classes, SCRIBE_VERBS, is_typed, has_outcomes)


def _slots(slots: tuple[Slot, ...]) -> list[PhraseSlot]:
    return [PhraseSlot(slot.classes, slot.optional, slot.repeats) for slot in slots]


def _word_class(words: Mapping[str, str] | re.Pattern[str]) -> WordClass:
    if isinstance(words, re.Pattern):
        takes_names = words.fullmatch("name")
        usual = [] if takes_names else [word for word in _USUAL_WORDS if words.fullmatch(word)]
        # Where "+2" is only another way to write "2", it is no further choice.
        return WordClass([word for word in usual if word[0] != "+" or word[1:] not in usual], [], open=True)
    plain = list(dict.fromkeys(words.values()))
    return WordClass(plain, [word for word in words if word not in plain], open=False)

"""What a spreadsheet's columns mean."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from tablescribe.domain.errors import unknown_word
from tablescribe.domain.kit.formats import Hints
from tablescribe.domain.record.texts import unaccented

_USUAL = {
    "date": "day, played, played on, date played, play date, game date, when, timestamp",
    "game": "game name, game title, board game, boardgame, game played, what game, which game",
    "play": "id, play id, game id, play no, game no, play number, game number, match, match id, no, record",
    "player": "name, player name, p, who",
    "players": "who played, participants, player names",
    "score": "points, pts, vp, vps, victory points, final score, total, total score",
    "scores": "",
    "winning score": "winner score, winner s score, winner points, winning points, high score, top score",
    "losing score": "loser score, loser s score, loser points, losing points",
    "categories": "",
    "winner": "winners, winner s, won by, won, win, is winner, who won",
    "loser": "losers",
    "outcome": "result",
    "place": "rank, position, pos, placing, placement, finish",
    "team": "side",
    "table": "round",
    "role": "faction, colour, color, character",
    "location": "venue, where",
    "comment": "comments, note, notes, remarks",
    "event": "tournament, league",
    "title": "",
    "scoring": "",
    "cooperative": "co op, coop, co operative",
    "rated": "",
    "ignore": "",
}
NAMED = "person"
"""The meaning of a column whose heading is a player's name."""
MEANINGS = (*_USUAL, NAMED)
OF_A_SEAT = ("player", "score", "place", "team", "role", "outcome", "winner")
_MEANING_OF = {
    heading: meaning
    for meaning, usual in _USUAL.items()
    for heading in (meaning, *usual.split(", "))
    if heading
}
_WORD = re.compile(r"[^\W\d_]+|[0-9]{1,4}")
_ASIDE = re.compile(r"\([^()]*\)")
_ORDINAL = re.compile(r"([0-9]{1,2}) (st|nd|rd|th)( place)?")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_NUMBERS = {
    word: str(number)
    for words in ("a b c d e f", "one two three four five six")
    for number, word in enumerate(words.split(), start=1)
}
LONGEST_HEADING = 80


class Column(NamedTuple):
    """`seat` is the number in a heading such as Score 2. In one such as 2nd, it `is_place` as well."""

    meaning: str
    seat: int = 0
    is_place: bool = False

    def __str__(self) -> str:
        return f"{self.meaning} {self.seat}" if self.seat else self.meaning


def column_of(heading: str, hints: Hints) -> Column | None:
    """None for a heading that is not one of the usual ones, and that the user has not explained."""
    for theirs, meaning in hints.columns.items():
        if is_same(theirs, heading):
            if column := Column(NAMED) if meaning.strip().lower() == NAMED else _usual(meaning):
                return column
            raise unknown_word("meaning of a column", meaning, MEANINGS)
    return _usual(heading)


def is_same(heading: str, other: str) -> bool:
    return heading.casefold().split() == other.casefold().split()


def recognised(headings: Iterable[str], hints: Hints) -> int:
    """How many meanings a row has as headings. A 1st or a 2nd is as likely to be somebody's place."""
    columns = (column_of(heading, hints) for heading in headings if heading)
    return len({column.meaning for column in columns if column and not column.is_place})


def _usual(heading: str) -> Column | None:
    if len(heading) > LONGEST_HEADING:
        return None
    words = _WORD.findall(unaccented(_ASIDE.sub("", heading)).casefold().replace("#", " no "))
    plain = " ".join(words)
    if plain in _MEANING_OF and plain != "p":
        return Column(_MEANING_OF[plain])
    if ordinal := _ORDINAL.fullmatch(plain):
        return Column("player", int(ordinal[1]), is_place=True)
    if plain == "runner up":
        return Column("player", 2, is_place=True)
    if plain.removesuffix(" place") in _ORDINALS:
        return Column("player", _ORDINALS.index(words[0]) + 1, is_place=True)
    words[1:] = [_NUMBERS.get(word, word) for word in words[1:]]
    numbers = [int(word) for word in words if word.isascii() and word.isdigit()]
    rest = [word for word in words if not word.isdigit() and word not in ("no", "s")]
    # "Player 2 score" is "Score 2".
    rest = rest[1:] if rest[1:] and rest[0] in ("player", "p") else rest
    meaning = _MEANING_OF.get(" ".join(rest), "")
    meaning = "score" if rest == ["team", "score"] else meaning
    if len(numbers) == 1 and numbers[0] and meaning in OF_A_SEAT:
        return Column(meaning, numbers[0])
    return None

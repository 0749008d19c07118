"""The types of a move's fields. Each says which words a line may have in that place."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from enum import Enum
from typing import Annotated, Any, Literal, NamedTuple, TypeVar

from tablescribe.domain.table import points

Words = Collection[str] | re.Pattern[str]
V = TypeVar("V")


@dataclass(frozen=True, eq=False)
class Word:
    """A class of words, as in `Area = Annotated[str, Word("AREA", lambda table: table.box.areas)]`.

    `words` lists them, or is a pattern, or gives either from the table before it is set up. `spellings`
    gives other ways to write them, each with the word that it means. A word is read by calling the
    annotated type, such as `int`, and is `written` back by a format. In a pattern that is `or_seat`, a
    player's name stands for their seat.
    """

    name: str
    words: Words | Callable[[Any], Words]
    spellings: Callable[[Any], Mapping[str, str]] | None = None
    written: str = "{}"
    or_seat: bool = False

    def on(self, table: object) -> Words:
        return self.words(table) if callable(self.words) else self.words


class After(NamedTuple):
    """A fixed word that comes before a field's own: `Annotated[tuple[Force, ...], After("with")]`."""

    word: str


class Part(Enum):
    """The parts of a line other than its arguments."""

    OUTCOME = "outcome"
    TEXT = "text"


Outcome = Annotated[V, Part.OUTCOME]
"""What chance gives a move. Its field needs a default, which it has until the roll or draw is made."""
Text = Annotated[str, Part.TEXT]
"""The rest of the line, in the player's own words. Rules may quote it, but never read it."""
SEAT = Word("SEAT", lambda table: table.seats)
Seat = Annotated[str, SEAT]
DIE = Word("DIE", tuple("123456"))
Die = Annotated[int, DIE]
Amount = Annotated[float, Word("AMOUNT", points.WRITTEN, written="{:.15g}")]
"""Points, which may be negative or have decimals."""
Unknown = Literal["?"]

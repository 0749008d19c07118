"""The `Lesson` aggregate. Its script is a stored format, and the same one that people write by hand.

A chapter holds its own copy of the notation, so a lesson opens no record and outlives any that it came from.
"""

from typing import Annotated
from uuid import UUID

from msgspec import Meta, Struct

from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import Fact
from tablescribe.domain.table.setup import Setup

MAX_NAME_CHARACTERS = 200
MAX_SUMMARY_CHARACTERS = 500
MAX_TEXT_CHARACTERS = 10_000
MAX_MARKS = 40
MAX_STEPS = 200

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME_CHARACTERS)]
Markdown = Annotated[str, Meta(max_length=MAX_TEXT_CHARACTERS)]


class _Part(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """An unknown key is refused, so that a misspelt one loses nothing unnoticed."""


class LessonStep(_Part, frozen=True):
    """The lines of `play` are played, and then `text` is shown. With an `answer`, it is a question.

    `also` are other good moves. `comments` has the author's words on particular tries, by their line or by
    its first words and "...", and `otherwise` on any other legal one.
    """

    play: str = ""
    text: Markdown = ""
    arrows: Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=MAX_MARKS)] = ()
    highlights: Annotated[tuple[Name, ...], Meta(max_length=MAX_MARKS)] = ()
    answer: str = ""
    also: Annotated[tuple[str, ...], Meta(max_length=50)] = ()
    hints: Annotated[tuple[Markdown, ...], Meta(max_length=10)] = ()
    success: Markdown = ""
    otherwise: Markdown = ""
    comments: Annotated[dict[str, Markdown], Meta(max_length=50)] = {}


class LessonChapter(_Part, frozen=True):
    """`game` is a `.game` file up to where the chapter starts. Without it, the last chapter's goes on.

    `source` is the record that it was cut from. A name that is removed there is removed from the lesson.
    """

    title: Name
    viewpoint: Name
    game: str = ""
    steps: Annotated[tuple[LessonStep, ...], Meta(max_length=MAX_STEPS)] = ()
    source: UUID | None = None


class Script(_Part, frozen=True):
    title: Name
    summary: Annotated[str, Meta(max_length=MAX_SUMMARY_CHARACTERS)] = ""
    chapters: Annotated[tuple[LessonChapter, ...], Meta(max_length=50)] = ()

    @property
    def questions(self) -> int:
        return sum(bool(step.answer) for chapter in self.chapters for step in chapter.steps)


class Rehearsal(Struct, frozen=True):
    """What the referee made of one of a script's games. `lines` has the entries of each line, in order.

    A stored lesson is shown from these facts, as a record is, so a rules fix cannot alter or break it.
    """

    setup: Setup
    opening: tuple[Fact, ...]
    lines: tuple[tuple[Entry, ...], ...]


class Drafted(Struct, frozen=True, tag="drafted", tag_field="$type"):
    """The lesson was made or changed. Each draft has the whole script.

    Most change only words, so they name the version that holds their rehearsals in `rehearsed_in`.
    """

    script: Script
    listed: bool
    rehearsals: tuple[Rehearsal, ...] = ()
    rehearsed_in: int = 0


class Withdrawn(Struct, frozen=True, tag="withdrawn", tag_field="$type"):
    """The lesson can no longer be opened."""


LessonEvent = Drafted | Withdrawn


class Lesson(Struct, frozen=True):
    id: UUID
    version: int
    script: Script
    listed: bool
    rehearsed_in: int = 0

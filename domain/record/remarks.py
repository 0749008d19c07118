"""A file's comments, marks, clocks, tags and variations, as a record keeps them."""

import re
from collections.abc import Callable, Mapping
from functools import cache

from tablescribe.domain.kit.lines import Line, gathered
from tablescribe.domain.record.margins import IMPORT, Margin, Transcribed
from tablescribe.domain.record.notes import Annotated
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.table.viewpoint import PUBLIC
from tablescribe.domain.wording import CONTROLS

_CONTROL = re.compile(f"[{CONTROLS}]")
_NAMELESS = re.compile(r"[\W\d]*|[A-Za-z][0-9]+")
"""Figures, signs and squares. Anything with a letter of any script may hold a name."""


def keep_remarks(writing: Writing, said: Mapping[int, Line]) -> None:
    """Adds a note for each comment, and the rest as one event. `said` is by entry."""

    @cache
    def kept(text: str) -> str:
        text = _CONTROL.sub(" ", text)
        return text if _NAMELESS.fullmatch(text) and "{" not in text else writing.text(text)

    margins = []
    for entry, line in said.items():
        if line.comment or line.arrows or line.highlights:
            note = _margin(Line(0, "", line.comment, line.arrows, line.highlights), kept)
            number = writing.record.version + 1
            writing.append(
                Annotated(IMPORT, number, entry, PUBLIC, note.comment, note.arrows, note.highlights)
            )
        if line.clock or line.labels or line.kept or line.variations:
            margins.append(_margin(line._replace(text="", comment="", arrows=(), highlights=()), kept, entry))
    if margins:
        writing.append(Transcribed(IMPORT, tuple(margins)))


def _margin(line: Line, kept: Callable[[str], str], entry: int = 0) -> Margin:
    return Margin(
        entry,
        line.text,
        kept(line.comment),
        tuple((kept(source), kept(target)) for source, target in line.arrows),
        tuple(map(kept, line.highlights)),
        kept(line.clock),
        tuple(map(kept, line.labels)),
        tuple((_CONTROL.sub("", name), kept(value)) for name, value in line.kept),
        tuple(tuple(_margin(one, kept) for one in gathered(lines)) for lines in line.variations),
    )


def line_of(margin: Margin, fill: Callable[[str], str]) -> Line:
    return Line(
        0,
        margin.text,
        fill(margin.comment),
        [(fill(source), fill(target)) for source, target in margin.arrows],
        list(map(fill, margin.highlights)),
        fill(margin.clock),
        list(map(fill, margin.labels)),
        [(name, fill(value)) for name, value in margin.kept],
        [[line_of(one, fill) for one in lines] for lines in margin.variations],
    )

"""A line of a game's notation, with whatever its file says about it."""

from collections.abc import Iterable, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

MAX_NESTING = 50
"""How deep a format should let variations lie within each other."""


class Line(NamedTuple):
    """`text` is notation, from the file's line `number`. A line with none speaks of the position so far.

    The `comment` and its marks become a note. The `clock` and `labels`, such as "!?", are shown at that step.
    `kept` are names and values that are only written back. Each of the `variations` goes on from here.
    A writer is also given the `scores` that each seat gained by the line.
    """

    number: int
    text: str
    comment: str = ""
    arrows: Sequence[tuple[str, str]] = ()
    highlights: Sequence[str] = ()
    clock: str = ""
    labels: Sequence[str] = ()
    kept: Sequence[tuple[str, str]] = ()
    variations: "Sequence[Sequence[Line]]" = ()
    scores: Mapping[str, float] = MappingProxyType({})


def gathered(lines: Iterable[Line]) -> list[Line]:
    """One line with no text for the start, and then each that has some, with all that is said after it."""
    groups = [[Line(0, "")]]
    for line in lines:
        if line.text:
            groups.append([line])
        else:
            groups[-1].append(line)
    return [_joined(group) if group[1:] else group[0] for group in groups]


def _joined(group: Sequence[Line]) -> Line:
    return group[0]._replace(
        comment="\n\n".join(line.comment for line in group if line.comment),
        arrows=[one for line in group for one in line.arrows],
        highlights=[one for line in group for one in line.highlights],
        clock=next((line.clock for line in reversed(group) if line.clock), ""),
        labels=[one for line in group for one in line.labels],
        kept=[one for line in group for one in line.kept],
        variations=[one for line in group for one in line.variations],
    )

"""What an import did, or would do."""

from collections.abc import Callable, Iterable
from typing import Literal
from uuid import UUID

from msgspec import Struct

from tablescribe.domain.people.names import LookAlikes


class Remark(Struct):
    """`line` counts in the file's `unit`, and is 0 for the file as a whole."""

    line: int
    code: str
    text: str


class ImportedGame(Struct):
    """`record` is the id that it has. A new game has none in a dry run."""

    line: int
    record: UUID | None
    stored: Literal["now", "before", "again"]


class LookAlike(Struct):
    name: str
    like: list[str]


class ImportReport(Struct, kw_only=True):
    """`id` names the import, if it stored anything. `new` and `known` count its games.

    A `.game` file is stored even if it is known: it is `stored` "again", and `copy_of` is the earlier record.
    `without_result` counts the new games whose winner is not known. `columns` has what each of a
    spreadsheet's headings was taken to mean.
    """

    id: UUID | None = None
    file: str
    format: str
    format_title: str
    unit: str
    dry_run: bool
    new: int = 0
    known: int = 0
    without_result: int = 0
    games: list[ImportedGame] = []
    copy_of: UUID | None = None
    refusals: list[Remark] = []
    warnings: list[Remark] = []
    new_players: list[str] = []
    new_games: list[str] = []
    alike_players: list[LookAlike] = []
    alike_games: list[LookAlike] = []
    columns: dict[str, str] = {}


def newcomers(
    names: Iterable[str], known: list[str], key: Callable[[str], str]
) -> tuple[list[str], list[LookAlike]]:
    """The names that are new, and those of them that look like a known or an earlier one."""
    seen, index, new, alike = set(map(key, known)), LookAlikes(known), [], []
    for name in names:
        if key(name) not in seen:
            if like := index.of(name):
                alike.append(LookAlike(name, like))
            seen.add(key(name))
            index.add(name)
            new.append(name)
    return sorted(new, key=str.casefold), alike

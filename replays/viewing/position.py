"""A position in plain text."""

from collections import Counter
from collections.abc import Iterable

from tablescribe.domain.table.viewpoint import SeenPiece, SeenTable
from tablescribe.domain.wording import listed


def position_rows(table: SeenTable) -> list[str]:
    rows = {name: _pieces(pieces) for name, pieces in table.zones.items()}
    for name, values in table.counters.items():
        rows[f"{name} ="] = ", ".join(
            f"{seat} {'?' if value is None else value}" for seat, value in values.items()
        )
    width = max(map(len, rows), default=0)
    return [f"  {name:<{width}}  {text}" for name, text in rows.items()]


def state_of_play(table: SeenTable) -> str:
    if table.result:
        return table.result.reason
    return f"Waiting for {listed(table.question.seats)}: {table.question.prompt}" if table.question else ""


def _pieces(pieces: Iterable[SeenPiece]) -> str:
    by_owner: dict[str, Counter[str]] = {}
    for piece in pieces:
        by_owner.setdefault(piece.owner, Counter())[_word(piece)] += 1
    groups = []
    for owner, words in by_owner.items():
        text = " ".join(word if count == 1 else f"{word}(x{count})" for word, count in words.items())
        groups.append(f"[{owner}] {text}" if owner else text)
    return "  ".join(groups)


def _word(piece: SeenPiece) -> str:
    word = f"{piece.face}:{piece.strength}" if piece.strength else piece.face
    return f"{word}[{','.join(piece.tags)}]" if piece.tags else word

"""A replay as text."""

from collections import Counter
from collections.abc import Iterable

from tablescribe.domain.table.viewpoint import SeenPiece
from tablescribe.domain.wording import listed
from tablescribe.replays.viewing.frames import Frame
from tablescribe.service.cli.terminal import say


def show_story(frames: Iterable[Frame]) -> None:
    chapter: tuple[str, ...] = ()
    for frame in frames:
        for sentence in frame.story:
            for depth, title in enumerate(sentence.chapter):
                if sentence.chapter[: depth + 1] != chapter[: depth + 1]:
                    say(f"{'':7}{'  ' * depth}{title}", bold=True)
            chapter = sentence.chapter
            say(f"{frame.n:>5}  {'  ' * len(chapter)}{sentence.text}")
        for objection in frame.entry.objections if frame.entry else ():
            label = f"{objection.kind} {objection.rule}".strip()
            say(f"{frame.n:>5}  {'  ' * len(chapter)}{label}: {objection.text}", colour="yellow")


def show_table(frame: Frame, length: int) -> None:
    table = frame.table
    rows = {name: _pieces(pieces) for name, pieces in table.zones.items()}
    for name, values in table.counters.items():
        rows[f"{name} ="] = ", ".join(
            f"{seat} {'?' if value is None else value}" for seat, value in values.items()
        )
    say(f"\nPosition after {frame.n} of {length} entries", bold=True)
    width = max(map(len, rows), default=0)
    for name, text in rows.items():
        say(f"  {name:<{width}}  {text}")
    if table.result:
        say(f"\n{table.result.reason}", bold=True)
    elif table.question:
        say(f"\nWaiting for {listed(table.question.seats)}: {table.question.prompt}", bold=True)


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

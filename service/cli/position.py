"""A replay as text."""

from collections.abc import Iterable

from tablescribe.replays.viewing.frames import Frame
from tablescribe.replays.viewing.position import position_rows, state_of_play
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
    say(f"\nPosition after {frame.n} of {length} entries", bold=True)
    for row in position_rows(frame.table):
        say(row)
    say(f"\n{state_of_play(frame.table)}", bold=True)

"""A replay, a lesson or a position as one HTML file, made from the site's modules, that needs no server."""

import gzip
import posixpath
import re
from base64 import b64encode
from collections.abc import Iterable
from typing import TYPE_CHECKING

import msgspec
from jinja2 import Environment, FileSystemLoader

from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, SeenTable, Viewpoint
from tablescribe.domain.wording import safe
from tablescribe.replays.lessons.staging import Staged
from tablescribe.replays.viewing.frames import Frame, frames
from tablescribe.replays.viewing.heading import Heading, heading_of
from tablescribe.replays.viewing.notes import annotations
from tablescribe.replays.viewing.position import state_of_play
from tablescribe.service.assets import STYLESHEETS, WEB, drawn_boards

if TYPE_CHECKING:
    from tablescribe.service.app.lessons import ShownLesson

_OFFLINE_STYLES = tuple(name for name in STYLESHEETS if name not in ("statistics", "judging"))
_POSITION_STYLES = ("tokens", "base", "components", "board")
_IMPORT = re.compile(r'(\bfrom|^import) "(\.{1,2}/[^"]+)"', re.MULTILINE)
_templates = Environment(loader=FileSystemLoader(WEB), autoescape=True)


def replay_page(history: History, sight: Viewpoint) -> bytes:
    """It holds the given viewpoint, and each that sees no more than it does."""
    record, heading = history.record, heading_of(history.record.setup, history.captions)
    names = dict.fromkeys([sight.name, *(record.setup.seats if sight.name == ALL else ()), PUBLIC])
    game, seen = find_game(heading.game), annotations(history, sight)
    content = {
        "record": heading,
        "rules": game.rules if game else {},
        "viewpoints": list(names),
        "frames": {name: _packed_frames(history, Viewpoint(name)) for name in names},
        "notes": {name: seen.for_(Viewpoint(name)) for name in names},
    }
    return _page("replay", heading.title or heading.game_title, [heading.game], content)


def _packed_frames(history: History, sight: Viewpoint) -> msgspec.Raw:
    """Each is encoded as it is made, since as objects they take ten times the room."""
    run = frames(history, 0, history.record.length, sight, lean=True)
    return msgspec.Raw(b"[%b]" % b",".join(map(msgspec.json.encode, run)))


def lesson_page(lesson: "ShownLesson", staged: Staged) -> bytes:
    """There is no referee in the file, so it holds the verdicts on the likely tries."""
    examiners = {f"{chapter + 1}.{step + 1}": one for (chapter, step), one in staged.examiners.items()}
    content: dict[str, object] = {
        "lesson": lesson,
        "verdicts": {place: one.likely_verdicts() for place, one in examiners.items()},
        "openings": {place: one.comments_by_opening() for place, one in examiners.items()},
    }
    games = [chapter.record.game for chapter in lesson.chapters]
    return _page("lesson", lesson.title, games, content)


def position_page(heading: Heading, table: SeenTable, viewpoint: str) -> bytes:
    frame, caption = Frame(0, None, [], [], [], [], table, patch=False), state_of_play(table)
    content = {"record": heading, "frame": frame, "viewpoint": viewpoint, "caption": caption}
    return _page("position", heading.game_title, [heading.game], content, _POSITION_STYLES)


def _page(
    kind: str,
    title: str,
    games: Iterable[str],
    content: dict[str, object],
    styles: Iterable[str] = _OFFLINE_STYLES,
) -> bytes:
    drawn = drawn_boards()
    boards = {game: f"boards/{game if game in drawn else 'generic'}" for game in games}
    main = f"offline/{kind}.js"
    sheets = [f"styles/{name}" for name in styles]
    sheets += sorted(set(boards.values()))
    packed = gzip.compress(msgspec.json.encode({**content, "boards": boards}), compresslevel=6, mtime=0)
    page = _templates.get_template("offline.html").render(
        title=safe(title),
        main=main,
        styles="\n".join(_source(f"{sheet}.css") for sheet in sheets),
        imports=_modules([main, *(f"{board}.js" for board in boards.values())]),
        icon=b64encode(_source("icon.svg").encode()).decode(),
        content=b64encode(packed).decode(),
    )
    return page.encode()


def _modules(wanted: list[str]) -> dict[str, str]:
    """An import map that holds each module, and all that it imports, under its path."""
    modules: dict[str, str] = {}
    while wanted:
        name = wanted.pop()

        def by_path(found: re.Match[str], folder: str = posixpath.dirname(name)) -> str:
            wanted.append(posixpath.normpath(f"{folder}/{found[2]}"))
            return f'{found[1]} "{wanted[-1]}"'

        if name not in modules:
            source = _IMPORT.sub(by_path, _source(name))
            modules[name] = f"data:text/javascript;base64,{b64encode(source.encode()).decode()}"
    return modules


def _source(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")

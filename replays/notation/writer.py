"""Writes a record as `.game` text, in the one plain form."""

import json
import re
from collections.abc import Iterable, Iterator

from tablescribe.domain.kit import editions
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.history import History
from tablescribe.domain.record.texts import Texts
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import AnswerSealed, ChapterBegan, SealsOpened
from tablescribe.domain.table.results import TEAM, teams_in
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import ALL, Viewpoint

_NEEDS_QUOTES = re.compile(r"#|^[-:(\u2013\u2014\"'\u2018\u201c\u201e\u00ab]")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def write_record(history: History, sight: Viewpoint) -> str:
    entries = (placed.entry for placed in history.entries())
    captions = history.captions
    return write_game(history.record.setup, captions, entries, sight, history.texts)


def write_game(
    setup: Setup, captions: Captions, entries: Iterable[Entry], sight: Viewpoint, texts: Texts
) -> str:
    """What `sight` may not see is written "?", or left out if nothing of the line would be left."""
    body = [line for lines in lines_by_entry(entries, sight, texts) for line in lines]
    return "\n".join([*header_lines(setup, captions), *([""] if body else []), *body]) + "\n"


def header_lines(setup: Setup, captions: Captions) -> Iterator[str]:
    yield f"game: {setup.game}"
    for key in ("title", "event", "played", "location", "source"):
        if value := getattr(captions, key):
            yield f"{key}: {_header_value(value)}"
    if not captions.rated:
        yield "rated: no"
    for seat in setup.seats:
        name = captions.players.get(seat, "")
        # Unquoted, a comma would part two players.
        yield f"seat: {seat} {_header_value(name, is_quoted=',' in name)}".rstrip()
    for key, value in sorted(setup.options.items()):
        if key == TEAM:
            yield from (f"{key}: {' '.join(team)}" for team in teams_in(value))
        elif value:
            yield f"{key}: {_header_value(value)}"
    # Without the game's plugin there is no telling which values were changed, so all are written.
    game = find_game(setup.game)
    values, shipped = (game.completed(setup.edition), game.edition) if game else (setup.edition, {})
    for key, changed in sorted(editions.differences(values, shipped).items()):
        yield f"edition: {key} = {_toml(changed)}"


def _header_value(text: str, is_quoted: bool = False) -> str:
    """In double quotes if the reader would otherwise take part of it for a comment or for quoting."""
    return '"{}"'.format(text.replace('"', '""')) if is_quoted or _NEEDS_QUOTES.search(text) else text


def _toml(value: object) -> str:
    if isinstance(value, dict):
        keys = {key: key if _BARE_KEY.fullmatch(key) else json.dumps(key) for key in sorted(value)}
        return "{" + ", ".join(f"{written} = {_toml(value[key])}" for key, written in keys.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_toml, value))}]"
    return json.dumps(value, ensure_ascii=False).replace("#", "\\u0023")


def lines_by_entry(entries: Iterable[Entry], sight: Viewpoint, texts: Texts) -> list[list[str]]:
    written: list[list[str]] = []
    sealed: dict[int, Action] = {}
    for entry in entries:
        action, lines = sight.action(entry), list[str]()
        written.append(lines)
        is_veiled = action != entry.action
        if is_veiled and any(isinstance(fact, AnswerSealed) for fact in entry.facts):
            sealed[len(written) - 1] = entry.action
            lines.append(f"# {action.seat} has answered in secret")
        elif is_veiled and action.seat == SCRIBE:
            if action.verb == "set" and not entry.asides:
                lines.append(f"# {action}: the rest of this line is secret")
        elif not entry.implied:
            lines.append(str(texts.action(action)))
        if sight.name != ALL:
            lines += map(str, entry.asides)
            lines += (str(line) for seen_by, line in entry.whispers if sight.sees(seen_by))
        for fact in entry.facts:
            if isinstance(fact, SealsOpened):
                for index, answer in sealed.items() if fact.shown else ():
                    written[index][0] = str(texts.action(answer))
                sealed.clear()
            elif isinstance(fact, ChapterBegan) and fact.depth == 0 and fact.title:
                lines += ["", f"# {texts.fill(fact.title)}"]
    return written

"""A record of chess as PGN."""

import re
from collections.abc import Iterator, Sequence

import chess

from tablescribe.kit import Line, Malformed, Transcript

from .pgn_reading import NAG, RESULTS, UNSCORED, day_in
from .table import BLACK, WHITE, Table, board_from

COLUMNS = 79
_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}


def written(game: Transcript, table: Table) -> str:
    lines = [Line(*line) for line in game.lines]
    kept = {name: value for name, value in lines[0].kept if name[0] not in f"%{NAG}"}
    ours = {"Event": game.event or game.title, "White": game.players[WHITE], "Black": game.players[BLACK]}
    result = next((text for text, winners in RESULTS.items() if winners == game.winners), "*")
    ours["Result"] = result = "*" if UNSCORED in lines[-1].kept else result
    if day_in(kept) != game.played:
        ours["Date"] = ".".join([*game.played.split("-"), "??", "??"][:3])
    if table.variant == "chess960" and not re.search("(?i)960|fisch", kept.get("Variant", "")):
        ours["Variant"] = "Chess960"
    start = board_from(table.fen, table.variant == "chess960")
    if table.fen:
        ours |= {"SetUp": "1", "FEN": start.fen() if table.fen.isdecimal() else table.fen}
    tags = _ROSTER | kept | {name: value for name, value in ours.items() if value}
    head = ('[{} "{}"]'.format(name, re.sub(r'["\\]', r"\\\g<0>", value)) for name, value in tags.items())
    words = [*_words(lines, start.ply()), result]
    return "\n".join([*head, "", *_wrapped(words), "", ""])


def _words(lines: Sequence[Line], ply: int) -> Iterator[str]:
    variations, needs_number, last = list[Sequence[Line]](), True, None
    for line in lines:
        match line.text.split():
            case [_, "move" | "claim", move]:
                number = f"{ply // 2 + 1}{'...' if ply % 2 else '.'} " if needs_number or not ply % 2 else ""
                remarks = list(_remarks(line))
                yield from [number + move, *remarks]
                for variation in variations:
                    yield from ["(", *_words(variation, ply), ")"]
                ply, needs_number, variations = ply + 1, bool(remarks or variations), []
                last = Line(0, line.text)
            case ["gap", _, *_] | ["set", _, *_] if line.text.split()[1] in (
                WHITE,
                BLACK,
                *chess.SQUARE_NAMES,
            ):
                raise Malformed(
                    "export.position", "PGN cannot hold a position that was set by hand in mid-game."
                )
            case _:
                yield from _remarks(line)
        variations += (variation for variation in line.variations if any(one.text for one in variation))
    # PGN has no variation after the last move, so such a one repeats that move.
    for variation in variations if last else ():
        yield from ["(", *_words([*filter(None, [last]), *variation], ply - 1), ")"]


def _remarks(line: Line) -> Iterator[str]:
    yield from (f"{NAG}{value}" for name, value in line.kept if name == NAG)
    commands = [
        f"[{name} {value}]" for name, value in line.kept if name[0] == "%" and name not in ("%cal", "%csl")
    ]
    colours = {
        mark.strip()[1:]: mark.strip()[:1]
        for name, value in line.kept
        if name in ("%cal", "%csl")
        for mark in value.split(",")
    }
    for name, marks in (("csl", line.highlights), ("cal", map("".join, line.arrows))):
        if drawn := [colours.get(mark, "G") + mark for mark in marks if re.fullmatch("([a-h][1-8])+", mark)]:
            commands.append(f"[%{name} {','.join(drawn)}]")
    # A comment has no way to hold a closing brace.
    if text := " ".join([*commands, line.comment.replace("}", ")")]).strip():
        yield f"{{ {text} }}"


def _wrapped(words: Sequence[str]) -> list[str]:
    rows = [""]
    for word in words:
        if rows[-1] and len(rows[-1]) + len(word) >= COLUMNS:
            rows.append("")
        rows[-1] += f" {word}" if rows[-1] else word
    return rows

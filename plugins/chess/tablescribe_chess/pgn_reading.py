"""PGN's text as games. Whether a move is legal is left to the referee."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tablescribe.kit import MAX_NESTING, Line, Malformed, Transcript, quoted

from .notation import plain
from .table import BLACK, OTHER, WHITE, board_from

RESULTS = {"1-0": (WHITE,), "0-1": (BLACK,), "1/2-1/2": (), "½-½": (), "1/2": ()}
RESULTS |= {text.replace("-", "\u2013"): winners for text, winners in RESULTS.items()}
_FORFEITS = {f"+{between}-": (WHITE,) for between in ("", *"/:-")}
_FORFEITS |= {text[::-1]: (BLACK,) for text in _FORFEITS}
"""Only a `Result` tag can tell these from an evaluation."""
USED_TAGS = ("Event", "White", "Black", "FEN", "SetUp")
NAG = "$"
UNSCORED = ("*", "")
"""Kept at the end of a problem, which ends in mate and has no result."""
SIGNS = {
    1: "!",
    2: "?",
    3: "!!",
    4: "??",
    5: "!?",
    6: "?!",
    7: "□",
    10: "=",
    13: "∞",
    14: "+=",
    15: "=+",
    16: "±",
}
SIGNS |= {17: "∓", 18: "+-", 19: "-+", 146: "N"}
_NAGS = {sign: number for number, sign in SIGNS.items()} | {"+/-": 16, "-/+": 17, "+/=": 14, "=/+": 15}
_NAGS |= {"⩲": 14, "⩱": 15, "~": 13, "=/∞": 44, "+\u2212": 18, "\u2212+": 19, "+\u2013": 18, "\u2013+": 19}
_GLUED = re.compile(
    rf"(.{{1,8}}?[1-8OQRBN][+#]??)({'|'.join(re.escape(one) for one in _NAGS if one != 'N')})"
)
_STANDARD = ("", "standard", "chess", "classical", "normal", "fromposition", "illegal")
_CHESS960 = ("chess960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "960", "freestyle")
_TOKEN = re.compile(
    r"""(?P<tag>\[[ \t]*+(\w++)[ \t]*+"((?:[^"\\\n]++|\\.|"(?![ \t]*+\]))*+)"[ \t]*+\])
    | (?P<comment>\{(?:[^}\n]++|\n(?!\[Event[ ]"))*+\}?|;.*)
    | (?P<skipped>^%.*|[0-9]*+\.++|e\.p\.|…)
    | (?P<blank>\n[ \t]*+(?=\n))
    | (?P<word>[()]|\$[0-9]{1,3}|[!?]{1,2}|[^\s(){};!?$]++|\S)""",
    re.VERBOSE | re.MULTILINE,
)
_COMMAND = re.compile(r"\[%(\w+)\s+([^\][]*)\]")
_SQUARE = re.compile("[a-h][1-8]")


@dataclass
class _Text:
    """One game's tags and tokens, each with its line."""

    line: int
    tags: dict[str, str] = field(default_factory=dict)
    tokens: list[tuple[int, str]] = field(default_factory=list)


def games_in(text: str) -> Iterator[Transcript | Malformed]:
    for game in _joined(_blocks(text)):
        try:
            yield _transcript(game)
        except Malformed as error:
            yield Malformed(error.code, error.text, error.line or game.line)


def _blocks(text: str) -> Iterator[_Text]:
    """A block ends with a result, before a tag that cannot be its own, or at a blank line among tags."""
    block, line, counted, depth, is_after_blank = _Text(0), 1, 0, 0, False
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind == "blank":
            is_after_blank = True
        if kind in ("blank", "skipped"):
            continue
        line, counted = line + text.count("\n", counted, token.start()), token.start()
        if kind == "tag" and block.line and (block.tokens or is_after_blank or token[2] in block.tags):
            yield block
            block, depth = _Text(0), 0
        block.line, is_after_blank = block.line or line, False
        if kind == "tag":
            block.tags[token[2]] = re.sub(r'\\(["\\])', r"\1", token[3]).strip()
            continue
        word = token[0]
        glued = kind == "word" and _GLUED.fullmatch(word)
        block.tokens += [(line, glued[1]), (line, glued[2])] if glued else [(line, word)]
        depth += (word == "(") - (word == ")")
        if not depth and (word in RESULTS or word == "*"):
            yield block
            block = _Text(0)
    yield from [block] if block.line else []


def _joined(blocks: Iterator[_Text]) -> Iterator[_Text]:
    """Some programs put a blank line among one game's tags, and others write games of tags alone."""
    last = None
    for block in blocks:
        if last and not last.tokens and last.tags.keys().isdisjoint(block.tags):
            last.tags |= block.tags
            last.tokens = block.tokens
        elif block.tags or any(plain(word) for _, word in block.tokens):
            yield from [last] if last else []
            last = block
    yield from [last] if last else []


def _transcript(game: _Text) -> Transcript:
    tags = {name: value for name, value in game.tags.items() if value.strip("?")}
    variant = re.sub(r"[\W_]", "", tags.get("Variant", "").lower())
    if variant not in _STANDARD + _CHESS960:
        text = f"This is a game of {quoted(tags['Variant'])}. Only standard chess and Chess960 are refereed."
        raise Malformed("variant.unknown", text)
    fen = tags.get("FEN", "")
    is_chess960 = variant in _CHESS960 or bool(
        fen and board_from(fen, True).has_chess960_castling_rights() and re.search(r" [wb] \S*[A-Ha-h]", fen)
    )
    result = tags.get("Result", "")
    ending = game.tokens.pop()[1] if game.tokens and game.tokens[-1][1] in (*RESULTS, "*", result) else ""
    seat = WHITE if not fen or board_from(fen, is_chess960).turn else BLACK
    opening = Line(game.line, "", kept=[tag for tag in game.tags.items() if tag[0] not in USED_TAGS])
    lines = _lines(iter(game.tokens), opening, seat, 0)
    if ending == "*" and lines[-1].text.endswith("#"):
        lines[-1] = lines[-1]._replace(kept=[*lines[-1].kept, UNSCORED])
    return Transcript(
        line=game.line,
        game="chess",
        lines=lines,
        players={WHITE: tags.get("White", ""), BLACK: tags.get("Black", "")},
        options={"variant": "chess960" if is_chess960 else "standard", "fen": fen},
        event=tags.get("Event", ""),
        played=day_in(game.tags),
        winners=RESULTS.get(result, _FORFEITS.get(result, RESULTS.get(ending))),
    )


def day_in(tags: dict[str, str]) -> str:
    days = (re.match(r"[0-9]{4}([-./][0-9]{1,2}){0,2}", tags.get(name, "")) for name in ("Date", "UTCDate"))
    day = next((found[0] for found in days if found), "")
    return "-".join(part.zfill(2) for part in re.split("[-./]", day) if part.strip("0"))


def _lines(tokens: Iterator[tuple[int, str]], opening: Line, seat: str, depth: int) -> list[Line]:
    """Up to the bracket that closes this line of play. A variation hangs from the move before."""
    lines = [opening]
    for number, word in tokens:
        if move := plain(word):
            lines.append(Line(number, f"{seat} move {move}"))
            seat = OTHER[seat]
        elif word == ")" and depth:
            return lines
        elif word == "(":
            if depth == MAX_NESTING:
                raise Malformed("pgn.too-deep", f"Its variations are nested more than {depth} deep.", number)
            fork, mover = (-2, OTHER[seat]) if lines[1:] else (0, seat)
            variation = _lines(tokens, Line(number, ""), mover, depth + 1)
            lines[fork] = lines[fork]._replace(variations=[*lines[fork].variations, variation])
        elif word[0] in "{;":
            if word[0] == "{" and word[-1] != "}":
                raise Malformed("pgn.unfinished", "This comment has no closing brace.", number)
            lines[-1] = _commented(lines[-1], word[1:].removesuffix("}"))
        elif nag := int(word[1:]) if re.fullmatch(r"\$[0-9]+", word) else _NAGS.get(word):
            last = lines[-1]
            lines[-1] = last._replace(
                labels=[*last.labels, SIGNS.get(nag, f"${nag}")], kept=[*last.kept, (NAG, str(nag))]
            )
        elif not (word.isdecimal() or word in (*RESULTS, "*", "$0")):
            raise Malformed(
                "pgn.word", f"{quoted(word)} is not a move. PGN has them as e4, Nf3, O-O or e8=Q.", number
            )
    if depth:
        raise Malformed("pgn.unfinished", "This variation has no closing bracket.", opening.number)
    return lines


def _commented(line: Line, text: str) -> Line:
    """Commands such as `[%clk 0:03:00]` are kept, and those for clocks, arrows and squares also shown."""
    commands = _COMMAND.findall(text)
    marks = [
        _SQUARE.findall(mark)
        for name, value in commands
        if name in ("cal", "csl")
        for mark in value.split(",")
    ]
    return line._replace(
        comment=f"{line.comment} {_COMMAND.sub('', text).strip()}".strip(),
        arrows=[*line.arrows, *((ends[0], ends[1]) for ends in marks if len(ends) == 2)],
        highlights=[*line.highlights, *(ends[0] for ends in marks if len(ends) == 1)],
        clock=next((value.strip() for name, value in commands if name == "clk"), line.clock),
        kept=[*line.kept, *((f"%{name}", value) for name, value in commands)],
    )

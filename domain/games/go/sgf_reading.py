"""SGF's nodes as a game of Go."""

import re
from collections.abc import Iterator, Sequence
from functools import reduce
from string import ascii_lowercase

from tablescribe.kit import Line, Malformed, SgfNode, Transcript, quoted, title

from .goban import BLACK, EMPTY, OTHER, WHITE, Goban, Shape
from .table import RULE_SETS, shape_named

COLOURS = {"B": BLACK, "W": WHITE}
SET_UP = {"AE": EMPTY, "AB": BLACK, "AW": WHITE}
MARKS = ("CR", "MA", "SL", "SQ", "TR", "LB")
CLOCKS = ("BL", "WL")
JUDGEMENTS = {"TE": "!", "BM": "?", "IT": "!?", "DO": "?!"}
RULES = {name: name for name in RULE_SETS} | {
    "nz": "new-zealand",
    "goe": "ing",
    "jp": "japanese",
    "cn": "chinese",
}
OLD_PASS = "tt"
_WIN = re.compile(
    r"(b|w)(?:lack|hite)?(?:\s*\+|\s+w[io]n)\s*(.*)|.*?([黒黑白흑백]).*[勝胜승].*", re.IGNORECASE
)
_DRAWS = ("0", "draw", "jigo")
_FOX_KOMI = {"275": "5.5", "325": "6.5", "375": "7.5", "550": "5.5", "650": "6.5", "750": "7.5"}
"""Fox writes hundredths: of a point, or under Chinese rules of a stone, which is two points."""


def transcript_of(main: list[SgfNode]) -> Transcript:
    root = _whole_root(main)
    if (game := root.take_text("GM") or "1") != "1":
        raise Malformed("sgf.game", f"This is SGF's game number {quoted(game)}, and not Go.")
    for name in ("FF", "CA", "AP"):
        root.take(name)
    shape = shape_named(root.take_text("SZ") or "19")
    start = {point: colour for point, colour in _set_up(root, shape).items() if colour}
    options, (winners, is_resigned) = _options(main, shape, start), result_in(_text(root, "RE"))
    if "handicap" in options and "placement" not in options:
        start = start or dict.fromkeys(shape.handicap(int(options["handicap"])), BLACK)
    players = {colour: root.take_text(f"P{letter}") for letter, colour in COLOURS.items()}
    captions = {
        "title": root.take_text("GN"),
        "event": root.take_text("EV"),
        "played": day_in(_text(root, "DT")),
    }
    if moved := {letter: root.take(letter) for letter in COLOURS if letter in root.properties}:
        main.insert(1, SgfNode(root.line, moved, root.variations))
        root.variations = []
    lines = list(_lines(main, shape))
    lines += _dead_stones(main[-1], lines, Goban(shape, start))
    if winners and not is_resigned:
        lines.append(Line(main[-1].line, "", labels=[_text(root, "RE")]))
    if is_resigned and winners and any(line.text for line in lines):
        lines.append(Line(main[-1].line, f"{OTHER[winners[0]]} resign"))
    return Transcript(
        line=root.line, game="go", lines=lines, players=players, options=options, winners=winners, **captions
    )


def _whole_root(main: list[SgfNode]) -> SgfNode:
    """Some servers give the players, or the handicap stones, in a second node before the first move."""
    root = main[0]
    has_begun = root.variations or root.properties.keys() & {*SET_UP, *COLOURS}
    if main[1:] and not has_begun and main[1].properties.keys().isdisjoint(COLOURS):
        second = main.pop(1)
        root.variations = second.variations
        for name, values in second.properties.items():
            root.properties[name] = [*root.properties.get(name, []), *values] if name == "C" else values
    return root


def _text(node: SgfNode, name: str) -> str:
    """A property that is also kept, since we hold only part of what it says."""
    return " ".join(node.properties.get(name, [])).strip()


def day_in(dates: str) -> str:
    """The first day of a game, which may have taken several."""
    found = re.search(r"([0-9]{4})(?:\D{1,2}([0-9]{1,2})(?:\D{1,2}([0-9]{1,2}))?(?![0-9]))?", dates)
    return "-".join(part.zfill(2) for part in found.groups() if part and int(part)) if found else ""


def result_in(written: str) -> tuple[tuple[str, ...] | None, bool]:
    """The winners, of whom a draw has none, and whether the loser resigned."""
    if found := _WIN.fullmatch(written[:200]):
        winner = BLACK if (found[1] or found[3]).lower() in "b黒黑흑" else WHITE
        return (winner,), bool(re.match(r"r|.*(resign|中押|中盘|中盤|불계)", (found[2] or written).lower()))
    return () if written.lower() in _DRAWS else None, False


def _options(main: Sequence[SgfNode], shape: Shape, stones: dict[str, str]) -> dict[str, str]:
    root = main[0]
    options = {"size": shape.name}
    options["rules"] = RULES.get("-".join(_text(root, "RU").lower().split()), "japanese")
    found = re.match(r"-?[0-9]{1,3}([.,][0-9]{1,6})?", re.sub(r"^\+|^(?=\.)", "0", _text(root, "KM")))
    options["komi"] = _FOX_KOMI.get(found[0], found[0]) if found else "0"
    movers = [colour for node in main for letter, colour in COLOURS.items() if letter in node.properties]
    handicap = int(given) if re.fullmatch("[0-9]{1,3}", given := _text(root, "HA")) else 0
    stars = dict.fromkeys(shape.handicap(handicap), BLACK)
    has_later_stones = any("AB" in node.properties for node in main)
    if handicap > 1 and not stones and movers[:2] == [BLACK, BLACK]:
        options |= {"handicap": given, "placement": "free"}
    elif 1 < handicap < len(shape.around) and (
        stones or (stars and movers[:1] != [BLACK] and not has_later_stones)
    ):
        options["handicap"] = given
    if stones and stones != stars:
        sides = ([colour, *(point for point in stones if stones[point] == colour)] for colour in OTHER)
        options["stones"] = " ".join(word for side in sides if side[1:] for word in side)
    usual = WHITE if "handicap" in options and "placement" not in options else BLACK
    first = next(iter(movers), COLOURS.get(root.take_text("PL").upper()[:1], usual))
    return options | ({"first": first} if first != usual else {})


def _set_up(node: SgfNode, shape: Shape) -> dict[str, str]:
    return {point: colour for name, colour in SET_UP.items() for point in points_in(node.take(name), shape)}


def points_in(values: Sequence[str], shape: Shape) -> list[str]:
    """Those that are on the board. `aa:cc` is a rectangle."""
    points: list[str] = []
    for value in values:
        if found := re.fullmatch(r"([a-z])([a-z])(?::([a-z])([a-z]))?", value.strip().lower()):
            left, top, right, bottom = (
                ascii_lowercase.index(one) for one in (found[0] * 2).replace(":", "")[:4]
            )
            points += (point for row in shape.rows[top : bottom + 1] for point in row[left : right + 1])
    return points


def _lines(nodes: Sequence[SgfNode], shape: Shape, moves: int = 0, mover: str = "") -> Iterator[Line]:
    """`mover` made the last of the `moves` before these nodes."""
    for node in nodes:
        texts = [f"set {point} {colour}".strip() for point, colour in _set_up(node, shape).items()]
        if mover and _text(node, "PL").upper()[:1] == mover:
            texts.append(f"gap {COLOURS[mover]} {moves + 1}")
        for letter in (letter for letter in COLOURS if letter in node.properties):
            texts.append(_move(node, letter, shape))
            moves, mover = moves + 1, letter
        yield from (Line(node.line, text) for text in texts[:-1])
        comment, marks = node.take_text("C"), [one for name in MARKS for one in node.properties.get(name, [])]
        labels = [one.partition(":") for one in node.properties.get("LB", [])]
        arrows = [tuple(points_in(one.split(":"), shape)) for one in node.take("AR")]
        yield Line(
            node.line,
            texts[-1] if texts else "",
            comment,
            arrows=[(ends[0], ends[1]) for ends in arrows if len(ends) == 2],
            highlights=points_in(
                [one if len(one) == 5 and one[3:].islower() else one[:2] for one in marks], shape
            ),
            clock=next((_clock(_text(node, name)) for name in CLOCKS if name in node.properties), ""),
            labels=[
                *(sign for name, sign in JUDGEMENTS.items() if name in node.properties),
                *(f"{text}: {point.upper()}" for at, _, text in labels for point in points_in([at], shape)),
            ],
            kept=[(name, value) for name, values in node.properties.items() for value in values],
            variations=[list(_lines(variation, shape, moves, mover)) for variation in node.variations],
        )


def _clock(seconds: str) -> str:
    found = re.match(r"[0-9]{1,7}", seconds)
    return "{}:{:02}".format(*divmod(int(found[0]), 60)) if found else ""


def _move(node: SgfNode, letter: str, shape: Shape) -> str:
    value = node.take_text(letter)
    if points := points_in([value], shape):
        return f"{COLOURS[letter]} play {points[0]}"
    if value.lower() in ("", OLD_PASS, "pass"):
        return f"{COLOURS[letter]} pass"
    raise Malformed(
        "sgf.point", f"{title(COLOURS[letter])}'s move {quoted(value)} is not on the board.", node.line
    )


def changed(goban: Goban, text: str) -> Goban:
    """After one line of notation."""
    match text.split():
        case [colour, "play", point]:
            return goban.after(colour, point)
        case ["set", colour, *points] if colour in OTHER:
            others = {point: stone for point, stone in goban.stones.items() if stone != colour}
            return Goban(goban.shape, others | dict.fromkeys(points, colour))
        case ["set", point, *colours] if point in goban.shape.around:
            return (
                Goban(goban.shape, {**goban.stones, point: colours[0]}) if colours else goban.without([point])
            )
    return goban


def _dead_stones(last: SgfNode, lines: Sequence[Line], start: Goban) -> list[Line]:
    """Those that lie in the territory marked at the end, if play has stopped."""
    texts = [line.text for line in lines if line.text]
    if [text.partition(" ")[2] for text in texts[-2:]] != ["pass", "pass"]:
        return []
    goban = reduce(changed, texts, start)
    dead = [
        point
        for letter, colour in COLOURS.items()
        for point in points_in(last.properties.get(f"T{letter}", []), goban.shape)
        if goban[point] == OTHER[colour]
    ]
    return [Line(last.line, f"{BLACK} dead {' '.join(dead)}")] if dead else []

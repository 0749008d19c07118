"""A record of Go as SGF's nodes."""

from collections.abc import Iterator, Sequence
from string import ascii_lowercase

from tablescribe.kit import Line, SgfNode, Transcript, title

from .goban import BLACK, LETTERS, OTHER, WHITE, Goban, Shape
from .sgf_reading import COLOURS, MARKS, SET_UP, changed, day_in, points_in, result_in
from .table import Table

RULE_NAMES = {"aga": "AGA", "new-zealand": "NZ", "ing": "GOE", "tromp-taylor": "Tromp-Taylor"}


def main_line(game: Transcript, table: Table) -> list[SgfNode]:
    lines, shape = [Line(*line) for line in game.lines], table.shape
    nodes = list(_nodes(lines, Goban(shape, table.starting_stones), Goban(shape, {})))
    kept = nodes[0].properties
    said = {name: " ".join(values) for name, values in kept.items()}
    ours = {"FF": "4", "GM": "1", "CA": "UTF-8", "AP": "Tablescribe", "SZ": shape.name.replace("x", ":")}
    ours |= {"PB": game.players[BLACK], "PW": game.players[WHITE], "GN": game.title, "EV": game.event}
    # What came in goes out as it was, unless the record has come to say otherwise.
    if day_in(said.get("DT", "")) != game.played:
        ours["DT"] = game.played
    if "RU" not in said:
        ours["RU"] = RULE_NAMES.get(table.rule_set, title(table.rule_set))
    if "KM" not in said:
        ours["KM"] = f"{table.komi:g}"
    if "HA" not in said and table.handicap:
        ours["HA"] = str(table.handicap)
    if "PL" not in said and table.first in OTHER:
        ours["PL"] = table.first[0].upper()
    if result_in(said.get("RE", ""))[0] != game.winners:
        ours["RE"] = _result(game, lines)
    nodes[0].properties = {name: [value] for name, value in ours.items() if value}
    nodes[0].properties |= {name: values for name, values in kept.items() if name not in ours}
    if any(line.scores for line in lines):
        _mark_territory(nodes[-1], table)
    return nodes


def _result(game: Transcript, lines: Sequence[Line]) -> str:
    if not game.winners:
        return "?" if game.winners is None else "0"
    winner = game.winners[0]
    lead = sum(line.scores.get(winner, 0) - line.scores.get(OTHER[winner], 0) for line in lines)
    is_resigned = any(line.text == f"{OTHER[winner]} resign" for line in lines)
    return f"{winner[0].upper()}+{'R' if is_resigned else f'{lead:g}' if lead > 0 else ''}"


def _nodes(lines: Sequence[Line], goban: Goban, shown: Goban) -> Iterator[SgfNode]:
    """`shown` is the board that the nodes so far give, which set-up properties bring up to date."""
    node = None
    for line in lines:
        goban, words = changed(goban, line.text), line.text.split()
        own: dict[str, list[str]] = {}
        if words[1:2] in (["play"], ["pass"]):
            own = {words[0][0].upper(): _values(words[2:], goban.shape) or [""]}
        elif differences := [point for point in goban.shape.around if goban[point] != shown[point]]:
            for name, colour in SET_UP.items():
                own[name] = _values([point for point in differences if goban[point] == colour], goban.shape)
        if node is None or own:
            yield (node := SgfNode(properties=own))
        shown = goban
        _annotate(node, line, goban.shape)
        node.variations += (_variation(lines, goban) for lines in line.variations)


def _variation(lines: Sequence[Line], goban: Goban) -> list[SgfNode]:
    first, *rest = _nodes(lines, goban, goban)
    return [first, *rest] if any(first.properties.values()) or first.variations or not rest else rest


def _annotate(node: SgfNode, line: Line, shape: Shape) -> None:
    properties, marked = node.properties, set[str]()
    for name, value in line.kept:
        points = points_in([value[:2] if name == "LB" else value], shape) if name in MARKS else []
        # A mark goes out in its own shape, unless its note has lost it.
        if set(points) <= set(line.highlights):
            properties.setdefault(name, []).append(value)
            marked.update(points)
    plain = [point for point in line.highlights if point in shape.around and point not in marked]
    properties.setdefault("MA", []).extend(_values(plain, shape))
    arrows = (arrow for arrow in line.arrows if set(arrow) <= shape.around.keys())
    properties.setdefault("AR", []).extend(":".join(_values(arrow, shape)) for arrow in arrows)
    if line.comment:
        properties["C"] = ["\n\n".join([*properties.get("C", []), line.comment])]


def _mark_territory(node: SgfNode, table: Table) -> None:
    live = table.goban.without(table.dead)
    for letter, colour in COLOURS.items():
        node.properties[f"T{letter}"] = _values(sorted(live.territory(colour)), live.shape)


def _values(points: Sequence[str], shape: Shape) -> list[str]:
    places = ((LETTERS.index(point[0]), shape.height - int(point[1:])) for point in points)
    return [ascii_lowercase[x] + ascii_lowercase[y] for x, y in places]

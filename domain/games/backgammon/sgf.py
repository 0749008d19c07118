"""gnubg's SGF, in which each game of a match is a tree of its own. Its analysis is left out."""

import re
from collections import Counter
from collections.abc import Iterator

from tablescribe import kit
from tablescribe.kit import File, Malformed, SgfNode, Transcript, quoted

from .position import BAR, OFF
from .table import BLACK, WHITE
from .transcribing import Transcriber

BACKGAMMON = 6
SEATS = {"W": WHITE, "B": BLACK}
TAGS = {"EV": "Event", "DT": "EventDate", "PC": "Site", "RO": "Round", "AN": "Annotator"}
_PLAY = re.compile(r"([1-6]{2})((?:[a-z]{2}){0,4})")
_RESULT = re.compile(r"([BW])\+([0-9]{1,6})")


class GnubgSgf(kit.Format):
    id = "sgf-gnubg"
    title = "gnubg's SGF"
    suffixes = (".sgf",)

    def recognises(self, file: File) -> bool:
        return kit.sgf_game(file) == BACKGAMMON

    def read(self, file: File) -> Iterator[Transcript | Malformed]:
        games: list[list[SgfNode]] = []
        for found in kit.read_sgf(file, lambda main: main):
            if games and (isinstance(found, Malformed) or _match_info(found[0]).get("game", 0) == 0):
                yield _match(games)
                games = []
            if isinstance(found, Malformed):
                yield found
            else:
                games.append(found)
        yield from [_match(games)] if games else []


FORMAT = GnubgSgf()


def _match_info(root: SgfNode) -> dict[str, int]:
    pairs = (re.fullmatch(r"(\w+):([0-9]{1,6})", value) for value in root.properties.get("MI", []))
    return {pair[1]: int(pair[2]) for pair in pairs if pair}


def _match(games: list[list[SgfNode]]) -> Transcript | Malformed:
    root = games[0][0]
    rules = root.take_text("RU").split(":")
    tags = {tag: text for name, tag in TAGS.items() if (text := " ".join(root.take_text(name).split()))}
    tags |= {rule: "On" if rule in rules else "Off" for rule in ("Crawford", "Jacoby")}
    tags["Variation"] = next((rule for rule in rules if "gammon" in rule.lower()), "Backgammon")
    match = Transcriber(root.line, _match_info(root).get("length", 0), tags)
    match.players = {seat: root.take_text(f"P{letter}") for letter, seat in SEATS.items()}
    try:
        for nodes in games:
            match.at, info = nodes[0].line, _match_info(nodes[0])
            match.game({WHITE: info.get("ws", 0), BLACK: info.get("bs", 0)})
            for node in nodes:
                match.at = node.line
                _read_node(match, node)
            if result := _RESULT.match(nodes[0].take_text("RE")):
                match.won(SEATS[result[1]], int(result[2]))
        return match.transcript()
    except Malformed as error:
        return Malformed(error.code, error.text, error.line or match.at)


def _read_node(match: Transcriber, node: SgfNode) -> None:
    for letter, seat in SEATS.items():
        if placed := [one for one in node.take(f"A{letter}") if re.fullmatch("[a-y]", one)]:
            match.checkers(seat, Counter(_point(seat, one) for one in placed))
        for value in node.take(letter):
            _read_move(match, seat, value)
    value, owner = node.take_text("CV"), SEATS.get(node.take_text("CP").upper(), "")
    if value.isdecimal() or owner:
        match.cube(int(value[:7]) if value.isdecimal() else None, owner)
    # With dice, it only says whose roll is waiting to be played.
    if (player := node.take_text("PL")) in SEATS and "DI" not in node.properties:
        match.say(f"gap {SEATS[player]}")
    match.comment(node.take_text("C"))


def _read_move(match: Transcriber, seat: str, value: str) -> None:
    if play := _PLAY.fullmatch(value):
        points = [_point(seat, letter) for letter in play[2]]
        match.roll(
            seat, play[1], [f"{start}/{end}" for start, end in zip(points[::2], points[1::2], strict=True)]
        )
    elif act := {"double": match.double, "take": match.take, "drop": match.drop}.get(value):
        act(seat)
    else:
        raise Malformed("move.unreadable", f"{quoted(value)} is not a roll or a turn of the cube.")


def _point(seat: str, letter: str) -> int:
    from_white = ord(letter) - ord("a") + 1
    return {"y": BAR, "z": OFF}.get(letter, from_white if seat == WHITE else BAR - from_white)

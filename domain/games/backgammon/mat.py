"""The `.mat` layout of Jellyfish, gnubg and XG: a column for each player, with White's on the left."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from tablescribe import kit
from tablescribe.kit import File, Line, Malformed, Transcript, quoted

from .notation import hops_in, words_in
from .position import BAR, Position, side_of
from .table import BLACK, OTHER, WHITE, Table
from .transcribing import Transcriber

LONGEST_LINE = 400
RIGHT_HALF = 16
COLUMN = 34
_TAG = re.compile(r'[;#]\s*\[([^"\]]+?)\s*"(.*)"\s*\]')
_LENGTH = re.compile(r"^[ \t]*(?:([0-9]{1,3})[ \t]+point|unlimited)[ \t]+(?:match|game)", re.I | re.M)
_GAME = re.compile(r"game\s+[0-9]+", re.I)
_SCORE = re.compile(r"(.*?)\s*:\s*([0-9]{1,6})\s+(.*?)\s*:\s*([0-9]{1,6})")
_EVENT = re.compile(
    r"\b(?:([1-6]{2}):|(doubles|beavers|raccoons|takes|accepts|drops|passes|rejects|wins|losses|loses|resigns)\b)",
    re.I,
)
_ILLEGAL = re.compile(r"illegal play\s*\((?:[^;]*;){12}((?:-?1?[0-9];){26}).*", re.I)
_TURN_NUMBER = re.compile(r"\s*(?:[0-9]+\))?\s*")


class Mat(kit.Format):
    id = "mat"
    title = "Jellyfish .mat"
    suffixes = (".mat", ".txt")
    writes = "backgammon"

    def recognises(self, file: File) -> bool:
        return bool(_LENGTH.search(file.head.replace("\r", "\n")))

    def read(self, file: File) -> Iterator[Transcript | Malformed]:
        for at, length, tags, rows in _matches(file.text()):
            match = Transcriber(at, length, tags)
            try:
                _read_rows(match, rows)
                yield match.transcript()
            except Malformed as error:
                yield Malformed(error.code, error.text, error.line or match.at)

    def write(self, game: Transcript, table: Table) -> str:
        lines = [Line(*line) for line in game.lines]
        tags = {"Event": game.event, "EventDate": game.played.replace("-", ".")}
        tags |= {"Player 1": game.players[WHITE], "Player 2": game.players[BLACK]}
        switches = {"Jacoby": table.jacoby_rule, "Beaver": table.beaver_rule}
        for name, value in ({"Crawford": table.crawford_rule} if table.length else switches).items():
            tags[name] = "On" if value == "yes" else "Off"
        head = [f'; [{name} "{value}"]' for name, value in (tags | dict(lines[0].kept)).items() if value]
        names = {seat: game.players[seat].replace(":", " ") or kit.title(seat) for seat in OTHER}
        return "\n".join([*head, "", f" {table.length} point match", *_Columns(names).rows(lines), ""])


FORMAT = Mat()


def _matches(text: str) -> Iterator[tuple[int, int, dict[str, str], list[tuple[int, str]]]]:
    """Each with its first line, its length, the tags before it, and its numbered rows."""
    match, tags = None, dict[str, str]()
    for at, row in enumerate(re.split(r"\r\r\n|\r\n?|\n", text), start=1):
        if len(row) < LONGEST_LINE and (tag := _TAG.fullmatch(row.strip())):
            tags[tag[1]] = tag[2]
        elif length := _LENGTH.match(row):
            yield from [match] if match else []
            match, tags = (at, int(length[1] or 0), tags, list[tuple[int, str]]()), {}
        elif match and row.strip():
            match[3].append((at, row.replace("\xa0", " ").expandtabs()))
    if not match:
        raise Malformed(
            "mat.length", "A match file has a line such as `7 point match` before its first game."
        )
    yield match


def _read_rows(match: Transcriber, rows: Sequence[tuple[int, str]]) -> None:
    seats, is_score_due = (WHITE, BLACK), False
    for match.at, row in rows:
        text = row.strip()
        if text[0] in ";#":
            match.comment(text[1:].strip())
        elif len(row) > LONGEST_LINE:
            raise Malformed("line.too-long", f"A line of a match holds at most {LONGEST_LINE} characters.")
        elif _GAME.match(text):
            is_score_due = True
        elif is_score_due:
            if not (score := _SCORE.fullmatch(text)):
                raise Malformed("mat.score", "A game begins with its score, as in `Ada : 0    Bea : 2`.")
            is_swapped = score[1] != score[3] == match.players[WHITE]
            seats, is_score_due = (BLACK, WHITE) if is_swapped else (WHITE, BLACK), False
            match.players |= zip(seats, (score[1], score[3]), strict=True)
            match.game(dict(zip(seats, (int(score[2]), int(score[4])), strict=True)))
        else:
            _read_turn(match, row, seats)


def _read_turn(match: Transcriber, row: str, seats: tuple[str, str]) -> None:
    events = list(_EVENT.finditer(row))
    if not _TURN_NUMBER.fullmatch(row[: events[0].start()] if events else row):
        raise Malformed("mat.line", f"{quoted(row.strip())} is not a roll, a turn of the cube or a result.")
    for index, (start, end) in enumerate(pairwise([*(event.start() for event in events), len(row)])):
        seat, event = seats[index > 0 or start >= RIGHT_HALF], events[index]
        rest, word = row[event.end() : end].strip(), (event[2] or "").lower()
        if event[1] and (illegal := _ILLEGAL.fullmatch(rest)):
            match.misplay(seat, event[1], _snowie_position(illegal[1]))
        elif event[1]:
            is_stuck = re.fullmatch(r"(can ?(no|')t|no) move|", rest.lower())
            play = "" if is_stuck else rest.replace("-", "/")
            match.roll(seat, event[1], None if "?" in rest else words_in(play))
        elif word in ("doubles", "beavers", "raccoons"):
            match.double(seat)
        elif word in ("takes", "accepts"):
            match.take(seat)
        elif word in ("drops", "passes", "rejects"):
            match.drop(seat)
        elif word == "wins":
            points = re.match(r"[0-9]{1,6}", rest)
            match.won(seat, int(points[0]) if points else 1, is_the_match="match" in rest.lower())


def _snowie_position(text: str) -> Position:
    """One side's bar, the other's 24 points and then its bar. The first side's checkers are negative."""
    other_bar, *points, own_bar = map(int, text.split(";")[:-1])
    own = {point: count for point, count in enumerate(points, start=1) if count > 0}
    other = {BAR - point: -count for point, count in enumerate(points, start=1) if count < 0}
    return Position(side_of(own | {BAR: abs(own_bar)}), side_of(other | {BAR: abs(other_bar)}))


class _Columns:
    """Lays a record's lines out, White's on the left."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names, self._score = names, dict.fromkeys(OTHER, 0.0)
        self._rows: list[str] = []
        self._games = self._turns = self._cube = self._last = 0
        self._open_row: int | None = None

    def rows(self, lines: Sequence[Line]) -> list[str]:
        for line in lines:
            words = line.text.split()
            self._take(words)
            self._rows += (f"; {text}" for text in line.comment.splitlines() if text.strip())
            for seat, points in line.scores.items():
                self._score[seat] += points
                if words[0] in OTHER:
                    self._end_game(seat, points)
        return self._rows

    def _take(self, words: Sequence[str]) -> None:
        match words:
            case [kit.CHANCE, "open", white, black] if white != black:
                self._put(WHITE if white > black else BLACK, f"{max(white, black)}{min(white, black)}:")
            case [seat, "roll", "=", *dice]:
                self._put(seat, f"{''.join(dice)}:")
            case [seat, "move", *checkers] if seat in OTHER:
                self._rows[self._last] += "".join(f" {start}/{end}" for start, end in hops_in(checkers))
            case [seat, "double" | "beaver" as verb]:
                self._cube *= 2
                self._put(seat, f" {verb.title()}s => {self._cube}")
            case [seat, "take" | "drop" as verb]:
                self._put(seat, f" {verb.title()}s")
            case ["gap", "game", _]:
                self._cube = 0
            case ["gap", _] | ["set", "white" | "black" | "cube", *_]:
                raise Malformed(
                    "export.position", "A `.mat` file cannot hold a position that was set by hand."
                )

    def _begin_game(self) -> None:
        self._games, self._turns, self._cube, self._open_row = self._games + 1, 0, 1, None
        left, right = (f"{self._names[seat]} : {self._score[seat]:g}" for seat in OTHER)
        self._rows += ["", f" Game {self._games}", f" {left:{COLUMN + 3}} {right}"]

    def _put(self, seat: str, text: str) -> None:
        if not self._cube:
            self._begin_game()
        if seat == WHITE or self._open_row is None:
            self._turns += 1
            self._open_row = len(self._rows)
            self._rows.append(f"{self._turns:3}) ")
        self._last, row = self._open_row, self._rows[self._open_row]
        self._rows[self._last] = row + text if seat == WHITE else f"{row:{COLUMN + 4}} {text}"
        if seat == BLACK:
            self._open_row = None

    def _end_game(self, winner: str, points: float) -> None:
        indent = 6 if winner == WHITE else COLUMN + 6
        self._rows.append(f"{'':{indent}}Wins {kit.counted(int(points), 'point')}")
        self._cube = 0

"""Reading FIDE's tournament report file (TRF), with the lines that pairing programs add to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple, cast, get_args

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.events.changes import Change, Entered, Excused, Paired
from tablescribe.domain.events.competition import Counted, Match, Round
from tablescribe.domain.events.reports import Report, result_of
from tablescribe.domain.events.terms import (
    LONGEST_NAME,
    MAX_ENTRANTS,
    MAX_ROUNDS,
    Bye,
    Dutch,
    Mark,
    Played,
    System,
)
from tablescribe.domain.events.terms import points_for as usual_points
from tablescribe.domain.kit.formats import File
from tablescribe.domain.table.points import Points, exact, figure
from tablescribe.domain.wording import counted, listed, quoted
from tablescribe.replays.notation.reader import at_line
from tablescribe.replays.notation.spelling import plain_text

MAX_TRF_BYTES = 4_000_000
FIRST_ROUND, ROUND_WIDTH = 91, 10
GAMES: dict[str, Mark] = {"1": "won", "=": "drawn", "0": "lost", "+": "forfeit-won", "-": "forfeit-lost"}
UNRATED: dict[str, Mark] = {"W": "won", "D": "drawn", "L": "lost"}
BYES: dict[str, Bye] = {"U": "bye", "F": "full-bye", "H": "half-bye", "Z": "zero-bye"}
SCORE_CODES: dict[str, tuple[Mark, ...]] = {
    "WW": ("won",),
    "BW": ("won",),
    "WD": ("drawn",),
    "BD": ("drawn",),
    "WL": ("lost",),
    "BL": ("lost",),
    "ZPB": ("zero-bye",),
    "HPB": ("half-bye",),
    "FPB": ("full-bye",),
    "PAB": ("bye",),
    "FW": ("forfeit-won",),
    "FL": ("forfeit-lost",),
}
"""Those of an XXS line."""
_WINS: tuple[Mark, ...] = ("won", "forfeit-won", "full-bye")
_SCORES = SCORE_CODES | {
    **dict.fromkeys(("W", "BBW"), _WINS),
    **dict.fromkeys(("D", "BBD"), ("drawn", "half-bye")),
    **dict.fromkeys(("L", "BBL"), ("lost",)),
    **dict.fromkeys(("P", "BBU"), ("bye",)),
    "A": ("zero-bye", "forfeit-lost"),
    "BBZ": ("zero-bye",),
    "BBF": ("forfeit-lost",),
    "X": (),
}
_ALONE: dict[str, Mark] = {**BYES, "1": "bye", "W": "bye", "+": "bye", "=": "half-bye", "D": "half-bye"}
_HEADING = ("022", "032", "042", "052", "102", "112", "122", "132")
_NOT_USED = {"013": "teams", "310": "teams", "250": "accelerations", "260": "prohibited pairings"}
_NUMBER = re.compile(r"-?[0-9]{1,4}([.,][0-9]{1,3})?")
_CELL = re.compile(r" *([0-9]{0,4}) ([wb -]) ([-+=10WDLUFHZ *?]) *", re.IGNORECASE)
_POINTS_COLUMN = re.compile(r" +[0-9]{1,3}[.,][0-9](?![0-9])")
_POINTS_END, _NAME_END = 84, 47


class Cell(NamedTuple):
    """One player's round as the file has it."""

    opponent: int = 0
    colour: str = " "
    result: str = " "

    @property
    def mark(self) -> Mark | None:
        """None for a game that has no result yet."""
        return (GAMES | UNRATED).get(self.result) if self.opponent else _ALONE.get(self.result, "zero-bye")


class Row(NamedTuple):
    line: int
    entered: Entered
    points: Points | None
    cells: list[Cell]

    def cell(self, round_: int) -> Cell:
        return self.cells[round_ - 1] if round_ <= len(self.cells) else Cell()


class Tournament:
    """What a file says. `changes` enter its players and pair its rounds."""

    def __init__(self, file: File) -> None:
        if len(file.data) > MAX_TRF_BYTES:
            raise TooLarge("file.too-large", f"A TRF file holds at most {MAX_TRF_BYTES:,} bytes.")
        self._warnings, self._rows = file.warnings, dict[int, Row]()
        self._lines: dict[str, list[tuple[int, str]]] = {}
        for number, line in enumerate(re.split(r"\r\n?|\n", file.text()), start=1):
            line = line.replace("\xa0", " ").replace("\u200b", "").strip("\ufeff\x1a").strip()
            with at_line(number):
                plain_text(line)
            if (code := line[:3].upper()) == "001":
                self._add(number, line)
            elif line[3:4].isspace():
                self._lines.setdefault(code, []).append((number, line[4:]))
        if not self._rows:
            raise Malformed(
                "trf.empty", "This is no TRF file: it has no line for a player, which begins 001."
            )
        for what in dict.fromkeys(what for code, what in _NOT_USED.items() if code in self._lines):
            self._warnings.append(f"Its {what} are left out.")
        self.name = plain_text(self._value("012")[:LONGEST_NAME])
        self.heading = "\n".join(f"{code} {text}" for code in _HEADING for _, text in self._all(code))
        self._played = max(
            (at for row in self._rows.values() for at, cell in enumerate(row.cells, 1) if cell.opponent),
            default=0,
        )
        self.system, self.rounds = self._system(), self._rounds()
        self.changes: list[Change] = [row.entered for _, row in sorted(self._rows.items())]
        self.changes += [*self._pairings(), *self._requests()]
        self.points, self.dutch = self._points(), self._dutch()

    def _add(self, line: int, text: str) -> None:
        text = _aligned(text)
        number = _whole(text[3:8], "start number", line) if text[3:8].strip() else len(self._rows) + 1
        if number in self._rows or not number:
            raise Malformed("trf.number", f"The start number {number} is 0, or is given twice.", line)
        if len(self._rows) == MAX_ENTRANTS or len(text) > FIRST_ROUND + ROUND_WIDTH * MAX_ROUNDS:
            limits = f"An event has at most {MAX_ENTRANTS:,} players and {MAX_ROUNDS} rounds."
            raise TooLarge("event.too-large", limits, line)
        name, rating = plain_text(text[14:_NAME_END]), text[48:52].strip()
        if not name:
            raise Malformed("trf.name", "This player has no name in columns 15 to 47.", line)
        particulars = f"{text[9:13]:4}{text[53:79]}".rstrip()
        entered = Entered(number, name, _whole(rating, "rating", line) if rating else 0, particulars)
        points = _number(text[80:_POINTS_END], "score", line) if text[80:_POINTS_END].strip() else None
        starts = range(FIRST_ROUND, len(text), ROUND_WIDTH)
        cells = [_cell(text[at - 1 : at + ROUND_WIDTH - 1], n, line) for n, at in enumerate(starts, start=1)]
        self._rows[number] = Row(line, entered, points, cells)

    def _all(self, *codes: str) -> list[tuple[int, str]]:
        return [pair for code in codes for pair in self._lines.get(code, ())]

    def _value(self, *codes: str) -> str:
        return " ".join(text for _, text in self._all(*codes))

    def _player(self, word: str, line: int) -> int:
        if (number := _whole(word, "start number", line)) not in self._rows:
            raise Malformed("trf.player", f"No player has the start number {number}.", line)
        return number

    def _system(self) -> System:
        kind = self._value("092", "192").lower()
        if "robin" in kind or "berger" in kind:
            return "round-robin"
        return "knockout" if "knock" in kind else "swiss"

    def _rounds(self) -> int:
        stated = [_whole(text, "number of rounds", line) for line, text in self._all("XXR", "142")]
        return min(max(stated[-1], self._played), MAX_ROUNDS) if stated else 0

    def _pairings(self) -> Iterator[Paired]:
        found: tuple[Counted, ...] = ()
        for number in range(1, self._played + 1):
            cells = {player: row.cell(number) for player, row in sorted(self._rows.items())}
            pairs = dict.fromkeys(
                self._pair(player, number) for player, cell in cells.items() if cell.opponent
            )
            matches = tuple(_match(table, pair, cells) for table, pair in enumerate(pairs, start=1))
            byes = {player: cast("Bye", cell.mark) for player, cell in cells.items() if not cell.opponent}
            yield Paired(Round(number, matches, byes, found), imported=True)
            results = ((one.table, result_of(one, {None: Report()})) for one in matches)
            found = tuple(Counted(number, table, places) for table, places in results if places)

    def _pair(self, player: int, round_: int) -> tuple[int, int]:
        """A player and their opponent, White first, if their two lines agree."""
        row = self._rows[player]
        own = row.cell(round_)
        other = self._rows[self._player(str(own.opponent), row.line)].cell(round_)
        marks = {own.mark, other.mark}
        fault = ""
        if other.opponent != player or own.opponent == player:
            fault = "whose own line does not say so"
        elif own.colour == other.colour and own.colour in "wb":
            fault = "and both have the same colour"
        elif marks & {"won", "forfeit-won"} and marks not in (
            {"won", "lost"},
            {"forfeit-won", "forfeit-lost"},
        ):
            fault = "and their results disagree"
        if fault:
            text = f"In round {round_}, player {player} meets player {own.opponent}, {fault}."
            raise Malformed("trf.disagrees", text, row.line)
        order = {"w": 0, "b": 2}
        is_first = (order.get(own.colour, 1), player) < (order.get(other.colour, 1), own.opponent)
        return (player, own.opponent) if is_first else (own.opponent, player)

    def _requests(self) -> Iterator[Excused]:
        """For rounds that have not been paired."""
        for player, row in self._rows.items():
            for number, cell in enumerate(row.cells[self._played :], start=self._played + 1):
                if cell.result != " ":
                    yield Excused(player, number, cast("Bye", cell.mark))
        for line, text in self._all("XXZ"):
            for player in (self._player(word, line) for word in text.replace(",", " ").split()):
                if self._rows[player].cell(self._played + 1).result == " ":
                    yield Excused(player, self._played + 1, "zero-bye")
        for line, text in self._all("240"):
            kind, when, *players = [*text.split(), "", ""]
            if (number := _whole(when, "round", line)) > self._played:
                bye = BYES.get(kind.upper(), "zero-bye")
                yield from (Excused(self._player(word, line), number, bye) for word in players if word)

    def _points(self) -> dict[Mark, Points]:
        """As the file states them; or else, of the usual ways to score, the one that gives its totals."""
        stated: dict[Mark, Points] = {}
        scores = [
            (line, f"{code} {text}") for code in _SCORES if code[:2] == "BB" for line, text in self._all(code)
        ]
        for line, text in [*self._all("XXS", "162"), *scores]:
            for code, value in re.findall(r"([A-Z]+)[ =]*([^ A-Z=]*)", text.upper()):
                if code not in _SCORES:
                    raise Malformed("trf.points", f"{quoted(code)} is no result that has points.", line)
                stated |= dict.fromkeys(_SCORES[code], _number(value, "number of points", line))
        usual = usual_points(stated.get("won", 1), stated.get("drawn", 0.5)) | stated
        others: list[dict[Mark, Points]] = [
            usual | {"bye": 0.5},
            usual | {"bye": 0},
            usual_points(3, 1),
            usual_points(2, 1),
        ]
        fitting = (one for one in ([] if stated else [usual, *others]) if not self._miscounted(one))
        if (points := next(fitting, usual)) != usual:
            each = (f"{what} {figure(points[mark])}" for what, mark in _NAMED)
            self._warnings.append(f"To agree with its totals, points are taken to be: {listed(each)}.")
        if wrong := self._miscounted(points):
            self._warnings.append(
                f"The totals of {counted(len(wrong), 'player')} are not the sums of their results, "
                f"first on line {wrong[0].line}. The results count."
            )
        return points

    def _miscounted(self, points: dict[Mark, Points]) -> list[Row]:
        def sums(row: Row) -> Iterator[Points]:
            """A total may or may not hold the byes of rounds to come."""
            for cells in (row.cells[: self._played], row.cells[: self._played + 1], row.cells):
                yield exact(sum(points[cell.mark] for cell in cells if cell.mark))

        return [row for row in self._rows.values() if row.points is not None and row.points not in sums(row)]

    def _dutch(self) -> Dutch:
        choices = self._value("XXC", "152").lower().split()
        seeding = tuple(self._rows) if "rank" in choices else ()
        # The first round shows how the lot fell: the top seed has its colour, and so does every second one.
        first = [self._rows[player].cell(1) for player in seeding or sorted(self._rows)]
        paired = enumerate(cell for cell in first if cell.opponent or cell.mark == "bye")
        drawn = next(
            ((cell.colour == "w") != index % 2 for index, cell in paired if cell.colour in "wb"), True
        )
        if stated := {"white1", "w", "black1", "b"}.intersection(choices):
            drawn = bool(stated & {"white1", "w"})
        accelerated = {
            self._player(text[:4], line): tuple(
                _number(text[at : at + 5].strip() or "0", "number of points", line)
                for at in range(4, len(text), 5)
            )
            for line, text in self._all("XXA")
        }
        apart = tuple(
            tuple(self._player(word, line) for word in text.split()) for line, text in self._all("XXP")
        )
        return Dutch(drawn, accelerated, apart, seeding)


_NAMED: tuple[tuple[str, Mark], ...] = (("a win", "won"), ("a draw", "drawn"), ("a bye", "bye"))


def _match(table: int, players: tuple[int, int], cells: dict[int, Cell]) -> Match:
    marks = [cells[player].mark for player in players]
    if absent := tuple(one for one in players if cells[one].mark == "forfeit-lost"):
        return Match(table, players, absent=absent)
    stated = tuple(cast("Played", mark) for mark in marks if mark in get_args(Played))
    unrated = cells[players[0]].result in UNRATED
    return Match(table, players, stated=stated if stated[1:] else (), unrated=unrated)


def _aligned(line: str) -> str:
    """Some programs pad a name by its bytes, or let it overrun. The score's column shows by how much."""
    found = min(
        (one.end() - _POINTS_END for one in _POINTS_COLUMN.finditer(line, _NAME_END)), key=abs, default=0
    )
    if found < 0 and not line[14:_NAME_END].isascii():
        return line[: _NAME_END + found] + " " * -found + line[_NAME_END + found :]
    if found > 0 and not line[_POINTS_END - 2 : _POINTS_END].startswith((".", ",")):
        return line[:_NAME_END] + line[_NAME_END + found :]
    return line


def _cell(text: str, round_: int, line: int) -> Cell:
    found = _CELL.fullmatch(text.ljust(ROUND_WIDTH).replace("\xbd", "="))
    if not found or (not text[5:6].isspace() and text[5:6]):
        shape = "an opponent, a colour and a result, such as `  12 w 1`"
        column = FIRST_ROUND + 1 + (round_ - 1) * ROUND_WIDTH
        problem = f"Round {round_} reads {quoted(text.strip())}. From column {column} it needs {shape}."
        raise Malformed("trf.round", problem, line)
    return Cell(int(found[1] or 0), found[2].lower(), found[3].upper())


def _number(text: str, what: str, line: int) -> Points:
    if not _NUMBER.fullmatch(text.strip()):
        raise Malformed("trf.number", f"{quoted(text.strip())} is not a {what}. Check the columns.", line)
    return exact(text.strip().replace(",", "."))


def _whole(text: str, what: str, line: int) -> int:
    if isinstance(number := _number(text, what, line), int) and number >= 0:
        return number
    raise Malformed("trf.number", f"{quoted(text.strip())} is not a {what}.", line)

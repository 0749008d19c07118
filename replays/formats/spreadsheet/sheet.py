"""From a sheet's rows to its plays."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal
from uuid import UUID

from tablescribe.domain.errors import Malformed, unknown_word
from tablescribe.domain.kit.formats import File, Play, Player
from tablescribe.domain.people.names import folded
from tablescribe.domain.wording import quoted
from tablescribe.replays.formats.spreadsheet.cells import (
    NOTHING,
    OUTCOMES,
    Dates,
    Scores,
    categories_in,
    is_yes,
    name_and_score,
    place_in,
)
from tablescribe.replays.formats.spreadsheet.grids import Grid, Row
from tablescribe.replays.formats.spreadsheet.headings import OF_A_SEAT, Column
from tablescribe.replays.formats.spreadsheet.layout import Layout
from tablescribe.replays.formats.spreadsheet.winners import mark_winners, names_in
from tablescribe.replays.notation.reader import at_line

_OF_A_PLAY = ("title", "event", "location", "scoring", "cooperative", "rated", "winner", "loser", "outcome")
_SCORINGS: dict[str, Literal["high", "low", "none", ""]] = {
    "high": "high",
    "low": "low",
    "none": "none",
    "": "",
}
_SCORINGS |= {"highest": "high", "lowest": "low"}
_WON = re.compile(r"\((?:w|won|winner)\)\Z", re.IGNORECASE)
_BY_PLACE = {1: "won", 2: "lost"}
_BETWEEN_SCORES = re.compile(r"\s*[;/|]\s*|,\s+|(?<=\d)\s*[-:\u2013]\s*(?=\d)")


def plays_in(file: File, grid: Grid, layout: Layout) -> Iterator[Play | Malformed]:
    sheet = _Sheet(file, grid, layout)
    for rows in sheet.grouped():
        try:
            yield sheet.play(rows)
        except Malformed as error:
            error.line = error.line or rows[0][0]
            yield error


class _Sheet:
    def __init__(self, file: File, grid: Grid, layout: Layout) -> None:
        self._layout, self._file_warnings = layout, file.warnings
        self._game, self._is_csv = layout.game, bool(grid.decimal)
        self._at = {column.meaning: index for column, index in layout.at.items() if not column.seat}
        self._warnings: list[str] = []
        self._seats: dict[int, dict[str, int]] = {}
        for column, index in sorted(layout.at.items(), key=lambda pair: pair[0].seat):
            if column.seat or (column.meaning in (*OF_A_SEAT, "categories") and "player" in self._at):
                self._seats.setdefault(column.seat, {})[column.meaning] = index
        self._by_place = {column.seat for column in layout.at if column.is_place}
        self._dates = Dates(layout.values(*self._indices("date")), file.hints.dates)
        scores = self._indices("score", "winning score", "losing score")
        self._scores = Scores(layout.values(*scores, *layout.named), grid.decimal)
        if doubtful := self._scores.doubtful:
            taken = self._scores.read(doubtful)
            file.warnings.append(
                f"A score such as {doubtful} could be read two ways. It is taken as {taken:g}."
            )

    def grouped(self) -> Iterator[list[Row]]:
        """The rows of each play. Its number, date and game may be given only in the first."""
        if "player" not in self._at:
            yield from ([row] for row in self._dated_rows())
            return
        keys = [*self._indices("play", "date", "game"), *self._layout.indices("table")]
        plays, spelt, was_bare = dict[tuple[str, ...], list[Row]](), [""] * len(keys), False
        for number, cells in self._layout.rows():
            is_bare = not any(cells[index] for index in keys)
            begins, was_bare = was_bare and not is_bare, is_bare
            is_numbered = bool(self._cell(cells, "play"))
            if not is_numbered or cells[self._at["play"]] == spelt[0]:
                for index, above in zip(keys, spelt, strict=True):
                    cells[index] = cells[index] or above
            spelt = [cells[index] for index in keys]
            key = tuple(map(folded, spelt))
            # With no Play column, a play's rows are together, and nobody has two.
            if "play" not in self._at and (begins or key not in plays or self._has_player(plays[key], cells)):
                yield from plays.values()
                plays.clear()
            plays.setdefault(key, []).append((number, cells))
        yield from plays.values()

    def _dated_rows(self) -> Iterator[Row]:
        """Many a sheet dates only an evening's first game. A rare gap is a date that is not known."""
        index, above = self._at.get("date", -1), ""
        has_blanks = "date" in self._at and self._layout.has_blanks(index)
        are_blank = [not cells[index] for _, cells in self._layout.rows()] if has_blanks else []
        if is_habit := sum(are_blank) * 3 > len(are_blank) > sum(are_blank):
            self._file_warnings.append("Many rows have no date, so each takes that of the row above it.")
        for number, cells in self._layout.rows():
            if is_habit:
                above = cells[index] = cells[index] or above
            yield number, cells

    def play(self, rows: Sequence[Row]) -> Play:
        number, first = rows[0]
        given = {
            meaning: next((cells[index] for _, cells in rows if cells[index]), "")
            for meaning in _OF_A_PLAY
            if (index := self._at.get(meaning)) is not None
        }
        players: list[Player] = []
        self._warnings = []
        for row, cells in rows:
            with at_line(row):
                self._require_headed(cells)
                players += self._players(cells)
        scoring = given.get("scoring", "").casefold()
        if scoring not in _SCORINGS:
            raise unknown_word("scoring", scoring, ("high", "low", "none"))
        play = Play(
            line=number,
            game=self._cell(first, "game") or self._game,
            players=players,
            played=self._dates.read(self._cell(first, "date")),
            title=given.get("title", ""),
            event=given.get("event", ""),
            location=given.get("location", ""),
            comment="\n".join(dict.fromkeys(self._cell(cells, "comment") for _, cells in rows)),
            scoring=_SCORINGS[scoring],
            cooperative=is_yes(given.get("cooperative") or "no", "Cooperative"),
            rated=is_yes(given.get("rated") or "yes", "Rated"),
            identity=_as_record_id(self._cell(first, "play")),
            warnings=self._warnings,
        )
        is_own = "player" in self._at
        if self._lists_players:
            self._share_scores(players, first)
        for meaning in ("winner", "outcome", "loser"):
            for cell in dict.fromkeys(self._cell(cells, meaning) for _, cells in rows):
                if cell.casefold() not in NOTHING and not (is_own and cell.casefold() in OUTCOMES):
                    mark_winners(play, players, cell, meaning, not self._lists_players, self._layout.is_duel)
        if not self._lists_players:
            self._share_scores(players, first)
        self._score_sides(play, first)
        return play

    def _share_scores(self, players: list[Player], cells: list[str]) -> None:
        """One cell with each side's score, in their order."""
        if (written := self._cell(cells, "scores")).casefold() in NOTHING:
            return
        sides = list(dict.fromkeys(one.team or n for n, one in enumerate(players)))
        scores = _BETWEEN_SCORES.split(written)
        scores = scores if len(scores) == len(sides) else written.split(",")
        if len(scores) != len(sides):
            raise Malformed("sheet.scores", f"There are {len(sides)} players, but {len(scores)} scores.")
        for n, player in enumerate(players):
            scored = self._player({"score": scores[sides.index(player.team or n)]})
            player.score, player.remark = scored.score, player.remark or scored.remark

    def _score_sides(self, play: Play, cells: list[str]) -> None:
        """Columns with the winner's score and the loser's. In a game played together, it is everybody's."""
        is_shared = play.cooperative or len(play.players) == 1
        for meaning, outcome in (("winning score", "won"), ("losing score", "lost")):
            if (written := self._cell(cells, meaning)).casefold() in NOTHING:
                continue
            theirs = [
                one
                for one in play.players
                if is_shared or outcome == (one.outcome or _BY_PLACE.get(one.place))
            ]
            if not theirs:
                play.warnings.append(
                    f"The score {quoted(written)} is not kept, since it is not said whose it is."
                )
            for player in (one for one in theirs if one.score is None):
                scored = self._player({"score": written})
                player.score, player.remark = scored.score, player.remark or scored.remark

    @property
    def _lists_players(self) -> bool:
        return bool(self._seats or self._layout.named or "players" in self._at)

    def _players(self, cells: list[str]) -> Iterator[Player]:
        for seat, at in self._seats.items():
            own = {meaning: cells[n] for meaning, n in at.items() if cells[n].casefold() not in NOTHING}
            names = names_in(own.get("players", "")) or (own.get("player", "").split(" & ") if seat else [""])
            for name in names if own or not seat else ():
                player = self._player({**own, "player": name} if seat else own)
                player.place = player.place or (seat if seat in self._by_place else 0)
                player.team = player.team or (str(seat) if names[1:] or "players" in own else "")
                yield player
        for index, name in self._layout.named.items():
            if cells[index].casefold() not in NOTHING:
                yield self._named(name, cells[index])
        for name, score in map(name_and_score, names_in(self._cell(cells, "players"))):
            yield self._player({"player": name, "score": score})

    def _player(self, cells: dict[str, str]) -> Player:
        written, placed = cells.get("score", ""), cells.get("place", "")
        score, place = self._scores.read(written) if written else None, placed and place_in(placed)
        if place is None:
            raise Malformed("sheet.place", f"{quoted(placed)} is not a place. Write it as 1, 2 or 3.")
        outcome = OUTCOMES.get((cells.get("outcome") or cells.get("winner", "")).casefold())
        remark = cells.get("role", "")
        if written and score is None:
            self._warnings.append(f"The score {quoted(written)} is not a number, so it is kept as a note.")
            remark = f"{remark}, {written}" if remark else written
        parts = categories_in(cells["categories"], score) if "categories" in cells else {}
        return Player(
            cells.get("player", ""), score, outcome, place or 0, cells.get("team", ""), parts, remark
        )

    def _named(self, name: str, cell: str) -> Player:
        """A score, a place such as 2nd, W or L, or a mere tick. A star marks the winner."""
        cell = _WON.sub("*", cell)
        plain = cell.strip("* ").casefold()
        if (self._layout.holds_places or plain.endswith(("st", "nd", "rd", "th"))) and place_in(plain):
            player = self._player({"player": name, "place": plain})
        elif plain in ("", "x", "y", "yes", "\u2713", "\u2714"):
            player = Player(name)
        elif plain in OUTCOMES and not plain.isdigit():
            player = Player(name, outcome=OUTCOMES[plain])
        else:
            player = self._player({"player": name, "score": cell.strip("* ")})
        player.outcome = "won" if "*" in (cell[0], cell[-1]) else player.outcome
        return player

    def _require_headed(self, cells: list[str]) -> None:
        width = len(self._layout.headings)
        if len(cells) > width:
            text = f"This row has {len(cells)} cells, and there are only {width} headings."
            raise Malformed("sheet.row", f"{text} Does a cell hold the separator?" if self._is_csv else text)

    def _has_player(self, rows: list[Row], cells: list[str]) -> bool:
        name = self._cell(cells, "player")
        return bool(name) and any(self._cell(others, "player") == name for _, others in rows[:100])

    def _cell(self, cells: list[str], meaning: str) -> str:
        return cells[self._at[meaning]] if meaning in self._at else ""

    def _indices(self, *meanings: str) -> list[int]:
        at: dict[Column, int] = self._layout.at
        return [at[column] for meaning in meanings for column in at if column.meaning == meaning]


def _as_record_id(cell: str) -> str:
    """Any other number of a play means something only within its own file."""
    with suppress(ValueError):
        return str(UUID(cell))
    return ""

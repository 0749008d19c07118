"""The BG Stats app: a whole export, or a `.bgsplay`, which has the same tables."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Raw, Struct

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.formats import File, Format, Play, Player
from tablescribe.replays.formats.scores import score_in

T = TypeVar("T")
Flag = bool | int | None
Ref = int | str | None
Words = str | int | float | None
# By a play's `scoringSetting`, less the 8 that marks one with no winner. Others leave it to the game.
_SCORINGS: dict[int, Literal["high", "low", "none"]] = {1: "high", 2: "low", 3: "none"}


class _Named(Struct, rename="camel"):
    """A player, a location or a game."""

    id: Ref = None
    name: Words = None
    is_anonymous: Flag = False
    cooperative: Flag = False
    highest_wins: Flag = True
    no_points: Flag = False


class _Export(Struct):
    """Each play is decoded in its turn, so that a bad one stops no other."""

    plays: list[Raw]
    games: list[_Named]
    players: list[_Named] = []
    locations: list[_Named] = []


class _Score(Struct, rename="camel"):
    player_ref_id: Ref = None
    anonymous_name: Words = None
    score: Words = None
    winner: Flag = False
    rank: int | None = 0
    team: Words = None
    role: Words = None
    team_role: Words = None
    meta_data: Any = None


class _Expansion(Struct, rename="camel"):
    game_ref_id: Ref = None


class _Play(Struct, rename="camel"):
    game_ref_id: Ref
    uuid: Words = None
    play_date: Words = None
    location_ref_id: Ref = None
    player_scores: list[_Score] | None = None
    uses_teams: Flag = False
    ignored: Flag = False
    scoring_setting: int | None = 0
    comments: Words = None
    board: Words = None
    scoresheet: Any = None
    expansion_plays: list[_Expansion] | None = None


class _SheetRow(Struct):
    label: Words = None
    negative: Flag = False
    scores: dict[str, Words] = {}


class _SheetPart(Struct):
    rows: list[_SheetRow] = []


class _Sheet(Struct):
    """Earlier versions of the app call its groups rounds."""

    groups: list[_SheetPart] = []
    rounds: list[_SheetPart] = []


class _ScoreKey(Struct, rename="camel"):
    score_uuid: str = ""


class BGStats(Format):
    id = "bgstats"
    title = "BG Stats"
    suffixes = (".bgsplay", ".json")
    unit = "play"

    def recognises(self, file: File) -> bool:
        is_ours = '"tablescribe-archive"' in file.head
        # An archive's events are JSON within strings, where every quote has its backslash.
        has_plays = b'"gameRefId"' in file.data.replace(b"\0", b"") or '"userInfo"' in file.head
        return file.head.lstrip().startswith("{") and not is_ours and has_plays

    def read(self, file: File) -> Iterator[Play | Malformed]:
        tables = _Tables(_decoded(file.text().rstrip("\x1a"), _Export, "This is not a whole BG Stats file"))
        for number, raw in enumerate(tables.plays, start=1):
            try:
                yield tables.play(number, _decoded(raw, _Play, "This play cannot be read"))
            except Malformed as error:
                yield Malformed(error.code, error.text, number)


class _Tables:
    def __init__(self, export: _Export) -> None:
        self.plays = export.plays
        self._games, self._players, self._locations = (
            {one.id: one for one in table} for table in (export.games, export.players, export.locations)
        )

    def play(self, number: int, play: _Play) -> Play:
        game, scores = _referred(self._games, play.game_ref_id, "game"), play.player_scores or []
        usual: Literal["high", "low", "none"] = (
            "none" if game.no_points else "low" if game.highest_wins in (False, 0) else "high"
        )
        found = Play(
            line=number,
            game=_text(game.name),
            players=[self._player(one, bool(play.uses_teams)) for one in scores],
            played=_text(play.play_date),
            location=_text(self._locations.get(play.location_ref_id, _Named()).name),
            comment=self._comment(play),
            scoring=_SCORINGS.get((play.scoring_setting or 0) % 8, usual),
            cooperative=bool(game.cooperative),
            rated=not play.ignored,
            identity=_text(play.uuid),
        )
        is_one_side = found.cooperative or {one.team for one in found.players} == {"0"}
        if is_one_side or any(one.winner for one in scores):
            for player in found.players:
                player.outcome = player.outcome or "lost"
        if play.scoresheet:
            _add_sheet(found, play.scoresheet, scores)
        return found

    def _player(self, score: _Score, uses_teams: bool) -> Player:
        person = _referred(self._players, score.player_ref_id, "player")
        written, points = _text(score.score), score_in(_text(score.score))
        # An anonymous player is a different guest each time, even under the same name.
        guest = _text(score.anonymous_name) if person.is_anonymous else ""
        remarks = (guest, _text(score.role), _text(score.team_role), written if points is None else "")
        return Player(
            name="" if person.is_anonymous else _text(person.name),
            score=points,
            outcome="won" if score.winner else None,
            place=score.rank or 0,
            team=(_text(score.team) or "0") if uses_teams else "",
            remark=", ".join(filter(None, remarks)),
        )

    def _comment(self, play: _Play) -> str:
        added = (self._games.get(one.game_ref_id, _Named()).name for one in play.expansion_plays or ())
        details = {"Board": _text(play.board), "Expansions": ", ".join(filter(None, map(_text, added)))}
        return "\n".join([_text(play.comments), *(f"{key}: {its}" for key, its in details.items() if its)])


def _add_sheet(play: Play, written: Any, scores: list[_Score]) -> None:
    sheet = _within(written, _Sheet)
    if sheet is None:
        play.warnings.append("Its score sheet cannot be read, so only the totals are kept.")
        return
    rows = [row for part in (*sheet.groups, *sheet.rounds) for row in part.rows]
    for player, score in zip(play.players, scores, strict=True):
        key = (_within(score.meta_data, _ScoreKey) or _ScoreKey()).score_uuid
        categories: defaultdict[str, float] = defaultdict(float)
        for row in rows:
            if (points := score_in(_text(row.scores.get(key)))) is not None:
                categories[_text(row.label)] += -points if row.negative else points
        player.categories = categories


def _within(written: Any, kind: type[T]) -> T | None:
    """The app keeps some objects as JSON within a string."""
    with suppress(Malformed):
        return _decoded(written if isinstance(written, str) else msgspec.json.encode(written), kind, "")
    return None


def _decoded(text: str | bytes | Raw, kind: type[T], failure: str) -> T:
    try:
        return msgspec.json.decode(text, type=kind, strict=False)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Malformed("bgstats.unreadable", f"{failure}: {error}.") from None


def _referred(table: dict[Ref, _Named], reference: Ref, what: str) -> _Named:
    if reference not in table:
        raise Malformed("bgstats.reference", f"It names {what} {reference}, which the file does not list.")
    return table[reference]


def _text(value: Words) -> str:
    return "" if value is None else str(value).strip()


FORMAT = BGStats()

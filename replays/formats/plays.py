"""A bare result as a freeform record. Named as one of our games, it joins that game's statistics."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache
from textwrap import wrap

from tablescribe.domain.errors import Malformed, TooLarge
from tablescribe.domain.kit.formats import Play, Player
from tablescribe.domain.people.names import folded, search_words
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.referee.concluding import THEN
from tablescribe.domain.referee.plugins import find_game, game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.domain.table.facts import Fact
from tablescribe.domain.table.points import WRITTEN, exact, figure
from tablescribe.domain.table.results import COOPERATIVE, SCORING, TEAM, Sides
from tablescribe.domain.wording import CONTROLS, quoted
from tablescribe.replays.formats.verdict import ALL_LOST, SEATS, Verdict
from tablescribe.replays.notation.dates import read_date
from tablescribe.replays.notation.reader import GameFile, Line
from tablescribe.replays.notation.spelling import MAX_LINE_CHARACTERS, plain_text

FREEFORM = "freeform"
LONGEST_NAME = 200
LONGEST_COMMENT = 100_000
LONGEST_LINE = MAX_LINE_CHARACTERS - 200
UNKNOWN_GAME = Sides((), scoring="")
_UNSEEN = re.compile(rf"[{CONTROLS}\t\n\ufeff\u200b\u2060\u00ad]")


class _Reused(Referee):
    """It referees many plays, which all open alike."""

    @cached_property
    def _opening(self) -> tuple[Fact, ...]:
        return super().opening()

    def opening(self) -> tuple[Fact, ...]:
        return self._opening


def game_of_play(play: Play, source: str, usual: Sides = UNKNOWN_GAME) -> GameFile:
    """`usual` is how other records of its game are scored."""
    title = title_of(play.game)
    game_named(FREEFORM).require_seat_count(len(play.players) or 1)
    for player in play.players:
        player.name = _tidied(player.name, "player's name")
    verdict = Verdict(play, usual)
    names = {seat: player.name for seat, player in verdict.players.items() if player.name}
    if len({*map(folded, names.values())}) < len(names):
        play.warnings.append("One player has two seats, so it counts in no rating.")
    captions = Captions(
        _tidied(play.title, "title"),
        _tidied(play.event, "event"),
        play.played and read_date(play.played),
        names,
        _tidied(play.location, "location"),
        source,
        play.rated,
    )
    teams = "" if verdict.cooperative else ", ".join(" ".join(side) for side in verdict.sides if side[1:])
    referee = _referee(
        title, len(play.players) or 1, verdict.scoring, verdict.cooperative, teams, bool(names)
    )
    actions = (*_notes(play), *_result(play, verdict))
    return GameFile(referee, captions, [Line(play.line, action) for action in actions], is_over=True)


@lru_cache(1_024)
def title_of(written: str) -> str:
    title = "".join(filter(str.isprintable, _tidied(written, "game's title")))
    if not title:
        raise Malformed("play.game", "It names no game.")
    ours = find_game("-".join(search_words(title)))
    return ours.title if ours else title


@lru_cache(2_048)
def _referee(title: str, seats: int, scoring: str, cooperative: bool, teams: str, is_named: bool) -> Referee:
    game = game_named(FREEFORM)
    options = {"name": title, SCORING: scoring, COOPERATIVE: "yes" if cooperative else "", TEAM: teams}
    return _Reused(game.new_setup(SEATS[:seats], options, has_players=is_named), game)


def _notes(play: Play) -> Iterator[Action]:
    remarks = [f"{one.name or 'A guest'}: {one.remark}" for one in play.players if one.remark]
    parts = [*play.comment.splitlines(), *remarks, *([] if play.finished else ["It was not finished."])]
    if parts and (
        note := " \u00b7 ".join(filter(None, (_tidied(one, "comment", LONGEST_COMMENT) for one in parts)))
    ):
        for part in wrap(note, LONGEST_LINE) if len(note) > LONGEST_LINE else [note]:
            yield Action(SCRIBE, "note", text=part)


def _result(play: Play, verdict: Verdict) -> Iterator[Action]:
    sheet, ending = _sheet(play, verdict.players), verdict.ending
    if ending == ("draw",):
        yield from (Action(seat, "out") for seat, one in verdict.players.items() if one.outcome == "lost")
    if ending and ending != ALL_LOST:
        yield Action(SCRIBE, "set", ("scores", *sheet, THEN, *ending) if sheet else ending)
        return
    if sheet:
        yield Action(SCRIBE, "set", ("scores", *sheet))
    if ending:
        yield Action(SEATS[0], "result")


def _sheet(play: Play, players: dict[str, Player]) -> list[str]:
    """The words of `set scores`: by category, if the categories make up every total."""
    totals = {seat: player.score for seat, player in players.items() if player.score is not None}
    plain = [word for seat, score in totals.items() for word in (seat, _written(score))]
    if not any(player.categories for player in players.values()):
        return plain
    rows: dict[str, list[str]] = {"": []}
    for seat, player in players.items():
        if seat in totals and player.categories and exact(sum(player.categories.values()) - totals[seat]):
            play.warnings.append(
                "Its score sheet does not add up to its totals, so only the totals are kept."
            )
            return plain
        for label, points in (player.categories or ({"": totals[seat]} if seat in totals else {})).items():
            rows.setdefault(label and _category(label), []).extend((seat, _written(points)))
    words = [word for category, cells in rows.items() if cells for word in (category, *cells) if word]
    if len(" ".join(words)) > LONGEST_LINE:
        play.warnings.append("Its score sheet is too long for a line, so only the totals are kept.")
        return plain
    return words


def _category(label: str) -> str:
    word = "-".join(re.findall(r"[^\W_]+", label.lower()))[:40]
    return f"row-{word}" if word in ("", THEN) or WRITTEN.fullmatch(word) else word


def _written(score: float) -> str:
    if not abs(score) < 10**9:
        raise Malformed("play.score", "A score has at most nine digits.")
    return figure(score)


@lru_cache(4_096)
def _tidied(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    if len(text) > longest:
        raise TooLarge("play.too-long", f"The {what} {quoted(text)} has more than {longest:,} characters.")
    return text and plain_text(_UNSEEN.sub(lambda found: " " * found[0].isspace(), text))

"""A cell that says who won: names, a team, a draw, or that all won or lost together."""

import re
from functools import lru_cache

from tablescribe.domain.errors import Malformed, advice_on
from tablescribe.domain.kit.formats import Play, Player
from tablescribe.domain.people.names import folded
from tablescribe.domain.wording import quoted
from tablescribe.replays.formats.scores import score_in
from tablescribe.replays.formats.spreadsheet.cells import OUTCOMES, Outcome, name_and_score
from tablescribe.replays.formats.verdict import SEATS

_BETWEEN_NAMES = re.compile(r"[,;&/+|\n]| and ")
_OF_ALL: dict[str, Outcome] = {
    **{word: outcome for word, outcome in OUTCOMES.items() if word.isalpha() and word not in ("x", "d")},
    "wewon": "won",
    "welost": "lost",
    **dict.fromkeys(("all", "everyone", "players", "us", "team"), "won"),
    **dict.fromkeys(("nobody", "noone", "none", "game", "thegame"), "lost"),
    **dict.fromkeys(map(folded, ("1/2-1/2", "\u00bd-\u00bd", "0.5-0.5")), "drawn"),
}
_FIRST_OR_SECOND = {"1-0": 0, "0-1": 1, "white": 0, "black": 1, "home": 0, "away": 1}
_SEAT = re.compile(r"(?:player|p)?([1-9])")
_AFTER_A_WINNER = re.compile(r"(?: (?:won|wins|win|\(tied?\)))?[!*]{0,5}\Z", re.IGNORECASE)


@lru_cache(1_024)
def names_in(cell: str) -> list[str]:
    names = [name for part in _BETWEEN_NAMES.split(cell) if (name := part.strip())]
    if len(names) > len(SEATS):
        raise Malformed("sheet.names", f"A cell has {len(names):,} names. A play has at most {len(SEATS)}.")
    return names


def mark_winners(
    play: Play, players: list[Player], cell: str, meaning: str, may_add: bool, is_duel: bool
) -> None:
    """If the sheet lists no players, whoever it names here is added. A duel's `won` is its first player's."""
    is_duel &= len(players) == 2
    outcome: Outcome = "lost" if meaning == "loser" else "won"
    if named := _called(players, cell):
        marked = named
    elif folded(cell) in ("dnf", "unfinished", "abandoned"):
        marked, play.finished = [], False
    elif (
        (of_all := _OF_ALL.get(folded(cell)))
        and meaning != "loser"
        and (meaning == "outcome" or not _may_be_initials(players, cell))
    ):
        marked, outcome = players, of_all
        if is_duel and of_all != "drawn":
            players[1].outcome, marked = "lost" if of_all == "won" else "won", players[:1]
        else:
            play.cooperative |= of_all != "drawn" and len({one.score for one in players}) == 1
    elif folded(cell) in _FIRST_OR_SECOND and len(players) == 2 and (is_duel or "-" in cell):
        marked = [players[_FIRST_OR_SECOND[folded(cell)]]]
    elif (seat := _SEAT.fullmatch(folded(cell))) and int(seat[1]) <= len(players):
        marked = [players[int(seat[1]) - 1]]
    else:
        marked = []
        for written in names_in(cell):
            name, score = name_and_score(_AFTER_A_WINNER.sub("", written, count=1))
            if may_add and not any(folded(one.name) == folded(name) for one in players):
                players.append(Player(name))
            if not (named := _called(players, name) or _first_named(players, name)):
                advice = advice_on(name, (one.name for one in players if one.name))
                raise Malformed(
                    "sheet.winner", f"The {meaning}, {quoted(name)}, is not a player here.{advice}"
                )
            for player in named if score else ():
                player.score = score_in(score) if player.score is None else player.score
            marked += named
    for player in marked:
        player.outcome = outcome


def _may_be_initials(players: list[Player], cell: str) -> bool:
    """An L is a loss, unless Lucy played."""
    return len(cell) < 3 and (
        not players or any(folded(one.name).startswith(folded(cell)) for one in players)
    )


def _called(players: list[Player], name: str) -> list[Player]:
    """By their own name, or else by their team's."""
    wanted = folded(name)
    return [one for one in players if folded(one.name) == wanted] or [
        one for one in players if one.team and wanted in (folded(one.team), f"team{folded(one.team)}")
    ]


def _first_named(players: list[Player], name: str) -> list[Player]:
    found = [one for one in players if folded(one.name.partition(" ")[0]) == folded(name)]
    return found if len(found) == 1 else []

"""A cell that says who won: names, a team, a draw, or that all won or lost together."""

import re

from tablescribe.domain.errors import Malformed, advice_on
from tablescribe.domain.kit.formats import Play, Player
from tablescribe.domain.people.names import folded
from tablescribe.domain.wording import quoted
from tablescribe.replays.formats.spreadsheet.cells import OUTCOMES, Outcome

_BETWEEN_NAMES = re.compile(r"[,;&/+|\n]| and ")
_OF_ALL: dict[str, Outcome] = {
    **{word: outcome for word, outcome in OUTCOMES.items() if len(word) > 2},
    **dict.fromkeys(("all", "everyone", "players", "us", "team"), "won"),
    **dict.fromkeys(("nobody", "noone", "none", "game", "thegame"), "lost"),
    **dict.fromkeys(("1/2-1/2", "\u00bd-\u00bd"), "drawn"),
}
_FIRST_OR_SECOND = ("1-0", "0-1")


def names_in(cell: str) -> list[str]:
    return [name for part in _BETWEEN_NAMES.split(cell) if (name := part.strip())]


def mark_winners(play: Play, players: list[Player], cell: str, meaning: str, may_add: bool) -> None:
    """If the sheet lists no players, whoever it names here is added."""
    outcome: Outcome = "lost" if meaning == "loser" else "won"
    if named := _called(players, cell):
        marked = named
    elif (of_all := _OF_ALL.get(folded(cell))) and meaning != "loser":
        marked, outcome = players, of_all
        play.cooperative |= of_all != "drawn" and len({one.score for one in players}) == 1
    elif folded(cell) in _FIRST_OR_SECOND and len(players) == 2:
        marked = [players[_FIRST_OR_SECOND.index(folded(cell))]]
    else:
        marked = []
        for name in names_in(cell):
            if may_add and not any(folded(one.name) == folded(name) for one in players):
                players.append(Player(name))
            if not (named := _called(players, name) or _first_named(players, name)):
                advice = advice_on(name, (one.name for one in players if one.name))
                raise Malformed(
                    "sheet.winner", f"The {meaning}, {quoted(name)}, is not a player here.{advice}"
                )
            marked += named
    for player in marked:
        player.outcome = outcome


def _called(players: list[Player], name: str) -> list[Player]:
    """By their own name, or else by their team's."""
    wanted = folded(name)
    return [one for one in players if folded(one.name) == wanted] or [
        one for one in players if one.team and wanted in (folded(one.team), f"team{folded(one.team)}")
    ]


def _first_named(players: list[Player], name: str) -> list[Player]:
    found = [one for one in players if folded(one.name.partition(" ")[0]) == folded(name)]
    return found if len(found) == 1 else []

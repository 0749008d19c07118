"""The machine-played games that every conformance test shares."""

from functools import cache
from itertools import islice
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tablescribe.domain.errors import Malformed
from tablescribe.domain.referee.plugins import all_games
from tablescribe.domain.referee.random_play import play_randomly, random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import CHANCE, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.facts import fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint

LONGEST_GAME = 60_000


class Case(NamedTuple):
    game: str
    seats: int
    options: tuple = ()

    def __str__(self):
        return "-".join([self.game, f"{self.seats}p", *(f"{name}={value}" for name, value in self.options)])

    def referee(self, mode="enforce"):
        game = all_games()[self.game]
        return Referee(game.new_setup(game.seat_ids[: self.seats], dict(self.options), referee=mode))


def every_case():
    """Every game at every player count, and with each choice of each option."""
    for game in all_games().values():
        counts = [count for count in game.seat_counts if count <= len(game.seat_ids)]
        yield from (Case(game.id, count) for count in counts)
        for option in game.options:
            for choice in sorted(set(option.choices) - {option.default}):
                for count in counts:
                    case = Case(game.id, count, ((option.name, choice),))
                    if _is_playable(case):
                        yield case


def _is_playable(case):
    try:
        case.referee()
    except Malformed:
        return False
    return True


def opening(referee):
    return fold(Table(), referee.opening())


@cache
def played(case, seed=1):
    return list(islice(play_randomly(case.referee(), seed), LONGEST_GAME))


def twins(case, viewer, most=3, run_on=12):
    """Pairs of games that part at a choice or draw hidden from `viewer`, and go on with the same actions.

    Each pair stops before the viewer's own pieces and counters differ, as they rightly do at a reveal.
    Up to there, nothing else that the viewer is given may differ either.
    """
    referee, game, sight, random = case.referee(), played(case), Viewpoint(viewer), Random(1)
    tables = [opening(referee), *(decided.table for decided in game)]
    hidden = [n for n, (entry, _) in enumerate(game) if sight.action(entry) != entry.action]
    by_verb = {game[n].entry.action.verb: n for n in reversed(hidden)}
    found = 0
    for fork in [*sorted(by_verb.values()), *random.sample(hidden, min(len(hidden), 20))]:
        other = _hidden_alternative(referee, tables[fork], game[fork], sight, random)
        if other is None:
            continue
        twin = [other]
        for real in game[fork + 1 : fork + 1 + run_on]:
            try:
                decided = referee.decide(twin[-1].table, real.entry.action)
            except Refused:
                break
            if not _look_alike(sight, real, decided) or _unseals(twin, decided):
                break
            twin.append(decided._replace(entry=replace(decided.entry, draws=real.entry.draws)))
        yield game[: fork + len(twin)], game[:fork] + twin
        found += 1
        if found == most:
            return


def _unseals(twin, decided):
    """Whether this entry reveals the sealed answer at which the twin parted."""
    return bool(twin[0].table.sealed) and not decided.table.sealed


def _hidden_alternative(referee, table, real, sight, random):
    for _ in range(15):
        dice = Dice(random.randbytes(32))
        if table.awaited == (CHANCE,):
            other = next(referee.roll_on(table, dice))
        else:
            other = random_answer(referee, table, random, dice)
        if other.entry.action != real.entry.action and _look_alike(sight, real, other):
            return other
    return None


def _look_alike(sight, one, other):
    first, second = sight.table(one.table), sight.table(other.table)
    return (sight.action(one.entry), first.zones, first.counters, sight.moves(one.entry.facts)) == (
        sight.action(other.entry),
        second.zones,
        second.counters,
        sight.moves(other.entry.facts),
    )

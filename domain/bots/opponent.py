"""The opponent's move at each level, and its opinion of a seat's moves."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from random import Random
from statistics import fmean
from typing import Literal, NamedTuple, get_args

from msgspec.structs import replace

from tablescribe.domain.bots.estimates import Parts, evaluation_of, parts_of, reasons
from tablescribe.domain.bots.lines import Plan
from tablescribe.domain.bots.search import Search, Trial, standard_error
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.moves import Done
from tablescribe.domain.referee.random_play import play_randomly, random_answer
from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.actions import Action
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.position import Table

Level = Literal["random", "easy", "strong"]
LEVELS: tuple[Level, ...] = get_args(Level)
THINK = 400
"""Milliseconds for a move, at most."""
EASY_THINK = 10


class Ranked(NamedTuple):
    """A move, what is meant to follow it, and its seat's chance to win after them, give or take `error`.

    `reasons` are what it has over the other moves taken together.
    """

    action: Action
    sequel: tuple[Action, ...]
    chance: float
    error: float
    reasons: tuple[str, ...]
    parts: Parts


def has_evaluation(game: AnyGame) -> bool:
    return game.evaluation() is not None


def choose(
    referee: Referee, table: Table, seat: str, level: Level = "strong", think: int = THINK, seed: int = 0
) -> Action:
    """A legal answer, with no outcome, for a seat that is asked. With no evaluation it is a random one."""
    random = Random(seed)
    if level == "random" or not has_evaluation(referee.game):
        decided = random_answer(referee, table, random, Dice(random.randbytes(32)), seat)
        return replace(decided.entry.action, outcome=())
    think = min(think, EASY_THINK) if level == "easy" else think
    search, evaluation = Search(referee, table, seat, think, seed), evaluation_of(referee)
    if ranking := evaluation.ranking(referee.draft(search.known), seat, think, ()):
        return max(ranking, key=lambda move: ranking[move][0]).action
    obvious, *others = search.plans()
    if not others:
        return obvious[0].action
    if level == "strong":
        return search.tried([obvious, *others])[0].plan[0].action
    # It weighs the obvious plan against the first few that it sees, and looks further only rather than idle.
    random.shuffle(others)
    few, is_idle = max(1, round(sqrt(len(others)) / 3)), isinstance(obvious[0], (Done, *evaluation.foreseen))
    for start in range(0, len(others) if is_idle else 1, few):
        if (best := search.tried([obvious, *others[start : start + few]])[0].plan) != obvious:
            return best[0].action
    return obvious[0].action


def rank(
    referee: Referee,
    table: Table,
    seat: str,
    think: int = THINK,
    seed: int = 0,
    including: Sequence[Action] = (),
) -> list[Ranked]:
    """The moves that are worth a thought, best first, from what the seat knows. The game needs an evaluation.

    Those to be included must be legal. Each is ranked with the best that the seat could go on to do.
    """
    search = Search(referee, table, seat, think, seed)
    named = [referee.grammar.move(replace(action, outcome=())) for action in including]
    if ranking := evaluation_of(referee).ranking(referee.draft(search.known), seat, think, named):
        return [
            Ranked(move.action, (), chance, 0.0, (reason,), {})
            for move, (chance, reason) in sorted(ranking.items(), key=lambda pair: -pair[1][0])
        ]
    kept = [_best_start(search, (move,)) for move in named]
    trials, before = search.tried(search.plans(), kept), search.standing()
    usual = parts_of([trial.ends[0] for trial in trials] if trials[1:] else [before], before.features)
    ranked: dict[Action, Ranked] = {}
    for trial in trials:
        if trial.plan[0].action not in ranked:
            ranked[trial.plan[0].action] = _ranked(
                referee, trial, parts_of(trial.ends, before.features), usual
            )
    return list(ranked.values())


def why(referee: Referee, better: Ranked, worse: Ranked) -> tuple[str, ...]:
    """What one ranked move has over another, in the game's own terms."""
    return reasons(referee, better.action.seat, better.parts, worse.parts)


def play(referee: Referee, seed: int, levels: Mapping[str, Level], think: int = THINK) -> Iterator[Decided]:
    """A whole game. A seat with no level plays at random."""

    def answer(referee: Referee, table: Table, random: Random, dice: Dice, seat: str) -> Decided:
        if (level := levels.get(seat, "random")) == "random":
            return random_answer(referee, table, random, dice, seat)
        return referee.decide(table, choose(referee, table, seat, level, think, random.getrandbits(64)), dice)

    return play_randomly(referee, seed, answer=answer)


def _best_start(search: Search, plan: Plan) -> Plan:
    """The first block of a good attack is no blunder, although it would be one alone."""
    sequels = list(search.sequels(plan))
    if not sequels:
        return plan
    work_left = search.work_left
    best = search.tried([plan, *sequels])[0].plan
    search.work_left = work_left
    return best


def _ranked(referee: Referee, trial: Trial, parts: Parts, usual: Parts) -> Ranked:
    first, *sequel = (move.action for move in trial.plan)
    chances = [end.chances.get(first.seat, 0.0) for end in trial.ends]
    said = reasons(referee, first.seat, parts, usual)
    return Ranked(first, tuple(sequel), fmean(chances), standard_error(chances), said, parts)

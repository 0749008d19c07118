"""How a position stands, and why one stands better than another."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.evaluation import Evaluation, Feature, Features
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import UNKNOWN
from tablescribe.domain.table.position import EVERYONE, UNKNOWN_COUNT, Held, Result, Table
from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.domain.wording import listed

WINNING = Feature(10, "a better chance to win at once", "less chance to win at once")
MOST_REASONS = 3
LEAST_SHARE = 0.25
"""Of the weightiest reason, for another to be given."""

Parts = Mapping[tuple[str, str], float]
"""The mean of each seat's features over some positions, by seat and name. The name "" is an outright win."""


class Estimate(NamedTuple):
    chances: Mapping[str, float]
    merits: Mapping[str, float]
    features: Features

    def worth(self, seat: str) -> float:
        """The seat's chance. Its lead tells apart positions that are all but won, or all but lost."""
        rivals = (merit for other, merit in self.merits.items() if other != seat)
        lead = self.merits.get(seat, 0.0) - max(rivals, default=0.0)
        return self.chances.get(seat, 0.0) + 1e-9 * lead


def estimate(evaluation: Evaluation[Any], draft: Draft[Any]) -> Estimate:
    if result := draft.state.result:
        shares = _shares(result, draft)
        return Estimate(shares, {seat: 1e3 * share for seat, share in shares.items()}, {})
    features = evaluation.features(draft)
    merits = evaluation.merits(features)
    return Estimate(evaluation.chances(draft, merits), merits, features)


def _shares(result: Result, draft: Draft[Any]) -> dict[str, float]:
    still_in = [seat for seat in draft.seats if seat not in draft.state.eliminated]
    sharing = still_in if result.is_draw else result.winners
    return {seat: 1 / len(sharing) if seat in sharing else 0.0 for seat in draft.seats}


def chances(referee: Referee, table: Table, viewpoint: str = ALL) -> dict[str, float]:
    """Each seat's chance to win, from what a viewpoint sees, with no search. A shared win is a share."""
    draft = referee.draft(Viewpoint(viewpoint).known(table))
    draft.state.values |= unseen_counts(table, viewpoint)
    found = estimate(evaluation_of(referee), draft).chances
    return {seat: found.get(seat, 0.0) for seat in draft.seats}


def evaluation_of(referee: Referee) -> Evaluation[Any]:
    evaluation = referee.game.evaluation()
    assert evaluation is not None, "the caller asks first whether the game has one"
    return evaluation


def unseen_counts(table: Table, viewpoint: str) -> dict[str, Held]:
    """The values that mark a counter as unknown, so that one which is hidden is not taken for nought."""
    sight = Viewpoint(viewpoint)
    return {
        UNKNOWN_COUNT.format(name, seat): Held(UNKNOWN, EVERYONE)
        for name, seats in table.counters.items()
        for seat, counter in seats.items()
        if not sight.sees(counter.seen_by)
    }


def parts_of(estimates: Sequence[Estimate], before: Features) -> Parts:
    """A finished game has no features, so it keeps those that it had `before`."""
    parts = defaultdict[tuple[str, str], float](float)
    for one in estimates:
        for seat, own in (one.features or before).items():
            for name, value in (*own.items(), ("", 0.0 if one.features else one.chances[seat])):
                parts[seat, name] += value / len(estimates)
    return dict(parts)


class _Gain(NamedTuple):
    gain: float
    whose: str
    name: str
    phrase: str


def reasons(referee: Referee, seat: str, better: Parts, worse: Parts) -> tuple[str, ...]:
    """The differences that speak most for a seat, in a sentence for each seat that they concern."""
    evaluation, draft = evaluation_of(referee), referee.draft(Table())
    gains: list[_Gain] = []
    for whose, name in better.keys() & worse.keys():
        feature = evaluation.weighed[name] if name else WINNING
        change = better[whose, name] - worse[whose, name]
        gain = change * feature.weight * (1 if whose == seat else -1 / (len(draft.seats) - 1))
        gains.append(_Gain(gain, whose, name, feature.more if change > 0 else feature.less))
    # One seat's "more nobles" is another's "fewer nobles", so a feature is given once, as its own in a tie.
    gains.sort(key=lambda one: (-round(one.gain, 9), one.whose != seat, one))
    weightiest: dict[str, _Gain] = {}
    for one in gains:
        weightiest.setdefault(one.name, one)
    phrases = defaultdict[str, list[str]](list)
    for one in list(weightiest.values())[:MOST_REASONS]:
        if one.gain > max(1e-9, LEAST_SHARE * gains[0].gain):
            phrases[one.whose].append(one.phrase)
    return tuple(f"It leaves {draft.who(whose)} with {listed(some)}." for whose, some in phrases.items())

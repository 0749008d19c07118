"""Tables of any size with as few repeat meetings as a search can find, and then of like scores."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate, combinations, pairwise
from random import Random

from tablescribe.domain.events.pairing.seating import Tables

Meetings = Counter[frozenset[int]]
REPEAT = 10**12
"""What a second meeting costs. No spread of scores comes near it."""
MOST_SHAKES = 300
SMALL_FIELD, PLANS_TRIED, ROUNDS_AHEAD = 25, 12, 4


def meetings_in(tables: Iterable[Sequence[int]]) -> Meetings:
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def repeats_in(tables: Tables, met: Meetings) -> int:
    return sum(met[pair] for pair in meetings_in(tables))


def grouped(
    players: Sequence[int], sizes: Sequence[int], met: Meetings, scores: Mapping[int, int], rounds_after: int
) -> Tables:
    """`players` come best first, and so do the tables. The same question always gets the same answer.

    In a small field, a round with no repeats can force some later. So several are tried, and played forwards.
    """
    random, plans = Random(met.total()), list[tuple[int, int, Tables]]()
    pairs_a_round = sum(size * (size - 1) // 2 for size in sizes)
    unmet = sum(not met[frozenset(pair)] for pair in combinations(players[: SMALL_FIELD + 1], 2))
    ahead = min(rounds_after, ROUNDS_AHEAD, unmet // pairs_a_round - 1)
    for attempt in range(PLANS_TRIED):
        start = random.sample(players, len(players)) if attempt else players
        tables = _Search(start, sizes, met, scores, random).best()
        if len(players) > SMALL_FIELD or not met or ahead < 1:
            return _best_first(tables, players)
        so_far, later = met + meetings_in(tables), 0
        for _ in range(ahead):
            following = _Search(players, sizes, so_far, {}, random).best()
            so_far, later = so_far + meetings_in(following), later + repeats_in(following, so_far)
        plans.append((repeats_in(tables, met), later, tables))
        if not later:
            break
    return _best_first(min(plans, key=lambda plan: plan[:2])[2], players)


def _best_first(tables: Tables, players: Sequence[int]) -> Tables:
    rank = {player: index for index, player in enumerate(players)}.__getitem__
    return sorted((tuple(sorted(table, key=rank)) for table in tables), key=lambda table: rank(table[0]))


class _Search:
    """Swaps players while that helps. While there are repeats, it then shakes one up and tries again."""

    def __init__(
        self,
        players: Sequence[int],
        sizes: Sequence[int],
        met: Meetings,
        scores: Mapping[int, int],
        random: Random,
    ) -> None:
        self._players, self._random, self._everyone = players, random, range(len(players))
        points = [scores.get(player, 0) for player in players]
        self._costs = [[(own - other) ** 2 for other in points] for own in points]
        index = {player: at for at, player in enumerate(players)}
        for pair, times in met.items():
            if pair <= index.keys():
                one, other = map(index.__getitem__, pair)
                self._costs[one][other] = self._costs[other][one] = (
                    self._costs[one][other] + REPEAT * times**2
                )
        self._table_of = [table for table, size in enumerate(sizes) for _ in range(size)]
        self._table_count = len(sizes)
        # For each table, what each player's sitting there costs.
        self._at = [
            [sum(row[start:stop]) for row in self._costs] for start, stop in pairwise([0, *accumulate(sizes)])
        ]

    def best(self) -> Tables:
        self._descend(list(self._everyone))
        best, least = list(self._table_of), self._total()
        for _ in range(MOST_SHAKES if self._table_count > 1 else 0):
            if least < REPEAT:
                break
            one = self._random.choice([one for one in self._everyone if self._own(one) >= REPEAT])
            table = self._table_of[one]
            other = self._random.choice([at for at in self._everyone if self._table_of[at] != table])
            self._descend([at for at in self._swap(one, other) if at not in (one, other)])
            if (cost := self._total()) < least:
                best, least = list(self._table_of), cost
        return [
            tuple(player for player, own in zip(self._players, best, strict=True) if own == table)
            for table in range(self._table_count)
        ]

    def _descend(self, unsettled: list[int]) -> None:
        at, table_of = self._at, self._table_of
        while unsettled:
            one = unsettled.pop()
            here, costs = at[table_of[one]], self._costs[one]
            gain, other = max(
                (here[one] - here[other] + there[other] - there[one] + 2 * costs[other], other)
                for other, there in enumerate(map(at.__getitem__, table_of))
                if there is not here or other == one
            )
            if gain > 0:
                unsettled += [moved for moved in self._swap(one, other) if moved not in unsettled]

    def _swap(self, one: int, other: int) -> list[int]:
        """Gives everyone at the two tables."""
        tables = self._table_of[one], self._table_of[other]
        for table, (left, came) in zip(tables, ((one, other), (other, one)), strict=True):
            changes = zip(self._at[table], self._costs[left], self._costs[came], strict=True)
            self._at[table], self._table_of[came] = (
                [cost - less + more for cost, less, more in changes],
                table,
            )
        return [at for at in self._everyone if self._table_of[at] in tables]

    def _own(self, player: int) -> int:
        return self._at[self._table_of[player]][player]

    def _total(self) -> int:
        return sum(map(self._own, self._everyone))

"""The next round of each system."""

from collections import Counter, defaultdict
from collections.abc import Collection

from tablescribe.domain.errors import Conflict
from tablescribe.domain.events.cards import Cards, cards_of, total
from tablescribe.domain.events.competition import Competition
from tablescribe.domain.events.pairing.dutch import dutch
from tablescribe.domain.events.pairing.grouping import Meetings, grouped, meetings_in
from tablescribe.domain.events.pairing.knockout import knockout, require_decided, survivors
from tablescribe.domain.events.pairing.seating import Seating, Tables, table_sizes
from tablescribe.domain.events.reports import Reports, result_of
from tablescribe.domain.events.terms import MAX_ROUNDS
from tablescribe.domain.wording import counted, listed

TABLES_NAMED = 8
NOT_DUTCH = "No pairing keeps the Dutch rules, so this one has the fewest repeat meetings instead."


def unfinished(competition: Competition, reports: Reports) -> list[tuple[int, int]]:
    """The round and the table of each game that has no result. A ruling can reopen an old one."""
    return [
        (one.number, match.table) for one, match in competition.matches() if not result_of(match, reports)
    ]


def is_over(competition: Competition, reports: Reports) -> bool:
    if not competition.rounds or unfinished(competition, reports):
        return False
    if competition.terms.system == "knockout" and len(survivors(competition, reports)) < 2:
        return True
    return len(competition.rounds) >= (competition.planned_rounds or MAX_ROUNDS)


def require_ready(competition: Competition, reports: Reports) -> None:
    if games := unfinished(competition, reports):
        number = games[0][0]
        tables = [table for round_, table in games if round_ == number]
        which = f"table{'s' * bool(tables[1:])} {listed(map(str, tables))}"
        where = counted(len(tables), "table") if tables[TABLES_NAMED:] else which
        raise Conflict("round.unfinished", f"Round {number} has no result yet at {where}.")
    if competition.terms.system == "knockout":
        require_decided(competition, reports)
    if is_over(competition, reports):
        raise Conflict(
            "event.over", f"This event is over: it had {counted(len(competition.rounds), 'round')}."
        )


def next_round(competition: Competition, reports: Reports, fewest: int) -> Seating:
    """`fewest` is the smallest table that the game can be played at."""
    terms, number = competition.terms, len(competition.rounds) + 1
    present = {
        one.number for one in competition.entrants.values() if not (one.withdrawn or number in one.byes)
    }
    if len(present) < fewest:
        text = f"A round needs at least {fewest} players, and {len(present)} would play in this one."
        raise Conflict("round.too-few", text)
    if terms.system == "knockout":
        seating = knockout(competition, reports, present, fewest)
        return seating._replace(tables=_in_seat_order(competition, seating.tables))
    cards = cards_of(competition, reports)
    if terms.table_size == 2 and terms.system == "swiss":
        by_the_rules = dutch(competition, cards, present)
        return by_the_rules or _fewest_repeats(competition, cards, present, fewest)._replace(
            warning=NOT_DUTCH
        )
    by_schedule = _berger(competition, present) if terms.table_size == 2 else None
    return by_schedule or _fewest_repeats(competition, cards, present, fewest)


def _berger(competition: Competition, present: Collection[int]) -> Seating | None:
    """FIDE's all-play-all schedule, with sides changed each time round. None once it no longer fits."""
    # The bye has the last place, which one late entrant can take over.
    slots = competition.roster
    slots += [0] * (len(slots) % 2)
    ring, half = len(slots) - 1, len(slots) // 2
    cycle, turn = divmod(len(competition.rounds), ring)
    if cycle and competition.terms.system == "round-robin" and not competition.terms.rounds:
        return None
    at = turn * half % ring
    pairs = [(slots[-1], slots[at]) if turn % 2 else (slots[at], slots[-1])]
    pairs += [(slots[(at + step) % ring], slots[(at - step) % ring]) for step in range(1, half)]
    seated = [tuple(one for one in pair[:: -1 if cycle % 2 else 1] if one in present) for pair in pairs]
    tables, byes = [one for one in seated if one[1:]], [one[0] for one in seated if len(one) == 1]
    met = _meetings(competition)
    # A league's evening seats whoever has come.
    is_wasteful = competition.terms.system == "league" and len(byes) > 1
    if is_wasteful or not tables or any(met[pair] > cycle for pair in meetings_in(tables)):
        return None
    return Seating(tables, byes)


def _fewest_repeats(competition: Competition, cards: Cards, present: Collection[int], fewest: int) -> Seating:
    terms, met = competition.terms, _meetings(competition)
    scores = {one: round(100 * total(cards[one])) if terms.system == "swiss" else 0 for one in present}
    players = sorted(present, key=lambda one: (-scores[one], one))
    sizes = table_sizes(len(players), terms.table_size, fewest)
    rests = {one: sum(not showing.opponents for showing in cards[one]) for one in players}
    avoided = met + meetings_in(terms.dutch.apart * MAX_ROUNDS)
    byes = sorted(players, key=lambda one: (rests[one], scores[one], -one))[: len(players) - sum(sizes)]
    if terms.table_size == 2 and byes:
        # Who rests decides whom the others can meet, so the bye is sought with them, as an opponent.
        players, sizes, byes = [*players, 0], [*sizes, 2], []
        avoided += Counter({frozenset((one, 0)): times for one, times in rests.items()})
    rounds_after = (competition.planned_rounds or MAX_ROUNDS) - len(competition.rounds) - 1
    found = grouped([one for one in players if one not in byes], sizes, avoided, scores, rounds_after)
    tables, byes = [one for one in found if 0 not in one], byes + [max(one) for one in found if 0 in one]
    repeats = sum(bool(met[pair]) for pair in meetings_in(tables))
    warning = f"{counted(repeats, 'pair')} of players will meet again." if repeats else ""
    return Seating(_in_seat_order(competition, tables), byes, warning)


def _meetings(competition: Competition) -> Meetings:
    return meetings_in(
        [player for player in match.players if player not in match.absent]
        for _, match in competition.matches()
    )


def _in_seat_order(competition: Competition, tables: Tables) -> Tables:
    """Each seat in turn goes to whoever has had it least, and then to whoever has sat latest."""
    had = defaultdict[int, Counter[int]](Counter)
    for _, match in competition.matches():
        for seat, player in enumerate(match.players):
            had[player][seat] += 1

    def ordered(table: tuple[int, ...]) -> tuple[int, ...]:
        seated: list[int] = []
        for seat in range(len(table)):
            waiting = (player for player in table if player not in seated)
            seated.append(min(waiting, key=lambda one: (had[one][seat], -sum(had[one].elements()))))
        return tuple(seated)

    return [ordered(table) for table in tables]

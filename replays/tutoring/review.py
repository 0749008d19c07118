"""A game's review: each seat's chances as it went, its turning points, and how much was dice."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct

from tablescribe.domain.bots.opponent import has_evaluation
from tablescribe.domain.errors import Conflict, TooLarge
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import fold
from tablescribe.replays.tutoring.appraising import Appraised, Regret, appraise, is_a_decision, look_closer
from tablescribe.replays.tutoring.thinking import Advice, Known

THINK_MS = 400
"""About each of the few moves that are looked at closely. Every other gets a `GLANCE` of that."""
GLANCE = 1 / 25
MOST_ENTRIES = 10_000
ENTRIES_IN_A_JOB = 20
CLOSER_LOOKS, MOST_TURNING_POINTS = 16, 6
FRAMES_IN_A_RUN = 20
LEAST_LOSS = 0.01
SHARE_OF_FIRST_PASS = 0.7

Run = Callable[[Iterable[Callable[[], Any]]], Iterable[Any]]
"""Does jobs, here or elsewhere, and gives their results in order."""


class Chances(Struct):
    """Each seat's chance to win after so many entries, with every secret known."""

    frame: int
    seats: dict[str, float]


class TurningPoint(Struct):
    """The move that led to `frame`. Its `loss` of chance is judged on what the seat could know then.

    `also` are other lines that are nearly as good as the `better` one.
    """

    frame: int
    entry: int
    seat: str
    played: Advice
    better: Advice
    also: tuple[str, ...]
    loss: float

    def repeats(self, other: "TurningPoint") -> bool:
        """One good move that was missed several times running, by anyone, counts once."""
        own, others = (one.better.line.removeprefix(one.seat) for one in (self, other))
        return own == others and abs(self.frame - other.frame) < FRAMES_IN_A_RUN


class Fortune(Struct):
    """What was added to a seat's chance to win by `dice` and draws, and by everyone's `decisions`.

    `given_away` is the sum of its own losses. The sums can pass 1, since a chance can be lost and won again.
    """

    dice: float
    decisions: float
    given_away: float


class Review(Struct):
    """`dice_share` is the part of all the seats' `fortunes` that was dice."""

    chances: list[Chances]
    turning_points: list[TurningPoint]
    fortunes: dict[str, Fortune]
    dice_share: float


def is_reviewable(record: Record) -> bool:
    game, is_over = find_game(record.setup.game), record.table.result or record.closed
    return bool(is_over and game and has_evaluation(game)) and record.length <= MOST_ENTRIES


def require_evaluation(record: Record) -> None:
    if not has_evaluation(game := record.require_game()):
        text = f"There is no review of {game.title} here, since nothing can judge its positions."
        raise Conflict("review.no-evaluation", text)
    if record.length > MOST_ENTRIES:
        raise TooLarge("review.too-long", f"A review covers at most {MOST_ENTRIES:,} entries.")


def run_here(jobs: Iterable[Callable[[], Any]]) -> Iterator[Any]:
    return (job() for job in jobs)


def review(
    history: History, think_ms: int, on_progress: Callable[[int, int], object], run: Run = run_here
) -> Review:
    """Every move gets a glance, unless there is no time to think, and the most suspect a closer look."""
    setup, entries = history.record.setup, [placed.entry for placed in history.entries()]
    glance = round(think_ms * GLANCE) if think_ms else None
    course: list[Appraised] = []
    for part in run(_first_pass(history, entries, glance)):
        course += part[bool(course) :]
        on_progress(round(100 * SHARE_OF_FIRST_PASS * len(course) / (len(entries) + 1)), 100)

    regrets = {frame: one.regret for frame, one in enumerate(course) if one.regret}
    suspicion = _falls(course, entries, after_rolls_too=not think_ms)
    suspicion |= {frame: max(one.loss, suspicion.get(frame, 0)) for frame, one in regrets.items()}
    jobs = _closer_looks(history, entries, suspicion, think_ms)
    confirmed: dict[int, Regret] = {}
    for done, (frame, regret) in enumerate(zip(jobs, run(jobs.values()), strict=True), start=1):
        regrets.pop(frame, None)
        confirmed |= {frame: regret} if regret else {}
        on_progress(round(100 * (SHARE_OF_FIRST_PASS + (1 - SHARE_OF_FIRST_PASS) * done / len(jobs))), 100)

    losses = {frame: one.loss for frame, one in (regrets | confirmed).items()}
    fortunes = _fortunes(setup.seats, course, entries, losses)
    dice = sum(abs(one.dice) for one in fortunes.values())
    decisions = sum(abs(one.decisions) for one in fortunes.values())
    return Review(
        [Chances(frame, _rounded(one.chances)) for frame, one in enumerate(course)],
        _turning_points(confirmed, entries),
        fortunes,
        round(dice / (dice + decisions or 1), 4),
    )


def _first_pass(
    history: History, entries: Sequence[Entry], glance: int | None
) -> Iterator[Callable[[], Any]]:
    table = history.table(0)
    for start in range(0, len(entries) or 1, ENTRIES_IN_A_JOB):
        some = entries[start : start + ENTRIES_IN_A_JOB]
        yield partial(appraise, history.record.setup, table, some, glance)
        table = fold(table, (fact for entry in some for fact in entry.facts))


def _falls(course: Sequence[Appraised], entries: Sequence[Entry], after_rolls_too: bool) -> dict[int, float]:
    """By frame, how far each mover's chance fell. After a roll, that may be no fault of theirs."""
    movers = ((frame, entry.action.seat) for frame, entry in enumerate(entries, start=1))
    return {
        frame: course[frame - 1].chances[seat] - course[frame].chances[seat]
        for frame, seat in movers
        if seat in course[frame].chances
        and not entries[frame - 1].action.outcome
        and (after_rolls_too or course[frame - 1].is_settled)
    }


def _worst_by_turns(losses: Mapping[int, float], entries: Sequence[Entry]) -> list[int]:
    """The frames of those that matter. Each seat's worst comes before any seat's second worst."""
    so_far, places = Counter[str](), {}
    for frame in sorted(losses, key=lambda frame: -losses[frame]):
        if losses[frame] >= LEAST_LOSS:
            so_far[entries[frame - 1].action.seat] += 1
            places[frame] = so_far[entries[frame - 1].action.seat]
    return sorted(places, key=places.__getitem__)


def _closer_looks(
    history: History, entries: Sequence[Entry], suspicion: Mapping[int, float], think_ms: int
) -> dict[int, Callable[[], Regret | None]]:
    jobs: dict[int, Callable[[], Regret | None]] = {}
    for frame in _worst_by_turns(suspicion, entries)[:CLOSER_LOOKS]:
        before, entry = history.table(frame - 1), entries[frame - 1]
        if is_a_decision(before, entry):
            known = Known.to(entry.action.seat, history.record.setup, before)
            jobs[frame] = partial(look_closer, known, entry.action, think_ms)
    return jobs


def _turning_points(regrets: Mapping[int, Regret], entries: Sequence[Entry]) -> list[TurningPoint]:
    found: list[TurningPoint] = []
    for frame in _worst_by_turns({frame: one.loss for frame, one in regrets.items()}, entries):
        entry, regret = entries[frame - 1], regrets[frame]
        point = TurningPoint(frame, entry.id, entry.action.seat, *regret, round(regret.loss, 4))
        if not any(point.repeats(one) for one in found):
            found.append(point)
    return sorted(found[:MOST_TURNING_POINTS], key=lambda one: one.frame)


def _fortunes(
    seats: Sequence[str], course: Sequence[Appraised], entries: Sequence[Entry], losses: Mapping[int, float]
) -> dict[str, Fortune]:
    """Between two settled positions with a roll or draw, whatever nobody's own doing explains is dice."""
    dice, decisions, given_away, explained = (dict.fromkeys(seats, 0.0) for _ in range(4))
    settled, has_rolled = course[0], False
    for frame, (entry, after) in enumerate(zip(entries, course[1:], strict=True), start=1):
        mover, loss = entry.action.seat, losses.get(frame, 0)
        has_rolled = has_rolled or bool(entry.action.outcome)
        for seat in seats if loss else ():
            change = -loss if seat == mover else loss / (len(seats) - 1)
            decisions[seat] += change
            explained[seat] += change
            given_away[seat] += loss * (seat == mover)
        for seat in seats if after.is_unasked and not entry.action.outcome else ():
            explained[seat] += after.chances[seat] - course[frame - 1].chances[seat]
        if after.is_settled:
            for seat in seats if has_rolled else ():
                dice[seat] += after.chances[seat] - settled.chances[seat] - explained[seat]
            settled, has_rolled, explained = after, False, dict.fromkeys(seats, 0.0)
    return {seat: Fortune(*(round(one[seat], 4) for one in (dice, decisions, given_away))) for seat in seats}


def _rounded(chances: Mapping[str, float]) -> dict[str, float]:
    return {seat: round(chance, 4) for seat, chance in chances.items()}

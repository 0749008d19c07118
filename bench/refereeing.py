"""The rules alone, in processor time and beside release 0.1.0: auditing files, and playing whole games."""

import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from bench import baseline
from bench.figures import Figure, Size, beside, by_turns, rate, require
from bench.games import HAMMER, LANCASTER, game_files
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.replays.audit import audit
from tablescribe.replays.notation.reader import read_game

PLAYOUTS = ((HAMMER, 2, 3), (LANCASTER, 4, 10), ("ortus-regni", 4, 6))
"""Each game with its seats, and how many games make a round of about a second."""


def auditing(size: Size) -> Iterator[Figure]:
    """From text to verdicts, reading the notation included."""
    paths = [str(path) for path in game_files(HAMMER)]
    texts, times = [path.read_text(encoding="utf-8") for path in game_files(HAMMER)], size.repeats // 50 or 1
    _audited(texts[:1])
    ours, theirs = by_turns(
        size.turns, partial(_rate, partial(_audited, texts * times)), baseline.probe("audit", paths, times)
    )
    yield beside("Entries audited, Hammer of the Scots", ours, theirs, "0.1.0", 2)


def playouts(size: Size) -> Iterator[Figure]:
    """A seed need not give the two releases games of one length, so entries are compared, and not games."""
    for game, seats, games in PLAYOUTS:
        rules, games = game_named(game), games * size.repeats // 200 or 1
        referee = Referee(rules.new_setup(rules.seat_ids[:seats], referee="enforce", chance="server"))
        work = partial(_played, referee, games)
        entries, their_entries = work(), baseline.probe("playout_entries", game, seats, games)()
        ours, theirs = by_turns(
            size.turns, partial(_rate, work), baseline.probe("playouts", game, seats, games)
        )
        figure = beside(f"Entries of whole random games, {rules.title}", ours, theirs, "0.1.0", 3)
        whole = f"{rate(ours.median * games / entries)} games a second"
        whole += f"; 0.1.0 {rate(theirs.median * games / their_entries)}"
        yield figure._replace(found=f"{figure.found}. That is {whole}")


def _audited(texts: Sequence[str]) -> int:
    reports = [audit(partial(read_game, text)) for text in texts]
    require(all(report.winners and not report.findings for report in reports), "A legal game was faulted.")
    return sum(report.entries for report in reports)


def _played(referee: Referee, games: int) -> int:
    return sum(1 for seed in range(games) for _ in play_randomly(referee, seed))


def _rate(work: Callable[[], int]) -> float:
    start = time.process_time()
    return work() / (time.process_time() - start)

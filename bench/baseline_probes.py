# mypy: ignore-errors
"""Run by release 0.1.0 in its own tree, so every import here is of that release. Each gives a rate."""

import sys
import time
from ast import literal_eval
from functools import partial
from pathlib import Path


def moves(tables, moves):
    from bench.figures import Size, scratch_app
    from bench.tables import play

    with scratch_app() as app:
        return play(app, Size(tables=tables, moves=moves)).pace.rate


def audit(paths, times):
    from replays.audit import audit
    from replays.notation.reader import read_game

    def audited(texts):
        reports = [audit(partial(read_game, text)) for text in texts]
        assert all(report.winners and not report.findings for report in reports), "A legal game was faulted."
        return sum(report.entries for report in reports)

    texts = [Path(path).read_text(encoding="utf-8") for path in paths]
    audited(texts[:1])
    return _rate(partial(audited, texts * times))


def playout_entries(game, seats, games):
    """A count, and no rate."""
    from domain.random_play import play_randomly

    from domain.games import game_named
    from domain.referee import Referee

    rules = game_named(game)
    referee = Referee(rules.new_setup(rules.seat_ids[:seats], referee="enforce", chance="server"))
    return sum(1 for seed in range(games) for _ in play_randomly(referee, seed))


def playouts(game, seats, games):
    playout_entries(game, seats, 1)
    return _rate(partial(playout_entries, game, seats, games))


def _rate(work):
    start = time.process_time()
    return work() / (time.process_time() - start)


if __name__ == "__main__":
    print(globals()[sys.argv[1]](*map(literal_eval, sys.argv[2:])))

"""Random play, corrections and rulings, followed at random moments, against a rebuild from the log."""

from collections import Counter
from contextlib import suppress
from itertools import islice
from random import Random
from uuid import UUID

import pytest
from msgspec.structs import replace

from tablescribe.domain.errors import TablescribeError
from tablescribe.domain.judging.revising import Author
from tablescribe.domain.record import remedies
from tablescribe.domain.record.events import Revised
from tablescribe.domain.referee.plugins import all_games
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import SCRIBE, Action
from tablescribe.projections.engine import follower, ratings
from tests.callers import ok
from tests.projections.club import every_row

NAMES = ("Ada", "ada", "Bo", "Cy", "Di", "")
JUDGE = Author("judge.000000")


class Meddler:
    """Each public method does one thing to a record, or raises the refusal of it."""

    def __init__(self, club, random):
        self._club, self._app, self._random = club, club.app, random

    def play(self, record):
        def write(writing):
            referee = self._app.referee(writing.record)
            game = play_randomly(
                Referee(replace(referee.setup, referee="enforce")),
                self._random.randrange(999),
                writing.record.table,
            )
            for entry, _ in islice(game, self._random.randint(1, 60)):
                writing.enter(referee, entry.action, "scribe")

        self._app.write(UUID(record.id), write)

    def rewind(self, record):
        self._club.revise(record, lambda reviser: reviser.rewind(self._entry(record), True, JUDGE))

    def remove(self, record):
        self._club.revise(record, lambda reviser: reviser.correct("remove", self._entry(record), [], JUDGE))

    def insert(self, record):
        track = self._history(record).record.setup.tracks[0]
        line = Action(SCRIBE, "set", (track, self._seat(record), str(self._random.randint(0, 9))))
        self._club.revise(
            record, lambda reviser: reviser.correct("insert", self._entry(record), [(1, line)], JUDGE)
        )

    def reverse(self, record):
        events = self._history(record).events()
        versions = [one.originator_version for one in events if isinstance(one.event, Revised)]
        self._club.revise(
            record, lambda reviser: reviser.reverse(self._random.choice(versions or [0]), JUDGE)
        )

    def rule(self, record):
        seat = self._seat(record)
        remedy = self._random.choice(
            [remedies.Penalise(seat, 2), remedies.Annul(), *[remedies.Award((seat,))] * 3]
        )
        self._club.dispute(record, self._entry(record), remedy, rule=self._random.choice("AB"), seat=seat)

    def recaption(self, record):
        choose = self._random.choice
        captions = {
            "played": f"2026-01-0{choose('123')}",
            "event": choose(["", "Cup"]),
            "listed": choose([True, False]),
        }
        ok(
            record.call(
                "patch", "", "owner", json={**captions, "players": {self._seat(record): choose(NAMES)}}
            )
        )

    def merge(self, record):
        self._app.statistics.merge(*self._random.sample(NAMES, 2))

    def separate(self, record):
        self._app.statistics.merge(self._random.choice(NAMES), None)

    def _history(self, record):
        return self._app.store.history(UUID(record.id))

    def _seat(self, record):
        return self._random.choice(self._history(record).record.setup.seats)

    def _entry(self, record):
        return self._random.choice([one.entry.id for one in self._history(record).entries()][-25:] or [0])


def start(api, game, random):
    count = max(game.seat_counts[0], 2)
    seats = [
        {"id": id, "player": name}
        for id, name in zip(game.seat_ids, random.sample(NAMES, count), strict=False)
    ]
    return api.create(game=game.id, seats=seats, referee="flag", chance="table", listed=True)


@pytest.mark.parametrize("seed", range(3))
def test_live_projections_equal_rebuilt_ones_and_parts_sum_to_the_score(club, api, app, seed, monkeypatch):
    random = Random(seed)
    monkeypatch.setattr(follower, "EVENTS_AT_ONCE", random.choice([7, 1000]))
    monkeypatch.setattr(ratings, "RESULTS_AT_ONCE", random.choice([1, 400]))
    records = [start(api, game, random) for game in [*all_games().values(), *[all_games()["high-card"]] * 2]]
    meddler, done = Meddler(club, random), Counter()
    deeds = [name for name in vars(Meddler) if not name.startswith("_")] + ["play", "play", "rule"]
    script = [(record, "play") for record in records]
    script += [(random.choice(records), deed) for deed in random.sample(deeds * 5, len(deeds) * 5)]

    for record, deed in script:
        with suppress(TablescribeError):
            getattr(meddler, deed)(record)
            done[deed] += 1
        if random.random() < 0.7:
            assert_parts_sum_to_the_score(app, record)
            app.statistics.catch_up(ratings=random.random() < 0.5)

    assert done["rewind"] and done["remove"] + done["insert"] and done["rule"]
    live = every_row(app)
    assert live["points"] and live["standings"] and not live["failures"]
    app.statistics.rebuild()
    assert every_row(app) == live


def assert_parts_sum_to_the_score(app, record):
    table = app.store.record(UUID(record.id)).table
    for standing in record.get("/scoreboard")["standings"]:
        if None in standing["scores"].values():
            assert table.result
            continue
        for track, parts in standing["parts"].items():
            assert sum(parts.values()) == standing["scores"][track] == table.count(track, standing["seat"])

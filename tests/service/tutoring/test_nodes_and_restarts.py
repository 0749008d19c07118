"""The machine's turn is in the database, so it outlives a server and is taken once."""

from contextlib import ExitStack, closing
from threading import Barrier

from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.opponent import Opponent
from tests.backends import eventually
from tests.tutored import entries, my_turn


def test_a_turn_left_waiting_is_taken_once_though_two_nodes_think_about_it(app, api, workers, monkeypatch):
    record = api.high_card(bots={"north": "random"})
    both, submit, concluded = Barrier(2), workers.submit, []
    monkeypatch.setattr(workers, "submit", lambda work: (both.wait(60), submit(work))[1])
    conclude = Opponent._conclude
    monkeypatch.setattr(Opponent, "_conclude", lambda *given: concluded.append(conclude(*given)))
    with ExitStack() as stack:
        for _ in range(2):
            node = stack.enter_context(closing(Tablescribe(app.settings)))
            stack.callback(setattr, node, "workers", node.workers)
            node.workers = workers
            stack.enter_context(closing(Opponent(node))).start()
        eventually(lambda: len(concluded) == 2)
    assert my_turn(record, "east")["legal"]
    assert [one["verb"] for one in entries(record) if one["seat"] == "north"] == ["play"]

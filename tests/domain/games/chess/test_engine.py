"""Chess is judged by a UCI engine, and not at all without one."""

import json
import os
import subprocess
import sys

import pytest
from tablescribe_chess.engine import engine_path

from tablescribe.replays.tutoring.thinking import Known, move_for
from tablescribe.testing import AtTable

SCHOLARS_MATE = '[Result "1-0"]\n\n1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n'
needs_an_engine = pytest.mark.skipif(not engine_path(), reason="stockfish is not installed.")


def review(tmp_path, **environment):
    """In a process of its own, which the engine must not keep from ending."""
    (path := tmp_path / "mate.pgn").write_text(SCHOLARS_MATE)
    command = [sys.executable, "-m", "tablescribe", "review", str(path), "--json", "--think", "40"]
    return subprocess.run(
        command, env=os.environ | environment, capture_output=True, timeout=120, check=False
    )


@needs_an_engine
def test_a_review_finds_the_move_that_allowed_mate(tmp_path):
    found = json.loads(review(tmp_path).stdout)
    worst = max(found["turning_points"], key=lambda point: point["loss"])
    assert worst["played"]["line"] == "black move Nf6"
    assert worst["played"]["reason"] == "It allows mate in 1: 3... Nf6 4. Qxf7#."
    assert 0.4 < found["chances"][5]["seats"]["white"] < 0.6 < 0.99 < found["chances"][6]["seats"]["white"]


def test_with_no_engine_there_is_no_review(tmp_path):
    refused = review(tmp_path, TABLESCRIBE_UCI_ENGINE="no-such-engine")
    assert (refused.returncode, refused.stdout) == (1, b"")
    assert b"no review of Chess" in refused.stderr


@needs_an_engine
@pytest.mark.parametrize("level", ["easy", "strong"])
def test_the_opponent_mates_in_one(level):
    game = AtTable("chess").play("1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6")
    known = Known.to("white", game.referee.setup, game.table)
    assert str(move_for(known, level, 20, seed=1)) == "white move Qxf7#"

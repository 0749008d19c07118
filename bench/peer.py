"""boardgame.io, run by our script in `boardgame-io/`."""

import subprocess
from pathlib import Path
from typing import Literal

import msgspec

from bench.figures import Pace

SCRIPT = Path(__file__).parent / "boardgame-io" / "bench.js"
LONGEST_SECONDS = 600


def moves(store: Literal["memory", "flatfile"], tables: int, each: int) -> Pace:
    return _run("moves", store, tables, each)


def fold(step: int) -> Pace:
    return _run("fold", step)


def _run(*words: object) -> Pace:
    output = subprocess.check_output(["node", SCRIPT, *map(str, words)], timeout=LONGEST_SECONDS)
    return msgspec.json.decode(output.splitlines()[-1], type=Pace)

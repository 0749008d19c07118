"""Hashes of every entry of some seeded games and of the sample records.

They change only with a game's `rules_version`. Then `python -m tests.frozen.seeded` writes that game's again.
"""

import hashlib
import json
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.table.actions import Refused
from tablescribe.replays.audit import decided_lines
from tablescribe.replays.conformance.cases import cases_of
from tablescribe.replays.notation.reader import read_game

FILE = Path(__file__).with_name("seeded.json")
RECORDS = Path(__file__).parents[1] / "records"
GAMES = ("freeform", "hammer-of-the-scots", "lancaster", "ortus-regni")
SEEDS = (11, 12)


def _played(case, seed):
    referee = case.referee()
    yield referee.opening()
    yield from (entry for entry, _ in play_randomly(referee, seed))


def _recorded(path):
    try:
        yield from (entry for _, _, (entry, _) in decided_lines(read_game(path.read_text(encoding="utf-8"))))
    except Refused as refusal:
        yield refusal.objections


def sources(game):
    """What gives each game's entries, by name."""
    cases = cases_of(game_named(game))
    found = {f"{case} seed {seed}": partial(_played, case, seed) for case in cases for seed in SEEDS}
    files = sorted((RECORDS / game).glob("*/*.game"))
    return found | {path.relative_to(RECORDS).as_posix(): partial(_recorded, path) for path in files}


def digest(entries):
    return hashlib.sha256(msgspec.json.encode(list(entries), order="deterministic")).hexdigest()[:32]


if __name__ == "__main__":
    frozen = {}
    with suppress(FileNotFoundError):
        frozen = json.loads(FILE.read_text())
    for game in GAMES:
        rules = game_named(game).rules_version
        if frozen.get(game, {}).get("rules") != rules:
            hashes = {name: digest(entries()) for name, entries in sources(game).items()}
            frozen[game] = {"rules": rules, "hashes": hashes}
    FILE.write_text(json.dumps(frozen, indent=1) + "\n")

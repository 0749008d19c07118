"""Hashes of every entry of some seeded games and of the sample records.

The version of the rules is not hashed, so that raising it changes only the hashes of play that differs.
Each game is played with its `edition_before`, as its first release read it.
`python -m tests.frozen.seeded` writes a game's again once its `rules_version` has been raised.
"""

import hashlib
import json
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from tablescribe.domain.kit.editions import merged
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import play_randomly
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Refused
from tablescribe.domain.table.entries import Entry
from tablescribe.replays.audit import decided_lines
from tablescribe.replays.conformance.cases import cases_of
from tablescribe.replays.notation.reader import read_game

FILE = Path(__file__).with_name("seeded.json")
RECORDS = Path(__file__).parents[1] / "records"
GAMES = ("freeform", "hammer-of-the-scots", "lancaster", "ortus-regni")
SEEDS = (11, 12)


def _played(case, seed):
    setup = case.referee().setup
    referee = Referee(replace(setup, edition=merged(setup.edition, case.game.edition_before)))
    yield referee.opening()
    yield from (entry for entry, _ in play_randomly(referee, seed))


def _recorded(path):
    file = read_game(path.read_text(encoding="utf-8"))
    setup, game = file.referee.setup, file.referee.game
    referee = Referee(replace(setup, edition=merged(setup.edition, game.edition_before)))
    try:
        yield from (entry for _, _, (entry, _) in decided_lines(file._replace(referee=referee)))
    except Refused as refusal:
        yield refusal.objections


def sources(game):
    """What gives each game's entries, by name."""
    cases = cases_of(game_named(game))
    found = {f"{case} seed {seed}": partial(_played, case, seed) for case in cases for seed in SEEDS}
    files = sorted((RECORDS / game).glob("*/*.game"))
    return found | {path.relative_to(RECORDS).as_posix(): partial(_recorded, path) for path in files}


def digest(entries):
    unversioned = [replace(one, rules=1) if isinstance(one, Entry) else one for one in entries]
    return hashlib.sha256(msgspec.json.encode(unversioned, order="deterministic")).hexdigest()[:32]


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

"""Every game, played with the server's dice, through an archive to another database."""

from random import Random

import pytest
from msgspec.structs import replace

from tablescribe.domain.record import proof
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.history import unsaved
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import CHANCE
from tablescribe.domain.table.chance import Dice
from tablescribe.replays.archive.format import archived, read_archive, write_archive
from tablescribe.replays.archive.verifying import verify
from tablescribe.service.app.proving import import_archive
from tests.archives import FORGER
from tests.conformance.games import LAST_CASE_OF_EACH_GAME

SEED = bytes(32)
LONGEST = 1_000


@pytest.mark.parametrize("case", LAST_CASE_OF_EACH_GAME, ids=str)
def test_every_draw_verifies_and_the_archive_survives_a_round_trip(case, app):
    referee, random = Referee(replace(case.referee().setup, chance="server")), Random(1)
    writing = Writing.create(referee, Captions("Machine-played"), seed=SEED)
    while (record := writing.record).table.awaited not in ((), (CHANCE,)) and record.length < LONGEST:
        action = random_answer(referee, record.table, random, Dice(SEED)).entry.action
        writing.enter(referee, replace(action, outcome=()), "machine", dice=Dice(SEED, record.next_draw))
    proof.close(writing, "machine", SEED)
    proof.seal(writing, FORGER)
    data = write_archive(archived(unsaved(writing).log, record.id, FORGER))

    report = verify(read_archive(data).record)
    assert (report.fault, [seed.draws for seed in report.seeds]) == (None, [record.next_draw])
    import_archive(app, data)
    assert app.store.record(record.id).table == record.table
    assert write_archive(archived(app.store, record.id, app.store.signer)) == data

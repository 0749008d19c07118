"""Every game can be branched and taught from any viewpoint, and neither gives a secret away."""

from random import Random

import pytest
from msgspec.structs import replace

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.events import Played
from tablescribe.domain.record.history import unsaved
from tablescribe.domain.record.texts import REFERENCE
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import all_games
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, Viewpoint
from tablescribe.domain.teaching.lesson import Script
from tablescribe.replays.conformance.cases import Case
from tablescribe.replays.lessons.excerpts import chapter_of, variation_of
from tablescribe.replays.lessons.staging import Staged
from tests.conformance.games import twins

CASES = [Case(game, max(game.seat_counts[0], 2)) for game in all_games().values()]
each_case = pytest.mark.parametrize("case", CASES, ids=str)
LONGEST = 300


def stored(case, game):
    writing = Writing.create(case.referee(), Captions())
    for number, (entry, _) in enumerate(game, start=1):
        text = writing.text(entry.action.text)
        writing.append(Played(replace(entry, id=number, action=replace(entry.action, text=text))))
    return unsaved(writing)


def branch(history, entry, viewer, chance="table"):
    return variation_of(history, entry, Viewpoint(viewer), "owner", "", chance).record


def shown(table, viewer):
    """What even a veiled game must have right: how many pieces lie where, and the chapter."""
    seen = Viewpoint(viewer).table(table)
    return {zone: len(pieces) for zone, pieces in seen.zones.items()}, seen.chapter


@each_case
def test_games_that_differ_only_in_secrets_give_the_same_variation_and_chapter(case):
    for viewer in (PUBLIC, case.referee().setup.seats[0]):
        for pair in twins(case, viewer, most=4):
            histories = [stored(case, game) for game in pair]
            one, other = (chapter_of(history, 0, None, Viewpoint(viewer)) for history in histories)
            assert (one.source, other.source) == tuple(history.record.id for history in histories)
            assert replace(one, source=None) == replace(other, source=None)
            one, other = (branch(history, len(pair[0]), viewer).table for history in histories)
            assert REFERENCE.sub("", repr(one)) == REFERENCE.sub("", repr(other))


@each_case
def test_a_variation_starts_at_the_position_and_can_be_played_on_with_the_servers_dice(case):
    game, random = case.played[:LONGEST], Random(1)
    history = stored(case, game)
    for viewer in (ALL, PUBLIC, *history.record.setup.seats):
        for entry in random.sample(range(1, len(game)), min(3, len(game) - 1)):
            assert shown(branch(history, entry, viewer).table, viewer) == shown(history.table(entry), viewer)
            record = branch(history, entry, viewer, "server")
            referee, table, dice = Referee(record.setup), record.table, Dice(bytes(32))
            for _ in range(40):
                if table.result is None:
                    table = random_answer(referee, table, random, dice).table
                    table = [table, *(decided.table for decided in referee.roll_on(table, dice))][-1]


@each_case
def test_a_chapter_cut_from_any_stretch_plays_to_the_same_position(case):
    game, random = case.played[:LONGEST], Random(2)
    history = stored(case, game)
    for viewer in (ALL, history.record.setup.seats[0]):
        for _ in range(3):
            first, last = sorted(random.sample(range(len(game) + 1), 2))
            chapter = chapter_of(history, first, last, Viewpoint(viewer))
            (staged,) = Staged(Script("Any", chapters=(chapter,))).chapters
            assert staged.frames[0].table.chapter == history.table(first).chapter
            assert staged.frames[-1].table.chapter == history.table(last).chapter

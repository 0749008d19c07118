"""Makes preset dictionaries for zlib: `python -m tools.dictionary GAME`, or `results`.

It adds them to `service/storage/dictionaries` under new numbers, and they are used from then on. Salts and
ids differ on each run, and so does the result.

A game gets one for its moves, and one for its positions, which are first events and snapshots. The samples
are its examples and some machine-played games, whose seeds are not the benchmark's. From them it takes,
greedily, the pieces that hold the most common strings that are not covered yet. The dictionary for imported
results is a few of them less their hashes.
"""

import heapq
import re
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tablescribe.domain.kit.formats import File
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.proof import seal
from tablescribe.domain.record.signatures import Signer
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.chance import Dice
from tablescribe.replays.formats.reading import game_of, games_in
from tablescribe.replays.notation.importing import record_of
from tablescribe.service import examples
from tablescribe.service.storage import dictionaries
from tablescribe.service.storage.mapping import snapshot_lines

SIZE = 32_000
PIECE = 400
GRAM = 12
PLAYED_ENTRIES, LONGEST_GAME = 4_000, 400
# These differ every time, so no piece is the better for holding one.
_BY_CHANCE = re.compile(rb'[0-9a-f-]{36,}|(?<=T)[\d:.]{12}(?=000Z)|(?<="head":")[^"]+')


def typed_in(game: AnyGame) -> Iterator[Writing]:
    for path in (*examples.FOLDER.rglob(f"{game.id}.game"), *game.examples):
        file = File(path.name, path.read_bytes())
        yield record_of(game_of(file, next(games_in(file))))


def played_online(game: AnyGame) -> Iterator[Writing]:
    random, entries = Random(game.id), 0
    while entries < PLAYED_ENTRIES:
        seats, seed = game.seat_ids[: random.choice(game.seat_counts)], random.randbytes(32)
        referee = Referee(game.new_setup(seats, referee="enforce", chance="server"))
        writing = Writing.create(referee, Captions("A game", players={one: one for one in seats}), seed=seed)
        links = {seat: f"{seat}.{random.randbytes(3).hex()}" for seat in seats}
        while writing.record.table.result is None and writing.record.length < LONGEST_GAME:
            action = random_answer(referee, writing.record.table, random, Dice(seed)).entry.action
            dice = Dice(seed, writing.record.next_draw)
            writing.enter(referee, replace(action, outcome=()), links[action.seat], dice=dice)
        entries += writing.record.length
        yield writing


def grams(data: bytes) -> set[bytes]:
    return {data[start : start + GRAM] for start in range(len(data) - GRAM + 1)}


def pieces(sample: bytes) -> Iterator[bytes]:
    return (sample[start : start + PIECE] for start in range(0, len(sample), PIECE - GRAM))


def trained(samples: list[bytes], size: int = SIZE) -> bytes:
    samples = [_BY_CHANCE.sub(b"", sample) for sample in samples]
    uses = Counter(gram for sample in samples for gram in grams(sample))

    def worth(piece: bytes) -> int:
        return sum(uses[gram] for gram in grams(piece))

    # A piece's worth only falls, so it is reckoned again only when it comes to the top.
    heap = [(-worth(piece), piece) for piece in {piece for sample in samples for piece in pieces(sample)}]
    heapq.heapify(heap)
    dictionary = b""
    while len(dictionary) + PIECE <= size and len(heap) > 1:
        _, piece = heapq.heappop(heap)
        if (now := worth(piece)) < -heap[0][0]:
            heapq.heappush(heap, (-now, piece))
            continue
        # The best go last, where they are cheapest to refer to.
        dictionary = piece + dictionary
        for gram in grams(piece):
            del uses[gram]
    return dictionary


def of_game(game: AnyGame) -> dict[str, bytes]:
    writings = [*typed_in(game), *played_online(game)]
    edition, _ = snapshot_lines(writings[-1].record)
    moves = [event.body for writing in writings for event in writing.events[1:]]
    positions = [writing.events[0].body.replace(edition, b"") for writing in writings]
    positions += [snapshot_lines(record)[1] for writing in writings for record in writing.snapshots]
    return {
        f"moves.{game.id}": trained(moves),
        f"positions.{game.id}": edition + trained(positions, SIZE - len(edition)),
    }


def of_results() -> bytes:
    """The commonest kind goes last."""
    sheet = b"Date,Game,A,B,C,D,E,Winner,Comment\n"
    sheet += b"2019-10-25,X,1st,2nd,3rd,4th,5th,,Y\n2024-03-14,X,40,31,22,13,,A"
    file, bodies = File("results.csv", sheet), list[bytes]()
    for found in games_in(file):
        writing = record_of(game_of(file, found))
        seal(writing, Signer(bytes(32)))
        bodies = [*bodies[1:-2], *(event.body for event in writing.events)]
    return re.sub(rb"[0-9a-f-]{36,}", b"", b"".join(bodies))


if __name__ == "__main__":
    _, wanted = sys.argv
    made = {"results": of_results()} if wanted == "results" else of_game(game_named(wanted))
    for number, (purpose, words) in enumerate(made.items(), start=max(dictionaries.BY_NUMBER)[0] + 1):
        (dictionaries.FOLDER / f"{number}.{purpose}.txt").write_bytes(words)

"""Makes a preset dictionary for zlib: `python -m tools.dictionary > service/storage/dictionary-N.txt`.

Rows can be read only with the very bytes that they were written with, so a new dictionary needs a new
format number in `service/storage/mapping.py`. Salts and times differ on each run, and so does the result.

The samples are the stored events and snapshots of every game's examples, typed in and with server dice.
From them it takes, greedily, the pieces that hold the most common strings that are not covered yet.
With the argument `results` it makes one for imported results, which is a few of them less their hashes.
"""

import heapq
import re
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random

import msgspec

from tablescribe.domain.kit.formats import File
from tablescribe.domain.record.proof import seal
from tablescribe.domain.record.signatures import Signer
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.chance import Dice
from tablescribe.replays.formats.reading import game_of, games_in
from tablescribe.replays.notation.importing import record_of
from tablescribe.replays.notation.reader import GameFile, read_game
from tablescribe.service.examples import FOLDER

SIZE = 32_000
PIECE = 160
GRAM = 10
PLAYED_MOVES = 500


def stored_samples() -> Iterator[bytes]:
    for path in sorted(FOLDER.rglob("*.game")):
        file = read_game(path.read_text(encoding="utf-8"))
        writings = [record_of(file)]
        if path.parent == FOLDER:
            writings.append(played_online(file))
        for writing in writings:
            yield from (event.body for event in writing.events)
            yield from map(msgspec.json.encode, writing.snapshots)


def played_online(like: GameFile) -> Writing:
    referee = Referee(msgspec.structs.replace(like.referee.setup, referee="enforce", chance="server"))
    random = Random(1)
    seed = random.randbytes(32)
    writing = Writing.create(referee, like.captions, seed=seed)
    links = {seat: f"{seat}.{random.randbytes(3).hex()}" for seat in referee.setup.seats}
    while writing.record.table.result is None and writing.record.length < PLAYED_MOVES:
        action = random_answer(referee, writing.record.table, random, Dice(seed)).entry.action
        move = msgspec.structs.replace(action, outcome=())
        writing.enter(referee, move, links[move.seat], dice=Dice(seed, writing.record.next_draw))
    return writing


def grams(data: bytes) -> set[bytes]:
    return {data[start : start + GRAM] for start in range(len(data) - GRAM + 1)}


def pieces(sample: bytes) -> Iterator[bytes]:
    return (sample[start : start + PIECE] for start in range(0, len(sample), PIECE - GRAM))


def trained(samples: list[bytes]) -> bytes:
    uses = Counter(gram for sample in samples for gram in grams(sample))

    def worth(piece: bytes) -> int:
        return sum(uses[gram] for gram in grams(piece))

    # A piece's worth only falls, so it is reckoned again only when it comes to the top.
    heap = [(-worth(piece), piece) for piece in {piece for sample in samples for piece in pieces(sample)}]
    heapq.heapify(heap)
    dictionary = b""
    while len(dictionary) + PIECE <= SIZE:
        _, piece = heapq.heappop(heap)
        if (now := worth(piece)) < -heap[0][0]:
            heapq.heappush(heap, (-now, piece))
            continue
        # The best go last, where they are cheapest to refer to.
        dictionary = piece + dictionary
        for gram in grams(piece):
            del uses[gram]
    return dictionary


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
    sys.stdout.buffer.write(of_results() if "results" in sys.argv else trained(list(stored_samples())))

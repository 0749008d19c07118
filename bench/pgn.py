"""Auditing PGN, beside python-chess's own reading of the same file."""

import io
import tracemalloc
from collections.abc import Iterator
from functools import partial
from random import Random

import chess
import chess.pgn

from bench.figures import Figure, Size, duration, in_turns, require
from tablescribe.domain.kit.formats import File
from tablescribe.replays.audit import audit
from tablescribe.replays.formats.reading import game_of, games_in

PLIES = 80
MOST_TIMES_SLOWER = 8
MOST_GROWTH = 1.5


def auditing(size: Size) -> Iterator[Figure]:
    games = size.repeats // 4
    text = _machine_played(games)
    ours, theirs = in_turns(
        5, partial(_audit, File("a.pgn", text.encode()), games), partial(_read, text, games)
    )
    found = f"{duration(ours)} against {duration(theirs)}: {ours / theirs:.1f}x"
    work = f"Auditing {games} games of PGN, against python-chess reading them"
    yield Figure(work, found, f"at most {MOST_TIMES_SLOWER}x", ours / theirs <= MOST_TIMES_SLOWER)

    few, many = (_peak(text * copies, games * copies) for copies in (1, 10))
    found = f"{few / 1e3:,.0f} KB, then {many / 1e3:,.0f} KB"
    work = "Memory beyond the file's text to audit those, then ten times as many"
    yield Figure(work, found, f"at most {MOST_GROWTH}x", many / few <= MOST_GROWTH)


def _machine_played(games: int) -> str:
    random, texts = Random(1), []
    for _ in range(games):
        board = chess.Board()
        while board.ply() < PLIES and not board.is_game_over():
            board.push(random.choice(list(board.legal_moves)))
        texts.append(f"{chess.pgn.Game.from_board(board)}\n\n")
    return "".join(texts)


def _audit(file: File, games: int) -> None:
    clean = sum(not audit(partial(game_of, file, found)).findings for found in games_in(file))
    require(clean == games, "A legal game was faulted, or not found.")


def _read(text: str, games: int) -> None:
    stream = io.StringIO(text)
    require(sum(1 for _ in iter(partial(chess.pgn.read_game, stream), None)) == games, "A game was not read.")


def _peak(text: str, games: int) -> int:
    """From the first game on, since the file is decoded before it."""
    file = File("a.pgn", text.encode())
    found = games_in(file)
    audit(partial(game_of, file, next(found)))
    tracemalloc.start()
    try:
        audited = sum(audit(partial(game_of, file, one)).entries > 0 for one in found)
        require(audited == games - 1, "A game was lost.")
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()

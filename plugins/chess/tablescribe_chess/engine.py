"""Chances, hints and an opponent from a UCI engine, if one is installed."""

import math
import os
import shutil
from collections.abc import Mapping, Sequence
from concurrent.futures import Future
from functools import cache
from threading import Lock, Thread

import chess
from chess.engine import EngineError, InfoDict, Limit, Score, SimpleEngine

from tablescribe import kit
from tablescribe.kit import Move, counted

from .play import Play
from .table import BLACK, WHITE, Table

NODES_IN_A_MILLISECOND = 300
NODES_FOR_A_CHANCE = 5_000
SHALLOW_UP_TO = 10
"""Milliseconds. With so few it looks one move ahead, which makes an opponent that a learner can beat."""
MOVES_RANKED = 3
PLIES_SHOWN = 6
CENTIPAWNS_IN_A_LOGIT = 270
"""So a pawn ahead scores about three in five, as between club players. It is our choice, and not fitted."""
WORTH = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}
_asking = Lock()


@cache
def engine_path() -> str | None:
    """Debian keeps games off a service's path."""
    path = os.pathsep.join([os.environ.get("PATH", ""), "/usr/games"])
    return shutil.which(os.environ.get("TABLESCRIBE_UCI_ENGINE") or "stockfish", path=path)


@cache
def _engine() -> SimpleEngine:
    """Started from a daemon thread, its own is one too. So it holds up no exit, and ends with us."""
    started = Future[SimpleEngine]()

    def start() -> None:
        try:
            started.set_result(SimpleEngine.popen_uci(engine_path() or "", timeout=60))
        except Exception as error:
            started.set_exception(error)

    Thread(target=start, daemon=True).start()
    engine = started.result()
    engine.configure({"Hash": 1} if "Hash" in engine.options else {})
    return engine


def _lines(
    board: chess.Board, limit: Limit, count: int = 1, among: Sequence[chess.Move] = ()
) -> list[InfoDict]:
    """Each search begins afresh, so a position always gets the same answer."""
    with _asking:
        try:
            return _engine().analyse(board, limit, multipv=count, root_moves=among or None, game=object())
        except EngineError:
            _engine.cache_clear()
            raise


def _expected(score: Score) -> float:
    """A draw counts as half a win. A quicker mate counts a little more."""
    logit = score.score(mate_score=3_000) / CENTIPAWNS_IN_A_LOGIT
    return 1 / (1 + math.exp(-max(-12, min(logit, 12))))


class Evaluation(kit.Evaluation[Table]):
    """A position that the rules could not reach is even, since it may crash an engine."""

    def features(self, table: Table) -> dict[str, dict[str, float]]:
        return {WHITE: {}, BLACK: {}}

    def chances(self, table: Table, merits: Mapping[str, float]) -> dict[str, float]:
        board, white = table.board, 0.5
        if board.is_valid():
            white = _expected(_lines(board, Limit(nodes=NODES_FOR_A_CHANCE))[0]["score"].white())
        return {WHITE: white, BLACK: 1 - white}

    def ranking(
        self, table: Table, seat: str, think: int, including: Sequence[Move]
    ) -> dict[Move, tuple[float, str]]:
        board = table.board
        if not board.is_valid():
            return {}
        limit = Limit(nodes=think * NODES_IN_A_MILLISECOND) if think > SHALLOW_UP_TO else Limit(depth=1)
        lines = _lines(board, limit, MOVES_RANKED)
        for move in (one.on(table)[0] for one in including if type(one) is Play):
            if all(line["pv"][0] != move for line in lines):
                lines += _lines(board, limit, among=[move])
        return {
            Play(seat, board.san(line["pv"][0])): (_expected(line["score"].relative), _reason(board, line))
            for line in lines
        }


def _reason(board: chess.Board, line: InfoDict) -> str:
    """What the engine's line wins or loses, and how it goes."""
    moves, mate = line["pv"][:PLIES_SHOWN], line["score"].relative.mate()
    after, gains = board.copy(), []
    for move in moves:
        after.push(move)
        gains.append(_material(after, board.turn) - _material(board, board.turn))
    # The line may stop in the middle of an exchange, so a gain must show on both of its last two moves.
    gain = min(gains[-2:], key=abs) if len(gains) > 2 and gains[-1] * gains[-2] > 0 else 0
    if mate:
        upshot = f"It {'mates' if mate > 0 else 'allows mate'} in {abs(mate)}"
    elif gain:
        upshot = f"It {'wins' if gain > 0 else 'gives up'} material worth {counted(abs(gain), 'pawn')}"
    else:
        upshot = "The engine expects"
    return f"{upshot}: {board.variation_san(moves)}."


def _material(board: chess.Board, colour: chess.Color) -> int:
    return sum(
        worth * (len(board.pieces(man, colour)) - len(board.pieces(man, not colour)))
        for man, worth in WORTH.items()
    )


EVALUATION = Evaluation()

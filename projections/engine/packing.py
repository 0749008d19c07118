"""How a digest becomes a row. Most of its JSON is its field names, which a sample supplies to zlib."""

import zlib
from datetime import UTC, datetime
from uuid import UUID

import msgspec

from tablescribe.domain.table.position import Result
from tablescribe.domain.table.results import Sides
from tablescribe.domain.table.viewpoint import SeenResult
from tablescribe.projections.digest.reading import Digest
from tablescribe.projections.digest.rows import KeptPoint, ListedSeat, Listing

_WINDOW = -12
_decode = msgspec.json.Decoder(Digest).decode


def _sample() -> Digest:
    """A bare result, since a club has far more of those than of anything else."""
    seats, result = ["p1", "p2", "p3", "p4"], Result(("p1",), " wins.", "stated")
    listing = Listing(
        id=UUID(int=0),
        game="",
        game_key="",
        game_title="",
        title="",
        event="",
        played="",
        day="",
        created=datetime(2030, 1, 1, tzinfo=UTC),
        seats=[ListedSeat(seat, "", "p-", 1, 2, "won" if seat == "p1" else "lost") for seat in seats],
        listed=False,
        closed=True,
        status="finished",
        result=SeenResult.of(result),
        length=1,
    )
    points = [KeptPoint(n, 1, 1, "", "points", f"p{n}", 1, 1, "sheet", "Sheet") for n in range(1, 5)]
    scores = {"points": dict.fromkeys(seats, 1.0)}
    sides = Sides(tuple((seat,) for seat in seats), "")
    return Digest(
        listing,
        scores,
        sides,
        "",
        scorers=seats,
        results=[(1, result)],
        version=4,
        points=4,
        first_points=points,
    )


SAMPLE = msgspec.json.encode(_sample())
_PRIMED = zlib.compressobj(wbits=_WINDOW, memLevel=5, strategy=zlib.Z_FILTERED, zdict=SAMPLE)


def packed(digest: Digest) -> bytes:
    compressor = _PRIMED.copy()
    return compressor.compress(msgspec.json.encode(digest)) + compressor.flush()


def read_digest(stored: bytes) -> Digest:
    return _decode(zlib.decompressobj(_WINDOW, SAMPLE).decompress(stored))

"""Files on this machine, as the library and the commands read them."""

from pathlib import Path

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.formats import File, Format
from tablescribe.replays.notation.spelling import MAX_FILE_BYTES, decoded


def file_bytes(path: str | Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """It stops just past the limit, which the caller then reports."""
    try:
        with Path(path).open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = error.strerror if isinstance(error, OSError) else error
        raise Malformed("file.unreadable", f"Cannot read {path}: {reason}.") from None


def file_at(path: str | Path, encoding: str = "", data: bytes | None = None) -> File:
    """An edition that it names lies beside it."""
    data = file_bytes(path, Format.max_bytes) if data is None else data
    return File(str(path), data, encoding, lambda edition: decoded(file_bytes(Path(path).parent / edition)))

"""Addresses as QR codes, which the pages draw."""

import segno
from msgspec import Struct


class QrCode(Struct):
    """`rows` spell the code for `url`, with "1" for each dark square."""

    url: str
    rows: list[str]


def qr_rows(url: str, mask: int | None = None) -> list[str]:
    return ["".join(map(str, row)) for row in segno.make_qr(url, error="m", mask=mask).matrix]

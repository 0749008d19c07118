"""Receipts: the head of a record's chain, handed to whoever wrote to it."""

import re
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from tablescribe.domain.errors import Malformed
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.wording import quoted

_SHORT_FORM = re.compile(r"([1-9][0-9]{0,8}):([0-9a-f]{64})")


class Receipt(Struct):
    """The head of a record's hash chain at one version. Whoever keeps it can later show a rewrite."""

    record: str
    version: int
    head: str


def receipt_for(record: Record) -> Receipt:
    if record.origin:
        return Receipt(str(record.id), record.origin.version, record.origin.head)
    return Receipt(str(record.id), record.version, record.head.hex())


def read_receipts(text: str) -> list[Receipt]:
    """Receipts written VERSION:HEAD, or JSON: a receipt, an answer with one, a list, or one a line."""
    text = text.strip()
    try:
        if text.startswith(("{", "[")):
            receipts = list(_receipts_in(msgspec.json.Decoder().decode_lines(text)))
        else:
            receipts = [_receipt("", word) for word in text.replace(",", " ").split()]
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        receipts = []
    if not receipts:
        raise _unreadable(text)
    return receipts


def _receipts_in(value: object) -> Iterator[Receipt]:
    if isinstance(value, list):
        for one in value:
            yield from _receipts_in(one)
    elif isinstance(value, dict) and "receipt" in value:
        yield from _receipts_in(value["receipt"])
    else:
        given = msgspec.convert(value, Receipt)
        yield _receipt(given.record, f"{given.version}:{given.head}")


def _receipt(record: str, short_form: str) -> Receipt:
    found = _SHORT_FORM.fullmatch(short_form.lower())
    if found is None:
        raise _unreadable(short_form)
    return Receipt(record, int(found[1]), found[2])


def _unreadable(text: str) -> Malformed:
    advice = "Write it as VERSION:HEAD, or give the JSON that the API returned."
    return Malformed("receipt.unreadable", f"{quoted(text)} is not a receipt. {advice}")

"""Commands that seal records and check their proof."""

import re
import sys
import zlib
from pathlib import Path

import click

from tablescribe.domain.errors import Malformed, TablescribeError
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.wording import quoted
from tablescribe.replays.archive import verifying
from tablescribe.replays.archive.faults import Fault
from tablescribe.replays.archive.format import MAX_ARCHIVE_BYTES, ArchivedRecord, read_archive
from tablescribe.replays.archive.receipts import Receipt, read_receipts, receipt_for
from tablescribe.replays.notation.spelling import decoded, plain_text
from tablescribe.service.app.access import OPERATOR
from tablescribe.service.cli.terminal import (
    application,
    names_a_record,
    read_bytes,
    record_id,
    say,
    write_json,
)

_PUBLIC_KEY = re.compile(r"[0-9a-f]{64}")


@click.command()
@click.argument("source", metavar="ARCHIVE_OR_ID")
@click.option("--key", "keys", multiple=True, help="The server's public key, or a file that holds it.")
@click.option(
    "--receipt", "receipts", multiple=True, help="VERSION:HEAD, a receipt's JSON, or a file of them."
)
@click.option("--json", "as_json", is_flag=True, help="The report as the API gives it.")
def verify(source: str, keys: tuple[str, ...], receipts: tuple[str, ...], as_json: bool) -> None:
    """Check a record's chain, seal, dice and receipts. An archive needs no server.

    Exits with 0 if they all hold, and with 1 if not.
    """
    pinned = [_public_key(_text_or_file(one)) for one in keys]
    held = [receipt for one in receipts for receipt in read_receipts(_text_or_file(one))]
    report = _report_on(source, pinned, held)
    if as_json:
        write_json(report)
    elif report.fault:
        say(f"{source}: NOT verified. {report.fault.text}", colour="red")
    else:
        for label, sentences in (("proved", report.proved), ("not proved", report.unproved)):
            for sentence in sentences:
                say(f"{label:>10}  {sentence}")
        say(f"{source}: verified, record {report.record}", colour="green")
    sys.exit(0 if report.verified else 1)


def _report_on(source: str, keys: list[str], receipts: list[Receipt]) -> verifying.Verification:
    try:
        record, *variations = _records_in(source)
        report = verifying.verify(record, keys, receipts)
        others = (verifying.verify(one, keys) for one in variations if report.verified)
        return next((one for one in others if not one.verified), report)
    except TablescribeError as error:
        return verifying.Verification(None, False, Fault("unreadable", error.text))


def _records_in(source: str) -> list[ArchivedRecord]:
    if not names_a_record(source):
        archive = read_archive(read_bytes(source, MAX_ARCHIVE_BYTES))
        return [archive.record, *archive.variations]
    with application() as app:
        try:
            return [app.archived(record_id(app, source))]
        except (zlib.error, ValueError) as error:
            raise Malformed("record.damaged", f"The stored record is damaged: {error}.") from None


def _text_or_file(given: str) -> str:
    try:
        is_file = Path(given).is_file()
    except OSError:
        is_file = False
    return decoded(read_bytes(given)) if is_file else given


def _public_key(text: str) -> str:
    """The key as `tablescribe key` prints it, or as the API gives it."""
    found = _PUBLIC_KEY.findall(text.lower())
    if len(found) != 1:
        raise Malformed(
            "key.unreadable", f"{quoted(text)} is neither a key of 64 hex digits nor a key's file."
        )
    return str(found[0])


@click.command()
def key() -> None:
    """Print the public key that this database's records are sealed with."""
    with application() as app:
        say(app.store.signer.public_key)


@click.command()
@click.argument("record", metavar="ID")
def close(record: str) -> None:
    """Seal a record, open its seed and secrets, and print the receipt."""
    from tablescribe.service.app import proving

    with application() as app:
        _say_receipt(proving.close(app, record_id(app, record), OPERATOR))


@click.command()
@click.argument("record", metavar="ID")
@click.option(
    "--await-seats", is_flag=True, help="Draw nothing until every seat has mixed in its randomness."
)
def reopen(record: str, await_seats: bool) -> None:
    """Let a closed record take entries again, with a new seed, and print the receipt."""
    from tablescribe.service.app import proving

    with application() as app:
        _say_receipt(proving.reopen(app, record_id(app, record), OPERATOR, await_seats))


@click.command("remove-name")
@click.argument("record", metavar="ID")
@click.argument("who", metavar="SEAT_OR_NAME")
def remove_name(record: str, who: str) -> None:
    """Erase a person's name from a record for good, and print the receipt."""
    from tablescribe.service.app import proving

    with application() as app:
        found, who = app.store.record(record_id(app, record)), plain_text(who)
        seat, name = (who, "") if who in found.setup.seats else ("", who)
        _say_receipt(proving.remove_name(app, found, OPERATOR, seat, name))


def _say_receipt(record: Record) -> None:
    receipt = receipt_for(record)
    say(f"{receipt.version}:{receipt.head}")

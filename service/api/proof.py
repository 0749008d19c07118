"""Routes that make a record provable, and that check and import archives."""

from typing import Any
from uuid import UUID

from flask import request
from marshmallow import Schema, ValidationError, fields, validate, validates_schema
from msgspec import Struct
from werkzeug.exceptions import RequestEntityTooLarge

from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.signatures import Signature
from tablescribe.replays.archive.format import too_large
from tablescribe.replays.archive.receipts import Receipt, read_receipts, receipt_for
from tablescribe.replays.archive.verifying import Verification
from tablescribe.service.api import context
from tablescribe.service.api.fields import Word, Words, whole_number
from tablescribe.service.api.record_detail import NewLink, shown_once
from tablescribe.service.api.responses import Routes
from tablescribe.service.app import proving

blueprint = Routes("proof", __name__, description="Receipts, seeds, sign-off, seals and archives.")

MAX_RECEIPTS_CHARACTERS = 1_000_000
ARCHIVE_BODY = {"required": True, "content": {"application/json": {"schema": {"type": "object"}}}}


class MixSchema(Schema):
    randomness = Words(required=True, metadata={"description": "Any words that nobody could guess."})


class SeenVersionSchema(Schema):
    version = whole_number(1, metadata={"description": "The version that you last saw."})


class ReopenSchema(Schema):
    await_seats = fields.Boolean(metadata={"description": "Draw nothing until every seat has mixed."})


class NameRemovalSchema(Schema):
    seat = Word(metadata={"description": "Remove every name that this seat has gone by."})
    name = Words(metadata={"description": "Remove this name, whoever bears it."})

    @validates_schema
    def _one_person(self, data: dict[str, Any], **_: object) -> None:
        if len(data) != 1 or not any(data.values()):
            raise ValidationError("Give either `seat` or `name`.")


class VerifySchema(Schema):
    receipts = fields.String(
        validate=validate.Length(max=MAX_RECEIPTS_CHARACTERS),
        metadata={"description": "Receipts to check, as VERSION:HEAD or as JSON."},
    )


class ImportQuery(Schema):
    listed = fields.Boolean(load_default=False, metadata={"description": "Let anyone find and watch it."})


class SeatRandomness(Struct):
    """`randomness` is the SHA-256 of the words that the seat gave."""

    seat: str
    randomness: str


class Proof(Struct):
    """`seed` is empty until closing opens it. `dice_await` are the seats whose randomness is awaited.

    `signed_off` are the seats that accept the present result. `origin` is set on an imported copy.
    """

    receipt: Receipt
    closed: bool
    seed_commitment: str
    seed: str
    mixes: list[SeatRandomness]
    dice_await: tuple[str, ...]
    signed_off: tuple[str, ...]
    seal: Signature | None
    origin: Signature | None


class SigningKey(Struct):
    """An Ed25519 public key in hex."""

    key: str


class ImportedArchive(Struct):
    """If the record was here already, nothing is `stored` and no links are given."""

    id: UUID
    stored: bool
    receipt: Receipt
    links: list[NewLink]


def _proof(record: Record) -> Proof:
    return Proof(
        receipt_for(record),
        record.closed,
        record.seed_commitment,
        record.opened_seed,
        [SeatRandomness(*mix) for mix in record.mixes],
        record.dice_await,
        record.signed_off,
        record.seal,
        record.origin,
    )


@blueprint.get("/signing-key")
@blueprint.answers(SigningKey)
def get_signing_key() -> SigningKey:
    """The public key that this server seals records and signs archives with"""
    return SigningKey(context.tablescribe().store.signer.public_key)


@blueprint.get("/records/<uuid:record_id>/proof")
@blueprint.answers(Proof)
def get_proof(record_id: UUID) -> Proof:
    """A record's receipt, seed commitment, sign-offs and seal"""
    history, _ = context.opened(record_id)
    return _proof(history.record)


@blueprint.post("/records/<uuid:record_id>/mix")
@blueprint.arguments(MixSchema)
@blueprint.answers(Proof)
def mix_randomness(body: dict[str, Any], record_id: UUID) -> Proof:
    """Mix your own randomness into every later server draw, once for each seed (seat)"""
    _, link = context.opened(record_id)
    return _proof(proving.mix(context.tablescribe(), record_id, link, body["randomness"]))


@blueprint.post("/records/<uuid:record_id>/start-dice")
@blueprint.answers(Proof)
def start_dice(record_id: UUID) -> Proof:
    """Stop waiting for seats that have not mixed in their randomness (owner, judge)"""
    _, link = context.opened(record_id)
    return _proof(proving.start_dice(context.tablescribe(), record_id, link))


@blueprint.post("/records/<uuid:record_id>/sign-off")
@blueprint.arguments(SeenVersionSchema, required=False)
@blueprint.answers(Proof)
def sign_off(body: dict[str, Any], record_id: UUID) -> Proof:
    """Accept the result as it stands (seat)"""
    _, link = context.opened(record_id)
    return _proof(proving.sign_off(context.tablescribe(), record_id, link, body.get("version")))


@blueprint.post("/records/<uuid:record_id>/close")
@blueprint.arguments(SeenVersionSchema, required=False)
@blueprint.answers(Proof)
def close_record(body: dict[str, Any], record_id: UUID) -> Proof:
    """Seal the record, and open its seed and every secret to all who have access (owner, judge)

    A seat may close an online game that is over, with no dispute open.
    """
    _, link = context.opened(record_id)
    return _proof(proving.close(context.tablescribe(), record_id, link, body.get("version")))


@blueprint.post("/records/<uuid:record_id>/reopen")
@blueprint.arguments(ReopenSchema, required=False)
@blueprint.answers(Proof)
def reopen_record(body: dict[str, Any], record_id: UUID) -> Proof:
    """Take entries again, with a new seed (owner, judge)"""
    _, link = context.opened(record_id)
    return _proof(proving.reopen(context.tablescribe(), record_id, link, body.get("await_seats", False)))


@blueprint.post("/records/<uuid:record_id>/remove-name")
@blueprint.arguments(NameRemovalSchema)
@blueprint.answers(Proof)
def remove_name(body: dict[str, Any], record_id: UUID) -> Proof:
    """Erase a person's name from the captions and all free text, for good (owner, or a seat its own)"""
    history, link = context.opened(record_id)
    return _proof(proving.remove_name(context.tablescribe(), history.record, link, **body))


@blueprint.post("/records/<uuid:record_id>/verify")
@blueprint.arguments(VerifySchema, required=False)
@blueprint.answers(Verification)
def verify_record(body: dict[str, Any], record_id: UUID) -> Verification:
    """Have the server verify its own record, as `tablescribe verify` would (needs the `all` viewpoint)"""
    app, (history, link) = context.tablescribe(), context.opened(record_id)
    receipts = read_receipts(body["receipts"]) if body.get("receipts") else []
    return proving.verify_stored(app, history, link, receipts)


@blueprint.post("/archives")
@blueprint.doc(requestBody=ARCHIVE_BODY)
@blueprint.arguments(ImportQuery, location="query")
@blueprint.answers(ImportedArchive)
def import_archive(query: dict[str, Any]) -> ImportedArchive:
    """Verify the archive that is the request's body, and store it as a read-only copy"""
    context.require_may_import()
    try:
        data = request.get_data()
    except RequestEntityTooLarge:
        raise too_large() from None
    record_id, receipt, issued = proving.import_archive(context.tablescribe(), data, query["listed"])
    return ImportedArchive(record_id, bool(issued), receipt, shown_once(record_id, issued))

"""Routes for score sheets."""

from typing import Any

from marshmallow import Schema, fields, post_load, validate

from tablescribe.projections.score_sheets import KeptSheets
from tablescribe.service.api import context, repeats
from tablescribe.service.api.fields import Several, TokenQuery, Words, whole_number
from tablescribe.service.api.record_detail import NewRecord, to_its_owner
from tablescribe.service.api.records import CaptionsSchema
from tablescribe.service.api.responses import Routes
from tablescribe.service.api.statistics import reports_on
from tablescribe.service.app.score_sheets import Player, Row, Sheet, keep

MOST_PLAYERS = 30
MOST_ROWS = 100
LONGEST_CATEGORY = 40

blueprint = Routes("score-sheets", __name__, description="The quickest record of any game.")


class SheetPlayerSchema(Schema):
    name = Words(required=True)
    team = whole_number(1, MOST_PLAYERS, allow_none=True, metadata={"description": "Partners have the same."})

    @post_load
    def _player(self, data: dict[str, Any], **_: object) -> Player:
        return Player(**data)


class SheetRowSchema(Schema):
    category = Words(LONGEST_CATEGORY, metadata={"description": "Left out, the row is a round."})
    cells = fields.List(
        Words(),
        required=True,
        validate=validate.Length(max=MOST_PLAYERS),
        metadata={"description": "One for each player: a number, a sum such as `12+7`, or empty."},
    )

    @post_load
    def _row(self, data: dict[str, Any], **_: object) -> Row:
        return Row(**data)


class SheetSchema(CaptionsSchema):
    game = Words(required=True, metadata={"description": "Its title."})
    players = Several(SheetPlayerSchema, 1, MOST_PLAYERS, required=True)
    rows = Several(SheetRowSchema, 0, MOST_ROWS)
    scoring = fields.String(validate=validate.OneOf(["high", "low", "none"]), metadata={"default": "high"})
    cooperative = fields.Boolean()
    winners = fields.List(
        whole_number(0, MOST_PLAYERS),
        allow_none=True,
        validate=validate.Length(max=MOST_PLAYERS),
        metadata={"description": "Players, counted from 0. Left out, the scores decide. Empty, all lost."},
    )
    drawn = fields.Boolean()


@blueprint.post("/score-sheets")
@blueprint.arguments(SheetSchema)
@blueprint.answers(NewRecord, 201)
def keep_score_sheet(body: dict[str, Any]) -> NewRecord:
    """Store a finished game from its score sheet, and get its links"""
    context.require_may_create()
    return to_its_owner(keep(context.tablescribe(), Sheet(**body), repeats.new_id()))


@blueprint.get("/score-sheets")
@blueprint.arguments(TokenQuery, location="query")
@blueprint.answers(KeptSheets)
def list_score_sheets(query: dict[str, Any]) -> KeptSheets:
    """How each of the most played games was last scored, and by whom, to start a sheet from"""
    return reports_on(context.is_admin()).sheets_kept()

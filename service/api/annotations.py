"""Routes for teaching from a record: its notes, its variations, and chapters cut from it."""

from typing import Any
from uuid import UUID

from marshmallow import Schema, fields, validate
from msgspec import Struct

from tablescribe.domain.teaching.lesson import MAX_MARKS, MAX_TEXT_CHARACTERS, LessonChapter, Script
from tablescribe.replays.lessons.excerpts import chapter_of
from tablescribe.replays.lessons.whole import script_of_record
from tablescribe.replays.notation.spelling import plain_text
from tablescribe.replays.viewing.notes import Annotations, annotations
from tablescribe.service.api import context, repeats, weighing
from tablescribe.service.api.fields import TokenQuery, ViewQuery, Word, Words, bots, whole_number
from tablescribe.service.api.record_detail import NewRecord, to_its_owner
from tablescribe.service.api.responses import Routes
from tablescribe.service.app import annotating
from tablescribe.service.app.annotating import WrittenNote
from tablescribe.service.app.branching import Branching, ListedVariation, branch, variations_open_to

blueprint = Routes("teaching", __name__, description="Notes, variations and chapters of one record.")
_ENTRY = {"description": "An entry's id, or 0 for the set-up."}


class WordingSchema(Schema):
    text = fields.String(
        validate=validate.Length(max=MAX_TEXT_CHARACTERS), metadata={"description": "Markdown."}
    )
    arrows = fields.List(
        fields.List(Words(), validate=validate.Length(equal=2)),
        validate=validate.Length(max=MAX_MARKS),
        metadata={"description": "Pairs of zones."},
    )
    highlights = fields.List(
        Words(), validate=validate.Length(max=MAX_MARKS), metadata={"description": "Zones."}
    )
    viewpoint = Word(metadata={"description": "Who reads it: `public`, a seat or `all`."})


class NewNoteSchema(WordingSchema):
    entry = whole_number(required=True, metadata=_ENTRY)


class NotesQuery(ViewQuery):
    start = whole_number(load_default=0, metadata={"description": "How many notes to pass over."})
    limit = whole_number(1, annotating.MAX_NOTES, load_default=annotating.MAX_NOTES)


class NewVariationSchema(Schema):
    entry = whole_number(required=True, metadata=_ENTRY)
    viewpoint = Word(load_default=None, metadata={"description": "What it does not see becomes unknown."})
    title = Words(load_default="")
    chance = fields.String(load_default="server", validate=validate.OneOf(["server", "table"]))
    bots = bots()


class ChapterQuery(ViewQuery):
    first = whole_number(data_key="from", load_default=0, metadata=_ENTRY)
    last = whole_number(data_key="to", load_default=None, metadata=_ENTRY)


class VariationList(Struct):
    variations: list[ListedVariation]


def _wording(body: dict[str, Any]) -> annotating.Wording:
    plain_text(body.get("text", ""))
    return annotating.Wording(**{key: value for key, value in body.items() if key != "entry"})


@blueprint.get("/records/<uuid:record_id>/notes")
@blueprint.arguments(NotesQuery, location="query")
@blueprint.answers(Annotations)
def list_notes(query: dict[str, Any], record_id: UUID) -> Annotations:
    """The notes that a viewpoint may read"""
    history, sight = context.viewing(record_id, query)
    texts = history.log.texts(record_id).values() if history.record.notes else ()
    weighing.pass_on_if(sum(len(one.text) for one in texts) > weighing.LIGHT_BYTES)
    return annotations(history, sight, query["start"], query["limit"])


@blueprint.post("/records/<uuid:record_id>/notes")
@blueprint.arguments(NewNoteSchema)
@blueprint.answers(WrittenNote, 201)
def add_note(body: dict[str, Any], record_id: UUID) -> WrittenNote:
    """Annotate an entry with Markdown, arrows and highlights (any link but a spectator's)"""
    app, (history, link) = context.tablescribe(), context.opened(record_id)
    return annotating.add_note(app, history, link, body["entry"], _wording(body), context.retryable(link))


@blueprint.put("/records/<uuid:record_id>/notes/<int:note_id>")
@blueprint.arguments(WordingSchema)
@blueprint.answers(WrittenNote)
def reword_note(body: dict[str, Any], record_id: UUID, note_id: int) -> WrittenNote:
    """Replace a note's text and marks (its author, or the owner)"""
    return annotating.reword_note(context.tablescribe(), *context.opened(record_id), note_id, _wording(body))


@blueprint.delete("/records/<uuid:record_id>/notes/<int:note_id>")
@blueprint.answers(WrittenNote)
def remove_note(record_id: UUID, note_id: int) -> WrittenNote:
    """Take a note off the replay (its author, or the owner)"""
    return annotating.remove_note(context.tablescribe(), *context.opened(record_id), note_id)


@blueprint.post("/records/<uuid:record_id>/variations")
@blueprint.arguments(NewVariationSchema)
@blueprint.answers(NewRecord, 201)
def branch_variation(body: dict[str, Any], record_id: UUID) -> NewRecord:
    """Branch a new record from a position, and get its links. The original is untouched"""
    app, (history, link) = context.tablescribe(), context.opened(record_id)
    if link.role == "spectator":
        app.require_may_create(context.token())
    return to_its_owner(branch(app, history, link, Branching(**body), repeats.new_id()))


@blueprint.get("/records/<uuid:record_id>/variations")
@blueprint.arguments(TokenQuery, location="query")
@blueprint.answers(VariationList)
def list_variations(query: dict[str, Any], record_id: UUID) -> VariationList:
    """The variations that this link opens: its own, and once the record is closed, everyone's"""
    return VariationList(variations_open_to(context.tablescribe(), *context.opened(record_id)))


@blueprint.get("/records/<uuid:record_id>/chapter")
@blueprint.arguments(ChapterQuery, location="query")
@blueprint.answers(LessonChapter)
def cut_chapter(query: dict[str, Any], record_id: UUID) -> LessonChapter:
    """A stretch of play, with its notes, as a chapter to put in a lesson's script"""
    history, sight = context.viewing(record_id, query)
    return chapter_of(history, query["first"], query["last"], sight)


@blueprint.get("/records/<uuid:record_id>/script")
@blueprint.arguments(ViewQuery, location="query")
@blueprint.answers(Script)
def whole_script(query: dict[str, Any], record_id: UUID) -> Script:
    """The whole record as a lesson's script, with notes as steps and its file's best moves as questions"""
    return script_of_record(*context.viewing(record_id, query))

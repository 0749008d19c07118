"""Routes that make, change, teach and export lessons."""

from typing import Any
from uuid import UUID

from flask import Response
from marshmallow import Schema, ValidationError, fields, validate, validates_schema
from msgspec import Struct

from tablescribe.domain.teaching.lesson import Lesson, Script
from tablescribe.replays.lessons.examining import TryVerdict
from tablescribe.replays.lessons.source import read_lesson, script_of
from tablescribe.replays.notation.spelling import MAX_LINE_CHARACTERS
from tablescribe.service.api import context, repeats
from tablescribe.service.api.fields import TokenQuery, Words, notation, whole_number
from tablescribe.service.api.responses import Routes, download
from tablescribe.service.app.access import Issued
from tablescribe.service.app.lessons import LessonDraft, LessonList, ShownLesson, lesson_url
from tablescribe.service.exports.formats import LESSON_FORMATS

blueprint = Routes("lessons", __name__, description="Lessons, with their questions.")


class LessonSchema(Schema):
    script = fields.Dict(
        metadata={"description": "The lesson, with the keys of its file.", "example": {"title": "Openings"}}
    )
    text = notation(metadata={"description": "A whole lesson file, in place of `script`."})
    listed = fields.Boolean(metadata={"description": "Whether anyone may find and take it."})

    @validates_schema
    def _one_source(self, data: dict[str, Any], **_: object) -> None:
        if ("text" in data) == ("script" in data):
            raise ValidationError("Give either `script` or `text`.")


class ChangedLessonSchema(LessonSchema):
    version = whole_number(metadata={"description": "The version that you changed."})


class TrySchema(Schema):
    chapter = whole_number(1, required=True, metadata={"description": "Counted from 1."})
    step = whole_number(1, required=True, metadata={"description": "Counted from 1."})
    version = whole_number(metadata={"description": "The lesson's, as the learner has it."})
    line = Words(MAX_LINE_CHARACTERS, required=True)


class LessonLinksSchema(Schema):
    revoke = fields.Boolean(metadata={"description": "Stop every earlier link from working."})


class LessonListQuery(TokenQuery):
    start = whole_number(load_default=0)
    limit = whole_number(1, 1000, load_default=200)


class LessonExportQuery(TokenQuery):
    format = fields.String(load_default="lesson", validate=validate.OneOf(list(LESSON_FORMATS)))


class LessonLink(Struct):
    token: str
    url: str


class LessonLinks(Struct):
    """Tokens are shown only this once."""

    id: UUID
    edit: LessonLink
    learn: LessonLink


def _opened(lesson_id: UUID, to_edit: bool = False) -> Lesson:
    return context.tablescribe().lessons.open(lesson_id, context.token(), to_edit)[0]


def _script(body: dict[str, Any]) -> Script:
    return read_lesson(body["text"]) if "text" in body else script_of(body["script"])


def _links(lesson: Lesson, issued: list[Issued]) -> LessonLinks:
    edit, learn = (LessonLink(one.token, lesson_url(context.site_url(), lesson.id, one)) for one in issued)
    return LessonLinks(lesson.id, edit, learn)


@blueprint.get("/lessons")
@blueprint.arguments(LessonListQuery, location="query")
@blueprint.answers(LessonList)
def list_lessons(query: dict[str, Any]) -> LessonList:
    """The listed lessons; or with the admin key, all of them"""
    return context.tablescribe().lessons.shelf(context.token(), query["start"], query["limit"])


@blueprint.post("/lessons")
@blueprint.arguments(LessonSchema)
@blueprint.answers(LessonLinks, 201)
def create_lesson(body: dict[str, Any]) -> LessonLinks:
    """Create a lesson, or import a lesson file, and get its edit link and its learner's link"""
    context.require_may_create()
    lesson, issued = context.tablescribe().lessons.add(
        _script(body), body.get("listed", False), repeats.new_id()
    )
    if person := context.person():
        context.tablescribe().people.grant(person, lesson.id, "lesson", issued[0].link)
    return _links(lesson, issued)


@blueprint.get("/lessons/<uuid:lesson_id>")
@blueprint.answers(ShownLesson)
def get_lesson(lesson_id: UUID) -> ShownLesson:
    """A lesson as a learner sees it: each chapter's frames, from its viewpoint, and its steps"""
    lessons = context.tablescribe().lessons
    lesson, link = lessons.open(lesson_id, context.token())
    return lessons.shown(lesson, may_edit=link.role == "owner")


@blueprint.get("/lessons/<uuid:lesson_id>/draft")
@blueprint.answers(LessonDraft)
def get_draft(lesson_id: UUID) -> LessonDraft:
    """A lesson as its author wrote it (edit link)"""
    return context.tablescribe().lessons.draft(_opened(lesson_id, to_edit=True))


@blueprint.put("/lessons/<uuid:lesson_id>")
@blueprint.arguments(ChangedLessonSchema)
@blueprint.answers(LessonDraft)
def change_lesson(body: dict[str, Any], lesson_id: UUID) -> LessonDraft:
    """Replace a lesson's script, if all its moves can be played (edit link)"""
    lesson, lessons = _opened(lesson_id, to_edit=True), context.tablescribe().lessons
    return lessons.change(lesson, _script(body), body.get("listed", lesson.listed), body.get("version"))


@blueprint.delete("/lessons/<uuid:lesson_id>")
@blueprint.answers(Script)
def withdraw_lesson(lesson_id: UUID) -> Script:
    """Withdraw a lesson, so that no link opens it, and get its last script (edit link)"""
    return context.tablescribe().lessons.withdraw(_opened(lesson_id, to_edit=True))


@blueprint.post("/lessons/<uuid:lesson_id>/tries")
@blueprint.arguments(TrySchema)
@blueprint.answers(TryVerdict)
def judge_try(body: dict[str, Any], lesson_id: UUID) -> TryVerdict:
    """Judge a learner's move. Nothing is stored"""
    return context.tablescribe().lessons.judge(_opened(lesson_id), **body)


@blueprint.post("/lessons/<uuid:lesson_id>/links")
@blueprint.arguments(LessonLinksSchema, required=False)
@blueprint.answers(LessonLinks, 201)
def issue_lesson_links(body: dict[str, Any], lesson_id: UUID) -> LessonLinks:
    """Issue a fresh edit link and learner's link (edit link)"""
    lesson = _opened(lesson_id, to_edit=True)
    return _links(lesson, context.tablescribe().links.issue(lesson, revoke=body.get("revoke", False)))


@blueprint.get("/lessons/<uuid:lesson_id>/export")
@blueprint.arguments(LessonExportQuery, location="query")
@blueprint.answers_with(*(form.mimetype for form in LESSON_FORMATS.values()))
def download_lesson(query: dict[str, Any], lesson_id: UUID) -> Response:
    """Download a lesson as its file (edit link), or as one page that plays offline"""
    form = LESSON_FORMATS[query["format"]]
    lesson = _opened(lesson_id, to_edit=form.holds_everything)
    return download(form.write(context.tablescribe(), lesson), form.mimetype, f"{lesson_id}{form.suffix}")

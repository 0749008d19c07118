"""The event that a request is about, and who asks."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from tablescribe.domain.events.competition import Competition
from tablescribe.service.api import context
from tablescribe.service.app.events.editing import Caller
from tablescribe.service.app.events.views import EventDetail, Scene, detail_of, scene_for

EVENT = "/events/<uuid:event_id>"


def caller_of(event_id: UUID) -> Caller:
    app = context.tablescribe()
    event, link = app.events.open(event_id, context.token())
    return Caller(app, event, link, context.retryable(link))


def seen_by(caller: Caller) -> Scene:
    return scene_for(caller.app, caller.event, caller.link)


def after(use_case: Callable[..., Competition], event_id: UUID, *args: Any, **kwargs: Any) -> EventDetail:
    """The event as the caller sees it once a use case is done."""
    caller = caller_of(event_id)
    return detail_of(caller.app, use_case(caller, *args, **kwargs), caller.link)

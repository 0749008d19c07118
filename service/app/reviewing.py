"""Who may have a review."""

from tablescribe.domain.errors import Conflict, Forbidden, Malformed
from tablescribe.domain.record.history import History
from tablescribe.domain.table.viewpoint import ALL
from tablescribe.domain.teaching.lesson import Script
from tablescribe.replays.tutoring.mistakes import lesson_of_mistakes
from tablescribe.replays.tutoring.review import require_evaluation
from tablescribe.service.app.access import Link
from tablescribe.service.app.application import Tablescribe
from tablescribe.service.app.machine_seats import require_no_back_door


def require_may_review(app: Tablescribe, history: History, link: Link) -> None:
    """Its chances rest on every secret, so it is a look at them all."""
    record = history.record
    require_evaluation(record)
    if not (record.table.result or record.closed):
        raise Conflict("review.unfinished", "A game is reviewed once it is over.")
    require_no_back_door(app.store, record)
    if record.require_game().has_secrets:
        if ALL not in link.viewpoints(record):
            text = "A review shows secrets, so this link can have it only once the record is closed."
            raise Forbidden("link.viewpoint", text)
        app.look(history, link, ALL)


def mistakes_of(app: Tablescribe, history: History, link: Link, seat: str) -> Script:
    require_may_review(app, history, link)
    if not (seat := seat or link.seat):
        raise Malformed("seat.missing", "Say whose mistakes, with `seat`.")
    history.record.setup.require_seats(seat)
    if not (review := app.reviews.state_of(history.record).review):
        raise Conflict("review.none", "This game has not been reviewed yet. Ask for its review first.")
    return lesson_of_mistakes(history, review.turning_points, seat)

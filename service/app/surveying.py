"""The guided "Set the position": what is left to ask after the scribe's lines so far."""

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.record.history import History
from tablescribe.domain.table.actions import SCRIBE
from tablescribe.domain.table.viewpoint import ALL
from tablescribe.replays.notation.reader import at_line, read_lines
from tablescribe.replays.viewing.survey import Survey, survey
from tablescribe.service.app.access import OFFICIALS, Link
from tablescribe.service.app.application import Tablescribe


def survey_after(app: Tablescribe, history: History, link: Link, text: str) -> Survey:
    link.require(*OFFICIALS)
    record, referee = history.record, app.referee(history.record)
    if record.setup.chance == "server":
        raise Conflict(
            "survey.server-deals", "The server deals in this record, so it never loses the position."
        )
    app.look(history, link, ALL)
    table = record.table
    for number, action in read_lines(text, referee.grammar, history.captions.players):
        with at_line(number):
            if action.seat != SCRIBE or action.verb not in ("gap", "set"):
                raise Malformed("line.shape", "A position is stated with `gap` and `set` lines alone.")
            table = referee.decide(table, action).table
    return survey(referee, table)

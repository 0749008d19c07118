"""A dispute as one HTML page with no scripts, which prints and needs nothing else."""

from collections import Counter
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, pass_context
from jinja2.runtime import Context

from tablescribe.domain.record.history import History
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.actions import UNKNOWN
from tablescribe.domain.table.viewpoint import ALL, PUBLIC, SeenPiece, SeenTable
from tablescribe.domain.wording import listed, safe, title
from tablescribe.replays.judging.desk import Desk

ENTRIES_LISTED = 20
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'"


class Reading(NamedTuple):
    """One zone or counter on either side of the entry."""

    name: str
    before: str
    after: str


def _moment(at: datetime) -> str:
    return f"{at.day} {at:%B %Y, %H:%M:%S} UTC"


@pass_context
def _party(context: Context, link_id: str) -> str:
    """A seat, or the seat or role with which a link's id starts."""
    return str(context["who"](link_id.partition(".")[0]))


_templates = Environment(
    loader=FileSystemLoader(Path(__file__).parent),
    autoescape=True,
    undefined=StrictUndefined,
    finalize=lambda value: safe(value) if type(value) is str else value,
)
_templates.filters |= {"titled": title, "listed": listed, "moment": _moment, "party": _party}


def report_name(desk: Desk) -> str:
    kind = {ALL: "with-secrets", PUBLIC: "public"}.get(desk.viewpoint, "one-seat")
    return f"dispute-{desk.dispute.id}-{kind}.html"


def write_report(history: History, desk: Desk) -> str:
    before, after = (dict(_position(frame.table, history.who)) for frame in (desk.before, desk.after))
    readings = [Reading(name, before.get(name, ""), after.get(name, "")) for name in before | after]
    dispute = desk.dispute
    return _templates.get_template("report.html").render(
        record=history.record,
        who=history.who,
        captions=history.captions,
        game_title=game_title(history.record.setup),
        desk=desk,
        dispute=dispute,
        since=desk.since[:ENTRIES_LISTED],
        proceedings=sorted([*dispute.remarks, *dispute.rulings], key=lambda one: one.version),
        changed=[one for one in readings if one.before != one.after],
        unchanged=[one for one in readings if one.before == one.after],
    )


def _position(table: SeenTable, who: Callable[[str], str]) -> Iterator[tuple[str, str]]:
    for name, seats in table.counters.items():
        values = (f"{who(seat)} {UNKNOWN if value is None else value}" for seat, value in seats.items())
        yield f"{title(name)} (count)", ", ".join(values)
    for name, pieces in table.zones.items():
        piles = Counter(map(_piece, pieces)).items()
        yield (
            title(name),
            ", ".join(f"{count} \u00d7 {piece}" if count > 1 else piece for piece, count in piles),
        )


def _piece(piece: SeenPiece) -> str:
    name = f"unseen {piece.kind}" if piece.face == UNKNOWN else title(piece.face)
    marks = [*filter(None, (piece.owner, str(piece.strength or ""))), *piece.tags]
    return f"{name} ({', '.join(marks)})" if marks else name

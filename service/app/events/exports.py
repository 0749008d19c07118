"""An event as a file: its standings or a round's pairings for a spreadsheet, or all of it as TRF."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from tablescribe.projections.sheets import Cells, csv_lines
from tablescribe.replays.trf.writer import write_trf
from tablescribe.service.app.events.views import EventStandings, Scene, round_in, standings_in


class Export(NamedTuple):
    mimetype: str
    suffix: str
    write: Callable[[Scene], str]


def standings_grid(results: EventStandings) -> tuple[list[str], Iterable[Cells]]:
    headings = ["place", "number", "name", "points", *(one.id for one in results.tie_breaks)]
    rows = (
        (one.place, one.number, one.name, one.points, *one.tie_breaks.values(), one.won, one.drawn, one.lost)
        for one in results.standings
    )
    return [*headings, "won", "drawn", "lost"], rows


def _standings(scene: Scene) -> str:
    return "".join(csv_lines(*standings_grid(standings_in(scene))))


def _pairings(scene: Scene) -> str:
    rows = (
        (round_.number, table.table, seat, player.number, player.name, place)
        for round_ in scene.event.rounds
        for table in round_in(scene, round_.number).tables
        for seat, player, place in zip(
            scene.event.terms.seats, table.players, table.places or [""] * len(table.players), strict=False
        )
    )
    return "".join(csv_lines(["round", "table", "seat", "number", "name", "place"], rows))


EXPORTS = {
    "csv": Export("text/csv", ".csv", _standings),
    "pairings": Export("text/csv", "-pairings.csv", _pairings),
    "trf": Export(
        "text/plain", ".trf", lambda scene: write_trf(scene.event, scene.reports, scene.is_official)
    ),
}

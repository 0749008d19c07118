"""A position as one viewpoint sees it, which prints itself and draws itself in a notebook."""

from dataclasses import dataclass, field
from html import escape

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.referee.plugins import game_title
from tablescribe.domain.table.position import Value
from tablescribe.domain.table.setup import Setup
from tablescribe.domain.table.viewpoint import SeenPiece, SeenTable
from tablescribe.domain.wording import safe
from tablescribe.replays.viewing.heading import heading_of
from tablescribe.replays.viewing.position import position_rows, state_of_play

_FRAME_STYLE = "width: 100%; max-width: 900px; height: 700px; border: 0"


@dataclass(frozen=True, repr=False)
class View:
    """It holds nothing that its `viewpoint` may not see, and later moves do not change it."""

    viewpoint: str
    _table: SeenTable
    _setup: Setup = field(compare=False)
    _captions: Captions = field(compare=False)

    @property
    def zones(self) -> dict[str, list[SeenPiece]]:
        """An empty zone is absent. A hidden piece's `face` is "?"."""
        return self._table.zones

    @property
    def counters(self) -> dict[str, dict[str, float | None]]:
        """By name and then by seat. A hidden one is None."""
        return self._table.counters

    @property
    def values(self) -> dict[str, Value]:
        return self._table.values

    @property
    def awaited(self) -> tuple[str, ...]:
        return self._table.question.seats if self._table.question else ()

    def __repr__(self) -> str:
        return safe("\n".join([self._title, *position_rows(self._table), state_of_play(self._table)]))

    def _repr_html_(self) -> str:
        # Imported late: only a notebook has use for templates.
        from tablescribe.service.exports.offline import position_page

        heading = heading_of(self._setup, self._captions)
        page = escape(position_page(heading, self._table, self.viewpoint).decode())
        attributes = f'title="{escape(self._title)}" sandbox="allow-scripts" style="{_FRAME_STYLE}"'
        return f'<iframe {attributes} srcdoc="{page}"></iframe>'

    @property
    def _title(self) -> str:
        return f"{game_title(self._setup)}, as seen by {self.viewpoint}"

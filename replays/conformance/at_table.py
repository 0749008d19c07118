"""Given, when, then: a table that tests play on in notation."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.moves import Form
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.actions import Action, Objection, Refused
from tablescribe.domain.table.entries import Entry
from tablescribe.domain.table.facts import Told, fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import ALL, SeenTable, Viewpoint
from tablescribe.replays.notation.reader import read_lines


class AtTable:
    """A real table's record of one game. Arrange a position with `gap` and `set` lines."""

    def __init__(
        self,
        game: AnyGame | str,
        seats: Sequence[str] = (),
        edition: Mapping[str, Any] | None = None,
        **options: str,
    ) -> None:
        game = game_named(game) if isinstance(game, str) else game
        seats = seats or game.seat_ids[: game.seat_counts[0]]
        self.referee = Referee(game.new_setup(seats, options, edition), game)
        self.table = fold(Table(), self.referee.opening())
        self.entries: list[Entry] = []

    def play(self, text: str) -> Self:
        """Records lines that must all be legal, and checks that must all hold."""
        for action in self._read(text):
            if faults := [one.text for one in self._record(action) if one.kind != "unverified"]:
                raise AssertionError(f"{action}: {' '.join(faults)}")
        return self

    def flag(self, line: str) -> tuple[Objection, ...]:
        """Records one line whatever its verdict, and gives its objections."""
        return self._record(self._read(line)[0])

    def objections(self, line: str) -> tuple[Objection, ...]:
        """What the referee would say of one line. Nothing is recorded."""
        try:
            return self._follow(self._read(line)[0])[-1].entry.objections
        except Refused as refusal:
            return refusal.objections

    def cited(self, line: str) -> list[str]:
        """The rules that one line would break."""
        return [one.rule for one in self.objections(line) if one.kind == "illegal"]

    def legal(self, seat: str) -> list[str]:
        answers = self.referee.legal(self.table, seat)
        return [f"{one.action} ..." if isinstance(one, Form) else str(one) for one in answers]

    def seen_by(self, viewpoint: str) -> SeenTable:
        return Viewpoint(viewpoint).table(self.table)

    def story(self, viewpoint: str = ALL) -> list[str]:
        told = (fact for entry in self.entries for fact in entry.facts if isinstance(fact, Told))
        return [sentence for sentence in map(Viewpoint(viewpoint).sentence, told) if sentence]

    @property
    def draft(self) -> Any:
        """The position, as the game's own table class."""
        return self.referee.draft(self.table)

    def _read(self, text: str) -> list[Action]:
        return [line.action for line in read_lines(text, self.referee.grammar, {})]

    def _follow(self, action: Action) -> list[Decided]:
        return self.referee.follow(self.table, action, self.referee.setup.seats)

    def _record(self, action: Action) -> tuple[Objection, ...]:
        decided = self._follow(action)
        self.entries += [one.entry for one in decided]
        self.table = decided[-1].table
        return decided[-1].entry.objections

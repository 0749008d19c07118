"""Given, when, then: a table that tests play on in notation."""

from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Form, Refused
from tablescribe.domain.table.facts import Told, fold
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.notation.reader import read_lines


class AtTable:
    """A real table's record of one game. Arrange a position with `gap` and `set` lines."""

    def __init__(self, game, seats=(), edition=None, **options):
        game = game_named(game) if isinstance(game, str) else game
        self.referee = Referee(game.new_setup(seats, options, edition), game)
        self.table = fold(Table(), self.referee.opening())
        self.entries = []

    def play(self, text):
        """Records lines that must all be legal, and checks that must all hold."""
        for line in read_lines(text, self.referee.grammar, {}):
            faults = [one for one in self._record(line.action) if one.kind != "unverified"]
            assert not faults, f"{line.action}: {faults}"
        return self

    def flag(self, line):
        """Records one line whatever its verdict, and gives its objections."""
        return self._record(self._action(line))

    def objections(self, line):
        """What the referee would say of one line. Nothing is recorded."""
        try:
            return self._follow(self._action(line))[-1].entry.objections
        except Refused as refusal:
            return refusal.objections

    def cited(self, line):
        """The rules that one line would break."""
        return [one.rule for one in self.objections(line) if one.kind == "illegal"]

    def legal(self, seat):
        answers = self.referee.legal(self.table, seat)
        return [f"{one.action} ..." if isinstance(one, Form) else str(one) for one in answers]

    def seen_by(self, viewpoint):
        return Viewpoint(viewpoint).table(self.table)

    def story(self, viewpoint="all"):
        told = (fact for entry in self.entries for fact in entry.facts if isinstance(fact, Told))
        return [sentence for sentence in map(Viewpoint(viewpoint).sentence, told) if sentence]

    @property
    def draft(self):
        """The position through the game's own accessors."""
        return self.referee.draft(self.table)

    def _action(self, line):
        return read_lines(line, self.referee.grammar, {})[0].action

    def _follow(self, action):
        return self.referee.follow(self.table, action, self.referee.setup.seats)

    def _record(self, action):
        decided = self._follow(action)
        self.entries += [one.entry for one in decided]
        self.table = decided[-1].table
        return decided[-1].entry.objections

"""The order of play: games, turns and the cube."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from msgspec import Meta

from tablescribe import kit
from tablescribe.kit import CHANCE, Ask, Die, Move, Objection, Outcome, Side, Step, counted, openly, title

from .plays import Dice, Play, dice_of
from .position import CHECKERS, OFF, START, legal_plays, numbers_of
from .table import BLACK, OTHER, WHITE, Table

PIPS_IN_A_ROLL = 49 / 6
TwoDice = Outcome[Annotated[tuple[Die, ...], Meta(min_length=2, max_length=2)]]


class Open(Move, rule="B1", chance=True, public=True, reads="White's die, then Black's"):
    """The opening roll: White's die, and then Black's."""

    dice: TwoDice = ()


class Roll(Move, rule="B2", public=True):
    """Rolls. At the start of a game it may stand for the opening roll."""

    dice: TwoDice = ()

    def resolve(self, table: Table) -> None:
        table.tell(f"{title(self.seat)} rolls {self.dice[0]}-{self.dice[1]}.")
        _take_up(table, self.seat, self.dice)


class Double(Move, rule="B6", public=True, weight=0.02):
    """Offers to play on for twice the stake."""

    def objections(self, table: Table) -> Iterator[Objection]:
        if table.crawford_game == table.game:
            yield openly.illegal("double.crawford", "B8", "This is the Crawford game, so nobody may double.")
        if table.cube_owner == OTHER[self.seat]:
            yield openly.illegal("double.not-yours", "B6", f"{title(table.cube_owner)} owns the cube.")

    def resolve(self, table: Table) -> None:
        table.tell(f"{title(self.seat)} doubles to {table.cube * 2}.")
        table.then(Doubled(self.seat, OTHER[self.seat], table.cube * 2))


class Take(Move, rule="B6", public=True):
    """Takes the cube."""


class Drop(Move, rule="B6", public=True, final=True):
    """Gives up the game for the old stake."""


class Beaver(Move, rule="B10", public=True, weight=0.2):
    """Takes, and doubles again at once without giving up the cube."""

    def objections(self, table: Table) -> Iterator[Objection]:
        if table.length or table.beaver_rule == "no":
            yield openly.illegal(
                "beaver.not-agreed", "B10", "Beavers are for money play, and must be agreed."
            )


class Concede(kit.AtAnyTime, rule="B9", final=True, reads="Concede this game"):
    """Offers to give up this game. `resign` gives up the whole match."""

    loss: Annotated[Literal["single", "gammon", "backgammon"], "as a {}"]

    def objections(self, table: Table) -> Iterator[Objection]:
        if not any(map(table.waits_on, (Turn, Moving, Doubled))):
            yield openly.untimely(table, "B9", "There is no game to concede just now.")

    def resolve(self, table: Table) -> None:
        table.tell(f"{title(self.seat)} offers to concede a {_named(self.loss)}.")
        table.then(Conceded(OTHER[self.seat], self.loss))


class Accept(Move, rule="B9", public=True):
    """Accepts what is conceded."""


class Refuse(Move, rule="B9", public=True):
    """Has the game go on."""


class Stop(Move, rule="B10", public=True, final=True, reads="Stop playing"):
    """Ends money play."""


class Opening(Step[Table, Open], tag="opening"):
    """The last game's end stays on the board until this roll."""

    is_laid_out: bool = True

    def ask(self, table: Table) -> Ask:
        return Ask(CHANCE, "Each player rolls one die.")

    def resolve(self, table: Table, move: Open) -> None:
        if not self.is_laid_out:
            begin_game(table)
        white, black = move.dice
        first = WHITE if white > black else BLACK
        sequel = "so they roll again" if white == black else f"so {title(first)} begins"
        table.tell(f"White rolls {white} and Black {black}, {sequel}.")
        if white == black:
            table.then(Opening())
        else:
            _take_up(table, first, move.dice)


class Begun(Step[Table, Roll]):
    """Written matches give the opening roll as the first player's own."""

    is_laid_out: bool

    def resolve(self, table: Table, move: Roll) -> None:
        table.drop_question()
        if not self.is_laid_out:
            begin_game(table)
        move.resolve(table)


class Turn(Step[Table, Roll | Double], tag="turn"):
    seat: str

    def ask(self, table: Table) -> Ask:
        return Ask(self.seat, "Roll." if any(Double(self.seat).objections(table)) else "Roll, or double.")


class Moving(Step[Table, Play], tag="moving"):
    seat: str

    def ask(self, table: Table) -> Ask:
        dice = dice_of(table, self.seat)
        if legal_plays(table.position(self.seat), dice):
            return Ask(self.seat, f"Play {max(dice)}-{min(dice)}.")
        return Ask(self.seat, f"{max(dice)}-{min(dice)} cannot be played.", optional=True)

    def omission(self, table: Table) -> Objection:
        return openly.illegal("move.unused", "B3", f"{title(self.seat)} can play this roll, and so must.")

    def decline(self, table: Table, seat: str) -> None:
        table.tell(f"{title(seat)} does not move.")
        table.then(Turn(OTHER[seat]))

    def resolve(self, table: Table, move: Play) -> None:
        move.resolve(table)
        position = table.position(self.seat)
        if position.own[OFF] < CHECKERS:
            table.then(Turn(OTHER[self.seat]))
            return
        is_jacoby = not table.length and table.jacoby_rule == "yes" and not table.cube_owner
        _win(table, self.seat, "single" if is_jacoby else position.turned.loss, "by bearing off")


class Doubled(Step[Table, Take | Drop | Beaver], tag="doubled"):
    """After a beaver it is the doubler who is asked."""

    doubler: str
    seat: str
    stake: int

    def ask(self, table: Table) -> Ask:
        return Ask(self.seat, f"Take the cube at {self.stake}, or drop.")

    def resolve(self, table: Table, move: Take | Drop | Beaver) -> None:
        who = title(self.seat)
        if isinstance(move, Take):
            table.tell(f"{who} takes.")
            table.turn_cube(self.stake, OTHER[self.doubler])
            table.then(Turn(self.doubler))
        elif isinstance(move, Beaver):
            table.tell(f"{who} beavers to {self.stake * 2}.")
            table.turn_cube(self.stake, OTHER[self.doubler])
            table.then(Doubled(self.doubler, OTHER[self.seat], self.stake * 2))
        else:
            table.tell(f"{who} drops.")
            _win(table, OTHER[self.seat], "single", "by a drop")


class Conceded(Step[Table, Accept | Refuse], tag="conceded"):
    seat: str
    loss: str

    def ask(self, table: Table) -> Ask:
        return Ask(self.seat, f"Accept a {_named(self.loss)}, or play on.")

    def resolve(self, table: Table, move: Accept | Refuse) -> None:
        table.tell(f"{title(self.seat)} {move.verb}s.")
        if isinstance(move, Accept):
            table.unwind()
            _win(table, self.seat, self.loss, "by concession")


class BetweenGames(Step[Table, Stop], tag="between-games"):
    def ask(self, table: Table) -> Ask | None:
        return None if table.length else Ask(table.seats, "Stop, or play another game.", optional=True)

    def run(self, table: Table) -> None:
        if max(table.points[seat] for seat in OTHER) >= table.length:
            _finish(table, "match")
        else:
            table.then(Opening(is_laid_out=False))

    def decline(self, table: Table, seat: str) -> None:
        table.then(Opening(is_laid_out=False))

    def resolve(self, table: Table, move: Stop) -> None:
        _finish(table, "session")


def begin_game(table: Table) -> None:
    table.game += 1
    is_one_away = table.length and any(table.points[seat] == table.length - 1 for seat in OTHER)
    if is_one_away and table.crawford_rule == "yes" and not table.crawford_game:
        table.crawford_game = table.game
    is_named = table.crawford_game == table.game and table.length > 1
    table.begin(0, f"Game {table.game}{' (Crawford)' if is_named else ''}")
    table.lay_out(dict.fromkeys(OTHER, START))
    table.turn_cube(1)
    table.show_dice()
    for seat in OTHER:
        del table.rolled[seat]


def _take_up(table: Table, seat: str, dice: Dice) -> None:
    table.show_dice(seat, dice)
    table.rolled[seat] += "".join(map(str, dice))
    table.then(Moving(seat))


def _named(loss: str) -> str:
    return "single game" if loss == "single" else loss


def _win(table: Table, winner: str, loss: str, how: str) -> None:
    """B7"""
    points = table.cube * table.box.worth[loss]
    text = f"{title(winner)} wins a {_named(loss)} {how}, for {counted(points, 'point')}."
    table.tell(text)
    table.points.score(winner, points, loss, f"Game {table.game}, {how}")
    table.open_conflict("game", "game", f"game-{table.game}", *(Side(seat, (seat,)) for seat in OTHER))
    for seat in OTHER:
        dice = tuple(map(int, table.rolled[seat]))
        rolls = list(zip(dice[::2], dice[1::2], strict=True))
        pips, doubles = (
            sum(sum(numbers_of(roll)) for roll in rolls),
            sum(one == other for one, other in rolls),
        )
        said = f"{counted(len(rolls), 'roll')}, with {counted(doubles, 'double')}"
        table.advance_conflict("game", kit.Beat(seat, said, 1, pips, dice, PIPS_IN_A_ROLL * len(rolls)))
    table.settle_conflict("game", loss, [winner], text)
    table.then(BetweenGames())


def _finish(table: Table, what: str) -> None:
    ranked: Sequence[str] = sorted(OTHER, key=lambda seat: -table.points[seat])
    most, least = (table.points[seat] for seat in ranked)
    if most == least:
        table.finish_drawn(f"The {what} ends level.")
    else:
        table.finish(ranked[:1], f"{title(ranked[0])} wins the {what}, {most} to {least}.")

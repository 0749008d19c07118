"""The flow of a game with no rules: any seat records anything, until somebody records the result."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from tablescribe.kit import EVERYONE, UNKNOWN, Action, Draw, Objection, Question, Step, listed, title

from . import conflicts, pieces
from .notebook import CONFLICT, POINTS, Notebook

SIMULATED_ROUNDS = 4


class FreeStep(Step[Notebook], frozen=True):
    pass


class Anything(FreeStep, frozen=True, tag="anything"):
    def ask(self, table: Notebook) -> Question:
        return Question(table.seats, tuple(_EFFECTS), "Record what happens next.", "F1")

    def candidates(self, table: Notebook, seat: str) -> Iterable[Action]:
        """Usual lines only: with no rules, there is no end to the legal ones."""
        for words in (
            "round",
            "roll 1d6",
            "roll 2d6",
            "score 1",
            "score 2",
            "score 3",
            "sealed",
            f"result {seat}",
        ):
            verb, *args = words.split()
            yield Action(seat, verb, tuple(args))
        yield Action(seat, "move", text="passes")
        yield from _conflict_lines(table, seat)
        yield from _piece_lines(table, seat)

    def objections(self, table: Notebook, action: Action) -> Iterator[Objection]:
        yield from pieces.objections(table, action)
        yield from conflicts.objections(table, action)

    def draws(self, table: Notebook, action: Action) -> Sequence[Draw]:
        if action.verb == "roll":
            count, _, sides = action.args[0].partition("d")
            return [Draw.dice("F1", int(count or 1), int(sides))]
        return [pieces.draws(table, action)] if action.verb == "draw" else []

    def outcome_objections(self, table: Notebook, action: Action, rule: str) -> Iterable[Objection]:
        if action.verb == "draw" and len(action.outcome) == int(action.args[2]):
            return pieces.absent(table, action.args[0], action.outcome)
        return super().outcome_objections(table, action, rule)

    def resolve(self, table: Notebook, action: Action) -> None:
        _EFFECTS[action.verb](table, action)
        if table.state.result is None:
            table.then(self)

    def weight(self, table: Notebook, action: Action) -> float:
        if action.verb == "result":
            return 0.001 if table.number("round") < SIMULATED_ROUNDS else 3
        return 0.3 if action.verb in ("score", "shift", "sealed") else 1


class SealedChoice(FreeStep, frozen=True, tag="sealed-choice"):
    seats: tuple[str, ...]

    def ask(self, table: Notebook) -> Question:
        return Question(self.seats, ("choose",), "Choose in secret.", "F4", sealed=True)

    def candidates(self, table: Notebook, seat: str) -> Iterable[Action]:
        return (Action(seat, "choose", text=choice) for choice in ("yes", "no"))

    def reveal(self, table: Notebook, answers: Mapping[str, Action]) -> None:
        for seat, answer in answers.items():
            _say(table, seat, f"{title(seat)} chose: {answer.text}")


def _conflict_lines(table: Notebook, seat: str) -> Iterator[Action]:
    if contest := table.state.conflicts.get(CONFLICT):
        yield from (Action(seat, "settle", (side.name,)) for side in contest.sides)
    else:
        rivals = (rival for rival in table.seats if rival != seat)
        yield from (Action(seat, "conflict", ("contest", "table", seat, rival)) for rival in rivals)


def _piece_lines(table: Notebook, seat: str) -> Iterator[Action]:
    zones, hand = table.zone_names(), f"{seat}-hand"
    if hand not in zones:
        yield Action(seat, "zone", (hand, "private"))
    elif not table.pieces(hand):
        yield from (Action(seat, "put", (hand, *faces)) for faces in (("a", "b"), ("c", "d")))
    for source in zones:
        if not table.can_see(seat, source):
            yield Action(seat, "draw", (source, hand, "1"))
        elif source != "table":
            faces = sorted({piece.face for piece in table.pieces(source)})
            yield from (Action(seat, "shift", (source, "table", face)) for face in faces)


def _say(table: Notebook, seat: str, text: str, dice: tuple[int, ...] = ()) -> None:
    table.tell(text)
    conflicts.note_in_conflict(table, seat, text, dice)


def _move(table: Notebook, action: Action) -> None:
    _say(table, action.seat, f"{title(action.seat)}: {action.text}")


def _secret(table: Notebook, action: Action) -> None:
    who = title(action.seat)
    table.confide((action.seat,), f"{who}, in secret: {action.text}", f"{who} does something in secret.")
    table.veil(action, (action.seat,), [UNKNOWN])


def _round(table: Notebook, action: Action) -> None:
    number = table.number("round") + 1
    table.put("round", number, EVERYONE)
    table.begin(0, f"Round {number}: {action.text}" if action.text else f"Round {number}")
    table.tell(f"{title(action.seat)} begins round {number}.")


def _phase(table: Notebook, action: Action) -> None:
    if not table.state.chapter:
        _round(table, Action(action.seat, "round"))
    table.begin(1, action.text)


def _score(table: Notebook, action: Action) -> None:
    amount = int(action.args[0])
    table.score(POINTS, action.seat, amount, "play", action.text or "Scored")
    change = f"loses {-amount}" if amount < 0 else f"scores {amount}"
    table.tell(f"{title(action.seat)} {change}" + (f": {action.text}" if action.text else "."))


def _count(table: Notebook, action: Action) -> None:
    name, seat = action.args[0], action.seat
    amount = int(action.args[1]) * (-1 if action.verb == "spend" else 1)
    if name == POINTS:
        _score(table, Action(seat, "score", (str(amount),)))
        return
    counter = table.state.counters.get(name, {}).get(seat)
    table.set_count(name, seat, table.count(name, seat) + amount, counter.seen_by if counter else EVERYONE)
    table.tell(f"{title(seat)} {action.verb}s {action.args[1]} {name}.")


def _screen(table: Notebook, action: Action) -> None:
    name, seat = action.args[0], action.seat
    table.set_count(name, seat, table.count(name, seat), (seat,))
    table.tell(f"{title(seat)} keeps {name} behind a screen.")


def _roll(table: Notebook, action: Action) -> None:
    dice = tuple(map(int, action.outcome))
    total = f", making {sum(dice)}" if len(dice) > 1 else ""
    _say(table, action.seat, f"{title(action.seat)} rolls {listed(action.outcome)}{total}.", dice)


def _sealed(table: Notebook, action: Action) -> None:
    seats = tuple(seat for seat in table.seats if seat in (action.args or table.seats))
    table.tell(f"A sealed choice is called for {listed(map(title, seats))}.")
    table.then(SealedChoice(seats))


def _out(table: Notebook, action: Action) -> None:
    if action.seat not in table.state.eliminated:
        table.eliminate(action.seat)
    table.tell(f"{title(action.seat)} is out of the game.")


def _result(table: Notebook, action: Action) -> None:
    conflicts.abandon(table)
    winners = [seat for seat in table.seats if seat in action.args]
    verb = "wins" if len(winners) < 2 else "win"
    table.finish(winners, f"{listed(map(title, winners)) or 'Nobody'} {verb} the game.")


_EFFECTS: dict[str, Callable[[Notebook, Action], None]] = {
    "move": _move,
    "secret": _secret,
    "round": _round,
    "phase": _phase,
    "score": _score,
    "gain": _count,
    "spend": _count,
    "screen": _screen,
    "roll": _roll,
    "zone": pieces.zone,
    "put": pieces.put,
    "shift": pieces.shift,
    "remove": pieces.remove,
    "draw": pieces.draw,
    "sealed": _sealed,
    "conflict": conflicts.conflict,
    "settle": conflicts.settle,
    "out": _out,
    "result": _result,
}

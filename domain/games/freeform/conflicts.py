"""Lines about conflicts."""

from collections.abc import Iterator

from tablescribe.kit import Action, Beat, Objection, Side, listed, title

from .notebook import CONFLICT, Notebook

NOBODY_WINS = "nobody"


def conflict(table: Notebook, action: Action) -> None:
    kind, place, *written = action.args
    sides = [_side(table, word) for word in written]
    table.open_conflict(CONFLICT, kind, place, *sides)
    table.tell(f"{title(kind)} at {title(place)}: {' against '.join(title(side.name) for side in sides)}.")


def settle(table: Notebook, action: Action) -> None:
    contest, name = table.state.conflicts[CONFLICT], action.args[0]
    winner = next((side for side in contest.sides if name == side.name or name in side.seats), None)
    who = title(winner.name) if winner else "Nobody"
    text = f"{who} wins the {title(contest.kind).lower()}" + (f": {action.text}" if action.text else ".")
    table.settle_conflict(CONFLICT, "won" if winner else "drawn", winner.seats if winner else (), text)
    table.tell(text)


def note_in_conflict(table: Notebook, seat: str, text: str, dice: tuple[int, ...] = ()) -> None:
    if contest := table.state.conflicts.get(CONFLICT):
        side = next((side.name for side in contest.sides if seat in side.seats), seat)
        table.advance_conflict(CONFLICT, Beat(side, text, dice=dice))


def abandon(table: Notebook) -> None:
    if CONFLICT in table.state.conflicts:
        table.settle_conflict(CONFLICT, "unfinished", (), "The game ended first.")


def objections(table: Notebook, action: Action) -> Iterator[Objection]:
    contest, text = table.state.conflicts.get(CONFLICT), ""
    if action.verb == "conflict" and contest:
        text = f"The {contest.kind} at {contest.place} is still open. End it with `settle`."
    elif action.verb == "settle" and not contest:
        text = "No conflict is open. Begin one with `conflict`."
    elif action.verb == "settle" and contest:
        names = [name for side in contest.sides for name in dict.fromkeys((side.name, *side.seats))]
        if action.args[0] not in (*names, NOBODY_WINS):
            text = f"The winner is {listed([*names, NOBODY_WINS], 'or')}."
    if text:
        yield Objection("conflict.order", "F5", text, impossible=True, public=True)


def _side(table: Notebook, word: str) -> Side:
    name, _, strength = word.partition(":")
    return Side(name, tuple(seat for seat in name.split("+") if seat in table.seats), int(strength or 0))

"""Lines about pieces in zones."""

from collections.abc import Iterator, Sequence

from tablescribe.kit import EVERYONE, NOBODY, UNKNOWN, Action, Audience, Draw, Objection, listed, title

from .notebook import Notebook

MOST_NAMED_IN_A_SENTENCE = 8


def zone(table: Notebook, action: Action) -> None:
    name, kind = action.args
    table.declare(name, {"open": EVERYONE, "private": (action.seat,), "face-down": NOBODY}[kind])
    how = {"open": "open to all", "private": f"private to {title(action.seat)}", "face-down": "face down"}
    table.tell(f"{title(name)} is {how[kind]}.")


def put(table: Notebook, action: Action) -> None:
    name, *faces = action.args
    table.lay(name, faces)
    _report(table, action, _watchers(table, action.seat, name), faces, f"puts {{}} in {title(name)}")


def shift(table: Notebook, action: Action) -> None:
    source, target, *faces = action.args
    table.shift(source, target, faces)
    doing = f"moves {{}} from {title(source)} to {title(target)}"
    _report(table, action, _watchers(table, action.seat, source, target), faces, doing)


def remove(table: Notebook, action: Action) -> None:
    name, *faces = action.args
    table.shift(name, None, faces)
    _report(table, action, _watchers(table, action.seat, name), faces, f"removes {{}} from {title(name)}")


def draw(table: Notebook, action: Action) -> None:
    source, target, _ = action.args
    table.shift(source, target, action.outcome)
    doing = f"draws {{}} from {title(source)} to {title(target)}"
    _report(table, action, _watchers(table, None, source, target), action.outcome, doing)


def draws(table: Notebook, action: Action) -> Draw:
    faces = tuple(piece.face for piece in table.pieces(action.args[0]))
    public = sorted(set(faces)) if table.audience(action.args[0]) == EVERYONE else ()
    return Draw("F2", faces, int(action.args[2]), tuple(public), hidden=True)


def objections(table: Notebook, action: Action) -> Iterator[Objection]:
    if action.verb not in ("zone", "shift", "remove", "draw"):
        return
    name = action.args[0]
    if action.verb == "zone":
        if table.audience(name) not in (EVERYONE, NOBODY, (action.seat,)):
            yield _refusal("zone.not-yours", "F3", f"{title(name)} is another seat's to show.")
        elif table.audience(name) == NOBODY and action.args[1] == "private" and table.pieces(name):
            yield _refusal("zone.face-down", "F3", f"{title(name)} is face down. Use `draw`.")
    elif action.verb == "draw":
        if int(action.args[2]) > len(table.pieces(name)):
            yield _refusal("draw.short", "F2", f"{title(name)} holds only {len(table.pieces(name))}.")
    elif not table.can_see(action.seat, name):
        yield _refusal("zone.unseen", "F3", f"{title(action.seat)} cannot see {title(name)}. Use `draw`.")
    else:
        yield from absent(table, name, action.args[2 if action.verb == "shift" else 1 :])


def absent(table: Notebook, name: str, faces: Sequence[str]) -> Iterator[Objection]:
    if table.missing(name, faces):
        text = f"{title(name)} does not hold {listed(faces)}. A new piece comes in with `put`."
        yield Objection("piece.absent", "F2", text, impossible=True)


def _refusal(code: str, rule: str, text: str) -> Objection:
    return Objection(code, rule, text, impossible=True, public=True)


def _watchers(table: Notebook, chooser: str | None, *zones: str) -> Audience:
    seats = {seat for name in zones for seat in table.audience(name)} | ({chooser} if chooser else set())
    return EVERYONE if EVERYONE[0] in seats else tuple(sorted(seats))


def _report(table: Notebook, action: Action, seen_by: Audience, faces: Sequence[str], doing: str) -> None:
    counted = "a piece" if len(faces) == 1 else f"{len(faces)} pieces"
    is_counted = UNKNOWN in faces or len(faces) > MOST_NAMED_IN_A_SENTENCE
    named = counted if is_counted else listed(map(title, faces))
    who, blanks = title(action.seat), [UNKNOWN] * len(faces)
    table.confide(seen_by, f"{who} {doing.format(named)}.", f"{who} {doing.format(counted)}.")
    if seen_by == EVERYONE:
        table.announce()
    elif action.outcome:
        table.veil(action, seen_by, action.args, blanks)
    else:
        table.veil(action, seen_by, [*action.args[: -len(faces)], *blanks])

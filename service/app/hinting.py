"""Hints and the odds of battle on a link's behalf, and the players' agreement to them."""

from collections.abc import Sequence
from functools import partial

from msgspec import Struct

from tablescribe.domain.errors import Conflict, Malformed
from tablescribe.domain.kit.odds import Odds
from tablescribe.domain.record.aggregate import Record
from tablescribe.domain.record.history import History
from tablescribe.domain.record.tutoring import Hinted, HintKind, HintsAgreed, allows_hints, people_of
from tablescribe.domain.record.writing import Writing
from tablescribe.domain.referee.plugins import find_game
from tablescribe.domain.wording import listed, title
from tablescribe.replays.archive.receipts import Receipt, receipt_for
from tablescribe.replays.tutoring import thinking
from tablescribe.replays.tutoring.thinking import Advice, Known
from tablescribe.service.app.access import PLAYERS, Link
from tablescribe.service.app.application import Retryable, Tablescribe
from tablescribe.service.app.entering import require_fresh
from tablescribe.service.app.machine_seats import require_no_back_door


class Hints(Struct):
    """The `kinds` that this game has. They are `allowed` once all have `agreed`. `used` counts by seat."""

    kinds: list[HintKind]
    allowed: bool
    agreed: tuple[str, ...]
    used: dict[str, int]


class Hint(Struct):
    """`moves` are the best few, best first. With no `odds`, no battle is in prospect."""

    seat: str
    moves: list[Advice]
    odds: list[Odds]
    receipt: Receipt


def hints_in(record: Record) -> Hints:
    game = find_game(record.setup.game)
    return Hints(
        thinking.hint_kinds(game) if game else [], allows_hints(record), record.for_hints, record.hints
    )


def agree(
    app: Tablescribe, history: History, link: Link, seats: Sequence[str], agreed: bool, once: Retryable | None
) -> History:
    """Online, the owner may well be a player, so there each seat speaks only for itself."""
    link.require(*(("seat",) if history.record.guards_seats else PLAYERS))
    seats = tuple(dict.fromkeys(seats)) or link.acts_for(history.record)
    for seat in seats:
        link.require_acts_for(history.record, seat)

    def change(writing: Writing) -> None:
        record = writing.record
        _require_in_play(record)
        if set(seats) - set(record.for_hints) if agreed else record.for_hints:
            writing.append(HintsAgreed(link.id, tuple(seats), agreed))

    return app.write(history.record.id, change, once).history


def hint(
    app: Tablescribe,
    history: History,
    link: Link,
    kind: HintKind,
    seat: str,
    version: int | None,
    once: Retryable | None,
) -> Hint:
    """Its use is stored before it is told, and not at all if there is nothing to tell."""
    link.require(*PLAYERS)
    record = history.record
    seat = seat or link.seat or _only_one_asked(record)
    link.require_acts_for(record, seat)
    _require_hint(record, kind, seat, version)
    require_no_back_door(app.store, record)
    app.look(history, link, seat)
    known, seed = Known.to(seat, record.setup, record.table), record.id.int + record.changed_at
    moves, odds = list[Advice](), list[Odds]()
    if kind == "move":
        moves = app.workers.run(partial(thinking.advice_for, known, app.settings.think_ms, seed))
    else:
        odds = app.workers.run(partial(thinking.odds_for, known, seed))

    def note_use(writing: Writing) -> None:
        _require_hint(writing.record, kind, seat, record.version)
        if moves or odds:
            last = next((one.entry.id for one in history.entries(max(record.length - 1, 0))), 0)
            writing.append(Hinted(link.id, seat, kind, last))

    return Hint(seat, moves, odds, receipt_for(app.write(record.id, note_use, once).history.record))


def _require_hint(record: Record, kind: HintKind, seat: str, version: int | None) -> None:
    game = record.require_game()
    if kind not in thinking.hint_kinds(game):
        what = "hints" if kind == "move" else "odds of battle"
        raise Conflict("hints.none", f"The machine has no {what} to give in {game.title}.")
    _require_in_play(record)
    if not allows_hints(record):
        waiting = listed(title(one) for one in people_of(record) if one not in record.for_hints)
        raise Conflict(
            "hints.off", f"Hints are off until every player agrees to them. Yet to agree: {waiting}."
        )
    require_fresh(record, version)
    if kind == "move" and seat not in record.table.awaited:
        raise Conflict("hints.not-asked", f"The game does not wait for {title(seat)} just now.")


def _require_in_play(record: Record) -> None:
    record.require_original()
    if record.closed or record.table.result:
        raise Conflict("game.over", "This game is no longer being played.")


def _only_one_asked(record: Record) -> str:
    asked = [seat for seat in people_of(record) if seat in record.table.awaited]
    if len(asked) != 1:
        raise Malformed("seat.missing", "This link acts for every seat, so choose one.")
    return asked[0]

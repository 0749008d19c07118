"""The legal actions that a viewpoint may be shown."""

from collections.abc import Iterator

from msgspec import Struct

from tablescribe.domain.kit.moves import Form
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import Pick
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint


class Blank(Struct):
    """Part of an outcome for the scribe to fill in: `count` of `faces`, or "?" if it is `hidden`.

    If they are `unique`, none comes up twice.
    """

    count: int
    faces: tuple[str, ...]
    dice: bool
    hidden: bool
    unique: bool


class Offer(Struct, omit_defaults=True):
    """A legal action. Words for `picks` follow `args`; at a real table, words for `outcome` follow those.

    `text` means that it ends in the player's own words. `paths` has each way to tap it: see `Move.paths`.
    """

    seat: str
    verb: str
    args: tuple[str, ...]
    line: str
    picks: tuple[Pick, ...] = ()
    outcome: tuple[Blank, ...] = ()
    text: bool = False
    paths: tuple[tuple[tuple[str, ...], ...], ...] = ()


def offers(referee: Referee, table: Table, seat: str) -> Iterator[Offer]:
    draft = referee.draft(table)
    for answer in referee.legal_moves(table, seat):
        move, picks = (answer.move, answer.picks) if isinstance(answer, Form) else (answer, ())
        action = move.action
        is_typed = referee.setup.chance == "table" and not picks
        draws = referee.draws(draft, move) if is_typed else ()
        blanks = tuple(
            Blank(draw.count, draw.faces, draw.replace, draw.hidden, draw.unique)
            for draw in draws
            if draw.count
        )
        takes_text = referee.grammar.words_before_text(referee.grammar.verb(seat, action.verb)) is not None
        paths = tuple(tuple(map(tuple, way)) for way in move.paths(draft))
        yield Offer(seat, action.verb, action.args, str(action), picks, blanks, takes_text, paths)


def offers_seen(referee: Referee, table: Table, sight: Viewpoint) -> list[Offer]:
    """A seat's legal list tells of its secrets, so only that seat and `all` get it."""
    return [
        offer
        for seat in table.awaited
        if sight.sees_choices_of(seat)
        for offer in offers(referee, table, seat)
    ]


def unasked_offers(referee: Referee, table: Table, sight: Viewpoint) -> list[Offer]:
    seats = filter(sight.sees_choices_of, referee.setup.seats)
    return [
        Offer(seat, one.verb, one.action.args, str(one))
        for seat in seats
        for one in referee.at_any_time(table, seat)
    ]

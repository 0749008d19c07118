"""What a scribe who is catching up with a table is asked, and the lighter ways to keep up with it."""

from msgspec import Struct

from tablescribe.domain.kit.moves import Form
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.points import Points
from tablescribe.domain.table.position import Table
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.viewing.offers import Offer


class Part(Struct):
    """One `set` line to ask for. A counter has `counts` by seat, of which an unknown one is None.

    If the counter has a `most`, it is 1 for yes and 0 for no, and up to that many seats can have a yes.
    A zone has the `words` that it holds now, and takes up to `most` of the `choices`.
    """

    name: str
    heading: str
    counts: dict[str, Points | None] | None = None
    words: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    most: int | None = None


class Survey(Struct):
    """`points` are where play can resume after a `gap`, the likeliest first.

    If play only waits for the position to be set, a `done` by the seat in `held_by` lets it go on.
    """

    points: list[str]
    parts: list[Part]
    held_by: str | None = None


class Lighter(Struct):
    """`outcomes` may be entered in place of the verbs in `instead_of`. `set standing` would end `round`."""

    outcomes: list[Offer] = []
    instead_of: list[str] = []
    round: str = ""


def survey(referee: Referee, table: Table) -> Survey:
    """It shows every secret."""
    game, draft, parts = referee.game, referee.draft(table), list[Part]()
    for name, heading in game.survey(draft).items():
        if (zone := game.zone(draft, name)) is not None:
            parts.append(Part(name, heading, None, tuple(zone.read()), tuple(zone.choices()), zone.most()))
        elif (counts := game.counter(draft, name)) is not None:
            known = {seat: counts[seat] if table.knows(name, seat) else None for seat in counts}
            parts.append(Part(name, heading, known, most=counts.most_with_yes()))
    is_held = table.question and table.question.optional and not table.question.verbs
    return Survey(list(dict.fromkeys(game.points(draft))), parts, table.awaited[0] if is_held else None)


def lighter(referee: Referee, table: Table, sight: Viewpoint) -> Lighter:
    if referee.setup.chance == "server" or table.result:
        return Lighter()
    outcomes, instead_of = list[Offer](), set[str]()
    for answer in referee.shortcuts(table):
        move, picks = (answer.move, answer.picks) if isinstance(answer, Form) else (answer, ())
        if sight.sees_choices_of(move.seat):
            outcomes.append(Offer(move.seat, move.verb, move.action.args, str(move), picks))
            instead_of.update(kind.verb for kind in move.instead_of)
    return Lighter(outcomes, sorted(instead_of), referee.game.round_in_play(referee.draft(table)))

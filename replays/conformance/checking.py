"""Running every check on one game."""

import inspect
import traceback
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from msgspec import Struct

from tablescribe.domain.errors import Malformed
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.referee.plugins import game_named
from tablescribe.replays.conformance import rules, secrecy
from tablescribe.replays.conformance.cases import Case, Failed, cases_of

OF_EACH_CASE: tuple[Callable[[Case], None], ...] = (*rules.OF_EACH_CASE, *secrecy.OF_EACH_CASE)


class Checked(Struct, frozen=True):
    """`failure` is empty if the check holds. `replay` is a command that writes the game that failed."""

    check: str
    failure: str = ""
    replay: str = ""


def check_game(game: AnyGame | str, seed: int = 1) -> list[Checked]:
    """The conformance checks that a game fails, at any player count or with any option."""
    return [one for one in checks_of(game, seed) if one.failure]


def checks_of(game: AnyGame | str, seed: int = 1) -> Iterator[Checked]:
    """Each check in turn. If a game cannot be played through, there is no point in the rest."""
    try:
        game = game_named(game) if isinstance(game, str) else game
    except Malformed as error:
        yield Checked("it loads", error.text)
        return
    for of_the_game in rules.OF_THE_GAME:
        yield Checked(_said(of_the_game), _failure(game, partial(of_the_game, game)))
    cases: list[Case] = []
    yield (opened := Checked("it can be set up", _failure(game, lambda: cases.extend(_set_up(game, seed)))))
    if opened.failure:
        return
    for check in OF_EACH_CASE:
        outcomes = (
            Checked(_said(check), _failure(game, partial(check, case)), case.command) for case in cases
        )
        yield (checked := next((one for one in outcomes if one.failure), Checked(_said(check))))
        if checked.failure and check is rules.the_game_ends_with_a_result:
            return
    last = secrecy.every_secret_move_has_twins
    yield Checked(_said(last), _failure(game, partial(last, cases)))


def _set_up(game: AnyGame, seed: int) -> list[Case]:
    cases = list(cases_of(game, seed))
    if not cases:
        raise Failed("`seat_ids` needs at least as many seats as the fewest in `seat_counts`.")
    for referee in (case.referee() for case in cases):
        referee.opening()
        referee.board()
    return cases


def _said(check: Callable[..., None]) -> str:
    return check.__name__.replace("_", " ")


def _failure(game: AnyGame, check: Callable[[], None]) -> str:
    try:
        check()
    except Failed as failed:
        return str(failed)
    except Exception as error:
        folder = Path(inspect.getfile(type(game))).parent
        own = [
            one for one in traceback.extract_tb(error.__traceback__) if folder in Path(one.filename).parents
        ]
        where = f"{own[-1].filename}:{own[-1].lineno}: " if own else ""
        return f"{where}{type(error).__name__}: {error}"
    return ""

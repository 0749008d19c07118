"""The machine-played games that the conformance tests share."""

from functools import cache

from tablescribe.domain.referee.plugins import all_games
from tablescribe.replays.conformance.cases import cases_of
from tablescribe.replays.conformance.secrecy import twins_of

CASES_OF = {game.id: list(cases_of(game)) for game in all_games().values()}
CASES = [case for cases in CASES_OF.values() for case in cases]
LAST_CASE_OF_EACH_GAME = [cases[-1] for cases in CASES_OF.values()]

WITH_SECRETS = [one for one in LAST_CASE_OF_EACH_GAME if one.game.has_secrets]


@cache
def twins(case, viewer, most=3):
    """The shortest pairs of whole games that `viewer` must not be able to tell apart."""
    pairs = sorted(twins_of(case, viewer, most=1), key=lambda pair: pair.fork)[:most]
    return [(case.played[:fork] + one, case.played[:fork] + other) for fork, one, other in pairs]

"""Secrecy: a viewer is given the same in any two games that differ only in what the rules hide from them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from textwrap import shorten

import msgspec

from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.kit.verbs import Verb
from tablescribe.domain.referee.referee import Decided, Referee
from tablescribe.domain.table.facts import (
    ChapterBegan,
    ConflictAdvanced,
    ConflictOpened,
    ConflictSettled,
    PieceMoved,
    PiecesAdded,
    Scored,
    Told,
)
from tablescribe.domain.table.position import EVERYONE
from tablescribe.domain.table.viewpoint import PUBLIC, Viewpoint
from tablescribe.replays.conformance.cases import Case, Failed, require
from tablescribe.replays.conformance.twins import TwinMaker, Twins

PAIRS_FOR_A_VERB = 4
_IF_NO_SECRET = "If that move is no secret, declare it `public=True`."
_IF_MEANT = "If the rules mean that move to tell of a secret, declare it `reveals=True`."
_FOR_EVERYONE = (Scored, ChapterBegan, ConflictOpened, ConflictAdvanced, ConflictSettled)


def _is_secret(game: AnyGame, verb: Verb) -> bool:
    return bool(verb.usage) and not verb.public and not game.syntax.reveals(verb.chance, verb.name)


def twins_of(case: Case, viewer: str, most: int = PAIRS_FOR_A_VERB) -> Iterator[Twins]:
    """Some for each secret move, and for each public one that its rules sometimes veil."""
    maker, veiled = TwinMaker(case, viewer), {entry.action.verb for entry, _ in case.played if entry.veiled}
    for verb in case.game.verbs:
        if _is_secret(case.game, verb) or (verb.public and verb.name in veiled):
            yield from islice(maker.parting_at(verb), most)


def twin_games_look_the_same_to_whoever_cannot_see_where_they_part(case: Case) -> None:
    referee = case.referee()
    for viewer in (PUBLIC, referee.setup.seats[0]):
        for _, one, other in twins_of(case, viewer):
            for first, second in zip(one, other, strict=True):
                given, twin = _given(referee, viewer, first), _given(referee, viewer, second)
                if leaks := [part for part in {**given, **twin} if given.get(part) != twin.get(part)]:
                    moves = f"`{one[0].entry.action}` from `{other[0].entry.action}`"
                    later = "" if first is one[0] else f", after `{first.entry.action}`,"
                    how = " against ".join(_briefly(parts.get(leaks[0])) for parts in (given, twin))
                    advice = _IF_NO_SECRET if first is one[0] else _IF_MEANT
                    raise Failed(f"{viewer} can tell {moves}{later} by {leaks[0]}: {how}. {advice}")


def _briefly(seen: object) -> str:
    return shorten(msgspec.json.format(msgspec.json.encode(seen).decode(), indent=0), 240)


def _given(referee: Referee, viewer: str, decided: Decided) -> dict[str, object]:
    """All that leaves the server about an entry, but for its line."""
    (entry, table), sight = decided, Viewpoint(viewer)
    seen = sight.table(table)
    return {
        **{f"the zone {name}": pieces for name, pieces in seen.zones.items()},
        **{f"the {part}": getattr(seen, part) for part in seen.__struct_fields__ if part != "zones"},
        "the story": [
            text for fact in entry.facts if isinstance(fact, Told) and (text := sight.sentence(fact))
        ],
        "the public facts": [fact for fact in entry.facts if isinstance(fact, _FOR_EVERYONE)],
        "the pieces that moved": sight.moves(entry.facts),
        "the objections": sight.objections(entry),
        "the asides": entry.asides,
        "the legal list": [str(one) for one in referee.legal(table, viewer)],
    }


def a_public_line_names_no_piece_that_it_draws_in_secret(case: Case) -> None:
    referee = case.referee()
    for entry, _ in case.played:
        action = entry.action
        if action.outcome and entry.veiled is None and referee.grammar.verb(action.seat, action.verb).public:
            arrived = [
                one.becomes for one in entry.facts if isinstance(one, PieceMoved) and not one.piece.is_known
            ]
            arrived += [piece for one in entry.facts if isinstance(one, PiecesAdded) for piece in one.pieces]
            is_leak = any(one and one.face in action.outcome and one.seen_by != EVERYONE for one in arrived)
            require(not is_leak, f"`{action}` is public, but what it draws is not. Take away `public=True`.")


def every_secret_move_has_twins(cases: Sequence[Case]) -> None:
    """Otherwise its line gives away all that it means, or nothing has shown that it does not."""
    for verb in (verb for verb in cases[0].game.verbs if _is_secret(cases[0].game, verb)):
        pairs: Iterable[Twins] = (one for case in cases for one in TwinMaker(case, PUBLIC).parting_at(verb))
        text = f"No two different uses of `{verb.name}` read the same to a spectator, so veil it with `?`."
        require(any(pairs), f"{text} {_IF_NO_SECRET}")


OF_EACH_CASE = (
    twin_games_look_the_same_to_whoever_cannot_see_where_they_part,
    a_public_line_names_no_piece_that_it_draws_in_secret,
)

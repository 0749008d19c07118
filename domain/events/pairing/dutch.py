"""A two-player Swiss round by FIDE's Dutch system, from gacrux, FIDE's own engine."""

from collections.abc import Collection, Iterator
from decimal import Decimal
from functools import cache
from importlib.util import find_spec
from typing import Any

from tablescribe.domain.events.cards import Cards, Showing
from tablescribe.domain.events.competition import Competition
from tablescribe.domain.events.pairing.seating import Seating
from tablescribe.domain.events.terms import Mark

_LETTERS: dict[Mark, str] = {
    **dict.fromkeys(("won", "forfeit-won", "full-bye"), "W"),
    **dict.fromkeys(("drawn", "half-bye"), "D"),
    **dict.fromkeys(("forfeit-lost", "zero-bye"), "Z"),
    "lost": "L",
    "bye": "P",
}


def dutch(competition: Competition, cards: Cards, present: Collection[int]) -> Seating | None:
    """None if no pairing keeps the system's absolute rules."""
    from gacrux.gacruxexeptions import GacruxNoLegalPairing

    # The engine wants its competitors numbered from 1 without gaps, and calls the bye 0.
    ids = {number: id_ for id_, number in enumerate(competition.seeding, start=1)}
    numbers = [0, *ids]
    tournament = _tournament(competition, cards, present, ids)
    engine = _engine()(tournament, len(competition.rounds) + 1, {"experimental": [], "verbose": 0})
    try:
        brackets = engine.compute_pairing(False)
    except GacruxNoLegalPairing:
        return None
    boards = sorted((pair for one in brackets for pair in one["pairs"]), key=lambda pair: pair["board"])
    pairs = [(numbers[pair["w"]], numbers[pair["b"]]) for pair in boards]
    return Seating([pair for pair in pairs if all(pair)], [max(pair) for pair in pairs if not all(pair)])


@cache
def _engine() -> Any:
    """Imported late, since it loads networkx. That gives way to a quicker matching, if installed."""
    from gacrux import pairingdutch

    if find_spec("py4swiss"):
        from tablescribe.domain.events.pairing import matching

        pairingdutch.nx = matching
    return pairingdutch.pairing_dutch


def _tournament(
    competition: Competition, cards: Cards, present: Collection[int], ids: dict[int, int]
) -> dict[str, Any]:
    terms, this_round = competition.terms, len(competition.rounds) + 1
    scores = {_LETTERS[mark]: terms.points[mark] for mark in ("won", "drawn", "lost", "bye", "zero-bye")}
    accelerated = [
        {"gamePoints": Decimal(str(points))}
        | dict.fromkeys(("firstRound", "lastRound"), round_)
        | dict.fromkeys(("firstCompetitor", "lastCompetitor"), ids[player])
        for player, by_round in terms.dutch.accelerated.items()
        for round_, points in enumerate(by_round, start=1)
        if points
    ]
    return {
        "tournamentType": "Swiss",
        "teamTournament": False,
        # The last round has rules of its own, and an open-ended event never comes to it.
        "numRounds": terms.rounds or this_round + 1,
        "currentRound": this_round - 1,
        "topColor": "w" if terms.dutch.top_sits_first else "b",
        "scoreSystem": {"game": {letter: Decimal(str(points)) for letter, points in scores.items()}},
        "competitors": [
            {"cid": id_, "rank": id_, "random": id_, "present": number in present}
            for number, id_ in ids.items()
        ],
        "gameList": list(_games(cards, ids)),
        "accelerated": {"values": accelerated},
        "prohibited": [
            {"firstRound": 1, "lastRound": this_round, "competitors": [ids[one] for one in group]}
            for group in terms.dutch.apart
        ],
    }


def _games(cards: Cards, ids: dict[int, int]) -> Iterator[dict[str, Any]]:
    by_round = {(player, one.round): one for player, card in cards.items() for one in card}

    def side(player: int, showing: Showing) -> dict[str, Any]:
        score = Decimal(showing.points.numerator) / showing.points.denominator
        return {"cid": ids[player], "result": _LETTERS[showing.mark], "score": score}

    for (player, round_), showing in by_round.items():
        if showing.seat == 0:
            black = next((side(other, by_round[other, round_]) for other in showing.opponents), None)
            played = showing.was_played or showing.mark == "bye"
            yield {"round": round_, "played": played, "white": side(player, showing), "black": black}

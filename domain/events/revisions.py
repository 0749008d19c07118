"""Results that changed after they counted: why, and which rounds were paired on the old one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from uuid import UUID

from msgspec import Struct
from msgspec.structs import replace

from tablescribe.domain.events.competition import Competition, Counted, Places
from tablescribe.domain.events.reports import Report, Reports, result_of
from tablescribe.domain.wording import listed


class RevisedResult(Struct):
    """`dispute` is the one whose ruling changed it, if any. `paired_on_old` are the numbers of rounds.

    A league's game from outside its own rounds has no `round` and no `table`.
    """

    record: UUID | None
    players: Sequence[str]
    was: str
    now: str
    why: str
    dispute: int | None = None
    round: int | None = None
    table: int | None = None
    paired_on_old: list[int] = []
    warning: str = ""


def newly_counted(competition: Competition, reports: Reports) -> tuple[Counted, ...]:
    """The results that no earlier pairing found as they are now."""
    known = {(one.round, one.table): one.places for round_ in competition.rounds for one in round_.counted}
    return tuple(
        Counted(round_.number, match.table, places)
        for round_, match in competition.matches()
        if (places := result_of(match, reports)) and places != known.get((round_.number, match.table))
    )


def revisions(competition: Competition, reports: Reports) -> Iterator[RevisedResult]:
    counted = defaultdict[tuple[int, int], dict[int, Places]](dict)
    for round_ in competition.rounds:
        for one in round_.counted:
            counted[one.round, one.table][round_.number] = one.places
    for round_, match in competition.matches():
        now, report = result_of(match, reports), reports[match.record]
        stale = _paired_on_others(counted[round_.number, match.table], now, len(competition.rounds))
        if not stale and not report.overturns:
            continue
        names = competition.names(match.players)
        revised = next(overturned(match.record, names, report), None) if not match.absent else None
        if stale and not revised:
            was = worded(stale[max(stale)], names)
            revised = RevisedResult(match.record, names, was, worded(now, names), "The result was corrected.")
        if revised:
            rounds = list(stale) if competition.terms.system in ("swiss", "knockout") else []
            where = {"round": round_.number, "table": match.table}
            yield replace(revised, **where, paired_on_old=rounds, warning=_warning(rounds))


def overturned(record: UUID | None, names: Sequence[str], report: Report) -> Iterator[RevisedResult]:
    """The last ruling that changed a result, if that result still stands."""
    for ruling in report.overturns[-1:]:
        if ruling.after == report.places:
            by = "On appeal" if ruling.on_appeal else "By a ruling"
            why = f"{by}: {ruling.reason}" if ruling.reason else f"{by}."
            was, now = worded(ruling.before, names), worded(ruling.after, names)
            yield RevisedResult(record, names, was, now, why, ruling.dispute)


def worded(places: Places | None, names: Sequence[str]) -> str:
    if places is None:
        return "No result"
    at = {
        place: [name for name, own in zip(names, places, strict=True) if own == place]
        for place in sorted(set(places))
    }
    absent = at.pop(0, [])
    if not at:
        return "Nobody came"
    if 1 not in at:
        return "No winner"
    if len(names) - len(absent) == 1:
        return f"{at[1][0]} wins by forfeit"
    winners, *others = at.values()
    text = f"{listed(winners)} {'win' if winners[1:] else 'wins'}" if others else "Drawn"
    text += "".join(f", then {listed(level)}" for level in others if others[1:])
    return f"{text}; {listed(absent)} forfeited" if absent else text


def _paired_on_others(counted: dict[int, Places], now: Places | None, last: int) -> dict[int, Places]:
    """Each round that was paired on another result than today's, with that result."""
    stale, places = {}, None
    for number in range(min(counted), last + 1) if set(counted.values()) - {now} else ():
        if (places := counted.get(number, places)) and places != now:
            stale[number] = places
    return stale


def _warning(rounds: list[int]) -> str:
    if not rounds:
        return ""
    which = f"Rounds {listed(map(str, rounds))} were" if rounds[1:] else f"Round {rounds[0]} was"
    return f"{which} paired on the old result."

"""Checks every server draw against the seed that was committed to before it, with no rules."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from tablescribe.domain.record.events import Closed, Created, Recorded, entries_of
from tablescribe.domain.record.history import Placed
from tablescribe.domain.record.proof_events import Mixed, Reopened
from tablescribe.domain.table.chance import Drawn, commitment_to, draw_from, mixed_key
from tablescribe.domain.table.entries import Entry
from tablescribe.replays.archive.faults import fault_at


class SeedReport(Struct):
    """One seed, in force from version `since`. `seed` is empty until a closing opens it.

    `draws` counts the dice and cards drawn from it, which are checked only once it is open.
    `mixes` has, for each seat that added randomness, how many of them came before it did.
    """

    commitment: str
    since: int
    seed: str = ""
    draws: int = 0
    mixes: dict[str, int] = {}


class DiceCheck:
    """`typed` counts the outcomes that people wrote down, which nothing can prove.

    `struck` counts the server's draws that are not on the main line.
    """

    def __init__(self, events: Sequence[Recorded]) -> None:
        self.seeds = _seeds_in(events)
        self.typed = self.struck = 0
        self._events = events
        parent = events[0].event.parent if isinstance(events[0].event, Created) else None
        self._inherited = parent.inherited if parent else 0
        self._met: dict[int, Drawn] = {}
        self._next_draw = 0
        self._in_force: SeedReport | None = None
        self._randomness: list[str] = []

    def run(self, main_line: Iterable[Placed]) -> None:
        starts = {seed.since: seed for seed in self.seeds}
        for recorded in self._events:
            event, version = recorded.event, recorded.originator_version
            if version in starts:
                self._in_force, self._randomness = starts[version], []
            elif isinstance(event, Closed):
                self._in_force = None
            elif isinstance(event, Mixed):
                self._mix(event, version)
            for entry in entries_of(event):
                self._check_entry(entry, version)
        self._check_each_counts_once(main_line)

    def _mix(self, event: Mixed, version: int) -> None:
        if self._in_force is None or event.seat in self._in_force.mixes:
            raise fault_at("dice", version, 0, "mixes in randomness twice, or with no secret seed in force")
        self._in_force.mixes[event.seat] = self._in_force.draws
        self._randomness.append(event.randomness)

    def _check_entry(self, entry: Entry, version: int) -> None:
        results = tuple(result for drawn in entry.draws for result in drawn.results)
        # A real table's record stores a flagged move as it was made, with whatever was rolled for it.
        may_be_typed = not entry.draws and (
            not self.seeds or bool(entry.objections) or entry.id <= self._inherited
        )
        if entry.action.outcome != results and not may_be_typed:
            raise fault_at("dice", version, entry.id, "has an outcome that is not what the server drew")
        for drawn in entry.draws:
            if drawn.results and self._met.get(drawn.first) != drawn and (wrong := self._admit(drawn)):
                raise fault_at("dice", version, entry.id, wrong)

    def _admit(self, drawn: Drawn) -> str:
        """Takes in a draw that has not been met before, or says what is wrong with it."""
        seed, count = self._in_force, len(drawn.results)
        if seed is None:
            return "has a server draw, though no secret seed was in force"
        if drawn.first < self._next_draw:
            return f"uses draw number {drawn.first} for a second, different draw"
        if drawn.first > self._next_draw:
            return f"skips from draw number {self._next_draw} to {drawn.first}"
        if list(drawn.candidates) != sorted(drawn.candidates):
            return "draws from candidates that are not in order"
        if seed.seed:
            key = mixed_key(bytes.fromhex(seed.seed), self._randomness)
            if tuple(draw_from(key, drawn.first, drawn.candidates, count, drawn.replace)) != drawn.results:
                return f"has a result for draw number {drawn.first} that the seed does not give"
        self._met[drawn.first] = drawn
        self._next_draw += count
        seed.draws += count
        return ""

    def _check_each_counts_once(self, main_line: Iterable[Placed]) -> None:
        used: set[int] = set()
        for _, entry, version, _ in main_line:
            self.typed += bool(entry.action.outcome and not entry.draws)
            for first in (drawn.first for drawn in entry.draws if drawn.results):
                if first in used:
                    raise fault_at("dice", version, entry.id, f"counts draw number {first} a second time")
                used.add(first)
        self.struck = sum(len(drawn.results) for first, drawn in self._met.items() if first not in used)


def _seeds_in(events: Iterable[Recorded]) -> list[SeedReport]:
    seeds: list[SeedReport] = []
    for recorded in events:
        event, version = recorded.event, recorded.originator_version
        if isinstance(event, Created | Reopened) and event.seed_commitment:
            if any(seed.commitment == event.seed_commitment for seed in seeds):
                raise fault_at("dice", version, 0, "commits to a seed that was already public")
            seeds.append(SeedReport(event.seed_commitment, version))
        elif isinstance(event, Closed) and seeds:
            if commitment_to(bytes.fromhex(event.seed)) != seeds[-1].commitment:
                raise fault_at("dice", version, 0, "opens a seed that is not the one committed to")
            seeds[-1].seed = event.seed
    return seeds

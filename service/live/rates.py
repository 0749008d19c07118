"""The limit on requests from one address, as a token bucket."""

import time
from collections import Counter
from collections.abc import Callable, Mapping

BURST_SECONDS = 5


class Rates:
    """Each node decides alone, so no request waits for Redis. Once a second they share what was spent.

    A bucket is kept as the time at which it will be full again. A rate of 0 means no limit.
    """

    def __init__(self, per_second: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._cost = 1 / per_second if per_second else 0
        self._clock = clock
        self._full_at: dict[str, float] = {}
        self._spent: Counter[str] = Counter()

    def admit(self, address: str) -> bool:
        now = self._clock()
        full_at = max(self._full_at.get(address, now), now) + self._cost
        if full_at - now > BURST_SECONDS:
            return False
        self._full_at[address] = full_at
        self._spent[address] += 1
        return True

    def settle(self) -> dict[str, int]:
        """Gives what each address has spent here since the last call, and forgets the full buckets."""
        now, spent, self._spent = self._clock(), self._spent, Counter()
        self._full_at = {address: at for address, at in self._full_at.items() if at > now}
        return dict(spent)

    def charge(self, spent_elsewhere: Mapping[str, int]) -> None:
        now = self._clock()
        for address, requests in spent_elsewhere.items():
            self._full_at[address] = max(self._full_at.get(address, now), now) + requests * self._cost

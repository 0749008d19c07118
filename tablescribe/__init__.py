"""Records tabletop games move by move, audits disputed rulings and replays games as tutorials.

`read`, `new` and `audit` are the library. docs/library.md has examples, and says what is public.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "domain.errors": ("Malformed", "TablescribeError"),
    "domain.table.actions": ("Refused",),
    "replays.audit": ("Audit", "Finding"),
    "service.library.game": ("Game", "Move"),
    "service.library.opening": ("audit", "new", "read"),
    "service.library.view": ("View",),
}

if TYPE_CHECKING:
    from tablescribe.domain.errors import Malformed as Malformed
    from tablescribe.domain.errors import TablescribeError as TablescribeError
    from tablescribe.domain.table.actions import Refused as Refused
    from tablescribe.replays.audit import Audit as Audit
    from tablescribe.replays.audit import Finding as Finding
    from tablescribe.service.library.game import Game as Game
    from tablescribe.service.library.game import Move as Move
    from tablescribe.service.library.opening import audit as audit
    from tablescribe.service.library.opening import new as new
    from tablescribe.service.library.opening import read as read
    from tablescribe.service.library.view import View as View
else:
    __all__ = [name for names in _HOMES.values() for name in names]

    # This file runs before every other of ours, so each name is imported only when it is used.
    def __getattr__(name):
        for home, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"tablescribe.{home}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return __all__

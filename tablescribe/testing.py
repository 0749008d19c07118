"""For testing a game: the conformance checks, and a table to try one rule at. docs/kit.md describes both."""

from tablescribe.replays.conformance.at_table import AtTable
from tablescribe.replays.conformance.checking import Checked, check_game

__all__ = ["AtTable", "Checked", "check_game"]

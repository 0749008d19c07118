"""Saying so when an objection rests on a value or a rule that is ours and not the publisher's."""

from functools import cached_property

from msgspec.structs import replace

from tablescribe.domain.kit import editions
from tablescribe.domain.kit.game import AnyGame
from tablescribe.domain.table.actions import OUT_OF_ORDER, OUT_OF_TURN, Objection


class Caveats:
    """For one record's edition: a value that its owner has changed is no longer ours."""

    def __init__(self, game: AnyGame, edition: editions.Values) -> None:
        self._game = game
        self._edition = edition

    def added_to(self, objection: Objection) -> Objection:
        key, rule = objection.key, objection.rule
        if key and any(_is_within(ours, key) for ours in self._default_keys):
            caveat = f"This rests on our default for `{key}`; if your box differs, change that key."
        elif objection.default or (not key and self._rests_on_our_rule(objection)):
            caveat = f"This rests on our own reading of {rule}, which may differ from the printed rules."
        else:
            return objection
        return replace(objection, default=True, text=f"{objection.text} {caveat}")

    def _rests_on_our_rule(self, objection: Objection) -> bool:
        """A piece that is not there is missing on any reading, but the order of play may be ours."""
        rule = self._game.rules.get(objection.rule)
        is_a_reading = not objection.impossible or objection.code in (OUT_OF_TURN, OUT_OF_ORDER)
        return is_a_reading and rule is not None and rule.basis == "default"

    @cached_property
    def _default_keys(self) -> set[str]:
        changed = editions.differences(self._edition, self._game.edition)
        return {
            key
            for key, mark in self._game.edition_marks.items()
            if mark == "default" and not any(_is_within(one, key) for one in changed)
        }


def _is_within(key: str, outer: str) -> bool:
    return key == outer or key.startswith(f"{outer}.")

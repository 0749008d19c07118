"""Ortus Regni (Jon Sudbury Games, 2014), with the Winchester variant."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from tablescribe.kit import Evaluation, Game, Malformed, bad_edition, unknown_word

from . import gaps, guessing, odds, outcomes, repairs, sequence, setup, timing
from .components import COLOURS, EARL_CARDS, KINDS, MARKER, TABLE_DECKS
from .evaluation import EVALUATION
from .realm import Realm
from .winchester import CITY, MOST_EARLS, RealmWithCity


class OrtusRegni(Game[RealmWithCity]):
    id = "ortus-regni"
    title = "Ortus Regni"
    aim = (
        "The last Earl left wins. An Earl is out on losing every Castle and Palace, or on having to draw"
        " from an empty deck. None of the counts below wins the game by itself."
    )
    rules_version = 2
    edition_before: ClassVar = {"palace": {"discarded": False}}
    seat_ids = COLOURS
    seat_counts = range(2, 7)
    shortcuts = (outcomes.Fight, outcomes.Win)
    unlimited_kinds = (MARKER,)

    set_up = staticmethod(setup.lay_out)
    resume = staticmethod(gaps.resume)
    points = staticmethod(gaps.points)
    forget = staticmethod(gaps.forget)
    survey = staticmethod(gaps.survey)
    end_round = staticmethod(gaps.end_round)
    go_on_without = staticmethod(sequence.go_on_without)
    out_of_turn = staticmethod(timing.out_of_turn)
    unasked = staticmethod(timing.unasked)
    zone = staticmethod(repairs.zone)
    checkable = staticmethod(repairs.checkable)
    odds = staticmethod(odds.odds)
    redeal = staticmethod(guessing.guess)

    def evaluation(self) -> Evaluation[RealmWithCity]:
        return EVALUATION

    def leaving(self, table: Realm) -> tuple[str, ...]:
        return table.resigning

    def tracks(self, options: Mapping[str, str]) -> tuple[str, ...]:
        return super().tracks(options) if options["variant"] == CITY else ("fiefs", "crown")

    def validate(self, table: Realm) -> None:
        if table.variant == CITY and (earls := len(table.seats)) > MOST_EARLS:
            raise Malformed("seats.count", f"Winchester has 2 to {MOST_EARLS} seats, not {earls} (W1).")
        for key in (f"{part}.{name}" for part, names in table.setup.edition.items() for name in names):
            if key not in self.edition_marks:
                raise bad_edition(key, unknown_word("key", key, self.edition_marks).text)
        for kind in TABLE_DECKS:
            if not any(KINDS[kind].supply(table).values()):
                raise bad_edition(f"{kind}_deck", "the deck needs at least one card.")
        deck = table.box.earl_deck
        if deck.size > (whole_set := deck.copies * len(EARL_CARDS)):
            raise bad_edition("earl_deck.size", f"an Earl has only {whole_set} cards to build it from.")
        if deck.size + table.starting_towers > whole_set:
            raise bad_edition("tournament.towers", "the deck leaves too few cards unused.")

    def round_in_play(self, table: Realm) -> str:
        return f"Round {max(1, table.round)}"

    def ending_rule(self, table: Realm) -> str:
        return "O15.5"

    def winners_on_points(self, table: Realm) -> Sequence[str]:
        return ()  # O15.5: the last Earl left wins, whatever the count of fiefs.

    def counter(self, table: Realm, name: str) -> repairs.Count | None:
        return repairs.Count(table, name) if name in (*repairs.COUNTERS, *table.setup.tracks) else None


GAME = OrtusRegni()

"""What a game gives the referee. Everything else in the product is the same for every game."""

import inspect
import re
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Generic, Literal

import msgspec
from msgspec import Struct

from tablescribe.domain.errors import Malformed, unknown_word
from tablescribe.domain.kit import editions
from tablescribe.domain.kit.boards import BoardPart
from tablescribe.domain.kit.draft import Box
from tablescribe.domain.kit.grammar import Verb, Words
from tablescribe.domain.kit.steps import Step, T, Unasked, steps_below
from tablescribe.domain.table.actions import CHANCE, SCRIBE, SCRIBE_VERBS, UNKNOWN, Action, Objection, Refused
from tablescribe.domain.table.position import EVERYONE
from tablescribe.domain.table.setup import ChanceMode, RefereeMode, Setup
from tablescribe.domain.wording import listed, quoted

_SEAT_ID = re.compile(r"[^\W\d_][\w-]{0,31}")
_RESERVED = {CHANCE, SCRIBE, *SCRIBE_VERBS, "all", "public", "owner", "judge", "spectator"}
MAX_OPTION_CHARACTERS = 200


class Option(Struct, frozen=True):
    """A header key. With no `choices` it takes any short text."""

    name: str
    summary: str
    default: str
    choices: tuple[str, ...] = ()


class Rule(Struct, frozen=True):
    """A rule in brief. It is `mixed` if only some details are ours; an objection then says if it is one."""

    basis: Literal["sourced", "mixed", "default"]
    text: str


class Game(ABC, Generic[Box, T]):
    """Subclass it in a folder that also holds `edition.toml` and `rules.toml`."""

    id: ClassVar[str]
    title: ClassVar[str]
    rules_version: ClassVar[int] = 1
    """Raise it with any change that can alter a verdict or its facts."""
    seat_ids: ClassVar[tuple[str, ...]]
    """The ids that a seat may have; with `any_seat_id`, only the ones that we suggest."""
    any_seat_id: ClassVar[bool] = False
    seat_counts: ClassVar[range]
    options: ClassVar[tuple[Option, ...]] = ()
    verbs: ClassVar[tuple[Verb, ...]]
    unlimited_kinds: ClassVar[tuple[str, ...]] = ()
    """Kinds of piece that come from an endless supply, or "*" for all. The rest are conserved."""
    box_type: type[Box]
    """A Struct that the edition converts to. Give it `forbid_unknown_fields` and bounded numbers."""
    table_type: type[T]
    base_step: type[Step[T]]

    @abstractmethod
    def vocabulary(self, box: Box, seats: tuple[str, ...]) -> Mapping[str, Words]:
        """The classes of words that `verbs` use. SEAT is supplied."""

    @abstractmethod
    def tracks(self, options: Mapping[str, str]) -> tuple[str, ...]:
        """The counters that change only through `table.score`, main one first."""

    @abstractmethod
    def set_up(self, table: T) -> None:
        """Lays out the table and names the first steps."""

    def titled(self, options: Mapping[str, str]) -> str:
        """What a record with these options is a game of."""
        return self.title

    def board(self, table: T) -> Iterable[BoardPart]:
        """How the game is drawn. `table` is empty: it has only the box, the seats and the options."""
        return ()

    def validate(self, setup: Setup, box: Box) -> None:
        """Raises `Malformed` (for an edition, `bad_edition`) if these do not make a playable game."""

    def out_of_turn(self, table: T, action: Action) -> Objection | None:
        """Why an action answers nothing now, where the game knows better than "it is not your turn"."""
        return None

    def ending_rule(self, table: T) -> str:
        """The rule to cite against a move made after the game is over."""
        return ""

    def unasked(self, table: T, action: Action) -> Unasked[T] | None:
        """How to carry out an action that answers nothing, as when a table's box gives what ours does not.

        The open question stays open, unless the step takes it off the stack. With None, the action is
        refused as out of turn.
        """
        return None

    # What `check`, `set` and `gap` lines can name

    def counter(self, table: T, name: str) -> Mapping[str, int] | None:
        """A counter's value for each seat, or None if there is no such counter."""
        known = name in table.state.counters or name in self.tracks(table.options)
        return {seat: table.count(name, seat) for seat in table.seats} if known else None

    def zone(self, table: T, name: str) -> Sequence[str] | None:
        """A zone's pieces as `check` writes them ("face", "face:3" or "?"), or None if there is none."""
        return None

    def zone_word(self, table: T, zone: str, word: str) -> str:
        """The plain spelling of a piece that a `check` or `set` names. It may raise `unknown_word`."""
        return word

    def is_open(self, table: T, zone: str) -> bool:
        """Whether everyone sees all of a zone, so that a `set` of it is no secret."""
        return False

    def seen_from_outside(self, table: T, zone: str) -> Sequence[str] | None:
        """The words of a `set` that gives just what everyone sees of a hidden zone, or None if none can."""
        return [UNKNOWN] * len(self.zone(table, zone) or ())

    def is_open_counter(self, table: T, name: str, seat: str) -> bool:
        """The same for a counter. A game says so itself for one that it works out from the pieces."""
        counter = table.state.counters.get(name, {}).get(seat)
        return counter.seen_by == EVERYONE if counter else name in self.tracks(table.options)

    def checkable(self, table: T) -> Iterable[str]:
        """The names of the counters and zones, to suggest after a misspelling."""
        return [*table.state.counters, *self.tracks(table.options)]

    def set_counter(self, table: T, name: str, seat: str, value: int) -> None:
        """Makes a counter so. Raise `cannot_repair` for one that is worked out from the pieces."""
        if name in self.tracks(table.options):
            table.score(name, seat, value - table.count(name, seat), "correction", "Set by the scribe")
        else:
            table.set_count(name, seat, value)

    def set_zone(self, table: T, name: str, words: Sequence[str]) -> None:
        """Makes a zone hold exactly these pieces, taking them from wherever they are."""
        raise cannot_repair(f"{name} cannot be set in this game.")

    def resume(self, table: T, point: Sequence[str]) -> None:
        """After `gap POINT...`, names the steps with which play goes on. The stack has been emptied."""
        raise cannot_repair("This game resumes where it stopped: write `gap` alone.")

    # The rest is the same for every game

    @cached_property
    def steps(self) -> dict[str, type[Step[T]]]:
        return steps_below(self.base_step)

    @cached_property
    def rules(self) -> dict[str, Rule]:
        return msgspec.convert(tomllib.loads(self._file("rules.toml")), dict[str, Rule])

    @cached_property
    def edition_text(self) -> str:
        return self._file("edition.toml")

    @cached_property
    def edition(self) -> editions.Values:
        return tomllib.loads(self.edition_text)

    @cached_property
    def edition_marks(self) -> dict[str, str]:
        return editions.marks_in(self.edition_text)

    def box(self, edition: editions.Values) -> Box:
        """An edition's values, typed. One stored before a key was added gets today's value for it."""
        if edition == self.edition:
            return self._shipped_box
        return msgspec.convert(editions.merged(self.edition, edition), self.box_type)

    def new_setup(
        self,
        seats: Sequence[str] = (),
        options: Mapping[str, str] | None = None,
        edition: Mapping[str, Any] | None = None,
        referee: RefereeMode = "flag",
        chance: ChanceMode = "table",
    ) -> Setup:
        """Checks a user's choices and fills in the rest. `edition` holds only what they change."""
        chosen = {option.name: option.default for option in self.options}
        chosen |= {name: self.option_value(name, value) for name, value in (options or {}).items()}
        values = editions.merged(self.edition, edition) if edition else self.edition
        setup = Setup(self.id, self._seats(seats), chosen, values, self.tracks(chosen), referee, chance)
        try:
            box = self.box(values)
        except msgspec.ValidationError as error:
            raise editions.first_invalid(values, self.edition, self.box_type, str(error)) from None
        self.validate(setup, box)
        return setup

    def option_value(self, name: str, value: str) -> str:
        option = next((option for option in self.options if option.name == name), None)
        if option is None:
            raise unknown_word(f"option of {self.title}", name, (option.name for option in self.options))
        if not option.choices:
            if len(value) > MAX_OPTION_CHARACTERS or not value.isprintable():
                raise Malformed("option.invalid", f"{name} is one line of {MAX_OPTION_CHARACTERS} at most.")
            return " ".join(value.split())
        plain = "-".join(value.lower().split())
        if plain not in option.choices:
            plain = plain.removeprefix("the-")
            plain = {"true": "yes", "on": "yes", "false": "no", "off": "no"}.get(plain, plain)
        if plain not in option.choices:
            raise unknown_word(name, value, option.choices)
        return plain

    def _seats(self, seats: Sequence[str]) -> tuple[str, ...]:
        fewest, most = self.seat_counts[0], self.seat_counts[-1]
        if not seats and fewest == len(self.seat_ids) and not self.any_seat_id:
            return self.seat_ids
        if len(seats) not in self.seat_counts:
            wanted = fewest if fewest == most else f"{fewest} to {most}"
            raise Malformed("seats.count", f"{self.title} has {wanted} seats, not {len(seats)}.")
        for seat in seats:
            if not self.any_seat_id and seat not in self.seat_ids:
                raise unknown_word("seat", seat, self.seat_ids)
            if seat in _RESERVED or seat != seat.lower() or not _SEAT_ID.fullmatch(seat):
                text = f"{quoted(seat)} cannot be a seat's id. Use a short lower-case word other than "
                raise Malformed("seats.id", f"{text}{listed(sorted(_RESERVED), 'or')}.")
            if seats.count(seat) > 1:
                raise Malformed("seats.repeated", f"The seat {seat} is given twice.")
        return tuple(seats)

    @cached_property
    def _shipped_box(self) -> Box:
        return msgspec.convert(self.edition, self.box_type)

    def _file(self, name: str) -> str:
        return Path(inspect.getfile(type(self))).with_name(name).read_text(encoding="utf-8")


AnyGame = Game[Any, Any]


def cannot_repair(text: str) -> Refused:
    """The refusal of a `set` or `gap` line that cannot be carried out."""
    return Refused(Objection("repair.impossible", "", text, impossible=True))

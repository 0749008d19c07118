"""What a game gives the referee. Everything else in the product is the same for every game."""

import inspect
import re
import tomllib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any, ClassVar, Generic, Literal

import msgspec
from msgspec import Struct

from tablescribe.domain.errors import Conflict, Malformed, unknown_word
from tablescribe.domain.kit import editions, endings
from tablescribe.domain.kit.boards import BoardPart
from tablescribe.domain.kit.counters import Counts, Scores, ScoreTrack, Tallies, Tally
from tablescribe.domain.kit.draft import Draft
from tablescribe.domain.kit.evaluation import Evaluation
from tablescribe.domain.kit.generics import declared_on, type_arguments
from tablescribe.domain.kit.moves import Move
from tablescribe.domain.kit.objections import cannot_repair
from tablescribe.domain.kit.odds import Odds
from tablescribe.domain.kit.redealing import redeal
from tablescribe.domain.kit.shortcuts import Shortcut
from tablescribe.domain.kit.steps import AnyStep, T, Unasked, moves_of, steps_on
from tablescribe.domain.kit.values import Option
from tablescribe.domain.kit.verbs import Syntax, Verb
from tablescribe.domain.kit.zones import Declared, Listing, Pile
from tablescribe.domain.table.actions import CHANCE, DONE, SCRIBE, SCRIBE_VERBS, Objection, Refused
from tablescribe.domain.table.position import EVERYONE, Table
from tablescribe.domain.table.results import TEAM, Sides, require_teams
from tablescribe.domain.table.setup import ChanceMode, RefereeMode, Setup
from tablescribe.domain.wording import listed, quoted, title

_SEAT_ID = re.compile(r"[^\W\d_][\w-]{0,31}")
_RESERVED = {CHANCE, SCRIBE, *SCRIBE_VERBS, "all", "public", "owner", "judge", "spectator"}


class Rule(Struct, frozen=True):
    """A rule in brief. It is `mixed` if only some details are ours; an objection then says if it is one."""

    basis: Literal["sourced", "mixed", "default"]
    text: str


class Game(ABC, Generic[T]):
    """Subclass it, as `Game[YourTable]`, in a folder that also holds `edition.toml` and `rules.toml`.

    Its options, tracks and zones are those that the table declares. Its steps are those declared for that
    table, and its moves are those that the steps declare.
    """

    id: ClassVar[str]
    title: ClassVar[str]
    aim: ClassVar[str] = ""
    """How it is won, in a sentence or two for someone who has never played."""
    rules_version: ClassVar[int] = 1
    """Raise it with any change that can alter a verdict or its facts."""
    seat_ids: ClassVar[tuple[str, ...]]
    """The ids that a seat may have; with `any_seat_id`, only the ones that we suggest."""
    any_seat_id: ClassVar[bool] = False
    has_turns: ClassVar[bool] = True
    """Without them, nobody is told that it is their turn, except to make a sealed choice."""
    seat_counts: ClassVar[range]
    unlimited_kinds: ClassVar[tuple[str, ...]] = ()
    """Kinds of piece that come from an endless supply, or "*" for all. The rest are conserved."""
    shortcuts: ClassVar[tuple[type[Shortcut], ...]] = ()
    """The lines with which a real table gives a conflict's outcome alone."""
    edition_before: ClassVar[editions.Values] = {}
    """What records stored without these keys were played with, where that is not today's value."""
    listings: ClassVar[Mapping[Any, type[Pile[Any]]]] = {}
    """For a zone that `check` and `set` write in a way of its own: `{Realm.court: Knights}`."""
    at_any_time: ClassVar[tuple[type[endings.AtAnyTime], ...]] = ()
    """Moves of its own that no question asks for, and that are offered beside resigning."""
    luck_in: ClassVar[str] = "hit"
    """What a conflict's dice give."""
    checked_with: ClassVar[Sequence[Mapping[str, str]]] = ()
    """The options that `check-game` plays with, if not each choice of each in turn."""

    @abstractmethod
    def set_up(self, table: T) -> None:
        """Lays out the table and names the first steps."""

    def titled(self, options: Mapping[str, str]) -> str:
        """What a record with these options is a game of."""
        return self.title

    def board(self, table: T) -> Iterable[BoardPart]:
        """Where zones are drawn; the rest get trays. `table` has only the box, the seats and the options."""
        return ()

    def tracks(self, options: Mapping[str, str]) -> tuple[str, ...]:
        """The score tracks that a record with these options has, main one first."""
        return tuple(track.name for track in declared_on(self.table_type, ScoreTrack))

    def validate(self, table: T) -> None:
        """Raises `Malformed`, or `bad_edition`, if the seats, options and box make no playable game."""

    def spelt(self, seat: str, text: str) -> Sequence[Move]:
        """The moves that `text` is in the game's own spelling, such as `Nf3`; or none, to read it as usual.

        It is what follows the seat, just as it was typed. If no seat was named, `seat` is `UNKNOWN`.
        """
        return ()

    def out_of_turn(self, table: T, move: Move) -> Objection | None:
        """Why a move answers nothing now, where the game knows better than "it is not your turn"."""
        return None

    def ending_rule(self, table: T) -> str:
        """The rule to cite against a move made after the game is over."""
        return ""

    def unasked(self, table: T, move: Move) -> Unasked | None:
        """How to carry out a move that answers nothing, as when a table's box gives what ours does not.

        The open question stays open, unless the step drops it. With None, the move is refused.
        """
        return None

    def go_on_without(self, table: T, seats: Sequence[str]) -> bool:
        """Takes seats that resign out of a game with other sides left. If it cannot, the game ends there."""
        return False

    def leaving(self, table: T) -> Sequence[str]:
        """Seats that have resigned but may still be asked things. Online, the server answers for them."""
        return ()

    def winners_on_points(self, table: T) -> Sequence[str]:
        """Who wins this finished game on its main track as that now stands; nobody, if it decided nothing.

        A penalty passes the win on only if the winners were among those that this gave before it.
        """
        sides = Sides.of(table.setup)
        is_scored = sides.scoring != "none" and endings.main_scores(table.setup, table.state)
        return endings.leaders(table) if is_scored and len(sides.teams) > 1 else ()

    def redeal(self, table: T, seat: str, random: Random) -> None:
        """Guesses at random what `seat` cannot see, all of which has been taken off the table."""
        for kind in dict.fromkeys(zone.of for zone in self._zones):
            redeal(table, kind, seat, random)

    def odds(self, deals: Sequence[T], seat: str, random: Random) -> Iterable[Odds]:
        """Of the battles that `seat` faces or could start. Each of the `deals` is a guess at the position."""
        return ()

    def evaluation(self) -> Evaluation[T] | None:
        """What the opponent, hints and reviews think with. It is asked for often, so give the same one."""
        return None

    # What `check`, `set` and `gap` lines can name

    def zone(self, table: T, name: str) -> Listing[Any] | None:
        for zone in self._zones:
            if (pile := zone.named(table, name)) is not None:
                return self.listings.get(zone, Pile)(table, zone, pile.key)
        return None

    def counter(self, table: T, name: str) -> Counts[Any] | None:
        if name in table.setup.tracks:
            return Scores(table, name)
        if name in self._tallies:
            return Tallies(table, self._tallies[name])
        return Tallies(table, Tally(name, EVERYONE)) if name in table.state.counters else None

    def checkable(self, table: T) -> Iterable[str]:
        """The names of the counters and zones, to suggest."""
        piles = (pile.name for pile in self.piles(table))
        return [*table.setup.tracks, *self._tallies, *table.state.counters, *piles]

    def resume(self, table: T, point: Sequence[str]) -> None:
        """After `gap POINT...`, names the steps with which play goes on. The stack has been emptied."""
        raise cannot_repair("This game resumes where it stopped: write `gap` alone.")

    def points(self, table: T) -> Iterable[str]:
        """Where play can resume after a gap. The first is where it would, if one turn was missed."""
        return ()

    def forget(self, table: T) -> None:
        """For `set position ?`: clears away what will be stated afresh, and forgets whatever is hidden."""
        for pile in self.piles(table):
            if not pile.is_open:
                table.forget(pile)
        for counts in (Tallies(table, tally) for tally in self._tallies.values()):
            for seat in counts:
                if counts.seen_by(seat) != EVERYONE:
                    counts.forget(seat)

    def survey(self, table: T) -> Mapping[str, str]:
        """The zones and counters to ask a scribe for, in order, with a heading for each."""
        return {name: title(name) for name in self.checkable(table) if self._can_set(table.trial(), name)}

    def round_in_play(self, table: T) -> str:
        """The title of the round that `set standing` would end, if the game can be recorded so."""
        return ""

    def end_round(self, table: T) -> None:
        """After `set standing` has moved the main track: counts that round as played, or ends the game."""

    # The rest is the same for every game

    def _can_set(self, trial: T, name: str) -> bool:
        try:
            if (zone := self.zone(trial, name)) is not None:
                zone.correct(zone.read())
            elif (counts := self.counter(trial, name)) is not None:
                for seat in counts:
                    counts.correct(seat, int(counts[seat]))
        except Refused:
            return False
        return True

    @cached_property
    def table_type(self) -> type[T]:
        ((table_type,),) = type_arguments(type(self), Game)
        return table_type  # type: ignore[no-any-return]

    @cached_property
    def box_type(self) -> Any:
        ((box_type,),) = type_arguments(self.table_type, Draft)
        return box_type

    @cached_property
    def options(self) -> tuple[Option, ...]:
        return tuple(declared_on(self.table_type, Option))

    @cached_property
    def steps(self) -> dict[str, type[AnyStep]]:
        found: dict[str, type[AnyStep]] = {}
        for step in steps_on(self.table_type):
            if step.tag and found.setdefault(step.tag, step) is not step:
                raise TypeError(f"Two steps are tagged {step.tag!r}.")
        return found

    @cached_property
    def syntax(self) -> Syntax:
        """Verbs come in the order of the rules that they cite."""
        moves = dict.fromkeys(move for step in steps_on(self.table_type) for move in moves_of(step))
        places = {rule: place for place, rule in enumerate(self.rules)}
        own = (move for move in (*moves, *self.shortcuts, *self.at_any_time) if move.verb != DONE)
        return Syntax(sorted(own, key=lambda move: places.get(move.rule, len(places))))

    @cached_property
    def verbs(self) -> tuple[Verb, ...]:
        """Its own, without those that every game has."""
        return tuple(
            verb for verb in self.syntax.verbs.values() if verb.name not in (DONE, *self.syntax.common)
        )

    @cached_property
    def has_secrets(self) -> bool:
        return any(verb.usage and not verb.public for verb in self.verbs)

    def open_step(self, table: T) -> AnyStep:
        pending = table.stack[-1]
        try:
            return self.steps[pending.step](**pending.args)
        except (KeyError, TypeError):
            text = f"Today's rules have no step {pending.step!r} like this record's. Go on with a `gap` line."
            raise Conflict("rules.step-unknown", text) from None

    @cached_property
    def examples(self) -> list[Path]:
        """The files beside it that are named `example`, for the demo."""
        return sorted(Path(inspect.getfile(type(self))).parent.glob("example.*"))

    @cached_property
    def lessons(self) -> list[Path]:
        """The lesson files beside it, which every server offers."""
        return sorted(Path(inspect.getfile(type(self))).parent.glob("lesson*.toml"))

    @cached_property
    def track_meanings(self) -> dict[str, str]:
        return {track.name: track.meaning for track in declared_on(self.table_type, ScoreTrack)}

    def piles(self, table: T) -> list[Pile[Any]]:
        return [pile for zone in self._zones for pile in zone.piles(table)]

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

    def box(self, edition: editions.Values) -> Any:
        """An edition's values, typed."""
        if edition == self.edition:
            return self._shipped_box
        return msgspec.convert(self.completed(edition), self.box_type)

    def completed(self, edition: editions.Values) -> editions.Values:
        """A stored edition, with the keys that were added after it."""
        return editions.merged(editions.merged(self.edition, self.edition_before), edition)

    def new_setup(
        self,
        seats: Sequence[str] = (),
        options: Mapping[str, str] | None = None,
        edition: Mapping[str, Any] | None = None,
        referee: RefereeMode = "flag",
        chance: ChanceMode = "table",
        has_players: bool = False,
    ) -> Setup:
        """Checks a user's choices and fills in the rest. `edition` holds only what they change."""
        chosen = {option.name: option.default for option in self.options}
        chosen |= {name: self.option_value(name, value) for name, value in (options or {}).items()}
        values = editions.merged(self.edition, edition) if edition else self.edition
        tracks, by_name = self.tracks(chosen), has_players and self.any_seat_id
        setup = Setup(self.id, self._seats(seats), chosen, values, tracks, referee, chance, by_name)
        require_teams(setup)
        try:
            box = self.box(values)
        except msgspec.ValidationError as error:
            raise editions.first_invalid(values, self.edition, self.box_type, str(error)) from None
        self.validate(self.table_type(Table(), setup, box))
        return setup

    def option_value(self, name: str, value: str) -> str:
        option = next((option for option in self.options if option.name == name), None)
        if option is None:
            raise unknown_word(f"option of {self.title}", name, (option.name for option in self.options))
        if value == option.default:
            return value
        if not option.choices:
            parts = value.split(",") if name == TEAM else [value]
            if max(map(len, parts)) > option.longest or not value.isprintable():
                raise Malformed("option.invalid", f"{name} is one line of {option.longest} at most.")
            return " ".join(value.split())
        plain = "-".join(value.lower().split())
        if plain not in option.choices:
            plain = plain.removeprefix("the-")
            plain = {"true": "yes", "on": "yes", "false": "no", "off": "no"}.get(plain, plain)
        if plain not in option.choices:
            raise unknown_word(name, value, option.choices)
        return plain

    def require_seat_count(self, count: int) -> None:
        if count not in self.seat_counts:
            fewest, most = self.seat_counts[0], self.seat_counts[-1]
            wanted = fewest if fewest == most else f"{fewest} to {most}"
            raise Malformed("seats.count", f"{self.title} has {wanted} seats, not {count}.")

    def _seats(self, seats: Sequence[str]) -> tuple[str, ...]:
        if not seats and self.seat_counts[0] == len(self.seat_ids) and not self.any_seat_id:
            return self.seat_ids
        self.require_seat_count(len(seats))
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
    def _zones(self) -> list[Declared]:
        return declared_on(self.table_type, Declared)

    @cached_property
    def _tallies(self) -> dict[str, Tally]:
        return {tally.name: tally for tally in declared_on(self.table_type, Tally)}

    @cached_property
    def _shipped_box(self) -> Any:
        return msgspec.convert(self.edition, self.box_type)

    def _file(self, name: str) -> str:
        return Path(inspect.getfile(type(self))).with_name(name).read_text(encoding="utf-8")


AnyGame = Game[Any]

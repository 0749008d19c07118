"""Reads `.game` text into a setup and actions. Whether they are legal is the referee's business."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, starmap
from typing import NamedTuple

from msgspec import Struct

from tablescribe.domain.errors import Malformed, TablescribeError, TooLarge, unknown_word
from tablescribe.domain.kit import editions
from tablescribe.domain.kit.grammar import Grammar
from tablescribe.domain.kit.lines import Line as SaidLine
from tablescribe.domain.kit.verbs import Verb
from tablescribe.domain.record.captions import Captions
from tablescribe.domain.record.writing import MAX_ENTRIES, record_full
from tablescribe.domain.referee import scribing
from tablescribe.domain.referee.concluding import WINNER
from tablescribe.domain.referee.plugins import game_named
from tablescribe.domain.referee.referee import Referee
from tablescribe.domain.table.actions import CHANCE, SCRIBE, SCRIBE_VERBS, UNKNOWN, Action
from tablescribe.domain.table.points import WRITTEN
from tablescribe.domain.table.position import Result
from tablescribe.domain.table.results import TEAM, teams_in
from tablescribe.domain.table.setup import Setup
from tablescribe.replays.notation.dates import read_date
from tablescribe.replays.notation.spelling import (
    numbered_lines,
    plain_text,
    plain_words,
    repunctuated,
    unquoted,
)

_HEADER = re.compile(r"([^\W\d][\w-]*)\s*:\s*(.*)")
_COMMENT = re.compile(r"(^|\s)#(\s.*|$)|\s\s#.*")
_QUOTED = re.compile(r'([\w-]+\s+)?"([^"]|"")*"')
_SET_OFF = re.compile(r"^[-:\u2013\u2014] |^\(([^()]*)\)$")
"""What people put around a player's name: `red - Ada`, `red (Ada)`."""
_CAPTIONS = ("title", "event", "played", "location", "source", "rated")
_FIXED_KEYS = ("game", "seat", *_CAPTIONS, "edition")


class Line(NamedTuple):
    number: int
    action: Action


class GameFile(NamedTuple):
    """If it `is_over`, no more will be added even if it has no result.

    Another program's file has what is `said` at the start and at each line, and may end with its result.
    """

    referee: Referee
    captions: Captions
    lines: list[Line]
    is_over: bool = False
    said: Sequence[SaidLine] = ()
    has_written_result: bool = False

    def to_enter(self, result: Callable[[], Result | None]) -> Iterator[Line]:
        """A written result is needed only if the moves give none. It stands against another, with a check."""
        yield from self.lines[: -1 if self.has_written_result else None]
        for number, action in self.lines[-1:] if self.has_written_result else ():
            winners, reached = action.args[1:], result()
            if reached and set(reached.winners) != set(winners):
                yield Line(number, Action(SCRIBE, "check", (WINNER, *winners)))
            if not reached or set(reached.winners) != set(winners):
                yield Line(number, action)


class Unreadable(Malformed):
    """Every line of a text that could not be read. It speaks as the first of them."""

    def __init__(self, errors: list[Malformed]) -> None:
        super().__init__(errors[0].code, errors[0].text, errors[0].line)
        self.errors = errors


MAX_ERRORS_REPORTED = 20
MAX_HEADER_LINES = 2_000
EditionLoader = Callable[[str], str]
"""Gives the text of the edition file that a header names."""


def _no_edition_files(name: str) -> str:
    text = "An edition file cannot be opened from here. Send it along, or write `edition: KEY = VALUE` lines."
    raise Malformed("edition.missing", text)


def sent_edition(text: str | None) -> EditionLoader:
    """For a file that came over the network: its header's `edition:` means the one sent with it."""
    return _no_edition_files if text is None else lambda _: text


class at_line(Struct):
    """Gives its line number to an error that has none."""

    number: int | None

    def __enter__(self) -> None:
        pass

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        if isinstance(error, TablescribeError):
            error.line = error.line or self.number


def read_game(text: str, load_edition: EditionLoader = _no_edition_files) -> GameFile:
    """A whole file, as a real table's record."""
    lines = _lines_of(text)
    header = _Header(load_edition)
    length = header.read(lines)
    if len(lines) - length > MAX_ENTRIES:
        raise record_full()
    referee, captions = header.finish()
    return GameFile(referee, captions, LineReader(referee.grammar, captions.players).read(lines[length:]))


def read_without_rules(text: str, setup: Setup) -> tuple[Captions, list[tuple[int, str]]]:
    """The captions and the numbered entry lines of a file that is known to have this setup."""
    header, entries = _Header(_no_edition_files), list[tuple[int, str]]()
    for number, line in _lines_of(text):
        key = match[1].lower() if (match := _HEADER.match(line)) else ""
        if key in _FIXED_KEYS:
            header.read([(number, line)])
        elif entries or key not in setup.options:
            entries.append((number, line))
    return header.captions(), entries


def read_lines(text: str, grammar: Grammar, players: Mapping[str, str]) -> list[Line]:
    """Entries with no header, as pasted into a record that exists."""
    return LineReader(grammar, players).read(_lines_of(text))


def _lines_of(text: str) -> list[tuple[int, str]]:
    """Refuses what no record could hold before any of it is refereed."""
    most = MAX_HEADER_LINES + MAX_ENTRIES
    lines = list(islice(numbered_lines(text), most + 1))
    if len(lines) > most:
        raise record_full()
    return lines


class _Header:
    def __init__(self, load_edition: EditionLoader) -> None:
        self._load_edition = load_edition
        self._single: dict[str, tuple[int, str]] = {}
        self._players: dict[str, str] = {}
        self._shared: list[str] = []
        self._edition: editions.Values = {}
        self._edition_characters = 0
        self._line_of: dict[str, int] = {}

    def read(self, lines: list[tuple[int, str]]) -> int:
        """Takes the leading `key: value` lines, and says how many there were."""
        for index, (number, line) in enumerate(lines):
            match = _HEADER.match(line)
            if not match or self._starts_an_entry(match[1].lower()):
                return index
            if index == MAX_HEADER_LINES:
                raise TooLarge("header.too-long", f"A header holds at most {index:,} lines.", number)
            key, value = match[1].lower(), _without_comment(match[2])
            self._line_of.setdefault(key, number)
            with at_line(number):
                self._take(number, key, value)
        return len(lines)

    def _starts_an_entry(self, key: str) -> bool:
        """`England: play 2` looks like a header line."""
        if key in _FIXED_KEYS:
            return False
        speakers = {CHANCE, *SCRIBE_VERBS, *self._players, *map(str.lower, self._players.values())}
        if "game" in self._single:
            with at_line(self._line_of["game"]):
                game = game_named(self._single["game"][1])
            if any(key == option.name for option in game.options):
                return False
            speakers.update(game.seat_ids)
        return key in speakers

    def _take(self, number: int, key: str, value: str) -> None:
        if key == "seat":
            seat, _, player = value.partition(" ")
            seat = "".join(plain_words(seat)).rstrip(":")
            if seat in self._players:
                raise Malformed("seats.repeated", f"The seat {seat} is given twice.")
            self._players[seat] = unquoted(_SET_OFF.sub(r"\1", player.strip()))
            if "," in player and unquoted(player.strip()) == player.strip():
                self._shared.append(seat)
        elif key == "edition":
            toml = value if "=" in value else self._load_edition(unquoted(value))
            self._edition_characters += len(toml)
            editions.require_size(self._edition_characters)
            self._edition = editions.merged(self._edition, editions.read_edition(toml))
        elif key == TEAM:
            teams = self._single.get(key, (number, ""))[1], " ".join(plain_words(value))
            self._single[key] = (number, ", ".join(filter(None, teams)))
        elif key in self._single:
            raise Malformed("header.repeated", f"`{key}:` is given twice.")
        else:
            self._single[key] = (number, unquoted(value))

    def finish(self) -> tuple[Referee, Captions]:
        if "game" not in self._single:
            raise Malformed("header.game", "The file must begin with a `game:` line.", 1)
        values = {key: value for key, (_, value) in self._single.items()}
        with at_line(self._line_of["game"]):
            game = game_named(" ".join(plain_words(values["game"])))
        options = {}
        for key in values:
            if key not in _FIXED_KEYS:
                with at_line(self._line_of[key]):
                    if all(key != option.name for option in game.options):
                        raise unknown_word(
                            "header key", key, [*_FIXED_KEYS, *(one.name for one in game.options)]
                        )
                    options[key] = game.option_value(key, values[key])
        if self._shared and any(option.name == TEAM for option in game.options):
            # `seat: red Ada, Chloe` is a team in one seat.
            teams = teams_in(options.get(TEAM, ""))
            teams += [(seat,) for seat in self._shared if all(seat not in team for team in teams)]
            options[TEAM] = ", ".join(map(" ".join, teams))
        captions = self.captions()
        try:
            setup = game.new_setup(
                list(self._players), options, self._edition, has_players=bool(captions.players)
            )
        except Malformed as error:
            blamed = next((key for key in ("edition", TEAM) if error.code.startswith(key)), "seat")
            error.line = self._line_of.get(blamed, self._line_of["game"])
            raise
        return Referee(setup, game), captions

    def captions(self) -> Captions:
        title, event, played, location, source, rated = (
            self._single.get(key, (0, ""))[1] for key in _CAPTIONS
        )
        with at_line(self._line_of.get("played")):
            day = played and read_date(played)
        if rated.lower() not in ("", "yes", "no"):
            raise Malformed("header.rated", "Write `rated: yes` or `rated: no`.", self._line_of["rated"])
        players = {seat: name for seat, name in self._players.items() if name}
        return Captions(title, event, day, players, location, source, rated.lower() != "no")


class LineReader:
    """Reads entry lines for one record."""

    def __init__(self, grammar: Grammar, players: Mapping[str, str]) -> None:
        self._speakers = {*grammar.seats, CHANCE}
        names = [(tuple(plain_words(name)), seat) for seat, name in players.items()]
        names += [(name[:1], seat) for name, seat in names if len(name) > 1]
        # A name that two players share stands for neither.
        self._seat_of = {
            name: seat
            for name, seat in names
            if name and all(other != name or one == seat for other, one in names)
        }
        self._grammar = grammar.with_players(
            {name[0]: seat for name, seat in self._seat_of.items() if not name[1:]}
        )

    def read(self, lines: Iterable[tuple[int, str]], one_each: bool = False) -> list[Line]:
        read, errors = list[Line](), list[Malformed]()
        for number, line in lines:
            try:
                for action in [self.action(line)] if one_each else self._actions(line):
                    read.append(Line(number, action))
            except Malformed as error:
                error.line = number
                errors.append(error)
                if len(errors) == MAX_ERRORS_REPORTED:
                    break
        if errors:
            raise Unreadable(errors)
        return read

    def action(self, line: str) -> Action:
        first, *others = self._actions(line)
        if others:
            raise Malformed("line.shape", "Write one move here.")
        return first

    def _actions(self, line: str) -> Sequence[Action]:
        """Only a game's own spelling can have several moves to a line, or leave out the seat."""
        words = plain_words(line)
        if not words:
            raise Malformed("line.shape", "This line has no words.")
        first = words[0].rstrip(":")
        if first in scribing.TEXT_VERBS:
            return [Action(SCRIBE, first, text=_text_after(line, 1))]
        if first in SCRIBE_VERBS:
            return [
                Action(SCRIBE, first, self._with_seats(first, self._grammar.hyphenated(_listing(words[1:]))))
            ]
        try:
            seat, rest = self._speaker(words)
        except Malformed:
            if moves := self._grammar.spelt(UNKNOWN, line):
                return [move.action for move in moves]
            raise
        typed = line.split(maxsplit=len(words) - len(rest))[-1]
        moves = self._grammar.spelt(seat, typed) if rest and seat != CHANCE else ()
        return [move.action for move in moves] if moves else [self._spoken(line, words, seat, rest)]

    def _spoken(self, line: str, words: list[str], seat: str, rest: list[str]) -> Action:
        if not rest:
            raise Malformed("line.shape", f"A verb must follow {seat}.")
        verb, args = self._verb(seat, rest)
        if (count := self._grammar.words_before_text(verb)) is not None:
            text = _text_after(line, len(words) - len(args) + count)
            return self._grammar.read(Action(seat, verb.name, tuple(args[:count]), text=text))
        try:
            return self._read(seat, verb, args)
        except Malformed:
            # Only now, since a game may have words that hold such marks.
            return self._read(seat, verb, repunctuated(args))

    def _verb(self, seat: str, words: list[str]) -> tuple[Verb, list[str]]:
        for name in (" ".join(words[:2]), "-".join(words[:2])):
            if verb := self._grammar.verbs.get((seat == CHANCE, name)):
                return verb, words[2:]
        is_half_a_verb = words[0] in self._grammar.verb_prefixes
        return self._grammar.verb(seat, " ".join(words[:2]) if is_half_a_verb else words[0]), words[1:]

    def _read(self, seat: str, verb: Verb, words: list[str]) -> Action:
        words = self._grammar.hyphenated(words)
        split = words.index("=") if "=" in words else len(words)
        return self._grammar.read(Action(seat, verb.name, tuple(words[:split]), tuple(words[split + 1 :])))

    def _speaker(self, words: list[str]) -> tuple[str, list[str]]:
        first = words[0].rstrip(":")
        if first in self._speakers:
            return first, words[2:] if words[1:2] == [":"] else words[1:]
        seat, colon, verb = first.partition(":")
        if colon and seat in self._speakers:
            return seat, [verb, *words[1:]]
        for length in range(min(len(words), 6), 0, -1):
            if named := self._seat_of.get((*words[: length - 1], words[length - 1].rstrip(":"))):
                return named, words[length:]
        if first in _FIXED_KEYS:
            raise Malformed("header.late", f"`{first}:` belongs in the header, before the first entry.")
        raise unknown_word("seat", first, [*self._speakers, *SCRIBE_VERBS])

    def _with_seats(self, verb: str, words: list[str]) -> tuple[str, ...]:
        """In a scribe's line, a player's name stands for their seat unless it could name something else."""
        if not self._seat_of:
            return tuple(words)
        grammar, names_seats = self._grammar, verb in ("set", "check") and words[:1] in ([WINNER], ["places"])

        def plain(index: int, word: str) -> str:
            if index == (verb == "show") and verb in ("set", "check", "show"):
                return word
            if names_seats:
                return "+".join(grammar.seat_of(part) or part for part in word.split("+"))
            if not (seat := grammar.seat_of(word)):
                return word
            is_scored = any(map(WRITTEN.fullmatch, words[index + 1 : index + 2]))
            is_seat = is_scored or verb not in ("set", "check") or not grammar.could_be_any(word)
            return seat if is_seat else word

        return tuple(starmap(plain, enumerate(words)))


def _listing(words: list[str]) -> list[str]:
    """`fife: wallace: 4` as `fife wallace:4`."""
    if not words:
        return words
    rest = " ".join(words[1:]).replace(": ", ":").replace(" :", ":")
    return [words[0].rstrip(":") or words[0], *rest.lstrip(":").split()]


def _without_comment(value: str) -> str:
    """A "#" starts a comment unless it is in double quotes or part of a name, as in "Table #2"."""
    quoted = _QUOTED.match(value)
    start = quoted.end() if quoted else 0
    return plain_text(value[:start] + _COMMENT.sub("", value[start:]))


def _text_after(line: str, words: int) -> str:
    parts = line.split(maxsplit=words)
    return plain_text(parts[words]) if len(parts) > words else ""

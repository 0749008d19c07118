"""Any other game: recorded in the scribe's own words, with no referee."""

import re
from collections.abc import Iterable, Mapping, Sequence

from tablescribe.kit import EVERYONE, Game, Malformed, Option, Verb, Words, quoted

from .notebook import POINTS, Box, Notebook
from .sequence import Anything, FreeStep

_NAME = r"[^\s:?{}=#,;]{1,40}"
_PIECE = re.compile(rf"\?|{_NAME}")


class Freeform(Game[Box, Notebook]):
    id = "freeform"
    title = "Any other game"
    seat_ids = ("north", "east", "south", "west")
    any_seat_id = True
    seat_counts = range(1, 31)
    options = (Option("name", "The game's real title, such as Catan.", ""),)
    unlimited_kinds = ("*",)
    box_type = Box
    table_type = Notebook
    base_step = FreeStep
    verbs = (
        Verb("move", "TEXT", "F1", "A move, in your own words.", public=True),
        Verb("secret", "TEXT", "F1", "A move that only this seat may read until the record is closed."),
        Verb(
            "round", "TEXT / ", "F1", "This seat begins the next round, which may have a title.", public=True
        ),
        Verb("phase", "TEXT", "F1", "Begins a named part of the round.", public=True),
        Verb(
            "score", "AMOUNT TEXT / AMOUNT", "F1", "Points, which may be negative, and what for.", public=True
        ),
        Verb("gain", "COUNTER NUMBER", "F2", "Adds to one of this seat's counters.", public=True),
        Verb("spend", "COUNTER NUMBER", "F2", "Takes from one of this seat's counters.", public=True),
        Verb("screen", "SCREENED", "F2", "Hides a counter's total. Its changes stay public.", public=True),
        Verb("roll", "DICE = NUMBER...", "F1", "Rolls dice, written as `2d6` or `d20`.", public=True),
        Verb("zone", "ZONE open|private|face-down", "F2", "Says who sees a zone from now on.", public=True),
        Verb("put", "ZONE PIECE...", "F2", "Brings new pieces into a zone."),
        Verb("shift", "ZONE ZONE PIECE...", "F2", "Moves pieces from one zone to another."),
        Verb("remove", "ZONE PIECE...", "F2", "Takes pieces out of the game."),
        Verb("draw", "ZONE ZONE COUNT = PIECE...", "F3", "Draws at random from one zone to another."),
        Verb("sealed", "[SEAT...]", "F4", "Calls for a sealed choice from these seats, or all.", public=True),
        Verb("choose", "TEXT", "F4", "One seat's sealed choice. All are shown after the last."),
        Verb("conflict", "KIND PLACE SIDE SIDE...", "F5", "Opens a conflict between sides.", public=True),
        Verb("settle", "SIDE TEXT / SIDE", "F5", "Ends it with the winning side, or `nobody`.", public=True),
        Verb("out", "", "F1", "This seat is eliminated.", public=True, final=True),
        Verb(
            "result", "[SEAT...]", "F1", "Ends the game with these winners, or none.", public=True, final=True
        ),
    )

    def titled(self, options: Mapping[str, str]) -> str:
        return options.get("name") or self.title

    def vocabulary(self, box: Box, seats: tuple[str, ...]) -> Mapping[str, Words]:
        return {
            **dict.fromkeys(("ZONE", "COUNTER", "KIND", "PLACE"), re.compile(rf"(?!winner$){_NAME}")),
            "SCREENED": re.compile(rf"(?!{POINTS}$){_NAME}"),
            "PIECE": _PIECE,
            "SIDE": re.compile(rf"{_NAME}(:[0-9]{{1,6}})?"),
            "AMOUNT": re.compile(r"[+-]?[0-9]{1,9}"),
            "NUMBER": re.compile(r"[0-9]{1,9}"),
            "COUNT": re.compile(r"[1-9][0-9]?"),
            "DICE": re.compile(r"([1-9][0-9]?)?d([2-9]|[1-9][0-9]|100)"),
        }

    def tracks(self, options: Mapping[str, str]) -> tuple[str, ...]:
        return (POINTS,)

    def set_up(self, table: Notebook) -> None:
        table.then(Anything())

    def zone(self, table: Notebook, name: str) -> Sequence[str] | None:
        return [piece.face for piece in table.pieces(name)] if table.has_zone(name) else None

    def zone_word(self, table: Notebook, zone: str, word: str) -> str:
        if not _PIECE.fullmatch(word):
            raise Malformed(
                "word.unknown", f"{quoted(word)} cannot name a piece. Use a short word with no colon."
            )
        return word

    def is_open(self, table: Notebook, zone: str) -> bool:
        return table.audience(zone) == EVERYONE

    def checkable(self, table: Notebook) -> Iterable[str]:
        return [*super().checkable(table), *table.zone_names()]

    def set_counter(self, table: Notebook, name: str, seat: str, value: int) -> None:
        if name != POINTS and seat not in table.state.counters[name]:
            table.set_count(name, seat, value, EVERYONE)
        super().set_counter(table, name, seat, value)

    def set_zone(self, table: Notebook, name: str, words: Sequence[str]) -> None:
        for piece in table.pieces(name):
            table.remove(name, piece)
        table.lay(name, words)


GAME = Freeform()

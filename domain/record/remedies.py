"""What a ruling can order. Tags and field names are a stored format, and the API's too."""

from collections.abc import Callable

from msgspec import Struct

from tablescribe.domain.table.points import Points, scored
from tablescribe.domain.wording import listed


class _Remedy(Struct, frozen=True, tag_field="kind"):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Stand(_Remedy, frozen=True, tag="stand"):
    """Play stands as it is."""


class Uphold(_Remedy, frozen=True, tag="uphold"):
    """On appeal: the earlier ruling stays in force. Without this, it is undone."""


class Correct(_Remedy, frozen=True, tag="correct"):
    """Repairs the position now with `set` and `gap` lines, which may name secrets."""

    lines: str


class Rewind(_Remedy, frozen=True, tag="rewind"):
    """Strikes `entry` and all after it. With `keep_dice`, repeated play gets the same rolls and draws."""

    entry: int
    keep_dice: bool


class Reverse(_Remedy, frozen=True, tag="reverse"):
    """Puts the main line back as it was just before the revision at `version`."""

    version: int


class Reveal(_Remedy, frozen=True, tag="reveal"):
    """Shows a zone or a counter to one seat."""

    seat: str
    what: str


class Warn(_Remedy, frozen=True, tag="warning"):
    seat: str


class Penalise(_Remedy, frozen=True, tag="penalty"):
    """Takes points from a seat's main score."""

    seat: str
    points: Points


class Award(_Remedy, frozen=True, tag="award"):
    winners: tuple[str, ...]


class Annul(_Remedy, frozen=True, tag="annul"):
    """The game ends with no winner, whatever its result was."""


Remedy = Stand | Uphold | Correct | Rewind | Reverse | Reveal | Warn | Penalise | Award | Annul


def describe(remedy: Remedy, who: Callable[[str], str], low_wins: bool) -> str:
    """A remedy as a public clause. `who` gives what a seat is called."""
    match remedy:
        case Stand():
            return "play stands"
        case Uphold():
            return "the earlier ruling is upheld"
        case Correct():
            return "the position is corrected"
        case Rewind(entry, keep_dice):
            return f"play goes back to before entry {entry} (dice {'kept' if keep_dice else 'rolled again'})"
        case Reverse():
            return "an earlier rewind or correction is reversed"
        case Reveal(seat, what):
            return f"{who(seat)} is shown {what}"
        case Warn(seat):
            return f"{who(seat)} is warned"
        case Penalise(seat, points) if low_wins:
            return f"{who(seat)} has {scored(points)} added"
        case Penalise(seat, points):
            return f"{who(seat)} loses {scored(points)}"
        case Award(winners):
            return f"the game is awarded to {listed(map(who, winners))}"
        case Annul():
            return "the result is annulled"

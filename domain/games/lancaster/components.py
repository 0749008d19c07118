"""The printed values of one box, typed and checked."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import lru_cache
from typing import Annotated, Literal, NamedTuple

from msgspec import Meta, Struct

from tablescribe.kit import bad_edition, listed

from .goods import EXTENSIONS, GOODS, NOBLEMEN, POINTS, RECRUITS, SCREENED, UPGRADES, amounts

ROUNDS = 5
LAWS_IN_A_ROW = 3
CONFLICT_SPACES = 3
LETTERS = tuple("abcdefghi")
STRENGTHS = ("1", "2", "3", "4")
RECRUIT, UPGRADE = "recruit", "upgrade"
PRICED_SPACES = (RECRUIT, UPGRADE)
SPACES = (*PRICED_SPACES, "gold", "squires", "markers", "gold-and-squire")
UPPER_ROW = ("upper-left", "upper-right")
LOWER_ROW = ("lower-left", "lower-right")
CONFLICTS = (*LOWER_ROW, *UPPER_ROW)
TRADING_LAWS = ("buy-markers", "sell-pairs", "buy-points")
UNLISTED_LAW = "other"
CARD = re.compile(r"[1-9][0-9]?(:[0-9]{1,2}/[0-9]{1,2}/[0-9]{1,2})?")

_PLAYER_COUNTS = ("2", "3", "4", "5")
_REWARDS = (*GOODS, POINTS, RECRUITS, UPGRADES, EXTENSIONS)
_ID = re.compile(r"[a-z][a-z0-9-]{1,29}")
_MOST_KINDS = 40
_ZONE_WORDS = ("court", "castle", "laws", "proposed", "favours", "start", "winner")
_TAKEN_WORDS = (*_ZONE_WORDS, POINTS, *GOODS, *CONFLICTS)

Small = Annotated[int, Meta(ge=0, le=9)]
Points = Annotated[int, Meta(ge=0, le=999)]
Text = Annotated[str, Meta(max_length=120)]
Knights = Annotated[tuple[Annotated[int, Meta(ge=1, le=4)], ...], Meta(max_length=9)]
Prizes = Annotated[tuple[Points, ...], Meta(max_length=5)]
CardPoints = Annotated[str, Meta(pattern=r"^[0-9]{1,2}/[0-9]{1,2}/[0-9]{1,2}\Z")]
Measure = Literal[
    "counties",
    "conflicts",
    "extensions",
    "noblemen",
    "deployed-twos",
    "deployed-threes",
    "most-gold",
    "most-squires",
    "no-deployed-two",
    "all-ones-deployed",
    "all-strengths-deployed",
]


class _Printed(Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class Start(_Printed, frozen=True):
    goods: Text
    court: Knights
    reserve: Knights
    ally_court: Knights
    ally_reserve: Knights
    noblemen: dict[str, Small]


class Prices(_Printed, frozen=True):
    both: Small
    ransom: Small


class Income(_Printed, frozen=True):
    markers_per_nobleman: Small
    markers_for_the_lord: Small


class StartPlayer(_Printed, frozen=True):
    county: Text
    needs_reward: bool


class County(_Printed, frozen=True):
    name: Text
    minimum: Annotated[int, Meta(ge=1, le=4)]
    reward: Text


class Space(_Printed, frozen=True):
    reward: Text
    price: Text = ""


class Favour(_Printed, frozen=True):
    reward: Text = ""
    copies: Small = 1


class Conflicts(_Printed, frozen=True):
    cards: dict[str, Annotated[tuple[CardPoints, ...], Meta(max_length=12)]]
    left_out: dict[str, Annotated[tuple[Points, ...], Meta(max_length=12)]]


class Law(_Printed, frozen=True):
    group: Small = 9
    counts: Measure | None = None
    per: Annotated[int, Meta(ge=1, le=9)] = 1
    price: Text = ""
    reward: Text = ""


class Final(_Printed, frozen=True):
    knights: Prizes
    castle: Prizes
    noblemen: Annotated[tuple[Points, ...], Meta(min_length=10, max_length=10)]


class Box(_Printed, frozen=True):
    setup: Start
    prices: Prices
    income: Income
    start_player: StartPlayer
    counties: dict[str, County]
    castle: dict[str, Space]
    favours: dict[str, Favour]
    conflicts: Conflicts
    laws: dict[str, Law]
    final: Final

    def county_words(self) -> dict[str, str]:
        """Each way to write a county, with its letter."""
        return {word: letter for letter, county in self.counties.items() for word in (letter, county.name)}

    def conflict_deck(self, players: int) -> list[str]:
        """The cards that are shuffled, each written in full."""
        deck = [f"{strength}:{one}" for strength, copies in self.conflicts.cards.items() for one in copies]
        for strength in self.conflicts.left_out[str(players)]:
            if card := first_of_strength(deck, strength):
                deck.remove(card)
        return deck


class Card(NamedTuple):
    """A conflict card: France's strength, and the points for each rank."""

    france: int
    points: tuple[int, ...]

    @staticmethod
    @lru_cache(maxsize=256)
    def read(face: str) -> "Card":
        france, _, points = face.partition(":")
        return Card(int(france), tuple(int(one) for one in points.split("/") if one))


def first_of_strength(cards: Iterable[str], strength: int) -> str | None:
    return next((card for card in cards if Card.read(card).france == strength), None)


def check_box(box: Box, players: int) -> None:
    """Refuses what the types alone let through."""
    _check_amounts("setup.goods", box.setup.goods, GOODS)
    _check_keys("setup.noblemen", box.setup.noblemen, _PLAYER_COUNTS)
    _check_counties(box)
    _check_castle(box)
    _check_ids("favours", box.favours)
    for tile, favour in box.favours.items():
        _check_amounts(f"favours.{tile}.reward", favour.reward, (*_REWARDS, NOBLEMEN))
        if amounts(favour.reward).get(NOBLEMEN, 0) > 1:
            raise bad_edition(f"favours.{tile}.reward", "a favour gives 1 nobleman at most.")
    _check_conflicts(box, players)
    _check_laws(box)


def _check_counties(box: Box) -> None:
    _check_keys("counties", box.counties, LETTERS)
    if box.start_player.county not in LETTERS:
        raise bad_edition("start-player.county", "write a county's letter, from a to i.")
    names = [county.name for county in box.counties.values()]
    for letter, county in box.counties.items():
        if not _ID.fullmatch(county.name) or county.name in _TAKEN_WORDS:
            reason = "write one lower-case word, with hyphens for spaces, that means nothing else in a line."
            raise bad_edition(f"counties.{letter}.name", reason)
        if names.count(county.name) > 1:
            raise bad_edition(f"counties.{letter}.name", f"two counties are called {county.name}.")
        _check_amounts(f"counties.{letter}.reward", county.reward, _REWARDS)


def _check_castle(box: Box) -> None:
    _check_keys("castle", box.castle, SPACES)
    for name, space in box.castle.items():
        is_priced = name in PRICED_SPACES
        _check_amounts(f"castle.{name}.price", space.price, SCREENED if is_priced else ())
        _check_amounts(f"castle.{name}.reward", space.reward, _REWARDS)
        if is_priced and amounts(space.reward) != amounts(f"1 {name}"):
            raise bad_edition(
                f"castle.{name}.reward", f"this space gives 1 {name}; only its price can change."
            )


def _check_conflicts(box: Box, players: int) -> None:
    _check_keys("conflicts.left-out", box.conflicts.left_out, _PLAYER_COUNTS)
    for strength in box.conflicts.cards:
        if not (strength.isdigit() and CARD.fullmatch(strength)):
            raise bad_edition(f"conflicts.cards.{strength}", "France's strength is a number from 1 to 99.")
    left, needed = len(box.conflict_deck(players)), ROUNDS * len(UPPER_ROW)
    if left < needed:
        raise bad_edition(
            "conflicts.cards", f"{players} players need {needed} cards, but {left} are left in."
        )


def _check_laws(box: Box) -> None:
    _check_ids("laws", box.laws)
    for name, law in box.laws.items():
        is_trade = name in TRADING_LAWS
        _check_amounts(f"laws.{name}.price", law.price, SCREENED if is_trade else ())
        _check_amounts(f"laws.{name}.reward", law.reward, (*GOODS, POINTS) if is_trade else _REWARDS)
        if is_trade and not amounts(law.price):
            raise bad_edition(f"laws.{name}.price", "a trade needs a price.")
        if is_trade == bool(law.counts):
            reason = "a trade counts nothing." if is_trade else "say what the law counts."
            raise bad_edition(f"laws.{name}.counts", reason)


def _check_keys(key: str, table: Mapping[str, object], known: Collection[str]) -> None:
    for name in table:
        if name not in known:
            raise bad_edition(f"{key}.{name}", f"`{key}` has only {listed(known)}.")


def _check_ids(key: str, table: Mapping[str, object]) -> None:
    if len(table) > _MOST_KINDS:
        raise bad_edition(key, f"list at most {_MOST_KINDS}.")
    for name in table:
        if not _ID.fullmatch(name) or name == UNLISTED_LAW:
            raise bad_edition(f"{key}.{name}", f"an id is a short lower-case word other than {UNLISTED_LAW}.")


def _check_amounts(key: str, text: str, allowed: Collection[str]) -> None:
    try:
        strays = [kind for kind in amounts(text) if kind not in allowed]
    except ValueError as error:
        raise bad_edition(key, str(error)) from None
    if strays:
        raise bad_edition(key, f"it cannot hold {listed(strays, 'or')}.")

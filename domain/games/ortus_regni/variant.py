"""The points at which a variant may change the game. The base game changes nothing at any of them."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar

from tablescribe.kit import Action, Objection, Setup, Verb

if TYPE_CHECKING:
    from .realm import Realm, RealmStep


class Variant:
    verbs: ClassVar[tuple[Verb, ...]] = ()
    """Verbs that it adds, or writes differently."""
    actions: ClassVar[Mapping[str, "RealmStep"]] = {}
    """Actions that it adds or replaces, by verb."""
    places: ClassVar[Mapping[str, str]] = {}
    """Further places where an Earl keeps cards face up: the word for each, and the end of its zone's name."""
    tracks: ClassVar[tuple[str, ...]] = ()
    """Scores that it works out in `take_stock`."""

    def validate(self, setup: Setup) -> None:
        """Raises `Malformed` if it cannot be played like this."""

    def treachery_targets(self, table: "Realm", victim: str) -> Iterable[tuple[str, ...]]:
        return ()

    def objections(self, table: "Realm", action: Action) -> Iterable[Objection]:
        """Asked of every plot, force, commitment, ante and ransom, before the base rules are."""
        return ()

    def take_stock(self, table: "Realm", source: str, why: str) -> None:
        """Called whenever a card may have entered or left one of its places."""

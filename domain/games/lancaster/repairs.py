"""How `check` and `set` lines write the table's zones."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from tablescribe import kit
from tablescribe.kit import Listing, Piece, Pile, cannot_repair

from .colours import who
from .components import CARD, LAWS_IN_A_ROW, LETTERS, SPACES, STRENGTHS, UNLISTED_LAW
from .dealing import in_full, lay_out_laws, reveal_card
from .placement import SQUIRE_COUNT
from .realm import Realm, in_order, knight


def _among(what: str, word: str, known: Collection[str]) -> str:
    if word not in known:
        raise kit.unknown_word(what, word, known)
    return word


class StartPlayer(Listing[Realm]):
    def read(self) -> Sequence[str]:
        return self.table.turn_order[:1]

    def choices(self) -> Sequence[str]:
        return self.table.seats

    def most(self) -> int:
        return 1

    def spell(self, word: str) -> str:
        return _among("seat", word, self.choices())

    def correct(self, words: Sequence[str]) -> None:
        if len(words) != 1:
            raise cannot_repair("Name one start player.")
        self.table.start, self.table.next_start = words[0], ""


class NextStartPlayer(StartPlayer):
    def read(self) -> Sequence[str]:
        return self.table.next_start.split()

    def correct(self, words: Sequence[str]) -> None:
        if len(words) > 1:
            raise cannot_repair("Name one start player.")
        self.table.next_start = "".join(words)


class CountysNoblemen(Pile[Realm]):
    def spell(self, word: str) -> str:
        _among("nobleman", word, (self.key, self.table.box.counties[self.key].name))
        return self.key


class Noblemen(Pile[Realm]):
    def choices(self) -> Iterable[str]:
        return LETTERS

    def spell(self, word: str) -> str:
        letters = self.table.box.county_words()
        return letters[_among("county", word, letters)]

    def spare(self, face: str) -> Pile[Realm]:
        return self.table.noblemen_of[face]

    def source(self, face: str) -> Pile[Realm]:
        return self.spare(face) or self.table.out_of_play


class Row(Pile[Realm]):
    def most(self) -> int:
        return LAWS_IN_A_ROW

    def read(self) -> Sequence[str]:
        return [law.face for law in in_order(self)]

    def correct(self, words: Sequence[str]) -> None:
        if len(words) > LAWS_IN_A_ROW or any(words.count(law) > 1 for law in words if law != UNLISTED_LAW):
            raise cannot_repair("A row holds up to three different laws.")
        lay_out_laws(self.table, self, words)
        if self.zone is Realm.proposed:
            self.table.votes.clear()


class ConflictCard(Pile[Realm]):
    def choices(self) -> Iterable[str]:
        return self.table.box.conflicts.cards

    def most(self) -> int:
        return 1

    def spell(self, word: str) -> str:
        if not CARD.fullmatch(word):
            text = f"{kit.quoted(word)} is not a conflict card. Write 7 or 7:8/5/2."
            raise kit.Malformed("word.unknown", text)
        return in_full(self.table, word)

    def correct(self, words: Sequence[str]) -> None:
        if len(words) > 1:
            raise cannot_repair("A conflict has one card.")
        if not words:
            self.table.discard_card(self.key)
            self.table.send_to_court(self.table.conflict[self.key])
        elif lying := next(iter(self), None):
            self.table.change(self, lying, self.piece(words[0]))
        else:
            reveal_card(self.table, self.key, words[0])


class Knights(Pile[Realm]):
    """A court or a reserve, where a knight is written as its strength."""

    def read(self) -> Sequence[str]:
        return [str(one.strength) for one in self]

    def spell(self, word: str) -> str:
        return _among("knight", word, self.choices())

    def choices(self) -> Sequence[str]:
        return STRENGTHS

    def meant(self, words: Sequence[str]) -> list[Piece]:
        return [knight(self.key, int(word)) for word in words]

    def correct(self, words: Sequence[str]) -> None:
        """Knights leave for the reserve and come from it first, so that `set` lines work in any order."""
        table, held, wanted = self.table, Counter(self), Counter(self.meant(words))
        for one in (held - wanted).elements():
            if self.zone is Realm.reserve:
                table.send_to_court(self, [one])
            else:
                table.send_to_reserve(self, one)
        for one in (wanted - held).elements():
            spare = ((table.reserve[one.owner], other) for other in table.reserve[one.owner])
            for source, other in (*spare, *table.in_play(one.owner)):
                if source.name != self.name and other.strength == one.strength:
                    table.move(other, source, self, one)
                    break
            else:
                raise cannot_repair(f"{who(one.owner)} does not have that many {one.strength}-knights.")


class Castle(Knights):
    def read(self) -> Sequence[str]:
        return [f"{one.tags[0]}:{one.strength}" for one in self]

    def choices(self) -> Sequence[str]:
        return [f"{space}:{strength}" for space in SPACES for strength in STRENGTHS]

    def meant(self, words: Sequence[str]) -> list[Piece]:
        placed = (word.split(":") for word in words)
        return [knight(self.key, int(strength)).but(tags=(space,)) for space, strength in placed]


class Conflict(Knights):
    def read(self) -> Sequence[str]:
        return [word for one in in_order(self) for word in (f"{one.owner}:{one.strength}", *one.tags)]

    def choices(self) -> Sequence[str]:
        return [f"{colour}:{strength}" for colour in self.table.colours for strength in STRENGTHS]

    def meant(self, words: Sequence[str]) -> list[Piece]:
        knights = [knight(colour, int(strength)) for colour, strength in (word.split(":") for word in words)]
        order = list(dict.fromkeys(one.owner for one in knights))
        return [one.but(slot=order.index(one.owner) + 1) for one in knights]


class County(Conflict):
    def choices(self) -> Sequence[str]:
        return [*super().choices(), *(f"+{squires}" for squires in range(1, 7))]

    def spell(self, word: str) -> str:
        return f"+{int(word)}" if SQUIRE_COUNT.fullmatch(word) else super().spell(word)

    def meant(self, words: Sequence[str]) -> list[Piece]:
        squires = tuple(word for word in words if word.startswith("+") and word != "+0")
        knights = super().meant([word for word in words if not word.startswith("+")])
        if len(knights) > 1 or len(squires) > len(knights):
            raise cannot_repair(
                f"A county holds one knight and its squires, as in `{self.table.seats[0]}:2 +1`."
            )
        return [one.but(tags=squires, slot=0) for one in knights]


LISTINGS: dict[object, type[Pile[Realm]]] = {
    **dict.fromkeys((Realm.court, Realm.reserve), Knights),
    **dict.fromkeys((Realm.laws, Realm.proposed), Row),
    Realm.castle: Castle,
    Realm.county: County,
    Realm.conflict: Conflict,
    Realm.card_at: ConflictCard,
    Realm.noblemen: Noblemen,
    Realm.noblemen_of: CountysNoblemen,
}

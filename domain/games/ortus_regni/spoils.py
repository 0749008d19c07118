"""Properties that change hands by ransom, Intrigue or Joust, and wait to be attached."""

from collections.abc import Iterable, Iterator, Sequence

from tablescribe.kit import Ask, Move, Objection, Piece, Step, openly, title

from .earldom import no_such_fief
from .names import card_id, cards, faces_of, full_id, place_name, short_id
from .realm import Realm, face_up
from .words import Fief, Held


def find(among: Iterable[Piece], words: Sequence[str], holder: str) -> list[Piece]:
    """The face-up cards that these ids name, as far as they are there."""
    left, found = list(among), []
    for word in words:
        if card := next((one for one in left if card_id(one, holder) == short_id(word, holder)), None):
            left.remove(card)
            found.append(card)
    return found


def absent(
    among: Iterable[Piece], words: Sequence[str], holder: str, zone: str, rule: str
) -> Iterator[Objection]:
    if len(find(among, words, holder)) < len(words):
        there = " ".join(card_id(card, holder) for card in among) or "nothing"
        text = f"There is no `{' '.join(words)}` in {place_name(zone)}. To choose from: {there}."
        yield openly.impossible("card.not-there", rule, text)


def seize(table: Realm, taker: str, fief: str, card: Piece) -> None:
    table.move(card, fief, table.spoils[taker], face_up(card))


def attach_to_first_fief(table: Realm, seat: str) -> None:
    if table.spoils[seat] and table.fiefs[seat]:
        _attach(table, seat, list(table.spoils[seat]), table.fiefs[seat][0])
    table.discard_all(table.spoils[seat])


def _attach(table: Realm, seat: str, spoils: Sequence[Piece], fief: str) -> None:
    for card in spoils:
        table.move(card, table.spoils[seat], fief)
    table.tell(f"{title(seat)} attaches {cards(faces_of(spoils))} to {place_name(fief)}.")


class Attach(Move, rule="O9.3", public=True):
    """Attaches a Property that was won, stolen or paid."""

    fief: Fief
    card: Held


class AttachSpoils(Step[Realm, Attach], tag="spoils"):
    seat: str
    rule: str

    def ask(self, table: Realm) -> Ask | None:
        if (spoils := table.spoils[self.seat]) and len(table.fiefs[self.seat]) > 1:
            return Ask(self.seat, f"Attach {cards(spoils.faces)} to a Fief.", self.rule)
        return None

    def run(self, table: Realm) -> None:
        attach_to_first_fief(table, self.seat)

    def candidates(self, table: Realm, seat: str) -> Iterator[Attach]:
        for word in dict.fromkeys(card_id(card, seat) for card in table.spoils[seat]):
            yield from (Attach(seat, short_id(fief, seat), word) for fief in table.fiefs[seat])

    def objections(self, table: Realm, move: Attach) -> Iterator[Objection]:
        yield from no_such_fief(table, self.seat, move.fief, self.rule)
        yield from absent(spoils := table.spoils[self.seat], [move.card], self.seat, spoils.name, self.rule)

    def resolve(self, table: Realm, move: Attach) -> None:
        chosen = find(table.spoils[self.seat], [move.card], self.seat)
        _attach(table, self.seat, chosen, full_id(move.fief, self.seat))
        table.then(self)

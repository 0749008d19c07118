"""Properties that change hands by ransom, Intrigue or Joust, and wait to be attached."""

from collections.abc import Iterator, Sequence

from tablescribe.kit import Action, Objection, Piece, Question, title

from .earldom import no_such_fief
from .names import card_id, cards, faces_of, full_id, owner_and_face, place_name, short_id
from .realm import Realm, RealmStep, face_up, impossible


def find(among: Sequence[Piece], words: Sequence[str], holder: str) -> list[Piece] | None:
    """The face-up cards that these ids name, or None if they are not all there."""
    left, found = list(among), []
    for word in words:
        card = next((card for card in left if (card.owner, card.face) == owner_and_face(word, holder)), None)
        if card is None:
            return None
        left.remove(card)
        found.append(card)
    return found


def absent(
    among: Sequence[Piece], words: Sequence[str], holder: str, zone: str, rule: str
) -> Iterator[Objection]:
    if find(among, words, holder) is None:
        there = " ".join(card_id(card, holder) for card in among) or "nothing"
        text = f"There is no `{' '.join(words)}` in {place_name(zone)}. To choose from: {there}."
        yield impossible("card.not-there", rule, text)


def seize(table: Realm, taker: str, fief: str, card: Piece) -> None:
    table.move(card, fief, f"{taker}-spoils", face_up(card))


def attach_to_first_fief(table: Realm, seat: str) -> None:
    zone, spoils = f"{seat}-spoils", table.pile(seat, "spoils")
    if spoils and table.fiefs(seat):
        _attach(table, seat, spoils, table.fiefs(seat)[0])
    table.discard_all(zone)


def _attach(table: Realm, seat: str, spoils: Sequence[Piece], fief: str) -> None:
    for card in spoils:
        table.move(card, f"{seat}-spoils", fief)
    table.tell(f"{title(seat)} attaches {cards(faces_of(spoils))} to {place_name(fief)}.")


class AttachSpoils(RealmStep, frozen=True, tag="spoils"):
    seat: str
    rule: str

    def ask(self, table: Realm) -> Question | None:
        spoils = table.pile(self.seat, "spoils")
        if not spoils or len(table.fiefs(self.seat)) < 2:
            return None
        return Question((self.seat,), ("attach",), f"Attach {cards(faces_of(spoils))} to a Fief.", self.rule)

    def run(self, table: Realm) -> None:
        attach_to_first_fief(table, self.seat)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for word in dict.fromkeys(card_id(card, seat) for card in table.pile(seat, "spoils")):
            yield from (Action(seat, "attach", (short_id(fief, seat), word)) for fief in table.fiefs(seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        seat = self.seat
        yield from no_such_fief(table, seat, action.args[0], self.rule)
        yield from absent(table.pile(seat, "spoils"), action.args[1:], seat, f"{seat}-spoils", self.rule)

    def resolve(self, table: Realm, action: Action) -> None:
        chosen = find(table.pile(self.seat, "spoils"), action.args[1:], self.seat) or []
        _attach(table, self.seat, chosen, full_id(action.args[0], self.seat))
        table.then(self)

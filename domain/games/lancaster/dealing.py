"""L1.6, L1.7, L8.1 and L8.2: laws and conflict cards come off their piles."""

from collections import Counter
from collections.abc import Iterator, Sequence

from tablescribe.kit import CHANCE, Action, Draw, Objection, Piece, Question, listed, title

from .components import CONFLICTS, LAWS_IN_A_ROW, UNLISTED_LAW, UPPER_ROW, Card, first_of_strength
from .favours import restore_favours
from .france import discard_card
from .parliament import VOTES, discard_law
from .realm import (
    CONFLICT_DECK,
    CONFLICT_DISCARD,
    LAW_DECK,
    LAW_DISCARD,
    LAWS,
    PROPOSED,
    LancasterStep,
    Realm,
    card_at,
    face_up,
    fault,
)

FACE_DOWN_CARD = Piece("conflict")


def lay_out_laws(table: Realm, zone: str, laws: Sequence[str]) -> None:
    """Makes a row hold these laws, from the left, taking them from wherever they are."""
    for old in table.pieces(zone):
        discard_law(table, zone, old)
    for slot, name in enumerate(laws, start=1):
        sources = (LAW_DISCARD,) if name == UNLISTED_LAW else (LAW_DECK, LAW_DISCARD, LAWS, PROPOSED)
        found = ((source, one) for source in sources for one in table.pieces(source) if one.face == name)
        if lying := next(found, None):
            table.move(lying[1], lying[0], zone, face_up("law", name, slot))
        else:
            table.add(zone, face_up("law", name, slot))


class DealLaws(LancasterStep, frozen=True, tag="deal.laws"):
    """`round` is the one that the laws are proposed for, or 0 for the laws first in force."""

    round: int

    @property
    def zone(self) -> str:
        return PROPOSED if self.round else LAWS

    def ask(self, table: Realm) -> Question:
        prompt = "Deal three proposed laws." if self.round else "Deal the three laws in force."
        return Question((CHANCE,), (self.zone,), prompt, "L8.2" if self.round > 1 else "L1.6")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, self.zone)

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        laws, first = table.box.laws, self._groups_due(table)[0]
        pile = table.faces(LAW_DECK)
        if len(pile) < LAWS_IN_A_ROW:  # Only after repairs to the position.
            pile += [name for name in table.faces(LAW_DISCARD) if name in laws]
        groups = sorted((laws[name].group for name in pile), key=lambda group: (group < first, group))
        return [
            Draw("L1.6", tuple(name for name in pile if laws[name].group == group), count, tuple(laws))
            for group, count in Counter(groups[:LAWS_IN_A_ROW]).items()
        ]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if len(action.outcome) != LAWS_IN_A_ROW:
            yield fault("chance.count", rule, "Write three laws, from the left.", impossible=True)
            return
        for index, (name, due) in enumerate(zip(action.outcome, self._groups_due(table), strict=True)):
            if name == UNLISTED_LAW:
                text = "The referee cannot apply this law. Add it to the edition, or `set` what it gives."
                yield Objection("law.unlisted", "L1.6", text, "unverified", public=True, key="laws")
            elif name in action.outcome[:index] or (self.round and name in table.faces(LAWS)):
                yield fault(
                    "law.on-board", rule, f"The only {name} law is on the board already.", impossible=True
                )
            elif name not in table.faces(LAW_DECK):
                yield fault("law.discarded", rule, f"The {name} law has left the game.")
            elif (group := table.box.laws[name].group) != due:
                text = f"The {name} law is in group {group}, but a law of group {due} is due here."
                yield fault("law.group", "L1.6", text, key=f"laws.{name}.group")

    def resolve(self, table: Realm, action: Action) -> None:
        lay_out_laws(table, self.zone, action.outcome)
        table.drop_values(VOTES)
        names = listed(map(title, action.outcome))
        table.tell(f"Parliament will vote on {names}." if self.round else f"The laws in force are {names}.")

    def _groups_due(self, table: Realm) -> list[int]:
        """Going by the round, so that one law in the wrong group does not fault every later deal."""
        return sorted(law.group for law in table.box.laws.values())[self.round * LAWS_IN_A_ROW :][
            :LAWS_IN_A_ROW
        ]


def cards_left(table: Realm) -> list[str]:
    """The edition's deck, less a card of the same strength for each one revealed so far."""
    deck = table.box.conflict_deck(len(table.seats))
    for zone in (CONFLICT_DISCARD, *map(card_at, CONFLICTS)):
        for face in table.faces(zone):
            _draw(deck, face)
    return deck


def _draw(deck: list[str], written: str) -> str | None:
    """Takes the card that is meant out of the deck, if the deck has one of its strength."""
    card = written if written in deck else first_of_strength(deck, Card.read(written).france)
    if card:
        deck.remove(card)
    return card


def in_full(table: Realm, written: str) -> str:
    """A bare strength has the points of the edition's card; or, if there is none, of the nearest one."""
    if ":" in written:
        return written
    every = [f"{strength}:{one}" for strength, copies in table.box.conflicts.cards.items() for one in copies]
    nearest = min(cards_left(table) + every, key=lambda card: abs(Card.read(card).france - int(written)))
    return f"{written}:{nearest.partition(':')[2]}"


def reveal_card(table: Realm, conflict: str, face: str) -> None:
    discard_card(table, conflict)
    if table.pieces(CONFLICT_DECK):
        table.move(FACE_DOWN_CARD, CONFLICT_DECK, card_at(conflict), face_up("conflict", face))
    else:
        table.add(card_at(conflict), face_up("conflict", face))


class DealConflicts(LancasterStep, frozen=True, tag="deal.conflicts"):
    def ask(self, table: Realm) -> Question:
        rule = "L8.1" if table.round else "L1.7"
        return Question((CHANCE,), ("conflicts",), "Reveal two conflict cards, left first.", rule)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "conflicts")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        whole, left = table.box.conflict_deck(len(table.seats)), cards_left(table)
        deck = left if len(left) >= len(UPPER_ROW) else whole  # It runs out only after repairs.
        return [Draw("L1.7", tuple(deck), len(UPPER_ROW), tuple(dict.fromkeys(whole)), key="conflicts")]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if len(action.outcome) != len(UPPER_ROW):
            yield fault("chance.count", rule, "Write two cards, left first.", impossible=True)
            return
        deck = cards_left(table)
        for written in action.outcome:
            if _draw(deck, written) is None and ":" not in written:
                text = f"No card of strength {written} is left in the deck, "
                text += f"so it is read as {in_full(table, written)}. "
                text += f"Write a card as printed, like `{written}:7/4/2`, and it is taken as read."
                yield fault("conflict.not-in-deck", "L1.7", text, key="conflicts")

    def resolve(self, table: Realm, action: Action) -> None:
        for conflict, written in zip(UPPER_ROW, action.outcome, strict=True):
            face = in_full(table, written)
            reveal_card(table, conflict, face)
            france, points = Card.read(face)
            prizes = listed(map(str, points))
            table.tell(f"France musters strength {france} at {conflict}, for {prizes} points.")
        restore_favours(table)

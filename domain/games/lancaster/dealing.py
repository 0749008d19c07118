"""L1.6, L1.7, L8.1 and L8.2: laws and conflict cards come off their piles."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from tablescribe.kit import (
    CHANCE,
    Ask,
    Draw,
    Move,
    Objection,
    Outcome,
    Pile,
    Step,
    Word,
    listed,
    openly,
    title,
)

from .components import CARD, LAWS_IN_A_ROW, UNLISTED_LAW, UPPER_ROW, Card, first_of_strength
from .parliament import discard_law
from .realm import LAW, Realm

Law = Annotated[str, Word("LAW", LAW.supply)]
WrittenCard = Annotated[str, Word("CARD", CARD)]


def lay_out_laws(table: Realm, row: Pile[Realm], laws: Sequence[str]) -> None:
    """Makes a row hold these laws, from the left, taking them from wherever they are."""
    for old in row:
        discard_law(table, row, old)
    everywhere = (table.law_deck, table.law_discard, table.laws, table.proposed)
    for slot, name in enumerate(laws, start=1):
        sources = (table.law_discard,) if name == UNLISTED_LAW else everywhere
        if lying := next(((one, pile) for pile in sources for one in pile if one.face == name), None):
            table.move(*lying, row, row.piece(name).but(slot=slot))
        else:
            table.add(row, row.piece(name).but(slot=slot))


class Laws(Move, rule="L1.6", public=True, chance=True):
    """The laws first in force, from the left."""

    laws: Outcome[Annotated[tuple[Law, ...], Meta(min_length=3, max_length=3)]] = ()


class Proposed(Laws, rule="L1.6"):
    """The proposed laws, from the left."""


class DealLaws(Step[Realm, Laws], tag="deal.laws"):
    """`round` is the one that the laws are proposed for, or 0 for the laws first in force."""

    round: int

    @property
    def rule(self) -> str:
        return "L8.2" if self.round > 1 else "L1.6"

    def ask(self, table: Realm) -> Ask:
        prompt = "Deal three proposed laws." if self.round else "Deal the three laws in force."
        return Ask(CHANCE, prompt, self.rule, moves=[Proposed if self.round else Laws])

    def draws(self, table: Realm, move: Laws) -> list[Draw]:
        laws, first, pile = table.box.laws, self._groups_due(table)[0], table.law_deck.faces
        if len(pile) < LAWS_IN_A_ROW:  # Only after repairs to the position.
            pile += [name for name in table.law_discard.faces if name in laws]
        groups = sorted((laws[name].group for name in pile), key=lambda group: (group < first, group))
        return [
            Draw("L1.6", tuple(name for name in pile if laws[name].group == group), count, tuple(laws))
            for group, count in Counter(groups[:LAWS_IN_A_ROW]).items()
        ]

    def outcome_objections(self, table: Realm, move: Laws, draws: Sequence[Draw]) -> Iterator[Objection]:
        for index, (name, due) in enumerate(zip(move.laws, self._groups_due(table), strict=True)):
            if name == UNLISTED_LAW:
                text = "The referee cannot apply this law. Add it to the edition, or `set` what it gives."
                yield openly.unverified("law.unlisted", "L1.6", text, key="laws")
            elif name in move.laws[:index] or (self.round and name in table.laws.faces):
                yield openly.impossible(
                    "law.on-board", self.rule, f"The only {name} law is on the board already."
                )
            elif name not in table.law_deck.faces:
                yield openly.illegal("law.discarded", self.rule, f"The {name} law has left the game.")
            elif (group := table.box.laws[name].group) != due:
                text = f"The {name} law is in group {group}, but a law of group {due} is due here."
                yield openly.illegal("law.group", "L1.6", text, key=f"laws.{name}.group")

    def resolve(self, table: Realm, move: Laws) -> None:
        lay_out_laws(table, table.proposed if self.round else table.laws, move.laws)
        table.votes.clear()
        names = listed(map(title, move.laws))
        table.tell(f"Parliament will vote on {names}." if self.round else f"The laws in force are {names}.")

    def _groups_due(self, table: Realm) -> list[int]:
        """Going by the round, so that one law in the wrong group does not fault every later deal."""
        first = self.round * LAWS_IN_A_ROW
        return sorted(law.group for law in table.box.laws.values())[first : first + LAWS_IN_A_ROW]


def cards_left(table: Realm) -> list[str]:
    """The edition's deck, less a card of the same strength for each one revealed so far."""
    deck = table.box.conflict_deck(len(table.seats))
    for face in (face for pile in (table.conflict_discard, *table.card_at) for face in pile.faces):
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
    table.discard_card(conflict)
    if table.conflict_deck:
        table.conflict_deck.give(face, to=table.card_at[conflict])
    else:
        table.card_at[conflict].add(face)


class Conflicts(Move, rule="L1.7", public=True, chance=True):
    """The new conflict cards, left first."""

    cards: Outcome[Annotated[tuple[WrittenCard, ...], Meta(min_length=2, max_length=2)]] = ()

    def draws(self, table: Realm) -> list[Draw]:
        whole, left = table.box.conflict_deck(len(table.seats)), cards_left(table)
        deck = left if len(left) >= len(UPPER_ROW) else whole  # It runs out only after repairs.
        return [Draw("L1.7", tuple(deck), len(UPPER_ROW), tuple(dict.fromkeys(whole)), key="conflicts")]

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        deck, players = cards_left(table), len(table.seats)
        for written in self.cards:
            if _draw(deck, written):
                continue
            if ":" not in written:
                text = f"No card of strength {written} is left in the deck, "
                text += f"so it is read as {in_full(table, written)}. "
                text += f"Write a card as printed, like `{written}:7/4/2`, and it is taken as read."
                yield openly.illegal("conflict.not-in-deck", "L1.7", text, key="conflicts")
            elif (strength := Card.read(written).france) in table.box.conflicts.left_out[str(players)]:
                text = f"With {players} players, the conflict card {strength} is left out of the game."
                yield openly.illegal("conflict.left-out", "L1.7", text, key="conflicts.left-out")

    def resolve(self, table: Realm) -> None:
        for conflict, written in zip(UPPER_ROW, self.cards, strict=True):
            reveal_card(table, conflict, face := in_full(table, written))
            france, points = Card.read(face)
            table.tell(
                f"France musters strength {france} at {conflict}, for {listed(map(str, points))} points."
            )
        table.used_favours.give_all(to=table.favours)


class DealConflicts(Step[Realm, Conflicts], tag="deal.conflicts"):
    def ask(self, table: Realm) -> Ask:
        return Ask(CHANCE, "Reveal two conflict cards, left first.", "L8.1" if table.round else "L1.7")

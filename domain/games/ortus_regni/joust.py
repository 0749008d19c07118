"""The Joust (O13). The whole procedure is a reconstruction."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement, product
from typing import Annotated, Self

from msgspec import Meta

from tablescribe import kit
from tablescribe.kit import CHANCE, UNKNOWN, Ask, Draw, Move, Objection, Outcome, Step, listed, openly, title

from . import hidden, spoils
from .components import EARL, FACES, JOUST, RIDERS
from .earldom import hand_over, no_such_fief
from .names import card_id, cards, counted, faces_of, full_id, place_name, short_id
from .realm import ANTE, CONTEST, Realm
from .words import Card, Held, JoustCard, Place

CONFLICT = "joust"


def rank(faces: Sequence[str]) -> tuple[int, bool, int]:
    """O13.4: the larger group, whether it is Princes, and the other group."""
    princes, vassals, wild = (faces.count(face) for face in RIDERS)
    splits = ((princes + extra, vassals + wild - extra) for extra in range(wild + 1))
    return max((max(split), split[0] >= split[1], min(split)) for split in splits)


def gather(table: Realm) -> None:
    """Shuffles the whole Joust deck together."""
    for pile in (table.tilt, *table.joust_cards):
        hidden.shuffle_in(table, pile)
    for seat in table.seats:
        del table.rider[seat]


def _lance(table: Realm, seat: str) -> list[str]:
    """An entrant's own cards: those dealt, then the one added."""
    return table.joust_cards[seat].faces + table.field[seat].faces


def _turn_up(table: Realm, seat: str) -> list[str]:
    table.show(table.joust_cards[seat], kit.EVERYONE)
    table.show(table.field[seat], kit.EVERYONE)
    return _lance(table, seat)


class Joust(Move, rule="O13.1", public=True):
    """Calls a Joust with a Banner."""

    def objections(self, table: Realm) -> Iterator[Objection]:
        rivals_can = (_can_ante(table, rival) for rival in table.rivals(self.seat))
        if not _can_ante(table, self.seat) or not any(rivals_can):
            text = "A Joust needs the caller and a rival each to have a Property or a spare empty Fief."
            yield openly.illegal("joust.no-antes", "O13.1", text)
        yield from hidden.not_in_hand(table, self.seat, "banner")

    def resolve(self, table: Realm) -> None:
        hidden.spend(table, self.seat, "banner")
        entrants = tuple(seat for seat in table.clockwise_from(self.seat) if _can_ante(table, seat))
        if not entrants:
            table.tell(f"{title(self.seat)} calls a Joust, but nobody can enter.")
            return
        gather(table)
        table.entrants = entrants
        table.begin(CONTEST, "Joust")
        table.open_conflict(CONFLICT, "joust", "", *(kit.Side(seat, (seat,)) for seat in entrants))
        table.tell(f"{title(self.seat)} calls a Joust between {listed(map(title, entrants))}.")
        table.then(*map(AskAnte, entrants), *map(DealLance, entrants), *map(OfferRider, entrants))
        table.then(TurnUp(), NameLances(), AwardAntes())


class Ante(Move, rule="O13.2", public=True):
    """Antes a Property, or an empty Fief."""

    place: Place
    card: Held = ""

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> list[Self]:
        fiefs = table.fiefs[seat]
        held = dict.fromkeys((fief, card_id(card, seat)) for fief, card in table.estate(seat))
        empty = ((fief, "") for fief in fiefs if len(fiefs) > 1 and len(table.pieces(fief)) == 1)
        return [cls(seat, short_id(fief, seat), card) for fief, card in (*held, *empty)]

    def objections(self, table: Realm) -> Iterator[Objection]:
        seat, fief = self.seat, full_id(self.place, self.seat)
        yield from table.variant_objections(self)
        if missing := list(no_such_fief(table, seat, self.place, "O13.2")):
            yield from missing
        elif self.card:
            yield from spoils.absent(table.properties(fief), [self.card], seat, fief, "O13.2")
        elif Ante(seat, short_id(fief, seat)) not in Ante.candidates(table, seat):
            text = "A Fief is an ante only if it has no Lord, Garrison or Property"
            yield openly.illegal("ante.fief", "O13.2", f"{text}, and is not the Earl's last.")

    def resolve(self, table: Realm) -> None:
        fief = full_id(self.place, self.seat)
        named = spoils.find(table.properties(fief), [self.card], self.seat)
        table.tag(fief, named[0] if named else table.stronghold(fief), ANTE)
        stake = f"{cards(faces_of(named))} of {place_name(fief)}" if named else place_name(fief)
        table.report(CONFLICT, self.seat, f"{title(self.seat)} antes {stake}.")


def _can_ante(table: Realm, seat: str) -> bool:
    return bool(table.estate(seat) or Ante.candidates(table, seat))


class AskAnte(Step[Realm, Ante], tag="joust.ante"):
    seat: str

    def ask(self, table: Realm) -> Ask | None:
        ask = Ask(self.seat, "Ante a Property or an empty Fief.")
        return ask if _can_ante(table, self.seat) else None


class DealJoust(Move, verb="joust", rule="O13.3", chance=True):
    """Deals an entrant's Joust cards."""

    to: kit.Seat
    drawn: Outcome[tuple[JoustCard | kit.Unknown, ...]] = ()

    def draws(self, table: Realm) -> list[Draw]:
        return hidden.table_draws(table, JOUST, table.box.joust.dealt, "O13.3", "joust.dealt", hidden=True)

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        return hidden.table_draw_objections(table, JOUST, draws, self.drawn)

    def resolve(self, table: Realm) -> None:
        hidden.deal(table, JOUST, self.drawn, table.joust_cards[self.to])
        table.veil((self.to,), replace(self, drawn=hidden.blanks(self.drawn)))
        hidden.tell_privately(table, (self.to,), f"{title(self.to)} is dealt {{}}.", self.drawn, "Joust card")


class DealLance(Step[Realm, DealJoust], tag="joust.deal"):
    seat: str

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"Deal {counted(table.box.joust.dealt, 'Joust card')} to {title(self.seat)}."
        return Ask(CHANCE, prompt) if hidden.can_draw(table, JOUST) else None

    def candidates(self, table: Realm, seat: str) -> list[DealJoust]:
        return [DealJoust(CHANCE, self.seat)]


def _unfit_rider(face: str) -> Iterator[Objection]:
    if face not in (*RIDERS, UNKNOWN):
        text = "Only a Prince, Vassal or Champion may be added to a Joust."
        yield kit.privately.illegal("joust.rider", "O13.3", text)


class Add(Move, rule="O13.3"):
    """Adds a card from hand to the Joust."""

    card: Card | kit.Unknown

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        return (cls(seat, face) for face in hidden.choices(table.hand[seat], (UNKNOWN, *RIDERS)))

    def objections(self, table: Realm) -> Iterator[Objection]:
        yield from _unfit_rider(self.card)
        yield from hidden.not_in_hand(table, self.seat, self.card)

    def resolve(self, table: Realm) -> None:
        seat, hand = self.seat, table.hand[self.seat]
        table.move(hidden.pick_out(table, hand, self.card), hand, table.field[seat])
        hidden.tell_privately(table, (seat,), f"{title(seat)} adds {{}} from hand, face down.", [self.card])


class OfferRider(Step[Realm, Add], tag="joust.add"):
    seat: str

    def ask(self, table: Realm) -> Ask:
        prompt = "Add a Prince, Vassal or Champion from hand, face down, or add nothing."
        return Ask(self.seat, prompt, optional=True)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{title(seat)} adds nothing.")


class Tilt(Move, rule="O13.3", chance=True, public=True):
    """Turns up the Tilting cards. Entrants' cards may follow, after their seats, in place of `show`."""

    tilting: Outcome[tuple[JoustCard, ...]] = ()
    lances: Outcome[Annotated[tuple[kit.Seat | JoustCard | Card, ...], Meta(min_length=0)]] = ()

    def lots(self, table: Realm) -> tuple[list[str], list["Show"]]:
        """The words before any seat, then what each entrant shows."""
        lots = {"": (lot := list(self.tilting))}
        for word in self.lances:
            if word in table.seats:
                lot = lots.setdefault(word, [])
            else:
                lot.append(word)
        return lots.pop(""), [Show(seat, tuple(faces)) for seat, faces in lots.items()]

    def draws(self, table: Realm) -> list[Draw]:
        return hidden.table_draws(table, JOUST, table.box.joust.tilting, "O13.3", "joust.tilting")

    def outcome_objections(self, table: Realm, draws: Sequence[Draw]) -> Iterator[Objection]:
        tilting, shows = self.lots(table)
        if not set(tilting) <= set(FACES[JOUST]):
            yield openly.impossible("joust.tilt", "O13.3", "A Tilting card is prince, vassal or no-luck.")
        yield from hidden.table_draw_objections(table, JOUST, draws, tilting)
        for show in shows:
            yield from show.objections(table)

    def resolve(self, table: Realm) -> None:
        hidden.deal(table, JOUST, self.tilting, table.tilt)
        table.report(CONFLICT, table.tilt.name, f"The Tilting cards are {listed(map(title, self.tilting))}.")
        for show in self.lots(table)[1]:
            show.name_cards(table)
        # Those who did not see the deal read the entrants' cards on this line.
        lances = [(seat, *faces) for seat in table.entrants if (faces := _turn_up(table, seat))]
        table.veil(kit.NOBODY, replace(self, lances=sum((one for one in lances if UNKNOWN not in one), ())))


class TurnUp(Step[Realm, Tilt], tag="joust.tilt"):
    def ask(self, table: Realm) -> Ask | None:
        prompt = f"Turn up {counted(table.box.joust.tilting, 'Tilting card')}."
        return Ask(CHANCE, prompt) if hidden.can_draw(table, JOUST) else None


class Show(Move, rule="O13.3", public=True):
    """Names Joust cards that were written `?`."""

    dealt: tuple[JoustCard, ...]
    added: Card = ""

    @property
    def faces(self) -> tuple[str, ...]:
        """Only the table can say whether a last `prince` was dealt or added."""
        return (*self.dealt, self.added) if self.added else self.dealt

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        riders = [[card.face] if card.is_known else RIDERS for card in table.field[seat]]
        for dealt in combinations_with_replacement(FACES[JOUST], len(table.joust_cards[seat])):
            yield from (cls(seat, dealt, *added) for added in product(*riders))

    def objections(self, table: Realm) -> Iterator[Objection]:
        who, faces = title(self.seat), self.faces
        dealt, added = table.joust_cards[self.seat], table.field[self.seat]
        if len(faces) != len(dealt) + len(added) or not set(faces[: len(dealt)]) <= set(FACES[JOUST]):
            addition = ", then the card added" if added else ""
            text = f"{who} shows {counted(len(dealt), 'Joust card')}{addition}."
            yield openly.impossible("joust.show", "O13.3", text)
            return
        yield from hidden.lacking(table, dealt, faces[: len(dealt)], f"{who}'s deal", "O13.3")
        if added and faces[-1] not in FACES[EARL]:
            yield openly.impossible("joust.show", "O13.3", "The last card shown is the one added from hand.")
        elif added:
            yield from _unfit_rider(faces[-1]) if UNKNOWN in added.faces else ()
            yield from hidden.lacking(table, added, faces[-1:], f"{who}'s addition", "O13.3")

    def name_cards(self, table: Realm) -> None:
        dealt, added = table.joust_cards[self.seat], table.field[self.seat]
        for pile, faces in ((dealt, self.faces[: len(dealt)]), (added, self.faces[len(dealt) :])):
            for face, card in zip(faces, hidden.meant(pile, faces) or (), strict=True):
                table.change(pile, card, card.but(face=face))

    def resolve(self, table: Realm) -> None:
        self.name_cards(table)
        table.tell(f"{title(self.seat)} shows {cards(self.faces)}.")
        table.then(NameLances())


class NameLances(Step[Realm, Show], tag="joust.show"):
    def ask(self, table: Realm) -> Ask | None:
        unnamed = [seat for seat in table.entrants if UNKNOWN in _lance(table, seat)]
        return Ask(unnamed, "Show the dealt cards, then any added one.") if unnamed else None


class AwardAntes(Step[Realm], tag="joust.award"):
    def run(self, table: Realm) -> None:
        ranks = {seat: self._ride(table, seat) for seat in table.entrants}
        best = [seat for seat in ranks if ranks[seat] == max(ranks.values())]
        winner, names = best[0] if len(best) == 1 else None, listed(map(title, best))
        table.tell(text := f"{names} wins the Joust." if winner else f"{names} tie, so every ante goes back.")
        if winner:
            collect(table, winner)
        table.clear_tags(ANTE)
        sides = (kit.Side(seat, (seat,), ranks[seat][0], int(winner not in (None, seat))) for seat in ranks)
        table.settle_conflict(CONFLICT, "won" if winner else "tied", best if winner else (), text, *sides)
        table.this_joust.clear()
        table.then(EndJoust())

    def _ride(self, table: Realm, seat: str) -> tuple[int, bool, int]:
        own = _turn_up(table, seat)
        larger, is_princes, other = score = rank(own + table.tilt.faces)
        first, second = ("prince", "vassal") if is_princes else ("vassal", "prince")
        hand = " and ".join(cards(group) for group in ([first] * larger, [second] * other) if group)
        text = f"{title(seat)} rides with {cards(own)}, making {hand or 'nothing'}."
        table.report(CONFLICT, seat, text, larger)
        table.rider[seat] = "".join(table.field[seat].faces)
        table.discard_all(table.field[seat])
        return score


def collect(table: Realm, winner: str) -> None:
    for loser in table.rivals(winner):
        for fief, card in table.tagged(ANTE):
            if fief in table.fiefs[loser] and card == table.stronghold(fief):
                table.tell(f"{title(winner)} takes {place_name(fief)} from {title(loser)}.")
                hand_over(table, fief, loser, winner, "joust")
            elif fief in table.fiefs[loser]:
                spoils.seize(table, winner, fief, card)
    table.then(spoils.AttachSpoils(winner, "O13.6"))


class EndJoust(Step[Realm], tag="joust.end"):
    def run(self, table: Realm) -> None:
        table.begin(CONTEST)

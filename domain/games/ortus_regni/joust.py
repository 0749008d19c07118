"""The Joust (O13). The whole procedure is a reconstruction."""

from collections.abc import Iterator, Sequence
from itertools import combinations_with_replacement, product

from tablescribe.kit import (
    CHANCE,
    EVERYONE,
    NOBODY,
    UNKNOWN,
    Action,
    Beat,
    Draw,
    Objection,
    Piece,
    Question,
    Side,
    listed,
    title,
)

from . import hidden, spoils
from .components import EARL, FACES, JOUST
from .earldom import hand_over, no_such_fief
from .names import card_id, cards, counted, faces_of, full_id, place_name, short_id
from .realm import ANTE, CONTEST, TILT, Realm, RealmStep, broken, impossible

CONFLICT = "joust"
RIDERS = ("prince", "vassal", "champion")


def rank(faces: Sequence[str]) -> tuple[int, bool, int]:
    """O13.4: the larger group, whether it is Princes, and the other group."""
    princes, vassals, wild = (faces.count(face) for face in RIDERS)
    splits = ((princes + extra, vassals + wild - extra) for extra in range(wild + 1))
    return max((max(split), split[0] >= split[1], min(split)) for split in splits)


def gather(table: Realm) -> None:
    """Shuffles the whole Joust deck together."""
    for zone in (TILT, *(f"{seat}-joust" for seat in table.seats)):
        hidden.shuffle_in(table, zone)
    for seat in table.seats:
        table.show(f"{seat}-rider", "")


def _antes(table: Realm, seat: str) -> list[tuple[str, ...]]:
    fiefs = table.fiefs(seat)
    empty = [(short_id(fief, seat),) for fief in fiefs if len(fiefs) > 1 and len(table.pieces(fief)) == 1]
    held = ((short_id(fief, seat), card_id(card, seat)) for fief, card in table.estate(seat))
    return [*dict.fromkeys(held), *empty]


def _lance(table: Realm, seat: str) -> list[Piece]:
    """An entrant's own cards: those dealt, then the one added."""
    return [*table.pile(seat, "joust"), *table.pile(seat, "field")]


def _report(table: Realm, seat: str, text: str, amount: int = 0) -> None:
    table.tell(text)
    table.advance_conflict(CONFLICT, Beat(seat, text, amount=amount))


class CallJoust(RealmStep, frozen=True):
    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(seat, "joust")

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if not _antes(table, action.seat) or not any(
            _antes(table, rival) for rival in table.rivals(action.seat)
        ):
            text = "A Joust needs the caller and a rival each to have a Property or a spare empty Fief."
            yield broken("joust.no-antes", "O13.1", text)
        yield from hidden.not_in_hand(table, action.seat, "banner")

    def resolve(self, table: Realm, action: Action) -> None:
        hidden.spend(table, action.seat, "banner")
        entrants = tuple(seat for seat in table.clockwise_from(action.seat) if _antes(table, seat))
        if not entrants:
            table.tell(f"{title(action.seat)} calls a Joust, but nobody can enter.")
            return
        gather(table)
        table.show("joust", entrants)
        table.begin(CONTEST, "Joust")
        table.open_conflict(CONFLICT, "joust", "", *(Side(seat, (seat,)) for seat in entrants))
        table.tell(f"{title(action.seat)} calls a Joust between {listed(map(title, entrants))}.")
        table.then(*map(Ante, entrants), *map(DealJoust, entrants), *map(AddRider, entrants))
        table.then(Tilt(), Show(), AwardAntes())


class Ante(RealmStep, frozen=True, tag="joust.ante"):
    seat: str

    def ask(self, table: Realm) -> Question | None:
        question = Question((self.seat,), ("ante",), "Ante a Property or an empty Fief.", "O13.2")
        return question if _antes(table, self.seat) else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (Action(seat, "ante", words) for words in _antes(table, seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        seat, (place, *words) = self.seat, action.args
        fief = full_id(place, seat)
        yield from table.variant.objections(table, action)
        if missing := list(no_such_fief(table, seat, place, "O13.2")):
            yield from missing
        elif words:
            yield from spoils.absent(table.properties(fief), words, seat, fief, "O13.2")
        elif (short_id(fief, seat),) not in _antes(table, seat):
            text = (
                "A Fief is an ante only if it has no Lord, Garrison or Property, and is not the Earl's last."
            )
            yield broken("ante.fief", "O13.2", text)

    def resolve(self, table: Realm, action: Action) -> None:
        fief = full_id(action.args[0], self.seat)
        named = spoils.find(table.properties(fief), action.args[1:], self.seat)
        table.tag(fief, named[0] if named else table.stronghold(fief), ANTE)
        stake = f"{cards(faces_of(named))} of {place_name(fief)}" if named else place_name(fief)
        _report(table, self.seat, f"{title(self.seat)} antes {stake}.")


class DealJoust(RealmStep, frozen=True, tag="joust.deal"):
    seat: str

    def ask(self, table: Realm) -> Question | None:
        prompt = f"Deal {counted(table.box.joust.dealt, 'Joust card')} to {title(self.seat)}."
        return Question((CHANCE,), ("joust",), prompt, "O13.3") if hidden.can_draw(table, JOUST) else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "joust", (self.seat,))

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return hidden.table_draws(table, JOUST, table.box.joust.dealt, "O13.3", "joust.dealt", hidden=True)

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        return hidden.table_draw_objections(table, JOUST, self.draws(table, action), action.outcome)

    def resolve(self, table: Realm, action: Action) -> None:
        seat = self.seat
        hidden.deal(table, JOUST, action.outcome, f"{seat}-joust", (seat,))
        hidden.veil_outcome(table, action, seat)
        hidden.tell_privately(table, (seat,), f"{title(seat)} is dealt {{}}.", action.outcome, "Joust card")


def _unfit_rider(face: str) -> Iterator[Objection]:
    if face not in (*RIDERS, UNKNOWN):
        yield Objection("joust.rider", "O13.3", "Only a Prince, Vassal or Champion may be added to a Joust.")


class AddRider(RealmStep, frozen=True, tag="joust.add"):
    seat: str

    def ask(self, table: Realm) -> Question:
        prompt = "Add a Prince, Vassal or Champion from hand, face down, or add nothing."
        return Question((self.seat,), ("add",), prompt, "O13.3", optional=True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (
            Action(seat, "add", (face,))
            for face in hidden.choices(table.pile(seat, "hand"), (UNKNOWN, *RIDERS))
        )

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        yield from _unfit_rider(action.args[0])
        yield from hidden.not_in_hand(table, self.seat, *action.args)

    def resolve(self, table: Realm, action: Action) -> None:
        seat = self.seat
        table.move(hidden.pick_out(table, f"{seat}-hand", action.args[0]), f"{seat}-hand", f"{seat}-field")
        hidden.tell_privately(
            table, (seat,), f"{title(seat)} adds {{}} from hand, face down.", action.args, "card"
        )

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{title(seat)} adds nothing.")


def _split_tilt(table: Realm, words: Sequence[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The Tilting cards, then any entrants' cards, each lot after its seat."""
    lots: dict[str, list[str]] = {"": []}
    lot = lots[""]
    for word in words:
        if word in table.seats:
            lot = lots.setdefault(word, [])
        else:
            lot.append(word)
    return lots.pop(""), lots


class Tilt(RealmStep, frozen=True, tag="joust.tilt"):
    """Turns everything up. Those who did not see the deal read the entrants' cards on this line."""

    def ask(self, table: Realm) -> Question | None:
        prompt = f"Turn up {counted(table.box.joust.tilting, 'Tilting card')}."
        return Question((CHANCE,), ("tilt",), prompt, "O13.3") if hidden.can_draw(table, JOUST) else None

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "tilt")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return hidden.table_draws(table, JOUST, table.box.joust.tilting, "O13.3", "joust.tilting")

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        tilting, lots = _split_tilt(table, action.outcome)
        if not set(tilting) <= set(FACES[JOUST]):
            yield impossible("joust.tilt", "O13.3", "A Tilting card is prince, vassal or no-luck.")
        yield from hidden.table_draw_objections(table, JOUST, self.draws(table, action), tilting)
        for seat, faces in lots.items():
            yield from _show_objections(table, seat, faces)

    def resolve(self, table: Realm, action: Action) -> None:
        tilting, lots = _split_tilt(table, action.outcome)
        hidden.deal(table, JOUST, tilting, TILT, EVERYONE)
        _report(table, TILT, f"The Tilting cards are {listed(map(title, tilting))}.")
        for seat, faces in lots.items():
            _name_lance(table, seat, faces)
        shown = list(tilting)
        for seat in table.words("joust"):
            _turn_up(table, seat)
            if (faces := faces_of(_lance(table, seat))) and UNKNOWN not in faces:
                shown += [seat, *faces]
        table.veil(action, NOBODY, (), shown)


def _turn_up(table: Realm, seat: str) -> None:
    for zone in (f"{seat}-joust", f"{seat}-field"):
        for card in table.pieces(zone):
            table.change(zone, card, card.but(seen_by=EVERYONE))


def _show_objections(table: Realm, seat: str, faces: Sequence[str]) -> Iterator[Objection]:
    dealt, added = table.pile(seat, "joust"), table.pile(seat, "field")
    if len(faces) != len(dealt) + len(added) or not set(faces[: len(dealt)]) <= set(FACES[JOUST]):
        addition = ", then the card added" if added else ""
        text = f"{title(seat)} shows {counted(len(dealt), 'Joust card')}{addition}."
        yield impossible("joust.show", "O13.3", text)
        return
    yield from hidden.lacking(table, dealt, faces[: len(dealt)], f"{title(seat)}'s deal", "O13.3")
    if added and faces[-1] not in FACES[EARL]:
        yield impossible("joust.show", "O13.3", "The last card shown is the one added from hand.")
    elif added:
        yield from _unfit_rider(faces[-1]) if not added[0].is_known else ()
        yield from hidden.lacking(table, added, faces[-1:], f"{title(seat)}'s addition", "O13.3")


def _name_lance(table: Realm, seat: str, faces: Sequence[str]) -> None:
    dealt = len(table.pile(seat, "joust"))
    for zone, shown in ((f"{seat}-joust", faces[:dealt]), (f"{seat}-field", faces[dealt:])):
        for face, card in zip(shown, hidden.meant(table.pieces(zone), shown), strict=True):
            assert card is not None
            table.change(zone, card, card.but(face=face))


class Show(RealmStep, frozen=True, tag="joust.show"):
    def ask(self, table: Realm) -> Question | None:
        unnamed = tuple(seat for seat in table.words("joust") if UNKNOWN in faces_of(_lance(table, seat)))
        return (
            Question(unnamed, ("show",), "Show the dealt cards, then any added one.", "O13.3")
            if unnamed
            else None
        )

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for dealt in combinations_with_replacement(FACES[JOUST], len(table.pile(seat, "joust"))):
            for added in product(
                *([card.face] if card.is_known else RIDERS for card in table.pile(seat, "field"))
            ):
                yield Action(seat, "show", (*dealt, *added))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        return _show_objections(table, action.seat, action.args)

    def resolve(self, table: Realm, action: Action) -> None:
        _name_lance(table, action.seat, action.args)
        table.tell(f"{title(action.seat)} shows {cards(action.args)}.")
        table.then(self)


class AwardAntes(RealmStep, frozen=True, tag="joust.award"):
    def run(self, table: Realm) -> None:
        ranks = {seat: self._ride(table, seat) for seat in table.words("joust")}
        best = [seat for seat in ranks if ranks[seat] == max(ranks.values())]
        winner = best[0] if len(best) == 1 else None
        text = (
            f"{title(winner)} wins the Joust."
            if winner
            else f"{listed(map(title, best))} tie, so every ante goes back."
        )
        table.tell(text)
        if winner:
            self._collect(table, winner)
            table.then(spoils.AttachSpoils(winner, "O13.6"))
        table.clear_tags(ANTE)
        sides = (Side(seat, (seat,), ranks[seat][0], int(winner not in (None, seat))) for seat in ranks)
        table.settle_conflict(CONFLICT, "won" if winner else "tied", best if winner else (), text, *sides)
        table.drop_values("joust")
        table.then(EndJoust())

    def _ride(self, table: Realm, seat: str) -> tuple[int, bool, int]:
        _turn_up(table, seat)
        own = faces_of(_lance(table, seat))
        larger, is_princes, other = score = rank([*own, *faces_of(table.pieces(TILT))])
        groups = ("prince", "vassal") if is_princes else ("vassal", "prince")
        hand = " and ".join(
            cards([face] * count) for face, count in zip(groups, (larger, other), strict=True) if count
        )
        _report(table, seat, f"{title(seat)} rides with {cards(own)}, making {hand or 'nothing'}.", larger)
        table.show(f"{seat}-rider", "".join(faces_of(table.pile(seat, "field"))))
        table.discard_all(f"{seat}-field")
        return score

    def _collect(self, table: Realm, winner: str) -> None:
        for loser in table.rivals(winner):
            for fief, card in table.tagged(ANTE):
                if fief in table.fiefs(loser) and card == table.stronghold(fief):
                    table.tell(f"{title(winner)} takes {place_name(fief)} from {title(loser)}.")
                    hand_over(table, fief, loser, winner, "joust")
                elif fief in table.fiefs(loser):
                    spoils.seize(table, winner, fief, card)


class EndJoust(RealmStep, frozen=True, tag="joust.end"):
    def run(self, table: Realm) -> None:
        table.begin(CONTEST)

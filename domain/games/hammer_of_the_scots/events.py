"""The five event cards (H4). Pillage has its own module."""

from collections import Counter
from collections.abc import Iterator

from tablescribe.kit import Action, Beat, Draw, Form, Objection, Pick, Piece, Question, listed

from . import kings, pillage
from .battle import Battles
from .components import ENEMY, ENGLAND, NORSE, SCOTLAND
from .hidden import Found, change_strength, claim, find, is_full, mention, somebody_in, word_for
from .nobles import DEFECTION, defect, open_defection
from .realm import HammerStep, Realm, counted, fault, impossible, named
from .reveals import Locate


class Event(HammerStep, frozen=True):
    """A side may use its event, or decline; Scotland may crown a king instead (H12.2)."""

    side: str

    def question(self, table: Realm, card: str, rule: str, offer: str) -> Question:
        is_scottish = self.side == SCOTLAND
        instead = ", or crown a king" if is_scottish and kings.is_throne_empty(table) else ""
        verbs = (card, "crown") if is_scottish else (card,)
        return Question((self.side,), verbs, f"{named(self.side)} may {offer}{instead}.", rule, optional=True)

    def uses(self, table: Realm) -> Iterator[Action | Form]:
        raise NotImplementedError

    def misuses(self, table: Realm, action: Action) -> Iterator[Objection]:
        return iter(())

    def use(self, table: Realm, action: Action) -> None:
        raise NotImplementedError

    def candidates(self, table: Realm, seat: str) -> Iterator[Action | Form]:
        yield from self.uses(table)
        if seat == SCOTLAND:
            yield from (Action(seat, "crown", (claimant,)) for claimant in kings.CLAIMANTS)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.verb == "crown":
            return kings.crown_objections(table, action.args[0])
        return self.misuses(table, action)

    def resolve(self, table: Realm, action: Action) -> None:
        if action.verb == "crown":
            kings.crown(table, action.args[0])
        else:
            self.use(table, action)
        table.then(Battles())  # H4.6

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} leaves its event unused.")

    def weight(self, table: Realm, action: Action) -> float:
        return {"crown": 10.0, "done": 0.1}.get(action.verb, 1.0)


class Herald(Event, frozen=True, tag="event.herald"):
    def ask(self, table: Realm) -> Question:
        return self.question(table, "herald", "H4.1", "send its Herald to an enemy noble")

    def uses(self, table: Realm) -> Iterator[Action]:
        return (Action(self.side, "herald", (face,)) for face in table.nobles(ENEMY[self.side]))

    def misuses(self, table: Realm, action: Action) -> Iterator[Objection]:
        open_to_it = [face for face in table.nobles(ENEMY[self.side]) if face in table.box.turncoats]
        if action.args[0] not in open_to_it:
            text = (
                f"The Herald goes to an enemy noble other than Moray, so not to {table.name(action.args[0])}."
            )
            text += f" Name {listed(map(named, open_to_it), 'or')}." if open_to_it else ""
            yield impossible("herald.target", "H4.1", text, public=True)

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [Draw.dice("H4.1", 1)] if action.verb == "herald" else []

    def use(self, table: Realm, action: Action) -> None:
        noble, die = action.args[0], int(action.outcome[0])
        table.tell(f"{named(self.side)} sends its Herald to {named(noble)}, and rolls {die}.")
        if die <= table.box.numbers.herald:
            table.then(Locate(ENEMY[self.side], (noble,)))
        table.then(Reply(self.side, noble, die))


class Reply(HammerStep, frozen=True, tag="event.herald.reply"):
    suitor: str
    noble: str
    die: int

    def run(self, table: Realm) -> None:
        needed, loyalty = table.box.numbers.herald, ENEMY[self.suitor]
        is_won = self.die <= needed and table.side_of(self.noble) == loyalty
        found = table.locate(self.noble) if is_won else None
        # A noble who stays loyal does not give away where he is.
        open_defection(table, found[0] if found else "", self.suitor)
        text = f"The Herald rolls {self.die} for {named(self.noble)}."
        table.advance_conflict(
            DEFECTION, Beat(self.suitor, text, 1, int(bool(found)), (self.die,), needed / 6)
        )
        if found:
            defect(table, *found, "herald", "won by the Herald")
        else:
            text = f"{named(self.noble)} stays loyal to {named(loyalty)}."
            table.tell(text)
            table.settle_conflict(DEFECTION, "loyal", (loyalty,), text)


class Pillage(Event, frozen=True, tag="event.pillage"):
    def ask(self, table: Realm) -> Question:
        return self.question(table, "pillage", "H4.2", "pillage a neighbouring enemy group")

    def uses(self, table: Realm) -> Iterator[Action]:
        for area, neighbours in table.box.neighbours.items():
            if table.holds(self.side, area):
                yield from (Action(self.side, "pillage", (area, target)) for target in neighbours)

    def misuses(self, table: Realm, action: Action) -> Iterator[Objection]:
        origin, target = action.args
        for side, area in ((self.side, origin), (ENEMY[self.side], target)):
            if not table.holds(side, area):
                text = f"{named(side)} has no group in {named(area)}. Name your own area, then the enemy's."
                yield impossible("pillage.no-group", "H4.2", text, public=True)
        if target not in table.box.neighbours[origin]:
            text = f"{named(origin)} does not border {named(target)}. Pillage a neighbouring group."
            yield fault("pillage.too-far", "H4.2", text, public=True)

    def use(self, table: Realm, action: Action) -> None:
        pillage.begin(table, self.side, *action.args)


class SeaMove(Event, frozen=True, tag="event.sea-move"):
    def ask(self, table: Realm) -> Question:
        return self.question(table, "sea-move", "H4.3", "ship blocks to a friendly coast")

    def uses(self, table: Realm) -> Iterator[Form]:
        ports = self._ports(table)
        for origin in ports:
            blocks = table.blocks(origin, self.side)
            words = tuple(word_for(origin, block) for block in blocks if block.face != NORSE)
            pick = Pick(f"Blocks from {named(origin)}", words, 1, min(len(words), table.box.numbers.sea_move))
            for port in ports:
                if words and port != origin and not self._is_shut_by_truce(table, port):
                    yield Form(Action(self.side, "sea-move", (port,)), (pick,))

    def _ports(self, table: Realm) -> list[str]:
        return [
            name
            for name, area in table.box.areas.items()
            if area.coastal and table.is_friendly(name, self.side)
        ]

    def _is_shut_by_truce(self, table: Realm, port: str) -> bool:
        return self.side == SCOTLAND and port == ENGLAND and bool(table.word("turn.truce"))

    def _board(self, table: Realm, action: Action) -> Iterator[Found | Objection]:
        """Ships the blocks one by one, as far as they can be found."""
        port, origin = action.args[0], ""

        def is_at_the_quay(area: str, _: Piece) -> bool:
            return area == origin if origin else area != port

        for word in action.args[1:]:
            found = find(table, self.side, word, "H4.3", prefer=is_at_the_quay)
            yield found
            if isinstance(found, Found):
                origin, block = claim(table, found)
                table.move(block, origin, port)

    def misuses(self, table: Realm, action: Action) -> Iterator[Objection]:
        port, most = action.args[0], table.box.numbers.sea_move
        cargo = list(self._board(table.trial(), action))
        yield from (one for one in cargo if isinstance(one, Objection))
        origins = {one.area for one in cargo if isinstance(one, Found)}
        if port not in (ports := self._ports(table)):
            text = f"{named(port)} is not a friendly coastal area, and an empty one will not do."
            text += f" Friendly coasts: {listed(map(named, ports))}." if ports else ""
            yield fault("sea-move.destination", "H4.3", text, public=True)
        if len(origins) > 1 or port in origins or not all(table.box.areas[area].coastal for area in origins):
            text = "The blocks must sail together from one coastal area to another."
            yield fault("sea-move.origin", "H4.3", text, public=True)
        if len(cargo) > most:
            text = f"A Sea Move ships {counted(most, 'block')} at most, not {len(cargo)}."
            yield fault("sea-move.too-many", "H4.3", text, public=True, key="numbers.sea_move")
        if any(mention(word).face == NORSE for word in action.args[1:]):
            yield fault("sea-move.norse", "H4.3", "The Norse may not use a Sea Move. Ship other blocks.")
        if self._is_shut_by_truce(table, port):
            text = "No Scottish block may enter England during the Truce, even by sea."
            yield Objection("truce.england", "H4.4", text, public=True, default=True)

    def use(self, table: Realm, action: Action) -> None:
        port = action.args[0]
        cargo = [one for one in self._board(table, action) if isinstance(one, Found)]
        origins = sorted(one.area for one in cargo)
        route = f"from {listed(map(named, dict.fromkeys(origins)))} to {named(port)}"
        table.confide(
            (self.side,),
            f"{named(self.side)} ships {listed(table.name(one.block.face) for one in cargo)} {route}.",
            f"{named(self.side)} ships {counted(len(cargo), 'block')} {route}.",
        )
        table.veil(action, (self.side,), (port, *map(somebody_in, origins)))


class Truce(Event, frozen=True, tag="event.truce"):
    def ask(self, table: Realm) -> Question:
        return self.question(table, "truce", "H4.4", "call a Truce")

    def uses(self, table: Realm) -> Iterator[Action]:
        yield Action(self.side, "truce")

    def use(self, table: Realm, action: Action) -> None:
        table.keep("turn.truce", self.side)
        table.tell(f"{named(self.side)} calls a Truce: {named(ENEMY[self.side])} may not attack this turn.")


class Victuals(Event, frozen=True, tag="event.victuals"):
    def ask(self, table: Realm) -> Question:
        return self.question(table, "victuals", "H4.5", "add steps to one group")

    def uses(self, table: Realm) -> Iterator[Form]:
        most = table.box.numbers.victuals
        for area in table.box.areas:
            words = tuple(
                block.face
                for block in table.blocks(area, self.side)
                for gained in range(most)
                if not is_full(table, block, gained)
            )
            if words:
                pick = Pick("A block for each step", words, 1, min(most, len(words)))
                yield Form(Action(self.side, "victuals", (area,)), (pick,))

    def _feed(self, table: Realm, action: Action) -> list[Objection]:
        """Adds the steps one by one, and gives what is wrong with any."""
        objections = []
        for word in action.args[1:]:
            found = find(table, self.side, word, "H4.5", action.args[0])
            if isinstance(found, Objection):
                objections.append(found)
                continue
            if is_full(table, found.block):
                text = f"This would take {table.name(found.block.face)} above full strength."
                objections.append(fault("block.full", "H4.5", text))
            change_strength(table, found, 1)
        return objections

    def misuses(self, table: Realm, action: Action) -> Iterator[Objection]:
        yield from dict.fromkeys(self._feed(table.trial(), action))
        if (steps := len(action.args) - 1) > (most := table.box.numbers.victuals):
            text = f"Victuals adds {counted(most, 'step')} at most, not {steps}."
            yield fault("victuals.too-many", "H4.5", text, public=True, key="numbers.victuals")

    def use(self, table: Realm, action: Action) -> None:
        area, *words = action.args
        self._feed(table, action)
        text = f"Victuals add {counted(len(words), 'step')} to {named(self.side)}'s group in {named(area)}"
        steps = Counter(table.name(mention(word).face) for word in words)
        names = listed(f"{count} for {name}" for name, count in steps.items())
        table.confide((self.side,), f"{text}: {names}.", f"{text}.")
        table.veil(action, (self.side,), (area, *"?" * len(words)))


EVENT_STEPS: dict[str, type[Event]] = {
    "herald": Herald,
    "pillage": Pillage,
    "sea-move": SeaMove,
    "truce": Truce,
    "victuals": Victuals,
}

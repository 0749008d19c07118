"""The five event cards (H4). Pillage has its own module."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, ClassVar

from tablescribe import kit
from tablescribe.kit import UNKNOWN, Form, Move, Objection, Pick, Piece, Step, listed, openly, privately

from .battle import Battles
from .components import ENEMY, ENGLAND, NORSE, SCOTLAND
from .hidden import (
    Found,
    change_strength,
    claim,
    find,
    is_full,
    mention,
    noting,
    overfed,
    somebody_in,
    word_for,
)
from .kings import Crown, is_throne_empty
from .nobles import DEFECTION, defect, open_defection
from .pieces import Area, Block, Name
from .pillage import Pillage
from .realm import Realm, counted, named
from .reveals import Locate


class Herald(Move, rule="H4.1", public=True):
    """Tries to win over an enemy noble."""

    noble: Name
    die: kit.Outcome[kit.Die] = 0

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator["Herald"]:
        return (Herald(seat, face) for face in table.nobles[ENEMY[seat]])

    def objections(self, table: Realm) -> Iterator[Objection]:
        open_to_it = [face for face in table.nobles[ENEMY[self.seat]] if face in table.box.turncoats]
        if self.noble not in open_to_it:
            text = f"The Herald goes to an enemy noble other than Moray, so not to {table.name(self.noble)}."
            text += f" Name {listed(map(named, open_to_it), 'or')}." if open_to_it else ""
            yield openly.impossible("herald.target", "H4.1", text)

    def resolve(self, table: Realm) -> None:
        table.tell(f"{named(self.seat)} sends its Herald to {named(self.noble)}, and rolls {self.die}.")
        if self.die <= table.box.numbers.herald:
            table.then(Locate(ENEMY[self.seat], (self.noble,)))
        table.then(Reply(self.seat, self.noble, self.die))


class Reply(Step[Realm], tag="event.herald.reply"):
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
        roll = kit.Beat(self.suitor, text, 1, int(bool(found)), (self.die,), needed / 6)
        table.advance_conflict(DEFECTION, roll)
        if found:
            defect(table, *found, "herald", "won by the Herald")
        else:
            text = f"{named(self.noble)} stays loyal to {named(loyalty)}."
            table.tell(text)
            table.settle_conflict(DEFECTION, "loyal", (loyalty,), text)


class SeaMove(Move, rule="H4.3", reads="Sail"):
    """Ships blocks to a friendly coastal area."""

    port: Annotated[Area, "to {}"]
    blocks: Annotated[tuple[Block, ...], "with {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Form["SeaMove"]]:
        ports = _ports(table, seat)
        for origin in ports:
            words = tuple(word_for(origin, one) for one in table.blocks(origin, seat) if one.face != NORSE)
            pick = Pick(f"Blocks from {named(origin)}", words, 1, min(len(words), table.box.numbers.sea_move))
            for voyage in (SeaMove(seat, port, ()) for port in ports if words and port != origin):
                if not voyage._breaks_truce(table):
                    yield voyage.picking(pick)

    def objections(self, table: Realm) -> Iterator[Objection]:
        cargo, missing = self._ship(table.trial())
        yield from missing
        port, origins = self.port, {one.area for one in cargo}
        if port not in (ports := _ports(table, self.seat)):
            text = f"{named(port)} is not a friendly coastal area, and an empty one will not do."
            text += f" Friendly coasts: {listed(map(named, ports))}." if ports else ""
            yield openly.illegal("sea-move.destination", "H4.3", text)
        if len(origins) > 1 or port in origins or not all(table.box.areas[area].coastal for area in origins):
            text = "The blocks must sail together from one coastal area to another."
            yield openly.illegal("sea-move.origin", "H4.3", text)
        if len(self.blocks) > (most := table.box.numbers.sea_move):
            text = f"A Sea Move ships {counted(most, 'block')} at most, not {len(self.blocks)}."
            yield openly.illegal("sea-move.too-many", "H4.3", text, key="numbers.sea_move")
        if any(mention(word).face == NORSE for word in self.blocks):
            text = "The Norse may not use a Sea Move. Ship other blocks."
            yield privately.illegal("sea-move.norse", "H4.3", text)
        if self._breaks_truce(table):
            text = "No Scottish block may enter England during the Truce, even by sea."
            yield openly.illegal("truce.england", "H4.4", text, default=True)

    def resolve(self, table: Realm) -> None:
        cargo, _ = self._ship(table)
        origins = sorted(one.area for one in cargo)
        route = f"from {listed(map(named, dict.fromkeys(origins)))} to {named(self.port)}"
        table.confide(
            (self.seat,),
            f"{named(self.seat)} ships {listed(table.name(one.block.face) for one in cargo)} {route}.",
            f"{named(self.seat)} ships {counted(len(cargo), 'block')} {route}.",
        )
        table.veil((self.seat,), SeaMove(self.seat, self.port, tuple(map(somebody_in, origins))))

    def _breaks_truce(self, table: Realm) -> bool:
        return self.seat == SCOTLAND and self.port == ENGLAND and bool(table.truce)

    def _ship(self, table: Realm) -> tuple[list[Found], list[Objection]]:
        """Ships the blocks one by one, as far as they can be found."""
        cargo, missing = list[Found](), list[Objection]()

        def is_at_the_quay(area: str, _: Piece) -> bool:
            return area == cargo[-1].area if cargo else area != self.port

        for word in self.blocks:
            with noting(missing):
                cargo.append(find(table, self.seat, word, "H4.3", prefer=is_at_the_quay))
                origin, block = claim(table, cargo[-1])
                table.move(block, origin, self.port)
        return cargo, missing


def _ports(table: Realm, side: str) -> list[str]:
    return [name for name, area in table.box.areas.items() if area.coastal and table.is_friendly(name, side)]


class Truce(Move, rule="H4.4", public=True):
    """Calls the Truce."""

    def resolve(self, table: Realm) -> None:
        table.truce = self.seat
        table.tell(f"{named(self.seat)} calls a Truce: {named(ENEMY[self.seat])} may not attack this turn.")


class Victuals(Move, rule="H4.5"):
    """Adds a step to a block each time it is named."""

    area: Annotated[Area, "in {}"]
    blocks: Annotated[tuple[Block, ...], "for {}"]

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Form["Victuals"]]:
        most = table.box.numbers.victuals
        for area in table.box.areas:
            blocks = table.blocks(area, seat)
            if words := tuple(one.face for one in blocks for n in range(most) if not is_full(table, one, n)):
                pick = Pick("A block for each step", words, 1, min(most, len(words)))
                yield Victuals(seat, area, ()).picking(pick)

    def objections(self, table: Realm) -> Iterator[Objection]:
        yield from dict.fromkeys(self._feed(table.trial()))
        if len(self.blocks) > (most := table.box.numbers.victuals):
            text = f"Victuals adds {counted(most, 'step')} at most, not {len(self.blocks)}."
            yield openly.illegal("victuals.too-many", "H4.5", text, key="numbers.victuals")

    def resolve(self, table: Realm) -> None:
        self._feed(table)
        side, count = self.seat, len(self.blocks)
        text = f"Victuals add {counted(count, 'step')} to {named(side)}'s group in {named(self.area)}"
        steps = Counter(table.name(mention(word).face) for word in self.blocks)
        names = listed(f"{gained} for {name}" for name, gained in steps.items())
        table.confide((side,), f"{text}: {names}.", f"{text}.")
        table.veil((side,), Victuals(side, self.area, (UNKNOWN,) * count))

    def _feed(self, table: Realm) -> list[Objection]:
        """Adds the steps one by one, and gives what is wrong with any."""
        objections: list[Objection] = []
        for word in self.blocks:
            with noting(objections):
                found = find(table, self.seat, word, "H4.5", self.area)
                objections += overfed(table, found.block, "H4.5")
                change_strength(table, found, 1)
        return objections


class Event(Step[Realm, Herald | Pillage | SeaMove | Truce | Victuals | Crown]):
    """A side may use its event, or decline; Scotland may crown a king instead (H12.2)."""

    side: str
    card: ClassVar[type[Move]]
    offer: ClassVar[str]
    decline_weight = 0.1

    def ask(self, table: Realm) -> kit.Ask:
        is_scottish = self.side == SCOTLAND
        instead = ", or crown a king" if is_scottish and is_throne_empty(table) else ""
        moves = [self.card, Crown] if is_scottish else [self.card]
        return kit.Ask(
            self.side, f"{named(self.side)} may {self.offer}{instead}.", optional=True, moves=moves
        )

    def resolve(self, table: Realm, move: Move) -> None:
        move.resolve(table)
        table.then(Battles())  # H4.6

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} leaves its event unused.")


class HeraldCard(Event, tag="event.herald"):
    card, offer = Herald, "send its Herald to an enemy noble"


class PillageCard(Event, tag="event.pillage"):
    card, offer = Pillage, "pillage a neighbouring enemy group"


class SeaMoveCard(Event, tag="event.sea-move"):
    card, offer = SeaMove, "ship blocks to a friendly coast"


class TruceCard(Event, tag="event.truce"):
    card, offer = Truce, "call a Truce"


class VictualsCard(Event, tag="event.victuals"):
    card, offer = Victuals, "add steps to one group"


EVENT_STEPS = {step.card.verb: step for step in Event.__subclasses__()}

"""Winter: where the nobles, the kings and Wallace go (H9.1 to H9.6, H9.9)."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Annotated, ClassVar, Literal

from tablescribe.kit import (
    UNKNOWN,
    Ask,
    Done,
    Move,
    Objection,
    Piece,
    Refused,
    Step,
    listed,
    openly,
    privately,
)

from .components import EDWARD, ENEMY, ENGLAND, KING, MORAY, POOL, SCOTLAND, WALLACE
from .hidden import Found, claim, find, mention
from .nobles import defect
from .pieces import Area, Block
from .realm import Realm, named
from .reveals import Locate, disclose

SELKIRK = "selkirk"


class Quarter(Move, verb="winter", rule="H9.3", public=True):
    """Says where a noble or leader winters."""

    block: Block
    place: Annotated[Area | Literal["pool", "?"], "in {}"]


def _travel(table: Realm, area: str, block: Piece, target: str) -> Piece:
    return block if area == target else table.move(block, area, target)


class NoblesGoHome(Step[Realm], tag="winter.nobles"):
    side: str

    def run(self, table: Realm) -> None:
        turncoats = (face for face in table.nobles[self.side] if face in table.box.turncoats)
        nobles = tuple(face for face in turncoats if face not in table.settled)
        # H9.3: those with a choice of home go last, Bruce before Comyn.
        choosers = [face for face in nobles if len(table.box.blocks[face].homes) > 1]
        others = tuple(face for face in nobles if face not in choosers)
        table.settled += nobles
        table.then(Locate(self.side, nobles), GoHome(others), *map(ChooseHome, choosers))


class GoHome(Step[Realm], tag="winter.home"):
    nobles: tuple[str, ...]

    def run(self, table: Realm) -> None:
        for face in self.nobles:
            _go_home(table, face, table.box.blocks[face].homes[0])


def _go_home(table: Realm, face: str, home: str) -> None:
    found = table.locate(face)
    if not found or found[0] not in table.box.areas:
        return
    area, noble = found
    if area != home:
        table.move(noble, area, home)
        table.tell(f"{named(face)} goes home from {named(area)} to {named(home)}.")
    if table.holds(ENEMY[noble.owner], home):
        defect(table, home, noble, "winter", "finding his home in enemy hands")


class Quarters(Step[Realm, Quarter]):
    """A `winter` line answers the question about its own block."""

    @property
    def face(self) -> str:
        raise NotImplementedError

    def places(self, table: Realm) -> Iterable[str]:
        raise NotImplementedError

    def is_answer(self, table: Realm, move: Quarter) -> bool:
        return mention(move.block).face == self.face and (move.place != UNKNOWN or self.face == EDWARD)

    def candidates(self, table: Realm, seat: str) -> Iterable[Quarter]:
        return (Quarter(seat, self.face, place) for place in self.places(table))


class ChooseHome(Quarters, tag="winter.choose-home"):
    noble: str

    @property
    def face(self) -> str:
        return self.noble

    def places(self, table: Realm) -> Iterable[str]:
        return self._open_homes(table) or table.box.blocks[self.noble].homes

    def _open_homes(self, table: Realm) -> list[str]:
        enemy = ENEMY[table.side_of(self.noble)]
        return [home for home in table.box.blocks[self.noble].homes if not table.holds(enemy, home)]

    def ask(self, table: Realm) -> Ask | None:
        side = table.side_of(self.noble)
        if not side or len(homes := self._open_homes(table)) == 1:
            return None
        chooser = side if homes else ENEMY[side]
        places = listed(map(named, self.places(table)), "or")
        return Ask(chooser, f"{named(chooser)} sends {named(self.noble)} to {places}.")

    def run(self, table: Realm) -> None:
        if table.side_of(self.noble):
            _go_home(table, self.noble, self._open_homes(table)[0])

    def objections(self, table: Realm, move: Quarter) -> Iterator[Objection]:
        if move.place not in self.places(table):
            text = f"{named(self.noble)} must go home, to {listed(map(named, self.places(table)), 'or')}."
            yield (openly.impossible if move.place == POOL else openly.illegal)(
                "winter.not-home", "H9.3", text
            )

    def resolve(self, table: Realm, move: Quarter) -> None:
        if table.area_of(self.noble) == move.place:
            table.tell(f"{named(self.noble)} winters in {named(move.place)}.")
        _go_home(table, self.noble, move.place)


class Journey(Quarters):
    """A Scottish leader's own move. It is asked even when he is in the pool, which is a secret."""

    rule: ClassVar[str]
    allows: ClassVar[str]

    def ask(self, table: Realm) -> Ask | None:
        is_out = self.face in (*table.dead.faces, *table.waiting.faces)
        return None if is_out else Ask(SCOTLAND, self.allows, self.rule, optional=True)

    def objections(self, table: Realm, move: Quarter) -> Iterator[Objection]:
        if move.place not in (find(table, SCOTLAND, move.block, self.rule).area, *self.places(table)):
            yield openly.illegal(
                "winter.journey", self.rule, f"{named(move.place)} is not open. {self.allows}"
            )

    def resolve(self, table: Realm, move: Quarter) -> None:
        place, (area, block) = move.place, claim(table, find(table, SCOTLAND, move.block, self.rule))
        table.veil((SCOTLAND,), Quarter(SCOTLAND, f"{block.face}@{area}", place))
        if place == POOL:
            table.tell(f"{table.does(block.face, 'disband')} in {named(area)}.")
            table.disband(area, block)
        else:
            table.tell(f"{table.does(block.face, 'winter')} in {named(place)}.")
            _travel(table, area, block, place)

    def weight(self, table: Realm, move: Quarter) -> float:
        return 0.02 if move.place == POOL else 1.0


class MorayWinters(Journey, tag="winter.moray"):
    face, rule = MORAY, "H9.4"
    allows = "Moray may go home unless the English hold it, or stay, or disband."

    def ask(self, table: Realm) -> Ask | None:
        return super().ask(table) if table.side_of(MORAY) else None

    def places(self, table: Realm) -> Iterable[str]:
        return [*(home for home in table.box.blocks[MORAY].homes if not table.holds(ENGLAND, home)), POOL]


class KingWinters(Journey, tag="winter.king"):
    face, rule = KING, "H9.5"
    allows = "The King may go to a friendly or empty cathedral, or stay, or disband."

    def places(self, table: Realm) -> Iterable[str]:
        cathedrals = (name for name, area in table.box.areas.items() if area.cathedral)
        return [*(name for name in cathedrals if not table.holds(ENGLAND, name)), POOL]


class WallaceWinters(Journey, tag="winter.wallace"):
    face, rule = WALLACE, "H9.9"
    allows = "Wallace may go to Selkirk unless the English hold it."

    def places(self, table: Realm) -> Iterable[str]:
        return () if table.holds(ENGLAND, SELKIRK) else (SELKIRK,)


class WallaceRests(Step[Realm], tag="winter.selkirk"):
    def run(self, table: Realm) -> None:
        printed = table.box.blocks[WALLACE]
        for block in table.pieces(SELKIRK):
            if block.face == WALLACE:
                rested = min(block.strength + table.box.numbers.selkirk_steps, printed.steps)
                table.change(SELKIRK, block, block.but(strength=block.strength and rested))
                table.tell("Wallace regains strength in Selkirk Forest.")
                disclose(table, SCOTLAND, (f"{WALLACE}@{SELKIRK}",))
            elif block.owner == SCOTLAND and not block.is_known:
                table.change(SELKIRK, block, block.but(strength=0))


def why_edward_cannot_winter(table: Realm) -> str:
    if table.is_edward_second:
        return "Edward II never winters in Scotland."
    if table.year == table.box.numbers.edward_dies:
        return f"Edward I cannot winter in Scotland in {table.year}."
    if table.edwards_last_winter == table.year - 1:
        return "Edward I cannot winter in Scotland two years running."
    return ""


class EdwardWinters(Quarters, tag="winter.edward"):
    """It is asked wherever he is, since that is a secret. Unless he winters, he disbands with his knights."""

    face = EDWARD

    def places(self, table: Realm) -> Iterable[str]:
        unseen = [] if table.locate(EDWARD) else [UNKNOWN]
        return [*unseen, *(area for area in table.box.areas if table.holds(ENGLAND, area)), POOL]

    def ask(self, table: Realm) -> Ask | None:
        prompt = "Edward I may winter where he stands, if he is in Scotland."
        return None if why_edward_cannot_winter(table) else Ask(ENGLAND, prompt, "H9.6", optional=True)

    def _find(self, table: Realm, move: Quarter) -> Found:
        return find(table, ENGLAND, move.block, "H9.6", prefer=lambda area, _: area == move.place)

    def objections(self, table: Realm, move: Quarter) -> Iterator[Objection]:
        if move.place in (POOL, UNKNOWN) and not table.locate(EDWARD):
            return
        area = self._find(table, move).area
        if move.place != POOL and area == ENGLAND:
            yield privately.impossible(
                "winter.edward", "H9.6", "Edward is in England, where nothing winters."
            )
        elif move.place not in (POOL, UNKNOWN, area):
            text = f"Edward may winter only where he stands, in {named(area)}."
            yield privately.illegal("winter.edward", "H9.6", text)

    def resolve(self, table: Realm, move: Quarter) -> None:
        if move.place == POOL:
            with suppress(Refused):
                claim(table, self._find(table, move))
            table.veil((ENGLAND,), Done(ENGLAND))
            self.decline(table, ENGLAND)
            return
        place, table.edwards_last_winter = move.place, table.year
        if place != UNKNOWN:
            _travel(table, *claim(table, self._find(table, move)), place)
        # He is not declared, so only an area over its limit shows where he is.
        text, plain = f"Edward I winters in {named(place)}.", "Edward I winters in Scotland."
        if place != UNKNOWN and len(table.blocks(place, ENGLAND)) > table.box.limit(place, ENGLAND):
            table.edwards_camp = place
            table.tell(text)
        else:
            table.edwards_camp = UNKNOWN
            table.veil((ENGLAND,), Quarter(ENGLAND, EDWARD, UNKNOWN))
            table.confide((ENGLAND,), plain if place == UNKNOWN else text, plain)

    def passed_by(self, table: Realm, line: Move | None) -> Iterator[Objection]:
        if (area := table.area_of(EDWARD)) not in ("", ENGLAND):
            text = (
                f"Edward I could winter in {named(area)}, and no line says whether he does, so he disbands."
            )
            text += f" Write `england winter edward {area}` or `england winter edward pool` first."
            yield privately.illegal("winter.edward-omitted", "H9.6", text)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell("Edward I does not winter in Scotland.")

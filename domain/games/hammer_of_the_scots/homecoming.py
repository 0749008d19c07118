"""Winter: where the nobles, the kings and Wallace go (H9.1 to H9.6, H9.9)."""

from collections.abc import Iterable, Iterator

from tablescribe.kit import DONE, Action, Objection, Piece, Question, listed

from .components import EDWARD, ENEMY, ENGLAND, KING, MORAY, POOL, SCOTLAND, WAITING, WALLACE
from .hidden import Found, claim, find, mention
from .nobles import defect
from .realm import HammerStep, Realm, fault, impossible, named
from .reveals import Locate, disclose

SELKIRK = "selkirk"
SETTLED = "winter.settled"
EDWARDS_WINTER, EDWARDS_CAMP = "edward.wintered", "winter.edward"


def _travel(table: Realm, area: str, block: Piece, target: str) -> Piece:
    return block if area == target else table.move(block, area, target)


class NoblesGoHome(HammerStep, frozen=True, tag="winter.nobles"):
    side: str

    def run(self, table: Realm) -> None:
        settled = table.words(SETTLED)
        nobles = [
            face for face in table.nobles(self.side) if face in table.box.turncoats and face not in settled
        ]
        # H9.3: those with a choice of home go last, Bruce before Comyn.
        choosers = [face for face in nobles if len(table.box.blocks[face].homes) > 1]
        others = tuple(face for face in nobles if face not in choosers)
        table.append(SETTLED, *nobles)
        table.then(Locate(self.side, tuple(nobles)), GoHome(others), *map(ChooseHome, choosers))


class GoHome(HammerStep, frozen=True, tag="winter.home"):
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


class Quarters(HammerStep, frozen=True):
    """A `winter` line answers the question about its own block."""

    def face(self) -> str:
        raise NotImplementedError

    def places(self, table: Realm) -> Iterable[str]:
        raise NotImplementedError

    def is_answer(self, table: Realm, action: Action) -> bool:
        return mention(action.args[0]).face == self.face()

    def candidates(self, table: Realm, seat: str) -> Iterable[Action]:
        return (Action(seat, "winter", (self.face(), place)) for place in self.places(table))


class ChooseHome(Quarters, frozen=True, tag="winter.choose-home"):
    noble: str

    def face(self) -> str:
        return self.noble

    def places(self, table: Realm) -> Iterable[str]:
        return self._open_homes(table) or table.box.blocks[self.noble].homes

    def _open_homes(self, table: Realm) -> list[str]:
        enemy = ENEMY[table.side_of(self.noble)]
        return [home for home in table.box.blocks[self.noble].homes if not table.holds(enemy, home)]

    def ask(self, table: Realm) -> Question | None:
        side = table.side_of(self.noble)
        if not side or len(homes := self._open_homes(table)) == 1:
            return None
        chooser = side if homes else ENEMY[side]
        places = listed(map(named, self.places(table)), "or")
        return Question(
            (chooser,), ("winter",), f"{named(chooser)} sends {named(self.noble)} to {places}.", "H9.3"
        )

    def run(self, table: Realm) -> None:
        if table.side_of(self.noble):
            _go_home(table, self.noble, self._open_homes(table)[0])

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args[1] not in self.places(table):
            text = f"{named(self.noble)} must go home, to {listed(map(named, self.places(table)), 'or')}."
            yield Objection("winter.not-home", "H9.3", text, impossible=action.args[1] == POOL, public=True)

    def resolve(self, table: Realm, action: Action) -> None:
        if table.area_of(self.noble) == action.args[1]:
            table.tell(f"{named(self.noble)} winters in {named(action.args[1])}.")
        _go_home(table, self.noble, action.args[1])


class Journey(Quarters, frozen=True):
    """A Scottish leader's own move. It is asked even when he is in the pool, which is a secret."""

    def rule(self) -> tuple[str, str]:
        """Its id, and what it allows."""
        raise NotImplementedError

    def ask(self, table: Realm) -> Question | None:
        if table.is_dead(self.face()) or table.lies_in(WAITING, self.face()):
            return None
        return Question((SCOTLAND,), ("winter",), self.rule()[1], self.rule()[0], optional=True)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        rule, allowed = self.rule()
        found, place = find(table, SCOTLAND, action.args[0], rule), action.args[1]
        if isinstance(found, Objection):
            yield found
        elif place != found.area and place not in self.places(table):
            yield fault("winter.journey", rule, f"{named(place)} is not open. {allowed}", public=True)

    def resolve(self, table: Realm, action: Action) -> None:
        area, block = claim(table, find(table, SCOTLAND, action.args[0], self.rule()[0]))
        place = action.args[1]
        table.veil(action, (SCOTLAND,), (f"{block.face}@{area}", place))
        if place == POOL:
            table.tell(f"{table.does(block.face, 'disband')} in {named(area)}.")
            table.disband(area, block)
        else:
            table.tell(f"{table.does(block.face, 'winter')} in {named(place)}.")
            _travel(table, area, block, place)

    def weight(self, table: Realm, action: Action) -> float:
        return 0.02 if POOL in action.args else 1.0


class MorayWinters(Journey, frozen=True, tag="winter.moray"):
    def face(self) -> str:
        return MORAY

    def rule(self) -> tuple[str, str]:
        return "H9.4", "Moray may go home unless the English hold it, or stay, or disband."

    def ask(self, table: Realm) -> Question | None:
        return super().ask(table) if table.side_of(MORAY) else None

    def places(self, table: Realm) -> Iterable[str]:
        return [*(home for home in table.box.blocks[MORAY].homes if not table.holds(ENGLAND, home)), POOL]


class KingWinters(Journey, frozen=True, tag="winter.king"):
    def face(self) -> str:
        return KING

    def rule(self) -> tuple[str, str]:
        return "H9.5", "The King may go to a friendly or empty cathedral, or stay, or disband."

    def places(self, table: Realm) -> Iterable[str]:
        cathedrals = (name for name, area in table.box.areas.items() if area.cathedral)
        return [*(name for name in cathedrals if not table.holds(ENGLAND, name)), POOL]


class WallaceWinters(Journey, frozen=True, tag="winter.wallace"):
    def face(self) -> str:
        return WALLACE

    def rule(self) -> tuple[str, str]:
        return "H9.9", "Wallace may go to Selkirk unless the English hold it."

    def places(self, table: Realm) -> Iterable[str]:
        return () if table.holds(ENGLAND, SELKIRK) else (SELKIRK,)


class WallaceRests(HammerStep, frozen=True, tag="winter.selkirk"):
    def run(self, table: Realm) -> None:
        for block in table.pieces(SELKIRK):
            if block.face == WALLACE:
                rested = min(
                    block.strength + table.box.numbers.selkirk_steps, table.box.blocks[WALLACE].steps
                )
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
    if table.number(EDWARDS_WINTER) == table.year - 1:
        return "Edward I cannot winter in Scotland two years running."
    return ""


class EdwardWinters(Quarters, frozen=True, tag="winter.edward"):
    """It is asked wherever he is, since that is a secret. Unless he winters, he disbands with his knights."""

    def face(self) -> str:
        return EDWARD

    def places(self, table: Realm) -> Iterable[str]:
        return [*(area for area in table.box.areas if table.holds(ENGLAND, area)), POOL]

    def ask(self, table: Realm) -> Question | None:
        if why_edward_cannot_winter(table):
            return None
        prompt = "Edward I may winter where he stands, if he is in Scotland."
        return Question((ENGLAND,), ("winter",), prompt, "H9.6", optional=True)

    def _find(self, table: Realm, action: Action) -> Found | Objection:
        return find(table, ENGLAND, action.args[0], "H9.6", prefer=lambda area, _: area == action.args[1])

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        place = action.args[1]
        if place == POOL and not table.locate(EDWARD):
            return
        found = self._find(table, action)
        if isinstance(found, Objection):
            yield found
        elif place != POOL and found.area == ENGLAND:
            yield impossible("winter.edward", "H9.6", "Edward is in England, where nothing winters.")
        elif place not in (POOL, found.area):
            text = f"Edward may winter only where he stands, in {named(found.area)}."
            yield fault("winter.edward", "H9.6", text)

    def resolve(self, table: Realm, action: Action) -> None:
        place = action.args[1]
        if place == POOL:
            if isinstance(found := self._find(table, action), Found):
                claim(table, found)
            table.disclosure = ((ENGLAND,), Action(ENGLAND, DONE))
            self.decline(table, ENGLAND)
            return
        _travel(table, *claim(table, self._find(table, action)), place)
        table.keep(EDWARDS_WINTER, table.year)
        table.keep(EDWARDS_CAMP, place)
        table.tell(f"Edward I winters in {named(place)}.")

    def passed_by(self, table: Realm, line: Action) -> Iterator[Objection]:
        if (area := table.area_of(EDWARD)) not in ("", ENGLAND):
            text = (
                f"Edward I could winter in {named(area)}, and no line says whether he does, so he disbands. "
            )
            text += f"Write `england winter edward {area}` or `england winter edward pool` first."
            yield fault("winter.edward-omitted", "H9.6", text)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell("Edward I does not winter in Scotland.")

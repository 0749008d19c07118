"""Winter: disbanding (H9.7, H9.8, H9.10)."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from tablescribe.kit import UNKNOWN, Action, Objection, Piece, Question, listed

from .components import EDWARD, ENGLAND, SCOTLAND, WALLACE
from .hidden import Found, claim, find, somebody_in, word_for
from .homecoming import EDWARDS_CAMP, EDWARDS_WINTER, SELKIRK
from .realm import HammerStep, Realm, counted, fault, impossible, named

WINTERING_TYPES = ("infantry", "noble")


def disband_lines(table: Realm, side: str) -> Iterator[Action]:
    words = dict.fromkeys(word_for(area, block) for area, block in table.on_map(side))
    return (Action(side, "disband", (word,)) for word in words)


def _goes_unnamed(table: Realm, area: str, block: Piece) -> bool:
    """A noble's going shows in the count of nobles, and Wallace's in what Selkirk may hold."""
    return block.face not in table.box.nobles and (area, block.face) != (SELKIRK, WALLACE)


def send_to_pool(table: Realm, action: Action, area: str, block: Piece) -> None:
    side = block.owner
    text = f"{named(side)} disbands {table.name(block.face)} in {named(area)}."
    if _goes_unnamed(table, area, block):
        table.confide((side,), text, f"{named(side)} disbands a block in {named(area)}.")
        table.veil(action, (side,), (somebody_in(area),))
    else:
        table.tell(text)
        table.veil(action, (side,), (f"{block.face}@{area}",))
    table.disband(area, block)


class ArmyGoesHome(HammerStep, frozen=True, tag="winter.army"):
    """H9.7. In Scotland the record cannot tell what an unknown block is, so a `keep` line says."""

    def run(self, table: Realm) -> None:
        camp, leaving = table.word(EDWARDS_CAMP), dict[str, list[Piece]]()
        for area, block in table.on_map(ENGLAND):
            may_winter = not block.is_known or table.box.blocks[block.face].type in WINTERING_TYPES
            if area != camp and (area == ENGLAND or not may_winter):
                leaving.setdefault(area, []).append(block)
        for area, blocks in leaving.items():
            table.confide(
                (ENGLAND,),
                f"England disbands {listed(table.name(block.face) for block in blocks)} in {named(area)}.",
                f"England disbands {counted(len(blocks), 'block')} in {named(area)}.",
            )
            for block in blocks:
                table.disband(area, block)
            if area != ENGLAND:
                table.aside(Action(ENGLAND, "keep", (area, str(len(table.blocks(area, ENGLAND))))))


def _surplus(table: Realm, action: Action) -> int:
    return len(table.blocks(action.args[0], ENGLAND)) - int(action.args[1])


def _keep_objections(table: Realm, action: Action) -> Iterator[Objection]:
    blocks = table.blocks(action.args[0], ENGLAND)
    if not 0 <= _surplus(table, action) <= sum(not block.is_known for block in blocks):
        text = f"England has {counted(len(blocks), 'block')} there, and only unknown ones can leave so."
        yield impossible("keep.count", "H9.7", text)


def _keep(table: Realm, action: Action) -> None:
    area = action.args[0]
    if surplus := _surplus(table, action):
        table.tell(f"England disbands {counted(surplus, 'block')} in {named(area)}.")
    for _ in range(surplus):
        table.disband(
            *claim(table, find(table, ENGLAND, UNKNOWN, "H9.7", area, lambda _, one: not one.is_known))
        )


class Disband(HammerStep, frozen=True, tag="winter.disband"):
    side: str

    @property
    def rule(self) -> str:
        return "H9.8" if self.side == ENGLAND else "H9.10"

    def _overfull(self, table: Realm) -> list[str]:
        """The areas over their limit that hold a block which could go."""
        blocks, camp = table.on_map(self.side), table.word(EDWARDS_CAMP)
        counts = Counter(area for area, block in blocks if (area, block.face) != (SELKIRK, WALLACE))
        return [
            area
            for area, count in counts.items()
            if count > (0 if area == ENGLAND else table.box.limit(area, self.side))
            and (area != camp or self.side == SCOTLAND)
            and any(block.face not in table.box.turncoats for block in table.blocks(area, self.side))
        ]

    def ask(self, table: Realm) -> Question:
        who, verbs = named(self.side), ("disband", "keep") if self.side == ENGLAND else ("disband",)
        if overfull := self._overfull(table):
            prompt = f"{who} must disband down to the limit in {listed(map(named, overfull))}."
            return Question((self.side,), verbs, prompt, self.rule)
        return Question((self.side,), verbs, f"{who} may disband more blocks.", self.rule, optional=True)

    def omission(self, table: Realm) -> Objection:
        areas = listed(map(named, self._overfull(table)))
        text = f"{named(self.side)} must first disband down to the limit in {areas}."
        return fault("disband.over-limit", self.rule, text, public=True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return disband_lines(table, seat)

    def _find(self, table: Realm, action: Action) -> Found | Objection:
        return find(table, self.side, action.args[0], self.rule, prefer=partial(_goes_unnamed, table))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.verb == "keep":
            yield from _keep_objections(table, action)
        elif isinstance(found := self._find(table, action), Objection):
            yield found
        elif found.block.face in table.box.turncoats:
            text = f"{named(found.block.face)} is a noble, and never disbands. Disband another block."
            yield fault("disband.noble", self.rule, text)

    def resolve(self, table: Realm, action: Action) -> None:
        if action.verb == "keep":
            _keep(table, action)
        else:
            self._disband(table, action)
        table.then(self)

    def _disband(self, table: Realm, action: Action) -> None:
        area, block = claim(table, self._find(table, action))
        send_to_pool(table, action, area, block)
        if block.face == EDWARD and table.word(EDWARDS_CAMP):
            table.veil(action, (ENGLAND,), (f"{EDWARD}@{area}",))
            table.tell("Edward I does not winter in Scotland after all.")
            table.keep(EDWARDS_CAMP, None)
            table.keep(EDWARDS_WINTER, None)
            table.then(ArmyGoesHome())

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} settles into winter quarters.")

    def weight(self, table: Realm, action: Action) -> float:
        if action.verb != "disband":
            return 1.0
        found = self._find(table, action)
        return 1.0 if isinstance(found, Found) and found.area in self._overfull(table) else 0.002

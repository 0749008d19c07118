"""Winter: the French, replacement points and the feudal levy (H10)."""

from collections.abc import Iterator

from tablescribe.kit import CHANCE, UNKNOWN, Action, Draw, Objection, Piece, Question, listed

from .components import ENGLAND, FRENCH, NORSE, SCOTLAND, WAITING
from .hidden import FULL, Found, change_strength, claim, find, is_full, somebody_in, unaccounted, word_for
from .homecoming import EDWARDS_CAMP
from .realm import HammerStep, Realm, a_block, counted, fault, impossible, named, pool, sentence, unverified
from .winter import WINTERING_TYPES

SPENT = "winter.spent"
SEAFARERS = (NORSE, FRENCH)


class FrenchArrive(HammerStep, frozen=True, tag="winter.french"):
    def run(self, table: Realm) -> None:
        if len(table.nobles(SCOTLAND)) >= table.box.numbers.french_nobles:
            for block in table.pieces(WAITING):
                if block.face == FRENCH:
                    table.move(block, WAITING, pool(SCOTLAND), block.but(seen_by=(SCOTLAND,)))
                    table.tell("France comes to Scotland's aid: the French Knights enter its pool.")


def _pool_faces(table: Realm, side: str) -> list[str]:
    """Every block that a draw could show."""
    faces = [block.face for block in table.pieces(pool(side))]
    if UNKNOWN not in faces:
        return faces
    lost = (face for face in unaccounted(table, side) if face not in table.box.nobles)
    return [*(face for face in faces if face != UNKNOWN), *lost]


def _draw(table: Realm, side: str, rule: str, candidates: list[str], count: int) -> Draw:
    faces = tuple(face for face, block in table.box.blocks.items() if block.side == side)
    return Draw(rule, tuple(candidates), count, faces, hidden=True)


def _find_in_pool(table: Realm, side: str, face: str, rule: str) -> Found | Objection:
    # A noble who comes back is always named, as he changes the public count.
    found = find(table, side, face, rule, pool(side), lambda _, block: block.face not in table.box.nobles)
    if isinstance(found, Found):
        return found
    what = "block" if face == UNKNOWN else named(face)
    return impossible("chance.unavailable", rule, f"{named(side)}'s pool has no {what} left to draw.")


def _bring_on(table: Realm, found: Found | Objection, area: str, at_full_strength: bool) -> Piece:
    zone, block = claim(table, found)
    if not at_full_strength:
        fresh = block.but(strength=1)
    elif block.is_known:
        fresh = block.but(strength=table.box.blocks[block.face].steps)
    else:
        fresh = block.but(secrets=(FULL,))
    if block.face in table.box.nobles:
        table.enlist(block.face, block.owner, "recruiting", f"{named(block.face)} returns from the pool")
    return table.move(block, zone, area, fresh)


class Build(HammerStep, frozen=True, tag="winter.build"):
    side: str

    @property
    def rule(self) -> str:
        return "H10.3" if self.side == SCOTLAND else "H10.4"

    def ask(self, table: Realm) -> Question:
        verbs = ("build", "recruit") if self.side == SCOTLAND else ("build",)
        return Question(
            (self.side,), verbs, f"{named(self.side)} spends its replacement points.", self.rule, True
        )

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        blocks = table.on_map(seat)
        yield from (
            Action(seat, "build", (word,)) for word in dict.fromkeys(word_for(*one) for one in blocks)
        )
        if seat == SCOTLAND:
            yield from (
                Action(seat, "recruit", (area,)) for area in dict.fromkeys(area for area, _ in blocks)
            )

    def _points(self, table: Realm, area: str) -> int:
        return table.box.limit(area, self.side) - table.words(SPENT).count(area)

    def _find(self, table: Realm, action: Action) -> Found | Objection:
        return find(
            table, self.side, action.args[0], self.rule, prefer=lambda area, _: self._points(table, area) > 0
        )

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.verb == "recruit":
            yield from self._recruit_objections(table, action.args[0])
            return
        found = self._find(table, action)
        if isinstance(found, Objection):
            yield found
            return
        block, name = found.block, table.name(found.block.face)
        yield from self._overspending(table, found.area)
        if (
            self.side == ENGLAND
            and block.is_known
            and table.box.blocks[block.face].type not in WINTERING_TYPES
        ):
            yield fault("build.type", "H10.4", f"England builds up only infantry and nobles, not {name}.")
        if is_full(table, block):
            yield fault("block.full", self.rule, f"This would take {name} above full strength.")
        elif not (block.is_known and block.strength):
            yield unverified(self.rule, "The record does not know whether this block can take another step.")

    def _overspending(self, table: Realm, area: str) -> Iterator[Objection]:
        if self._points(table, area) <= 0:
            points = counted(table.box.limit(area, self.side), "replacement point")
            text = f"{named(area)} yields {points} and has none left. Points are spent where they are raised."
            yield fault("build.no-points", "H10.2", text, public=True, key=f"areas.{area}")

    def _recruit_objections(self, table: Realm, area: str) -> Iterator[Objection]:
        limit = table.box.limit(area, SCOTLAND)
        if not table.is_friendly(area, SCOTLAND):
            text = f"Only an area that Scottish blocks hold yields points, and {named(area)} is not one."
            yield fault("recruit.not-friendly", "H10.2", text, public=True)
        else:
            yield from self._overspending(table, area)
            if len(table.pieces(area)) >= limit:
                text = (
                    f"{named(area)} is at its limit of {counted(limit, 'block')}, so none can be drawn there."
                )
                yield fault("recruit.full", "H10.3", text, public=True, key=f"areas.{area}")
        if not table.pieces(pool(SCOTLAND)):
            yield impossible("recruit.empty", "H10.3", "Scotland's pool is empty.", public=True)
        elif not self._drawable(table, area):
            text = f"The pool holds only blocks that come by sea, and {named(area)} is inland."
            yield fault("recruit.inland", "H10.3", text)

    @staticmethod
    def _drawable(table: Realm, area: str) -> list[str]:
        is_coastal = table.box.areas[area].coastal
        return [face for face in _pool_faces(table, SCOTLAND) if is_coastal or face not in SEAFARERS]

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        if action.verb != "recruit":
            return []
        candidates = self._drawable(table, action.args[0]) or _pool_faces(table, SCOTLAND)
        return [_draw(table, SCOTLAND, "H10.3", candidates, 1)]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if action.verb != "recruit":
            return
        if not action.outcome:
            yield impossible("chance.count", rule, "Write the block that was drawn: `= BLOCK`, or `= ?`.")
        elif isinstance(found := _find_in_pool(table, SCOTLAND, action.outcome[0], rule), Objection):
            yield found
        elif action.outcome[0] in SEAFARERS and not table.box.areas[action.args[0]].coastal:
            text = f"{table.name(action.outcome[0])} cannot be drawn inland, in {named(action.args[0])}."
            yield fault("recruit.seafarer", rule, f"{text} Draw among the others.")

    def resolve(self, table: Realm, action: Action) -> None:
        area = self._recruit(table, action) if action.verb == "recruit" else self._build(table, action)
        table.append(SPENT, area)
        table.then(self)

    def _build(self, table: Realm, action: Action) -> str:
        found = self._find(table, action)
        assert isinstance(found, Found)
        block, where = change_strength(table, found, 1), named(found.area)
        gain = f"{table.does(block.face, 'rise')} to {block.strength}" if block.strength else ""
        table.confide(
            (self.side,),
            f"{gain or table.does(block.face, 'gain') + ' a step'} in {where}.",
            f"{sentence(a_block(self.side))} gains a step in {where}.",
        )
        table.veil(action, (self.side,), (somebody_in(found.area),))
        return found.area

    @staticmethod
    def _recruit(table: Realm, action: Action) -> str:
        area = action.args[0]
        block = _bring_on(table, _find_in_pool(table, SCOTLAND, action.outcome[0], "H10.3"), area, False)
        text = f"Scotland recruits {table.name(block.face)} in {named(area)}."
        if block.face in table.box.nobles:
            table.announce()
            table.tell(text)
        else:
            table.veil(action, (SCOTLAND,), action.args, (UNKNOWN,))
            table.confide((SCOTLAND,), text, f"Scotland recruits a block in {named(area)}.")
        return area

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{named(seat)} ends its replacements.")
        table.keep(SPENT, None)

    def weight(self, table: Realm, action: Action) -> float:
        return 0.01 if action.verb == "done" else 1.0


class Levy(HammerStep, frozen=True, tag="levy"):
    """The set-up says how many come in the first levy. Later ones take half the pool."""

    opening: int | None = None

    def _size(self, table: Realm) -> int:
        pooled = len(table.pieces(pool(ENGLAND)))
        return (pooled + 1) // 2 if self.opening is None else min(pooled, self.opening)

    def ask(self, table: Realm) -> Question | None:
        if table.word(EDWARDS_CAMP) or not (size := self._size(table)):
            return None
        return Question((CHANCE,), ("levy",), f"Draw {counted(size, 'block')} from England's pool.", "H10.5")

    def run(self, table: Realm) -> None:
        if table.word(EDWARDS_CAMP):
            table.tell("With Edward in Scotland, there is no feudal levy.")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        yield Action(CHANCE, "levy")

    def draws(self, table: Realm, action: Action) -> list[Draw]:
        return [_draw(table, ENGLAND, "H10.5", _pool_faces(table, ENGLAND), self._size(table))]

    def outcome_objections(self, table: Realm, action: Action, rule: str) -> Iterator[Objection]:
        if len(action.outcome) != (size := self._size(table)):
            text = f"This levy is {counted(size, 'block')}, not {len(action.outcome)}."
            yield fault("levy.count", rule, text, public=True)
        yield from self._raise(table.trial(), action)

    @staticmethod
    def _raise(table: Realm, action: Action) -> list[Objection]:
        """Draws the blocks, named ones first, and gives what is wrong with any."""
        objections = []
        for face in sorted(action.outcome, reverse=True):
            if isinstance(found := _find_in_pool(table, ENGLAND, face, "H10.5"), Objection):
                objections.append(found)
            else:
                _bring_on(table, found, ENGLAND, at_full_strength=True)
        return objections

    def resolve(self, table: Realm, action: Action) -> None:
        self._raise(table, action)
        table.veil(action, (ENGLAND,), (), [UNKNOWN] * len(action.outcome))
        plain = f"England levies {counted(len(action.outcome), 'block')}."
        names = f"England levies {listed(map(table.name, action.outcome))}."
        table.confide((ENGLAND,), plain if set(action.outcome) <= {UNKNOWN} else names, plain)

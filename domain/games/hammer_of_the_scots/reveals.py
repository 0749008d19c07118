"""Blocks that become public, for a record that did not know them. A full record is never asked."""

from collections.abc import Iterable, Iterator

from tablescribe.kit import EVERYONE, UNKNOWN, Action, Form, Objection, Pick, Piece, Question, listed

from .components import POOL
from .hidden import Found, claim, find, is_plain, mention, unaccounted
from .realm import HammerStep, Realm, impossible, named, pool

REVEAL = "reveal"


def disclose(table: Realm, side: str, words: Iterable[str]) -> None:
    """Keeps what everyone has just seen, for the exports in which these blocks are unknown."""
    if seen := tuple(words):
        table.aside(Action(side, REVEAL, seen))


class Reveal(HammerStep, frozen=True):
    """A `reveal` line may come at any time. It adds to what the record knows, and never overrules it."""

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        yield from self._learn(table.trial(), action)

    def resolve(self, table: Realm, action: Action) -> None:
        self._learn(table, action)

    def _learn(self, table: Realm, action: Action) -> list[Objection]:
        objections = []
        for word in action.args:
            found = self._find(table, action.seat, word)
            if isinstance(found, Objection):
                objections.append(found)
            elif found.among:
                area, block = claim(table, found)
                strength = f", at strength {mention(word).strength}" if mention(word).strength else ""
                where = named(area) if area in table.box.areas else "the pool"
                table.tell(f"{table.does(block.face, 'prove')} to be in {where}{strength}.")
        return objections

    @staticmethod
    def _find(table: Realm, side: str, word: str) -> Found | Objection:
        face, area, strength = mention(word)
        if face == UNKNOWN:
            return impossible("reveal.unnamed", "H6.2", "Write the name of each block that is revealed.")
        if known := table.locate(face):
            zone, block = known
            is_news = strength and not block.strength and block.owner == side and zone in table.box.areas
            return Found(zone, block.but(strength=strength), (block,)) if is_news else Found(zone, block)
        if area == POOL:
            return find(table, side, face, "H1.1", pool(side))
        return find(table, side, word, "H1.1", prefer=lambda _, block: block.seen_by == EVERYONE)


class Pause(Reveal, frozen=True):
    side: str

    def resolve(self, table: Realm, action: Action) -> None:
        super().resolve(table, action)
        table.then(self)


class Identify(Pause, frozen=True, tag="reveal.battle"):
    """Blocks that a battle has just shown. Any left unnamed are named as they act or are hit."""

    area: str

    def _shown(self, table: Realm) -> list[Piece]:
        return [block for block in table.blocks(self.area, self.side) if block.seen_by == EVERYONE]

    def ask(self, table: Realm) -> Question | None:
        if all(map(is_plain, self._shown(table))):
            return None
        prompt = f"{named(self.side)} reveals its blocks in {named(self.area)}, with their strengths."
        return Question((self.side,), (REVEAL,), prompt, "H6.2", optional=True)

    def run(self, table: Realm) -> None:
        disclose(table, self.side, (f"{one.face}@{self.area}:{one.strength}" for one in self._shown(table)))

    def candidates(self, table: Realm, seat: str) -> Iterator[Form]:
        vague = [block for block in self._shown(table) if not is_plain(block)]
        faces = [block.face for block in vague if block.is_known]
        faces += unaccounted(table, seat) if len(faces) < len(vague) else []
        words = tuple(
            f"{face}:{strength}" for face in faces for strength in range(1, table.box.blocks[face].steps + 1)
        )
        yield Form(Action(seat, REVEAL), (Pick("Blocks shown", words, 1, len(vague)),))


class Locate(Pause, frozen=True, tag="reveal.where"):
    """Blocks whose places the next step needs, and makes public."""

    faces: tuple[str, ...]

    def _lost(self, table: Realm) -> list[str]:
        lost = unaccounted(table, self.side) if table.has_unknown_blocks(self.side) else []
        return [face for face in self.faces if face in lost]

    def ask(self, table: Realm) -> Question | None:
        if not (lost := self._lost(table)):
            return None
        prompt = f"{named(self.side)} reveals where to find {listed(map(table.name, lost))}."
        return Question((self.side,), (REVEAL,), prompt, "H1.1")

    def run(self, table: Realm) -> None:
        disclose(table, self.side, (f"{face}@{table.area_of(face) or POOL}" for face in self.faces))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        areas = sorted({area for area, block in table.on_map(seat) if not block.is_known})
        for face in self._lost(table):
            for place in areas if face in table.box.nobles else [*areas, POOL]:
                yield Action(seat, REVEAL, (f"{face}@{place}",))

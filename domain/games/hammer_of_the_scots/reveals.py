"""Blocks that become public, for a record that did not know them. A full record is never asked."""

from collections.abc import Iterable, Iterator

from tablescribe.kit import EVERYONE, UNKNOWN, Ask, Form, Move, Objection, Pick, Piece, Step, listed

from .components import POOL
from .hidden import Found, claim, find, is_plain, mention, noting, refusal, unaccounted
from .pieces import Block
from .realm import Realm, named


class Reveal(Move, rule="H6.2", public=True, aside=True):
    """Names blocks that were unknown.

    It may come at any time. It adds to what the record knows, and never overrules it.
    """

    blocks: tuple[Block, ...]

    def objections(self, table: Realm) -> list[Objection]:
        return self._learn(table.trial())

    def resolve(self, table: Realm) -> None:
        self._learn(table)

    def _learn(self, table: Realm) -> list[Objection]:
        objections: list[Objection] = []
        for word in self.blocks:
            with noting(objections):
                if (found := self._find(table, word)).among:
                    area, block = claim(table, found)
                    strength = f", at strength {mention(word).strength}" if mention(word).strength else ""
                    where = named(area) if area in table.box.areas else "the pool"
                    table.tell(f"{table.does(block.face, 'prove')} to be in {where}{strength}.")
        return objections

    def _find(self, table: Realm, word: str) -> Found:
        side, (face, area, strength) = self.seat, mention(word)
        if face == UNKNOWN:
            raise refusal("reveal.unnamed", "H6.2", "Write the name of each block that is revealed.")
        if known := table.locate(face):
            zone, block = known
            is_news = strength and not block.strength and block.owner == side and zone in table.box.areas
            return Found(zone, block.but(strength=strength), (block,)) if is_news else Found(zone, block)
        if area == POOL:
            return find(table, side, face, "H1.1", table.pool[side].name)
        return find(table, side, word, "H1.1", prefer=lambda _, block: block.seen_by == EVERYONE)


def sighting(area: str, block: Piece) -> str:
    return f"{block.face}@{area}:{block.strength}" if block.strength else f"{block.face}@{area}"


def disclose(table: Realm, side: str, words: Iterable[str]) -> None:
    """Keeps what everyone has just seen, for the exports in which these blocks are unknown."""
    if seen := tuple(words):
        table.aside(Reveal(side, seen))


class Pause(Step[Realm, Reveal]):
    side: str

    def resolve(self, table: Realm, move: Reveal) -> None:
        move.resolve(table)
        table.then(self)


class Identify(Pause, tag="reveal.battle"):
    """Blocks that a battle has just shown. Any left unnamed are named as they act or are hit."""

    area: str

    def _shown(self, table: Realm) -> list[Piece]:
        return [block for block in table.blocks(self.area, self.side) if block.seen_by == EVERYONE]

    def ask(self, table: Realm) -> Ask | None:
        if all(map(is_plain, self._shown(table))):
            return None
        prompt = f"{named(self.side)} reveals its blocks in {named(self.area)}, with their strengths."
        return Ask(self.side, prompt, optional=True)

    def run(self, table: Realm) -> None:
        disclose(table, self.side, (sighting(self.area, one) for one in self._shown(table)))

    def candidates(self, table: Realm, seat: str) -> Iterator[Form[Reveal]]:
        vague = [block for block in self._shown(table) if not is_plain(block)]
        faces = [block.face for block in vague if block.is_known]
        faces += unaccounted(table, seat) if len(faces) < len(vague) else []
        words = tuple(
            f"{face}:{strength}" for face in faces for strength in range(1, table.box.blocks[face].steps + 1)
        )
        yield Reveal(seat, ()).picking(Pick("Blocks shown", words, 1, len(vague)))


class Name(Identify, tag="reveal.names"):
    """The same, where strengths do not matter."""

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"{named(self.side)} names its blocks in {named(self.area)}."
        is_known = all(block.is_known for block in self._shown(table))
        return None if is_known else Ask(self.side, prompt, optional=True)

    def candidates(self, table: Realm, seat: str) -> Iterator[Form[Reveal]]:
        count = sum(not block.is_known for block in self._shown(table))
        yield Reveal(seat, ()).picking(Pick("Blocks shown", tuple(unaccounted(table, seat)), 1, count))


class Locate(Pause, tag="reveal.where"):
    """Blocks whose places the next step needs, and makes public."""

    faces: tuple[str, ...]

    def _lost(self, table: Realm) -> list[str]:
        lost = unaccounted(table, self.side) if table.has_unknown_blocks(self.side) else []
        return [face for face in self.faces if face in lost]

    def ask(self, table: Realm) -> Ask | None:
        if not (lost := self._lost(table)):
            return None
        prompt = f"{named(self.side)} reveals where to find {listed(map(table.name, lost))}."
        return Ask(self.side, prompt, "H1.1")

    def run(self, table: Realm) -> None:
        disclose(table, self.side, (f"{face}@{table.area_of(face) or POOL}" for face in self.faces))

    def candidates(self, table: Realm, seat: str) -> Iterator[Reveal]:
        areas = sorted({area for area, block in table.on_map(seat) if not block.is_known})
        for face in self._lost(table):
            for place in areas if face in table.box.nobles else [*areas, POOL]:
                yield Reveal(seat, (f"{face}@{place}",))

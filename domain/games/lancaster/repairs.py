"""What `check` and `set` lines can name, and where play resumes after a `gap`."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from tablescribe.kit import Malformed, Piece, Question, cannot_repair, listed, quoted, unknown_word

from .components import (
    CARD,
    CONFLICTS,
    LAWS_IN_A_ROW,
    LETTERS,
    ROUNDS,
    SPACES,
    STRENGTHS,
    UNLISTED_LAW,
    UPPER_ROW,
)
from .dealing import DealConflicts, DealLaws, in_full, lay_out_laws, reveal_card
from .france import discard_card
from .parliament import VOTES
from .realm import (
    FAVOURS,
    LAWS,
    OUT_OF_PLAY,
    PROPOSED,
    USED_FAVOURS,
    LancasterStep,
    Realm,
    card_at,
    castle,
    county,
    court,
    face_up,
    is_ally,
    knight,
    pile,
    reserve,
    who,
)
from .scoring import FinalScoring
from .sequence import PHASES, Phase, Round, begin_round
from .verbs import SQUIRE_COUNT


class Zone(NamedTuple):
    """How the scribe reads one part of the table, spells what is in it, and puts it right."""

    read: Callable[[], Sequence[str]]
    spell: Callable[[str], str]
    write: Callable[[Sequence[str]], None]


def zones(table: Realm) -> dict[str, Callable[[Realm], Zone]]:
    """Every name that a line can use, with what makes its `Zone` from the table."""
    return _zones(tuple(table.colours), tuple(table.box.county_words().items()))


@lru_cache(maxsize=64)
def _zones(
    colours: tuple[str, ...], counties: tuple[tuple[str, str], ...]
) -> dict[str, Callable[[Realm], Zone]]:
    found: dict[str, Callable[[Realm], Zone]] = {"start": _start, FAVOURS: _favours}
    found |= {row: partial(_laws, row=row) for row in (LAWS, PROPOSED)}
    for word, letter in counties:
        found[word] = found[county(letter)] = partial(_county, letter=letter)
        found[pile(letter)] = partial(_pile, letter=letter)
    for conflict in CONFLICTS:
        found[conflict] = partial(_conflict, conflict=conflict)
        found[card_at(conflict)] = partial(_card, conflict=conflict)
    for colour in colours:
        for zone in (court(colour), reserve(colour)):
            found[zone] = partial(_knights, zone=zone, colour=colour)
        found[castle(colour)] = partial(_castle, colour=colour)
        if not is_ally(colour):
            found[f"{colour}-noblemen"] = partial(_noblemen, seat=colour)
            found[f"{colour}-extensions"] = partial(_extensions, seat=colour)
    return found


def _among(what: str, known: Collection[str]) -> Callable[[str], str]:
    def spell(word: str) -> str:
        if word not in known:
            raise unknown_word(what, word, known)
        return known[word] if isinstance(known, dict) else word

    return spell


def _with_strength(what: str, known: Collection[str]) -> Callable[[str], str]:
    return _among(f"{what} and strength", [f"{word}:{strength}" for word in known for strength in STRENGTHS])


def _start(table: Realm) -> Zone:
    def write(seats: Sequence[str]) -> None:
        if len(seats) != 1:
            raise cannot_repair("Name one start player.")
        table.publish("start", seats[0])
        table.publish("next-start", None)

    return Zone(lambda: [table.start_player], _among("seat", table.seats), write)


# Tiles and cards


def _favours(table: Realm) -> Zone:
    return _tiles(table, FAVOURS, "favour", _among("favour", tuple(table.box.favours)), USED_FAVOURS)


def _pile(table: Realm, letter: str) -> Zone:
    words = dict.fromkeys((letter, table.box.counties[letter].name), letter)
    return _tiles(table, pile(letter), "nobleman", _among("nobleman", words), OUT_OF_PLAY)


def _noblemen(table: Realm, seat: str) -> Zone:
    return _tiles(table, f"{seat}-noblemen", "nobleman", _among("county", table.box.county_words()), "")


def _extensions(table: Realm, seat: str) -> Zone:
    return _tiles(table, f"{seat}-extensions", "extension", _among("space", SPACES), f"{seat}-unbuilt")


def _tiles(table: Realm, zone: str, kind: str, spell: Callable[[str], str], spare: str) -> Zone:
    """Tiles come from and go to `spare`. If there is none, they are noblemen and use their piles."""

    def write(faces: Sequence[str]) -> None:
        held, wanted = Counter(table.faces(zone)), Counter(faces)
        for face in (held - wanted).elements():
            table.move(face_up(kind, face), zone, spare or pile(face))
        for face in (wanted - held).elements():
            sources = (spare,) if spare else (pile(face), OUT_OF_PLAY)
            source = next((one for one in sources if face in table.faces(one)), None)
            if source is None:
                raise cannot_repair(f"No {kind} {face} is free for {zone}. First `set` the zone that has it.")
            table.move(face_up(kind, face), source, zone)

    return Zone(partial(table.faces, zone), spell, write)


def _laws(table: Realm, row: str) -> Zone:
    def write(laws: Sequence[str]) -> None:
        if len(laws) > LAWS_IN_A_ROW or any(laws.count(one) > 1 for one in laws if one != UNLISTED_LAW):
            raise cannot_repair("A row holds up to three different laws.")
        lay_out_laws(table, row, laws)
        if row == PROPOSED:
            table.drop_values(VOTES)

    spell = _among("law", (*table.box.laws, UNLISTED_LAW))
    return Zone(lambda: [one.face for one in table.row(row)], spell, write)


def _card(table: Realm, conflict: str) -> Zone:
    def spell(word: str) -> str:
        if not CARD.fullmatch(word):
            raise Malformed("word.unknown", f"{quoted(word)} is not a conflict card. Write 7 or 7:8/5/2.")
        return in_full(table, word)

    def write(faces: Sequence[str]) -> None:
        lying = table.pieces(card_at(conflict))
        if len(faces) > 1:
            raise cannot_repair("A conflict has one card.")
        if not faces:
            discard_card(table, conflict)
            table.send_to_court(conflict)
        elif lying:
            table.change(card_at(conflict), lying[0], lying[0].but(face=faces[0]))
        else:
            reveal_card(table, conflict, faces[0])

    return Zone(partial(table.faces, card_at(conflict)), spell, write)


# Knights


def _knights(table: Realm, zone: str, colour: str) -> Zone:
    return Zone(
        lambda: [str(strength) for strength in table.strengths(zone)],
        _among("knight", STRENGTHS),
        lambda words: _station(table, zone, [knight(colour, int(word)) for word in words]),
    )


def _castle(table: Realm, colour: str) -> Zone:
    def write(words: Sequence[str]) -> None:
        placed = (word.split(":") for word in words)
        _station(table, castle(colour), [knight(colour, int(n)).but(tags=(space,)) for space, n in placed])

    return Zone(
        lambda: [f"{one.tags[0]}:{one.strength}" for one in table.pieces(castle(colour))],
        _with_strength("space", SPACES),
        write,
    )


def _county(table: Realm, letter: str) -> Zone:
    def read() -> list[str]:
        holder = table.holder(letter)
        return [_written(holder), *holder.tags] if holder else []

    def spell(word: str) -> str:
        return (
            f"+{int(word)}" if SQUIRE_COUNT.fullmatch(word) else _with_strength("colour", table.colours)(word)
        )

    def write(words: Sequence[str]) -> None:
        squires = tuple(word for word in words if word.startswith("+") and word != "+0")
        knights = [_meant(word).but(tags=squires) for word in words if not word.startswith("+")]
        if len(knights) > 1 or len(squires) > len(knights):
            raise cannot_repair(f"A county holds one knight and its squires, as in `{table.seats[0]}:2 +1`.")
        _station(table, county(letter), knights)

    return Zone(read, spell, write)


def _conflict(table: Realm, conflict: str) -> Zone:
    def write(words: Sequence[str]) -> None:
        knights = list(map(_meant, words))
        order = list(dict.fromkeys(one.owner for one in knights))
        _station(table, conflict, [one.but(slot=order.index(one.owner) + 1) for one in knights])

    return Zone(
        lambda: [_written(one) for one in table.row(conflict)], _with_strength("colour", table.colours), write
    )


def _written(one: Piece) -> str:
    return f"{one.owner}:{one.strength}"


def _meant(word: str) -> Piece:
    colour, strength = word.split(":")
    return knight(colour, int(strength))


def _station(table: Realm, zone: str, wanted: Sequence[Piece]) -> None:
    """Knights leave for the reserve and come from it first, so that `set` lines work in any order."""
    held = Counter(table.pieces(zone))
    for one in (held - Counter(wanted)).elements():
        if zone == reserve(one.owner):
            table.send_to_court(zone, [one])
        else:
            table.send_to_reserve(zone, one)
    for one in (Counter(wanted) - held).elements():
        spare = ((reserve(one.owner), other) for other in table.pieces(reserve(one.owner)))
        for source, other in (*spare, *table.in_play(one.owner)):
            if source != zone and other.strength == one.strength:
                table.move(other, source, zone, one)
                break
        else:
            raise cannot_repair(f"{who(one.owner)} does not have that many {one.strength}-knights.")


# Gaps


class Resume(LancasterStep, frozen=True, tag="resume"):
    """Holds play while the `set` lines are written. The next line of play declines it."""

    def ask(self, table: Realm) -> Question:
        return Question(table.seats[:1], (), "Play goes on once the position is set.", "L2.1", optional=True)


def resume(table: Realm, point: Sequence[str]) -> None:
    rounds = [str(number + 1) for number in range(ROUNDS)]
    match list(point):
        case ["final"]:
            table.then(Resume(), FinalScoring())
        case ["round", number] if number in rounds:
            _clear_board(table)
            table.publish("phase", "end")
            table.then(DealConflicts(), DealLaws(int(number)), Resume(), Round(int(number)))
        case ["round", number, phase] if number in rounds and phase in PHASES:
            _resume_in(table, int(number), Phase(phase))
        case ["round", number, "placement", seat] if number in rounds and seat in table.seats:
            _resume_in(table, int(number), Phase("placement", seat))
        case _:
            text = "Write `gap round N`, `gap round N PHASE`, `gap round N placement SEAT` or `gap final`. "
            raise cannot_repair(f"{text}N is 1 to {ROUNDS}, and PHASE is {listed(PHASES, 'or')}.")


def _resume_in(table: Realm, number: int, phase: Phase) -> None:
    if number != table.round:
        begin_round(table, number)
    table.publish("phase", phase.name)
    table.then(Resume(), phase)


def _clear_board(table: Realm) -> None:
    """Leaves only what lasts from one round to the next."""
    for zone in (*map(county, LETTERS), *map(castle, table.colours), *UPPER_ROW):
        table.send_to_court(zone)
    for conflict in UPPER_ROW:
        discard_card(table, conflict)

"""L2: what players gain and pay, wherever it comes from."""

from collections.abc import Iterator, Sequence

from tablescribe.kit import DONE, Action, Objection, Piece, Question, listed

from .components import CONFLICTS, LETTERS
from .goods import EXTENSIONS, GOODS, POINTS, RECRUITS, UPGRADES, Amounts, described
from .realm import (
    OUT_OF_PLAY,
    LancasterStep,
    Realm,
    castle,
    county,
    court,
    face_up,
    fault,
    is_ally,
    knight,
    line,
    pile,
    reserve,
    seat_of,
    verb_for,
    who,
)


def grant(table: Realm, colour: str, reward: Amounts, source: str, why: str, rule: str, key: str) -> None:
    """Gives what needs no choice, and asks for the rest. `key` is where the edition has the reward."""
    if not is_ally(colour):  # L10.4
        give(table, colour, reward, source, why)
    for _ in range(reward.get(RECRUITS, 0)):
        recruit(table, colour)
    if reward.get(EXTENSIONS) and not is_ally(colour):
        table.then(Build(colour, rule, reward[EXTENSIONS], optional=source == "law", key=key))
    table.then(*[Upgrade(colour, rule)] * reward.get(UPGRADES, 0))


def give(table: Realm, seat: str, reward: Amounts, source: str, why: str) -> None:
    for kind in GOODS:
        table.gain(kind, seat, reward.get(kind, 0))
    table.score(POINTS, seat, reward.get(POINTS, 0), source, why)


def usable_by(colour: str, reward: Amounts) -> Amounts:
    return {kind: n for kind, n in reward.items() if kind in (RECRUITS, UPGRADES) or not is_ally(colour)}


def recruit(table: Realm, colour: str) -> None:
    if one := table.find_knight(reserve(colour), colour, 1):
        table.move(one, reserve(colour), court(colour))
        table.tell(f"A new 1-knight joins {who(colour)}'s court.")
    else:
        table.tell(f"{who(colour)} has no 1-knight in reserve, so the recruit is lost.")


def shortfall(table: Realm, seat: str, price: Amounts, rule: str, purpose: str) -> Iterator[Objection]:
    """The objection to paying more than is in hand. It gives a total, so it stays behind the screen."""
    held = {kind: table.count(kind, seat) for kind in price if table.count(kind, seat) < price[kind]}
    if not held:
        return
    has = listed(f"{count} {kind}" if count != 1 else described({kind: 1}) for kind, count in held.items())
    text = f"{who(seat)} needs {described(price)} {purpose}, but has {has}."
    key = ""
    if table.round > 1 or table.word("phase") not in ("placement", "parliament", "laws"):
        key = "counties"
    elif any(seat in table.spaces_taken(conflict) for conflict in CONFLICTS):
        key = "favours"
    if key:
        text += f" If a reward paid more than we counted, `set {next(iter(held))} {seat} N` puts it right."
    yield Objection("goods.too-few", rule, text, public=table.has_allies, key=key)


def nobleman_objections(table: Realm, colour: str, letter: str) -> Iterator[Objection]:
    name = table.county_name(letter)
    if not table.pieces(pile(letter)):
        yield fault("nobleman.none-left", "L2.6", f"{name} has no nobleman left.")
    if letter in table.noblemen(colour):
        yield fault("nobleman.held", "L2.6", f"{who(colour)} already has the nobleman of {name}.")


def take_nobleman(table: Realm, colour: str, letter: str) -> None:
    tile, name = face_up("nobleman", letter), table.county_name(letter)
    if not table.pieces(pile(letter)):
        table.tell(f"{name} has no nobleman left for {who(colour)}.")
    elif is_ally(colour):  # L10.7, L10.9
        table.move(tile, pile(letter), OUT_OF_PLAY)
        table.tell(f"{who(colour)} removes a nobleman of {name} from the game.")
    else:
        table.move(tile, pile(letter), f"{colour}-noblemen")
        table.tell(f"A nobleman of {name} joins {who(colour)}'s table.")


class Build(LancasterStep, frozen=True, tag="build"):
    seat: str
    rule: str
    count: int = 1
    optional: bool = False
    key: str = ""

    def ask(self, table: Realm) -> Question | None:
        if not table.unbuilt(self.seat):
            return None
        prompt = f"{who(self.seat)} {'may build' if self.optional else 'builds'} an extension."
        return Question((self.seat,), ("build",), prompt, self.rule, self.optional)

    def run(self, table: Realm) -> None:
        table.tell(f"{who(self.seat)}'s castle is complete, so the extension is lost.")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (line(seat, "build", space) for space in table.unbuilt(seat))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        if action.args[0] not in (unbuilt := table.unbuilt(self.seat)):
            text = (
                f"{who(self.seat)} has already built {action.args[0]}. Unbuilt: {listed(unbuilt) or 'none'}."
            )
            yield fault("build.built", "L2.5", text, impossible=True)

    def resolve(self, table: Realm, action: Action) -> None:
        space = action.args[0]
        table.move(face_up("extension", space), f"{self.seat}-unbuilt", f"{self.seat}-extensions")
        table.tell(f"{who(self.seat)} builds the {space} extension.")
        if standing := table.knights_on(self.seat, space):
            table.send_to_court(castle(self.seat), standing)
            table.tell("The knight that stood there returns to court.")
        if self.count > 1:
            table.then(Build(self.seat, self.rule, self.count - 1, self.optional, self.key))

    def omission(self, table: Realm) -> Objection | None:
        if not self.key:
            return None
        text = f"{who(self.seat)} gained an extension and must build it: `{self.seat} build SPACE`."
        return fault("build.omitted", "L2.7", text, key=self.key)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} builds nothing.")

    def weight(self, table: Realm, action: Action) -> float:
        return 0.1 if action.verb == DONE else 1


class Upgrade(LancasterStep, frozen=True, tag="upgrade"):
    """`rule` is where it comes from, which for two laws limits the choice of knight."""

    colour: str
    rule: str

    def ask(self, table: Realm) -> Question | None:
        if not self.is_possible(table):
            return None
        which = {"LAW1": "a deployed knight", "LAW10": "a deployed 3-knight"}.get(self.rule, "a knight")
        prompt = f"{who(self.colour)} may upgrade {which}."
        return Question((seat_of(self.colour),), (verb_for(self.colour, "upgrade"),), prompt, self.rule, True)

    def run(self, table: Realm) -> None:
        table.tell(f"{who(self.colour)} has no knight that can take the upgrade, so it is lost.")

    def is_possible(self, table: Realm) -> bool:
        return any(not any(self.objections(table, one)) for one in self.candidates(table, self.colour))

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        places = ((*_place_words(zone, one), str(one.strength)) for zone, one in table.in_play(self.colour))
        return (line(self.colour, "upgrade", *words) for words in dict.fromkeys(places))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        *place, strength = action.args
        name, stronger = who(self.colour), int(strength) + 1
        if self.knight_meant(table, self.colour, action.args) is None:
            text = f"{name} has no {strength}-knight {_whereabouts(table, place)}."
            yield fault("upgrade.no-knight", "L2.3", text, impossible=True)
            if any(self.knight_meant(table, one, action.args) for one in table.colours_of(action.seat)):
                text = f"This upgrade was earned by {name}, and cannot go to the other colour."
                yield fault("upgrade.other-colour", "L10.4", text, default=True)
        elif stronger not in table.strengths(reserve(self.colour)):
            text = f"A {strength}-knight is upgraded to a {stronger}-knight, and {name} has none in reserve."
            yield fault("upgrade.none-in-reserve", "L2.3", text, impossible=True)
        if self.rule in ("LAW1", "LAW10") and place == ["court"]:
            text = "This law upgrades only a knight in a county, a castle or a conflict."
            yield fault("upgrade.not-deployed", self.rule, text)
        if self.rule == "LAW10" and strength != "3":
            yield fault("upgrade.not-a-three", self.rule, "This law upgrades only a 3-knight.")

    def resolve(self, table: Realm, action: Action) -> None:
        meant = self.knight_meant(table, self.colour, action.args)
        assert meant is not None
        zone, old = meant
        new = old.but(strength=old.strength + 1)
        table.send_to_reserve(zone, old)
        table.move(knight(self.colour, new.strength), reserve(self.colour), zone, new)
        where = _whereabouts(table, _place_words(zone, old))
        table.tell(f"{who(self.colour)} upgrades a {old.strength}-knight {where} to a {new.strength}-knight.")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(self.colour)} declines the upgrade.")

    def weight(self, table: Realm, action: Action) -> float:
        return 0.05 if action.verb == DONE else 1

    def knight_meant(self, table: Realm, colour: str, words: Sequence[str]) -> tuple[str, Piece] | None:
        for zone, one in table.in_play(colour):
            if (*_place_words(zone, one), str(one.strength)) == tuple(words):
                return zone, one
        return None


class LateUpgrade(Upgrade, frozen=True, tag=False):
    """By now the knight may have gone from its county or castle back to court."""

    def knight_meant(self, table: Realm, colour: str, words: Sequence[str]) -> tuple[str, Piece] | None:
        here = super().knight_meant(table, colour, words)
        return here or super().knight_meant(table, colour, ("court", words[-1]))


_LETTER_OF = {county(letter): letter for letter in LETTERS}


def _place_words(zone: str, one: Piece) -> tuple[str, ...]:
    if zone == castle(one.owner):
        return ("castle", *one.tags)
    return ("court",) if zone == court(one.owner) else (_LETTER_OF.get(zone, zone),)


def _whereabouts(table: Realm, place: Sequence[str]) -> str:
    if place[0] == "castle":
        return f"on the castle's {place[1]} space"
    if place[0] in LETTERS:
        return f"in {table.county_name(place[0])}"
    return "at court" if place[0] == "court" else f"in the {place[0]} conflict"

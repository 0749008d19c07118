"""L2: what players gain and pay, wherever it comes from."""

from collections.abc import Iterator
from typing import Annotated, Literal

from tablescribe.kit import After, Ask, Objection, Piece, Pile, Step, listed, openly, privately

from .colours import Order, is_ally, seat_of, who, with_ally_form
from .components import CONFLICTS, LETTERS, SPACES
from .goods import EXTENSIONS, GOODS, POINTS, RECRUITS, UPGRADES, Amounts, described
from .realm import Conflict, County, Posted, Realm, Space, Strength, knight, strengths


def grant(table: Realm, colour: str, reward: Amounts, source: str, why: str, rule: str, key: str) -> None:
    """Gives what needs no choice, and asks for the rest. `key` is where the edition has the reward."""
    if not is_ally(colour):  # L10.4
        give(table, colour, reward, source, why)
    for _ in range(reward.get(RECRUITS, 0)):
        recruit(table, colour)
    if reward.get(EXTENSIONS) and not is_ally(colour):
        table.then(Building(colour, rule, reward[EXTENSIONS], optional=source == "law", key=key))
    table.then(*[Upgrading(colour, rule)] * reward.get(UPGRADES, 0))


def give(table: Realm, seat: str, reward: Amounts, source: str, why: str) -> None:
    for kind in GOODS:
        table.gain(kind, seat, reward.get(kind, 0))
    table.points.score(seat, reward.get(POINTS, 0), source, why)


def usable_by(colour: str, reward: Amounts) -> Amounts:
    return {kind: n for kind, n in reward.items() if kind in (RECRUITS, UPGRADES) or not is_ally(colour)}


def recruit(table: Realm, colour: str) -> None:
    if knight(colour, 1) in table.reserve[colour]:
        table.move(knight(colour, 1), table.reserve[colour], table.court[colour])
        table.tell(f"A new 1-knight joins {who(colour)}'s court.")
    else:
        table.tell(f"{who(colour)} has no 1-knight in reserve, so the recruit is lost.")


def shortfall(table: Realm, seat: str, price: Amounts, rule: str, purpose: str) -> Iterator[Objection]:
    """The objection to paying more than is in hand. It gives a total, so it stays behind the screen."""
    held = {kind: table.count(kind, seat) for kind in price if table.count(kind, seat) < price[kind]}
    if not held:
        return
    if unknown := [kind for kind in held if not table.state.knows(kind, seat)]:
        text = f"The record does not know {who(seat)}'s {listed(unknown)}."
        yield privately.unverified("goods.unknown", rule, text)
    if not (held := {kind: count for kind, count in held.items() if kind not in unknown}):
        return
    has = listed(f"{count} {kind}" if count != 1 else described({kind: 1}) for kind, count in held.items())
    text = f"{who(seat)} needs {described(price)} {purpose}, but has {has}."
    key = ""
    if table.round > 1 or table.phase not in ("placement", "parliament", "laws"):
        key = "counties"
    elif any(seat in table.spaces_taken(conflict) for conflict in CONFLICTS):
        key = "favours"
    if key:
        text += f" If a reward paid more than we counted, `set {next(iter(held))} {seat} N` puts it right."
    yield (openly if table.has_allies else privately).illegal("goods.too-few", rule, text, key=key)


def nobleman_objections(table: Realm, colour: str, letter: str) -> Iterator[Objection]:
    name = table.county_name(letter)
    if not table.noblemen_of[letter]:
        yield openly.illegal("nobleman.none-left", "L2.6", f"{name} has no nobleman left.")
    if letter in table.noblemen[colour].faces:
        yield openly.illegal("nobleman.held", "L2.6", f"{who(colour)} already has the nobleman of {name}.")


def take_nobleman(table: Realm, colour: str, letter: str) -> None:
    pile, name = table.noblemen_of[letter], table.county_name(letter)
    if not pile:
        table.tell(f"{name} has no nobleman left for {who(colour)}.")
    elif is_ally(colour):  # L10.7, L10.9
        pile.give(letter, to=table.out_of_play)
        table.tell(f"{who(colour)} removes a nobleman of {name} from the game.")
    else:
        pile.give(letter, to=table.noblemen[colour])
        table.tell(f"A nobleman of {name} joins {who(colour)}'s table.")


@with_ally_form(barred=("L10.2", "An ally's castle cannot be extended."))
class Build(Order, rule="L2.5"):
    """Builds an extension."""

    space: Space

    def objections(self, table: Realm) -> Iterator[Objection]:
        if self.space not in (faces := table.unbuilt[self.seat].faces):
            unbuilt = [one for one in SPACES if one in faces]
            text = f"{who(self.seat)} has already built {self.space}. Unbuilt: {listed(unbuilt) or 'none'}."
            yield openly.impossible("build.built", "L2.5", text)

    def resolve(self, table: Realm) -> None:
        table.unbuilt[self.seat].give(self.space, to=table.extensions[self.seat])
        table.tell(f"{who(self.seat)} builds the {self.space} extension.")
        if standing := table.knights_on(self.seat, self.space):
            table.send_to_court(table.castle[self.seat], standing)
            table.tell("The knight that stood there returns to court.")


class Building(Step[Realm, Build], tag="build"):
    seat: str
    rule: str
    count: int = 1
    optional: bool = False
    key: str = ""
    decline_weight = 0.1

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"{who(self.seat)} {'may build' if self.optional else 'builds'} an extension."
        has_chosen = self.rule == "L1.4" and table.extensions[self.seat]
        is_due = table.unbuilt[self.seat] and not has_chosen
        return Ask(self.seat, prompt, self.rule, self.optional, moves=[Build]) if is_due else None

    def run(self, table: Realm) -> None:
        if not table.unbuilt[self.seat]:
            table.tell(f"{who(self.seat)}'s castle is complete, so the extension is lost.")

    def resolve(self, table: Realm, move: Build) -> None:
        move.resolve(table)
        if self.count > 1:
            table.then(Building(self.seat, self.rule, self.count - 1, self.optional, self.key))

    def omission(self, table: Realm) -> Objection | None:
        text = f"{who(self.seat)} gained an extension and must build it: `{self.seat} build SPACE`."
        return openly.illegal("build.omitted", "L2.7", text, key=self.key) if self.key else None

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} builds nothing.")


@with_ally_form()
class Upgrade(Order, rule="L2.3"):
    """Upgrades the knight of that strength that stands there."""

    place: Annotated[Literal["court"] | County | Conflict, "in {}"]
    strength: Annotated[Strength, "({})"]

    def whereabouts(self, table: Realm) -> str:
        if self.place in LETTERS:
            return f"in {table.county_name(self.place)}"
        return "at court" if self.place == "court" else f"in the {self.place} conflict"


@with_ally_form()
class UpgradeInCastle(Upgrade, verb="upgrade", rule="L2.3"):
    place: Annotated[Space, After("castle")]

    def whereabouts(self, table: Realm) -> str:
        return f"on the castle's {self.place} space"


def _upgrade_of(pile: Pile[Realm], one: Piece) -> Upgrade:
    if pile.zone is Realm.castle:
        return UpgradeInCastle.by(one.owner)(seat_of(one.owner), one.tags[0], one.strength)
    place = "court" if pile.zone is Realm.court else pile.key
    return Upgrade.by(one.owner)(seat_of(one.owner), place, one.strength)


class Upgrading(Step[Realm, Upgrade], tag="upgrade"):
    """`rule` is where it comes from, which for two laws limits the choice of knight."""

    colour: str
    rule: str
    decline_weight = 0.05

    def ask(self, table: Realm) -> Ask | None:
        if not self.is_possible(table):
            return None
        which = {"LAW1": "a deployed knight", "LAW10": "a deployed 3-knight"}.get(self.rule, "a knight")
        prompt = f"{who(self.colour)} may upgrade {which}."
        return Ask(seat_of(self.colour), prompt, self.rule, optional=True, moves=[Upgrade.by(self.colour)])

    def run(self, table: Realm) -> None:
        table.tell(f"{who(self.colour)} has no knight that can take the upgrade, so it is lost.")

    def is_possible(self, table: Realm) -> bool:
        return any(not any(self.objections(table, one)) for one in self.candidates(table, self.colour))

    def candidates(self, table: Realm, seat: str) -> Iterator[Upgrade]:
        return iter(dict.fromkeys(_upgrade_of(*one) for one in table.in_play(self.colour)))

    def objections(self, table: Realm, move: Upgrade) -> Iterator[Objection]:
        name, strength, stronger = who(self.colour), move.strength, move.strength + 1
        if self.knight_meant(table, self.colour, move.place, strength) is None:
            text = f"{name} has no {strength}-knight {move.whereabouts(table)}."
            yield openly.impossible("upgrade.no-knight", "L2.3", text)
            if any(
                self.knight_meant(table, one, move.place, strength) for one in table.colours_of(move.seat)
            ):
                text = f"This upgrade was earned by {name}, and cannot go to the other colour."
                yield openly.illegal("upgrade.other-colour", "L10.4", text, default=True)
        elif stronger not in strengths(table.reserve[self.colour]):
            text = f"A {strength}-knight is upgraded to a {stronger}-knight, and {name} has none in reserve."
            yield openly.impossible("upgrade.none-in-reserve", "L2.3", text)
        if self.rule in ("LAW1", "LAW10") and move.place == "court":
            text = "This law upgrades only a knight in a county, a castle or a conflict."
            yield openly.illegal("upgrade.not-deployed", self.rule, text)
        if self.rule == "LAW10" and strength != 3:
            yield openly.illegal("upgrade.not-a-three", self.rule, "This law upgrades only a 3-knight.")

    def resolve(self, table: Realm, move: Upgrade) -> None:
        meant = self.knight_meant(table, self.colour, move.place, move.strength)
        assert meant is not None
        pile, old = meant
        new = old.but(strength=old.strength + 1)
        table.send_to_reserve(pile, old)
        table.move(knight(self.colour, new.strength), table.reserve[self.colour], pile, new)
        where = _upgrade_of(pile, old).whereabouts(table)
        table.tell(f"{who(self.colour)} upgrades a {old.strength}-knight {where} to a {new.strength}-knight.")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(self.colour)} declines the upgrade.")

    def knight_meant(self, table: Realm, colour: str, place: str, strength: int) -> Posted | None:
        alike = (posted for posted in table.in_play(colour) if posted[1].strength == strength)
        return next((posted for posted in alike if _upgrade_of(*posted).place == place), None)


class LateUpgrading(Upgrading):
    """By now the knight may have gone from its county or castle back to court."""

    def knight_meant(self, table: Realm, colour: str, place: str, strength: int) -> Posted | None:
        here = super().knight_meant(table, colour, place, strength)
        return here or super().knight_meant(table, colour, "court", strength)

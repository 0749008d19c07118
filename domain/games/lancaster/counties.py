"""L5: the counties pay their holders."""

from collections.abc import Iterator

from tablescribe.kit import Action, Objection, Question

from .components import LETTERS, ROUNDS
from .gains import grant, nobleman_objections, shortfall, take_nobleman, usable_by
from .goods import GOLD, SQUIRES, amounts, counted, described
from .realm import (
    LancasterStep,
    Realm,
    colour_of,
    county,
    fault,
    is_ally,
    line,
    pile,
    seat_of,
    squires_with,
    verb_for,
    who,
)


def last_claim(table: Realm, colour: str) -> str:
    """The letter of the county whose reward this colour took last in this round, if any."""
    return table.word(f"this-round.claimed.{colour}")


def _next_to_pay(table: Realm) -> tuple[str, str] | None:
    """The first occupied county, and the colour that holds it."""
    return next(((letter, holder.owner) for letter in LETTERS if (holder := table.holder(letter))), None)


class Claim(LancasterStep, frozen=True, tag="county"):
    def ask(self, table: Realm) -> Question | None:
        if (due := _next_to_pay(table)) is None:
            return None
        letter, colour = due
        name, reward = table.county_name(letter), described(amounts(table.box.counties[letter].reward))
        prompt = f"{who(colour)} takes the nobleman of {name}, or {reward}, "
        prompt += f"or both for {table.box.prices.both} gold."
        if is_ally(colour):
            prompt = f"{who(colour)} removes a nobleman of {name}, or takes what it can use of {reward}."
        return Question((seat_of(colour),), (verb_for(colour, "take"),), prompt, "L5.2")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        _, colour = self._due(table)
        return (line(colour, "take", choice) for choice in ("nobleman", "reward", "both"))

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        (letter, colour), choice = self._due(table), action.args[0]
        if choice != "reward":
            yield from nobleman_objections(table, colour, letter)
        if not is_ally(colour):
            if choice == "both":
                yield from shortfall(table, colour, {GOLD: table.box.prices.both}, "L5.2", "to take both")
        elif choice == "both" or (choice == "nobleman" and not table.pieces(pile(letter))):
            text = "An ally takes the reward, or removes a nobleman who is there, and never does both."
            yield fault("ally.county", "L10.9", text, default=True)

    def resolve(self, table: Realm, action: Action) -> None:
        letter, colour, choice = self._due(table)[0], colour_of(action), action.args[0]
        name = table.county_name(letter)
        if choice == "both":
            table.pay(action.seat, {GOLD: table.box.prices.both})
            table.tell(f"{who(action.seat)} pays {table.box.prices.both} gold to take both in {name}.")
        if choice != "reward":
            take_nobleman(table, colour, letter)
        if choice != "nobleman":
            reward = usable_by(colour, amounts(table.box.counties[letter].reward))
            table.tell(f"{name} gives {who(colour)} {described(reward)}.")
            table.publish(f"this-round.claimed.{colour}", letter)
            grant(table, colour, reward, "county", name, "L5.2", f"counties.{letter}.reward")
        table.then(Vacate(letter))
        marker = table.box.start_player
        if (
            letter == marker.county
            and table.round < ROUNDS
            and not (marker.needs_reward and choice == "nobleman")
        ):
            table.then(NameStartPlayer(action.seat))
        table.then(self)

    def weight(self, table: Realm, action: Action) -> float:
        return {"nobleman": 1, "reward": 1.5, "both": 4}[action.args[0]]

    @staticmethod
    def _due(table: Realm) -> tuple[str, str]:
        due = _next_to_pay(table)
        assert due is not None
        return due


class Vacate(LancasterStep, frozen=True, tag="county.vacate"):
    letter: str

    def run(self, table: Realm) -> None:
        if (holder := table.holder(self.letter)) and (squires := squires_with(holder)):
            name, escort = table.county_name(self.letter), counted(squires, SQUIRES)
            table.tell(f"The knight in {name} returns to court, giving up {escort}.")
        table.send_to_court(county(self.letter))


class NameStartPlayer(LancasterStep, frozen=True, tag="county.start"):
    seat: str

    def ask(self, table: Realm) -> Question:
        return Question((self.seat,), ("start",), f"{who(self.seat)} names the next start player.", "L5.5")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        return (line(seat, "start", named) for named in table.seats)

    def resolve(self, table: Realm, action: Action) -> None:
        table.publish("next-start", action.args[0])
        table.tell(f"{who(self.seat)} names {who(action.args[0])} to start the next round.")

    def omission(self, table: Realm) -> Objection:
        name = table.county_name(table.box.start_player.county)
        text = f"{who(self.seat)} held {name} and must name the next start player: `{self.seat} start SEAT`."
        return fault("start.omitted", "L5.5", text, key="start-player.needs-reward")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} names no start player.")

    def weight(self, table: Realm, action: Action) -> float:
        return 4 if action.args[0] == self.seat else 1

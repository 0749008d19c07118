"""L5: the counties pay their holders."""

from collections.abc import Iterator
from typing import Literal

from tablescribe.kit import Ask, Objection, Seat, Step, openly

from .colours import Order, is_ally, seat_of, who, with_ally_form
from .components import ROUNDS
from .gains import grant, nobleman_objections, shortfall, take_nobleman, usable_by
from .goods import GOLD, SQUIRES, amounts, counted, described
from .realm import COUNTIES, Realm, squires_with


def _next_to_pay(table: Realm) -> str:
    return next((letter for letter, zone in COUNTIES.items() if zone in table.state.zones), "")


@with_ally_form()
class Take(Order, rule="L5.2"):
    """Chooses what the next occupied county pays."""

    choice: Literal["nobleman", "reward", "both"]

    def objections(self, table: Realm) -> Iterator[Objection]:
        letter, choice = _next_to_pay(table), self.choice
        if choice != "reward":
            yield from nobleman_objections(table, self.colour, letter)
        if not self.for_ally:
            if choice == "both":
                yield from shortfall(table, self.seat, {GOLD: table.box.prices.both}, "L5.2", "to take both")
        elif choice == "both" or (choice == "nobleman" and not table.noblemen_of[letter]):
            text = "An ally takes the reward, or removes a nobleman who is there, and never does both."
            yield openly.illegal("ally.county", "L10.9", text, default=True)

    def resolve(self, table: Realm) -> None:
        letter, colour, marker = _next_to_pay(table), self.colour, table.box.start_player
        name = table.county_name(letter)
        if self.choice == "both":
            table.pay(self.seat, {GOLD: table.box.prices.both})
            table.tell(f"{who(self.seat)} pays {table.box.prices.both} gold to take both in {name}.")
        if self.choice != "reward":
            take_nobleman(table, colour, letter)
        if self.choice != "nobleman":
            reward = usable_by(colour, amounts(table.box.counties[letter].reward))
            table.tell(f"{name} gives {who(colour)} {described(reward)}.")
            table.last_claim[colour] = letter
            grant(table, colour, reward, "county", name, "L5.2", f"counties.{letter}.reward")
        table.then(Vacate(letter))
        has_marker = letter == marker.county and not (marker.needs_reward and self.choice == "nobleman")
        if has_marker and table.round < ROUNDS:
            table.then(NameStartPlayer(self.seat))
        table.then(Claim())

    def weight(self, table: Realm) -> float:
        return {"nobleman": 1, "reward": 1.5, "both": 4}[self.choice]


class Claim(Step[Realm, Take], tag="county"):
    def ask(self, table: Realm) -> Ask | None:
        if not (holder := table.holder(letter := _next_to_pay(table))):
            return None
        colour, both = holder.owner, table.box.prices.both
        name, reward = table.county_name(letter), described(amounts(table.box.counties[letter].reward))
        prompt = f"{who(colour)} takes the nobleman of {name}, or {reward}, or both for {both} gold."
        if is_ally(colour):
            prompt = f"{who(colour)} removes a nobleman of {name}, or takes what it can use of {reward}."
        return Ask(seat_of(colour), prompt, "L5.2", moves=[Take.by(colour)])


class Vacate(Step[Realm], tag="county.vacate"):
    letter: str

    def run(self, table: Realm) -> None:
        if (holder := table.holder(self.letter)) and (squires := squires_with(holder)):
            name, escort = table.county_name(self.letter), counted(squires, SQUIRES)
            table.tell(f"The knight in {name} returns to court, giving up {escort}.")
        table.send_to_court(table.county[self.letter])


class Start(Order, rule="L5.5"):
    """Names the next start player."""

    named: Seat

    def resolve(self, table: Realm) -> None:
        table.next_start = self.named
        table.tell(f"{who(self.seat)} names {who(self.named)} to start the next round.")

    def weight(self, table: Realm) -> float:
        return 4 if self.named == self.seat else 1


class NameStartPlayer(Step[Realm, Start], tag="county.start"):
    seat: str

    def ask(self, table: Realm) -> Ask:
        return Ask(self.seat, f"{who(self.seat)} names the next start player.")

    def omission(self, table: Realm) -> Objection:
        name = table.county_name(table.box.start_player.county)
        text = f"{who(self.seat)} held {name} and must name the next start player: `{self.seat} start SEAT`."
        return openly.illegal("start.omitted", "L5.5", text, key="start-player.needs-reward")

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(seat)} names no start player.")

"""L3.14: the king's favour for a knight sent to France."""

from collections.abc import Iterator
from typing import Annotated, Self

from tablescribe.kit import Ask, Objection, Step, Word, listed, openly, title

from .colours import Order, seat_of, who, with_ally_form
from .components import LETTERS
from .gains import grant, nobleman_objections, take_nobleman, usable_by
from .goods import NOBLEMEN, amounts, described
from .realm import FAVOUR, County, Realm


@with_ally_form()
class Favour(Order, rule="L3.14", reads="Favour:"):
    """Picks a favour, naming the county of any nobleman."""

    tile: Annotated[str, Word("TILE", FAVOUR.supply)]
    county: Annotated[County, "of {}"] = ""

    @classmethod
    def candidates(cls, table: Realm, seat: str) -> Iterator[Self]:
        for tile in dict.fromkeys(table.favours.faces):
            counties = ("", *LETTERS) if _gives_nobleman(table, tile) else ("",)
            yield from (cls(seat, tile, county) for county in counties)

    def objections(self, table: Realm) -> Iterator[Objection]:
        tile = self.tile
        if tile not in table.favours.faces:
            text = f"The {tile} favour is not face up. Face up: {listed(table.favours.faces) or 'none'}."
            yield openly.illegal("favour.used", "L3.14", text, key=f"favours.{tile}.copies")
        if not _gives_nobleman(table, tile):
            if self.county:
                text = f"The {tile} favour gives no nobleman, so name no county."
                yield openly.illegal("favour.no-nobleman", "L3.14", text, key=f"favours.{tile}.reward")
        elif self.county:
            yield from nobleman_objections(table, self.colour, self.county)
        elif free := [one for one in LETTERS if not any(nobleman_objections(table, self.colour, one))]:
            text = f"This favour takes a nobleman. Name his county: {listed(free, 'or')}."
            yield openly.illegal("favour.unnamed-county", "L3.14", text, default=True)
            yield openly.illegal("gain.declined", "L2.7", "A nobleman who can be taken cannot be declined.")

    def resolve(self, table: Realm) -> None:
        tile, reward = self.tile, amounts(table.box.favours[self.tile].reward)
        if tile in table.favours.faces:
            table.favours.give(tile, to=table.used_favours)
        text = f"{who(self.colour)} takes the king's favour of {described(reward)}"
        is_wasted = self.for_ally and not self.county and not usable_by(self.colour, reward)
        table.tell(f"{text}, which an ally cannot use." if is_wasted else f"{text}.")
        if self.county:
            take_nobleman(table, self.colour, self.county)
        grant(table, self.colour, reward, "favour", title(tile), "L3.14", f"favours.{tile}.reward")

    def weight(self, table: Realm) -> float:
        return 0.2 if self.county else 1


class PickFavour(Step[Realm, Favour], tag="favour"):
    colour: str

    def ask(self, table: Realm) -> Ask | None:
        prompt = f"{who(self.colour)} picks one of the king's favours."
        return (
            Ask(seat_of(self.colour), prompt, "L3.14", moves=[Favour.by(self.colour)])
            if table.favours
            else None
        )

    def run(self, table: Realm) -> None:
        table.tell("The king has no favour left this round.")

    def omission(self, table: Realm) -> Objection:
        text = f"{who(self.colour)} sent a knight to France and must pick a favour: "
        return openly.illegal(
            "favour.omitted", "L3.14", f"{text}{listed(table.favours.faces, 'or')}.", default=True
        )

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(self.colour)} takes no favour.")


def _gives_nobleman(table: Realm, tile: str) -> bool:
    return NOBLEMEN in amounts(table.box.favours[tile].reward)

"""L3.14: the king's favour for a knight sent to France."""

from collections.abc import Iterator

from tablescribe.kit import Action, Objection, Question, listed, title

from .components import LETTERS
from .gains import grant, nobleman_objections, take_nobleman, usable_by
from .goods import NOBLEMEN, amounts, described
from .realm import (
    FAVOURS,
    USED_FAVOURS,
    LancasterStep,
    Realm,
    face_up,
    fault,
    is_ally,
    line,
    seat_of,
    verb_for,
    who,
)


def restore_favours(table: Realm) -> None:
    for tile in table.pieces(USED_FAVOURS):
        table.move(tile, USED_FAVOURS, FAVOURS)


class PickFavour(LancasterStep, frozen=True, tag="favour"):
    colour: str

    def ask(self, table: Realm) -> Question | None:
        if not table.pieces(FAVOURS):
            return None
        prompt = f"{who(self.colour)} picks one of the king's favours."
        return Question((seat_of(self.colour),), (verb_for(self.colour, "favour"),), prompt, "L3.14")

    def run(self, table: Realm) -> None:
        table.tell("The king has no favour left this round.")

    def candidates(self, table: Realm, seat: str) -> Iterator[Action]:
        for tile in dict.fromkeys(table.faces(FAVOURS)):
            yield line(self.colour, "favour", tile)
            if _gives_nobleman(table, tile):
                yield from (line(self.colour, "favour", tile, letter) for letter in LETTERS)

    def objections(self, table: Realm, action: Action) -> Iterator[Objection]:
        tile, *named = action.args
        if tile not in table.faces(FAVOURS):
            text = f"The {tile} favour is not face up. Face up: {listed(table.faces(FAVOURS)) or 'none'}."
            yield fault("favour.used", "L3.14", text, key=f"favours.{tile}.copies")
        if not _gives_nobleman(table, tile):
            if named:
                text = f"The {tile} favour gives no nobleman, so name no county."
                yield fault("favour.no-nobleman", "L3.14", text, key=f"favours.{tile}.reward")
        elif named:
            yield from nobleman_objections(table, self.colour, named[0])
        elif free := [one for one in LETTERS if not any(nobleman_objections(table, self.colour, one))]:
            text = f"This favour takes a nobleman. Name his county: {listed(free, 'or')}."
            yield fault("favour.unnamed-county", "L3.14", text, default=True)
            yield fault("gain.declined", "L2.7", "A nobleman who can be taken cannot be declined.")

    def resolve(self, table: Realm, action: Action) -> None:
        tile, *named = action.args
        if tile in table.faces(FAVOURS):
            table.move(face_up("favour", tile), FAVOURS, USED_FAVOURS)
        reward = amounts(table.box.favours[tile].reward)
        text = f"{who(self.colour)} takes the king's favour of {described(reward)}"
        is_wasted = is_ally(self.colour) and not named and not usable_by(self.colour, reward)
        table.tell(f"{text}, which an ally cannot use." if is_wasted else f"{text}.")
        if named:
            take_nobleman(table, self.colour, named[0])
        grant(table, self.colour, reward, "favour", title(tile), "L3.14", f"favours.{tile}.reward")

    def omission(self, table: Realm) -> Objection:
        text = f"{who(self.colour)} sent a knight to France and must pick a favour: "
        return fault("favour.omitted", "L3.14", f"{text}{listed(table.faces(FAVOURS), 'or')}.", default=True)

    def decline(self, table: Realm, seat: str) -> None:
        table.tell(f"{who(self.colour)} takes no favour.")

    def weight(self, table: Realm, action: Action) -> float:
        return 0.2 if len(action.args) > 1 else 1


def _gives_nobleman(table: Realm, tile: str) -> bool:
    return NOBLEMEN in amounts(table.box.favours[tile].reward)

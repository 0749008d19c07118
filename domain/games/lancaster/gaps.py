"""Catching up with a table: where play resumes, what to forget, and what to ask for."""

from collections.abc import Iterator, Sequence

from tablescribe.kit import Ask, Step, cannot_repair, listed, title

from .colours import who
from .components import LOWER_ROW, ROUNDS, UPPER_ROW
from .dealing import DealConflicts, DealLaws, lay_out_laws
from .realm import Realm
from .scoring import FinalScoring, finish
from .screens import LiftScreens
from .sequence import PHASES, Phase, Round, begin_round


class Resume(Step[Realm], tag="resume"):
    """Holds play while the `set` lines are written. The next line of play declines it."""

    def ask(self, table: Realm) -> Ask:
        return Ask(table.seats[0], "Play goes on once the position is set.", "L2.1", optional=True)


def resume(table: Realm, point: Sequence[str]) -> None:
    rounds = [str(number + 1) for number in range(ROUNDS)]
    match list(point):
        case ["final"]:
            table.then(Resume(), LiftScreens(), FinalScoring())
        case ["round", number] if number in rounds:
            _clear_board(table)
            table.round, table.phase = int(number) - 1, "end"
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
    table.phase = phase.name
    table.then(Resume(), phase)


def _clear_board(table: Realm) -> None:
    """Leaves only what lasts from one round to the next."""
    for pile in (*table.county, *table.castle, *(table.conflict[upper] for upper in UPPER_ROW)):
        table.send_to_court(pile)
    for upper in UPPER_ROW:
        table.discard_card(upper)


def round_in_play(table: Realm) -> int:
    return table.round + (table.phase in ("setup", "end"))


def points(table: Realm) -> Iterator[str]:
    now, phases = round_in_play(table), (*(f"placement {seat}" for seat in table.turn_order), *PHASES[1:])
    if table.phase == "placement" and table.state.awaited:
        yield f"round {now} placement {table.left_of(table.state.awaited[0])}"
    elif table.phase in PHASES[1:-1]:
        yield f"round {now} {PHASES[PHASES.index(table.phase) + 1]}"
    yield from (f"round {number} {phase}" for number in range(now, ROUNDS + 1) for phase in phases)
    yield "final"


def clear_the_table(table: Realm) -> None:
    """With no knight left to place, play would run on by itself, so it must be waiting after a gap."""
    if table.stack and Resume().stored() not in table.stack:
        raise cannot_repair("First say where play resumes, with a `gap` line.")
    for colour in table.colours:
        for pile, one in table.in_play(colour):
            table.send_to_reserve(pile, one)
    for pile in (*table.card_at, table.conflict_discard):
        pile.give_all(to=table.conflict_deck)
    for row in (table.laws, table.proposed):
        lay_out_laws(table, row, ())
    table.votes.clear()
    table.this_round.clear()


def survey(table: Realm) -> dict[str, str]:
    """Only what can be on the table as this phase begins."""
    phase = PHASES.index(table.phase) if table.phase in PHASES else len(PHASES)
    asked = {name: title(name) for name in ("points", "gold", "squires", "markers")}
    asked |= {"start": "The start player", "laws": "Laws in force, from the left"}
    if phase <= PHASES.index("parliament"):
        asked["proposed"] = "Laws still to be voted on, from the left"
    if phase > PHASES.index("counties"):
        asked["next-start"] = "Who starts the next round, if named"
    asked["favours"] = "Face-up favours"
    for conflict in (*UPPER_ROW, *LOWER_ROW):
        asked[table.card_at[conflict].name] = f"The card at {conflict}"
        if table.card_at[conflict]:
            asked[conflict] = f"Knights at {conflict}, from the top"
    for county in table.county if phase <= PHASES.index("counties") else ():
        asked[county.name] = f"The knight in {table.county_name(county.key)}, and any squires"
    for colour in table.colours:
        asked[table.court[colour].name] = f"Knights at {who(colour)}'s court"
        if phase <= PHASES.index("castles"):
            asked[table.castle[colour].name] = f"Knights in {who(colour)}'s castle"
        if colour in table.seats:
            asked[table.extensions[colour].name] = f"{who(colour)}'s extensions"
            asked[table.noblemen[colour].name] = f"{who(colour)}'s noblemen"
    return asked


def end_round(table: Realm) -> None:
    """The standing after the last round includes final scoring."""
    table.round, table.phase = round_in_play(table), "end"
    if table.round == ROUNDS:
        finish(table)

"""For every installed game: taps on highlighted things store a move that involves them, or nothing."""

from collections import defaultdict
from random import Random

import msgspec
import pytest

from tablescribe.domain.record.captions import Captions
from tablescribe.domain.referee.random_play import random_answer
from tablescribe.domain.table.actions import Action, Refused
from tablescribe.domain.table.chance import Dice
from tablescribe.domain.table.facts import PieceChanged, PieceMoved, PieceRemoved
from tablescribe.domain.table.viewpoint import Viewpoint
from tablescribe.replays.viewing.heading import heading_of
from tablescribe.replays.viewing.offers import offers_seen
from tablescribe.replays.viewing.phrasebook import phrasebook
from tests.browser.pages import PHONE, visit
from tests.conformance.games import CASES_OF

FIRST_AND_LAST_CASES = [case for cases in CASES_OF.values() for case in cases[:1] + cases[1:][-1:]]
POSITIONS_OF_A_KIND, MOST_POSITIONS, MOST_FIRST_TAPS, MOST_FOLLOWED = 4, 60, 60, 6

# Taps each highlighted thing, and after some of them a few more, until a move is stored or none is lit.
STORED_BY_TAPS = """async ([json, mostFirst, mostFollowed]) => {
  const { BoardView } = await import("/static/replay/board-view.js");
  const { Composer } = await import("/static/compose/composer.js");
  const { loadBoard } = await import("/static/replay/boards.js");
  const { seatColour } = await import("/static/shell/seats.js");
  const { record, phrasebook, positions } = JSON.parse(json);
  const view = new BoardView(record, await loadBoard(record.game));
  document.querySelector("main").replaceChildren(view.element);
  const lit = () => [...view.svg.querySelectorAll(".is-offered")];
  const spread = (most) => [...lit().keys()].filter((at, _, all) => at % Math.ceil(all.length / most) === 0);
  const described = (element) => {
    const colour = !element.dataset.zone && element.closest("[data-colour]")?.dataset.colour;
    return {
      words: element.dataset.words.split(" "),
      zone: element.dataset.in ?? element.closest("[data-zone]")?.dataset.zone ?? "",
      face: element.dataset.piece?.split("|")[1] ?? "",
      seat: record.seats.find(({ id }) => seatColour(record, id) === colour)?.id ?? "",
    };
  };
  return positions.map(({ table, offers }) => {
    view.show({ table, moves: [], settled: [], scores: [], story: [], entry: null }, "all");
    const found = [];
    let stored;
    const composer = new Composer(view, (action) => { stored = action; }, phrasebook);
    composer.ask(offers);
    const explore = (things, indices) => {
      const here = structuredClone(composer.progress);
      indices.forEach((index, turn) => {
        const element = lit()[index];
        const tapped = [...things, described(element)];
        const isFollowed = turn % Math.ceil(indices.length / mostFollowed) === 0;
        stored = null;
        element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
        if (stored) found.push({ action: stored, tapped });
        else if (composer.progress.steps.length && tapped.length < 8 && isFollowed)
          explore(tapped, spread(things.length ? 1 : mostFollowed));
        composer.progress = structuredClone(here);
        composer.stop();
        composer.ask(offers);
      });
    };
    explore([], spread(mostFirst));
    composer.stop();
    return found;
  });
}"""


def varied_positions(case):
    """A few seeded positions for each kind of question, so that the rare ones are tried too."""
    by_verbs, random = defaultdict(list), Random(1)
    for table in case.tables[:-1]:
        if table.awaited != ("chance",):
            by_verbs[table.question.verbs].append(table)
    drawn = [random.sample(tables, min(len(tables), MOST_POSITIONS)) for tables in by_verbs.values()]
    depth = max(POSITIONS_OF_A_KIND, MOST_POSITIONS // 2 // len(drawn))
    return [tables[n] for n in range(depth) for tables in drawn if n < len(tables)][:MOST_POSITIONS]


def pieces_touched(referee, table, action):
    """The zone and face of each piece that the action moves or changes, once any sealed choices are shown."""
    dice = Dice(bytes(32))
    decided = referee.decide(table, action, dice)
    facts = list(decided.entry.facts)
    while decided.table.sealed:
        decided = random_answer(referee, decided.table, Random(1), dice)
        facts += decided.entry.facts
    return {
        (fact.source if isinstance(fact, PieceMoved) else fact.zone, fact.piece.face)
        for fact in facts
        if isinstance(fact, PieceMoved | PieceChanged | PieceRemoved)
    }


def what_is_wrong(thing, action, named, touched, seats):
    """It rests on the referee's facts and the colours drawn, and not on what the board says of holders."""
    zone, face = thing["zone"], thing["face"]
    if (zone, face) in touched:
        return None
    holder = next((seat for seat in seats if zone.startswith(f"{seat}-")), thing["seat"])
    if zone not in named and holder and holder != action.seat and holder not in named:
        is_taken = any(one == face or one in thing["words"] for _, one in touched)
        if face or not is_taken:
            return f"it is {holder}'s"
    if zone not in named and any(one == face for _, one in touched):
        return "another like it is used"
    return None if named & {zone, *thing["words"]} else "the move does not name it"


@pytest.mark.parametrize("case", FIRST_AND_LAST_CASES, ids=str)
def test_taps_on_highlighted_things_store_a_move_that_involves_them_or_nothing(new_page, case):
    referee, sight, tables = case.referee(), Viewpoint("all"), varied_positions(case)
    positions = [{"table": sight.table(one), "offers": offers_seen(referee, one, sight)} for one in tables]
    record = heading_of(referee.setup, Captions())
    given = {"record": record, "phrasebook": phrasebook(referee), "positions": positions}

    page = visit(new_page(viewport=PHONE), "/new")
    found = page.evaluate(
        STORED_BY_TAPS, [msgspec.json.encode(given).decode(), MOST_FIRST_TAPS, MOST_FOLLOWED]
    )

    faults = []
    for table, position, stored in zip(tables, positions, found, strict=True):
        for one in stored:
            action = msgspec.convert(one["action"], Action)
            try:
                touched = pieces_touched(referee, table, action)
            except Refused as refusal:
                faults.append(f"{action} is refused: {refusal}")
                continue
            paths = [offer.paths for offer in position["offers"] if offer.line == str(action)]
            named = {
                *action.verb.split(),
                *action.args,
                *(zone for ways in paths for way in ways for path in way for zone in path),
            }
            faults += [
                f"{thing} stored `{action}`, but {wrong}"
                for thing in one["tapped"]
                if (wrong := what_is_wrong(thing, action, named, touched, referee.setup.seats))
            ]
    assert not faults, "\n".join(faults)
    assert any(found) or case.game.id not in {
        "hammer-of-the-scots",
        "lancaster",
        "ortus-regni",
        "backgammon",
        "chess",
    }

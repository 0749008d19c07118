"""Counts the taps for a whole sample game of each title at each level, on a phone-sized screen.

It takes several minutes, so it is run by name: `pytest -s tests/browser/play/counting.py`.
"""

import json
from pathlib import Path
from statistics import median

import msgspec
import pytest
from msgspec.structs import replace

from tablescribe.domain.table.viewpoint import ALL, Viewpoint
from tablescribe.replays.viewing.offers import offers_seen
from tablescribe.replays.viewing.survey import Lighter, lighter
from tests.abridging import Written, by_outcomes, by_standings
from tests.browser.play.tapping import BEST_ON_BOARD, Finger, offer_for

RECORDS = Path(__file__).parents[2] / "records"
SAMPLES = (
    "hammer-of-the-scots/legal/bruce-04",
    "lancaster/legal/3p-02",
    "ortus-regni/legal/winchester-2p-03",
)


# The same way through the page as a thrifty `Finger`, but within it, which is several times as quick.
_MAKE = """async ({ offers, offer, picked, outcome, seats, length }) => {
  const dock = document.querySelector(".dock");
  const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
  const find = (selector) => [...dock.querySelectorAll(selector)];
  const [words, history, left] = [[offer.verb, ...offer.args].join(" "), [], [...picked]];
  const isOpen = () => dock.dataset.state === "asking" && dock.dataset.length === `${length}`;
  const whole = () => find(`[data-whole][data-says="${words}"]`).at(picked.length ? -1 : 0);
  const key = (word) => find(`[data-word="${word}"]`)[0];
  let taps = 0;
  const tap = async (element) => {
    if (!element || ++taps > 40) throw new Error(`Nothing to tap for ${words}: ${dock.innerText}`);
    element.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    await pause(0);
  };
  for (let tries = 0; !isOpen(); await pause(10))
    if (++tries > 2000) throw new Error(`Not asked for ${words}: ${dock.innerText}`);
  for (const seat of find(`[data-seat="${offer.seat}"][aria-pressed="false"]`)) await tap(seat);
  while (isOpen() && find("[data-says]").length && !whole()) {
    const [best] = await (BEST_ON_BOARD)({ offers, words, history, seats });
    if (best === undefined) break;
    history.push(best);
    await tap(document.querySelectorAll(".board [data-words]")[best]);
  }
  const within = (says) => says.replace(/[+?]/g, "\\\\$&").replaceAll(" ", " (.* )?");
  const leads = ({ dataset }) => new RegExp(`(^| )${within(dataset.says)}( |$)`).test(words);
  while (isOpen() && find("[data-says]").length)
    await tap(whole() ?? find("[data-says]:not([data-whole])").find(leads));
  const label = offer.picks?.length > 1 ? "Choose" : offer.picks?.[0]?.label;
  while (label && isOpen() && find(".gap-label")[0]?.textContent.includes(label)) {
    const ending = left.length && find(`[data-ends="${picked.toSorted().join(" ")}"]`)[0];
    await tap(ending || (left.length ? key(left.shift()) : find("[data-onward]")[0]));
  }
  for (const word of outcome) if (isOpen()) await tap(key(word));
  while (isOpen() && find("[data-onward]").length) await tap(find("[data-onward]")[0]);
  return taps;
}""".replace("BEST_ON_BOARD", BEST_ON_BOARD)


def tapped(finger, game, level):
    """Makes each entry on the page, and gives its taps."""
    referee, table, sight, length = game.referee, game.tables[0], Viewpoint(ALL), 0
    for action in (one for entry in game.entries for one in as_offered(entry.action)):
        less = lighter(referee, table, sight) if level == "Outcomes" else Lighter()
        legal = [one for one in offers_seen(referee, table, sight) if one.verb not in less.instead_of]
        offers = json.loads(
            msgspec.json.encode([one for one in legal + less.outcomes if one.seat == action.seat])
        )
        action = next(
            (replace(action, args=tuple(one["args"])) for one in offers if _is_reordered(one, action)), action
        )
        forms = [
            one for one in offers if one.get("picks") and one["verb"] in ("field", "raid", "siege", "attack")
        ]
        is_a_force = any(one["verb"] == action.verb for one in forms)  # A whole one is a key of its form.
        offer = offer_for(forms if is_a_force else offers, action)
        given = {"picked": action.args[len(offer["args"]) :], "outcome": action.outcome, "length": length}
        yield finger.page.evaluate(_MAKE, {"offers": offers, "offer": offer, "seats": finger.seats, **given})
        table, length = referee.decide(table, action).table, length + 1


def _is_reordered(offer, action):
    is_a_list = action.verb in ("ransom", "lose", "destroy", "intrigue") and not action.outcome
    return is_a_list and (offer["verb"], sorted(offer["args"])) == (action.verb, sorted(action.args))


def as_offered(action):
    """A deck is tapped a card at a time, and Towers an entry at a time."""
    if action.verb == "deck":
        copies = (word.partition(":") for word in action.args)
        return [
            replace(action, args=tuple(face for face, _, count in copies for _ in range(int(count or 1))))
        ]
    return [replace(action, args=(face,)) for face in action.args] if action.verb == "tower" else [action]


@pytest.mark.parametrize("level", ["Standings", "Outcomes", "Every move"])
@pytest.mark.parametrize("name", SAMPLES)
def test_a_whole_game_is_recorded_by_taps(phone, room, name, level):
    game = Written.of_file(RECORDS / f"{name}.game")
    setup = game.referee.setup
    seats = [{"id": seat} for seat in setup.seats]
    record = room.api.create(
        game=setup.game, seats=seats, options=setup.options, referee="flag", chance="table"
    )
    finger = Finger(phone(record), record)
    finger.choose_level(level)
    if level == "Standings":
        lines = (line.split()[2:] for line in by_standings(game))
        scores = (dict(zip(one[::2], map(int, one[1::2]), strict=True)) for one in lines)
        taps = [finger.give_standing(one).choosing for one in scores]
    else:
        written = game if level == "Every move" else Written(game.referee, by_outcomes(game)).ended()
        taps = list(tapped(finger, written, level))
    print(f"\n{name}, {level}: {len(taps)} entries, {sum(taps)} taps, median {median(taps)}")
    if level != "Standings":
        finger.page.wait_for_selector(f'.dock[data-length="{len(taps)}"]')
        assert tuple(record.get()["result"]["winners"]) == game.winners

/** The seed's commitment, and the seats' own randomness. */

import { newKey } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { button, field } from "../shell/widgets.js";
import { badge, card, digest, form, ownSeat, presides, seatList } from "./parts.js";

/** @param {ProofContext} view */
export function diceCard(view) {
  const { record, proof, write } = view;
  if (record.chance === "table") {
    return card(
      "Dice",
      ["Real"],
      h("p", "Rolls and draws were typed in from the table. Only those who sat there can vouch for them."),
    );
  }
  const mixed = (seat) => proof.mixes.some((mix) => mix.seat === seat);
  const isWaiting = proof.dice_await.length > 0;
  const unmixed = isWaiting ? ["Awaited", "warn"] : ["Not mixed in"];
  const mayMix = ownSeat(view) && !proof.closed && !mixed(ownSeat(view));
  return card(
    "Dice",
    statusOf(proof),
    h(
      "p",
      "The server published this fingerprint of its secret seed before it drew anything. Closing opens the seed, so that anyone can check every roll.",
    ),
    digest("Commitment", proof.seed_commitment),
    proof.seed && digest("Seed", proof.seed),
    seatList(record, (seat) => (mixed(seat) ? badge("Randomness mixed in", "good") : badge(...unmixed))),
    mayMix && mixForm(view),
    isWaiting &&
      presides(view) &&
      h(
        "div.row",
        button("Start without them", () => write("/start-dice")),
      ),
  );
}

/** @param {Schema.Proof} proof */
function statusOf(proof) {
  if (proof.seed) return ["Seed opened", "good"];
  return proof.dice_await.length ? ["Waiting for the seats", "warn"] : ["Seed committed"];
}

function mixForm({ write }) {
  const words = h("input", { value: newKey(), required: true, maxlength: 200, autocomplete: "off" });
  const hint =
    "Your browser made this up; any words will do. Once they are mixed in, the server cannot have chosen a seed to suit the rolls to come.";
  return form(
    () => write("/mix", { randomness: words.value }),
    field("Your randomness", words, hint),
    h("div.row", h("button.primary", "Mix it in")),
  );
}

/** Signing off a result, and closing and reopening the record. */

import { h } from "../shell/dom.js";
import { button, confirmed } from "../shell/widgets.js";
import { counted } from "../shell/words.js";
import { badge, card, digest, ownSeat, presides, seatList } from "./parts.js";

/** @param {ProofContext} view */
export function sealCard(view) {
  const { seal, origin } = view.proof;
  return card(
    "Seal",
    seal ? ["Sealed", "good"] : ["Open"],
    origin && h("p.notice", "This is a read-only copy, imported from an archive."),
    seal
      ? [
          h("p", `Events 1 to ${seal.version} are sealed. A change to any of them would break the seal.`),
          digest("Sealed by the key", seal.key),
        ]
      : h(
          "p",
          "Closing ends the recording, signs all of it, and shows every secret to everyone with access.",
        ),
    (presides(view) || (!seal && ownSeat(view) && view.record.you.viewpoints.includes("all"))) &&
      h("div.row", seal ? reopenButton(view) : closeButton(view)),
  );
}

/** @param {ProofContext} context */
function closeButton({ record, write }) {
  return button("Close the record", () => closeRecord(record, write), {
    class: record.result ? "primary" : null,
  });
}

/**
 * Says what closing does, and then has `write` do it.
 * @param {Schema.RecordDetail} record
 */
export async function closeRecord({ result, open_disputes: open }, write) {
  const warnings = [
    !result && "The game is not over, so it will be listed as unfinished.",
    open > 0 && `${counted(open, "dispute is", "disputes are")} still open.`,
    "Every hidden piece, every statement made for the judge alone and the dice’s seed will be shown to everyone with access, and cannot be unseen.",
  ];
  if (await confirmed("Close the record?", warnings.filter(Boolean).join(" "), "Close and seal"))
    await write("/close");
}

function reopenButton({ write }) {
  const warning =
    "It will take entries again, and any server dice get a new seed. The old seal stays in its history, and whatever was seen while it was closed stays seen.";
  return button(
    "Reopen",
    async () => (await confirmed("Reopen the record?", warning, "Reopen")) && write("/reopen"),
  );
}

/** @param {ProofContext} view */
export function signOffCard(view) {
  const { record, proof, write } = view;
  if (!record.result) {
    return card(
      "Sign-off",
      null,
      h("p.muted", "Once there is a result, each seat can accept it with its own link."),
    );
  }
  const beside = (seat) => {
    if (proof.signed_off.includes(seat)) return badge("Signed off", "good");
    const sign = () => write("/sign-off", { version: record.version });
    return seat === ownSeat(view) ? button("Sign off", sign, { class: "primary" }) : badge("Not yet");
  };
  const [signed, seats] = [proof.signed_off.length, record.seats.length];
  return card(
    "Sign-off",
    [`${signed} of ${seats}`, signed === seats ? "good" : null],
    h("p", h("strong", record.result.reason)),
    seatList(record, beside),
    h("p.muted.small", "Each seat signs with its own link. A sign-off lapses if the position is corrected."),
  );
}

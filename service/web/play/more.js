/** What a player or scribe needs now and then. */

import { askForJudge } from "../events/calling.js";
import { correctSlip, disputeEntry, markGap, takeBack } from "../judging/actions.js";
import { may } from "../judging/parties.js";
import { keepLink, mayKeep } from "../people/keeping.js";
import { showSignInLink } from "../people/parts.js";
import { me } from "../shell/api.js";
import { h } from "../shell/dom.js";
import { isKept } from "../shell/membership.js";
import { button, field, openDialog, toast } from "../shell/widgets.js";
import { showQrCode } from "../start/qr-code.js";
import { hintDeeds } from "../tutor/hints.js";
import { endingDeeds } from "./ending.js";

/**
 * `enter(text)` puts a line in the outbox.
 * @param {Dock} dock
 */
export function openMore({ record, api, questions, timeline, lighter, phrasebook }, enter) {
  const context = { record, api };
  const entries = timeline.frames.flatMap(({ entry }) => (entry && !entry.implied ? entry : []));
  const last = entries.findLast((entry) => entry.chance !== "server" || entry.seat !== "chance");
  const lastMover = entries.findLast((entry) => record.you.seats.includes(entry.seat))?.seat;
  const corrects = may(record, "correct");
  /** @type {[label: string, act: Function][]} */
  const deeds = [
    record.event_id && ["Call a judge", () => askForJudge(api)],
    lastMover && ["Take back a move", () => takeBack(context, lastMover)],
    last && corrects && ["Correct the last entry", () => correctSlip(context, last)],
    last && ["Dispute the last entry", () => dispute(context, last)],
    ["Add a note", () => addNote(enter)],
    lighter.levels.length > 1 && ["How much to record…", () => lighter.choose()],
    corrects && phrasebook.types_chance && ["Set the position…", () => lighter.setPosition()],
    corrects && ["I fell behind: mark a gap", () => markGap(context)],
    ...hintDeeds(context),
    ...endingDeeds(context, questions),
    mayKeep(context) && ["Keep in My games", () => keepLink(context)],
    isKept(api.token)
      ? [
          "Go on with another device",
          async () => showSignInLink(await me.post("/sign-in-links"), "Add a device"),
        ]
      : ["Go on with this link on another device", () => showQrCode(api, "Your link")],
  ];
  const keys = deeds.filter(Boolean).map(([label, act]) =>
    button(label, () => {
      dialog.close();
      act();
    }),
  );
  const hint = h("p.muted.small", "For an earlier entry, tap it in the story.");
  const dialog = openDialog("More", h("div.deeds", keys, hint));
}

async function dispute(context, entry) {
  if (await disputeEntry(context, entry)) toast("The dispute is open. The others can see it.");
}

function addNote(enter) {
  const input = h("input", { required: true, maxlength: 1000 });
  const onsubmit = () => input.value.trim() && enter(`note ${input.value}`);
  const parts = [field("Everyone can read it", input), h("button.primary", "Add the note")];
  openDialog("Add a note", h("form.stack", { method: "dialog", onsubmit }, parts));
  input.focus();
}

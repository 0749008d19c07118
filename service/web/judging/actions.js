/**
 * The dialogs that put a record right, for any page. Each takes the page's `{ record, api }` and resolves
 * to the server's answer, or to null if the reader backed out. `may` in parties.js says who is offered what.
 */

import { photographField } from "../photographs/taking.js";
import { fill, h } from "../shell/dom.js";
import { shortName } from "../shell/seats.js";
import { field, select, toast } from "../shell/widgets.js";
import { counted } from "../shell/words.js";
import { changesView, entryLine } from "./changes.js";
import {
  formDialog,
  isWatchedLook,
  notationBox,
  seatChoices,
  speakerField,
  tick,
  wordsBox,
} from "./forms.js";

const VEILED = "A ? may only be hidden from this viewpoint. Left in, it makes the record forget that piece.";
const SLIPS = [
  ["amend", "It was written down wrongly"],
  ["insert", "A line is missing before it"],
  ["remove", "It never happened"],
];

/**
 * "It was my slip": amends or removes `entry`, or inserts lines before it. For a scribe, judge or owner.
 * @param {Schema.SeenEntry} entry
 */
export function correctSlip(context, entry) {
  const lines = notationBox("text", entry.line);
  const linesField = field("What really happened", lines, entry.line.includes("?") && VEILED);
  const onchange = ({ target }) => {
    linesField.hidden = lines.disabled = target.value === "remove";
    lines.value = target.value === "amend" ? entry.line : "";
  };
  const fields = [
    h("p", entryLine(entry)),
    field("What went wrong", select(SLIPS, "amend", { name: "kind", onchange })),
    linesField,
  ];
  return previewedCorrection(context, "Correct a slip", { entry: entry.id }, fields);
}

/**
 * Undoes a rewind, take-back or correction. `revision` is a happening of the full history.
 * @param {Schema.Happening} revision
 */
export function reverseRevision(context, revision) {
  const about = h("p", `${revision.text} Reversing it restores the game as it stood just before.`);
  return previewedCorrection(context, "Reverse this", { kind: "reverse", revision: revision.version }, about);
}

/**
 * Takes back a seat's last action, or asks the others to agree. A link for every seat may leave `seat` out.
 * @param {RecordContext} context
 */
export async function takeBack(context, seat = context.record.you.seats[0]) {
  const { record, api } = context;
  const [about, button] = [h("div.stack"), h("button.primary")];
  /** @type {Schema.LastAction} */
  let last = null;
  const describe = async (id) => {
    last = await api.get("/take-back", { seat: id }).catch((error) => void fill(about, error.message));
    Object.assign(button, {
      disabled: !last,
      textContent: last?.obstacle ? "Ask to take it back" : "Take it back",
    });
    const consent = `${last?.obstacle} The other seats or a judge must agree.${
      Object.keys(record.bots ?? {}).length ? " The machine always does." : ""
    }`;
    if (last) fill(about, entryLine(last.entry), last.obstacle && h("p.notice.warn", consent));
  };
  await describe(seat);
  const onchange = ({ target }) => describe(target.value);
  const chooser =
    record.you.seats.length > 1 &&
    field("Seat", select(seatChoices(record), seat, { name: "seat", onchange }));
  const submit = (values) =>
    api
      .post("/take-back", { ...values, ask: Boolean(last.obstacle), version: last.version })
      .catch(async (error) => {
        if (error.status === 409) await describe(values.seat ?? seat);
        throw error;
      });
  const answer = await formDialog(context, "Take back", submit, [chooser, about, reasonField()], button);
  if (answer) toast(answer.done ? "Taken back." : "Asked. It waits for the others.");
  return answer;
}

/**
 * Marks play as unrecorded, and states the position with `set` lines. For a scribe, judge or owner.
 * @param {RecordContext} context
 */
export function markGap(context) {
  const submit = ({ point, position }) => context.api.post("/entries", { text: `gap ${point}\n${position}` });
  const fields = [
    field(
      "Where play resumes",
      h("input", { name: "point", autocapitalize: "off" }),
      "Leave it empty to go on with the open question. The game’s guide lists the other points.",
    ),
    field(
      "The position now",
      notationBox("position", "", { rows: 5 }),
      "One line for each thing that differs: set COUNTER SEAT N, or set ZONE PIECE…",
    ),
  ];
  return formDialog(context, "Mark a gap", submit, fields, h("button.primary", "Record the gap"));
}

/**
 * Opens a dispute about `entry`.
 * @param {RecordContext} context
 * @param {Schema.SeenEntry} entry
 */
export function disputeEntry(context, entry) {
  const { record, api } = context;
  const photograph = photographField(context);
  const submit = (values) => api.post("/disputes", { ...values, entry: entry.id }).then(photograph.attachTo);
  const cited = entry.objections?.find((objection) => objection.public)?.rule;
  const fields = [
    h("p", entryLine(entry)),
    field("Your claim", wordsBox("claim", { required: true, rows: 3 })),
    field("Rule (optional)", h("input", { name: "rule", value: cited, maxlength: 40 })),
    speakerField(record),
    privacyTick(),
    photograph.element,
  ];
  return formDialog(
    context,
    `Dispute this ${entry.seat === "scribe" ? "line" : `move by ${shortName(record, entry.seat)}`}`,
    submit,
    fields,
    h("button.primary", "Open the dispute"),
  );
}

export function privacyTick() {
  return tick("It names a secret: keep my words for the judge and scribe until the record is closed", {
    name: "private",
  });
}

function reasonField() {
  return field("Reason (optional)", h("input", { name: "reason", maxlength: 1000 }));
}

/**
 * The first press shows the preview, and the second applies it. Any edit asks for a new preview.
 * @param {RecordContext} context
 */
function previewedCorrection(context, title, fixed, fields) {
  const { record, api } = context;
  const [shown, button] = [h("div", { "aria-live": "polite" }), h("button.primary")];
  /** @type {Schema.Changes} */
  let preview;
  /** @param {Schema.Changes} changes */
  const show = (changes) => {
    preview = changes;
    const struck = changes?.misfits.length;
    fill(shown, changes && changesView(record, changes));
    fill(
      button,
      !changes ? "Preview" : struck ? `Apply, and strike ${counted(struck, "entry", "entries")}` : "Apply",
    );
  };
  const submit = async (values) => {
    const body = { ...fixed, ...values };
    if (!preview) return show(await api.post("/corrections/preview", body));
    try {
      return await api.post("/corrections", {
        ...body,
        version: preview.version,
        strike: preview.misfits.length > 0,
      });
    } catch (error) {
      if (error.code === "write.stale") show(null);
      throw error;
    }
  };
  show(null);
  const look = isWatchedLook(record) && h("p.muted.small", "A preview is recorded as a look at secrets.");
  const edited = h("div.stack", { oninput: () => show(null) }, fields);
  return formDialog(context, title, submit, [edited, reasonField(), look, shown], button);
}

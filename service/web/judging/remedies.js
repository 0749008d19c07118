/** The form for a ruling or a proposal: a choice of remedies, with a preview that follows it. */

import { BoardView } from "../replay/board-view.js";
import { whole } from "../replay/timeline.js";
import { fill, h } from "../shell/dom.js";
import { field, select } from "../shell/widgets.js";
import { changesView } from "./changes.js";
import { form, notationBox, refusalNotice, reopenButton, seatChoices, tick, wordsBox } from "./forms.js";
import { may } from "./parties.js";

const PREVIEW_AFTER_MILLISECONDS = 250;
const DICE = [
  ["true", "Keep them"],
  ["false", "Roll again"],
];
/** Choosing one of a group clears the rest of it. */
const RIVALS = [
  ["stand", "rewind", "reverse"],
  ["stand", "correct"],
  ["award", "annul"],
];

/**
 * Each remedy's label and fields. A field's name is the API's.
 * @param {Schema.RecordDetail} record
 * @param {Schema.SeenDispute} dispute
 * @param {Schema.Desk} desk
 */
function remedyFields(record, dispute, desk) {
  const seats = seatChoices(record);
  const [accused] = seats.find(([id]) => id === dispute.entry.seat) ?? seats[0];
  const [other] = seats.find(([id]) => id !== accused) ?? seats[0];
  const seat = (label, chosen) => field(label, select(seats, chosen, { name: "seat" }));
  const number = (label, name, value, bounds = {}) =>
    field(label, h("input", { name, value, type: "number", min: 1, required: true, ...bounds }));
  const revisions = desk?.revisions.map(({ version, text }) => [version, text]).reverse() ?? [];
  const names = h(
    "datalist",
    { id: "showable" },
    desk?.names.map((value) => h("option", { value })),
  );
  return {
    uphold: dispute.rulings.some((ruling) => ruling.in_force) && ["Uphold the earlier ruling"],
    stand: ["Let it stand"],
    correct: [
      "Correct the position now",
      field("Lines", notationBox("lines", "", { required: true, placeholder: "set ZONE PIECE…" })),
    ],
    rewind: [
      "Rewind",
      number("To before entry", "entry", dispute.entry.id),
      field("Dice and draws", select(DICE, "true", { name: "keep_dice" })),
    ],
    reverse: revisions.length > 0 && [
      "Reverse a rewind or correction",
      field("Which", select(revisions, null, { name: "version" })),
    ],
    reveal: [
      "Reveal something to a seat",
      seat("Show it to", other),
      field("Zone or counter", h("input", { name: "what", list: "showable", required: true })),
      names,
    ],
    warning: ["Warning", seat("Warn", accused)],
    penalty: record.tracks.length > 0 && [
      "Score penalty",
      seat("Penalise", accused),
      number("Points", "points", 1, { min: 0, step: "any" }),
    ],
    award: [
      "Award the game",
      seats.map(([id, name]) => tick(name, { name: "winners", value: id, checked: id === other })),
    ],
    annul: ["Annul the result"],
  };
}

function remedyChooser(record, dispute, desk) {
  const canChangePlay = !record.closed || may(record, "rule");
  const offered = Object.entries(remedyFields(record, dispute, desk)).filter(
    ([kind, remedy]) => remedy && (canChangePlay || ["uphold", "stand", "warning"].includes(kind)),
  );
  const rows = offered.map(([kind, [label, ...fields]]) => {
    const box = tick(label);
    const details = h("fieldset.row", { "aria-label": `${label}: details` }, fields);
    return { kind, input: box.firstChild, details, element: h("div.remedy", box, details) };
  });
  const sync = (event) => {
    const chosen = rows.find(({ input }) => input === event?.target && input.checked);
    const rivals = RIVALS.filter((group) => group.includes(chosen?.kind)).flat();
    for (const row of rows) {
      if (row !== chosen && rivals.includes(row.kind)) row.input.checked = false;
      row.details.disabled = !row.input.checked;
      row.details.hidden = !row.input.checked || !row.details.elements.length;
    }
  };
  sync();
  return {
    element: h(
      "fieldset.remedies",
      { oninput: sync },
      h("legend", "Remedies"),
      rows.map((row) => row.element),
    ),
    read: () => rows.filter(({ input }) => input.checked).map(remedyOf),
    isComplete: () => rows.every(({ details }) => !details.querySelector(":invalid")),
  };
}

function remedyOf({ kind, details }) {
  const remedy = { kind };
  for (const { name, type, value, checked } of details.elements) {
    if (type !== "checkbox") remedy[name] = value;
    else remedy[name] = [...(remedy[name] ?? []), ...(checked ? [value] : [])];
  }
  return remedy;
}

/**
 * A judge's ruling; or for anyone else, a proposal to the seats. With a `desk` the preview has a board, and
 * without one an official gets none, since a preview is a look at secrets. `onSettled` hears of the write.
 * @param {RecordContext} context
 * @param {Schema.SeenDispute} dispute
 */
export function remedyForm(context, dispute, { desk, board, isRuling, onSettled }) {
  const { record, api } = context;
  const path = `/disputes/${dispute.id}`;
  const chooser = remedyChooser(record, dispute, desk);
  const preview = new Preview(context, path, chooser, board, Boolean(desk) || record.you.role === "seat");
  const agreeing = !isRuling && record.you.seats.length > 1 && agreeingSeats(record);
  const submit = async ({ reason, rule }) => {
    const changes = await preview.current;
    const guard = changes && { version: changes.version, strike: changes.misfits.length > 0 };
    const seats = agreeing
      ? { seats: [...agreeing.querySelectorAll(":checked")].map(({ value }) => value) }
      : null;
    const body = { reason, rule, remedies: chooser.read(), ...guard, ...seats };
    const stored = await api.post(`${path}/${isRuling ? "rulings" : "proposals"}`, body).catch((error) => {
      if (error.code === "write.stale") preview.update();
      throw error;
    });
    await onSettled(stored);
  };
  const fields = [
    record.closed &&
      h(
        "p.notice.row.spread",
        "The record is closed. A remedy that changes play needs it reopened.",
        may(record, "rule") && reopenButton(context),
      ),
    chooser.element,
    field("Reason", wordsBox("reason", { required: isRuling }), "Everyone with a link can read it."),
    field("Rule", h("input", { name: "rule", value: dispute.rule, maxlength: 40 })),
    agreeing,
  ];
  const button = h("button.primary", isRuling ? "Give the ruling" : "Propose it");
  return form(context, submit, h("div.columns", h("div.stack", fields), preview.element), button);
}

function agreeingSeats(record) {
  const ticks = seatChoices(record).map(([value, name]) => tick(name, { value }));
  return h("fieldset.row", h("legend", "Seats that already agree"), ticks);
}

class Preview {
  /**
   * Resolves to the changes on show, or to null if there are none.
   * @type {Promise<Schema.Changes>}
   */
  current = Promise.resolve(null);
  #text = h("div", { "aria-live": "polite" });
  #board;
  #timer = null;

  /** @param {RecordContext} context */
  constructor(context, path, chooser, board, isAllowed) {
    this.context = context;
    this.path = path;
    this.chooser = chooser;
    this.view = board && new BoardView(context.record, board, "Board after the remedy");
    this.#board = h(
      "details",
      { open: matchMedia("(min-width: 960px)").matches },
      h("summary", "The board then"),
      this.view?.element,
    );
    this.element = h("div.preview", { hidden: !isAllowed }, h("h3", "Preview"), this.#text, this.#board);
    if (!isAllowed) return;
    chooser.element.addEventListener("input", () => this.update());
    this.update();
  }

  update() {
    clearTimeout(this.#timer);
    const pause = new Promise((resume) => {
      this.#timer = setTimeout(resume, PREVIEW_AFTER_MILLISECONDS);
    });
    const request = pause.then(async () => {
      const { changes, notice } = await this.#ask();
      if (this.current === request) this.#show(changes, notice);
      return changes;
    });
    this.current = request;
  }

  async #ask() {
    const remedies = this.chooser.read();
    if (!remedies.length || !this.chooser.isComplete())
      return { notice: h("p.muted", "Choose a remedy, and fill it in, to see what it would do.") };
    try {
      return { changes: await this.context.api.post(`${this.path}/rulings/preview`, { remedies }) };
    } catch (error) {
      return { notice: refusalNotice(this.context, error) };
    }
  }

  /** @param {Schema.Changes} changes */
  #show(changes, notice) {
    fill(this.#text, notice ?? changesView(this.context.record, changes));
    this.#board.hidden = !(changes && this.view);
    if (changes) this.view?.show(whole(changes.frame), "all");
  }
}

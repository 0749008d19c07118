/** What the forms for corrections and disputes share. `context` is a page's `{ record, api }`. */

import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { seatName } from "../shell/seats.js";
import { confirmed, field, openDialog, problemNotice, select } from "../shell/widgets.js";
import { may } from "./parties.js";

const MOST_CHARACTERS = 1000;

export function wordsBox(name, attributes = {}) {
  return h("textarea", { name, rows: 2, maxlength: MOST_CHARACTERS, ...attributes });
}

export function notationBox(name, value = "", attributes = {}) {
  const plain = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
  return h("textarea.notation", { name, rows: 2, ...plain, ...attributes }, value);
}

export function tick(label, attributes = {}) {
  return h("label.tick", h("input", { type: "checkbox", ...attributes }), h("span", label));
}

/** @param {Schema.RecordDetail} record */
export function seatChoices(record) {
  return record.seats.map(({ id }) => [id, seatName(record, id)]);
}

/**
 * For a link that acts for every seat: whose words these are.
 * @param {Schema.RecordDetail} record
 */
export function speakerField(record) {
  if (record.you.role === "seat" || !may(record, "play")) return null;
  return field("Speaking for", select([["", "Myself"], ...seatChoices(record)], "", { name: "seat" }));
}

/** A form that calls `submit(values)`, and shows beside its buttons whatever the server refuses. */
export function form(context, submit, fields, ...buttons) {
  const refusal = h("div.refusal");
  let isBusy = false;
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isBusy) return;
    isBusy = true;
    fill(refusal);
    try {
      await submit(Object.fromEntries(new FormData(event.target)));
    } catch (error) {
      fill(refusal, refusalNotice(context, error));
    } finally {
      isBusy = false;
    }
  };
  return h("form.stack", { onsubmit }, fields, refusal, h("div.row.form-actions", buttons));
}

/**
 * A dialog round a form. Resolves to what `submit` gave, or null. It stays open while that is undefined.
 * @template Outcome
 * @param {(values: any) => Promise<Outcome>} submit
 * @returns {Promise<Outcome>}
 */
export function formDialog(context, title, submit, fields, ...buttons) {
  return new Promise((resolve) => {
    const finish = async (values) => {
      const answer = await submit(values);
      if (answer === undefined) return;
      resolve(answer);
      dialog.close();
    };
    const dialog = openDialog(title, form(context, finish, fields, buttons));
    dialog.addEventListener("close", () => resolve(null));
    dialog.querySelector("textarea")?.focus();
  });
}

/** @param {RecordContext} context */
export function refusalNotice(context, error) {
  if (!(error instanceof ApiError)) throw error;
  return [
    problemNotice(error),
    error.instead?.length > 0 && h("p.small", "Legal here: ", codeList(error.instead)),
    error.code === "record.closed" && may(context.record, "rule") && reopenButton(context),
  ];
}

export function codeList(lines) {
  return h(
    "span.lines",
    lines.map((line) => h("code", line)),
  );
}

/**
 * It replaces the notice that it stands in, once the record is open.
 * @param {RecordContext} context
 */
export function reopenButton({ record, api }) {
  const onclick = async ({ currentTarget: button }) => {
    const text = "Its seal is set aside until it is closed again, and later server dice use a new seed.";
    if (!(await confirmed("Reopen the record?", text, "Reopen"))) return;
    await api.post("/reopen", {});
    Object.assign(record, await api.get());
    fill(button.parentElement, "The record is open again.");
  };
  return h("button", { type: "button", onclick }, "Reopen the record");
}

/**
 * An official's look at a running game's secrets is recorded, so they are asked first.
 * @param {Schema.RecordDetail} record
 */
export function isWatchedLook(record) {
  return !record.closed && may(record, "rule");
}

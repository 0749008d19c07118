/** What the teacher's forms share. */

import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { seatName } from "../shell/seats.js";
import { problemNotice } from "../shell/widgets.js";

const VIEWPOINT_NAMES = { public: "A spectator", all: "Everything shown" };

/** A form that calls `onSave(values)`, and stays open with the reason if the server refuses. */
export function savingForm({ label = "Save", onSave, onCancel = null }, ...fields) {
  const problem = h("div");
  const save = h("button.primary", label);
  const onsubmit = async (event) => {
    event.preventDefault();
    save.disabled = true;
    try {
      await onSave(Object.fromEntries(new FormData(event.target)));
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      fill(problem, problemNotice(error)).scrollIntoView({ block: "nearest" });
    } finally {
      save.disabled = false;
    }
  };
  const buttons = h("div.row", save, onCancel && button("Cancel", onCancel));
  return h("form.teaching-form.stack", { onsubmit }, fields, problem, buttons);
}

export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

export function textInput(name, value = "", attributes = {}) {
  return h("input", { name, value, maxlength: 200, autocomplete: "off", ...attributes });
}

export function textArea(name, value = "", rows = 3) {
  return h("textarea", { name, rows, maxlength: 10_000 }, value);
}

export function viewpointChoices(record, viewpoints) {
  return viewpoints.map((name) => [name, VIEWPOINT_NAMES[name] ?? seatName(record, name)]);
}

/** What the teacher's forms share. */

import { ApiError } from "../shell/api.js";
import { fill, h } from "../shell/dom.js";
import { seatName } from "../shell/seats.js";
import { inBrowser } from "../shell/storage.js";
import { confirmed, problemNotice } from "../shell/widgets.js";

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
      fill(problem, problemNotice(error)).scrollIntoView({ block: "center" });
    } finally {
      save.disabled = false;
    }
  };
  const buttons = h("div.form-buttons.row", save, onCancel && button("Cancel", onCancel));
  return h("form.teaching-form.stack", { onsubmit }, fields, problem, buttons);
}

/** What is being typed in a form, kept in the browser until it is saved or given up. */
export class Unsaved {
  #listening = new AbortController();

  /** Whatever a form of this name held when its page last went away. */
  static left(name) {
    return inBrowser.get(`unsaved.${name}`);
  }

  /** `read()` gives what the form holds, and `saved` is what it would give with nothing changed. */
  constructor(name, form, read, saved = read()) {
    this.name = `unsaved.${name}`;
    this.read = read;
    this.saved = JSON.stringify(saved);
    const keep = () => inBrowser.set(this.name, this.isChanged ? read() : null);
    const { signal } = this.#listening;
    form.addEventListener("input", keep, { signal });
    // Marks are made outside the form.
    addEventListener("click", keep, { signal });
  }

  get isChanged() {
    return JSON.stringify(this.read()) !== this.saved;
  }

  async mayGo() {
    return !this.isChanged || confirmed("Discard what you wrote?", "It has not been saved.", "Discard");
  }

  forget() {
    this.#listening.abort();
    inBrowser.set(this.name, null);
  }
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

/** What the teacher's forms share. */

import { h } from "../shell/dom.js";
import { seatName } from "../shell/seats.js";
import { inBrowser } from "../shell/storage.js";
import { confirmed } from "../shell/widgets.js";

const VIEWPOINT_NAMES = { public: "A spectator", all: "Everything shown" };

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

export function textInput(name, value = "", attributes = {}) {
  return h("input", { name, value, maxlength: 200, autocomplete: "off", ...attributes });
}

export function textArea(name, value = "", rows = 3) {
  return h("textarea", { name, rows, maxlength: 10_000 }, value);
}

export function viewpointChoices(record, viewpoints) {
  return viewpoints.map((name) => [name, VIEWPOINT_NAMES[name] ?? seatName(record, name)]);
}
